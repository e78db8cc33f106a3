"""Exercises for lesson 12. Each step brings its own copy of the steps before it."""

from itertools import groupby, pairwise

import numpy as np

from classroom.problems import mistakes as m
from classroom.problems.kinds import Choice, Function, Hand, Mistake, numerals, table

TITLE = "12장 연습 문제: 트리 직접 만들기"
INTRO = "회귀 트리를 한 조각씩 만듭니다. 필요한 앞 단계의 함수는 문제마다 따로 줍니다. (약 60분)"

SEARCH = "12장 「가장 좋은 분할 찾기」"
RECURSION = "12장 「자기 자신을 부르는 함수」"
DESCENT = "12장 「리프 노드까지 따라 내려가기」"
TIES = "12장 「동점과 random_state」"
READY_MADE_TREES = ("sklearn.tree", "coursekit.tree")

SIDES_SWAPPED = Mistake(
    "branches-swapped",
    "예와 아니요를 반대로 읽음",
    "왼쪽과 오른쪽이 바뀌었습니다. 값이 기준값 이하인 행이 왼쪽으로 갑니다.",
)
ONE_LEVEL_MORE = Mistake(
    "one-level-too-deep",
    "깊이 제한보다 한 층 더 나눔",
    "제한보다 한 층 더 나눕니다. `max_depth`가 0이면 나누지 않고 바로 리프 노드를 만듭니다.",
)
ONE_LEVEL_LESS = Mistake(
    "one-level-too-shallow",
    "깊이 제한보다 한 층 덜 나눔",
    "제한보다 한 층 일찍 멈춥니다. `max_depth`가 1이면 아직 질문을 한 번 더 할 수 있습니다.",
)
PURE_SPLIT = Mistake(
    "pure-node-split",
    "값이 모두 같은 노드를 나눔",
    "종속변수가 모두 같은 노드도 계속 나누었습니다. 그런 노드에는 더 줄일 RSS가 없습니다.",
)
NO_CANDIDATE = Mistake(
    "no-candidate-unhandled",
    "후보가 없는 노드를 빠뜨림",
    "독립변수가 모든 행에서 같으면 종속변수가 달라도 나눌 수 없습니다. 그때도 멈춰야 합니다.",
)
STOPS_TOO_LATE = Mistake(
    "early-stops-missing",
    "깊이 말고는 멈추는 조건이 없음",
    "질문이 남아 있어도 멈춰야 하는 경우가 두 가지 있습니다. `y`와 `x`를 각각 살펴보세요.",
)


def rss(y):
    return ((y - y.mean()) ** 2).sum()


def thresholds(values):
    distinct = np.unique(values)
    return (distinct[:-1] + distinct[1:]) / 2


def ranked(x, y, cost=rss, cuts=thresholds):
    """Every candidate as (total, column, threshold, rows on the smaller side), best first."""
    found = []
    for column, values in enumerate(x.T):
        for cut in cuts(values):
            sides = y[values <= cut], y[values > cut]
            found.append((sum(map(cost, sides)), column, cut, min(map(len, sides))))
    return sorted(found)


def winner(candidates):
    return candidates[0][1:3] if candidates else None


def random_rows(dice, low=4, high=9):
    size, width = dice.integer(low, high), dice.integer(2, 3)
    return [dice.integers(0, 9, width) for _ in range(size)], dice.reals(0, 90, size)


def untied(x, y, depth=1, min_leaf=1):
    """Whether every split wins clearly, so that rounding cannot change a right answer."""
    x, y = np.array(x), np.array(y)
    allowed = [each for each in ranked(x, y) if each[3] >= min_leaf]
    if depth == 0 or not allowed:
        return True
    left = x[:, allowed[0][1]] <= allowed[0][2]
    clear = len(allowed) == 1 or allowed[1][0] - allowed[0][0] > 1e-6
    return clear and all(untied(x[side], y[side], depth - 1, min_leaf) for side in (left, ~left))


def split_rows(x, y, column, threshold):
    left = x[:, column] <= threshold
    return x[left], y[left], x[~left], y[~left]


def rows_by_position(x, y, column, threshold):
    left = [i for i, row in enumerate(x) if row[column] <= threshold]
    right = [i for i in range(len(y)) if i not in left]
    return [[values[i] for i in rows] for rows in (left, right) for values in (x, y)]


