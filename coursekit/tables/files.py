"""Turn a user's file into delimited UTF-8 text, so that one reader serves every format."""

import csv
import difflib
import io
import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from unicodedata import normalize

import charset_normalizer
import pandas as pd

from ..language import later, tr, tr_in
from .questions import ask

MAX_BYTES = 500_000_000  # of a file, and of a workbook once unpacked
MAX_CELLS = 100_000_000  # calamine allocates a sheet's whole rectangle, empty or not
ENCODINGS = ["utf_8", "cp949", "utf_16", "cp1252"]
SAVE_AGAIN = later("엑셀에서 열어 .xlsx나 'CSV UTF-8' 형식으로 다시 저장하세요.")


def find_file(typed: str) -> Path:
    """The file at this path, whether its Hangul is composed or, as on a Mac, taken apart."""
    path = Path()
    # Windows puts quotes, or an invisible direction mark, around a copied path.
    for part in Path(typed.strip('" \u202a\u202c')).expanduser().parts:
        forms = [path / part, path / normalize("NFC", part), path / normalize("NFD", part)]
        path = next(filter(Path.exists, forms), forms[0])
    if path.exists():
        return path
    near = [*path.parent.glob("*/*"), *(".." / path.parent).glob("*")]
    near += [*path.parent.parent.glob("*"), *path.parent.glob("*")]
    files = {normalize("NFC", file.stem): file.as_posix() for file in near if file.suffix}
    like = difflib.get_close_matches(normalize("NFC", path.stem), files, n=1)
    advice = (
        tr("혹시 '{name}'인가요?", name=files[like[0]])
        if like
        else tr("이름을 확인하고, \\ 대신 /를 쓰세요.")
    )
    raise FileNotFoundError(
        tr("파일을 찾을 수 없습니다: {path}\n{advice}", path=path.absolute(), advice=advice)
    )


def read_sheets(path: Path, sheet: str | None, encoding: str | None) -> dict[str, bytes]:
    """The text of the chosen sheet, or of each visible one. The first bytes tell the format."""
    _require_size(path.stat().st_size, tr_in("subject", "파일이"))
    try:
        raw = path.read_bytes()
    except OSError:
        raise ValueError(
            tr("폴더이거나 열 수 없는 파일입니다. 엑셀에서 열었으면 닫으세요.")
        ) from None
    if raw.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return _workbook(raw, sheet)
    try:
        text = raw.decode(encoding or _encoding(raw)).removeprefix("\ufeff")
    except (UnicodeError, LookupError):
        answers = {tr("한글 Windows에서 만들었으면"): "cp949", tr("그 밖에는 대개"): "utf-8"}
        raise ask(tr("글자를 읽을 수 없습니다."), "encoding", answers) from None
    if "\0" in text:
        raise ValueError(tr("글자가 아닌 값(NUL)이 들어 있습니다. {advice}", advice=tr(SAVE_AGAIN)))
    if re.match(r"\s*(<(?i:[!?]|html|head|meta|style|body|div|table)|%PDF|\[?\s*\{\s*\")", text):
        return {"": _web_page(text)}
    return {"": io.IncrementalNewlineDecoder(None, True).decode(text, final=True).encode()}


def _require_size(size: int, subject: str) -> None:
    if size > MAX_BYTES:
        raise ValueError(
            tr(
                "{subject} 한도인 {most} MB를 넘습니다. 나누어 저장하세요.",
                subject=subject,
                most=MAX_BYTES // 10**6,
            )
        )


def _encoding(raw: bytes) -> str:
    """Ask charset-normalizer about the first stretch of the file that is not plain ASCII."""
    file = io.BytesIO(raw)
    stretches = iter(lambda: file.read(1 << 16) + file.readline(), b"")
    sample = next((stretch for stretch in stretches if not stretch.isascii()), b"")
    sample += b"\n" * (len(sample) % 2)  # a cut after a line feed splits a UTF-16 unit
    matches = charset_normalizer.from_bytes(sample, cp_isolation=ENCODINGS)
    # A lone − among English words ranks below cp1252's âˆ’, but UTF-8 is not valid by chance.
    if (best := matches.best()) is None or any(match.encoding == "utf_8" for match in matches):
        return "utf_8"
    # A tie goes to Korean, unless that would swallow a Latin letter, as 캜 does the C of °C.
    tied = [m for m in matches if (m.chaos, m.coherence) == (best.chaos, best.coherence)]
    if len({str(match).encode("ascii", "ignore") for match in tied}) > 1:
        answers = {tr("한글이 있으면"): "cp949", tr("°C나 é 같은 서양 글자뿐이면"): "cp1252"}
        raise ask(tr("글자가 두 가지로 읽힙니다."), "encoding", answers)
    return best.encoding


