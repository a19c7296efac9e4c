"""Makes a node of each type in a legacy schema, and varies one field at a time.

The nodes are written as JSON, which TVM loads without running a constructor's checks.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import tvm

SCHEMAS = Path(__file__).parents[2] / "src/families/tvm/schemas"
# What stands in a field of an abstract type, or of any.
STAND_INS = {
    None: "IntImm",
    "Attrs": "DictAttrs",
    "Operation": "PlaceholderOp",
    "PrimExpr": "IntImm",
    "RelayExpr": "relay.Constant",
    "StructInfo": "relax.ShapeStructInfo",
    "Type": "PrimType",
    "relay.Pattern": "relay.PatternTuple",
    "tir.DataProducer": "Tensor",
    "tir.Stmt": "tir.Evaluate",
}


def read_types(release: str) -> dict[str, Any]:
    schema = json.loads((SCHEMAS / f"{release}.json").read_text())
    inherited = read_types(schema["base"]) if "base" in schema else {}
    return {key: entry for key, entry in (inherited | schema["types"]).items() if entry is not None}


def _saved(value: Any) -> Any:
    return json.loads(tvm.ir.save_json(value))


class FieldProbe:
    def __init__(self, types: dict[str, Any]) -> None:
        self._types = types
        self._nodes: list[dict[str, Any]] = []
        # By parity, since a varied field's number is one more than the original's.
        self._tensors = [_saved(tvm.nd.array(np.int8([n])))["nodes"][1]["repr_str"] for n in (0, 1)]
        self._shapes = [_saved(tvm.runtime.ShapeTuple([n, 3]))["nodes"][1] for n in (1, 2)]

    def pairs(self, key: str) -> Iterator[tuple[str, str, str]]:
        """Labelled pairs that tell ignored, compared and defining fields apart."""
        original = self._dump(key, {})
        yield key, original, original
        for index, field in enumerate(self._fields(key)):
            name = field["name"]
            yield f"{key}.{name} changed", original, self._dump(key, {name: 2 * index + 1})
            if not field.get("inline"):
                with_var = self._dump(key, {}, free_var_in=name)
                yield f"{key}.{name} with a free variable", with_var, with_var

    def _fields(self, key: str | None) -> list[dict[str, Any]]:
        if key is None:
            return []
        return [*self._fields(self._types[key].get("parent")), *self._types[key].get("fields", [])]

    def _dump(self, key: str, numbers: dict[str, int], free_var_in: str = "") -> str:
        self._nodes = [{"type_key": ""}]
        attrs = {
            field["name"]: self._field(
                field, numbers.get(field["name"], 2 * index), free=field["name"] == free_var_in
            )
            for index, field in enumerate(self._fields(key))
        }
        root = self._add({"type_key": key, "attrs": attrs})
        graph = {"root": root, "nodes": self._nodes, "b64ndarrays": self._tensors}
        return json.dumps(graph | {"attrs": {"tvm_version": tvm.__version__}})

    def _add(self, node: dict[str, Any]) -> int:
        self._nodes.append(node)
        return len(self._nodes) - 1

    def _field(self, field: dict[str, Any], number: int, *, free: bool) -> str:
        kind = field.get("type")
        if not field.get("inline"):
            return str(self._reference(kind, number, free=free))
        # A negative integer shows how many of its bits are hashed.
        texts = {"int": -2 - number, "float": number + 0.5, "dtype": f"int8x{number + 2}"}
        return str(texts.get(kind or "", number if kind == "str" else number % 2))

    def _reference(self, kind: Any, number: int, *, free: bool) -> int:
        if isinstance(kind, list) and kind[0] == "union":
            kind = kind[1]
        if kind == "str":
            return self._add({"type_key": "runtime.String", "repr_str": f"text{number}"})
        if kind == "tensor":
            return self._add({"type_key": "runtime.NDArray", "repr_str": self._tensors[number % 2]})
        if kind == "shape":
            return self._add(self._shapes[number % 2])
        if not isinstance(kind, list):
            key = "tir.Var" if free and kind in (None, "PrimExpr") else STAND_INS.get(kind, kind)
            return self._object(key, number, free=free and key != "tir.Var")
        data = [self._reference(None, number, free=free)]
        if kind[0] == "map":
            return self._add({"type_key": "Map", "keys": ["key"], "data": data})
        return self._add({"type_key": "Array", "data": data})

    def _object(self, key: str, number: int, *, free: bool) -> int:
        if key == "EnvFunc":
            name = ("tvm.relay.type_relation.Broadcast", "tvm.relay.type_relation.Identity")
            return self._add({"type_key": key, "repr_str": name[number % 2]})
        if "stored_as" in self._types[key]:
            return self._add({"type_key": key, "repr_str": f"name{number}"})
        attrs = {
            field["name"]: "0"
            if field.get("role") == "ignore" and field.get("type") in (None, "Type")
            else self._field(field, number, free=free)
            for field in self._fields(key)
        }
        return self._add({"type_key": key, "attrs": attrs})
