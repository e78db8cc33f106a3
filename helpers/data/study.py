"""점검한 결과를 담고, 학습자가 읽을 글로 적습니다."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from coursekit.evidence.measures import Values, is_number
from coursekit.evidence.splitting import Challenge, Split
from coursekit.wording import listing


@dataclass
class Study:
    """`inspect_table`의 결과. `print`하면 점검한 내용을 읽을 수 있습니다."""

    x: pd.DataFrame = field(init=False)
    y: Values = field(init=False)
    split: Split = field(init=False)
    strength: Values = field(init=False)  # 학습용에서 열 하나가 종속변수를 설명하는 정도, 0부터 1
    time: str | list[str] | None = None  # 순서를 정한 열
    group: str | None = None  # 값이 같은 행을 한쪽에만 둔 열
    how: str = ""  # 학습용과 평가용을 나눈 방법
    challenges: list[Challenge] = field(default_factory=list)  # 더 어렵게 나누는 방법들
    dropped: dict[str, int] = field(default_factory=dict)  # 이유: 행 수
    left_out: dict[str, str] = field(default_factory=dict)  # 열: 이유
    doubts: dict[str, str] = field(default_factory=dict)  # 열: 이유
    notes: list[str] = field(default_factory=list)
    questions: list[str] = field(default_factory=list)

    @property
    def regression(self) -> bool:
        return is_number(self.y)

    def __repr__(self) -> str:
        task = "회귀" if self.regression else "분류"
        head = f"'{self.y.name}' {task}: {len(self.y):,}행, 독립변수 {self.x.shape[1]}개를 씁니다."
        parts = {
            f"뺀 행 {sum(self.dropped.values()):,}개": counted(self.dropped),
            f"뺀 열 {len(self.left_out)}개 (되살리려면 KEEP)": by_reason(self.left_out),
            "쓰지만 확인할 열 (빼려면 DROP, 괜찮으면 KEEP)": by_reason(self.doubts, 8),
            "알아 둘 것": self.notes,
            "파일만 보고는 알 수 없는 것": self.questions,
        }
        return f"{head}\n\n{sections(parts)}"


def sections(parts: dict[str, list[str]]) -> str:
    return "\n\n".join("\n- ".join([f"[{name}]", *lines]) for name, lines in parts.items() if lines)


def counted(dropped: dict[str, int]) -> list[str]:
    return [f"{reason}: {count:,}행" for reason, count in dropped.items()]


def by_reason(reasons: dict[str, str], limit: int | None = None) -> list[str]:
    return [
        f"{quoted((name for name in reasons if reasons[name] == reason), limit)} → {reason}"
        for reason in dict.fromkeys(reasons.values())
    ]


def quoted(names: Iterable[Any], limit: int | None = 8) -> str:
    return listing((f"'{name}'" for name in names), limit)
