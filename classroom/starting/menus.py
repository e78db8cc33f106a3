"""A language that the learner picked in JupyterLab's menu holds for that edition alone."""

from contextlib import suppress
from pathlib import Path

from coursekit.language import KOREAN, LANGUAGES, language

from .renewing import SETTINGS

CHOICE = f"{SETTINGS}/@jupyterlab/translation-extension/plugin.jupyterlab-settings"
LAST = ".jupyter/language"  # of the last start


def switch_menus(folder: Path) -> None:
    """After a start in another language, put its choice aside and bring back this one's."""
    choice, last = folder / CHOICE, KOREAN
    with suppress(OSError, ValueError):
        last = (folder / LAST).read_text(encoding="utf-8")
    if last == language():
        return
    with suppress(OSError):
        (folder / LAST).write_text(language(), encoding="utf-8")
        if last in LANGUAGES and choice.exists():
            choice.replace(choice.with_suffix(f".{last}"))
        choice.with_suffix(f".{language()}").replace(choice)
