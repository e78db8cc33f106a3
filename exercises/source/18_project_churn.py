"""The classification project: which customers will leave, where one class is rare."""

from classroom.problems import mistakes as m
from classroom.problems.kinds import Choice, Function, Mistake, Predictions, Value, Written

from .blocks import LEAKS

TITLE = "종합실습: 고객 이탈 예측"
INTRO = """어느 통신사는 고객 센터에서 네 번 이상 상담을 받은 고객에게 전화를 걸어 해지를
말립니다. 모델을 쓰면 떠날 고객을 더 많이 찾아낼 수 있을까요?

환경 준비 → 데이터 이해 → 데이터 준비 → 모델링 → 평가의 순서로 이 질문에 답합니다. 종속변수는
`이탈`이고, 주된 지표는 균형 정확도입니다. `churn`은 **인공적으로 만든 데이터**이므로 여기서 찾은
규칙을 실제 고객에게 적용할 수는 없습니다. 15장까지 읽고 시작하세요. (약 90분, 100점)"""

CONFUSION = "13장 「정확도와 혼동 행렬」"
RECALL = "13장 「재현율과 균형 정확도」"

COUNTS = Mistake(
    "counts-for-proportions", "비율 대신 개수", "비율이 아니라 고객의 수를 구했습니다."
)


def customers():
    from helpers import load

    churn = load("churn")
    # 원래 데이터에 없는 연습용 열입니다. 해지한 고객에게 해지한 뒤에 청구한 금액입니다.
    churn["해지위약금"] = (churn["이탈"] == "이탈") * 50
    return churn


def split_churn():
    from sklearn.model_selection import train_test_split

    churn = customers()
    train, test = train_test_split(churn, test_size=0.3, stratify=churn["이탈"], random_state=1)


def churn_shares():
    from helpers import load

    churn = load("churn")
    return churn["이탈"].value_counts(normalize=True)


LOAD = Value(
    id="18-1",
    title="환경 준비: 고객 기록 불러오기",
    level="기초",
    points=5,
    see=CONFUSION,
    statement="""
        `helpers`의 `load`로 `"churn"`을 불러오세요. 통신사 고객 5,000명을 흉내 낸 인공
        데이터이고, `이탈` 열에 `"유지"` 또는 `"이탈"`이 적혀 있습니다.

        두 클래스의 비율(0~1)을 `churn_shares`에 담으세요. 인덱스가 클래스인 Series입니다.
    """,
    hints=[
        '`from helpers import load` 뒤에 `churn = load("churn")`으로 시작합니다.',
        "`.value_counts()`는 값마다 개수를 셉니다. `normalize=True`를 주면 비율이 됩니다.",
    ],
    explanation="""
        누구에게나 '유지'라고 답해도 정확도가 85.9%입니다. 그러면서 떠날 고객은 한 명도 찾지
        못하므로, 이 실습에서는 모델을 균형 정확도와 이탈의 재현율로 판단합니다.
    """,
    reference=churn_shares,
    alternative=lambda: dict(customers().groupby("이탈").size() / 5000),
    mistakes={
        COUNTS: lambda: customers()["이탈"].value_counts(),
        m.PERCENT_FOR_RATIO: lambda: 100 * churn_shares(),
    },
)


def leaving_by_calls(train):
    has_left = train["이탈"] == "이탈"
    return has_left.groupby(train["상담횟수"]).mean()


def calls_table(train, normalize):
    import pandas as pd

    return pd.crosstab(train["상담횟수"], train["이탈"], normalize=normalize)


