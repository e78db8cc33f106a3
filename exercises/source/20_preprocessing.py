"""Exercises for lesson 20."""

import numpy as np

from classroom.problems import mistakes as m
from classroom.problems.kinds import Choice, Function, Hand, Mistake, Value, numerals, table

TITLE = "20장 연습 문제: 전처리"
INTRO = "표를 고르고 고친 뒤, 학습용에서 구한 값으로 채우고 바꾸고 크기를 맞춥니다. (약 60분)"

SELECTING = "20장 「loc으로 고르고 drop으로 빼기」"
FILLING = "20장 「결측값 채우기」"
SCALING = "20장 「스케일링」"
NEIGHBOURS = "20장 「스케일링이 필요한 모델」"

PREPARED_ON_ALL = Mistake(
    "prepared-on-all-rows",
    "평가용까지 넣어 전처리의 값을 구함",
    "학습용과 평가용을 합쳐서 전처리에 쓸 값을 구했습니다. 평가용은 미리 볼 수 없는 데이터입니다.",
    "20장 「전처리보다 나누기가 먼저입니다」",
)
NOT_SCALED = Mistake(
    "neighbours-not-scaled",
    "스케일링 없이 이웃을 찾음",
    "스케일링하지 않은 값으로 이웃을 찾았습니다. 그러면 숫자가 크게 퍼진 열이 이웃을 정합니다.",
    SCALING,
)
BY_VARIANCE = Mistake(
    "variance-for-deviation",
    "표준편차 대신 분산",
    "분산으로 나누었습니다. 분산은 단위가 제곱이어서 한 단계가 더 필요합니다.",
)


def load_hotel():
    from helpers import load

    hotel = load("hotel")
    hotel["식사"].value_counts()


def family_meals(hotel):
    long_family = (hotel["숙박일수"] >= 7) & (hotel["어린이"] >= 1)
    meals = hotel.loc[long_family, "식사"].map({"미포함": 0, "조식": 1, "2식": 2, "3식": 3})
    return meals.mean()


def mean_meals(hotel, rows="숙박일수 >= 7 and 어린이 >= 1", without=None):
    counts = {name: n for n, name in enumerate(["미포함", "조식", "2식", "3식"]) if name != without}
    return hotel.query(rows)["식사"].map(counts).mean()


SELECT = Value(
    id="20-1",
    title="행을 고르고 값 바꾸기",
    level="기초",
    see=SELECTING,
    statement="""
        `hotel`은 한 행이 예약 한 건인 표입니다. `숙박일수`가 7 이상**이고** `어린이`가 1 이상인
        예약은 하루에 평균 몇 끼를 신청했는지 구해 `family_meals`에 담으세요.

        `식사` 열은 글자입니다. 미포함은 0끼, 조식은 1끼, 2식은 2끼, 3식은 3끼로 칩니다.
    """,
    hints=[
        '조건을 각각 괄호로 싸서 `&`로 잇고, `hotel.loc[조건, "식사"]`로 고릅니다.',
        '고른 열에 `.map({"미포함": 0, …})`을 붙이고 평균을 냅니다. 네 범주를 모두 적으세요.',
    ],
    explanation="""
        평균 {{answer}}끼입니다. 대응표에서 범주 하나를 빠뜨리면 그 행은 결측값이 되고, `mean`은
        결측값을 말없이 건너뜁니다. `meals.isna().any()`가 거짓인지 확인하는 습관을 들이세요.
    """,
    given=load_hotel,
    reference=family_meals,
    alternative=lambda hotel: mean_meals(hotel, "숙박일수 > 6 and 어린이 > 0"),
    mistakes={
        m.NO_FILTER: lambda hotel: mean_meals(hotel, "숙박일수 > 0"),
        Mistake(
            "or-for-and",
            "'그리고' 대신 '또는'",
            "두 조건 가운데 하나만 맞는 예약도 골랐습니다. `|`는 '또는'입니다.",
        ): lambda hotel: mean_meals(hotel, "숙박일수 >= 7 or 어린이 >= 1"),
        Mistake(
            "over-for-at-least",
            "'이상' 대신 '초과'",
            "꼭 7박인 예약이 빠졌습니다. '이상'은 그 값도 포함합니다.",
        ): lambda hotel: mean_meals(hotel, "숙박일수 > 7 and 어린이 >= 1"),
        Mistake(
            "level-not-mapped",
            "대응표에서 범주를 빠뜨림",
            "미포함인 예약이 평균에서 빠졌습니다. 대응표에 없는 범주는 결측값이 됩니다.",
            "20장 「map으로 값 바꾸기」",
        ): lambda hotel: mean_meals(hotel, without="미포함"),
    },
)


