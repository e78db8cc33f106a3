"""Exercises for lesson 08."""

import numpy as np

from classroom.problems import mistakes as m
from classroom.problems.kinds import Choice, Function, Hand, Mistake, Value, numerals, table

TITLE = "8장 연습 문제: 지표 고르기"
INTRO = "상황에 맞는 지표를 고르고, 교차 검증과 신뢰구간으로 두 모델을 비교합니다. (약 60분)"

FLIP = "8장 「지표에 따라 순위가 뒤집힙니다」"
SITUATIONS = "8장 「상황에 맞는 지표」"
SCORE = "8장 「자전거 데이터의 두 모델」"
NO_PASS_MARK = "8장 「합격선은 없습니다」"
FOLDS = "8장 「교차 검증」"
INTERVAL = "8장 「그 차이는 진짜일까요」"
BOOTSTRAP = "8장 「심화: 부트스트랩으로 신뢰구간 구하기」"

STILL_NEGATIVE = Mistake(
    "neg-score-kept",
    "neg_ 점수의 부호를 그대로 둠",
    "오차의 크기가 음수일 수는 없습니다. `neg_` 점수는 부호를 되돌려 읽습니다.",
)
GAP_REVERSED = Mistake(
    "gap-reversed", "두 모델을 빼는 순서", "빼는 순서가 반대입니다. 문제에 적힌 순서를 보세요."
)
REPEATS_DROPPED = Mistake(
    "repeats-dropped",
    "거듭 뽑힌 것을 한 번만 셈",
    "여러 번 뽑힌 날을 한 번만 넣었습니다. 부트스트랩에서는 뽑힌 횟수만큼 넣습니다.",
)
NOT_RESAMPLED = Mistake(
    "not-resampled",
    "다시 뽑지 않은 원래 데이터로 계산",
    "원래의 평가용 전체로 계산했습니다. 뽑힌 날들로만 평가하세요.",
)


WHICH_METRIC = Choice(
    id="08-1",
    title="약국 체인의 지표",
    level="기초",
    see=SITUATIONS,
    name="pharmacy_choice",
    statement="""
        약국 체인이 약품별 하루 판매량을 예측합니다. 하나도 팔리지 않는 날이 흔합니다. 본사는
        규모가 다른 지점들을 나란히 놓고 "판매량의 몇 %만큼 빗나갔는지" 보고 싶어 합니다. 가장
        알맞은 지표를 고르세요.
    """,
    hints=[
        "조건은 둘입니다. 판매량에 대한 비율이어야 하고, 실제값에 0이 있어도 계산되어야 합니다.",
        "비율로 된 지표들이 각각 무엇으로 나누는지 떠올려 보세요.",
    ],
    explanation="지표는 듣는 사람의 질문과 데이터의 생김새를 함께 보고 고릅니다.",
    right={"WAPE": "절대 오차의 합을 판매량의 합으로 나누므로, 0인 날이 섞여도 비율이 나옵니다."},
    wrong={
        "MAPE": Mistake(
            "mape-chosen-with-zeros",
            "0이 있는 데이터에 MAPE를 고름",
            "MAPE는 행마다 실제값으로 나누므로 판매량이 0인 날에는 정의되지 않습니다.",
        ),
        "MAE": Mistake(
            "mae-chosen-across-scales",
            "규모가 다른 대상에 MAE를 고름",
            "MAE의 단위는 개수입니다. 예측 실력이 같아도 많이 파는 지점일수록 크게 나옵니다.",
        ),
        "R²": Mistake(
            "r2-chosen-for-percent",
            "비율 오차를 묻는데 R²를 고름",
            "R²는 평균으로 예측할 때보다 제곱 오차가 줄어든 비율입니다. 판매량의 몇 %를 틀렸는지는 "
            "알려 주지 않습니다.",
        ),
    },
)


def draw_scores(dice):
    scores = [-(root**2) for root in dice.shuffled(range(2, 13))[:4]]
    return {"scores": scores, "table": table({"폴드": [1, 2, 3, 4], "점수": scores})}


def fold_rmse(scores):
    mses = -np.array(scores)
    return np.sqrt(mses).mean()


