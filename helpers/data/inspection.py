"""학습자의 표를 모델에 넣기 전에 점검하고, 무엇을 왜 뺐는지 적어 둡니다."""

import difflib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from coursekit.tables.values import typed

from . import screening, splitting
from .screening import Values, is_number

MIN_ROWS, MIN_CLASS_ROWS, MAX_CLASSES = 20, 5, 50
LISTED = 8  # names in one line
ORDERED = (
    "이웃한 행끼리 종속변수가 비슷합니다. 종류나 크기로 정렬한 표라면 괜찮습니다. "
    "시간 순서로 쌓인 표라면 날짜나 순번이 담긴 열을 TIME에 적으세요."
)
SKIPPED = {
    "title": "읽을 때 건너뛴 제목",
    "units": "읽을 때 건너뛴 단위 행",
    "blank": "읽을 때 건너뛴 빈 행",
    "note": "읽을 때 건너뛴 주석",
    "total": "읽을 때 건너뛴 합계",
    "header": "읽을 때 건너뛴 되풀이된 열 이름",
}


@dataclass
class Study:
    """`inspect_table`의 결과. `print`하면 점검한 내용을 읽을 수 있습니다."""

    x: pd.DataFrame = field(init=False)
    y: Values = field(init=False)
    split: splitting.Split = field(init=False)
    strength: Values = field(init=False)  # 열 하나만으로 종속변수를 설명하는 정도, 0부터 1
    time: str | None = None
    dropped: dict[str, int] = field(default_factory=dict)  # 까닭: 행 수
    left_out: dict[str, str] = field(default_factory=dict)  # 열: 까닭
    doubts: dict[str, str] = field(default_factory=dict)  # 열: 까닭
    notes: list[str] = field(default_factory=list)
    how: str = ""  # 학습용과 평가용을 나눈 방법

    @property
    def regression(self) -> bool:
        return is_number(self.y)

    def __repr__(self) -> str:
        sections = {
            f"뺀 행 {sum(self.dropped.values()):,}개": _counted(self.dropped),
            f"뺀 열 {len(self.left_out)}개 (되살리려면 KEEP)": by_reason(self.left_out, None),
            "쓰지만 확인할 열 (빼려면 DROP)": by_reason(self.doubts),
            "알아 둘 것": self.notes,
        }
        task = "회귀" if self.regression else "분류"
        head = f"'{self.y.name}' {task}: {len(self.y):,}행, 독립변수 {self.x.shape[1]}개를 씁니다."
        parts = ("\n- ".join([f"[{title}]", *lines]) for title, lines in sections.items() if lines)
        return "\n\n".join([head, *parts])


def by_reason(reasons: dict[str, str], limit: int | None = LISTED) -> list[str]:
    return [
        f"{quoted([name for name in reasons if reasons[name] == reason], limit)} → {reason}"
        for reason in dict.fromkeys(reasons.values())
    ]


def quoted(names: Any, limit: int | None = LISTED) -> str:
    shown = [f"'{name}'" for name in list(names)[:limit]]
    return ", ".join(shown) + f" 외 {len(names) - len(shown)}개" * (len(names) > len(shown))


def _counted(dropped: dict[str, int]) -> list[str]:
    return [f"{reason}: {count:,}행" for reason, count in dropped.items()]


def _drop(study: Study, table: pd.DataFrame, rows: Values, reason: str) -> pd.DataFrame:
    if rows.any():
        study.dropped[reason] = int(rows.sum())
    return table[~rows].copy()


def inspect_table(
    table: pd.DataFrame,
    target: str,
    *,
    task: str | None = None,
    drop: str | Sequence[str] = (),
    keep: str | Sequence[str] = (),
    time: str | None = "auto",
    group: str | None = "auto",
) -> Study:
    """쓸 수 없는 행과 열, 식별자, 누수를 걸러 내고 학습용과 평가용을 나눕니다.

    - task: "회귀" 또는 "분류". 주지 않으면 글자이거나 값이 둘뿐인 종속변수를 분류로 봅니다.
    - drop, keep: 점검 결과와 상관없이 뺄 열과 쓸 열
    - time: 시간 순서를 담은 열. None이면 무작위로 나눕니다.
    - group: 값이 같은 행을 한쪽에만 둘 열(고객 번호 등). 적으면 무작위로 나눕니다.
    """
    drop, keep = ([names] if isinstance(names, str) else list(names) for names in (drop, keep))
    if task not in (None, "회귀", "분류"):
        raise ValueError(f'TASK에는 "회귀", "분류", None 가운데 하나를 적으세요. 받은 값: {task!r}')
    attrs, table = table.attrs, table.rename(columns=str).reset_index(drop=True)
    table.attrs = {}  # pandas copies them at each operation
    named = {"TARGET": [target], "DROP": drop, "KEEP": keep}
    named |= {key: [n] for key, n in [("TIME", time), ("GROUP", group)] if n and n != "auto"}
    for setting, names in named.items():
        for name in names:
            _require_column(table, name, setting)
    study = Study(dropped={SKIPPED[why]: n for why, n in attrs.get("skipped_counts", {}).items()})
    table = _usable_rows(study, table, target, task, attrs.get("strays", {}))

    dated = pd.DataFrame({name: splitting.as_dates(name, table[name]) for name in table.columns})
    if group not in ("auto", None):
        if time not in ("auto", None):
            raise ValueError("TIME과 GROUP은 함께 쓸 수 없습니다. 하나에만 열 이름을 적으세요.")
        time = None
    study.time = splitting.find_time(dated.drop(columns=target)) if time == "auto" else time
    if study.time:
        if not (is_number(dated[study.time]) or dated[study.time].dtype.kind == "M"):
            raise ValueError(f"TIME에 적은 '{study.time}' 열이 날짜나 숫자가 아닙니다.")
        table[study.time] = dated[study.time]
        table = _drop(study, table, table[study.time].isna(), f"'{study.time}' 값이 없음")
        table = table.sort_values(study.time, kind="stable")
    study.y = _checked_target(study, table[target])
    _choose_columns(study, table.drop(columns=target), drop, keep)
    if study.time:
        _split_by_time(study, table[study.time])
    else:
        _split_at_random(study, table, group)
    _require_variety(study)
    return study


