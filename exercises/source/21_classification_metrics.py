"""Exercises for lesson 21."""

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

TITLE = "21장 연습 문제: 분류 지표"
INTRO = "정밀도, 재현율, F1을 구하고, 실수의 비용에 맞는 임곗값을 고릅니다. (약 55분)"

RATIOS = "21장 「정밀도와 재현율」"
F1 = "21장 「F1 점수」"
MOVING = "21장 「임곗값 옮기기」"
COSTS = "21장 「비용으로 임곗값 고르기」"

RATIOS_SWAPPED = Mistake(
    "precision-recall-swapped",
    "정밀도와 재현율을 바꿈",
    "두 값이 서로 바뀌었습니다. 정밀도의 분모는 양성이라고 예측한 수입니다.",
    RATIOS,
)
PLAIN_MEAN = Mistake(
    "arithmetic-mean-for-f1",
    "조화 평균 대신 산술 평균",
    "정밀도와 재현율을 그냥 평균했습니다. F1은 둘 가운데 작은 쪽에 더 가깝습니다.",
)
HALF_F1 = Mistake(
    "f1-without-two",
    "F1에서 2를 빠뜨림",
    "값이 절반입니다. 정밀도와 재현율이 모두 1일 때 1이 나오는 식인지 확인해 보세요.",
)
ACCURACY_FOR_F1 = Mistake(
    "accuracy-for-f1",
    "F1 대신 정확도",
    "전체에서 맞힌 비율을 구했습니다. F1에는 TN이 들어가지 않습니다.",
)
STRICTLY_ABOVE = Mistake(
    "above-for-at-threshold",
    "임곗값과 같은 확률을 음성으로",
    "확률이 임곗값과 똑같은 행을 음성으로 보았습니다. 임곗값 이상이면 양성입니다.",
    MOVING,
)
COSTS_SWAPPED = Mistake(
    "error-costs-swapped",
    "FP와 FN의 비용을 바꿈",
    "두 비용이 바뀌었습니다. 놓친 것이 FN, 잘못 짚은 것이 FP입니다.",
)


def draw_matrix(dice):
    tp, fp, fn = dice.integer(6, 36, 3), dice.integer(2, 24, 2), dice.integer(2, 30, 2)
    tn = 200 - tp - fp - fn
    rows = {
        "": ["정상이라고 예측", "불량이라고 예측"],
        "실제로 정상": [tn, fp],
        "실제로 불량": [fn, tp],
    }
    return {"tn": tn, "fp": fp, "fn": fn, "tp": tp, "table": table(rows)}


def defect_scores(tp, fp, fn):
    return tp / (tp + fp), tp / (tp + fn)


def ratio(top, bottom):
    shown = round(top / bottom, 3)
    return f"{top} ÷ {bottom} {'=' if np.isclose(shown, top / bottom) else '≈'} {numerals(shown)}"


READ_MATRIX = Hand(
    id="21-1",
    title="혼동 행렬에서 정밀도와 재현율 구하기",
    level="기초",
    see=RATIOS,
    statement="""
        제품 200개를 검사한 모델의 혼동 행렬입니다. 양성은 **불량**입니다.

        {{table}}

        손으로 계산해 `defect_scores`에 `(정밀도, 재현율)` 순서로 담으세요. 0과 1 사이의 비율입니다.
    """,
    hints=[
        "분자는 둘 다 불량을 불량이라고 맞힌 칸입니다.",
        "정밀도는 그 칸이 든 열의 합으로, 재현율은 그 칸이 든 행의 합으로 나눕니다.",
    ],
    explanation="가장 큰 칸인 TN {{tn}}개는 어느 쪽에도 쓰이지 않습니다.",
    working=lambda tp, fp, fn: [
        f"TP는 {tp}개, 잘못 짚은 FP는 {fp}개, 놓친 FN은 {fn}개입니다.",
        f"불량이라고 예측한 것은 {tp} + {fp}개이므로 정밀도는 {ratio(tp, tp + fp)}입니다.",
        f"실제 불량은 {tp} + {fn}개이므로 재현율은 {ratio(tp, tp + fn)}입니다.",
    ],
    draw=draw_matrix,
    placeholder="(..., ...)",
    reference=defect_scores,
    alternative=lambda tp, fp, fn: [1 - fp / (tp + fp), 1 - fn / (tp + fn)],
    mistakes={
        RATIOS_SWAPPED: lambda tp, fp, fn: defect_scores(tp, fn, fp),
        Mistake(
            "negative-taken-as-positive",
            "다른 클래스를 양성으로 봄",
            "정상을 양성으로 놓고 구했습니다. 양성은 좋은 쪽이 아니라 찾아내려는 쪽입니다.",
            "21장 「혼동 행렬의 네 칸」",
        ): lambda tn, fp, fn: defect_scores(tn, fn, fp),
        Mistake(
            "accuracy-for-precision",
            "정밀도 대신 정확도",
            "첫째 값이 전체에서 맞힌 비율인 정확도입니다. 정밀도는 불량이라고 예측한 것만 봅니다.",
        ): lambda tn, tp, fn: ((tn + tp) / 200, tp / (tp + fn)),
        m.PERCENT_FOR_RATIO: lambda tp, fp, fn: np.multiply(defect_scores(tp, fp, fn), 100),
    },
)


