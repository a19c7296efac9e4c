import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest
import tvm
from tvm import tirx

import irlens
from support import SCRIPT, kernel, module, text


def test_the_package_is_the_installed_wheel():
    assert Path(irlens.__file__).is_relative_to(sys.prefix)
    assert (Path(irlens.__file__).parent / "py.typed").exists()


def test_tvm_objects_are_compared_exactly_up_to_names():
    same = irlens.diff(kernel(1, "A"), kernel(1, "B"))
    assert (same.equal, same.approximate, same.changes, same.rewrites) == (True, False, [], [])

    result = irlens.diff(module(f=1, g=2), module(f=1, g=37))
    assert not result.equal
    assert [(change["kind"], change["function"]) for change in result.changes] == [("changed", "g")]
    assert [rewrite["changes"] for rewrite in result.rewrites] == [[0]]
    assert str(result).startswith("left and right: ")
    assert "A[0] = 37" in str(result)


def test_text_bytes_paths_and_objects_mix(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("-é.json").write_text(tvm.ir.save_json(module(f=1)))
    assert irlens.diff(Path("-é.json"), module(f=1)).equal
    assert "-é.json and right" in str(irlens.diff(Path("-é.json"), module(f=2)))
    assert irlens.diff(text(1), text(1).encode()).equal
    mixed = irlens.diff(module(f=1).script(), module(f=1))
    assert (mixed.equal, mixed.approximate) == (True, True)


def test_options_are_keywords():
    plain, marked = kernel(1), kernel(1).with_attr("note", 1)
    assert not irlens.diff(plain, marked).equal
    assert irlens.diff(plain, marked, ignore_attrs=["other", "note"]).equal
    assert irlens.diff(module(f=1, g=2), module(f=1, g=3), function="f").equal
    assert irlens.diff(tirx.const(2, "int32"), tirx.const(2, "int64"), ignore_int_width=True).equal
    with pytest.raises(irlens.IrlensError, match="unknown option '--ignore-atrs=note'"):
        irlens.diff(plain, marked, ignore_atrs="note")


def test_the_assertion_raises_with_the_diff():
    irlens.assert_structural_equal(module(f=1), module(f=1))
    with pytest.raises(AssertionError, match=r"A\[0\] = 37"):
        irlens.assert_structural_equal(module(f=1), module(f=37))


def test_the_assertion_holds_objects_to_their_free_variables_as_tvm_does():
    x, y = tirx.Var("x", "int32"), tirx.Var("y", "int32")
    irlens.assert_structural_equal(x - y, x - y)
    irlens.assert_structural_equal(x - y, y - x, map_free_vars=True)
    with pytest.raises(AssertionError, match="free variables"):
        irlens.assert_structural_equal(x - y, y - x)


def test_a_result_cannot_pass_for_a_verdict():
    with pytest.raises(TypeError, match="equal"):
        bool(irlens.diff(text(1), text(2)))


def test_html_keeps_the_users_text_as_text():
    page = irlens.diff(text(1), text('T.f("</pre><img src=x>")'))._repr_html_()
    assert "&lt;/pre&gt;&lt;img src=x&gt;" in page
    assert "<img" not in page
    assert page.count("<span") == 2


def test_bad_input_names_its_side_and_cause(tmp_path):
    with pytest.raises(irlens.IrlensError, match=r"^right: "):
        irlens.diff(text(1), '{"nodes": [')
    with pytest.raises(irlens.IrlensError, match=r"absent\.json: no such file"):
        irlens.diff(tmp_path / "absent.json", text(1))
    with pytest.raises(TypeError, match=r"pathlib\.Path"):
        irlens.diff(__file__, text(1))
    with pytest.raises(TypeError, match="but got object"):
        irlens.diff(object(), text(1))


@pytest.mark.parametrize(("version", "message"), [(None, "on PATH"), ("v18.2.0", "is v18.2.0")])
def test_without_node_20_it_says_how_to_get_it(tmp_path, version, message):
    if version:
        (tmp_path / "node").write_text(f"#!/bin/sh\necho {version}\n")
        (tmp_path / "node").chmod(0o755)
    run = subprocess.run(
        [SCRIPT, "--version"], env={"PATH": tmp_path}, capture_output=True, text=True
    )
    assert run.returncode == 2
    assert message in run.stderr
    assert "nodejs.org" in run.stderr


def test_the_script_passes_on_input_and_status(tmp_path):
    (tmp_path / "a.py").write_text(text(1))
    for value, status in [(1, 0), (2, 1)]:
        command = [SCRIPT, "equal", tmp_path / "a.py", "-"]
        assert subprocess.run(command, input=text(value), text=True).returncode == status


def test_explore_serves_the_values_until_it_is_closed():
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with irlens.explore(text(1), text(37), block=False, open_browser=False, port=0) as explorer:
        assert direct.open(f"{explorer.url}files/1").read().decode() == text(37)
    assert explorer._process.poll() is not None
    with pytest.raises(irlens.IrlensError, match="no such file"):
        irlens.explore(Path("absent.json"), block=False, open_browser=False, port=0)
