"""Exercises for lesson 03."""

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

from .blocks import by_weather, load_october, misses, random_pair, sse_by_loop

TITLE = "3장 연습 문제: MSE"
INTRO = "MSE를 직접 만들고, 큰 오차의 몫을 재고, 제곱 오차를 가장 작게 만들어 봅니다. (약 45분)"

SQUARES = "3장 「오차를 정사각형으로」"
FORMULA = "3장 「합은 SSE, 평균은 MSE」"
OUTLIER = "3장 「이상치 하나의 몫」"
CONSTANT = "3장 「가장 좋은 상수 예측은 평균」"
PITFALLS = "3장 「흔한 실수」"

NO_SQUARE = Mistake(
    "no-square", "제곱 누락", "오차를 제곱하지 않아 양수와 음수가 상쇄되었습니다.", SQUARES
)
SQUARE_OF_MEAN = Mistake(
    "square-of-mean",
    "평균을 낸 뒤에 제곱",
    "오차를 먼저 모으고 나서 제곱했습니다. 모으는 순간 오차는 이미 상쇄됩니다.",
    PITFALLS,
)
DOUBLED = Mistake(
    "doubled-for-squared",
    "제곱 대신 두 배",
    "오차에 2를 곱했습니다. 제곱은 같은 수를 두 번 곱하는 것입니다.",
    SQUARES,
)
SHARE_OF_MAE = m.MAE_FOR_MSE.saying(
    "절대 오차로 구한 몫, 곧 MAE에서의 몫입니다. MSE는 벌점을 어떻게 매기나요?"
)


def my_mse(y_true, y_pred):
    errors = np.asarray(y_true, dtype=float) - np.asarray(y_pred, dtype=float)
    return (errors**2).mean()


WRITE_MSE = Function(
    id="03-1",
    title="MSE 함수 만들기",
    level="기초",
    see=FORMULA,
    statement="""
        실제값 `y_true`와 예측값 `y_pred`를 받아 MSE를 반환하는 함수 `my_mse`를 만드세요.
        예를 들어 실제값이 20, 30, 40, 50이고 예측값이 22, 27, 37, 54이면 9.5를 반환합니다.

        scikit-learn이나 `helpers`의 지표 함수는 쓰지 않습니다.
    """,
    hints=[
        "오차마다 정사각형의 넓이를 구하고, 그 넓이의 평균을 냅니다.",
        "`errors**2`는 배열의 모든 값을 제곱합니다. 괄호로 묶은 뒤에 `.mean()`을 붙이세요.",
    ],
    explanation="""
        빼고, 제곱하고, 평균을 냅니다. 제곱이 부호를 없애므로 절댓값은 필요 없습니다. `.mean()` 대신
        `.sum()`을 쓰면 SSE가 됩니다.
    """,
    reference=my_mse,
    alternative=lambda actual, predicted: sse_by_loop(actual, predicted) / len(actual),
    cases=[([1, 5], [4, 1]), ([1, 2, 9], [2, 2, 4]), ([3, 3], [3, 3]), ([-1.25], [2.5])],
    random_case=random_pair,
    banned=READY_MADE,
    mistakes={
        NO_SQUARE: lambda y, p: (y - p).mean(),
        m.MAE_FOR_MSE.at(SQUARES): lambda y, p: misses(y, p).mean(),
        SQUARE_OF_MEAN: lambda y, p: (y - p).mean() ** 2,
        DOUBLED: lambda y, p: ((y - p) * 2).mean(),
        Mistake(
            "rmse-for-mse",
            "MSE 대신 RMSE",
            "마지막에 제곱근까지 구했습니다. MSE는 넓이의 평균에서 멈춥니다.",
        ): lambda y, p: my_mse(y, p) ** 0.5,
        m.SUM_FOR_MEAN: sse_by_loop,
        m.N_MINUS_ONE.at(PITFALLS): lambda y, p: ((y - p) ** 2).sum() / (len(y) - 1),
        Mistake(
            "xor-for-power",
            "제곱 대신 ^",
            "파이썬의 `^`는 거듭제곱이 아닙니다. 정수에서는 엉뚱한 값이, 소수에서는 오류가 납니다.",
            PITFALLS,
        ): lambda y, p: ((y - p) ^ 2).mean(),
        Mistake(
            "squared-before-subtracting",
            "빼기 전에 제곱",
            "실제값과 예측값을 각각 제곱한 뒤에 뺐습니다. 제곱할 것은 둘의 차이입니다.",
        ): lambda y, p: (y**2 - p**2).mean(),
        Mistake(
            "only-prediction-squared",
            "괄호 없이 제곱",
            "예측값만 제곱되었습니다. 거듭제곱은 뺄셈보다 먼저 계산되므로 괄호가 필요합니다.",
        ): lambda y, p: (y - p**2).mean(),
        Mistake(
            "square-of-mae",
            "MAE를 제곱",
            "MAE를 구한 뒤에 제곱했습니다. 큰 오차를 무겁게 치려면 제곱이 평균보다 먼저입니다.",
        ): lambda y, p: misses(y, p).mean() ** 2,
    },
)