CALLS = Value(
    id="18-2",
    title="데이터 이해: 상담이 잦으면 떠나는가",
    level="기초",
    points=10,
    see="13장 「규칙을 문장으로」",
    statement="""
        통신사는 상담이 잦은 고객이 떠난다고 믿습니다. 데이터도 그런지 확인합니다. 평가용은 남겨
        두고 학습용 `train`만 살펴봅니다.

        `상담횟수`가 같은 고객끼리 묶어, 그 가운데 `이탈`이 `"이탈"`인 비율(0~1)을
        `leaving_by_calls`에 담으세요. 인덱스가 상담횟수인 Series입니다.
    """,
    hints=[
        "`True`와 `False`의 평균은 `True`의 비율입니다.",
        '`train["이탈"] == "이탈"`을 `.groupby(train["상담횟수"])`로 묶어 평균을 내세요.',
    ],
    explanation="""
        세 번까지는 열에 한 명꼴이다가 네 번부터 크게 뜁니다. 통신사의 규칙에는 근거가 있습니다.
        다만 상담이 아주 잦은 고객은 몇 명 되지 않아 끝 쪽의 비율은 믿기 어렵고, 상담이 해지의
        원인이라는 뜻도 아닙니다.
    """,
    uses=[customers],
    given=split_churn,
    reference=leaving_by_calls,
    alternative=lambda train: calls_table(train, "index")["이탈"],
    mistakes={
        m.NO_FILTER.saying(
            "평가용까지 넣어 계산했습니다. 데이터를 살펴볼 때도 `train`만 씁니다."
        ): lambda churn: leaving_by_calls(churn),
        COUNTS: lambda train: calls_table(train, False)["이탈"],
        m.PERCENT_FOR_RATIO: lambda train: 100 * leaving_by_calls(train),
        Mistake(
            "share-of-other-class", "다른 클래스의 비율", "남은 고객의 비율을 구했습니다."
        ): lambda train: 1 - leaving_by_calls(train),
        Mistake(
            "share-within-class",
            "묶음 대신 클래스의 크기로 나눔",
            "떠난 고객 전체의 수로 나누었습니다. 분모는 상담횟수가 같은 고객의 수입니다.",
        ): lambda train: calls_table(train, "columns")["이탈"],
    },
)


COLUMNS = Choice(
    id="18-3",
    title="데이터 이해: 열을 두고 나온 의견",
    level="응용",
    points=10,
    see=LEAKS,
    name="churn_columns_choice",
    statement="""
        모델은 **아직 해지하지 않은** 고객 가운데 전화할 사람을 고르는 데 쓰입니다.
        `해지위약금`은 연습을 위해 덧붙인 열로, 해지한 고객에게 해지한 뒤에 청구한 금액입니다.
        `낮요금`은 `낮통화시간`에 단가를 곱한 값이고, `주`는 고객이 사는 미국의 주(州)입니다.
        옳은 의견을 모두 고르세요.
    """,
    hints=[
        "열마다 '전화할 고객을 고르는 시점에 이 값을 알 수 있는가?' 하고 물어보세요.",
        "독립변수끼리 닮은 것과, 독립변수가 종속변수의 결과인 것은 다른 문제입니다.",
    ],
    explanation="""
        아직 해지하지 않은 고객의 `해지위약금`은 모두 0입니다. 이 열로 학습한 모델은 평가에서는
        만점을 받고, 현장에서는 아무에게도 전화하지 않습니다.
    """,
    uses=[customers],
    given=split_churn,
    right={
        "`해지위약금`은 점수를 아무리 올려 주어도 빼야 합니다.": "해지한 뒤에야 생기는 값입니다.",
        "`낮요금`과 `낮통화시간`을 함께 넣으면 변수 중요도가 둘로 나뉠 수 있습니다.": (
            "두 열은 고객을 똑같이 나누므로 어느 쪽이 뽑혀도 이득이 같습니다."
        ),
    },
    wrong={
        "`해지위약금`을 넣어도 교차 검증 점수가 좋으면 써도 됩니다.": Mistake(
            "validation-clears-leak",
            "교차 검증이 누수를 걸러 준다고 봄",
            "그 열은 검증용에도 똑같이 들어 있어서 교차 검증으로는 걸러지지 않습니다.",
        ),
        "`낮요금`은 다른 열에서 계산한 값이므로 데이터 누수입니다.": Mistake(
            "known-column-as-leak",
            "미리 아는 열을 누수로 봄",
            "통화 시간도 요금도 해지하기 전에 아는 값입니다. 정보가 겹칠 뿐 답이 새지는 않습니다.",
        ),
        "`주`는 글자이므로 번호를 붙여, 번호가 클수록 잘 떠나는지 보면 됩니다.": Mistake(
            "codes-read-as-order",
            "정수 코드를 순서로 읽음",
            "주에는 순서가 없습니다. 번호의 크고 작음은 붙인 사람이 만든 것입니다.",
            "11장 「정수 코드는 없던 순서를 만듭니다」",
        ),
    },
)


