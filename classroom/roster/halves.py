"""Make one column of a roster's first names and last names."""

from .header import MAX_HEADER_ROW, NAME, Role, Row
from .students import folded

GIVEN = Role("", "firstname givenname forename")
FAMILY = Role("", "lastname familyname surname")


def join_names(rows: list[Row]) -> str | None:
    """Put each whole name in the first name's column. Returns its new header, if there is one."""
    top = next((n for n, row in enumerate(rows[:MAX_HEADER_ROW]) if _halves(row)), None)
    if top is None:
        return None
    header, (given, family) = list(rows[top]), _halves(rows[top])
    title = f"{header[given]} + {header[family]}"
    body = [row for row in rows[top + 1 :] if any(row)]
    is_preamble = any(map(_has_address, body))
    for row in (rows[top], *body):
        is_header = row == header
        row += [""] * (len(header) - len(row))
        first, last = row[given], row[family]
        # An LMS puts its own rows, such as the points, under the header: half a name, no address.
        is_preamble &= is_header or not (first and last or _has_address(row))
        if is_header:
            row[given], row[family] = title, ""
        elif is_preamble:
            row[given], row[family] = "", first or last
        else:
            is_whole = folded(header[given]) == "name" and first.endswith(f" {last}")
            row[given], row[family] = first if is_whole else f"{first} {last}".strip(), ""
    return title


def _halves(row: Row) -> list[int]:
    """Beside a last name, a bare "Name" is the first. A column of whole names needs no halves."""
    whole, given, family = NAME.columns(row), GIVEN.columns(row), FAMILY.columns(row)
    if whole:
        given = [] if given else [at for at in whole if folded(row[at]) == "name"]
    return [*given, *family] if len(given) == len(family) == 1 else []


def _has_address(row: Row) -> bool:
    return any("@" in cell for cell in row)
