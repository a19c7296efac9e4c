"""Writes a decoder for CUDA before and after UnrollLoop: make_unrolled.py BEFORE AFTER."""

from __future__ import annotations

import sys
from pathlib import Path

import tvm
from tvm import s_tir, tirx
from tvm.s_tir import dlight

# isort: split
from make_dump import lowered_decoder

LAYERS = 1


def main() -> None:
    target = tvm.target.Target("nvidia/nvidia-a100")
    gpu, passes = dlight.gpu, s_tir.transform
    lower = tvm.transform.Sequential(
        [
            dlight.ApplyDefaultSchedule(gpu.Matmul(), gpu.GeneralReduction(), gpu.Fallback()),
            tirx.transform.BindTarget(target),
            passes.LowerCrossThreadReduction(),
            passes.LowerInitBlock(),
            passes.PlanAndUpdateBufferAllocationLocation(),
            passes.ConvertBlocksToOpaque(),
            passes.LiftThreadBinding(),
            passes.CompactBufferAllocation(),
            passes.UnifyThreadBinding(),
            passes.StmtSimplify(),
            passes.LowerOpaqueBlock(),
            tirx.transform.FlattenBuffer(),
            tirx.transform.NarrowDataType(32),
            tirx.transform.VectorizeLoop(),
            passes.InjectVirtualThread(),
            tirx.transform.StorageRewrite(),
        ]
    )
    with target:
        before = lower(lowered_decoder(LAYERS))
        after = tirx.transform.UnrollLoop()(before)
    for file, module in zip(sys.argv[1:], (before, after), strict=True):
        Path(file).write_bytes(tvm.ir.save_json(module).encode())


if __name__ == "__main__":
    main()
