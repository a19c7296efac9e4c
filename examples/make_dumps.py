"""Writes the example dumps with the running TVM (`npm run examples`).

before.json   a two-layer perceptron: a Relax function that calls two TIR kernels
renamed.json  the same program with other variable names
after.json    the same program with another slope in the leaky_relu kernel

recursive.json  a module with mutual recursion, self recursion and a function passed as a value
"""

from __future__ import annotations

import argparse
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tvm
import tvm_ffi
from tvm import relax, te

FEATURES, HIDDEN, CLASSES = 784, 128, 10

# TVM 0.26 turned struct info into types.
TensorType = getattr(relax, "TensorStructInfo", relax.TensorType)


@dataclass(frozen=True)
class Names:
    params: tuple[str, str, str] = ("x", "w1", "w2")
    bindings: tuple[str, str, str, str] = ("hidden", "activated", "logits", "probabilities")
    buffers: tuple[str, str, str] = ("X", "W", "Y")
    loops: tuple[str, str, str] = ("i", "j", "k")


OTHER_NAMES = Names(
    params=("image", "weight_in", "weight_out"),
    bindings=("lv0", "lv1", "lv2", "gv"),
    buffers=("data", "weight", "result"),
    loops=("row", "column", "inner"),
)


def dense_kernel(names: Names) -> Any:
    x = te.placeholder((1, FEATURES), name=names.buffers[0])
    w = te.placeholder((FEATURES, HIDDEN), name=names.buffers[1])
    k = te.reduce_axis((0, FEATURES), name=names.loops[2])
    y = te.compute(
        (1, HIDDEN),
        lambda *at: te.sum(x[at[0], k] * w[k, at[1]], axis=k),
        name=names.buffers[2],
        varargs_names=list(names.loops[:2]),
    )
    return te.create_prim_func([x, w, y]).without_attr("global_symbol")


def leaky_relu_kernel(names: Names, slope: float) -> Any:
    x = te.placeholder((1, HIDDEN), name=names.buffers[0])
    y = te.compute(
        (1, HIDDEN),
        lambda *at: te.max(x[at], x[at] * slope),
        name=names.buffers[2],
        varargs_names=list(names.loops[:2]),
    )
    return te.create_prim_func([x, y]).without_attr("global_symbol")


def perceptron(names: Names, slope: float) -> Any:
    shapes = ([1, FEATURES], [FEATURES, HIDDEN], [HIDDEN, CLASSES])
    x, w1, w2 = (
        relax.Var(name, TensorType(shape, "float32"))
        for name, shape in zip(names.params, shapes, strict=True)
    )
    hidden_type = TensorType([1, HIDDEN], "float32")
    builder = relax.BlockBuilder()
    dense = builder.add_func(dense_kernel(names), "dense")
    leaky_relu = builder.add_func(leaky_relu_kernel(names, slope), "leaky_relu")
    with builder.function("main", [x, w1, w2]):
        with builder.dataflow():
            hidden = builder.emit(relax.call_tir(dense, [x, w1], hidden_type), names.bindings[0])
            activated = builder.emit(
                relax.call_tir(leaky_relu, [hidden], hidden_type), names.bindings[1]
            )
            logits = builder.emit(relax.op.matmul(activated, w2), names.bindings[2])
            output = builder.emit_output(relax.op.nn.softmax(logits), names.bindings[3])
        builder.emit_func_output(output)
    return builder.get()


def recursive_module() -> Any:
    """even and odd call each other, refine calls itself, and main returns halve as a value."""
    state = TensorType([1, HIDDEN], "float32")
    flag = TensorType([], "bool")
    builder = relax.BlockBuilder()
    kernels = {
        name: builder.add_func(leaky_relu_kernel(Names(), slope), name)
        for name, slope in (("leaky_relu", 0.125), ("damp", 0.5))
    }
    # The builder merges equal functions, so each placeholder needs its own symbol.
    placeholder = relax.Function.create_empty(signature(state, flag), state)
    declared = {
        name: builder.add_func(placeholder.with_attr("global_symbol", name), name)
        for name in ("even", "odd", "refine", "halve")
    }

    def define(name: str, body: Callable[[Any, Any], Any]) -> None:
        params = signature(state, flag)
        function = relax.Function(params, body(*params), state).with_attr("global_symbol", name)
        builder.update_func(declared[name], builder.normalize(function))

    def run(kernel: str, x: Any) -> Any:
        return relax.call_tir(kernels[kernel], [x], state)

    def step(callee: str, kernel: str) -> Callable[[Any, Any], Any]:
        return lambda x, done: relax.If(done, x, declared[callee](run(kernel, x), done))

    define("even", step("odd", "leaky_relu"))
    define("odd", step("even", "damp"))
    define("refine", step("refine", "damp"))
    define("halve", lambda x, _: run("damp", x))
    x, done = signature(state, flag)
    with builder.function("main", [x, done]):
        settled = builder.emit(declared["even"](x, done), "settled")
        refined = builder.emit(declared["refine"](settled, done), "refined")
        builder.emit_func_output(relax.Tuple([refined, declared["halve"]]))
    return builder.get()


def signature(state: Any, flag: Any) -> list[Any]:
    return [relax.Var("x", state), relax.Var("done", flag)]


def main() -> None:
    parser = argparse.ArgumentParser(description="Writes the example dumps.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only-before", metavar="NAME", help="write just before.json, as NAME")
    arguments = parser.parse_args()

    before = perceptron(Names(), slope=0.125)
    renamed = perceptron(OTHER_NAMES, slope=0.125)
    after = perceptron(Names(), slope=0.25)
    if not tvm_ffi.structural_equal(before, renamed) or tvm_ffi.structural_equal(before, after):
        raise SystemExit("TVM must find before equal to renamed, and unequal to after")

    modules = {"before.json": before, "renamed.json": renamed, "after.json": after}
    if arguments.only_before:
        modules = {arguments.only_before: before}
    else:
        modules["recursive.json"] = recursive_module()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    for name, module in modules.items():
        (arguments.folder / name).write_bytes(tvm.ir.save_json(module).encode())


if __name__ == "__main__":
    main()
