"""Judge a question of the instructor's notebook so that a wrong step costs once.

It earns its marks if its values are the key's; or what the key's solution gives from the student's
earlier values; or if the student's code gives the key's values from the key's earlier ones.
"""

import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any

from coursekit.language import later, tr

from ..checking.result import Result
from ..own.key import Key, State, rewound
from ..problems import judge
from ..problems.kinds.question import Question, Values
from .records import Cell
from .sections import Section

Timed = Callable[[str], AbstractContextManager[None]]
Run = Callable[[str, list[Cell]], bool]  # says whether the cells ran without an error

FOLLOWED = later(
    "앞 문제에서 달라진 값 때문에 답은 다르지만, 이 문제의 풀이는 맞아서 점수를 주었습니다."
)


class Follower:
    """Made at the start of the question's section, while the student's earlier values stand."""

    def __init__(self, key: Key, section: Section, names: dict[str, Any]) -> None:
        part = section.part
        assert part and isinstance(part.problem, Question)
        self.question, self.names, self.start = part.problem, names, dict(names)
        self.code = [replace(cell, number=0) for cell in section.cells if cell.is_code]
        sources = [key.preamble[section.id], *(piece.source for piece in part.code)]
        self.solution = [Cell(0, source) for source in sources]
        self.keys = key.before[section.id]
        words = re.findall(r"\w+", "\n".join(cell.source for cell in self.code + self.solution))
        self.students = State.of(names, {*words, *self.keys.values})

    def judge(self, answer: Values, timed: Timed, run: Run) -> tuple[Result, bool]:
        """The verdict on the answer at the section's end, and whether it follows through."""
        question, names = self.question, self.names
        with timed("as it is"):
            result = judge(question, answer)
        if result.status == "correct":
            return result, False
        with rewound(names, self.start, self.keys, self.students):
            with timed("unsolved"):
                before = question.answer_in(names)
            ran = run("solution", self.solution)
            with timed("solved"):
                own = replace(question, expected=question.answer_in(names), unchanged=())
                if ran and own.differing(before) and judge(own, answer).status == "correct":
                    return question.correct(tr(FOLLOWED)), True
        with rewound(names, self.start, self.students, self.keys):
            ran = run("again", self.code)
            with timed("from the key"):
                again = judge(question, question.answer_in(names))
        if again.status == "correct":
            return question.correct(tr(FOLLOWED)), True
        if result.status == "blank" and ran:  # whatever failed, an earlier step was its cause
            return replace(again, status="wrong"), False
        return again if again.mistake and not result.mistake else result, False
