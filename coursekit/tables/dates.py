"""Read dates in their usual spellings by rewriting them as ISO 8601."""

import re
from collections.abc import Iterable

import pandas as pd

from ..language import tr
from .cells import Cells
from .questions import ask

MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
NAME = rf"(?P<month>{'|'.join(MONTHS)})[a-z]{{0,6}}\.?"
WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}\.?,?\s)?"
DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
TIME = (
    r"(?:\s*\([월화수목금토일]\)|\s*[월화수목금토일]요일)?"
    r"(?:(?:T|,?\s+)(?P<before>오전|오후|[AP]M)?\s*(?P<hour>\d\d?)(?::|시\s*)(?P<minute>\d\d?)분?"
    r"(?P<second>:\d\d(?:\.\d+)?)?\s*(?P<after>오전|오후|[AP]M)?\s*(?P<zone>Z|[-+]\d\d:?\d\d)?)?"
)
DAYS = [
    r"(?P<year>\d{4})(?P<gap>[-./]|년)\s*(?P<month>\d\d?)(?:(?P=gap)|월)\s*(?P<day>\d\d?)[.일]?",
    r"(?P<month>\d\d?)(?P<gap>[-./])(?P<day>\d\d?)(?P=gap)(?P<year>\d{4})",
    rf"{WEEKDAY}{DAY}[-\s]{NAME}[-\s](?P<year>\d{{4}})",
    rf"{WEEKDAY}{NAME}\s{DAY},?\s(?P<year>\d{{4}})",
]
SPELLINGS = [re.compile(day + TIME, re.IGNORECASE) for day in DAYS]
YEAR_LAST = SPELLINGS[1]
AFTERNOON = ("오후", "PM")  # untranslated: as people write it
ISO = re.compile(r"\d\d\d\d-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?")


def match_date(cell: str) -> re.Match[str] | None:
    return next(filter(None, (spelling.fullmatch(cell) for spelling in SPELLINGS)), None)


def shows_day_first(columns: Iterable[Cells]) -> bool | None:
    """True for a 31/01/2024 among the cells, False for a 01/31/2024, None for both or neither."""
    cells = (cell for c in columns if c.mostly(YEAR_LAST.fullmatch) for cell in c.distinct)
    pairs = {match.group("month", "day") for match in map(YEAR_LAST.fullmatch, cells) if match}
    orders = {int(a) > 12 for a, b in pairs if (int(a) > 12) != (int(b) > 12)}
    return orders.pop() if len(orders) == 1 else None


def to_dates(name: str, cells: Cells, day_first: bool | None) -> pd.DatetimeIndex:
    """Each row's time, or NaT where it holds none."""
    spelled, zones = cells.distinct, set()
    if not all(map(ISO.fullmatch, cells.shapes.counts())):
        matches = list(map(match_date, cells.distinct))
        zones = {match["zone"] for match in matches if match}
        comparable = len(zones) == 1 or None not in zones
        spelled = [_iso(name, m, day_first) if m and comparable else "" for m in matches]
    dates = pd.to_datetime(spelled, format="ISO8601", utc=len(zones) > 1, errors="coerce")
    return dates[cells.codes]


def _iso(name: str, match: re.Match[str], day_first: bool | None) -> str:
    year, month, day = match.group("year", "month", "day")
    if month.isalpha():
        month = str(MONTHS.index(month.lower()) + 1)
    elif match.re is YEAR_LAST and day_first:
        month, day = day, month
    elif match.re is YEAR_LAST and day_first is None and int(month) != int(day):
        cause = tr(
            "'{name}' 열의 '{cell}'에서 일과 월 중 어느 쪽이 먼저인지 알 수 없습니다.",
            name=name,
            cell=match[0],
        )
        raise ask(cause, "day_first", {tr("일이 먼저이면"): True, tr("월이 먼저이면"): False})
    hour = int(match["hour"] or 0)
    if (half := match["before"] or match["after"]) and hour <= 12:
        hour = hour % 12 + 12 * (half.upper() in AFTERNOON)
    time = f"{hour:02}:{match['minute'] or 0:0>2}{match['second'] or ''}{match['zone'] or ''}"
    return f"{year}-{month:0>2}-{day:0>2} {time}"
