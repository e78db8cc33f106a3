"""What judging an answer yields. Plain data, so it pickles and converts with `asdict`."""

from dataclasses import dataclass, replace
from typing import Literal

from coursekit.language import tr

# "review" is only for a written answer, which a person marks.
Status = Literal["correct", "wrong", "blank", "error", "review"]


@dataclass(frozen=True)
class Mistake:
    """A known way to go wrong.

    `name` is stable and shared by every problem where it is the same mistake, `title` is its short
    label, and `message` is what the learner reads. `see` points into a lesson, as in
    "4장 「단위 되돌리기」"; when empty, the problem's own pointer is used.
    """

    name: str
    title: str
    message: str
    see: str = ""

    def at(self, see: str) -> "Mistake":
        """The same mistake, pointing at another section."""
        return replace(self, see=see)

    def saying(self, message: str) -> "Mistake":
        """The same mistake, in words that fit one problem. They may quote its own message."""
        return replace(self, message=message.replace(self.message, tr(self.message)))

    def translated(self) -> "Mistake":
        """As it is shown: a mistake that the sets share is defined once, in Korean."""
        return Mistake(self.name, tr(self.title), tr(self.message), self.see)


@dataclass(frozen=True)
class Result:
    """The verdict on one answer.

    `message` is text in which `code` stands between backticks. It may quote the learner,
    so put it into a page through `display.message_html`. `mistake` and `mistake_title` are set when
    the mistake was recognised, and `see` is the lesson section to read again.
    """

    status: Status
    message: str
    mistake: str | None = None
    mistake_title: str | None = None
    see: str | None = None
