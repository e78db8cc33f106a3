"""Exercises for lesson 23."""

import numpy as np

from classroom.problems import mistakes as m
from classroom.problems.kinds import Choice, Function, Hand, Mistake, Value, numerals, table

from .blocks import misses

TITLE = "23장 연습 문제: 앙상블"
INTRO = "배깅과 부스팅을 손으로 따라가고, 코드로 고치고, 공정하게 비교해 봅니다. (약 60분)"

REASONS = "23장 「트리가 틀리는 세 가지 이유」"
BAGGING = "23장 「배깅과 랜덤 포레스트」"
BOOSTING = "23장 「부스팅」"
COMPARING = "23장 「자전거 데이터에서 비교하기」"

RATE_LEFT_OUT = Mistake(
    "learning-rate-left-out",
    "학습률 누락",
    "트리의 답을 그대로 더한 곳이 있습니다. 더하기 전에 학습률을 곱합니다.",
)
TARGET_FOR_RESIDUAL = Mistake(
    "target-for-residual",
    "잔차 대신 실제값을 학습",
    "트리가 실제값을 학습했습니다. 부스팅의 트리는 지금까지의 예측이 남긴 잔차를 학습합니다.",
)


def draw_shops(dice):
    centre, (near, far) = dice.integer(40, 90), sorted(dice.integers(1, 6, 2))
    guesses = dice.shuffled([centre - far, centre - near, centre + near, centre + far])
    drawn = {"guesses": guesses, "listed": numerals(guesses), "noise": dice.integer(2, 5)}
    return drawn | {"truth": centre + dice.pick([-5, -4, -3, -2, 2, 3, 4, 5])}


def error_parts(guesses, truth, noise):
    squared_bias = (truth - np.mean(guesses)) ** 2
    variance = np.var(guesses)
    return squared_bias, variance, squared_bias + variance + noise**2


def parts_with(bias=np.square, variance=lambda guesses, truth: np.var(guesses), power=2):
    def answer(guesses, truth, noise):
        first, second = bias(truth - np.mean(guesses)), variance(np.array(guesses), truth)
        return first, second, first + second + (noise**power if power else 0)

    return answer


def parts_steps(guesses, truth, noise):
    mean, (first, second, total) = np.mean(guesses), error_parts(guesses, truth, noise)
    squares = numerals((guesses - mean) ** 2, " + ")
    return [
        f"예측의 평균은 ({numerals(guesses, ' + ')}) ÷ 4 = {numerals(mean)}입니다.",
        f"편향²은 ({truth} − {numerals(mean)})² = {numerals(first)}입니다.",
        f"분산은 그 평균과의 거리를 제곱해 평균한 ({squares}) ÷ 4 = {numerals(second)}입니다.",
        f"MSE는 {numerals([first, second], ' + ')} + {noise}² = {numerals(total)}입니다.",
    ]


DECOMPOSE = Hand(
    id="23-1",
    title="오차를 셋으로 나누기",
    level="기초",
    see=REASONS,
    statement="""
        참값이 {{truth}}인 곳에서, 서로 다른 학습용 데이터로 학습한 모델 넷의 예측이
        {{listed}}입니다. 실제값에는 크기(표준편차)가 {{noise}}인 잡음이 더해집니다.

        모델의 편향의 **제곱**, 모델의 분산, 새 데이터에서 기대되는 MSE를 구해 `error_parts`에
        `(편향², 분산, MSE)` 순서로 담으세요.
    """,
    hints=[
        "네 예측의 평균부터 구하세요. 편향은 그 평균과 참값의 거리입니다.",
        "분산은 예측마다 그 평균과의 거리를 제곱해 평균한 값입니다. 참값은 쓰지 않습니다.",
        "MSE는 편향², 분산, 잡음의 크기의 제곱을 더한 값입니다.",
    ],
    explanation="모델을 아무리 고쳐도 마지막 항인 잡음의 몫은 남습니다.",
    draw=draw_shops,
    placeholder="(..., ..., ...)",
    decimals=1,
    working=parts_steps,
    reference=error_parts,
    alternative=parts_with(),
    mistakes={
        Mistake(
            "model-bias-not-squared",
            "모델의 편향을 제곱하지 않음",
            "편향을 제곱하지 않았습니다. MSE의 세 항은 모두 제곱한 단위입니다.",
        ): parts_with(bias=abs),
        Mistake(
            "variance-around-truth",
            "모델의 분산을 참값에서 잼",
            "분산을 참값에서 떨어진 거리로 구했습니다. 그 값에는 편향²이 이미 들어 있습니다.",
        ): parts_with(variance=lambda guesses, truth: np.mean((guesses - truth) ** 2)),
        m.N_MINUS_ONE.saying("분산을 3으로 나누어 구했습니다. 예측 네 개의 평균을 내세요."): (
            parts_with(variance=lambda guesses, truth: guesses.var(ddof=1))
        ),
        Mistake(
            "noise-not-squared",
            "잡음의 크기를 제곱하지 않음",
            "편향²과 분산은 맞습니다. 잡음도 제곱해서 더해야 단위가 맞습니다.",
        ): parts_with(power=1),
        Mistake(
            "noise-left-out",
            "잡음 누락",
            "편향²과 분산은 맞습니다. 새 데이터의 실제값에는 잡음도 들어 있습니다.",
        ): parts_with(power=None),
    },
)