def random_cut(dice):
    x, y = random_rows(dice)
    return [*x, [0] * len(x[0]), [9] * len(x[0])], [*y, 1.0, 2.0], 1, dice.integer(2, 7)


def reordered(*order):
    return lambda *case: [split_rows(*case)[i] for i in order]


SPLIT_ROWS = Function(
    id="12-1",
    title="1단계: 행을 둘로 가르기",
    level="기초",
    see=RECURSION,
    statement="""
        `x`는 한 행이 하루인 2차원 배열이고 `y`는 종속변수입니다. `column`번 열의 값이 `threshold`
        **이하**인 행을 왼쪽, 나머지를 오른쪽으로 가르는 함수 `split_rows`를 만드세요.
        `(왼쪽 x, 왼쪽 y, 오른쪽 x, 오른쪽 y)`를 반환하고, 행의 순서는 그대로 둡니다.

        예를 들어 `x`가 `[[4, 50], [8, 80]]`, `y`가 `[10, 20]`, `column`이 1, `threshold`가 65이면
        `([[4, 50]], [10], [[8, 80]], [20])`입니다.
    """,
    hints=[
        "`x[:, column]`이 그 열의 값들입니다. 기준값과 비교하면 행마다 참이나 거짓이 나옵니다.",
        "참과 거짓으로 된 배열 `left`가 있으면 `x[left]`가 왼쪽 행들이고, `~left`가 그 반대입니다.",
    ],
    explanation="""
        같은 `left`로 `x`와 `y`를 함께 골라야 행의 짝이 어긋나지 않습니다. 나누는 데 쓴 열도 그대로
        남겨 둡니다. 자식 노드에서 그 열을 다시 물을 수 있기 때문입니다.
    """,
    reference=split_rows,
    alternative=rows_by_position,
    cases=[([[1, 9], [2, 3]], [5, 7], 1, 6), ([[1], [2], [3]], [5, 7, 9], 0, 2)],
    random_case=random_cut,
    mistakes={
        m.BOUNDARY_GOES_RIGHT: lambda x, y, column, cut: split_rows(x, y, column, cut - 1e-9),
        SIDES_SWAPPED: reordered(2, 3, 0, 1),
        m.RESULTS_SWAPPED: reordered(0, 2, 1, 3),
        Mistake(
            "other-columns-dropped",
            "나눈 열만 남김",
            "`x`에서 나누는 데 쓴 열만 남겼습니다. 자식 노드에도 모든 열이 필요합니다.",
        ): lambda x, y, column, cut: [
            part[:, column] if part.ndim == 2 else part for part in split_rows(x, y, column, cut)
        ],
    },
)


def should_stop(x, y, max_depth):
    same_y = (y == y[0]).all()
    same_x = (x == x[0]).all()  # 모든 행이 첫 행과 같은지 봅니다
    return bool(max_depth == 0 or same_y or same_x)


def alike(rows):
    return len(np.unique(rows, axis=0)) == 1


def random_node(dice):
    size = dice.integer(2, 3)
    x = [[dice.integer(1, 2), dice.pick([5, 5, 6])] for _ in range(size)]
    return x, dice.picks([10, 20, 30], size), dice.integer(0, 3)


