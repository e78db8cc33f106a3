"""A second mock exam, on classification and preprocessing: 14 questions, 90 minutes, 100 points."""

import numpy as np

from classroom.problems import mistakes as m
from classroom.problems.kinds import Choice, Function, Hand, Mistake, Value, numerals, table

from .blocks import LEAKS, load_hotel

TITLE = "모의고사 2: 아이와 함께 오는 손님 찾기"
INTRO = """**14문항 · 90분 · 100점.** 15장까지와 20, 21, 23장에서 냅니다. 코딩, 빈칸 채우기,
오류 고치기, 손 계산, 객관식이 섞여 있고 부분 점수는 없습니다. 이 강의를 위해 만든 문제이며, 실제
자격시험과는 관계가 없습니다.

한 리조트 호텔이 어린이용 침구를 미리 준비하려고 합니다. 어린이가 몇 명인지는 체크인할 때에야
안다고 가정하고, 예약 정보만으로 아이와 함께 올 손님을 찾습니다. 답은 **문제에 적힌 이름의 변수**에
담으세요. 문제마다 준비 셀을 먼저 실행하고, 그 셀이 만든 데이터를 씁니다."""
EXAM_MINUTES = 90

GAPS = "20장 「결측값 채우기」"
ENCODING = "20장 「범주를 숫자로 바꾸기」"
SCALING = "20장 「스케일링」"
PRECISION = "21장 「정밀도와 재현율」"
F1 = "21장 「F1 점수」"
FOREST = "23장 「배깅과 랜덤 포레스트」"

OWN_STATISTICS = Mistake(
    "preprocessed-on-test",
    "평가용으로 전처리를 학습",
    "평가용에서 구한 값으로 평가용을 바꾸었습니다. 전처리에 쓸 값도 학습용에서만 구합니다.",
)
PRECISION_FOR_RECALL = Mistake(
    "precision-recall-swapped",
    "정밀도와 재현율을 바꿈",
    "정밀도와 재현율이 서로 바뀌었습니다. 분모가 예측한 양성인지 실제 양성인지 확인하세요.",
    PRECISION,
)
ACCURACY_FOR_F1 = Mistake(
    "accuracy-for-f1",
    "F1 대신 정확도",
    "정확도를 구했습니다. 양성이 드물면 정확도는 거의 음성을 맞힌 비율이 됩니다.",
    F1,
)
TREES_NEED_SCALING = Mistake(
    "tree-needs-scaling",
    "트리에도 스케일링이 필요하다고 봄",
    "트리는 열 하나의 값이 기준값 이하인지만 봅니다. 단위가 바뀌어도 행의 순서는 그대로입니다.",
)


def split_bookings():
    from helpers import load

    hotel = load("hotel")
    is_past = hotel["도착일"] < "2017-05-01"
    train, test = hotel[is_past], hotel[~is_past]


def prepare_bookings():
    import pandas as pd

    from helpers import load

    hotel = load("hotel")
    columns = ["도착월", "예약선행일", "숙박일수", "성인", "객실요금", "예약경로", "객실유형"]
    x, y = pd.get_dummies(hotel[columns], dtype=int), hotel["어린이"].clip(upper=1)
    is_past = hotel["도착일"] < "2017-05-01"
    x_train, x_test, y_train, y_test = x[is_past], x[~is_past], y[is_past], y[~is_past]


def exam2_gaps(hotel):
    return hotel.isna().sum()


COUNT_GAPS = Value(
    id="24-1",
    title="[코딩] 결측값 세기",
    level="기초",
    points=4,
    see=GAPS,
    statement="""
        아래 셀이 예약 기록 `hotel`을 불러옵니다. 한 행이 예약 한 건입니다.

        **열마다** 결측값이 몇 개인지 세어 `exam2_gaps`에 담으세요. 인덱스가 열 이름인 Series이고,
        결측값이 없는 열도 0으로 들어갑니다.
    """,
    hints=[
        "`.isna()`는 칸마다 비었는지를 `True`와 `False`로 알려 줍니다.",
        "`True`와 `False`로 된 표에 `.sum()`을 하면 열마다 `True`의 개수가 나옵니다.",
    ],
    explanation=(
        "결측값은 `국적`에만 있습니다. `hotel.info()`는 반대로 값이 있는 칸의 수를 보여 줍니다."
    ),
    given=load_hotel,
    reference=exam2_gaps,
    alternative=lambda hotel: len(hotel) - hotel.count(),
    mistakes={
        Mistake(
            "filled-cells-counted",
            "결측값 대신 값이 있는 칸을 셈",
            "값이 있는 칸을 세었습니다. `.count()`는 결측값을 빼고 셉니다.",
        ): lambda hotel: hotel.count(),
        Mistake(
            "gaps-totalled", "열을 가리지 않고 셈", "표 전체의 합을 구했습니다. 열마다 따로 세세요."
        ): lambda hotel: hotel.isna().sum().sum(),
    },
)