def draw_alerts(dice):
    hits = dice.integer(6, 48, 6)
    precision, recall = dice.shuffled([0.1, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.75])[:2]
    return {
        "hits": hits,
        "alerts": round(hits / precision),
        "frauds": round(hits / recall),
        "precision": precision,
        "recall": recall,
    }


def fraud_f1(hits, alerts, frauds):
    precision, recall = hits / alerts, hits / frauds
    return 2 * precision * recall / (precision + recall)


F1_BY_HAND = Hand(
    id="21-2",
    title="손으로 구하는 F1 점수",
    level="기초",
    see=F1,
    statement="""
        카드 거래 5,000건 가운데 사기가 {{frauds}}건 있었습니다. 모델은 {{alerts}}건에 경보를
        울렸고, 그 가운데 {{hits}}건이 정말 사기였습니다.

        사기를 양성으로 본 F1 점수를 손으로 구해 `fraud_f1`에 담으세요.
    """,
    hints=[
        "먼저 정밀도와 재현율을 구하세요. 경보의 수와 사기의 수가 각각 분모입니다.",
        "두 값의 곱에 2를 곱해, 두 값의 합으로 나눕니다.",
    ],
    explanation="F1은 두 값 가운데 작은 쪽에 더 가깝습니다. 전체 거래의 수는 필요 없습니다.",
    working=lambda hits, alerts, frauds, precision, recall: [
        f"정밀도는 {ratio(hits, alerts)}, 재현율은 {ratio(hits, frauds)}입니다.",
        f"분자는 2 × {precision} × {recall}, 분모는 {precision} + {recall}입니다.",
        f"F1은 {ratio(round(2 * precision * recall, 4), round(precision + recall, 4))}입니다.",
    ],
    draw=draw_alerts,
    reference=fraud_f1,
    alternative=lambda hits, alerts, frauds: 2 * hits / (alerts + frauds),
    mistakes={
        PLAIN_MEAN: lambda precision, recall: (precision + recall) / 2,
        HALF_F1: lambda hits, alerts, frauds: hits / (alerts + frauds),
        ACCURACY_FOR_F1: lambda hits, alerts, frauds: 1 - (alerts + frauds - 2 * hits) / 5000,
    },
)


READ_REPORT = Choice(
    id="21-3",
    title="분류 보고서에서 할 수 있는 말",
    level="기초",
    see="21장 「분류 보고서 읽기」",
    name="loan_report_choice",
    statement="""
        대출 연체를 예측한 모델의 `classification_report`입니다. 바르게 읽은 것을 고르세요.

        ```text
                      precision    recall  f1-score   support

                연체       0.80      0.20      0.32       100
                정상       0.92      0.99      0.95       900

            accuracy                           0.92      1000
           macro avg       0.86      0.60      0.64      1000
        weighted avg       0.91      0.92      0.89      1000
        ```
    """,
    hints=[
        "연체의 줄만 보고, 혼동 행렬의 TP, FN, FP를 되짚어 보세요.",
        "`support`에 재현율을 곱하면 찾아낸 수가 나옵니다.",
    ],
    explanation="찾아낸 20건이 연체라고 예측한 것의 80%이므로, 그렇게 예측한 대출은 25건입니다.",
    right={"실제 연체 가운데 80건을 놓쳤습니다.": "100건 가운데 재현율 0.2만큼만 찾았습니다."},
    wrong={
        "실제 연체 가운데 80%를 찾아냈습니다.": RATIOS_SWAPPED.saying(
            "0.80은 정밀도입니다. 실제 연체를 분모로 삼는 지표는 어느 열에 있는지 보세요."
        ),
        "모델이 연체라고 예측한 대출은 100건입니다.": Mistake(
            "support-as-predicted",
            "support를 예측한 수로 읽음",
            "`support`는 실제로 그 클래스인 행의 수입니다. 모델을 바꾸어도 그대로입니다.",
        ),
        "F1이 0.89이므로 연체를 잘 찾는 모델입니다.": Mistake(
            "weighted-average-as-positive",
            "가중 평균을 양성의 점수로 읽음",
            "`weighted avg`는 900건인 정상이 좌우합니다. 연체의 F1은 연체의 줄에 있습니다.",
        ),
    },
)


