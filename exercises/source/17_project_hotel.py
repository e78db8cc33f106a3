"""The regression project: a hotel's room rates, from loading the data to a recommendation."""

from dataclasses import replace

from classroom.problems import mistakes as m
from classroom.problems.kinds import FIVE_STEPS, Choice, Mistake, Predictions, Value, Written

from .blocks import LEAKS, STEPS, load_hotel

TITLE = "종합실습: 호텔 객실요금 예측"
INTRO = """포르투갈의 한 리조트 호텔은 예약 문의가 오면 작년 같은 달의 평균 요금을 예상 요금으로
안내합니다. 예약 조건까지 보는 모델로 바꾸면 더 정확해질까요?

환경 준비 → 데이터 이해 → 데이터 준비 → 모델링 → 평가의 순서로 이 질문에 답합니다. 종속변수는 1박
요금인 `객실요금`(유로)이고, 주된 지표는 MAE입니다. 2017년 7월과 8월에 도착한 예약은 평가용으로
남겨 둡니다. 15장까지 읽고 시작하세요. (약 90분, 100점)"""

TIME = "15장 「시간 순서로 나누기」"
DUMMIES = "7장 「가변수화」"
BIAS = "15장 「오차에서 원인 찾기」"

ORIGINALS_COUNTED = Mistake(
    "originals-counted-as-duplicates",
    "처음 나온 행도 중복으로 셈",
    "똑같은 행들 가운데 처음 나온 것까지 세었습니다. 앞에 같은 행이 있는 것만 셉니다.",
)


def split_hotel():
    from helpers import load

    hotel = load("hotel")
    is_past = hotel["도착일"] < "2017-07-01"
    train, test = hotel[is_past], hotel[~is_past]


def hotel_overview():
    from helpers import load

    hotel = load("hotel")
    return len(hotel), hotel.isna().any(axis=1).sum(), hotel.duplicated().sum()


def bookings():
    from helpers import load

    return load("hotel")


def overview_by_dropping():
    hotel = bookings()
    return [len(hotel), *(len(hotel) - len(t) for t in (hotel.dropna(), hotel.drop_duplicates()))]


FIRST_LOAD = Value(
    id="17-1",
    title="환경 준비: 예약 기록 불러오기",
    level="기초",
    points=5,
    see="15장 「점수를 보기 전에 정할 것」",
    statement="""
        1박 요금을 예측해 달라며 한 호텔이 예약 기록을 보내왔습니다. `helpers`의 `load`로
        `"hotel"`을 불러와 상태부터 확인합니다. 한 행이 예약 한 건입니다.

        `(전체 행 수, 결측값이 하나라도 있는 행 수, 중복 행 수)`를 `hotel_overview`에 담으세요.
        결측값은 `.isna()`로 찾습니다. 중복 행은 **앞에 나온** 행과 모든 열이 같은 행이고,
        `.duplicated()`가 그런 행에 `True`를 돌려줍니다. `.any()`는 `True`가 하나라도 있는지 알려
        줍니다.
    """,
    hints=[
        '`from helpers import load` 뒤에 `hotel = load("hotel")`로 시작합니다. `True`와 '
        "`False`에 `.sum()`을 하면 `True`의 개수가 나옵니다.",
        "`hotel.isna().any(axis=1)`은 행마다 결측값이 있는지 알려 줍니다.",
    ],
    explanation="""
        답은 {{answer}}입니다. 결측값은 모두 `국적`에 있습니다. 중복 행은 한 일행이 같은 조건으로
        여러 객실을 잡은 것일 수 있어서 지우지 않겠습니다. 다만 행을 무작위로 나누면 똑같은 행이
        학습용과 평가용 양쪽에 들어가 점수가 부풀려집니다. 도착일로 나누면 그런 일이 없습니다.
    """,
    placeholder="(..., ..., ...)",
    reference=hotel_overview,
    alternative=overview_by_dropping,
    mistakes={
        ORIGINALS_COUNTED: lambda: (*hotel_overview()[:2], bookings().duplicated(keep=False).sum()),
        Mistake(
            "columns-counted-for-rows",
            "행 대신 열을 셈",
            "결측값이 있는 열을 세었습니다. 행마다 확인하려면 `axis=1`이 필요합니다.",
        ): lambda: (len(bookings()), bookings().isna().any().sum(), hotel_overview()[2]),
    },
)


