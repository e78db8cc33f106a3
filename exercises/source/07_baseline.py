"""Exercises for lesson 07."""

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

TITLE = "7장 연습 문제: 기준 모델"
INTRO = "다섯 단계로 모델을 만들고, 여러 기준 모델을 세워 공정하게 비교합니다. (약 60분)"

SPLIT = "7장 「학습용과 평가용」"
STEPS = "7장 「모델링 다섯 단계」"
DUMMY = "7장 「기준 모델과 비교하기」"
NEGATIVE = "7장 「기준 모델의 R²가 음수인 이유」"
TRAINING = "7장 「학습용으로 평가하면」"
DUMMIES = "7장 「가변수화」"
LAST_WEEK = "7장 「지난주 같은 시각」"

FITTED_ON_TEST = Mistake(
    "fitted-on-test",
    "평가용 데이터로 학습",
    "평가용의 답을 학습에 썼습니다. `y_test`는 평가하기 단계에서만 씁니다.",
    STEPS,
)


def line_mae(x_train, x_test, y_train, y_test):
    from sklearn.linear_model import LinearRegression
    from sklearn.metrics import mean_absolute_error

    model = LinearRegression()
    model.fit(x_train, y_train)
    y_pred = model.predict(x_test)
    return mean_absolute_error(y_test, y_pred)


def mae_by_polyfit(x_train, x_test, y_train, y_test):
    line = np.polyfit(np.ravel(x_train), y_train, 1)
    return np.abs(y_test - np.polyval(line, np.ravel(x_test))).mean()


def random_split(dice):
    x = [[value] for value in dice.shuffled(range(20))[:8]]
    return x[:5], x[5:], dice.reals(0, 90, 5), dice.reals(0, 90, 3)


FILL_STEPS = Function(
    id="07-1",
    title="다섯 단계의 빈칸 채우기",
    level="기초",
    see=STEPS,
    statement="""
        `line_mae`는 이미 나누어 둔 데이터를 받아 선형 회귀를 학습시키고, 그 모델이 **처음 보는
        데이터**에서 내는 MAE를 반환하는 함수입니다. 빈칸 `____` 네 곳을 채우세요. 빈칸 하나에
        인자가 둘 들어가기도 합니다.
    """,
    hints=[
        "빈칸은 차례로 선언하기, 학습하기, 예측하기, 평가하기 단계입니다.",
        "학습할 때는 문제와 답을 함께 주고, 예측할 때는 새 문제만 줍니다. 선언할 때는 모델 이름 "
        "뒤에 괄호를 붙입니다.",
    ],
    explanation="""
        `_train`이 붙은 둘은 `fit`에, `x_test`는 `predict`에, `y_test`는 지표 함수에 들어갑니다.
        넷이 한 번씩만 쓰입니다. 어느 하나가 두 번 나오거나 빠졌다면 코드를 다시 살펴보세요.
    """,
    reference=line_mae,
    blanks=["LinearRegression()", "x_train, y_train", "x_test", "y_test, y_pred"],
    alternative=mae_by_polyfit,
    cases=[([[1], [2], [3]], [[4], [5]], [2, 4, 6], [9, 7])],
    random_case=random_split,
    mistakes={
        m.SCORED_ON_TRAINING.at(TRAINING): lambda x, _, y, __: mae_by_polyfit(x, x, y, y),
        FITTED_ON_TEST: lambda _, x, __, y: mae_by_polyfit(x, x, y, y),
    },
)


def draw_buns(dice):
    train, test = dice.integers(2, 14, 5), dice.integers(2, 14, 3)
    if sum(train) % 5 or sum(test) % 3 or len(set(test)) == 1:
        return None
    rows = {"구분": ["학습용"] * 5 + ["평가용"] * 3, "판매(상자)": train + test}
    return {"train": train, "test": test, "table": table(rows)}


def dummy_r2(train, test):
    y_test = np.array(test)
    sse = ((y_test - np.mean(train)) ** 2).sum()  # 기준 모델은 학습용 평균을 말합니다
    sst = ((y_test - y_test.mean()) ** 2).sum()  # R²의 분모는 평가용 평균에서 잽니다
    return 1 - sse / sst


