"""Exercises for lesson 11."""

from itertools import combinations, pairwise

import numpy as np

from classroom.problems import mistakes as m
from classroom.problems.kinds import (
    FIVE_STEPS,
    Choice,
    Function,
    Hand,
    Mistake,
    Value,
    numerals,
    table,
)

TITLE = "11장 연습 문제: 범주형 변수"
INTRO = "범주를 두 묶음으로 가르고, 숫자로 바꿀 때 생기는 일을 따져 봅니다. (약 50분)"

SUBSETS = "11장 「두 묶음으로 가르기」"
SHORTCUT = "11장 「평균 순서로 세우는 지름길」"
CODES = "11장 「정수 코드는 없던 순서를 만듭니다」"
DUMMIES = "11장 「가변수화는 하나씩만 떼어 냅니다」"
MANY = "11장 「범주가 아주 많을 때」"
READY_TREES = ("sklearn.tree", "coursekit.tree")

SORTED_BY_SUM = Mistake(
    "levels-sorted-by-sum",
    "범주를 합계로 정렬",
    "범주를 합계 순서로 세웠습니다. 합계는 행이 많기만 해도 커집니다. "
    "리프 노드는 무엇으로 예측하나요?",
    SHORTCUT,
)
ONE_AGAINST_REST = Mistake(
    "one-against-rest-only",
    "하나 대 나머지만 시험",
    "범주를 하나씩만 떼어 보았습니다. 양쪽에 범주가 여럿씩 있는 분할이 더 좋을 수 있습니다.",
    SUBSETS,
)


def region_candidates(k):
    return k, 2 ** (k - 1) - 1, k - 1


COUNT = Hand(
    id="11-1",
    title="후보의 수 세기",
    level="기초",
    see=SUBSETS,
    statement="""
        배송 지역이 {{k}}곳입니다. 이 변수로 노드 하나를 나눌 때 시험할 후보는 방법마다 몇 개일까요?
        `region_candidates`에 `(하나 대 나머지, 모든 부분집합, 평균 순서의 지름길)` 순서로 담으세요.
        왼쪽과 오른쪽만 바뀐 분할은 하나로 셉니다.
    """,
    hints=[
        "지역이 세 곳이나 네 곳일 때를 먼저 종이에 적어 보세요.",
        "한 지역을 왼쪽에 고정하면 나머지는 저마다 두 쪽 중 하나를 고릅니다. 한쪽이 비면 "
        "분할이 아닙니다. 지름길은 한 줄로 세운 지역의 사이사이만 자릅니다.",
    ],
    explanation="""
        답은 {{answer}}입니다. 지름길은 후보가 가장 적은데도 회귀에서는 모든 부분집합을 본 것과 같은
        답을 냅니다. 하나 대 나머지는 후보가 더 많은데도 그런 보장이 없습니다.
    """,
    draw=lambda dice: {"k": dice.integer(5, 17)},
    placeholder="(..., ..., ...)",
    reference=region_candidates,
    working=lambda k: [
        f"하나 대 나머지는 지역마다 하나씩 떼어 보므로 {k}개입니다.",
        f"한 지역을 왼쪽에 고정하면 나머지 {k - 1}곳이 두 쪽 중 하나를 고릅니다. "
        f"2를 {k - 1}번 곱하면 {2 ** (k - 1):,}가지입니다.",
        f"모두 왼쪽으로 가는 경우를 빼면 {2 ** (k - 1):,} − 1 = {2 ** (k - 1) - 1:,}개입니다.",
        f"지름길은 한 줄로 세운 지역의 사이만 자르므로 {k} − 1 = {k - 1}개입니다.",
    ],
    alternative=lambda k: [k, (2**k - 2) / 2, len(range(1, k))],
    mistakes={
        Mistake(
            "mirror-splits-counted",
            "좌우만 바뀐 분할을 따로 셈",
            "부분집합 후보를 두 번씩 세었습니다. 고른 쪽과 남은 쪽을 맞바꾸어도 같은 분할입니다.",
        ): lambda k: (k, 2**k - 2, k - 1),
        Mistake(
            "empty-side-counted",
            "한쪽이 빈 경우를 셈",
            "모든 지역이 한쪽으로 가는 경우까지 세었습니다. 그것은 나눈 것이 아닙니다.",
        ): lambda k: (k, 2 ** (k - 1), k - 1),
        Mistake(
            "nonempty-subsets-counted",
            "분할 대신 부분집합을 셈",
            "부분집합 후보에 좌우만 바뀐 분할과 모든 지역을 고른 경우까지 넣었습니다.",
        ): lambda k: (k, 2**k - 1, k - 1),
        Mistake(
            "levels-for-gaps",
            "사이의 수 대신 범주의 수",
            "지름길의 후보를 지역의 수만큼 세었습니다. 자르는 곳은 이웃한 지역의 사이입니다.",
            SHORTCUT,
        ): lambda k: (k, 2 ** (k - 1) - 1, k),
    },
)