def overview_by_columns():
    from helpers import load

    hotel = load("hotel")
    return len(hotel), hotel.isna().any().sum(), hotel.duplicated().sum()


def overview_with(gaps):
    rows, _, repeats = hotel_overview()
    return rows, gaps, repeats


# Only one column has gaps, so a count of rows could not be told from a count of cells.
LOAD = replace(
    FIRST_LOAD,
    version=2,
    earlier=FIRST_LOAD,
    statement=FIRST_LOAD.statement.replace("하나라도 있는 행 수", "하나라도 있는 열 수"),
    hints=[FIRST_LOAD.hints[0], "`hotel.isna().any()`는 열마다 결측값이 있는지 알려 줍니다."],
    reference=overview_by_columns,
    alternative=lambda: overview_with(bookings().shape[1] - bookings().dropna(axis=1).shape[1]),
    mistakes={
        ORIGINALS_COUNTED: lambda: (*overview_with(1)[:2], bookings().duplicated(keep=False).sum()),
        Mistake(
            "cells-counted-for-columns",
            "열 대신 칸이나 행을 셈",
            "비어 있는 칸이나 행의 수를 세었습니다. 둘째 값은 빈칸이 있는 열이 몇 개인지입니다.",
        ): lambda: overview_with(bookings().isna().sum().sum()),
    },
)


def monthly_rates(hotel):
    train = hotel[hotel["도착일"] < "2017-07-01"]
    return train.groupby("도착월")["객실요금"].mean()


def past_months(hotel):
    return hotel.query("도착일 < '2017-07-01'").groupby("도착월")["객실요금"]


SEASON = Value(
    id="17-2",
    title="데이터 이해: 요금은 철을 탑니다",
    level="기초",
    points=10,
    see=TIME,
    statement="""
        리조트의 요금이 계절에 따라 얼마나 다른지 봅니다. 2017년 7월부터는 평가용이므로 살펴볼 때도
        쓰지 않습니다.

        `hotel`에서 **`도착일`이 2017년 7월 1일보다 앞선 행만** 골라 `도착월`별 평균 `객실요금`을
        `monthly_rates`에 담으세요. 인덱스가 월(1~12)인 Series입니다. 다 구했으면
        `monthly_rates.plot()`으로 모양을 보세요.
    """,
    hints=[
        '날짜 열은 `hotel["도착일"] < "2017-07-01"`처럼 글자와 바로 비교할 수 있습니다.',
        '고른 행을 `.groupby("도착월")`로 묶고 `객실요금`의 평균을 냅니다.',
    ],
    explanation="""
        8월의 요금은 1월의 세 배가 넘고, 가을에 떨어졌다가 12월에 조금 오릅니다. 직선 하나로 그릴
        수 없는 모양이므로 선형 회귀에는 `도착월`을 가변수화해서 넣어야 합니다. 이 열두 숫자는
        호텔이 지금 손님에게 안내하는 요금이기도 합니다.
    """,
    given=load_hotel,
    reference=monthly_rates,
    alternative=lambda hotel: {month: r.sum() / len(r) for month, r in past_months(hotel)},
    mistakes={
        m.NO_FILTER.saying(
            "평가용 기간까지 넣어 계산했습니다. 7월과 8월의 평균에 평가용의 답이 섞였습니다."
        ): lambda hotel: hotel.groupby("도착월")["객실요금"].mean(),
        Mistake(
            "boundary-day-included",
            "경계의 날짜를 넣음",
            "7월 1일에 도착한 예약까지 들어갔습니다. 그날부터는 평가용입니다.",
        ): lambda hotel: hotel.query("도착일 <= '2017-07-01'").groupby("도착월")["객실요금"].mean(),
        m.SUM_FOR_MEAN: lambda hotel: past_months(hotel).sum(),
        m.MEDIAN_FOR_MEAN: lambda hotel: past_months(hotel).median(),
    },
)


KNOWN_IN_TIME = Mistake("known-column-as-leak", "미리 아는 열을 누수로 봄", "")

