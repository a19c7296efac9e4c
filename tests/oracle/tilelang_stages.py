"""Lowers TileLang kernels to CUDA source, and writes both forms of every stage under FOLDER."""

# TileLang writes calls where types go.
# mypy: disable-error-code="untyped-decorator,no-untyped-def,valid-type"

import importlib
import sys
from pathlib import Path
from typing import Any
from unittest.mock import MagicMock

import tilelang_tvm  # noqa: F401
import tvm

from stages import BothForms


def import_tilelang() -> Any:
    """Lowering uses none of these packages, and PyTorch alone is larger than all the rest."""
    for name in ("torch", "torch.utils", "torch.utils.dlpack", "tqdm", "tqdm.auto", "cloudpickle"):
        sys.modules[name] = MagicMock(__version__="2.8.0", dtype=type("dtype", (), {}))
    vars(sys.modules["torch"])["Tensor"] = type("Tensor", (), {})
    return importlib.import_module("tilelang")


tilelang = import_tilelang()
T = tilelang.language


@T.prim_func
def gemm(
    lhs: T.Tensor((128, 256), "float16"),
    rhs: T.Tensor((256, 128), "float16"),
    out: T.Tensor((128, 128), "float16"),
):
    with T.Kernel(2, 2, threads=128) as (bx, by):
        a = T.alloc_shared((64, 64), "float16")
        b = T.alloc_shared((64, 64), "float16")
        c = T.alloc_fragment((64, 64), "float32")
        T.clear(c)
        for k in T.Pipelined(4, num_stages=2):
            T.copy(lhs[by * 64, k * 64], a)
            T.copy(rhs[k * 64, bx * 64], b)
            T.gemm(a, b, c)
        T.copy(c, out[by * 64, bx * 64])


rows = T.dynamic("rows")


@T.prim_func
def softmax(lhs: T.Tensor((rows, 128), "float32"), rhs: T.Tensor((rows, 128), "float32")):
    with T.Kernel(T.ceildiv(rows, 8), threads=64) as bx:
        tile = T.alloc_fragment((8, 128), "float32")
        total = T.alloc_fragment((8,), "float32")
        scale = T.alloc_var("float32", init=1)
        if bx > 0:
            scale = lhs[0, 0]
        for i, j in T.Parallel(8, 128):
            tile[i, j] = T.exp(lhs[bx * 8 + i, j] * scale)
        T.reduce_sum(tile, total, dim=1)
        for i, j in T.Parallel(8, 128):
            rhs[bx * 8 + i, j] = tile[i, j] / total[i]


def main() -> None:
    for name, kernel, arch in (
        ("gemm", gemm, "sm_80"),
        ("tma", gemm, "sm_90a"),
        ("softmax", softmax, "sm_80"),
    ):
        target = tvm.target.Target({"kind": "cuda", "arch": arch})
        instruments = [BothForms(Path(sys.argv[1], name))]
        with target, tvm.transform.PassContext(opt_level=3, instruments=instruments):
            tilelang.lower(kernel, target, "c", enable_host_codegen=True)


main()