def draw_shops(dice):
    shops, days = ["강남", "마포", "성수", "종로"], dice.shuffled([2, 3, 5, 10])
    means = dice.shuffled(range(20, 100, 10))[:4]
    totals = [mean * count for mean, count in zip(means, days, strict=True)]
    rows = {"지점": shops, "기록한 날(일)": days, "주문 합계(개)": totals}
    drawn = {"shops": shops, "days": days, "totals": totals, "table": table(rows)}
    return drawn if len(set(totals)) == 4 else None


def shop_line(shops, days, totals):
    means = np.array(totals) / np.array(days)
    return [shops[i] for i in np.argsort(means)]


def lined_up(shops, keys):
    return [shop for _, shop in sorted(zip(keys, shops, strict=True))]


LINE_UP = Hand(
    id="11-2",
    title="지름길의 줄 세우기",
    level="기초",
    see=SHORTCUT,
    statement="""
        지점으로 **하루** 주문을 예측합니다. 한 행이 한 지점의 하루인 데이터를 요약한 표입니다.

        {{table}}

        지름길로 가장 좋은 분할을 찾으려면 지점을 어떤 순서로 세워야 할까요? 기준이 되는 값이 **작은
        지점부터** 이름을 리스트 `shop_line`에 담으세요. 이름은 `"강남"`처럼 따옴표로 감쌉니다.
    """,
    hints=[
        "한 지점만 든 리프 노드가 하루 주문을 몇 개로 예측할지 생각해 보세요.",
        "지점마다 합계를 날수로 나누어 비교하세요.",
    ],
    explanation="""
        작은 것부터 세우면 {{answer}}입니다. 이제 이웃 사이 세 곳만 잘라 보면 됩니다. 줄을 세울
        때는 평균만 보지만, 세 곳 중 어디가 이기는지에는 날수도 영향을 줍니다.
    """,
    draw=draw_shops,
    placeholder="[..., ..., ..., ...]",
    reference=shop_line,
    working=lambda shops, days, totals: [
        f"{shop}의 하루 평균은 {total} ÷ {count} = {total // count}개입니다."
        for shop, count, total in zip(shops, days, totals, strict=True)
    ],
    alternative=lambda shops, days, totals: tuple(lined_up(shops, np.divide(totals, days))),
    mistakes={
        SORTED_BY_SUM: lambda shops, totals: lined_up(shops, totals),
        Mistake(
            "levels-sorted-by-count",
            "범주를 행 수로 정렬",
            "기록한 날이 적은 순서로 세웠습니다. 한데 묶을 것은 종속변수가 비슷한 지점입니다.",
        ): lambda shops, days: lined_up(shops, days),
        Mistake(
            "levels-in-reverse",
            "범주를 거꾸로 정렬",
            "큰 지점부터 세웠습니다. 후보는 똑같이 나오지만, 문제는 작은 지점부터 묻습니다.",
        ): lambda shops, days, totals: shop_line(shops, days, totals)[::-1],
    },
)


