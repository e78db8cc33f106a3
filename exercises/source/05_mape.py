"""Exercises for lesson 05."""

import numpy as np

from classroom.problems import mistakes as m
from classroom.problems.kinds import (
    READY_MADE,
    Choice,
    Function,
    Hand,
    Mistake,
    Value,
    numerals,
    table,
)

from .blocks import misses

TITLE = "5장 연습 문제: MAPE"
INTRO = "MAPE를 만들고, MAPE가 무너지는 데이터에서 WAPE로 바꾸어 써 봅니다. (약 45분)"

DIVIDE = "5장 「실제값으로 나누기」"
FORMULA = "5장 「식과 코드로 옮기기」"
ZERO = "5장 「실제값이 0일 때」"
LOW = "5장 「낮게 예측할수록 유리한 이유」"
WAPE = "5장 「WAPE: 먼저 더하고 나중에 나누기」"
PITFALLS = "5장 「흔한 실수」"

BY_PREDICTION = Mistake(
    "divided-by-prediction",
    "예측값으로 나눔",
    "예측값을 분모로 썼습니다. 무엇의 몇 퍼센트를 재는 지표인지, 인자의 순서는 맞는지 확인하세요.",
    PITFALLS,
)
NOT_DIVIDED = Mistake(
    "mae-for-mape",
    "MAPE 대신 MAE",
    "절대 오차를 그대로 평균했습니다. 그 값은 MAE이고, 아직 단위가 붙어 있습니다.",
)
WAPE_FOR_MAPE = Mistake(
    "wape-for-mape",
    "MAPE 대신 WAPE",
    "오차를 모두 모은 뒤에 한 번만 나누었습니다. 그 값은 WAPE입니다. MAPE는 행마다 나눕니다.",
    WAPE,
)
ZEROS_DROPPED = Mistake(
    "zeros-dropped",
    "실제값이 0인 행을 뺌",
    "실제값이 0인 행을 뺐습니다. 그러면 그 행에서 아무리 크게 틀려도 점수에 들어가지 않습니다.",
    ZERO,
)


def my_mape(y_true, y_pred):
    actual, predicted = np.asarray(y_true), np.asarray(y_pred)
    return np.abs((actual - predicted) / actual).mean()


def mape_by_loop(actual, predicted):
    return sum(abs(1 - p / a) for a, p in zip(actual, predicted, strict=True)) / len(actual)


def signed_mape(y_true, y_pred):
    return np.mean(np.subtract(y_true, y_pred) / y_true)


def my_wape(y_true, y_pred):
    errors = y_true - y_pred
    return np.abs(errors).sum() / np.abs(y_true).sum()


def also_signed(mistake):
    """The same slip made with a signed denominator, which is how most learners write it."""
    return mistake.saying(f"{mistake.translated().message} 분모가 음수일 때의 부호도 살펴보세요.")


def positive_pair(dice):
    size = dice.integer(3, 9)
    return dice.reals(1, 90, size), dice.reals(1, 90, size)