def gap_columns(data):
    return [name for name in data.columns if data[name].isna().any()]


def gappy_tables():
    import pandas as pd

    return [
        (pd.DataFrame({"거리": [1, None], "금액": [8, 9]}),),
        (pd.DataFrame({"날씨": ["비", None], "수량": [0, 2], "메모": [None, None]}),),
        (pd.DataFrame({"수량": [1, 2]}),),
    ]


FIND_GAPS = Function(
    id="20-2",
    title="빈칸이 있는 열 찾기",
    level="기초",
    see="20장 「컴프리헨션으로 리스트 만들기」",
    statement="""
        표 `data`를 받아, 결측값이 **하나라도** 있는 열의 이름을 표에 놓인 순서대로 리스트에 담아
        반환하는 함수 `gap_columns`를 만드세요. 그런 열이 없으면 빈 리스트를 반환합니다.
        열 이름의 목록은 `data.columns`입니다. 컴프리헨션을 쓰면 한 줄로 됩니다.
    """,
    hints=[
        "열 하나에 결측값이 있는지는 `data[name].isna()`에 무엇을 붙이면 알 수 있을지 생각하세요.",
        "`[name for name in data.columns if 조건]`의 조건 자리에 `any`로 끝나는 식을 넣습니다.",
    ],
    explanation="""
        `isna()`가 칸마다 답한 참과 거짓을 `any()`가 하나로 줄입니다. `all()`은 모든 칸이 비어야
        참이므로 통째로 빈 열만 찾습니다.
    """,
    reference=gap_columns,
    alternative=lambda data: list(data.columns[data.count() < len(data)]),
    cases=gappy_tables,
    mistakes={
        Mistake(
            "all-for-any",
            "any 대신 all",
            "모든 칸이 빈 열만 찾았습니다. 한 칸만 비어도 찾아야 합니다.",
            SELECTING,
        ): lambda data: list(data.columns[data.isna().all()]),
        Mistake(
            "full-columns-listed",
            "빈칸이 없는 열을 고름",
            "빈칸이 없는 열을 골랐습니다. 조건이 뒤집히지 않았는지 보세요.",
        ): lambda data: list(data.columns[data.notna().all()]),
        Mistake(
            "flags-for-names",
            "이름 대신 참과 거짓",
            "열마다 참이나 거짓을 담았습니다. 담을 값은 맨 앞에, 조건은 `if` 뒤에 적습니다.",
        ): lambda data: data.isna().any().tolist(),
    },
)


def draw_ages(dice):
    known = dice.shuffled([*dice.shuffled(range(20, 45))[:4], dice.integer(65, 80)])
    later = dice.shuffled(range(40, 64))[:3]
    return {
        "known": known,
        "later": later,
        "train_row": f"{numerals(known[:3])}, 빈칸, {numerals(known[3:])}",
        "test_row": f"{later[0]}, 빈칸, {numerals(later[1:])}",
    }


def age_fill(known):
    in_order = sorted(known)  # 빈칸을 뺀 학습용의 나이
    return in_order[2]