def exam2_shares(train):
    has_child = train["어린이"] >= 1
    return has_child.groupby(train["객실유형"]).mean()


def children_by_room(rows):
    return rows.groupby("객실유형")["어린이"]


SHARES = Value(
    id="24-2",
    title="[코딩] 객실마다 다른 비율",
    level="기초",
    points=6,
    see="13장 「정확도와 혼동 행렬」",
    statement="""
        아래 셀은 2017년 5월보다 먼저 도착한 예약을 학습용 `train`으로, 나머지를 평가용 `test`로
        나눕니다. `어린이`가 **1명 이상**인 예약이 이 시험의 양성입니다.

        학습용에서 `객실유형`마다 양성의 비율(0~1)을 구해 `exam2_shares`에 담으세요. 인덱스가
        객실유형인 Series입니다.
    """,
    hints=[
        "양성인 행이 `True`인 Series를 먼저 만드세요. `True`와 `False`의 평균은 `True`의 "
        "비율입니다.",
        '그 Series를 `.groupby(train["객실유형"])`으로 묶어 평균을 냅니다.',
    ],
    explanation="""
        C, G, H 객실은 절반 넘는 손님이 아이와 함께 오고, 나머지 객실에서는 드뭅니다. 이만큼 뚜렷한
        단서가 있으면 모델은 그 단서만 쓰는 간단한 규칙부터 이겨야 합니다.
    """,
    given=split_bookings,
    reference=exam2_shares,
    alternative=lambda train: children_by_room(train).agg(lambda n: np.count_nonzero(n) / len(n)),
    mistakes={
        Mistake(
            "mean-count-for-share",
            "비율 대신 평균 인원",
            "어린이 수의 평균을 구했습니다. 두 명이 오는 예약도 양성 한 건으로 셉니다.",
        ): lambda train: children_by_room(train).mean(),
        m.NO_FILTER.saying(
            "평가용까지 넣어 계산했습니다. 데이터를 살펴볼 때도 `train`만 씁니다."
        ): lambda hotel: exam2_shares(hotel),
        m.PERCENT_FOR_RATIO: lambda train: 100 * exam2_shares(train),
    },
)


ORDER_OF_WORK = Choice(
    id="24-3",
    title="[객관식] 믿을 수 없는 점수",
    level="기초",
    points=6,
    see="20장 「파이프라인」",
    name="exam2_leak_choice",
    statement="다음 가운데 평가 점수를 믿기 어렵게 만드는 방법을 모두 고르세요.",
    hints=[
        "모델을 실제로 쓰는 시점에 알 수 없는 값이 학습이나 선택에 끼어드는지 보세요.",
        "평가용에 `transform`을 하는 것과 평가용으로 `fit`을 하는 것은 다릅니다.",
    ],
    explanation=(
        "예측하는 시점에 모르는 값은 독립변수에 넣지 않습니다. 또 평가용은 아직 오지 않은 "
        "손님이므로, 학습시키고 고르는 일은 모두 학습용 안에서 끝냅니다."
    ),
    right={
        "`성인`과 `어린이`를 더한 `총인원` 열을 만들어 독립변수에 넣습니다.": (
            "`총인원`에서 `성인`을 빼면 답이 나옵니다."
        ),
        "평가용의 F1이 가장 높은 임곗값을 골라, 그 F1을 보고합니다.": (
            "임곗값도 고르는 값이므로 검증용으로 정합니다."
        ),
    },
    wrong={
        "학습용의 중앙값으로 평가용의 결측값을 채웁니다.": Mistake(
            "training-statistics-as-leak",
            "학습용의 값을 쓰는 것을 누수로 봄",
            "학습용에서 구한 값을 평가용에 쓰는 것은 바른 방법입니다. 반대 방향이 누수입니다.",
            GAPS,
        ),
        "스케일러와 모델을 파이프라인으로 묶어 학습용에서 교차 검증합니다.": Mistake(
            "pipeline-as-leak",
            "파이프라인을 누수로 봄",
            "파이프라인은 폴드마다 스케일러를 새로 학습시키므로 검증용이 새어 들지 않습니다.",
        ),
        "예약할 때 고른 `객실유형`을 독립변수에 넣습니다.": Mistake(
            "known-column-as-leak",
            "미리 아는 열을 누수로 봄",
            "종속변수와 관계가 깊을 뿐, 체크인하기 전에 아는 값입니다.",
            LEAKS,
        ),
    },
)


def exam2_fill(train_values, test_values):
    middle = train_values.median()
    return train_values.fillna(middle), test_values.fillna(middle)


def careless_fill(train_values, test_values):
    train_filled = train_values.fillna(train_values.mean())
    test_filled = test_values.fillna(test_values.mean())
    return train_filled, test_filled


def gappy_columns():
    import pandas as pd

    pairs = [([1, 2, 9, None], [4, None]), ([30, None, 10, 200, 20], [None, 5, 6, 70])]
    return [tuple(pd.Series(values, dtype=float) for values in pair) for pair in pairs]


