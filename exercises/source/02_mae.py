"""Exercises for lesson 02."""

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

from .blocks import load_october, misses, random_pair

TITLE = "2장 연습 문제: MAE"
INTRO = "MAE를 직접 만들고, 그림에서 읽고, 예측을 고치는 데 써 봅니다. (약 40분)"

SIGN = "2장 「부호 없애기」"
CONSTANT = "2장 「한 값으로만 예측한다면」"
PITFALLS = "2장 「흔한 실수」"

# Functions of (y_true, y_pred), so they serve the written MAE and the pencilled one alike.
MAE_MISTAKES = {
    m.NO_ABS.at(SIGN): lambda y_true, y_pred: np.mean(np.subtract(y_true, y_pred)),
    m.ABS_OF_MEAN.at(PITFALLS): lambda y_true, y_pred: abs(np.mean(np.subtract(y_true, y_pred))),
    m.SUM_FOR_MEAN: lambda y_true, y_pred: misses(y_true, y_pred).sum(),
    m.N_MINUS_ONE: lambda y_true, y_pred: misses(y_true, y_pred).sum() / (len(y_true) - 1),
    m.MSE_FOR_MAE: lambda y_true, y_pred: np.mean(misses(y_true, y_pred) ** 2),
    m.MEDIAN_FOR_MEAN: lambda y_true, y_pred: np.median(misses(y_true, y_pred)),
}


def my_mae(y_true, y_pred):
    errors = np.asarray(y_true) - np.asarray(y_pred)
    return np.abs(errors).mean()


def mae_by_loop(actual, predicted):
    return sum(abs(a - p) for a, p in zip(actual, predicted, strict=True)) / len(actual)


WRITE_MAE = Function(
    id="02-1",
    title="MAE 함수 만들기",
    level="기초",
    see="2장 「식과 코드로 옮기기」",
    statement="""
        실제값 `y_true`와 예측값 `y_pred`를 받아 MAE를 반환하는 함수 `my_mae`를 만드세요.
        예를 들어 실제값이 20, 30, 40, 50이고 예측값이 22, 27, 37, 54이면 3.0을 반환합니다.

        NumPy를 써도 되고 반복문을 써도 됩니다. scikit-learn이나 `helpers`의 지표 함수는 쓰지
        않습니다.
    """,
    hints=[
        "세 단계입니다. 빼고, 부호를 떼고, 평균을 냅니다.",
        "배열끼리 빼면 같은 자리끼리 빠집니다. `np.abs`는 배열의 모든 값에서 부호를 뗍니다.",
        "`errors = y_true - y_pred`로 시작해, 절댓값의 `.mean()`을 `return`하세요.",
    ],
    explanation="""
        절댓값이 먼저, 평균이 나중입니다. 순서를 바꾸면 양수 오차와 음수 오차가 먼저 상쇄됩니다.
        `np.asarray`를 거치면 리스트를 받아도 같은 코드로 계산할 수 있습니다.
    """,
    reference=my_mae,
    alternative=mae_by_loop,
    cases=[([1, 5], [4, 4]), ([1, 2, 9], [2, 2, 4]), ([3, 3], [3, 3]), ([-1.25], [2.5])],
    random_case=random_pair,
    banned=READY_MADE,
    mistakes=MAE_MISTAKES,
)


def draw_week(dice):
    y_true = dice.integers(20, 60, 5)
    errors = dice.shuffled([0, dice.integer(1, 6), *dice.integers(-9, -1, 3)])
    y_pred = [actual - error for actual, error in zip(y_true, errors, strict=True)]
    rows = {"요일": "월 화 수 목 금".split(), "실제값(잔)": y_true, "예측값(잔)": y_pred}
    return {"y_true": y_true, "y_pred": y_pred, "table": table(rows)}


def latte_mae(y_true, y_pred):
    absolute_errors = np.abs(np.array(y_true) - np.array(y_pred))
    return absolute_errors.sum() / 5


def averaging(sizes):
    return [
        f"모두 더하면 {numerals(sizes, ' + ')} = {numerals(sum(sizes))}입니다.",
        f"닷새로 나누면 MAE는 {numerals(sum(sizes))} ÷ 5 = {numerals(np.mean(sizes))}입니다.",
    ]