STOP = Function(
    id="12-2",
    title="2단계: 멈출 때 알아보기",
    level="기초",
    see=RECURSION,
    statement="""
        여기서 멈춰야 하면 `True`, 더 나눌 수 있으면 `False`를 반환하는 함수 `should_stop`을
        만드세요. `x`(2차원)와 `y`는 지금 노드에 든 행들이고, `max_depth`는 **앞으로** 더 할 수 있는
        질문의 수입니다.

        멈춰야 하는 경우는 세 가지입니다. 본문에서는 그중 하나를 `best_split`에 맡겼지만, 여기서는
        분할을 찾지 않고 `x`만 보고 알아내 보세요. `x == x[0]`은 각 행을 첫 행과 칸끼리 비교하고,
        그 결과에 붙인 `.all()`은 모두 참일 때만 참입니다.
    """,
    hints=[
        "질문을 다 썼을 때, 더 줄일 RSS가 없을 때, 행들을 갈라놓을 질문이 없을 때입니다.",
        "값이 두 가지 이상인 열이 하나라도 있으면 나눌 수 있습니다.",
        "`(x == x[0]).all()`은 모든 행이 첫 행과 같은지 알려 줍니다. 세 조건을 `or`로 이으세요.",
    ],
    explanation="""
        행이 하나뿐인 노드는 `y`가 모두 같은 경우에 들어가므로 따로 다루지 않아도 됩니다. 셋째
        조건은 빠뜨리기 쉽습니다. 작은 예제에서는 멀쩡하다가, 기온과 습도가 똑같은 날이 둘 있는 실제
        데이터에서야 오류가 납니다.
    """,
    reference=should_stop,
    alternative=lambda x, y, max_depth: max_depth < 1 or alike(y) or alike(x),
    cases=[
        ([[1], [2]], [5, 7], 1),
        ([[1], [2]], [5, 7], 0),
        ([[1], [2]], [5, 5], 2),
        ([[1], [1]], [5, 7], 2),
        ([[1, 3], [1, 3]], [5, 7], 2),
        ([[1, 3], [1, 4]], [5, 7], 2),
        ([[1, 3], [2, 3]], [5, 7], 2),
        ([[1, 3]], [5], 2),
    ],
    random_case=random_node,
    mistakes={
        ONE_LEVEL_MORE: lambda x, y, depth: alike(y) or alike(x),
        ONE_LEVEL_LESS: lambda x, y, depth: depth <= 1 or alike(y) or alike(x),
        PURE_SPLIT: lambda x, y, depth: depth == 0 or alike(x),
        NO_CANDIDATE: lambda x, y, depth: depth == 0 or alike(y),
        STOPS_TOO_LATE: lambda x, y, depth: depth == 0 or len(y) == 1,
        Mistake(
            "one-constant-column-stops",
            "한 열만 같아도 멈춤",
            "값이 모두 같은 열이 하나만 있어도 멈춥니다. 다른 열로는 아직 나눌 수 있습니다.",
        ): lambda x, y, depth: depth == 0 or alike(y) or any(map(alike, x.T)),
        Mistake(
            "first-column-only",
            "첫 열만 시험",
            "`x`의 첫 열만 살펴보았습니다. 첫 열의 값이 모두 같아도 다른 열로 나눌 수 있습니다.",
        ): lambda x, y, depth: depth == 0 or alike(y) or alike(x[:, 0]),
        Mistake(
            "cells-compared-for-rows",
            "행 대신 칸끼리 비교",
            "`x`의 모든 칸이 같은 값일 때만 멈춥니다. 칸끼리가 아니라 행끼리 같은지 보세요.",
        ): lambda x, y, depth: depth == 0 or alike(y) or alike(x.ravel()),
    },
)


def draw_runs(dice):
    values = dice.integers(10, 40, dice.integer(3, 6), step=10)
    orders = [value for value in values for _ in range(dice.integer(1, 3))]
    if any(a == b for a, b in pairwise(values)) or len(orders) > 10:
        return None
    rows = {"기온(°C)": range(3, 3 * len(orders) + 1, 3), "주문(개)": orders}
    return {"orders": orders, "table": table(rows)}


def grow_calls(orders):
    leaves = 1 + np.count_nonzero(np.diff(orders))  # 값이 바뀔 때마다 리프 노드가 하나 늘어납니다
    return leaves + (leaves - 1)


def calls_working(orders):
    runs = [f"({numerals(run)})" for _, run in groupby(orders)]
    leaves = len(runs)
    return [
        f"같은 주문이 이어진 날을 묶으면 {', '.join(runs)}입니다. 리프 노드는 {leaves}개입니다.",
        f"나눌 때마다 그룹이 하나 늘어나므로 결정 노드는 {leaves} − 1 = {leaves - 1}개입니다.",
        f"`grow`는 노드마다 한 번 호출되므로 {leaves} + {leaves - 1} = {2 * leaves - 1}번입니다.",
    ]


