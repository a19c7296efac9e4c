"""Random scalars, tensors and containers."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import tvm
import tvm_ffi

from choices import Choices

INTS = (0, 1, 2, -1, 2**31, 2**53 + 1, 2**63 - 1, -(2**63))
BIG_INTS = (2**63, 2**64, -(2**63) - 1, 10**40, -(2**128))
# No subnormals: TVM cannot read back its own dump of one.
FLOATS = (0.0, -0.0, 1.0, 0.1, 3e-308, 1e300, 2.0**60, math.inf, -math.inf, math.nan)
# TVM stores up to seven bytes in place, and hashes eight at a time.
STRINGS = ("", "a", "b", "seven77", "eight888", 'a/"b"\\\n', "naïve 张量 🙂", "a longer string")
BYTES = (b"", b"a", b"\x00\xff", b"seven77", b"eight888", bytes(range(40)))
DTYPES = ("int32", "int64", "uint8", "bool", "float16", "float32x4", "float8_e4m3fn", "handle")
TENSOR_SHAPES = ((), (1,), (3,), (2, 3), (3, 2), (0, 2))

HAS_BIG_INTS = tvm_ffi.core._object_type_key_to_index("ffi.BigInt") is not None


def random_tensor(choices: Choices) -> Any:
    dtype = choices.pick(("float32", "float16", "int8", "int64", "bool"))
    shape = choices.pick(TENSOR_SHAPES)
    pool = (0.0, -0.0, 1.5, math.nan) if dtype.startswith("float") else (0, 1, 7, -3)
    items = [choices.pick(pool) for _ in range(math.prod(shape))]
    return tvm.runtime.tensor(np.array(items).astype(dtype).reshape(shape))


def random_scalar(choices: Choices) -> Any:
    makers: tuple[Callable[[], Any], ...] = (
        lambda: choices.pick((None, False, True)),
        lambda: choices.pick(INTS + BIG_INTS if HAS_BIG_INTS else INTS),
        lambda: choices.pick(FLOATS),
        lambda: choices.pick(STRINGS),
        lambda: choices.pick(BYTES),
        lambda: tvm_ffi.dtype(choices.pick(DTYPES)),
        lambda: tvm_ffi.device(choices.pick(("cpu", "cuda")), choices.below(2)),
        lambda: tvm_ffi.Shape([choices.below(4) for _ in range(choices.below(3))]),
    )
    return choices.pick(makers)()


class RandomContainers:
    """Nested containers that share parts, with leaves and some keys from the IR."""

    def __init__(
        self, choices: Choices, make_node: Callable[[], Any], make_node_key: Callable[[], Any]
    ) -> None:
        self._choices = choices
        self._make_node = make_node
        self._make_node_key = make_node_key
        self._made: list[Any] = []

    def value(self, depth: int) -> Any:
        choices = self._choices
        makers: list[Callable[[], Any]] = [
            lambda: random_scalar(choices),
            lambda: random_scalar(choices),
            lambda: random_tensor(choices),
            self._make_node,
        ]
        if self._made:
            makers.append(lambda: choices.pick(self._made))
        if depth > 0:
            makers += [lambda: self.container(depth)] * 3
        return choices.pick(makers)()

    def container(self, depth: int) -> Any:
        choices = self._choices
        kind = choices.pick(("ffi.Array", "ffi.List", "ffi.Map", "ffi.Dict"))
        size = choices.below(5)
        if kind in ("ffi.Array", "ffi.List"):
            items = [self.value(depth - 1) for _ in range(size)]
        else:
            entries = [(self._key(), self.value(depth - 1)) for _ in range(size)]
            items = [item for entry in choices.shuffled(entries) for item in entry]
        # The Python classes would want a dict, and not every IR node can be a key of one.
        container = tvm_ffi.get_global_func(kind)(*items)
        self._made.append(container)
        return container

    def _key(self) -> Any:
        if self._choices.one_in(5):
            return self._make_node_key()
        return self._choices.pick((*STRINGS, 0, 1, -5, None, b"key"))
