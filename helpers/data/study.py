"""점검한 결과를 담고, 학습자가 읽을 글로 적습니다."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from coursekit.evidence.measures import Values, is_number
from coursekit.evidence.splitting import Challenge, Split
from coursekit.language import tr, tr_count
from coursekit.wording import listing


@dataclass
class Study:
    """`inspect_table`의 결과. `print`하면 점검한 내용을 읽을 수 있습니다."""

    x: pd.DataFrame = field(init=False)
    y: Values = field(init=False)
    split: Split = field(init=False)
    strength: Values = field(init=False)  # how much of the target each column explains, 0 to 1
    time: str | list[str] | None = None  # the columns that set the order
    group: str | None = None  # the column whose equal values stay on one side
    how: str = ""  # how the rows were split
    challenges: list[Challenge] = field(default_factory=list)  # harder ways to split
    dropped: dict[str, int] = field(default_factory=dict)  # reason: rows
    left_out: dict[str, str] = field(default_factory=dict)  # column: reason
    doubts: dict[str, str] = field(default_factory=dict)  # column: reason
    notes: list[str] = field(default_factory=list)
    questions: list[str] = field(default_factory=list)

    @property
    def regression(self) -> bool:
        return is_number(self.y)

    def __repr__(self) -> str:
        task = tr("회귀") if self.regression else tr("분류")
        rows, n = n_rows(len(self.y)), self.x.shape[1]
        head = tr_count(
            "'{name}' {task}: {rows}, 독립변수 {n}개를 씁니다.",
            name=self.y.name,
            task=task,
            rows=rows,
            n=n,
        )
        parts = {
            tr("뺀 행 {count:,}개", count=sum(self.dropped.values())): counted(self.dropped),
            tr("뺀 열 {count}개 (되살리려면 KEEP)", count=len(self.left_out)): by_reason(
                self.left_out
            ),
            tr("쓰지만 확인할 열 (빼려면 DROP, 괜찮으면 KEEP)"): by_reason(self.doubts, 8),
            tr("알아 둘 것"): self.notes,
            tr("파일만 보고는 알 수 없는 것"): self.questions,
        }
        return f"{head}\n\n{sections(parts)}"


def sections(parts: dict[str, list[str]]) -> str:
    return "\n\n".join("\n- ".join([f"[{name}]", *lines]) for name, lines in parts.items() if lines)


def continued(*lines: str) -> str:
    """One item of a section, over several lines."""
    return "\n  ".join(lines)


def n_rows(count: int) -> str:
    return tr_count("{n:,}행", count)


def counted(dropped: dict[str, int]) -> list[str]:
    return [f"{reason}: {n_rows(count)}" for reason, count in dropped.items()]


def by_reason(reasons: dict[str, str], limit: int | None = None) -> list[str]:
    return [
        f"{quoted((name for name in reasons if reasons[name] == reason), limit)} → {reason}"
        for reason in dict.fromkeys(reasons.values())
    ]


def quoted(names: Iterable[Any], limit: int | None = 8) -> str:
    return listing((f"'{name}'" for name in names), limit)
