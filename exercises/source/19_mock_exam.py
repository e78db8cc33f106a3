"""A mock exam on concrete strength: 14 questions, 90 minutes, 100 points."""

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

from .blocks import LEAKS, STEPS

EXAM_MINUTES = 90

TITLE = "모의고사: 콘크리트 압축강도 예측"
INTRO = """**14문항 · 90분 · 100점.** 코딩, 빈칸 채우기, 손 계산, 객관식이 섞여 있고 부분 점수는
없습니다. 이 강의를 위해 만든 문제이며, 실제 자격시험과는 관계가 없습니다.

한 시험소가 새 배합의 콘크리트를 굳혀 보기 전에 강도를 예측하려고 합니다. 답은 **문제에 적힌
이름의 변수**에 담으세요. 문제마다 준비 셀을 먼저 실행하고,
그 셀이 만든 데이터를 씁니다."""

SPLIT = "7장 「학습용과 평가용」"
VALIDATION = "8장 「교차 검증」"
SETTINGS = "14장 「트리의 하이퍼파라미터」"

ID_USED = Mistake(
    "identifier-as-feature",
    "이름표를 독립변수로 믿음",
    "`배합번호`가 들어 있습니다. 배합에 붙인 이름표일 뿐이어서 새 배합의 강도를 알려 주지 "
    "않습니다.",
    "11장 「범주가 아주 많을 때」",
)
MIXES_SHARED = Mistake(
    "groups-split-apart",
    "한 묶음이 양쪽에 들어감",
    "행 단위로 나누어 같은 배합이 양쪽에 들어갔습니다. `배합번호`를 기준으로 나누세요.",
    "14장 「하루씩 묶어서 나누기」",
)
FITTED_ON_TEST = Mistake(
    "fitted-on-test",
    "평가용 데이터로 학습",
    "평가용의 답을 보고 예측했습니다. 모델은 학습용만 봅니다.",
    SPLIT,
)
MISREAD = Mistake("scatter-misread", "산점도를 잘못 읽음", "")
WRONG_WAY = Mistake("complexity-reversed", "복잡해지는 방향을 반대로 앎", "")


def load_concrete():
    from helpers import load

    concrete = load("concrete").drop_duplicates()
    concrete.head(3)


def split_concrete():
    from helpers import load

    concrete = load("concrete").drop_duplicates()
    train = concrete.query("배합번호 % 4 != 0")
    test = concrete.drop(index=train.index)
    x_train, y_train = train.loc[:, "시멘트":"재령"], train["압축강도"]
    x_test, y_test = test.loc[:, "시멘트":"재령"], test["압축강도"]


def exam_size():
    from helpers import load

    concrete = load("concrete").drop_duplicates()
    return len(concrete), concrete["배합번호"].nunique()


def size_after(drop):
    from helpers import load

    rows = drop(load("concrete"))
    return [rows.shape[0], len(set(rows["배합번호"]))]


SIZE = Value(
    id="19-1",
    title="[코딩] 불러와서 중복 지우기",
    level="기초",
    points=4,
    see="15장 「점수를 보기 전에 정할 것」",
    statement="""
        `helpers`의 `load`로 `"concrete"`를 불러오세요. 한 행은 강도 시험 한 번입니다.

        | 열 | 뜻 |
        |:--|:--|
        | `배합번호` | 일곱 재료의 양이 모두 같으면 같은 번호 |
        | `시멘트`부터 `잔골재`까지 | 일곱 재료의 양(kg/m³) |
        | `재령` | 굳힌 날수(일) |
        | `압축강도` | 종속변수(MPa) |

        모든 열이 똑같은 행은 `.drop_duplicates()`로 하나만 남깁니다. 그 뒤의
        `(행 수, 서로 다른 배합의 수)`를 `exam_size`에 담으세요. 서로 다른 값의 수는 `.nunique()`로
        셉니다.
    """,
    hints=[
        "`.drop_duplicates()`는 원래 표를 바꾸지 않고 새 표를 반환합니다.",
        "행 수는 `len`으로, 배합의 수는 `배합번호` 열에서 셉니다.",
    ],
    explanation="답은 {{answer}}입니다. 재령을 바꾸어 가며 여러 번 시험한 배합이 많습니다.",
    placeholder="(..., ...)",
    reference=exam_size,
    alternative=lambda: size_after(lambda rows: rows[~rows.duplicated()]),
    mistakes={
        Mistake(
            "duplicates-kept",
            "중복 행을 그대로 둠",
            "중복 행이 남아 있습니다. 지운 결과를 변수에 다시 담았는지 보세요.",
        ): lambda: size_after(lambda rows: rows),
        Mistake(
            "duplicates-by-one-column",
            "한 열만 보고 중복을 지움",
            "배합마다 한 행만 남겼습니다. 재령이나 강도가 다르면 다른 시험입니다.",
        ): lambda: size_after(lambda rows: rows.drop_duplicates("배합번호")),
        Mistake(
            "columns-for-distinct",
            "값의 가짓수 대신 열의 수",
            "둘째 값이 열의 수입니다. `배합번호`에 서로 다른 값이 몇 가지인지 세어 보세요.",
        ): lambda: (exam_size()[0], 10),
        m.RESULTS_SWAPPED: lambda: exam_size()[::-1],
    },
)


