"""Search for Korean, in which particles and endings are joined to the end of a word."""

import re

from sphinx.search import SearchLanguage

from .places import HERE

WORD = re.compile(r"([가-힣]+)|[^\W가-힣]+")


class Korean(SearchLanguage):
    """Every beginning of a Hangul word is indexed, so 결정계수 finds 결정계수는."""

    lang = "ko"
    language_name = "Korean"
    js_splitter_code = (HERE / "search.js").read_text(encoding="utf-8")

    def split(self, input: str) -> list[str]:
        return [
            word[0][:end]
            for word in WORD.finditer(input)
            for end in range(1 if word[1] else len(word[0]), len(word[0]) + 1)
        ]
