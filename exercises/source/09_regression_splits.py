"""Exercises for lesson 09."""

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

TITLE = "9장 연습 문제: 회귀 트리의 분할"
INTRO = "기준값 후보를 찾고, 이득을 계산하고, 트리를 읽고 학습시켜 봅니다. (약 50분)"

SCORE = "9장 「분할에 점수 매기기」"
MIDPOINTS = "9장 「기준값 후보는 이웃한 값의 가운데」"
TREE = "9장 「나누고 또 나누면 트리」"
STEPS = "9장 「계단은 데이터 밖으로 뻗지 않습니다」"
READY_TREES = ("sklearn.tree", "coursekit.tree")

MSE_FOR_RSS = Mistake(
    "mse-for-rss",
    "RSS 대신 MSE",
    "잔차의 제곱을 그룹마다 평균했습니다. 그러면 작은 그룹과 큰 그룹이 같은 무게를 갖습니다.",
    SCORE,
)


def rss(values):
    return ((values - np.mean(values)) ** 2).sum()


def midpoints(values):
    return [(low + high) / 2 for low, high in pairwise(values)]


def draw_areas(dice):
    distinct = dice.shuffled(range(20, 61))[:4]
    areas = dice.shuffled([*distinct, distinct[0]])
    return {"areas": areas, "table": table({"집": "가나다라마", "면적(m²)": areas})}


def area_thresholds(areas):
    values = np.unique(areas)
    return (values[:-1] + values[1:]) / 2


def area_working(areas):
    values = sorted(set(areas))
    yield f"중복을 없애고 크기순으로 늘어놓으면 {numerals(values)}입니다."
    for place, (low, high) in zip(["첫째", "둘째", "셋째"], pairwise(values), strict=True):
        yield f"{place} 후보는 ({low} + {high}) ÷ 2 = {numerals((low + high) / 2)}입니다."


CANDIDATES = Hand(
    id="09-1",
    title="기준값 후보 찾기",
    level="기초",
    see=MIDPOINTS,
    statement="""
        집의 면적으로 월세를 예측하는 트리를 만들려고 합니다.

        {{table}}

        루트 노드가 시험할 면적의 기준값 후보를 손으로 모두 구해, **작은 것부터** 리스트
        `area_thresholds`에 담으세요.
    """,
    hints=[
        "먼저 면적을 크기순으로 늘어놓으세요. 면적이 같은 두 집 사이는 자를 수 없습니다.",
        "서로 다른 값만 남긴 뒤, 이웃한 두 값마다 평균을 구합니다.",
    ],
    explanation="""
        서로 다른 값이 네 개이므로 후보는 {{answer}}의 세 개입니다. 후보를 정하는 데에는 월세가
        필요 없습니다. 종속변수는 그중 어느 것이 좋은지 점수를 매길 때 씁니다.
    """,
    draw=draw_areas,
    placeholder="[...]",
    reference=area_thresholds,
    working=area_working,
    alternative=lambda areas: midpoints(sorted(set(areas))),
    mistakes={
        m.VALUE_AS_THRESHOLD: lambda areas: sorted(set(areas))[:-1],
        Mistake(
            "unsorted-midpoints",
            "정렬하지 않고 가운데 구함",
            "표에서 나란한 집끼리 가운데를 구했습니다. 이웃은 크기순으로 세웠을 때의 이웃입니다.",
        ): lambda areas: sorted(midpoints(areas)),
        Mistake(
            "threshold-between-equals",
            "같은 값 사이에 기준값",
            "면적이 같은 두 집 사이에도 후보를 두었습니다. 어떤 기준값으로도 둘은 갈리지 않습니다.",
        ): lambda areas: midpoints(sorted(areas)),
        m.RESULTS_SWAPPED: lambda areas: area_thresholds(areas)[::-1],
    },
)


def draw_deliveries(dice):
    near, far, step = dice.integer(10, 16), dice.integer(5, 15, step=5), dice.integer(1, 4)
    minutes = [near - step, near + step]
    minutes += [near + far + offset for offset in dice.shuffled([-3, 1, 2])]
    rows = dice.shuffled(zip([1, 2, 4, 5, 7], minutes, strict=True))
    km, minutes = map(list, zip(*rows, strict=True))
    return {"km": km, "minutes": minutes, "table": table({"거리(km)": km, "시간(분)": minutes})}