def dummy_steps(train, test):
    learnt, centre = np.mean(train), np.mean(test)
    errors, spread = np.array(test) - learnt, np.array(test) - centre
    sse, sst = numerals(sum(errors**2)), numerals(sum(spread**2))
    return [
        f"기준 모델의 예측값은 학습용 평균인 ({numerals(train, ' + ')}) ÷ 5 = "
        f"{numerals(learnt)}입니다.",
        f"평가용의 오차는 {numerals(errors)}이므로 SSE는 {numerals(errors**2, ' + ')} = "
        f"{sse}입니다.",
        f"평가용 평균은 ({numerals(test, ' + ')}) ÷ 3 = {numerals(centre)}입니다.",
        f"평가용에서 이 평균을 빼면 {numerals(spread)}이므로 SST는 {numerals(spread**2, ' + ')} = "
        f"{sst}입니다.",
        f"R²는 1 − {sse} ÷ {sst} = {numerals(dummy_r2(train, test))}입니다.",
    ]


DUMMY_BY_HAND = Hand(
    id="07-2",
    title="기준 모델의 R²를 손으로",
    level="기초",
    see=NEGATIVE,
    statement="""
        어느 만두 가게의 여드레 치 판매량을 학습용과 평가용으로 나누었습니다.

        {{table}}

        `DummyRegressor(strategy="mean")`을 학습용으로 학습시켰습니다. 평가용에서의 R²를 손으로
        계산해 `dummy_r2`에 담으세요.
    """,
    hints=[
        "평균을 두 개 구해야 합니다. 기준 모델은 학습용만 보았습니다.",
        "평가용 세 값에서 학습용 평균을 뺀 제곱의 합이 SSE, 평가용 평균을 뺀 제곱의 합이 "
        "SST입니다. R²는 1 − SSE ÷ SST입니다.",
    ],
    explanation="""
        SSE는 SST보다 꼭 `평가용의 개수 × (두 평균의 차이)²`만큼 큽니다. 구한 값으로 확인해 보세요.
        데이터가 많고 무작위로 나누었다면 두 평균이 가까워 R²도 0에 가깝습니다.
    """,
    draw=draw_buns,
    reference=dummy_r2,
    working=dummy_steps,
    alternative=lambda train, test: -((np.mean(train) - np.mean(test)) ** 2) / np.var(test),
    mistakes={
        Mistake(
            "one-mean-for-both",
            "학습용 평균과 평가용 평균을 구별하지 않음",
            "SSE와 SST를 같은 평균에서 쟀습니다. 기준 모델이 외운 평균과 R²의 분모에 쓰는 평균은 "
            "서로 다른 데이터에서 나옵니다.",
        ): lambda: 0,
        Mistake(
            "dummy-ratio-only",
            "기준 모델의 SSE ÷ SST에서 멈춤",
            "SSE ÷ SST에서 멈추었습니다. 상수 예측의 R²는 0을 넘지 못합니다.",
        ): lambda train, test: 1 - dummy_r2(train, test),
        Mistake(
            "mean-of-all-rows",
            "평가용까지 넣은 평균",
            "여드레 전체의 평균으로 예측했습니다. 기준 모델도 평가용의 답은 보지 못합니다.",
            DUMMY,
        ): lambda train, test: dummy_r2(train + test, test),
        m.SIGN_DROPPED: lambda train, test: -dummy_r2(train, test),
    },
)