def draw_bakery(dice):
    y_true = dice.integers(20, 60, 5)
    errors = dice.shuffled([0, *dice.integers(1, 7, 2), *dice.integers(-6, -2, 2)])
    y_pred = [actual - error for actual, error in zip(y_true, errors, strict=True)]
    rows = {"요일": "월 화 수 목 금".split(), "실제값(개)": y_true, "예측값(개)": y_pred}
    return {"y_true": y_true, "y_pred": y_pred, "errors": errors, "table": table(rows)}


def bread_scores(y_true, y_pred):
    sse = ((np.array(y_true) - np.array(y_pred)) ** 2).sum()
    return sse, sse / 5


def total_and_mean(penalties, count=5):
    return np.sum(penalties), np.sum(penalties) / count


def bread_working(errors):
    squared = np.square(errors)
    return [
        f"요일마다 실제값에서 예측값을 빼면 오차는 {numerals(errors)}입니다.",
        f"각각 제곱해서 더하면 SSE는 {numerals(squared, ' + ')} = {squared.sum()}입니다.",
        f"닷새로 나누면 MSE는 {squared.sum()} ÷ 5 = {numerals(squared.mean())}입니다.",
    ]


BY_HAND = Hand(
    id="03-2",
    title="손으로 구하는 SSE와 MSE",
    level="기초",
    see=FORMULA,
    statement="""
        어느 빵집이 닷새 동안 판 식빵의 수와, 전날 예측한 수입니다.

        {{table}}

        손으로 계산해 `bread_scores`에 `(SSE, MSE)` 순서로 담으세요.
    """,
    hints=[
        "요일마다 오차를 적고, 그 아래에 제곱을 적으세요. 음수의 제곱은 양수입니다.",
        "제곱 오차 다섯 개의 합이 SSE이고, 그것을 날 수로 나누면 MSE입니다.",
    ],
    explanation="""
        답은 {{answer}}이고 단위는 둘 다 '개²'입니다. 정확히 맞힌 날은 SSE에 아무것도 보태지 않지만
        날 수에는 들어가므로 MSE를 낮춥니다.
    """,
    draw=draw_bakery,
    placeholder="(..., ...)",
    reference=bread_scores,
    working=bread_working,
    alternative=lambda errors: list(total_and_mean([error * error for error in errors])),
    mistakes={
        m.MAE_FOR_MSE.at(SQUARES): lambda errors: total_and_mean(np.abs(errors)),
        m.N_MINUS_ONE: lambda errors: total_and_mean(np.square(errors), 4),
        m.RESULTS_SWAPPED: lambda errors: total_and_mean(np.square(errors))[::-1],
        SQUARE_OF_MEAN: lambda errors: total_and_mean(sum(errors) ** 2),
        Mistake(
            "negative-square",
            "음수의 제곱을 음수로",
            "음수 오차의 제곱을 음수로 적었습니다. 정사각형의 넓이는 음수가 될 수 없습니다.",
            SQUARES,
        ): lambda errors: total_and_mean(np.abs(errors) * errors),
        DOUBLED: lambda errors: total_and_mean(2 * np.abs(errors)),
    },
)