def latte_working(y_true, y_pred):
    errors = np.subtract(y_true, y_pred)
    return [
        f"요일마다 실제값에서 예측값을 빼면 오차는 {numerals(errors)}입니다.",
        f"부호를 떼면 {numerals(abs(errors))}입니다.",
        *averaging(abs(errors)),
    ]


BY_HAND = Hand(
    id="02-2",
    title="손으로 구하는 MAE",
    level="기초",
    see=SIGN,
    statement="""
        어느 카페가 닷새 동안 판 라테의 수와, 전날 예측한 수입니다.

        {{table}}

        MAE가 몇 잔인지 손으로 계산해 `latte_mae`에 담으세요.
    """,
    hints=[
        "요일마다 실제값에서 예측값을 빼고 부호를 떼어, 표 아래에 한 줄로 적어 보세요.",
        "절대 오차 다섯 개를 더해 5로 나눕니다. 정확히 맞힌 날도 하루로 셉니다.",
    ],
    explanation="""
        "하루에 평균 {{answer}}잔 빗나간다"라고 읽습니다. 오차가 0인 날을 빼고 4로 나누면, 정확히
        맞힌 날의 공이 점수에서 사라집니다.
    """,
    draw=draw_week,
    reference=latte_mae,
    working=latte_working,
    alternative=lambda y_true, y_pred: round(mae_by_loop(y_true, y_pred), 1),
    mistakes=MAE_MISTAKES,
)


MEANING = Choice(
    id="02-3",
    title="MAE 4분이 말해 주는 것",
    level="기초",
    see="2장 「평균 3개는 매번 3개가 아닙니다」",
    name="bus_choice",
    statement="""
        버스 도착 시간을 100번 예측했더니 MAE가 4분이었습니다. 이 사실만으로 **반드시 참**이라고
        말할 수 있는 것을 고르세요.
    """,
    hints=[
        "보기마다, MAE는 4분인데 그 보기는 거짓이 되는 오차 100개를 만들 수 있는지 따져 보세요.",
        "99번은 정확히 맞히고 한 번만 크게 틀렸다고 해 보세요. 그 한 번은 몇 분 틀린 걸까요?",
    ],
    explanation="MAE가 알려 주는 것은 절대 오차의 평균뿐입니다. 방향과 분포는 따로 봐야 합니다.",
    right={"빗나간 시간을 모두 더하면 400분입니다.": "평균에 개수를 곱하면 합이 됩니다."},
    wrong={
        "4분보다 크게 빗나간 적은 없습니다.": Mistake(
            "mae-as-bound",
            "MAE를 오차의 상한으로 읽음",
            "MAE는 상한이 아닙니다. 거의 다 맞히고 몇 번만 크게 틀려도 MAE는 4분일 수 있습니다.",
        ),
        "절반은 4분보다 크게, 절반은 4분보다 작게 빗나갔습니다.": Mistake(
            "mae-as-median",
            "MAE를 중앙값으로 읽음",
            "절반으로 가르는 값은 중앙값입니다. 평균은 큰 오차 몇 개만으로도 훌쩍 커집니다.",
            "2장 「자전거 대여량 예측 평가하기」",
        ),
        "버스가 예측보다 평균 4분 늦게 왔습니다.": Mistake(
            "mae-as-bias",
            "MAE를 편향으로 읽음",
            "MAE는 부호를 뗀 값이어서 버스가 일찍 왔는지 늦게 왔는지 알려 주지 않습니다.",
            SIGN,
        ),
        "MAE가 6°C인 기온 예측보다 정확합니다.": Mistake(
            "compared-across-units",
            "단위가 다른 지표끼리 비교",
            "대상과 단위가 다른 MAE끼리는 비교할 수 없습니다. 4분은 240초이기도 합니다.",
            "2장 「MAE에는 단위가 있습니다」",
        ),
    },
)


def draw_orders(dice):
    ordinary = dice.shuffled(range(1, 8))[:4]
    orders = dice.shuffled([*ordinary, dice.integer(12, 16)])
    # Rounding the mean to whole cakes must not lead to the median.
    return {"orders": orders} if np.mean(orders) - np.median(orders) >= 1 else None


def plot_orders(orders):
    import matplotlib.pyplot as plt

    from helpers import use_theme

    use_theme()
    fig, ax = plt.subplots(figsize=(6, 4))
    ax.plot("월 화 수 목 금".split(), orders, "o", color="black")
    ax.set(title="닷새 동안의 케이크 주문", xlabel="요일", ylabel="주문(개)", yticks=range(17))
    ax.grid()
    plt.show()