def delivery_split(km, minutes):
    y, left = np.array(minutes), np.array(km) <= 3
    before = ((y - y.mean()) ** 2).sum()
    after = ((y[left] - y[left].mean()) ** 2).sum() + ((y[~left] - y[~left].mean()) ** 2).sum()
    return after, before - after


def scored_with(cost, km, minutes):
    y, left = np.array(minutes), np.array(km) <= 3
    after = cost(y[left]) + cost(y[~left])
    return after, cost(y) - after


def delivery_working(km, minutes):
    y, left = np.array(minutes), np.array(km) <= 3
    for name, group in {"다섯 건 전체": y, "왼쪽 그룹": y[left], "오른쪽 그룹": y[~left]}.items():
        residuals = group - group.mean()
        yield (
            f"{name}({numerals(group)})의 평균은 {numerals(group.mean())}분입니다. "
            f"잔차는 {numerals(residuals)}이고, "
            f"RSS는 {numerals(residuals**2, ' + ')} = {numerals(rss(group))}입니다."
        )
    after, gain = delivery_split(km, minutes)
    yield f"RSS 합은 {numerals([rss(y[left]), rss(y[~left])], ' + ')} = {numerals(after)}입니다."
    yield f"이득은 {numerals([rss(y), after], ' − ')} = {numerals(gain)}입니다."


GAIN = Hand(
    id="09-2",
    title="손으로 구하는 이득",
    level="기초",
    see=SCORE,
    statement="""
        배달 거리로 배달 시간을 예측합니다. 다섯 건을 `거리 ≤ 3`으로 나누었습니다.

        {{table}}

        나눈 뒤의 RSS 합과 이 분할의 이득을 손으로 구해 `delivery_split`에 `(RSS 합, 이득)` 순서로
        담으세요.
    """,
    hints=[
        "평균이 세 개 필요합니다. 다섯 건 전체, 왼쪽 그룹, 오른쪽 그룹의 배달 시간 평균입니다.",
        "그룹마다 자기 평균과의 차이를 제곱해 더합니다. 이득은 전체의 RSS에서 그 합을 뺀 값입니다.",
    ],
    explanation="""
        답은 {{answer}}입니다. 두 값을 더하면 나누기 전의 RSS입니다. 이득은 두 그룹의 평균이 서로
        다른 데서 나오고, RSS 합은 그룹 안에 아직 남은 차이에서 나옵니다.
    """,
    draw=draw_deliveries,
    placeholder="(..., ...)",
    reference=delivery_split,
    working=delivery_working,
    alternative=lambda km, minutes: [round(value) for value in scored_with(rss, km, minutes)],
    mistakes={
        MSE_FOR_RSS: lambda km, minutes: scored_with(np.var, km, minutes),
        m.RESULTS_SWAPPED: lambda km, minutes: delivery_split(km, minutes)[::-1],
        Mistake(
            "parent-mean-for-children",
            "자식 노드에 부모의 평균",
            "나눈 뒤에도 전체의 평균으로 잔차를 구했습니다. 그룹마다 자기 평균으로 예측합니다.",
        ): lambda minutes: (rss(minutes), 0),
        Mistake(
            "unsquared-residuals",
            "잔차를 제곱하지 않음",
            "잔차의 절댓값을 더했습니다. RSS는 잔차를 제곱해서 더합니다.",
        ): lambda km, minutes: scored_with(lambda y: abs(y - y.mean()).sum(), km, minutes),
        Mistake(
            "gain-sign-flipped",
            "이득의 부호 반대",
            "이득의 부호가 반대입니다. 이득은 줄어든 양이어서 음수가 될 수 없습니다.",
        ): lambda km, minutes: np.multiply(delivery_split(km, minutes), [1, -1]),
    },
)


def draw_sales_tree(dice):
    sales = [dice.integer(*span) for span in [(25, 35), (10, 20), (80, 95), (60, 75)]]
    return {
        "warm": dice.integer(16, 24),
        "damp": dice.integer(40, 55, step=5),
        "muggy": dice.integer(65, 85, step=5),
        "sales": sales,
    }


def plot_sales_tree(warm, damp, muggy, sales):
    import pandas as pd

    from helpers import TreeRegressor, draw_tree

    days = pd.DataFrame({"기온": [warm - 2, warm - 2, warm + 2, warm + 2]})
    days["습도"] = [damp - 15, damp + 15, muggy - 15, muggy + 15]
    draw_tree(TreeRegressor().fit(days, sales), title="빙수 판매량(그릇)을 예측하는 트리")