def fold_steps(scores):
    mses = -np.array(scores)
    roots = np.sqrt(mses)
    return [
        f"부호를 되돌리면 폴드별 MSE는 {numerals(mses)}입니다.",
        f"제곱근을 구하면 폴드별 RMSE는 {numerals(roots)}입니다.",
        f"평균은 ({numerals(roots, ' + ')}) ÷ 4 = {numerals(roots.mean())}분입니다.",
    ]


NEG_SCORES = Hand(
    id="08-2",
    title="음수로 나온 점수 읽기",
    level="기초",
    see=FOLDS,
    statement="""
        배달 시간(분)을 예측하는 모델을 `scoring="neg_mean_squared_error"`로 교차 검증했습니다.

        {{table}}

        **폴드마다 RMSE를 구해 평균**하면 몇 분일까요? 손으로 계산해
        `fold_rmse`에 담으세요.
    """,
    hints=[
        "`neg_`를 떼면 어느 지표의 이름이 남나요? 표의 값은 그 지표에 마이너스를 붙인 것입니다.",
        "폴드마다 부호를 되돌리고 제곱근을 구한 다음, 네 값의 평균을 냅니다.",
    ],
    explanation="""
        `scoring="neg_root_mean_squared_error"`로 얻은 점수의 평균에서 부호를 되돌린 값과 같습니다.
        MSE를 먼저 평균하고 제곱근을 구하면 조금 더 큰 값이 나오므로, 모델끼리 비교할
        때는 한 가지 방법으로 통일합니다.
    """,
    draw=draw_scores,
    reference=fold_rmse,
    working=fold_steps,
    alternative=lambda scores: sum(abs(score) ** 0.5 for score in scores) / 4,
    mistakes={
        STILL_NEGATIVE: lambda scores: -fold_rmse(scores),
        m.NO_ROOT: lambda scores: -np.mean(scores),
        Mistake(
            "fold-scores-as-given",
            "neg_ 점수를 그대로 평균",
            "표의 값을 그대로 평균했습니다. 이 값은 부호도 단위도 RMSE와 다릅니다.",
        ): lambda scores: np.mean(scores),
        Mistake(
            "root-after-fold-mean",
            "폴드를 평균한 뒤에 제곱근",
            "MSE를 먼저 평균하고 제곱근을 구했습니다. 폴드마다 RMSE를 먼저 구하세요.",
        ): lambda scores: np.sqrt(-np.mean(scores)),
        m.SUM_FOR_MEAN: lambda scores: 4 * fold_rmse(scores),
    },
)


FAIR_CLAIM = Choice(
    id="08-3",
    title="회의에서 나온 네 가지 주장",
    level="기초",
    see=NO_PASS_MARK,
    name="meeting_choice",
    statement="매출 예측 모델을 검토하는 회의입니다. 근거가 결론을 뒷받침하는 주장을 고르세요.",
    hints=[
        "주장에 나오는 두 수가 같은 지표인지, 같은 데이터에서 나왔는지 확인하세요.",
        "실제값이 같으면 SST도 같습니다. 그때 R²와 RMSE를 정하는 값을 떠올려 보세요.",
    ],
    explanation="두 점수를 비교하려면 지표와 평가용 데이터가 모두 같아야 합니다.",
    right={
        "같은 평가용에서 새 회귀 모델의 `score`가 더 높으니, RMSE도 더 작습니다.": (
            "회귀 모델의 `score`는 R²이고, 같은 실제값에서는 R²와 RMSE의 순위가 같습니다."
        )
    },
    wrong={
        "새 모델의 2월 MAE가 기존 모델의 12월 MAE보다 작으니, 새 모델이 낫습니다.": Mistake(
            "different-test-sets",
            "서로 다른 평가용의 점수를 비교",
            "2월이 맞히기 쉬운 달일 수도 있습니다. 두 모델을 같은 데이터로 평가해야 합니다.",
        ),
        "R²가 0.7을 넘었으니, 기준 모델을 더 세워 볼 것 없이 써도 됩니다.": Mistake(
            "universal-pass-mark",
            "지표에 합격선이 있다고 봄",
            "어디에나 통하는 합격선은 없습니다. 지난주 값을 그대로 말해도 그보다 높을 수 있습니다.",
        ),
        "`score`가 0.6이니, `score`가 0.9인 고객 이탈 분류 모델보다 못합니다.": Mistake(
            "score-across-tasks",
            "회귀와 분류의 score를 비교",
            "이름만 같습니다. 회귀의 `score`는 R²이고 분류의 `score`는 정확도입니다.",
            SCORE,
        ),
    },
)