def split_customers(table):
    import pandas as pd
    from sklearn.model_selection import train_test_split

    x = table.drop(columns=["이탈", "해지위약금", "주"])
    x = pd.get_dummies(x, drop_first=True, dtype=int)
    y = table["이탈"]
    return train_test_split(x, y, test_size=0.3, stratify=y, random_state=1)


def split_with(table, *, size=0.3, stratify=True, drop=("이탈", "해지위약금", "주")):
    import pandas as pd
    from sklearn.model_selection import train_test_split

    x, y = pd.get_dummies(table.drop(columns=list(drop)), drop_first=True), table["이탈"]
    return train_test_split(x, y, test_size=size, stratify=y if stratify else None, random_state=1)


PREPARE = Function(
    id="18-4",
    title="데이터 준비: 비율을 지키며 나누기",
    level="기초",
    points=10,
    see="13장 「한 행이 지나간 길」",
    statement="""
        `split_customers`는 `churn` 같은 고객의 표를 받아 `x_train, x_test, y_train, y_test`를
        반환합니다. 다음과 같이 동작하도록 빈칸 `____` 네 곳을 채우세요.

        - 종속변수, 해지한 뒤에야 생기는 열, 범주가 많은 `주`(사는 지역)를 독립변수에서 뺍니다.
        - 글자 열을 가변수화하고, 학습용과 평가용을 7:3으로 나눕니다.
        - 학습용과 평가용에서 떠난 고객의 비율이 같아야 합니다.
    """,
    hints=[
        "첫 빈칸은 따옴표로 감싼 열 이름이고, 둘째는 가변수화하는 pandas 함수입니다.",
        "`test_size`는 평가용의 비율입니다. 마지막 빈칸은 클래스의 비율을 지키게 하는 인자의 "
        "이름입니다.",
    ],
    explanation="""
        드문 클래스는 그냥 섞어 나누면 평가용에 드는 수가 운에 따라 꽤 달라집니다. `stratify=y`는
        클래스마다 따로 7:3으로 나눕니다. 이 데이터에는 날짜가 없고 한 고객이 한 행이므로 행을
        섞어서 나눕니다.
    """,
    uses=[customers],
    given=split_churn,
    tells=True,
    reference=split_customers,
    blanks=['"해지위약금"', "get_dummies", "0.3", "stratify"],
    alternative=split_with,
    cases=lambda churn: [(churn[:100],), (churn[100:400],)],
    mistakes={
        Mistake(
            "not-stratified",
            "클래스의 비율을 지키지 않고 나눔",
            "클래스의 비율을 지키지 않고 나누었습니다. `train_test_split`의 인자 하나가 그 일을 "
            "합니다.",
        ): lambda table: split_with(table, stratify=False),
        Mistake(
            "split-shares-swapped",
            "학습용과 평가용의 비율이 반대",
            "평가용이 학습용보다 많습니다. `test_size`는 평가용의 비율입니다.",
            "7장 「학습용과 평가용」",
        ): lambda table: split_with(table, size=0.7),
        m.LEAKAGE.at(LEAKS): lambda table: split_with(table, drop=["이탈", "주"]),
        Mistake(
            "known-column-as-leak",
            "미리 아는 열을 누수로 봄",
            "`낮요금`은 해지하기 전에도 아는 값입니다. 해지한 뒤에야 생기는 열이 남아 있습니다.",
            LEAKS,
        ): lambda table: split_with(table, drop=["이탈", "낮요금", "주"]),
    },
)