def bingsu_forecast(sales):
    # 가: 예 → 아니요, 나: 아니요 → 예, 다: 아니요 → 아니요
    return [sales[1], sales[2], sales[3]]


def bingsu_working(warm, damp, muggy, sales):
    return [
        f"가: 기온 {warm} ≤ {warm}에는 '예', 습도 60 ≤ {damp}에는 '아니요'이므로 "
        f"{sales[1]}그릇입니다.",
        f"나: 기온 27 ≤ {warm}에는 '아니요', 습도 {muggy} ≤ {muggy}에는 '예'이므로 "
        f"{sales[2]}그릇입니다.",
        f"다: 기온 40 ≤ {warm}에도, 습도 95 ≤ {muggy}에도 '아니요'이므로 {sales[3]}그릇입니다.",
    ]


READ_TREE = Hand(
    id="09-3",
    title="트리를 따라가 예측하기",
    level="기초",
    see=TREE,
    statement="""
        아래 트리의 그림을 따라가 다음 사흘의 예측값을 읽고, 가, 나, 다
        순서로 리스트 `bingsu_forecast`에 담으세요.

        | 날 | 기온(°C) | 습도(%) |
        |:-:|--:|--:|
        | 가 | {{warm}} | 60 |
        | 나 | 27 | {{muggy}} |
        | 다 | 40 | 95 |
    """,
    hints=[
        "맨 위의 상자부터 조건이 참이면 '예', 거짓이면 '아니요'를 따라 리프 노드까지 갑니다.",
        "`≤`는 '작거나 같다'입니다. 기준값과 똑같은 값에는 조건이 참입니다.",
    ],
    explanation="""
        답은 {{answer}}입니다. 기준값과 똑같은 값은 '예'로 간다는 점을 놓치기 쉽습니다. 마지막 날은
        트리가 학습한 어느 날보다도 덥지만, 트리는 기준값을 얼마나 넘었는지는 따지지 않습니다.
    """,
    draw=draw_sales_tree,
    picture=plot_sales_tree,
    placeholder="[..., ..., ...]",
    reference=bingsu_forecast,
    working=bingsu_working,
    alternative=lambda sales: np.array(sales[1:]),
    mistakes={
        m.BOUNDARY_GOES_RIGHT.at("9장 「평균 하나에서 평균 둘로」"): (
            lambda sales: [sales[2], sales[3], sales[3]]
        ),
        Mistake(
            "branches-swapped",
            "예와 아니요를 반대로 읽음",
            "가지를 반대로 따라갔습니다. 조건이 참이면 '예'라고 적힌 왼쪽 가지로 갑니다.",
        ): lambda sales: [sales[3], sales[0], sales[0]],
    },
)


def draw_rss(dice):
    left, right = dice.integer(100, 200, step=20), dice.integer(240, 400, step=20)
    upper, lower = dice.integers(20, 100, 2, step=10)
    sst = dice.pick([800, 1000, 2000])
    return {"sst": sst, "left": left, "right": right, "upper": upper, "lower": lower}


def r2_by_split(sst, left, right, upper, lower):
    first_gain = sst - (left + right)
    second_gain = right - (upper + lower)
    return first_gain / sst, (first_gain + second_gain) / sst


def gains_working(sst, left, right, upper, lower):
    first, second, total = sst - left - right, right - upper - lower, numerals(sst)
    return [
        f"첫 분할의 이득은 {total} − ({left} + {right}) = {numerals(first)}입니다.",
        f"그때 R²는 {numerals(first)} ÷ {total} = {numerals(first / sst)}입니다.",
        f"둘째 분할의 이득은 {right} − ({upper} + {lower}) = {second}입니다.",
        f"그때 R²는 ({numerals([first, second], ' + ')}) ÷ {total} = "
        f"{numerals((first + second) / sst)}입니다.",
    ]


