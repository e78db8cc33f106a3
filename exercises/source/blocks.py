"""Pointers, set-up cells, inputs and sums that several sets share."""

import numpy as np

STEPS = "7장 「모델링 다섯 단계」"
LEAKS = "15장 「너무 좋은 점수와 데이터 누수」"


def load_october():
    from helpers import load

    october = load("forecast")
    october.head(3)


def load_hotel():
    from helpers import load

    hotel = load("hotel")
    hotel.head(3)


def random_pair(dice):
    size = dice.integer(3, 9)
    return dice.reals(-20, 90, size), dice.reals(-20, 90, size)


def misses(y_true, y_pred):
    return np.abs(np.subtract(y_true, y_pred))


def sse_by_loop(actual, predicted):
    return sum((float(a) - float(p)) ** 2 for a, p in zip(actual, predicted, strict=True))


def by_weather(october, summary):
    return october.eval("대여량 - 예측").groupby(october["날씨"]).agg(summary)