def draw_stores(dice):
    busy = sorted(dice.shuffled(range(8))[: dice.pick([3, 5, 6])])
    marks = ["많음" if code in busy else "적음" for code in range(8)]
    rows = {"매장": "가나다라마바사아", "정수 코드": range(8), "손님": marks}
    return {"marks": marks, "table": table(rows)}


def questions_needed(marks):
    # 정수 코드: 이웃끼리 다른 곳을 모두 잘라야 합니다
    cuts = sum(marks[i] != marks[i + 1] for i in range(7))
    # 가변수화: 매장이 적은 쪽을 하나씩 떼어 냅니다
    return cuts, min(marks.count("많음"), marks.count("적음"))


def changes(marks):
    return sum(a != b for a, b in pairwise(marks))


def questions_working(marks):
    cuts = [code + 0.5 for code in range(7) if marks[code] != marks[code + 1]]
    busy, quiet = marks.count("많음"), marks.count("적음")
    return [
        f"정수 코드로는 이웃끼리 손님이 다른 곳을 모두 잘라야 합니다. 기준값이 {numerals(cuts)}인 "
        f"결정 노드 {len(cuts)}개입니다.",
        f"가변수화로는 매장을 하나씩 떼어 냅니다. '많음'이 {busy}곳, '적음'이 {quiet}곳이므로 "
        f"매장 수가 적은 쪽을 떼면 {min(busy, quiet)}개입니다.",
    ]


QUESTIONS = Hand(
    id="11-3",
    title="같은 일에 드는 질문의 수",
    level="응용",
    see=DUMMIES,
    statement="""
        매장 여덟 곳을 손님이 많은 곳과 적은 곳으로 가르려고 합니다. 범주를 그대로 받는 트리라면
        질문 하나로 됩니다.

        {{table}}

        어느 리프 노드에도 '많음'과 '적음'이 섞이지 않게 하려면 **결정 노드가 적어도 몇 개**
        필요할까요? 표의 정수 코드를 쓸 때와 매장마다 열을 하나씩 두어 가변수화했을 때의 답을
        `questions_needed`에 `(정수 코드, 가변수화)` 순서로 담으세요.
    """,
    hints=[
        "정수 코드의 질문 하나는 표의 한 곳을 세로로 자릅니다. 가변수화의 질문 하나는 매장 하나를 "
        "떼어 냅니다.",
        "정수 코드는 '많음'과 '적음'이 바뀌는 곳을 세세요. 가변수화는 어느 쪽 매장들을 떼어 내는 "
        "편이 빠를지 생각하세요.",
    ],
    explanation="""
        답은 {{answer}}입니다. 정수 코드에 드는 질문의 수는 번호를 붙인 순서에 달려 있어서, 손님이
        많은 순서로 붙였다면 하나로 끝납니다. 가변수화는 언제나 작은 묶음의 크기만큼 듭니다.
    """,
    draw=draw_stores,
    placeholder="(..., ...)",
    reference=questions_needed,
    working=questions_working,
    alternative=lambda marks: [changes(marks), np.unique(marks, return_counts=True)[1].min()],
    mistakes={
        m.RESULTS_SWAPPED: lambda marks: questions_needed(marks)[::-1],
        Mistake(
            "leaves-for-splits",
            "결정 노드 대신 리프 노드를 셈",
            "리프 노드의 수를 세었습니다. 질문 하나가 그룹을 하나씩 늘리므로 둘은 같지 않습니다.",
        ): lambda marks: np.add(questions_needed(marks), 1),
        Mistake(
            "larger-side-peeled",
            "큰 묶음을 하나씩 떼어 냄",
            "가변수화에서 매장 수가 더 많은 묶음을 떼어 냈습니다. 다른 묶음을 떼어 보세요.",
        ): lambda marks: (changes(marks), 8 - questions_needed(marks)[1]),
    },
)