FILL_BY_HAND = Hand(
    id="20-3",
    title="빈칸에 들어갈 값",
    level="기초",
    see=FILLING,
    statement="""
        회원의 나이(세)에 빈칸이 있습니다.

        - 학습용: {{train_row}}
        - 평가용: {{test_row}}

        결측값을 중앙값으로 채우기로 했습니다. **평가용**의 빈칸에 들어갈 값을 손으로 구해
        `age_fill`에 담으세요.
    """,
    hints=[
        "채울 값을 어느 데이터에서 구해야 하는지부터 정하세요.",
        "학습용에서 빈칸을 뺀 다섯 값을 크기순으로 늘어놓고 한가운데를 봅니다.",
    ],
    explanation="학습용의 빈칸에도 평가용의 빈칸에도 이 값을 넣습니다.",
    working=lambda known: [
        f"학습용에서 빈칸을 빼고 크기순으로 늘어놓으면 {numerals(sorted(known))}입니다.",
        f"다섯 값의 한가운데는 셋째 값인 {age_fill(known)}입니다.",
    ],
    draw=draw_ages,
    decimals=1,
    reference=age_fill,
    alternative=lambda known: float(np.median(known)),
    mistakes={
        Mistake(
            "filled-from-test",
            "평가용에서 채울 값을 구함",
            "평가용의 중앙값입니다. 새 회원이 한 명씩 온다면 그 값을 구할 수 있을지 생각해 보세요.",
        ): lambda later: np.median(later),
        PREPARED_ON_ALL: lambda known, later: np.median(known + later),
        m.MEAN_FOR_MEDIAN.saying(
            "평균을 구했습니다. 중앙값은 크기순으로 늘어놓았을 때의 한가운데입니다."
        ): lambda known: np.mean(known),
        Mistake(
            "gap-counted-as-zero",
            "빈칸을 0으로 셈",
            "빈칸을 0으로 치고 중앙값을 구했습니다. 빈칸은 0세가 아니라 모르는 값입니다.",
        ): lambda known: np.median([0, *known]),
    },
)


def draw_areas(dice):
    low, width = dice.integer(20, 60, 5), dice.pick([20, 40, 50, 100])
    inside = dice.shuffled(range(low + 2, low + width, 2))[:3]
    areas = dice.shuffled([low, low + width, *inside[:2]])
    fresh = [inside[2], low + width + dice.integer(4, 18, 2)]
    return {
        "areas": areas,
        "fresh": fresh,
        "train_row": numerals(areas),
        "test_row": numerals(fresh),
    }


def scaled_areas(areas, fresh):
    low, high = min(areas), max(areas)
    return (fresh[0] - low) / (high - low), (fresh[1] - low) / (high - low)


def min_max_steps(areas, fresh):
    low, width = min(areas), max(areas) - min(areas)
    return [
        f"학습용의 최댓값에서 최솟값을 빼면 {max(areas)} − {low} = {width}입니다.",
        *(
            f"{area}㎡는 ({area} − {low}) ÷ {width} = {numerals((area - low) / width)}입니다."
            for area in fresh
        ),
    ]


MIN_MAX_BY_HAND = Hand(
    id="20-4",
    title="손으로 하는 정규화",
    level="기초",
    see=SCALING,
    statement="""
        집의 면적(㎡)을 최소-최대 정규화합니다.

        - 학습용: {{train_row}}
        - 평가용: {{test_row}}

        평가용의 두 값이 각각 얼마가 되는지 손으로 구해, 적힌 순서대로 `scaled_areas`에 담으세요.
    """,
    hints=[
        "최솟값과 최댓값은 학습용에서만 찾습니다.",
        "값에서 최솟값을 빼고 (최댓값 − 최솟값)으로 나눕니다. 결과가 1을 넘을 수도 있습니다.",
    ],
    explanation="둘째 집은 학습용의 어느 집보다도 넓어서 1을 넘습니다. 그대로 모델에 넣습니다.",
    working=min_max_steps,
    draw=draw_areas,
    placeholder="(..., ...)",
    reference=scaled_areas,
    alternative=lambda areas, fresh: np.subtract(fresh, min(areas)) / np.ptp(areas),
    mistakes={
        Mistake(
            "test-scaled-separately",
            "평가용을 따로 스케일링",
            "평가용 자신의 최솟값과 최댓값을 썼습니다. 그러면 어떤 두 집이 와도 0과 1이 됩니다.",
        ): lambda fresh: scaled_areas(fresh, fresh),
        PREPARED_ON_ALL: lambda areas, fresh: scaled_areas(areas + fresh, fresh),
        Mistake(
            "divided-by-maximum",
            "범위 대신 최댓값으로 나눔",
            "최댓값으로 나누었습니다. 학습용의 최댓값을 넣으면 1이 나오는 식인지 확인해 보세요.",
        ): lambda areas, fresh: np.subtract(fresh, min(areas)) / max(areas),
        Mistake(
            "minmax-clipped",
            "변환한 값을 0과 1 사이로 자름",
            "둘째 값을 1에서 잘랐습니다. 0과 1 사이에 꼭 드는 것은 학습용의 값뿐입니다.",
        ): lambda areas, fresh: np.minimum(scaled_areas(areas, fresh), 1),
    },
)


