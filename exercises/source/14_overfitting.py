"""Exercises for lesson 14."""

from functools import cache
from itertools import accumulate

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
from classroom.problems.source import body, run_cell

TITLE = "14장 연습 문제: 과적합"
INTRO = "과적합을 진단하고, 하이퍼파라미터를 바른 절차로 고르고, 가지치기를 해 봅니다. (약 55분)"

KNOBS = "14장 「트리의 하이퍼파라미터」"
CURVE = "14장 「검증 곡선」"
PRUNING = "14장 「가지치기」"
GRID = "14장 「GridSearchCV로 함께 고르기」"
ONCE = "14장 「평가용은 마지막에 한 번」"

CHOSEN_ON_TRAINING = Mistake(
    "chosen-on-training",
    "학습용 점수로 고름",
    "학습용 오차가 가장 작은 트리를 골랐습니다. 그러면 늘 가장 복잡한 트리가 뽑힙니다.",
    CURVE,
)
SEARCHED_ALL_ROWS = m.TUNED_ON_TEST.saying(
    "평가용까지 합친 `x`, `y`로 교차 검증했습니다. 그러면 평가용도 고르는 데 쓰인 것입니다."
).at(ONCE)
NEG_KEPT = Mistake(
    "neg-score-kept",
    "neg_ 점수의 부호를 그대로 둠",
    "깊이는 맞습니다. 그런데 RMSE는 음수가 될 수 없습니다.",
)
FOLDS_UNUSED = Mistake(
    "given-folds-unused",
    "준비된 폴드를 쓰지 않음",
    "준비된 것과 다른 폴드로 나뉘었습니다. `cv`에 `folds`를 넘기세요.",
)
RSS_NOT_AVERAGED = Mistake(
    "alpha-against-rss",
    "ccp_alpha를 RSS와 비교",
    "RSS에 요금을 그대로 더했습니다. `ccp_alpha`의 단위는 RSS를 전체 행 수로 나눈 MSE와 같습니다.",
)


DIRECTION = Choice(
    id="14-1",
    title="트리를 단순하게 만드는 방향",
    level="기초",
    see=KNOBS,
    name="simpler_choice",
    statement="""
        `max_depth=12`, `max_leaf_nodes=300`, `min_samples_split=10`, `min_samples_leaf=2`인 회귀
        트리의 학습용 R²가 0.97, 검증용 R²가 0.58입니다. 설정을 하나만 바꾸어 트리를 **더 단순하게**
        만들려고 합니다. 방향이 맞는 것을 모두 고르세요.
    """,
    hints=[
        "보기마다, 그렇게 바꾸면 나누기가 쉬워지는지 어려워지는지 따져 보세요.",
        "`max_`는 허락하는 한도, `min_`은 채워야 할 조건입니다. "
        "`ccp_alpha`는 리프 노드 하나의 요금입니다.",
    ],
    explanation="방향이 맞아도 지나치면 과소적합이 됩니다. 얼마나 바꿀지는 검증용 점수로 정합니다.",
    right={
        "`min_samples_leaf`를 20으로 바꿉니다.": "`min_samples_leaf`는 작은 리프 노드를 막습니다.",
        "`max_leaf_nodes`를 30으로 바꿉니다.": "`max_leaf_nodes`는 리프 노드 수의 한도입니다.",
        "`ccp_alpha`에 0보다 큰 값을 줍니다.": "`ccp_alpha`는 이득이 작은 가지를 자릅니다.",
    },
    wrong={
        "`max_depth`를 `None`으로 바꿉니다.": Mistake(
            "none-as-no-depth",
            "max_depth=None을 얕은 트리로 봄",
            "`None`은 제한이 없다는 뜻이어서 트리가 더 깊어질 수 있습니다.",
        ),
        "`min_samples_split`을 4로 바꿉니다.": Mistake(
            "min-limit-direction",
            "min_ 설정의 방향을 반대로 봄",
            "조건을 낮추면 더 작은 노드까지 나눌 수 있게 됩니다.",
        ),
        "`random_state`를 다른 수로 바꿉니다.": Mistake(
            "seed-as-hyperparameter",
            "시드로 복잡도를 조절한다고 봄",
            "시드는 동점일 때 어느 열을 고를지만 정합니다. 트리의 크기를 제한하지 않습니다.",
            "12장 「동점과 random_state」",
        ),
    },
)


