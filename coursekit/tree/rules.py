"""A tree as rules, one sentence a leaf."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..wording import listing
from .features import Feature
from .fitted import Fitted, read_fitted
from .parameters import read_cap
from .phrases import MISSING, amount, exact, percent, shown_threshold


class Rules(str):
    """A rule a line. A notebook shows it without quotes."""

    def __repr__(self) -> str:
        return str(self)


class Range(NamedTuple):
    """The values of one column that meet every condition on the way from the root."""

    above: str | None = None
    up_to: str | None = None
    codes: frozenset[int] | None = None  # None while no category is ruled out
    named: bool = False  # the categories were picked out, not just left over
    present: bool = True
    missing: bool = True
    saw_missing: bool = False

    def narrowed(self, split: Any, feature: Feature, left: bool) -> "Range":
        """The range after one more condition, whose threshold always lies inside it."""
        missing = self.missing and split["missing_left"] == left
        new = self._replace(missing=missing, saw_missing=self.saw_missing or split["saw_missing"])
        if feature.levels is not None:
            codes = frozenset(range(len(feature.levels))) if self.codes is None else self.codes
            codes = (codes.intersection if left else codes.difference)(split["levels"])
            return new._replace(codes=codes, named=self.named or left, present=bool(codes))
        if split["threshold"] == np.inf:
            return new._replace(present=left)
        bound = exact(shown_threshold(split))
        return new._replace(up_to=bound) if left else new._replace(above=bound)

    def phrase(self, feature: Feature) -> str:
        """Words such as '기온이 10 초과 20 이하', which '이고' or '이면' can follow."""
        if not self.present:
            return f"{_subject(feature.name)} {MISSING}"
        if feature.levels is not None and self.codes is not None:
            inside = [f"'{feature.levels[code]}'" for code in sorted(self.codes)]
            outside = [f"'{v}'" for code, v in enumerate(feature.levels) if code not in self.codes]
            if self.named or not outside or len(inside) <= max(len(outside), 3):
                words = listing(inside) + " 중 하나" * (len(inside) > 1)
            else:
                words = f"{listing(outside)} 이외의 범주"
        else:
            bounds = ((self.above, "초과"), (self.up_to, "이하"))
            words = " ".join(f"{bound} {word}" for bound, word in bounds if bound)
        if self.missing and self.saw_missing:
            words += f"({MISSING} 포함)"
        return f"{_subject(feature.name)} {words or f'{MISSING}이 아닌 값'}"


def tree_rules(
    model: Any, *, feature_names: Sequence[str] | None = None, max_depth: int | None = None
) -> Rules:
    """학습한 트리를 리프 노드마다 한 문장씩 적습니다. 순서는 draw_tree의 그림과 같습니다.

    같은 독립변수에 걸린 조건은 하나로 합칩니다. max_depth를 주면 그 깊이까지만 내려갑니다.
    결과는 문자열이므로 print로 출력하거나 splitlines()로 한 줄씩 나눌 수 있습니다.
    """
    fitted = read_fitted(model, feature_names)
    tree, deepest = fitted.tree, read_cap("max_depth", max_depth, 0)
    is_split = tree.is_split & (tree.depth < deepest)
    spread = float(np.ptp(tree.value[tree.depth <= deepest]))
    lines: list[str] = []
    waiting: list[tuple[int, dict[int, Range]]] = [(0, {})]
    while waiting:
        node, ranges = waiting.pop()
        if is_split[node]:
            split = tree.splits[node]
            index = int(split["feature"])
            for child, left in (tree.children[node, 1], False), (tree.children[node, 0], True):
                narrowed = ranges.get(index, Range()).narrowed(split, fitted.features[index], left)
                waiting.append((child, ranges | {index: narrowed}))
        else:
            phrases = [span.phrase(fitted.features[index]) for index, span in ranges.items()]
            premise = "이고, ".join(phrases) + "이면" if phrases else "언제나"
            lines.append(f"규칙 {len(lines) + 1}. {premise} {_conclusion(fitted, node, spread)}")
    if tree.depth.max() > deepest:
        lines.append(f"※ 깊이 {tree.depth.max()}인 트리를 깊이 {deepest}까지만 적었습니다.")
    lines += [f"※ {caveat}" for caveat in fitted.caveats()]
    return Rules("\n".join(" ".join(line.splitlines()) for line in lines))


def _conclusion(fitted: Fitted, node: int, spread: float) -> str:
    value, rows = fitted.tree.value[node], f"학습용 {fitted.tree.count[node]:,}개"
    if fitted.classes is None:
        return f"예측값은 {amount(value[0], spread)}입니다. ({rows})"
    label = fitted.classes[value.argmax()]
    return f"예측값은 '{label}'입니다. ({rows} 중 {percent(value.max())})"


def _subject(name: str) -> str:
    """The name with its subject particle, which depends on whether it ends in a consonant."""
    if not "가" <= name[-1:] <= "힣":
        return f"{name} 값이"
    return name + ("이" if (ord(name[-1]) - ord("가")) % 28 else "가")