WRITE_MAPE = Function(
    id="05-1",
    title="MAPE 함수 만들기",
    level="기초",
    see=FORMULA,
    statement="""
        실제값 `y_true`와 예측값 `y_pred`를 받아 MAPE를 **비율로** 반환하는 함수 `my_mape`를
        만드세요. 실제값이 20, 30, 40, 50이고 예측값이 22, 27, 37, 54이면 0.08875를 반환합니다.

        실제값에 0은 없지만 음수는 있을 수 있습니다. scikit-learn이나 `helpers`의 지표 함수는 쓰지
        않습니다.
    """,
    hints=[
        "MAE의 세 단계에 나눗셈 하나가 들어갑니다. 평균을 내기 전에, 행마다 나눕니다.",
        "배열끼리 나누면 같은 자리끼리 나뉩니다. 분모는 실제값입니다.",
        "`(y_true - y_pred) / y_true` 전체에 절댓값을 씌운 뒤 평균을 내세요.",
    ],
    explanation="""
        행마다 나누고, 부호를 떼고, 평균을 냅니다. 나눈 **뒤에** 절댓값을 씌우면 실제값이 음수인
        행도 따로 다룰 필요가 없습니다. 100은 곱하지 않고, 출력할 때 `:.1%`로 바꿉니다.
    """,
    reference=my_mape,
    alternative=mape_by_loop,
    cases=[([2, 10], [4, 5]), ([1, 4, 5], [2, 3, 5]), ([3, 3], [3, 3]), ([-4, 8], [-3, 2])],
    random_case=positive_pair,
    banned=READY_MADE,
    mistakes={
        m.PERCENT_FOR_RATIO: lambda y, p: 100 * my_mape(y, p),
        BY_PREDICTION: lambda y, p: my_mape(p, y),
        NOT_DIVIDED: lambda y, p: misses(y, p).mean(),
        WAPE_FOR_MAPE: my_wape,
        m.NO_ABS: signed_mape,
        m.ABS_OF_MEAN: lambda y, p: abs(signed_mape(y, p)),
        m.SUM_FOR_MEAN: lambda y, p: len(y) * my_mape(y, p),
        Mistake(
            "signed-denominator",
            "분모의 부호를 남김",
            "분자에서만 부호를 떼어, 실제값이 음수인 행의 비율이 음수가 되었습니다.",
        ): lambda y, p: np.mean(misses(y, p) / y),
        also_signed(m.PERCENT_FOR_RATIO): lambda y, p: 100 * np.mean(misses(y, p) / y),
        also_signed(BY_PREDICTION): lambda y, p: np.mean(misses(y, p) / p),
        also_signed(WAPE_FOR_MAPE): lambda y, p: misses(y, p).sum() / y.sum(),
    },
)


BREADS = ["식빵", "단팥빵", "소금빵", "베이글"]