def draw_curves(dice):
    best = dice.integer(3, 6)
    steps = [dice.integer(1, 2) * (-1 if depth <= best else 1) for depth in range(2, 9)]
    valid = list(accumulate(steps, initial=dice.integer(19, 21)))
    falls = [min(step, 0) - 1 for step in steps]
    train = list(accumulate(falls, initial=valid[0] - 1))
    return {"train": train, "valid": valid} if train[-1] >= 0 else None


def plot_curves(train, valid):
    import matplotlib.pyplot as plt

    from helpers import figures, use_theme

    use_theme()
    fig, ax = plt.subplots(figsize=(6.5, 5))
    ax.plot(range(1, 9), np.negative(train), "o-", color=figures.ACTUAL, label="학습용")
    ax.plot(range(1, 9), np.negative(valid), "s--", color=figures.ERROR, label="검증용")
    ax.set(title="깊이에 따른 교차 검증 점수", xlabel="max_depth")
    ax.set(ylabel="neg_root_mean_squared_error", yticks=range(-max(valid) - 1, 1))
    ax.grid()
    ax.legend()
    plt.show()


def curve_reading(valid):
    return np.argmin(valid) + 1, min(valid)  # valid는 깊이 1부터 차례로 적은 검증용 RMSE입니다


def curve_steps(valid):
    depth, error = curve_reading(valid)
    return [
        f"검증용 곡선을 깊이 1부터 읽으면 {numerals(np.negative(valid))}입니다.",
        f"`neg_` 점수는 클수록 좋으므로, 가장 높은 {numerals(-error)}의 자리를 고릅니다.",
        f"그 깊이는 {depth}이고, 부호를 되돌린 RMSE는 {error}입니다.",
    ]


READ_CURVE = Hand(
    id="14-2",
    title="검증 곡선 읽기",
    level="기초",
    see=CURVE,
    statement="""
        아래에 그려지는 그림은 scikit-learn이 돌려준 점수를 그대로 그린 검증 곡선입니다. 새 데이터를
        가장 잘 맞힐 것으로 보이는 깊이와, 그 깊이의 검증용 RMSE를 읽어 `curve_reading`에
        `(깊이, RMSE)`로 담으세요.
    """,
    hints=[
        "세로축의 이름을 보고, 위쪽과 아래쪽 가운데 어디가 좋은 쪽인지부터 정하세요.",
        "검증용 곡선의 꼭대기를 찾고, 그 점수의 부호를 되돌립니다.",
    ],
    explanation="""
        답은 {{answer}}입니다. 14장의 검증 곡선을 위아래로 뒤집은 모양이어서, 꼭대기의 왼쪽이
        과소적합이고 오른쪽이 과적합입니다.
    """,
    draw=draw_curves,
    picture=plot_curves,
    placeholder="(..., ...)",
    reference=curve_reading,
    working=curve_steps,
    alternative=lambda valid: [valid.index(min(valid)) + 1, min(valid)],
    mistakes={
        CHOSEN_ON_TRAINING: lambda train: (8, train[-1]),
        Mistake(
            "deepest-chosen",
            "가장 깊은 트리를 고름",
            "학습용 점수만 좋은 깊이입니다. 깊이는 검증용 곡선에서 고르고, "
            "`neg_` 점수는 위쪽이 좋은 쪽입니다.",
        ): lambda valid: (8, valid[-1]),
        Mistake(
            "smallest-gap-chosen",
            "두 곡선의 차이가 작은 곳을 고름",
            "두 곡선이 가깝기는 하지만, 더 깊어지면 검증용 점수가 좋아집니다. "
            "`neg_` 점수는 위쪽이 좋은 쪽입니다.",
        ): lambda valid: (1, valid[0]),
        NEG_KEPT: lambda valid: (curve_reading(valid)[0], -min(valid)),
        m.SCORED_ON_TRAINING: lambda train, valid: (np.argmin(valid) + 1, train[np.argmin(valid)]),
    },
)


def draw_limits(dice):
    leaf = dice.integer(2, 5)
    split = 2 * leaf + dice.integer(2, 5)
    sizes = dice.shuffled([split - 1, split, split + dice.integer(3, 9)])
    rows = {"노드": "가나다", "행의 수": sizes}
    return {"split": split, "leaf": leaf, "sizes": sizes, "table": table(rows)}