def exam_corr(concrete):
    return concrete.corr()["압축강도"].drop(["배합번호", "압축강도"])


CORRELATION = Value(
    id="19-2",
    title="[코딩] 강도와의 상관계수",
    level="기초",
    points=6,
    see="6장 「상관계수의 제곱과 다릅니다」",
    statement="""
        `concrete`에서 여덟 열(일곱 재료와 `재령`)과 `압축강도`의 상관계수를 각각 구해
        `exam_corr`에 담으세요. 인덱스가 열 이름인 Series입니다. DataFrame의 `.corr()`는 모든 열
        사이의 상관계수를 표로 돌려주고, Series의 `.drop([...])`은 적어 준 항목을 뺍니다.
    """,
    hints=[
        "상관계수의 표에서 `압축강도` 열을 꺼내세요.",
        "그 Series에서 독립변수가 아닌 두 항목을 뺍니다.",
    ],
    explanation="""
        시멘트는 많을수록, 물은 적을수록 강도가 높은 편입니다. 상관계수는 직선 관계만 재므로,
        값이 0에 가깝다고 쓸모없는 열인 것은 아닙니다.
    """,
    given=load_concrete,
    reference=exam_corr,
    alternative=lambda concrete: concrete.iloc[:, 1:-1].corrwith(concrete["압축강도"]),
    mistakes={
        ID_USED: lambda concrete: concrete.corr()["압축강도"].drop("압축강도"),
        m.TARGET_USED.at(LEAKS).saying(
            "`압축강도` 자신과의 상관계수가 남아 있습니다. 독립변수 여덟 개만 남기세요."
        ): lambda concrete: concrete.corr()["압축강도"].drop("배합번호"),
        Mistake(
            "non-features-kept",
            "독립변수가 아닌 열을 남김",
            "독립변수가 아닌 두 열의 상관계수까지 들어 있습니다. 여덟 개만 남기세요.",
        ): lambda concrete: concrete.corr()["압축강도"],
        Mistake(
            "correlation-sign-dropped",
            "상관계수의 부호를 뗌",
            "부호를 떼었습니다. 상관계수의 부호는 관계의 방향을 알려 줍니다.",
        ): lambda concrete: exam_corr(concrete).abs(),
    },
)


def plot_age():
    import matplotlib.pyplot as plt

    from helpers import figures, load, use_theme

    use_theme()
    concrete = load("concrete").drop_duplicates()
    fig, ax = plt.subplots(figsize=(7, 3.8))
    ax.scatter(concrete["재령"], concrete["압축강도"], s=14, alpha=0.35, color=figures.ACTUAL)
    ax.set(title="재령과 압축강도", xlabel="재령(일)", ylabel="압축강도(MPa)")
    ax.set_xticks([0, 28, 56, 90, 180, 270, 365])
    plt.show()


READ_PLOT = Choice(
    id="19-3",
    title="[객관식] 산점도 읽기",
    level="기초",
    points=6,
    see="9장 「모든 변수의 모든 후보」",
    name="exam_plot_choice",
    statement="아래 셀이 그리는 그림에서 점 하나는 강도 시험 한 번입니다. 옳은 설명을 고르세요.",
    hints=[
        "재령 28일의 세로줄에서 가장 낮은 점과 가장 높은 점을 찾아보세요.",
        "재령만 보는 모델은 한 세로줄의 모든 점에 같은 값을 답합니다.",
    ],
    explanation="한 세로줄 안의 차이를 설명하려면 재료의 양 같은 다른 열이 필요합니다.",
    picture=plot_age,
    right={
        "재령만 쓰는 트리는 아무리 깊어도 큰 오차가 남습니다.": (
            "재령이 같은 행은 같은 리프 노드에 드는데, 그 안에서도 강도가 크게 다릅니다."
        )
    },
    wrong={
        "재령이 두 배가 되면 압축강도도 대체로 두 배가 됩니다.": MISREAD.saying(
            "90일, 180일, 365일의 높이를 비교해 보세요. 강도는 재령에 비례해 늘지 않습니다."
        ),
        "압축강도가 가장 높은 시험은 재령이 가장 긴 시험 가운데 있습니다.": MISREAD.saying(
            "가장 높은 점은 오른쪽 끝에 있지 않습니다. 점마다 배합이 다릅니다."
        ),
        "재령만 쓰는 트리는 재령 730일의 강도를 365일보다 높게 예측합니다.": Mistake(
            "tree-extrapolates",
            "트리가 추세를 이어 간다고 봄",
            "학습용의 범위 밖에서는 맨 끝 리프 노드의 값을 그대로 답합니다.",
            "9장 「계단은 데이터 밖으로 뻗지 않습니다」",
        ),
    },
)