def draw_samples(dice):
    temperatures, cups = [10, 15, 20, 25], dice.shuffled(range(20, 80, 3))[:4]
    samples = [sorted(dice.picks(temperatures, 4)) for _ in range(3)]
    rows = {"날": "가나다라", "기온(°C)": temperatures, "판매(잔)": cups}
    listed = "\n".join(f"- 표본 {n}: {numerals(s)}°C인 날" for n, s in enumerate(samples, 1))
    drawn = {"sales": dict(zip(temperatures, cups, strict=True)), "samples": samples}
    return drawn | {"today": dice.pick([14, 16, 19, 21]), "table": table(rows), "listed": listed}


def bagged_cups(sales, samples, today):
    answers = []
    for sample in samples:
        nearest = sample[np.abs(np.array(sample) - today).argmin()]
        answers.append(sales[nearest])
    return np.mean(answers)


def closest(samples, today):
    return [min(sample, key=lambda degrees: abs(degrees - today)) for sample in samples]


def tree_answers(sales, samples, today):
    return [sales[degrees] for degrees in closest(samples, today)]


def bagging_steps(sales, samples, today):
    answers = tree_answers(sales, samples, today)
    return [
        f"표본마다 {today}°C에 가장 가까운 기온은 {numerals(closest(samples, today))}°C입니다.",
        f"세 트리는 그날의 판매량인 {numerals(answers)}잔을 답합니다.",
        f"평균은 ({numerals(answers, ' + ')}) ÷ 3 = {numerals(np.mean(answers))}잔입니다.",
    ]


BAG_BY_HAND = Hand(
    id="23-2",
    title="손으로 하는 배깅",
    level="기초",
    see=BAGGING,
    statement="""
        어느 카페의 나흘 치 기록과, 여기서 뽑은 부트스트랩 표본 세 개입니다.

        {{table}}

        {{listed}}

        표본마다 기온 하나로 끝까지 나눈 트리를 학습시켜 배깅합니다. 기온이 {{today}}°C인 날의
        예측값을 `bagged_cups`에 담으세요.
    """,
    hints=[
        "끝까지 나눈 트리는 자기 표본에 든 날 가운데 기온이 가장 가까운 날의 판매량을 답합니다.",
        "트리 셋의 답을 하나씩 적고 평균을 내세요. 답이 같은 트리도 따로 셉니다.",
    ],
    explanation="가장 가까운 날이 빠진 표본 덕분에 여러 날의 판매량이 섞인 예측이 나옵니다.",
    draw=draw_samples,
    decimals=1,
    working=bagging_steps,
    reference=bagged_cups,
    alternative=lambda sales, samples, today: sum(tree_answers(sales, samples, today)) / 3,
    mistakes={
        Mistake(
            "samples-ignored",
            "표본 대신 전체로 학습",
            "나흘을 모두 본 트리 하나의 답입니다. 트리마다 자기 표본에 든 날만 볼 수 있습니다.",
        ): lambda sales, today: bagged_cups(sales, [list(sales)], today),
        Mistake(
            "sample-mean-for-tree",
            "트리 대신 표본의 평균",
            "표본의 판매량을 모두 평균했습니다. 그것은 한 번도 나누지 않은 트리의 답입니다.",
        ): lambda sales, samples: np.mean([sales[day] for sample in samples for day in sample]),
        m.SUM_FOR_MEAN.saying("트리들의 답을 더했습니다. 배깅은 평균합니다."): (
            lambda sales, samples, today: sum(tree_answers(sales, samples, today))
        ),
    },
)


