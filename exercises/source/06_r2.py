"""Exercises for lesson 06."""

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

from .blocks import load_october, misses, random_pair

TITLE = "6장 연습 문제: R²"
INTRO = "R²를 만들고, 표와 그림에서 읽고, 이상한 값이 나온 원인을 찾아봅니다. (약 50분)"

SUMS = "6장 「두 제곱합」"
RANGE = "6장 「1과 0, 그리고 음수」"
NOT_ACCURACY = "6장 「R²는 맞힌 비율이 아닙니다」"
CORRELATION = "6장 「상관계수의 제곱과 다릅니다」"
EXTREME = "6장 「극단적인 값은 데이터를 보라는 신호」"
PITFALLS = "6장 「흔한 실수」"

SWAPPED = m.ARGUMENTS_SWAPPED.at(PITFALLS)
NO_ONE_MINUS = Mistake(
    "r2-without-one-minus",
    "R²에서 1 − 누락",
    "기준 모델의 제곱 오차 가운데 남은 비율을 구했습니다. R²는 줄인 비율입니다.",
    SUMS,
)
SQUARED_CORRELATION = Mistake(
    "r2-as-squared-correlation",
    "R² 대신 상관계수의 제곱",
    "상관계수의 제곱을 구했습니다. 그 값은 예측이 한쪽으로 치우쳐도 점수를 깎지 않습니다.",
    CORRELATION,
)
AROUND_PREDICTIONS = Mistake(
    "r2-around-mean-prediction",
    "분모에 예측값의 평균",
    "분모에서 예측값의 평균을 뺐습니다. 기준 모델은 무엇의 평균을 답하나요?",
    PITFALLS,
)
UNSQUARED = Mistake(
    "r2-from-absolute-errors",
    "절대 오차로 구한 R²",
    "절대 오차로 비율을 구했습니다. R²가 비교하는 것은 정사각형의 넓이입니다.",
    SUMS,
)
CLIPPED = Mistake(
    "r2-never-negative",
    "R²가 음수일 수 없다고 봄",
    "음수를 0으로 올렸습니다. 평균만 말하는 것보다 못한 예측의 R²는 음수가 맞습니다.",
    RANGE,
)


def squares(y_true, y_pred):
    return np.sum(misses(y_true, y_pred) ** 2)


def my_r2(y_true, y_pred):
    actual, predicted = np.asarray(y_true), np.asarray(y_pred)
    sse = ((actual - predicted) ** 2).sum()
    sst = ((actual - actual.mean()) ** 2).sum()
    return 1 - sse / sst


def r2_by_variance(y, p):
    return 1 - np.mean(misses(y, p) ** 2) / np.var(y)


def squared_correlation(y, p):
    return np.corrcoef(y, p)[0, 1] ** 2