def exam_median(table, days):
    rows = table[table["재령"] == days]
    ratio = rows["물"] / rows["시멘트"]
    return ratio.median()


def ratios(table, days):
    return table.query("재령 == @days").eval("물 / 시멘트")


RATIO = Function(
    id="19-4",
    title="[빈칸] 물과 시멘트의 비",
    level="기초",
    points=6,
    see="2장 「한 값으로만 예측한다면」",
    statement="""
        물의 양을 시멘트의 양으로 나눈 값을 물시멘트비라고 합니다. `exam_median`이 표 `table`에서
        `재령`이 `days`인 행만 골라 물시멘트비의 **중앙값**을 반환하도록 빈칸 `____` 네 곳을
        채우세요.
    """,
    hints=[
        "첫 빈칸에는 숫자 대신 매개변수의 이름이 들어갑니다.",
        "열 이름은 따옴표로 감쌉니다. 중앙값은 영어로 median입니다.",
    ],
    explanation=(
        "행마다 비를 먼저 구하고 그다음에 요약합니다. 중앙값은 유난히 묽은 배합 몇 개에 "
        "끌려가지 않습니다."
    ),
    given=load_concrete,
    reference=exam_median,
    blanks=["days", '"물"', '"시멘트"', "median"],
    alternative=lambda table, days: np.median(ratios(table, days)),
    cases=lambda concrete: [(concrete, days) for days in (7, 28, 90)],
    mistakes={
        m.MEAN_FOR_MEDIAN.saying("중앙값을 구할 자리에서 평균을 구했습니다."): lambda table, days: (
            ratios(table, days).mean()
        ),
        Mistake(
            "ratio-inverted", "분자와 분모를 바꿈", "시멘트의 양을 물의 양으로 나누었습니다."
        ): lambda table, days: (1 / ratios(table, days)).median(),
    },
)


WHY_GROUPS = Choice(
    id="19-5",
    title="[객관식] 배합 단위로 나누는 이유",
    level="응용",
    points=6,
    see="14장 「하루씩 묶어서 나누기」",
    name="exam_split_choice",
    statement="""
        모델은 **아직 시험한 적 없는 배합**의 강도를 예측하는 데 쓰입니다. 데이터에는 한 배합을
        재령만 바꾸어 시험한 행이 여럿 있습니다. 행을 무작위로 섞어 학습용과 평가용으로 나눌 때
        생기는 일을 고르세요.
    """,
    hints=[
        "한 배합의 28일 강도가 학습용에, 56일 강도가 평가용에 들어갔다고 해 보세요.",
        "실제로 모델을 쓸 때도 그 배합의 다른 시험 결과를 알고 있는지 생각해 보세요.",
    ],
    explanation=(
        "평가는 모델이 쓰일 상황과 같아야 합니다. 새 배합에 쓸 모델은 배합을 통째로 떼어 "
        "평가합니다."
    ),
    right={
        "평가용 점수가 새 배합에서의 성능보다 좋게 나오기 쉽습니다.": (
            "모델이 평가용의 배합을 학습용에서 이미 보았기 때문입니다."
        )
    },
    wrong={
        "비슷한 행이 모델을 헷갈리게 해서 평가용 점수가 실제보다 나쁘게 나옵니다.": Mistake(
            "leak-lowers-score",
            "누수가 점수를 낮춘다고 봄",
            "같은 배합의 다른 시험은 답을 짐작하게 해 주는 단서입니다. 그래서 맞히기가 쉬워집니다.",
        ),
        "`배합번호` 열을 독립변수에서 빼기만 하면 문제가 없습니다.": MIXES_SHARED.saying(
            "번호를 빼도 일곱 재료의 양이 같으므로 모델은 같은 배합을 알아봅니다."
        ),
        "행을 섞어 교차 검증까지 하면 문제가 없습니다.": Mistake(
            "validation-clears-leak",
            "교차 검증이 누수를 걸러 준다고 봄",
            "폴드도 행 단위로 나누면 같은 일이 폴드마다 되풀이됩니다.",
            LEAKS,
        ),
    },
)


def exam_split(concrete, remainder):
    x, y = concrete.drop(columns=["배합번호", "압축강도"]), concrete["압축강도"]
    is_test = concrete["배합번호"] % 4 == remainder
    return x[~is_test], x[is_test], y[~is_test], y[is_test]


def parts(concrete, remainder, *, columns=slice(1, -1), by=None):
    chosen = np.asarray(concrete["배합번호"] if by is None else by) % 4 == remainder
    sides = concrete[~chosen], concrete[chosen]
    return [side.iloc[:, columns] for side in sides] + [side["압축강도"] for side in sides]


