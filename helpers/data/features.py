"""독립변수를 고릅니다. 종속변수와의 관계는 학습용에서만 봅니다."""

import numpy as np
import pandas as pd

from coursekit.evidence.leaks import cut_from, formulas, renamings
from coursekit.evidence.measures import Values, binned, explained, is_number, outcome
from coursekit.evidence.times import is_counter
from coursekit.language import later, tr

from .study import Study, by_reason, quoted

SAMPLE = 5000  # training rows on which columns are measured
TELLING = later("종속변수를 거의 그대로 알려 줍니다. 결과가 나온 뒤에 적는 값이면 누수입니다")


def unusable(column: Values) -> str:
    """종속변수가 무엇이든 이 열로는 배울 수 없는 이유. 배울 수 있으면 빈 문자열입니다."""
    distinct = column.nunique()
    if distinct + column.hasnans < 2:
        return tr("값이 모두 같거나 비어 있습니다")
    if distinct == len(column) and is_counter(column):
        return tr("행마다 하나씩 매긴 번호(식별자)입니다")
    if column.dtype.kind == "O" and distinct > max(10, column.count() / 2):
        return tr("이름이나 메모처럼 거의 행마다 다른 글자입니다")
    return ""


def as_feature(column: Values) -> Values:
    """숫자는 실수로, 날짜는 첫 날짜부터 지난 날수로, 나머지는 글자로 바꿉니다."""
    if column.dtype.kind in "Mm":
        return pd.Series((column - column.min()) / pd.Timedelta(days=1))
    if is_number(column):
        return column.astype(float)
    return column.astype(str).astype(object).where(column.notna(), tr("(빈칸)"))


def screen(study: Study, keep: list[str]) -> list[str]:
    """종속변수가 그대로 계산되는 열은 빼서 반환하고, 그에 가까운 열은 물어볼 것으로 적어 둡니다."""
    rows = np.random.default_rng(0).permutation(study.split.train)[:SAMPLE]
    x, y = study.x.iloc[rows], study.y.iloc[rows]
    target, bins = outcome(y), min(30, int(len(rows) ** 0.5))
    strength = {name: explained(binned(x[name], bins), target, chance=1) for name in x}
    study.strength = pd.Series(strength, dtype=float)
    for names, formula in formulas(x, y) if study.regression else renamings(x, y):
        reason = tr("누수: {formula}. 미리 아는 열이 있으면 그것만 되살리세요", formula=formula)
        study.left_out |= {n: reason for n in names if n not in keep and n not in study.left_out}
        if set(names) <= set(keep):
            study.doubts |= dict.fromkeys(
                names, tr("KEEP에 적어서 쓰지만 누수 같습니다: {formula}", formula=formula)
            )
    study.x = study.x.drop(columns=list(study.left_out), errors="ignore")
    if study.x.empty:
        lines = [tr("독립변수로 쓸 열이 없습니다. 써도 되는 열은 KEEP에 적으세요.")]
        raise ValueError("\n- ".join(lines + by_reason(study.left_out)))
    for name in study.x.columns.difference(keep, sort=False):
        graded = strength[name] >= 0.3 and (cut_from(x[name], y) or cut_from(y, x[name]))
        if strength[name] >= 0.95 or graded:
            study.doubts[name] = tr(TELLING)
    return [name for name in x.columns if name in study.left_out]


def add_calendar(study: Study, dates: Values) -> None:
    """날짜에서 되풀이되는 부분인 시각, 요일, 월을 독립변수에 더합니다."""
    parts: dict[str, Values] = {tr("시각"): dates.dt.hour}
    if dates.dt.day.nunique() > 1:
        parts[tr("요일")] = dates.dt.day_of_week.map(
            dict(enumerate(tr("월,화,수,목,금,토,일").split(",")))
        )
    if dates.max() - dates.min() >= pd.Timedelta(days=700):
        months = tr("1월,2월,3월,4월,5월,6월,7월,8월,9월,10월,11월,12월").split(",")
        parts[tr("월")] = dates.dt.month.map(dict(enumerate(months, 1)))
    known = {binned(column, 24).tobytes() for _, column in study.x.head(2000).items()}
    added = {
        tr("{name}의 {part}", name=dates.name, part=part): as_feature(values)
        for part, values in parts.items()
        if values.nunique() > 1 and binned(values.head(2000), 24).tobytes() not in known
    }
    if added:
        study.x = study.x.assign(**added)
        study.notes.append(tr("날짜에서 꺼내 독립변수에 더한 열: {names}", names=quoted(added)))
