"""What real TVM says about a pair of dumps. Each side is loaded on its own, as irlens does."""

from __future__ import annotations

import itertools
from typing import Any

import tvm
import tvm_ffi

# Indexed by tvm-ffi's AccessKind.
STEP_KINDS = ("attr", "arrayItem", "mapItem", "attrMissing", "arrayItemMissing", "mapItemMissing")


def _portable_key(key: Any) -> str | int | None:
    if isinstance(key, tvm.ir.GlobalVar):
        return str(key.name_hint)
    if isinstance(key, str):
        return str(key)
    return key if type(key) is int else None


def _portable_path(path: Any) -> list[dict[str, Any]]:
    return [{"kind": STEP_KINDS[s.kind], "key": _portable_key(s.key)} for s in path.to_steps()]


def _repeatable_hash(value: Any, copy: Any, flags: tuple[bool, bool]) -> str | None:
    """None when the hash depends on an address, which two live copies cannot share."""
    found = tvm_ffi.structural_hash(value, *flags)
    return str(found) if found == tvm_ffi.structural_hash(copy, *flags) else None


def describe_pair(label: str, lhs: Any, rhs: Any) -> dict[str, Any]:
    """The two dumps, with TVM's answers under every combination of its options."""
    dump_a, dump_b = tvm.ir.save_json(lhs), tvm.ir.save_json(rhs)
    a, a_copy, b, b_copy = map(tvm.ir.load_json, (dump_a, dump_a, dump_b, dump_b))
    answers = []
    for flags in itertools.product((False, True), (False, True)):
        paths = tvm_ffi.get_first_structural_mismatch(a, b, *flags)
        answers.append(
            {
                "options": {"mapFreeVars": flags[0], "skipTensorContent": flags[1]},
                "equal": tvm_ffi.structural_equal(a, b, *flags),
                "mismatch": None if paths is None else [_portable_path(path) for path in paths],
                "hashes": [_repeatable_hash(a, a_copy, flags), _repeatable_hash(b, b_copy, flags)],
            }
        )
    return {"label": label, "dumps": [dump_a, dump_b], "answers": answers}