WHO_NEEDS_IT = Choice(
    id="20-5",
    title="표준화해도 그대로인 점수",
    level="기초",
    see=NEIGHBOURS,
    name="rescale_choice",
    statement="""
        면적(㎡)과 방의 수로 집값을 예측합니다. 두 열을 표준화하고 다시 학습시켰더니
        최근접 이웃의 MAE는 달라졌는데 트리의 MAE는 그대로입니다. 그 이유를 고르세요.
    """,
    hints=[
        "면적이 85㎡ 이하인지 물으면 어느 집들이 '예'라고 답하는지 떠올려 보세요.",
        "표준화한 면적으로도 똑같은 집들을 가려내는 질문을 만들 수 있는지 따져 보세요.",
    ],
    explanation="최근접 이웃은 여러 열의 차이를 한데 더하므로 열의 크기에 휘둘립니다.",
    right={
        "표준화해도 열 안에서 값의 순서가 그대로이기 때문입니다.": (
            "질문에 든 숫자만 바뀔 뿐, 같은 집들이 '예'라고 답합니다."
        ),
    },
    wrong={
        "트리의 점수도 달라져야 하므로 코드에 잘못이 있습니다.": Mistake(
            "tree-needs-scaling",
            "트리에도 스케일링이 필요하다고 봄",
            "잘못이 없어도 이렇게 됩니다. 트리의 질문 하나에는 열이 하나만 들어갑니다.",
        ),
        "트리가 학습하기 전에 스스로 표준화하기 때문입니다.": Mistake(
            "tree-scales-itself",
            "트리가 스스로 스케일링한다고 봄",
            "트리는 받은 값을 그대로 씁니다. 면적과 방의 수를 서로 비교할 일이 있는지 보세요.",
        ),
        "트리는 숫자가 큰 열인 면적만 보기 때문입니다.": Mistake(
            "tree-prefers-large-columns",
            "트리가 숫자가 큰 열만 쓴다고 봄",
            "숫자가 큰 열에 끌려가는 것은 스케일링하지 않은 최근접 이웃입니다.",
            SCALING,
        ),
    },
)


def draw_minutes(dice):
    mean, step = dice.integer(25, 45), dice.pick([1, 2, 4, 5])
    gaps = dice.shuffled([-3 * step, -step, 0, step, 3 * step])
    minutes = [mean + gap for gap in gaps]
    new = mean + step * dice.pick([-4, -3, -2, 3, 4, 5, 6])
    rows = {"주문": "ABCDE", "배달 시간(분)": minutes}
    return {"minutes": minutes, "new": new, "table": table(rows)}


def standardizing_steps(minutes, new):
    mean, variance, deviation = np.mean(minutes), np.var(minutes), numerals(np.std(minutes))
    gaps = np.subtract(minutes, mean)
    return [
        f"평균은 {sum(minutes)} ÷ 5 = {numerals(mean)}입니다.",
        f"평균과의 차이는 {numerals(gaps)}입니다.",
        f"분산은 ({numerals(gaps**2, ' + ')}) ÷ 5 = {numerals(variance)}입니다.",
        f"표준편차는 그 제곱근인 {deviation}입니다.",
        f"표준화한 값은 ({new} − {numerals(mean)}) ÷ {deviation} = "
        f"{numerals(standard_minutes(minutes, new))}입니다.",
    ]


def standard_minutes(minutes, new):
    mean = sum(minutes) / 5
    variance = sum((value - mean) ** 2 for value in minutes) / 5
    return (new - mean) / variance**0.5


