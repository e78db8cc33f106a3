"""학습자의 표를 모델에 넣기 전에 점검하고, 학습용과 평가용으로 나눕니다."""

import difflib
from collections.abc import Sequence
from typing import Any

import pandas as pd

from coursekit.evidence import splitting, times
from coursekit.language import tr

from . import challenges, features
from .cleaning import usable_rows, without
from .study import Study, continued, counted, quoted

TASKS = {"회귀": "regression", "분류": "classification"}  # untranslated: both spellings are read
MIN_ROWS = 20
MIN_STEPS = 8  # distinct times, from which a sorted table is split by time unasked


def inspect_table(
    table: pd.DataFrame,
    target: str,
    *,
    task: str | None = None,
    drop: str | Sequence[str] = (),
    keep: str | Sequence[str] = (),
    time: str | Sequence[str] | None = "auto",
    group: str | None = "auto",
) -> Study:
    """쓸 수 없는 행과 열을 걸러 내고 학습용과 평가용을 나눕니다.

    - task: "회귀" 또는 "분류". 주지 않으면 글자이거나 값이 둘뿐인 종속변수를 분류로 봅니다.
    - drop: 예측하는 순간에 모르는 열. keep: 점검이 빼거나 의심해도 쓸 열
    - time: 시간 순서를 담은 열. ["연도", "월"]처럼 여럿이어도 됩니다.
    - group: 여러 행에 나오는 사람이나 물건을 가리키는 열. 처음 보는 대상으로 평가합니다.

    time과 group에서 None은 "그런 것은 없다", "auto"는 "모르겠다"는 답입니다.
    모르겠다고 하면 `conclude`가 표에서 찾은 더 어려운 방법으로도 나누어 시험합니다.
    """
    if task not in (None, *TASKS, *TASKS.values()):
        raise ValueError(
            tr('TASK에는 "회귀", "분류", None 가운데 하나를 적으세요. 받은 값: {task!r}', task=task)
        )
    attrs, table = table.attrs, table.rename(columns=str).reset_index(drop=True)
    table.attrs = {}  # pandas copies them at each operation
    (target,) = _names(table, "TARGET", [target])
    drop, keep = _names(table, "DROP", drop), _names(table, "KEEP", keep)
    clock = _names(table, "TIME", None if time == "auto" else time)
    owner = _names(table, "GROUP", None if group == "auto" else group)
    if len(owner) > 1 or target in clock + owner:
        raise ValueError(tr("TIME과 GROUP에는 종속변수가 아닌 열을, GROUP에는 하나만 적으세요."))

    study = Study(group=owner[0] if owner else None)
    table = usable_rows(study, table, target, TASKS.get(str(task), task), attrs)
    y, table = table[target], table.drop(columns=target)
    for name in table.columns.difference(owner):
        table[name] = times.as_dates(table[name])
    dated = times.calendars(table)
    if time == "auto" and not owner:
        clock = _followed(table, dated)
    if clock:
        table = _in_order(study, table, clock)
    study.y = _checked(study, y[table.index])
    _choose_columns(study, table, drop, keep)
    _split(study, table, clock)
    leaks = features.screen(study, keep)
    dates = table.select_dtypes("datetime").columns
    for name in dates.intersection(clock or sum(dated, [])).difference(drop)[:1]:
        features.add_calendar(study, table[name])

    if group == "auto":
        study.challenges += challenges.new_groups(
            study, table.drop(columns=[*clock, *dates, *leaks])
        )
    elif owner and clock:
        codes = splitting.owner_codes(table[owner[0]])
        study.challenges.append(challenges.group_challenge(owner[0], codes))
    if time == "auto" and not clock:
        study.challenges += challenges.later_rows(study, table, dated)
    _ask(study, clock, time == "auto", group == "auto")
    return study


def _names(table: pd.DataFrame, setting: str, given: Any) -> list[str]:
    """A setting as a list of columns that exist."""
    listed = given if pd.api.types.is_list_like(given) else [] if given in (None, "") else [given]
    names = list(dict.fromkeys(map(str, listed)))
    for name in names:
        if name not in table.columns:
            known = {column.casefold(): column for column in table.columns}
            near = difflib.get_close_matches(name.casefold(), known, n=1, cutoff=0.4)
            advice = tr(" 혹시 '{name}'인가요?", name=known[near[0]]) if near else ""
            found = quoted(table.columns, 50)
            raise ValueError(
                tr(
                    "{setting}에 적은 {name!r} 열이 없습니다.{advice}\n있는 열: {found}",
                    setting=setting,
                    name=name,
                    advice=advice,
                    found=found,
                )
            )
    return names


def _followed(table: pd.DataFrame, dated: list[list[str]]) -> list[str]:
    """The calendar in whose order the file was written, if there is one."""
    orders = [times.steps(table[names]) for names in dated]
    scores = [times.sortedness(order) * (len(set(order)) >= MIN_STEPS) for order in orders]
    return dated[scores.index(max(scores))] if max(scores, default=0) >= times.IN_ORDER else []


