"""Exercises for lesson 01."""

import numpy as np

from classroom.problems import mistakes as m
from classroom.problems.kinds import Choice, Function, Hand, Mistake, Value, numerals, table

from .blocks import load_october, random_pair

TITLE = "1장 연습 문제: 오차"
INTRO = "오차와 편향을 구하고, 그림에서 읽고, 예측을 고치는 데 써 봅니다. (약 40분)"

SIGN = "1장 「오차와 부호」"
VARIABLES = "1장 「독립변수, 종속변수, 모델」"
CANCEL = "1장 「오차는 서로 상쇄됩니다」"
BIAS = "1장 「평균 오차는 편향을 알려 줍니다」"
PLOTS = "1장 「오차를 보는 두 가지 그림」"
NEW_DATA = "1장 「잔차와 새 데이터의 오차」"

SIGN_FLIPPED = m.SIGN_FLIPPED.at(SIGN)
SIGN_DROPPED = Mistake(
    "sign-dropped",
    "오차의 부호를 뗌",
    "부호를 떼었습니다. 부호가 없으면 예측이 컸는지 작았는지 알 수 없습니다.",
    SIGN,
)
BIAS_SUBTRACTED = Mistake(
    "bias-subtracted",
    "편향을 반대로 보정",
    "예측값을 반대쪽으로 옮겨 더 쏠리게 만들었습니다. "
    "편향이 양수일 때 예측이 컸는지부터 따져 보세요.",
    BIAS,
)


def draw_summer(dice):
    heat, slope = dice.shuffled(range(21, 33))[:3], dice.integer(2, 3)
    errors = dice.shuffled([dice.integer(1, 8), *dice.integers(-8, -1, 2)])
    sold = [slope * degrees - 10 + error for degrees, error in zip(heat, errors, strict=True)]
    rows = {"요일": "금 토 일".split(), "예보 기온(°C)": heat, "판매량(그릇)": sold}
    return {"heat": heat, "slope": slope, "sold": sold, "table": table(rows)}


def bingsu_errors(heat, slope, sold):
    predicted = slope * np.array(heat) - 10
    return np.array(sold) - predicted


def bingsu_working(heat, slope, sold):
    for day, degrees, actual in zip("금 토 일".split(), heat, sold, strict=True):
        guess = slope * degrees - 10
        yield (
            f"{day}요일의 예측값은 {slope} × {degrees} − 10 = {guess}그릇이고, "
            f"오차는 {actual} − {guess} = {numerals(actual - guess)}그릇입니다."
        )


BY_HAND = Hand(
    id="01-1",
    title="모델에서 오차까지",
    level="기초",
    see=VARIABLES,
    statement="""
        빙수 가게가 **예측 판매량 = {{slope}} × 예보 기온 − 10**이라는 모델을 씁니다.

        {{table}}

        사흘의 오차를 손으로 구해 `bingsu_errors`에 `[금, 토, 일]` 순서의 리스트로 담으세요.
        답 셀의 `...`은 답을 쓸 자리입니다. 지우고 `[1, 2, 3]`처럼 숫자를 적습니다.
    """,
    hints=[
        "먼저 요일마다 예보 기온을 모델에 넣어 예측값을 구하세요.",
        "표의 판매량이 실제값입니다. 실제값에서 예측값을 빼고, 음수이면 음수인 채로 적습니다.",
    ],
    explanation="""
        오차는 {{answer}}입니다. 독립변수(예보 기온)를 모델에 넣어 예측값을 얻고, 종속변수(판매량)의
        실제값에서 그것을 뺍니다. 양수인 날은 과소 예측이고 음수인 날은 과대 예측입니다.
    """,
    draw=draw_summer,
    placeholder="[..., ..., ...]",
    reference=bingsu_errors,
    working=bingsu_working,
    alternative=lambda heat, slope, sold: [sold[i] - slope * heat[i] + 10 for i in range(3)],
    mistakes={
        SIGN_FLIPPED: lambda heat, slope, sold: -bingsu_errors(heat, slope, sold),
        SIGN_DROPPED: lambda heat, slope, sold: abs(bingsu_errors(heat, slope, sold)),
        Mistake(
            "prediction-for-error",
            "오차 대신 예측값",
            "예측값까지는 바르게 구했습니다. 오차가 되려면 한 단계가 더 남았습니다.",
        ): lambda heat, slope: np.multiply(slope, heat) - 10,
        Mistake(
            "feature-for-prediction",
            "예측값 대신 독립변수",
            "판매량에서 기온을 뺐습니다. 기온은 독립변수이므로 모델에 넣어야 예측값이 됩니다.",
        ): lambda heat, sold: np.subtract(sold, heat),
    },
)


