"""Rewrite English months and quarters, whose numbers do not come in order of size."""

import re

from ..tables.dates import MONTHS

# Whole names only: Mary and Decaf are no months.
NAME = (
    r"(?P<name>jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?"
    r"|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)\.?"
)
YEAR = r"(?P<year>(19|20)\d\d)"
FORMS = [
    rf"(?P<day>\d\d?)[- ]{NAME}[- ](?P<year>\d\d)",  # 5-Jan-24
    rf"{NAME}-(?P<year>\d\d)",  # Jan-24, as Excel writes a month
    rf"{NAME}\W+{YEAR}",
    rf"{YEAR}\W+{NAME}",
    rf"{NAME}( (?P<day>\d\d?))?",
    rf"(?P<day>\d\d?)[- ]{NAME}",
    rf"(?P<month>0?[1-9]|1[0-2])/{YEAR}",
    rf"(?P<part>[QH]\d|\d[QH])\W*{YEAR}",
]
PERIODS = [re.compile(form, re.IGNORECASE) for form in FORMS]
CENTURY_TURNS = 69  # as in strptime: 69 is 1969, and 68 is 2068


def year_first(text: str) -> str:
    """Jan 2024 as 2024-01, Q3 2021 as 2021-Q3, and March as 03. Other text stays as it is."""
    match = next(filter(None, (period.fullmatch(text) for period in PERIODS)), None)
    if match is None:
        return text
    found = match.groupdict("")
    year, name = found.get("year", ""), found.get("name", "")
    if len(year) == 2:
        year = ("20" if int(year) < CENTURY_TURNS else "19") + year
    month = str(MONTHS.index(name[:3].casefold()) + 1) if name else found.get("month")
    parts = year, found.get("part"), month, found.get("day")
    return "-".join(part.zfill(2) for part in parts if part)