COUNT_CALLS = Hand(
    id="12-3",
    title="grow가 호출되는 횟수 세기",
    level="기초",
    see=RECURSION,
    statement="""
        기온 하나로 주문을 예측하는 트리를 본문의 `grow`로 만듭니다. `max_depth`는 넉넉히 100입니다.

        {{table}}

        첫 호출을 포함해 `grow`는 모두 몇 번 호출될까요? 손으로 세어 `grow_calls`에 담으세요.
        RSS는 계산하지 않아도 됩니다. 주문이 같은 이웃 사이는 가장 좋은 분할이 되지 않습니다.
    """,
    hints=[
        "완성된 트리의 리프 노드부터 세어 보세요. 하나하나가 기온이 이어진 구간입니다.",
        "`grow`는 노드마다 한 번 호출됩니다. 한 번 나눌 때마다 리프 노드는 몇 개씩 늘어나나요?",
    ],
    explanation="""
        답은 {{answer}}번입니다. 어디부터 나누는지에 따라 트리의 모양은 달라져도 이 수는 같습니다.
    """,
    draw=draw_runs,
    reference=grow_calls,
    working=calls_working,
    alternative=lambda orders: 2 * len(list(groupby(orders))) - 1,
    mistakes={
        PURE_SPLIT: lambda orders: 2 * len(orders) - 1,
        Mistake(
            "only-leaves-counted",
            "리프 노드만 셈",
            "리프 노드의 수만 세었습니다. 결정 노드를 만들 때도 `grow`가 한 번씩 호출됩니다.",
        ): lambda orders: (grow_calls(orders) + 1) // 2,
        Mistake(
            "only-splits-counted",
            "결정 노드만 셈",
            "나눈 횟수만 세었습니다. 리프 노드를 만들 때도 `grow`가 한 번씩 호출됩니다.",
        ): lambda orders: grow_calls(orders) // 2,
        Mistake(
            "distant-rows-in-one-leaf",
            "떨어진 구간을 한 리프 노드로 셈",
            "주문이 같아도 기온이 떨어져 있으면 한 리프 노드에 들 수 없습니다. "
            "사이의 날들이 가로막습니다.",
        ): lambda orders: 2 * len(set(orders)) - 1,
    },
)


def find_split(x, y):
    best, lowest = None, np.inf
    for column in range(x.shape[1]):
        for threshold in thresholds(x[:, column]):
            left = x[:, column] <= threshold
            total = rss(y[left]) + rss(y[~left])
            if total < lowest:
                best, lowest = (column, threshold), total
    return best


def untied_rows(dice):
    while not untied(*(rows := random_rows(dice))):
        pass
    return rows


FIND_SPLIT = Function(
    id="12-4",
    title="3단계: 가장 좋은 분할 찾기",
    level="응용",
    see=SEARCH,
    statement="""
        모든 열의 모든 후보 중 양쪽의 RSS 합이 가장 작은 분할을 `(열 번호, 기준값)`으로 반환하는
        함수 `find_split`을 만드세요. 준비된 `rss`와 `thresholds`를 쓰고, 본문은 덮어 두고 해
        보세요.

        - 동점이면 앞쪽 열을, 같은 열에서는 작은 기준값을 고릅니다.
        - 후보가 하나도 없으면 `None`을 반환합니다.
    """,
    hints=[
        "열을 도는 반복문 안에 기준값을 도는 반복문을 둡니다. "
        "최고 기록은 두 반복문 밖에서 만드세요.",
        "기록을 `np.inf`, 답을 `None`으로 시작하면 후보가 없는 경우가 저절로 해결됩니다.",
        "RSS 합이 기록보다 **작을** 때만 기록과 답을 함께 바꾸세요. 같을 때는 그대로 둡니다.",
    ],
    explanation="""
        부등호 하나가 동점 규칙을 정합니다. `<`이면 먼저 본 후보가, `<=`이면 나중에 본 후보가
        남습니다. 기록을 나누기 전의 RSS에서 시작하면 이득이 0인 분할을 놓칩니다. 그런 분할도 한 층
        아래에서는 큰 이득으로 이어질 수 있습니다.
    """,
    uses=[rss, thresholds],
    reference=find_split,
    alternative=lambda x, y: winner(ranked(x, y)),
    cases=[
        ([[1], [3], [7]], [0, 0, 6]),
        ([[1, 5], [2, 9], [3, 6]], [0, 8, 0]),
        ([[1, 5], [3, 7]], [0, 4]),
        ([[1], [2], [3]], [0, 4, 0]),
        ([[1], [1]], [0, 4]),
        ([[1], [1], [2], [2]], [0, 4, 0, 4]),
        ([[1], [2], [3], [4], [5], [6]], [0, 0, 0, 4, 2, 8]),
    ],
    random_case=untied_rows,
    banned=READY_MADE_TREES,
    mistakes={
        m.VALUE_AS_THRESHOLD: lambda x, y: winner(ranked(x, y, cuts=lambda v: np.unique(v)[:-1])),
        Mistake(
            "mse-for-rss",
            "RSS 대신 MSE",
            "양쪽의 분산(MSE)을 더했습니다. 행이 많은 쪽이 더 크게 쳐지도록 RSS를 더합니다.",
        ): lambda x, y: winner(ranked(x, y, cost=np.var)),
        Mistake(
            "last-tie-wins",
            "동점에서 나중 후보를 고름",
            "동점일 때 나중에 본 후보를 골랐습니다. 기록을 바꾸는 조건의 부등호를 보세요.",
            TIES,
        ): lambda x, y: winner(sorted(ranked(x, y), key=lambda c: (c[0], -c[1], -c[2]))),
        Mistake(
            "first-column-only",
            "첫 열만 시험",
            "첫 열의 후보만 시험했습니다. `return`이 반복문 안에 들어가 있지 않은지도 보세요.",
        ): lambda x, y: find_split(x[:, :1], y),
        Mistake(
            "record-reset-per-column",
            "열마다 기록을 새로 시작",
            "마지막 열의 후보만 남습니다. 열이 바뀌어도 최고 기록은 이어져야 합니다.",
        ): lambda x, y: winner(sorted(ranked(x, y), key=lambda each: -each[1])),
        Mistake(
            "zero-gain-refused",
            "이득이 0인 분할을 버림",
            "이득이 0이면 `None`을 반환합니다. 후보가 있으면 이득이 없어도 그중 하나를 고릅니다.",
        ): lambda x, y: winner([each for each in ranked(x, y) if each[0] < rss(y)]),
    },
)


