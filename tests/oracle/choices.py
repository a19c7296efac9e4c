"""The source of a generator's decisions, and of edits to what it generates."""

from __future__ import annotations

import random
from collections.abc import Collection, Sequence
from typing import TypeVar

T = TypeVar("T")


class Choices:
    """A seeded stream of decisions, in which the ones at `edits` come out differently.

    Running one generator on a stream and on its edited twin gives two values that agree up to
    the edit, and both are valid IR, because TVM's own constructors made them.
    """

    def __init__(self, seed: str, side: str, edits: Collection[int] = ()) -> None:
        self._decisions = random.Random(seed)
        self._side = random.Random(f"{seed}/{side}")
        self._edits = edits
        self.count = 0

    def below(self, limit: int) -> int:
        # Always one draw, so that an edit does not shift the decisions after it.
        choice = int(self._decisions.random() * limit)
        if self.count in self._edits and limit > 1:
            choice = (choice + self._side.randrange(1, limit)) % limit
        self.count += 1
        return choice

    def one_in(self, odds: int) -> bool:
        return self.below(odds) == 0

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def name(self) -> str:
        """A name that the two sides do not share, and that often repeats within one."""
        return self._side.choice("abcxyz")

    def shuffled(self, items: Sequence[T]) -> list[T]:
        """An order that the two sides do not share."""
        return self._side.sample(items, len(items))