def my_f1(y_true, y_pred):
    tp = ((y_true == 1) & (y_pred == 1)).sum()
    if tp == 0:
        return 0.0
    precision, recall = tp / (y_pred == 1).sum(), tp / (y_true == 1).sum()
    return 2 * precision * recall / (precision + recall)


def careless_f1(y_true, y_pred):
    tp = (y_true == y_pred).sum()
    if tp == 0:
        return 0.0
    precision, recall = tp / (y_pred == 1).sum(), tp / (y_true == 1).sum()
    return (precision + recall) / 2


def f1_with(count, combine):
    def score(y_true, y_pred):
        tp = count(y_true, y_pred)
        return combine(tp / y_pred.sum(), tp / y_true.sum()) if tp else 0.0

    return score


def random_labels(dice):
    size = dice.integer(4, 9)
    return [dice.shuffled([1, *dice.integers(0, 1, size)]) for _ in range(2)]


FIX_F1 = Function(
    id="21-4",
    title="1을 넘는 F1 고치기",
    level="응용",
    see=F1,
    statement="""
        아래의 `my_f1`은 0과 1로 된 실제값과 예측값을 받아, 1을 양성으로 본 F1 점수를 반환해야
        합니다. 그런데 실제값이 1, 1, 0, 0이고 예측값이 1, 0, 0, 0이면 0.666…이 아니라
        2.25가 나옵니다.

        잘못된 **두 곳**을 고치세요. TP가 없을 때 0을 반환하는 것은 맞습니다. scikit-learn의 지표
        함수는 쓰지 않습니다.
    """,
    hints=[
        "예의 입력에서 `tp`를 출력해 보고, 손으로 센 TP와 비교하세요.",
        "맞힌 행에는 TN도 있습니다. 또 마지막 줄이 어떤 평균인지 보세요.",
    ],
    explanation="""
        `y_true == y_pred`는 TP와 TN을 함께 셉니다. 둘 다 1인 행만 세고, 두 비율은 조화 평균으로
        합칩니다. 식을 정리하면 2TP ÷ (2TP + FP + FN)으로도 쓸 수 있습니다.
    """,
    reference=my_f1,
    bug=careless_f1,
    alternative=lambda y_true, y_pred: 2 * (y_true @ y_pred) / (y_true.sum() + y_pred.sum()),
    cases=[([1, 1, 0, 0], [1, 0, 0, 0]), ([1, 0, 0], [1, 1, 1]), ([1, 0], [0, 1])],
    random_case=lambda dice: tuple(random_labels(dice)),
    banned=READY_MADE,
    mistakes={
        PLAIN_MEAN: f1_with(np.dot, lambda p, r: (p + r) / 2),
        HALF_F1: f1_with(np.dot, lambda p, r: p * r / (p + r)),
        Mistake(
            "true-negatives-in-tp",
            "TN까지 TP로 셈",
            "맞힌 행을 모두 TP로 세었습니다. 음성을 음성이라고 맞힌 행은 TP가 아닙니다.",
            RATIOS,
        ): f1_with(lambda y, p: (y == p).sum(), lambda p, r: 2 * p * r / (p + r)),
    },
)


