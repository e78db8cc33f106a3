"""Bring the results folder up to date: the records, the two sheets and the pages."""

import tempfile
import time
from collections.abc import Callable
from functools import partial
from hashlib import sha256
from pathlib import Path
from secrets import token_hex

from coursekit.language import later, tr

from ..assignment import Assignment
from ..output import write_bytes, write_whole
from .book import RECORDS, Book
from .pages import Pages
from .rows import settle
from .sheets import lines, write_csv, write_workbook
from .summary import Summary
from .typed import WORKBOOK, Entries, save_edition

IN_USE = later("엑셀 같은 프로그램에 열려 있다면, 저장하고 닫은 뒤 같은 명령을 다시 실행하세요.")


class Reports:
    """Each file stands alone, the marks first. `failures` and `notices` are for the terminal."""

    def __init__(self, book: Book, assignment: Assignment) -> None:
        self.out, self.failures, self.notices = book.folder, list[str](), list[str]()
        self._attempt(tr("채점 기록"), book.save)
        self._entries, self._read = Entries.load(self.out), b""
        # Only a workbook whose edits are safely stored may be replaced.
        stored = self._attempt(WORKBOOK, partial(self._take_in, book))
        self.summary = Summary(assignment, book, *settle(book, self._entries.typed))
        try:
            write_whole(self.out / "grades.csv", partial(write_csv, self.summary))
        except OSError as error:
            spare = Path(tempfile.mkdtemp(prefix="classroom-results-"), "grades.csv")
            write_csv(self.summary, spare)
            self.failures.append(
                tr(
                    "grades.csv: 쓸 수 없어({why}) {spare}에 두었습니다.",
                    why=error.strerror,
                    spare=spare,
                )
            )
        if stored:
            self._attempt(WORKBOOK, self._write_workbook)
        pages = Pages(self.summary)
        for name, render in pages.files().items():
            self._attempt(name, partial(self._write_page, name, render))
        for path in self.out.glob("feedback/*.html"):
            if (name := f"feedback/{path.name}") not in pages.feedback:
                self._attempt(name, path.unlink)
        self.notices += [
            tr("feedback.zip에서 뺐습니다(남의 이름의 경로): {file}", file=file)
            for file in pages.astray
        ]

    def _attempt(self, name: str, work: Callable[[], object]) -> bool:
        try:
            work()
        except Exception as error:  # whatever it is, the other files are still worth having
            advice = (
                tr(IN_USE)
                if isinstance(error, PermissionError)
                else tr("점수는 grades.csv에 있습니다.")
            )
            self.failures.append(
                tr(
                    "{name}: 갱신하지 못했습니다({error}). {advice}",
                    name=name,
                    error=error,
                    advice=advice,
                )
            )
            return False
        return True

    def _write_page(self, name: str, render: Callable[[], bytes]) -> None:
        write_bytes(self.out / name, render())

    def _on_disk(self) -> bytes:
        return path.read_bytes() if (path := self.out / WORKBOOK).is_file() else b""

    def _take_in(self, book: Book) -> None:
        self._read = self._on_disk()
        if self._read and sha256(self._read).hexdigest() != self._entries.digest:
            unread = self._entries.absorb(book, self._read)
            backup = self.out / RECORDS / "workbooks" / time.strftime("%Y%m%d-%H%M%S")
            backup = backup.with_name(f"{backup.name}-{token_hex(2)}.xlsx")
            write_bytes(backup, self._read)
            self._entries.save(self.out)
            if unread:
                self.notices += [f"{WORKBOOK}: {line}" for line in unread]
                self.notices.append(
                    tr("입력하신 그대로의 성적표는 {backup}에 있습니다.", backup=backup)
                )

    def _write_workbook(self) -> None:
        edition, entries = token_hex(6), self._entries

        def write(draft: Path) -> None:
            write_workbook(self.summary, edition, draft)
            entries.digest = sha256(draft.read_bytes()).hexdigest()
            if self._on_disk() != self._read:
                raise PermissionError(tr("읽은 뒤에 다시 저장되었습니다"))

        save_edition(self.out, edition, lines(self.summary))
        write_whole(self.out / WORKBOOK, write)
        entries.edition = edition
        entries.save(self.out)