FILL = Function(
    id="24-4",
    title="[오류] 결측값 채우기",
    level="응용",
    points=8,
    see=GAPS,
    statement="""
        `exam2_fill`은 학습용과 평가용의 숫자 열(Series)을 받아, 둘의 결측값을 모두 **학습용의
        중앙값**으로 채운 **두 Series**를 반환하려던 함수입니다. 오류 없이 실행되지만 두 가지가
        잘못되었습니다. 찾아서 고치세요. 인덱스는 그대로 둡니다.
    """,
    hints=[
        "지금은 어느 열에서 구한, 어떤 값으로 채우고 있는지 한 줄씩 말로 옮겨 보세요.",
        "채울 값을 한 번만 구해 변수에 담고, 두 열에 그 변수를 씁니다.",
    ],
    explanation="""
        예약은 한 건씩 들어오므로 모델을 쓸 때는 '평가용의 중앙값'이라는 것이 없습니다. 학습할 때
        구해 둔 값을 그대로 씁니다.
    """,
    reference=exam2_fill,
    bug=careless_fill,
    alternative=lambda a, b: [each.where(each.notna(), np.nanmedian(a)) for each in (a, b)],
    cases=gappy_columns,
    mistakes={
        OWN_STATISTICS.saying("평가용의 결측값을 아직 평가용에서 구한 값으로 채우고 있습니다."): (
            lambda a, b: (a.fillna(a.median()), b.fillna(b.median()))
        ),
        m.MEAN_FOR_MEDIAN.saying("아직 중앙값이 아니라 평균으로 채우고 있습니다."): lambda a, b: (
            a.fillna(a.mean()),
            b.fillna(a.mean()),
        ),
    },
)


def exam2_dummies(train, test):
    import pandas as pd

    columns = ["식사", "국적"]
    known = pd.get_dummies(train[columns].fillna("미상"), dtype=int)
    new = pd.get_dummies(test[columns].fillna("미상"), dtype=int)
    return new.reindex(columns=known.columns, fill_value=0)


def encoded(known, rows, gap="미상"):
    import pandas as pd

    known = known[["식사", "국적"]].fillna({"국적": gap} if gap else {})
    levels = [(name, level) for name in known for level in known[name].dropna().unique()]
    return pd.DataFrame({f"{name}_{level}": rows[name] == level for name, level in levels})


ENCODE = Value(
    id="24-5",
    title="[코딩] 평가용의 가변수화",
    level="응용",
    points=8,
    see=ENCODING,
    statement="""
        `train`과 `test`에서 `식사`와 `국적` 두 열만 꺼내 다음과 같이 전처리하고, **평가용** 쪽의
        DataFrame을 `exam2_dummies`에 담으세요. 인덱스는 그대로 둡니다.

        1. 결측값을 `"미상"`이라는 글자로 채웁니다.
        2. 첫 범주도 빼지 않고 가변수화합니다. 열 이름은 `국적_미상` 꼴입니다.
        3. 평가용의 열을 **학습용의 열**에 맞춥니다. 평가용에 없는 범주의 열은 0으로 채우고,
           학습용에 없던 범주의 열은 버립니다.
    """,
    hints=[
        "학습용과 평가용을 따로 `fillna`하고 따로 `pd.get_dummies`에 넣으세요.",
        "`.reindex(columns=..., fill_value=0)`에 학습용의 열 이름을 넘깁니다.",
    ],
    explanation="""
        평가용에는 학습용에 없던 나라가 있습니다. 모델은 학습할 때 본 열만 받으므로, 그런 손님은
        국적의 열이 모두 0인 행이 됩니다.
    """,
    given=split_bookings,
    reference=exam2_dummies,
    alternative=lambda train, test: encoded(train, test),
    mistakes={
        Mistake(
            "dummy-columns-unaligned",
            "가변수의 열을 맞추지 않음",
            "평가용만 보고 만든 열 그대로입니다. 학습용의 열과 달라서 모델에 넣을 수 없습니다.",
        ): lambda test: encoded(test, test),
        OWN_STATISTICS.saying(
            "평가용에만 있는 범주의 열이 들어 있습니다. 열은 학습용만 보고 정합니다."
        ): lambda hotel, test: encoded(hotel, test),
        Mistake(
            "gaps-not-filled",
            "결측값을 채우지 않음",
            "`국적_미상` 열이 없습니다. `pd.get_dummies`는 결측값을 범주로 치지 않습니다.",
            GAPS,
        ): lambda train, test: encoded(train, test, gap=None),
    },
)


def draw_rates(dice):
    middle, step = dice.integer(80, 140, step=10), dice.pick([5, 10, 20])
    rates = dice.shuffled([middle + step * k for k in (-3, -1, 0, 1, 3)])
    new = middle + step * dice.pick([4, 5, 7, -4])
    rows = {"예약": "ABCDE", "객실요금(유로)": rates}
    return {"rates": rates, "new": new, "table": table(rows)} if new > 0 else None


