"""Turns a generator of values into pairs of near twins."""

from __future__ import annotations

import json
import random
from collections.abc import Callable, Mapping
from typing import Any

from answers import describe_pair
from choices import Choices

Generator = Callable[[Choices], Any]


def print_pairs(generators: Mapping[str, Generator], seed: str, count: int) -> None:
    """Prints `count` pairs with TVM's answers as a JSON array, taking the generators in turn."""
    names = list(generators)
    pairs = []
    for index in range(count):
        name = names[index % len(names)]
        label = f"seed {seed}, pair {index} ({name})"
        original = Choices(label, "lhs")
        lhs = generators[name](original)
        plan = random.Random(f"{label}/edits")
        edits = {plan.randrange(original.count) for _ in range(plan.choice((0, 1, 1, 2)))}
        pairs.append(describe_pair(label, lhs, generators[name](Choices(label, "rhs", edits))))
    print(json.dumps(pairs))