R2_FROM_GAINS = Hand(
    id="09-4",
    title="노드의 RSS에서 R² 읽기",
    level="응용",
    see="9장 「이득만큼 R²가 오릅니다」",
    statement="""
        어느 트리를 두 번 나누었습니다.

        1. RSS가 {{sst}}인 루트 노드를, RSS가 {{left}}인 왼쪽과 {{right}}인 오른쪽으로 나누었습니다.
        2. 그 오른쪽 노드를 다시, RSS가 각각 {{upper}}, {{lower}}인 두 리프 노드로 나누었습니다.

        첫 분할 뒤와 둘째 분할 뒤의 학습용 R²를 구해, 이 순서로 `r2_by_split`에
        담으세요.
    """,
    hints=[
        "루트 노드의 RSS가 곧 SST입니다. 분할마다 이득을 먼저 구하세요.",
        "R²는 그때까지 얻은 이득을 모두 더해 SST로 나눈 값입니다.",
    ],
    explanation="""
        답은 {{answer}}입니다. 남아 있는 RSS로 구해도 같습니다. 더 나뉘지 않은 왼쪽까지 리프 노드가
        세 개이므로, 둘째 분할 뒤의 R²는 1 − ({{left}} + {{upper}} + {{lower}}) ÷ {{sst}}입니다.
    """,
    draw=draw_rss,
    placeholder="(..., ...)",
    decimals=3,
    reference=r2_by_split,
    working=gains_working,
    alternative=lambda sst, left, right, upper, lower: [
        round(1 - sum(leaves) / sst, 3) for leaves in [(left, right), (left, upper, lower)]
    ],
    mistakes={
        Mistake(
            "remaining-share-for-r2",
            "줄어든 비율 대신 남은 비율",
            "아직 남아 있는 RSS의 비율을 구했습니다. R²는 줄어든 비율입니다.",
        ): lambda sst, left, right, upper, lower: (
            (left + right) / sst,
            (left + upper + lower) / sst,
        ),
        Mistake(
            "gain-over-node-rss",
            "이득을 그 노드의 RSS로 나눔",
            "둘째 값을 오른쪽 노드 안에서만 구했습니다. R²의 분모는 언제나 전체의 SST입니다.",
        ): lambda sst, left, right, upper, lower: (
            1 - (left + right) / sst,
            1 - (upper + lower) / right,
        ),
        Mistake(
            "unsplit-leaf-forgotten",
            "나뉘지 않은 리프 노드를 빠뜨림",
            "둘째 값에서 리프 노드 하나를 빠뜨렸습니다. 나뉘지 않은 노드에도 잔차가 남아 있습니다.",
        ): lambda sst, left, right, upper, lower: (
            1 - (left + right) / sst,
            1 - (upper + lower) / sst,
        ),
        Mistake(
            "last-gain-only",
            "마지막 이득만 셈",
            "둘째 값이 R²가 오른 양입니다. 첫 분할에서 얻은 몫이 빠졌습니다.",
        ): lambda sst, left, right, upper, lower: (
            1 - (left + right) / sst,
            (right - upper - lower) / sst,
        ),
        m.PERCENT_FOR_RATIO: lambda sst, left, right, upper, lower: np.multiply(
            r2_by_split(sst, left, right, upper, lower), 100
        ),
    },
)


def pick_threshold(x, y):
    values = np.unique(x)
    thresholds = (values[:-1] + values[1:]) / 2
    totals = []
    for threshold in thresholds:
        left, right = y[x <= threshold], y[x > threshold]
        totals.append(left.var() * len(left) + right.var() * len(right))
    return thresholds[np.argmin(totals)]


def faulty_threshold(x, y):
    values = np.unique(x)
    thresholds = values[:-1]
    totals = []
    for threshold in thresholds:
        left, right = y[x <= threshold], y[x > threshold]
        totals.append(left.var() + right.var())
    return thresholds[np.argmin(totals)]


def searched(x, y, cost):
    return min(midpoints(sorted(set(x))), key=lambda at: cost(y[x <= at]) + cost(y[x > at]))


def random_points(dice):
    size = dice.integer(5, 9)
    return [0, 30, *dice.integers(1, 29, size)], dice.reals(0, 50, size + 2)