def exam2_scaled(rates, new):
    rates = np.array(rates)
    return (new - rates.min()) / (rates.max() - rates.min()), (new - rates.mean()) / rates.std()


def scaling_steps(rates, new):
    low, high, mean, spread = min(rates), max(rates), np.mean(rates), np.std(rates)
    ranged, standard = map(numerals, exam2_scaled(rates, new))
    squares = numerals((np.array(rates) - mean) ** 2, " + ")
    return [
        f"최솟값이 {low}, 최댓값이 {high}이므로 ({new} − {low}) ÷ ({high} − {low}) = "
        f"{ranged}입니다.",
        f"평균은 {numerals(mean)}이고, 분산은 ({squares}) ÷ 5 = {numerals(spread**2)}입니다.",
        f"표준편차는 그 제곱근인 {numerals(spread)}이므로 ({new} − {numerals(mean)}) ÷ "
        f"{numerals(spread)} = {standard}입니다.",
    ]


def scaled_by(rates, new, *, ddof=0, power=1):
    spread = np.std(rates, ddof=ddof) ** power
    return (new - min(rates)) / np.ptp(rates), (new - sum(rates) / len(rates)) / spread


SCALE_BY_HAND = Hand(
    id="24-6",
    title="[계산] 두 가지 스케일링",
    level="기초",
    points=8,
    see=SCALING,
    statement="""
        학습용이 다음 다섯 건뿐이라고 합시다.

        {{table}}

        이것으로 `MinMaxScaler`와 `StandardScaler`를 학습시킨 뒤 요금이 **{{new}}유로**인 새 예약을
        변환합니다. 결과를 `(MinMaxScaler, StandardScaler)` 순서로 `exam2_scaled`에 담으세요.
    """,
    hints=[
        "최솟값, 최댓값, 평균, 표준편차는 모두 학습용 다섯 건에서만 구합니다.",
        "앞의 것은 (값 − 최솟값) ÷ (최댓값 − 최솟값), 뒤의 것은 (값 − 평균) ÷ 표준편차입니다.",
    ],
    explanation="학습용의 범위를 벗어난 값은 `MinMaxScaler`를 거쳐도 0과 1 사이에 들지 않습니다.",
    draw=draw_rates,
    placeholder="(..., ...)",
    reference=exam2_scaled,
    working=scaling_steps,
    alternative=lambda rates, new: scaled_by(rates, new),
    mistakes={
        OWN_STATISTICS.saying("새 예약까지 넣어 구했습니다. 스케일러는 학습용만 봅니다."): (
            lambda rates, new: scaled_by([*rates, new], new)
        ),
        Mistake(
            "minmax-clipped",
            "변환한 값을 0과 1 사이로 자름",
            "첫째 값을 0과 1 사이로 잘랐습니다. 식에 넣어 나온 값을 그대로 적으세요.",
        ): lambda rates, new: np.clip(scaled_by(rates, new), [0, -np.inf], [1, np.inf]),
        m.N_MINUS_ONE.saying("분산을 4로 나누어 구했습니다. `StandardScaler`는 개수로 나눕니다."): (
            lambda rates, new: scaled_by(rates, new, ddof=1)
        ),
        Mistake(
            "variance-for-deviation",
            "표준편차 대신 분산",
            "분산으로 나누었습니다. 표준편차는 분산의 제곱근입니다.",
        ): lambda rates, new: scaled_by(rates, new, power=2),
        m.RESULTS_SWAPPED: lambda rates, new: scaled_by(rates, new)[::-1],
    },
)


def exam2_scale(train_table, test_table):
    from sklearn.preprocessing import StandardScaler

    scaler = StandardScaler()
    train_scaled = scaler.fit_transform(train_table)
    test_scaled = scaler.transform(test_table)
    return train_scaled, test_scaled


def standardised(rows, by):
    return ((rows - by.mean()) / by.std(ddof=0)).to_numpy()


def small_tables():
    import pandas as pd

    rows = pd.DataFrame({"숙박일수": [1, 3, 2, 7, 4, 9], "객실요금": [50, 90, 70, 200, 45, 130]})
    return [(rows[:2], rows[2:4]), (rows[:4], rows[4:])]


SCALE = Function(
    id="24-7",
    title="[빈칸] 표준화",
    level="기초",
    points=6,
    see=SCALING,
    statement="""
        `exam2_scale`은 숫자로 된 학습용과 평가용의 표를 받아 표준화한 두 배열을 반환합니다.
        학습용의 열마다 평균이 0, 표준편차가 1이 되고, 평가용도 같은 눈금으로 바뀌어야 합니다.
        빈칸 `____` 세 곳을 채우세요.
    """,
    hints=[
        "첫 빈칸은 선언하기입니다. 괄호까지 적습니다.",
        "스케일러는 학습용에서는 학습한 뒤 변환하고, 평가용에서는 변환만 합니다.",
    ],
    explanation="""
        평가용에도 `fit_transform`을 쓰면 같은 100유로가 두 표에서 다른 숫자가 되어, 모델이 학습한
        것과 눈금이 어긋납니다.
    """,
    reference=exam2_scale,
    blanks=["StandardScaler()", "fit_transform(train_table)", "transform(test_table)"],
    alternative=lambda a, b: (standardised(a, a), standardised(b, a)),
    cases=small_tables,
    mistakes={OWN_STATISTICS: lambda a, b: (standardised(a, a), standardised(b, b))},
)


