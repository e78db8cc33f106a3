"""Exercises for lesson 04."""

import math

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

TITLE = "4장 연습 문제: RMSE"
INTRO = "RMSE를 직접 만들고, MAE와 함께 읽고, 나누어 구한 RMSE를 합쳐 봅니다. (약 45분)"

UNIT = "4장 「단위 되돌리기」"
ORDER = "4장 「제곱근은 맨 마지막에」"
BOUNDS = "4장 「RMSE는 MAE보다 작을 수 없습니다」"
TOGETHER = "4장 「두 지표를 함께 읽기」"

NO_ROOT = m.NO_ROOT.at(UNIT)
ROOT_TWICE = Mistake(
    "root-twice",
    "제곱근을 두 번",
    "이미 RMSE인 값에 제곱근을 한 번 더 씌웠습니다. 제곱을 한 번 했으니 되돌리는 것도 한 번입니다.",
    ORDER,
)


def mean_square(y_true, y_pred):
    return np.mean(misses(y_true, y_pred) ** 2.0)


# Functions of (y_true, y_pred), so they serve the written RMSE and the pencilled one alike.
RMSE_MISTAKES = {
    NO_ROOT: mean_square,
    ROOT_TWICE: lambda y_true, y_pred: mean_square(y_true, y_pred) ** 0.25,
    Mistake(
        "root-before-mean",
        "평균보다 제곱근을 먼저",
        "MAE가 나왔습니다. 제곱한 값을 평균 내기 전에 되돌리면 부호만 뗀 것과 같습니다.",
        ORDER,
    ): lambda y_true, y_pred: misses(y_true, y_pred).mean(),
    m.SUM_FOR_MEAN.saying(
        "제곱 오차의 합에 바로 제곱근을 씌웠습니다. 그 사이에 한 단계가 빠졌습니다."
    ): lambda y_true, y_pred: sse_by_loop(y_true, y_pred) ** 0.5,
    Mistake(
        "divided-after-root",
        "제곱근을 구한 뒤에 나눔",
        "제곱근을 구한 뒤에 개수로 나누었습니다. 나누는 것까지 제곱근 안에 들어가야 합니다.",
        ORDER,
    ): lambda y_true, y_pred: sse_by_loop(y_true, y_pred) ** 0.5 / len(y_true),
    m.N_MINUS_ONE: lambda y_true, y_pred: np.sqrt(
        np.divide(sse_by_loop(y_true, y_pred), len(y_true) - 1)
    ),
    Mistake(
        "root-of-mae",
        "MAE의 제곱근",
        "절대 오차의 평균에 제곱근을 씌웠습니다. 제곱근은 제곱한 것을 되돌리려고 씌웁니다.",
        UNIT,
    ): lambda y_true, y_pred: misses(y_true, y_pred).mean() ** 0.5,
}


def my_rmse(y_true, y_pred):
    errors = np.asarray(y_true, dtype=float) - np.asarray(y_pred, dtype=float)
    return np.sqrt((errors**2).mean())