DIFFERENCES = Choice(
    id="23-3",
    title="랜덤 포레스트와 부스팅",
    level="기초",
    see=BOOSTING,
    name="ensemble_choice",
    statement="랜덤 포레스트와 부스팅에 대한 설명으로 옳은 것을 모두 고르세요.",
    hints=[
        "트리 하나가 학습할 때 다른 트리의 결과가 필요한 쪽은 어디인가요?",
        "평균으로 지울 수 있는 것은 트리마다 다르게 틀린 부분뿐입니다.",
    ],
    explanation="랜덤 포레스트는 주로 모델의 분산을, 부스팅은 주로 모델의 편향을 줄입니다.",
    right={
        "부스팅의 트리는 앞의 트리들이 학습을 마쳐야 학습할 수 있습니다.": (
            "앞에서 남긴 잔차가 다음 트리의 종속변수입니다."
        ),
        "랜덤 포레스트가 열을 일부만 뽑는 것은 트리들을 서로 덜 닮게 하려는 것입니다.": (
            "덜 닮을수록 평균할 때 더 많이 상쇄됩니다."
        ),
    },
    wrong={
        "깊이 1인 트리도 아주 많이 배깅하면 모델의 편향이 사라집니다.": Mistake(
            "bagging-removes-bias",
            "배깅이 편향을 없앤다고 봄",
            "모든 트리가 같은 쪽으로 빗나가면 평균도 그쪽으로 빗나갑니다.",
            BAGGING,
        ),
        "랜덤 포레스트는 트리마다 열을 한 번 뽑아, 그 트리에서는 끝까지 그 열만 씁니다.": Mistake(
            "columns-drawn-per-tree",
            "열을 트리마다 한 번 뽑는다고 봄",
            "트리마다 한 번 뽑는 것은 행입니다. 열은 노드마다 새로 뽑습니다.",
            BAGGING,
        ),
        "부스팅은 트리를 더할수록 학습용 오차가 줄므로 많을수록 좋습니다.": Mistake(
            "boosting-never-overfits",
            "부스팅의 트리는 많을수록 좋다고 봄",
            "학습용 오차는 잡음을 외워도 줄어듭니다. 검증용 오차는 다시 커질 수 있습니다.",
        ),
        "트리를 충분히 모으면 잡음 때문에 생기는 오차도 없어집니다.": Mistake(
            "noise-averaged-away",
            "앙상블이 잡음을 없앤다고 봄",
            "새로운 날의 우연은 어느 트리도 알 수 없으므로 합쳐도 알 수 없습니다.",
            REASONS,
        ),
    },
)


def draw_stage(dice):
    current = dice.integers(20, 60, 4, step=2)
    residuals = [*dice.integers(-12, -2, 2, step=2), *dice.integers(2, 12, 2, step=2)]
    actual = [guess + residual for guess, residual in zip(current, residuals, strict=True)]
    rows = {"행": "가나다라", "실제값": actual, "지금까지의 예측": current}
    drawn = {"actual": actual, "current": current, "rate": dice.pick([0.1, 0.2, 0.5])}
    return drawn | {"table": table(rows)} if len(set(residuals)) == 4 else None


def boosted_pair(actual, current, rate):
    residuals = np.array(actual) - np.array(current)
    left, right = residuals[:2].mean(), residuals[2:].mean()
    return current[0] + rate * left, current[3] + rate * right


def stepped(current, rate, learnt):
    return current[0] + rate * np.mean(learnt[:2]), current[3] + rate * np.mean(learnt[2:])