def rule_scores(test):
    from sklearn.metrics import accuracy_score, balanced_accuracy_score, recall_score

    actual = test["이탈"]
    guess = (test["상담횟수"] >= 4).map({True: "이탈", False: "유지"})
    recall = recall_score(actual, guess, pos_label="이탈")
    return accuracy_score(actual, guess), recall, balanced_accuracy_score(actual, guess)


def scores_of(left, called, *, of_stayers=False):
    recalls = called[left].mean(), (~called[~left]).mean()
    return (left == called).mean(), recalls[of_stayers], sum(recalls) / 2


def flags(test, least=4):
    return test["이탈"] == "이탈", test["상담횟수"] >= least


RULE = Value(
    id="18-5",
    title="모델링: 이겨야 할 상대",
    level="응용",
    points=10,
    see=RECALL,
    statement="""
        통신사의 지금 방식도 하나의 모델입니다. `상담횟수`가 **4 이상**이면 `"이탈"`, 아니면
        `"유지"`로 예측합니다.

        이 규칙을 평가용 `test`에서 평가해 `(정확도, 이탈의 재현율, 균형 정확도)`를
        `rule_scores`에 담으세요. 모두 0~1의 비율입니다. 늘 '유지'라고 답할 때의 0.859, 0, 0.5와
        비교해 보세요.
    """,
    hints=[
        '`(test["상담횟수"] >= 4).map({True: "이탈", False: "유지"})`가 예측값입니다.',
        "`sklearn.metrics`의 세 함수에 실제값, 예측값 순서로 넣습니다. `recall_score`에는 "
        '`pos_label="이탈"`이 필요합니다.',
    ],
    explanation="""
        답은 {{answer}}입니다. 정확도는 늘 '유지'라고 답할 때와 거의 같지만, 이 규칙은 떠날
        고객의 일부를 찾아냅니다. 그 차이는 재현율과 균형 정확도에만 드러납니다.
    """,
    uses=[customers],
    given=split_churn,
    placeholder="(..., ..., ...)",
    reference=rule_scores,
    alternative=lambda test: scores_of(*flags(test)),
    mistakes={
        m.ARGUMENTS_SWAPPED: lambda test: scores_of(*flags(test)[::-1]),
        m.NO_FILTER.saying("`test`가 아니라 전체 고객으로 평가했습니다."): lambda churn: (
            rule_scores(churn)
        ),
        Mistake(
            "recall-of-other-class",
            "다른 클래스의 재현율",
            "둘째 값이 유지의 재현율입니다. 찾아내려는 클래스는 어느 쪽인가요?",
        ): lambda test: scores_of(*flags(test), of_stayers=True),
        Mistake(
            "min-leaf-exclusive",
            "'이상'을 '초과'로 읽음",
            "상담을 꼭 네 번 한 고객이 빠졌습니다. '4 이상'에는 4도 들어갑니다.",
        ): lambda test: scores_of(*flags(test, 5)),
    },
)


def prepare_churn():
    import pandas as pd
    from sklearn.model_selection import train_test_split

    from helpers import load

    churn = load("churn")
    features = ["낮통화시간", "저녁통화시간", "국제통화시간", "상담횟수", "국제전화요금제"]
    x, y = pd.get_dummies(churn[features], drop_first=True, dtype=int), churn["이탈"]
    x_train, x_test, y_train, y_test = train_test_split(
        x, y, test_size=0.3, stratify=y, random_state=1
    )


def tuned_balance(x_train, y_train):
    from sklearn.model_selection import GridSearchCV, StratifiedKFold
    from sklearn.tree import DecisionTreeClassifier

    tree = DecisionTreeClassifier(class_weight="balanced", random_state=1)
    folds = StratifiedKFold(n_splits=3, shuffle=True, random_state=1)
    search = GridSearchCV(tree, {"max_depth": [2, 4, 6]}, cv=folds, scoring="balanced_accuracy")
    search.fit(x_train, y_train)
    return search.best_score_


