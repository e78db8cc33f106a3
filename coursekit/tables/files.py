"""Turn a user's file into delimited UTF-8 text, so that one reader serves every format."""

import csv
import difflib
import io
import re
import unicodedata
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import charset_normalizer
import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

from .questions import AmbiguousTableError

MAX_BYTES = 500_000_000  # of a file, and of a workbook once unpacked
MAX_CELLS = 100_000_000  # calamine allocates a sheet's whole rectangle, empty or not
ENCODINGS = ["utf_8", "cp949", "utf_16", "cp1252"]
SAVE_AGAIN = "엑셀에서 열어 .xlsx나 'CSV UTF-8' 형식으로 다시 저장하세요."


def find_file(typed: str) -> Path:
    """The file at this path, whether its Hangul is composed or, as on a Mac, taken apart."""
    # Windows puts quotes, or an invisible direction mark, around a copied path.
    path, found = Path(typed.strip('" \u202a\u202c')).expanduser(), Path()
    for part in path.parts:
        forms = (found / unicodedata.normalize(form, part) for form in ("NFC", "NFD"))
        found = next(filter(Path.exists, [found / part, *forms]), found / part)
    if not found.exists():
        raise FileNotFoundError(f"파일을 찾을 수 없습니다: {path.absolute()}\n{_advice(found)}")
    return found


def _advice(path: Path) -> str:
    """The likeliest reason why no file is at this path."""
    if re.search(r"[\x00-\x1f\x7f-\x9f]", str(path)):  # what Python makes of \t, \n or \2024
        return r'경로의 \가 다른 글자로 바뀌었습니다. r"C:\자료\매출.csv"처럼 앞에 r을 붙이세요.'
    if "\\" in path.name:  # never so on Windows
        return r"여기는 Windows가 아니니 \ 대신 /를 쓰세요. Colab이면 파일을 먼저 올려야 합니다."
    folders = [path.parent, path.parent.parent, Path(), Path(".."), ".." / path.parent]
    files: dict[str, Path] = {}
    for folder in [*folders, *path.parent.glob("*/")]:
        with suppress(OSError):
            for file in folder.glob("*.*"):
                files.setdefault(unicodedata.normalize("NFC", file.name), file)
    wanted = unicodedata.normalize("NFC", path.stem)
    stems = {Path(name).stem: file for name, file in reversed(files.items())}
    near = [stems[stem] for stem in difflib.get_close_matches(wanted, stems, n=1)]
    found = files.get(wanted + path.suffix, near[0] if near else None)
    if found is None:
        return "폴더와 파일 이름을 확인하세요."
    return f"혹시 '{found.name if found.parent == path.parent else found.as_posix()}'인가요?"


def read_sheets(path: Path, sheet: str | None, encoding: str | None) -> dict[str, bytes]:
    """The text of the chosen sheet, or of each visible one. The first bytes tell the format."""
    if path.is_dir():
        raise ValueError("파일이 아니라 폴더입니다. 파일 이름까지 적어 주세요.")
    _require_size(path.stat().st_size, "파일이")
    try:
        raw = path.read_bytes()
    except PermissionError:
        raise ValueError("파일을 열 권한이 없습니다. 엑셀에서 열어 두었다면 닫으세요.") from None
    if raw.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return _workbook(raw, sheet)
    text = _decode(raw, encoding).removeprefix("\ufeff")
    if re.match(r"\s*(<(?i:[!?]|html|head|meta|style|body|div|table)|%PDF|\[?\s*\{\s*\")", text):
        return {"": _web_page(text)}
    return {"": io.IncrementalNewlineDecoder(None, True).decode(text, final=True).encode()}


def _require_size(size: int, subject: str) -> None:
    if size > MAX_BYTES:
        raise ValueError(
            f"{subject} {size / 1e6:,.0f} MB로, 한도인 {MAX_BYTES / 1e6:,.0f} MB를 넘습니다. "
            "필요한 행과 열만 남겨 다시 저장하세요."
        )


def _decode(raw: bytes, encoding: str | None) -> str:
    try:
        return raw.decode(encoding or _encoding(raw))
    except LookupError:
        raise ValueError(f"encoding={encoding!r}: 없는 인코딩 이름입니다.") from None
    except UnicodeError:
        answers = {"한글 Windows에서 만들었으면": "cp949", "그 밖에는 대개": "utf-8"}
        raise AmbiguousTableError(
            f"글자를 읽을 수 없습니다. 인코딩을 모르면 {SAVE_AGAIN}",
            {case: {"encoding": name} for case, name in answers.items() if name != encoding},
        ) from None