def cake_plan(orders):
    guess = np.median(orders)
    return guess, np.abs(np.array(orders) - guess).mean()


def with_mae(guess, orders):
    return guess, misses(orders, guess).mean()


def cake_working(orders):
    middle = sorted(orders)[2]
    sizes = misses(orders, middle)
    return [
        f"그림에서 읽은 주문은 월요일부터 {numerals(orders)}개입니다.",
        f"크기순으로 늘어놓으면 {numerals(sorted(orders))}이므로 중앙값은 {middle}개입니다.",
        f"날마다 {middle}개로 예측하면 절대 오차는 월요일부터 {numerals(sizes)}입니다.",
        *averaging(sizes),
    ]


READ_PLOT = Hand(
    id="02-4",
    title="그림에서 가장 좋은 상수 찾기",
    level="응용",
    see=CONSTANT,
    statement="""
        아래 그림은 어느 빵집의 닷새치 케이크 주문입니다. 날마다 **같은 개수**로
        예측해야 한다면 몇 개일 때 MAE가 가장 작고, 그때 MAE는 얼마일까요?

        그림을 보고 손으로 구해 `cake_plan`에 `(예측값, MAE)` 순서로 담으세요.
    """,
    hints=[
        "그림에 가로선을 하나 긋는다고 생각하세요. 선의 위와 아래에 놓이는 점의 수를 세어 보세요.",
        "다섯 값을 크기순으로 늘어놓고 한가운데 값을 고르세요. 그 선에서 각 점까지의 칸 수가 "
        "절대 오차입니다.",
    ],
    explanation="""
        답은 {{answer}}입니다. 중앙값에서 선을 한 칸 옮기면 세 점에서 멀어지고 두 점에만
        가까워지므로, 어느 쪽으로 옮겨도 손해입니다. 주문이 몰린 하루는 MAE를 키울 뿐 가장 좋은
        예측값을 바꾸지는 못합니다.
    """,
    draw=draw_orders,
    picture=plot_orders,
    placeholder="(..., ...)",
    decimals=1,
    reference=cake_plan,
    working=cake_working,
    alternative=lambda orders: list(with_mae(sorted(orders)[2], orders)),
    mistakes={
        m.MEAN_FOR_MEDIAN: lambda orders: with_mae(np.mean(orders), orders),
        Mistake(
            "unsorted-median",
            "정렬하지 않고 가운데 값",
            "가운데 요일의 값을 골랐습니다. 중앙값은 크기순으로 늘어놓았을 때의 한가운데입니다.",
        ): lambda orders: with_mae(orders[2], orders),
        m.SUM_FOR_MEAN.at(SIGN): lambda orders: np.multiply(cake_plan(orders), [1, 5]),
        m.N_MINUS_ONE.at(SIGN): lambda orders: np.multiply(cake_plan(orders), [1, 5 / 4]),
        m.NO_ABS.at(SIGN): lambda orders: (np.median(orders), np.mean(orders - np.median(orders))),
        m.RESULTS_SWAPPED: lambda orders: cake_plan(orders)[::-1],
    },
)


def sturdy_mae(y_true, y_pred):
    actual = np.asarray(y_true).ravel()
    predicted = np.asarray(y_pred).ravel()
    return np.abs(actual - predicted).mean()


def fragile_mae(y_true, y_pred):
    errors = y_true - y_pred
    return np.abs(errors).mean()


def awkward_pairs():
    import pandas as pd

    return [
        (np.array([1, 5]), np.array([4, 4])),
        (np.array([1, 5]), np.array([[2], [7]])),
        (np.array([[1], [5], [9]]), np.array([2, 7, 8])),
        (pd.Series([1, 5], index=[1, 0]), pd.Series([2, 7])),
        (pd.Series([20.5, 31, 47], index=[2, 0, 1]), pd.Series([22, 27.25, 54])),
    ]


