"""Exercises for lesson 22."""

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

from .blocks import misses, random_pair

TITLE = "22장 연습 문제: 비용과 예측 구간"
INTRO = "비용으로 준비량을 정하고, 예측 구간을 만들어 약속을 지키는지 세어 봅니다. (약 60분)"

COSTS = "22장 「모자랄 때와 남을 때」"
QUANTILE = "22장 「가장 좋은 준비량은 분위수」"
LEAVES = "22장 「리프 노드마다 분위수」"
INTERVAL = "22장 「예측 구간」"
BROKEN = "22장 「약속이 깨지는 곳」"
PITFALLS = "22장 「흔한 실수」"

COSTS_SWAPPED = Mistake(
    "under-over-swapped",
    "두 비용이 뒤바뀜",
    "모자랄 때와 남을 때가 뒤바뀌었습니다. 실제값이 예측값보다 크면 어느 쪽인지 따져 보세요.",
    PITFALLS,
)
LEFTOVER_AS_GAIN = Mistake(
    "leftover-as-gain",
    "남은 날의 비용이 음수",
    "남은 날의 음수 오차를 그대로 곱해서 비용이 깎였습니다. 남아도 손해입니다.",
)
LEFTOVER_FREE = Mistake(
    "leftover-free", "남은 날의 비용 누락", "모자란 날만 계산했습니다. 남은 날에도 비용이 듭니다."
)
TAILS_NOT_HALVED = Mistake(
    "tails-not-halved",
    "벗어날 비율을 반으로 나누지 않음",
    "벗어나도 되는 비율을 아래와 위에서 한 번씩, 두 번 잘라 냈습니다. 구간이 약속보다 좁습니다.",
    PITFALLS,
)
LOW_SUBTRACTED = Mistake(
    "low-quantile-subtracted",
    "아래 분위수를 뺌",
    "아래 끝을 구할 때 오차의 분위수를 뺐습니다. 오차에는 이미 부호가 들어 있습니다.",
)
INTERVAL_MIRRORED = m.SIGN_FLIPPED.saying(
    "구간이 예측값의 반대쪽으로 뒤집혔습니다. 오차는 실제값 − 예측값이므로 예측값에 더합니다."
)


def priced(errors, under, over):
    return np.mean([under * error if error > 0 else -over * error for error in errors])


def cost_mistakes(taking):
    """`taking` turns a slip in (errors, under, over) into code with a problem's parameters."""
    return {
        COSTS_SWAPPED: taking(lambda errors, under, over: priced(errors, over, under)),
        LEFTOVER_AS_GAIN: taking(lambda errors, under, over: priced(errors, under, -over)),
        LEFTOVER_FREE: taking(lambda errors, under, over: priced(errors, under, 0)),
        m.SUM_FOR_MEAN: taking(lambda errors, *costs: len(errors) * priced(errors, *costs)),
    }


def of_gimbap(cost):
    return lambda sold, made, under, over: cost(np.subtract(sold, made), under, over)


def draw_gimbap(dice):
    made = dice.integers(30, 60, 4, step=5)
    errors = dice.shuffled([*dice.integers(1, 9, 2), *dice.integers(-9, -1, 2)])
    sold = [amount + error for amount, error in zip(made, errors, strict=True)]
    rows = {"요일": "월 화 수 목".split(), "주문(줄)": sold, "만든 양(줄)": made}
    costs = {"under": dice.integer(3, 5), "over": dice.integer(1, 2)}
    return {"sold": sold, "made": made, "table": table(rows), **costs}


def gimbap_cost(sold, made, under, over):
    errors = np.array(sold) - np.array(made)
    return np.where(errors > 0, under * errors, over * -errors).mean()


