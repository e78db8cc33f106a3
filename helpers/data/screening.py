"""Judge each column before modelling: is it unusable, an identifier, or the target in disguise?"""

import re
from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

Values: TypeAlias = "pd.Series[Any]"

SAMPLE = 5000  # rows on which leaks are looked for
ID_NAME = re.compile(
    r"번호|학번|사번|순번|연번|아이디|^열1$|^Unnamed|[a-z가-힣]I[dD]$"
    r"|(?i:(?:^|[\W_])(?:id|no|idx|index|key)\.?$)"
)
CODE_NAME = re.compile(r"코드|code$", re.IGNORECASE)
IDENTIFIER = "식별자로 보입니다"
COPY = "누수: 이 열 하나가 종속변수를 거의 그대로 알려 줍니다"
STRONG = "종속변수와의 관계가 두드러집니다. 결과가 나온 뒤에 적는 값이면 누수입니다"
DIVIDES = "값에 따라 종속변수가 거의 겹치지 않게 갈립니다. 결과를 보고 매긴 값이면 누수입니다"
OPERATIONS = {"+": np.add, "−": np.subtract, "×": np.multiply, "÷": np.divide}


def is_number(column: Values) -> bool:
    return column.dtype.kind in "fiub"


def unusable(name: str, column: Values) -> str:
    """Why a model cannot learn from this column whatever the target, or "" if it can."""
    values = column.dropna()
    distinct = values.nunique()
    if column.nunique(dropna=False) < 2:
        return "값이 모두 같거나 비어 있습니다"
    if column.dtype.kind == "M":
        return "날짜는 그대로 모델에 넣지 않습니다"
    whole = is_number(column) and bool((values % 1 == 0).all())
    serial = whole and distinct == len(column) > 0.8 * (float(values.max()) - float(values.min()))
    named = (ID_NAME.search(name) and distinct > min(30, len(column) / 2)) or (
        CODE_NAME.search(name) and distinct > len(column) / 2  # a code that recurs is a category
    )
    if serial or (named and (whole or not is_number(column))):
        return IDENTIFIER
    if not is_number(column) and distinct > max(10, len(values) / 2):
        return "이름이나 메모처럼 거의 행마다 다른 글자입니다"
    return ""


def find_leaks(x: pd.DataFrame, y: Values) -> tuple[dict[str, str], dict[str, str], Values]:
    """Near-certain leaks and doubtful columns, each with its reason, and every strength."""
    rows = np.random.default_rng(0).permutation(len(y))[:SAMPLE]  # also hides the file's order
    x, y = x.iloc[rows], y.iloc[rows]
    outcome = (y.rank().to_frame() if is_number(y) else pd.get_dummies(y)).to_numpy(float)
    strength = pd.Series({name: _strength(x[name], outcome) for name in x}, dtype=float)
    leaks, doubts = {}, {}
    for name, score in strength.items():
        divides = _divides(x[name], y)
        if score >= 0.98 or _same_order(x[name], y) or (divides and score >= 0.3):
            leaks[str(name)] = COPY
        elif divides:
            doubts[str(name)] = DIVIDES
    if is_number(y):
        numbers = x.drop(columns=list(leaks)).select_dtypes("number").astype(float)
        for names, formula in _formulas(numbers, y.to_numpy(float)):
            reason = f"누수: {formula}. 미리 아는 열이 있으면 그것만 되살리세요"
            leaks |= {name: reason for name in names if name not in leaks}
    rest = strength.drop(list(leaks)).sort_values(ascending=False)
    stands_out = len(rest) > 1 and rest.iloc[0] >= max(0.1, 1.5 * rest.iloc[1])
    strong = rest.index[: max(int(stands_out), int((rest >= 0.8).sum()))]
    return leaks, dict.fromkeys(strong, STRONG) | doubts, strength


def _strength(column: Values, outcome: np.ndarray[Any, Any]) -> float:
    """The R² of predicting each row by the mean of the other rows in its category or bin."""
    bins = min(30, int(len(column) ** 0.5))
    if is_number(column) and column.nunique() > bins:
        column = (column.rank(pct=True) * bins).apply(np.ceil)
    codes = column.factorize(use_na_sentinel=False)[0]
    centred = outcome - outcome.mean(axis=0)
    sums = np.column_stack([np.bincount(codes, part) for part in centred.T])
    others = np.maximum(np.bincount(codes) - 1, 1)[codes, None]
    missed = ((centred - (sums[codes] - centred) / others) ** 2).sum()
    return max(0.0, float(1 - missed / (centred**2).sum())) if centred.any() else 0.0


def _same_order(column: Values, y: Values) -> bool:
    """Whether the column is the target in another unit, or rounded."""
    both = column.notna()
    if not (is_number(column) and is_number(y)) or min(column.nunique(), y[both].nunique()) < 10:
        return False
    return bool(abs(column[both].rank().corr(y[both].rank())) >= 0.998)


def _divides(column: Values, y: Values) -> bool:
    """Whether one of the two is the other cut into ranges, as a grade is of a score."""
    values, labels = (y, column) if is_number(y) else (column, y)
    if not is_number(values):
        return False
    codes = labels.factorize(use_na_sentinel=False)[0][np.argsort(values.to_numpy(float))]
    needed, changes = codes.max(), np.count_nonzero(np.diff(codes))
    expected = len(codes) - (np.bincount(codes) ** 2).sum() / len(codes)  # in a random order
    return bool(expected >= 3 * needed + 5 and changes <= needed + 0.02 * expected)


def _formulas(x: pd.DataFrame, y: np.ndarray[Any, Any]) -> Iterator[tuple[list[str], str]]:
    """Columns from which the target is computed: a pair by arithmetic, or any weighted sum."""
    rows = np.flatnonzero(y)[:100]  # zeros would match any product
    values, wanted = x.to_numpy()[rows], y[rows, None]
    paired: set[str] = set()
    for i, first in enumerate(x.columns if len(np.unique(wanted)) >= 5 else []):
        for sign, operation in OPERATIONS.items():
            with np.errstate(all="ignore"):
                result = operation(values[:, [i]], values)
            known = np.isfinite(result).sum(axis=0)
            hits = np.isclose(result, wanted, rtol=2e-3, atol=0).sum(axis=0)
            for second in x.columns[(hits >= 10) & (hits >= 0.9 * known)]:
                paired |= {first, second}
                yield [first, second], f"'{first}' {sign} '{second}' = 종속변수"
    x = x.drop(columns=list(paired)).fillna(0)  # a blank part of a total is usually none
    x = x.loc[:, x.std() > 0]
    if 0 < 2 * x.shape[1] < len(x) and y.std() > 0:
        scaled, goal = ((x - x.mean()) / x.std()).to_numpy(), (y - y.mean()) / y.std()
        weights = np.linalg.lstsq(scaled, goal, rcond=1e-6)[0]
        if np.std(goal - scaled @ weights) < 0.01:
            yield list(x.columns[abs(weights) > 0.01]), "이 열들로 종속변수가 계산됩니다"