WRITE_RMSE = Function(
    id="04-1",
    title="RMSE 함수 만들기",
    level="기초",
    see=ORDER,
    statement="""
        실제값 `y_true`와 예측값 `y_pred`를 받아 RMSE를 반환하는 함수 `my_rmse`를 만드세요.
        예를 들어 실제값이 20, 30, 40, 50이고 예측값이 22, 27, 37, 54이면 3.082…를 반환합니다.

        scikit-learn이나 `helpers`의 지표 함수는 쓰지 않습니다.
    """,
    hints=[
        "Root Mean Squared Error를 뒤에서부터 읽으면 계산 순서가 됩니다.",
        "먼저 MSE를 구해 변수에 담고, 그 숫자 하나에 `np.sqrt`를 씌우세요.",
    ],
    explanation="""
        정사각형의 넓이를 평균 낸 뒤에 한 변을 구합니다. `np.sqrt(errors**2).mean()`처럼 괄호를 일찍
        닫으면 MAE가 됩니다. 반올림은 사람에게 보여 줄 때만 하세요.
    """,
    reference=my_rmse,
    alternative=lambda actual, predicted: math.dist(actual, predicted) / math.sqrt(len(actual)),
    cases=[([1, 5], [4, 1]), ([1, 2, 9], [2, 2, 4]), ([3, 3], [3, 3]), ([-1.25], [2.5])],
    random_case=random_pair,
    banned=READY_MADE,
    mistakes=RMSE_MISTAKES
    | {
        Mistake(
            "root-of-mean-error",
            "평균 오차의 제곱근",
            "평균 오차에 제곱근을 씌웠습니다. 제곱하지 않아 상쇄되고, 음수이면 `nan`이 됩니다.",
        ): lambda y, p: np.sqrt((y - p).mean()),
        m.ABS_OF_MEAN.saying(
            "평균을 먼저 내고 제곱했습니다. 오차가 상쇄되어 편향의 크기만 남았습니다."
        ): lambda y, p: abs((y - p).mean()),
        Mistake(
            "std-for-rmse",
            "RMSE 대신 표준편차",
            "오차의 표준편차(`std`)를 구했습니다. 그러면 편향이 빠져서, 늘 똑같이 틀리는 예측도 "
            "0이 됩니다.",
        ): lambda y, p: (y - p).std(),
        Mistake(
            "halved-for-root",
            "제곱근 대신 절반",
            "MSE를 2로 나누었습니다. `** 1 / 2`라고 적으면 1제곱을 한 뒤에 2로 나눕니다.",
            UNIT,
        ): lambda y, p: mean_square(y, p) / 2,
        Mistake(
            "rounded-midway",
            "계산 도중에 반올림",
            "MSE를 반올림한 뒤에 제곱근을 구했습니다. 계산 도중에 버린 자릿수는 돌아오지 않습니다.",
        ): lambda y, p: round(mean_square(y, p), 2) ** 0.5,
    },
)


def whole_rmse_errors(dice):
    """Four errors whose RMSE is a whole number, so that the root needs no calculator."""
    while True:
        errors = dice.integers(-9, 9, 4)
        if sum(error**2 for error in errors) in (36, 100, 196):
            return errors


def draw_deliveries(dice):
    y_true = dice.integers(20, 50, 4)
    y_pred = np.subtract(y_true, whole_rmse_errors(dice)).tolist()
    rows = {"배달": "ABCD", "실제값(분)": y_true, "예측값(분)": y_pred}
    return {"y_true": y_true, "y_pred": y_pred, "table": table(rows)}


def courier_rmse(y_true, y_pred):
    squared_errors = (np.array(y_true) - np.array(y_pred)) ** 2
    return round(np.sqrt(squared_errors.sum() / 4))


def courier_working(y_true, y_pred):
    errors, side = np.subtract(y_true, y_pred), courier_rmse(y_true, y_pred)
    return [
        f"배달마다 실제값에서 예측값을 빼면 오차는 {numerals(errors)}입니다.",
        f"각각 제곱해서 더하면 SSE는 {numerals(errors**2, ' + ')} = {4 * side**2}입니다.",
        f"네 건으로 나누면 MSE는 {4 * side**2} ÷ 4 = {side**2}입니다.",
        f"{side} × {side} = {side**2}이므로 그 제곱근은 {side}입니다.",
    ]


BY_HAND = Hand(
    id="04-2",
    title="손으로 구하는 RMSE",
    level="기초",
    see=ORDER,
    statement="""
        배달 네 건에 실제로 걸린 시간과, 앱이 안내한 예상 시간입니다.

        {{table}}

        RMSE가 몇 분인지 손으로 계산해 `courier_rmse`에 담으세요. 답은 정수입니다.
    """,
    hints=[
        "오차 네 개를 각각 제곱하고 평균을 내면 MSE입니다.",
        "넓이가 MSE인 정사각형의 한 변을 찾으세요. 어떤 수를 두 번 곱하면 MSE가 되나요?",
    ],
    explanation="""
        RMSE는 {{answer}}분입니다. 매번 꼭 {{answer}}분씩 틀리는 앱과 MSE가 같다는 뜻입니다. MAE도
        구해 보세요. 오차의 크기가 고르지 않으므로 이보다 작게 나옵니다.
    """,
    draw=draw_deliveries,
    reference=courier_rmse,
    working=courier_working,
    alternative=lambda y_true, y_pred: round(math.dist(y_true, y_pred) / 2),
    mistakes=RMSE_MISTAKES,
)


def migrated_rmse(days_off):
    from sklearn.metrics import root_mean_squared_error

    return round(root_mean_squared_error(days_off["대여량"], days_off["예측"]), 1)