LEAK = Choice(
    id="17-3",
    title="데이터 이해: 쓰면 안 되는 열",
    level="기초",
    points=10,
    see=LEAKS,
    name="hotel_leak",
    statement="""
        모델은 손님이 예약 조건을 말한 직후, **1박 요금(`객실요금`)이 정해지기 전에** 쓰입니다.
        아래 셀로 데이터를 살펴보세요. 독립변수로 쓰면 데이터 누수가 되는 열을 고르세요.
    """,
    hints=[
        "열마다 '요금을 안내하는 시점에 이 값을 알 수 있는가?' 하고 물어보세요.",
        "처음 세 행에서, 두 열을 곱하거나 나누어 `객실요금`을 만들 수 있는지 보세요.",
    ],
    explanation="""
        `총결제액`을 `숙박일수`로 나누면 `객실요금`입니다. 이 열은 원래 기록에는 없고, 누수를
        찾는 연습을 위해 덧붙인 것입니다. 누수인지는 종속변수와 얼마나 닮았는지보다 **언제 알게
        되는 값인지**로 가립니다.
    """,
    given=load_hotel,
    right={"`총결제액`: 숙박 요금으로 낸 총액": "1박 요금이 정해진 뒤에야 생기는 값입니다."},
    wrong={
        "`도착월`: 손님이 도착하는 달": KNOWN_IN_TIME.saying(
            "요금과 관계가 깊지만 손님이 문의할 때 말해 주는 값입니다. 좋은 단서일 뿐입니다."
        ),
        "`예약선행일`: 예약한 날부터 도착일까지의 날수": KNOWN_IN_TIME.saying(
            "문의하는 날과 도착일을 알면 그 자리에서 셀 수 있습니다."
        ),
        "`숙박일수`: 예약한 숙박 일수": KNOWN_IN_TIME.saying(
            "며칠 묵을지는 손님이 문의할 때 말해 줍니다. 요금이 정해져야 생기는 값을 찾으세요."
        ),
        "`국적`: 손님의 나라. 일부는 비어 있음": Mistake(
            "missing-as-leak",
            "결측값을 누수로 봄",
            "결측값은 전처리해야 하지만, 그 때문에 답이 새어 들어오지는 않습니다.",
        ),
    },
)


def hotel_inputs(hotel):
    import pandas as pd

    x = hotel.drop(columns=["객실요금", "총결제액", "도착일", "국적"])
    categories = ["도착월", "식사", "예약경로", "객실유형"]
    return pd.get_dummies(x, columns=categories, drop_first=True, dtype=int)


def dummied(hotel, *, keep=(), month=True, drop_first=True):
    import pandas as pd

    x = hotel.drop(columns=list({"객실요금", "총결제액", "도착일", "국적"} - set(keep)))
    return pd.get_dummies(x.astype({"도착월": "category"} if month else {}), drop_first=drop_first)


PREPARE = Value(
    id="17-4",
    title="데이터 준비: 독립변수의 표 만들기",
    level="응용",
    points=10,
    see=DUMMIES,
    statement="""
        `hotel`의 모든 행으로 독립변수의 표를 만들어 `hotel_inputs`에 담으세요. DataFrame입니다.

        1. 종속변수 `객실요금`과, 요금이 정해진 뒤에야 알 수 있는 열 하나를 뺍니다.
        2. 나누는 데만 쓸 `도착일`과, 범주가 아주 많은 `국적`도 뺍니다.
        3. `도착월`과 남은 글자 열을 모두 가변수화하되, 열마다 첫 범주는 뺍니다.
    """,
    hints=[
        "`hotel.drop(columns=[...])`으로 네 열을 뺍니다. 남는 글자 열은 셋입니다.",
        "`도착월`은 숫자이므로 `pd.get_dummies`의 `columns`에 적어야 가변수화됩니다. 첫 범주는 "
        "`drop_first=True`로 뺍니다.",
    ],
    explanation="""
        여기서는 표 하나를 통째로 가변수화했습니다. 범주의 이름만 보므로 평가용의 요금이 새어 들지는
        않습니다. 모델을 실제로 쓸 때는 새 예약이 나중에 오므로, 7장처럼 학습용에서 열을 정하고 새
        데이터를 그 열에 맞춥니다. 맞추지 않으면 7월과 8월뿐인 표에는 다른 달의 열이 생기지
        않습니다.
    """,
    given=load_hotel,
    reference=hotel_inputs,
    alternative=lambda hotel: dummied(hotel),
    mistakes={
        Mistake(
            "number-not-dummied",
            "숫자로 된 열을 가변수화하지 않음",
            "`도착월`이 숫자 그대로 남았습니다. `pd.get_dummies`는 따로 말하지 않으면 숫자 열을 "
            "건드리지 않습니다.",
        ): lambda hotel: dummied(hotel, month=False),
        Mistake(
            "first-level-kept",
            "첫 범주의 열을 남김",
            "첫 범주의 열이 남아 있습니다. 나머지가 모두 0이면 첫 범주이므로 빼기로 했습니다.",
        ): lambda hotel: dummied(hotel, drop_first=False),
        m.LEAKAGE.at(LEAKS): lambda hotel: dummied(hotel, keep=["총결제액"]),
        m.TARGET_USED.at(LEAKS): lambda hotel: dummied(hotel, keep=["객실요금"]),
    },
)


