"""The part of a one-file notebook's folded cell that carries the packages and opens them."""

import inspect
import json
import re

from coursekit.language import later, tr

from .selecting import SELECTOR, selection

TITLE = later("# @title 준비: 이 셀을 먼저 실행하세요. 필요한 파일이 들어 있으니 고치지 마세요.")
LAST_LINE = "del _bundle, _unpack"
# Known by the signature of xz in base64, so a key pressed in the cell by accident does not hide it.
PAYLOAD_LINE = re.compile(r"^.*?/Td6WFoA.*\n?", re.MULTILINE)
# Written into the cell, which has no catalogue until it has unpacked one.
SAID = {
    "old": later("Python 3.11 이상이 필요합니다. 커널을 바꾸거나 Colab에서 여세요."),
    "changed": later("이 셀이 바뀌었습니다. 처음 받은 파일에서 다시 복사해 오세요."),
    "unwritable": later(
        "이 폴더에 쓸 수 없어서 자료를 다음 폴더에 풀었습니다. 이제 파일은 그곳에서 읽고 씁니다."
    ),
    "taken": later(
        "내용이 다른 {files} 파일이 이미 있어서 그대로 두고, 자료를 다음 폴더에 풀었습니다. "
        "이제 파일은 그곳에서 읽고 씁니다."
    ),
}


def with_payload(payload: str, then: str) -> str:
    """The cell. The payload is one line, which an editor lays out at once.

    It stands far from the lines that can fail, so that no traceback quotes it.
    """
    opening = f'{tr(TITLE)}\n_bundle = "{payload}"\n\n\n{inspect.getsource(_unpack)}'
    what = tr("강의의 도구는 임시 폴더에, 자료 파일은 이 노트북 옆에 풉니다.")
    said = json.dumps({key: tr(text) for key, text in SAID.items()}, ensure_ascii=False, indent=4)
    chosen = selection() and f"{SELECTOR}\n\n{selection()}\n\n"
    return (
        f"{opening}\n\n# {what}\n_unpack(_bundle, {said})\n{LAST_LINE}\n\n{chosen}{then}".rstrip()
    )


def without_payload(source: str) -> str:
    """A cell less what it carries and the code that unpacks it. Any other cell is unchanged."""
    first, *rests = PAYLOAD_LINE.split(source)
    return first + "".join(rest.split(LAST_LINE, 1)[-1] for rest in rests)


# This function's text runs on the learner's kernel, where nothing else of this file exists.
def _unpack(payload: str, said: dict[str, str]) -> None:
    import atexit
    import base64
    import contextlib
    import hashlib
    import io
    import lzma
    import os
    import re
    import shutil
    import sys
    import tempfile
    import zipfile
    from pathlib import Path

    if sys.version_info < (3, 11):  # noqa: UP036
        raise RuntimeError(said["old"])
    try:
        parts = [lzma.decompress(base64.b64decode(part)) for part in payload.split()]
    except (ValueError, lzma.LZMAError):
        raise ValueError(said["changed"]) from None

    mark = hashlib.sha256(b"".join(parts)).hexdigest()[:8]
    opened = [Path(entry).parent for entry in sys.path if f"course-{mark}-" in str(entry)]
    if opened and opened[0].is_dir():
        home = opened[0]
    else:
        home = Path(tempfile.mkdtemp(prefix=f"course-{mark}-"))
        atexit.register(shutil.rmtree, home, ignore_errors=True)
        for part in parts:
            zipfile.ZipFile(io.BytesIO(part)).extractall(home)
        sys.path.append(str(home / "spare"))  # last, so that what is installed wins
    if str(home / "packages") in sys.path:
        sys.path.remove(str(home / "packages"))
    sys.path.insert(0, str(home / "packages"))
    for name, module in list(sys.modules.items()):
        ours = re.match(r"(classroom|coursekit|helpers|problem_sets_\w+)(\.|$)", name)
        if ours and not str(getattr(module, "__file__", "")).startswith(str(home)):
            del sys.modules[name]

    carried = home / "files"
    files = {p.relative_to(carried): p.read_bytes() for p in carried.rglob("*") if p.is_file()}
    why = said["unwritable"]
    for folder in (Path.cwd(), Path.cwd() / f"files-{mark}", Path(home, "work")):
        with contextlib.suppress(OSError):
            present = [path for path in sorted(files) if (folder / path).exists()]
            if other := [str(p) for p in present if (folder / p).read_bytes() != files[p]]:
                why = said["taken"].format(files=", ".join(other))
                continue
            for path in files.keys() - present:
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                (folder / path).write_bytes(files[path])
            if folder != Path.cwd():
                os.chdir(folder)
                print(why, folder, sep="\n")
            break