FIND_BUG = Function(
    id="02-5",
    title="오류 없이 틀리는 함수 고치기",
    level="응용",
    see=PITFALLS,
    statement="""
        아래의 `sturdy_mae`는 1차원 배열 두 개를 넣으면 잘 계산합니다. 그런데 다음 두 경우에는 오류
        메시지도 없이 엉뚱한 값을 냅니다. 둘 다 바른 답은 1.5입니다.

        | `y_true` | `y_pred` | 지금 나오는 값 |
        |:--|:--|--:|
        | `np.array([1, 5])` | `np.array([[2], [7]])` | 3.0 |
        | `pd.Series([1, 5], index=[1, 0])` | `pd.Series([2, 7])` | 4.5 |

        어느 쪽 인자가 Series나 `(n, 1)` 모양의 배열로 오더라도 **놓인 순서대로** 짝을 짓도록
        고치세요. scikit-learn이나 `helpers`의 지표 함수는 쓰지 않습니다.
    """,
    hints=[
        "원인은 두 가지입니다. 두 경우에 `errors`가 각각 어떻게 생겼는지 출력해 보세요.",
        "`np.asarray(값)`은 인덱스를 떼어 내고, 배열의 `.ravel()`은 모양을 1차원으로 폅니다.",
    ],
    explanation="""
        `np.asarray`가 인덱스를 떼고 `.ravel()`이 `(n, 1)`을 `(n,)`으로 폅니다. **빼기 전에** 두
        인자 모두에 해야 합니다. 뺀 뒤에는 이미 짝이 잘못 지어져 있기 때문입니다.
    """,
    reference=sturdy_mae,
    bug=fragile_mae,
    alternative=lambda y_true, y_pred: mae_by_loop(np.ravel(y_true), np.ravel(y_pred)),
    cases=awkward_pairs,
    random_case=lambda dice: tuple(map(np.array, random_pair(dice))),
    banned=READY_MADE,
    mistakes={
        m.COLUMN_BROADCAST: my_mae,
        m.INDEX_ALIGNED: lambda y_true, y_pred: fragile_mae(y_true.squeeze(), y_pred.squeeze()),
        Mistake(
            "one-side-flattened",
            "한쪽 인자만 폄",
            "예측값만 1차원으로 폈습니다. 실제값도 `(n, 1)` 모양으로 올 수 있습니다.",
        ): lambda y_true, y_pred: my_mae(y_true, np.ravel(y_pred)),
    },
)


def hourly_mae(october):
    workdays = october[october["근무일"] == 1]
    absolute_errors = (workdays["대여량"] - workdays["예측"]).abs()
    return absolute_errors.groupby(workdays["시각"]).mean()


def hourly_errors(october):
    return october.eval("대여량 - 예측")[october["근무일"] == 1].groupby(october["시각"])


REAL_DATA = Value(
    id="02-6",
    title="몇 시의 예측을 먼저 고칠까요",
    level="응용",
    see="2장 「자전거 대여량 예측 평가하기」",
    statement="""
        자전거를 옮겨 놓는 직원은 근무일에만 일합니다. 이 직원이 몇 시의 예측을 가장 조심해야
        하는지 알아봅시다. `october`의 `대여량`이 실제값, `예측`이 예측값입니다.

        **`근무일`이 1인 행만** 골라 `시각`별 MAE를 구해 `hourly_mae`에
        담으세요. 인덱스가 시각(0~23)이고 값이 MAE인 Series입니다. 다 구했으면 가장 큰 곳이 몇
        시인지 보세요.
    """,
    hints=[
        '`october[october["근무일"] == 1]`로 행을 고른 뒤, 행마다 절대 오차를 구하세요.',
        "절대 오차 Series에 `.groupby(고른 행의 시각 열)`을 붙이고 평균을 냅니다.",
    ],
    explanation="""
        `hourly_mae.nlargest(3)`으로 가장 큰 셋을 보면 출퇴근 시간이 나옵니다. 다만 이 시간에는
        대여량 자체가 많습니다. MAE가 크다는 것은 자전거가 **여러 대** 어긋난다는 뜻이지, 대여량에
        비해 크게 틀린다는 뜻은 아닙니다. 비율로 재는 방법은 5장에서 배웁니다.
    """,
    given=load_october,
    decimals=1,
    reference=hourly_mae,
    alternative=lambda october: {hour: e.abs().mean() for hour, e in hourly_errors(october)},
    mistakes={
        m.NO_FILTER: lambda october: hourly_mae(october.assign(근무일=1)),
        m.NO_ABS.at(SIGN): lambda october: hourly_errors(october).mean(),
        m.ABS_OF_MEAN.at(PITFALLS): lambda october: hourly_errors(october).mean().abs(),
        m.SUM_FOR_MEAN: lambda october: hourly_errors(october).agg(lambda e: e.abs().sum()),
    },
)