def draw_patients(dice):
    chances = [n / 100 for n in dice.shuffled(range(5, 100, 5))[:8]]
    sick = [int(dice.integer(0, 99) < 100 * chance) for chance in chances]
    cutoff = sorted(chances)[dice.integer(1, 4)]
    rows = {"환자": "ABCDEFGH", "확률": chances, "실제": sick}
    drawn = {"chances": chances, "sick": sick, "cutoff": cutoff, "table": table(rows)}
    usable = max(chances) >= 0.5 and any(sick) and screening_scores(chances, sick, cutoff)[1]
    return drawn if usable else None


def screening_steps(chances, sick, cutoff):
    names, flagged = np.array(list("ABCDEFGH")), np.array(chances) >= cutoff
    picked, found = names[flagged], names[flagged & np.equal(sick, 1)]
    return [
        f"확률이 {cutoff} 이상인 환자는 {len(picked)}명({', '.join(picked)})입니다.",
        f"그 가운데 정말 병이 있는 환자는 {len(found)}명({', '.join(found)})입니다.",
        f"정밀도는 {ratio(len(found), len(picked))}입니다.",
        f"병이 있는 환자는 모두 {sum(sick)}명이므로 재현율은 {ratio(len(found), sum(sick))}입니다.",
    ]


def screening_scores(chances, sick, cutoff):
    flagged = np.array(chances) >= cutoff
    tp = (flagged & (np.array(sick) == 1)).sum()
    return tp / flagged.sum(), tp / sum(sick)


MOVE_BY_HAND = Hand(
    id="21-5",
    title="임곗값을 옮긴 뒤의 점수",
    level="응용",
    see=MOVING,
    statement="""
        모델이 환자 여덟 명에게 매긴, 병이 있을 확률입니다. 실제로 병이 있으면 1입니다.

        {{table}}

        확률이 **{{cutoff}} 이상**이면 양성으로 예측합니다. 손으로 계산해 `screening_scores`에
        `(정밀도, 재현율)` 순서로 담으세요.
    """,
    hints=[
        "양성으로 예측되는 환자에 동그라미를 치세요. 확률이 임곗값과 같은 환자도 들어갑니다.",
        "동그라미 가운데 실제가 1인 환자가 TP입니다. 정밀도의 분모는 동그라미의 수입니다.",
    ],
    explanation="임곗값을 옮겨도 재현율의 분모는 그대로이고, 정밀도의 분모는 달라집니다.",
    working=screening_steps,
    draw=draw_patients,
    placeholder="(..., ...)",
    reference=screening_scores,
    alternative=lambda chances, sick, cutoff: list(screening_scores(chances, sick, cutoff - 0.01)),
    mistakes={
        RATIOS_SWAPPED: lambda chances, sick, cutoff: screening_scores(chances, sick, cutoff)[::-1],
        STRICTLY_ABOVE: lambda chances, sick, cutoff: screening_scores(
            chances, sick, cutoff + 0.01
        ),
        Mistake(
            "default-threshold",
            "임곗값을 0.5로 둠",
            "임곗값이 0.5일 때의 점수입니다. 문제에서 정한 임곗값으로 예측을 다시 만드세요.",
        ): lambda chances, sick: screening_scores(chances, sick, 0.5),
    },
)


def draw_costs(dice):
    visit, breakdown = dice.integer(4, 20), dice.integer(25, 90, 5)
    return {"visit": visit, "breakdown": breakdown, "total": visit + breakdown}


def repair_threshold(visit, breakdown):
    return visit / (visit + breakdown)


