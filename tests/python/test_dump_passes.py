import contextlib
import shutil
import subprocess
import sys
import threading

import pytest
from tvm.ir.instrument import DumpIR
from tvm.ir.transform import PassContext, Sequential

import irlens
import irlens_tvm
from support import module, named, setting, story


def trace(folder, *passes):
    with irlens.dump_passes(folder):
        Sequential(passes)(module(f=1, g=1))
    return story(folder)


def test_an_outer_pass_answers_for_its_own_edits(tmp_path):
    @named("Outer")
    def outer(mod):
        mod = Sequential([setting("Inner", f=2)])(module(f=1, g=5))
        return module(f=2, g=5, h=1) if mod else mod

    assert trace(tmp_path, outer) == ["Outer changed g", "Inner changed f", "Outer added h"]


@pytest.mark.parametrize(("result", "blamed"), [(1, []), (7, ["Outer changed g"])])
def test_a_discarded_result_is_no_change(tmp_path, result, blamed):
    @named("Outer")
    def outer(mod):
        setting("Trial", f=2)(mod)
        return module(f=1, g=result)

    assert trace(tmp_path, outer, setting("Next", f=3)) == [*blamed, "Next changed f"]


def test_a_pass_that_raised_encloses_nothing_afterwards(tmp_path):
    @named("Broken")
    def broken(mod):
        raise ValueError("planted")

    with irlens.dump_passes(tmp_path):
        with contextlib.suppress(ValueError):
            Sequential([broken])(module(f=1))
        setting("Next", f=2)(module(f=1))
    assert max(path.name for path in tmp_path.glob("0*")) == "0002_Next.json"


def test_a_with_block_reaches_the_contexts_inside_it_and_no_later_one(tmp_path):
    with irlens.dump_passes(tmp_path / "dumps"):
        with PassContext(3, None, None, [DumpIR(tmp_path / "theirs")]):
            mod = setting("Own", f=2)(module(f=1))
        mod = setting("Bare", f=3)(mod)
    with PassContext():
        setting("Late", f=4)(mod)
    setting("Later", f=5)(mod)
    assert story(tmp_path / "dumps") == ["Own changed f", "Bare changed f"]
    assert (tmp_path / "theirs" / "000_Own.py").exists()


def test_an_instrument_that_another_context_hid_says_so(tmp_path):
    with (
        pytest.warns(UserWarning, match="opens its own PassContext"),
        PassContext(instruments=[irlens.dump_passes(tmp_path)]),
        PassContext(),
    ):
        setting("Hidden", f=2)(module(f=1))


def test_threads_that_share_an_instrument_keep_their_traces_apart(tmp_path):
    instrument = irlens.dump_passes(tmp_path)
    barrier = threading.Barrier(2, timeout=60)

    def compile_in_step(name):
        mod = module(**{name: 1})
        with PassContext(instruments=[instrument]):
            for value, step in enumerate("AB", 2):
                mod = setting(step, **{name: value})(mod)
                barrier.wait()

    threads = [threading.Thread(target=compile_in_step, args=[name]) for name in "fg"]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert sorted([story(tmp_path), story(tmp_path / "thread-2")]) == [
        ["A changed f", "B changed f"],
        ["A changed g", "B changed g"],
    ]
    irlens.dump_passes(tmp_path)
    assert not (tmp_path / "thread-2").exists()


def test_files_that_it_did_not_write_are_not_deleted(tmp_path):
    (tmp_path / "0001_initial.py").write_text("mine")
    with pytest.raises(FileExistsError, match="0001_initial"):
        irlens.dump_passes(tmp_path)
    assert (tmp_path / "0001_initial.py").exists()


def test_the_one_file_works_alone(tmp_path):
    shutil.copy(irlens_tvm.__file__, tmp_path)
    program = """
import sys
sys.modules["irlens"] = None
import irlens_tvm, tvm
assert "site-packages" not in irlens_tvm.__file__
with tvm.transform.PassContext(instruments=[irlens_tvm.dump_passes("dumps")]):
    tvm.transform.module_pass(lambda mod, _: mod, opt_level=0, name="Idle")(tvm.IRModule())
"""
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)
    names = sorted(path.name for path in (tmp_path / "dumps").glob("*.json"))
    assert names == ["0000_Idle_before.json", "0001_Idle.json", "irlens-schema.json"]