WRITE_R2 = Function(
    id="06-1",
    title="R² 함수 만들기",
    level="기초",
    see=SUMS,
    statement="""
        실제값 `y_true`와 예측값 `y_pred`를 받아 R²를 반환하는 함수 `my_r2`를 만드세요. 실제값이
        20, 30, 40, 50이고 예측값이 22, 27, 37, 54이면 0.924를 반환합니다.

        실제값이 모두 같은 경우는 없습니다. scikit-learn이나 `helpers`의 지표 함수는 쓰지 않습니다.
    """,
    hints=[
        "제곱합이 두 개 필요합니다. 하나는 우리 모델의 것, 하나는 기준 모델의 것입니다.",
        "기준 모델의 예측값은 `y_true.mean()`입니다. "
        "SSE의 식에서 `y_pred` 자리에 넣으면 SST입니다.",
        "SSE를 SST로 나누면 남은 비율입니다. 줄인 비율로 바꾸어 반환하세요.",
    ],
    explanation="""
        두 줄은 실제값에서 빼는 것만 다릅니다. 분모에는 예측값이 전혀 들어가지 않으므로, 같은
        데이터를 예측한 모델들은 분모가 모두 같습니다.
    """,
    reference=my_r2,
    alternative=r2_by_variance,
    cases=[([1, 5], [3, 4]), ([1, 2, 6], [2, 4, 6]), ([1, 3], [4, 1]), ([2, 4, 9], [2, 4, 9])],
    random_case=random_pair,
    banned=READY_MADE,
    mistakes={
        NO_ONE_MINUS: lambda y, p: 1 - my_r2(y, p),
        SWAPPED: lambda y, p: my_r2(p, y),
        SQUARED_CORRELATION: squared_correlation,
        AROUND_PREDICTIONS: lambda y, p: 1 - squares(y, p) / squares(y, p.mean()),
        Mistake(
            "r2-predictions-in-denominator",
            "분모에 예측값",
            "분모에서 예측값이 평균에서 벗어난 정도를 쟀습니다. SST는 실제값만으로 정해집니다.",
        ): lambda y, p: 1 - squares(y, p) / squares(p, y.mean()),
        UNSQUARED: lambda y, p: 1 - misses(y, p).sum() / misses(y, y.mean()).sum(),
        CLIPPED: lambda y, p: max(0, my_r2(y, p)),
        m.N_MINUS_ONE.at(PITFALLS).saying(
            "분자는 개수로, 분모는 개수에서 1을 뺀 수로 나누었습니다. "
            "pandas의 `var()`가 그렇게 나눕니다."
        ): lambda y, p: 1 - squares(y, p) / len(y) / np.var(y, ddof=1),
        Mistake(
            "r2-sum-over-mean",
            "합을 평균으로 나눔",
            "분자는 합(SSE)인데 분모는 평균(분산)입니다. 둘 다 합이거나 둘 다 평균이어야 합니다.",
        ): lambda y, p: 1 - squares(y, p) / np.var(y),
        Mistake(
            "r2-mean-over-sum",
            "평균을 합으로 나눔",
            "분자는 평균(MSE)인데 분모는 합(SST)입니다. 둘 다 합이거나 둘 다 평균이어야 합니다.",
        ): lambda y, p: 1 - squares(y, p) / len(y) / squares(y, y.mean()),
        Mistake(
            "r2-as-spread-ratio",
            "예측값이 흩어진 정도로 구한 R²",
            "예측값이 평균에서 벗어난 정도를 분자에 놓았습니다. "
            "그 값은 얼마나 틀렸는지를 재지 않습니다.",
        ): lambda y, p: squares(p, y.mean()) / squares(y, y.mean()),
        Mistake(
            "r2-ignores-bias",
            "편향을 빼고 구한 R²",
            "분자에 오차의 분산을 썼습니다. "
            "그러면 모든 예측이 똑같이 빗나간 몫이 점수에서 빠집니다.",
        ): lambda y, p: 1 - np.var(y - p) / np.var(y),
    },
)


def draw_visits(dice):
    y_true = dice.integers(2, 14, 5)
    y_pred = [actual + dice.integer(-1, 3) for actual in y_true]
    if sum(y_true) % 5 or sum(y_pred) % 5 or np.var(y_true) < 4 or np.var(y_pred) == 0:
        return None
    rows = {"요일": "월 화 수 목 금".split(), "실제값(명)": y_true, "예측값(명)": y_pred}
    return {"y_true": y_true, "y_pred": y_pred, "table": table(rows)}


def salon_r2(y_true, y_pred):
    actual, predicted = np.array(y_true), np.array(y_pred)
    sse = ((actual - predicted) ** 2).sum()
    sst = ((actual - actual.mean()) ** 2).sum()
    return sse, sst, 1 - sse / sst


def with_r2(sse, sst):
    return sse, sst, 1 - sse / sst


def salon_working(y_true, y_pred):
    sse, sst, score = salon_r2(y_true, y_pred)
    errors, gaps = np.subtract(y_true, y_pred), y_true - np.mean(y_true)
    return [
        f"실제값에서 예측값을 빼면 {numerals(errors)}입니다.",
        f"각각 제곱해서 더하면 SSE는 {numerals(errors**2, ' + ')} = {sse}입니다.",
        f"실제값의 평균은 {sum(y_true)} ÷ 5 = {sum(y_true) // 5}이고, "
        f"실제값에서 평균을 빼면 {numerals(gaps)}입니다.",
        f"각각 제곱해서 더하면 SST는 {numerals(gaps**2, ' + ')} = {numerals(sst)}입니다.",
        f"R²는 1 − {sse} ÷ {numerals(sst)} ≈ {numerals(round(score, 3))}입니다.",
    ]