UNITS = Choice(
    id="03-3",
    title="분을 초로 바꾸면",
    level="기초",
    see="3장 「단위도 제곱됩니다」",
    name="seconds_choice",
    statement="""
        배달 시간을 **분** 단위로 평가했더니 MSE가 4였습니다. 똑같은 실제값과 예측값을 **초** 단위로
        바꾸어 다시 계산하면 MSE는 어떻게 될까요?
    """,
    hints=[
        "매번 꼭 2분씩 틀리는 예측이라면 MSE가 4입니다. 이 예측은 매번 몇 초씩 틀리나요?",
        "정사각형의 한 변이 60배가 되면 넓이가 몇 배가 되는지 따져 보세요.",
    ],
    explanation="예측이 그대로여도 MSE는 단위에 따라 크게 달라집니다. 단위를 꼭 함께 적으세요.",
    right={"14,400으로 커집니다.": "오차가 모두 60배가 되므로 제곱 오차는 60 × 60배가 됩니다."},
    wrong={
        "240으로 커집니다.": Mistake(
            "unit-not-squared",
            "MSE의 단위를 제곱하지 않음",
            "4를 4분으로 보고 초로 바꾸었습니다. MSE의 단위는 '분'이 아닙니다.",
        ),
        "달라지지 않습니다.": Mistake(
            "mse-as-unitless",
            "MSE에 단위가 없다고 봄",
            "예측의 실력은 같아도 오차의 숫자가 달라지므로 MSE도 달라집니다.",
        ),
        "57,600으로 커집니다.": Mistake(
            "mse-squared-again",
            "MSE를 또 제곱",
            "240을 제곱했습니다. 4는 이미 제곱한 값의 평균이므로 또 제곱하지 않습니다.",
        ),
    },
)


def draw_errors(dice):
    ordinary = [dice.pick([-3, -2, -1, 1, 2, 3]) for _ in range(5)]
    return {"errors": dice.shuffled([*ordinary, dice.pick([-9, -8, -7, -6, 6, 7, 8, 9])])}


def plot_daily_errors(errors):
    import matplotlib.pyplot as plt

    from helpers import figures, use_theme

    use_theme()
    fig, ax = plt.subplots(figsize=(6, 4.6))
    ax.bar("월 화 수 목 금 토".split(), errors, width=0.4, color=figures.ERROR)
    ax.axhline(0, color=figures.PREDICTED)
    ax.set(title="꽃다발 예측의 오차", xlabel="요일", ylabel="오차(개)", yticks=range(-10, 11))
    ax.grid(axis="y")
    plt.show()


def bouquet_share(errors):
    squared_errors = np.array(errors) ** 2
    return round(100 * squared_errors.max() / squared_errors.sum(), 1)


def top_share(penalties):
    return 100 * max(penalties) / sum(penalties)


def bouquet_working(errors):
    squared = np.square(errors)
    return [
        f"막대를 월요일부터 읽으면 오차는 {numerals(errors)}입니다.",
        f"각각 제곱해서 더하면 SSE는 {numerals(squared, ' + ')} = {squared.sum()}입니다.",
        f"가장 큰 제곱 오차의 몫은 {squared.max()} ÷ {squared.sum()} × 100, "
        f"곧 약 {numerals(bouquet_share(errors))}%입니다.",
    ]


