"""Mistakes that turn up in more than one set. They point where the problem that uses them does."""

from coursekit.language import later

from ..checking.result import Mistake

NO_ABS = Mistake(
    "no-abs",
    later("절댓값 누락"),
    later(
        "오차의 부호를 그대로 두어 양수와 음수가 상쇄되었습니다. 부호를 없애려면 무엇이 필요할까요?"
    ),
)
ABS_OF_MEAN = Mistake(
    "abs-of-mean",
    later("평균을 낸 뒤에 절댓값"),
    later("평균을 먼저 내고 절댓값을 씌웠습니다. 평균을 내는 순간 오차는 이미 상쇄됩니다."),
)
SUM_FOR_MEAN = Mistake(
    "sum-for-mean",
    later("평균 대신 합"),
    later("평균이 아니라 합을 구했습니다. 합은 데이터가 많아지기만 해도 커집니다."),
)
N_MINUS_ONE = Mistake(
    "n-minus-one",
    later("n − 1로 나눔"),
    later("개수보다 하나 적은 수로 나누었습니다. 정확히 맞힌 것까지 모두 개수에 넣습니다."),
)
SIGN_FLIPPED = Mistake(
    "sign-flipped",
    later("오차의 부호 반대"),
    later("부호가 반대입니다. 오차는 실제값에서 예측값을 뺀 값입니다."),
)
MEAN_FOR_MEDIAN = Mistake(
    "mean-for-median",
    later("중앙값 대신 평균"),
    later("평균을 골랐습니다. 평균은 튀는 값에 끌려가므로 MAE를 가장 작게 만들지 못합니다."),
)
MEDIAN_FOR_MEAN = Mistake(
    "median-for-mean", later("평균 대신 중앙값"), later("평균을 구할 자리에서 중앙값을 구했습니다.")
)
MSE_FOR_MAE = Mistake(
    "mse-for-mae",
    later("MAE 대신 MSE"),
    later("오차를 제곱했습니다. MAE는 크기를 바꾸지 않고 부호만 뗍니다."),
)
MAE_FOR_MSE = Mistake(
    "mae-for-mse",
    later("MSE 대신 MAE"),
    later("오차를 제곱하지 않고 부호만 떼었습니다. 그 값은 MAE입니다."),
)
NO_ROOT = Mistake(
    "no-root",
    later("제곱근 누락"),
    later("RMSE가 아니라 MSE를 계산했습니다. 단위를 원래대로 되돌리려면 무엇이 더 필요할까요?"),
)
PERCENT_FOR_RATIO = Mistake(
    "percent-for-ratio",
    later("비율 대신 백분율"),
    later("100을 곱했습니다. 12%라면 0.12로 답합니다."),
)
RATIO_FOR_PERCENT = Mistake(
    "ratio-for-percent",
    later("백분율 대신 비율"),
    later("비율로 답했습니다. 0.12라면 12(%)로 답합니다."),
)
ARGUMENTS_SWAPPED = Mistake(
    "arguments-swapped",
    later("실제값과 예측값의 순서"),
    later("실제값과 예측값의 자리가 바뀌었습니다. 실제값이 먼저, 예측값이 나중입니다."),
)
RESULTS_SWAPPED = Mistake(
    "results-swapped",
    later("답의 순서"),
    later("값은 맞지만 순서가 바뀌었습니다. 문제에 적힌 순서를 보세요."),
)
COLUMN_BROADCAST = Mistake(
    "column-broadcast",
    later("(n,)에서 (n, 1)을 뺌"),
    later("모양이 `(n,)`인 값과 `(n, 1)`인 값을 빼서, 모든 실제값이 모든 예측값과 짝지어졌습니다."),
)
INDEX_ALIGNED = Mistake(
    "index-aligned",
    later("인덱스로 짝지음"),
    later("pandas가 놓인 순서가 아니라 인덱스가 같은 것끼리 짝을 지었습니다."),
)
NO_FILTER = Mistake(
    "no-filter",
    later("행을 고르지 않음"),
    later("문제에서 말한 행만 고르지 않고 모든 행으로 계산했습니다."),
)
SCORED_ON_TRAINING = Mistake(
    "scored-on-training",
    later("학습용 데이터로 평가"),
    later(
        "학습용 데이터로 점수를 냈습니다. 이미 본 데이터로는 새 데이터에서의 성능을 알 수 없습니다."
    ),
)
TUNED_ON_TEST = Mistake(
    "tuned-on-test",
    later("평가용 데이터로 튜닝"),
    later("평가용 데이터의 점수를 보고 골랐습니다. 평가용 데이터는 마지막에 한 번만 씁니다."),
)
LEAKAGE = Mistake(
    "leakage",
    later("데이터 누수"),
    later("예측하는 시점에는 알 수 없는 정보를 독립변수로 썼습니다."),
)
UNWEIGHTED_CHILDREN = Mistake(
    "unweighted-children",
    later("자식 노드의 크기 무시"),
    later(
        "두 자식 노드를 같은 비중으로 평균했습니다. 데이터가 많은 쪽이 더 큰 비중을 가져야 합니다."
    ),
)
VALUE_AS_THRESHOLD = Mistake(
    "value-as-threshold",
    later("데이터 값을 기준값으로"),
    later(
        "데이터에 있는 값을 그대로 기준값으로 삼았습니다. 기준값은 이웃한 두 값의 한가운데입니다."
    ),
)
BOUNDARY_GOES_RIGHT = Mistake(
    "boundary-goes-right",
    later("≤ 대신 <"),
    later("기준값과 같은 값을 오른쪽으로 보냈습니다. 조건은 `≤`이고, 참이면 왼쪽으로 갑니다."),
)
SIGN_DROPPED = Mistake(
    "negative-r2-dropped",
    later("R²의 음수 부호를 뗌"),
    later("크기는 맞지만 부호가 다릅니다. SSE와 SST 가운데 어느 쪽이 큰지 보세요."),
)
TARGET_USED = Mistake(
    "target-as-feature",
    later("종속변수를 독립변수로"),
    later("맞히려는 값이 독립변수에 들어 있습니다. 답을 보고 답을 맞히는 셈입니다."),
)