def draw_breads(dice):
    y_true = dice.shuffled([10, 20, 40, 50, 200])[:4]
    percents = dice.shuffled([*dice.integers(10, 60, 2, 10), *dice.integers(-40, -10, 2, 10)])
    y_pred = [y + y * percent // 100 for y, percent in zip(y_true, percents, strict=True)]
    rows = {"빵": BREADS, "실제값(개)": y_true, "예측값(개)": y_pred}
    return {"y_true": y_true, "y_pred": y_pred, "table": table(rows)}


def bread_mape(y_true, y_pred):
    percents = 100 * np.abs(np.array(y_true) - np.array(y_pred)) / np.array(y_true)
    return percents.sum() / 4


def in_percent(names, y_true, y_pred):
    for name, actual, miss in zip(names, y_true, misses(y_true, y_pred), strict=True):
        percent = round(100 * miss / actual, 1)
        sign = "=" if np.isclose(percent, 100 * miss / actual) else "≈"
        ratio = f"{miss} ÷ {actual} {sign} {numerals(percent)}%"
        yield f"{name}의 절대 오차는 {miss}개이고, 실제값으로 나누면 {ratio}입니다."


def bread_working(y_true, y_pred):
    percents = 100 * misses(y_true, y_pred) / y_true
    return [
        *in_percent(BREADS, y_true, y_pred),
        f"평균을 내면 ({numerals(percents, ' + ')}) ÷ 4 = {numerals(percents.mean())}입니다.",
    ]


BY_HAND = Hand(
    id="05-2",
    title="손으로 구하는 MAPE",
    level="기초",
    see=DIVIDE,
    statement="""
        어느 빵집이 오늘 판 빵의 수와, 어제 예측한 수입니다.

        {{table}}

        MAPE가 몇 **퍼센트**인지 손으로 계산해 `bread_mape`에 담으세요.
        3.4%라면 `3.4`라고 적습니다.
    """,
    hints=[
        "빵마다 절대 오차를 구하고, 그것이 그 빵의 실제값의 몇 퍼센트인지 적어 보세요.",
        "네 퍼센트는 모두 10의 배수입니다. 더해서 4로 나눕니다.",
    ],
    explanation="""
        MAPE는 {{answer}}%입니다. 많이 팔린 빵도 적게 팔린 빵도
        똑같이 한 표씩 센다는 점을 눈여겨보세요.
    """,
    draw=draw_breads,
    decimals=1,
    reference=bread_mape,
    working=bread_working,
    alternative=lambda y_true, y_pred: round(100 * mape_by_loop(y_true, y_pred), 1),
    mistakes={
        m.RATIO_FOR_PERCENT: my_mape,
        BY_PREDICTION: lambda y_true, y_pred: 100 * my_mape(y_pred, y_true),
        NOT_DIVIDED: lambda y_true, y_pred: misses(y_true, y_pred).mean(),
        WAPE_FOR_MAPE: lambda y_true, y_pred: 100 * my_wape(np.array(y_true), y_pred),
        m.NO_ABS: lambda y_true, y_pred: 100 * signed_mape(y_true, y_pred),
        m.SUM_FOR_MEAN: lambda y_true, y_pred: 400 * my_mape(y_true, y_pred),
    },
)


HUGE = Choice(
    id="05-3",
    title="MAPE가 3.0e+14라면",
    level="기초",
    see=ZERO,
    name="umbrella_choice",
    statement="""
        편의점의 우산 판매량을 30일 동안 예측했습니다. MAE는 1.2개인데, scikit-learn의
        `mean_absolute_percentage_error`는 경고 없이 `3.0e+14`를 돌려주었습니다. 무슨 일이
        있었을까요?
    """,
    hints=[
        "MAE가 1.2개이니 분자는 작습니다. 그런데도 나눗셈의 결과가 커지는 경우를 떠올려 보세요.",
        "맑은 날에는 우산이 몇 개나 팔릴까요?",
    ],
    explanation="""
        분자가 작은데 몫이 거대하면 분모를 봅니다. `(y_true == 0).sum()`으로 0을 세어 보고, 0이
        있으면 MAE나 WAPE로 보고하세요.
    """,
    right={
        "하나도 안 팔린 날에 팔린다고 예측했습니다.": (
            "실제값이 0이면 scikit-learn은 아주 작은 수로 대신 나눕니다."
        )
    },
    wrong={
        "많이 팔린 날에 0개라고 예측했습니다.": Mistake(
            "zero-prediction-blamed",
            "예측값의 0을 의심함",
            "예측값은 분모에 들어가지 않습니다. 0으로 예측한 날의 비율은 100%에서 멈춥니다.",
            LOW,
        ),
        "어느 하루에 수조 개가 팔린다고 잘못 예측했습니다.": Mistake(
            "huge-mape-as-huge-error",
            "거대한 MAPE를 거대한 오차로 읽음",
            "그런 날이 있었다면 MAE도 거대해야 합니다. 30일의 절대 오차를 다 더해도 36개입니다.",
        ),
        "잘 맞힌 예측입니다. 이 값은 오차가 3.0%라는 뜻입니다.": Mistake(
            "exponent-ignored",
            "지수 표기를 놓침",
            "`e+14`는 소수점을 오른쪽으로 열네 자리 옮기라는 뜻입니다. 이 값은 300조입니다.",
        ),
    },
)


def draw_days(dice):
    y_true = [dice.pick([2, 4, 5]), dice.pick([8, 10]), *dice.shuffled([12, 15, 16])[:2]]
    pairs = dice.shuffled((y, y + dice.pick([-5, -4, -3, -2, 2, 3, 4])) for y in y_true)
    y_true, y_pred = map(list, zip(*pairs, strict=True))
    second, first = np.sort(misses(y_true, y_pred) / y_true)[-2:]
    if min(y_pred) < 1 or first == second or round(100 * first, 6) % 1:
        return None
    if misses(y_true, y_pred)[flower_worst(y_true, y_pred)[0] - 1] == max(misses(y_true, y_pred)):
        return None  # the longest segment must belong to another day
    return {"y_true": y_true, "y_pred": y_pred}


def plot_days(y_true, y_pred):
    import matplotlib.pyplot as plt

    from helpers import figures, use_theme

    use_theme()
    fig, ax = plt.subplots(figsize=(6, 4.8))
    ax.plot([1, 2, 3, 4], y_true, "o", color=figures.ACTUAL, label="실제값")
    ax.plot([1, 2, 3, 4], y_pred, "_", color=figures.PREDICTED, ms=20, mew=3, label="예측값")
    ax.set(title="나흘 동안의 꽃다발 주문", xlabel="날짜(일)", ylabel="주문(개)")
    ax.set(xticks=[1, 2, 3, 4], yticks=range(22))
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
    ax.grid()
    plt.show()


def flower_worst(y_true, y_pred):
    percents = 100 * np.abs(np.array(y_true) - np.array(y_pred)) / np.array(y_true)
    return percents.argmax() + 1, percents.max()


def longest_segment(y_true, y_pred):
    day = misses(y_true, y_pred).argmax()
    return day + 1, 100 * abs(1 - y_pred[day] / y_true[day])


def worst_day_in_units(y_true, y_pred):
    day = flower_worst(y_true, y_pred)[0]
    return day, misses(y_true, y_pred)[day - 1]


def flower_working(y_true, y_pred):
    day, percent = flower_worst(y_true, y_pred)
    return [
        f"그림에서 읽은 실제값은 {numerals(y_true)}이고 예측값은 {numerals(y_pred)}입니다.",
        *in_percent(["1일", "2일", "3일", "4일"], y_true, y_pred),
        f"가장 큰 것은 {day}일의 {numerals(percent)}%입니다.",
    ]


READ_PLOT = Hand(
    id="05-4",
    title="그림에서 MAPE를 끌어올린 날 찾기",
    level="응용",
    see="5장 「실제값이 0에 가까울 때」",
    statement="""
        아래 그림은 어느 꽃집의 나흘 치 주문과 예측입니다. MAPE를 가장 많이 끌어올린
        날은 며칠이고, 그날의 절대 백분율 오차는 몇 퍼센트일까요?

        그림을 보고 `flower_worst`에 `(날짜, 퍼센트)` 순서로 담으세요. 3일의 25%라면
        `(3, 25)`입니다.
    """,
    hints=[
        "검은 점과 파란 선 사이의 칸 수가 분자입니다. 분모도 그림에서 찾아보세요.",
        "날마다 (점과 선 사이의 칸 수) ÷ (검은 점의 높이)를 구해 가장 큰 날을 찾으세요.",
    ],
    explanation="""
        답은 {{answer}}입니다. 가장 많은 개수를 틀린 날은 따로 있습니다. MAPE가 보는 것은 오차의
        길이를 점의 높이로 나눈 값이어서, 바닥에 가까운 점은 조금만 틀려도 무겁게 셉니다.
    """,
    draw=draw_days,
    picture=plot_days,
    placeholder="(..., ...)",
    decimals=1,
    reference=flower_worst,
    working=flower_working,
    alternative=lambda y_true, y_pred: [round(x) for x in flower_worst(y_true, y_pred)],
    mistakes={
        Mistake(
            "largest-miss-for-largest-ratio",
            "비율 대신 개수로 고름",
            "가장 많은 개수를 틀린 날을 골랐습니다. 날마다 그날의 주문으로 나눈 뒤에 고르세요.",
        ): longest_segment,
        NOT_DIVIDED.saying(
            "날짜는 맞지만 그날 틀린 개수를 적었습니다. 그날 주문의 몇 퍼센트인지로 바꾸세요."
        ): worst_day_in_units,
        BY_PREDICTION: lambda y_true, y_pred: flower_worst(y_pred, y_true),
        m.RATIO_FOR_PERCENT: lambda y_true, y_pred: np.divide(
            flower_worst(y_true, y_pred), [1, 100]
        ),
        m.RESULTS_SWAPPED: lambda y_true, y_pred: flower_worst(y_true, y_pred)[::-1],
    },
)


UNCHANGED = Choice(
    id="05-5",
    title="MAPE를 바꾸지 못하는 것",
    level="응용",
    see=FORMULA,
    name="revenue_choice",
    statement="""
        한 달 동안의 일별 매출(모두 양수)과 그 예측이 있습니다. 데이터가 어떻든 MAPE가 **언제나
        그대로인** 것을 모두 고르세요.
    """,
    hints=[
        "보기마다 분자(절대 오차)와 분모(실제값)가 각각 어떻게 변하는지 따져 보세요.",
        "실제값 100, 예측값 120인 하루를 놓고 직접 계산해 보세요. 처음에는 20%입니다.",
    ],
    explanation="""
        MAPE는 절대 오차와 실제값의 비만 봅니다. 둘이 같은 배율로 변하거나 둘 다 그대로여야 비가
        유지됩니다.
    """,
    right={
        "실제값과 예측값을 모두 같은 환율로 달러로 바꿉니다.": (
            "분자와 분모에 같은 수가 곱해져 비율은 그대로입니다."
        ),
        "오차의 크기는 그대로 두고, 과대 예측한 날을 과소 예측으로 바꿉니다.": (
            "실제값과 오차의 크기가 같으면 방향이 달라도 벌점은 같습니다."
        ),
    },
    wrong={
        "실제값과 예측값에 모두 지원금 10만 원씩을 더합니다.": Mistake(
            "mape-shift-invariant",
            "같은 수를 더해도 MAPE가 같다고 봄",
            "오차는 그대로인데 분모만 커집니다. 기온을 섭씨에서 화씨로 바꿀 때와 비슷합니다.",
            PITFALLS,
        ),
        "함수에 예측값을 먼저, 실제값을 나중에 넘깁니다.": BY_PREDICTION.saying(
            "MAPE는 먼저 받은 값으로 나눕니다. 순서를 바꾸면 분모가 예측값이 됩니다."
        ),
        "절대 오차를 모두 더한 뒤 실제값의 합으로 한 번에 나눕니다.": WAPE_FOR_MAPE.saying(
            "그 값은 WAPE입니다. 매출이 큰 날에 더 많은 표를 주므로 MAPE와 다를 수 있습니다."
        ),
    },
)


def careless_wape(y_true, y_pred):
    errors = y_true - y_pred
    return np.abs(errors.sum()) / np.abs(y_pred).sum()


def pair_with_zero(dice):
    y_true, y_pred = positive_pair(dice)
    return [0, *y_true[1:]], y_pred


FIND_BUG = Function(
    id="05-6",
    title="너무 후한 WAPE 고치기",
    level="응용",
    see=WAPE,
    statement="""
        아래의 `my_wape`는 WAPE를 비율로 반환하려고 만든 함수입니다. 그런데 나흘 내내 틀린 도시락
        가게의 예측(실제값 20, 30, 40, 50, 예측값 22, 27, 37, 54)에 0을 줍니다.

        잘못된 곳 **두 군데**를 고치세요. 그중 하나는 이 예로는 드러나지 않습니다. 실제값에는 0이
        섞여 있을 수 있습니다.
    """,
    hints=[
        "오차 −2, 3, 3, −4로 분자를 한 단계씩 따라가 보세요. 어디서 0이 되나요?",
        "도시락 가게는 실제값의 합과 예측값의 합이 똑같이 140입니다. "
        "분모에는 어느 쪽이 와야 할까요?",
    ],
    explanation="""
        부호를 뗀 **뒤에** 더해야 오차가 상쇄되지 않고, 분모는 **실제값**의 크기를 더한 값입니다.
        편향이 없는 예에서는 두 합이 같아 둘째 잘못이 숨습니다. 함수는 한쪽으로 치우친 예로도
        시험해 보세요.
    """,
    reference=my_wape,
    bug=careless_wape,
    alternative=lambda y, p: np.mean(abs(y - p)) / np.mean(y),
    cases=[([2, 8], [4, 1]), ([0, 5], [2, 4]), ([3, 3], [3, 3])],
    random_case=pair_with_zero,
    mistakes={
        BY_PREDICTION.at(WAPE): lambda y, p: my_wape(p, y),
        Mistake(
            "abs-of-sum",
            "더한 뒤에 절댓값",
            "오차를 먼저 더하고 절댓값을 씌웠습니다. 더하는 순간 오차는 이미 상쇄됩니다.",
        ): lambda y, p: abs(np.sum(y - p)) / y.sum(),
        ZEROS_DROPPED: lambda y, p: my_wape(y[y != 0], p[y != 0]),
        Mistake(
            "mape-for-wape",
            "WAPE 대신 MAPE",
            "행마다 나누어 평균했습니다. 그 값은 MAPE이고, 실제값이 0인 행에서는 구할 수 없습니다.",
        ): my_mape,
        m.PERCENT_FOR_RATIO: lambda y, p: 100 * my_wape(y, p),
    },
)


def load_arrivals(room):
    import pandas as pd

    from helpers import load

    hotel = load("hotel")
    counts = pd.crosstab(hotel["도착일"], hotel["객실유형"])[room]  # 날짜별 도착 건수
    arrivals = pd.DataFrame({"실제": counts, "예측": counts.shift(7, freq="D")}).dropna()
    arrivals.head()


def room_scores(arrivals):
    actual, predicted = arrivals["실제"], arrivals["예측"]
    zero_days = (actual == 0).sum()
    wape = (actual - predicted).abs().sum() / actual.sum()
    return zero_days, wape


def scored_without_zeros(metric):
    def scores(arrivals):
        kept = arrivals[arrivals["실제"] != 0]
        return len(arrivals) - len(kept), metric(kept["실제"], kept["예측"])

    return scores


REAL_DATA = Value(
    id="05-7",
    title="손님 없는 날이 많은 객실",
    level="응용",
    see=WAPE,
    statement="""
        `arrivals`는 어느 호텔의 {{room}}형 객실에 날마다 도착한 예약 건수(`실제`)와, 일주일 전과
        같을 것이라고 본 `예측`입니다. 지배인이 오차를 퍼센트로 알려 달라고 합니다.

        실제값이 0인 날이 며칠인지 세고, **하루도 빼지 않고** 구할 수 있는 백분율 지표를 골라
        계산하세요. `room_scores`에 `(0인 날의 수, 지표의 값)` 순서로 담습니다. 지표의 값은 100을
        곱하지 않은 비율로 적습니다.
    """,
    hints=[
        '`arrivals["실제"] == 0`은 참과 거짓으로 된 열이고, 그 합은 참의 개수입니다.',
        "0이 있으니 행마다 나눌 수는 없습니다. 먼저 더하고 나중에 나누세요.",
    ],
    explanation="""
        WAPE가 1에 가까우니 틀린 건수의 합이 전체 예약 건수와 맞먹습니다. 늘
        0이라고 예측해도 WAPE는 1이므로 좋은 예측이라고 하기 어렵습니다. 0인 날을 빼고 계산하면,
        아무도 오지 않은 날에 방을 준비한 실수가 사라져 점수가 실제보다 좋아 보입니다.
        0인 날이 절반을 넘는 객실에서는 어떤 상수 예측도 WAPE로 '늘 0'을 이기지 못합니다. 그렇다고
        방을 하나도 준비하지 않을 수는 없으니 편향도 함께 보세요.
    """,
    draw=lambda dice: {"room": dice.pick("CFG")},
    given=load_arrivals,
    decimals=3,
    placeholder="(..., ...)",
    reference=room_scores,
    alternative=lambda arrivals: [
        arrivals["실제"].tolist().count(0),
        misses(arrivals["실제"], arrivals["예측"]).mean() / arrivals["실제"].mean(),
    ],
    mistakes={
        ZEROS_DROPPED: scored_without_zeros(my_wape),
        Mistake(
            "mape-without-zeros",
            "0인 행을 뺀 MAPE",
            "0인 날을 빼고 MAPE를 구했습니다. 그날의 오차까지 넣을 수 있는 지표가 필요합니다.",
        ): scored_without_zeros(my_mape),
        Mistake(
            "mape-with-zeros",
            "0이 있는데 MAPE",
            "0인 날이 있는데 MAPE를 구했습니다. "
            "이 거대한 값은 0 대신 아주 작은 수로 나눈 결과입니다.",
            ZERO,
        ): lambda arrivals: (
            room_scores(arrivals)[0],
            np.mean(misses(arrivals["실제"], arrivals["예측"]) / arrivals["실제"].clip(2**-52)),
        ),
        Mistake(
            "divided-by-zero",
            "0으로 나눔",
            "0인 실제값으로 나누어 무한대(`inf`)가 되었습니다. 다른 지표가 필요합니다.",
        ): lambda arrivals: (room_scores(arrivals)[0], np.inf),
        m.PERCENT_FOR_RATIO: lambda arrivals: np.multiply(room_scores(arrivals), [1, 100]),
        m.RESULTS_SWAPPED: lambda arrivals: room_scores(arrivals)[::-1],
    },
)


def mape_constant(y_true):
    def score(guess):
        return np.mean(np.abs(y_true - guess) / y_true)

    return min(y_true, key=score)


def weighted_median(y):
    ordered = np.sort(y)
    weights = np.cumsum(1 / ordered)
    return ordered[np.searchsorted(weights, weights[-1] / 2)]


CONSTANT = Function(
    id="05-8",
    title="MAPE가 가장 좋아하는 상수",
    level="도전",
    see=LOW,
    statement="""
        양수인 실제값 `y_true`를 받아, MAPE가 가장 작은 **상수 예측값**을 반환하는 함수
        `mape_constant`를 만드세요. 실제값이 10, 20, 30, 40, 150이면 20을 반환합니다.

        가장 좋은 상수는 언제나 실제값 가운데에서 찾을 수 있습니다. 값에는 소수도 있고, 채점에는
        답이 하나뿐인 입력만 씁니다. 다 만들었으면 여러 데이터에서 중앙값과 비교해 보세요.
    """,
    hints=[
        "후보가 몇 개 안 되니 하나씩 모두 시험해 볼 수 있습니다.",
        "후보 `guess`의 점수는 모든 행을 `guess`로 예측했을 때의 MAPE입니다. 분모는 실제값입니다.",
        "점수를 리스트에 모았다면 `np.argmin(점수)`이 가장 좋은 후보의 위치입니다.",
    ],
    explanation="""
        `min(후보, key=함수)`는 함수의 값이 가장 작은 후보를 돌려줍니다. 예측을 1만큼 옮길 때
        MAE에서는 모든 점이 똑같이 한 표씩 행사하지만, MAPE에서는 실제값이 y인 점이 1/y표를
        행사합니다. 작은 값일수록 표가 많으므로, 양쪽의 표가 맞서는 곳은 중앙값보다 높아질 수
        없습니다.
    """,
    reference=mape_constant,
    alternative=weighted_median,
    cases=[([9, 1, 5],), ([4, 9, 5, 6, 8],), ([7],), ([40, 10, 150, 20, 30],)],
    random_case=lambda dice: (dice.reals(5, 90, dice.integer(3, 9, step=2)),),
    mistakes={
        Mistake(
            "median-for-mape",
            "MAPE의 최적 상수를 중앙값으로",
            "중앙값은 MAE가 가장 작은 상수입니다. MAPE는 실제값이 작은 행을 더 무겁게 셉니다.",
        ): np.median,
        Mistake(
            "mean-for-mape",
            "MAPE의 최적 상수를 평균으로",
            "평균은 MSE가 가장 작은 상수입니다. 후보마다 MAPE를 직접 구해 보세요.",
        ): np.mean,
        Mistake(
            "minimum-for-mape",
            "MAPE의 최적 상수를 최솟값으로",
            "언제나 가장 작은 실제값을 골랐습니다. "
            "MAPE가 낮은 예측을 편들어도 끝까지 가지는 않습니다.",
        ): np.min,
        BY_PREDICTION: lambda y: min(y, key=lambda guess: my_mape(guess, y)),
        Mistake(
            "score-for-constant",
            "예측값 대신 점수",
            "가장 작은 MAPE를 반환했습니다. 그 점수를 낸 예측값을 반환하세요.",
        ): lambda y: my_mape(y, mape_constant(y)),
        Mistake(
            "position-for-constant",
            "예측값 대신 위치",
            "가장 좋은 후보가 몇 번째인지를 반환했습니다. 그 자리에 있는 값을 반환하세요.",
        ): lambda y: list(y).index(mape_constant(y)),
    },
)

PROBLEMS = [WRITE_MAPE, BY_HAND, HUGE, READ_PLOT, UNCHANGED, FIND_BUG, REAL_DATA, CONSTANT]
