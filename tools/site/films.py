"""Keep the drawn explorers between builds, and draw in parallel those that are out of date."""

import hashlib
import json
from collections.abc import Iterable
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path

from threadpoolctl import threadpool_limits

from classroom.output import write_bytes
from coursekit.language import language

from .frames import Film, film
from .places import HERE, ROOT, WORK
from .spots import Spot


def films(spots: Iterable[Spot], *, quick: bool = False) -> dict[Spot, Film]:
    """If `quick`, a kept film will do so long as its lesson's own code is the same."""
    spots = list(spots)
    stale = [spot for spot in spots if not _kept(spot, "*" if quick else _machinery())]
    spawn = get_context("spawn")
    with (
        ProcessPoolExecutor(mp_context=spawn, initializer=partial(threadpool_limits, 1)) as pool,
        ThreadPoolExecutor(2) as waiters,
    ):
        list(waiters.map(partial(_draw, pool), stale))
    return {spot: json.loads(_kept(spot)[0].read_bytes()) for spot in spots}


def _draw(pool: Executor, spot: Spot) -> None:
    drawn = film(spot, pool)
    for old in _folder().glob(f"{spot.name}.*"):
        old.unlink()
    write_bytes(_folder() / f"{_stem(spot)}.{_machinery()}.json", json.dumps(drawn).encode())
    print(f"Drew {spot.name} at {len(drawn['frames']):,} positions", flush=True)


def _folder() -> Path:
    return WORK / "films" / language()


def _kept(spot: Spot, machinery: str = "*") -> list[Path]:
    return list(_folder().glob(f"{_stem(spot)}.{machinery}.json"))


def _stem(spot: Spot) -> str:
    return f"{spot.name}.{_digest(json.dumps([spot.code, spot.line]).encode())}"


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


@cache
def _machinery() -> str:
    """A digest of all that a drawing depends on, outside its lesson."""
    folders = "helpers", "coursekit", "notebooks/data", "notebooks/en/data"
    files = [path for folder in folders for path in sorted((ROOT / folder).rglob("*.*"))]
    files += [ROOT / "uv.lock", HERE / "spots.py", HERE / "frames.py", HERE / "vectors.py"]
    contents = (path.read_bytes() for path in files if path.is_file() and path.suffix != ".pyc")
    return _digest(b"".join(contents))