def careless_balance(x, y):
    from sklearn.model_selection import GridSearchCV, StratifiedKFold
    from sklearn.tree import DecisionTreeClassifier

    tree = DecisionTreeClassifier(class_weight="balanced", random_state=1)
    folds = StratifiedKFold(n_splits=3, shuffle=True, random_state=1)
    search = GridSearchCV(tree, {"max_depth": [2, 4, 6]}, cv=folds)
    search.fit(x, y)
    return search.best_score_


TUNE = Value(
    id="18-6",
    title="모델링: 튜닝 코드 고치기",
    level="응용",
    points=10,
    see="14장 「GridSearchCV로 함께 고르기」",
    statement="""
        아래 코드는 **평가용을 건드리지 않고** 트리의 깊이를 **균형 정확도**로 골라, 가장 좋은
        교차 검증 점수를 `tuned_balance`에 담으려던 것입니다. 오류 없이 실행되지만 두 곳이
        잘못되었습니다. 찾아서 고치세요.

        `StratifiedKFold`는 폴드마다 클래스의 비율을 지키는 `KFold`입니다. 트리, 폴드, 깊이의
        후보는 그대로 둡니다. scikit-learn에서 균형 정확도의 이름은 `"balanced_accuracy"`입니다.
    """,
    hints=[
        "`GridSearchCV`는 지금 어느 지표로, 어느 데이터를 보고 고르고 있나요?",
        "`scoring`을 생략하면 분류 모델은 정확도로 평가됩니다. `x`와 `y`에는 평가용도 들어 "
        "있습니다.",
    ],
    explanation="""
        `class_weight`는 트리가 **학습하는** 방법을, `scoring`은 후보를
        **고르는** 지표를 정합니다. 하나를 바꾸어도 다른 하나는 따라 바뀌지 않습니다.
    """,
    given=prepare_churn,
    reference=tuned_balance,
    bug=careless_balance,
    alternative=lambda x_train, y_train: round(tuned_balance(x_train, y_train == "이탈"), 4),
    mistakes={
        m.TUNED_ON_TEST.at("14장 「평가용은 마지막에 한 번」").saying(
            "지표는 고쳤지만 아직 평가용까지 넣어 고르고 있습니다."
        ): lambda x, y: tuned_balance(x, y),
        Mistake(
            "accuracy-for-balanced",
            "균형 정확도 대신 정확도",
            "데이터는 고쳤지만 아직 정확도로 고르고 있습니다. 흔한 클래스가 점수를 좌우합니다.",
            RECALL,
        ): lambda x_train, y_train: careless_balance(x_train, y_train),
    },
)


def hide_leaving():
    from sklearn.model_selection import train_test_split

    churn = customers()
    train, new_customers = train_test_split(
        churn, test_size=0.3, stratify=churn["이탈"], random_state=1
    )
    new_customers = new_customers.drop(columns=["이탈", "해지위약금"])
    new_customers.head(3)


def churn_pred(train, new_customers):
    from helpers import TreeClassifier

    features = ["낮통화시간", "저녁통화시간", "국제통화시간", "상담횟수", "국제전화요금제"]
    model = TreeClassifier(max_depth=6, min_samples_leaf=5)
    model.fit(train[features], train["이탈"])
    return model.predict(new_customers[features])


def held_out():
    from sklearn.model_selection import train_test_split

    churn = customers()
    return train_test_split(churn, test_size=0.3, stratify=churn["이탈"], random_state=1)[1]


def calls_often(new_customers):
    return new_customers["상담횟수"] >= 4


def calls_or_talks(new_customers):
    return calls_often(new_customers) | (new_customers["낮통화시간"] > 260)


