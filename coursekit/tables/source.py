"""Open a user's file as delimited text. A worksheet becomes CSV, so one reader serves both."""

import codecs
import csv
import difflib
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any, AnyStr, TextIO

import charset_normalizer
from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

MAX_BYTES = 500_000_000  # of a file, and of a workbook once unpacked
MAX_CELLS = 100_000_000  # calamine allocates a sheet's whole rectangle, empty or not
CHUNK = 1 << 16
ENCODINGS = ["utf_8", "cp949", "utf_16", "cp1252"]
SAVE_AGAIN = "엑셀에서 열어 .xlsx나 'CSV UTF-8' 형식으로 다시 저장하세요."


def open_text(path: Path, sheet: str | None, encoding: str | None) -> TextIO:
    """The file's text. Its first bytes tell its format, since extensions are often wrong."""
    if path.is_dir():
        raise ValueError("파일이 아니라 폴더입니다. 파일 이름까지 적어 주세요.")
    if not path.is_file():
        raise FileNotFoundError(f"파일을 찾을 수 없습니다: {path.absolute()}\n{_advice(path)}")
    _require_size(path.stat().st_size, "파일이")
    with path.open("rb") as file:
        if file.read(4) in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"):
            text = io.TextIOWrapper(io.BytesIO(), encoding="utf-8")
            csv.writer(text, lineterminator="\n").writerows(_worksheet(path, sheet))
            return text
    try:
        return path.open(encoding=encoding or _encoding(path))
    except LookupError:
        raise ValueError(f"encoding={encoding!r}: 없는 인코딩 이름입니다.") from None


def _advice(path: Path) -> str:
    """The likeliest reason why no file is at this path."""
    if re.search(r"[\x00-\x1f\x7f-\x9f]", str(path)):  # what Python makes of \t, \n or \2024
        return r'경로의 \가 다른 글자로 바뀌었습니다. r"C:\자료\매출.csv"처럼 앞에 r을 붙이세요.'
    if "\\" in path.name:  # never so on Windows
        return r"여기는 Windows가 아니니 \ 대신 /를 쓰세요. Colab이면 파일을 먼저 올려야 합니다."
    names = {file.stem: file.name for file in path.parent.glob("*.*")}
    near = difflib.get_close_matches(path.stem, names, n=1, cutoff=0.5)
    return f"혹시 '{names[near[0]]}'인가요?" if near else "폴더와 파일 이름을 확인하세요."


def utf8_chunks(file: TextIO) -> Iterator[bytes]:
    """The text from its start, in UTF-8 chunks of whole lines that end in a line feed."""
    file.seek(0)
    if codecs.lookup(file.encoding).name == "utf-8":
        chunks = _chunks(file.buffer)
    else:
        chunks = map(str.encode, _chunks(file))
    for i, chunk in enumerate(chunks):
        if b"\r" in chunk:
            chunk = chunk.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        yield chunk if i else chunk.removeprefix(codecs.BOM_UTF8)


def _chunks(file: IO[AnyStr]) -> Iterator[AnyStr]:
    while chunk := file.read(CHUNK) + file.readline():
        yield chunk


def _require_size(size: int, subject: str) -> None:
    if size > MAX_BYTES:
        raise ValueError(
            f"{subject} {size / 1e6:,.0f} MB로, 한도인 {MAX_BYTES / 1e6:,.0f} MB를 넘습니다. "
            "필요한 행과 열만 남겨 다시 저장하세요."
        )


def _encoding(path: Path) -> str:
    """Ask charset-normalizer about the first stretch of the file that is not plain ASCII."""
    with path.open("rb") as file:
        sample = next((chunk for chunk in _chunks(file) if not chunk.isascii()), b"")
    sample += b"\n" * (len(sample) % 2)  # a cut after a line feed splits a UTF-16 unit
    matches = charset_normalizer.from_bytes(sample, cp_isolation=ENCODINGS)
    if (best := matches.best()) is None:
        raise UnicodeError
    # A tie goes to Korean, unless that would swallow a Latin letter, as 캜 does the C of °C.
    tied = [m for m in matches if (m.chaos, m.coherence) == (best.chaos, best.coherence)]
    if len({str(match).encode("ascii", "ignore") for match in tied}) > 1:
        readings = ((m.encoding, re.findall(r"[^\x00-\x7f]\w{0,5}", str(m))[:1]) for m in tied)
        choices = ", ".join(f"'{''.join(text)}'이면 encoding={name!r}" for name, text in readings)
        raise ValueError(f"글자가 두 가지로 읽힙니다. {choices}처럼 지정하세요.")
    return best.encoding


def _worksheet(path: Path, sheet: str | None) -> Iterator[list[object]]:
    try:
        with path.open("rb") as file, warnings.catch_warnings():
            if file.peek(2).startswith(b"PK"):
                _require_modest_workbook(path)
            # The argument that this warning asks for is unknown to older calamine releases.
            warnings.filterwarnings("ignore", ".*load_merged_cells")
            rows = _chosen_sheet(CalamineWorkbook.from_filelike(file), sheet)
    except PasswordError:
        raise ValueError("암호가 걸린 파일입니다. 엑셀에서 암호를 풀고 저장하세요.") from None
    except (CalamineError, zipfile.BadZipFile):
        raise ValueError(
            f"엑셀 파일이 아니거나(압축 파일이면 먼저 푸세요) 손상되었습니다. {SAVE_AGAIN}"
        ) from None
    # A workbook stores every number as a float; 20240001.0 was typed as 20240001.
    return ([str(c).removesuffix(".0") if type(c) is float else c for c in row] for row in rows)


def _require_modest_workbook(path: Path) -> None:
    with zipfile.ZipFile(path) as archive:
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


def _chosen_sheet(book: CalamineWorkbook, sheet: str | None) -> list[list[Any]]:
    if sheet is None:
        names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    elif sheet in book.sheet_names:
        names = [sheet]
    else:
        raise ValueError(f"{sheet!r} 시트가 없습니다. 있는 시트: {book.sheet_names}")
    filled = [found for found in map(book.get_sheet_by_name, names) if found.height]
    if len(filled) > 1:
        tallest = max(filled, key=lambda found: found.height)
        raise ValueError(
            f"내용이 있는 시트가 여러 개입니다: {[found.name for found in filled]}. "
            f"sheet={tallest.name!r}처럼 읽을 시트를 정해 주세요."
        )
    return filled[0].to_python(skip_empty_area=False) if filled else []