def best_shift(y_true, y_pred):
    errors = np.asarray(y_true) - np.asarray(y_pred)
    shift = np.median(errors)
    return shift, np.abs(errors - shift).mean()


def shift_by_search(y_true, y_pred):
    tries = [with_mae(error, y_true - y_pred) for error in y_true - y_pred]
    return min(tries, key=lambda pair: pair[1])


def odd_pair(dice):
    size = dice.integer(3, 9, step=2)
    return dice.reals(0, 90, size), dice.reals(0, 90, size)


SHIFT = Function(
    id="02-7",
    title="숫자 하나를 더해 예측 고치기",
    level="도전",
    see=CONSTANT,
    statement="""
        예측이 대체로 낮게 나온다면 모든 예측값에 **같은 수** `shift`를 더해 고칠 수 있습니다.
        높게 나온다면 음수를 더하면 됩니다.

        MAE를 가장 작게 만드는 `shift`와, 그렇게 고친 예측의 MAE를 `(shift, MAE)` 순서로 반환하는
        함수 `best_shift`를 만드세요. 예를 들어 실제값이 10, 20, 40이고 예측값이 9, 18, 31이면
        `(2, 2.666…)`을 반환합니다. 데이터는 홀수 개이고, 값에는 소수도 있습니다.
    """,
    hints=[
        "고친 뒤의 오차는 `실제값 − (예측값 + shift)`, 곧 `원래 오차 − shift`입니다.",
        "그렇다면 원래 오차들을 상수 `shift` 하나로 예측하는 문제와 같습니다.",
        "MAE를 가장 작게 하는 상수는 중앙값입니다. 무엇의 중앙값이어야 할까요?",
    ],
    explanation="""
        고친 예측의 절대 오차는 `|원래 오차 − shift|`이므로, 가장 좋은 `shift`는 **오차의
        중앙값**입니다. 오차의 평균을 더하면 편향은 0이 되지만 MAE는 가장 작아지지 않을 수
        있습니다. 어느 지표를 줄이려는지에 따라 고치는 방법도 달라집니다.
    """,
    reference=best_shift,
    alternative=shift_by_search,
    # Floats, because NumPy refuses `y_pred += shift` on integers.
    cases=[([5, 6, 9], [4.0, 1.0, 9.0]), ([1, 2, 3], [5.0, 4.0, 6.0]), ([7], [7.0])],
    random_case=odd_pair,
    mistakes={
        m.MEAN_FOR_MEDIAN: lambda y, p: with_mae(np.mean(y - p), y - p),
        m.SIGN_FLIPPED.at(SIGN): lambda y, p: best_shift(p, y),
        m.RESULTS_SWAPPED: lambda y, p: best_shift(y, p)[::-1],
        Mistake(
            "difference-of-medians",
            "중앙값끼리 뺌",
            "실제값의 중앙값에서 예측값의 중앙값을 뺐습니다. 그러면 행끼리의 짝이 사라집니다.",
        ): lambda y, p: with_mae(np.median(y) - np.median(p), y - p),
        Mistake(
            "scored-before-fix",
            "고치기 전의 점수",
            "`shift`는 맞지만 MAE가 고치기 전의 값입니다. `shift`를 더한 예측으로 다시 구하세요.",
        ): lambda y, p: (np.median(y - p), my_mae(y, p)),
        Mistake(
            "shift-subtracted",
            "보정값을 반대로 적용",
            "`shift`는 맞지만 예측값을 반대쪽으로 옮겨 평가했습니다. `shift`는 예측값에 더합니다.",
        ): lambda y, p: (np.median(y - p), my_mae(y, p - np.median(y - p))),
        Mistake(
            "sign-dropped",
            "오차의 부호를 뗌",
            "절대 오차에서 `shift`를 골랐습니다. 부호가 없으면 올릴지 내릴지 알 수 없습니다.",
        ): lambda y, p: with_mae(np.median(misses(y, p)), y - p),
    },
)

PROBLEMS = [WRITE_MAE, BY_HAND, MEANING, READ_PLOT, FIND_BUG, REAL_DATA, SHIFT]