ADVICE = Choice(
    id="11-4",
    title="옳은 설명 고르기",
    level="응용",
    see=CODES,
    name="encoding_choice",
    statement="""
        쇼핑몰의 구매 금액을 예측하는 트리에 범주형 변수를 넣으려고 합니다. 옳은 말을 모두 고르세요.
    """,
    hints=[
        "정수 코드의 질문은 '번호가 작은 쪽인가?'뿐입니다. 그 질문에 뜻이 있는 변수는 무엇일까요?",
        "범주가 많고 범주마다 행이 적을 때 학습용과 검증용 R²가 어땠는지 떠올려 보세요.",
    ],
    explanation="""
        순서가 있는 범주에는 그 순서를 담은 정수 코드가 잘 맞습니다. 순서가 없는 범주에 붙인 번호는
        트리가 할 수 있는 질문을 제멋대로 제한합니다. 부분집합을 고르는 트리는 그 제한이 없는 대신,
        범주가 많으면 우연까지 골라 담습니다.
    """,
    right={
        "회원 등급(일반, 우수, 최우수)에는 0, 1, 2를 차례로 붙여도 좋습니다.": (
            "회원 등급에서는 '우수 이하인가?'처럼 순서를 따르는 질문에 뜻이 있습니다."
        ),
        "지역에 번호를 붙이는 순서를 바꾸면 예측이 달라질 수 있습니다.": (
            "한 번에 가를 수 있는 지역의 묶음은 번호의 순서에 따라 달라집니다."
        ),
    },
    wrong={
        "범주형 변수는 가운데 범주를 기준값으로 삼아 나눕니다.": Mistake(
            "middle-category",
            "가운데 범주에서 나눈다고 봄",
            "순서가 없는 범주에는 가운데가 없습니다. 어디서 가를지는 언제나 이득으로 정합니다.",
            SUBSETS,
        ),
        "가변수화하면 어떤 두 묶음이든 질문 하나로 가를 수 있습니다.": Mistake(
            "dummies-give-subsets",
            "가변수화로 부분집합을 가른다고 봄",
            "트리는 한 번에 열 하나만 봅니다. 가변수화한 열 하나에는 범주가 몇 개 담겨 있나요?",
            DUMMIES,
        ),
        "주문 번호를 범주로 넣어 학습용 R²가 크게 오르면 좋은 변수를 찾은 것입니다.": Mistake(
            "identifier-as-feature",
            "이름표를 독립변수로 믿음",
            "범주가 아주 많으면 아무 관계가 없어도 학습용 이득이 납니다. 새 주문에도 통할까요?",
            MANY,
        ),
    },
)


def codes_for_test(train, test):
    names = sorted(set(train))
    return [names.index(name) if name in names else -1 for name in test]


def codes_of_own(train, test):
    names = sorted(set(test))
    return [names.index(name) for name in test]


def coded(names, test, unknown=-1):
    book = {name: code for code, name in enumerate(names)}
    return np.array([book.get(name, unknown) for name in test])


def random_fruit(dice):
    fruit = ["감", "귤", "배", "사과", "자두", "포도"]
    return dice.picks(fruit, dice.integer(4, 8)), dice.picks(fruit, dice.integer(2, 5))