def _encoding(raw: bytes) -> str:
    """Ask charset-normalizer about the first stretch of the file that is not plain ASCII."""
    file = io.BytesIO(raw)
    stretches = iter(lambda: file.read(1 << 16) + file.readline(), b"")
    sample = next((stretch for stretch in stretches if not stretch.isascii()), b"")
    sample += b"\n" * (len(sample) % 2)  # a cut after a line feed splits a UTF-16 unit
    matches = charset_normalizer.from_bytes(sample, cp_isolation=ENCODINGS)
    if (best := matches.best()) is None:
        raise UnicodeError
    if any(match.encoding == "utf_8" for match in matches):
        return "utf_8"  # a lone − among English words otherwise ranks as cp1252's âˆ’
    # A tie goes to Korean, unless that would swallow a Latin letter, as 캜 does the C of °C.
    tied = [m for m in matches if (m.chaos, m.coherence) == (best.chaos, best.coherence)]
    if len({str(match).encode("ascii", "ignore") for match in tied}) > 1:
        words = {m.encoding: "".join(re.findall(r"[^\x00-\x7f]\w{0,5}", str(m))[:1]) for m in tied}
        answers = {f"'{word}'이면": {"encoding": name} for name, word in words.items()}
        raise AmbiguousTableError("글자가 두 가지로 읽힙니다.", answers)
    return best.encoding


def _as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    # A workbook stores every number as a float; 20240001.0 was typed as 20240001.
    typed = ([str(c).removesuffix(".0") if type(c) is float else c for c in row] for row in rows)
    csv.writer(text := io.StringIO(newline=None)).writerows(typed)
    return text.getvalue().encode()


def _web_page(text: str) -> bytes:
    """The page's tables, one below another, as Excel shows them."""
    # As ordinary cells, the header's rows are not taken for names by pandas.
    text = re.sub(r"(?i)<\?xml.*?>|</?thead\b.*?>", "", re.sub(r"(?i)(</?t)h\b", r"\1d", text))
    # pandas repeats a merged cell, which would make a title as wide as the table.
    text = re.sub(r"(?is)(<tr\b[^>]*>\s*<td\b[^>]*?)colspan(?=(?:(?!<td).)*?</?tr\b)", r"\1x", text)
    as_typed: dict[str, Any] = {"converters": defaultdict(lambda: str), "thousands": None}
    try:
        tables = pd.read_html(io.StringIO(text), flavor="lxml", keep_default_na=False, **as_typed)
        return _as_csv(pd.concat(tables).fillna("").to_numpy())
    except (ValueError, SyntaxError):
        raise ValueError(f"CSV나 엑셀 형식이 아닙니다. {SAVE_AGAIN}") from None


def _workbook(raw: bytes, sheet: str | None) -> dict[str, bytes]:
    try:
        if raw.startswith(b"PK"):
            _require_modest_workbook(zipfile.ZipFile(io.BytesIO(raw)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        if sheet is not None and sheet not in book.sheet_names:
            raise ValueError(f"{sheet!r} 시트가 없습니다. 있는 시트: {book.sheet_names}")
        visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        with warnings.catch_warnings():
            # The argument that this warning asks for is unknown to older calamine releases.
            warnings.filterwarnings("ignore", ".*load_merged_cells")
            sheets = list(map(book.get_sheet_by_name, [sheet] if sheet else visible))
        return {s.name: _as_csv(s.to_python(skip_empty_area=False)) for s in sheets if s.height}
    except PasswordError:
        raise ValueError("암호가 걸린 파일입니다. 엑셀에서 암호를 풀고 저장하세요.") from None
    except (CalamineError, zipfile.BadZipFile):
        raise ValueError(
            f"엑셀 파일이 아니거나(압축 파일이면 먼저 푸세요) 손상되었습니다. {SAVE_AGAIN}"
        ) from None


def _require_modest_workbook(archive: zipfile.ZipFile) -> None:
    _require_size(sum(part.file_size for part in archive.infolist()), "압축을 푼 크기가")
    for name in filter(re.compile(r"xl/worksheets/.*\.xml$").match, archive.namelist()):
        with archive.open(name) as part:
            corner = re.search(rb'dimension ref="\w+:(([A-Z]+)(\d+))"', part.read(4096))
        if corner:
            width = sum((c - 64) * 26**i for i, c in enumerate(reversed(corner[2])))
            if width * int(corner[3]) > MAX_CELLS:
                raise ValueError(
                    f"시트가 {corner[1].decode()} 셀까지 이어져 한도인 {MAX_CELLS:,}칸을 "
                    "넘습니다. 표만 새 파일에 복사해 저장하세요."
                )