READ_PLOT = Hand(
    id="03-4",
    title="가장 크게 틀린 하루의 몫",
    level="응용",
    see=OUTLIER,
    statement="""
        아래 그림은 어느 꽃집의 엿새치 오차입니다. **가장 크게 빗나간 하루**가 MSE의
        몇 %를 차지하는지 그림에서 읽고 계산해 `bouquet_share`에 담으세요.
        12.3%라면 `12.3`으로 적습니다.
    """,
    hints=[
        "막대 여섯 개의 길이를 읽고 각각 제곱하세요. 위로 뻗었는지 아래로 뻗었는지는 상관없습니다.",
        "가장 큰 제곱 오차를 여섯 제곱 오차의 합(SSE)으로 나누고 100을 곱합니다.",
    ],
    explanation="""
        날 수로는 여섯 가운데 하나인 하루가 {{answer}}%를 차지합니다. MSE는 모든 제곱 오차를 같은
        수로 나눈 합이므로, MSE에서의 몫은 SSE에서의 몫과 같습니다.
    """,
    draw=draw_errors,
    picture=plot_daily_errors,
    decimals=1,
    reference=bouquet_share,
    working=bouquet_working,
    alternative=lambda errors: top_share([error * error for error in errors]),
    mistakes={
        SHARE_OF_MAE: lambda errors: top_share(np.abs(errors)),
        m.RATIO_FOR_PERCENT: lambda errors: bouquet_share(errors) / 100,
        Mistake(
            "share-over-mean",
            "합 대신 평균으로 나눈 몫",
            "하루의 제곱 오차를 MSE로 나누어 100%를 넘었습니다. 몫의 분모는 합입니다.",
        ): lambda errors: 6 * top_share(np.square(errors)),
    },
)


def draw_report(dice):
    bias = dice.pick([-7, -6, -5, -4, -3, 3, 4, 5, 6, 7])
    return {"guess": dice.integer(30, 80, 5), "bias": bias, "score": bias**2 + dice.integer(8, 60)}


def gimbap_plan(guess, bias, score):
    mean = guess + bias  # 편향 = 실제값의 평균 − 예측값
    return mean, score - bias**2


def gimbap_working(guess, bias, score):
    return [
        "예측값에 편향을 더하면 실제값의 평균이 나옵니다. "
        f"{numerals([guess, bias], ' + ')} = {guess + bias}줄입니다.",
        f"{guess}줄은 평균에서 {abs(bias)}줄 벗어나 있으므로, "
        f"메모의 MSE에는 {abs(bias)}² = {bias**2}만큼이 얹혀 있습니다.",
        f"평균으로 예측했다면 MSE는 {score} − {bias**2} = {score - bias**2}입니다.",
    ]


BEST_CONSTANT = Hand(
    id="03-5",
    title="기록 없이 찾는 가장 좋은 상수",
    level="응용",
    see=CONSTANT,
    statement="""
        김밥집이 지난달 내내 주문을 **{{guess}}줄**로 예측했습니다. 날짜별 기록은 잃어버렸고, 편향이
        **{{bias}}줄**, MSE가 **{{score}}줄²**이라는 메모만 남았습니다.

        지난달의 MSE를 가장 작게 했을 상수 예측과 그때의 MSE를 구해
        `gimbap_plan`에 `(예측값, MSE)` 순서로 담으세요.
    """,
    hints=[
        "가장 좋은 상수는 실제값의 평균입니다. 편향은 실제값의 평균에서 예측값을 뺀 값입니다.",
        "상수가 평균에서 벗어나면 MSE는 벗어난 거리의 제곱만큼 커집니다. 메모의 MSE에는 그만큼이 "
        "얹혀 있습니다.",
    ],
    explanation="""
        답은 {{answer}}입니다. 남은 MSE는 주문이 날마다 달라서 생기므로, 더 줄이려면 독립변수를 보고
        날마다 다르게 예측해야 합니다.
    """,
    draw=draw_report,
    placeholder="(..., ...)",
    reference=gimbap_plan,
    working=gimbap_working,
    alternative=lambda guess, bias, score: [bias + guess, score - bias * bias],
    mistakes={
        m.SIGN_FLIPPED.at("1장 「평균 오차는 편향을 알려 줍니다」"): lambda guess, bias, score: (
            gimbap_plan(guess, -bias, score)
        ),
        Mistake(
            "bias-not-squared",
            "편향을 제곱하지 않고 뺌",
            "MSE에서 편향의 크기를 그대로 뺐습니다. MSE는 넓이이고 편향은 길이입니다.",
        ): lambda guess, bias, score: (guess + bias, score - abs(bias)),
        Mistake(
            "bias-penalty-added",
            "편향의 벌점을 더함",
            "가장 좋은 상수로 바꾸었는데 MSE가 커졌습니다. 메모는 평균에서 벗어났을 때의 값입니다.",
        ): lambda guess, bias, score: (guess + bias, score + bias**2),
        Mistake(
            "scored-before-fix",
            "고치기 전의 점수",
            "예측값은 맞지만 MSE가 메모의 값 그대로입니다. 편향이 없어지면 MSE도 달라집니다.",
        ): lambda guess, bias, score: (guess + bias, score),
        m.RESULTS_SWAPPED: lambda guess, bias, score: gimbap_plan(guess, bias, score)[::-1],
    },
)