def boosting_steps(actual, current, rate):
    residuals = np.subtract(actual, current)
    left, right = numerals(residuals[:2].mean()), numerals(residuals[2:].mean())
    first, last = map(numerals, boosted_pair(actual, current, rate))
    return [
        f"실제값에서 지금까지의 예측을 뺀 잔차는 {numerals(residuals)}입니다.",
        f"리프 노드는 잔차의 평균을 답합니다. 왼쪽은 {left}, 오른쪽은 {right}입니다.",
        f"'가'의 새 예측은 {current[0]} + {rate} × ({left}) = {first}입니다.",
        f"'라'의 새 예측은 {current[3]} + {rate} × {right} = {last}입니다.",
    ]


BOOST_BY_HAND = Hand(
    id="23-4",
    title="부스팅 한 단계",
    level="응용",
    see=BOOSTING,
    statement="""
        학습률이 {{rate}}인 부스팅을 하는 중입니다. 학습용은 다음 네 행입니다.

        {{table}}

        다음에 더할 깊이 1짜리 트리는 '가'와 '나'를 왼쪽 리프 노드로, '다'와 '라'를 오른쪽 리프
        노드로 보냅니다. 이 트리를 더한 뒤의 예측값을 `boosted_pair`에 `('가'의 예측, '라'의 예측)`
        순서로 담으세요.
    """,
    hints=[
        "이 트리의 종속변수는 실제값이 아닙니다. 네 행의 잔차부터 적으세요.",
        "리프 노드마다 잔차의 평균을 구하고, 학습률을 곱해 그 행의 예측에 더합니다.",
    ],
    explanation="같은 리프 노드에 든 행들은 잔차가 서로 달라도 같은 만큼 움직입니다.",
    draw=draw_stage,
    placeholder="(..., ...)",
    decimals=1,
    working=boosting_steps,
    reference=boosted_pair,
    alternative=lambda actual, current, rate: stepped(current, rate, np.subtract(actual, current)),
    mistakes={
        RATE_LEFT_OUT: lambda actual, current: boosted_pair(actual, current, 1),
        TARGET_FOR_RESIDUAL: lambda actual, current, rate: stepped(current, rate, actual),
        m.SIGN_FLIPPED: lambda actual, current, rate: boosted_pair(actual, current, -rate),
        Mistake(
            "own-residual-for-leaf",
            "리프 노드의 평균 대신 자기 잔차",
            "행마다 자기 잔차를 더했습니다. 트리는 리프 노드 하나에 값 하나만 답합니다.",
        ): lambda actual, current, rate: stepped(
            current, rate, np.subtract(actual, current)[[0, 0, 3, 3]]
        ),
    },
)


def mended_boosting(x, y, n_trees, rate):
    from helpers import TreeRegressor

    fitted = np.full(len(y), y.mean())
    for _ in range(n_trees):
        residuals = y - fitted
        tree = TreeRegressor(max_depth=1).fit(x, residuals)
        fitted = fitted + rate * tree.predict(x)
    return fitted


def runaway_boosting(x, y, n_trees, rate):
    from helpers import TreeRegressor

    fitted = np.full(len(y), y.mean())
    residuals = y - fitted
    for _ in range(n_trees):
        tree = TreeRegressor(max_depth=1).fit(x, residuals)
        fitted = fitted + tree.predict(x)
    return fitted


def library_boosting(x, y, n_trees, rate):
    from sklearn.ensemble import GradientBoostingRegressor

    model = GradientBoostingRegressor(n_estimators=n_trees, learning_rate=rate, max_depth=1)
    return model.fit(x, y).predict(x)


def one_tree_repeated(x, y, n_trees, rate):
    return mended_boosting(x, y, 1, n_trees * rate)


def boosting_case(y, n_trees, rate):
    return np.arange(len(y)).reshape(-1, 1), np.array(y, dtype=float), n_trees, rate