def best_split(x, y):
    """(열 번호, 기준값)을 반환합니다. 후보가 없으면 None입니다."""
    candidates = [
        (rss(y[values <= threshold]) + rss(y[values > threshold]), column, threshold)
        for column, values in enumerate(x.T)
        for threshold in thresholds(values)
    ]
    return min(candidates)[1:] if candidates else None


def grow_tree(x, y, max_depth):
    if max_depth == 0 or y.min() == y.max():
        return {"value": y.mean()}
    split = best_split(x, y)
    if split is None:
        return {"value": y.mean()}
    column, threshold = split
    left = x[:, column] <= threshold
    return {
        "column": column,
        "threshold": threshold,
        "left": grow_tree(x[left], y[left], max_depth - 1),
        "right": grow_tree(x[~left], y[~left], max_depth - 1),
    }


def built(x, y, depth, choose=best_split, leaf=np.mean, pure=alike, sides=("left", "right")):
    """A tree with any one of its rules swapped."""
    if depth == 0 or pure(y) or (split := choose(x, y)) is None:
        return {"value": leaf(y)}
    parts = split_rows(x, y, *split)
    children = [
        built(*rows, depth - 1, choose, leaf, pure, sides) for rows in (parts[:2], parts[2:])
    ]
    return dict(zip(("column", "threshold", *sides), (*split, *children), strict=True))


def unchecked_split(x, y):
    column, threshold = best_split(x, y)
    return column, threshold


