"""Prints random pairs of TVM's own IR, with its answers: make_ir_pairs.py SEED COUNT."""

from __future__ import annotations

import sys
from typing import Any

import tvm
import tvm_ffi

from choices import Choices
from pairs import print_pairs
from random_relax import RandomRelax, random_module
from random_tir import RandomTir
from random_values import RandomContainers, random_tensor


def _tir(choices: Choices) -> RandomTir:
    return RandomTir(choices, allow_free_vars=choices.one_in(3))


def _containers(choices: Choices) -> Any:
    tir = _tir(choices)

    def node_key() -> Any:
        if choices.one_in(2):
            return tir.var()
        if choices.one_in(2):
            return tvm.ir.PrimType(choices.pick(("int32", "float32")))
        return tvm.ir.Op.get(choices.pick(("relax.add", "relax.multiply")))

    return RandomContainers(choices, lambda: tir.expr(2), node_key).container(3)


def _var_keyed_map(choices: Choices) -> Any:
    """A map whose keys are paired, or not yet, depending on its side of their definitions."""
    tir = _tir(choices)
    function = tir.function()
    entries = {tir.var(): tir.expr(1) for _ in range(1 + choices.below(3))}
    table = tvm_ffi.Map(dict(choices.shuffled(list(entries.items()))))
    return tvm_ffi.Array([table, function] if choices.one_in(4) else [function, table])


GENERATORS = {
    "expression": lambda choices: _tir(choices).expr(4),
    "statement": lambda choices: _tir(choices).stmt(3),
    "kernel": lambda choices: _tir(choices).function(),
    "graph": lambda choices: RandomRelax(choices, allow_free_vars=choices.one_in(3)).function(1),
    "module": lambda choices: random_module(choices, allow_free_vars=choices.one_in(4)),
    "containers": _containers,
    "var-keyed map": _var_keyed_map,
    "tensors": lambda choices: tvm_ffi.Array([random_tensor(choices) for _ in range(2)]),
}

if __name__ == "__main__":
    print_pairs(GENERATORS, seed=sys.argv[1], count=int(sys.argv[2]))