FIND_BUG = Function(
    id="23-5",
    title="트리를 더할수록 나빠지는 부스팅 고치기",
    level="응용",
    see=BOOSTING,
    statement="""
        `mended_boosting`은 평균에서 출발해 깊이 1짜리 트리 `n_trees`개를 학습률 `rate`로 더한 뒤,
        학습용 행들의 예측값을 반환해야 합니다. 그런데 트리를 늘릴수록 학습용 오차마저 커집니다.

        `x`가 `np.array([[0], [1]])`, `y`가 `np.array([0, 8])`이고 트리가 2개, 학습률이 0.5이면
        `[1, 7]`이 나와야 하는데 지금은 `[-4, 12]`가 나옵니다. 잘못된 곳 **두 군데**를 고치세요.
    """,
    hints=[
        "반복문 안에서 `residuals`를 출력해 보세요. 예측이 바뀌면 잔차도 바뀌어야 합니다.",
        "받아 놓고 한 번도 쓰지 않은 인자가 있습니다.",
    ],
    explanation="""
        잔차를 반복문 밖에서 한 번만 구하면 똑같은 트리를 거듭 더해서, 이미 고친 곳을 또 고칩니다.
        잔차는 트리를 더할 때마다 새로 구하고, 트리의 답에는 학습률을 곱합니다.
    """,
    reference=mended_boosting,
    bug=runaway_boosting,
    alternative=library_boosting,
    cases=[boosting_case([0, 8], 2, 0.5), boosting_case([160, 162, 173, 181], 3, 0.1)],
    random_case=lambda dice: boosting_case(
        dice.reals(0, 90, 6), dice.integer(1, 4), dice.pick([0.1, 0.3])
    ),
    mistakes={
        RATE_LEFT_OUT: lambda x, y, n_trees, rate: mended_boosting(x, y, n_trees, 1),
        Mistake(
            "residuals-not-updated",
            "잔차를 새로 구하지 않음",
            "모든 트리가 처음의 잔차를 학습해서 똑같은 트리만 더해집니다.",
        ): one_tree_repeated,
    },
)


def load_mixes():
    from sklearn.ensemble import BaggingRegressor

    from helpers import TreeRegressor, load

    concrete = load("concrete")
    x, y = concrete.drop(columns=["배합번호", "압축강도"]), concrete["압축강도"]
    mix = concrete["배합번호"]
    # 트리 20개를 배깅하는 모델입니다
    bagged = BaggingRegressor(TreeRegressor(), n_estimators=20, random_state=1)
    concrete.head(3)


def new_mix_rmse(bagged, x, y, mix):
    from sklearn.model_selection import GroupKFold, cross_val_predict

    from helpers import rmse

    folds = GroupKFold(n_splits=3, shuffle=True, random_state=1)
    predicted = cross_val_predict(bagged, x, y, cv=folds, groups=mix)
    return rmse(y, predicted)


def shuffled_rmse(bagged, x, y):
    from sklearn.model_selection import KFold, cross_val_predict

    from helpers import rmse

    folds = KFold(n_splits=3, shuffle=True, random_state=1)
    predicted = cross_val_predict(bagged, x, y, cv=folds)
    return rmse(y, predicted)


def training_rmse(bagged, x, y):
    from sklearn.base import clone

    return np.sqrt(np.mean((y - clone(bagged).fit(x, y).predict(x)) ** 2))


FAIR_FOLDS = Value(
    id="23-6",
    title="처음 보는 배합에서의 오차",
    level="응용",
    see=COMPARING,
    statement="""
        콘크리트의 압축강도(MPa)를 예측합니다. 이 데이터에는 재료의 배합이 같고 굳힌 날수(`재령`)만
        다른 행이 여럿 있으며, `mix`가 각 행의 배합 번호입니다.

        알고 싶은 것은 **처음 보는 배합**에서의 RMSE인데, 아래 코드는 그보다 좋은 점수를 냅니다.
        폴드를 나누는 방법을 고쳐 `new_mix_rmse`를 다시 구하세요. `bagged`와 `n_splits=3`,
        `shuffle=True`, `random_state=1`은 그대로 둡니다.
    """,
    hints=[
        "검증용 행과 배합이 같은 행이 학습용에 들어 있지는 않은지 생각해 보세요.",
        "`GroupKFold`로 폴드를 만들고, `cross_val_predict`의 `groups`에 묶을 기준을 줍니다.",
    ],
    explanation="""
        배합 단위로 나누면 RMSE가 {{answer}}MPa로 커집니다. 모델이 나빠진 것이 아니라,
        같은 배합의 다른 행을 보고 맞히던 몫이 빠진 것입니다. 이 데이터에는 번호만 다를 뿐 거의
        같은 배합도 있어서, 아주 새로운 배합에서는 오차가 더 클 수 있습니다.
    """,
    given=load_mixes,
    decimals=2,
    reference=new_mix_rmse,
    bug=shuffled_rmse,
    alternative=lambda bagged, x, y, mix: round(new_mix_rmse(bagged, x, y, mix.to_numpy()), 2),
    mistakes={
        Mistake(
            "wrong-groups",
            "다른 기준으로 묶은 폴드",
            "`재령`으로 묶었습니다. 학습용과 검증용에 함께 들어가면 안 되는 것은 같은 배합입니다.",
        ): lambda bagged, x, y: new_mix_rmse(bagged, x, y, x["재령"]),
        m.SCORED_ON_TRAINING: training_rmse,
    },
)