def draw_resample(dice):
    a, b, drawn = dice.integers(0, 9, 5), dice.integers(0, 9, 5), sorted(dice.integers(1, 5, 5))
    rows = {"날": [1, 2, 3, 4, 5], "A의 절대 오차(개)": a, "B의 절대 오차(개)": b}
    return {"a": a, "b": b, "drawn": drawn, "table": table(rows)}


def resampled_gap(a, b, drawn):
    rows = np.array(drawn) - 1  # 첫째 날이 0번 자리에 있습니다
    return np.array(a)[rows].mean() - np.array(b)[rows].mean()


def resample_steps(a, b, drawn):
    rows = np.array(drawn) - 1
    a, b = np.array(a)[rows], np.array(b)[rows]
    mae_a, mae_b = numerals(a.mean()), numerals(b.mean())
    return [
        f"뽑힌 날({numerals(drawn)})에서 A의 MAE는 ({numerals(a, ' + ')}) ÷ 5 = {mae_a}입니다.",
        f"같은 날들에서 B의 MAE는 ({numerals(b, ' + ')}) ÷ 5 = {mae_b}입니다.",
        f"차이는 {mae_a} − {mae_b} = {numerals(a.mean() - b.mean())}입니다.",
    ]


ONE_RESAMPLE = Hand(
    id="08-4",
    title="부트스트랩 한 번을 손으로",
    level="응용",
    see=INTERVAL,
    statement="""
        두 예측 A와 B를 평가용 닷새로 평가했습니다.

        {{table}}

        다른 날들이 뽑혔다면 결과가 어땠을지 보려고, 이 닷새에서 하루를 뽑고 도로 넣기를 다섯 번
        해 새 평가용을 만듭니다. 같은 날이 두 번 뽑히면 두 번 셉니다. 이런 다시 뽑기를
        **부트스트랩**이라고 합니다.

        이번에 뽑힌 날의 번호는 {{drawn}}입니다. 두 예측을 모두 이 날들로 평가해
        `A의 MAE − B의 MAE`를 `resampled_gap`에 담으세요.
    """,
    hints=[
        "뽑힌 번호대로 다섯 칸짜리 표를 새로 적으세요. 두 번 뽑힌 날은 두 번 적습니다.",
        "A와 B 모두 같은 날들로 평가합니다. 날마다 A − B를 먼저 구해 평균을 내도 같습니다.",
    ],
    explanation="""
        차이가 양수이면 B가, 음수이면 A가 이긴 것입니다. 원래 닷새로 구한 차이와 얼마나 다른지
        보세요. `compare`는 이런 값을 수천 개 모은 뒤 양 끝을 2.5%씩 버려 95% 신뢰구간을 구합니다.
        자세한 과정은 8장 「심화: 부트스트랩으로 신뢰구간 구하기」에 있습니다.
    """,
    draw=draw_resample,
    reference=resampled_gap,
    working=resample_steps,
    alternative=lambda a, b, drawn: sum(a[day - 1] - b[day - 1] for day in drawn) / 5,
    mistakes={
        REPEATS_DROPPED: lambda a, b, drawn: resampled_gap(a, b, sorted(set(drawn))),
        NOT_RESAMPLED: lambda a, b: np.mean(a) - np.mean(b),
        GAP_REVERSED: lambda a, b, drawn: resampled_gap(b, a, drawn),
        m.SUM_FOR_MEAN: lambda a, b, drawn: 5 * resampled_gap(a, b, drawn),
    },
)


