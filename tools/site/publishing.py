"""Copy a finished book into the folder that was asked for, touching only the book's own files."""

from pathlib import Path

from classroom.output import write_bytes

MANIFEST = ".book-files"


def require_ours(out: Path) -> None:
    if out.is_file() or (out.exists() and any(out.iterdir()) and not (out / MANIFEST).is_file()):
        raise ValueError(f"{out} exists and is no book, so it was left alone. Name a new folder.")


def publish(book: Path, out: Path) -> None:
    require_ours(out)
    manifest = out / MANIFEST
    before = set(manifest.read_text(encoding="utf-8").splitlines()) if manifest.exists() else set()
    now, present = _files(book), _files(out)
    if foreign := sorted(now & present - before):
        raise ValueError(f"{out / foreign[0]} is not the book's own file, so it was left alone.")
    write_bytes(manifest, _listed(before | now))  # first, so that a stopped copy can be resumed
    for name in now:
        write_bytes(out / name, (book / name).read_bytes())
    for name in present & before - now:
        (out / name).unlink()
    write_bytes(manifest, _listed(now))


def _files(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def _listed(names: set[str]) -> bytes:
    return "\n".join(sorted(names)).encode()