def allowed_cuts(sizes, split, leaf):
    return [size - 2 * leaf + 1 if size >= split else 0 for size in sizes]


def cuts_by_listing(sizes, split, leaf):
    return [sum(n >= split and leaf <= left <= n - leaf for left in range(1, n)) for n in sizes]


def cut_steps(sizes, split, leaf):
    return [
        f"노드 '{name}'의 {size}행은 {split}행보다 적어서 나눌 수 없습니다. 후보는 0개입니다."
        if size < split
        else f"노드 '{name}'의 {size}행은 {split}행 이상이므로 나눌 수 있습니다. "
        f"왼쪽에 {leaf}행부터 {size} − {leaf} = {size - leaf}행까지 둘 수 있으므로 "
        f"후보는 {size - leaf} − {leaf} + 1 = {size - 2 * leaf + 1}개입니다."
        for name, size in zip("가나다", sizes, strict=True)
    ]


SPLIT_AND_LEAF = Hand(
    id="14-3",
    title="살아남는 후보 세기",
    level="기초",
    see="14장 「min_samples_split과 min_samples_leaf」",
    statement="""
        `min_samples_split={{split}}`, `min_samples_leaf={{leaf}}`인 트리가 다음 세 노드를 나누려고
        합니다. 독립변수는 하나이고 그 값은 행마다 다르며, 다른 제한은 없습니다.

        {{table}}

        두 설정이 허락하는 기준값 후보를 노드마다 세어 `allowed_cuts`에 `[가, 나, 다]`
        순서로 담으세요. 나눌 수 없는 노드는 0입니다.
    """,
    hints=[
        "먼저 노드에 나눌 자격이 있는지 보고, 자격이 있으면 후보마다 양쪽의 행 수를 봅니다.",
        "왼쪽에 둘 수 있는 행은 적어도 {{leaf}}개입니다. "
        "오른쪽에도 그만큼 남기려면 몇 개까지일까요?",
    ],
    explanation="""
        답은 {{answer}}입니다. `min_samples_split`은 노드를 통째로 통과시키거나 막고,
        `min_samples_leaf`는 통과한 노드에서 양 끝의 후보를 지웁니다. 둘 다 그 수 '이상'이면 됩니다.
    """,
    draw=draw_limits,
    placeholder="[..., ..., ...]",
    reference=allowed_cuts,
    working=cut_steps,
    alternative=cuts_by_listing,
    mistakes={
        Mistake(
            "min-split-ignored",
            "min_samples_split 무시",
            "나눌 자격이 없는 노드의 후보도 세었습니다. 나누기 전의 행 수부터 확인하세요.",
        ): lambda sizes, leaf: cuts_by_listing(sizes, 2, leaf),
        Mistake(
            "min-leaf-ignored",
            "리프 노드의 크기 조건 무시",
            "한쪽에 행이 너무 적게 남는 후보도 세었습니다.",
        ): lambda sizes, split: cuts_by_listing(sizes, split, 1),
        Mistake(
            "min-leaf-exclusive",
            "'이상'을 '초과'로 읽음",
            "행이 딱 `min_samples_leaf`개인 리프 노드도 만들 수 있습니다.",
        ): lambda sizes, split, leaf: cuts_by_listing(sizes, split, leaf + 1),
        Mistake(
            "min-split-exclusive",
            "min_samples_split과 같은 노드를 막음",
            "행이 딱 `min_samples_split`개인 노드도 나눌 수 있습니다.",
        ): lambda sizes, split, leaf: cuts_by_listing(sizes, split + 1, leaf),
        Mistake(
            "min-leaf-one-side",
            "한쪽 리프 노드의 크기만 검사",
            "한쪽의 행 수만 따졌습니다. 왼쪽과 오른쪽이 모두 조건을 지켜야 합니다.",
        ): lambda sizes, split, leaf: [(size - leaf) * (size >= split) for size in sizes],
        Mistake(
            "one-end-not-counted",
            "양 끝 가운데 하나를 빼고 셈",
            "후보를 하나씩 덜 세었습니다. 왼쪽에 둘 수 있는 행의 수를 양 끝까지 적어 보세요.",
        ): lambda sizes, split, leaf: [(size - 2 * leaf) * (size >= split) for size in sizes],
    },
)