SEEDS = Choice(
    id="07-3",
    title="시드마다 다른 점수",
    level="기초",
    see="7장 「시드가 바뀌면」",
    name="seed_choice",
    statement="""
        `train_test_split`의 `random_state`만 바꾸어 같은 모델을 다섯 번 학습시키고 평가했습니다.
        평가용 MAE는 차례로 21, 18, 23, 20, 23분이었습니다. 가장 좋은 보고를 고르세요.
    """,
    hints=[
        "다섯 번 사이에 달라진 것은 모델을 만드는 방법일까요, 뽑힌 행일까요?",
        "보고를 받은 사람이 새 데이터에 이 모델을 썼을 때 놀라지 않을 문장을 고르세요.",
    ],
    explanation="시드는 어느 행이 평가용이 될지를 정할 뿐, 모델을 더 좋게 만들지 않습니다.",
    right={
        "MAE는 21분 안팎이고, 나누기에 따라 18분에서 23분 사이였습니다.": (
            "대표하는 값과 흔들리는 폭을 함께 알렸습니다."
        )
    },
    wrong={
        "가장 좋은 시드를 찾았으므로, 그 시드를 밝히고 MAE 18분으로 보고합니다.": Mistake(
            "best-seed-reported",
            "점수가 좋은 시드를 고름",
            "가장 운이 좋았던 시험을 고른 것입니다. 새 데이터에서는 그 운이 따라오지 않습니다.",
        ),
        "점수가 매번 다르므로 코드에 오류가 있다고 보고합니다.": Mistake(
            "seed-noise-as-bug",
            "시드에 따른 흔들림을 오류로 봄",
            "시드가 다르면 뽑히는 행이 달라지므로 점수가 달라지는 것이 정상입니다.",
        ),
        "흔들리지 않도록 모든 행으로 학습하고, 같은 행으로 평가한 MAE를 보고합니다.": (
            m.SCORED_ON_TRAINING.at(TRAINING)
        ),
    },
)


def draw_bars(dice):
    baseline, model = dice.pick([40, 50, 60, 80]), dice.integer(20, 35, step=5)
    return {"maes": [baseline + dice.pick([-5, 5]), baseline, dice.integer(5, 15, step=5), model]}


def plot_maes(maes):
    import matplotlib.pyplot as plt

    from helpers import figures, use_theme

    use_theme()
    names = ["기준 모델: 학습용", "기준 모델: 평가용", "새 모델: 학습용", "새 모델: 평가용"]
    colors = [figures.BASELINE] * 2 + [figures.PREDICTED] * 2
    bars = dict(zip(names, maes, strict=True))
    figures.plot_bars(bars, colors=colors, title="전력 사용량 예측의 오차", xlabel="MAE(kWh)")
    plt.show()


def error_cut(maes):
    baseline, model = maes[1], maes[3]  # 둘 다 평가용 점수입니다
    return (baseline - model) / baseline * 100


def cut_steps(maes):
    baseline, model = maes[1], maes[3]
    return [
        f"평가용 막대 둘을 읽습니다. 기준 모델은 {baseline}kWh, 새 모델은 {model}kWh입니다.",
        f"줄어든 양은 {baseline} − {model} = {baseline - model}kWh입니다.",
        f"줄기 전의 값으로 나누면 {baseline - model} ÷ {baseline} × 100 = "
        f"{numerals(error_cut(maes))}%입니다.",
    ]