SPLIT_BY_MIX = Value(
    id="19-6",
    title="[코딩] 학습용과 평가용 나누기",
    level="응용",
    points=8,
    see=SPLIT,
    statement="""
        `concrete`를 다음과 같이 나누어 `(x_train, x_test, y_train, y_test)` 순서로
        `exam_split`에 담으세요. 인덱스는 그대로 둡니다.

        - 독립변수는 일곱 재료와 `재령`(DataFrame), 종속변수는 `압축강도`(Series)입니다.
        - `배합번호`를 4로 나눈 나머지(`%`)가 **{{remainder}}**인 행이 평가용, 그 밖의 행이
          학습용입니다.
    """,
    hints=[
        "`train_test_split`은 쓰지 않습니다. 평가용인 행이 `True`인 Series를 먼저 만드세요.",
        "그 Series가 `is_test`라면 `x[is_test]`가 평가용, `x[~is_test]`가 학습용입니다.",
    ],
    explanation="""
        번호가 같으면 나머지도 같으므로 한 배합의 행은 모두 같은 쪽에 들어갑니다. `배합번호`는
        나누는 데만 쓰고 독립변수에서는 뺍니다.
    """,
    draw=lambda dice: {"remainder": dice.integer(0, 3)},
    given=load_concrete,
    placeholder="(..., ..., ..., ...)",
    reference=exam_split,
    alternative=lambda concrete, remainder: parts(concrete, remainder),
    mistakes={
        ID_USED: lambda concrete, remainder: parts(concrete, remainder, columns=slice(-1)),
        m.TARGET_USED.at(LEAKS): lambda concrete, remainder: parts(
            concrete, remainder, columns=slice(1, None)
        ),
        MIXES_SHARED: lambda concrete, remainder: parts(concrete, remainder, by=concrete.index),
        m.RESULTS_SWAPPED: lambda concrete, remainder: [
            parts(concrete, remainder)[at] for at in (0, 2, 1, 3)
        ],
    },
)


def exam_baseline(y_train, y_test):
    constant = y_train.median()
    return constant, (y_test - constant).abs().mean()


def scored_constant(constant, actual):
    return [constant, np.mean([abs(y - constant) for y in actual])]


BASELINE = Value(
    id="19-7",
    title="[코딩] 기준 모델",
    level="기초",
    points=6,
    see="7장 「기준 모델과 비교하기」",
    statement="""
        여기서부터는 직접 나눈 것 대신, 준비 셀이 배합 단위로 나누어 둔 `x_train`, `x_test`,
        `y_train`, `y_test`를 씁니다. `train`과 `test`는 똑같이 나누되 열을 빼지 않은 표입니다.

        **학습용의 MAE를 가장 작게 하는 상수** 하나로 모든 행을 예측하는 기준 모델을 세웁니다.
        `(그 상수, 평가용 MAE)`를 `exam_baseline`에 담으세요.
    """,
    hints=[
        "MSE를 가장 작게 하는 상수는 평균입니다. MAE에서는 무엇이었나요?",
        "`y_train`의 중앙값을 `y_test`에서 빼고, 절댓값의 평균을 냅니다.",
    ],
    explanation=('답은 {{answer}}입니다. `DummyRegressor(strategy="median")`으로 구해도 같습니다.'),
    given=split_concrete,
    tells=True,
    placeholder="(..., ...)",
    reference=exam_baseline,
    alternative=lambda y_train, y_test: scored_constant(np.median(y_train), y_test),
    mistakes={
        m.MEAN_FOR_MEDIAN.at("2장 「한 값으로만 예측한다면」"): lambda y_train, y_test: (
            scored_constant(y_train.mean(), y_test)
        ),
        FITTED_ON_TEST: lambda y_test: exam_baseline(y_test, y_test),
        m.SCORED_ON_TRAINING: lambda y_train: exam_baseline(y_train, y_train),
    },
)


def exam_linear(x_train, x_test, y_train, y_test):
    # 1. 불러오기
    from sklearn.linear_model import LinearRegression
    from sklearn.metrics import r2_score, root_mean_squared_error

    # 2. 선언하기
    model = LinearRegression()
    # 3. 학습하기
    model.fit(x_train, y_train)
    # 4. 예측하기
    y_pred = model.predict(x_test)
    # 5. 평가하기
    return root_mean_squared_error(y_test, y_pred), r2_score(y_test, y_pred)


def line_scores(train, test, *, power=0.5, swapped=False):
    known, new = (np.c_[np.ones(len(rows)), rows.iloc[:, 1:-1]] for rows in (train, test))
    predicted = new @ np.linalg.lstsq(known, train["압축강도"])[0]
    error = np.mean((test["압축강도"] - predicted) ** 2)
    return error**power, 1 - error / np.var(predicted if swapped else test["압축강도"])