OWN_MODEL = Predictions(
    id="18-7",
    version=2,
    former_name="churn_model",
    title="모델링: 내 모델 만들기",
    level="도전",
    points=20,
    see=RECALL,
    statement="""
        이제 열과 모델을 직접 고릅니다. 아래 셀의 `new_customers`는 평가용 고객 1,500명입니다.
        전화할 고객을 고르는 시점처럼, 해지한 뒤에야 알 수 있는 열은 빠져 있습니다.

        **`train`만으로** 분류 모델을 학습시켜 `new_customers`의 `이탈`을 예측하고, 예측값 1,500개를
        **행의 순서 그대로** `churn_pred`에 담으세요. 배열, 리스트, Series 모두 됩니다. 값은
        `"이탈"`과 `"유지"`로 적어도 되고, 이탈을 1(`True`), 유지를 0(`False`)으로 적어도 됩니다.

        채점기는 예측값만 실제 클래스와 맞춰 보므로 어떤 모델을 써도, 열을 새로 만들어도 됩니다.
        `train`에 적용한 전처리는 `new_customers`에도 똑같이 적용하세요. 통신사의 지금 방식은
        `상담횟수`가 4 이상이면 이탈로 보는 것입니다.
    """,
    hints=[
        "지금 방식은 `상담횟수`만 봅니다. `낮통화시간`, `저녁통화시간`, `국제통화시간`, "
        "`국제전화요금제`를 더해 보세요.",
        "`helpers`의 `TreeClassifier`는 글자 열을 그대로 받습니다. scikit-learn의 모델에는 "
        "`pd.get_dummies`를 거친 표를 넣습니다. 모델이 거의 '유지'만 답한다면 깊이를 늘리거나, "
        'scikit-learn의 모델에 `class_weight="balanced"`를 주세요.',
        "`features`에 열 이름을 골라 적고 "
        '`model = TreeClassifier(max_depth=5).fit(train[features], train["이탈"])`로 '
        "학습시키세요. 답은 `model.predict(new_customers[features])`입니다.",
    ],
    explanation="""
        답은 여러 가지이고 이 트리는 그중 하나입니다. 상담은 드물어도 낮에 통화를 많이 하거나
        국제전화 요금제를 쓰다가 떠나는 고객이 있습니다. 지금 방식이 놓치는 이들을 찾아내면 이탈의
        재현율과 함께 균형 정확도가 오릅니다. 모델 없이 지금 방식에 그 요금제의 가입자만 더해도
        통과합니다. 균형 정확도를 더 올리려면 scikit-learn의 트리에 `class_weight="balanced"`를 주어
        보세요.

        `check`의 점수를 보며 모델을 거듭 고치면 평가용으로 튜닝하는 셈이어서, 그 점수는 실제보다
        좋게 나옵니다. 후보는 `train` 안에서 비교하고 `check`는 고르기를 마친 뒤에 쓰세요.
    """,
    uses=[customers],
    given=hide_leaving,
    reference=churn_pred,
    alternative=calls_or_talks,
    mistakes={
        m.NO_WIN: calls_often,
        m.WRONG_TARGET: lambda new_customers: new_customers["국제전화요금제"] == "가입",
        m.CLASSES_FLIPPED: lambda new_customers: ~calls_or_talks(new_customers),
        m.PROBABILITIES: lambda new_customers: new_customers["상담횟수"] / 10,
        m.TOO_GOOD: lambda: held_out()["해지위약금"] > 0,
    },
    table="new_customers",
    target="이탈",
    positive="이탈",
    leak="해지위약금",
    held_out=held_out,
    present=calls_often,
    bar=0.67,
    limit=0.95,
    advice=(
        "정확도가 높아도 떠날 고객은 많이 놓칠 수 있습니다. 열을 더 넣거나, 트리를 더 깊게 하거나, "
        '`class_weight="balanced"`를 써 보세요.'
    ),
)


def predict_leaving():
    from sklearn.model_selection import train_test_split

    from helpers import TreeClassifier, load

    churn = load("churn")
    train, test = train_test_split(churn, test_size=0.3, stratify=churn["이탈"], random_state=1)
    features = ["낮통화시간", "저녁통화시간", "상담횟수", "국제전화요금제", "음성사서함"]
    tree = TreeClassifier(max_depth=5, min_samples_leaf=10).fit(train[features], train["이탈"])
    test = test.assign(예측=tree.predict(test[features]))