def hotel_baselines(train, test):
    from helpers import mae

    actual = test["객실요금"]
    overall = [train["객실요금"].mean()] * len(test)
    same_month = test["도착월"].map(train.groupby("도착월")["객실요금"].mean())
    return mae(actual, overall), mae(actual, same_month)


def baselines_by_merge(train, test):
    joined = test.merge(train.groupby("도착월", as_index=False)["객실요금"].mean(), on="도착월")
    guesses = train["객실요금"].mean(), joined["객실요금_y"]
    return [(joined["객실요금_x"] - guess).abs().mean() for guess in guesses]


BASELINES = Value(
    id="17-5",
    title="모델링: 이겨야 할 상대",
    level="응용",
    points=10,
    see="7장 「지난주 같은 시각」",
    statement="""
        모델을 만들기 전에 기준 모델 둘을 세웁니다. 둘 다 학습용 `train`만 보고 `객실요금`을
        예측합니다.

        - **전체 평균**: 어느 예약에나 학습용의 평균 요금을 답합니다.
        - **지금 방식**: 학습용에서 `도착월`이 같은 예약의 평균 요금을 답합니다.

        평가용 `test`에서의 MAE를 `(전체 평균, 지금 방식)` 순서로 `hotel_baselines`에 담으세요.
        `열.map(Series)`는 열의 값마다 그 Series에서 같은 인덱스의 값을 찾아 줍니다.
    """,
    hints=[
        "평균은 `train`에서 구하고, 오차는 `test`에서 잽니다.",
        '월별 평균이 든 Series를 `test["도착월"].map(...)`에 넣으면 행마다 그 달의 평균이 '
        "붙습니다.",
    ],
    explanation="""
        답은 {{answer}}입니다. 평가용이 한여름이어서 전체 평균은 크게 빗나가고, 달만 보아도
        오차가 절반 아래로 줄어듭니다. 호텔이 방식을 바꾸려면 모델이 둘째 숫자를 이겨야 합니다.
    """,
    given=split_hotel,
    placeholder="(..., ...)",
    reference=hotel_baselines,
    alternative=baselines_by_merge,
    mistakes={
        Mistake(
            "fitted-on-test",
            "평가용 데이터로 학습",
            "평가용의 평균으로 평가용을 예측했습니다. 기준 모델도 평가용의 답은 보지 못합니다.",
        ): lambda test: hotel_baselines(test, test),
        Mistake(
            "mean-of-all-rows",
            "평가용까지 넣은 평균",
            "전체 데이터의 평균을 썼습니다. 그 안에는 평가용의 답이 들어 있습니다.",
        ): lambda hotel, test: hotel_baselines(hotel, test),
        m.SCORED_ON_TRAINING: lambda train: hotel_baselines(train, train),
        m.RESULTS_SWAPPED: lambda train, test: hotel_baselines(train, test)[::-1],
    },
)