def _in_order(study: Study, table: pd.DataFrame, clock: list[str]) -> pd.DataFrame:
    order = pd.Series(times.steps(table[clock]), table.index)
    if not (order >= 2).any():
        raise ValueError(
            tr(
                "TIME에 적은 {names} 열에는 앞뒤를 가릴 날짜나 숫자가 세 가지도 없습니다. "
                '["연도", "월"]처럼 더 잘게 나누는 열을 함께 적거나 TIME = None으로 바꾸세요.',
                names=quoted(clock),
            )
        )
    study.time = clock if len(clock) > 1 else clock[0]
    table = without(
        study, table, order < 0, tr("{names} 값으로 순서를 알 수 없음", names=quoted(clock))
    )
    return table.loc[order[table.index].sort_values(kind="stable").index]


def _checked(study: Study, y: "pd.Series[Any]") -> "pd.Series[Any]":
    lost = "".join("\n" + tr("뺀 행 - {line}", line=line) for line in counted(study.dropped))
    if len(y) < MIN_ROWS:
        raise ValueError(
            tr(
                "쓸 수 있는 행이 {rows}개뿐입니다. {least}행은 필요합니다.{lost}",
                rows=len(y),
                least=MIN_ROWS,
                lost=lost,
            )
        )
    if y.nunique() < 2:
        raise ValueError(
            tr(
                "'{name}' 열의 값이 한 가지뿐이라 예측할 것이 없습니다.{lost}",
                name=y.name,
                lost=lost,
            )
        )
    return y


def _choose_columns(study: Study, table: pd.DataFrame, drop: list[str], keep: list[str]) -> None:
    reasons = {name: features.unusable(table[name]) for name in table.columns}
    if study.time:
        first = study.time if isinstance(study.time, str) else study.time[0]
        reasons[first] = tr("순서를 정하는 데 씁니다") if table[first].dtype.kind == "O" else ""
    if study.group:
        reasons[study.group] = tr("묶음을 정하는 데 씁니다")
    reasons |= dict.fromkeys(keep, "") | dict.fromkeys(drop, tr("DROP에 적었습니다"))
    study.left_out = {name: reasons[name] for name in table.columns if reasons[name]}
    used = table.drop(columns=list(study.left_out))
    study.x = pd.DataFrame({name: features.as_feature(used[name]) for name in used}, table.index)
    if dates := list(used.select_dtypes("datetime")):
        study.notes.append(
            tr("첫 날짜부터 지난 날수로 바꾸어 쓰는 열: {names}", names=quoted(dates))
        )
    if len(gaps := used.isna().sum().loc[lambda count: count > 0]):
        study.notes.append(
            tr(
                "빈칸이 있는 열: {names} (최대 {most:,}칸)",
                names=quoted(gaps.index),
                most=gaps.max(),
            )
        )


def _split(study: Study, table: pd.DataFrame, clock: list[str]) -> None:
    if clock:
        split = splitting.split_times(times.steps(table[clock]))
        start = " ".join(str(table[name].iloc[split.test[0]]) for name in clock)
        start = start.removesuffix(" 00:00:00")
        study.how = tr(
            "{names} 순서로 나누었고, {start}부터가 평가용입니다.", names=quoted(clock), start=start
        )
    elif study.group:
        split = splitting.split_groups(splitting.owner_codes(table[study.group]), study.y)
        study.how = tr(
            "'{name}' 값이 같은 행은 한쪽에만 두고, 무작위로 나누었습니다.", name=study.group
        )
    else:  # rows that differ only in a column left out, such as their number, stay together
        twins = splitting.row_codes(pd.concat([study.x, study.y], axis=1))
        split = splitting.split_groups(twins, study.y)
        study.how = tr("무작위로 나누었습니다.")
    folds = [fold for fold in split.folds if study.y.iloc[split.train[fold[0]]].nunique() > 1]
    if not folds or not len(split.test):
        raise ValueError(
            tr(
                "{how} 그런데 학습용에 '{name}' 값이 두 가지도 없거나 평가용이 비었습니다. "
                "행을 더 모으세요. TIME이나 GROUP이 해당하지 않는 표라면 None을 적으세요.",
                how=study.how,
                name=study.y.name,
            )
        )
    study.split = split._replace(folds=folds)


def _ask(study: Study, clock: list[str], ask_time: bool, ask_group: bool) -> None:
    """The three things that no file tells, with what the values suggest."""
    used = quoted(study.x.columns, 30)
    study.questions = [
        tr(
            "예측하는 순간에 모르는 열이 있나요? 있으면 DROP에 적으세요.\n  쓰는 열: {used}",
            used=used,
        )
    ]
    for ordered, unanswered, question in [
        (True, ask_time, tr("행이 시간을 따라 쌓였나요? TIME에 그 열이나 None을 적으세요.")),
        (False, ask_group, tr("한 대상이 여러 행에 나오나요? GROUP에 그 열이나 None을 적으세요.")),
    ]:
        whom = [test.whom for test in study.challenges if test.ordered == ordered]
        hint = tr("값에서는 그런 흔적을 찾지 못했습니다.")
        if ordered and clock:
            hint = tr(
                "행이 {names} 순서로 놓여 있어서, 그렇다고 보고 나누었습니다.", names=quoted(clock)
            )
        elif whom:
            hint = (
                tr("순서가 가까운 행끼리 종속변수가 닮았습니다.")
                if ordered
                else tr("값이 같은 행끼리 종속변수가 닮았습니다.")
            )
            hint += " " + tr("답이 없으면 {whom}에서도 시험합니다.", whom=whom[0])
        if unanswered:
            study.questions.append(continued(question, hint))