READ_BARS = Hand(
    id="07-4",
    title="네 막대 가운데 보고할 것",
    level="응용",
    see=TRAINING,
    statement="""
        아래 그림은 어느 공장의 전력 사용량을 예측한 두 모델의 MAE입니다. 공장장이
        묻습니다. "새 모델을 쓰면 앞으로 오차가 기준 모델보다 **몇 % 줄어듭니까**?"

        알맞은 막대를 골라 계산하고 `error_cut`에 담으세요. 12.5%라면 12.5로
        적습니다.
    """,
    hints=[
        "앞으로 들어올 데이터는 모델이 본 적이 없습니다. 그와 처지가 같은 막대 둘을 찾으세요.",
        "줄어든 양을 기준 모델의 MAE로 나누고 100을 곱합니다.",
    ],
    explanation="""
        새 모델은 학습용 점수가 평가용보다 좋으므로, 학습용 막대로 답했다면 지키지 못할 약속을 하게
        됩니다. 기준 모델은 평균 하나만 외우므로 두 막대가 비슷하고, 어느 쪽이 긴지는 주로 운에
        달려 있습니다.
    """,
    draw=draw_bars,
    picture=plot_maes,
    decimals=1,
    reference=error_cut,
    working=cut_steps,
    alternative=lambda maes: round(100 - 100 * maes[3] / maes[1], 1),
    mistakes={
        m.SCORED_ON_TRAINING: lambda maes: 100 - 100 * maes[2] / maes[0],
        Mistake(
            "training-model-against-test",
            "모델의 학습용 점수를 평가용과 비교",
            "새 모델은 학습용, 기준 모델은 평가용 점수를 썼습니다. 같은 시험끼리 비교하세요.",
        ): lambda maes: 100 - 100 * maes[2] / maes[1],
        Mistake(
            "training-baseline-against-test",
            "기준 모델의 학습용 점수를 평가용과 비교",
            "기준 모델은 학습용, 새 모델은 평가용 점수를 썼습니다. 같은 시험끼리 비교하세요.",
        ): lambda maes: 100 - 100 * maes[3] / maes[0],
        Mistake(
            "remaining-for-reduced",
            "줄어든 비율 대신 남은 비율",
            "남은 오차의 비율을 구했습니다. 질문은 얼마나 줄었는지입니다.",
            DUMMY,
        ): lambda maes: 100 * maes[3] / maes[1],
        Mistake(
            "difference-for-percent",
            "줄어든 비율 대신 줄어든 양",
            "줄어든 양(kWh)을 적었습니다. 그 양이 원래 오차의 몇 %인지 구하세요.",
        ): lambda maes: maes[1] - maes[3],
        Mistake(
            "cut-over-new-error",
            "새 모델의 오차로 나눔",
            "줄어든 양을 새 모델의 MAE로 나누었습니다. 줄어든 비율의 분모는 줄기 전의 값입니다.",
        ): lambda maes: 100 * maes[1] / maes[3] - 100,
        m.SIGN_FLIPPED.saying(
            "크기는 맞습니다. 몇 % 줄어드는지 물었으므로, 줄어들면 양수로 답합니다."
        ): lambda maes: -error_cut(maes),
        m.RATIO_FOR_PERCENT: lambda maes: error_cut(maes) / 100,
    },
)


def load_hotel():
    from helpers import load

    hotel = load("hotel")
    hotel[["도착월", "객실유형", "성인", "어린이", "객실요금"]].head(3)


def room_maes(hotel):
    # 1. 불러오기
    import pandas as pd
    from sklearn.dummy import DummyRegressor
    from sklearn.linear_model import LinearRegression
    from sklearn.metrics import mean_absolute_error
    from sklearn.model_selection import train_test_split

    x, y = hotel[["도착월", "객실유형", "성인", "어린이"]], hotel["객실요금"]
    x_train, x_test, y_train, y_test = train_test_split(x, y, test_size=0.3, random_state=1)
    x_train = pd.get_dummies(x_train, columns=["도착월", "객실유형"], dtype=int)
    x_test = pd.get_dummies(x_test, columns=["도착월", "객실유형"], dtype=int)
    x_test = x_test.reindex(columns=x_train.columns, fill_value=0)  # 학습용의 열에 맞춥니다

    maes = []
    for model in [DummyRegressor(strategy="mean"), LinearRegression()]:  # 2. 선언하기
        model.fit(x_train, y_train)  # 3. 학습하기
        y_pred = model.predict(x_test)  # 4. 예측하기
        maes.append(mean_absolute_error(y_test, y_pred))  # 5. 평가하기
    return maes


def room_variant(hotel, spread=("도착월", "객실유형"), share=0.3, fit=0, score=1):
    """Both MAEs, fitted and scored on the training (0) or the test (1) rows."""
    import pandas as pd
    from sklearn.linear_model import LinearRegression
    from sklearn.model_selection import train_test_split

    x = pd.get_dummies(hotel[["도착월", "객실유형", "성인", "어린이"]], columns=list(spread))
    x, y = x.select_dtypes(["number", "bool"]).to_numpy(float), hotel["객실요금"].to_numpy()
    parts = train_test_split(np.arange(len(y)), test_size=share, random_state=1)
    seen, scored = parts[fit], parts[score]
    guesses = y[seen].mean(), LinearRegression().fit(x[seen], y[seen]).predict(x[scored])
    return tuple(np.abs(y[scored] - guess).mean() for guess in guesses)


