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

from .frames import Film, film
from .places import HERE, ROOT, WORK
from .spots import Spot

KEPT = WORK / "films"


def films(spots: Iterable[Spot], *, quick: bool = False) -> dict[Spot, Film]:
    """If `quick`, a kept film will do even though the code that drew it has changed."""
    spots = list(spots)
    stale = [spot for spot in spots if not (_kept(spot) if quick else _file(spot).exists())]
    spawn = get_context("spawn")
    with (
        ProcessPoolExecutor(mp_context=spawn, initializer=partial(threadpool_limits, 1)) as pool,
        ThreadPoolExecutor(2) as waiters,
    ):
        list(waiters.map(partial(_draw, pool), stale))
    return {spot: json.loads(_kept(spot)[0].read_bytes()) for spot in spots}


def _draw(pool: Executor, spot: Spot) -> None:
    drawn = film(spot, pool)
    for old in _kept(spot):
        old.unlink()
    write_bytes(_file(spot), json.dumps(drawn).encode())
    print(f"drew {spot.name} at {len(drawn['frames']):,} positions", flush=True)


def _kept(spot: Spot) -> list[Path]:
    return list(KEPT.glob(f"{spot.name}.*.json"))


def _file(spot: Spot) -> Path:
    stamp = hashlib.sha256(_machinery() + repr((spot.code, spot.line)).encode()).hexdigest()
    return KEPT / f"{spot.name}.{stamp[:16]}.json"


@cache
def _machinery() -> bytes:
    """A digest of all that a drawing depends on, outside its lesson."""
    folders = "helpers", "coursekit", "notebooks/data"
    files = [path for folder in folders for path in sorted((ROOT / folder).rglob("*.*"))]
    files += [ROOT / "uv.lock", HERE / "frames.py", HERE / "vectors.py"]
    contents = (path.read_bytes() for path in files if path.is_file() and path.suffix != ".pyc")
    return hashlib.sha256(b"".join(contents)).digest()