GROW = Function(
    id="12-5",
    title="4단계: 재귀로 트리 만들기",
    level="응용",
    see=RECURSION,
    statement="""
        깊이가 `max_depth` 이하인 회귀 트리의 루트 노드를 반환하는 함수 `grow_tree`를 만드세요.
        분할은 준비된 `best_split`으로 찾습니다. 본문의 것과 같은 답을 내므로 코드는 읽지 않아도
        됩니다. 노드는 다음과 같은 딕셔너리입니다.

        - 리프 노드: `{"value": 평균}`
        - 결정 노드: `{"column": 열 번호, "threshold": 기준값, "left": 노드, "right": 노드}`

        질문을 다 썼거나, `y`가 모두 같거나, 후보가 없으면 리프 노드를 만듭니다.
    """,
    hints=[
        "리프 노드를 반환하는 경우부터 쓰세요. `best_split`은 `None`을 반환할 수도 있습니다.",
        '`"left"`에 넣을 노드는 왼쪽 행들만 가지고 `grow_tree`를 다시 불러서 얻습니다.',
        "자식에게는 `x[left]`, `y[left]`와 함께 하나 줄인 `max_depth`를 넘깁니다.",
    ],
    explanation="""
        재귀 함수는 두 가지만 맞으면 됩니다. 더 나눌 수 없는 경우에 바로 답하고, 그 밖에는
        **더 작은** 문제를 자신에게 넘깁니다. 후보가 늘 두 값 사이에 있어서 자식의 행은 부모보다
        반드시 적습니다.
    """,
    uses=[rss, thresholds, best_split],
    reference=grow_tree,
    alternative=built,
    cases=[
        ([[1], [3]], [2, 6], 1),
        ([[1], [2], [3]], [0, 1, 8], 0),
        ([[1], [3]], [5, 5], 2),
        ([[1], [1]], [2, 6], 2),
        ([[1], [2], [3], [4]], [0, 2, 10, 30], 1),
    ],
    random_case=lambda dice: (*random_rows(dice), dice.integer(1, 3)),
    banned=READY_MADE_TREES,
    mistakes={
        ONE_LEVEL_MORE: lambda x, y, depth: built(x, y, depth + 1),
        ONE_LEVEL_LESS: lambda x, y, depth: built(x, y, depth - 1),
        Mistake(
            "depth-not-passed-down",
            "깊이를 줄여 넘기지 않음",
            "깊이 제한을 넘어 끝까지 자랍니다. 자식 노드에 넘기는 `max_depth`를 보세요.",
        ): lambda x, y, depth: built(x, y, depth and 99),
        PURE_SPLIT: lambda x, y, depth: built(x, y, depth, pure=lambda y: False),
        NO_CANDIDATE: lambda x, y, depth: built(x, y, depth, unchecked_split),
        STOPS_TOO_LATE: lambda x, y, depth: built(
            x, y, depth, unchecked_split, pure=lambda y: False
        ),
        SIDES_SWAPPED: lambda x, y, depth: built(x, y, depth, sides=("right", "left")),
        m.MEDIAN_FOR_MEAN: lambda x, y, depth: built(x, y, depth, leaf=np.median),
    },
)


def tree_predict(tree, x):
    predictions = []
    for row in x:
        node = tree
        while "value" not in node:
            goes_left = row[node["column"]] <= node["threshold"]
            node = node["left"] if goes_left else node["right"]
        predictions.append(node["value"])
    return predictions


def stuck_predict(tree, x):
    predictions = []
    node = tree
    for row in x:
        while "value" not in node:
            goes_left = row[node["column"]] < node["threshold"]
            node = node["left"] if goes_left else node["right"]
        predictions.append(node["value"])
    return predictions


def descend(node, row):
    if "value" in node:
        return node["value"]
    return descend(node["right" if row[node["column"]] > node["threshold"] else "left"], row)


def random_journey(dice):
    x, y = map(np.array, random_rows(dice))
    return built(x, y, 3), [dice.integers(0, 9, x.shape[1]) for _ in range(4)]


STUMP = {"column": 0, "threshold": 2, "left": {"value": 5}, "right": {"value": 9}}

PREDICT = Function(
    id="12-6",
    title="5단계: 예측 함수 고치기",
    level="응용",
    see=DESCENT,
    statement="""
        `tree_predict`는 4단계와 같은 모양의 트리와 2차원 배열 `x`를 받아, 행마다 예측값을 하나씩
        반환해야 합니다. 그런데 어떤 데이터를 넣어도 예측값이 모두 똑같이 나옵니다. 잘못된 곳이
        **두 군데** 있으니 찾아 고치세요.
    """,
    hints=[
        "첫 행의 예측이 끝났을 때 `node`는 어디에 있나요? 둘째 행은 어디서 출발하나요?",
        "값이 기준값과 똑같은 행은 어느 쪽으로 가야 하나요?",
    ],
    explanation="""
        행마다 루트 노드에서 새로 출발해야 하고, 예측할 때의 부등호는 학습할 때와 같은 `<=`여야
        합니다. 기준값은 그 노드에 든 학습용 값들의 사이에 있으므로, 부등호의 실수는 학습용 데이터로
        시험해서는 드러나지 않습니다.

        이제 조각이 다 모였습니다. 본문처럼 자전거 데이터를 배열로 준비해
        `tree_predict(grow_tree(x_train, y_train, 3), x_test)`를 scikit-learn의 예측과 비교해
        보세요.
    """,
    reference=tree_predict,
    bug=stuck_predict,
    alternative=lambda tree, x: np.array([descend(tree, row) for row in x]),
    cases=[(STUMP, [[1], [3]]), (STUMP, [[2]])],
    random_case=random_journey,
    mistakes={
        m.BOUNDARY_GOES_RIGHT: lambda tree, x: tree_predict(tree, x + 1e-9),
        Mistake(
            "not-restarted-at-root",
            "루트 노드로 돌아가지 않음",
            "모든 행이 첫 행의 예측값을 받습니다. 둘째 행이 어느 노드에서 출발하는지 보세요.",
        ): lambda tree, x: [descend(tree, x[0])] * len(x),
    },
)


