"""평가할 수 없는 행을 빼고, 종속변수를 회귀나 분류에 맞게 바꿉니다."""

from typing import Any

import numpy as np
import pandas as pd

from coursekit.evidence.measures import Values, is_number
from coursekit.evidence.splitting import row_codes
from coursekit.evidence.times import as_dates
from coursekit.language import later, tr
from coursekit.tables.values import typed

from .study import Study, n_rows, quoted

MIN_CLASS_ROWS = 5
MOST_LABELS = 50
SKIPPED = {
    "title": later("제목 {rows}"),
    "blank": later("빈 행 {rows}"),
    "note": later("주석 {rows}"),
    "total": later("합계 {rows}"),
    "header": later("되풀이된 열 이름 {rows}"),
    "units": later("단위 {rows}"),
}


def without(study: Study, table: pd.DataFrame, rows: Values, reason: str) -> pd.DataFrame:
    """`rows`가 참인 행을 빼고, 몇 행을 왜 뺐는지 적어 둡니다."""
    if not rows.any():
        return table
    study.dropped[reason] = study.dropped.get(reason, 0) + int(rows.sum())
    return table[~rows].copy()


def usable_rows(
    study: Study, table: pd.DataFrame, target: str, task: str | None, attrs: dict[Any, Any]
) -> pd.DataFrame:
    """중복된 행과 종속변수가 없는 행을 뺀 표. `attrs`는 `read_table`이 남긴 기록입니다."""
    if skipped := attrs.get("skipped_counts"):
        counts = (tr(SKIPPED[why], rows=n_rows(count)) for why, count in skipped.items())
        study.notes.append(tr("파일을 읽을 때 이미 건너뛴 행: {counts}", counts=", ".join(counts)))
    if table.shape[1] > 1 and pd.Index(row_codes(table.drop(columns=target))).has_duplicates:
        table = without(study, table, table.duplicated(), tr("모든 칸이 앞의 행과 같음(중복)"))
    table = table.replace({name: [np.inf, -np.inf] for name in table.select_dtypes(float)}, np.nan)
    table = without(study, table, table[target].isna(), tr("종속변수가 비어 있음"))
    for name, words in attrs.get("strays", {}).items():
        labels = name == target and task == "classification"
        if name in table and not labels and as_dates(table[name]).dtype.kind != "M":
            table[name] = typed(table[name])
            fate = tr("그대로 둡니다") if table[name].dtype.kind == "O" else tr("결측값으로 봅니다")
            study.notes.append(
                tr(
                    "'{name}' 열에 섞인 글자 {words} → {fate}.",
                    name=name,
                    words=quoted(words),
                    fate=fate,
                )
            )
    table = without(study, table, table[target].isna(), tr("종속변수가 숫자가 아님"))
    return _with_task(study, table, target, task)


def _with_task(study: Study, table: pd.DataFrame, target: str, task: str | None) -> pd.DataFrame:
    y, distinct = table[target], table[target].nunique()
    if y.dtype.kind == "M" or (task == "regression" and not is_number(y)):
        raise ValueError(
            tr("'{target}' 열은 숫자가 아니어서 회귀의 종속변수로 쓸 수 없습니다.", target=target)
        )
    if is_number(y) and task is None and 3 <= distinct <= 10:
        study.notes.append(
            tr(
                '종속변수가 {distinct}가지 숫자뿐입니다. 종류라면 TASK = "분류"입니다.',
                distinct=distinct,
            )
        )
    if task == "regression" or (task is None and is_number(y) and distinct != 2):
        return table.astype({target: float})
    if distinct > min(MOST_LABELS, max(2, len(y) / 2)):
        raise ValueError(
            tr(
                "'{target}' 열은 {rows:,}행에 값이 {distinct:,}가지여서 분류할 수 없습니다(예: "
                "{examples}). 수량이라면 파일에서 단위 같은 글자를 지우고 회귀로 푸세요. "
                "종류라면 {most}가지 이하로 묶으세요.",
                target=target,
                rows=len(y),
                distinct=distinct,
                examples=quoted(y.unique()[:3]),
                most=MOST_LABELS,
            )
        )
    table[target] = labels = y.astype(str).str.removesuffix(".0" * is_number(y)).astype(object)
    rare = labels.map(labels.value_counts()) < MIN_CLASS_ROWS
    reason = tr(
        "{least}행이 안 되는 클래스({names})",
        least=MIN_CLASS_ROWS,
        names=quoted(labels[rare].unique()),
    )
    return without(study, table, rare, reason)
