"""Compiles a small model for a CPU and a GPU, and writes both forms of every stage under FOLDER."""

import sys
from pathlib import Path
from typing import Any

import numpy as np
import tvm
from tvm import relax, tirx

from stages import BothForms


def model() -> Any:
    """Has a symbolic dimension, a constant, a reduction and calls of intrinsics."""
    op = relax.op
    builder = relax.BlockBuilder()
    x = relax.Var("x", relax.TensorType((tirx.Var("n", "int64"), 64), "float32"))
    weight = relax.Var("weight", relax.TensorType((64, 32), "float32"))
    with builder.function("main", [x, weight]):
        with builder.dataflow():
            hidden = op.matmul(x, weight) + relax.const(np.arange(32, dtype="float32"))
            scores = op.nn.softmax(op.nn.gelu(hidden))
            result = builder.emit_output(op.astype(op.permute_dims(scores), "float16"))
        builder.emit_func_output(result)
    return builder.get()


def main() -> None:
    targets = {"llvm": "llvm", "cuda": {"kind": "cuda", "arch": "sm_80"}}
    # The pipeline is wanted, and not a binary, so no CUDA compiler is needed.
    tvm.register_global_func(
        "tvm_callback_cuda_compile", lambda *_: bytearray(b"//"), override=True
    )
    for name, options in targets.items():
        target = tvm.target.Target(options, host="llvm")
        with target, tvm.transform.PassContext(instruments=[BothForms(Path(sys.argv[1], name))]):
            pipeline = relax.get_default_pipeline(target)
            tvm.compile(model(), target, relax_pipeline=pipeline)


main()
