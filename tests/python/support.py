import json
import subprocess
import sys
from pathlib import Path

import tvm
from tvm import tirx

SCRIPT = Path(sys.executable).with_name("irlens")


def kernel(value, name="A"):
    buffer = tirx.decl_buffer((4,), "int32", name)
    return tirx.PrimFunc([buffer], tirx.BufferStore(buffer, value, [0]))


def module(**values):
    return tvm.IRModule({name: kernel(value) for name, value in values.items()})


def text(value):
    return f'@T.prim_func\ndef main(A: T.Buffer((4,), "int32")):\n    A[0] = {value}\n'


def named(name):
    """Makes a pass of a function from module to module."""
    return lambda edit: tvm.transform.module_pass(lambda mod, _: edit(mod), opt_level=0, name=name)


def setting(name, **values):
    """A pass that gives these kernels new values."""

    def edit(mod):
        mod = mod.clone()
        for function, value in values.items():
            mod[function] = kernel(value)
        return mod

    return named(name)(edit)


def story(folder):
    """What `irlens passes` blames, as "PASS KIND FUNCTION"."""
    run = subprocess.run([SCRIPT, "passes", "--json", folder], capture_output=True, text=True)
    assert run.returncode in (0, 1), run.stderr
    return [
        f"{'before ' * step['before']}{step['pass']} {c['kind']} {c['rhsName'] or c['lhsName']}"
        for step in json.loads(run.stdout)["steps"]
        for c in step["changes"]
    ]