UNITS = Choice(
    id="24-8",
    title="[객관식] 단위를 바꾸면",
    level="응용",
    points=6,
    see=SCALING,
    name="exam2_units_choice",
    statement="""
        학습용과 평가용에서 `객실요금`의 단위만 유로에서 원으로 바꾸고 모델을 다시 학습시켰습니다.
        그 열의 값은 모두 1,500배가 되었습니다. 예측이 크게 달라질 수 있는 모델을 고르세요.
    """,
    hints=[
        "서로 다른 열의 차이를 한데 더하는 모델인지 생각해 보세요.",
        "어느 열에 1,500을 곱하면 그 열의 평균과 표준편차도 1,500배가 됩니다.",
    ],
    explanation=(
        "단위에 흔들리는 것은 여러 열의 차이를 더해 거리를 재면서 스케일링은 하지 않은 모델입니다."
    ),
    right={
        "스케일링 없이 쓴 최근접 이웃": "요금의 차이가 다른 열의 차이를 압도해 이웃이 바뀝니다."
    },
    wrong={
        "스케일링 없이 쓴 트리": TREES_NEED_SCALING,
        "스케일링 없이 쓴 랜덤 포레스트": TREES_NEED_SCALING.saying(
            "랜덤 포레스트는 트리를 모은 것이고, 트리는 값의 순서만 봅니다."
        ),
        "`StandardScaler`와 파이프라인으로 묶은 최근접 이웃": Mistake(
            "scaler-keeps-units",
            "표준화한 뒤에도 단위가 남는다고 봄",
            "표준편차도 같은 배수로 커지므로, 표준화한 값은 단위를 바꾸기 전과 같습니다.",
        ),
    },
)


