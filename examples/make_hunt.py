"""Writes the dumps of docs/getting-started.md with the running TVM (`npm run examples`).

good.json  a small model, compiled with a correct tiling pass
bad.json   the same model, compiled after a bug got into that pass
dumps/     the module after each pass of the bad run
yesterday/ the same for the good run
"""

from __future__ import annotations

import argparse
import sys
from pathlib import Path
from typing import Any

import tvm
from tvm import relax, s_tir

sys.path.append(str(Path(__file__).parent.parent / "python"))
import irlens

TILE = 4
# The last layer's width is no multiple of TILE, so only that layer meets the bug.
FEATURES, HIDDEN, CLASSES = 8, 16, 10


def model() -> Any:
    shapes = {"x": [FEATURES], "w1": [FEATURES, HIDDEN], "w2": [HIDDEN, CLASSES]}
    x, w1, w2 = (relax.Var(name, relax.TensorType(shapes[name], "float32")) for name in shapes)
    builder = relax.BlockBuilder()
    with builder.function("main", [x, w1, w2]):
        with builder.dataflow():
            hidden = builder.emit(relax.op.matmul(x, w1), "hidden")
            logits = builder.emit_output(relax.op.matmul(hidden, w2), "logits")
        builder.emit_func_output(logits)
    return builder.get()


def tile_loops(*, buggy: bool) -> Any:
    """Splits each kernel's outer loop. The bug is to promise TVM that TILE divides its extent."""

    def tile(module: Any, _context: Any) -> Any:
        schedule = s_tir.Schedule(module)
        for kernel in ("matmul", "matmul1"):
            loop = schedule.get_loops(schedule.get_sblock("matmul", kernel))[0]
            schedule.split(loop, [None, TILE], disable_predication=buggy)
        return schedule.mod

    return tvm.transform.module_pass(tile, opt_level=0, name="TileLoops")


def lower(mod: Any, *, buggy: bool) -> Any:
    for run_pass in (
        relax.transform.LegalizeOps(),
        tile_loops(buggy=buggy),
        relax.transform.ToNonDataflow(),
    ):
        mod = run_pass(mod)
    return mod


def main() -> None:
    parser = argparse.ArgumentParser(description="Writes the dumps of the getting-started page.")
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    for run, buggy, dumps in [
        ("good", False, folder / "yesterday"),
        ("bad", True, folder / "dumps"),
    ]:
        for stale in dumps.glob("*.json"):
            stale.unlink()
        mod = model()
        with irlens.dump_passes(dumps):
            lowered = lower(mod, buggy=buggy)
        # irlens has this release's schema built in, and the file is larger than all the dumps.
        (dumps / "irlens-schema.json").unlink()
        (folder / f"{run}.json").write_text(tvm.ir.save_json(lowered))


if __name__ == "__main__":
    main()