def plot_intervals():
    import matplotlib.pyplot as plt

    from helpers import use_theme

    use_theme()
    fig, ax = plt.subplots(figsize=(7, 2.8))
    ax.errorbar([-5, -1.5, 3, 0.5], list("ABCD"), xerr=[7, 1, 2, 6], fmt="o", capsize=5)
    ax.axvline(0, color="black", linestyle="--")
    ax.set(title="후보의 MAE − 기존 모델의 MAE", xlabel="차이와 95% 신뢰구간(분)", ylabel="후보")
    ax.set_ylim(3.5, -0.5)
    plt.show()


READ_INTERVALS = Choice(
    id="08-5",
    title="구간 그림 읽기",
    level="응용",
    see=INTERVAL,
    name="interval_choice",
    statement="""
        아래 그림은 배달 시간을 예측하는 후보 넷을 같은 평가용에서 기존 모델과 비교한
        결과입니다. 그림을 바르게 읽은 것을 고르세요.
    """,
    hints=[
        "먼저 방향을 정하세요. 후보의 MAE가 더 작으면 차이는 음수가 됩니다.",
        "점의 위치보다 가로선이 0에 걸치는지를 보세요. 걸친 구간은 어떤 값들을 품고 있나요?",
    ],
    explanation="차이의 크기와 그 차이의 확실함은 서로 다른 정보여서 둘 다 읽어야 합니다.",
    picture=plot_intervals,
    right={
        "B는 차이가 작지만 기존 모델보다 낫다고 할 근거가 있습니다.": (
            "B는 구간 전체가 0보다 작습니다."
        ),
        "A는 기존 모델보다 훨씬 나을 수도, 조금 못할 수도 있습니다.": (
            "A는 구간이 넓고 0에 걸쳐 있어 데이터를 더 모아 볼 만합니다."
        ),
    },
    wrong={
        "A는 점이 가장 왼쪽에 있으므로 기존 모델보다 나은 것이 분명합니다.": Mistake(
            "interval-ignored",
            "구간을 보지 않고 차이만 읽음",
            "점만 보았습니다. 구간이 0에 걸치면 그 차이는 평가용을 뽑은 운일 수도 있습니다.",
        ),
        "C는 구간 전체가 0보다 크므로 기존 모델보다 낫습니다.": Mistake(
            "gap-sign-misread",
            "차이의 부호를 반대로 읽음",
            "MAE는 작을수록 좋습니다. 후보에서 기존 모델을 뺀 값이 양수이면 후보의 오차가 큽니다.",
        ),
        "D는 기존 모델과 성능이 같다는 것이 확인되었습니다.": Mistake(
            "undecided-as-equal",
            "우열을 못 가린 것을 같다고 읽음",
            "0을 포함한다고 같은 것은 아닙니다. 몇 분씩 낫거나 못한 경우도 구간 안에 있습니다.",
        ),
    },
)


def split_hotel():
    import pandas as pd

    from helpers import load

    hotel = load("hotel")  # 도착일 순서로 놓인 호텔 예약입니다
    features = hotel[["도착월", "객실유형", "성인", "어린이"]]
    x, y = pd.get_dummies(features, columns=["객실유형"], dtype=int), hotel["객실요금"]
    held_out = hotel.index % 10 < 3  # 열 행마다 세 행을 평가용으로 둡니다
    x_train, x_test, y_train, y_test = x[~held_out], x[held_out], y[~held_out], y[held_out]
    return x_train, x_test, y_train, y_test


def validated_mae(x_train, y_train):
    from sklearn.model_selection import KFold, cross_val_score
    from sklearn.tree import DecisionTreeRegressor

    model = DecisionTreeRegressor(max_depth=5, random_state=1)
    folds = KFold(n_splits=5, shuffle=True, random_state=1)
    scores = cross_val_score(model, x_train, y_train, cv=folds, scoring="neg_mean_absolute_error")
    return -scores.mean()


def careless_validation(x, y):
    from sklearn.model_selection import cross_val_score
    from sklearn.tree import DecisionTreeRegressor

    model = DecisionTreeRegressor(max_depth=5, random_state=1)
    scores = cross_val_score(model, x, y, cv=5, scoring="neg_mean_absolute_error")
    return -scores.mean()