WHOLE_TASK = Value(
    id="07-5",
    title="호텔 객실요금 예측하기",
    level="응용",
    see=STEPS,
    statement="""
        `hotel`은 포르투갈 어느 휴양지 호텔의 예약 기록입니다. 1박 `객실요금`(유로)을 예측해 봅시다.

        - 독립변수는 `도착월`, `객실유형`, `성인`, `어린이`입니다.
        - `random_state=1`로 학습용과 평가용을 7:3으로 나눕니다.
        - `도착월`과 `객실유형`을 가변수화하고, 평가용의 열은 학습용에 맞춥니다.

        평균을 말하는 기준 모델과 선형 회귀의 평가용 MAE를 `[기준 모델, 선형 회귀]` 순서로
        `room_maes`에 담으세요.
    """,
    hints=[
        "`pd.get_dummies`는 숫자로 된 열을 그냥 둡니다. `columns=`에 두 열을 모두 적으세요.",
        "`train_test_split(x, y, test_size=0.3, random_state=1)`로 한 번만 나누고, "
        "`DummyRegressor`와 `LinearRegression`에 같은 다섯 단계를 되풀이합니다.",
        "열이 다르다는 오류가 나면 `x_test.reindex(columns=x_train.columns, fill_value=0)`으로 "
        "평가용의 열을 맞추세요.",
    ],
    explanation="""
        두 MAE는 {{answer}}입니다. 휴양지의 요금은 여름에 치솟았다가 다시 내려오므로, `도착월`을
        숫자 그대로 넣으면 기울기 하나로는 따라가지 못합니다. 가변수화하면 달마다 높이를 따로
        학습합니다. 다만 전체 평균은 약한 상대입니다. `도착월`과 `객실유형`이 같은 예약의 평균만
        답해도 MAE가 선형 회귀와 비슷합니다. 이렇게 묶어서 평균하는 기준 모델은 07-8에서 만듭니다.
    """,
    given=load_hotel,
    scaffold=FIVE_STEPS,
    placeholder="[..., ...]",
    reference=room_maes,
    alternative=lambda hotel: room_variant(hotel),
    mistakes={
        m.SCORED_ON_TRAINING.at(TRAINING): lambda hotel: room_variant(hotel, score=0),
        FITTED_ON_TEST: lambda hotel: room_variant(hotel, fit=1),
        FITTED_ON_TEST.at(DUMMY).saying(
            "기준 모델이 평가용의 평균을 답했습니다. 기준 모델도 학습용만 봅니다."
        ): lambda hotel: (room_variant(hotel, fit=1)[0], room_variant(hotel)[1]),
        Mistake(
            "number-not-dummied",
            "숫자로 된 열을 가변수화하지 않음",
            "`도착월`이 숫자 그대로 들어갔습니다. `pd.get_dummies`는 따로 말하지 않으면 글자로 된 "
            "열만 바꿉니다.",
            DUMMIES,
        ): lambda hotel: room_variant(hotel, spread=["객실유형"]),
        Mistake(
            "default-test-size",
            "평가용 비율을 정하지 않음",
            "평가용이 25%입니다. `test_size`를 적지 않으면 7:3이 되지 않습니다.",
            SPLIT,
        ): lambda hotel: room_variant(hotel, share=0.25),
        Mistake(
            "split-shares-swapped",
            "학습용과 평가용의 비율이 반대",
            "70%가 평가용이 되었습니다. `test_size`는 평가용의 비율입니다.",
            SPLIT,
        ): lambda hotel: room_variant(hotel, share=0.7),
        m.RESULTS_SWAPPED: lambda hotel: room_variant(hotel)[::-1],
    },
)


def split_concrete():
    from helpers import load

    concrete = load("concrete")
    held_out = concrete["배합번호"] % 10 < 3  # 같은 배합이 양쪽에 들어가지 않게 나눕니다
    x, y = concrete[["시멘트", "고로슬래그", "물", "재령"]], concrete["압축강도"]
    x_train, x_test, y_train, y_test = x[~held_out], x[held_out], y[~held_out], y[held_out]
    return x_train, x_test, y_train, y_test