def prepare_hotel():
    import pandas as pd

    from helpers import load

    hotel = load("hotel")
    features = ["도착월", "예약선행일", "성인", "어린이", "식사", "예약경로", "객실유형"]
    x, y = pd.get_dummies(hotel[features], dtype=int), hotel["객실요금"]
    is_past = hotel["도착일"] < "2017-07-01"
    x_train, x_test, y_train, y_test = x[is_past], x[~is_past], y[is_past], y[~is_past]


def rate_tree_maes(x_train, x_test, y_train, y_test, depth):
    # 1. 불러오기
    from sklearn.metrics import mean_absolute_error
    from sklearn.tree import DecisionTreeRegressor

    # 2. 선언하기
    model = DecisionTreeRegressor(max_depth=depth, random_state=1)
    # 3. 학습하기
    model.fit(x_train, y_train)
    # 4. 예측하기
    train_pred, test_pred = model.predict(x_train), model.predict(x_test)
    # 5. 평가하기
    return mean_absolute_error(y_train, train_pred), mean_absolute_error(y_test, test_pred)


def tree_maes(x, y, is_past, depth, *, on=None):
    from sklearn.tree import DecisionTreeRegressor

    on = is_past if on is None else on
    tree = DecisionTreeRegressor(max_depth=depth, random_state=1).fit(x[on], y[on])
    misses = (y - tree.predict(x)).abs()
    return misses[is_past].mean(), misses[~is_past].mean()


def tree_scores(x, y, is_past, depth):
    from sklearn.tree import DecisionTreeRegressor

    tree = DecisionTreeRegressor(max_depth=depth, random_state=1).fit(x[is_past], y[is_past])
    return [tree.score(x[rows], y[rows]) for rows in (is_past, ~is_past)]


FIRST_TREE = Value(
    id="17-6",
    title="모델링: 첫 번째 트리",
    level="응용",
    points=10,
    see=STEPS,
    statement="""
        아래 셀이 예약 기록을 시간 순서로 나누어 둡니다. 트리는 달을 구간으로 묶을 수 있으므로
        `도착월`은 숫자 그대로 두었습니다.

        `DecisionTreeRegressor(max_depth={{depth}}, random_state=1)`을 학습용으로 학습시키고,
        `(학습용 MAE, 평가용 MAE)`를 `rate_tree_maes`에 담으세요.
    """,
    hints=[
        "`fit`은 `x_train`과 `y_train`으로 한 번만 하고, `predict`는 두 번 합니다.",
        "`x_train`의 예측은 `y_train`과, `x_test`의 예측은 `y_test`와 맞춰 봅니다.",
    ],
    explanation="""
        두 MAE의 차이가 크지만 이것만으로 과적합이라고 할 수는 없습니다. 학습용에는
        요금이 싸고 고른 비수기가 많고, 평가용은 요금이 비싼 이듬해 여름뿐이어서 시험의
        난이도부터 다릅니다.
    """,
    draw=lambda dice: {"depth": dice.integer(5, 9)},
    given=prepare_hotel,
    scaffold=FIVE_STEPS,
    placeholder="(..., ...)",
    reference=rate_tree_maes,
    alternative=lambda x, y, is_past, depth: tree_maes(x, y, is_past, depth),
    mistakes={
        Mistake(
            "depth-not-limited",
            "깊이를 제한하지 않음",
            "끝까지 자란 트리의 점수입니다. 선언할 때 `max_depth`를 주었는지 보세요.",
        ): lambda x, y, is_past: tree_maes(x, y, is_past, None),
        Mistake(
            "fitted-on-test",
            "평가용 데이터로 학습",
            "평가용까지 넣어 학습했습니다. `fit`에는 학습용만 들어갑니다.",
        ): lambda x, y, is_past, depth: tree_maes(x, y, is_past, depth, on=y.notna()),
        Mistake(
            "score-for-mae",
            "MAE 대신 score",
            "회귀 모델의 `score`는 R²입니다. 예측값을 구해 MAE로 평가하세요.",
            "8장 「자전거 데이터의 두 모델」",
        ): lambda x, y, is_past, depth: tree_scores(x, y, is_past, depth),
        m.RESULTS_SWAPPED: lambda x, y, is_past, depth: tree_maes(x, y, is_past, depth)[::-1],
    },
)