def half_migrated(days_off):
    from sklearn.metrics import mean_squared_error

    # 예전 코드: mean_squared_error(days_off["대여량"], days_off["예측"], squared=False)
    return round(mean_squared_error(days_off["대여량"], days_off["예측"]), 1)


def load_days_off():
    from helpers import load

    days_off = load("forecast").query("근무일 == 0")  # 근무일이 0인 행만 고릅니다
    days_off.head(3)


MIGRATE = Value(
    id="04-3",
    title="오류만 없앤 옛날 코드",
    level="기초",
    see="4장 「scikit-learn으로 구하기」",
    statement="""
        10월의 쉬는 날에 자전거 예측의 RMSE를 구하던 코드에서 `TypeError`가 났습니다. 동료가 오류는
        없앴는데, 이제 `migrated_rmse`가 수천으로 나옵니다. 가장 붐비는 시간의 대여량보다도 큽니다.

        `migrated_rmse`에 RMSE가 담기도록 고치세요. scikit-learn을 써도 됩니다.
    """,
    hints=[
        "주석의 예전 코드에서 지워진 인자를 찾고, 그 인자가 하던 일을 떠올려 보세요.",
        "RMSE를 바로 구하는 함수로 바꾸거나, 지금 값에 한 단계를 더하세요. 둘 중 하나만 합니다.",
    ],
    explanation="""
        `squared=False`만 지우면 MSE가 나옵니다. `root_mean_squared_error`로 바꾸거나 `np.sqrt`를
        씌우면 {{answer}}대입니다. RMSE는 가장 큰 절대 오차를 넘을 수 없으므로, 터무니없이 큰 값이
        나오면 제곱근을 빠뜨리지 않았는지부터 보세요.
    """,
    given=load_days_off,
    decimals=1,
    reference=migrated_rmse,
    bug=half_migrated,
    alternative=lambda days_off: my_rmse(days_off["대여량"], days_off["예측"]),
    mistakes={
        ROOT_TWICE: lambda days_off: my_rmse(days_off["대여량"], days_off["예측"]) ** 0.5,
        Mistake(
            "mae-for-rmse",
            "RMSE 대신 MAE",
            "MAE를 구했습니다. 단위는 같아도 RMSE와는 다른 지표입니다.",
        ): lambda days_off: misses(days_off["대여량"], days_off["예측"]).mean(),
    },
)


POSSIBLE = Choice(
    id="04-4",
    title="있을 수 있는 보고서",
    level="응용",
    see=BOUNDS,
    name="possible_choice",
    statement="""
        **아홉 건**의 예측을 평가한 보고서들입니다. 바르게 계산했을 때 나올 수 있는 것을 모두
        고르세요.
    """,
    hints=[
        "MAE가 2이면 절대 오차의 합은 18입니다. 이것을 아홉 건에 여러 방법으로 나누어 보세요.",
        "똑같이 나눌 때와 한 건에 모두 몰 때의 RMSE를 구해 보세요. 그 둘이 양 끝입니다.",
    ],
    explanation="아홉 건이면 RMSE는 MAE의 1배부터 √9 = 3배까지입니다. 양 끝도 포함합니다.",
    right={
        "MAE 2, RMSE 2": "아홉 건 모두 2씩 틀리면 두 지표가 같습니다.",
        "MAE 2, RMSE 5": "오차가 한두 건에 몰리면 RMSE가 MAE의 두 배를 넘기도 합니다.",
    },
    wrong={
        "MAE 2, RMSE 1.5": Mistake(
            "rmse-below-mae",
            "RMSE가 MAE보다 작을 수 있다고 봄",
            "가장 고르게 틀릴 때에도 RMSE는 MAE 아래로 내려가지 않습니다.",
        ),
        "MAE 2, RMSE 7": Mistake(
            "rmse-above-bound",
            "RMSE의 상한을 넘음",
            "오차를 한 건에 모두 몰아도 RMSE가 이만큼 커지지는 않습니다. 직접 계산해 보세요.",
        ),
        "MAE 0, RMSE 1": Mistake(
            "mae-cancels",
            "MAE도 상쇄된다고 봄",
            "절대 오차는 상쇄되지 않습니다. MAE가 0이면 모든 오차가 0입니다.",
            "2장 「부호 없애기」",
        ),
    },
)


