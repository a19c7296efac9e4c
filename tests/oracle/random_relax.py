"""Random Relax functions, and modules that mix them with TIR."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import tvm
from tvm import relax, tirx

from choices import Choices
from random_tir import RandomTir
from random_values import random_tensor

# TVM 0.26 turned struct info into types.
TensorType = getattr(relax, "TensorStructInfo", relax.TensorType)


class RandomRelax:
    """Builds nodes directly, without type inference, so that any operand fits anywhere."""

    def __init__(
        self, choices: Choices, *, allow_free_vars: bool, callees: Sequence[Any] = ()
    ) -> None:
        self._choices = choices
        self._allow_free_vars = allow_free_vars
        self._callees = callees
        self._vars: list[Any] = []
        self._dims: list[Any] = []
        self._values: list[Any] = []

    def function(self, depth: int) -> Any:
        params = [self._new_var(relax.Var) for _ in range(1 + self._choices.below(2))]
        body = self._sequence(depth)
        function = relax.Function(params, body, self._type(), not self._choices.one_in(4))
        if self._choices.one_in(3):
            return function.with_attr("num_input", self._choices.below(3))
        return function

    def _dim(self, *, may_define: bool) -> Any:
        choices = self._choices
        if may_define and choices.one_in(4):
            self._dims.append(tirx.Var(choices.name(), "int64"))
            return self._dims[-1]
        return choices.pick([1, 8, *self._dims])

    def _type(self, *, may_define: bool = False) -> Any:
        shape = [self._dim(may_define=may_define) for _ in range(self._choices.below(3))]
        return TensorType(shape, self._choices.pick(("float32", "float16")))

    def _new_var(self, var_class: Any) -> Any:
        self._vars.append(var_class(self._choices.name(), self._type(may_define=True)))
        return self._vars[-1]

    def _operand(self) -> Any:
        if self._choices.one_in(4):
            return relax.const(random_tensor(self._choices))
        if self._allow_free_vars and self._choices.one_in(6):
            return self._new_var(relax.Var)
        return self._choices.pick(self._vars)

    def _value(self, depth: int) -> Any:
        choices, operand = self._choices, self._operand
        makers: list[Callable[[], Any]] = [
            lambda: choices.pick((relax.op.add, relax.op.multiply))(operand(), operand()),
            lambda: relax.op.nn.softmax(operand(), axis=choices.pick((-1, 0))),
            lambda: relax.op.astype(operand(), choices.pick(("float16", "int8"))),
            lambda: relax.Tuple([operand() for _ in range(choices.below(3))]),
            lambda: relax.TupleGetItem(relax.Tuple([operand(), operand()]), choices.below(2)),
            lambda: relax.ShapeExpr([self._dim(may_define=False)]),
        ]
        if self._values:
            makers.append(lambda: choices.pick(self._values))
        if self._callees:
            makers.append(lambda: relax.Call(choices.pick(self._callees), [operand()]))
        if depth > 0:
            makers.append(lambda: relax.If(operand(), self._sequence(0), self._sequence(0)))
        self._values.append(choices.pick(makers)())
        return self._values[-1]

    def _binding(self, var_class: Any, depth: int) -> Any:
        if depth > 0 and self._choices.one_in(5):
            # The variable comes first, so that the function may mention itself.
            var = self._new_var(relax.Var)
            return relax.VarBinding(var, self.function(depth - 1))
        value = self._value(depth)
        if self._choices.one_in(5):
            pattern = self._type(may_define=True)
            return relax.MatchCast(self._new_var(var_class), value, pattern)
        return relax.VarBinding(self._new_var(var_class), value)

    def _block(self, depth: int) -> Any:
        block_class, var_class = self._choices.pick(
            ((relax.BindingBlock, relax.Var), (relax.DataflowBlock, relax.DataflowVar))
        )
        size = 1 + self._choices.below(3)
        return block_class([self._binding(var_class, depth) for _ in range(size)])

    def _sequence(self, depth: int) -> Any:
        blocks = [self._block(depth) for _ in range(self._choices.below(2) + min(depth, 1))]
        return relax.SeqExpr(blocks, self._operand())


def random_module(choices: Choices, *, allow_free_vars: bool) -> Any:
    # The names sort differently by byte, by letter and by number.
    names = [name for name in ("main", "Zeta", "f10", "f9") if not choices.one_in(3)]
    global_vars = [tvm.ir.GlobalVar(name) for name in names]
    # One generator for all kernels, so that they share variables, as real modules do.
    kernels = RandomTir(choices, allow_free_vars=allow_free_vars)

    def member() -> Any:
        if choices.one_in(2):
            return kernels.function()
        graphs = RandomRelax(choices, allow_free_vars=allow_free_vars, callees=global_vars)
        return graphs.function(1)

    members = [(global_var, member()) for global_var in global_vars]
    attrs = {"level": choices.below(3)} if choices.one_in(3) else None
    return tvm.IRModule(dict(choices.shuffled(members)), attrs)