def hide_summer():
    from helpers import load

    hotel = load("hotel")
    is_past = hotel["도착일"] < "2017-07-01"
    train = hotel[is_past]
    new_bookings = hotel[~is_past].drop(columns=["객실요금", "총결제액"])
    new_bookings.head(3)


def hotel_pred(train, new_bookings):
    from helpers import TreeRegressor

    features = ["도착월", "예약선행일", "성인", "어린이", "식사", "예약경로", "객실유형"]
    model = TreeRegressor(max_depth=10, min_samples_leaf=10)
    model.fit(train[features], train["객실요금"])
    return model.predict(new_bookings[features])


def summer():
    return bookings().query("도착일 >= '2017-07-01'")


def monthly_guess(train, new_bookings):
    return new_bookings["도착월"].map(train.groupby("도착월")["객실요금"].mean())


def by_month_and_room(known, rows, target="객실요금"):
    means = known.groupby(["도착월", "객실유형"])[target].mean().rename("예측")
    return rows.join(means, on=["도착월", "객실유형"])["예측"].fillna(known[target].mean())


OWN_MODEL = Predictions(
    id="17-7",
    version=2,
    former_name="hotel_model",
    title="모델링: 내 모델 만들기",
    level="도전",
    points=20,
    see="15장 「후보 고르기」",
    statement="""
        이제 열과 모델을 직접 고릅니다. 아래 셀의 `new_bookings`는 평가용인 2017년 7월과 8월의
        예약 2,164건입니다. 요금을 안내하는 시점처럼, 요금이 정해져야 알 수 있는 열은 빠져 있습니다.

        **`train`만으로** 모델을 학습시켜 `new_bookings`의 `객실요금`을 예측하고, 예측값 2,164개를
        **행의 순서 그대로** `hotel_pred`에 담으세요. 배열, 리스트, Series 모두 됩니다.

        채점기는 예측값만 실제 요금과 맞춰 보므로 어떤 모델을 써도, 열을 새로 만들어도 됩니다.
        `train`에 적용한 전처리는 `new_bookings`에도 똑같이 적용하세요. 호텔의 지금 방식은 작년
        같은 달의 평균 요금을 답하는 것입니다.
    """,
    hints=[
        "지금 방식은 `도착월`만 봅니다. 같은 달에도 요금을 다르게 만드는 열, 곧 객실과 인원과 "
        "예약 경로에 관한 열을 더해 보세요.",
        "`helpers`의 `TreeRegressor`는 글자 열을 그대로 받습니다. scikit-learn의 모델에는 "
        "가변수화한 표를 넣는데, 두 표를 따로 가변수화하면 열이 달라질 수 있습니다. "
        "`x_new = x_new.reindex(columns=x_train.columns, fill_value=0)`은 없는 열을 0으로 채워 "
        "학습용과 열을 맞춥니다.",
        "`features`에 열 이름을 골라 적고 "
        '`model = TreeRegressor(max_depth=8).fit(train[features], train["객실요금"])`으로 '
        "학습시키세요. 답은 `model.predict(new_bookings[features])`입니다.",
    ],
    explanation="""
        답은 여러 가지이고 이 트리는 그중 하나입니다. 얕은 트리는 계절을 가르는 데 질문을 다 써서
        지금 방식을 이기지 못합니다. 같은 달 안에서 객실과 예약 경로까지 물을 만큼 깊어야 합니다.
        모델 없이 `도착월`과 `객실유형`이 같은 예약의 평균만 답해도 통과합니다.

        `check`의 점수를 보며 모델을 거듭 고치면 평가용으로 튜닝하는 셈이어서, 그 점수는 실제보다
        좋게 나옵니다. 후보는 `train` 안에서 비교하고 `check`는 고르기를 마친 뒤에 쓰세요.
    """,
    given=hide_summer,
    reference=hotel_pred,
    alternative=lambda train, new_bookings: by_month_and_room(train, new_bookings),
    mistakes={
        m.NO_WIN: monthly_guess,
        m.WRONG_LENGTH: lambda train: by_month_and_room(train, train),
        m.WRONG_TARGET: lambda train: by_month_and_room(train, summer(), "총결제액"),
        m.FITTED_ON_TEST: lambda: by_month_and_room(summer(), summer()),
        m.TOO_GOOD: lambda: summer().eval("총결제액 / 숙박일수"),
    },
    table="new_bookings",
    target="객실요금",
    leak="총결제액",
    held_out=summer,
    present=monthly_guess,
    bar=43,
    limit=18,
    advice="`도착월`과 함께 객실과 예약 경로에 관한 열을 넣었는지, 트리가 너무 얕지 않은지 보세요.",
)