CLUES = Choice(
    id="01-2",
    title="독립변수 고르기",
    level="기초",
    see=VARIABLES,
    name="clue_choice",
    statement="""
        치킨집에서 **오늘 밤에** 내일의 배달 주문 수를 예측하려고 합니다. 독립변수로 쓸 수 있는
        것을 모두 고르세요.
    """,
    hints=[
        "독립변수는 모델에 넣는 단서입니다. 넣으려면 값을 알고 있어야 합니다.",
        "보기마다 오늘 밤에 그 값을 적을 수 있는지 따져 보세요. 내일의 일도 일부는 미리 압니다.",
    ],
    explanation="종속변수와 관계가 깊은 값이라도, 예측하는 시점에 모르면 쓸 수 없습니다.",
    right={
        "내일의 요일": "요일은 내일의 것이어도 미리 압니다.",
        "오늘 저녁에 발표된 내일의 비 예보": "실제 날씨는 몰라도 예보는 오늘 압니다.",
        "오늘의 배달 주문 수": "지나간 날의 주문은 이미 아는 값입니다.",
    },
    wrong={
        "내일의 배달 주문 수": Mistake(
            "target-as-feature",
            "종속변수를 독립변수로",
            "이것은 맞히려는 값, 곧 종속변수입니다.",
        ),
        "내일 하루 동안 쓴 포장 상자의 수": Mistake(
            "known-too-late",
            "나중에야 아는 값을 독립변수로",
            "주문 수와 관계는 깊지만 내일 장사가 끝나야 알 수 있습니다.",
        ),
    },
)


def my_bias(y_true, y_pred):
    errors = np.asarray(y_true) - np.asarray(y_pred)
    return errors.mean()


WRITE_BIAS = Function(
    id="01-3",
    title="편향 함수 만들기",
    level="기초",
    see=BIAS,
    statement="""
        실제값 `y_true`와 예측값 `y_pred`를 받아 편향(평균 오차)을 반환하는 함수 `my_bias`를
        만드세요. 예를 들어 실제값이 10, 20, 30이고 예측값이 14, 19, 33이면 −2.0을 반환합니다.
    """,
    hints=[
        "두 단계입니다. 오차를 구하고, 평균을 냅니다.",
        "배열끼리 빼면 오차의 배열이 됩니다. 그 배열의 `.mean()`을 `return` 뒤에 적으세요.",
    ],
    explanation="""
        편향은 부호를 그대로 둔 오차의 평균입니다. `y_true.mean() - y_pred.mean()`으로 구해도
        같습니다. 두 평균만 같으면 0이 되므로, 하루하루를 맞혔는지는 편향으로 알 수 없습니다.
        `np.asarray`는 리스트를 받았을 때도 뺄 수 있도록 배열로 바꿉니다.
    """,
    reference=my_bias,
    alternative=lambda actual, guess: (sum(actual) - sum(guess)) / len(actual),
    cases=[([1, 5], [4, 4]), ([1, 2, 9], [2, 2, 4]), ([3, 3], [3, 3])],
    random_case=random_pair,
    mistakes={
        SIGN_FLIPPED: lambda y, p: my_bias(p, y),
        SIGN_DROPPED: lambda y, p: np.abs(y - p).mean(),
        m.ABS_OF_MEAN.saying(
            "평균에서 부호를 떼었습니다. 편향의 부호는 어느 쪽으로 쏠렸는지를 알려 줍니다."
        ): lambda y, p: abs(my_bias(y, p)),
        m.SUM_FOR_MEAN: lambda y, p: (y - p).sum(),
        m.N_MINUS_ONE: lambda y, p: (y - p).sum() / (len(y) - 1),
        Mistake(
            "errors-not-summarised",
            "오차를 요약하지 않음",
            "오차를 하나하나 반환했습니다. 편향은 그것들을 요약한 숫자 하나입니다.",
        ): lambda y, p: y - p,
    },
)