def roomy_mse(y_true, y_pred):
    errors = y_true.astype(float) - y_pred.astype(float)
    return (errors**2).mean()


def cramped_mse(y_true, y_pred):
    errors = y_true - y_pred
    return (errors**2).mean()


def small_integers():
    return [
        (np.array([300, 20], "int16"), np.array([100, 20], "int16")),
        (np.array([10, 50], "uint8"), np.array([30, 50], "uint8")),
        (np.array([20000, 5], "int16"), np.array([-20000, 7], "int16")),
    ]


FIND_BUG = Function(
    id="03-6",
    title="음수가 나오는 MSE",
    level="응용",
    see=PITFALLS,
    statement="""
        아래의 `roomy_mse`는 식이 맞는데도, 작은 정수형 배열을 받으면 틀린 값을 냅니다. `int16`은
        −32,768부터 32,767까지, `uint8`은 0부터 255까지만 담습니다.

        | 자료형 | `y_true` | `y_pred` | 바른 답 | 지금 나오는 값 |
        |:--|:--|:--|--:|--:|
        | `int16` | 300, 20 | 100, 20 | 20000.0 | −12768.0 |
        | `uint8` | 10, 50 | 30, 50 | 200.0 | 72.0 |

        이런 배열에서도, 소수가 든 배열에서도 바른 값이 나오도록 고치세요. scikit-learn이나
        `helpers`의 지표 함수는 쓰지 않습니다.
    """,
    hints=[
        "두 경우에 `errors`와 `errors**2`를 출력해 보세요. 값이 처음 이상해지는 곳은 어디인가요?",
        "`.astype(float)`로 자료형을 바꿀 수 있습니다. 넘치고 난 뒤에 바꾸면 이미 늦습니다.",
    ],
    explanation="""
        `int16`의 예에서는 제곱할 때 넘칩니다. `uint8`은 음수를 담지 못해서 10 − 30이 236이 되므로
        뺄 때부터 틀립니다. 그래서 **빼기 전에** 바꾸어야 합니다. 둘째 경우처럼 틀린 값이 그럴듯한
        양수이면 알아채기가 더 어렵습니다.
    """,
    reference=roomy_mse,
    bug=cramped_mse,
    alternative=lambda actual, predicted: sse_by_loop(actual, predicted) / len(actual),
    cases=small_integers,
    random_case=lambda dice: tuple(map(np.array, random_pair(dice))),
    banned=READY_MADE,
    mistakes={
        Mistake(
            "widened-too-late",
            "뺀 뒤에 자료형을 바꿈",
            "제곱은 이제 넘치지 않지만, 그 앞의 뺄셈에서 이미 값이 넘쳤습니다.",
        ): lambda y, p: ((y - p).astype(float) ** 2).mean(),
        Mistake(
            "integer-overflow",
            "정수 넘침",
            "작은 정수형인 채로 제곱해서 값이 넘쳤습니다. 계산하기 전에 자료형을 바꾸세요.",
        ): lambda y, p: cramped_mse(y, p),
        Mistake(
            "overflow-hidden",
            "넘친 값의 부호만 뗌",
            "음수는 사라졌지만 값은 여전히 틀립니다. 넘친 값은 부호를 떼어도 돌아오지 않습니다.",
        ): lambda y, p: abs(cramped_mse(y, p)),
        Mistake(
            "fractions-cut-off",
            "정수로 바꾸어 소수를 버림",
            "큰 정수형으로 바꾸어 넘치지는 않지만, 소수점 아래가 잘려 나갔습니다.",
        ): lambda y, p: cramped_mse(y.astype("int64"), p.astype("int64")),
    },
)