def draw_path(dice):
    gains = sorted(dice.shuffled(range(20, 400, 20))[:4], reverse=True)
    sums = list(accumulate(gains[::-1], initial=dice.integer(100, 300, step=20)))[::-1]
    alpha = dice.integer(4, 30)
    if not gains[-1] < 10 * alpha < gains[0] or 10 * alpha in gains:
        return None
    rows = {"리프 노드의 수": range(1, 6), "리프 노드들의 RSS 합": sums}
    return {"sums": sums, "alpha": alpha, "table": table(rows)}


def pruned_pick(sums, alpha):
    costs = np.array(sums) / 10 + alpha * np.arange(1, 6)
    return costs.argmin() + 1, costs.min()


def cheapest(sums, alpha, rows=10, free=0):
    return min((rss / rows + alpha * (n - free), n) for n, rss in enumerate(sums, 1))[::-1]


def pruning_steps(sums, alpha):
    leaves, cost = pruned_pick(sums, alpha)
    steps = [
        f"리프 노드 {n}개: {numerals(rss)} ÷ 10 + {alpha} × {n} = {numerals(rss / 10 + alpha * n)}"
        for n, rss in enumerate(sums, 1)
    ]
    return [*steps, f"가장 작은 값은 리프 노드가 {leaves}개일 때의 {numerals(cost)}입니다."]


PRUNE_BY_HAND = Hand(
    id="14-4",
    title="손으로 하는 가지치기",
    level="응용",
    see=PRUNING,
    statement="""
        **10행**으로 학습시킨 트리에서 가지를 하나씩 잘라 가며 얻은 트리 다섯 개입니다.

        {{table}}

        `ccp_alpha={{alpha}}`일 때 남는 트리를 찾으세요. 그 트리의 리프 노드 수와, 가지치기가
        가장 작게 만드는 값(오차에 요금을 더한 값)을 `pruned_pick`에 `(리프 노드의 수, 값)`으로
        담습니다.
    """,
    hints=[
        "트리마다 `학습용 MSE + ccp_alpha × 리프 노드의 수`를 구해 표 아래에 적어 보세요.",
        "MSE는 RSS 합을 전체 행 수인 10으로 나눈 값입니다.",
    ],
    explanation="""
        답은 {{answer}}입니다. 리프 노드를 하나 늘릴 때 MSE가 {{alpha}}보다 많이 줄어드는 데까지만
        남습니다. 요금이 0이면 가장 큰 트리가, 아주 크면 늘 평균만 말하는 기준 모델이 남습니다.
    """,
    draw=draw_path,
    placeholder="(..., ...)",
    reference=pruned_pick,
    working=pruning_steps,
    alternative=lambda sums, alpha: cheapest(sums, alpha),
    mistakes={
        RSS_NOT_AVERAGED: lambda sums, alpha: cheapest(sums, alpha, rows=1),
        Mistake(
            "alpha-per-split",
            "요금을 분할마다 매김",
            "고른 트리는 맞지만 요금을 분할의 수만큼 매겼습니다. 요금은 리프 노드마다 붙습니다.",
        ): lambda sums, alpha: cheapest(sums, alpha, free=1),
        Mistake(
            "alpha-left-out",
            "요금을 더하지 않음",
            "고른 트리는 맞지만 오차만 적었습니다. 리프 노드에 매긴 요금까지 더한 값을 담으세요.",
        ): lambda sums, alpha: (n := cheapest(sums, alpha)[0], sums[n - 1] / 10),
        CHOSEN_ON_TRAINING.at(PRUNING): lambda sums, alpha: (5, sums[-1] / 10 + 5 * alpha),
        m.RESULTS_SWAPPED: lambda sums, alpha: cheapest(sums, alpha)[::-1],
    },
)


