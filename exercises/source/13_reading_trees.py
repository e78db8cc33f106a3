"""Exercises for lesson 13."""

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

TITLE = "13장 연습 문제: 트리 읽기"
INTRO = "`plot_tree` 그림을 읽고, 변수 중요도와 혼동 행렬을 직접 계산합니다. (약 50분)"

CLASS_NODE = "13장 「분류 트리의 노드 읽기」"
NAMES = "13장 「이름을 붙일 때 생기는 실수」"
CONFUSION = "13장 「정확도와 혼동 행렬」"
RECALL = "13장 「재현율과 균형 정확도」"

TRANSPOSED = Mistake(
    "confusion-transposed",
    "혼동 행렬의 행과 열을 반대로 읽음",
    "실제와 예측을 바꾸어 읽었습니다. 혼동 행렬은 행이 실제 클래스, 열이 예측한 클래스입니다.",
    CONFUSION,
)


def gini_of(counts):
    return 1 - sum(count**2 for count in counts) / sum(counts) ** 2


def draw_children(dice):
    left = [dice.integer(12, 30), dice.integer(1, 8)]
    size = dice.pick([10, 20])
    few = dice.integer(1, size // 2 - 1)
    return {"root": [left[0] + few, left[1] + size - few], "left": left}


def plot_hidden_leaf(root, left):
    import matplotlib.pyplot as plt
    from sklearn.tree import DecisionTreeClassifier, plot_tree

    rows = np.repeat([[2, 0], [2, 1], [5, 0], [5, 1]], [*left, *np.subtract(root, left)], axis=0)
    stump = DecisionTreeClassifier().fit(rows[:, :1], rows[:, 1])
    boxes = plot_tree(stump, fontsize=11, ax=plt.subplots(figsize=(5, 3))[1])
    [box for box in boxes if "samples" in box.get_text()][-1].set_text("\n      ?      \n")
    plt.show()


def hidden_leaf(root, left):
    value = np.array(root) - np.array(left)
    return value.sum(), 1 - ((value / value.sum()) ** 2).sum()


def hidden_working(root, left):
    first, second = np.subtract(root, left)
    size, impurity = hidden_leaf(root, left)
    return [
        f"`value`는 부모에서 왼쪽을 뺀 [{root[0]} − {left[0]}, {root[1]} − {left[1]}] = "
        f"[{first}, {second}]입니다.",
        f"`samples`는 {first} + {second} = {size}입니다.",
        f"`gini`는 1 − ({first}/{size})² − ({second}/{size})² = {numerals(impurity)}입니다.",
    ]


def with_size(root, left, impurity):
    return sum(root) - sum(left), impurity


HIDDEN_LEAF = Hand(
    id="13-1",
    title="가려진 리프 노드 채우기",
    level="기초",
    see=CLASS_NODE,
    statement="""
        아래에 그려지는 트리에서 오른쪽 리프 노드가 가려져 있습니다. 나머지 두 노드만 보고, 가려진
        곳의 `(samples, gini)`를 손으로 구해 `hidden_leaf`에 담으세요.
    """,
    hints=[
        "부모의 행은 모두 두 자식 가운데 한쪽으로 갑니다. 가려진 곳의 `value`부터 구하세요.",
        "`value`를 `samples`로 나누면 클래스의 비율입니다. 그 제곱의 합을 1에서 뺍니다.",
    ],
    explanation="""
        답은 {{answer}}입니다. `samples`와 `value`는 개수여서 부모에서 왼쪽 자식을 빼면 나옵니다.
        `gini`는 비율로 구한 값이어서 그렇게 뺄 수 없고, `value`에서 새로 계산합니다.
    """,
    draw=draw_children,
    picture=plot_hidden_leaf,
    placeholder="(..., ...)",
    decimals=3,
    reference=hidden_leaf,
    working=hidden_working,
    alternative=lambda root, left: with_size(root, left, gini_of(np.subtract(root, left))),
    mistakes={
        Mistake(
            "gini-as-sum-of-squares",
            "지니 불순도 대신 Σp²",
            "비율의 제곱을 더한 데서 멈췄습니다. 그 값은 순수할수록 커집니다.",
            "10장 「지니 불순도」",
        ): lambda root, left: with_size(root, left, 1 - hidden_leaf(root, left)[1]),
        Mistake(
            "impurity-subtracted",
            "불순도를 개수처럼 뺌",
            "부모의 `gini`에서 왼쪽의 `gini`를 뺐습니다. 그렇게 뺄 수 있는 것은 개수뿐입니다.",
        ): lambda root, left: with_size(root, left, gini_of(root) - gini_of(left)),
        m.RESULTS_SWAPPED: lambda root, left: hidden_leaf(root, left)[::-1],
    },
)


def draw_factory(dice):
    sizes = dice.picks([10, 20], 4)
    faulty = [dice.integer(1, size - 1) for size in sizes]
    counts = [[bad, size - bad] for bad, size in zip(faulty, sizes, strict=True)]
    cells = np.reshape(counts, (2, 2, 2))
    by_root, by_other = (sum(sum(n) * gini_of(n) for n in cells.sum(axis)) for axis in (1, 0))
    flat = any(a[0] * b[1] == a[1] * b[0] for a, b in cells)
    if by_root > by_other - 0.01 or flat or any(bad == good for bad, good in counts):
        return None
    speed, heat = dice.integer(30, 80, step=10), dice.integer(30, 80, step=10)
    row = [speed + dice.pick([-3, 4]), heat]
    return {"counts": counts, "cuts": [speed, heat], "row": row, "speed": row[0], "heat": heat}


def plot_factory(counts, cuts):
    import matplotlib.pyplot as plt
    from sklearn.tree import DecisionTreeClassifier, plot_tree

    corners = np.add(cuts, [[-5, -5], [5, -5], [-5, 5], [5, 5]])
    products = np.repeat(corners, np.sum(counts, axis=1), axis=0)
    grades = np.repeat(["불량", "정상"] * 4, np.ravel(counts))
    inspector = DecisionTreeClassifier().fit(products, grades)
    plot_tree(inspector, fontsize=10, ax=plt.subplots(figsize=(8, 4))[1])
    plt.show()


def product_verdict(counts, cuts, row):
    # counts는 리프 노드 네 개의 value를 왼쪽부터 적은 것입니다
    half = counts[:2] if row[1] <= cuts[1] else counts[2:]
    faulty, sound = half[0] if row[0] <= cuts[0] else half[1]
    return "불량" if faulty > sound else "정상", faulty / (faulty + sound)


def verdict_at(counts, cuts, row):
    value = counts[2 * (row[1] > cuts[1]) + (row[0] > cuts[0])]
    return ["불량", "정상"][np.argmax(value)], value[0] / sum(value)


def verdict_working(counts, cuts, row):
    answer, side = ("참", "왼쪽") if row[0] <= cuts[0] else ("거짓", "오른쪽")
    faulty, sound = counts[row[0] > cuts[0]]
    verdict, share = verdict_at(counts, cuts, row)
    return [
        f"루트 노드는 온도(`x[1]`)를 묻습니다. {row[1]} ≤ {cuts[1]}, 참이므로 왼쪽으로 갑니다.",
        f"다음은 속도(`x[0]`)입니다. {row[0]} ≤ {cuts[0]}, {answer}이므로 {side}으로 갑니다.",
        f"도착한 곳의 `value`는 불량 {faulty}개, 정상 {sound}개이므로 예측은 {verdict}입니다.",
        f"불량의 비율은 {faulty} ÷ {faulty + sound} = {numerals(share)}입니다.",
    ]


def with_share(changed):
    def answer(counts, cuts, row):
        verdict, share = verdict_at(counts, cuts, row)
        return verdict, changed(share)

    return answer


FOLLOW = Hand(
    id="13-2",
    title="이름 없는 그림 따라가기",
    level="기초",
    see=CLASS_NODE,
    statement="""
        어느 공장에서 `속도`와 `온도` 두 열을 이 순서로 넣어, 제품이 `"정상"`인지 `"불량"`인지
        맞히는 트리를 학습시켰습니다. 아래 그림은 이름을 주지 않고 그린 것입니다.

        속도가 {{speed}}, 온도가 {{heat}}인 제품의
        `(예측 클래스, 도착한 리프 노드에서 불량의 비율)`을 `product_verdict`에
        담으세요. 클래스는 문자열로, 비율은 0과 1 사이의 수로 적습니다.
        `value`에 소수점이 붙어 나오더라도 뜻은 같습니다.
    """,
    hints=[
        "`x[0]`이 속도, `x[1]`이 온도입니다. 조건이 참이면 왼쪽으로 갑니다.",
        "`value`의 첫 숫자가 어느 클래스의 개수인지는 클래스 이름을 정렬해 보면 압니다.",
    ],
    explanation="""
        답은 {{answer}}입니다. 기준값과 같은 값은 왼쪽으로 갑니다. 가나다순으로
        불량이 정상보다 앞서므로 `value`는 `[불량, 정상]`입니다.
    """,
    draw=draw_factory,
    picture=plot_factory,
    placeholder="(..., ...)",
    reference=product_verdict,
    working=verdict_working,
    alternative=verdict_at,
    mistakes={
        m.BOUNDARY_GOES_RIGHT: lambda counts, cuts, row: verdict_at(counts, cuts, np.add(row, 0.1)),
        Mistake(
            "branches-swapped",
            "예와 아니요를 반대로 읽음",
            "갈림길에서 반대쪽으로 갔습니다. 아래쪽 노드에서도 조건이 참이면 왼쪽입니다.",
        ): lambda counts, cuts, row: verdict_at([counts[1], counts[0]], cuts, row),
        Mistake(
            "value-order-misread",
            "value의 클래스 순서를 반대로 읽음",
            "`value`의 두 숫자를 바꾸어 읽었습니다. 순서는 클래스 이름을 정렬한 순서입니다.",
            NAMES,
        ): lambda counts, cuts, row: verdict_at(np.fliplr(counts), cuts, row),
        Mistake(
            "share-of-other-class",
            "다른 클래스의 비율",
            "예측 클래스는 맞지만 정상의 비율을 적었습니다. 묻는 것은 불량의 비율입니다.",
        ): with_share(lambda share: 1 - share),
        m.PERCENT_FOR_RATIO: with_share(lambda share: 100 * share),
    },
)


def draw_stump(dice):
    size, mean, gap = dice.pick([2, 4, 6, 8]), dice.integer(20, 40, 5), dice.pick([5, 10, 15])
    sizes, errors = [size, 10 - size], dice.shuffled([4, 9, 16, 25, 36])[:2]
    total = sizes[0] * errors[0] + sizes[1] * errors[1] + sizes[0] * sizes[1] * gap**2 / 10
    return {
        "sizes": sizes,
        "means": [mean, mean + gap],
        "errors": errors,
        "root": round(total / 10, 2),
    }


def plot_stump(sizes, means, errors):
    import matplotlib.pyplot as plt
    from sklearn.tree import DecisionTreeRegressor, plot_tree

    minutes = np.repeat(means, sizes) + np.repeat(errors, sizes) ** 0.5 * np.tile([-1, 1], 5)
    stump = DecisionTreeRegressor().fit(np.repeat([[2], [5]], sizes, axis=0), minutes)
    plot_tree(stump, fontsize=11, ax=plt.subplots(figsize=(6, 3))[1])
    plt.show()


def stump_reading(root, errors, sizes):
    # root는 부모의 squared_error, errors와 sizes는 두 자식의 squared_error와 samples입니다
    gain = root * sum(sizes) - errors[0] * sizes[0] - errors[1] * sizes[1]
    return np.sqrt(errors[1]), gain


def stump_working(root, errors, sizes):
    rmse, gain = map(numerals, stump_reading(root, errors, sizes))
    parent, left, right = map(numerals, [10 * root, *np.multiply(errors, sizes)])
    return [
        f"오른쪽의 `squared_error`가 {errors[1]}이므로 RMSE는 √{errors[1]} = {rmse}분입니다.",
        f"RSS는 루트 노드가 {numerals(root)} × 10 = {parent}, 왼쪽이 {errors[0]} × {sizes[0]} = "
        f"{left}, 오른쪽이 {errors[1]} × {sizes[1]} = {right}입니다.",
        f"이득은 {parent} − {left} − {right} = {gain}입니다.",
    ]


def stump_gain(sizes, means):
    return sizes[0] * sizes[1] / 10 * (means[0] - means[1]) ** 2


REGRESSION_NODE = Hand(
    id="13-3",
    title="회귀 트리의 노드에서 계산하기",
    level="기초",
    see="13장 「회귀 트리의 노드 읽기」",
    statement="""
        아래 그림은 배달 시간(분)을 예측하는 트리입니다. 그림의 숫자로 다음 두 값을 손으로 구해,
        `stump_reading`에 이 순서로 담으세요.

        1. **오른쪽** 리프 노드의 학습용 RMSE(분)
        2. 이 분할의 이득, 곧 줄어든 RSS
    """,
    hints=[
        "`squared_error`는 그 노드의 평균으로 예측했을 때의 MSE입니다.",
        "노드마다 `squared_error`에 `samples`를 곱하면 RSS입니다. 부모에서 두 자식을 빼세요.",
    ],
    explanation="""
        답은 {{answer}}입니다. `squared_error`에 제곱근을 씌우면 RMSE, `samples`를 곱하면 RSS입니다.
        `value`는 예측값일 뿐 오차가 아니어서 이 계산에는 쓰이지 않습니다.
    """,
    draw=draw_stump,
    picture=plot_stump,
    placeholder="(..., ...)",
    decimals=1,
    reference=stump_reading,
    working=stump_working,
    alternative=lambda sizes, means, errors: [errors[1] ** 0.5, stump_gain(sizes, means)],
    mistakes={
        m.NO_ROOT: lambda sizes, means, errors: (errors[1], stump_gain(sizes, means)),
        Mistake(
            "other-leaf-read",
            "다른 리프 노드를 읽음",
            "왼쪽 리프 노드의 RMSE를 구했습니다. 묻는 것은 `False` 쪽입니다.",
        ): lambda sizes, means, errors: (errors[0] ** 0.5, stump_gain(sizes, means)),
        Mistake(
            "mse-for-rss",
            "RSS 대신 MSE",
            "`squared_error`끼리 그대로 뺐습니다. 그 값은 합이 아니라 평균입니다.",
        ): lambda root, errors: (errors[1] ** 0.5, root - sum(errors)),
        Mistake(
            "gain-per-row",
            "이득을 행 수로 나눔",
            "줄어든 MSE를 구했습니다. 문제에서 묻는 것은 줄어든 RSS입니다.",
        ): lambda sizes, means, errors: (errors[1] ** 0.5, stump_gain(sizes, means) / 10),
        Mistake(
            "remaining-for-gain",
            "이득 대신 남은 양",
            "나눈 뒤에 남은 RSS를 구했습니다. 이득은 나누기 전보다 줄어든 양입니다.",
        ): lambda sizes, errors: (errors[1] ** 0.5, np.dot(sizes, errors)),
    },
)


def load_islands():
    from sklearn.tree import DecisionTreeClassifier

    from helpers import load

    penguins = load("penguins").dropna()
    islands = penguins["섬"]
    island_tree = DecisionTreeClassifier(max_depth=1).fit(penguins[["날개길이"]], islands)


def island_names(island_tree):
    return island_tree.classes_.tolist()


def names_as_met(islands):
    return islands.unique().tolist()


def names_by_count(islands):
    """Most rows first, unless that is also the sorted order, as it is with the English names."""
    names = islands.value_counts().index
    return names[::-1] if names.is_monotonic_increasing else names


CLASS_NAMES = Value(
    id="13-4",
    title="그림만 틀리는 코드 고치기",
    level="응용",
    see=NAMES,
    statement="""
        `island_tree`는 펭귄의 날개 길이로 사는 섬(`islands`)을 맞히는 트리입니다. 아래의
        `island_names`를 `plot_tree(island_tree, class_names=island_names)`에 넘겼더니, 그림의
        `class` 줄이 `island_tree.predict`의 답과 맞지 않습니다. 그림이 바르게 나오도록
        `island_names`를 고치세요. 그림을 직접 보려면 `from sklearn.tree import plot_tree`로 함수를
        불러옵니다.
    """,
    hints=[
        "`plot_tree`는 받은 이름을 `value`의 자리에 차례로 붙입니다. `value`는 무슨 순서인가요?",
        "학습을 마친 모델은 자기가 쓰는 클래스의 순서를 속성 하나에 적어 둡니다.",
    ],
    explanation="""
        `classes_`는 클래스를 정렬한 순서입니다. `unique()`는 데이터에 나온 순서여서, 둘이 우연히
        같은 데이터에서는 멀쩡하다가 행의 순서만 바뀌어도 그림이 틀립니다.
    """,
    given=load_islands,
    reference=island_names,
    bug=names_as_met,
    alternative=lambda islands: sorted(set(islands)),
    mistakes={
        Mistake(
            "class-names-by-count",
            "클래스 이름을 많은 순서로 줌",
            "행이 많은 순서로 늘어놓았습니다. 모델은 클래스를 그 순서로 세지 않습니다.",
        ): names_by_count,
    },
)


REPORT = Choice(
    id="13-5",
    title="보고서에 써도 되는 문장",
    level="응용",
    see="13장 「중요도에 속는 경우」",
    name="rent_report_choice",
    statement="""
        원룸의 월세를 예측하는 트리를 `criterion="absolute_error"`로 깊게 학습시켰습니다. 변수
        중요도는 `면적` 0.55, `역까지거리` 0.25, `매물번호` 0.19, `방개수` 0.01입니다. 어느 리프
        노드에는 `absolute_error = 4`, `samples = 9`, `value = 50`이라고 적혀 있습니다.
        월세의 단위는 만 원입니다.

        이것만으로 **근거가 충분한** 문장을 모두 고르세요.
    """,
    hints=[
        "변수 중요도는 어느 데이터에서 얻은 무엇의 몫인가요? 방향이나 원인도 담겨 있나요?",
        "절대 오차를 가장 작게 하는 상수가 무엇이었는지 떠올려 보세요.",
    ],
    explanation="노드의 숫자와 중요도는 이 트리가 학습용 데이터에서 한 일을 적은 것입니다.",
    right={
        "이 리프 노드에 든 학습용 원룸 가운데 적어도 다섯 곳은 월세가 50만 원 이하입니다.": (
            "`absolute_error` 트리의 `value`는 중앙값이고, 아홉 곳의 중앙값은 다섯째 값입니다."
        ),
        "학습용 이득의 절반 이상이 면적으로 나눈 분할에서 나왔습니다.": (
            "변수 중요도는 학습용 이득에서 그 열이 차지하는 몫입니다."
        ),
    },
    wrong={
        "이 리프 노드에 든 학습용 원룸의 월세를 모두 더하면 450만 원입니다.": Mistake(
            "absolute-leaf-as-mean",
            "absolute_error 리프 노드의 값을 평균으로 읽음",
            "개수를 곱해 합이 되는 것은 평균입니다. "
            "절대 오차를 줄이는 트리의 `value`는 평균이 아닙니다.",
            "13장 「회귀 트리의 노드 읽기」",
        ),
        "방의 수는 월세와 거의 관계가 없습니다.": Mistake(
            "unused-as-unrelated",
            "중요도가 낮으면 관계가 없다고 봄",
            "이 트리가 거의 쓰지 않았을 뿐입니다. 닮은 열인 면적이 몫을 가져갔을 수 있습니다.",
        ),
        "매물번호는 새 매물의 월세를 맞히는 데 방의 수보다 쓸모가 있습니다.": Mistake(
            "importance-as-test-value",
            "중요도를 새 데이터에서의 쓸모로 읽음",
            "값의 종류가 많은 열은 우연만으로도 학습용 데이터에서 이득을 냅니다.",
        ),
        "매물을 새로 모아 다시 학습시켜도 중요도의 순위는 같을 것입니다.": Mistake(
            "tree-taken-as-stable",
            "트리가 데이터에 흔들리지 않는다고 봄",
            "몇 행만 바뀌어도 위쪽의 질문이 바뀌고 중요도가 크게 달라질 수 있습니다.",
            "13장 「데이터가 조금 바뀌면」",
        ),
    },
)


def draw_matrix(dice):
    usual, rare = dice.pick([100, 200]), dice.pick([10, 20, 25])
    alarms, found = dice.integer(2, 20, step=2), dice.integer(2, rare - 2)
    matrix = [[usual - alarms, alarms], [rare - found, found]]
    return {
        "matrix": matrix,
        "printed": table({"": ["0열", "1열"], "0행": matrix[0], "1행": matrix[1]}),
    }


def fraud_scores(matrix):
    recalls = np.diag(matrix) / np.sum(matrix, axis=1)  # 대각선 ÷ 행의 합
    return recalls[1], recalls.mean()


def fraud_working(matrix):
    (passed, alarms), (missed, found) = matrix
    usual = numerals(passed / (passed + alarms))
    rare, balanced = map(numerals, fraud_scores(matrix))
    return [
        f"실제 사기는 1행이므로, 사기의 재현율은 {found} ÷ ({missed} + {found}) = {rare}입니다.",
        f"실제 정상은 0행이므로, 정상의 재현율은 {passed} ÷ ({passed} + {alarms}) = {usual}입니다.",
        f"균형 정확도는 ({rare} + {usual}) ÷ 2 = {balanced}입니다.",
    ]


RECALL_BY_HAND = Hand(
    id="13-6",
    title="혼동 행렬에서 점수 구하기",
    level="응용",
    see=RECALL,
    statement="""
        카드 거래가 정상(0)인지 사기(1)인지 맞히는 모델의 `confusion_matrix(y_test, y_pred)`입니다.

        {{printed}}

        `(사기의 재현율, 균형 정확도)`를 손으로 구해 `fraud_scores`에 담으세요. 0과 1 사이의 비율로
        적습니다.
    """,
    hints=[
        "행이 실제, 열이 예측입니다. 실제 사기는 모두 몇 건이고, 그중 몇 건을 찾아냈나요?",
        "정상의 재현율도 같은 방법으로 구해, 두 재현율을 더하고 2로 나눕니다.",
    ],
    explanation="""
        답은 {{answer}}입니다. 재현율은 대각선의 칸을 행의 합으로 나눕니다. 열의 합으로 나누면
        "사기라고 한 것 가운데 진짜 사기의 비율"이 되는데, 이것은 21장에서 배울 정밀도라는 다른
        지표입니다.
    """,
    draw=draw_matrix,
    placeholder="(..., ...)",
    decimals=3,
    reference=fraud_scores,
    working=fraud_working,
    alternative=lambda matrix: [round(float(score), 3) for score in fraud_scores(matrix)],
    mistakes={
        TRANSPOSED: lambda matrix: fraud_scores(np.transpose(matrix)),
        Mistake(
            "accuracy-for-balanced",
            "균형 정확도 대신 정확도",
            "둘째 값이 전체에서 맞힌 비율입니다. 그러면 흔한 클래스가 점수를 좌우합니다.",
        ): lambda matrix: (fraud_scores(matrix)[0], np.trace(matrix) / np.sum(matrix)),
        Mistake(
            "recall-of-other-class",
            "다른 클래스의 재현율",
            "정상의 재현율을 구했습니다. 실제로 사기인 거래가 어느 행에 있는지 보세요.",
        ): lambda matrix: fraud_scores(np.flip(matrix)),
        m.PERCENT_FOR_RATIO: lambda matrix: np.multiply(fraud_scores(matrix), 100),
    },
)


def split_churn():
    from sklearn.model_selection import train_test_split

    from helpers import load

    churn = load("churn")
    x, y = churn[["낮통화시간", "저녁통화시간", "국제통화시간", "상담횟수"]], churn["이탈"]
    x_train, x_test, y_train, y_test = train_test_split(
        x, y, test_size=0.3, stratify=y, random_state=7
    )


def churn_costs(x_train, x_test, y_train, y_test):
    from sklearn.metrics import confusion_matrix
    from sklearn.tree import DecisionTreeClassifier

    churn_costs = []
    for weight in [None, "balanced"]:
        model = DecisionTreeClassifier(max_depth=3, class_weight=weight, random_state=1)
        y_pred = model.fit(x_train, y_train).predict(x_test)
        matrix = confusion_matrix(y_test, y_pred)  # 순서는 유지, 이탈입니다
        churn_costs.append(20 * matrix[1, 0] + 1 * matrix[0, 1])
    return churn_costs


def priced(missed, alarm, on_training=False):
    def costs(x_train, x_test, y_train, y_test):
        from sklearn.tree import DecisionTreeClassifier as Tree

        x, y = (x_train, y_train) if on_training else (x_test, y_test)
        trees = [Tree(max_depth=3, class_weight=w, random_state=1) for w in (None, "balanced")]
        wrong = [y[tree.fit(x_train, y_train).predict(x) != y] for tree in trees]
        return tuple(np.where(truth == "이탈", missed, alarm).sum() for truth in wrong)

    return costs


COSTS = Value(
    id="13-7",
    title="두 트리의 손해 구하기",
    level="응용",
    see=RECALL,
    statement="""
        떠날 고객(`"이탈"`)을 놓치면 한 명에 **20만 원**, 남을 고객(`"유지"`)을 떠난다고 잘못 짚으면
        쿠폰값으로 한 명에 **1만 원**을 손해 봅니다. 맞힌 고객의 손해는 0으로 칩니다.

        `max_depth=3`, `random_state=1`인 분류 트리를 `class_weight` 없이 하나,
        `class_weight="balanced"`로 하나 학습시키세요. 평가용 데이터에서의 손해(만 원)를
        `[가중치 없는 트리, 가중치를 준 트리]` 순서로 `churn_costs`에 담으세요. 손해를 재는
        연습이며, 실제로 하나를 고를 때는 검증용을 씁니다.
    """,
    hints=[
        "트리마다 `confusion_matrix(y_test, y_pred)`를 구하세요. 순서는 유지, 이탈입니다.",
        "놓친 고객은 실제가 이탈이고 예측이 유지인 칸, 곧 `matrix[1, 0]`입니다.",
    ],
    explanation="""
        답은 {{answer}}입니다. 가중치를 준 트리는 더 많이 틀리지만, 비싼 실수를 싼 실수로 바꾸어
        손해가 더 작습니다. 정확도는 두 실수의 값이 같다고 치는 지표입니다.

        그렇다고 이 트리를 쓰자고 할 수는 없습니다. 모델 없이 모든 고객에게 쿠폰을 보내면 손해는
        남을 고객 1,288명의 쿠폰값인 1,288만 원으로, **두 트리보다 작습니다.** 손해를 잴 때도 기준
        모델과 비교하세요. 비용에 맞추어 쿠폰 받을 고객을 정하는 법은 21장에 있습니다.
    """,
    given=split_churn,
    scaffold=FIVE_STEPS,
    placeholder="[..., ...]",
    reference=churn_costs,
    alternative=priced(20, 1),
    mistakes={
        TRANSPOSED: priced(1, 20),
        m.SCORED_ON_TRAINING.at("7장 「학습용으로 평가하면」"): priced(20, 1, on_training=True),
        Mistake(
            "false-alarms-free",
            "잘못 짚은 비용을 빠뜨림",
            "놓친 고객의 손해만 더했습니다. 남을 고객에게 보낸 쿠폰값도 손해입니다.",
        ): priced(20, 0),
        Mistake(
            "cost-in-won", "만 원 대신 원", "원 단위로 답했습니다. 문제의 단위는 만 원입니다."
        ): priced(200_000, 10_000),
        m.RESULTS_SWAPPED: lambda x_train, x_test, y_train, y_test: churn_costs(
            x_train, x_test, y_train, y_test
        )[::-1],
    },
)


def importance_shares(tree, n_columns):
    gains = np.zeros(n_columns)

    def visit(node):
        if "column" in node:
            gains[node["column"]] += node["samples"] * node["gini"]
            for child in (node["left"], node["right"]):
                gains[node["column"]] -= child["samples"] * child["gini"]
                visit(child)

    visit(tree)
    return gains / gains.sum()


def splits_of(node):
    if "column" not in node:
        return []
    return [node, *splits_of(node["left"]), *splits_of(node["right"])]


def drop(node, weight=lambda node: node["samples"]):
    parent, left, right = (weight(n) * n["gini"] for n in (node, node["left"], node["right"]))
    return parent - left - right


def shares(worth=drop, combine=sum, total=lambda gains, tree: sum(gains)):
    def compute(tree, n_columns):
        found = [[worth(s) for s in splits_of(tree) if s["column"] == c] for c in range(n_columns)]
        gains = [combine(each or [0]) for each in found]
        return [gain / total(gains, tree) for gain in gains]

    return compute


def counted(shape):
    """A node from a leaf's class counts, or from (column, left, right); and its counts."""
    if len(shape) == 2:
        return {"samples": sum(shape), "gini": gini_of(shape)}, shape
    (left, first), (right, second) = map(counted, shape[1:])
    node, counts = counted((first[0] + second[0], first[1] + second[1]))
    return node | {"column": shape[0], "left": left, "right": right}, counts


def random_shape(dice, depth):
    if depth == 0 or dice.integer(0, 3) == 0:
        return dice.integers(1, 30, 2)
    return dice.integer(0, 2), random_shape(dice, depth - 1), random_shape(dice, depth - 1)


IMPORTANCE = Function(
    id="13-8",
    title="변수 중요도 함수 만들기",
    level="도전",
    see="13장 「변수 중요도」",
    statement="""
        분류 트리 `tree`와 열의 수 `n_columns`를 받아, 0번 열부터 차례로 변수 중요도를 담은 리스트나
        배열을 반환하는 함수 `importance_shares`를 만드세요. 쓰이지 않은 열은 0입니다.

        모든 노드는 `"samples"`와 `"gini"`가 든 딕셔너리이고, 결정 노드에는 `"column"`(열 번호),
        `"left"`, `"right"`가 더 있습니다. 이득이 있는 분할이 적어도 하나는 있습니다. 예를 들어 아래
        트리에서 `n_columns`가 2이면 `[0, 1]`입니다.

        `{"samples": 4, "gini": 0.5, "column": 1, "left": {"samples": 2, "gini": 0},
        "right": {"samples": 2, "gini": 0}}`
    """,
    hints=[
        "'행 수 × 이득'은 부모의 `samples × gini`에서 두 자식의 `samples × gini`를 뺀 값입니다.",
        "12장의 `show`처럼 모든 노드를 들르는 재귀 함수를 따로 만들어, 그 값을 열마다 더해 가세요.",
        "합이 1이 되도록 나누는 일은 모든 노드를 들른 뒤에 한 번만 합니다.",
    ],
    explanation="""
        scikit-learn의 `feature_importances_`와 같은 계산입니다. 행 수를 곱하지 않으면 두 행을 가른
        분할이 루트 노드의 분할만큼 커질 수 있습니다. 계산 어디에도 평가용 데이터가 없다는 점을
        보세요.
    """,
    reference=importance_shares,
    alternative=shares(),
    cases=[
        (counted(shape)[0], 2)
        for shape in [
            (1, (2, 0), (0, 2)),
            (0, (3, 1), (1, 3)),
            (0, (4, 0), (1, (1, 0), (0, 3))),
            (0, (3, 0), (1, (0, 3), (0, (1, 0), (0, 1)))),
        ]
    ],
    random_case=lambda dice: (counted((dice.integer(0, 2), (9, 0), random_shape(dice, 3)))[0], 3),
    mistakes={
        Mistake(
            "importance-not-normalised",
            "중요도를 전체 이득으로 나누지 않음",
            "열마다 이득을 더한 데서 멈췄습니다. 중요도는 전체 이득에서 차지하는 몫입니다.",
        ): shares(total=lambda gains, tree: 1),
        Mistake(
            "importance-over-root",
            "중요도를 루트 노드의 불순도로 나눔",
            "루트 노드의 `samples × gini`로 나누었습니다. "
            "리프 노드에 불순도가 남으면 합이 1이 안 됩니다.",
        ): shares(total=lambda gains, tree: tree["samples"] * tree["gini"]),
        Mistake(
            "node-size-ignored",
            "중요도에서 노드의 크기 무시",
            "작은 노드와 큰 노드의 분할을 똑같이 쳤습니다. 이득에 그 노드의 행 수를 곱해야 합니다.",
        ): shares(lambda node: drop(node) / node["samples"]),
        Mistake(
            "importance-as-split-count",
            "중요도를 쓰인 횟수로 셈",
            "열이 쓰인 횟수를 세었습니다. 분할마다 불순도를 줄인 양이 다릅니다.",
        ): shares(lambda node: 1),
        Mistake(
            "gain-overwritten",
            "같은 열의 이득을 덮어씀",
            "같은 열이 여러 번 쓰이면 마지막 이득만 남습니다. 모두 더해야 합니다.",
        ): shares(combine=lambda gains: gains[-1]),
    },
)

PROBLEMS = [
    HIDDEN_LEAF,
    FOLLOW,
    REGRESSION_NODE,
    CLASS_NAMES,
    REPORT,
    RECALL_BY_HAND,
    COSTS,
    IMPORTANCE,
]
