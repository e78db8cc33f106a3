"""Typeset formulas at build time with KaTeX, so that a page needs only its style sheet."""

import json
import subprocess
from collections.abc import Sequence
from typing import NamedTuple

from .assets import NPM, program

SCRIPT = """
const katex = require("katex");
const formulas = JSON.parse(require("fs").readFileSync(0, "utf8"));
const typeset = ([tex, displayMode]) => katex.renderToString(tex, {displayMode, strict: false});
try {
  console.log(JSON.stringify(formulas.map(typeset)));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
"""


class Formula(NamedTuple):
    tex: str
    display: bool


def typeset(formulas: Sequence[Formula]) -> list[str]:
    """The HTML of each. One call starts Node once, so pass a whole page's."""
    if not formulas:
        return []
    run = subprocess.run(
        [program("node"), "--eval", SCRIPT],
        input=json.dumps(formulas),
        cwd=NPM,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    if run.returncode:
        raise ValueError(run.stderr.strip())
    return list(json.loads(run.stdout))
