"""Show results as HTML or Markdown in a notebook, and as plain text anywhere else."""

import re
import sys
from html import escape
from typing import Any

from coursekit.language import later

# Text keeps the theme's own colour over a translucent tint, so one style suits light and dark.
LOOKS = {
    "correct": ("✓", later("정답"), "#009E73"),
    "wrong": ("✗", later("오답"), "#D55E00"),
    "error": ("!", later("오류"), "#E69F00"),
    "blank": ("○", later("풀기 전"), "#8A8A8A"),
    "review": ("✎", later("강사 채점"), "#56B4E9"),
}


def shell() -> Any:
    """The running IPython shell, or None. Never imports IPython."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def show(text: str, html: str = "", *, markdown: str = "") -> None:
    """Display `html` or `markdown`, else `text` as Markdown; `text` is the plain form of all."""
    if hasattr(shell(), "kernel"):
        rich = {"text/html": html} if html else {"text/markdown": markdown or text}
        shell().display_pub.publish({"text/plain": text, **rich})
    else:
        encoding = sys.stdout.encoding or "utf-8"  # a cp949 pipe has no ✓
        print(text.encode(encoding, "replace").decode(encoding))


def message_html(message: str) -> str:
    """A result's message as safe HTML."""
    return re.sub("`([^`]*)`", r"<code>\1</code>", escape(message)).replace("\n", "<br>")
