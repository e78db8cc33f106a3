"""한 그룹 안의 값이 얼마나 뒤섞여 있는지 잽니다. 값이 모두 같으면 0입니다."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from coursekit.inputs import Floats, encode, numbers
from coursekit.language import tr


def rss(values: ArrayLike) -> float:
    """잔차 제곱합. 모든 값을 그룹의 평균으로 예측했을 때 남는 제곱 오차의 합입니다."""
    y = numbers(values, tr("값(values)"))
    residuals = y - y[0]  # so that equal values give exactly 0
    residuals -= residuals.mean()
    return float(np.square(residuals, out=residuals).sum())


def proportions(labels: ArrayLike) -> Floats:
    """클래스마다 차지하는 비율을 구합니다."""
    codes = encode(labels, tr("클래스(labels)"))
    return np.bincount(codes) / len(codes)


def gini(labels: ArrayLike) -> float:
    """지니 불순도. 하나를 뽑았다 돌려놓고 다시 뽑았을 때 클래스가 서로 다를 확률입니다."""
    p = proportions(labels)
    return float(1 - (p**2).sum())


def entropy(labels: ArrayLike) -> float:
    """엔트로피. 하나를 뽑았을 때 어느 클래스일지 불확실한 정도를 비트 단위로 반환합니다."""
    p = proportions(labels)
    return float((p * np.log2(1 / p)).sum())