def weather_share(october):
    squared_errors = (october["대여량"] - october["예측"]) ** 2
    sse = squared_errors.groupby(october["날씨"]).sum()
    return (sse / sse.sum()).round(4)


def shares_by(october, summary):
    parts = by_weather(october, summary)
    return parts / parts.sum()


REAL_DATA = Value(
    id="03-7",
    title="MSE는 어느 날씨에서 올까요",
    level="응용",
    see=OUTLIER,
    statement="""
        `october`의 `대여량`이 실제값, `예측`이 예측값입니다. 10월 전체의 MSE에서 각 `날씨`가
        차지하는 몫을 구해 `weather_share`에 담으세요. 인덱스가 날씨이고 값이 0과 1 사이의
        비율인 Series이며, 모두 더하면 1입니다.

        다 구했으면 날씨마다 시간 수가 차지하는 비율과 비교해 보세요. 그 비율은
        `october["날씨"].value_counts(normalize=True)`가 세어 줍니다.
    """,
    hints=[
        "행마다 제곱 오차를 구한 뒤 날씨별로 묶으세요. 묶음끼리 더해서 전체가 되는 것이 합인지 "
        "평균인지 생각해 보세요.",
        '`제곱 오차.groupby(october["날씨"]).sum()`을 전체 SSE로 나눕니다.',
    ],
    explanation="""
        비나 눈이 온 시간은 일곱에 하나꼴인데 MSE의 절반이 넘습니다. MSE를 줄이려면 그 시간의
        예측부터 고쳐야 합니다. 날씨별 SSE는 더하면 전체 SSE가 되지만, 날씨별 MSE는 시간 수가
        빠져 있어 그렇지 않습니다.
    """,
    given=load_october,
    decimals=3,
    reference=weather_share,
    alternative=lambda october: shares_by(october, lambda e: e @ e).round(3).to_dict(),
    mistakes={
        SHARE_OF_MAE: lambda october: shares_by(october, lambda e: e.abs().sum()),
        m.PERCENT_FOR_RATIO: lambda october: 100 * shares_by(october, lambda e: e @ e),
        SQUARE_OF_MEAN: lambda october: shares_by(october, lambda e: e.sum() ** 2),
        Mistake(
            "share-of-group-means",
            "묶음의 평균으로 구한 몫",
            "날씨별 MSE로 몫을 구했습니다. 그러면 날씨마다 시간 수가 다르다는 점이 빠집니다.",
            FORMULA,
        ): lambda october: shares_by(october, lambda e: e @ e / len(e)),
        Mistake(
            "share-over-mean",
            "합 대신 평균으로 나눈 몫",
            "날씨별 MSE를 전체 MSE로 나누어, 더해도 1이 되지 않습니다. 합을 합으로 나누세요.",
        ): lambda october: (
            by_weather(october, lambda e: my_mse(e, 0)) / my_mse(october["대여량"], october["예측"])
        ),
    },
)


