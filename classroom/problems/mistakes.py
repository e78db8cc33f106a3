"""Mistakes that turn up in more than one set. They point where the problem that uses them does."""

from ..checking.result import Mistake

NO_ABS = Mistake(
    "no-abs",
    "절댓값 누락",
    "오차의 부호를 그대로 두어 양수와 음수가 상쇄되었습니다. 부호를 없애려면 무엇이 필요할까요?",
)
ABS_OF_MEAN = Mistake(
    "abs-of-mean",
    "평균을 낸 뒤에 절댓값",
    "평균을 먼저 내고 절댓값을 씌웠습니다. 평균을 내는 순간 오차는 이미 상쇄됩니다.",
)
SUM_FOR_MEAN = Mistake(
    "sum-for-mean",
    "평균 대신 합",
    "평균이 아니라 합을 구했습니다. 합은 데이터가 많아지기만 해도 커집니다.",
)
N_MINUS_ONE = Mistake(
    "n-minus-one",
    "n − 1로 나눔",
    "개수보다 하나 적은 수로 나누었습니다. 정확히 맞힌 것까지 모두 개수에 넣습니다.",
)
SIGN_FLIPPED = Mistake(
    "sign-flipped", "오차의 부호 반대", "부호가 반대입니다. 오차는 실제값에서 예측값을 뺀 값입니다."
)
MEAN_FOR_MEDIAN = Mistake(
    "mean-for-median",
    "중앙값 대신 평균",
    "평균을 골랐습니다. 평균은 튀는 값에 끌려가므로 MAE를 가장 작게 만들지 못합니다.",
)
MEDIAN_FOR_MEAN = Mistake(
    "median-for-mean", "평균 대신 중앙값", "평균을 구할 자리에서 중앙값을 구했습니다."
)
MSE_FOR_MAE = Mistake(
    "mse-for-mae", "MAE 대신 MSE", "오차를 제곱했습니다. MAE는 크기를 바꾸지 않고 부호만 뗍니다."
)
MAE_FOR_MSE = Mistake(
    "mae-for-mse", "MSE 대신 MAE", "오차를 제곱하지 않고 부호만 떼었습니다. 그 값은 MAE입니다."
)
NO_ROOT = Mistake(
    "no-root",
    "제곱근 누락",
    "RMSE가 아니라 MSE를 계산했습니다. 단위를 원래대로 되돌리려면 무엇이 더 필요할까요?",
)
PERCENT_FOR_RATIO = Mistake(
    "percent-for-ratio", "비율 대신 백분율", "100을 곱했습니다. 12%라면 0.12로 답합니다."
)
RATIO_FOR_PERCENT = Mistake(
    "ratio-for-percent", "백분율 대신 비율", "비율로 답했습니다. 0.12라면 12(%)로 답합니다."
)
ARGUMENTS_SWAPPED = Mistake(
    "arguments-swapped",
    "실제값과 예측값의 순서",
    "실제값과 예측값의 자리가 바뀌었습니다. 실제값이 먼저, 예측값이 나중입니다.",
)
RESULTS_SWAPPED = Mistake(
    "results-swapped", "답의 순서", "값은 맞지만 순서가 바뀌었습니다. 문제에 적힌 순서를 보세요."
)
COLUMN_BROADCAST = Mistake(
    "column-broadcast",
    "(n,)에서 (n, 1)을 뺌",
    "모양이 `(n,)`인 값과 `(n, 1)`인 값을 빼서, 모든 실제값이 모든 예측값과 짝지어졌습니다.",
)
INDEX_ALIGNED = Mistake(
    "index-aligned",
    "인덱스로 짝지음",
    "pandas가 놓인 순서가 아니라 인덱스가 같은 것끼리 짝을 지었습니다.",
)
NO_FILTER = Mistake(
    "no-filter", "행을 고르지 않음", "문제에서 말한 행만 고르지 않고 모든 행으로 계산했습니다."
)
SCORED_ON_TRAINING = Mistake(
    "scored-on-training",
    "학습용 데이터로 평가",
    "학습용 데이터로 점수를 냈습니다. 이미 본 데이터로는 새 데이터에서의 성능을 알 수 없습니다.",
)
TUNED_ON_TEST = Mistake(
    "tuned-on-test",
    "평가용 데이터로 튜닝",
    "평가용 데이터의 점수를 보고 골랐습니다. 평가용 데이터는 마지막에 한 번만 씁니다.",
)
LEAKAGE = Mistake(
    "leakage", "데이터 누수", "예측하는 시점에는 알 수 없는 정보를 독립변수로 썼습니다."
)
UNWEIGHTED_CHILDREN = Mistake(
    "unweighted-children",
    "자식 노드의 크기 무시",
    "두 자식 노드를 같은 비중으로 평균했습니다. 데이터가 많은 쪽이 더 큰 비중을 가져야 합니다.",
)
VALUE_AS_THRESHOLD = Mistake(
    "value-as-threshold",
    "데이터 값을 기준값으로",
    "데이터에 있는 값을 그대로 기준값으로 삼았습니다. 기준값은 이웃한 두 값의 한가운데입니다.",
)
BOUNDARY_GOES_RIGHT = Mistake(
    "boundary-goes-right",
    "≤ 대신 <",
    "기준값과 같은 값을 오른쪽으로 보냈습니다. 조건은 `≤`이고, 참이면 왼쪽으로 갑니다.",
)
SIGN_DROPPED = Mistake(
    "negative-r2-dropped",
    "R²의 음수 부호를 뗌",
    "크기는 맞지만 부호가 다릅니다. SSE와 SST 가운데 어느 쪽이 큰지 보세요.",
)