def strength_mae(x_train, x_test, y_train, y_test):
    from sklearn.linear_model import LinearRegression

    low, high = x_train.min(), x_train.max()
    model = LinearRegression().fit((x_train - low) / (high - low), y_train)
    y_pred = model.predict((x_test - low) / (high - low))
    return (y_test - y_pred).abs().mean()


def unscaled_mae(x_train, x_test, y_train, y_test):
    from sklearn.linear_model import LinearRegression

    low, high = x_train.min(), x_train.max()
    model = LinearRegression().fit((x_train - low) / (high - low), y_train)
    y_pred = model.predict(x_test)
    return (y_test - y_pred).abs().mean()


def own_scale(x):
    return (x - x.min()) / (x.max() - x.min())


SCALING = Value(
    id="07-6",
    title="터무니없는 MAE의 원인 찾기",
    level="응용",
    see=DUMMIES,
    statement="""
        콘크리트의 재료와 굳힌 날수(`재령`)로 `압축강도`를 예측합니다. 아래 코드는 열마다
        `(값 − 최솟값) ÷ (최댓값 − 최솟값)`을 계산해 0과 1 사이로 줄인 뒤 모델을 학습시킵니다.
        값이 10에서 30 사이인 열이라면 20은 0.5가 됩니다. 이런 전처리를 **스케일링**이라고 합니다.

        그런데 100MPa을 넘지 않는 강도의 MAE가 수천 MPa로 나옵니다. 오류 메시지는 없습니다.
        잘못된 곳을 고쳐, 바른 평가용 MAE가 `strength_mae`에 담기게 하세요.
    """,
    hints=[
        "`fit`에 들어가는 표와 `predict`에 들어가는 표를 각각 출력해 보세요.",
        "시멘트 300kg은 학습할 때나 예측할 때나 같은 수로 바뀌어야 합니다. 학습용에서 구한 "
        "`low`와 `high`를 그대로 쓰세요.",
    ],
    explanation="""
        MAE는 {{answer}}MPa입니다. 모델은 0과 1 사이의 값에 맞는 기울기를 학습했는데 예측할 때
        수백을 넣었으니 예측값도 터무니없이 커졌습니다. 평가용의 최솟값과 최댓값으로 따로
        스케일링하는 것도 틀립니다. 같은 300kg이 다른 수가 되기 때문입니다.

        선형 회귀는 스케일링을 아예 하지 않아도 같은 예측을 냅니다. 양쪽에 똑같이 하거나 양쪽 다
        하지 않으면 됩니다.
    """,
    given=split_concrete,
    reference=strength_mae,
    bug=unscaled_mae,
    alternative=lambda x_train, x_test, y_train, y_test: line_mae(x_train, x_test, y_train, y_test),
    mistakes={
        Mistake(
            "test-scaled-separately",
            "평가용을 따로 스케일링",
            "평가용을 평가용 자신의 최솟값과 최댓값으로 바꾸었습니다. 그러면 같은 값이 학습할 때와 "
            "다른 수가 됩니다.",
        ): lambda x_train, x_test, y_train, y_test: line_mae(
            own_scale(x_train), own_scale(x_test), y_train, y_test
        ),
        Mistake(
            "scaled-on-one-side",
            "학습과 예측 가운데 한쪽만 스케일링",
            "이번에는 예측할 때만 스케일링했습니다. 학습과 예측에 같은 전처리를 해야 합니다.",
        ): lambda x_train, x_test, y_train, y_test: line_mae(
            x_train, (x_test - x_train.min()) / (x_train.max() - x_train.min()), y_train, y_test
        ),
        m.SCORED_ON_TRAINING.at(TRAINING): lambda x_train, y_train: line_mae(
            x_train, x_train, y_train, y_train
        ),
    },
)


def week_ago(days, sales, fallback):
    import pandas as pd

    ledger = pd.DataFrame({"날": days, "판매": sales})
    by_day = ledger.set_index("날")["판매"]
    return (ledger["날"] - 7).map(by_day).fillna(fallback).to_numpy()


def seven_rows_up(days, sales, fallback):
    import pandas as pd

    return pd.Series(sales).shift(7).fillna(fallback).to_numpy()


