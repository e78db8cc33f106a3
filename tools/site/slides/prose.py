"""A lesson's Markdown as blocks and sentences, and as HTML."""

import re
from collections.abc import Iterator
from html import escape, unescape
from typing import NamedTuple

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from .. import maths

MARKDOWN = MarkdownIt().enable("table").use(dollarmath_plugin, double_inline=True)
for _rule, _tag in {
    "math_inline": "span",
    "math_inline_double": "div",
    "math_block": "div",
}.items():
    MARKDOWN.add_render_rule(
        _rule,
        lambda _self, tokens, n, *_, tag=_tag: (
            f'<{tag} class="formula">{escape(tokens[n].content)}</{tag}>'
        ),
    )
for _rule in "link_open", "link_close":  # a stray click must not leave the deck
    MARKDOWN.add_render_rule(_rule, lambda *_: "")

FORMULA = re.compile(r'(<(span|div) class="formula">)(.*?)(?=</\2>)', re.DOTALL)
COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
FOLD = re.compile(r"<details>\s*<summary>(.*?)</summary>(.*?)</details>", re.DOTALL)
UNBROKEN = r'`[^`]*`|\$[^$]*\$|"[^"]*"|“[^”]*”|\*\*.+?\*\*|\[[^\]]*\]|\([^()]*\)'
KOREAN_END = r"(?:(?<=[가-힣)][.?!])|(?<=[.?!]\*\*))(?=\s+[^\s(])"
ENGLISH_END = (
    r"""(?<![A-Z]\.[A-Z]\.)(?:(?<=[.?!])(?=\s+[^\s(])|(?<=[.?!]["”])(?=\s+[A-Z]))(?!.*[가-힣])"""
)
SENTENCE = re.compile(rf"(?=\S)(?>{UNBROKEN}|.)+?(?:{KOREAN_END}|{ENGLISH_END}|\Z)", re.DOTALL)


class Block(NamedTuple):
    """`kind` is markdown-it's name for it, or "fold", which has a label."""

    kind: str
    text: str
    label: str = ""


def blocks(source: str) -> Iterator[Block]:
    before, *folded = FOLD.split(COMMENT.sub("", source), maxsplit=1)
    lines = before.split("\n")
    for token in MARKDOWN.parse(before):
        if token.level == 0 and token.map:
            text = "\n".join(lines[slice(*token.map)]).strip()
            yield Block(token.type.removesuffix("_open"), text)
    if folded:
        label, inside, after = folded
        yield Block("fold", inside.strip(), label)
        yield from blocks(after)


def sentences(paragraph: str) -> list[str]:
    """None ends inside code, maths, bold, brackets or a quotation."""
    return SENTENCE.findall(paragraph.strip())


def html(text: str) -> str:
    """Formulas are left as TeX, for `typeset`."""
    return str(MARKDOWN.render(text))


def inline(text: str) -> str:
    return str(MARKDOWN.renderInline(text))


def typeset(page: str) -> str:
    found = [maths.Formula(unescape(tex), tag == "div") for _, tag, tex in FORMULA.findall(page)]
    done = iter(maths.typeset(found))
    return FORMULA.sub(lambda formula: formula[1] + next(done), page)