def fit_booster():
    from sklearn.ensemble import GradientBoostingRegressor

    from helpers import load

    evening = load("bikes").query("근무일 == 1 and 시각 == 17")
    x, y = evening[["기온", "습도"]], evening["대여량"]
    part = np.arange(len(y)) % 4  # 나흘마다 이틀은 학습용, 하루는 검증용, 하루는 평가용입니다
    x_train, x_valid, x_test = x[part < 2], x[part == 2], x[part == 3]
    y_train, y_valid, y_test = y[part < 2], y[part == 2], y[part == 3]
    booster = GradientBoostingRegressor(
        n_estimators=200, learning_rate=0.3, max_depth=1, random_state=1
    ).fit(x_train, y_train)


def stopping_point(booster, x_valid, y_valid, x_test, y_test):
    from helpers import rmse

    curve = [rmse(y_valid, stage) for stage in booster.staged_predict(x_valid)]
    best = int(np.argmin(curve))  # 위치 0이 트리 1개일 때입니다
    chosen = list(booster.staged_predict(x_test))[best]
    return best + 1, rmse(y_test, chosen)


def stopping(choose="valid", report="test", first=1, stop=True):
    def answer(booster, x_train, y_train, x_valid, y_valid, x_test, y_test):
        rows = {"train": (x_train, y_train), "valid": (x_valid, y_valid), "test": (x_test, y_test)}
        curves = {
            name: [np.sqrt(np.mean((y.to_numpy() - p) ** 2)) for p in booster.staged_predict(x)]
            for name, (x, y) in rows.items()
        }
        best = curves[choose].index(min(curves[choose]))
        return best + first, curves[report][best if stop else -1]

    return answer


EARLY_STOP = Value(
    id="23-7",
    title="부스팅을 어디서 멈출까요",
    level="응용",
    see=BOOSTING,
    statement="""
        아래 셀은 퇴근길 대여량을 예측하는 `booster`를 트리 200개로 학습시킵니다. 앞에서부터 트리를
        몇 개까지 쓸지 RMSE로 고르고, 그만큼만 쓴 모델의 성능을 보고하려고 합니다.

        고른 트리의 수와 보고할 RMSE를 `stopping_point`에 `(트리의 수, RMSE)` 순서로 담으세요. 세
        데이터 가운데 어느 것으로 고르고 어느 것으로 보고할지는 스스로 정하세요. `np.argmin`은
        가장 작은 값의 위치(0부터)를 구합니다.
    """,
    hints=[
        "`booster.staged_predict(x_valid)`가 내놓는 예측마다 RMSE를 구해 리스트에 모으세요.",
        "그 리스트를 `np.argmin`에 넣으세요. 위치 0은 트리가 몇 개일 때인가요?",
        "`list(booster.staged_predict(x_test))`에서 같은 위치의 예측을 꺼내 평가합니다.",
    ],
    explanation="""
        답은 {{answer}}입니다. 트리의 수도 하이퍼파라미터이므로 검증용으로 고르고 평가용으로
        보고합니다. 검증용 오차가 더 줄지 않을 때 학습을 멈추는 방법을 조기 종료(early stopping)라고
        합니다.
    """,
    given=fit_booster,
    placeholder="(..., ...)",
    decimals=1,
    reference=stopping_point,
    alternative=stopping(),
    mistakes={
        m.TUNED_ON_TEST: stopping(choose="test"),
        Mistake(
            "stopped-by-training-error",
            "학습용 오차로 트리의 수를 고름",
            "학습용 오차는 트리를 더할수록 줄기만 하므로 언제나 마지막이 뽑힙니다.",
        ): stopping(choose="train"),
        Mistake(
            "position-for-count",
            "위치를 개수로 답함",
            "RMSE는 맞습니다. 리스트의 위치는 0부터, 트리의 수는 1부터 셉니다.",
        ): stopping(first=0),
        Mistake(
            "chosen-score-reported",
            "고를 때 본 점수를 보고",
            "트리의 수는 맞습니다. 고르는 데 쓴 검증용 점수는 실제보다 좋게 나오기 쉽습니다.",
        ): stopping(report="valid"),
        Mistake(
            "all-trees-scored",
            "멈추지 않은 모델을 평가",
            "트리의 수는 맞습니다. 그런데 `predict`는 트리 200개를 모두 쓴 예측입니다.",
        ): stopping(stop=False),
    },
)