STANDARDIZE_BY_HAND = Hand(
    id="20-6",
    title="손으로 하는 표준화",
    level="응용",
    see=SCALING,
    statement="""
        학습용 주문 다섯 건입니다.

        {{table}}

        이 다섯 건으로 `StandardScaler`를 `fit`했습니다. 새 주문의 {{new}}분을 `transform`하면
        얼마가 되는지 손으로 구해 `standard_minutes`에 담으세요.
    """,
    hints=[
        "학습용의 평균을 구하고, 다섯 값이 평균에서 얼마씩 떨어져 있는지 적어 보세요.",
        "그 차이를 제곱해 평균하면 분산이고, 분산의 제곱근이 표준편차입니다.",
        "새 값에서 평균을 빼고 표준편차로 나눕니다.",
    ],
    explanation="""
        pandas의 `std`와 `describe`는 개수보다 하나 적은 수로 나누므로 표준편차가 조금 큽니다.
    """,
    working=standardizing_steps,
    draw=draw_minutes,
    reference=standard_minutes,
    alternative=lambda minutes, new: (new - np.mean(minutes)) / np.std(minutes),
    mistakes={
        BY_VARIANCE: lambda minutes, new: (new - np.mean(minutes)) / np.var(minutes),
        m.N_MINUS_ONE.saying(
            "분산을 구할 때 4로 나누었습니다. pandas의 `std`와 달리 `StandardScaler`는 개수 "
            "그대로 나눕니다."
        ): lambda minutes, new: (new - np.mean(minutes)) / np.std(minutes, ddof=1),
        Mistake(
            "min-max-for-standard",
            "표준화 대신 정규화",
            "최소-최대 정규화를 했습니다. 표준화는 평균과 표준편차를 씁니다.",
        ): lambda minutes, new: (new - min(minutes)) / np.ptp(minutes),
        Mistake(
            "standardized-backwards",
            "평균에서 값을 뺌",
            "부호가 반대입니다. 평균보다 큰 값은 표준화하면 양수가 됩니다.",
        ): lambda minutes, new: -standard_minutes(minutes, new),
    },
)


def dummies_like(train, test):
    import pandas as pd

    columns = pd.get_dummies(train).columns
    return pd.get_dummies(test, dtype=int).reindex(columns=columns, fill_value=0)


def own_dummies(train, test):
    import pandas as pd

    return pd.get_dummies(test, dtype=int)


def dummies_by_comparing(train, test):
    columns = {f"날씨_{name}": test["날씨"] == name for name in train["날씨"]}
    return test.drop(columns="날씨").assign(**columns)


def dummies_of_both(train, test):
    import pandas as pd

    return pd.get_dummies(pd.concat([train, test]), dtype=int).iloc[len(train) :]


def weather_tables():
    import pandas as pd

    def orders(*weather):
        return pd.DataFrame({"거리": range(1, len(weather) + 1), "날씨": weather})

    return [
        (orders("맑음", "비"), orders("비")),
        (orders("맑음", "비"), orders("눈", "맑음")),
        (orders(*"흐림 맑음 비".split()), orders(*"비 흐림 맑음 비".split())),
    ]


ALIGN_DUMMIES = Function(
    id="20-7",
    title="날마다 열이 달라지는 함수 고치기",
    level="응용",
    see="20장 「범주를 숫자로 바꾸기」",
    statement="""
        아래의 `dummies_like`는 `거리`와 `날씨` 열이 있는 평가용 표 `test`를 가변수화해 반환합니다.
        그런데 비 오는 날의 주문만 넣으면 열이 모자라서, `train`으로 학습한 모델에 넣을 수 없습니다.

        반환하는 표의 열이 **`train`을 가변수화했을 때의 열과 똑같도록** 고치세요. `test`에 없는
        범주의 열은 0으로 채우고, `train`에 없던 범주의 열은 만들지 않습니다. 첫 열은 빼지 않습니다.
    """,
    hints=[
        "지금은 `train`을 전혀 쓰지 않습니다. 있어야 할 열의 목록을 `train`에서 구하세요.",
        "`표.reindex(columns=열의 목록)`은 없는 열을 결측값으로 둡니다. 인자를 하나 더 주세요.",
    ],
    explanation="""
        어떤 열을 만들지도 학습용에서 구하는 값입니다. 처음 보는 날씨는 모든 날씨 열이 0인 행이
        됩니다. `OneHotEncoder(handle_unknown="ignore")`가 하는 일과 같습니다.
    """,
    reference=dummies_like,
    bug=own_dummies,
    alternative=dummies_by_comparing,
    cases=weather_tables,
    mistakes={
        Mistake(
            "absent-level-left-missing",
            "없는 범주의 열을 결측값으로 둠",
            "`test`에 없는 범주의 열이 결측값입니다. 그 날씨가 아니라는 뜻의 값을 넣으세요.",
        ): lambda train, test: own_dummies(train, test).reindex(
            columns=own_dummies(train, train).columns
        ),
        PREPARED_ON_ALL.saying(
            "두 표의 범주를 합쳐서 열을 만들었습니다. 학습용에 없던 열은 모델이 받지 못합니다."
        ): dummies_of_both,
        Mistake(
            "train-returned-for-test",
            "평가용 대신 학습용을 반환",
            "`train`을 가변수화해 반환했습니다. `train`에서는 열의 목록만 가져옵니다.",
        ): lambda train, test: own_dummies(train, train),
    },
)