def cost_steps(sold, made, under, over):
    errors = np.subtract(sold, made)
    short, spare = errors[errors > 0].sum(), -errors[errors < 0].sum()
    total = under * short + over * spare
    return [
        f"주문에서 만든 양을 빼면 {numerals(errors)}입니다.",
        f"양수는 모자란 날로 모두 {short}줄, 음수는 남은 날로 모두 {spare}줄입니다.",
        f"나흘의 비용은 천 원 단위로 {under} × {short} + {over} × {spare} = {total}입니다.",
        f"하루 평균은 {total} ÷ 4 = {numerals(total / 4)}, 곧 {250 * total:,}원입니다.",
    ]


COST_BY_HAND = Hand(
    id="22-1",
    title="손으로 구하는 평균 비용",
    level="기초",
    see=COSTS,
    statement="""
        김밥 한 줄이 모자라면 {{under}}천 원, 남으면 {{over}}천 원을 잃습니다.

        {{table}}

        하루 평균 비용을 천 원 단위로 구해 `gimbap_cost`에 담으세요. 7,500원이라면 7.5입니다.
    """,
    hints=[
        "요일마다 모자랐는지 남았는지, 몇 줄인지부터 적으세요.",
        "모자란 줄 수와 남은 줄 수에 각각의 비용을 곱해 더하고, 나흘로 나눕니다.",
    ],
    explanation="두 비용이 모두 1이라면 이 계산은 MAE와 같습니다.",
    draw=draw_gimbap,
    working=cost_steps,
    reference=gimbap_cost,
    alternative=of_gimbap(priced),
    mistakes=cost_mistakes(of_gimbap),
)


def draw_bouquets(dice):
    orders = dice.shuffled(range(11, 50))[:9]
    under, over = dice.pick([(3, 2), (2, 3), (4, 1), (8, 2), (7, 3), (1, 4), (2, 8), (3, 7)])
    return {"orders": orders, "listed": numerals(orders), "under": under, "over": over}


def bouquet_plan(orders, under, over):
    q = under / (under + over)
    return q, np.quantile(orders, q, method="inverted_cdf")


def counted(values, under, over, to_whole=math.ceil):
    q = under / (under + over)
    return q, values[to_whole(len(values) * q) - 1]


def quantile_steps(orders, under, over):
    q, best = counted(sorted(orders), under, over)
    return [
        f"q = {under} ÷ ({under} + {over}) = {numerals(q)}입니다.",
        f"주문을 크기순으로 세우면 {numerals(sorted(orders))}입니다.",
        f"9 × {numerals(q)} = {numerals(9 * q)}이고, 올리면 {math.ceil(9 * q)}입니다.",
        f"{math.ceil(9 * q)}번째로 작은 값은 {best}입니다.",
    ]


BEST_AMOUNT = Hand(
    id="22-2",
    title="꽃다발을 몇 개 만들까요",
    level="기초",
    see=QUANTILE,
    statement="""
        꽃다발 하나가 모자라면 {{under}}천 원, 남으면 {{over}}천 원을 잃습니다. 지난 아흐레의
        주문은 {{listed}}개였습니다.

        날마다 같은 개수를 만든다고 합시다. 맞춰야 할 분위수의 비율 q와, 이 아흐레의 평균 비용이
        가장 작아지는 개수를 `bouquet_plan`에 `(q, 개수)` 순서로 담으세요.
    """,
    hints=[
        "q는 두 비용의 합에서 모자랄 때의 비용이 차지하는 몫입니다.",
        "주문을 크기순으로 세우세요. 9에 q를 곱해 올림한 수가 몇 번째 값인지를 알려 줍니다.",
    ],
    explanation="모자란 쪽이 비싸면 중앙값보다 많이, 남는 쪽이 비싸면 중앙값보다 적게 만듭니다.",
    draw=draw_bouquets,
    placeholder="(..., ...)",
    working=quantile_steps,
    reference=bouquet_plan,
    alternative=lambda orders, under, over: counted(sorted(orders), under, over),
    mistakes={
        COSTS_SWAPPED.saying(
            "q의 분자에 남을 때의 비용을 넣었습니다. 모자란 쪽이 비쌀수록 q가 커져야 합니다."
        ): lambda orders, under, over: bouquet_plan(orders, over, under),
        Mistake(
            "unsorted-quantile",
            "정렬하지 않고 분위수",
            "q는 맞습니다. 그런데 적힌 순서대로 세었습니다. 먼저 크기순으로 세우세요.",
        ): lambda orders, under, over: counted(orders, under, over),
        Mistake(
            "rank-rounded-down",
            "분위수의 순번을 내림",
            "q는 맞습니다. 그런데 한 칸 앞에서 멈춰서, 모자라지 않는 날의 비율이 q에 못 미칩니다.",
        ): lambda orders, under, over: counted(sorted(orders), under, over, math.floor),
        Mistake(
            "quantile-interpolated",
            "두 값 사이를 이어 읽은 분위수",
            "q는 맞습니다. `np.quantile`의 기본 설정은 두 값 사이를 읽으므로 비용의 바닥을 벗어날 "
            "수 있습니다. 순번을 세어 구하세요.",
        ): lambda orders, under, over: (q := under / (under + over), np.quantile(orders, q)),
        m.RESULTS_SWAPPED: lambda orders, under, over: bouquet_plan(orders, under, over)[::-1],
    },
)