def call_plan(test):
    from sklearn.metrics import confusion_matrix

    # 행이 실제, 열이 예측이고 순서는 유지, 이탈입니다.
    matrix = confusion_matrix(test["이탈"], test["예측"])
    return matrix[:, 1].sum(), matrix[0, 1], matrix[1, 0]


def plan_by_counting(test):
    left, called = test["이탈"] == "이탈", test["예측"] == "이탈"
    return [sum(called), sum(called & ~left), sum(left & ~called)]


CALL_PLAN = Value(
    id="18-8",
    title="평가: 전화는 몇 통인가",
    level="응용",
    points=10,
    see=CONFUSION,
    statement="""
        아래 셀이 트리 하나를 학습시켜 평가용 `test`에 `예측` 열을 붙입니다. 실제 클래스는
        `이탈` 열에 있습니다. 상담팀은 점수 대신 사람 수를 알고 싶어 합니다.

        `예측`이 `"이탈"`인 고객 모두에게 전화한다고 할 때,
        `(전화할 고객 수, 그 가운데 어차피 남을 고객 수, 전화를 받지 못하고 떠날 고객 수)`를
        `call_plan`에 담으세요.
    """,
    hints=[
        "세 수는 모두 혼동 행렬에 있습니다. 행이 실제, 열이 예측이고 순서는 유지, 이탈입니다.",
        "첫째 수는 한 열의 합이고, 나머지 둘은 대각선 밖의 두 칸입니다.",
    ],
    explanation="""
        답은 {{answer}}입니다. 괜히 거는 전화보다 놓치는 고객이 훨씬 많습니다. 전화 한 통의
        비용이 고객 한 명을 잃는 손해보다 훨씬 작다면, 전화를 늘리더라도 재현율을 높이는 편이
        낫습니다.
    """,
    given=predict_leaving,
    placeholder="(..., ..., ...)",
    reference=call_plan,
    alternative=plan_by_counting,
    mistakes={
        Mistake(
            "confusion-transposed",
            "혼동 행렬의 행과 열을 반대로 읽음",
            "실제와 예측이 바뀌었습니다. 전화는 실제로 떠날 고객이 아니라 그렇게 예측된 "
            "고객에게 겁니다.",
        ): lambda test: call_plan(test.assign(이탈=test["예측"], 예측=test["이탈"])),
        m.RESULTS_SWAPPED: lambda test: [call_plan(test)[at] for at in (0, 2, 1)],
        Mistake(
            "hits-for-flagged",
            "맞힌 고객만 셈",
            "첫째 값이 제대로 찾아낸 고객의 수입니다. 잘못 짚은 고객에게도 전화는 갑니다.",
        ): lambda test: (call_plan(test)[0] - call_plan(test)[1], *call_plan(test)[1:]),
    },
)


def show_evidence(train, test, features):
    import pandas as pd
    from sklearn.linear_model import LogisticRegression
    from sklearn.tree import DecisionTreeClassifier

    from helpers import compare

    def balance(actual, called):  # 균형 정확도: 두 클래스의 재현율의 평균
        return (called[actual == 1].mean() + 1 - called[actual == 0].mean()) / 2

    left = test["이탈"] == "이탈"
    x, new = (pd.get_dummies(rows[features], drop_first=True) for rows in (train, test))
    linear = LogisticRegression(class_weight="balanced", solver="newton-cholesky")
    weighted = DecisionTreeClassifier(
        max_depth=5, min_samples_leaf=10, class_weight="balanced", random_state=1
    )
    plans = {
        "지금 방식": test["상담횟수"] >= 4,
        "트리": test["예측"] == "이탈",
        "가중치를 준 트리": weighted.fit(x, train["이탈"]).predict(new) == "이탈",
        "가중치를 준 로지스틱 회귀": linear.fit(x, train["이탈"]).predict(new) == "이탈",
    }
    scores = {
        name: [called.sum(), called[left].mean(), balance(left, called)]
        for name, called in plans.items()
    }
    print(f"평가용 {len(test):,}명 가운데 떠난 고객 {left.sum()}명")
    for name in ["트리", "가중치를 준 트리"]:
        gap = compare(1 * left, 1 * plans[name], 1 * plans["지금 방식"], balance)
        print(f"{name}(a)와 지금 방식(b)의 균형 정확도", gap)
    pd.DataFrame(scores, ["전화할 고객(명)", "이탈 재현율", "균형 정확도"]).T.round(3)