COST_BY_HAND = Hand(
    id="21-6",
    title="비용으로 구하는 임곗값",
    level="응용",
    see=COSTS,
    statement="""
        모델이 승강기마다 이번 주에 고장 날 확률을 알려 줍니다. 이 확률은 정확하다고 합시다.
        고장 날 승강기에 기사를 보내지 않으면 {{breakdown}}만 원, 멀쩡한 승강기에 기사를 보내면
        {{visit}}만 원이 손해입니다. 맞게 판단했을 때의 손해는 없습니다.

        고장 날 확률이 얼마 이상일 때 기사를 보내야 손해가 가장 작은지 손으로 구해
        `repair_threshold`에 담으세요. 0과 1 사이의 수입니다.
    """,
    hints=[
        "고장이 양성입니다. 두 손해 가운데 어느 것이 FP의 비용인지 정하세요.",
        "놓치는 쪽이 더 비싸므로 답은 0.5보다 작습니다. 분모는 두 비용의 합입니다.",
    ],
    explanation="""
        고장 날 확률이 이 값인 승강기가 {{total}}대라면 {{visit}}대쯤 고장 납니다. 기사를 보내지
        않으면 {{visit}}대 × {{breakdown}}만 원, 보내면 {{breakdown}}대 × {{visit}}만 원이어서
        손해가 같습니다. 확률이 이보다 높으면 보내는 편이 낫습니다.
    """,
    working=lambda visit, breakdown, total: [
        f"헛걸음이 FP이므로 FP의 비용은 {visit}만 원, FN의 비용은 {breakdown}만 원입니다.",
        f"두 비용의 합은 {total}만 원이고, 임곗값은 {ratio(visit, total)}입니다.",
    ],
    draw=draw_costs,
    reference=repair_threshold,
    alternative=lambda visit, breakdown: 1 / (1 + breakdown / visit),
    mistakes={
        COSTS_SWAPPED: lambda visit, breakdown: repair_threshold(breakdown, visit),
        Mistake(
            "cost-ratio-as-threshold",
            "비용의 비를 임곗값으로",
            "한 비용을 다른 비용으로 나누었습니다. 두 비용이 같을 때 0.5가 나오는 식이어야 합니다.",
        ): lambda visit, breakdown: visit / breakdown,
        m.PERCENT_FOR_RATIO: lambda visit, breakdown: 100 * repair_threshold(visit, breakdown),
    },
)


def score_customers():
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import train_test_split

    from helpers import load

    churn = load("churn")
    x, y = churn[["낮통화시간", "저녁통화시간", "상담횟수"]], (churn["이탈"] == "이탈").astype(int)
    x_rest, x_test, y_rest, y_test = train_test_split(x, y, test_size=0.2, random_state=1)
    x_train, x_valid, y_train, y_valid = train_test_split(x_rest, y_rest, random_state=1)
    model = LogisticRegression(solver="newton-cholesky").fit(x_train, y_train)
    valid_proba, test_proba = model.predict_proba(x_valid)[:, 1], model.predict_proba(x_test)[:, 1]


def honest_f1(y_valid, valid_proba, y_test, test_proba):
    from sklearn.metrics import f1_score

    candidates = np.arange(5, 50) / 100
    scores = [f1_score(y_valid, valid_proba >= each) for each in candidates]
    threshold = candidates[np.argmax(scores)]
    return threshold, f1_score(y_test, test_proba >= threshold)


def peeking_f1(y_test, test_proba):
    from sklearn.metrics import f1_score

    candidates = np.arange(5, 50) / 100
    scores = [f1_score(y_test, test_proba >= each) for each in candidates]
    threshold = candidates[np.argmax(scores)]
    return threshold, f1_score(y_test, test_proba >= threshold)


def tuned_f1(y_choose, choose_proba, y_score, score_proba):
    best = max(np.arange(5, 50) / 100, key=lambda each: my_f1(y_choose, choose_proba >= each))
    return best, my_f1(y_score, score_proba >= best)


FIND_PEEK = Value(
    id="21-7",
    title="보고하면 안 되는 F1 고치기",
    level="응용",
    see=COSTS,
    statement="""
        고객을 학습용, 검증용, 평가용으로 나누고 로지스틱 회귀를 학습시켰습니다. 실제값과 이탈
        확률은 검증용이 `y_valid`와 `valid_proba`, 평가용이 `y_test`와 `test_proba`입니다.

        비용을 몰라서 F1이 가장 높은 임곗값을 쓰기로 했습니다. 아래 코드는 임곗값을 고르고 새
        고객에게서 기대할 F1을 구하는데, 이대로 보고하면 안 됩니다. 잘못된 곳을 고쳐 `honest_f1`에
        `(임곗값, F1)`이 담기게 하세요. 후보는 그대로 둡니다. `np.argmax`는 가장 큰 값의 자리입니다.
    """,
    hints=[
        "고르는 데 쓴 데이터와 점수를 내는 데 쓴 데이터가 각각 무엇인지 보세요.",
        "고칠 곳은 `scores`를 만드는 한 줄입니다.",
    ],
    explanation="""
        검증용으로 고르고 평가용으로 점수를 내면 {{answer}}입니다. 고치기 전보다 F1이 낮지만 이쪽이
        믿을 수 있는 값입니다. 평가용에서 고른 최고 점수에는 운이 섞여 있습니다.
    """,
    given=score_customers,
    reference=honest_f1,
    bug=peeking_f1,
    alternative=lambda y_valid, valid_proba, y_test, test_proba: tuned_f1(
        y_valid, valid_proba, y_test, test_proba
    ),
    mistakes={
        Mistake(
            "chosen-and-scored-on-validation",
            "고른 데이터로 점수까지 냄",
            "임곗값은 맞지만 F1도 검증용에서 구했습니다. 고르는 데 쓰지 않은 데이터로 평가하세요.",
        ): lambda y_valid, valid_proba: tuned_f1(y_valid, valid_proba, y_valid, valid_proba),
        m.TUNED_ON_TEST: lambda y_valid, valid_proba, y_test, test_proba: tuned_f1(
            y_test, test_proba, y_valid, valid_proba
        ),
    },
)