FIND_BUG = Function(
    id="09-5",
    title="기준값을 잘못 고르는 함수 고치기",
    level="응용",
    see=MIDPOINTS,
    statement="""
        아래의 `pick_threshold`는 독립변수 `x`와 종속변수 `y`를 받아, 회귀 트리가 고를 기준값을
        반환해야 합니다. 그런데 `x`가 1, 2, 3, 4이고 `y`가 0, 5, 8, 12일 때 바른 답인 2.5가 나오지
        않습니다. **두 군데**를 고치세요.

        `var()`는 분산을, `np.argmin`은 가장 작은 값의 위치를 구합니다. `split_table`이나 이미
        만들어진 트리는 쓰지 않습니다.
    """,
    hints=[
        "후보를 만드는 줄과 점수를 매기는 줄을 9장의 코드와 비교해 보세요.",
        "후보는 이웃한 두 값의 가운데입니다. 그리고 분산은 RSS를 행 수로 나눈 값입니다.",
    ],
    explanation="""
        데이터의 값을 기준값으로 삼으면 학습용 데이터는 똑같이 나뉘어도 그 사이에 오는 새 값이
        한쪽으로 쏠립니다. 분산끼리 그냥 더하면 한 행뿐인 그룹의 0이 큰 그룹의 분산과 같은 무게를
        가져서, 끝의 한 행만 떼어 내는 분할이 지나치게 유리해집니다. 행 수를 곱하면 RSS가 됩니다.
    """,
    reference=pick_threshold,
    bug=faulty_threshold,
    alternative=lambda x, y: searched(x, y, rss),
    cases=[([1, 2, 3, 4], [0, 5, 8, 12]), ([3, 1], [5, 2]), ([4, 1, 1, 9], [8, 1, 2, 9])],
    random_case=random_points,
    banned=READY_TREES,
    mistakes={
        m.VALUE_AS_THRESHOLD: lambda x, y: x[x <= pick_threshold(x, y)].max(),
        MSE_FOR_RSS: lambda x, y: searched(x, y, np.var),
    },
)


def load_concrete():
    from helpers import load

    concrete = load("concrete")
    x, y = concrete.drop(columns=["배합번호", "압축강도"]), concrete["압축강도"]
    held_out = concrete["배합번호"] % 10 < 3  # 같은 배합은 한쪽에만 들어가게 나눕니다
    x_train, x_test, y_train, y_test = x[~held_out], x[held_out], y[~held_out], y[held_out]
    x_train.head(3)


def strength_tree_mae(x_train, x_test, y_train, y_test):
    # 1. 불러오기
    from sklearn.metrics import mean_absolute_error
    from sklearn.tree import DecisionTreeRegressor

    # 2. 선언하기
    model = DecisionTreeRegressor(max_depth=3, random_state=1)
    # 3. 학습하기
    model = model.fit(x_train, y_train)
    # 4. 예측하기
    y_pred = model.predict(x_test)
    # 5. 평가하기
    return mean_absolute_error(y_test, y_pred)


def grown(x, y, depth=3):
    from sklearn.tree import DecisionTreeRegressor

    return DecisionTreeRegressor(max_depth=depth, random_state=1).fit(x, y)


def missed(model, x, y):
    return (y - model.predict(x)).abs().mean()


REAL_DATA = Value(
    id="09-6",
    title="콘크리트의 강도 예측하기",
    level="응용",
    see=TREE,
    statement="""
        콘크리트에 넣은 재료의 양(kg/m³)과 굳힌 날수(`재령`)로 `압축강도`(MPa)를 예측합니다. 아래
        셀이 데이터를 학습용과 평가용으로 나누어 둡니다.

        깊이를 3으로 제한한 `DecisionTreeRegressor`(`random_state=1`)를 학습시키고, **평가용 MAE**를
        `strength_tree_mae`에 담으세요. 다 했으면 `helpers`의 `draw_tree`로 첫 질문을 확인해 보세요.
    """,
    hints=[
        "트리는 `sklearn.tree`에, `mean_absolute_error`는 `sklearn.metrics`에 있습니다.",
        "`max_depth=3`으로 선언해 학습용으로 `fit`하고, `x_test`의 예측을 `y_test`로 평가합니다.",
    ],
    explanation="""
        MAE는 {{answer}}입니다. 깊이가 3이면 리프 노드는 많아야 여덟 개이므로, 이 트리는 모든
        콘크리트를 여덟 가지 값으로만 예측합니다. `np.unique(y_pred)`로 확인해 보세요.
    """,
    given=load_concrete,
    scaffold=FIVE_STEPS,
    reference=strength_tree_mae,
    alternative=lambda x_train, x_test, y_train, y_test: round(
        missed(grown(x_train, y_train), x_test, y_test), 3
    ),
    mistakes={
        m.SCORED_ON_TRAINING.at("7장 「학습용으로 평가하면」"): lambda x_train, y_train: missed(
            grown(x_train, y_train), x_train, y_train
        ),
        Mistake(
            "fitted-on-test",
            "평가용 데이터로 학습",
            "`x`와 `y` 전체로 학습시켰습니다. 그 안에는 평가용 데이터도 들어 있습니다.",
            "7장 「학습용으로 평가하면」",
        ): lambda x, y, x_test, y_test: missed(grown(x, y), x_test, y_test),
        Mistake(
            "depth-not-limited",
            "깊이를 제한하지 않음",
            "깊이를 제한하지 않은 트리의 점수입니다. 그냥 두면 나눌 수 있는 데까지 나눕니다.",
        ): lambda x_train, x_test, y_train, y_test: missed(
            grown(x_train, y_train, None), x_test, y_test
        ),
        Mistake(
            "score-for-mae",
            "MAE 대신 score",
            "`score`가 돌려주는 값은 R²입니다. 예측값을 구해 MAE를 따로 계산하세요.",
        ): lambda x_train, x_test, y_train, y_test: grown(x_train, y_train).score(x_test, y_test),
    },
)