FIND_BUG = Function(
    id="11-5",
    title="평가용에서 어긋나는 번호 고치기",
    level="응용",
    see=MANY,
    statement="""
        학습용의 범주 `train`에 가나다순으로 0, 1, 2, …를 붙여 트리를 학습시켰습니다. 아래의
        `codes_for_test`는 평가용의 범주 `test`를 그 트리에 넣을 정수 코드의 리스트로 바꾸는
        함수인데, 이것을 쓰면 오류 없이 예측이 엉망이 됩니다.

        함수를 고치세요. 학습용에 없던 범주는 −1로 바꿉니다. 예를 들어 `train`이 배, 감, 귤이고
        `test`가 배, 밤이면 `[2, -1]`입니다.

        코드의 `sorted(set(…))`는 중복을 없애고 정렬한 리스트이고, `names.index(name)`은 그 안에서
        `name`의 위치입니다. `[… for name in test]`는 `name`마다 구한 값을 리스트로 모읍니다.
        익숙한 `for` 문으로 풀어 써도 됩니다.
    """,
    hints=[
        "지금 함수에 예를 넣어 보세요. 배는 학습할 때 몇 번이었고, 지금은 몇 번이 되나요?",
        "번호의 목록은 `train`으로 만듭니다. `name in names`로 목록에 있는지 먼저 확인하세요.",
    ],
    explanation="""
        번호는 학습할 때 한 번 정하고 예측할 때 그대로 써야 합니다. 평가용에 범주 하나가 빠지기만
        해도 그 뒤의 번호가 모두 밀리는데, 트리는 숫자만 보므로 알아채지 못합니다. 한편 −1은 모든
        기준값보다 작아서, 트리는 처음 보는 범주를 0번 범주처럼 예측합니다.
    """,
    reference=codes_for_test,
    bug=codes_of_own,
    alternative=lambda train, test: coded(np.unique(train), test),
    cases=[(["배", "감"], ["배"]), (["배", "감", "귤"], ["배", "밤"]), (["배"], ["감", "배"])],
    random_case=random_fruit,
    mistakes={
        Mistake(
            "codes-from-test",
            "평가용으로 번호를 새로 붙임",
            "번호를 평가용의 범주로 매겼습니다. 트리가 아는 번호는 학습할 때의 것입니다.",
        ): lambda train, test: [
            code if name in train else -1
            for name, code in zip(test, codes_of_own(train, test), strict=True)
        ],
        Mistake(
            "codes-from-both",
            "학습용과 평가용을 합쳐 번호를 붙임",
            "새 범주까지 넣어 번호를 다시 매겼습니다. 이미 학습한 트리가 아는 번호가 밀립니다.",
        ): lambda train, test: coded(sorted({*train, *test}), test),
        Mistake(
            "codes-by-appearance",
            "나온 순서대로 번호를 붙임",
            "처음 나온 순서대로 번호를 매겼습니다. 학습할 때는 가나다순이었습니다.",
        ): lambda train, test: coded(dict.fromkeys(train), test),
        Mistake(
            "codes-with-duplicates",
            "중복을 둔 채 번호를 붙임",
            "`train`의 중복을 없애지 않아 번호가 건너뜁니다. 번호는 범주마다 하나씩입니다.",
        ): lambda train, test: [
            sorted(train).index(name) if name in train else -1 for name in test
        ],
    },
)


def load_hours():
    from sklearn.model_selection import train_test_split

    from helpers import load

    bikes = load("bikes")
    x, y = bikes[["시각", "요일", "날씨"]], bikes["대여량"]
    x_train, x_test, y_train, y_test = train_test_split(x, y, test_size=0.3, random_state=1)
    x_train.head(3)


def hour_r2_pair(x_train, x_test, y_train, y_test):
    from helpers import TreeRegressor

    as_number = TreeRegressor(max_depth=2).fit(x_train, y_train)
    as_category = TreeRegressor(max_depth=2).fit(x_train.astype("category"), y_train)
    return as_number.score(x_test, y_test), as_category.score(x_test.astype("category"), y_test)


def hour_scores(x_train, y_train, x, y):
    from helpers import TreeRegressor

    return [
        TreeRegressor(max_depth=2).fit(x_train.astype(kind), y_train).score(x.astype(kind), y)
        for kind in ({"시각": int}, {"시각": str})
    ]


