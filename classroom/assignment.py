"""What is being asked of whom: the instructor's file, or one lesson's exercises."""

import hashlib
import json
import platform
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

from coursekit.language import KOREAN, LANGUAGES, speaking, tr

from .own.key import copy_files
from .own.reading import read_notebook
from .own.sets import read_set, set_files
from .problems import DEFAULT_SEED, Problem, find_problem, find_set
from .roster import Student
from .selecting import language_of
from .variants import Variants

FORMAT, KOREAN_FORMAT = 3, 2  # a release that knows only Korean refuses any other assignment
FILE = "assignment.json"
OWN = "own"  # the folder beside it that keeps the instructor's own material
KINDS = (".ipynb", ".py")
LIBRARIES = ("regression-course", "numpy", "pandas", "scikit-learn")


def installed() -> dict[str, str]:
    """The versions that an answer may depend on."""
    return {"python": platform.python_version()} | {name: version(name) for name in LIBRARIES}


@dataclass(frozen=True)
class Assignment:
    """`seeds` holds the roster, each student with their numbers. Anyone else has `seed`."""

    title: str
    problems: tuple[Problem, ...]
    seed: int = DEFAULT_SEED
    seeds: dict[Student, int] = field(default_factory=dict)
    versions: dict[str, int] = field(default_factory=dict)  # of the problems, as handed out
    made_with: dict[str, str] = field(default_factory=dict)
    details: dict[Student, dict[str, str]] = field(default_factory=dict)  # other roster columns
    variants: Variants = Variants()
    exam: bool = False
    files: dict[str, Path] = field(default_factory=dict)  # the data that an own notebook opens
    language: str = KOREAN  # of the hand-out; empty for a lesson's exercises, which come in both

    def version(self, problem: Problem) -> int:
        return self.versions.get(problem.id, problem.version)

    def translated(self) -> "Assignment":
        """With the course's problems in the current language."""
        problems = (each if each.origin else find_problem(each.id) for each in self.problems)
        return replace(self, problems=tuple(problems))

    def save(self, path: Path) -> None:
        text = json.dumps(self.stored(), ensure_ascii=False, indent=1)
        path.write_text(text + "\n", encoding="utf-8")
        copy_files(self._material(), path.parent / OWN)

    def _material(self) -> dict[str, Path]:
        notebook, own_set = (origin(self.problems, kind) for kind in KINDS)
        files = self.files | (set_files(own_set) if own_set else {})
        return files | ({notebook.name: notebook} if notebook else {})

    def stored(self) -> dict[str, Any]:
        students = [
            {"number": s.number, "name": s.name, "seed": n, "details": self.details.get(s, {})}
            for s, n in self.seeds.items()
        ]
        own = {
            "sources": [path.name for kind in KINDS if (path := origin(self.problems, kind))],
            "data": sorted(self.files),
            "digests": {
                name: hashlib.sha256(path.read_bytes()).hexdigest()
                for name, path in sorted(self._material().items())
            },
        }
        is_korean = self.language in ("", KOREAN)
        return {
            "format": KOREAN_FORMAT if is_korean else FORMAT,
            **({} if is_korean else {"language": self.language}),
            "title": self.title,
            "problems": [problem.id for problem in self.problems],
            "versions": {problem.id: self.version(problem) for problem in self.problems},
            "made_with": self.made_with,
            "seed": self.seed,
            "variants": {"salt": self.variants.salt, "seeds": self.variants.seeds},
            "exam": self.exam,
            "students": students,
            **({OWN: own} if own["sources"] else {}),
        }


def origin(problems: Iterable[Problem], suffix: str) -> Path | None:
    """The instructor's own notebook or set among `problems`."""
    return next((p.origin for p in problems if p.origin and p.origin.suffix == suffix), None)


def chosen_problems(choices: Iterable[str]) -> tuple[Problem, ...]:
    """The problems meant by lesson numbers, problem ids and files, each once, in that order."""
    problems: list[Problem] = []
    for choice in dict.fromkeys(choices):
        if (path := Path(choice)).suffix in KINDS:
            if origin(problems, path.suffix):
                raise ValueError(
                    tr(
                        "{path}: 한 과제에는 {suffix} 파일을 하나만 넣습니다.",
                        path=path,
                        suffix=path.suffix,
                    )
                )
            problems += _own_problems(path)
            continue
        for word in choice.replace(",", " ").split():
            problems += [find_problem(word)] if "-" in word else find_set(word).problems
    if not problems:
        raise ValueError(tr("낼 문제를 02나 02-1처럼 적어 주세요."))
    chosen = tuple(dict.fromkeys(problems))
    [(key, count)] = Counter(problem.id for problem in chosen).most_common(1)
    if count > 1:
        raise ValueError(
            tr("id가 {key}인 문제가 둘입니다. 직접 만든 문제의 id를 지워 주세요.", key=key)
        )
    return chosen