def plot_three_models():
    import matplotlib.pyplot as plt

    from helpers import figures, use_theme

    use_theme()
    models = {"A": [4, -4] * 4, "B": [1, -1, 1, -1, 13, -1, 1, -1], "C": [3] * 8}
    fig, axes = plt.subplots(1, 3, sharey=True, figsize=(8.6, 3.4))
    for ax, (name, errors) in zip(axes, models.items(), strict=True):
        ax.bar_label(ax.bar(range(1, 9), errors, color=figures.ERROR))
        ax.set(title=f"모델 {name}", xlabel="날", xticks=range(1, 9), ylim=(-6, 15))
    axes[0].set_ylabel("오차(개)")
    plt.show()


READ_PLOT = Choice(
    id="04-5",
    title="지표마다 다른 1등",
    level="응용",
    see="4장 「순위는 MSE와 같습니다」",
    name="winner_choice",
    statement="""
        아래 그림은 같은 여드레를 예측한 세 모델의 오차입니다. 코드 없이 그림만 보고
        옳은 설명을 고르세요.
    """,
    hints=[
        "A와 C는 오차의 크기가 날마다 같습니다. 그러면 MAE와 RMSE는 그 크기와 같습니다.",
        "B의 절대 오차의 합과 제곱 오차의 합을 구해 각각 8로 나누어 보세요.",
    ],
    explanation="""
        MAE는 A 4, B 2.5, C 3이고 RMSE는 A 4, B 약 4.7, C 3입니다. B는 평소에 가장 잘 맞히지만
        하루의 큰 실수 때문에 RMSE로는 꼴찌입니다.
    """,
    picture=plot_three_models,
    right={"MAE는 B가, RMSE는 C가 가장 작습니다.": "큰 오차 하나는 RMSE를 더 많이 키웁니다."},
    wrong={
        "MAE도 RMSE도 B가 가장 작습니다.": Mistake(
            "rmse-ranks-as-mae",
            "RMSE의 순위가 MAE와 같다고 봄",
            "B가 크게 틀린 하루를 제곱해 보세요. 다른 모델의 SSE 전체보다 큽니다.",
        ),
        "A는 오차가 모두 상쇄되므로 RMSE가 가장 작습니다.": Mistake(
            "rmse-as-bias",
            "RMSE를 편향으로 읽음",
            "상쇄되어 0이 되는 것은 편향입니다. RMSE는 먼저 제곱하므로 상쇄되지 않습니다.",
            ORDER,
        ),
        "MSE가 가장 작은 모델과 RMSE가 가장 작은 모델이 다릅니다.": Mistake(
            "root-changes-rank",
            "제곱근이 순위를 바꾼다고 봄",
            "넓이가 가장 작은 정사각형은 한 변도 가장 짧습니다.",
        ),
        "B는 RMSE가 MAE보다 크므로 계산이 잘못되었습니다.": Mistake(
            "larger-rmse-as-fault",
            "RMSE가 크면 잘못이라고 봄",
            "오차의 크기가 고르지 않으면 RMSE는 언제나 MAE보다 큽니다.",
            BOUNDS,
        ),
    },
)


