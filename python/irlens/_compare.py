"""Compares two programs."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from . import _tvm
from ._command import flags_of, output_of, start
from ._inputs import is_tvm_value, saved
from ._result import Change, Diff, Rewrite


def diff(
    lhs: object,
    rhs: object,
    *,
    map_free_vars: bool = True,
    strict: bool = False,
    skip_tensor_content: bool = False,
    ignore_int_width: bool = False,
    ignore_private_names: bool = False,
    ignore_attrs: str | Iterable[str] = (),
    function: str | Iterable[str] = (),
    schema: str | os.PathLike[str] | None = None,
    release: str | None = None,
    **flags: object,
) -> Diff:
    """Explains how two programs differ.

    Each side is a TVM object, an MLIR module, the text or bytes of a dump, or a `pathlib.Path`.
    Any other flag of `irlens diff` is a keyword too, as in `summary=True` or `context=3`.
    """
    loosening = flags_of(
        skip_tensor_content=skip_tensor_content,
        ignore_int_width=ignore_int_width,
        ignore_private_names=ignore_private_names,
        ignore_attr=ignore_attrs,
        function=function,
        **{name: flags.pop(name) for name in list(flags) if name.startswith("ignore_")},
    )
    are_live = is_tvm_value(lhs) and is_tvm_value(rhs)
    # Two files never share a variable, so only TVM can hold two objects to their free ones.
    is_strict = strict or not (map_free_vars or (are_live and not loosening))
    given = flags_of(strict=is_strict, schema=schema, release=release, **flags)
    result = _run_diff(lhs, rhs, [*loosening, *given])
    if result.equal and are_live and not loosening and not (map_free_vars and _tvm.saves_json()):
        return _confirmed_by_tvm(result, lhs, rhs, map_free_vars)
    return result


def _run_diff(lhs: object, rhs: object, flags: list[str]) -> Diff:
    with saved([lhs, rhs]) as inputs:
        arguments = ["diff", *flags, *inputs.files]
        with start([*arguments, "--json"]) as as_json, start(arguments) as as_text:
            data = json.loads(output_of(as_json))
            text = inputs.with_short_names(output_of(as_text)).rstrip("\n")
    return Diff(data["equal"], data["approximate"], data["changes"], data["rewrites"], text)


def _confirmed_by_tvm(result: Diff, lhs: object, rhs: object, map_free_vars: bool) -> Diff:
    """Saving loses which variable is which, and TVMScript loses more. TVM still has it all."""
    ir = sys.modules["tvm.ir"]
    find = getattr(ir.base, "get_first_structural_mismatch", None)
    mismatch = (find or sys.modules["tvm_ffi"].get_first_structural_mismatch)(
        lhs, rhs, map_free_vars
    )
    if mismatch is None:
        return result
    cause = "in which free variables they use"
    if not _tvm.saves_json():
        cause = "in something that TVMScript leaves out" + (
            "" if map_free_vars else f", or {cause}"
        )
    reason = f"they differ {cause}; TVM finds it at {mismatch[0]}"
    change = Change(
        kind="changed",
        function=None,
        lhs=None,
        rhs=None,
        reason=reason,
        hidden=True,
        consequences=[],
    )
    rewrite = Rewrite(kind="edit", summary=reason, places=[change], changes=[0])
    text = f"left and right: {reason}"
    return replace(result, equal=False, changes=[change], rewrites=[rewrite], text=text)


def assert_structural_equal(
    lhs: object, rhs: object, map_free_vars: bool | None = None, **options: Any
) -> None:
    """Raises AssertionError, with the diff, unless the two are the same program.

    It takes what `diff` takes. As in TVM's function of this name, two TVM objects must use the
    same free variables unless `map_free_vars` is true.
    """
    __tracebackhide__ = True  # pytest then points at the caller.
    if map_free_vars is None:
        map_free_vars = not (is_tvm_value(lhs) and is_tvm_value(rhs))
    result = diff(lhs, rhs, map_free_vars=map_free_vars, **options)
    if not result.equal:
        raise AssertionError(f"not structurally equal\n{result}")