def _own_problems(path: Path) -> list[Problem]:
    if not path.is_file():
        raise ValueError(tr("{path}: 파일이 없습니다.", path=path))
    if path.suffix == ".py":
        return list(read_set(path.resolve()))
    return [part.problem for part in read_notebook(path) if part.problem]


def find_assignment(what: str) -> Assignment:
    """`what` is a lesson number, the instructor's file, or the folder that `assign` wrote."""
    if path := _stored_at(what):
        return _load(path)
    if not what.partition("_")[0].isdecimal():
        raise ValueError(
            tr(
                "{what}: 02 같은 장 번호나, assign이 만든 {file}의 경로를 적어 주세요.",
                what=what,
                file=FILE,
            )
        )
    problems = find_set(what).problems
    with speaking(KOREAN):  # a results folder knows its assignment by the title
        return Assignment(find_set(what).title, problems, language="")


def _stored_at(what: str) -> Path | None:
    places = Path(what), Path(what, FILE), Path(what, "instructor", FILE)
    return next(filter(Path.is_file, places), None)


def stored_language(what: str) -> str:
    """The language of the assignment at `what`, if there is one that can be read."""
    with suppress(OSError, ValueError, AttributeError):
        if path := _stored_at(what):
            return _language(json.loads(path.read_bytes()))
    return ""


def selected_language(choices: Iterable[str]) -> str:
    """The language that the instructor's own notebook selects, if it does."""
    for path in (Path(choice) for choice in choices if choice.endswith(".ipynb")):
        with suppress(OSError, ValueError, LookupError, TypeError):
            return language_of(json.loads(path.read_bytes())["cells"], default="")
    return ""


def _language(stored: dict[str, Any]) -> str:
    if (found := stored.get("language", KOREAN)) not in LANGUAGES:
        raise ValueError(found)
    return str(found)


def _load(path: Path) -> Assignment:
    try:
        stored = json.loads(path.read_bytes())
        if not (newer := stored["format"] > FORMAT):
            title, ids, seed = str(stored["title"]), list(stored["problems"]), int(stored["seed"])
            seeds = {
                Student(str(each["number"]), str(each["name"])): int(each["seed"])
                for each in stored["students"]
            }
            versions = {key: int(stored.get("versions", {}).get(key, 1)) for key in ids}
            rows = zip(seeds, stored["students"], strict=True)
            details = {who: dict(each["details"]) for who, each in rows if each.get("details")}
            varied = stored.get("variants", {"salt": 0, "seeds": []})
            variants = Variants(int(varied["salt"]), tuple(map(int, varied["seeds"])))
            exam, written_in = bool(stored.get("exam")), _language(stored)
            made_with = dict(stored.get("made_with", {}))
            own, kept = stored.get(OWN, {}), path.resolve().parent / OWN
            sources = [kept / name for name in own.get("sources", ())]
            files = {name: kept / name for name in own.get("data", ())}
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise ValueError(
            tr("{path}: assign이 만든 {file}이 아니거나 손상되었습니다.", path=path, file=FILE)
        ) from error
    if newer:
        raise ValueError(
            tr("{path}: 더 새 버전에서 만든 과제입니다. 패키지를 업데이트해 주세요.", path=path)
        )
    if lost := [file for file in (*sources, *files.values()) if not file.is_file()]:
        raise ValueError(
            tr("{path}: 파일이 없습니다. instructor 폴더는 통째로 옮겨 주세요.", path=lost[0])
        )
    known = {problem.id: problem for source in sources for problem in _own_problems(source)}
    problems = tuple(known.get(key) or find_problem(str(key)) for key in ids)
    return Assignment(
        title,
        problems,
        seed,
        seeds,
        versions,
        made_with,
        details,
        variants,
        exam,
        files,
        written_in,
    )
