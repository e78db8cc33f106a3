"""Exercises for lesson 10."""

import math
from collections import Counter
from dataclasses import replace

import numpy as np

from classroom.problems import mistakes as m
from classroom.problems.kinds import (
    FIVE_STEPS,
    READY_MADE,
    Choice,
    Function,
    Hand,
    Mistake,
    Value,
    numerals,
    table,
)

TITLE = "10장 연습 문제: 분류 트리의 분할"
INTRO = "두 가지 불순도를 직접 만들고, 그것으로 분할에 점수를 매겨 봅니다. (약 50분)"

GINI = "10장 「지니 불순도」"
ENTROPY = "10장 「엔트로피」"
WEIGHTS = "10장 「큰 그룹에 더 큰 무게를」"
ERROR_RATE = "10장 「틀린 비율로 고르지 않는 이유」"
CRITERIA = "10장 「지니 불순도와 엔트로피 비교하기」"

SUM_OF_SQUARES = Mistake(
    "gini-as-sum-of-squares",
    "지니 불순도 대신 Σp²",
    "두 번 뽑은 클래스가 서로 같을 확률을 구했습니다. 이 값은 순수할수록 커집니다.",
    GINI,
)
NATURAL_LOG = Mistake(
    "natural-log",
    "자연로그 사용",
    "자연로그를 썼습니다. 두 클래스가 반반일 때 1비트가 되려면 로그의 밑이 얼마여야 할까요?",
    ENTROPY,
)
TWO_CLASSES = Mistake(
    "two-classes-only",
    "두 클래스만 계산",
    "클래스가 둘이라고 가정했습니다. 셋 이상일 때도 클래스마다 하나씩 더해야 합니다.",
)
LABEL_CASES = [
    (["가", "나"],),
    (["가", "가"],),
    (["가", "나", "다"],),
    ([0, 2, 2, 2],),
    ([7],),
    ([1, 1, 1, 2, 2, 2, 3, 3, 3, 3],),
]


def tally(labels):
    return np.unique(labels, return_counts=True)[1]


def shares(labels):
    return tally(labels) / len(labels)


def random_labels(dice):
    classes = dice.pick([["사과", "배", "감", "귤"], [0, 1, 2, 5, 9]])
    return (dice.picks(classes[: dice.integer(2, 5)], dice.integer(4, 20)),)


def my_gini(labels):
    names, counts = np.unique(labels, return_counts=True)
    p = counts / counts.sum()
    return 1 - (p**2).sum()


WRITE_GINI = Function(
    id="10-1",
    title="지니 불순도 함수 만들기",
    level="기초",
    see=GINI,
    statement="""
        한 그룹의 클래스들 `labels`를 받아 지니 불순도를 반환하는 함수 `my_gini`를 만드세요. 예를
        들어 가, 가, 가, 나이면 0.375입니다. 클래스는 글자일 수도 정수일 수도 있고, 몇 가지인지는
        정해져 있지 않습니다. `helpers`의 `gini`는 쓰지 않습니다.
    """,
    hints=[
        "클래스마다 몇 개인지 세고, 전체 개수로 나누어 비율부터 구하세요.",
        "`np.unique(labels, return_counts=True)`는 이름과 개수를 차례로 돌려줍니다.",
        "비율을 제곱해 모두 더하면 두 번 뽑은 클래스가 같을 확률입니다. 필요한 것은 그 반대입니다.",
    ],
    explanation="""
        `1 - (p**2).sum()`과 `(p * (1 - p)).sum()`은 같은 값입니다. 비율만 쓰므로 클래스의 이름을
        바꾸거나 모든 행을 두 벌씩 복사해도 지니 불순도는 달라지지 않습니다.
    """,
    reference=my_gini,
    alternative=lambda labels: np.mean([a != b for a in labels for b in labels]),
    cases=LABEL_CASES,
    random_case=random_labels,
    banned=READY_MADE,
    mistakes={
        SUM_OF_SQUARES: lambda labels: 1 - my_gini(labels),
        TWO_CLASSES: lambda labels: 2 * shares(labels)[0] * (1 - shares(labels)[0]),
        Mistake(
            "counts-for-proportions",
            "비율 대신 개수",
            "개수를 그대로 식에 넣었습니다. 식의 p는 모두 더하면 1이 되는 비율입니다.",
        ): lambda labels: 1 - (tally(labels) ** 2).sum(),
        Mistake(
            "square-of-sum",
            "더한 뒤에 제곱",
            "언제나 0이 나옵니다. 비율을 그냥 더하면 늘 1이니, 더하기 전에 제곱했는지 보세요.",
        ): lambda labels: 0,
        Mistake(
            "error-rate-for-gini",
            "지니 불순도 대신 오분류율",
            "최빈값이 아닌 것의 비율을 구했습니다. 지니 불순도는 모든 클래스의 비율을 씁니다.",
        ): lambda labels: 1 - shares(labels).max(),
    },
)