def my_pinball(y_true, y_pred, q):
    errors = np.asarray(y_true) - np.asarray(y_pred)
    return np.where(errors > 0, q * errors, (1 - q) * -errors).mean()


def of_quantile(cost):
    return lambda y_true, y_pred, q: cost(y_true - y_pred, q, 1 - q)


WRITE_PINBALL = Function(
    id="22-3",
    title="핀볼 손실 함수 만들기",
    level="기초",
    see="22장 「핀볼 손실」",
    statement="""
        실제값, 예측값과 0과 1 사이의 수 `q`를 받아 핀볼 손실을 반환하는 함수 `my_pinball`을
        만드세요. 실제값이 10, 20이고 예측값이 14, 18이며 `q`가 0.9이면 1.1을 반환합니다.
        scikit-learn이나 `helpers`의 지표 함수는 쓰지 않습니다.
    """,
    hints=[
        "오차가 양수인 행과 음수인 행에 곱하는 수가 다릅니다.",
        "모자란 양에는 `q`를, 남은 양에는 `1 - q`를 곱합니다. 남은 양은 오차의 부호를 뒤집은 "
        "값입니다.",
        "`np.where(errors > 0, 모자랄 때의 벌점, 남을 때의 벌점)`의 평균을 반환하세요.",
    ],
    explanation="`q`가 0.5이면 양쪽에 똑같이 0.5를 곱하므로 MAE의 절반이 나옵니다.",
    reference=my_pinball,
    alternative=of_quantile(priced),
    cases=[([5, 1], [1, 3], 0.75), ([1, 2, 9], [4, 2, 4], 0.1), ([3, 3], [3, 3], 0.5)],
    random_case=lambda dice: (*random_pair(dice), dice.integer(5, 95, step=5) / 100),
    banned=READY_MADE,
    mistakes={
        **cost_mistakes(of_quantile),
        Mistake(
            "one-weight-both-sides",
            "양쪽에 같은 q",
            "남은 양에도 `q`를 곱했습니다. 그러면 MAE에 `q`를 곱한 값일 뿐입니다.",
        ): lambda y_true, y_pred, q: q * misses(y_true, y_pred).mean(),
    },
)