def draw_umbrellas(dice):
    y_pred = dice.shuffled(range(2, 12))[:7]
    small = dice.picks([-2, -1, 1, 2], 5)
    errors = [0, dice.pick([-5, -4, -3, 3, 4, 5]), *small]
    y_true = [guess + error for guess, error in zip(y_pred, errors, strict=True)]
    return {"y_true": y_true, "y_pred": y_pred} if 0 < min(y_true) <= max(y_true) < 13 else None


def plot_umbrellas(y_true, y_pred):
    import matplotlib.pyplot as plt

    from helpers import figures

    figures.plot_actual_vs_predicted(y_true, y_pred, unit="개", title="이레 동안의 우산 판매")
    ax = plt.gca()
    ax.set(xlim=(0, 14), ylim=(0, 14), xticks=range(15), yticks=range(15))
    ax.grid()
    plt.show()


def umbrella_reading(y_true, y_pred):
    errors = np.array(y_true) - np.array(y_pred)
    worst = np.abs(errors).argmax()  # 부호를 뗀 크기가 가장 큰 오차의 위치
    return int((errors < 0).sum()), int(errors[worst])


def umbrella_working(y_true, y_pred):
    guesses, actual = np.transpose(sorted(zip(y_pred, y_true, strict=True)))
    errors = actual - guesses
    return [
        f"점을 왼쪽부터 읽으면 예측값(가로)은 {numerals(guesses)}입니다.",
        f"같은 점의 실제값(세로)은 {numerals(actual)}입니다.",
        f"실제값에서 예측값을 빼면 오차는 {numerals(errors)}입니다.",
        f"오차가 음수인 날은 {sum(errors < 0)}일이고, "
        f"0에서 가장 먼 오차는 {numerals(max(errors, key=abs))}입니다.",
    ]


def misread(y_true, y_pred, *, counted=np.less, worst=int):
    errors = np.subtract(y_true, y_pred)
    return counted(errors, 0).sum(), worst(max(errors, key=abs))


READ_DIAGONAL = Hand(
    id="01-4",
    title="실제값-예측값 그림 읽기",
    level="응용",
    see=PLOTS,
    statement="""
        아래 그림은 어느 편의점의 우산 판매 예측입니다. 점 하나가 하루입니다.

        **과대 예측한 날**의 수와 **가장 크게 빗나간 날의 오차**(부호 포함)를 그림에서 읽어
        `umbrella_reading`에 `(날 수, 오차)` 순서로 담으세요.
        값을 소괄호로 묶은 것을 튜플이라고 하며, `(1, 2)`처럼 적습니다.
    """,
    hints=[
        "점을 하나 골라 가로축의 예측값과 세로축의 실제값을 읽어 보세요. 어느 쪽이 큰가요?",
        "대각선에서 점까지 세로로 몇 칸인지가 오차의 크기입니다. 점이 아래쪽에 있으면 음수입니다.",
    ],
    explanation="""
        답은 {{answer}}입니다. 대각선보다 아래에 있는 점은 실제값이 예측값보다 작으므로 과대
        예측이고 오차가 음수입니다. 두 축을 바꾸어 그리는 사람도 있으니 축 이름부터 확인하세요.
    """,
    draw=draw_umbrellas,
    picture=plot_umbrellas,
    placeholder="(..., ...)",
    reference=umbrella_reading,
    working=umbrella_working,
    alternative=lambda y_true, y_pred: list(misread(y_true, y_pred)),
    mistakes={
        Mistake(
            "over-for-under",
            "과대 예측과 과소 예측을 바꿈",
            "과소 예측한 날을 세었습니다. 과대 예측은 예측값이 실제값보다 큰 경우입니다.",
        ): lambda y_true, y_pred: misread(y_true, y_pred, counted=np.greater),
        Mistake(
            "hit-counted-as-miss",
            "정확히 맞힌 날도 셈",
            "대각선에 놓인 점까지 세었습니다. 그날은 정확히 맞힌 날입니다.",
        ): lambda y_true, y_pred: misread(y_true, y_pred, counted=np.less_equal),
        SIGN_FLIPPED: lambda y_true, y_pred: misread(y_true, y_pred, worst=np.negative),
        Mistake(
            "axes-swapped",
            "두 축을 바꾸어 읽음",
            "대각선의 위와 아래를 거꾸로 읽었습니다. 세로축이 무엇인지 확인하세요.",
        ): lambda y_true, y_pred: misread(y_pred, y_true),
        m.RESULTS_SWAPPED: lambda y_true, y_pred: misread(y_true, y_pred)[::-1],
    },
)


