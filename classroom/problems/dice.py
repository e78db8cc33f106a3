"""Random numbers that never change, since students' stored notebooks depend on them."""

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """Built on `random.random` alone: the one method whose sequence Python promises to keep."""

    def __init__(self, *key: object) -> None:
        self._next = random.Random("/".join(map(str, key))).random

    def integer(self, low: int, high: int, step: int = 1) -> int:
        """One of `low`, `low + step`, … up to and including `high`."""
        return self.pick(range(low, high + 1, step))

    def integers(self, low: int, high: int, count: int, step: int = 1) -> list[int]:
        return [self.integer(low, high, step) for _ in range(count)]

    def reals(self, low: float, high: float, count: int) -> list[float]:
        """Numbers with two decimals."""
        return [n / 100 for n in self.integers(round(low * 100), round(high * 100), count)]

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self._next() * len(options))]

    def picks(self, options: Sequence[T], count: int) -> list[T]:
        """With repeats. For a sample without them, slice `shuffled`."""
        return [self.pick(options) for _ in range(count)]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._next())