LINEAR = Value(
    id="19-8",
    title="[코딩] 선형 회귀",
    level="응용",
    points=8,
    see=STEPS,
    statement=(
        "`LinearRegression`을 `x_train`과 `y_train`으로 학습시키고, 평가용의 `(RMSE, R²)`를 "
        "`exam_linear`에 "
        "담으세요."
    ),
    hints=[
        "`fit`에는 `x_train`과 `y_train`을, `predict`에는 `x_test`를 넣습니다.",
        "`root_mean_squared_error`와 `r2_score`에 실제값, 예측값 순서로 넣습니다.",
    ],
    explanation="""
        답은 {{answer}}입니다. RMSE의 단위는 MPa이고, R²는 평가용의 평균으로 예측할 때보다 제곱
        오차가 줄어든 비율입니다.
    """,
    given=split_concrete,
    tells=True,
    scaffold=FIVE_STEPS,
    placeholder="(..., ...)",
    reference=exam_linear,
    alternative=lambda train, test: line_scores(train, test),
    mistakes={
        m.NO_ROOT.at("4장 「단위 되돌리기」"): lambda train, test: line_scores(
            train, test, power=1
        ),
        m.ARGUMENTS_SWAPPED.at("6장 「흔한 실수」"): lambda train, test: line_scores(
            train, test, swapped=True
        ),
        m.SCORED_ON_TRAINING: lambda train: line_scores(train, train),
        FITTED_ON_TEST: lambda test: line_scores(test, test),
        m.RESULTS_SWAPPED: lambda train, test: line_scores(train, test)[::-1],
    },
)


def draw_specimens(dice):
    y_true = dice.shuffled([20, 25, 40, 50])
    errors = dice.shuffled([*dice.integers(1, 6, 2), *dice.integers(-6, -1, 2)])
    y_pred = [actual - error for actual, error in zip(y_true, errors, strict=True)]
    rows = {"시험": "ABCD", "실제값(MPa)": y_true, "예측값(MPa)": y_pred}
    return {"y_true": y_true, "y_pred": y_pred, "table": table(rows)}


def exam_errors(y_true, y_pred):
    errors = np.array(y_true) - np.array(y_pred)
    return np.mean(errors**2), 100 * np.mean(np.abs(errors) / y_true)


def errors_by_loop(y_true, y_pred):
    pairs = list(zip(y_true, y_pred, strict=True))
    return sum((a - p) ** 2 for a, p in pairs) / 4, sum(25 * abs(1 - p / a) for a, p in pairs)


def error_steps(y_true, y_pred):
    errors, (mse, mape) = np.subtract(y_true, y_pred), exam_errors(y_true, y_pred)
    shares = numerals(100 * np.abs(errors) / y_true, " + ")
    return [
        f"오차는 {numerals(errors)}입니다.",
        f"제곱해서 평균을 내면 MSE는 ({numerals(errors**2, ' + ')}) ÷ 4 = {numerals(mse)}입니다.",
        f"절대 오차가 실제값의 몇 %인지 구해 평균을 내면 ({shares}) ÷ 4 = {numerals(mape)}입니다.",
    ]


BY_HAND = Hand(
    id="19-9",
    title="[계산] MSE와 MAPE",
    level="기초",
    points=8,
    see="5장 「실제값으로 나누기」",
    statement="""
        {{table}}

        네 번의 시험에서 `(MSE, MAPE)`를 구해 `exam_errors`에 담으세요. MAPE는
        **퍼센트**로(12.5%라면 12.5) 적습니다.
    """,
    hints=[
        "시험마다 오차, 제곱 오차, 절대 오차 ÷ 실제값을 차례로 적으세요.",
        "뒤의 두 줄을 각각 더해 4로 나누고, MAPE에는 100을 곱합니다.",
    ],
    explanation="MSE는 크게 빗나간 시험에, MAPE는 실제값이 작은 시험에 무게를 더 줍니다.",
    draw=draw_specimens,
    placeholder="(..., ...)",
    reference=exam_errors,
    working=error_steps,
    alternative=errors_by_loop,
    mistakes={
        m.RATIO_FOR_PERCENT: lambda y_true, y_pred: np.multiply(
            exam_errors(y_true, y_pred), [1, 0.01]
        ),
        m.SUM_FOR_MEAN: lambda y_true, y_pred: np.multiply(exam_errors(y_true, y_pred), 4),
        m.SUM_FOR_MEAN.saying("첫째 값이 제곱 오차의 합입니다. MSE는 평균입니다."): (
            lambda y_true, y_pred: np.multiply(exam_errors(y_true, y_pred), [4, 1])
        ),
        m.RESULTS_SWAPPED: lambda y_true, y_pred: exam_errors(y_true, y_pred)[::-1],
        Mistake(
            "divided-by-prediction",
            "예측값으로 나눔",
            "MAPE의 분모는 예측값이 아니라 실제값입니다.",
        ): lambda y_true, y_pred: exam_errors(y_pred, y_true),
    },
)


def exam_tree(x_train, y_train, x_test):
    from sklearn.tree import DecisionTreeRegressor

    model = DecisionTreeRegressor(max_depth=6, min_samples_leaf=10, random_state=1)
    model.fit(x_train, y_train)
    return model.predict(x_test)