SEEDS = Choice(
    id="12-7",
    title="옆 사람과 트리가 다릅니다",
    level="응용",
    see=TIES,
    name="tie_choice",
    statement="""
        학생1과 학생2가 **같은** 학습용 데이터로 `DecisionTreeRegressor`를 학습시켰습니다. 설정은
        `random_state`만 다르고 나머지는 기본값입니다. 두 트리는 위쪽은 같은데 아래쪽의 질문이
        군데군데 다르고, 평가용 R²도 0.61과 0.64로 다릅니다. 바른 설명을 고르세요.
    """,
    hints=[
        "직접 만든 `best_split`에서 답이 하나로 정해지지 않을 수 있는 때는 언제였나요?",
        "행이 두 개뿐인 노드를 완벽하게 가르는 열은 몇 개나 될까요?",
    ],
    explanation="기본 설정의 트리에서 시드가 정하는 것은 열을 살펴보는 순서뿐입니다.",
    right={
        "작은 노드에서 이득이 같은 열이 여럿이었습니다.": (
            "동점이면 먼저 살펴본 열이 뽑히고, 그 순서를 시드가 정합니다."
        )
    },
    wrong={
        "트리가 학습용 행 중 일부를 무작위로 뽑아 썼습니다.": Mistake(
            "tree-samples-rows",
            "트리가 행을 뽑아 쓴다고 봄",
            "트리는 받은 행을 모두 씁니다. 행을 뽑는 것은 `train_test_split`의 시드입니다.",
        ),
        "기준값 후보를 무작위로 몇 개만 시험해서, 한쪽이 더 좋은 후보를 놓쳤습니다.": Mistake(
            "tree-samples-thresholds",
            "트리가 후보를 일부만 시험한다고 봄",
            "기본 설정에서는 모든 열의 모든 후보를 시험하므로 더 좋은 후보를 놓치지 않습니다.",
            SEARCH,
        ),
        "0.64를 낸 시드가 더 좋은 시드이므로 다른 데이터에도 그 시드를 쓰면 됩니다.": Mistake(
            "best-seed-reported",
            "점수가 좋은 시드를 고름",
            "이 평가용에서 운이 좋았을 뿐입니다. 시드에는 다른 데이터로 이어지는 실력이 없습니다.",
        ),
    },
)


def grow_sturdy(x, y, max_depth, min_leaf):
    best, lowest = None, np.inf
    if max_depth > 0 and y.min() < y.max():
        for column in range(x.shape[1]):
            for threshold in thresholds(x[:, column]):
                left = x[:, column] <= threshold
                total = rss(y[left]) + rss(y[~left])
                if min(left.sum(), (~left).sum()) >= min_leaf and total < lowest:
                    best, lowest = (column, threshold, left), total
    if best is None:
        return {"value": y.mean()}
    column, threshold, left = best
    return {
        "column": column,
        "threshold": threshold,
        "left": grow_sturdy(x[left], y[left], max_depth - 1, min_leaf),
        "right": grow_sturdy(x[~left], y[~left], max_depth - 1, min_leaf),
    }


def filtered(keep):
    """A grower that picks from `keep(candidates, rows in the node, min_leaf)`."""
    return lambda x, y, depth, least: built(
        x, y, depth, lambda x, y: winner(keep(ranked(x, y), len(y), least))
    )