def out_of_bag(predictions, samples):
    result = []
    for row in range(predictions.shape[1]):
        unseen = [tree for tree in range(len(samples)) if row not in samples[tree]]
        result.append(predictions[unseen, row].mean())
    return result


def times_drawn(samples):
    return np.array([np.bincount(sample, minlength=len(sample)) for sample in samples])


def random_bags(dice):
    """The three fixed samples leave each row out once, and put each in."""
    samples = [[0, 0, 1, 1], [2, 2, 3, 3], [1, 1, 2, 2], dice.integers(0, 3, 4)]
    return np.array([dice.reals(0, 90, 4) for _ in samples]), np.array(dice.shuffled(samples))


OUT_OF_BAG = Function(
    id="23-8",
    title="뽑히지 않은 행으로 검증하기",
    level="도전",
    see=BAGGING,
    statement="""
        부트스트랩 표본에는 전체 행의 3분의 1 남짓이 뽑히지 않습니다. 그래서 행마다 **그 행을 보지
        못한 트리들**의 예측만 평균하면, 검증용을 따로 떼지 않고도 처음 보는 행에 대한 예측을
        얻습니다. 이것을 OOB(out-of-bag) 예측이라고 합니다.

        각 행의 OOB 예측을 리스트나 배열로 반환하는 함수 `out_of_bag`을 만드세요. 두 인자는 2차원
        배열입니다. `predictions[t, i]`는 `t`번 트리가 `i`번 행에 내놓은 예측이고, `samples[t]`는
        `t`번 트리가 학습한 행 번호들입니다. 어느 행에나 그 행을 보지 못한 트리가 있습니다.

        `predictions`가 `[[1, 2], [3, 4], [5, 8]]`이고 `samples`가 `[[0, 0], [1, 1], [0, 0]]`이면,
        0번 행은 1번 트리만, 1번 행은 0번과 2번 트리가 보지 못했으므로 `[3, 5]`를 반환합니다.
    """,
    hints=[
        "행 번호를 도는 반복문 안에서 트리 번호를 도세요. 행의 수는 `predictions.shape[1]`입니다.",
        "`i not in samples[t]`가 참인 트리의 `predictions[t, i]`만 모아 평균합니다.",
    ],
    explanation="""
        `RandomForestRegressor(oob_score=True)`가 같은 계산을 해서 `oob_prediction_`에 남깁니다.
        다만 행 단위로 뽑으므로, 같은 날의 시간들처럼 닮은 행이 있으면 행을 섞은 교차 검증처럼
        점수가 후해집니다.
    """,
    reference=out_of_bag,
    alternative=lambda p, samples: np.average(p, axis=0, weights=times_drawn(samples) == 0),
    cases=[(np.array([[1, 2], [3, 4], [5, 8]]), np.array([[0, 0], [1, 1], [0, 0]]))],
    random_case=random_bags,
    mistakes={
        Mistake(
            "all-trees-for-oob",
            "OOB에 모든 트리를 씀",
            "모든 트리를 평균했습니다. 그 행을 학습한 트리는 답을 이미 보았습니다.",
        ): lambda p, samples: p.mean(axis=0),
        Mistake(
            "in-bag-for-oob",
            "그 행을 학습한 트리만 씀",
            "조건이 반대입니다. 그 행을 학습한 트리들만 평균했습니다.",
        ): lambda p, samples: np.average(p, axis=0, weights=times_drawn(samples) > 0),
        Mistake(
            "oob-over-all-trees",
            "전체 트리의 수로 나눔",
            "고른 트리는 맞지만 전체 트리의 수로 나누었습니다. 더한 트리의 수는 행마다 다릅니다.",
        ): lambda p, samples: (p * (times_drawn(samples) == 0)).mean(axis=0),
    },
)


