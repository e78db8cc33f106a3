"""The figures that the reports show. Nothing here writes a file."""

import statistics
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property

from ..assignment import Assignment
from ..problems import Problem
from .records import Grade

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
    grades: list[Grade]
    attachments: list[str]

    @cached_property
    def automatic(self) -> list[Problem]:
        return [problem for problem in self.assignment.problems if not problem.by_person]

    @cached_property
    def written(self) -> list[Problem]:
        return [problem for problem in self.assignment.problems if problem.by_person]

    @cached_property
    def most(self) -> int:
        """The highest total that the machine can give."""
        return sum(problem.points for problem in self.automatic)

    @cached_property
    def counted(self) -> list[Grade]:
        return [grade for grade in self.grades if grade.status == "graded"]

    @cached_property
    def flagged(self) -> list[Grade]:
        return [grade for grade in self.grades if grade.review]

    @cached_property
    def held(self) -> int:
        return sum(bool(mark.held) for grade in self.grades for mark in grade.marks.values())

    def points(self, grade: Grade, problem: Problem) -> int | None:
        """None, never 0, where the machine gave no mark."""
        if problem.by_person or not grade.marks or grade.marks[problem.id].held:
            return None
        return problem.points * (grade.marks[problem.id].result.status == "correct")

    def total(self, grade: Grade) -> int | None:
        return sum(self.points(grade, p) or 0 for p in self.automatic) if grade.marks else None

    def averages(self) -> tuple[float, float]:
        """The mean and the median total."""
        totals = [self.total(grade) or 0 for grade in self.counted]
        return statistics.mean(totals), statistics.median(totals)

    def distribution(self) -> list[tuple[str, int]]:
        """Students in each range of totals. Ranges are equally wide and end at full marks."""
        width = max(1, -(-self.most // BINS))
        counts = Counter((self.most - (self.total(g) or 0)) // width for g in self.counted)
        bins = []
        for step, high in enumerate(range(self.most, -1, -width)):
            low = max(0, high - width + 1)
            bins.append((f"{low}~{high}" if low < high else str(low), counts[step]))
        return bins[::-1]

    def hardest(self) -> list[tuple[Problem, Counter[str]]]:
        """Each problem with its count of every verdict, the least often solved first."""
        rows: list[tuple[Problem, Counter[str]]] = [
            (problem, Counter(grade.marks[problem.id].status for grade in self.counted))
            for problem in self.automatic
        ]
        return sorted(rows, key=lambda row: row[1]["correct"])

    def mistakes(self) -> list[CommonMistake]:
        """The named mistakes, by how many students made each at least once."""
        seen = defaultdict(list)
        for row, grade in enumerate(self.counted):
            for problem_id, mark in grade.marks.items():
                if (result := mark.result).mistake and not mark.held:
                    seen[result.mistake].append((row, problem_id, result.see, result.mistake_title))
        common = []
        for cases in seen.values():
            rows, ids, sections, titles = zip(*cases, strict=True)
            see = statistics.mode(sections)
            common.append(CommonMistake(titles[0], len(set(rows)), sorted(set(ids)), see))
        return sorted(common, key=lambda mistake: -mistake.students)