DIAGNOSIS = Choice(
    id="14-5",
    title="튜닝해도 오르지 않는 점수",
    level="응용",
    see="14장 「criterion과 트리의 종류」",
    name="stuck_score_choice",
    statement="""
        학생1이 중고차 가격(만 원 단위의 정수)을 예측하는 트리를 튜닝합니다. `GridSearchCV`에
        `scoring`은 주지 않았고, 오류 없이 다음 결과가 나왔습니다.

        - `best_params_`: `{"criterion": "gini", "max_depth": 9}`
        - `best_score_`: 0.04

        그런데 예측값을 몇 개 찍어 보면 실제 가격과 꽤 비슷합니다. 가장 먼저 할 일을 고르세요.
    """,
    hints=[
        "두 설정 가운데 가격을 예측하는 트리에 어울리지 않는 것이 있나요?",
        "`scoring`을 주지 않으면 모델의 `score`를 씁니다. 이 모델의 `score`는 무슨 지표일까요?",
    ],
    explanation="점수가 이상하면 무슨 모델을 무슨 지표로 재고 있는지부터 확인합니다.",
    right={
        "모델을 회귀 트리로 바꾸고 `criterion` 후보도 그에 맞게 고칩니다.": (
            '`"gini"`를 받았으니 분류 트리이고, 0.04는 가격을 딱 맞힌 비율입니다.'
        )
    },
    wrong={
        "R²가 0.04로 과소적합이므로 `max_depth` 후보를 더 큰 값까지 넓힙니다.": Mistake(
            "accuracy-read-as-r2",
            "정확도를 R²로 읽음",
            "예측이 꽤 비슷한데 점수가 0에 가깝습니다. 이 점수가 정말 R²일까요?",
        ),
        '`criterion`을 `"entropy"`로 고정합니다.': Mistake(
            "classifier-on-numbers",
            "숫자 종속변수에 분류 모델",
            "엔트로피도 가격들을 서로 무관한 클래스로 봅니다. 얼마나 가까운지는 따지지 않습니다.",
        ),
        "평가용 데이터로 평가하며 점수가 오르는 설정을 찾습니다.": m.TUNED_ON_TEST.at(ONCE),
    },
)


def split_concrete():
    from sklearn.model_selection import KFold, train_test_split

    from helpers import load

    mixes = load("concrete").query("재령 == 28").drop_duplicates("배합번호")
    x, y = mixes[["시멘트", "고로슬래그", "플라이애시", "물"]], mixes["압축강도"]
    x_train, x_test, y_train, y_test = train_test_split(x, y, test_size=0.3, random_state=30)
    folds = KFold(n_splits=5, shuffle=True, random_state=1)


def honest_tuning(x_train, x_test, y_train, y_test, folds):
    from sklearn.metrics import root_mean_squared_error
    from sklearn.model_selection import cross_val_score
    from sklearn.tree import DecisionTreeRegressor

    errors = {}
    for depth in [2, 4, 6, 8, 12, 16]:
        model = DecisionTreeRegressor(max_depth=depth, random_state=1)
        scoring = "neg_root_mean_squared_error"
        errors[depth] = -cross_val_score(model, x_train, y_train, cv=folds, scoring=scoring).mean()

    best = min(errors, key=errors.get)
    model = DecisionTreeRegressor(max_depth=best, random_state=1).fit(x_train, y_train)
    return best, root_mean_squared_error(y_test, model.predict(x_test))


def peeking(x_train, x_test, y_train, y_test):
    from sklearn.metrics import root_mean_squared_error
    from sklearn.tree import DecisionTreeRegressor

    errors = {}
    for depth in [2, 4, 6, 8, 12, 16]:
        model = DecisionTreeRegressor(max_depth=depth, random_state=1).fit(x_train, y_train)
        errors[depth] = root_mean_squared_error(y_test, model.predict(x_test))

    best = min(errors, key=errors.get)  # 값이 가장 작은 키입니다
    return best, errors[best]


def tuned(pick=np.argmax, part="test", all_rows=False, refit=False, cv=None, report="test"):
    def answer(x, y, x_train, x_test, y_train, y_test, folds):
        from sklearn.model_selection import validation_curve
        from sklearn.tree import DecisionTreeRegressor

        depths, tree = [2, 4, 6, 8, 12, 16], DecisionTreeRegressor(random_state=1)
        how = {"param_name": "max_depth", "scoring": "neg_root_mean_squared_error"}
        rows = (x, y) if all_rows else (x_train, y_train)
        curves = validation_curve(tree, *rows, param_range=depths, cv=cv or folds, **how)
        scores = curves[part == "test"].mean(1)
        depth = depths[pick(scores)]
        tree.set_params(max_depth=depth).fit(*(rows if refit else (x_train, y_train)))
        rmse = np.sqrt(np.mean((y_test - tree.predict(x_test)) ** 2))
        return depth, {"test": rmse, "negated": -rmse, "folds": -scores.max()}[report]

    return answer