def tree_with(**settings):
    def predict(x_train, y_train, x_test):
        from sklearn.tree import DecisionTreeRegressor

        return (
            DecisionTreeRegressor(random_state=1, **settings).fit(x_train, y_train).predict(x_test)
        )

    return predict


FILL_TREE = Function(
    id="19-10",
    title="[빈칸] 트리 학습시키기",
    level="응용",
    points=8,
    see=SETTINGS,
    statement="""
        `exam_tree`가 다음 조건의 트리를 학습시켜 평가용의 예측값을 반환하도록 빈칸 `____` 네 곳을
        채우세요.

        - 루트 노드에서 리프 노드까지 질문을 6번까지 허락합니다.
        - 학습용 행이 10개보다 적은 리프 노드는 만들지 않습니다.

        앞의 두 빈칸에는 `이름=값` 꼴로 하이퍼파라미터를 하나씩 적습니다.
    """,
    hints=[
        "질문의 횟수는 트리의 깊이입니다. 뒤의 두 빈칸은 학습하기와 예측하기입니다.",
        "`min_samples_split`은 나누기 전의 노드를, `min_samples_leaf`는 나눈 뒤의 자식을 봅니다.",
    ],
    explanation=(
        "`min_samples_split=10`은 10행짜리 노드를 9행과 1행으로 나누는 것을 막지 못합니다."
    ),
    given=split_concrete,
    tells=True,
    reference=exam_tree,
    blanks=["max_depth=6", "min_samples_leaf=10", "fit", "predict"],
    alternative=tree_with(min_samples_leaf=10, max_depth=6),
    cases=lambda x_train, y_train, x_test: [(x_train, y_train, x_test)],
    mistakes={
        Mistake(
            "parent-checked-for-children",
            "자식 대신 부모의 크기만 검사",
            "나누기 전 노드의 크기만 제한했습니다. 그러면 한 행짜리 리프 노드도 생길 수 있습니다.",
            "14장 「min_samples_split과 min_samples_leaf」",
        ): tree_with(max_depth=6, min_samples_split=10),
        Mistake(
            "leaves-for-depth",
            "깊이 대신 리프 노드의 수를 제한",
            "질문의 횟수가 아니라 리프 노드의 수를 제한했습니다.",
        ): tree_with(max_leaf_nodes=6, min_samples_leaf=10),
    },
)


def draw_nodes(dice):
    sizes, spreads = dice.shuffled([10, dice.pick([30, 40])]), dice.integers(20, 90, 2, step=5)
    means = [low := dice.integer(18, 30), low + dice.pick([10, 20])]
    mean = (sizes[0] * means[0] + sizes[1] * means[1]) / sum(sizes)
    rss = sum(n * (s + (v - mean) ** 2) for n, s, v in zip(sizes, spreads, means, strict=True))
    samples, errors = [sum(sizes), *sizes], [rss / sum(sizes), *spreads]
    rows = {
        "노드": ["루트 노드", "왼쪽 리프 노드", "오른쪽 리프 노드"],
        "squared_error": [f"{error:g}" for error in errors],
        "samples": samples,
        "value": [f"{value:g}" for value in [mean, *means]],
    }
    return {"samples": samples, "errors": errors, "table": table(rows)}


def exam_gain(samples, errors):
    root, left, right = np.array(samples) * np.array(errors)  # 각 노드의 RSS
    gain = root - left - right
    return gain, gain / root


def with_share(left_over, samples, errors):
    return samples[0] * (errors[0] - left_over), 1 - left_over / errors[0]


def gain_steps(samples, errors):
    sums = np.multiply(samples, errors)
    products = zip(samples, map(numerals, errors), map(numerals, sums), strict=True)
    gain, r2 = map(numerals, exam_gain(samples, errors))
    return [
        "각 노드의 RSS는 " + ", ".join(f"{n} × {e} = {rss}" for n, e, rss in products) + "입니다.",
        f"줄어든 RSS는 {numerals(sums, ' − ')} = {gain}입니다.",
        f"R²는 {gain} ÷ {numerals(sums[0])} = {r2}입니다.",
    ]