def plot_arch():
    import matplotlib.pyplot as plt

    from helpers import figures

    guess = np.linspace(20, 100, 60)
    arch = -((guess - 60) ** 2) / 70 + 2 * np.sin(guess**2)
    figures.plot_residuals(guess + arch - arch.mean(), guess, unit="잔", title="주스 판매량 예측")
    plt.show()


READ_RESIDUALS = Choice(
    id="01-5",
    title="편향이 0인 잔차 그림",
    level="응용",
    see=PLOTS,
    name="arch_choice",
    statement="""
        아래는 주스 판매량을 예측한 모델의 잔차 그림입니다. 점 하나가 하루이고, 이
        모델의 편향은 0입니다. 옳은 설명을 고르세요.
    """,
    hints=[
        "그림을 왼쪽, 가운데, 오른쪽으로 나누어 점이 0보다 위인지 아래인지 보세요.",
        "0보다 위에 있는 점은 실제값이 예측값보다 컸던 날입니다.",
    ],
    explanation="""
        가운데의 양수 오차와 양 끝의 음수 오차가 상쇄되어 편향이 0이 되었습니다. 이렇게 휜 무늬는
        모델이 놓친 규칙이 있다는 신호이고, 편향만 보아서는 찾을 수 없습니다.
    """,
    picture=plot_arch,
    right={
        "60잔쯤으로 예측한 날에는 과소 예측합니다.": "가운데의 점은 모두 0보다 위에 있습니다.",
    },
    wrong={
        "100잔쯤으로 예측한 날에는 실제로 그보다 많이 팔립니다.": SIGN_FLIPPED.saying(
            "오른쪽 끝의 오차는 음수입니다. 실제값에서 예측값을 빼서 음수라면 어느 쪽이 큰가요?"
        ),
        "편향이 0이므로 어느 구간에서도 한쪽으로 쏠리지 않습니다.": Mistake(
            "zero-bias-as-good",
            "편향 0을 잘 맞힌 것으로 읽음",
            "편향은 전체의 평균입니다. 구간마다 반대로 쏠려 있어도 상쇄되면 0이 됩니다.",
            CANCEL,
        ),
        "모든 예측값에 같은 수를 더하면 휜 무늬가 사라집니다.": Mistake(
            "shift-fixes-shape",
            "옮기면 무늬가 사라진다고 봄",
            "같은 수를 더하면 모든 오차가 똑같이 달라질 뿐, 휜 모양은 그대로입니다.",
            BIAS,
        ),
    },
)


def adjusted_forecast(y_true, y_pred, next_pred):
    bias = (y_true - y_pred).mean()
    return next_pred + bias


def backwards_forecast(y_true, y_pred, next_pred):
    bias = (y_true - y_pred).sum()
    return next_pred - bias


