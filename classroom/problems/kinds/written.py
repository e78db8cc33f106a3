"""A written conclusion. A person marks it against the rubric."""

import inspect
from dataclasses import dataclass
from typing import Any

from coursekit.language import tr

from ...checking.result import Mistake, Result
from ..problem import Problem
from ..source import paragraphs


@dataclass(kw_only=True, eq=False, repr=False)
class Written(Problem):
    """The answer is text. It is "blank" or "review", never right or wrong."""

    by_person = True

    sample: str = ""

    def statement_for(self, seed: int) -> str:
        rubric = "\n".join(f"- {line}" for line in self.rubric)
        marked = tr("강사가 다음 기준으로 채점합니다.") if rubric else tr("강사가 읽고 채점합니다.")
        return paragraphs(super().statement_for(seed), marked, rubric)

    def starter_source(self, seed: int) -> str:
        return f'{self.name} = """\n...\n"""'

    def reference_source(self, seed: int) -> str:
        return f'{self.name} = """\n{inspect.cleandoc(self.sample)}\n"""'

    def examples(self, seed: int) -> list[tuple[Any, Mistake | None]]:
        return [(self.explanation, None)]

    def assess(self, answer: Any, seed: int, thorough: bool) -> Result:
        if not isinstance(answer, str) or not answer.strip(". \t\r\n"):
            return self.blank(tr("따옴표 사이에 글을 쓰고, 그 셀부터 다시 실행하세요."))
        return Result("review", tr("글을 받았습니다. 문제에 적힌 기준과 스스로 비교해 보세요."))