def predict_summer():
    from helpers import TreeRegressor, load

    hotel = load("hotel")
    is_past = hotel["도착일"] < "2017-07-01"
    train, test = hotel[is_past], hotel[~is_past]
    features = ["도착월", "예약선행일", "성인", "어린이", "식사", "예약경로", "객실유형"]
    tree = TreeRegressor(max_depth=8, min_samples_leaf=10).fit(train[features], train["객실요금"])
    test = test.assign(예측=tree.predict(test[features]))


def channel_bias(test):
    errors = test["객실요금"] - test["예측"]
    return errors.groupby(test["예약경로"]).mean()


def channel_errors(test):
    return test.eval("객실요금 - 예측").groupby(test["예약경로"])


WHERE_WRONG = Value(
    id="17-8",
    title="평가: 누구에게 틀린 요금을 안내하나",
    level="응용",
    points=10,
    see=BIAS,
    statement="""
        아래 셀이 트리 하나를 학습시켜 평가용 `test`에 `예측` 열을 붙입니다. 안내한 요금보다
        실제 `객실요금`이 늘 비싸다면 손님의 불만을 살 것입니다.

        `예약경로`별 **편향**을 `channel_bias`에 담으세요. 인덱스가 예약경로인 Series입니다. 어느
        경로에서 가장 크게 과소 예측하나요?
    """,
    hints=[
        "편향은 오차의 평균이고, 오차는 실제값 − 예측값입니다. 부호를 떼지 않습니다.",
        '오차 Series를 `.groupby(test["예약경로"])`로 묶어 평균을 냅니다.',
    ],
    explanation="""
        편향이 양수인 경로에서는 실제 요금이 안내한 요금보다 평균적으로 비쌉니다. 트리가 아는
        7월과 8월은 2016년뿐이어서, 한 해 사이에 오른 요금을 따라가지 못합니다. 가장 크게 과소
        예측하는 경로는 기업이지만 예약이 30건뿐입니다. 건수가 적으면 편향이 크게 흔들리니
        `test["예약경로"].value_counts()`와 함께 읽으세요.
    """,
    given=predict_summer,
    decimals=1,
    reference=channel_bias,
    alternative=lambda test: {name: e.sum() / len(e) for name, e in channel_errors(test)},
    mistakes={
        m.SIGN_FLIPPED.at("1장 「오차와 부호」"): lambda test: -channel_bias(test),
        m.SUM_FOR_MEAN: lambda test: channel_errors(test).sum(),
        Mistake(
            "sign-dropped",
            "오차의 부호를 뗌",
            "MAE를 구했습니다. 어느 쪽으로 틀리는지 보려면 부호를 남겨야 합니다.",
        ): lambda test: channel_errors(test).agg(lambda errors: errors.abs().mean()),
    },
)


def show_evidence(test, train, features):
    import pandas as pd
    from sklearn.linear_model import LinearRegression

    from helpers import compare, mae, report

    actual = test["객실요금"]
    same_month = test["도착월"].map(train.groupby("도착월")["객실요금"].mean())
    x, new = (pd.get_dummies(rows[features].astype({"도착월": str})) for rows in (train, test))
    line = LinearRegression().fit(x, train["객실요금"])
    linear = line.predict(new.reindex(columns=x.columns, fill_value=0))
    keys = ["도착월", "객실유형", "예약경로"]
    means = train.groupby(keys)["객실요금"].mean().rename("평균")
    guesses = {
        "지금 방식": same_month,
        "조건별 평균": test.join(means, on=keys)["평균"].fillna(same_month),
        "선형 회귀": linear,
        "트리": test["예측"],
    }
    for name, guess in guesses.items():
        print(f"{name}의 편향: {(actual - guess).mean():.1f}유로")
    for rival in ["지금 방식", "조건별 평균", "트리"]:
        gap = compare(actual, linear, guesses[rival], mae, groups=test["도착일"])
        print(f"선형 회귀(a)와 {rival}(b)의 MAE", gap)
    report(actual, guesses)[["MAE", "RMSE"]].round(1)