def untied_limits(dice):
    while not untied(*(case := (*random_rows(dice, 7, 12), 2, dice.integer(2, 3)))):
        pass
    return case


STURDY = Function(
    id="12-8",
    title="외톨이 리프 노드가 없는 트리",
    level="도전",
    see=SEARCH,
    statement="""
        지금까지의 트리는 튀는 값 하나만 따로 떼어 내기도 합니다. **모든 리프 노드에 행이
        `min_leaf`개 이상** 있는 트리를 반환하는 함수 `grow_sturdy`를 만드세요. 노드마다 이 조건을
        지키는 후보 중 RSS 합이 가장 작은 것으로 나누고, 그런 후보가 없으면 멈춥니다. 질문을 다
        썼거나 `y`가 모두 같을 때도 멈춥니다. 도우미 함수를 더 만들어도 됩니다.

        리프 노드는 `{"value": 평균}`, 결정 노드는
        `{"column": 열 번호, "threshold": 기준값, "left": 노드, "right": 노드}`입니다. 예를 들어
        `x`가 `[[1], [2], [3], [4]]`, `y`가 `[0, 2, 4, 30]`, `min_leaf`가 2이면 2.5에서 나누고 두
        리프 노드의 값은 1과 17입니다.
    """,
    hints=[
        "본문의 `grow`는 거의 그대로 두고 `best_split`을 고칩니다. 후보마다 양쪽의 행 수를 세세요.",
        "`left.sum()`이 왼쪽의 행 수입니다. 어느 한쪽이라도 모자란 후보는 건너뜁니다.",
        "자식 노드를 만들 때도 `min_leaf`를 그대로 넘기세요.",
    ],
    explanation="""
        조건은 가장 좋은 후보를 고르기 **전에** 걸어야 합니다. 1등이 조건에 어긋난다고 멈추면,
        조건에 맞는 2등이 줄일 수 있던 RSS까지 버리게 됩니다. scikit-learn의 `min_samples_leaf`가
        바로 이렇게 동작합니다. 이 조건이 왜 쓸모 있는지는 14장에서 봅니다.
    """,
    uses=[rss, thresholds],
    reference=grow_sturdy,
    alternative=filtered(lambda found, rows, least: [c for c in found if c[3] >= least]),
    cases=[
        ([[1], [2], [3], [4]], [0, 2, 4, 30], 2, 2),
        ([[1], [2], [3]], [0, 1, 8], 1, 2),
        ([[1], [2], [3]], [0, 1, 8], 2, 1),
        ([[1], [2]], [5, 5], 1, 1),
    ],
    random_case=untied_limits,
    banned=READY_MADE_TREES,
    mistakes={
        Mistake(
            "min-leaf-ignored",
            "리프 노드의 크기 조건 무시",
            "행이 `min_leaf`개보다 적은 리프 노드가 생깁니다.",
        ): filtered(lambda found, rows, least: found),
        Mistake(
            "min-leaf-exclusive",
            "'이상'을 '초과'로 읽음",
            "행이 딱 `min_leaf`개인 리프 노드도 만들 수 있어야 합니다.",
        ): filtered(lambda found, rows, least: [c for c in found if c[3] > least]),
        Mistake(
            "stopped-at-barred-winner",
            "1등이 조건에 어긋나면 멈춤",
            "가장 좋은 후보가 조건에 어긋나면 바로 멈춥니다. "
            "조건에 맞는 다른 후보가 남아 있습니다.",
        ): filtered(lambda found, rows, least: [c for c in found[:1] if c[3] >= least]),
        Mistake(
            "parent-checked-for-children",
            "자식 대신 부모의 크기만 검사",
            "나누기 전의 행 수만 검사했습니다. "
            "행이 넉넉한 노드도 한쪽이 아주 작게 나뉠 수 있습니다.",
        ): filtered(lambda found, rows, least: found if rows >= 2 * least else []),
        PURE_SPLIT.at(RECURSION): lambda x, y, depth, least: (
            built(x, y, depth, pure=lambda y: False)
            if alike(y)
            else grow_sturdy(x, y, depth, least)
        ),
    },
)

PROBLEMS = [SPLIT_ROWS, STOP, COUNT_CALLS, FIND_SPLIT, GROW, PREDICT, SEEDS, STURDY]