BY_HAND = Hand(
    id="06-2",
    title="손으로 구하는 두 제곱합",
    level="기초",
    see=SUMS,
    statement="""
        어느 미용실에 닷새 동안 온 손님의 수와, 전날 예측한 수입니다.

        {{table}}

        SSE, SST, R²를 손으로 구해 `salon_r2`에 `(SSE, SST, R²)` 순서로 담으세요.
    """,
    hints=[
        "실제값의 평균부터 구하세요. 정수로 떨어집니다.",
        "표 아래에 (실제값 − 예측값)²과 (실제값 − 평균)²을 한 줄씩 적고, 줄마다 더하세요.",
    ],
    explanation="""
        답은 {{answer}}입니다. SST는 평균만 말했을 때의 제곱 오차를 더한 값이고, R²는 예측이 그중
        얼마를 없앴는지를 나타냅니다. 이 예측은 편향이 있어 예측값의 평균이 실제값의 평균과
        다릅니다. SST에는 실제값의 평균을 써야 합니다.
    """,
    draw=draw_visits,
    placeholder="(..., ..., ...)",
    reference=salon_r2,
    working=salon_working,
    alternative=lambda y_true, y_pred: np.round(salon_r2(y_true, y_pred), 2).tolist(),
    mistakes={
        NO_ONE_MINUS: lambda y_true, y_pred: (
            *salon_r2(y_true, y_pred)[:2],
            1 - my_r2(y_true, y_pred),
        ),
        SWAPPED: lambda y_true, y_pred: salon_r2(y_pred, y_true),
        m.RESULTS_SWAPPED: lambda y_true, y_pred: np.take(salon_r2(y_true, y_pred), [1, 0, 2]),
        AROUND_PREDICTIONS: lambda y_true, y_pred: with_r2(
            squares(y_true, y_pred), squares(y_true, np.mean(y_pred))
        ),
        UNSQUARED: lambda y_true, y_pred: with_r2(
            misses(y_true, y_pred).sum(), misses(y_true, np.mean(y_true)).sum()
        ),
        Mistake(
            "means-for-sums-of-squares",
            "제곱합 대신 평균",
            "R²는 맞지만 앞의 두 값이 MSE와 분산입니다. SSE와 SST는 개수로 나누지 않은 합입니다.",
        ): lambda y_true, y_pred: np.divide(salon_r2(y_true, y_pred), [5, 5, 1]),
    },
)


MEANING = Choice(
    id="06-3",
    title="R² 0.8이 말해 주는 것",
    level="기초",
    see=NOT_ACCURACY,
    name="power_choice",
    statement="""
        어느 건물의 하루 전력 사용량을 100일 동안 예측했더니 R²가 0.8이었습니다. 이 사실만으로
        **반드시 참**이라고 말할 수 있는 것을 고르세요.
    """,
    hints=[
        "R²의 식에 들어 있는 것은 제곱합 두 개뿐입니다. 식에 없는 것은 R²도 모릅니다.",
        "1 − SSE ÷ SST가 0.8이면 SSE ÷ SST는 얼마인가요? 둘 다 100으로 나누어도 같습니다.",
    ],
    explanation="R²는 이 데이터에서 기준 모델과 제곱 오차를 비교한 결과만 알려 줍니다.",
    right={
        "MSE가 그 100일의 평균만 말할 때의 5분의 1입니다.": (
            "제곱 오차의 80%를 줄였으니 20%가 남았습니다."
        )
    },
    wrong={
        "100일 가운데 80일은 사용량을 맞혔습니다.": Mistake(
            "r2-as-accuracy",
            "R²를 맞힌 비율로 읽음",
            "R²는 맞힌 날을 세지 않습니다. 하루도 정확히 맞히지 못해도 R²는 높을 수 있습니다.",
        ),
        "예측이 실제 사용량에서 평균 20%씩 벗어났습니다.": Mistake(
            "r2-as-mape",
            "1 − R²를 MAPE로 읽음",
            "오차를 실제값으로 나누는 지표는 MAPE입니다. R²의 분모는 실제값이 흩어진 정도입니다.",
            SUMS,
        ),
        "R²가 0.6인 옆 건물의 예측보다 RMSE가 작습니다.": Mistake(
            "r2-across-data",
            "다른 데이터의 R²끼리 비교",
            "건물이 다르면 분모도 다릅니다. "
            "사용량이 거의 일정한 건물은 오차가 작아도 R²가 낮습니다.",
        ),
        "예측값과 실제값의 상관계수를 제곱하면 정확히 0.8입니다.": SQUARED_CORRELATION.saying(
            "두 값은 특별한 경우에만 같습니다. 예측에 편향이 있으면 R²만 내려갑니다."
        ),
    },
)