def split_by_arrival():
    from helpers import load

    penguins = load("penguins").dropna(subset="몸무게")
    features = ["부리길이", "부리두께", "날개길이"]
    is_new = penguins["섬"] == "토거센"
    measured, arrived = penguins.loc[~is_new], penguins.loc[is_new]


def arrival_mae(measured, arrived, features):
    from sklearn.neighbors import KNeighborsRegressor
    from sklearn.preprocessing import StandardScaler

    scaler = StandardScaler()
    train_scaled = scaler.fit_transform(measured[features])
    test_scaled = scaler.transform(arrived[features])
    model = KNeighborsRegressor().fit(train_scaled, measured["몸무게"])
    return (arrived["몸무게"] - model.predict(test_scaled)).abs().mean()


def careless_arrival_mae(measured, arrived, features):
    from sklearn.neighbors import KNeighborsRegressor
    from sklearn.preprocessing import StandardScaler

    scaler = StandardScaler()
    train_scaled = scaler.fit_transform(measured[features])
    test_scaled = scaler.fit_transform(arrived[features])
    model = KNeighborsRegressor().fit(train_scaled, measured["몸무게"])
    return (arrived["몸무게"] - model.predict(test_scaled)).abs().mean()


def weight_mae(train, test, prepare, prepare_test=None):
    """The MAE of five neighbours on three lengths, prepared by the given functions."""
    from sklearn.neighbors import KNeighborsRegressor

    lengths = ["부리길이", "부리두께", "날개길이"]
    model = KNeighborsRegressor().fit(prepare(train[lengths]), train["몸무게"])
    return (test["몸무게"] - model.predict((prepare_test or prepare)(test[lengths]))).abs().mean()


def untouched(x):
    return x


def standardized_as(rows):
    return lambda x: (x - rows[x.columns].mean()) / rows[x.columns].std(ddof=0)


FIND_BUG = Value(
    id="20-8",
    title="새 펭귄에서만 크게 틀리는 코드",
    level="응용",
    see="20장 「흔한 실수」",
    statement="""
        몸무게를 재어 둔 펭귄 `measured`로 최근접 이웃을 학습시켜, 한 섬에서 새로 온 펭귄
        `arrived`의 몸무게(g)를 예측합니다. 아래 코드는 오류 없이 돌아가지만 너무 무겁게 예측합니다.

        잘못된 한 곳을 고쳐, 표준화를 바르게 했을 때의 MAE가 `arrival_mae`에 담기게 하세요.
    """,
    hints=[
        "`test_scaled.mean(axis=0)`을 출력해 보세요. 평가용의 평균까지 0이면 이상합니다.",
        "`scaler`가 평균과 표준편차를 몇 번 구하는지 세어 보세요.",
    ],
    explanation="""
        평가용에는 `transform`만 씁니다. 고치면 MAE가 {{answer}}g입니다. 이 섬의 펭귄은 몸집이 작은
        편인데, 그들끼리 다시 표준화하면 보통 크기로 보여서 더 무거운 펭귄이 이웃으로 뽑힙니다.
    """,
    given=split_by_arrival,
    decimals=1,
    reference=arrival_mae,
    bug=careless_arrival_mae,
    alternative=lambda measured, arrived: weight_mae(measured, arrived, standardized_as(measured)),
    mistakes={
        Mistake(
            "scaled-on-one-side",
            "학습과 예측 가운데 한쪽만 스케일링",
            "학습용만 표준화하고 평가용은 그대로 넣었습니다. 양쪽에 같은 전처리를 해야 합니다.",
        ): lambda measured, arrived: weight_mae(
            measured, arrived, standardized_as(measured), untouched
        ),
        NOT_SCALED: lambda measured, arrived: weight_mae(measured, arrived, untouched),
        PREPARED_ON_ALL: lambda measured, arrived, penguins: weight_mae(
            measured, arrived, standardized_as(penguins)
        ),
    },
)