REPORT = Written(
    id="18-9",
    title="평가: 상담팀에 보낼 보고서",
    level="도전",
    points=15,
    see="15장 「보고서 쓰기」",
    name="churn_report",
    statement="""
        상담팀은 지금 네 번 이상 상담한 고객에게 전화합니다. 모델로 바꾸어야 할까요? 아래 셀은
        평가용에서 지금 방식, 트리, 로지스틱 회귀(분류에 쓰는 선형 모델)를 비교합니다. '가중치를 준'
        모델은 `class_weight="balanced"`로 드문 클래스의 실수를 무겁게 세어 학습시킨 것입니다.

        이 결과나, 직접 만든 모델을 같은 방법으로 평가한 결과를 근거로 `churn_report`에 다섯 문장
        안팎의 보고서를 쓰세요.
    """,
    rubric=[
        "바꿀지 말지를 첫머리에 밝히고, 그 결론이 근거와 맞습니다. (3점)",
        "같은 평가용에서 잰 재현율이나 균형 정확도로 지금 방식과 비교했습니다. (4점)",
        "정확도만으로 판단하면 안 되는 이유를 적었습니다. (2점)",
        "걸어야 할 전화와 놓치는 고객을 사람 수나 비율로 풀어 썼습니다. (3점)",
        "데이터의 한계와 다음에 할 일을 적었습니다. (3점)",
    ],
    hints=[
        "결론, 근거, 한계, 다음 단계의 순서로 한두 문장씩 쓰세요.",
        "전화는 몇 통 늘고, 찾아내는 고객은 얼마나 느나요? 이 데이터는 실제 고객의 기록인가요? "
        "전화를 받은 고객이 정말 남는지도 알 수 있나요?",
    ],
    explanation="""
        떠날 고객을 찾는 것과 붙잡는 것은 다른 일입니다. 이 데이터에는 전화의 효과가 들어 있지
        않으므로 "이탈이 몇 명 줄어든다"라고는 쓸 수 없습니다.

        가중치를 주면 전화가 늘고 재현율도 오릅니다. 그래서 모델의 종류는 가중치를 준 것끼리
        비교해야 합니다. 다만 여기의 로지스틱 회귀는 상담횟수를 숫자 그대로 받아 불리합니다. 13장의
        심화처럼 가변수화하면 트리와 엇비슷해집니다.
    """,
    given=predict_leaving,
    picture=show_evidence,
    sample="""
        전화할 고객을 트리로 고르는 방식을 시험해 보기를 권합니다. 아무에게도 전화하지 않아도
        정확도는 85.9%이므로 균형 정확도로 비교했습니다. 평가용 1,500명에서 지금 방식은 0.621,
        트리는 0.730이고, 차이의 95% 신뢰구간은 0을 포함하지 않습니다. 지금 방식은 119명에게 전화해
        떠날 고객의 29%를, 트리는 123명에게 전화해 48%를 찾아냅니다. 전화를 285통까지 늘릴 수 있다면
        가중치를 준 트리가 74%를 찾고, 균형 정확도도 0.818로 넷 중 가장 높습니다. 다만 인공 데이터로
        얻은 결과이고 전화가 해지를 막는지도 알 수 없으므로, 실제 고객의 기록으로 다시 학습시킨 뒤
        일부 고객에게 먼저 적용해 보겠습니다.
    """,
)

PROBLEMS = [LOAD, CALLS, COLUMNS, PREPARE, RULE, TUNE, OWN_MODEL, CALL_PLAN, REPORT]
