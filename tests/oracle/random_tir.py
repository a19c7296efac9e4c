"""Random TIR expressions, statements and functions."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import tvm
from tvm import tirx

from choices import Choices
from random_values import FLOATS, random_scalar

# From TVM 0.26 a buffer is a variable, and a parameter in its own right.
BUFFERS_ARE_PARAMS = hasattr(tvm.ir, "Var")


class RandomTir:
    """Variables are never retired, so some are used outside their scope, as in a broken pass."""

    def __init__(self, choices: Choices, *, allow_free_vars: bool) -> None:
        self._choices = choices
        self._allow_free_vars = allow_free_vars
        self._vars: list[Any] = []
        self._buffers: list[Any] = []
        self._exprs: list[Any] = []

    def var(self) -> Any:
        """A variable that has been defined, if there is one."""
        return self._choices.pick(self._vars) if self._vars else self._new_var()

    def expr(self, depth: int) -> Any:
        """An int32 expression."""
        choices = self._choices
        makers: list[Callable[[], Any]] = [self._constant]
        if self._vars:
            makers += [self.var, self.var]
        if self._allow_free_vars:
            makers.append(self._new_var)
        if self._exprs:
            makers.append(lambda: choices.pick(self._exprs))
        if depth > 0:
            makers += [
                lambda: self._binary(depth - 1),
                lambda: self._binary(depth - 1),
                lambda: self._let(depth - 1),
                lambda: tirx.Select(self._condition(), self.expr(depth - 1), self.expr(0)),
                lambda: tirx.Cast("int32", self._other_constant()),
            ]
        if depth > 0 and self._buffers:
            makers.append(lambda: tirx.BufferLoad(choices.pick(self._buffers), [self.expr(0)]))
        expr = choices.pick(makers)()
        self._exprs.append(expr)
        return expr

    def stmt(self, depth: int) -> Any:
        choices = self._choices
        makers: list[Callable[[], Any]] = [lambda: tirx.Evaluate(self.expr(2)), self._bind]
        if self._buffers:
            makers.append(self._store)
        if depth > 0:
            makers += [
                lambda: self._loop(depth - 1),
                lambda: self._loop(depth - 1),
                lambda: self._branch(depth - 1),
                lambda: self._attr(depth - 1),
                lambda: self._alloc(depth - 1),
                lambda: tirx.SeqStmt([self.stmt(depth - 1) for _ in range(2 + choices.below(2))]),
            ]
        return choices.pick(makers)()

    def function(self) -> Any:
        choices = self._choices
        scalars = [self._new_var() for _ in range(choices.below(3))]
        buffers = [self._new_buffer() for _ in range(choices.below(3))]
        body = self.stmt(3)
        attrs = tvm.ir.make_node("ir.DictAttrs", **self._annotations())
        if BUFFERS_ARE_PARAMS:
            return tirx.PrimFunc([*scalars, *buffers], body, attrs=attrs)
        handles = {tirx.Var(choices.name(), "handle"): buffer for buffer in buffers}
        return tirx.PrimFunc([*scalars, *handles], body, buffer_map=handles, attrs=attrs)

    def _new_var(self) -> Any:
        self._vars.append(tirx.Var(self._choices.name(), "int32"))
        return self._vars[-1]

    def _new_buffer(self) -> Any:
        # A variable in the shape is defined by a parameter, but only used by an allocation.
        extent = self._new_var() if self._choices.one_in(3) else self._choices.pick((4, 16))
        self._buffers.append(tirx.decl_buffer([extent], "int32", self._choices.name()))
        return self._buffers[-1]

    def _span(self) -> Any:
        return tvm.ir.Span(tvm.ir.SourceName(self._choices.name()), 1, 2, 3, 4)

    def _constant(self) -> Any:
        return tirx.IntImm("int32", self._choices.pick((0, 1, 2, -1, 2**31 - 1)))

    def _other_constant(self) -> Any:
        if self._choices.one_in(2):
            return tirx.FloatImm("float64", self._choices.pick(FLOATS))
        return tirx.IntImm("int64", self._choices.pick((1, 2**53 + 1, -(2**63))))

    def _binary(self, depth: int) -> Any:
        operator = self._choices.pick((tirx.Add, tirx.Sub, tirx.Mul, tirx.Min, tirx.FloorDiv))
        return operator(self.expr(depth), self.expr(depth), self._span())

    def _condition(self) -> Any:
        return self._choices.pick((tirx.LT, tirx.EQ))(self.expr(0), self.expr(0))

    def _let(self, depth: int) -> Any:
        value = self.expr(depth)
        return tirx.Let(self._new_var(), value, self.expr(depth))

    def _bind(self) -> Any:
        value = self.expr(2)
        return tirx.Bind(self._new_var(), value)

    def _store(self) -> Any:
        return tirx.BufferStore(self._choices.pick(self._buffers), self.expr(2), [self.expr(1)])

    def _loop(self, depth: int) -> Any:
        start, extent = self.expr(0), self.expr(1)
        kind = self._choices.pick((tirx.ForKind.SERIAL, tirx.ForKind.UNROLLED))
        var = self._new_var()
        return tirx.For(var, start, extent, kind, self.stmt(depth), None, self._annotations())

    def _branch(self, depth: int) -> Any:
        condition, then = self._condition(), self.stmt(depth)
        return tirx.IfThenElse(condition, then, self.stmt(0) if self._choices.one_in(2) else None)

    def _attr(self, depth: int) -> Any:
        key = self._choices.pick(("pragma_unroll", "pragma_vectorize"))
        return tirx.AttrStmt(self.expr(0), key, self.expr(0), self.stmt(depth))

    def _alloc(self, depth: int) -> Any:
        return tirx.SeqStmt([tirx.AllocBuffer(self._new_buffer()), self.stmt(depth)])

    def _annotations(self) -> dict[str, Any]:
        choices = self._choices
        entries = [(key, random_scalar(choices)) for key in ("p", "q") if choices.one_in(3)]
        return dict(choices.shuffled(entries))