def draw_shuffle(dice):
    cool, warm = dice.integer(20, 40, step=5), dice.integer(50, 80, step=5)
    temperatures = [12, 16, 24, 28]
    actual = [level + dice.integer(-6, 6) for level in (cool, cool, warm, warm)]
    shuffled = dice.shuffled(temperatures)
    rows = {"행": "가나다라", "실제값": actual, "기온": temperatures, "뒤섞은 기온": shuffled}
    drawn = {"cool": cool, "warm": warm, "actual": actual, "table": table(rows)}
    return drawn | {"temperatures": temperatures, "shuffled": shuffled}


def shuffle_rise(actual, temperatures, shuffled, cool, warm):
    before = np.where(np.array(temperatures) <= 20, cool, warm)
    after = np.where(np.array(shuffled) <= 20, cool, warm)
    return np.abs(actual - after).mean() - np.abs(actual - before).mean()


def stump(temperatures, cool, warm):
    return [cool if degrees <= 20 else warm for degrees in temperatures]


def of_both_maes(combine):
    return lambda actual, temperatures, shuffled, cool, warm: combine(
        *(misses(actual, stump(column, cool, warm)).mean() for column in (temperatures, shuffled))
    )


def shuffle_steps(actual, temperatures, shuffled, cool, warm):
    steps, scores = [], []
    for name, column in {"원래 기온": temperatures, "뒤섞은 기온": shuffled}.items():
        predicted = stump(column, cool, warm)
        errors = misses(actual, predicted)
        scores.append(errors.mean())
        steps.append(
            f"{name}으로 예측하면 {numerals(predicted)}이고, MAE는 "
            f"({numerals(errors, ' + ')}) ÷ 4 = {numerals(scores[-1])}입니다."
        )
    rise = f"{numerals(scores[::-1], ' − ')} = {numerals(scores[1] - scores[0])}"
    return [*steps, f"순열 중요도는 늘어난 만큼인 {rise}입니다."]


PERMUTATION = Hand(
    id="23-9",
    title="손으로 구하는 순열 중요도",
    level="도전",
    see="23장 「심화: 순열 중요도」",
    statement="""
        학습을 마친 모델이 기온이 20°C 이하이면 {{cool}}잔, 아니면 {{warm}}잔이라고 예측합니다.
        검증용 네 행에서 기온 열만 한 번 뒤섞었습니다.

        {{table}}

        MAE로 잰 기온의 순열 중요도를 `shuffle_rise`에 담으세요.
    """,
    hints=[
        "모델과 실제값은 그대로 둡니다. 원래 기온과 뒤섞은 기온으로 한 번씩 예측하세요.",
        "두 예측의 MAE를 각각 구해, 뒤섞은 뒤에 얼마나 커졌는지 봅니다.",
    ],
    explanation="어떻게 섞이느냐에 따라 값이 달라지므로, 실제로는 여러 번 섞어서 평균합니다.",
    draw=draw_shuffle,
    working=shuffle_steps,
    reference=shuffle_rise,
    alternative=of_both_maes(lambda before, after: after - before),
    mistakes={
        Mistake(
            "shuffled-score-for-importance",
            "뒤섞은 뒤의 오차를 중요도로",
            "뒤섞은 뒤의 MAE를 답했습니다. 거기에는 원래부터 틀리던 몫도 들어 있습니다.",
        ): of_both_maes(lambda before, after: after),
        Mistake(
            "importance-sign",
            "순열 중요도의 부호",
            "빼는 순서가 반대입니다. 섞어서 오차가 커지는 열일수록 중요도가 커야 합니다.",
        ): of_both_maes(lambda before, after: before - after),
        m.SUM_FOR_MEAN: of_both_maes(lambda before, after: 4 * (after - before)),
    },
)

PROBLEMS = [
    DECOMPOSE,
    BAG_BY_HAND,
    DIFFERENCES,
    BOOST_BY_HAND,
    FIND_BUG,
    FAIR_FOLDS,
    EARLY_STOP,
    OUT_OF_BAG,
    PERMUTATION,
]
