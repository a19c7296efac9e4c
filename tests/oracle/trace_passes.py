"""Runs a pipeline under both instruments, and prints what TVM says that each pass changed."""

import json
import sys
from pathlib import Path
from typing import Any

import tvm
from tvm import relax

sys.path.insert(0, str(Path(__file__).parents[2] / "python"))
import irlens_tvm


def model() -> Any:
    builder = relax.BlockBuilder()
    tensor_type = getattr(relax, "TensorStructInfo", relax.TensorType)
    x = relax.Var("x", tensor_type((4, 8), "float32"))
    with builder.function("main", [x]):
        with builder.dataflow():
            total = builder.emit(relax.op.add(x, x))
            result = builder.emit_output(relax.op.nn.relu(total))
        builder.emit_func_output(result)
    return builder.get()


def main() -> None:
    folder = Path(sys.argv[1])
    names = ["Normalize", "LegalizeOps", "AnnotateTIROpPattern", "FuseOps", "FuseTIR", "Normalize"]
    instruments = [
        irlens_tvm.dump_passes(folder / "json"),
        irlens_tvm.dump_passes(folder / "gzip", compress=True),
        tvm.ir.instrument.DumpIR(folder / "text"),
    ]
    module = model()
    (folder / "plain.json").write_text(tvm.ir.save_json(module))
    changed = []
    with tvm.transform.PassContext(instruments=instruments):
        for name in names:
            after = getattr(relax.transform, name)()(module)
            if after.script() != module.script():
                changed.append(name)
            module = after
    functions = sorted(variable.name_hint for variable in module.get_global_vars())
    print(json.dumps({"changed": changed, "functions": functions}))


main()