# What `Predictions` recognises by itself.
NOT_PREDICTIONS = Mistake(
    "not-predictions",
    later("예측값이 아닌 답"),
    later("이 문제의 답은 행마다 하나씩인 예측값입니다. 리스트, 배열, Series 모두 됩니다."),
)
CANNOT_PREDICT = Mistake(
    "model-cannot-predict",
    later("예측값 대신 모델"),
    later("예측값 대신 모델을 받았는데, 주어진 표를 그대로 넣어서는 예측하지 못합니다."),
)
PROBABILITIES = Mistake(
    "probabilities-for-classes",
    later("클래스 대신 확률"),
    later(
        "클래스가 아니라 0과 1 사이의 수입니다. 분류 모델의 `predict`를 쓰거나, "
        "`확률 >= 0.5`처럼 기준을 정해 클래스로 바꾸세요."
    ),
)
WRONG_LENGTH = Mistake(
    "wrong-length", later("예측값의 개수"), later("예측값의 개수가 맞지 않습니다.")
)
WRONG_ORDER = Mistake(
    "wrong-order",
    later("예측값의 순서"),
    later("예측값은 표의 행과 놓인 순서대로 짝지으므로, 표도 예측값도 정렬하거나 섞지 마세요."),
)
WRONG_TARGET = Mistake(
    "wrong-target", later("다른 종속변수를 예측"), later("다른 값을 예측한 것 같습니다.")
)
CLASSES_FLIPPED = Mistake(
    "classes-flipped", later("두 클래스가 뒤바뀜"), later("두 클래스가 뒤바뀐 것 같습니다.")
)
ONE_PREDICTION = Mistake(
    "one-prediction",
    later("모든 행에 같은 예측"),
    later(
        "모든 행에 같은 값을 예측했습니다. "
        "모델이 너무 단순하거나 종속변수가 잘못되면 이렇게 됩니다."
    ),
)
UNRELATED = Mistake(
    "unrelated-predictions",
    later("실제값과 무관한 예측"),
    later(
        "예측값이 실제값을 거의 따라가지 못합니다. 행의 순서가 섞이지 않았는지, 쓸모 있는 열을 "
        "넣었는지, 모델이 너무 단순하지 않은지 보세요."
    ),
)
NO_WIN = Mistake(
    "no-win", later("지금 방식을 이기지 못함"), later("아직 지금 방식을 뚜렷이 이기지 못했습니다.")
)
TOO_GOOD = Mistake(
    "too-good",
    later("너무 좋은 점수"),
    later(
        "답을 보지 않고는 얻기 어려운 점수입니다. 평가용의 행까지 넣어 학습했거나, 예측하는 시점에 "
        "알 수 없는 열을 쓰지 않았는지 보세요. `fit`에는 `train`의 행만 들어갑니다."
    ),
)
FITTED_ON_TEST = Mistake(
    "fitted-on-test",
    later("평가용 데이터로 학습"),
    later(
        "평가용에서 편향이 정확히 0입니다. 평가용의 답으로 학습하거나 예측값을 고쳤을 때 생기는 "
        "일입니다. `train`만 보고 예측하세요."
    ),
)
