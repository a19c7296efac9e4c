"""Lowers LLVM intrinsics under the printing instruments, and saves the result in FOLDER."""

import re
import sys
from pathlib import Path

import tvm
from tvm.ir import instrument

TABLE = Path(__file__).parents[2] / "src/families/tvm/script/print/llvm_intrinsics.cc"


def main() -> None:
    names = re.findall(r'"(llvm\.[\w.]+)"', TABLE.read_text())
    lines = [
        "@T.prim_func(s_tir=True)",
        'def main(A: T.Buffer((4,), "float32")):',
        '    T.func_attr({"target": T.target("llvm")})',
        "    A[0] = T.exp(A[1])",
        *(f'    A[0] = T.call_llvm_pure_intrin("float32", "{name}", A[1])' for name in names),
    ]
    module = tvm.IRModule({"main": tvm.script.from_source("\n".join(lines))})
    chosen = ["tirx.LowerIntrin"]
    instruments = [
        instrument.PrintBeforeAll(),
        instrument.PassPrintingInstrument(chosen, chosen),
        instrument.PrintAfterAll(),
    ]
    with tvm.transform.PassContext(instruments=instruments):
        module = tvm.tirx.transform.LowerIntrin()(module)
    folder = Path(sys.argv[1])
    folder.mkdir()
    (folder / "lowered.json").write_text(tvm.ir.save_json(module))


main()
