"""Multiple choice, with a reason for every option. The seed shuffles the options."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from coursekit.language import tr

from ...checking import accidents
from ...checking.quoting import quote
from ...checking.result import Mistake, Result
from ..dice import Dice
from ..problem import Problem
from ..source import fill, paragraphs

AROUND_NUMBERS = re.compile(
    r"\.0\b|[,번#&()\[\]]|\b(?:(?:option|choice|answer|number)s?|no\.|and\b)", re.IGNORECASE
)


@dataclass(kw_only=True, eq=False, repr=False)
class Choice(Problem):
    """`right` maps options to reasons, and `wrong` maps them to the mistakes behind them."""

    right: Mapping[str, str]
    wrong: Mapping[str, Mistake]

    def options(self, seed: int) -> dict[int, str]:
        """The options by the numbers that they are shown with."""
        return dict(enumerate(Dice(self.id, seed).shuffled([*self.right, *self.wrong]), 1))

    def statement_for(self, seed: int) -> str:
        listed = "\n".join(f"{number}. {text}" for number, text in self.options(seed).items())
        if len(self.right) == 1:
            task = tr("알맞은 보기의 번호 하나를 `{name}`에 담으세요.", name=self.name)
        else:
            task = tr("알맞은 보기의 번호를 **모두** 리스트로 `{name}`에 담으세요.", name=self.name)
        return paragraphs(super().statement_for(seed), fill(listed, self.numbers(seed)), task)

    def explanation_for(self, seed: int) -> str:
        reasons = {text: f"✓ {reason}" for text, reason in self.right.items()}
        reasons |= {text: f"✗ {tr(mistake.message)}" for text, mistake in self.wrong.items()}
        listed = "\n".join(f"{n}. {reasons[text]}" for n, text in self.options(seed).items())
        return paragraphs(super().explanation_for(seed), listed)

    def reference_source(self, seed: int) -> str:
        key = self._key(seed)
        return f"{self.name} = {key if len(key) > 1 else key[0]}"

    def examples(self, seed: int) -> list[tuple[Any, Mistake | None]]:
        wrong = [(n, self.wrong[t]) for n, t in self.options(seed).items() if t in self.wrong]
        right = ", ".join(tr("{option}번", option=n) for n in reversed(self._key(seed)))
        return [(right, None), *wrong]

    @property
    def varies(self) -> bool:
        return True

    def assess(self, answer: Any, seed: int, thorough: bool) -> Result:
        (count, several), chosen = self._shape(), _chosen(answer)
        if not chosen or not chosen <= set(range(1, count + 1)):
            detail = tr(
                "보기는 1번부터 {count}번까지이고, 받은 답은 {answer}입니다.",
                count=count,
                answer=quote(answer),
            )
            return self.failed(accidents.NOT_AN_OPTION, detail)
        if len(chosen) > 1 and not several:
            return self.failed(accidents.NOT_AN_OPTION, tr("이 문제는 하나만 고릅니다."))
        for number in sorted(chosen):
            if mistake := self._mistake(number, seed):
                why = tr("{option}번: {reason}", option=number, reason=tr(mistake.message))
                return self.failed(mistake.saying(why))
        praise = self._praise(chosen, seed)
        return self.failed(accidents.MISSED_OPTION) if praise is None else self.correct(praise)

    def _shape(self) -> tuple[int, bool]:
        """How many options there are, and whether several are right."""
        return len(self.right) + len(self.wrong), len(self.right) > 1

    def _mistake(self, number: int, seed: int) -> Mistake | None:
        return self.wrong.get(self.options(seed)[number])

    def _praise(self, chosen: set[int], seed: int) -> str | None:
        """The reasons for the right options, if those are the chosen ones."""
        return " ".join(self.right.values()) if chosen == set(self._key(seed)) else None

    def _key(self, seed: int) -> list[int]:
        return [number for number, text in self.options(seed).items() if text in self.right]


def _chosen(answer: object) -> set[int]:
    """The numbers in 2, 2.0, "2번", "option 2", "②", "1 and 3" or [1, 3]; else none."""
    if isinstance(answer, np.ndarray):
        answer = answer.tolist()
    parts = answer if isinstance(answer, list | tuple | set) else [answer]
    text = unicodedata.normalize("NFKC", " ".join(map(str, parts)))
    words = AROUND_NUMBERS.sub(" ", text).split()
    return set(map(int, words)) if all(re.fullmatch(r"\d\d?", word) for word in words) else set()