def draw_scores(dice):
    baseline = dice.pick([10, 20, 40, 50])
    rmses = [baseline, *(baseline * dice.integer(*span) // 10 for span in [(3, 8), (11, 15)])]
    maes = [rmse * dice.integer(6, 8) // 10 for rmse in rmses]
    rows = {"지표": ["기준 모델", "모델 A", "모델 B"], "MAE(분)": maes, "RMSE(분)": rmses}
    return {"maes": maes, "rmses": rmses, "table": table(rows)}


def delivery_r2(rmses):
    baseline, a, b = rmses
    return 1 - a**2 / baseline**2, 1 - b**2 / baseline**2


def delivery_working(rmses):
    baseline, *models = rmses
    variance = numerals(baseline**2)
    yield f"기준 모델의 MSE는 {baseline}² = {variance}이고, 이것이 실제값의 분산입니다."
    for name, rmse, score in zip("AB", models, delivery_r2(rmses), strict=True):
        error = numerals(rmse**2)
        yield (
            f"모델 {name}의 MSE는 {rmse}² = {error}이므로 "
            f"R²는 1 − {error} ÷ {variance} = {numerals(score)}입니다."
        )


FROM_TABLE = Hand(
    id="06-4",
    title="성적표의 빈칸 채우기",
    level="응용",
    see="6장 「다섯 지표를 한 표에」",
    statement="""
        같은 배달 기록으로 세 예측을 평가한 표인데 R²가 빠져 있습니다. 기준 모델은 언제나 이 기록의
        평균 배달 시간을 답합니다.

        {{table}}

        원래 데이터 없이 이 표만으로 두 모델의 R²를 구해, `delivery_r2`에 `(모델 A, 모델 B)` 순서로
        담으세요.
    """,
    hints=[
        "R²는 1 − MSE ÷ 분산과 같습니다. 분산은 어느 예측의 MSE일까요?",
        "RMSE를 제곱하면 MSE입니다. MAE는 필요 없습니다.",
    ],
    explanation="""
        답은 {{answer}}입니다. 기준 모델의 MSE가 곧 분산이므로, RMSE의 비를 제곱해 1에서 빼면
        됩니다. 모델 B는 RMSE가 기준 모델보다 크니 계산하기 전에도 음수임을 알 수 있습니다.
    """,
    draw=draw_scores,
    placeholder="(..., ...)",
    reference=delivery_r2,
    working=delivery_working,
    alternative=lambda rmses: [round(1 - (rmse / rmses[0]) ** 2, 2) for rmse in rmses[1:]],
    mistakes={
        Mistake(
            "r2-from-rmse-ratio",
            "RMSE의 비로 구한 R²",
            "RMSE가 줄어든 비율을 구했습니다. R²는 제곱 오차가 줄어든 비율입니다.",
            NOT_ACCURACY,
        ): lambda rmses: delivery_r2(np.sqrt(rmses)),
        UNSQUARED: lambda maes: delivery_r2(np.sqrt(maes)),
        NO_ONE_MINUS: lambda rmses: np.subtract(1, delivery_r2(rmses)),
        CLIPPED: lambda rmses: np.maximum(0, delivery_r2(rmses)),
        m.SIGN_DROPPED.at(RANGE): lambda rmses: np.abs(delivery_r2(rmses)),
        m.RESULTS_SWAPPED: lambda rmses: delivery_r2(rmses)[::-1],
    },
)


def plot_thermometer():
    from helpers import figures, use_theme

    use_theme()
    measured = np.array([18, 19, 20, 21, 22, 23, 24])
    forecast = np.array([24.2, 24.9, 26.1, 26.8, 28.2, 29.0, 29.9])
    figures.plot_actual_vs_predicted(measured, forecast, unit="°C", title="일주일의 온실 온도")


READ_PLOT = Choice(
    id="06-5",
    title="그림만 보고 R² 어림하기",
    level="응용",
    see=CORRELATION,
    name="greenhouse_choice",
    statement="""
        아래 그림은 어느 온실의 온도와 그 예측입니다. 계산하지 말고 그림만 보세요.
        이 예측의 R²는 어느 정도일까요?
    """,
    hints=[
        "점에서 파란 대각선까지의 세로 거리가 오차입니다. 대략 몇 도씩 틀렸나요?",
        "실제값의 평균은 21°C입니다. 늘 21°C라고 답하면 가장 크게 틀리는 날에 몇 도 틀리나요?",
    ],
    explanation="""
        오차가 날마다 6°C쯤이니 MSE는 36쯤이고, 실제값의 분산은 4입니다. R²는 1 − 36 ÷ 4, 곧
        −8쯤입니다. 다만 고치기는 쉬운 예측입니다. 모든 예측값에서 6을 빼 편향을 없애면 R²는 1에
        가까워집니다.
    """,
    picture=plot_thermometer,
    right={"−1보다도 작습니다.": "날마다 평균만 말할 때의 가장 큰 오차보다도 크게 틀렸습니다."},
    wrong={
        "1에 아주 가깝습니다.": SQUARED_CORRELATION.saying(
            "점들이 한 직선에 모이면 1에 가까워지는 것은 상관계수입니다. 그 직선이 대각선인가요?"
        ),
        "0.7쯤입니다.": Mistake(
            "r2-as-mape",
            "1 − R²를 MAPE로 읽음",
            "오차를 온도 자체로 나누면 그렇게 보입니다. R²의 분모는 온도가 흩어진 정도입니다.",
            SUMS,
        ),
        "가장 낮은 점수인 0입니다.": CLIPPED.saying(
            "0은 평균만 말할 때의 점수일 뿐, 가장 낮은 점수가 아닙니다."
        ),
    },
)


def load_strength():
    from helpers import load

    cured = load("concrete").query("재령 == 28")  # 28일 동안 굳힌 콘크리트의 행만 고릅니다
    strength = cured["압축강도"]
    estimate = 250 * cured["시멘트"] / cured["물"]


def strength_r2(strength, estimate):
    from sklearn.metrics import r2_score

    return r2_score(strength, estimate / 10.2)


def hasty_r2(strength, estimate):
    from sklearn.metrics import r2_score

    return r2_score(estimate, strength)


FIND_BUG = Value(
    id="06-6",
    title="터무니없는 R²의 원인 찾기",
    level="응용",
    see=EXTREME,
    statement="""
        `strength`는 실험실에서 잰 콘크리트의 강도(MPa)이고, `estimate`는 시멘트와 물의 비율로
        어림한 예측(kgf/cm²)입니다. 1MPa은 10.2kgf/cm²로 칩니다.

        아래 코드로 평가했더니 R²가 −4쯤이어서 어림식을 버리자는 말이 나왔습니다. 이 코드의
        잘못 **두 가지**를 고쳐 바른 R²를 `strength_r2`에 담으세요.
    """,
    hints=[
        "`strength.mean()`과 `estimate.mean()`을 출력해 보세요. 같은 것을 잰 값으로 보이나요?",
        "두 값의 단위를 맞춘 뒤에는 `r2_score`가 어느 것을 먼저 받는지 확인하세요.",
    ],
    explanation="""
        단위를 맞추고 실제값을 먼저 넘기면 {{answer}}입니다. 어림식은 평균만 말하는 것보다 낫습니다.
        R²에는 단위가 없으므로 MPa로 맞추든 kgf/cm²로 맞추든 값은 같지만, 두 값의 단위가 **서로**
        같아야 합니다.
    """,
    given=load_strength,
    decimals=3,
    reference=strength_r2,
    bug=hasty_r2,
    alternative=lambda strength, estimate: my_r2(10.2 * strength, estimate),
    mistakes={
        SWAPPED: lambda strength, estimate: my_r2(estimate / 10.2, strength),
        Mistake(
            "units-mismatched",
            "실제값과 예측값의 단위가 다름",
            "순서는 맞지만 실제값과 예측값의 단위가 아직 다릅니다.",
        ): lambda strength, estimate: my_r2(strength, estimate),
        Mistake(
            "units-converted-backwards",
            "단위를 거꾸로 환산",
            "단위를 반대 방향으로 바꾸어 차이가 더 벌어졌습니다. "
            "바꾼 뒤의 두 평균이 비슷한지 보세요.",
        ): lambda strength, estimate: my_r2(strength, estimate * 10.2),
        SQUARED_CORRELATION: lambda strength, estimate: squared_correlation(strength, estimate),
    },
)


def weather_r2(october):
    from sklearn.metrics import r2_score

    scores = {}
    for weather, rows in october.groupby("날씨"):
        scores[weather] = r2_score(rows["대여량"], rows["예측"])
    return scores


def by_weather(october, score):
    return {name: score(rows["대여량"], rows["예측"]) for name, rows in october.groupby("날씨")}


REAL_DATA = Value(
    id="06-7",
    title="어떤 날씨에 평균보다 못할까요",
    level="응용",
    see=EXTREME,
    statement="""
        10월 전체에서 자전거 예측의 R²는 0.757이었습니다. `october`를 `날씨`별로 나누고, **그
        날씨의 행만으로** R²를 구하세요. `대여량`이 실제값, `예측`이 예측값입니다.

        `weather_r2`에 `{날씨: R²}` 딕셔너리나 Series로 담으세요.
        scikit-learn이나 `helpers`의 함수를 써도 됩니다.
        다 구했으면 음수가 나온 날씨에서 그 값이 무슨 뜻인지 말로 풀어 보세요.
    """,
    hints=[
        '`for weather, rows in october.groupby("날씨"):`로 날씨마다 그 행들을 꺼냅니다.',
        '`rows["대여량"]`과 `rows["예측"]`을 이 순서로 `r2_score`에 넘겨 딕셔너리에 모으세요.',
    ],
    explanation="""
        비나 눈이 오는 시간에만 R²가 음수입니다. 그런 시간에는 시각별 예측이 "비나 눈이 올 때의 평균
        대여량"이라는 숫자 하나보다 못했다는 뜻입니다. 전체 R²가 높아도 이런 구석이 있을 수
        있습니다. 날씨마다 기준 모델이 다르므로 세 값을 평균해도 전체 R²가 되지는 않습니다.
    """,
    given=load_october,
    decimals=2,
    reference=weather_r2,
    alternative=lambda october: by_weather(october, r2_by_variance),
    mistakes={
        SWAPPED: lambda october: by_weather(october, lambda y, p: my_r2(p, y)),
        SQUARED_CORRELATION: lambda october: by_weather(october, squared_correlation),
        NO_ONE_MINUS: lambda october: by_weather(october, lambda y, p: 1 - my_r2(y, p)),
        m.NO_FILTER: lambda october: by_weather(
            october, lambda *_: my_r2(october["대여량"], october["예측"])
        ),
        Mistake(
            "r2-around-overall-mean",
            "부분의 R²에 전체 평균",
            "분모에 10월 전체의 평균을 썼습니다. "
            "R²의 기준 모델은 지금 평가하는 행들의 평균을 답합니다.",
        ): lambda october: by_weather(
            october, lambda y, p: 1 - squares(y, p) / squares(y, october["대여량"].mean())
        ),
    },
)


def group_r2(y_true, groups):
    sse = 0
    for name in np.unique(groups):
        members = y_true[groups == name]
        sse += ((members - members.mean()) ** 2).sum()
    sst = ((y_true - y_true.mean()) ** 2).sum()
    return 1 - sse / sst


def per_row(summary, y, groups):
    return np.array([summary(y[groups == name]) for name in groups])


def per_group(summary, y, groups):
    return np.array([summary(y[groups == name]) for name in np.unique(groups)])


def swapped_group_r2(y, groups):
    means = np.asarray(per_row(np.mean, y, groups))
    return 1 - np.mean((means - y) ** 2) / np.var(means) if np.ptp(means) > 1e-9 else 0.0


def random_groups(dice):
    size = dice.integer(5, 10)
    return dice.reals(0, 90, size), dice.picks("가나다", size)


GROUPS = Function(
    id="06-8",
    title="평균을 여러 개 말하는 모델",
    level="도전",
    see=SUMS,
    statement="""
        기준 모델을 한 걸음만 고쳐 봅시다. 데이터를 몇 묶음으로 나누고, 행마다 **자기 묶음의
        평균**을 예측값으로 삼습니다.

        실제값 `y_true`와 각 행의 묶음 이름 `groups`를 받아, 이 예측의 R²를 데이터 전체에서 구하는
        함수 `group_r2`를 만드세요. 실제값이 20, 30, 40, 50이고 묶음이 비, 비, 맑음, 맑음이면
        예측값은 25, 25, 45, 45이고 0.8을 반환합니다. 묶음의 수와 크기, 행의 순서는 정해져 있지
        않습니다. 지표 함수를 가져다 써도 됩니다.
    """,
    hints=[
        "분모는 여느 R²와 같습니다. 새로 구할 것은 분자인 SSE뿐입니다.",
        "`np.unique(groups)`는 묶음의 이름들이고, "
        "`y_true[groups == name]`은 그 묶음의 실제값입니다.",
        "묶음마다 (실제값 − 그 묶음의 평균)²의 합을 구해 모두 더하면 SSE입니다.",
    ],
    explanation="""
        묶음이 하나이면 기준 모델 그대로여서 0이고, 행마다 묶음이 다르면 답을 외운 셈이어서 1입니다.
        어느 묶음에서나 자기 평균이 전체 평균보다 나쁠 수 없으므로, 평균을 구한 그 데이터에서는
        음수가 나오지 않습니다. 이 값이 가장 커지도록 데이터를 둘로 나누는 일이 9장의 주제입니다.
    """,
    reference=group_r2,
    alternative=lambda y, groups: np.var(per_row(np.mean, y, groups)) / np.var(y),
    cases=[
        ([1, 2, 6, 11], ["가", "가", "가", "나"]),
        ([1, 9, 3], ["가", "나", "가"]),
        ([1, 2, 6], ["가", "가", "가"]),
        ([1, 2, 6], ["가", "나", "다"]),
    ],
    random_case=random_groups,
    mistakes={
        NO_ONE_MINUS: lambda y, groups: 1 - group_r2(y, groups),
        SWAPPED: swapped_group_r2,
        Mistake(
            "predictions-in-group-order",
            "예측값을 묶음 순서로 늘어놓음",
            "예측값을 묶음별로 모아 늘어놓아 실제값과 짝이 어긋났습니다. 행의 순서를 지키세요.",
        ): lambda y, groups: my_r2(y, per_row(np.mean, y, groups)[np.argsort(groups)]),
        m.MEDIAN_FOR_MEAN: lambda y, groups: my_r2(y, per_row(np.median, y, groups)),
        Mistake(
            "group-sizes-ignored",
            "묶음의 크기 무시",
            "묶음별 MSE를 같은 비중으로 평균했습니다. "
            "행이 많은 묶음은 제곱 오차도 그만큼 많이 보탭니다.",
        ): lambda y, groups: 1 - per_group(np.var, y, groups).mean() / np.var(y),
        Mistake(
            "mean-of-group-means",
            "묶음 평균들의 평균",
            "분모에 묶음 평균들의 평균을 썼습니다. 묶음의 크기가 다르면 전체 평균과 달라집니다.",
        ): lambda y, groups: (
            1
            - squares(y, per_row(np.mean, y, groups))
            / squares(y, per_group(np.mean, y, groups).mean())
        ),
    },
)

PROBLEMS = [WRITE_R2, BY_HAND, MEANING, FROM_TABLE, READ_PLOT, FIND_BUG, REAL_DATA, GROUPS]