PROPERTIES = Choice(
    id="09-7",
    title="트리가 할 수 있는 일과 없는 일",
    level="응용",
    see=STEPS,
    name="rent_tree_choice",
    statement="""
        면적이 80m² 이하이고 월세가 150만 원 이하인 집들로, 면적에서 월세를 예측하는 회귀 트리를
        학습시켰습니다. 이 트리에 대해 **반드시 참**인 것을 모두 고르세요.
    """,
    hints=[
        "트리의 예측값은 어디에서 오나요? 그리고 트리는 면적의 크기와 순서 중 무엇을 보나요?",
        "리프 노드는 학습용 월세의 평균을 내놓고, 기준값은 모두 학습용 면적들 사이에 있습니다.",
    ],
    explanation="""
        트리는 독립변수의 순서만 보고 그룹을 나눈 뒤 그룹의 평균을 답합니다. 그래서 단위에는
        흔들리지 않고, 본 적 없는 범위에서는 맨 끝 그룹의 값을 되풀이합니다.
    """,
    right={
        "100m²인 집과 200m²인 집의 예측값이 같습니다.": (
            "100m²도 200m²도 모든 기준값보다 커서 같은 리프 노드에 들어갑니다."
        ),
        "면적을 평으로 바꾸어 다시 학습시켜도 학습용 집들은 똑같은 그룹으로 나뉩니다.": (
            "단위를 바꾸어도 집들의 순서는 그대로이므로 기준값의 숫자만 바뀝니다."
        ),
    },
    wrong={
        "아주 넓은 집에는 150만 원보다 높은 월세를 예측합니다.": Mistake(
            "tree-extrapolates",
            "트리가 추세를 이어 간다고 봄",
            "리프 노드의 값은 학습용 월세의 평균입니다. 평균은 최댓값을 넘지 못합니다.",
        ),
        "리프 노드의 수가 같은 모든 트리 가운데 학습용 RSS가 가장 작습니다.": Mistake(
            "greedy-as-optimal",
            "탐욕적인 선택을 최선으로 봄",
            "트리는 노드마다 당장의 이득만 봅니다. 그 선택을 모은 것이 최선이라는 보장은 없습니다.",
            "9장 「한 수 앞만 봅니다」",
        ),
        "리프 노드를 한 번 더 나누면 평가용 R²가 오릅니다.": Mistake(
            "training-gain-as-test-gain",
            "학습용의 이득을 평가용의 이득으로 봄",
            "이득은 학습용 데이터로 잰 값입니다. 평가용에서는 나눈 뒤에 더 틀릴 수도 있습니다.",
            "9장 「이득만큼 R²가 오릅니다」",
        ),
    },
)


def greedy_and_best(y):
    def total(cuts):  # cuts의 자리에서 자른 토막들의 RSS 합
        rss = 0
        for part in np.split(y, sorted(cuts)):
            rss += ((part - part.mean()) ** 2).sum()
        return rss

    singles = []
    for place in range(1, len(y)):
        singles.append(total([place]))
    first = np.argmin(singles) + 1  # 한 번만 자를 때 가장 좋은 자리

    greedy, every = [], []
    for a in range(1, len(y)):
        for b in range(a + 1, len(y)):
            every.append(total([a, b]))
            if first in (a, b):
                greedy.append(total([a, b]))
    return min(greedy), min(every)


