"""TVM 0.27 with the tvm-ffi that pip picks for it, where save_json ends the process."""

import os
import subprocess
import sys
from pathlib import Path

from support import story

PROGRAM = """
import irlens, numpy, tvm
from support import module, setting
from tvm import relax

with irlens.dump_passes("dumps"):
    setting("Edit", f=2)(module(f=1))
print(irlens.diff(module(f=1), module(f=37)))
irlens.assert_structural_equal(module(f=1), module(f=1))

def weights(value):
    return relax.Function([], relax.const(numpy.full(8, value, "float32")))

print("weights", irlens.diff(weights(1), weights(2)).equal, flush=True)
tvm.ir.save_json(module(f=1))
"""


def test_text_is_used_with_a_warning_that_names_the_pin(tmp_path):
    path = os.pathsep.join([os.environ["IRLENS_CRASHING_FFI"], str(Path(__file__).parent)])
    run = subprocess.run(
        [sys.executable, "-c", PROGRAM],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": path},
        capture_output=True,
        text=True,
    )
    assert "weights False" in run.stdout, run.stderr
    assert "A[0] = 37" in run.stdout
    assert run.stderr.count("pip install apache-tvm-ffi==0.1.14.post1") == 1
    assert story(tmp_path / "dumps") == ["Edit changed f"]
    # Only the last line, which calls save_json itself, crashed.
    assert run.returncode < 0