READ_NODES = Hand(
    id="19-11",
    title="[계산] 분할의 이득",
    level="응용",
    points=8,
    see="13장 「회귀 트리의 노드 읽기」",
    statement="""
        깊이가 1인 회귀 트리를 `plot_tree`로 그렸더니 세 노드에 다음과 같이 적혀 있었습니다.

        {{table}}

        `(분할로 줄어든 RSS, 이 트리의 학습용 R²)`를 `exam_gain`에 담으세요.
    """,
    hints=[
        "`squared_error`는 그 노드의 MSE입니다. 행의 수를 곱하면 RSS가 됩니다.",
        "루트 노드의 RSS가 곧 SST이고, 거기서 두 리프 노드의 RSS를 뺀 것이 이득입니다.",
    ],
    explanation=("이득을 루트 노드의 RSS로 나눈 만큼 학습용 R²가 0에서 오릅니다."),
    draw=draw_nodes,
    placeholder="(..., ...)",
    reference=exam_gain,
    working=gain_steps,
    alternative=lambda samples, errors: with_share(
        np.average(errors[1:], weights=samples[1:]), samples, errors
    ),
    mistakes={
        m.UNWEIGHTED_CHILDREN: lambda samples, errors: with_share(
            np.mean(errors[1:]), samples, errors
        ),
        Mistake(
            "mse-for-rss",
            "RSS 대신 MSE",
            "`squared_error`끼리 그대로 뺐습니다. 그 값은 합이 아니라 평균입니다.",
        ): lambda errors: exam_gain([1, 1, 1], errors),
        Mistake(
            "gain-per-row", "이득을 행 수로 나눔", "첫째 값이 줄어든 MSE입니다. RSS는 합입니다."
        ): lambda samples, errors: exam_gain(np.divide(samples, samples[0]), errors),
        Mistake(
            "remaining-share-for-r2",
            "줄어든 비율 대신 남은 비율",
            "둘째 값이 남은 RSS의 비율입니다. R²는 줄어든 비율입니다.",
            "9장 「이득만큼 R²가 오릅니다」",
        ): lambda samples, errors: np.abs(np.subtract(exam_gain(samples, errors), [0, 1])),
    },
)


REMEDY = Choice(
    id="19-12",
    title="[객관식] 진단과 처방",
    level="응용",
    points=8,
    see=SETTINGS,
    name="exam_remedy_choice",
    statement="""
        어느 트리의 학습용 MAE는 0.1 MPa, 교차 검증 MAE는 7 MPa입니다. 트리를 **더 단순하게**
        만들어 교차 검증 점수가 나아지는지 보려고 합니다. 알맞은 방법을 모두 고르세요.
    """,
    hints=[
        "`max_`로 시작하는 설정은 허락하는 한도이고, `min_`으로 시작하는 설정은 채워야 할 "
        "조건입니다.",
        "`ccp_alpha`는 리프 노드 하나마다 매기는 요금입니다.",
    ],
    explanation=(
        "학습용만 거의 다 맞히므로 과적합을 의심할 만합니다. 얼마나 단순하게 할지는 교차 "
        "검증으로 고릅니다."
    ),
    right={
        "`min_samples_leaf`를 1에서 5로 바꿉니다.": "작은 리프 노드를 만들지 못하게 됩니다.",
        "`ccp_alpha`를 0에서 0.5로 바꿉니다.": "이득이 작은 가지가 잘려 나갑니다.",
    },
    wrong={
        "`max_depth`를 15에서 `None`으로 바꿉니다.": WRONG_WAY.saying(
            "`None`은 깊이를 제한하지 않는다는 뜻입니다."
        ),
        "`min_samples_split`을 4에서 2로 바꿉니다.": WRONG_WAY.saying(
            "더 작은 노드까지 나눌 수 있게 됩니다."
        ),
        "평가용 MAE가 가장 작은 `random_state`를 찾습니다.": m.TUNED_ON_TEST.at(
            "14장 「평가용은 마지막에 한 번」"
        ),
    },
)


def exam_cv(train, x_train, y_train):
    from sklearn.model_selection import GroupKFold, cross_val_score
    from sklearn.tree import DecisionTreeRegressor

    folds, mixes = GroupKFold(n_splits=4), train["배합번호"]
    scoring = "neg_mean_absolute_error"
    exam_cv = {}
    for depth in [2, 5, 8]:
        tree = DecisionTreeRegressor(max_depth=depth, random_state=1)
        scores = cross_val_score(tree, x_train, y_train, groups=mixes, cv=folds, scoring=scoring)
        exam_cv[depth] = -scores.mean()
    return exam_cv


def searched(rows, *, cv=None, scoring="neg_mean_absolute_error", sign=-1):
    from sklearn.model_selection import GridSearchCV, GroupKFold
    from sklearn.tree import DecisionTreeRegressor

    tree, depths = DecisionTreeRegressor(random_state=1), [2, 5, 8]
    search = GridSearchCV(tree, {"max_depth": depths}, cv=cv or GroupKFold(4), scoring=scoring)
    search.fit(rows.iloc[:, 1:-1], rows["압축강도"], groups=rows["배합번호"])
    return dict(zip(depths, sign * search.cv_results_["mean_test_score"], strict=True))


