"""Writes three 32-stage traces of one decoder under a folder: make_runs.py FOLDER."""

from __future__ import annotations

import sys
from pathlib import Path

import tvm
from tvm import relax

import make_dump

sys.path.append(str(Path(__file__).parent.parent / "python"))
import irlens_tvm

STAGES, LAYERS = 32, 4


def write_run(folder: Path, *, tokens: int = make_dump.TOKENS, without: str = "") -> None:
    make_dump.TOKENS = tokens
    module = make_dump.Decoder().module(LAYERS)
    with irlens_tvm.dump_passes(folder), tvm.transform.PassContext(disabled_pass=[without]):
        fused = relax.get_pipeline("zero")(module)
        relax.get_pipeline("default_build")(fused)
    dumps = sorted(folder.glob("0*"))
    if len(dumps) < STAGES:
        raise RuntimeError(f"the pipeline has only {len(dumps)} stages")
    for dump in dumps[STAGES:]:
        dump.unlink()


def main() -> None:
    folder = Path(sys.argv[1])
    write_run(folder / "good")
    write_run(folder / "lacking", without="FuseOps")
    write_run(folder / "resized", tokens=64)


if __name__ == "__main__":
    main()
