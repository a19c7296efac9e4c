"""Types that no release of TVM has, standing in for a fork's: toy_dialect.py SEED COUNT."""

import sys
from collections.abc import Callable
from typing import Any

import tvm_ffi
from tvm_ffi.dataclasses import field, py_class

from choices import Choices
from pairs import print_pairs

# tvm-ffi 0.1.14 renamed this role.
NON_RECURSIVE = (
    "def-simple"
    if "def-simple" in tvm_ffi.dataclasses.Field._VALID_STRUCTURAL_EQ_VALUES
    else "def-non-recursive"
)


@py_class("toy.Expr", structural_eq="tree")
class Expr(tvm_ffi.Object):  # type: ignore[misc]
    note: str = field(structural_eq="ignore")


@py_class("toy.Var", structural_eq="var")
class Var(Expr):
    size: Any


@py_class("toy.Number", structural_eq="tree")
class Number(Expr):
    value: int
    scale: float = 1.5
    unit: str = "bytes"


@py_class("toy.Shared", structural_eq="dag")
class Shared(Expr):
    items: tvm_ffi.Array[Expr]


@py_class("toy.Lambda", structural_eq="tree")
class Lambda(Expr):
    param: Expr = field(structural_eq="def")
    body: Expr = field()


@py_class("toy.Let", structural_eq="tree")
class Let(Expr):
    var: Var = field(structural_eq=NON_RECURSIVE)
    body: Expr = field()


@py_class("toy.Opaque", structural_eq="tree")
class Opaque(tvm_ffi.Object):  # type: ignore[misc]
    """Its hooks cannot be exported."""

    value: int

    def __s_equal__(self, other: Any, _compare: Any) -> bool:
        return bool(self.value % 2 == other.value % 2)

    def __s_hash__(self, state: int, mix: Any) -> int:
        return int(mix(self.value % 2, state, False))


def random_expr(choices: Choices) -> Any:
    """Nests the two kinds of definition, whose interplay differs between releases."""
    made: list[Any] = []

    def var() -> Any:
        sizes: list[Callable[[], Any]] = [lambda: None, lambda: None, var, lambda: expr(0)]
        made.append(Var(choices.name(), choices.pick(sizes)()))
        return made[-1]

    def expr(depth: int) -> Any:
        makers: list[Callable[[], Any]] = [lambda: Number(choices.name(), choices.below(3))]
        if made:
            makers.append(lambda: choices.pick(made))
        if depth > 0:
            makers += [
                lambda: Shared(choices.name(), [expr(depth - 1), expr(depth - 1)]),
                lambda: Lambda(choices.name(), var(), expr(depth - 1)),
                lambda: Lambda(choices.name(), expr(depth - 1), expr(depth - 1)),
                lambda: Let(choices.name(), var(), expr(depth - 1)),
            ]
        made.append(choices.pick(makers)())
        return made[-1]

    return Shared(choices.name(), [expr(3), expr(3)])


if __name__ == "__main__":
    print_pairs({"toy": random_expr}, seed=sys.argv[1], count=int(sys.argv[2]))