MEANING = Choice(
    id="22-4",
    title="포함률 90%가 말해 주는 것",
    level="기초",
    see=BROKEN,
    name="coverage_choice",
    statement="""
        봄에 받은 주문을 무작위로 나누어, 검증용 오차로 배달 시간의 90% 예측 구간을 만들었습니다.
        평가용 2,000건에서 포함률은 90%였습니다. 이 결과로 말할 수 있는 것을 고르세요.
    """,
    hints=[
        "포함률은 어떤 주문들에서, 무엇이 구간에 들어온 비율인가요?",
        "평가용 전체의 평균이 그 일부나 다른 계절에서도 같으리라는 보장이 있는지 따져 보세요.",
    ],
    explanation="포함률은 평가용과 닮은 주문 전체에 대한 평균입니다. 조건별, 시기별로 따로 세세요.",
    right={
        "이번 봄과 비슷한 주문이라면 열 건에 아홉 건쯤은 구간 안에 도착합니다.": (
            "구간을 정하는 데 쓰지 않은 행에서 센 비율이므로 비슷한 새 주문에도 기대할 수 있습니다."
        )
    },
    wrong={
        "먼 동네의 주문만 모아도 열 건에 아홉 건쯤은 구간 안에 도착합니다.": Mistake(
            "coverage-in-every-group",
            "전체 포함률을 조건별 포함률로 읽음",
            "가까운 동네에서 더 맞고 먼 동네에서 덜 맞아도 전체는 90%일 수 있습니다.",
        ),
        "장마철에도 구간을 고치지 않고 90%를 약속할 수 있습니다.": Mistake(
            "coverage-after-drift",
            "데이터가 달라져도 포함률이 같다고 봄",
            "구간은 봄의 오차로 만들었습니다. 오차의 분포가 달라지면 포함률도 달라집니다.",
        ),
        "주문을 훨씬 더 모으면 구간의 폭이 0에 가까워집니다.": Mistake(
            "prediction-as-confidence-interval",
            "예측 구간을 신뢰구간으로 읽음",
            "그것은 신뢰구간의 성질입니다. 배달 한 건의 우연은 데이터가 많아져도 남습니다.",
            INTERVAL,
        ),
        "포함률이 높으므로 예측값의 MAE도 작습니다.": Mistake(
            "coverage-as-accuracy",
            "포함률을 예측의 정확도로 읽음",
            "많이 틀리는 모델도 구간을 넓게 잡으면 90%를 담습니다. 정확한지는 폭이 말해 줍니다.",
            INTERVAL,
        ),
    },
)


def draw_deliveries(dice):
    low, high = dice.integer(-5, -2), dice.integer(6, 11)
    predicted = dice.integers(20, 50, 5, step=5)
    errors = dice.integers(low - 4, high + 3, 5)
    actual = [guess + error for guess, error in zip(predicted, errors, strict=True)]
    rows = {"주문": "가나다라마", "예측값(분)": predicted, "실제값(분)": actual}
    drawn = {"actual": actual, "predicted": predicted, "low": low, "high": high}
    fair = any(low <= error < 0 for error in errors) and not all(low <= e <= high for e in errors)
    return drawn | {"table": table(rows), "ends": numerals([low, high])} if fair else None


def delivery_coverage(actual, predicted, low, high):
    lower, upper = np.array(predicted) + low, np.array(predicted) + high
    return ((lower <= actual) & (actual <= upper)).mean()


def share_between(actual, predicted, low, high):
    return sum(low <= error <= high for error in np.subtract(actual, predicted)) / len(actual)


def coverage_steps(actual, predicted, low, high):
    inside = [value for value, p in zip(actual, predicted, strict=True) if low <= value - p <= high]
    ranges = ", ".join(f"[{guess + low}, {guess + high}]" for guess in predicted)
    return [
        f"예측값에 두 분위수를 각각 더하면 구간은 {ranges}입니다.",
        f"자기 구간 안에 든 실제값은 {numerals(inside)}입니다.",
        f"포함률은 {len(inside)} ÷ 5 = {numerals(len(inside) / 5)}입니다.",
    ]