def _require_column(table: pd.DataFrame, name: Any, setting: str) -> None:
    if name not in list(table.columns):
        names = {column.casefold(): column for column in table.columns}
        near = difflib.get_close_matches(str(name).casefold(), names, n=1, cutoff=0.4)
        advice = f" 혹시 '{names[near[0]]}'인가요?" if near else ""
        found = quoted(table.columns, 50)
        raise ValueError(f"{setting}에 적은 {name!r} 열이 없습니다.{advice}\n있는 열: {found}")


def _usable_rows(
    study: Study, table: pd.DataFrame, target: str, task: str | None, strays: dict[str, list[str]]
) -> pd.DataFrame:
    """The table without copied rows and rows that cannot be scored, its target typed."""
    copies = table.duplicated()
    if copies.any() and splitting.repeats_by_chance(table):
        study.notes.append(
            f"똑같은 행 {copies.sum():,}개는 값의 가짓수가 적어 우연히 겹칠 만하므로 둡니다."
        )
    else:
        table = _drop(study, table, copies, "모든 칸이 앞의 행과 같음(중복)")
    table = table.mask(table.isin([np.inf, -np.inf]))
    table = _drop(study, table, table[target].isna(), "종속변수가 비어 있음")
    for name, words in strays.items():
        if name in table and not (name == target and task == "분류"):
            table[name] = typed(table[name])
            fate = "그대로 둡니다" if table[name].dtype.kind == "O" else "결측값으로 봅니다"
            study.notes.append(f"'{name}' 열에 섞인 글자 {quoted(words)} → {fate}.")
    table = _drop(study, table, table[target].isna(), "종속변수가 숫자가 아님")

    y, distinct = table[target], table[target].nunique()
    if y.dtype.kind == "M" or (task == "회귀" and not is_number(y)):
        raise ValueError(f"'{target}' 열은 숫자가 아니어서 회귀의 종속변수로 쓸 수 없습니다.")
    if is_number(y) and task is None and 2 <= distinct <= 10:
        other = '수량이면 TASK = "회귀"' if distinct == 2 else '종류를 뜻하면 TASK = "분류"'
        study.notes.append(f"종속변수가 {distinct}가지 숫자뿐입니다. {other}로 바꾸세요.")
    if task == "회귀" or (task is None and is_number(y) and distinct != 2):
        return table.astype({target: float})
    if distinct > min(MAX_CLASSES, max(2, len(y) / 2)):
        raise ValueError(
            f"'{target}' 열은 {len(y):,}행에 값이 {distinct:,}가지여서 분류할 수 없습니다"
            f"(예: {quoted(y.unique()[:3])}). 수량이라면 파일에서 단위 같은 글자를 지우고 회귀로 "
            f"푸세요. 종류라면 {MAX_CLASSES}가지 이하로 묶으세요."
        )
    table[target] = labels = y.astype(str).str.removesuffix(".0" * is_number(y)).astype(object)
    rare = labels.map(labels.value_counts()) < MIN_CLASS_ROWS
    reason = f"{MIN_CLASS_ROWS}행이 안 되는 클래스({quoted(labels[rare].unique())})"
    return _drop(study, table, rare, reason)


def _checked_target(study: Study, y: Values) -> Values:
    lost = "".join(f"\n뺀 행 - {line}" for line in _counted(study.dropped))
    if len(y) < MIN_ROWS:
        raise ValueError(f"쓸 수 있는 행이 {len(y)}개뿐입니다. {MIN_ROWS}행은 필요합니다.{lost}")
    if y.nunique() < 2:
        raise ValueError(f"'{y.name}' 열의 값이 한 가지뿐이라 예측할 것이 없습니다.{lost}")
    return y