REAL_DATA = Value(
    id="11-6",
    title="시각은 숫자일까요, 범주일까요",
    level="응용",
    see="11장 「호텔 요금으로 세 방법 비교하기」",
    statement="""
        시각, 요일, 날씨로 자전거 대여량을 예측합니다. 아래 셀이 데이터를 나누어 둡니다. `helpers`의
        `TreeRegressor(max_depth=2)`를 두 번 학습시키세요. 한 번은 `시각`을 지금처럼 숫자로 두고, 한
        번은 범주형으로 바꿉니다. 요일과 날씨는 두 번 모두 범주입니다.

        방법끼리 비교하는 일이므로 `x_test`와 `y_test`는 검증용 구실을 합니다. 여기서 구한 두 트리의
        R²를 `hour_r2_pair`에 `(숫자, 범주)` 순서로 담으세요.
    """,
    hints=[
        "`TreeRegressor`는 글자로 된 열을 그대로 받습니다. `score`가 R²를 돌려줍니다.",
        '둘째 트리에는 `x_train.astype("category")`를 넣고, `x_test`도 똑같이 바꾸세요.',
    ],
    explanation="""
        답은 {{answer}}입니다. 시각에는 순서가 있지만 대여량은 그 순서를 따라 한 방향으로 변하지
        않습니다. 범주로 다루면 23시와 0시처럼 번호가 멀리 떨어진 시각을 질문 하나로 묶을 수
        있습니다. `helpers`의 `draw_tree`에 두 트리를 차례로 넘겨 첫 질문을 비교해 보세요.
    """,
    given=load_hours,
    scaffold=FIVE_STEPS,
    placeholder="(..., ...)",
    decimals=3,
    reference=hour_r2_pair,
    alternative=lambda x_train, x_test, y_train, y_test: hour_scores(
        x_train, y_train, x_test, y_test
    ),
    mistakes={
        m.SCORED_ON_TRAINING.at("7장 「학습용으로 평가하면」"): lambda x_train, y_train: (
            hour_scores(x_train, y_train, x_train, y_train)
        ),
        m.RESULTS_SWAPPED: lambda x_train, x_test, y_train, y_test: hour_scores(
            x_train, y_train, x_test, y_test
        )[::-1],
        Mistake(
            "category-left-numeric",
            "범주형으로 바꾸지 않음",
            "두 트리 모두 시각을 숫자로 보았습니다. `category`형으로 바꾼 표를 넣었는지 보세요.",
        ): lambda x_train, x_test, y_train, y_test: (
            hour_scores(x_train, y_train, x_test, y_test)[:1] * 2
        ),
        Mistake(
            "numeric-overwritten",
            "숫자 열을 범주형으로 덮어씀",
            "두 트리 모두 시각을 범주로 보았습니다. 표를 덮어썼다면 위의 셀부터 다시 실행하세요.",
        ): lambda x_train, x_test, y_train, y_test: (
            hour_scores(x_train, y_train, x_test, y_test)[1:] * 2
        ),
    },
)


def shortcut_gain(categories, y):
    def rss(values):
        return ((values - values.mean()) ** 2).sum()

    line = sorted(set(categories), key=lambda name: y[categories == name].mean())
    gains = []
    for cut in range(1, len(line)):
        left = np.isin(categories, line[:cut])
        gains.append(rss(y) - rss(y[left]) - rss(y[~left]))
    return max(gains)


def best_gain(categories, y, subsets, min_leaf=1):
    sides = [np.isin(categories, subset) for subset in subsets]
    gains = [
        left.sum() * (~left).mean() * (y[left].mean() - y[~left].mean()) ** 2
        for left in sides
        if min_leaf <= left.sum() <= len(y) - min_leaf
    ]
    return max(gains, default=0)


def every_subset(categories):
    names = sorted(set(categories))
    return [subset for size in range(1, len(names)) for subset in combinations(names, size)]


def singles(categories):
    return [[name] for name in set(categories)]