def fold_mean(x, y, shuffle=True, scoring="neg_mean_absolute_error"):
    from sklearn.model_selection import KFold, cross_validate
    from sklearn.tree import DecisionTreeRegressor

    folds = KFold(5, shuffle=True, random_state=1) if shuffle else 5
    model = DecisionTreeRegressor(max_depth=5, random_state=1)
    return cross_validate(model, x, y, cv=folds, scoring=scoring)["test_score"].mean()


FIX_VALIDATION = Value(
    id="08-6",
    title="교차 검증 코드 고치기",
    level="응용",
    see=FOLDS,
    statement="""
        호텔의 1박 요금(유로)을 예측하는 모델을 교차 검증하려고 합니다. `DecisionTreeRegressor`는
        9장에서 배울 트리인데, 속을 몰라도 선형 회귀와 똑같이 쓸 수 있습니다. 계획은 이렇습니다.

        > 평가용은 남겨 둔다. 행을 시드 1로 섞어 다섯 폴드로 나누고, 폴드별 MAE의 평균을 구한다.

        아래 코드는 오류 없이 돌지만 계획과 다른 곳이 **두 군데**입니다. 모두 고쳐 교차 검증
        MAE를 `validated_mae`에 담으세요. `model`은 그대로 둡니다.
    """,
    hints=[
        "계획을 한 구절씩 코드와 맞춰 보세요. 어느 데이터를 넣었나요? 행을 섞었나요?",
        "`x`와 `y`에는 평가용 행도 들어 있습니다. `cv`에는 숫자 대신 `KFold`를 만들어 넘길 수 "
        "있습니다. `shuffle`과 `random_state`를 잊지 마세요.",
    ],
    explanation="""
        교차 검증 MAE는 {{answer}}유로입니다. 처음 코드는 평가용까지 넣었고, 날짜순인 행을 섞지 않고
        잘랐습니다. 평가용을 넣어도 점수는 비슷하게 나오지만, 그 점수로 모델을 고르고 나면 마지막에
        쓸 처음 보는 데이터가 남지 않습니다. 데이터, `cv`, `scoring` 세 가지는 늘 확인하세요.

        섞는 것은 이 문제의 계획일 뿐, 언제나 옳은 것은 아닙니다. 앞날의 요금을 예측할 모델이라면
        시간 순서대로 나눕니다(15장).
    """,
    given=split_hotel,
    reference=validated_mae,
    bug=careless_validation,
    alternative=lambda x_train, y_train: abs(fold_mean(x_train, y_train)),
    mistakes={
        STILL_NEGATIVE: lambda x_train, y_train: fold_mean(x_train, y_train),
        Mistake(
            "folds-not-shuffled",
            "섞지 않고 폴드를 나눔",
            "행을 섞지 않고 날짜순 그대로 잘랐습니다. `cv`에 숫자만 주면 섞지 않습니다.",
        ): lambda x_train, y_train: -fold_mean(x_train, y_train, shuffle=False),
        Mistake(
            "default-scoring",
            "scoring을 정하지 않음",
            "이 값은 R²입니다. `scoring`을 적지 않으면 모델의 `score`로 평가합니다.",
        ): lambda x_train, y_train: fold_mean(x_train, y_train, scoring=None),
        m.TUNED_ON_TEST.saying(
            "평가용 행까지 교차 검증에 넣었습니다. 모델을 고르는 일은 학습용 안에서 합니다."
        ): lambda x, y: -fold_mean(x, y),
    },
)


def draw_flip(dice):
    return {"count": dice.pick([9, 16, 25, 36]), "miss": dice.integer(2, 9)}


def flip_range(count, miss):
    # B의 오차를 e라고 하면 MAE는 e / count, RMSE는 e / √count입니다. A는 둘 다 miss입니다.
    return miss * count**0.5, miss * count


def flip_by_search(count, miss):
    sizes = np.arange(1000)
    return sizes[sizes**2 / count >= miss**2][0], sizes[sizes / count >= miss][0]


def flip_steps(count, miss):
    low, high = flip_range(count, miss)
    squares = count * miss**2
    return [
        f"A의 제곱 오차의 합은 {count} × {miss}² = {numerals(squares)}입니다. B의 하루 오차가 "
        f"√{numerals(squares)} = {numerals(low)}개이면 RMSE가 비깁니다.",
        f"A의 절대 오차의 합은 {count} × {miss} = {high}입니다. B의 하루 오차가 {high}개이면 MAE가 "
        "비깁니다.",
    ]