def split_with_gaps():
    from sklearn.model_selection import train_test_split

    from helpers import load

    birds = load("penguins").dropna(subset="몸무게")
    birds.loc[birds.index % 7 == 0, "날개길이"] = np.nan  # 연습을 위해 일부를 지웁니다
    x, y = birds[["부리길이", "부리두께", "날개길이"]], birds["몸무게"]
    x_train, x_test, y_train, y_test = train_test_split(x, y, test_size=0.3, random_state=1)


def pipeline_mae(x_train, x_test, y_train, y_test):
    from sklearn.impute import SimpleImputer
    from sklearn.neighbors import KNeighborsRegressor
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import MinMaxScaler

    imputer = SimpleImputer(strategy="median")
    pipeline = make_pipeline(imputer, MinMaxScaler(), KNeighborsRegressor())
    pipeline.fit(x_train, y_train)
    return (y_test - pipeline.predict(x_test)).abs().mean()


def by_steps(fill="median", shift=np.min, spread=np.ptp):
    """The pipeline's work written out, so that one step at a time can be changed."""

    def score(x_train, x_test, y_train, y_test):
        from sklearn.neighbors import KNeighborsRegressor

        train, test = (x.fillna(x_train.agg(fill)).to_numpy() for x in (x_train, x_test))
        low, width = shift(train, axis=0), spread(train, axis=0)
        model = KNeighborsRegressor().fit((train - low) / width, y_train)
        return (y_test - model.predict((test - low) / width)).abs().mean()

    return score


PIPELINE = Value(
    id="20-9",
    title="파이프라인으로 묶기",
    level="응용",
    see="20장 「파이프라인」",
    statement="""
        펭귄의 몸무게(g)를 예측합니다. `x_train`과 `x_test`의 `날개길이`에는 빈칸이 있습니다.
        다음 세 단계를 차례로 이은 파이프라인을 학습용으로 학습시키고, **평가용** MAE를
        `pipeline_mae`에 담으세요.

        1. 결측값을 **중앙값**으로 채웁니다.
        2. **최소-최대 정규화**를 합니다.
        3. 기본 설정의 `KNeighborsRegressor`로 예측합니다.
    """,
    hints=[
        "`SimpleImputer`는 `sklearn.impute`에, `MinMaxScaler`는 `sklearn.preprocessing`에, "
        "`make_pipeline`은 `sklearn.pipeline`에, 모델은 `sklearn.neighbors`에 있습니다.",
        "`make_pipeline`에 세 단계를 순서대로 넣고, `fit`에는 학습용을, `predict`에는 `x_test`를 "
        "그대로 넘깁니다.",
    ],
    explanation="""
        MAE는 {{answer}}g입니다. `x_test`는 빈칸이 있는 채로 넘깁니다. 파이프라인이 학습용의
        중앙값으로 채우고 학습용의 범위로 정규화한 뒤에 예측합니다.
    """,
    given=split_with_gaps,
    decimals=1,
    reference=pipeline_mae,
    alternative=by_steps(),
    mistakes={
        m.MEAN_FOR_MEDIAN.at(FILLING).saying(
            "평균으로 채웠습니다. `SimpleImputer`는 `strategy`를 주지 않으면 평균을 씁니다."
        ): by_steps(fill="mean"),
        Mistake(
            "standard-for-min-max",
            "정규화 대신 표준화",
            "표준화를 했습니다. 이 문제는 최솟값을 0, 최댓값을 1로 옮기는 스케일링을 씁니다.",
            SCALING,
        ): by_steps(shift=np.mean, spread=np.std),
        NOT_SCALED: by_steps(spread=lambda x, axis: 1),
        m.SCORED_ON_TRAINING: lambda x_train, y_train: pipeline_mae(
            x_train, x_train, y_train, y_train
        ),
    },
)