def prefixes(categories, y, key):
    line = sorted(np.unique(categories), key=lambda name: key(y[categories == name]))
    return [line[:cut] for cut in range(1, len(line))]


def random_menu(dice):
    names = "가나다라마바"[: dice.integer(4, 6)]
    categories = dice.shuffled([*names, *dice.picks(names[:2], dice.integer(2, 6))])
    return categories, dice.reals(0, 50, len(categories))


WRITE_SHORTCUT = Function(
    id="11-7",
    title="지름길 함수 만들기",
    level="도전",
    see=SHORTCUT,
    statement="""
        범주형 독립변수 `categories`와 종속변수 `y`를 받아, 가장 좋은 분할의 **이득**(줄어든 RSS)을
        반환하는 함수 `shortcut_gain`을 만드세요. 평균 순서로 세우는 지름길을 씁니다.

        예를 들어 범주가 가, 나, 다, 라이고 `y`가 1, 9, 2, 8이면 {가, 다}와 {나, 라}로 가를 때의
        49입니다. 범주는 둘 이상이고 범주마다 행 수는 다를 수 있습니다. `split_table`이나 이미
        만들어진 트리는 쓰지 않습니다.
    """,
    hints=[
        "`y[categories == name].mean()`이 한 범주의 평균입니다. 이것으로 범주를 정렬하세요.",
        "`np.isin(categories, line[:cut])`은 앞의 `cut`개 범주에 속한 행을 골라 줍니다.",
        "RSS는 범주의 평균들이 아니라 원래의 행들로 구합니다. 후보들의 이득에서 최댓값을 고르세요.",
    ],
    explanation="""
        범주를 평균의 순위로 바꾸고 나면 9장의 기준값 찾기와 같은 문제입니다. 다만 이 순서는 지금
        노드에 있는 행으로 구한 것이어서, 자식 노드에서는 남은 행으로 다시 세워야 합니다.
    """,
    reference=shortcut_gain,
    alternative=lambda c, y: best_gain(c, y, every_subset(c)),
    cases=[
        (["가", "나", "다", "라"], [1, 9, 2, 8]),
        (["가", "나"], [1, 5]),
        (["가", "가", "가", "나", "다"], [3, 4, 5, 9, 1]),
        (["가", "가", "가", "가", "나", "다"], [2, 2, 2, 2, 7, 1]),
        (["가", "가", "가", "나", "다"], [2, 2, 20, 1, 3]),
    ],
    random_case=random_menu,
    banned=READY_TREES,
    mistakes={
        ONE_AGAINST_REST: lambda c, y: best_gain(c, y, singles(c)),
        SORTED_BY_SUM: lambda c, y: best_gain(c, y, prefixes(c, y, np.sum)),
        m.MEDIAN_FOR_MEAN: lambda c, y: best_gain(c, y, prefixes(c, y, np.median)),
        Mistake(
            "levels-sorted-by-name",
            "범주를 이름순으로 정렬",
            "범주를 가나다순으로 세워 잘랐습니다. 그러면 정수 코드를 쓴 것과 같습니다.",
        ): lambda c, y: best_gain(c, y, prefixes(c, y, lambda _: 0)),
        Mistake(
            "remaining-for-gain",
            "이득 대신 남은 양",
            "나눈 뒤의 RSS 합을 반환했습니다. 이득은 나누기 전보다 줄어든 양입니다.",
        ): lambda c, y: y.var() * len(y) - shortcut_gain(c, y),
    },
)


def gain_with_min_leaf(categories, y, min_leaf):
    from itertools import combinations

    def rss(values):
        return ((values - values.mean()) ** 2).sum()

    names, best = sorted(set(categories)), 0
    for size in range(1, len(names)):
        for chosen in combinations(names, size):
            left = np.isin(categories, chosen)
            if min(left.sum(), (~left).sum()) >= min_leaf:
                best = max(best, rss(y) - rss(y[left]) - rss(y[~left]))
    return best


