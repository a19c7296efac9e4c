"""Compiles a kernel with TileLang's JIT, which opens its own PassContext, with and without a fault.

Under FOLDER, `good` and `bad` are from dump_passes, and `good.tracer` and `bad.tracer` are from
TileLang's own tracer.
"""

import importlib
import os
import sys
from pathlib import Path
from typing import Any
from unittest.mock import patch

from real_tilelang import tilelang

sys.path.insert(0, str(Path(__file__).parents[2] / "python"))
import irlens_tvm

T = tilelang.language
tvm = tilelang.tvm


@T.prim_func
def add(a: T.Tensor((64,), "float32"), b: T.Tensor((64,), "float32")):
    with T.Kernel(4) as block:
        for i in T.serial(16):
            b[block * 16 + i] = a[block * 16 + i] + 1.0


def outer_pass(increment: float) -> Any:
    """Stands in for FlattenBuffer: it runs that, tries a pass in vain, and sets the constant."""

    def set_constant(store: Any) -> Any:
        return tvm.tirx.BufferStore(store.buffer, store.value.a + increment, store.indices)

    def transform(module: Any, _context: Any) -> Any:
        module = flatten()(module)
        tvm.tirx.transform.AnnotateEntryFunc()(module.clone())
        function = module["add"]
        edit = tvm.tirx.stmt_functor.ir_transform
        body = edit(function.body, None, set_constant, ["tirx.BufferStore"])
        return tvm.IRModule({"add": function.with_body(body)}, attrs=module.attrs)

    flatten = tilelang.transform.FlattenBuffer
    return tvm.transform.module_pass(transform, opt_level=0, name="Planted")


def main() -> None:
    folder = Path(sys.argv[1])
    os.environ["TILELANG_CACHE_DIR"] = str(folder / "cache")
    tilelang.disable_cache()
    tracer = importlib.import_module("tilelang.tools.lower_trace")
    for run, increment in (("good", 1.0), ("bad", 2.0)):
        tracer.enable(mode="html", trace_dir=folder / f"{run}.tracer")
        with (
            patch.object(tilelang.transform, "FlattenBuffer", return_value=outer_pass(increment)),
            irlens_tvm.dump_passes(folder / run),
        ):
            tilelang.compile(add, target="c")


main()