FIND_BUG = Function(
    id="01-6",
    title="고칠수록 나빠지는 보정",
    level="응용",
    see=BIAS,
    statement="""
        `adjusted_forecast`는 지난주의 실제값 `y_true`와 예측값 `y_pred`에서 편향을 구하고, 그만큼
        다음 주의 예측값 `next_pred`를 고쳐서 반환하려는 함수입니다.

        지난주에 20개, 30개가 팔렸는데 17개, 25개로 예측했다면 하루 평균 4개씩 적게 잡은 것이므로
        다음 주의 예측 40개는 44개가 되어야 합니다. 그런데 32개가 나옵니다. **두 군데**를 고치세요.
    """,
    hints=[
        "예시의 숫자를 넣고 `bias`를 출력해 보세요. 4가 나오나요?",
        "적게 잡아 왔다면 편향은 양수입니다. 그때 예측값을 올려야 할까요, 내려야 할까요?",
    ],
    explanation="""
        편향은 오차의 **평균**이고, 예측값에 **더합니다**. 오차가 실제값 − 예측값이므로 예측값에
        오차를 더하면 실제값이 된다고 기억하세요. 이 보정은 다음 주에도 비슷하게 쏠릴 때만
        도움이 됩니다.
    """,
    reference=adjusted_forecast,
    bug=backwards_forecast,
    alternative=lambda y, p, upcoming: [each - np.mean(p) + np.mean(y) for each in upcoming],
    # Floats, because NumPy refuses `next_pred += bias` on integers.
    cases=[([20, 30], [17, 25], [40.0]), ([5, 5, 5], [6, 9, 6], [8.0, 10.0])],
    random_case=lambda dice: (*random_pair(dice), dice.reals(10, 90, 3)),
    mistakes={
        BIAS_SUBTRACTED: lambda y, p, upcoming: upcoming - my_bias(y, p),
        m.SUM_FOR_MEAN: lambda y, p, upcoming: upcoming + (y - p).sum(),
        SIGN_DROPPED: lambda y, p, upcoming: upcoming + np.abs(y - p).mean(),
    },
)


def daily_loss(y_true, y_pred, shortage_cost, waste_cost):
    errors = np.asarray(y_true) - np.asarray(y_pred)
    shortage = errors[errors > 0].sum()
    waste = -errors[errors < 0].sum()
    return (shortage * shortage_cost + waste * waste_cost) / len(errors)


def random_shop(dice):
    size = dice.integer(3, 7)
    orders = dice.integers(10, 60, size), dice.integers(10, 60, size)
    return *orders, *dice.integers(500, 6000, 2, step=500)


LOSS = Function(
    id="01-7",
    title="상쇄되지 않는 손해",
    level="도전",
    see=CANCEL,
    statement="""
        도시락을 예측한 만큼 만듭니다. 하나 **모자랄** 때마다 `shortage_cost`원을, 하나 **남을**
        때마다 `waste_cost`원을 손해 봅니다. 남은 도시락은 다음 날 팔 수 없습니다.

        **하루 평균 손해**를 반환하는 함수 `daily_loss`를 만드세요. 예를 들어 실제값이 20, 30, 40,
        50이고 예측값이 22, 27, 37, 54이며 모자라면 3,000원, 남으면 5,000원이라면 12000.0입니다.
    """,
    hints=[
        "모자란 날과 남은 날을 따로 셈해야 합니다. 오차가 양수인 날이 어느 쪽인지 정하세요.",
        "`errors[errors > 0].sum()`은 양수 오차의 합입니다. 음수 오차의 합도 같은 식으로 구합니다.",
        "음수 오차의 합은 음수이므로 부호를 뒤집어야 남은 개수가 됩니다. 끝으로 날 수로 나눕니다.",
    ],
    explanation="""
        예시의 예측은 편향이 0인데도 하루 평균 12,000원을 손해 봅니다. 오차는 상쇄되어도 손해는
        쌓이기 때문입니다. 두 비용을 모두 1로 놓으면 하루 평균 몇 개 빗나갔는지가 나오는데, 그것이
        2장에서 배울 지표입니다. 이 손해가 가장 작도록 개수를 정하는 법은 22장에서 배웁니다.
    """,
    reference=daily_loss,
    alternative=lambda y, p, short, waste: np.maximum((y - p) * short, (p - y) * waste).mean(),
    cases=[([5, 1], [4, 4], 10, 1), ([3, 3], [3, 3], 2, 5), ([7, 2, 2], [1, 2, 2], 2, 5)],
    random_case=random_shop,
    mistakes={
        Mistake(
            "costs-swapped",
            "모자람과 남음을 바꿈",
            "두 비용이 바뀌었습니다. 실제 주문이 예측보다 많은 날에는 남을까요, 모자랄까요?",
            SIGN,
        ): lambda y, p, short, waste: daily_loss(y, p, waste, short),
        Mistake(
            "negative-loss",
            "손해가 상쇄됨",
            "남은 날의 손해가 음수로 들어가 모자란 날의 손해를 지웠습니다.",
        ): lambda y, p, short, waste: daily_loss(y, p, short, -waste),
        m.SUM_FOR_MEAN: lambda y, p, short, waste: daily_loss(y, p, short, waste) * len(y),
        Mistake(
            "cost-per-day",
            "개수 대신 날 수로 셈",
            "틀린 날마다 비용을 한 번만 매겼습니다. 비용은 도시락 하나마다 듭니다.",
        ): lambda y, p, short, waste: np.mean((y > p) * short + (y < p) * waste),
    },
)