COVERAGE_BY_HAND = Hand(
    id="22-5",
    title="손으로 세는 포함률",
    level="응용",
    see=INTERVAL,
    statement="""
        배달 시간 모델의 검증용 오차에서 0.1 분위수와 0.9 분위수를 구했더니 차례로
        {{ends}}분이었습니다. 이것으로 평가용 주문 다섯 건에 80% 예측 구간을 붙입니다.

        {{table}}

        포함률을 0과 1 사이의 비율로 `delivery_coverage`에 담으세요. 구간의 끝에 걸린 값도 들어온
        것으로 셉니다.
    """,
    hints=[
        "주문마다 구간의 아래 끝과 위 끝을 적으세요. 두 분위수를 예측값에 각각 더합니다.",
        "오차(실제값 − 예측값)가 두 분위수 사이에 있는지를 보아도 같습니다.",
    ],
    explanation="다섯 건으로 센 포함률은 우연에 크게 흔들립니다. 실제로는 수백 건으로 세세요.",
    draw=draw_deliveries,
    working=coverage_steps,
    reference=delivery_coverage,
    alternative=share_between,
    mistakes={
        LOW_SUBTRACTED: lambda actual, predicted, low, high: share_between(
            actual, predicted, -low, high
        ),
        INTERVAL_MIRRORED: lambda actual, predicted, low, high: share_between(
            actual, predicted, -high, -low
        ),
        Mistake(
            "misses-for-coverage",
            "벗어난 비율을 셈",
            "구간을 벗어난 비율을 구했습니다. 포함률은 들어온 비율입니다.",
        ): lambda actual, predicted, low, high: 1 - share_between(actual, predicted, low, high),
        m.PERCENT_FOR_RATIO: lambda actual, predicted, low, high: (
            100 * share_between(actual, predicted, low, high)
        ),
    },
)


def interval_ends(errors, predicted, level):
    tail = (1 - level) / 2
    low, high = np.quantile(errors, [tail, 1 - tail])
    return predicted + low, predicted + high


def narrow_ends(errors, predicted, level):
    tail = 1 - level
    low, high = np.quantile(errors, [tail, 1 - tail])
    return predicted - low, predicted + high


FIND_BUG = Function(
    id="22-6",
    title="약속을 못 지키는 구간 고치기",
    level="응용",
    see=INTERVAL,
    statement="""
        `interval_ends`는 검증용 오차 `errors`, 새 예측값 하나 `predicted`, 약속할 포함률 `level`을
        받아 예측 구간의 `(아래 끝, 위 끝)`을 반환해야 합니다. 아래와 위로 벗어나는 비율은 같게
        합니다.

        오차가 −4, −2, 0, 3, 9이고 예측값이 50, `level`이 0.5이면 `(48, 53)`이 나와야 하는데 지금은
        `(50, 50)`이 나옵니다. 잘못된 곳 **두 군데**를 고치세요. 분위수는 `np.quantile`의 기본 설정
        그대로 구합니다.
    """,
    hints=[
        "`level`이 0.8일 때 `tail`이 얼마인지, 그러면 가운데에 몇 %가 남는지 계산해 보세요.",
        "`low`는 보통 음수입니다. 지금의 아래 끝은 예측값보다 작은가요?",
    ],
    explanation="""
        벗어나도 되는 비율 `1 - level`을 양쪽 꼬리에 반씩 나눕니다. 실제값은 예측값 + 오차이므로
        아래 끝도 위 끝도 예측값에 분위수를 더해서 구합니다.
    """,
    reference=interval_ends,
    bug=narrow_ends,
    alternative=lambda errors, predicted, level: list(
        np.percentile(predicted + errors, [50 - 50 * level, 50 + 50 * level])
    ),
    cases=[([-4, -2, 0, 3, 9], 50, 0.5), ([-10, 0, 30], 100, 0.8), ([2, 4, 8], 10, 0.9)],
    random_case=lambda dice: (dice.reals(-9, 20, 9), dice.integer(30, 90), dice.pick([0.6, 0.95])),
    mistakes={
        TAILS_NOT_HALVED: lambda e, p, level: interval_ends(e, p, 2 * level - 1),
        LOW_SUBTRACTED: lambda e, p, level: narrow_ends(e, p, (1 + level) / 2),
        INTERVAL_MIRRORED: lambda e, p, level: interval_ends(-e, p, level),
        m.RESULTS_SWAPPED: lambda e, p, level: interval_ends(e, p, level)[::-1],
    },
)