MIN_LEAF = Function(
    id="11-8",
    title="지름길이 놓치는 분할 찾기",
    level="도전",
    see=SHORTCUT,
    statement="""
        범주형 독립변수 `categories`로 종속변수 `y`를 나누되, 양쪽 모두 **행이 `min_leaf`개 이상**인
        분할만 허락합니다. 그중 가장 큰 이득(줄어든 RSS)을 반환하는 함수 `gain_with_min_leaf`를
        만드세요. 허락되는 분할이 없으면 0을 반환합니다. 범주는 많아야 여섯 개이고, 이미 만들어진
        트리나 `split_table`은 쓰지 않습니다.

        예를 들어 범주가 가, 나, 나, 다이고 `y`가 0, 2, 2, 8이며 `min_leaf`가 2이면 답은 4입니다.
        `itertools`의 `combinations(names, 2)`는 `names`에서 두 개를 고르는 모든 방법을 돌려줍니다.
        본문의 심화 '지름길이 통하지 않을 때'를 읽고 풀면 좋습니다.
    """,
    hints=[
        "예에서 평균 순서로 자른 두 후보는 조건에 맞나요? 맞는 분할은 어떤 모양인가요?",
        "고르는 개수를 1부터 늘려 가며 모든 부분집합을 만들고, 양쪽의 행 수를 먼저 확인하세요.",
    ],
    explanation="""
        지름길은 "건너편 평균에 더 가까운 범주는 옮기면 이득"이라는 데 기대고 있습니다. 크기 조건이
        있으면 옮기고 싶어도 옮길 수 없는 경우가 생겨 이 논리가 깨집니다. 모든 부분집합을 보면
        정확하지만 범주가 적을 때만 쓸 수 있는 방법입니다.
    """,
    reference=gain_with_min_leaf,
    alternative=lambda c, y, least: best_gain(c, y, every_subset(c), least),
    cases=[
        (["가", "나", "나", "다"], [0, 2, 2, 8], 2),
        (["가", "나"], [1, 5], 1),
        (["가", "가", "나"], [1, 2, 9], 2),
    ],
    random_case=lambda dice: (*random_menu(dice), dice.integer(2, 3)),
    banned=READY_TREES,
    mistakes={
        ONE_AGAINST_REST: lambda c, y, least: best_gain(c, y, singles(c), least),
        Mistake(
            "pairs-only",
            "두 범주짜리 묶음만 시험",
            "범주를 두 개씩만 골라 보았습니다. 한쪽에 범주가 하나이거나 셋인 분할도 있습니다.",
            SUBSETS,
        ): lambda c, y, least: best_gain(c, y, combinations(set(c), 2), least),
        Mistake(
            "shortcut-under-min-leaf",
            "크기 조건이 있는데 지름길 사용",
            "평균 순서로만 잘랐습니다. 크기 조건이 있으면 그 밖의 분할이 이길 수 있습니다.",
        ): lambda c, y, least: best_gain(c, y, prefixes(c, y, np.mean), least),
        Mistake(
            "min-leaf-ignored",
            "리프 노드의 크기 조건 무시",
            "행이 모자라는 분할도 후보에 넣었습니다. 왼쪽과 오른쪽을 모두 확인했나요?",
        ): lambda c, y, least: shortcut_gain(c, y),
        Mistake(
            "min-leaf-exclusive",
            "'이상'을 '초과'로 읽음",
            "행이 꼭 `min_leaf`개인 분할을 뺐습니다. '이상'에는 같은 경우도 들어갑니다.",
        ): lambda c, y, least: best_gain(c, y, every_subset(c), least + 1),
    },
)

PROBLEMS = [COUNT, LINE_UP, QUESTIONS, ADVICE, FIND_BUG, REAL_DATA, WRITE_SHORTCUT, MIN_LEAF]