def rainy_bias(october):
    wet = october[october["날씨"] == "약한 비·눈"]
    early, late = wet[wet["일시"] < "2011-10-16"], wet[wet["일시"] >= "2011-10-16"]
    bias = (early["대여량"] - early["예측"]).mean()  # 전반에서 구하고
    return (late["대여량"] - (late["예측"] + bias)).mean()  # 후반에서 평가합니다


def wet_errors(october):
    return october.eval("대여량 - 예측")[october["날씨"] == "약한 비·눈"]


def half_biases(october):
    """The bias of the wet hours before the 16th, and from then on."""
    return wet_errors(october).groupby(october["일시"].dt.day >= 16).mean().to_numpy()


NEW_HALF = Value(
    id="01-8",
    title="보정은 새 데이터에서도 통할까요",
    level="도전",
    see=NEW_DATA,
    statement="""
        비나 눈이 오는 시간의 과대 예측을 고쳐 봅시다. `october`에서 `날씨`가 `"약한 비·눈"`인 행만
        씁니다. `대여량`이 실제값, `예측`이 예측값입니다.

        1. **전반**(`일시`가 `"2011-10-16"`보다 앞)의 편향을 구합니다.
        2. 그 편향만큼 **후반**(나머지)의 예측값을 고칩니다. 음수가 되어도 그대로 둡니다.
        3. 고친 예측이 후반에 남긴 편향을 `rainy_bias`에 담습니다.
    """,
    hints=[
        '`wet = october[october["날씨"] == "약한 비·눈"]`로 행을 고르세요. 전반은 '
        '`wet[wet["일시"] < "2011-10-16"]`이고, 후반은 부등호를 `>=`로 바꿉니다.',
        "후반의 `예측`에 전반의 편향을 더하고, 그 값을 후반의 `대여량`에서 빼서 평균을 냅니다.",
    ],
    explanation="""
        후반에 남은 편향은 {{answer}}대입니다. 보정값을 구한 전반에서는 잔차의 평균이 반드시 0이
        되지만, 후반은 보정이 보지 못한 데이터여서 편향이 크게 줄기만 하고 0이 되지는 않았습니다.
        한산한 새벽의 예측값이 음수가 되는 것은 같은 수를 더하는 보정의 한계입니다.
    """,
    given=load_october,
    decimals=1,
    reference=rainy_bias,
    alternative=lambda october: round(half_biases(october) @ [-1, 1], 1),
    mistakes={
        Mistake(
            "residual-for-error",
            "새 데이터의 오차 대신 잔차",
            "편향을 구한 바로 그 데이터로 평가하면 언제나 0입니다. 두 기간을 나누어 쓰세요.",
        ): lambda: 0,
        Mistake(
            "scored-before-fix",
            "고치기 전의 점수",
            "고치기 전의 후반 편향입니다. 전반에서 구한 편향으로 예측값을 고친 뒤 다시 구하세요.",
        ): lambda october: half_biases(october)[1],
        Mistake(
            "correction-for-score",
            "점수 대신 보정값",
            "전반의 편향까지 바르게 구했습니다. 이제 그 값으로 후반의 예측을 고쳐서 평가하세요.",
        ): lambda october: half_biases(october)[0],
        Mistake(
            "correction-saw-new-data",
            "평가할 데이터까지 보고 보정",
            "한 달 전체의 편향으로 고쳤습니다. 그러면 평가할 후반의 답을 미리 본 셈입니다.",
        ): lambda october: half_biases(october)[1] - wet_errors(october).mean(),
        BIAS_SUBTRACTED: lambda october: half_biases(october).sum(),
        SIGN_FLIPPED: lambda october: -rainy_bias(october),
        m.NO_FILTER: lambda october: rainy_bias(october.assign(날씨="약한 비·눈")),
    },
)

PROBLEMS = [BY_HAND, CLUES, WRITE_BIAS, READ_DIAGONAL, READ_RESIDUALS, FIND_BUG, LOSS, NEW_HALF]
