"""Which sentences of a paragraph go on a slide. The notes have them all."""

import re
from typing import NamedTuple

BOLD = re.compile(r"`[^`]*`|\*\*(.+?)\*\*")
NUMBER = re.compile(r"[−+-]?\d")
POINTS_BACK = re.compile(
    r"(이|그)(것\w*|런|렇게|를|때\w*|래서|러면|러니|러므로|래야)? "
    r"|(This|That|These|Those|It|They|So|Then|But) "
)
NAMES_THE_LAST = re.compile(
    r"(이(것\w*|를| \w+)|(This|That)( \w+){1,4}) \*\*"
)  # "이것이 **과적합**입니다."
INVITES = re.compile(r"(봅니다|봅시다|보세요)\.$|^(Let's|Look at|Try|Run) ")
TURNS = re.compile(rf"{INVITES.pattern}|`|^(이제|이번에는|다음은|아래|Now|Next|Here) ")
ASKS = re.compile(r"\?$|짐작[해한]|^Guess|\b[Aa] guess\b")
WRITTEN = "math_block", "table", "blockquote", "bullet_list", "ordered_list"
BESIDE, ALONE = 110, 200  # letters above or below an exhibit, and on a slide of words alone


class Line(NamedTuple):
    """A sentence. A spare one is shown only if its slide has room."""

    text: str
    spare: bool = False


def length(sentence: str) -> float:
    """In Korean letters, each of which says as much as two English ones, and is as wide."""
    return len(sentence) if re.search(r"[가-힣]", sentence) else len(sentence) / 2


def bold(sentence: str) -> list[str]:
    return [text for text in BOLD.findall(sentence) if text]


def reports(sentence: str) -> bool:
    """Lessons put each headline result in bold."""
    return any(map(NUMBER.match, bold(sentence)))


def asks(sentence: str) -> bool:
    return bool(ASKS.search(sentence))


def is_key(sentence: str) -> bool:
    return bool(bold(sentence)) or asks(sentence)


def is_run_in(sentence: str) -> bool:
    """A whole sentence in bold, which serves as a small heading."""
    return bold(sentence) == [sentence[2:-2]] and not reports(sentence)


def divide(said: list[str], below: str) -> tuple[list[str], list[str]]:
    """A paragraph between two exhibits first reads the one above, then leads to the one below.

    After its last result, the lead starts at a question, an invitation or a word about code.
    Failing those it is the last sentence, if the exhibit is written in the prose.
    """
    if is_run_in(said[0]):
        return [], said
    start = 1 + max((n for n, sentence in enumerate(said) if reports(sentence)), default=0)
    turns = (n for n in range(start, len(said)) if asks(said[n]) or TURNS.search(said[n]))
    cut = next(turns, max(start, len(said) - (below in WRITTEN)))
    if start < cut < len(said) and POINTS_BACK.match(said[cut]):
        cut -= 1
    return said[:cut], said[cut:]


def set_apart(said: list[str]) -> tuple[list[str], list[str]]:
    """A long way to a definition is an idea of its own; only what follows leads to the exhibit."""
    end = 1 + max((n for n, sentence in enumerate(said) if bold(sentence)), default=-1)
    if sum(map(length, said[:end])) > BESIDE and end < len(said):
        return said[:end], said[end:]
    return [], said


def whole(said: list[str]) -> list[Line]:
    return [Line(sentence) for sentence in said]


def choose(said: list[str], letters: int, leads_to: str = "") -> list[Line]:
    """The bold sentences and the questions, and then others from the start, up to a length.

    Beside an exhibit, a later sentence with code in it explains syntax, and ends the choice.
    A lead keeps the sentence that says what its exhibit is: its invitation, or else its last.
    """
    needed = {n for n, sentence in enumerate(said) if is_key(sentence)}
    needed |= {n - 1 for n in needed if n and NAMES_THE_LAST.match(said[n])}
    invited = [n for n, sentence in enumerate(said) if leads_to and INVITES.search(sentence)]
    if leads_to in WRITTEN:
        invited, letters = [len(said) - 1], ALONE
    chosen = needed | set(invited[-1:])
    chosen |= {n - 1 for n in chosen if n and (asks(said[n]) or POINTS_BACK.match(said[n]))}
    for n in (n for n in range(len(said)) if n not in chosen):
        too_long = sum(length(said[m]) for m in chosen | {n}) > letters
        if n and (too_long or (letters == BESIDE and "`" in said[n])):
            break
        chosen.add(n)
    return [Line(said[n], spare=n not in needed) for n in sorted(chosen)]
