"""How the course's JupyterLab reads and saves files."""

import asyncio
from pathlib import Path
from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager
from tornado.web import HTTPError

from coursekit.language import later, tr

Model = dict[str, Any]

WIDGET = "application/vnd.jupyter.widget-view+json"
TABLES = (".csv", ".tsv", ".txt", ".xls", ".xlsx")
READ_ONLY = later("이 파일은 여기서 볼 수만 있습니다. 고치려면 엑셀에서 여세요.")


class CourseContents(AsyncLargeFileManager):
    """Explorers are stored and opened as pictures, and Excel's files open as read-only text."""

    async def get(
        self,
        path: str,
        content: bool = True,
        type: str | None = None,
        format: str | None = None,
        require_hash: bool = False,
    ) -> Model:
        model: Model
        if content and format == "text" and (table := self._foreign_table(path)):
            model = await super().get(path, False, type, format, require_hash)
            text = await asyncio.to_thread(preview, table)
            return model | {"content": text, "format": "text", "writable": False}
        model = await super().get(path, content, type, format, require_hash)
        if content and model["type"] == "notebook":
            keep_pictures(model["content"])  # it may have been saved by another Jupyter
        return model

    async def save(self, model: Model, path: str = "") -> Model:
        if model.get("format") == "text" and self._foreign_table(path):
            raise HTTPError(400, tr(READ_ONLY))
        if model.get("type") == "notebook":
            keep_pictures(model.get("content", {}))
        saved: Model = await super().save(model, path)
        return saved

    def _foreign_table(self, path: str) -> Path | None:
        """The file, if it is a table that Jupyter would refuse for not being UTF-8."""
        file = Path(self._get_os_path(path.strip("/")))
        try:
            if file.suffix.lower() in TABLES:
                file.read_bytes().decode()
        except UnicodeError:
            return file
        except OSError:
            pass  # Jupyter reports it
        return None


def keep_pictures(notebook: Model) -> None:
    """Drop each widget that has a picture to stand for it: a widget dies with its kernel."""
    outputs = [output for cell in notebook.get("cells", []) for output in cell.get("outputs", [])]
    widgets = [output["data"] for output in outputs if WIDGET in output.get("data", {})]
    for data in widgets:
        if "image/png" in data:
            del data[WIDGET]
    if not any(WIDGET in data for data in widgets):  # the learner's own may need their state
        notebook.get("metadata", {}).pop("widgets", None)


def preview(file: Path) -> str:
    """The text that `read_table` starts from, or why there is none."""
    from coursekit.tables.files import read_sheets  # loads pandas

    try:
        sheets = read_sheets(file, None, None)
    except ValueError as error:
        opening = tr("미리 볼 수 없는 파일입니다. read_table로 읽을 때의 안내는 이렇습니다.")
        return f"{opening}\n{error}\n"
    return "\n".join(_heading(name) + text.decode() for name, text in sheets.items())


def _heading(sheet: str | None) -> str:
    return f"{tr('[시트: {name}]', name=sheet)} {tr(READ_ONLY)}\n" if sheet else ""