def _choose_columns(study: Study, table: pd.DataFrame, drop: list[str], keep: list[str]) -> None:
    reasons = {name: screening.unusable(name, table[name]) for name in table.columns}
    if study.time in reasons:
        reasons[study.time] = "시간 순서를 정하는 데 씁니다"
    reasons |= dict.fromkeys(keep, "") | dict.fromkeys(drop, "DROP에 적었습니다")
    x = pd.DataFrame({n: _as_feature(table[n]) for n in reasons if not reasons[n]}, table.index)
    leaks, doubts, study.strength = screening.find_leaks(x, study.y)
    reasons |= {name: reason for name, reason in leaks.items() if name not in keep}
    study.left_out = {name: reasons[name] for name in table.columns if reasons[name]}
    study.x = x.drop(columns=list(study.left_out), errors="ignore")
    doubts = {name: why for name, why in doubts.items() if name not in keep}
    doubts |= dict.fromkeys(leaks, "누수로 보이지만 KEEP에 적어서 씁니다")
    study.doubts = {name: why for name, why in doubts.items() if name in study.x}
    if len(gaps := table[study.x.columns].isna().sum().loc[lambda count: count > 0]):
        study.notes.append(f"빈칸이 있지만 쓰는 열: {quoted(gaps.index)} (최대 {gaps.max():,}칸)")
    if study.time in table and study.time not in drop and table[study.time].dtype.kind == "M":
        _add_calendar(study, table[study.time])
    if study.x.empty:
        lines = ["독립변수로 쓸 열이 없습니다. 써도 되는 열은 KEEP에 적으세요."]
        raise ValueError("\n- ".join(lines + by_reason(study.left_out)))


def _as_feature(column: Values) -> Values:
    """Numbers as floats, dates as days since 1970, and the rest as text."""
    if column.dtype.kind == "M":
        return (column.dt.tz_localize(None) - pd.Timestamp(0)) / pd.Timedelta(days=1)
    if is_number(column):
        return column.astype(float)
    return column.astype(str).astype(object).where(column.notna(), "(빈칸)")


def _add_calendar(study: Study, times: Values) -> None:
    """The parts of a date that come round again in the test period."""
    for name in list(study.doubts):  # the calendar is known in advance
        if any((study.x[name] == part).all() for part in (times.dt.hour, times.dt.month)):
            del study.doubts[name]
    parts: dict[str, Values] = {"시각": times.dt.hour.astype(float)}
    if times.dt.day.nunique() > 1:
        parts["요일"] = times.dt.day_of_week.map(dict(enumerate("월화수목금토일"))).astype(object)
    if times.max() - times.min() >= pd.Timedelta(days=730):
        parts["월"] = times.dt.month.astype(str).astype(object) + "월"
    new = [part for part in parts if parts[part].nunique() > 1 and part not in study.x]
    if added := {f"{times.name}의 {part}": parts[part] for part in new}:
        study.x = study.x.assign(**added)
        study.notes.append(f"날짜에서 꺼내 독립변수에 더한 열: {quoted(added)}")


def _split_by_time(study: Study, times: Values) -> None:
    study.split = splitting.split_times(times)
    start = str(times.iloc[study.split.test[0]]).removesuffix(" 00:00:00")
    study.how = f"'{study.time}' 순서로 나누었고, {start}부터가 평가용입니다."


def _split_at_random(study: Study, table: pd.DataFrame, group: str | None) -> None:
    if group == "auto":
        ids = [n for n in study.left_out if screening.unusable(n, table[n]) == screening.IDENTIFIER]
        group = next((name for name in ids if table[name].dropna().duplicated().any()), None)
    groups = splitting.twin_groups(study.x, study.y, table[group] if group else None)
    study.split = splitting.split_groups(groups, study.y)
    study.how = "무작위로 나누었습니다."
    if twins := int((np.bincount(groups)[groups] > 1).sum()):
        same = f"'{group}' 값이나 독립변수가" if group else "독립변수가"
        study.how += f" {same} 같은 행끼리는 한쪽에만 두었습니다({twins:,}행)."
    ranks = study.y.rank().to_numpy()
    if np.corrcoef(ranks, np.roll(ranks, 1))[0, 1] > max(0.3, 3 / len(ranks) ** 0.5):
        study.notes.append(ORDERED)


def _require_variety(study: Study) -> None:
    """Keep the folds that have something to learn, and refuse a split that cannot be scored."""
    train, test, folds, _ = study.split
    folds = [fold for fold in folds if study.y.iloc[train[fold[0]]].nunique() > 1]
    if not folds or study.y.iloc[test].nunique() < 2:
        raise ValueError(
            f"{study.how} 그런데 학습용이나 평가용에서 '{study.y.name}' 값이 한 가지뿐이라 "
            "채점할 수 없습니다. 행을 더 모으거나 TIME, GROUP을 바꾸세요."
        )
    study.split = study.split._replace(folds=folds)