def looked_up(keys, values, wanted, fallback):
    known = dict(zip(keys, values, strict=True))
    return [known.get(key, fallback) for key in wanted]


def random_ledger(dice):
    days = sorted(dice.shuffled(range(1, 17))[:11])
    return days, dice.integers(10, 90, 11), dice.integer(30, 60)


GAPPED_LEDGER = Function(
    id="07-7",
    title="쉬는 날이 있는 가게의 지난주",
    level="도전",
    see=LAST_WEEK,
    statement="""
        `days`는 개업한 지 며칠째인지를 적은 정수(작은 것부터, 중복 없음)이고 `sales`는 그날의
        판매량입니다. **쉰 날은 행이 없습니다.** `week_ago`는 행마다 정확히 7일 전의 판매량을,
        그날의 기록이 없으면 `fallback`을 예측값으로 내놓아야 합니다.

        예를 들어 `days`가 1, 2, 8, 10이고 `sales`가 30, 40, 50, 60이고 `fallback`이 45이면 답은
        45, 45, 30, 45입니다. 아래 함수는 `shift(7)`로 일곱 행 앞의 값을 가져오므로 쉰 날이 없을
        때만 맞습니다. 고쳐 보세요. 리스트, 배열, Series 가운데 무엇으로 반환해도 됩니다.
    """,
    hints=[
        "일곱 행 앞과 7일 전은 다릅니다. 지금 코드는 `days`를 전혀 쓰지 않습니다.",
        "날을 인덱스로 삼은 Series를 만들고, 날에서 7을 뺀 값을 `map`으로 찾으세요. `{날: 판매량}` "
        "딕셔너리에서 찾아도 됩니다.",
        "짝이 없는 자리는 `fillna(fallback)`이나 `.get(찾을 날, fallback)`으로 채웁니다.",
    ],
    explanation="""
        8일째의 예측은 1일째의 기록이므로, 날에서 7을 **빼서** 찾습니다. 더해서 찾으면 다음 주의
        값을 가져오는데, 점수는 그럴듯하게 나와도 실제로는 만들 수 없는 예측입니다. 여기서는 행마다
        예측값이 있어야 해서 빈자리를 채웠습니다. 그런 행을 빼고 평가하려면 비교하는 모든 모델에서
        똑같이 빼야 합니다.
    """,
    reference=week_ago,
    bug=seven_rows_up,
    alternative=lambda days, sales, fallback: looked_up(days, sales, days - 7, fallback),
    cases=[([1, 2, 8], [30, 40, 50], 45), ([1, 3], [30, 40], 32.5), ([1, 8, 15], [0, 5, 9], 4)],
    random_case=random_ledger,
    mistakes={
        Mistake(
            "shifted-by-rows",
            "날짜 대신 행 수로 밂",
            "아직 일곱 행 앞의 값을 가져옵니다. 쉰 날이 끼면 그 행은 7일 전이 아닙니다.",
        ): lambda days, sales, fallback: ([fallback] * 7 + list(sales))[: len(days)],
        Mistake(
            "next-week-for-last",
            "지난주 대신 다음 주",
            "7일 뒤의 판매량을 가져왔습니다. 예측하는 날에는 아직 모르는 값입니다.",
        ): lambda days, sales, fallback: looked_up(days, sales, days + 7, fallback),
        Mistake(
            "unmatched-rows-dropped",
            "짝이 없는 행을 버림",
            "7일 전 기록이 없는 행이 사라졌습니다. 예측값은 행마다 하나씩 있어야 합니다.",
        ): lambda days, sales, _: sales[np.isin(days + 7, days)],
        Mistake(
            "gaps-left-missing",
            "짝이 없는 행을 결측값으로 둠",
            "7일 전 기록이 없는 자리가 결측값으로 남았습니다. 이대로는 평가할 수 없습니다.",
        ): lambda days, sales, _: looked_up(days, sales, days - 7, np.nan),
    },
)


def group_baseline(train_groups, y_train, test_groups):
    import pandas as pd

    means = pd.Series(y_train).groupby(train_groups).mean()
    return pd.Series(test_groups).map(means).fillna(np.mean(y_train)).to_numpy()