def cheapest_threshold(y_true, proba, fp_cost, fn_cost):
    candidates = np.unique(proba)  # 작은 것부터 놓입니다
    costs = []
    for each in candidates:
        fp = ((y_true == 0) & (proba >= each)).sum()
        fn = ((y_true == 1) & (proba < each)).sum()
        costs.append(fp_cost * fp + fn_cost * fn)
    return candidates[np.argmin(costs)], min(costs)  # argmin은 동점이면 앞의 것을 고릅니다


def cheapest_by(flags=np.greater_equal, order=sorted):
    def search(y_true, proba, fp_cost, fn_cost):
        prices = np.where(y_true == 1, fn_cost, fp_cost)
        tries = [(each, prices[flags(proba, each) != y_true].sum()) for each in order(proba)]
        return min(tries, key=lambda pair: pair[1])

    return search


def random_scores(dice):
    labels = dice.shuffled([0, 1, *dice.integers(0, 1, dice.integer(3, 7))])
    return labels, [(dice.integer(1, 7) + 2 * label) / 10 for label in labels]


SEARCH = Function(
    id="21-8",
    title="손해가 가장 작은 임곗값 찾기",
    level="도전",
    see=COSTS,
    statement="""
        검증용의 실제값 `y_true`(0과 1), 양성일 확률 `proba`, FP 한 건의 비용 `fp_cost`, FN 한 건의
        비용 `fn_cost`를 받아 `(임곗값, 손해)`를 반환하는 함수 `cheapest_threshold`를 만드세요.

        - 임곗값의 후보는 `proba`에 있는 값들이고, 확률이 임곗값 **이상**이면 양성입니다.
        - 손해가 가장 작은 후보가 여럿이면 그 가운데 **가장 낮은** 임곗값을 고릅니다.

        실제값이 0, 1, 0, 1이고 확률이 0.1, 0.3, 0.6, 0.8이며 FP의 비용이 1, FN의 비용이 5이면
        `(0.3, 1)`을 반환합니다.
    """,
    hints=[
        "후보마다 `proba >= 후보`로 예측을 만들고 FP와 FN을 세어 손해를 구합니다.",
        "후보를 `sorted(proba)`처럼 낮은 것부터 보면서, 손해가 **더 작을 때만** 기록을 바꾸세요.",
    ],
    explanation="""
        이웃한 두 확률 사이에서는 임곗값을 옮겨도 예측이 그대로이므로, 촘촘한 후보 대신 `proba`의
        값만 보면 됩니다. 실무에서는 아무도 양성으로 예측하지 않을 때의 손해와도 비교하세요.
    """,
    reference=cheapest_threshold,
    alternative=cheapest_by(),
    cases=[
        ([0, 1, 0, 1], [0.1, 0.3, 0.6, 0.8], 1, 5),
        ([0, 1, 0, 1], [0.1, 0.3, 0.6, 0.8], 5, 1),
        ([1, 0, 1], [0.9, 0.5, 0.2], 2, 2),
        ([1, 0, 1], [0.2, 0.5, 0.9], 2, 2),
    ],
    random_case=lambda dice: (*random_scores(dice), dice.integer(1, 4), dice.integer(1, 6)),
    mistakes={
        COSTS_SWAPPED: lambda y, p, fp_cost, fn_cost: cheapest_threshold(y, p, fn_cost, fp_cost),
        STRICTLY_ABOVE: cheapest_by(flags=np.greater),
        Mistake(
            "highest-threshold-in-tie",
            "동점에서 높은 임곗값을 고름",
            "손해가 같은 후보 가운데 가장 높은 것을 골랐습니다. 가장 낮은 것을 고르기로 했습니다.",
        ): cheapest_by(order=lambda proba: sorted(proba, reverse=True)),
        Mistake(
            "candidates-unsorted",
            "후보를 정렬하지 않음",
            "손해가 같을 때 `proba`에 먼저 나온 후보를 골랐습니다. `proba`는 크기순이 아닙니다.",
        ): cheapest_by(order=list),
        m.RESULTS_SWAPPED: lambda *case: cheapest_threshold(*case)[::-1],
    },
)


