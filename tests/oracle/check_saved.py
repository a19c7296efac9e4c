"""Reads [[original, saved], ...] from standard input, and prints what TVM makes of each copy."""

from __future__ import annotations

import json
import sys

import tvm
import tvm_ffi


def check(original: str, saved: str) -> dict[str, bool]:
    value, second_load, copy = map(tvm.ir.load_json, (original, original, saved))
    return {
        "equalsSaved": tvm_ffi.structural_equal(value, copy, map_free_vars=True),
        # Not a given: TVM never pairs a variable that it first meets as a Map key.
        "equalsItself": tvm_ffi.structural_equal(value, second_load, map_free_vars=True),
        # This also covers names, spans and sharing, which equality overlooks.
        "savesAlike": tvm.ir.save_json(value) == tvm.ir.save_json(copy),
    }


if __name__ == "__main__":
    print(json.dumps([check(*pair) for pair in json.load(sys.stdin.buffer)]))