def draw_promise(dice):
    errors = whole_rmse_errors(dice)
    known = dice.shuffled(sorted(errors, key=abs)[:3])
    rows = {"요일": "월 화 수".split(), "오차(개)": known}
    limit = math.isqrt(sum(error**2 for error in errors) // 4)
    return {"known": known, "limit": limit, "table": table(rows)}


def allowed_miss(known, limit):
    budget = 4 * limit**2  # 나흘 동안 쓸 수 있는 SSE
    used = (np.array(known) ** 2).sum()
    return int(np.sqrt(budget - used))


def promise_working(known, limit):
    budget, squared, side = 4 * limit**2, np.square(known), allowed_miss(known, limit)
    return [
        f"RMSE가 {limit}개이면 MSE는 {limit}² = {limit**2}이고, "
        f"나흘의 SSE는 {limit**2} × 4 = {budget}입니다.",
        f"사흘의 제곱 오차를 더하면 {numerals(squared, ' + ')} = {squared.sum()}입니다.",
        f"목요일에 남은 넓이는 {budget} − {squared.sum()} = {side**2}입니다.",
        f"{side} × {side} = {side**2}이므로 그 한 변은 {side}입니다.",
    ]


BACKWARDS = Hand(
    id="04-6",
    title="마지막 날에는 몇 개까지 틀려도 될까요",
    level="응용",
    see=UNIT,
    statement="""
        "월요일부터 목요일까지 나흘의 RMSE를 **{{limit}}개 이하**로 하겠다"고 약속했습니다. 사흘이
        지났고 오차는 다음과 같습니다.

        {{table}}

        약속을 지키려면 목요일의 절대 오차가 몇 개 이하여야 하는지 손으로 구해 `allowed_miss`에
        담으세요. 답은 정수입니다.
    """,
    hints=[
        "RMSE의 계산을 거꾸로 밟으세요. 약속한 RMSE일 때 MSE는 얼마이고, 나흘의 SSE는 얼마인가요?",
        "그 SSE에서 사흘의 제곱 오차를 빼면 목요일 몫의 넓이가 남습니다. 그 한 변이 답입니다.",
    ],
    explanation="""
        {{answer}}개까지입니다. 더하고 뺄 수 있는 것은 넓이이므로, RMSE를 SSE로 바꾸어 셈한 뒤
        마지막에 길이로 되돌립니다. RMSE가 {{limit}}개여도 하루의 오차는 그보다 클 수 있습니다.
    """,
    draw=draw_promise,
    reference=allowed_miss,
    working=promise_working,
    alternative=lambda known, limit: max(
        miss for miss in range(20) if my_rmse([*known, miss], 0) <= limit
    ),
    mistakes={
        m.NO_ROOT.saying(
            "목요일에 쓸 수 있는 제곱 오차까지 구했습니다. 묻는 것은 넓이가 아니라 길이입니다."
        ): lambda known, limit: allowed_miss(known, limit) ** 2,
        Mistake(
            "mae-for-rmse",
            "RMSE 대신 MAE",
            "절대 오차의 합으로 셈했습니다. 그것은 MAE를 약속했을 때의 답입니다.",
        ): lambda known, limit: 4 * limit - np.abs(known).sum(),
        Mistake(
            "rmse-as-bound",
            "RMSE를 오차의 상한으로 읽음",
            "RMSE는 하루 오차의 상한이 아닙니다. 앞에서 덜 틀렸다면 그만큼 여유가 생깁니다.",
        ): lambda limit: limit,
    },
)


def weather_ratio(october):
    errors = october["대여량"] - october["예측"]
    rmse = np.sqrt((errors**2).groupby(october["날씨"]).mean())
    mae = errors.abs().groupby(october["날씨"]).mean()
    return (rmse / mae).round(3)


def over_mae(october, top):
    return by_weather(october, lambda e: top(e) / e.abs().mean())


REAL_DATA = Value(
    id="04-7",
    title="날씨별 RMSE ÷ MAE",
    level="응용",
    see=TOGETHER,
    statement="""
        10월 전체에서 RMSE는 MAE의 1.63배였습니다. 예측이 가장 크게 틀리는, 비나 눈이 오는 시간만
        보면 이 배수는 더 클까요? 짐작한 뒤에 확인해 봅시다.

        `october`의 `대여량`이 실제값, `예측`이 예측값입니다. `날씨`별로 RMSE ÷ MAE를
        구해 `weather_ratio`에 담으세요. 인덱스가 날씨인 Series입니다.
    """,
    hints=[
        "날씨별 RMSE와 날씨별 MAE를 각각 Series로 구하면, 나눌 때 같은 날씨끼리 짝이 맞습니다.",
        '제곱 오차에 `.groupby(october["날씨"]).mean()`을 하면 날씨별 MSE입니다. 제곱근은 그 뒤에 '
        "씌웁니다.",
    ],
    explanation="""
        비나 눈이 올 때의 배수가 가장 작습니다. 그때는 크게 틀리는 것이 흔한 일이기
        때문입니다. 배수는 오차가 얼마나 큰지가 아니라 얼마나 고르지 않은지를 잽니다. 세 배수가 모두
        전체의 1.63보다 작은 것도 보세요. 오차의 크기가 서로 다른 묶음을 섞으면서 배수가 커졌습니다.
    """,
    given=load_october,
    decimals=2,
    reference=weather_ratio,
    alternative=lambda october: over_mae(october, lambda e: my_rmse(e, 0)).round(2).to_dict(),
    mistakes={
        NO_ROOT: lambda october: over_mae(october, lambda e: mean_square(e, 0)),
        Mistake(
            "root-before-mean",
            "평균보다 제곱근을 먼저",
            "배수가 모두 1입니다. 제곱근을 평균보다 먼저 씌우면 RMSE 자리에 MAE가 들어갑니다.",
            ORDER,
        ): lambda october: over_mae(october, lambda e: e.abs().mean()),
        Mistake(
            "ratio-inverted",
            "분자와 분모를 바꿈",
            "거꾸로 나누었습니다. RMSE ÷ MAE는 1보다 작을 수 없습니다.",
            BOUNDS,
        ): lambda october: 1 / over_mae(october, lambda e: my_rmse(e, 0)),
        Mistake(
            "ratio-not-taken",
            "나누기 전의 값",
            "날씨별 RMSE까지 바르게 구했습니다. 같은 날씨의 MAE로 나누는 일이 남았습니다.",
        ): lambda october: by_weather(october, lambda e: my_rmse(e, 0)),
    },
)


def pooled_rmse(rmses, counts):
    sse = np.asarray(rmses) ** 2 * np.asarray(counts)  # 지점마다 SSE로 되돌립니다
    return np.sqrt(sse.sum() / np.sum(counts))


def random_branches(dice):
    size = dice.integer(2, 5)
    return dice.reals(0.5, 30, size), dice.integers(1, 60, size)


POOL = Function(
    id="04-8",
    title="지점별 RMSE 합치기",
    level="도전",
    see="4장 「심화: RMSE의 평균은 전체의 RMSE가 아닙니다」",
    statement="""
        지점마다 자기 예측의 RMSE와 예측한 건수만 본사에 보내왔습니다. 실제값과 예측값은 없습니다.

        지점별 RMSE `rmses`와 건수 `counts`를 받아, **모든 건을 한꺼번에 평가했을 때의 RMSE**를
        반환하는 함수 `pooled_rmse`를 만드세요. 예를 들어 RMSE가 2, 7이고 건수가 8, 1이면 3.0입니다.
    """,
    hints=[
        "RMSE, MSE, SSE 가운데 지점끼리 그냥 더해도 되는 것은 무엇일까요?",
        "RMSE를 제곱하면 MSE이고, MSE에 건수를 곱하면 SSE입니다.",
        "SSE를 모두 더해 전체 건수로 나눈 뒤, 맨 마지막에 제곱근을 구합니다.",
    ],
    explanation="""
        예시에서 SSE는 2² × 8 = 32와 7² × 1 = 49이고, 합 81을 아홉 건으로 나누면 9, 그 제곱근이
        3입니다. RMSE를 그냥 평균 내면 4.5, 건수를 반영해 평균 내면 약 2.56으로 둘 다 틀립니다.
        RMSE를 기록할 때 건수를 함께 적어 두면 나중에 이렇게 합칠 수 있습니다.
    """,
    reference=pooled_rmse,
    alternative=lambda rmses, counts: my_rmse(np.repeat(rmses, counts), 0),
    cases=[([2, 7], [8, 1]), ([1, 7], [3, 3]), ([4], [5])],
    random_case=random_branches,
    mistakes={
        Mistake(
            "mean-of-rmses",
            "RMSE끼리 평균",
            "RMSE끼리 평균을 냈습니다. 제곱근을 구한 뒤의 평균은 전체의 RMSE와 다릅니다.",
        ): lambda rmses, counts: rmses.mean(),
        Mistake(
            "weighted-mean-of-rmses",
            "RMSE끼리 가중 평균",
            "건수는 잘 반영했지만 길이를 평균 냈습니다. MAE라면 맞지만, RMSE는 넓이를 평균 냅니다.",
        ): lambda rmses, counts: np.average(rmses, weights=counts),
        Mistake(
            "group-sizes-ignored",
            "묶음의 크기 무시",
            "제곱해서 평균 낸 것은 맞지만, 건수가 많은 지점과 적은 지점을 똑같이 쳤습니다.",
        ): lambda rmses, counts: my_rmse(rmses, 0),
        Mistake(
            "divided-by-groups",
            "건수 대신 묶음의 수로 나눔",
            "SSE까지는 맞지만 그 합을 지점의 수로 나누었습니다. MSE는 전체 건수로 나눈 값입니다.",
        ): lambda rmses, counts: np.sqrt(np.mean(rmses**2 * counts)),
        NO_ROOT: lambda rmses, counts: pooled_rmse(rmses, counts) ** 2,
    },
)

PROBLEMS = [WRITE_RMSE, BY_HAND, MIGRATE, POSSIBLE, READ_PLOT, BACKWARDS, REAL_DATA, POOL]