VALIDATE = Value(
    id="19-13",
    title="[코딩] 배합 단위의 교차 검증",
    level="도전",
    points=10,
    see=VALIDATION,
    statement="""
        `max_depth`가 2, 5, 8인 `DecisionTreeRegressor`(`random_state=1`)를 `x_train`과
        `y_train`에서 교차 검증하세요. `{깊이: 폴드별 MAE의 평균}` 꼴의 딕셔너리를 `exam_cv`에
        담습니다.

        폴드는 `sklearn.model_selection`의 `GroupKFold(n_splits=4)`로 나눕니다.
        `cross_val_score`에 `groups=train["배합번호"]`를 함께 주면 한 배합의 행이 모두 같은
        폴드에 들어갑니다.
    """,
    hints=[
        "깊이마다 트리를 새로 선언해 `cross_val_score`에 `cv`, `groups`, `scoring`과 함께 "
        "넘깁니다.",
        '`scoring="neg_mean_absolute_error"`의 점수는 음수입니다. 평균을 내고 부호를 되돌리세요.',
    ],
    explanation="""
        가장 좋은 깊이가 후보의 끝에 있으므로 더 깊은 트리도 시험해 볼
        만합니다. 폴드도 배합 단위로 나누어야 새 배합에 잘 맞는 깊이를 고를 수 있습니다.
    """,
    given=split_concrete,
    tells=True,
    reference=exam_cv,
    alternative=lambda train: searched(train),
    mistakes={
        Mistake(
            "neg-score-kept",
            "neg_ 점수의 부호를 그대로 둠",
            "MAE가 음수로 나왔습니다. `neg_` 점수는 부호를 되돌려야 합니다.",
        ): lambda train: searched(train, sign=1),
        Mistake(
            "default-scoring", "scoring을 정하지 않음", "`scoring`을 생략해 R²로 평가했습니다."
        ): lambda train: searched(train, scoring=None, sign=1),
        MIXES_SHARED.saying(
            "폴드를 행 단위로 나누었습니다. `cv`에 숫자만 주면 `groups`는 쓰이지 않습니다."
        ): lambda train: searched(train, cv=4),
        m.TUNED_ON_TEST.saying(
            "평가용까지 넣어 교차 검증했습니다. 고르는 일은 학습용 안에서 합니다."
        ): lambda concrete: searched(concrete),
    },
)


def exam_final(x_train, x_test, y_train, y_test, limit):
    from sklearn.tree import DecisionTreeRegressor

    model = DecisionTreeRegressor(max_depth=8, random_state=1).fit(x_train, y_train)
    errors = y_test - model.predict(x_test)
    return errors.abs().mean(), (errors < -limit).mean()


def final_with(train, test, limit, excess=np.negative):
    predict = tree_with(max_depth=8)
    errors = test["압축강도"] - predict(train.iloc[:, 1:-1], train["압축강도"], test.iloc[:, 1:-1])
    return np.mean(abs(errors)), np.mean(excess(errors) > limit)


FINAL = Value(
    id="19-14",
    title="[코딩] 위험한 쪽으로 틀린 비율",
    level="도전",
    points=8,
    see="1장 「오차와 부호」",
    statement="""
        콘크리트는 실제보다 **강하다고** 예측할 때 위험합니다.
        `DecisionTreeRegressor(max_depth=8, random_state=1)`을 `x_train`과 `y_train`으로
        학습시키세요.

        `x_test`와 `y_test`에서 `(MAE, {{limit}} MPa 넘게 과대 예측한 행의 비율)`을 구해
        `exam_final`에 담으세요. 비율은 0~1입니다.
    """,
    hints=[
        "오차는 실제값 − 예측값입니다. 과대 예측이면 오차의 부호는 무엇일까요?",
        "오차가 −{{limit}}보다 작은지를 행마다 따진 뒤, `True`와 `False`의 평균을 냅니다.",
    ],
    explanation="""
        MAE는 어느 쪽으로 틀렸는지 알려 주지 않습니다. 한쪽 실수가 더
        위험하다면 그 실수를 따로 세어 함께 보고합니다.
    """,
    draw=lambda dice: {"limit": dice.integer(3, 8)},
    given=split_concrete,
    tells=True,
    placeholder="(..., ...)",
    reference=exam_final,
    alternative=lambda train, test, limit: final_with(train, test, limit),
    mistakes={
        Mistake(
            "over-for-under",
            "과대 예측과 과소 예측을 바꿈",
            "실제보다 약하다고 예측한 행을 세었습니다. 과대 예측은 예측값이 더 큰 경우입니다.",
        ): lambda train, test, limit: final_with(train, test, limit, np.positive),
        Mistake(
            "sign-dropped",
            "오차의 부호를 뗌",
            "양쪽으로 크게 틀린 행을 모두 세었습니다. 위험한 쪽만 셉니다.",
        ): lambda train, test, limit: final_with(train, test, limit, np.abs),
        m.PERCENT_FOR_RATIO: lambda train, test, limit: np.multiply(
            final_with(train, test, limit), [1, 100]
        ),
        m.SCORED_ON_TRAINING.at(SPLIT): lambda train, limit: final_with(train, train, limit),
    },
)

PROBLEMS = [
    SIZE,
    CORRELATION,
    READ_PLOT,
    RATIO,
    WHY_GROUPS,
    SPLIT_BY_MIX,
    BASELINE,
    LINEAR,
    BY_HAND,
    FILL_TREE,
    READ_NODES,
    REMEDY,
    VALIDATE,
    FINAL,
]
