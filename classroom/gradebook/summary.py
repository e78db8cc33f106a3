"""The figures that the reports show. Nothing here writes a file."""

import statistics
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property

from coursekit.language import language, retold, tr

from ..assignment import Assignment
from ..problems import Problem
from .book import Book
from .rows import Row

BINS = 10


@dataclass(frozen=True)
class CommonMistake:
    title: str
    students: int
    problems: list[str]
    see: str


@dataclass(frozen=True)
class Summary:
    """The class's results. Its statistics count only the rows whose status is "graded"."""

    assignment: Assignment
    book: Book
    rows: list[Row]
    attachments: list[str]

    @cached_property
    def automatic(self) -> list[Problem]:
        return [problem for problem in self.assignment.problems if not problem.by_person]

    @cached_property
    def written(self) -> list[Problem]:
        return [problem for problem in self.assignment.problems if problem.by_person]

    @cached_property
    def awaited(self) -> list[Problem]:
        """The written problems that nobody has a mark for yet."""
        return [p for p in self.written if all(row.points[p.id] is None for row in self.rows)]

    @cached_property
    def most(self) -> int:
        """Full marks, less what is still awaited."""
        return sum(p.points for p in self.assignment.problems if p not in self.awaited)

    @cached_property
    def counted(self) -> list[Row]:
        return [row for row in self.rows if row.status == "graded"]

    @cached_property
    def flagged(self) -> list[Row]:
        return [row for row in self.rows if row.review]

    @cached_property
    def held(self) -> int:
        rows = [row for row in self.rows if row.status != "replaced"]
        return sum(bool(mark.held) for row in rows for mark in row.marks.values())

    @cached_property
    def to_read(self) -> int:
        return sum(len(self.unmarked(row)) for row in self.rows)

    def unmarked(self, row: Row) -> list[Problem]:
        """The row's written answers that still lack a mark."""
        counts = row.marks and row.status != "replaced"
        return [p for p in self.written if counts and row.points[p.id] is None]

    def review(self, row: Row) -> list[str]:
        """A written answer needs a look once others have their mark for it."""
        behind = [p.id for p in self.unmarked(row) if p not in self.awaited]
        ids = ", ".join(behind)
        return row.review + [tr("{ids}의 점수가 아직 없습니다.", ids=ids)] * bool(behind)

    def averages(self) -> tuple[float, float]:
        """The mean and the median total."""
        totals = [row.total or 0 for row in self.counted]
        return statistics.mean(totals), statistics.median(totals)

    def distribution(self) -> list[tuple[str, int]]:
        """Students in each range of totals. Ranges are equally wide and end at full marks."""
        width = max(1, -(-self.most // BINS))
        counts = Counter((self.most - int(row.total or 0)) // width for row in self.counted)
        bins = []
        for step, high in enumerate(range(self.most, -1, -width)):
            low = max(0, high - width + 1)
            bins.append(
                (tr("{low}~{high}", low=low, high=high) if low < high else str(low), counts[step])
            )
        return bins[::-1]

    def hardest(self) -> list[tuple[Problem, Counter[str]]]:
        """Each problem with its count of every verdict, the least often solved first."""
        rows: list[tuple[Problem, Counter[str]]] = [
            (problem, Counter(row.verdict(problem.id, problem.points) for row in self.counted))
            for problem in self.automatic
        ]
        return sorted(rows, key=lambda row: row[1]["correct"])

    def mistakes(self) -> list[CommonMistake]:
        """The named mistakes, by how many students made each at least once."""
        seen = defaultdict(list)
        for row, grade in enumerate(self.counted):
            for problem_id, mark in grade.marks.items():
                if (result := mark.result).mistake and not mark.held:
                    texts = result.see or "", result.mistake_title or ""
                    told = texts if grade.language in ("", language()) else map(retold, texts)
                    seen[result.mistake].append((row, problem_id, *told))
        common = []
        for cases in seen.values():
            rows, ids, sections, titles = zip(*cases, strict=True)
            see = statistics.mode(sections)
            common.append(CommonMistake(titles[0], len(set(rows)), sorted(set(ids)), see))
        return sorted(common, key=lambda mistake: -mistake.students)