def my_auc(y_true, proba):
    positives, negatives = proba[y_true == 1], proba[y_true == 0]
    wins = 0
    for each in positives:
        wins += (each > negatives).sum() + 0.5 * (each == negatives).sum()
    return wins / (len(positives) * len(negatives))


def auc_with(tie):
    return lambda y, p: np.heaviside(np.subtract.outer(p[y == 1], p[y == 0]), tie).mean()


AUC = Function(
    id="21-9",
    title="짝을 지어 AUC 구하기",
    level="도전",
    see="21장 「ROC 곡선과 정밀도-재현율 곡선」",
    statement="""
        곡선을 그리지 않고 AUC를 구하는 함수 `my_auc`를 만드세요. 실제값 `y_true`(0과 1)와 양성일
        확률 `proba`를 받습니다. 두 클래스는 언제나 다 들어 있습니다.

        양성 하나와 음성 하나로 된 **모든 짝**에서, 양성의 확률이 더 높으면 1점, 같으면 0.5점,
        낮으면 0점을 주고 평균합니다. 실제값이 1, 1, 0, 0이고 확률이 0.9, 0.4, 0.4, 0.1이면
        0.875입니다. scikit-learn이나 SciPy의 함수는 쓰지 않습니다.
    """,
    hints=[
        "`proba[y_true == 1]`처럼 양성의 확률과 음성의 확률을 따로 모으세요.",
        "반복문을 두 겹으로 돌며 점수를 더합니다. 짝의 수는 양성의 수 × 음성의 수입니다.",
    ],
    explanation="""
        `roc_auc_score`와 같은 값이 나옵니다. 어느 쪽이 큰지만 보므로 확률을 모두 절반으로 줄여도
        AUC는 그대로입니다. AUC가 높다고 해서 확률 자체가 정확한 것은 아닙니다.
    """,
    reference=my_auc,
    alternative=auc_with(0.5),
    cases=[([1, 1, 0, 0], [0.9, 0.4, 0.4, 0.1]), ([0, 1], [0.1, 0.2]), ([1, 0], [0.3, 0.3])],
    random_case=random_scores,
    banned=READY_MADE,
    mistakes={
        Mistake(
            "auc-tie-as-loss",
            "AUC에서 동점을 0점으로",
            "확률이 같은 짝에 점수를 주지 않았습니다. 동점인 짝은 반만 맞힌 것으로 칩니다.",
        ): auc_with(0),
        Mistake(
            "auc-tie-as-win",
            "AUC에서 동점을 1점으로",
            "확률이 같은 짝에 1점을 주었습니다. 그러면 모두에게 같은 확률을 매겨도 만점입니다.",
        ): auc_with(1),
        m.CLASSES_FLIPPED.saying(
            "음성의 확률이 더 높은 짝을 세었습니다. 1이 양성입니다."
        ): lambda y, p: my_auc(1 - y, p),
        Mistake(
            "auc-from-classes",
            "확률 대신 클래스로 AUC를 구함",
            "확률을 0과 1로 바꾼 뒤에 비교했습니다. AUC는 임곗값 없이 확률끼리 비교합니다.",
            "21장 「흔한 실수」",
        ): lambda y, p: my_auc(y, 1.0 * (p >= 0.5)),
    },
)

PROBLEMS = [
    READ_MATRIX,
    F1_BY_HAND,
    READ_REPORT,
    FIX_F1,
    MOVE_BY_HAND,
    COST_BY_HAND,
    FIND_PEEK,
    SEARCH,
    AUC,
]