FLIP_RANGE = Hand(
    id="08-7",
    title="순위가 뒤집히는 범위",
    level="도전",
    see=FLIP,
    statement="""
        {{count}}일 동안 예측 A는 날마다 {{miss}}개씩 틀렸습니다. 예측 B는 딱 하루만 틀리고 나머지
        날은 정확히 맞혔습니다.

        B가 그 하루에 조금 틀렸다면 MAE와 RMSE 모두 B를 고르고, 아주 많이 틀렸다면 모두 A를
        고릅니다. 그 사이에서는 **두 지표가 서로 다른 예측을 고릅니다.** 그날 B의 절대 오차가
        몇 개보다 크고 몇 개보다 작을 때일까요?

        두 경계를 `(작은 값, 큰 값)` 순서로 `flip_range`에 담으세요.
    """,
    hints=[
        "경계는 두 예측이 비기는 곳입니다. MAE가 비기는 곳과 RMSE가 비기는 곳을 따로 구하세요.",
        "날수가 같으므로 MAE는 절대 오차의 합이 같을 때, RMSE는 제곱 오차의 합이 같을 때 비깁니다.",
        "A의 절대 오차의 합과 제곱 오차의 합을 구하세요. B는 하루의 오차가 그 합을 혼자 채웁니다.",
    ],
    explanation="""
        RMSE는 B의 오차가 A의 √{{count}}배만 되어도 비기고, MAE는
        {{count}}배가 되어야 비깁니다. 그 사이에서 MAE는 B를, RMSE는 A를 고릅니다. 날수가 많을수록
        이 범위가 넓어지므로, 드물게 크게 틀리는 모델이 있으면 지표부터 정해 두어야 합니다.
    """,
    draw=draw_flip,
    placeholder="(..., ...)",
    reference=flip_range,
    working=flip_steps,
    alternative=flip_by_search,
    mistakes={
        m.RESULTS_SWAPPED: lambda count, miss: flip_range(count, miss)[::-1],
        Mistake(
            "squared-sum-as-size",
            "제곱 오차의 합을 오차의 크기로 씀",
            "제곱 오차의 합을 그대로 경계로 적었습니다. 제곱해서 그 합이 되는 오차를 구하세요.",
        ): lambda count, miss: (miss * count, miss**2 * count),
        Mistake(
            "one-miss-as-rmse",
            "하루의 오차를 RMSE로 봄",
            "B의 하루 오차를 그대로 B의 RMSE로 보았습니다. 맞힌 날들도 평균에 들어갑니다.",
        ): lambda count, miss: (miss, miss * count),
        Mistake(
            "inside-for-boundary",
            "경계 대신 경계 안쪽의 정수",
            "순위가 뒤집히는 첫 정수와 마지막 정수를 적었습니다. 두 예측이 비기는 경계를 적으세요.",
        ): lambda count, miss: np.add(flip_range(count, miss), [1, -1]),
    },
)


def day_gap(errors_a, errors_b, days, drawn):
    squares_a, squares_b = [], []
    for day in drawn:
        squares_a.extend(errors_a[days == day] ** 2)  # 그날의 제곱 오차를 모두 이어 붙입니다
        squares_b.extend(errors_b[days == day] ** 2)
    return np.sqrt(np.mean(squares_a)) - np.sqrt(np.mean(squares_b))


def times_drawn(days, drawn):
    return [list(drawn).count(day) for day in days]


def weighted_gap(a, b, weights, power=2, root=2):
    score_a, score_b = (np.average(abs(e) ** power, weights=weights) ** (1 / root) for e in (a, b))
    return score_a - score_b


def random_days(dice):
    days = dice.shuffled([3, 4, 7, *dice.picks([3, 4, 7], 5)])
    return dice.reals(-9, 9, 8), dice.reals(-9, 9, 8), days, dice.picks([3, 4, 7], 3)