def my_entropy(labels):
    names, counts = np.unique(labels, return_counts=True)
    p = counts / counts.sum()
    return (p * np.log2(1 / p)).sum()


WRITE_ENTROPY = Function(
    id="10-2",
    title="엔트로피 함수 만들기",
    level="기초",
    see=ENTROPY,
    statement="""
        한 그룹의 클래스들 `labels`를 받아 엔트로피를 **비트** 단위로 반환하는 함수 `my_entropy`를
        만드세요. 예를 들어 가, 가, 나, 다이면 1.5입니다. 클래스는 글자일 수도 정수일 수도 있습니다.
        SciPy나 `helpers`의 `entropy`는 쓰지 않습니다.
    """,
    hints=[
        "지니 불순도처럼 클래스의 비율 `p`에서 시작합니다.",
        "클래스마다 `np.log2(1 / p)`번의 질문이 듭니다. 여기에 비율을 곱해 모두 더하세요.",
    ],
    explanation="""
        가, 가, 나, 다라면 먼저 "가인가요?"라고 묻습니다. 절반은 한 번에 끝나고 나머지 절반은 한 번
        더 물어야 하므로 평균 1.5번입니다. 식도 0.5 × 1 + 0.25 × 2 + 0.25 × 2로 같은 셈을 합니다.
    """,
    reference=my_entropy,
    alternative=lambda labels: (
        -sum(n / len(labels) * math.log(n / len(labels), 2) for n in Counter(labels).values())
    ),
    cases=LABEL_CASES,
    random_case=random_labels,
    banned=READY_MADE,
    mistakes={
        NATURAL_LOG: lambda labels: my_entropy(labels) * math.log(2),
        Mistake(
            "log-base-ten",
            "상용로그 사용",
            "밑이 10인 로그를 썼습니다. 비트는 답이 두 가지인 질문의 횟수입니다.",
        ): lambda labels: my_entropy(labels) * math.log10(2),
        Mistake(
            "negative-entropy",
            "엔트로피의 부호 반대",
            "부호가 반대입니다. 1보다 작은 수의 로그는 음수이므로 부호를 되돌려야 합니다.",
        ): lambda labels: -my_entropy(labels),
        Mistake(
            "logs-not-weighted",
            "로그에 비율을 곱하지 않음",
            "로그를 그냥 더했습니다. 자주 나오는 클래스일수록 큰 가중치를 받아야 합니다.",
        ): lambda labels: -np.log2(shares(labels)).sum(),
        Mistake(
            "entropy-capped-at-one",
            "엔트로피는 1을 넘지 못한다고 봄",
            "값을 1에서 잘랐습니다. 클래스가 셋 이상이면 엔트로피는 1을 넘을 수 있습니다.",
        ): lambda labels: min(my_entropy(labels), 1),
    },
)