def three_parts(y, allowed):
    """The lowest RSS after the greedy cut and an allowed second one, and after any two cuts."""
    places = range(1, len(y))
    first = min(places, key=lambda cut: rss(y[:cut]) + rss(y[cut:]))
    totals = {cuts: sum(map(rss, np.split(y, cuts))) for cuts in combinations(places, 2)}
    seconds = [cut for cut in places if cut != first and allowed(first, cut)]
    return min(totals[min(first, cut), max(first, cut)] for cut in seconds), min(totals.values())


def in_rougher_part(y):
    return three_parts(y, lambda first, cut: (cut < first) == (rss(y[:first]) > rss(y[first:])))


GREEDY = Function(
    id="09-8",
    title="탐욕적인 선택의 대가",
    level="도전",
    see="9장 「한 수 앞만 봅니다」",
    statement="""
        `y`는 독립변수의 순서대로 이미 늘어놓은 종속변수입니다(3개 이상). 순서는 그대로 두고 두 곳을
        잘라 리프 노드 세 개를 만들 때, 다음 두 방법의 RSS 합을 `(탐욕적, 최선)` 순서로 반환하는
        함수 `greedy_and_best`를 만드세요.

        - **탐욕적**: 이득이 가장 큰 곳을 먼저 자릅니다. 그것을 그대로 둔 채, 남은 모든 곳 중에서
          이득이 가장 큰 곳을 한 번 더 자릅니다.
        - **최선**: 두 곳을 고르는 모든 방법 중 RSS 합이 가장 작은 것입니다.

        예를 들어 `y`가 0, 4, 7, 12이면 탐욕적으로는 가운데를 먼저 잘라 `(8.0, 4.5)`입니다. 첫
        분할의 이득이 같은 경우는 없습니다. 이미 만들어진 트리는 쓰지 않습니다.
    """,
    hints=[
        "자를 자리들을 받아 토막들의 RSS 합을 돌려주는 작은 함수를 먼저 만드세요.",
        "`np.split(y, [1, 3])`은 `y[:1]`, `y[1:3]`, `y[3:]`을 돌려줍니다. 자를 수 있는 자리는 "
        "1부터 `len(y) - 1`까지입니다.",
        "최선은 이중 반복문으로 모든 쌍을 봅니다. 탐욕적은 그중 첫 자리가 들어 있는 쌍만 봅니다.",
    ],
    explanation="""
        탐욕적인 방법은 최선이 보는 후보의 일부만 보므로 최선보다 나을 수 없습니다. 대신 빠릅니다.
        자를 자리가 1,000곳이면 탐욕적으로는 2,000번쯤, 모든 쌍을 보면 50만 번쯤 계산합니다. 자르는
        횟수가 늘수록 이 차이는 걷잡을 수 없이 커집니다.
    """,
    reference=greedy_and_best,
    alternative=lambda y: list(three_parts(y, lambda first, cut: True)),
    cases=[([0, 4, 7, 12],), ([1, 2, 9],), ([0, 6, 30, 36, 29, 35],)],
    random_case=lambda dice: (dice.reals(0, 50, dice.integer(5, 9)),),
    banned=READY_TREES,
    mistakes={
        m.RESULTS_SWAPPED: lambda y: greedy_and_best(y)[::-1],
        Mistake(
            "split-largest-rss",
            "RSS가 큰 노드를 나눔",
            "둘째 분할을 RSS가 큰 토막에서만 찾았습니다. 다른 토막의 이득이 더 클 수 있습니다.",
        ): in_rougher_part,
        Mistake(
            "greedy-as-optimal",
            "탐욕적인 선택을 최선으로 봄",
            "최선을 구할 때도 첫 분할을 고정했습니다. 최선의 두 곳에는 그 자리가 없을 수 있습니다.",
        ): lambda y: [greedy_and_best(y)[0]] * 2,
        Mistake(
            "target-sorted",
            "종속변수를 정렬함",
            "`y`를 크기순으로 다시 세웠습니다. 트리는 독립변수의 순서대로만 자를 수 있습니다.",
            MIDPOINTS,
        ): lambda y: greedy_and_best(np.sort(y)),
    },
)

PROBLEMS = [CANDIDATES, GAIN, READ_TREE, R2_FROM_GAINS, FIND_BUG, REAL_DATA, PROPERTIES, GREEDY]
