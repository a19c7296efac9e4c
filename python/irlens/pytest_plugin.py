"""`pytest --irlens`: adds the explanation to each failure of TVM's `assert_structural_equal`.

Nothing is patched. The two sides are read from the failure's traceback, so a test that passes, or
that expects the error, runs as it does without the option.
"""

from __future__ import annotations

import traceback
import warnings
from collections.abc import Generator
from typing import Any

import pytest

from ._compare import diff


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--irlens",
        action="store_true",
        help="explain each failure of tvm.ir.assert_structural_equal with irlens",
    )


def _failed_comparison(error: BaseException | None) -> dict[str, Any] | None:
    """The arguments of the call that raised `error`, or an error that led to it."""
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        for frame, _ in traceback.walk_tb(error.__traceback__):
            is_tvm = frame.f_globals.get("__name__", "").startswith("tvm.")
            if is_tvm and frame.f_code.co_name == "assert_structural_equal":
                return frame.f_locals
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    return None


def _explanation(call: dict[str, Any]) -> str:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            result = diff(call["lhs"], call["rhs"], map_free_vars=bool(call["map_free_vars"]))
            text = str(result)
            if result.equal:
                text += "\nTVM's verdict differs; `strict=True` in irlens.diff follows its rules."
        except Exception as error:  # The test's own failure must still be reported.
            text = f"cannot explain this failure: {error}"
    return "\n".join([text, *(str(warning.message) for warning in caught)])


@pytest.hookimpl(hookwrapper=True)  # type: ignore[untyped-decorator, unused-ignore]
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, Any, None]:
    report = (yield).get_result()
    if not (item.config.getoption("irlens") and report.failed and call.excinfo):
        return
    if arguments := _failed_comparison(call.excinfo.value):
        text = _explanation(arguments)
        if hasattr(report.longrepr, "addsection"):
            report.longrepr.addsection("irlens", text)
        else:
            report.sections.append(("irlens", text))