def lowest_sse(y, groups):
    total = 0
    for name in np.unique(groups):
        members = y[groups == name]
        total += ((members - members.mean()) ** 2).sum()
    return total


def over_groups(y, groups, score):
    return sum(score(y[groups == name]) for name in set(groups))


def random_groups(dice):
    size = dice.integer(5, 10)
    return dice.reals(0, 90, size), dice.picks(["맑음", "흐림", "비"], size)


GROUPS = Function(
    id="03-8",
    title="묶음마다 다른 상수로 예측하기",
    level="도전",
    see=CONSTANT,
    statement="""
        날마다 같은 개수를 준비하던 가게가 이제 **날씨마다 하나씩** 개수를 정하려고 합니다. 주문
        `y`와 그날의 날씨 `groups`를 받아, 개수를 가장 잘 정했을 때의 **전체 SSE**를 반환하는 함수
        `lowest_sse`를 만드세요. 날씨의 종류는 몇 가지든 올 수 있고, 정한 개수는 소수여도
        됩니다(반올림하지 않습니다).

        예를 들어 `y`가 10, 50, 20, 70이고 `groups`가 비, 맑음, 비, 맑음이면 250.0입니다.
    """,
    hints=[
        "한 날씨의 예측값은 다른 날씨의 오차에 영향을 주지 않습니다. 날씨마다 따로 풀면 됩니다.",
        "`np.unique(groups)`는 날씨의 종류를, `y[groups == name]`은 그 날씨의 주문을 줍니다.",
        "묶음마다 그 묶음의 평균으로 예측했을 때의 SSE를 구해 모두 더하세요.",
    ],
    explanation="""
        묶음마다 자기 평균으로 예측할 때 SSE가 가장 작고, SSE는 합이라 그대로 더하면 됩니다. 예시를
        전체 평균 하나로 예측하면 SSE가 2,275인데 날씨로 나누면 250이 됩니다. 자전거 예측도 시각과
        근무일로 묶어 이렇게 만들었습니다. 2부에서는 좋은 묶음을 컴퓨터가 찾게 합니다.
    """,
    reference=lowest_sse,
    alternative=lambda y, groups: over_groups(y, groups, lambda part: len(part) * part.var()),
    cases=[
        ([1, 3, 9], ["비", "비", "맑음"]),
        ([1, 2, 9], ["비", "비", "비"]),
        ([4, 7], ["비", "맑음"]),
        ([1, 4, 9], ["눈", "눈", "안개"]),
    ],
    random_case=random_groups,
    mistakes={
        Mistake(
            "one-mean-for-all-groups",
            "묶음을 무시하고 전체 평균",
            "모든 날을 전체 평균 하나로 예측했습니다. 날씨마다 다른 값을 쓸 수 있습니다.",
        ): lambda y, groups: len(y) * y.var(),
        m.MEDIAN_FOR_MEAN.saying(
            "묶음의 중앙값으로 예측했습니다. 중앙값이 가장 작게 만드는 것은 절대 오차의 합입니다."
        ): lambda y, groups: over_groups(y, groups, lambda v: ((v - np.median(v)) ** 2).sum()),
        Mistake(
            "group-mses-added",
            "묶음의 MSE를 더함",
            "묶음마다 제곱 오차의 평균을 구해 더했습니다. 그대로 더할 수 있는 것은 합입니다.",
            FORMULA,
        ): lambda y, groups: over_groups(y, groups, np.var),
        Mistake(
            "mse-for-sse",
            "SSE 대신 MSE",
            "개수로 나누어 MSE가 되었습니다. SSE는 합입니다.",
            FORMULA,
        ): lambda y, groups: lowest_sse(y, groups) / len(y),
    },
)

PROBLEMS = [WRITE_MSE, BY_HAND, UNITS, READ_PLOT, BEST_CONSTANT, FIND_BUG, REAL_DATA, GROUPS]