def _require_reader(module: str) -> None:
    """A one-file notebook cannot carry a compiled library."""
    if find_spec(module) is None:
        raise ValueError(
            tr(
                "이 파일을 읽으려면 설치가 필요합니다. "
                "엑셀에서 'CSV UTF-8' 형식으로 다시 저장하거나, 새 셀에서 다음을 실행하세요: %pip "
                "install {package}",
                package=module.replace("_", "-"),
            )
        )


def _as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    # A workbook stores every number as a float; 20240001.0 was typed as 20240001.
    typed = ([str(c).removesuffix(".0") if type(c) is float else c for c in row] for row in rows)
    csv.writer(text := io.StringIO(newline=None)).writerows(typed)
    return text.getvalue().encode()


def _web_page(text: str) -> bytes:
    """The page's tables, one below another, as Excel shows them."""
    _require_reader("lxml")
    # As ordinary cells, the header's rows are not taken for names by pandas.
    text = re.sub(r"(?i)<\?xml.*?>|</?thead\b.*?>", "", re.sub(r"(?i)(</?t)h\b", r"\1d", text))
    # pandas repeats a merged cell, which would make a title as wide as the table.
    text = re.sub(r"(?is)(<tr\b[^>]*>\s*<td\b[^>]*?)colspan(?=(?:(?!<td).)*?</?tr\b)", r"\1x", text)
    as_typed: dict[str, Any] = {"converters": defaultdict(lambda: str), "thousands": None}
    try:
        tables = pd.read_html(io.StringIO(text), flavor="lxml", keep_default_na=False, **as_typed)
        return _as_csv(pd.concat(tables).fillna("").to_numpy())
    except (ValueError, SyntaxError):
        raise ValueError(
            tr("CSV나 엑셀 형식이 아닙니다. {advice}", advice=tr(SAVE_AGAIN))
        ) from None


def _workbook(raw: bytes, sheet: str | None) -> dict[str, bytes]:
    _require_reader("python_calamine")
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        if raw.startswith(b"PK"):
            _require_modest_workbook(zipfile.ZipFile(io.BytesIO(raw)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        if sheet is not None and sheet not in book.sheet_names:
            raise ValueError(
                tr(
                    "{sheet!r} 시트가 없습니다. 있는 시트: {sheets}",
                    sheet=sheet,
                    sheets=book.sheet_names,
                )
            )
        visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        with warnings.catch_warnings(action="ignore"):  # of an argument that older releases lack
            sheets = list(map(book.get_sheet_by_name, [sheet] if sheet else visible))
        return {s.name: _as_csv(s.to_python(skip_empty_area=False)) for s in sheets if s.height}
    except (CalamineError, zipfile.BadZipFile):
        raise ValueError(
            tr("암호가 걸렸거나 손상되었거나 압축 파일입니다. {advice}", advice=tr(SAVE_AGAIN))
        ) from None


def _require_modest_workbook(archive: zipfile.ZipFile) -> None:
    _require_size(sum(part.file_size for part in archive.infolist()), tr("압축을 푼 크기가"))
    for name in filter(re.compile(r"xl/worksheets/.*\.xml$").match, archive.namelist()):
        with archive.open(name) as part:
            corner = re.search(rb'dimension ref="\w+:(([A-Z]+)(\d+))"', part.read(4096))
        if corner:
            width = sum((c - 64) * 26**i for i, c in enumerate(reversed(corner[2])))
            if width * int(corner[3]) > MAX_CELLS:
                raise ValueError(
                    tr(
                        "시트가 {cell} 셀까지 이어져 {most:,}칸을 넘습니다. "
                        "표만 새 파일에 복사해 저장하세요.",
                        cell=corner[1].decode(),
                        most=MAX_CELLS,
                    )
                )