FIX_TUNING = Value(
    id="14-6",
    title="점수가 너무 좋은 튜닝 고치기",
    level="응용",
    see=ONCE,
    statement="""
        콘크리트의 압축강도를 예측하는 트리의 깊이를 고르고, `honest_tuning`에
        `(고른 깊이, 평가용 RMSE)`를 담는 코드입니다. 오류 없이 돌아가지만 이 RMSE는 새 데이터에서의
        성적이라고 보고할 수 없습니다.

        깊이 후보와 시드는 그대로 두고 절차를 고치세요. 깊이는 RMSE로 고르고, 폴드는 준비된
        `folds`를 씁니다.
    """,
    hints=[
        "지금 코드는 `x_test`를 몇 번 쓰나요? 깊이를 고르는 동안에는 한 번도 쓰지 않아야 합니다.",
        "반복문 안에서는 `x_train`, `y_train`을 `cross_val_score`에 넘겨 깊이마다 평균을 구하세요.",
        "`neg_` 점수의 부호를 되돌려 깊이를 고른 뒤, "
        "학습용 전체로 다시 학습시켜 평가용으로 평가합니다.",
    ],
    explanation="""
        답은 {{answer}}입니다. 고치기 전보다 RMSE가 커졌다고 깊이를 다시 바꾸면 처음의 잘못으로
        돌아갑니다. 교차 검증이 언제나 가장 좋은 깊이를 맞히는 것은 아닙니다. 이 절차로 얻는 것은,
        고를 때의 운이 섞이지 않아 그대로 보고할 수 있는 점수입니다.
    """,
    given=split_concrete,
    reference=honest_tuning,
    bug=peeking,
    alternative=tuned(),
    mistakes={
        SEARCHED_ALL_ROWS: tuned(all_rows=True),
        Mistake(
            "fitted-on-test",
            "평가용 데이터로 학습",
            "평가용까지 합친 `x`, `y`로 학습시켰습니다. 이미 본 행으로 구한 RMSE입니다.",
        ): tuned(all_rows=True, refit=True),
        FOLDS_UNUSED: tuned(cv=5),
        NEG_KEPT: tuned(report="negated"),
        CHOSEN_ON_TRAINING: tuned(part="train"),
        Mistake(
            "neg-score-minimised",
            "neg_ 점수가 가장 작은 것을 고름",
            "가장 나쁜 깊이를 골랐습니다. `neg_` 점수는 클수록 좋습니다.",
            "8장 「교차 검증」",
        ): tuned(pick=np.argmin),
        Mistake(
            "validation-for-test",
            "평가용 점수 대신 검증용 점수",
            "깊이는 맞지만 RMSE가 교차 검증의 점수입니다. 고른 뒤에는 평가용으로 한 번 평가합니다.",
        ): tuned(report="folds"),
    },
)


def split_customers():
    from sklearn.model_selection import KFold, train_test_split

    from helpers import load

    churn = load("churn")
    x, y = churn[["낮통화시간", "저녁통화시간", "상담횟수"]], churn["이탈"]
    x_train, x_test, y_train, y_test = train_test_split(
        x, y, test_size=0.3, stratify=y, random_state=4
    )
    folds = KFold(n_splits=5, shuffle=True, random_state=1)


def search_scores(x_train, x_test, y_train, y_test, folds):
    from sklearn.metrics import balanced_accuracy_score
    from sklearn.model_selection import GridSearchCV
    from sklearn.tree import DecisionTreeClassifier

    candidates = {"max_leaf_nodes": [4, 16, 64], "class_weight": [None, "balanced"]}
    tree = DecisionTreeClassifier(random_state=1)
    search = GridSearchCV(tree, candidates, cv=folds, scoring="balanced_accuracy")
    y_pred = search.fit(x_train, y_train).predict(x_test)
    return search.best_score_, balanced_accuracy_score(y_test, y_pred)


@cache
def fitted_search(scoring, all_rows, own_folds):
    """Several mistakes share one search."""
    from sklearn.model_selection import GridSearchCV
    from sklearn.tree import DecisionTreeClassifier

    given = {}
    run_cell(body(split_customers), given)
    grid = {"class_weight": ["balanced", None], "max_leaf_nodes": [64, 16, 4]}
    how = {"scoring": scoring, "cv": given["folds"] if own_folds else None}
    search = GridSearchCV(DecisionTreeClassifier(random_state=1), grid, **how)
    return search.fit(*(given[name if all_rows else f"{name}_train"] for name in "xy"))