def split_october():
    from helpers import load

    october = load("forecast")
    first_half = october[october["일시"] < "2011-10-16"]
    second_half = october[october["일시"] >= "2011-10-16"]
    first_half.head(3)


def weather_coverage(first_half, second_half):
    errors = first_half["대여량"] - first_half["예측"]
    low, high = errors.quantile(0.1), errors.quantile(0.9)
    inside = second_half["대여량"].between(second_half["예측"] + low, second_half["예측"] + high)
    return inside.groupby(second_half["날씨"]).mean()


def covered(setting, counting, tail=0.1, sign=1):
    ends = np.quantile(sign * setting.eval("대여량 - 예측"), [tail, 1 - tail])
    groups = counting.groupby("날씨")
    return {name: share_between(rows["대여량"], rows["예측"], *ends) for name, rows in groups}


BY_WEATHER = Value(
    id="22-7",
    title="어느 날씨에 약속이 깨질까요",
    level="응용",
    see=BROKEN,
    statement="""
        10월의 자전거 예측을 보름씩 나누었습니다. `대여량`이 실제값, `예측`이 예측값입니다.

        `first_half` 전체의 오차로 80% 예측 구간을 하나 정하고(분위수는 기본 설정),
        `second_half`에서 `날씨`별 포함률을 구해 `weather_coverage`에 담으세요. 인덱스가 날씨이고
        값이 0과 1 사이의 비율인 Series입니다. 구간의 끝에 걸린 값도 들어온 것으로 셉니다.
    """,
    hints=[
        "`first_half`에서 오차를 구하고 `.quantile`로 두 끝을 정하세요.",
        "`second_half`의 대여량에 `.between(예측 + 아래, 예측 + 위)`를 쓰면 참과 거짓이 나옵니다.",
        '그 결과를 `.groupby(second_half["날씨"])`로 묶어 평균을 냅니다.',
    ],
    explanation="""
        비나 눈이 오는 시간의 포함률이 가장 낮습니다. 날씨를 보지 않는 예측은 그런 시간에 크게
        과대 예측하는데, 구간은 주로 맑은 시간의 오차로 정했기 때문입니다.
    """,
    given=split_october,
    decimals=2,
    reference=weather_coverage,
    alternative=lambda first_half, second_half: covered(first_half, second_half),
    mistakes={
        Mistake(
            "interval-set-on-test",
            "포함률을 셀 행으로 구간을 정함",
            "`second_half`의 오차로 구간을 정했습니다. 그 행들은 포함률을 세는 데만 씁니다.",
            INTERVAL,
        ): lambda second_half: covered(second_half, second_half),
        Mistake(
            "coverage-on-own-rows",
            "구간을 정한 행에서 포함률을 셈",
            "`first_half`에서 포함률을 세었습니다. 구간을 정하는 데 쓰지 않은 행에서 세세요.",
            INTERVAL,
        ): lambda first_half: covered(first_half, first_half),
        TAILS_NOT_HALVED: lambda first_half, second_half: covered(first_half, second_half, 0.2),
        INTERVAL_MIRRORED.at(INTERVAL): lambda first_half, second_half: covered(
            first_half, second_half, sign=-1
        ),
    },
)


def grow_strength_tree():
    from sklearn.tree import DecisionTreeRegressor

    from helpers import load

    concrete = load("concrete")
    x, y = concrete[["시멘트", "물", "재령"]], concrete["압축강도"]
    held = concrete["배합번호"] % 3 == 0  # 같은 배합은 한쪽에만 넣습니다
    x_train, x_test, y_train, y_test = x[~held], x[held], y[~held], y[held]
    tree = DecisionTreeRegressor(min_samples_leaf=40, random_state=1).fit(x_train, y_train)