def by_group(groups, y, wanted, fallback, summary=np.mean):
    return [summary(y[groups == group]) if group in groups else fallback for group in wanted]


def random_rooms(dice):
    return dice.picks("ABC", 9), dice.reals(40, 200, 9), dice.picks("ABCD", 4)


GROUP_MEANS = Function(
    id="07-8",
    title="더 강한 기준 모델 만들기",
    level="도전",
    see=DUMMY,
    statement="""
        호텔 직원이라면 전체 평균 대신 "그 객실 유형의 평균 요금"을 말할 것입니다. 이 기준 모델을
        함수 `group_baseline`으로 만드세요. `train_groups`와 `y_train`은 학습용의 객실 유형과
        요금이고, `test_groups`는 평가용의 객실 유형입니다.

        평가용의 행마다 **학습용에서 구한 그 유형의 평균**을 순서대로 반환합니다. 학습용에 없던
        유형에는 `DummyRegressor(strategy="mean")`이 내놓을 값을 씁니다. 예를 들어 학습용이 A 10,
        A 20, B 60이고 평가용이 B, C, A이면 답은 60, 30, 15입니다.
    """,
    hints=[
        "학습하기는 유형별 평균을 구해 두는 일이고, 예측하기는 그 표에서 찾아 읽는 일입니다.",
        "유형 하나의 평균은 `y_train[train_groups == 유형].mean()`입니다. `test_groups`를 돌면서 "
        "`유형 in train_groups`인지에 따라 나누어 처리하세요.",
    ],
    explanation="""
        `groupby`가 `fit`, `map`이 `predict`의 구실을 합니다. 함수가 평가용의 답을 받지도 않으므로
        답을 엿볼 길이 없습니다. 1장부터 쓴 10월 대여량 예측도 시각과 근무일로 묶은 이런 평균입니다.

        무엇으로 묶는지가 중요합니다. 07-5의 호텔에서는 객실 유형만으로 묶으면 전체 평균보다 조금
        나을 뿐이고, 도착한 달까지 함께 묶어야 선형 회귀와 비슷해집니다. 2부에서는 어떻게 묶을지까지
        데이터에서 학습하는 모델을 만듭니다.
    """,
    reference=group_baseline,
    alternative=lambda groups, y, wanted: by_group(groups, y, wanted, y.mean()),
    cases=[(["A", "A", "B"], [1, 3, 8], ["B", "C", "A"]), (["A", "A", "A"], [1, 2, 7], ["A", "A"])],
    random_case=random_rooms,
    mistakes={
        Mistake(
            "unseen-group-missing",
            "처음 보는 묶음을 결측값으로 둠",
            "학습용에 없던 유형의 예측이 결측값입니다. 아는 것이 없을 때 내놓을 값이 필요합니다.",
        ): lambda groups, y, wanted: by_group(groups, y, wanted, np.nan),
        Mistake(
            "unseen-group-zero",
            "처음 보는 묶음을 0으로 예측",
            "학습용에 없던 유형을 0으로 예측했습니다. `DummyRegressor`가 내놓을 값을 쓰세요.",
        ): lambda groups, y, wanted: by_group(groups, y, wanted, 0),
        Mistake(
            "unseen-group-mean-of-means",
            "처음 보는 묶음에 평균들의 평균",
            "학습용에 없던 유형에 유형별 평균의 평균을 썼습니다. 유형마다 행 수가 다르면 이 값은 "
            "전체 평균과 다릅니다.",
        ): lambda groups, y, wanted: by_group(
            groups, y, wanted, np.mean(by_group(groups, y, np.unique(groups), 0))
        ),
        m.MEDIAN_FOR_MEAN: lambda groups, y, wanted: by_group(
            groups, y, wanted, y.mean(), np.median
        ),
    },
)

PROBLEMS = [
    FILL_STEPS,
    DUMMY_BY_HAND,
    SEEDS,
    READ_BARS,
    WHOLE_TASK,
    SCALING,
    GAPPED_LEDGER,
    GROUP_MEANS,
]