REPORT = Written(
    id="17-9",
    title="평가: 호텔에 보낼 보고서",
    level="도전",
    points=15,
    see="15장 「보고서 쓰기」",
    name="hotel_report",
    statement="""
        호텔은 지금 작년 같은 달의 평균 요금을 안내합니다. 모델로 바꾸어야 할까요? 아래 셀은
        2017년 7월과 8월의 예약에서 지금 방식, 조건별 평균, 선형 회귀, 트리를 비교합니다. 조건별
        평균은 학습용에서 `도착월`, `객실유형`, `예약경로`가 모두 같은 예약의 평균 요금이고, 그런
        예약이 없으면 지금 방식을 따릅니다.

        이 결과나, 직접 만든 모델을 같은 방법으로 평가한 결과를 근거로 `hotel_report`에 다섯 문장
        안팎의 보고서를 쓰세요.
    """,
    rubric=[
        "바꿀지 말지를 첫머리에 밝히고, 그 결론이 근거와 맞습니다. (3점)",
        "같은 평가용에서 잰 모델과 지금 방식의 MAE를 단위와 함께 적었습니다. (4점)",
        "차이가 우연으로 생길 만한 크기인지 신뢰구간으로 판단했습니다. (3점)",
        "편향의 방향을 손님이 겪을 일로 풀어 썼습니다. (3점)",
        "이 평가로 알 수 없는 것과 다음에 할 일을 적었습니다. (2점)",
    ],
    hints=[
        "결론, 근거, 한계, 다음 단계의 순서로 한두 문장씩 쓰세요.",
        "신뢰구간이 0을 포함하는지, 손님이 안내받은 것보다 더 내게 되는지 덜 내게 되는지, "
        "평가용에 없는 계절은 언제인지 확인하세요.",
    ],
    explanation="""
        읽는 사람은 코드를 보지 않으므로 숫자마다 단위와 비교 상대를 붙입니다. 평가용에서 구한
        편향을 예측값에 더해 다시 평가한 점수는 근거가 될 수 없습니다. 고친 모델은 새 기간의
        예약으로 평가해야 합니다.

        오차가 줄어든 것은 대부분 모델의 종류가 아니라 예약 조건을 본 덕분입니다. 조건별 평균을
        함께 비교하지 않았다면 그것까지 모델의 공으로 돌렸을 것입니다.

        한계도 하나 더 있습니다. 도착일로 나누었으므로, 7월 전에 예약한 손님(평가용의 68%)에게는
        예약한 뒤에 쌓인 기록까지 학습한 모델로 답한 셈입니다. 실제 성적은 이보다 나쁠 수 있습니다.
    """,
    given=predict_summer,
    picture=show_evidence,
    sample="""
        예약 조건을 보는 선형 회귀로 바꾸되, 실제 요금이 더 비쌀 수 있다고 함께 안내하기를 권합니다.
        2017년 7월과 8월의 예약에서 1박 요금을 지금 방식은 평균 46.0유로, 조건별 평균은 34.5유로,
        트리는 33.5유로, 선형 회귀는 31.2유로 빗나갔습니다. 선형 회귀가 지금 방식보다 줄인 오차는
        14.8유로(95% 신뢰구간 13.4유로부터 16.3유로까지)로 우연으로 보기 어렵습니다. 어느 방식이든
        평균 14~16유로 낮게 예측해서, 손님은 여전히 안내받은 것보다 더 내기 쉽습니다. 여름만
        평가했고 그 점수를 보고 선형 회귀를 골랐으므로, 가을에 네 방식을 나란히 평가한 뒤에
        확정하겠습니다.
    """,
)

PROBLEMS = [LOAD, SEASON, LEAK, PREPARE, BASELINES, FIRST_TREE, OWN_MODEL, WHERE_WRONG, REPORT]