def promised_strength(tree, x_train, y_train, x_test, y_test):
    import pandas as pd

    q = 1 / (1 + 9)  # 과소 예측의 비용 ÷ 두 비용의 합
    by_leaf = y_train.groupby(tree.apply(x_train)).quantile(q)
    promised = pd.Series(tree.apply(x_test), index=x_test.index).map(by_leaf)
    errors = y_test - promised
    return (errors < 0).mean(), np.where(errors > 0, errors, 9 * -errors).mean()


def promising(q=0.1, learn_on_test=False, costs=(1, 9), summary=np.quantile):
    def answer(tree, x_train, y_train, x_test, y_test):
        x, y = (x_test, y_test) if learn_on_test else (x_train, y_train)
        leaves, values = tree.apply(x), y.to_numpy()
        errors = y_test - [summary(values[leaves == leaf], q) for leaf in tree.apply(x_test)]
        return np.mean(errors < 0), priced(errors, *costs)

    return answer


LEAF_QUANTILES = Value(
    id="22-8",
    title="보증할 수 있는 콘크리트 강도",
    level="도전",
    see=LEAVES,
    statement="""
        콘크리트의 압축강도(MPa)를 예측해 고객에게 보증합니다. 실제 강도가 보증한 값에 못 미치면
        1MPa마다 9만 원을 물어 주고, 보증한 값을 넘으면 1MPa마다 1만 원씩 싸게 판 것이 되어
        그만큼 손해입니다.

        아래 셀이 학습시킨 `tree`의 리프 노드마다, 이 비용에 알맞은 학습용 강도의 분위수(기본
        설정)를 보증값으로 삼으세요. 평가용에서 **실제 강도가 보증값보다 작은 비율**과 **평균
        비용**(만 원)을 `promised_strength`에 `(비율, 비용)` 순서로 담으세요.
    """,
    hints=[
        "'모자란 날'은 실제값이 예측값보다 큰 날이었습니다. 여기서는 그때 비용이 얼마인가요?",
        "`y_train.groupby(tree.apply(x_train)).quantile(q)`가 리프 노드별 보증값입니다.",
        "`pd.Series(tree.apply(x_test), index=x_test.index)`에 `map`을 써서 보증값을 찾으세요.",
    ],
    explanation="""
        답은 {{answer}}입니다. 이번에는 과대 예측이 비싸므로 q = 1 ÷ (1 + 9) = 0.1이고, 평균보다
        낮게 보증합니다. 못 미친 비율이 꼭 0.1은 아닙니다. 분위수를 수십 행으로 어림했고 평가용도
        크지 않기 때문입니다.
    """,
    given=grow_strength_tree,
    placeholder="(..., ...)",
    decimals=2,
    reference=promised_strength,
    alternative=promising(),
    mistakes={
        COSTS_SWAPPED.saying(
            "높은 쪽 분위수를 보증했습니다. 여기서 비싼 쪽은 과소 예측인가요, 과대 예측인가요?"
        ): promising(q=0.9),
        Mistake(
            "under-over-swapped-throughout",
            "분위수와 비용 모두 방향이 반대",
            "강도가 보증값에 못 미치는 것은 과대 예측입니다. 도시락이라면 남은 날에 해당합니다.",
        ): promising(q=0.9, costs=(9, 1)),
        Mistake(
            "leaf-mean-for-quantile",
            "분위수 대신 리프 노드의 평균",
            "`predict`가 내놓는 평균을 그대로 보증했습니다. 그러면 절반쯤이 보증값에 못 미칩니다.",
        ): promising(summary=lambda values, q: values.mean()),
        m.FITTED_ON_TEST.saying(
            "평가용의 강도로 분위수를 구했습니다. 보증값은 학습용만 보고 정합니다."
        ): promising(learn_on_test=True),
        Mistake(
            "pinball-for-cost",
            "비용 대신 핀볼 손실",
            "비율은 맞습니다. 둘째 값은 핀볼 손실이어서 아직 만 원 단위의 비용이 아닙니다.",
            "22장 「핀볼 손실」",
        ): promising(costs=(0.1, 0.9)),
    },
)


