"""A tree as rules, one sentence a leaf."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..language import tr, tr_count
from ..wording import listing
from .features import Feature
from .fitted import Fitted, read_fitted
from .parameters import read_cap
from .phrases import amount, exact, missing_word, percent, shown_threshold

FIRST_SYLLABLE, SYLLABLES, ENDINGS = 0xAC00, 11_172, 28  # Hangul, as Unicode lays it out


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
        """A clause such as "temperature is above 10 but at most 20"."""
        if not self.present:
            return _clause(feature.name, missing_word())
        values = self._bounds() if self.codes is None else self._categories(feature, self.codes)
        if self.missing and self.saw_missing:
            values = tr("{values}(결측값 포함)", values=values)
        return _clause(feature.name, values or tr("결측값이 아닌 값"))

    def _bounds(self) -> str:
        if self.above and self.up_to:
            return tr("{low} 초과 {high} 이하", low=self.above, high=self.up_to)
        if self.above:
            return tr("{low} 초과", low=self.above)
        return tr("{high} 이하", high=self.up_to) if self.up_to else ""

    def _categories(self, feature: Feature, codes: frozenset[int]) -> str:
        """The categories that are in the range or, if that is much shorter, those that are not."""
        names = [f"'{level}'" for level in feature.levels or ()]
        inside = [names[code] for code in sorted(codes)]
        outside = [name for code, name in enumerate(names) if code not in codes]
        if self.named or not outside or len(inside) <= max(len(outside), 3):
            return (
                tr("{names} 중 하나", names=listing(inside)) if len(inside) > 1 else listing(inside)
            )
        return tr_count("{names} 이외의 범주", len(outside), names=listing(outside))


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
            lines.append(_rule(len(lines) + 1, phrases, _conclusion(fitted, node, spread)))
    notes = fitted.caveats()
    if tree.depth.max() > deepest:
        notes.insert(
            0,
            tr(
                "깊이 {depth}인 트리를 깊이 {deepest}까지만 적었습니다.",
                depth=tree.depth.max(),
                deepest=deepest,
            ),
        )
    lines += [tr("※ {note}", note=note) for note in notes]
    return Rules("\n".join(" ".join(line.splitlines()) for line in lines))


def _rule(number: int, phrases: list[str], conclusion: str) -> str:
    if not phrases:
        return tr("규칙 {number}. 언제나 {conclusion}", number=number, conclusion=conclusion)
    conditions = tr("이고, ").join(phrases)
    return tr(
        "규칙 {number}. {conditions}이면 {conclusion}",
        number=number,
        conditions=conditions,
        conclusion=conclusion,
    )


def _conclusion(fitted: Fitted, node: int, spread: float) -> str:
    value, rows = fitted.tree.value[node], tr_count("학습용 {n:,}개", int(fitted.tree.count[node]))
    if fitted.classes is None:
        return tr(
            "예측값은 {prediction}입니다. ({rows})", prediction=amount(value[0], spread), rows=rows
        )
    label, share = fitted.classes[value.argmax()], percent(value.max())
    return tr("예측값은 '{label}'입니다. ({rows} 중 {share})", label=label, rows=rows, share=share)


def _clause(name: str, values: str) -> str:
    """Korean's subject particle depends on whether the name ends in a consonant."""
    syllable = ord(name[-1:] or " ") - FIRST_SYLLABLE
    if not 0 <= syllable < SYLLABLES:
        return tr("{name} 값이 {values}", name=name, values=values)
    return (
        tr("{name}이 {values}", name=name, values=values)
        if syllable % ENDINGS
        else tr("{name}가 {values}", name=name, values=values)
    )