BY_WHOLE_DAYS = Function(
    id="08-8",
    title="하루씩 뽑는 부트스트랩의 속",
    level="도전",
    see=BOOTSTRAP,
    statement="""
        `compare(..., metric=rmse, groups=날짜)`가 한 차례마다 하는 계산을 함수 `day_gap`으로
        만드세요. `errors_a`와 `errors_b`는 두 예측의 행별 오차, `days`는 각 행의 날짜(정수),
        `drawn`은 이번 차례에 뽑힌 날짜들입니다. 날마다 행 수가 다를 수 있습니다.

        뽑힌 날들의 행을 모아 만든 새 평가용에서 `A의 RMSE − B의 RMSE`를 반환합니다. 예를 들어
        `errors_a`가 1, −1, 5이고 `errors_b`가 2, 2, 0이고 `days`가 1, 1, 2일 때, `drawn`이 1, 1이면
        답은 −1이고 2, 2이면 5입니다.
    """,
    hints=[
        "`drawn`의 날짜를 하나씩 돌면서 그날의 오차를 리스트에 이어 붙이세요. 하루의 오차는 "
        "`errors_a[days == day]`입니다.",
        "두 번 뽑힌 날은 두 번 붙입니다. 다 모은 뒤에 A와 B의 RMSE를 한 번씩 구해서 뺍니다.",
    ],
    explanation="""
        두 번 뽑힌 날이 두 번 들어가도록, 뽑힌 날짜마다 그날의 오차를 이어 붙입니다.
        MAE와 달리 RMSE는 마지막에 제곱근이 있어서 행별 차이를 먼저 구해 평균할 수 없습니다. 두
        RMSE를 따로 구한 뒤에 빼야 합니다. `drawn`을 무작위로 바꾸어 가며 이 함수를 수천 번 부르면
        하루 단위 부트스트랩이 됩니다.
    """,
    reference=day_gap,
    alternative=lambda a, b, days, drawn: weighted_gap(a, b, times_drawn(days, drawn)),
    cases=[
        ([1, -1, 5], [2, 2, 0], [1, 1, 2], [1, 1]),
        ([1, 7, 5], [2, 2, 0], [1, 1, 2], [2, 1]),
        ([1, 3, 5], [2, 0, 1], [1, 2, 3], [1, 3, 3]),
    ],
    random_case=random_days,
    mistakes={
        REPEATS_DROPPED: lambda a, b, days, drawn: weighted_gap(a, b, np.isin(days, drawn)),
        NOT_RESAMPLED: lambda a, b, days, drawn: weighted_gap(a, b, None),
        GAP_REVERSED: lambda a, b, days, drawn: day_gap(b, a, days, drawn),
        m.NO_ROOT: lambda a, b, days, drawn: weighted_gap(a, b, times_drawn(days, drawn), root=1),
        Mistake(
            "mae-gap-for-rmse-gap",
            "RMSE 대신 MAE의 차이",
            "MAE의 차이를 구했습니다. 이 문제의 지표는 RMSE입니다.",
        ): lambda a, b, days, drawn: weighted_gap(a, b, times_drawn(days, drawn), 1, 1),
        Mistake(
            "daily-scores-averaged",
            "날마다 구한 점수를 평균",
            "날마다 RMSE를 구해 평균했습니다. 뽑힌 행을 모두 모은 뒤에 한 번만 계산하세요.",
        ): lambda a, b, days, drawn: np.mean([day_gap(a, b, days, [day]) for day in drawn]),
        Mistake(
            "rmse-of-differences",
            "오차의 차이로 RMSE를 구함",
            "두 오차를 먼저 빼고 RMSE를 구했습니다. 그 값은 두 예측이 서로 얼마나 다른지를 잴 뿐, "
            "어느 쪽이 나은지는 알려 주지 않습니다.",
        ): lambda a, b, days, drawn: day_gap(a - b, 0 * b, days, drawn),
    },
)

PROBLEMS = [
    WHICH_METRIC,
    NEG_SCORES,
    FAIR_CLAIM,
    ONE_RESAMPLE,
    READ_INTERVALS,
    FIX_VALIDATION,
    FLIP_RANGE,
    BY_WHOLE_DAYS,
]
