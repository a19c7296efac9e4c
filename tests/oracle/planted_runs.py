"""Compiles one model several times with a fault planted in TVM's own pipeline.

planted_runs.py FOLDER RUN... writes the trace of each run to FOLDER/RUN, and DumpIR's beside it.
"""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import tvm
import tvm_ffi
from tvm import relax, tirx

sys.path.insert(0, str(Path(__file__).parents[2] / "python"))
import irlens_tvm


def model() -> Any:
    """Its symbolic shapes give VMShapeLower work, and its constants make FoldConstant compile."""
    builder = relax.BlockBuilder()
    n, m = tirx.Var("n", "int64"), tirx.Var("m", "int64")
    x = relax.Var("x", relax.TensorType((n, m, 8), "float32"))
    ones = relax.const(np.ones(8, "float32"))
    with builder.function("main", [x]):
        with builder.dataflow():
            bias = builder.emit(relax.op.add(ones, ones))
            hidden = builder.emit(relax.op.nn.relu(relax.op.add(x, bias)))
            wide = builder.emit(relax.op.concat([hidden, hidden], axis=0))
            flat = builder.emit(relax.op.reshape(wide, (n * m * 2, 8)))
            result = builder.emit_output(relax.op.sum(flat, axis=1))
        builder.emit_func_output(result)
    return builder.get()


def edit_kernel(name: str, kernel: str, edit: Callable[[Any], Any]) -> Any:
    """A pass that applies `edit` to each store of the kernels named so."""

    def transform(module: Any, _context: Any) -> Any:
        module = module.clone()
        for variable, function in module.functions_items():
            if kernel in variable.name_hint:
                body = tvm_ffi.structural_map(function.body, (tirx.BufferStore, edit))
                module[variable] = function.with_body(body)
        return module

    return tvm.transform.module_pass(transform, opt_level=0, name=name)


def change_constant(node: Any) -> Any:
    if isinstance(node.value, tirx.Max):
        return tirx.BufferStore(node.buffer, tirx.Max(node.value.a, 0.5), node.indices)
    return node


def drop_statement(node: Any) -> Any:
    if isinstance(node.value, tirx.FloatImm):
        return tirx.Evaluate(0)
    return node


def compile_model(run: str) -> None:
    """The two planted passes are in every run, and do nothing but in the run named after them."""
    tune = edit_kernel("Tune", "relu", change_constant if run == "constant" else lambda node: node)
    tidy = edit_kernel("Tidy", "sum", drop_statement if run == "statement" else lambda node: node)
    passes = [
        relax.transform.LegalizeOps(),
        tune,
        relax.transform.AnnotateTIROpPattern(),
        relax.transform.FoldConstant(),
        relax.transform.FuseOps(),
        relax.transform.FuseTIR(),
        tidy,
    ]
    tvm.compile(tvm.transform.Sequential(passes)(model()), "llvm")


def main() -> None:
    folder = Path(sys.argv[1])
    for run in sys.argv[2:]:
        left_out = [run.removeprefix("without-")] if run.startswith("without-") else []
        text = tvm.ir.instrument.DumpIR(folder / f"{run}.text")
        with (
            irlens_tvm.dump_passes(folder / run),
            tvm.transform.PassContext(disabled_pass=left_out, instruments=[text]),
        ):
            compile_model(run)


main()