def draw_groups(dice):
    sizes = dice.pick([10, 20]), dice.pick([40, 50, 80])
    shares = dice.pick([6, 7, 8]), dice.pick([1, 2])
    left, right = ([n * k // 10, n - n * k // 10] for n, k in zip(sizes, shares, strict=True))
    rows = {"가족 객실인가요?": ["양성(건)", "음성(건)"], "예": left, "아니요": right}
    return {"left": left, "right": right, "table": table(rows)}


def exam2_gini(left, right):
    counts = np.array([left, right, np.add(left, right)])  # 왼쪽, 오른쪽, 나누기 전
    sizes = counts.sum(axis=1)
    gini = 1 - ((counts / sizes[:, None]) ** 2).sum(axis=1)
    return gini[2], (sizes[0] * gini[0] + sizes[1] * gini[1]) / sizes[2]


def gini_of(counts):
    return 2 * counts[0] * counts[1] / sum(counts) ** 2


def before_and_after(left, right, weights=None):
    after = np.average([gini_of(left), gini_of(right)], weights=weights or [sum(left), sum(right)])
    return np.array([gini_of(np.add(left, right)), after])


def gini_steps(left, right):
    groups = {"나누기 전": np.add(left, right), "'예' 그룹": left, "'아니요' 그룹": right}
    steps = [
        f"{name}: 1 − ({a}/{a + b})² − ({b}/{a + b})² = {numerals(gini_of([a, b]))}"
        for name, (a, b) in groups.items()
    ]
    terms = " + ".join(f"{sum(side)} × {numerals(gini_of(side))}" for side in (left, right))
    after = numerals(exam2_gini(left, right)[1])
    return [*steps, f"가중 불순도: ({terms}) ÷ {sum(left + right)} = {after}"]


GINI = Hand(
    id="24-9",
    title="[계산] 분할 앞뒤의 불순도",
    level="응용",
    points=8,
    see="10장 「큰 그룹에 더 큰 무게를」",
    statement="""
        질문 하나로 예약을 두 그룹으로 나누었습니다.

        {{table}}

        `(나누기 전의 지니 불순도, 나눈 뒤의 가중 불순도)`를 `exam2_gini`에 담으세요.
    """,
    hints=[
        "지니 불순도는 1에서 클래스 비율의 제곱들을 뺀 값입니다. 나누기 전은 두 그룹을 합친 "
        "것입니다.",
        "두 그룹의 불순도에 각각 그 그룹의 건수를 곱해 더하고, 전체 건수로 나눕니다.",
    ],
    explanation="두 값의 차이가 이 분할의 이득입니다.",
    draw=draw_groups,
    decimals=3,
    placeholder="(..., ...)",
    reference=exam2_gini,
    working=gini_steps,
    alternative=lambda left, right: before_and_after(left, right),
    mistakes={
        m.UNWEIGHTED_CHILDREN: lambda left, right: before_and_after(left, right, [1, 1]),
        Mistake(
            "purity-for-gini",
            "1에서 빼지 않음",
            "비율의 제곱을 더하기만 했습니다. 한 클래스뿐인 그룹에서 0이 나와야 합니다.",
            "10장 「지니 불순도」",
        ): lambda left, right: 1 - before_and_after(left, right),
        m.RESULTS_SWAPPED: lambda left, right: before_and_after(left, right)[::-1],
    },
)


def draw_matrix(dice):
    hits = dice.integer(12, 36, step=6)
    alarms, misses = dice.integers(4, 40, 2, step=4)
    rest = 200 - hits - alarms - misses
    rows = {
        "": ["예측 음성", "예측 양성"],
        "실제 음성": [rest, alarms],
        "실제 양성": [misses, hits],
    }
    return {"tp": hits, "fp": alarms, "fn": misses, "table": table(rows)}


def exam2_matrix(tp, fp, fn):
    precision, recall = tp / (tp + fp), tp / (tp + fn)
    return precision, recall, 2 * precision * recall / (precision + recall)


def matrix_steps(tp, fp, fn):
    precision, recall, f1 = map(numerals, exam2_matrix(tp, fp, fn))
    return [
        f"양성으로 예측한 {tp + fp}건 가운데 {tp}건이 맞았으므로 정밀도는 {precision}입니다.",
        f"실제 양성 {tp + fn}건 가운데 {tp}건을 찾았으므로 재현율은 {recall}입니다.",
        f"F1은 2 × {precision} × {recall} ÷ ({precision} + {recall}) = {f1}입니다.",
    ]


def with_third(tp, fp, fn, third):
    return *exam2_matrix(tp, fp, fn)[:2], third


MATRIX = Hand(
    id="24-10",
    title="[계산] 정밀도, 재현율, F1",
    level="기초",
    points=8,
    see=F1,
    statement="""
        어느 모델로 예약 200건을 예측한 혼동 행렬입니다.

        {{table}}

        양성의 `(정밀도, 재현율, F1)`을 `exam2_matrix`에 담으세요. 모두 0~1의 비율입니다.
    """,
    hints=[
        "정밀도의 분모는 '예측 양성' 열의 합, 재현율의 분모는 '실제 양성' 행의 합입니다.",
        "F1은 2 × 정밀도 × 재현율 ÷ (정밀도 + 재현율)입니다.",
    ],
    explanation="음성을 맞힌 칸은 세 지표의 어디에도 들어가지 않습니다.",
    draw=draw_matrix,
    placeholder="(..., ..., ...)",
    reference=exam2_matrix,
    working=matrix_steps,
    alternative=lambda tp, fp, fn: with_third(tp, fp, fn, 2 * tp / (2 * tp + fp + fn)),
    mistakes={
        PRECISION_FOR_RECALL: lambda tp, fp, fn: exam2_matrix(tp, fn, fp),
        Mistake(
            "arithmetic-mean-for-f1",
            "조화 평균 대신 산술 평균",
            "정밀도와 재현율을 더해 2로 나누었습니다. F1은 둘 가운데 낮은 쪽에 더 가깝습니다.",
        ): lambda tp, fp, fn: with_third(tp, fp, fn, np.mean(exam2_matrix(tp, fp, fn)[:2])),
        ACCURACY_FOR_F1: lambda tp, fp, fn: with_third(tp, fp, fn, 1 - (fp + fn) / 200),
    },
)


def exam2_rule(test):
    from sklearn.metrics import accuracy_score, f1_score

    actual = test["어린이"] > 0
    guess = test["객실유형"].isin(["C", "G", "H"])
    return accuracy_score(actual, guess), f1_score(actual, guess)


def accuracy_and_f1(actual, guess):
    return np.mean(actual == guess), 2 * np.sum(actual & guess) / (np.sum(actual) + np.sum(guess))


def rule_and_truth(rows):
    return rows["어린이"] > 0, rows.eval("객실유형 in ['C', 'G', 'H']")


RULE = Value(
    id="24-11",
    title="[코딩] 이겨야 할 규칙",
    level="응용",
    points=8,
    see=F1,
    statement="""
        `객실유형`이 C, G, H 가운데 하나이면 양성으로 예측하는 규칙을 기준 모델로 삼습니다. 값이
        목록에 들어 있는지는 `.isin(["C", "G", "H"])`로 확인합니다.

        평가용 `test`에서 이 규칙의 `(정확도, 양성의 F1)`을 구해 `exam2_rule`에 담으세요.
    """,
    hints=[
        "실제값과 예측값을 모두 `True`와 `False`의 Series로 만드세요. 양성은 `어린이`가 있는 "
        "예약입니다.",
        "`sklearn.metrics`의 `accuracy_score`와 `f1_score`에 실제값, 예측값 순서로 넣습니다.",
    ],
    explanation="""
        답은 {{answer}}입니다. 평가용의 87%가 음성이어서 정확도는 무엇을 해도 높게 나옵니다. 모델이
        이겨야 할 점수는 둘째 숫자인 F1입니다.
    """,
    given=split_bookings,
    placeholder="(..., ...)",
    reference=exam2_rule,
    alternative=lambda test: accuracy_and_f1(*rule_and_truth(test)),
    mistakes={
        m.SCORED_ON_TRAINING: lambda train: exam2_rule(train),
        m.NO_FILTER.saying("`test`가 아니라 모든 예약으로 평가했습니다."): lambda hotel: exam2_rule(
            hotel
        ),
        Mistake(
            "f1-of-other-class",
            "다른 클래스의 F1",
            "둘째 값이 음성의 F1입니다. 찾으려는 쪽은 아이와 함께 오는 예약입니다.",
        ): lambda test: accuracy_and_f1(*(~flags for flags in rule_and_truth(test))),
        m.RESULTS_SWAPPED: lambda test: exam2_rule(test)[::-1],
    },
)


def exam2_forest(x_train, x_test, y_train, y_test):
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.metrics import f1_score
    from sklearn.tree import DecisionTreeClassifier

    tree = DecisionTreeClassifier(random_state=1).fit(x_train, y_train)
    forest = RandomForestClassifier(n_estimators=20, random_state=1).fit(x_train, y_train)
    return f1_score(y_test, tree.predict(x_test)), f1_score(y_test, forest.predict(x_test))


def both_scores(x_train, y_train, x, y):
    """Rows: accuracy and F1. Columns: the tree and the forest."""
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.tree import DecisionTreeClassifier

    models = DecisionTreeClassifier(random_state=1), RandomForestClassifier(20, random_state=1)
    guesses = [model.fit(x_train, y_train).predict(x) for model in models]
    return np.transpose([accuracy_and_f1(y, guess) for guess in guesses])


TREE_AND_FOREST = Value(
    id="24-12",
    title="[코딩] 트리와 랜덤 포레스트",
    level="도전",
    points=10,
    see=FOREST,
    statement="""
        아래 셀이 전처리를 마친 `x_train`, `x_test`, `y_train`, `y_test`를 만듭니다. 양성이 1입니다.
        다음 두 분류 모델을 학습시키세요. 둘 다 `random_state=1`이고, 나머지 설정은 기본값입니다.

        - 깊이를 제한하지 않은 트리(`sklearn.tree`의 `DecisionTreeClassifier`)
        - 트리 20개로 된 랜덤 포레스트(`sklearn.ensemble`의 `RandomForestClassifier`)

        평가용의 F1을 `(트리, 랜덤 포레스트)` 순서로 `exam2_forest`에 담으세요.
    """,
    hints=[
        "트리의 수는 `n_estimators`로 정합니다.",
        "분류 모델의 `score`는 정확도입니다. `predict`의 결과를 `f1_score`에 넣으세요.",
    ],
    explanation="""
        끝까지 나눈 트리는 학습용의 우연까지 외웁니다. 저마다 다른 우연을 외운 트리들을 모으면 그
        흔들림이 상쇄됩니다. 그래도 이 평가용에서는 두 모델 모두 객실유형만 보는 24-11의 규칙보다
        F1이 낮습니다.
    """,
    given=prepare_bookings,
    placeholder="(..., ...)",
    reference=exam2_forest,
    alternative=lambda x_train, y_train, x_test, y_test: both_scores(
        x_train, y_train, x_test, y_test
    )[1],
    mistakes={
        ACCURACY_FOR_F1: lambda x_train, y_train, x_test, y_test: both_scores(
            x_train, y_train, x_test, y_test
        )[0],
        m.SCORED_ON_TRAINING: lambda x_train, y_train: exam2_forest(
            x_train, x_train, y_train, y_train
        ),
        m.RESULTS_SWAPPED: lambda x_train, x_test, y_train, y_test: exam2_forest(
            x_train, x_test, y_train, y_test
        )[::-1],
    },
)


def predict_families():
    from helpers import TreeClassifier, load

    hotel = load("hotel")
    x, y = (
        hotel[["도착월", "성인", "객실요금", "예약경로", "객실유형"]],
        hotel["어린이"].clip(upper=1),
    )
    is_past = hotel["도착일"] < "2017-05-01"
    tree = TreeClassifier(max_depth=7, min_samples_leaf=20).fit(x[is_past], y[is_past])
    chances, actual = tree.predict_proba(x[~is_past]), y[~is_past].to_numpy()


def exam2_cost(chances, actual, miss_cost):
    prepared = chances[:, 1] >= 1 / (1 + miss_cost)
    wasted = (prepared & (actual == 0)).sum()
    missed = (~prepared & (actual == 1)).sum()
    return int(wasted + miss_cost * missed)


def cost_at(threshold, chances, actual, miss_cost):
    return int(np.where(chances >= threshold, 1 - actual, miss_cost * actual).sum())


COSTS = Value(
    id="24-13",
    title="[코딩] 비용으로 정하는 임곗값",
    level="도전",
    points=8,
    see="21장 「임곗값 옮기기」",
    statement="""
        아래 셀은 한 트리가 평가용에 내놓은 `predict_proba`의 결과 `chances`와, 실제 클래스
        `actual`(양성이 1)을 만듭니다.

        침구를 준비했는데 아이가 오지 않으면 1유로, 준비하지 않았는데 오면 **{{miss_cost}}유로**가
        듭니다. 그래서 양성일 확률이 **1 ÷ (1 + {{miss_cost}}) 이상**인 예약에 침구를 준비합니다.
        평가용에서 드는 비용의 합(유로)을 `exam2_cost`에 담으세요.
    """,
    hints=[
        "`chances`의 열은 클래스 0, 1의 순서입니다. 양성의 열을 꺼내 임곗값과 비교하세요.",
        "헛되이 준비한 건수와 놓친 건수를 따로 세어, 각각에 비용을 곱해 더합니다.",
    ],
    explanation="""
        답은 {{answer}}입니다. 놓치는 비용이 클수록 임곗값이 낮아져, 헛된 준비를 감수하고 재현율을
        높이게 됩니다.
    """,
    draw=lambda dice: {"miss_cost": dice.integer(4, 9)},
    given=predict_families,
    reference=exam2_cost,
    alternative=lambda chances, actual, miss_cost: cost_at(
        1 / (1 + miss_cost), 1 - chances[:, 0] + 1e-12, actual, miss_cost
    ),
    mistakes={
        Mistake(
            "default-threshold",
            "임곗값을 0.5로 둠",
            "확률이 0.5 이상인 예약에만 준비했습니다. 문제에서 정한 임곗값을 쓰세요.",
        ): lambda chances, actual, miss_cost: cost_at(0.5, chances[:, 1], actual, miss_cost),
        Mistake(
            "wrong-probability-column",
            "다른 클래스의 확률",
            "음성일 확률을 임곗값과 비교했습니다. 0번 열은 클래스 0의 확률입니다.",
        ): lambda chances, actual, miss_cost: cost_at(
            1 / (1 + miss_cost), chances[:, 0], actual, miss_cost
        ),
        Mistake(
            "errors-counted-for-cost",
            "비용 대신 틀린 건수",
            "틀린 건수를 세었습니다. 두 가지 실수는 비용이 다릅니다.",
        ): lambda chances, actual, miss_cost: cost_at(
            1 / (1 + miss_cost), chances[:, 1], actual, 1
        ),
    },
)


VERDICT = Choice(
    id="24-14",
    title="[객관식] 결과 읽기",
    level="응용",
    points=6,
    see=FOREST,
    name="exam2_verdict_choice",
    statement="""
        다른 호텔에서 같은 일을 해 보았더니 F1이 다음과 같았다고 합시다. 옳은 해석을 고르세요.

        | | 학습용 | 검증용 |
        |:--|--:|--:|
        | 객실유형만 보는 규칙 | 0.58 | 0.57 |
        | 깊이를 제한하지 않은 트리 | 0.99 | 0.44 |
        | 랜덤 포레스트(트리 100개) | 0.99 | 0.56 |
    """,
    hints=[
        "새 예약에서의 성능은 어느 열이 말해 주는지부터 정하세요.",
        "모델끼리만 비교하지 말고 첫 행과도 비교하세요.",
    ],
    explanation="더 복잡한 모델을 쓰려면 검증용에서 간단한 규칙을 이겼다는 근거가 있어야 합니다.",
    right={
        "랜덤 포레스트는 트리 하나보다 검증용 점수가 높지만, 규칙보다 낫다는 근거는 없습니다.": (
            "0.56은 0.44보다 높고 0.57보다는 높지 않습니다."
        )
    },
    wrong={
        "학습용 점수가 같으므로 트리와 랜덤 포레스트는 새 예약에서도 성능이 같습니다.": (
            m.SCORED_ON_TRAINING.saying("학습용 점수는 외운 정도일 뿐입니다. 검증용을 보세요.")
        ),
        "트리의 수를 1,000으로 늘리면 과적합이 심해져 트리 하나의 점수로 떨어집니다.": Mistake(
            "more-trees-overfit",
            "트리의 수가 과적합을 키운다고 봄",
            "랜덤 포레스트는 트리의 수를 늘리면 점수가 한 값으로 안정될 뿐입니다.",
        ),
        "트리의 검증용 점수가 낮은 것은 스케일링을 하지 않았기 때문입니다.": (
            TREES_NEED_SCALING.at(SCALING)
        ),
    },
)

PROBLEMS = [
    COUNT_GAPS,
    SHARES,
    ORDER_OF_WORK,
    FILL,
    ENCODE,
    SCALE_BY_HAND,
    SCALE,
    UNITS,
    GINI,
    MATRIX,
    RULE,
    TREE_AND_FOREST,
    COSTS,
    VERDICT,
]