def searched(scoring="recall_macro", final="recall_macro", all_rows=False, own_folds=True):
    def answer(x_test, y_test):
        from sklearn.metrics import get_scorer

        search = fitted_search(scoring, all_rows, own_folds)
        return [search.best_score_, get_scorer(final)(search, x_test, y_test)]

    return answer


SEARCH = Value(
    id="14-7",
    title="떠날 고객을 찾는 트리 튜닝하기",
    level="응용",
    see=GRID,
    statement="""
        고객의 이탈을 예측하는 분류 트리(`random_state=1`)를 `GridSearchCV`로 튜닝하세요. 후보는
        `max_leaf_nodes`가 4, 16, 64이고 `class_weight`가 `None`, `"balanced"`입니다. 폴드는 준비된
        `folds`를 씁니다. `class_weight="balanced"`는 드문 클래스의 행을 그만큼 무겁게 세어
        학습하라는 설정입니다.

        떠나는 고객이 드물기 때문에 지표는 **균형 정확도**(`"balanced_accuracy"`)로 정했습니다. 가장
        좋은 조합의 `(검증용 점수, 평가용 점수)`를 `search_scores`에 담으세요.
    """,
    hints=[
        "후보는 `{하이퍼파라미터 이름: 값의 리스트}`로 적고, `cv`와 `scoring`을 함께 넘깁니다.",
        "`fit`에는 학습용만 넣습니다. 검증용 점수는 `best_score_`에 있습니다.",
        "`search.predict(x_test)`를 `sklearn.metrics`의 `balanced_accuracy_score`로 평가하세요.",
    ],
    explanation="""
        답은 {{answer}}입니다. `scoring`을 빼고 다시 돌려 `best_params_`를 비교해 보세요. 정확도로
        고르면 무게를 주지 않은 트리가 뽑힙니다. 튜닝은 넘겨준 지표를 올릴 뿐이므로 지표를 먼저
        정해야 합니다. 여기서처럼 평가용 점수가 검증용 점수보다 조금 높게 나오는 일도 있습니다. 둘
        다 운이 섞인 값입니다.
    """,
    given=split_customers,
    scaffold=FIVE_STEPS,
    placeholder="(..., ...)",
    reference=search_scores,
    alternative=searched(),
    mistakes={
        Mistake(
            "default-scoring",
            "scoring을 정하지 않음",
            "`scoring`을 주지 않아 정확도로 고르고 평가했습니다.",
        ): searched(None, "accuracy"),
        Mistake(
            "chosen-by-another-metric",
            "고르는 지표와 보고하는 지표가 다름",
            "평가용은 균형 정확도로 평가했지만 조합은 정확도로 골랐습니다. `scoring`을 보세요.",
        ): searched(None),
        Mistake(
            "accuracy-for-balanced",
            "균형 정확도 대신 정확도",
            "평가용 점수가 정확도입니다. "
            "트리의 `score`는 `scoring`과 상관없이 정확도를 돌려줍니다.",
        ): searched(final="accuracy"),
        FOLDS_UNUSED: searched(own_folds=False),
        m.ARGUMENTS_SWAPPED: searched(final="precision_macro"),
        SEARCHED_ALL_ROWS: searched(all_rows=True),
    },
)


def leaves_after_pruning(tree, n_rows, alpha):
    def best(node):
        """이 노드 아래에서 가장 싼 트리의 (비용, 리프 노드의 수)를 반환합니다."""
        as_leaf = (node["rss"] / n_rows + alpha, 1)
        if "left" not in node:
            return as_leaf
        left, right = best(node["left"]), best(node["right"])
        return min(as_leaf, (left[0] + right[0], left[1] + right[1]))

    return best(tree)[1]


def subtrees(node):
    """The (RSS, leaves) of every tree that cutting can give."""
    sides = [subtrees(node[side]) for side in ("left", "right") if side in node] or [[], []]
    return [(node["rss"], 1), *((a + b, i + j) for a, i in sides[0] for b, j in sides[1])]


