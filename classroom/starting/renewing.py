"""Bring a working folder up to date: add what it lacks, and renew what nobody edited."""

import os
import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from itertools import count
from pathlib import Path

from coursekit.language import later, tr

from ..fingerprints import checksum, fingerprint
from .record import NAME, Given, Record, unrecorded

EARLIER = later("이전 판")  # every replaced file is kept in here, with its outputs
SETTINGS = ".jupyter/settings"


@dataclass
class Changes:
    """Names of files, by what became of them."""

    added: list[str] = field(default_factory=list)
    renewed: list[str] = field(default_factory=list)
    edited: list[str] = field(default_factory=list)  # and a newer version exists
    waiting: list[str] = field(default_factory=list)  # due, but in use or not writable
    folder_is_newer: bool = False


def renew(folder: Path, files: Mapping[str, bytes], version: str, in_use: bool = False) -> Changes:
    """Put `files`, the course at `version`, into `folder`. If it is `in_use`, only add."""
    record, past = Record.of(folder), unrecorded()
    before = record.stored()
    changes = Changes(folder_is_newer=record.is_after(version))
    for name, content in files.items():
        target, given = folder / name, record.files.get(name)
        new = Given.of(name, content, given)
        if not os.path.lexists(target):
            _add(target, content)
            changes.added.append(name)
            record.files[name] = new
            continue
        if changes.folder_is_newer:
            continue
        held = _read(target)
        mine = new.fingerprint if held == content else fingerprint(name, held)
        origins = {given.fingerprint} if given else set(past.get(name, []))
        unedited = mine in {new.fingerprint, *origins, *past.get(name, [])}
        if held == content or (mine == new.fingerprint and given in (None, new)):
            record.files[name] = new
        elif not unedited or _is_linked(target):
            if origins != {new.fingerprint}:
                changes.edited.append(name)
        elif not in_use and _replace(folder, name, held, content):
            changes.renewed.append(name)
            record.files[name] = new
        else:
            changes.waiting.append(name)
    if not changes.folder_is_newer:
        record.version = version
        _drop_copied_settings(folder, past)
    if record.stored() != before:  # last, so that it claims no file that a crash kept away
        with suppress(OSError):
            _write(folder / NAME, record.stored())
    return changes


def _read(path: Path) -> bytes:
    """What cannot be read matches no version, and so counts as edited."""
    try:
        return path.read_bytes()
    except OSError:
        return b""


def _is_linked(path: Path) -> bool:
    """The file behind a link lives elsewhere, and is not ours to replace."""
    return path.resolve() != path


def _add(target: Path, content: bytes) -> None:
    try:
        _write(target, content)
    except OSError as error:
        if not target.is_file():  # or else another start has just added it
            why = tr("{file}에 쓸 수 없습니다: {reason}", file=target, reason=error.strerror)
            raise ValueError(why) from error


def _replace(folder: Path, name: str, held: bytes, content: bytes) -> bool:
    """Keep `held` among the earlier versions, and only then write `content` over it."""
    days = (f"{date.today()}{f' ({n})' if n > 1 else ''}" for n in count(1))
    places = (folder / tr(EARLIER) / day / name for day in days)
    try:
        kept = next(place for place in places if not place.exists() or _read(place) == held)
        _write(kept, held, durably=True)
        if _read(folder / name) != held:  # saved meanwhile
            return False
        _write(folder / name, content, durably=True)
    except OSError:
        return False
    return True


def _write(target: Path, content: bytes, durably: bool = False) -> None:
    """A half copy must not look done, nor two starts write into one file."""
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".{secrets.token_hex(4)}.partial")
    try:
        with partial.open("wb") as file:
            file.write(content)
            if durably:
                file.flush()
                os.fsync(file.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _drop_copied_settings(folder: Path, past: Mapping[str, list[str]]) -> None:
    """Early releases wrote their defaults as the learner's settings, where they hide later ones."""
    for name, fingerprints in past.items():
        if name.startswith(SETTINGS) and checksum(_read(folder / name)) in fingerprints:
            with suppress(OSError):
                (folder / name).unlink()
