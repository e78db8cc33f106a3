"""Read a pencil problem's answer as a person types it. Nothing that is typed is run."""

import re
import unicodedata

from classroom.checking.quoting import code
from coursekit.language import tr

DECIMAL = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
NUMBER = re.compile(rf"({DECIMAL})(?:/({DECIMAL}))?")
THOUSANDS = re.compile(r"(?<![\d.])[1-9]\d{0,2}(?:,\d{3})+(?![\d])")
SIGNS = str.maketrans("−–÷⁄", "--//", "'\"‘’“”")


class Unreadable(ValueError):
    """Its message says how to write the answer instead."""


def values(text: str, count: int) -> list[int | float | str]:
    """The numbers and words in `text`, which commas or spaces set apart.

    A comma stands for thousands only if there would otherwise be more than `count` values.
    """
    text = unicodedata.normalize("NFKC", text).translate(SIGNS).strip()
    text = re.sub(r"^[(\[]([^()\[\]]*)[)\]]$", r"\1", text)
    text = re.sub(r" ?/ ?", "/", " ".join(text.split())).replace("- ", "-")
    if len(_words(text)) > count:
        text = THOUSANDS.sub(lambda number: number[0].replace(",", ""), text)
    return [_value(word) for word in _words(text)]


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _value(word: str) -> int | float | str:
    if word.isalpha():
        return word
    number = NUMBER.fullmatch(word)
    if not number or float(number[2] or 1) == 0:
        raise Unreadable(
            tr(
                "숫자로 읽을 수 없는 부분이 있습니다: {word}\n"
                "단위와 식은 빼고 `3.5`, `-3`, `22/5`처럼 계산한 값만 적어 주세요.",
                word=code(word, 40),
            )
        )
    value = float(number[1]) / float(number[2] or 1)
    return int(value) if value.is_integer() else value