def by_listing(tree, n_rows, alpha):
    return min(subtrees(tree), key=lambda each: each[0] / n_rows + alpha * each[1])[1]


def by_own_gain(spared):
    """Judge each split by its own gain; `spared` keeps it whenever a split below it stays."""

    def leaves(node, n_rows, alpha):
        if "left" not in node:
            return 1
        children = node["left"], node["right"]
        below = sum(leaves(child, n_rows, alpha) for child in children)
        gain = (node["rss"] - sum(child["rss"] for child in children)) / n_rows
        return below if gain > alpha or (spared and below > 2) else 1

    return leaves


def joined(gain, left=None, right=None):
    left, right = left or {"rss": 0}, right or {"rss": 0}
    return {"rss": gain + left["rss"] + right["rss"], "left": left, "right": right}


def random_tree(dice, depth):
    if depth == 0 or dice.integer(0, 4) == 0:
        return {"rss": dice.integer(0, 20)}
    return joined(dice.integer(1, 60), random_tree(dice, depth - 1), random_tree(dice, depth - 1))


PRUNE = Function(
    id="14-8",
    title="가지치기 함수 만들기",
    level="도전",
    see=PRUNING,
    statement="""
        `n_rows`행으로 학습시킨 트리 `tree`를 요금 `alpha`로 가지치기했을 때 남는
        **리프 노드의 수**를 반환하는 함수 `leaves_after_pruning`을 만드세요. 잘라서 만들 수 있는
        모든 트리 가운데 `리프 노드들의 RSS 합 ÷ n_rows + alpha × 리프 노드의 수`가 가장 작은 것이
        남습니다. 동점은 없습니다.

        모든 노드는 그 노드의 RSS가 `"rss"`에 든 딕셔너리이고, 결정 노드에는 `"left"`와 `"right"`가
        더 있습니다. 예를 들어 `{"rss": 8, "left": {"rss": 0}, "right": {"rss": 0}}`에서 `n_rows`가
        6이면, `alpha`가 1일 때는 2를, 2일 때는 1을 반환합니다.
    """,
    hints=[
        "노드마다 선택은 둘입니다. "
        "여기서 잘라 리프 노드로 만들거나, 두 자식을 각자 가장 싸게 다듬어 둡니다.",
        "노드를 받아 `(가장 작은 비용, 그때 리프 노드의 수)`를 반환하는 재귀 함수를 따로 만드세요.",
        "리프 노드로 만들 때의 비용은 `rss / n_rows + alpha`입니다. "
        "두 자식의 비용을 더한 값과 비교합니다.",
    ],
    explanation="""
        자식부터 다듬고 나서 부모를 판단합니다. 그래서 이득이 작은 분할도 그 아래의 이득이 요금을
        모두 갚을 만큼 크면 살아남습니다. 이득이 작다고 위에서 미리 멈추는 방법과 다른 점입니다.
    """,
    reference=leaves_after_pruning,
    alternative=by_listing,
    cases=[
        (joined(8), 6, 1),
        (joined(8), 6, 2),
        (joined(1, joined(40)), 4, 2),
        (joined(1, joined(10)), 4, 2),
        ({"rss": 5}, 4, 1),
    ],
    # The odd fraction keeps any two trees' costs apart.
    random_case=lambda dice: (random_tree(dice, 3), 10, dice.integer(0, 4) + 0.37),
    mistakes={
        RSS_NOT_AVERAGED: lambda tree, n_rows, alpha: by_listing(tree, 1, alpha),
        Mistake(
            "pruned-from-the-top",
            "위에서부터 이득만 보고 자름",
            "분할 하나의 이득만 보고 가지를 통째로 잘랐습니다. "
            "그 아래에 큰 이득이 있을 수 있습니다.",
        ): by_own_gain(spared=False),
        Mistake(
            "only-last-splits-pruned",
            "맨 아래 분할만 자름",
            "아래에 남는 분할이 있으면 위의 분할을 늘 살렸습니다. "
            "가지를 통째로 자르는 편이 쌀 수도 있습니다.",
        ): by_own_gain(spared=True),
    },
)

PROBLEMS = [
    DIRECTION,
    READ_CURVE,
    SPLIT_AND_LEAF,
    PRUNE_BY_HAND,
    DIAGNOSIS,
    FIX_TUNING,
    SEARCH,
    PRUNE,
]