def draw_sales(dice):
    history, actual = dice.integers(10, 30, 5), dice.integers(10, 30, 3)
    predicted = [value + dice.integer(-6, 6) for value in actual]
    drawn = {"history": history, "actual": actual, "predicted": predicted}
    texts = {f"{name}_listed": numerals(values) for name, values in drawn.items()}
    varies = all(np.diff(history)) and all(np.diff(actual)) and actual != predicted
    return drawn | texts if varies else None


def sales_mase(history, actual, predicted):
    naive_mae = np.abs(np.diff(history)).mean()
    return np.abs(np.array(actual) - np.array(predicted)).mean() / naive_mae


def mase_steps(history, actual, predicted):
    jumps, errors = np.abs(np.diff(history)), misses(actual, predicted)
    model, naive = numerals(errors.mean()), numerals(jumps.mean())
    return [
        f"학습용에서 전날과의 절대 차이는 {numerals(jumps)}이고, 네 개의 평균은 {naive}입니다.",
        f"평가용의 절대 오차는 {numerals(errors)}이고, MAE는 {model}입니다.",
        f"MASE는 {model} ÷ {naive} = {numerals(errors.mean() / jumps.mean())}입니다.",
    ]


MASE = Hand(
    id="22-9",
    title="손으로 구하는 MASE",
    level="도전",
    see="22장 「심화: MASE」",
    statement="""
        학습용 닷새의 판매량은 날짜순으로 {{history_listed}}개입니다. 그 뒤 사흘의 실제값은
        {{actual_listed}}개이고 예측값은 {{predicted_listed}}개입니다.

        "전날과 같다"는 예측을 기준으로 삼은 MASE를 `sales_mase`에 담으세요.
    """,
    hints=[
        "분자는 평가용 사흘의 MAE입니다. 분모는 학습용만으로 구합니다.",
        "첫날에는 전날이 없으므로, 닷새에서 나오는 차이는 네 개입니다.",
    ],
    explanation="1보다 작으면, 학습용에서 전날 값으로 예측했을 때보다 덜 틀렸다는 뜻입니다.",
    draw=draw_sales,
    working=mase_steps,
    reference=sales_mase,
    alternative=lambda history, actual, predicted: (
        misses(actual, predicted).mean() / misses(history[1:], history[:-1]).mean()
    ),
    mistakes={
        Mistake(
            "mase-scaled-on-test",
            "MASE의 분모를 평가용에서 구함",
            "평가용 사흘의 차이로 나누었습니다. 분모는 학습용 기간에서 구합니다.",
        ): lambda actual, predicted: sales_mase(actual, actual, predicted),
        Mistake(
            "mase-first-day-counted",
            "전날이 없는 첫날까지 셈",
            "차이의 합을 날수로 나누었습니다. 차이가 몇 개인지 세어 보세요.",
        ): lambda history, actual, predicted: sales_mase(history, actual, predicted) * 5 / 4,
        Mistake(
            "mase-upside-down",
            "MASE의 분자와 분모",
            "분자와 분모가 바뀌었습니다. 모델이 덜 틀릴수록 MASE는 작아져야 합니다.",
        ): lambda history, actual, predicted: 1 / sales_mase(history, actual, predicted),
    },
)

PROBLEMS = [
    COST_BY_HAND,
    BEST_AMOUNT,
    WRITE_PINBALL,
    MEANING,
    COVERAGE_BY_HAND,
    FIND_BUG,
    BY_WEATHER,
    LEAF_QUANTILES,
    MASE,
]
