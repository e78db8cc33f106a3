"""Read dates in their usual spellings by rewriting them as ISO 8601."""

import re

import pandas as pd

from .cells import Cells
from .questions import AmbiguousTableError

MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
NAME = rf"(?P<month>(?:{'|'.join(MONTHS)})[a-z]{{0,6}})\.?"
TIME = (
    r"(?:\s*\([월화수목금토일]\)|\s*[월화수목금토일]요일)?"
    r"(?:(?:T|,?\s+)(?P<before>오전|오후|[AP]M)?\s*(?P<hour>\d\d?)(?::|시\s*)(?P<minute>\d\d?)분?"
    r"(?P<second>:\d\d(?:\.\d+)?)?\s*(?P<after>오전|오후|[AP]M)?\s*(?P<zone>Z|[-+]\d\d:?\d\d)?)?"
)
YEAR_FIRST, YEAR_LAST, *NAMED = (
    re.compile(date + TIME, re.IGNORECASE)
    for date in (
        r"(?P<year>\d{4})(?P<gap>[-./]|년)\s*(?P<month>\d\d?)(?:(?P=gap)|월)\s*(?P<day>\d\d?)[.일]?",
        r"(?P<month>\d\d?)(?P<gap>[-./])(?P<day>\d\d?)(?P=gap)(?P<year>\d{4})",
        rf"(?P<day>\d\d?)[- ]{NAME}[- ](?P<year>\d{{4}})",
        rf"{NAME} (?P<day>\d\d?),? (?P<year>\d{{4}})",
    )
)
ISO = re.compile(r"\d\d\d\d-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?")


def match_date(value: str) -> re.Match[str] | None:
    matches = (spelling.fullmatch(value) for spelling in (YEAR_FIRST, YEAR_LAST, *NAMED))
    return next(filter(None, matches), None)


def day_first_evidence(cells: Cells) -> set[bool]:
    """True for a 31/01/2024 among the cells, False for a 01/31/2024."""
    if not any(map(YEAR_LAST.fullmatch, cells.distinct[:20])):
        return set()
    matches = filter(None, map(YEAR_LAST.fullmatch, cells.distinct))
    pairs = {match.group("month", "day") for match in matches}
    return {int(a) > 12 for a, b in pairs if (int(a) > 12) != (int(b) > 12)}


def to_dates(cells: Cells, day_first: bool | None) -> pd.DatetimeIndex:
    """Each row's time, or NaT where it holds none."""
    spelled, zones = cells.distinct, set()
    if not all(map(ISO.fullmatch, cells.shapes.counts())):
        matches = list(map(match_date, cells.distinct))
        zones = {match["zone"] for match in matches if match}
        comparable = len(zones) == 1 or None not in zones
        spelled = [_iso(match, day_first) if match and comparable else "" for match in matches]
    dates = pd.to_datetime(spelled, format="ISO8601", utc=len(zones) > 1, errors="coerce")
    return dates[cells.codes]


def _iso(match: re.Match[str], day_first: bool | None) -> str:
    year, month, day = match.group("year", "month", "day")
    if month.isalpha():
        month = str(MONTHS.index(month[:3].lower()) + 1)
    elif match.re is YEAR_LAST and int(month) != int(day):
        if day_first is None:
            raise AmbiguousTableError(
                f"'{match[0]}'에서 일과 월 중 어느 쪽이 먼저인지 파일만으로는 알 수 없습니다.",
                {"일이 먼저이면": {"day_first": True}, "월이 먼저이면": {"day_first": False}},
            )
        if day_first:
            month, day = day, month
    hour = int(match["hour"] or 0)
    if (half := match["before"] or match["after"]) and hour <= 12:
        hour = hour % 12 + 12 * (half.upper() in ("오후", "PM"))
    time = f"{hour:02}:{match['minute'] or 0:0>2}{match['second'] or ''}{match['zone'] or ''}"
    return f"{year}-{month:0>2}-{day:0>2} {time}"
