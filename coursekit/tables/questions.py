"""The error for a file that can be read in more than one way."""

from typing import Any

from ..language import tr, tr_in


class AmbiguousTableError(ValueError):
    """파일만으로는 읽는 방법을 정할 수 없습니다.

    `cause`는 그 이유이고, `answers`는 경우마다 `read_table`에 줄 인자입니다.
    """

    def __init__(self, cause: str, answers: dict[str, dict[str, Any]]) -> None:
        super().__init__(cause, answers)
        self.cause, self.answers = cause, answers
        self.argument = next(name for answer in answers.values() for name in answer)

    def __str__(self) -> str:
        ways = (
            tr("{case} {setting}", case=case, setting=f"{argument}={value!r}")
            for case, how in self.answers.items()
            for argument, value in how.items()
        )
        advice = tr_in("between answers", ", ").join(ways)
        return tr("{cause} {advice}처럼 지정하세요.", cause=self.cause, advice=advice)


def ask(cause: str, argument: str, values: dict[str, Any]) -> AmbiguousTableError:
    """The question that one argument settles, given its value in each case."""
    return AmbiguousTableError(cause, {case: {argument: value} for case, value in values.items()})