def draw_mail(dice):
    size = dice.pick([4, 5, 8])
    spam, other = dice.integer(size // 2 + 1, size), dice.integer(1, 4)
    left, right = [spam, size - spam], [other, 20 - size - other]
    columns = {"링크가 있나요?": ["스팸(통)", "정상(통)"], "예": left, "아니요": right}
    return {"left": left, "right": right, "table": table(columns)}


def spam_split(left, right):
    groups = [np.array(left), np.array(right), np.add(left, right)]
    yes, no, whole = [1 - ((counts / counts.sum()) ** 2).sum() for counts in groups]
    weighted = (sum(left) * yes + sum(right) * no) / 20
    return weighted, whole - weighted


def spam_working(left, right):
    def impurity(name, counts):
        squares = " − ".join(f"({count}/{sum(counts)})²" for count in counts)
        value = numerals(my_gini(np.repeat([0, 1], counts)))
        return f"{name}의 지니 불순도는 1 − {squares} = {value}입니다.", value

    (first, yes), (second, no) = impurity("'예' 그룹", left), impurity("'아니요' 그룹", right)
    third, whole = impurity("둘을 합친 20통", np.add(left, right))
    weighted, gain = map(numerals, spam_split(left, right))
    return [
        first,
        second,
        f"가중 불순도는 {sum(left)}/20 × {yes} + {sum(right)}/20 × {no} = {weighted}입니다.",
        third,
        f"이득은 {whole} − {weighted} = {gain}입니다.",
    ]


def split_score(left, right, weights, impurity=my_gini):
    first, second, whole = (
        impurity(np.repeat([0, 1], counts)) for counts in (left, right, np.add(left, right))
    )
    after = np.dot(weights, [first, second])
    return after, whole - after


def by_size(left, right):
    return sum(left) / 20, sum(right) / 20


WEIGHTED = Hand(
    id="10-3",
    title="손으로 구하는 가중 불순도",
    level="기초",
    see=WEIGHTS,
    statement="""
        메일 20통을 "링크가 있나요?"라는 질문으로 나누었습니다.

        {{table}}

        **지니 불순도**로 잰 가중 불순도와 이득을 구해 `spam_split`에
        `(가중 불순도, 이득)` 순서로 담으세요. 계산기를 써도 됩니다.
    """,
    hints=[
        "'예' 그룹, '아니요' 그룹, 그리고 둘을 합친 20통의 지니 불순도를 각각 구하세요.",
        "그룹의 불순도에 (그 그룹의 메일 수 ÷ 20)을 곱해 더하고, 20통의 불순도에서 뺍니다.",
    ],
    explanation="""
        답은 {{answer}}입니다. 메일이 더 많은 '아니요' 그룹의 불순도에 더 큰 가중치가 붙습니다.
        나누기 전의 불순도는 표에 없지만, 두 그룹의 개수를 클래스별로 더하면 구할 수 있습니다.
    """,
    draw=draw_mail,
    placeholder="(..., ...)",
    reference=spam_split,
    working=spam_working,
    alternative=lambda left, right: np.round(split_score(left, right, by_size(left, right)), 3),
    mistakes={
        m.UNWEIGHTED_CHILDREN: lambda left, right: split_score(left, right, (0.5, 0.5)),
        m.RESULTS_SWAPPED: lambda left, right: spam_split(left, right)[::-1],
        SUM_OF_SQUARES: lambda left, right: split_score(
            left, right, by_size(left, right), lambda labels: 1 - my_gini(labels)
        ),
        Mistake(
            "impurities-added",
            "불순도를 그냥 더함",
            "두 불순도를 RSS처럼 그냥 더했습니다. 불순도에는 그룹의 크기가 들어 있지 않습니다.",
        ): lambda left, right: split_score(left, right, (1, 1)),
        Mistake(
            "entropy-for-gini",
            "지니 불순도 대신 엔트로피",
            "엔트로피로 계산했습니다. 이 문제는 지니 불순도를 묻습니다.",
            GINI,
        ): lambda left, right: split_score(left, right, by_size(left, right), my_entropy),
    },
)


IMPOSSIBLE = Choice(
    id="10-4",
    title="나올 수 없는 값 찾기",
    level="응용",
    see=ENTROPY,
    name="impurity_choice",
    statement="""
        클래스가 **네 개**인 데이터로 트리를 학습시키며 적은 기록입니다. 계산이
        **틀렸을 수밖에 없는** 것을 고르세요.
    """,
    hints=[
        "네 클래스가 고르게 섞였을 때의 지니 불순도와 엔트로피를 먼저 구해 보세요.",
        "비율이 모두 0.25일 때 가장 큽니다. 지니 불순도는 1 − 4 × 0.25², 엔트로피는 log₂4입니다.",
    ],
    explanation="""
        불순도의 최댓값은 클래스의 수에 달려 있습니다. 또 이득이 음수가 되지 않는다는 것은 가중
        불순도에 대한 말이어서, 자식 노드 하나만 보면 부모보다 더 섞여 있을 수 있습니다.
    """,
    right={"어느 노드의 지니 불순도가 0.8입니다.": "네 클래스에서는 1 − 1/4 = 0.75가 최대입니다."},
    wrong={
        "어느 노드의 엔트로피가 1.8비트입니다.": Mistake(
            "entropy-capped-at-one",
            "엔트로피는 1을 넘지 못한다고 봄",
            "엔트로피의 최댓값이 1인 것은 클래스가 둘일 때입니다. 넷이면 몇 번 물어야 할까요?",
        ),
        "한쪽 자식 노드의 지니 불순도가 부모 노드보다 큽니다.": Mistake(
            "every-child-purer",
            "자식 노드는 모두 더 순수하다고 봄",
            "커지지 않는 것은 가중 평균입니다. 순수한 쪽을 떼고 남은 쪽은 더 섞일 수 있습니다.",
            ERROR_RATE,
        ),
        "두 리프 노드의 예측이 같은 클래스인데 정보 이득은 0보다 큽니다.": Mistake(
            "same-mode-no-gain",
            "최빈값이 같으면 이득이 없다고 봄",
            "최빈값이 같을 때 이득이 0인 것은 오분류율입니다. 엔트로피는 비율의 차이도 알아봅니다.",
            ERROR_RATE,
        ),
        "행이 500개인 노드의 엔트로피가 0입니다.": Mistake(
            "impurity-grows-with-size",
            "불순도가 행 수에 달렸다고 봄",
            "불순도는 비율로만 정해집니다. 500개가 모두 한 클래스인 경우를 생각해 보세요.",
        ),
    },
)


def bits_from_counts(counts):
    p = counts / counts.sum()
    p = p[p > 0]  # 없는 클래스는 뺍니다
    return -(p * np.log2(p)).sum()


def faulty_bits(counts):
    p = counts / counts.sum()
    return -(p * np.log(p)).sum()


FIRST_FIND_BUG = Function(
    id="10-5",
    title="nan이 나오는 엔트로피 고치기",
    level="응용",
    see=ENTROPY,
    statement="""
        아래의 `bits_from_counts`는 클래스별 **개수**를 받아 엔트로피(비트)를 반환해야 합니다.
        그런데 두 가지로 틀립니다. 모두 고치세요. SciPy나 `helpers`의 `entropy`는 쓰지 않습니다.
        로그 안에 아주 작은 수를 더하는 방법도 값이 조금 어긋나므로 쓰지 않습니다.

        | `counts` | 바른 답 | 지금 나오는 값 |
        |:--|--:|--:|
        | `np.array([5, 5])` | 1 | 0.693… |
        | `np.array([5, 0, 5])` | 1 | `nan` |
    """,
    hints=[
        "0.693은 로그의 밑 때문입니다. `nan`이 나오는 입력에서는 `np.log(p)`를 출력해 보세요.",
        "비율이 0인 클래스는 엔트로피에 보태는 것이 없습니다. `p[p > 0]`으로 미리 걸러 내세요.",
    ],
    explanation="""
        NumPy에서 0의 로그는 `-inf`이고, 여기에 0을 곱하면 `nan`이 되어 합 전체로 번집니다. 트리는
        클래스를 갈라놓는 것이 일이므로, 깊은 노드에서는 개수가 0인 클래스가 오히려 보통입니다.
    """,
    reference=bits_from_counts,
    bug=faulty_bits,
    alternative=lambda counts: my_entropy(np.repeat(range(len(counts)), counts)),
    cases=[([5, 5],), ([5, 0, 5],), ([0, 4],), ([3, 3, 4],)],
    random_case=lambda dice: (dice.shuffled([dice.integer(1, 9), *dice.integers(0, 5, 3)]),),
    banned=READY_MADE,
    mistakes={
        NATURAL_LOG: lambda counts: bits_from_counts(counts) * math.log(2),
        Mistake(
            "log-of-zero",
            "0의 로그",
            "개수가 0인 클래스의 로그를 구해 `nan`이 되었습니다. 없는 클래스는 어떻게 해야 할까요?",
        ): lambda counts: bits_from_counts(counts) if counts.all() else math.nan,
        Mistake(
            "zero-count-as-pure",
            "없는 클래스가 있으면 0으로 침",
            "개수가 0인 클래스가 있으면 전체를 0으로 쳤습니다. 나머지는 여전히 섞여 있습니다.",
        ): lambda counts: bits_from_counts(counts) * counts.all(),
    },
)


def to_the_last_digits(got, expected):
    """Fine enough to show a number added inside the logarithm. A pure node is exactly 0."""
    return abs(got - expected) <= 1e-14 * expected


FIND_BUG = replace(
    FIRST_FIND_BUG,
    version=2,
    earlier=FIRST_FIND_BUG,
    close=to_the_last_digits,
    cases=[([0, 4],), ([5, 5],), ([5, 0, 5],), ([3, 3, 4],)],
    # Every random node is mixed: some right formulas are exactly 0 only for a power of two.
    random_case=lambda dice: (dice.shuffled([*dice.integers(1, 9, 2), *dice.integers(0, 2, 2)]),),
    mistakes={
        **FIRST_FIND_BUG.mistakes,
        Mistake(
            "epsilon-in-log",
            "로그 안에 작은 수를 더함",
            "값이 아주 조금 어긋납니다. 로그 안에 작은 수를 더하면 한 클래스뿐인 노드도 엔트로피가 "
            "0이 되지 않습니다. 더하거나 반올림하지 말고, 없는 클래스를 계산에서 빼세요.",
        ): lambda counts: -(counts / counts.sum()) @ np.log2(counts / counts.sum() + 1e-12),
    },
)


def load_customers():
    from sklearn.model_selection import train_test_split

    from helpers import load

    churn = load("churn")
    x, y = churn[["낮통화시간", "저녁통화시간", "상담횟수"]], churn["이탈"]
    x_train, x_test, y_train, y_test = train_test_split(x, y, test_size=0.3, random_state=1)
    y_train.value_counts().to_dict()


def churn_accuracies(x_train, x_test, y_train, y_test):
    # 1. 불러오기
    from sklearn.tree import DecisionTreeClassifier

    # 2. 선언하기
    model = DecisionTreeClassifier(max_depth=3, random_state=1)
    # 3. 학습하기
    model = model.fit(x_train, y_train)
    # 4. 예측하기
    y_pred = model.predict(x_test)
    # 5. 평가하기
    return (y_test == y_train.mode()[0]).mean(), (y_test == y_pred).mean()


def half_on_training(x_train, x_test, y_train, y_test, on_training):
    train, test = (
        accuracies(x_train, y_train, *rows) for rows in [(x_train, y_train), (x_test, y_test)]
    )
    return np.where(on_training, train, test)


def accuracies(x_train, y_train, x, y):
    from sklearn.tree import DecisionTreeClassifier

    model = DecisionTreeClassifier(max_depth=3, random_state=1)
    return np.mean(y == "유지"), model.fit(x_train, y_train).score(x, y)


REAL_DATA = Value(
    id="10-6",
    title="떠날 고객 맞히기",
    level="응용",
    see="10장 「진짜 펭귄 나누기」",
    statement="""
        통신사 고객(가상 데이터)이 떠날지를 예측합니다. 아래 셀이 데이터를 나누어 둡니다.

        지니 불순도로 나누는 깊이 3의 분류 트리(`random_state=1`)를 학습시키세요. 학습용의
        최빈값만 답하는 기준 모델과 이 트리의 **평가용 정확도**를 `churn_accuracies`에
        `(기준 모델, 트리)` 순서로 담습니다. 정확도는 0과 1 사이의 비율입니다.
    """,
    hints=[
        "`sklearn.tree`의 `DecisionTreeClassifier`를 씁니다. 지니 불순도가 기본값입니다.",
        "`y_train.mode()[0]`이 최빈값입니다. `(y_test == 예측).mean()`이 정확도입니다.",
    ],
    explanation="""
        답은 {{answer}}입니다. 트리의 정확도만 보면 훌륭해 보이지만, 고객 대부분이 남기 때문에
        "아무도 떠나지 않는다"고만 해도 꽤 맞힙니다. 분류에서도 점수는 기준 모델 옆에 놓고 읽어야
        합니다. 이런 데이터로 모델을 평가하는 법은 13장에서 배웁니다.
    """,
    given=load_customers,
    scaffold=FIVE_STEPS,
    placeholder="(..., ...)",
    decimals=3,
    reference=churn_accuracies,
    alternative=lambda x_train, x_test, y_train, y_test: np.round(
        accuracies(x_train, y_train, x_test, y_test), 3
    ),
    mistakes={
        m.SCORED_ON_TRAINING.at("7장 「학습용으로 평가하면」"): lambda x_train, y_train: accuracies(
            x_train, y_train, x_train, y_train
        ),
        m.SCORED_ON_TRAINING.saying(
            "기준 모델을 학습용으로 평가했습니다. 학습용에서는 최빈값만 구합니다."
        ): lambda x_train, x_test, y_train, y_test: half_on_training(
            x_train, x_test, y_train, y_test, [True, False]
        ),
        m.SCORED_ON_TRAINING.saying(
            "트리를 학습용으로 평가했습니다. 기준 모델과 같은 평가용에서 비교해야 합니다."
        ): lambda x_train, x_test, y_train, y_test: half_on_training(
            x_train, x_test, y_train, y_test, [False, True]
        ),
        m.RESULTS_SWAPPED: lambda x_train, x_test, y_train, y_test: accuracies(
            x_train, y_train, x_test, y_test
        )[::-1],
        m.PERCENT_FOR_RATIO: lambda x_train, x_test, y_train, y_test: np.multiply(
            accuracies(x_train, y_train, x_test, y_test), 100
        ),
        Mistake(
            "baseline-as-coin",
            "기준 모델의 정확도를 절반으로 봄",
            "기준 모델을 동전 던지기로 보았습니다. 한 클래스가 많으면 그것만 답해도 더 맞힙니다.",
        ): lambda x_train, x_test, y_train, y_test: (
            0.5,
            accuracies(x_train, y_train, x_test, y_test)[1],
        ),
    },
)


def load_rides():
    from sklearn.model_selection import train_test_split

    from helpers import load

    bikes = load("bikes")
    x, y = bikes[["시각", "근무일", "기온"]], bikes["대여량"]
    x_train, x_test, y_train, y_test = train_test_split(x, y, test_size=0.3, random_state=1)


def repaired_tree_mae(x_train, x_test, y_train, y_test):
    from sklearn.tree import DecisionTreeRegressor

    model = DecisionTreeRegressor(max_depth=5, random_state=1).fit(x_train, y_train)
    return (y_test - model.predict(x_test)).abs().mean()


def classified_rides(x_train, x_test, y_train, y_test):
    from sklearn.tree import DecisionTreeClassifier

    model = DecisionTreeClassifier(max_depth=5, random_state=1).fit(x_train, y_train)
    return (y_test - model.predict(x_test)).abs().mean()


def rides_mae(kind, x_train, x_test, y_train, y_test, **settings):
    from sklearn import tree

    model = getattr(tree, kind)(max_depth=5, random_state=1, **settings).fit(x_train, y_train)
    return np.mean(np.abs(model.predict(x_test) - y_test))


WRONG_TREE = Value(
    id="10-7",
    title="오류 없이 잘못 학습하는 트리 고치기",
    level="응용",
    see=CRITERIA,
    statement="""
        아래 코드는 깊이 5인 트리로 자전거 대여량을 예측해 평가용 MAE를 구합니다. 오류는 나지 않지만
        이 문제에 맞지 않는 선택이 하나 있습니다. 그것만 고쳐 `repaired_tree_mae`에 새 MAE가 담기게
        하세요. 데이터와 `max_depth`, `random_state`는 그대로 두고, 다른 설정은 더하지 않습니다.
    """,
    hints=[
        "`len(model.classes_)`를 출력해 보세요. 이 트리는 대여량을 무엇으로 보고 있나요?",
        "대여량은 크기에 뜻이 있는 숫자입니다. 9장에서 쓴 트리는 무엇이었나요?",
    ],
    explanation="""
        회귀 트리로 바꾸면 MAE는 {{answer}}입니다. 분류 트리는 대여량의 값 수백 가지를 서로 무관한
        클래스로 보고, 리프 노드마다 어쩌다 가장 자주 나온 값을 답합니다. 종속변수가 정수이면
        오류가 나지 않으므로, 트리의 종류는 종속변수의 뜻을 보고 직접 골라야 합니다.
    """,
    given=load_rides,
    reference=repaired_tree_mae,
    bug=classified_rides,
    alternative=lambda x_train, x_test, y_train, y_test: round(
        rides_mae("DecisionTreeRegressor", x_train, x_test, y_train, y_test), 2
    ),
    mistakes={
        Mistake(
            "classifier-on-numbers",
            "숫자 종속변수에 분류 모델",
            "불순도를 바꾸어도 100대와 101대를 무관한 클래스로 봅니다. 트리의 종류를 보세요.",
        ): lambda x_train, x_test, y_train, y_test: rides_mae(
            "DecisionTreeClassifier", x_train, x_test, y_train, y_test, criterion="entropy"
        ),
    },
)


def errors_saved(x, labels):
    def wrong(group):  # 최빈값으로 예측할 때 틀리는 개수
        names, counts = np.unique(group, return_counts=True)
        return len(group) - counts.max()

    values = np.unique(x)
    thresholds = (values[:-1] + values[1:]) / 2
    return [wrong(labels) - wrong(labels[x <= t]) - wrong(labels[x > t]) for t in thresholds]


def saved_by(wrong, x, labels):
    sides = [(labels[x <= value], labels[x > value]) for value in sorted(set(x))[:-1]]
    return np.array([wrong(labels) - wrong(left) - wrong(right) for left, right in sides])


def outvoted(labels):
    return len(labels) - max(Counter(labels).values())


def random_rows(dice):
    size = dice.integer(6, 12)
    return [0, 9, *dice.integers(1, 8, size)], dice.picks("가가나나다", size + 2)


BLIND_SPOTS = Function(
    id="10-8",
    title="오분류율의 눈으로 후보 보기",
    level="도전",
    see=ERROR_RATE,
    statement="""
        `split_table`은 오분류율로는 계산해 주지 않습니다. 직접 만들어 봅시다. 독립변수 `x`와 클래스
        `labels`를 받아, 기준값 후보마다 **틀리는 행이 나누기 전보다 몇 개 줄어드는지**를 리스트로
        반환하는 함수 `errors_saved`를 만드세요. 그룹은 저마다 자기 최빈값으로 예측하고, 후보는 작은
        것부터 늘어놓습니다.

        예를 들어 `x`가 1, 2, 3, 4이고 `labels`가 가, 가, 가, 나이면 `[0, 0, 1]`입니다. `x`는
        정렬되어 있지 않을 수 있고 같은 값도 있으며, 클래스는 셋 이상일 수 있습니다.
    """,
    hints=[
        "그룹 하나를 받아, 최빈값으로 예측할 때 틀리는 개수를 돌려주는 함수부터 만드세요.",
        "틀리는 개수는 (행 수 − 가장 많은 클래스의 개수)입니다. 최빈값이 여럿이어도 같습니다.",
        "후보는 9장처럼 `np.unique(x)`에서 만듭니다. 전체의 틀린 개수에서 양쪽의 것을 빼세요.",
    ],
    explanation="""
        예의 첫 두 후보는 모두 0이어서 오분류율로는 우열을 가릴 수 없습니다. 지니 불순도의 이득은
        0.042와 0.125로, '가'를 더 많이 떼어 낸 둘째 후보가 더 큽니다. 한 클래스가 대부분이면
        오분류율로는 모든 후보가 0이 되기도 합니다. 개수에는 그룹의 크기가 이미 들어 있으므로
        가중치를 따로 곱하지 않습니다.
    """,
    reference=errors_saved,
    alternative=lambda x, labels: saved_by(outvoted, x, labels),
    cases=[
        ([1, 2, 3, 4], ["가", "가", "가", "나"]),
        ([2, 1, 2], ["가", "나", "가"]),
        ([1, 2, 3], ["가", "나", "다"]),
    ],
    random_case=random_rows,
    mistakes={
        Mistake(
            "remaining-for-gain",
            "이득 대신 남은 양",
            "나눈 뒤에도 틀리는 개수를 구했습니다. 필요한 것은 나누기 전보다 줄어든 개수입니다.",
        ): lambda x, labels: outvoted(labels) - saved_by(outvoted, x, labels),
        Mistake(
            "rate-for-count",
            "개수 대신 비율",
            "줄어든 비율을 구했습니다. 이 문제는 줄어든 행의 개수를 묻습니다.",
        ): lambda x, labels: saved_by(outvoted, x, labels) / len(x),
        TWO_CLASSES.saying(
            "가장 적은 클래스만 틀린다고 보았습니다. 최빈값이 아닌 행은 모두 틀립니다."
        ): lambda x, labels: saved_by(lambda g: tally(g).min() * (len(set(g)) > 1), x, labels),
    },
)

PROBLEMS = [
    WRITE_GINI,
    WRITE_ENTROPY,
    WEIGHTED,
    IMPOSSIBLE,
    FIND_BUG,
    REAL_DATA,
    WRONG_TREE,
    BLIND_SPOTS,
]
