"""Writes Relax programs that cover each printed construct, as dumps beside TVM's own script."""

import json
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
import tvm
import tvm.relax.distributed
import tvm.topi
from tvm import relax
from tvm.relax.script.parser.dist import DTensor
from tvm.script import from_source
from tvm.script import ir as ir_script
from tvm.script import relax as relax_script
from tvm.script import tirx as tir_script

PLAIN = 'R.Tensor((2, 3), "float32")'
# The keywords that TVM 0.26 renamed.
OLD = tvm.__version__.startswith("0.25")
OUT, TYPES = ("out_sinfo", "sinfo_args") if OLD else ("out_ty", "ty_args")

SOURCES = {
    "dataflow and operator attributes": f"""
@R.function
def main(x: {PLAIN}, w: R.Tensor((3, 4), "float32")):
    R.func_attr({{"num_input": 1, "note": "text"}})
    with R.dataflow():
        y = R.matmul(x, w)
        parts = R.split(y, 2, axis=1)
        z = R.nn.leakyrelu(parts[1], alpha=0.25)
        total = R.sum(R.astype(z, "float16"), axis=[0], keepdims=True)
        R.output(y, total)
    return (y, total)
""",
    "symbolic dimensions and match_cast": """
@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor(("n", "m"), "float32"), y: R.Tensor(("n * 2",), "int32"), z: R.Tensor):
        n, m, k = T.int64(), T.int64(), T.int64()
        flat = R.reshape(x, R.shape([n * m]))
        known = R.match_cast(z, R.Tensor((k, n), "float32"))
        return flat

    @R.function(private=True)
    def other(s: R.Shape(["n", 4])) -> R.Shape(["n + 1"]):
        n = T.int64()
        return R.shape([n + 1])
""",
    "types": f"""
@R.function(private=True)
def main(a: R.Object, b: R.Tensor(ndim=2), c: R.Tensor(dtype="int8"), d: R.Shape(ndim=3),
         e: R.Shape, f: R.Tuple(), g: R.Tuple({PLAIN}, R.Object),
         h: R.Callable(({PLAIN},), {PLAIN}), i: R.Tensor((), "bool")):
    return R.tuple()
""",
    "branches and local functions": f"""
@R.function
def main(c: R.Tensor((), "bool"), x: {PLAIN}):
    @R.function
    def twice(v: {PLAIN}) -> {PLAIN}:
        return R.add(v, v)

    if c:
        y = twice(x)
        r = R.exp(y)
    else:
        y = R.negative(x)
        r = R.exp(y)
    return r
""",
    "calls out of Relax": f"""
@I.ir_module
class Module:
    I.module_attrs({{"system_lib_prefix": "p", "level": 3}})
    outside = R.ExternFunc("outside")

    @R.function(pure=False)
    def main(x: {PLAIN}):
        cls = Module
        a = cls.step(x)
        b = R.call_dps_packed("dps", (a,), {OUT}=[{PLAIN}, {PLAIN}])
        c = R.call_packed("f", b, R.str("s"), R.dtype("int8"), R.prim_value(2), {TYPES}={PLAIN})
        d = R.call_pure_packed("pure", c, {TYPES}={PLAIN})
        R.print(d, format="d is {{}}")
        R.assert_op(R.const(True), d, format="bad {{}}")
        return d

    @R.function
    def step(x: {PLAIN}) -> {PLAIN}:
        return x
""",
    "scalar constants": """
@R.function
def main():
    return (R.const(-3, "int8"), R.const(7, "int64"), R.const(0.5, "float16"),
            R.const(0.1, "float32"), R.const(2, "float64"), R.const(False, "bool"))
""",
    "virtual devices": """
@I.ir_module
class Module:
    I.module_global_infos({"vdevice": [I.vdevice("c"), I.vdevice("c", 1, "shared")]})

    @R.function
    def main(x: R.Tensor((2,), "float32", "c:1"), y: R.Tensor((2,), "float32")):
        a = R.to_vdevice(x, "c:0")
        b = R.hint_on_device(y, tvm.cpu())
        return (a, b)
""",
    "distributed tensors": """
@I.ir_module
class Module:
    I.module_global_infos({"mesh": [mesh((2, 2), I.Range(0, 4)), mesh((1,), [4])]})

    @R.function
    def main(x: DTensor((8, 8), "float32", "mesh[0]", "S[1], R"),
             y: DTensor((8,), "float32", "mesh[1]", "R")):
        return x
""",
}


def kernels_and_weights() -> Any:
    """Calls to a TIR kernel, with constants too large to print."""
    builder = relax.BlockBuilder()
    weights = [relax.const(np.full((2, 3), fill, "float32")) for fill in (1, 2)]
    with builder.function("main", []):
        total = builder.emit_te(tvm.topi.add, *weights)
        builder.emit_func_output(builder.emit_te(tvm.topi.add, total, weights[0]))
    return builder.get()


def parsed(source: str) -> Callable[[], Any]:
    names = {"I": ir_script, "R": relax_script, "T": tir_script, "tvm": tvm}
    names |= {"DTensor": DTensor, "mesh": relax.distributed.device_mesh}
    return lambda: from_source(source, names)


def main() -> None:
    makers = {label: parsed(source) for label, source in SOURCES.items()}
    makers["kernels and weights"] = kernels_and_weights
    programs = {label: make() for label, make in makers.items()}
    json.dump(
        {
            label: {"dump": tvm.ir.save_json(program), "script": program.script()}
            for label, program in programs.items()
        },
        sys.stdout,
    )


if __name__ == "__main__":
    main()
