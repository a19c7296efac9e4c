import pytest

UNCHANGED_TESTS = """
import pytest, tvm
from tvm.ir import assert_structural_equal
from support import module

def test_by_attribute():
    tvm.ir.assert_structural_equal(module(f=1, g=2), module(f=1, g=37))

def test_imported_and_wrapped():
    try:
        assert_structural_equal(module(f=1), module(f=41))
    except ValueError as error:
        raise RuntimeError("wrapped") from error

def test_expected_error():
    with pytest.raises(ValueError):
        assert_structural_equal(module(f=1), module(f=2))

def test_other_failure():
    assert False
"""


@pytest.fixture
def run(pytester):
    pytester.makepyfile(UNCHANGED_TESTS)

    def with_flags(*flags):
        result = pytester.runpytest_inprocess(*flags)
        result.assert_outcomes(passed=1, failed=3)
        return result.stdout.str().split("- irlens -")[1:]

    return with_flags


def test_each_failure_of_tvms_assertion_is_explained(run):
    first, second = (section.split("_____")[0] for section in run("--irlens"))
    assert "A[0] = 37" in first
    assert "A[0] = 41" in second


def test_nothing_is_added_without_the_option(run):
    assert run() == []


def test_a_failure_to_explain_leaves_the_report_whole(run, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert ["Node 20" in section for section in run("--irlens")] == [True, True]