def nearest_answer(rows, answers, new):
    mean, deviation = rows.mean(axis=0), rows.std(axis=0)
    rows_scaled, new_scaled = (rows - mean) / deviation, (new - mean) / deviation
    squares = ((rows_scaled - new_scaled) ** 2).sum(axis=1)
    return answers[squares.argmin()]


def nearest_by(spread):
    return lambda rows, answers, new: answers[(((rows - new) / spread(rows)) ** 2).sum(1).argmin()]


def random_orders(dice):
    size = dice.integer(4, 7)
    cells = np.c_[dice.reals(0, 9, size + 1), dice.reals(0, 90, size + 1)]
    return cells[1:], dice.shuffled(range(10, 50))[:size], cells[0]


OWN_NEIGHBOUR = Function(
    id="20-10",
    title="최근접 이웃 직접 만들기",
    level="도전",
    see=SCALING,
    statement="""
        가장 가까운 학습용 행 **하나**의 답을 반환하는 함수 `nearest_answer`를 만드세요.

        - `rows`는 학습용의 독립변수(2차원 배열), `answers`는 각 행의 답, `new`는 새 행입니다.
        - 먼저 `rows`의 평균과 표준편차로 **열마다 표준화**합니다. 값이 모두 같은 열은 없습니다.
        - 열마다 차이를 제곱해 더한 값이 가장 작은 행을 찾습니다. 동점은 없습니다.

        배열의 `mean`, `std`, `sum`에 `axis=0`을 주면 열마다, `axis=1`을 주면 행마다 계산합니다.
        `argmin()`은 가장 작은 값이 놓인 자리를 알려 줍니다. 강의의 세 주문과 5km, 20,000원인 새
        주문을 넣으면 35를 반환합니다.
    """,
    hints=[
        "`rows`와 `new`를 **같은** 평균과 표준편차로 바꿉니다.",
        "바꾼 `rows`에서 바꾼 `new`를 빼면 모든 행에서 한꺼번에 빠집니다. 제곱해 행마다 더하세요.",
        "그 합의 `argmin()`이 가장 가까운 행의 자리입니다. `answers`에서 그 자리의 값을 꺼냅니다.",
    ],
    explanation="""
        `StandardScaler`와 `KNeighborsRegressor(n_neighbors=1)`을 이은 파이프라인과 답이 같습니다.
        두 행의 차이를 구할 때 평균은 지워지므로, 이웃을 바꾸는 것은 표준편차로 나누는 단계입니다.
    """,
    reference=nearest_answer,
    alternative=nearest_by(lambda rows: rows.std(axis=0, ddof=1)),
    cases=[
        (np.array([[1.0, 21000], [5, 30000], [2, 10000]]), [15, 35, 18], [5.0, 20000.0]),
        (np.array([[1.0, 10], [3, 90], [5, 50]]), [12, 24, 30], [4.5, 90.0]),
    ],
    random_case=random_orders,
    mistakes={
        NOT_SCALED.saying(
            "스케일링하지 않았을 때와 같은 이웃입니다. 표준편차를 열마다 따로 구했는지 보세요."
        ): nearest_by(lambda rows: 1),
        BY_VARIANCE: nearest_by(lambda rows: rows.var(axis=0)),
        Mistake(
            "scaled-on-one-side",
            "학습과 예측 가운데 한쪽만 스케일링",
            "`rows`만 표준화했습니다. `new`도 같은 값으로 바꾸어야 서로 비교할 수 있습니다.",
        ): lambda rows, answers, new: nearest_by(lambda rows: 1)(
            (rows - rows.mean(axis=0)) / rows.std(axis=0), answers, new
        ),
        Mistake(
            "position-for-answer",
            "답 대신 이웃의 자리",
            "이웃은 바르게 찾았지만 그 자리를 반환했습니다. 그 행의 답을 반환하세요.",
        ): lambda rows, answers, new: nearest_answer(rows, range(len(rows)), new),
    },
)

PROBLEMS = [
    SELECT,
    FIND_GAPS,
    FILL_BY_HAND,
    MIN_MAX_BY_HAND,
    WHO_NEEDS_IT,
    STANDARDIZE_BY_HAND,
    ALIGN_DUMMIES,
    FIND_BUG,
    PIPELINE,
    OWN_NEIGHBOUR,
]
