"""Exports what irlens needs to know about a build of Apache TVM.

Run it with the Python that has your TVM:

    python irlens_tvm.py schema -o my-tvm.json --import my_dialect

Or dump every pass of a compilation, for `irlens passes dumps`:

    with irlens_tvm.dump_passes("dumps"):
        tvm.compile(mod, target)

It is one file with no dependency but TVM, so that it can be copied anywhere. The Python package
holds the same file as `irlens._tvm`, where an older copy on the user's path cannot shadow it.
"""

from __future__ import annotations

import argparse
import contextlib
import ctypes
import functools
import gzip
import hashlib
import importlib
import importlib.util
import inspect
import json
import math
import os
import re
import subprocess
import sys
import threading
import traceback
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import FrameType
from typing import Any

__all__ = ["dump_passes", "export_schema", "format_schema"]

JsonObject = dict[str, Any]

# --- Reflection: tvm-ffi's Python classes hide roles and kinds, so this reads its C API. ---


class _CBytes(ctypes.Structure):
    _fields_ = (("data", ctypes.c_void_p), ("size", ctypes.c_size_t))

    def text(self) -> str:
        return ctypes.string_at(self.data, self.size).decode() if self.size else ""


class _CAny(ctypes.Structure):
    _fields_ = (
        ("type_index", ctypes.c_int32),
        ("small_length", ctypes.c_uint32),
        ("payload", ctypes.c_void_p),
    )


class _CField(ctypes.Structure):
    _fields_ = (
        ("name", _CBytes),
        ("doc", _CBytes),
        ("metadata", _CBytes),
        ("flags", ctypes.c_int64),
        ("size_alignment_offset", ctypes.c_int64 * 3),
        ("getter_setter", ctypes.c_void_p * 2),
        ("default", _CAny),
        ("static_type_index", ctypes.c_int32),
    )


class _CTypeMetadata(ctypes.Structure):
    _fields_ = (
        ("doc", _CBytes),
        ("creator", ctypes.c_void_p),
        ("size", ctypes.c_int32),
        ("kind", ctypes.c_int32),
    )


class _CType(ctypes.Structure):
    _fields_ = (
        ("index", ctypes.c_int32),
        ("depth", ctypes.c_int32),
        ("key", _CBytes),
        ("ancestors", ctypes.POINTER(ctypes.c_void_p)),
        ("key_hash", ctypes.c_uint64),
        ("field_count", ctypes.c_int32),
        ("method_count", ctypes.c_int32),
        ("fields", ctypes.POINTER(_CField)),
        ("methods", ctypes.c_void_p),
        ("metadata", ctypes.POINTER(_CTypeMetadata)),
    )


class _CColumn(ctypes.Structure):
    _fields_ = (
        ("values", ctypes.POINTER(_CAny)),
        ("size", ctypes.c_int32),
        ("first_index", ctypes.c_int32),
    )


_HAS_DEFAULT = 1 << 1
_DEFAULT_IS_FACTORY = 1 << 5
# In order of precedence, for a field with several of the flags.
_ROLE_FLAGS = ((1 << 3, "ignore"), (1 << 12, "def-non-recursive"), (1 << 4, "def"))
_KINDS = {1: "tree", 2: "var", 3: "dag", 4: "const-tree", 5: "singleton"}
_INLINE_TYPES = {0: "none", 1: "int", 2: "bool", 3: "float", 5: "dtype"}


@dataclass(frozen=True)
class _Field:
    name: str
    role: str | None
    inline_type: str | None
    declared_type: JsonObject
    default_nodes: list[JsonObject] | None


@dataclass(frozen=True)
class _Type:
    key: str
    index: int
    ancestors: tuple[str, ...]  # Oldest first.
    kind: str | None
    own_fields: tuple[_Field, ...]

    def is_a(self, *keys: str) -> bool:
        return any(key == self.key or key in self.ancestors for key in keys)

    def hook(self, name: str) -> Any:
        # Not by tvm-ffi's own lookup, which up to 0.1.8 frees the hook that it returns.
        import tvm_ffi

        find = ctypes.CFUNCTYPE(ctypes.POINTER(_CColumn), ctypes.POINTER(_CBytes))(
            ("TVMFFIGetTypeAttrColumn", tvm_ffi.LIB)
        )
        text = ctypes.create_string_buffer(name.encode())
        found = find(_CBytes(ctypes.addressof(text), len(text.value)))
        if not found:
            return None
        column = found.contents
        slot = self.index - column.first_index
        return _to_python(column.values[slot]) if 0 <= slot < column.size else None


def _registered_object_types() -> dict[str, _Type]:
    import tvm_ffi

    # A prototype of our own, because setting `restype` would change TVM's shared handle.
    type_info = ctypes.CFUNCTYPE(ctypes.POINTER(_CType), ctypes.c_int32)(
        ("TVMFFIGetTypeInfo", tvm_ffi.LIB)
    )
    types = {}
    for key in sorted(map(str, tvm_ffi.get_global_func("ffi.GetRegisteredTypeKeys")())):
        info = type_info(tvm_ffi.core._object_type_key_to_index(key)).contents
        if info.depth == 0:  # Scalars, and ffi.Object itself.
            continue
        types[key] = _Type(
            key=key,
            index=info.index,
            ancestors=tuple(
                _CType.from_address(a).key.text() for a in info.ancestors[: info.depth]
            ),
            kind=_KINDS.get(info.metadata.contents.kind) if info.metadata else None,
            own_fields=tuple(_read_field(info.fields[i]) for i in range(info.field_count)),
        )
    return types


def _read_field(field: _CField) -> _Field:
    metadata = json.loads(field.metadata.text() or "{}")
    declared = metadata.get("type_schema", {})
    return _Field(
        name=field.name.text(),
        role=next((role for flag, role in _ROLE_FLAGS if field.flags & flag), None),
        inline_type=_INLINE_TYPES.get(field.static_type_index),
        declared_type=json.loads(declared) if isinstance(declared, str) else declared,
        default_nodes=_default_nodes(field),
    )


def _default_nodes(field: _CField) -> list[JsonObject] | None:
    """The field's default as the nodes of a JSON graph, if it has one that TVM can save."""
    from tvm_ffi.serialization import to_json_graph_str

    if not field.flags & _HAS_DEFAULT:
        return None
    value = _to_python(field.default)
    try:
        graph = to_json_graph_str(value() if field.flags & _DEFAULT_IS_FACTORY else value)
    except (TypeError, ValueError, RuntimeError):
        return None
    nodes: list[JsonObject] = json.loads(graph)["nodes"]
    return nodes


def _to_python(value: _CAny) -> Any:
    """Has tvm-ffi convert a C value, by passing it to a Python callback."""
    import tvm_ffi

    received: list[Any] = []
    receiver = tvm_ffi.convert(received.append)
    pointer = ctypes.POINTER(_CAny)
    call = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.c_void_p, pointer, ctypes.c_int32, pointer)(
        ("TVMFFIFunctionCall", tvm_ffi.LIB)
    )
    if call(receiver.__chandle__(), ctypes.byref(value), 1, ctypes.byref(_CAny())) != 0:
        raise RuntimeError(f"tvm-ffi cannot convert a value of type index {value.type_index}")
    return received[0]


# --- Fields ---

_BUILT_IN_VALUES = {
    "None": "none",
    "int": "int",
    "ffi.BigInt": "int",
    "bool": "bool",
    "float": "float",
    "DataType": "dtype",
    "Device": "device",
    "ffi.String": "str",
    "std::string": "str",
    "ffi.Bytes": "bytes",
    "ffi.Shape": "shape",
    "ffi.Tensor": "tensor",
}
_CONTAINERS = {
    "ffi.Array": ("array", 1),
    "ffi.List": ("list", 1),
    "ffi.Map": ("map", 2),
    "ffi.Dict": ("dict", 2),
}
# A class defined in Python spells the same types differently.
_PYTHON_SPELLINGS = {
    "Union": "Variant",
    "dtype": "DataType",
    "str": "ffi.String",
    "bytes": "ffi.Bytes",
    **{name: f"ffi.{name}" for name in ("Array", "List", "Map", "Dict", "Tensor")},
}


def _field_type(declared: JsonObject, types: dict[str, _Type]) -> Any:
    name = declared.get("type", "Any")
    name = _PYTHON_SPELLINGS.get(name, name)
    args = [_field_type(arg, types) for arg in declared.get("args", ())]
    if name in _BUILT_IN_VALUES:
        return _BUILT_IN_VALUES[name]
    if name in _CONTAINERS:
        container, arity = _CONTAINERS[name]
        return [container, *(args if len(args) == arity else ["any"] * arity)]
    if name in ("Optional", "Variant") and args and "any" not in args:
        return ["union", *args, *(["none"] if name == "Optional" else [])]
    return name if name in types else "any"


def _describe_field(field: _Field, types: dict[str, _Type]) -> JsonObject:
    entry: JsonObject = {"name": field.name}
    if field.role:
        entry["role"] = field.role
    if field.inline_type:
        entry["inline"] = True
    field_type = field.inline_type or _field_type(field.declared_type, types)
    if field_type != "any":
        entry["type"] = field_type
    # A default that cannot be stated exactly is left out, which merely makes the field required.
    nodes = field.default_nodes
    if nodes and not any(map(_has_non_finite, nodes)) and not _is_converted(nodes, field_type):
        entry["default"] = _describe_default(nodes, field.inline_type)
    return entry


def _is_converted(nodes: list[JsonObject], field_type: Any) -> bool:
    """A Python list or dict is saved as an Array or a Map, but this field would store another."""

    def is_mutable(part: Any) -> bool:
        return isinstance(part, list) and (
            part[0] in ("list", "dict") or any(map(is_mutable, part))
        )

    return is_mutable(field_type) and any(n["type"] in ("ffi.Array", "ffi.Map") for n in nodes)


def _has_non_finite(node: JsonObject) -> bool:
    data = node.get("data")
    values = data.values() if isinstance(data, dict) else [data]
    return any(isinstance(value, float) and not math.isfinite(value) for value in values)


def _describe_default(nodes: list[JsonObject], inline_type: str | None) -> Any:
    if nodes[-1]["type"] == "None":
        return None
    if inline_type is None:
        return nodes
    # TVM converts a default when it stores it: some int fields default to `false`.
    convert: Callable[[Any], Any] = {"int": int, "bool": bool, "float": float}.get(inline_type, str)
    return convert(nodes[-1]["data"])


# --- Hooks: code cannot be exported, so the known ones are run on samples and recorded. ---

# A child that a hook visits: the step's name, and whether it opens a def region.
_Step = tuple[str, bool]


class _UnknownHookError(Exception):
    """A hook did something that a schema cannot express."""


def _record_equal(node_type: _Type, sample: Any) -> list[tuple[_Step, Any]]:
    visits = []

    def visit(value: Any, _other: Any, region: int, name: str) -> bool:
        if region not in (0, 1):
            raise _UnknownHookError
        visits.append(((str(name), bool(region)), value))
        return True

    node_type.hook("__s_equal__")(sample, sample, visit)
    return visits


def _record_hash(node_type: _Type, sample: Any) -> list[tuple[int, Any]]:
    visits = []

    def visit(value: Any, _state: int, region: int) -> int:
        visits.append((int(region), value))
        return len(visits)

    # Any other result means that the hook mixes in something of its own.
    if node_type.hook("__s_hash__")(sample, 0, visit) != len(visits):
        raise _UnknownHookError
    return visits


def _require_visits(found: list[tuple[int, Any]], expected: list[tuple[int, Any]]) -> None:
    def same(a: Any, b: Any) -> bool:
        return bool(a.same_as(b) if hasattr(a, "same_as") else a == b)

    if len(found) != len(expected) or not all(
        a[0] == b[0] and same(a[1], b[1]) for a, b in zip(found, expected, strict=True)
    ):
        raise _UnknownHookError


def _child_order(node_type: _Type, sample: Any) -> list[_Step]:
    """The fields that both hooks visit, in order."""
    steps = [step for step, _ in _record_equal(node_type, sample)]
    expected = [(int(is_def), getattr(sample, name)) for name, is_def in steps]
    _require_visits(_record_hash(node_type, sample), expected)
    return steps


def _children(steps: Iterable[_Step]) -> list[JsonObject]:
    return [{"field": name, **({"role": "def"} if is_def else {})} for name, is_def in steps]


def _sample_function() -> Any:
    from tvm import relax

    return relax.Function([], relax.Tuple([]))


def _sample(key: str) -> Any:
    """A node of one of the types whose hook only reorders or selects fields."""
    import tvm
    from tvm import relax

    if key == "ir.GlobalVar":
        return tvm.ir.GlobalVar("main")
    if key == "relax.expr.SeqExpr":
        return relax.SeqExpr([], relax.Tuple([]))
    if key == "relax.expr.Var":
        return relax.Var("x")
    if key == "tirx.PrimFunc":
        return tvm.tirx.PrimFunc([tvm.tirx.Var("n", "int32")], tvm.tirx.Evaluate(0))
    raise _UnknownHookError


def _describe_binding_hook(node_type: _Type) -> JsonObject:
    from tvm import relax

    steps = _child_order(node_type, relax.VarBinding(relax.Var("x"), relax.Tuple([])))
    # A local function may call itself, so its variable is bound first.
    recursive = _child_order(node_type, relax.VarBinding(relax.Var("f"), _sample_function()))
    if recursive != steps[::-1]:
        raise _UnknownHookError
    return {
        "children": _children(steps),
        "reverse_if": {"field": "value", "type": "relax.expr.Function"},
    }


def _describe_module_hook(node_type: _Type) -> JsonObject:
    import tvm

    module = tvm.IRModule({"b": _sample_function(), "a": _sample_function()})
    a, b = module.get_global_var("a"), module.get_global_var("b")
    leading = [("attrs", False), ("global_infos", False)]
    compared = _record_equal(node_type, module)
    members = [("functions", True), ("functions", True), ("functions", False)]
    if [step for step, _ in compared] != leading + members:
        raise _UnknownHookError
    head = [(0, module.attrs), (0, module.global_infos)]
    _require_visits(
        [(int(is_def), value) for (_, is_def), value in compared],
        [*head, (1, a), (1, b), (0, module.functions)],
    )
    _require_visits(
        _record_hash(node_type, module),
        [*head, (0, 2), (1, a), (1, b), (0, "a"), (0, module[a]), (0, "b"), (0, module[b])],
    )
    return {
        "children": _children(leading),
        "module": {"members": "functions", "index": "global_var_map_", "name": "name_hint"},
    }


def _describe_hooks(node_type: _Type) -> JsonObject:
    if node_type.hook("__s_equal__") is None and node_type.hook("__s_hash__") is None:
        return {}
    try:
        if node_type.key == "ir.IRModule":
            return _describe_module_hook(node_type)
        if node_type.key == "relax.expr.VarBinding":
            return _describe_binding_hook(node_type)
        return {"children": _children(_child_order(node_type, _sample(node_type.key)))}
    except (_UnknownHookError, ImportError, AttributeError, TypeError, ValueError, RuntimeError):
        # The others: a fork changed a constructor or a hook's signature.
        return {"unknown_hook": True}


# --- Types ---

_STORED_AS_NAME = ("ir.EnvFunc", "ir.Op", "ir.SourceName", "target.TargetKind", "tirx.Axis")
_KEYED_BY_CONTENT = ("ffi.StructuralKey", "ir.PrimType")
_NEVER_SCALAR = (
    "ir.BaseFunc",
    "ir.GlobalVar",
    "ir.Op",
    "ir.TensorRegion",
    "ir.Tuple",
    "relax.expr.ShapeExpr",
    "relax.expr.Tuple",
    "te.Tensor",
)


def _inherited_fields(node_type: _Type, types: dict[str, _Type]) -> list[_Field]:
    return [field for key in node_type.ancestors[1:] for field in types[key].own_fields]


def _describe_fields(node_type: _Type, types: dict[str, _Type]) -> JsonObject:
    """A field that a subtype registers again is written once, but compared at each place."""
    inherited = _inherited_fields(node_type, types)
    names = {field.name for field in inherited}
    new = [field for field in node_type.own_fields if field.name not in names]
    entry: JsonObject = {"fields": [_describe_field(field, types) for field in new]} if new else {}
    fields = [*inherited, *node_type.own_fields]
    if len(fields) > len(names) + len(new):
        entry["children"] = [
            {"field": field.name, **({"role": field.role} if field.role else {})}
            for field in fields
            if field.role != "ignore"
        ]
    return entry


def _describe_storage(node_type: _Type, compared: list[str]) -> JsonObject:
    """How a dump holds a type that it does not write field by field."""
    # Before tvm-ffi 0.1.13 an enum has other fields, and is written like any object.
    if node_type.is_a("ffi.Enum") and "_str_index" in compared:
        return {"stored_as": "value" if node_type.is_a("ffi.IntEnum") else "name"}
    if node_type.hook("__data_to_json__") is None:
        return {}
    if node_type.key in _STORED_AS_NAME and compared == ["name"]:
        return {"stored_as": "name"}
    if node_type.key == "ir.Op" and compared == ["ty", "name"]:
        return {"stored_as": "name", "hash_prefix": ["ir.Type"]}
    # Nothing says how the stored text relates to the compared fields.
    return {"stored_as": "data", **({"unknown_hook": True} if node_type.kind else {})}


def _describe_map_key(node_type: _Type) -> JsonObject:
    if node_type.hook("__any_equal__") is None:
        return {}
    return {"key_by_content" if node_type.key in _KEYED_BY_CONTENT else "unknown_hook": True}


def _describe_meaning(node_type: _Type, compared: list[str]) -> JsonObject:
    """What the options that loosen a comparison need to know."""
    entry: JsonObject = {}
    if node_type.is_a("ir.PrimExpr") and "dtype" in compared:
        entry["value_type"] = "dtype"
    elif node_type.is_a("ir.Expr") and "ty" in compared and not node_type.is_a(*_NEVER_SCALAR):
        entry["value_type"] = "ty"
    if node_type.is_a("ir.IntImm", "ir.FloatImm"):
        entry["literal"] = "value"
    # VirtualDevice derives from Attrs in some releases, but it is a value, not a call's settings.
    if "ir.Attrs" in node_type.ancestors and not node_type.is_a(
        "ir.DictAttrs", "target.VirtualDevice"
    ):
        entry["attributes"] = True
    if node_type.key.endswith(".AttrStmt") and {"attr_key", "body"} <= set(compared):
        entry["annotates"] = {"key": "attr_key", "body": "body"}
    return entry


def _describe_type(node_type: _Type, types: dict[str, _Type]) -> JsonObject:
    entry: JsonObject = {}
    if len(node_type.ancestors) > 1:
        entry["parent"] = node_type.ancestors[-1]
    if node_type.kind:
        entry["kind"] = node_type.kind
    fields = [*_inherited_fields(node_type, types), *node_type.own_fields]
    compared = [field.name for field in fields if field.role != "ignore"]
    return (
        entry
        | (_describe_storage(node_type, compared) or _describe_fields(node_type, types))
        | _describe_hooks(node_type)
        | _describe_map_key(node_type)
        | _describe_meaning(node_type, compared)
    )


# --- The schema ---

_IR_PACKAGES = ("ir", "relax", "s_tir", "target", "te", "tir", "tirx")


def _version_numbers(version: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", version)[:3]]


def _ffi_version() -> list[int]:
    import tvm_ffi

    return _version_numbers(tvm_ffi.__version__)


def export_schema(modules: Iterable[str] = ()) -> JsonObject:
    """Describes every object type of the running TVM, as irlens reads it.

    `modules` are imported first: name those that register your own types.
    """
    for module in modules:
        importlib.import_module(module)
    import tvm

    if not importlib.util.find_spec("tvm_ffi") or _ffi_version() < [0, 1, 6]:
        raise ImportError(f"TVM {tvm.__version__} is too old: exporting needs tvm-ffi 0.1.6")
    for package in _IR_PACKAGES:
        if importlib.util.find_spec(f"tvm.{package}"):
            importlib.import_module(f"tvm.{package}")
    types = _registered_object_types()
    return {
        "format": "irlens-schema",
        "version": 1,
        "tvm_version": tvm.__version__,
        "sticky_recursive": _ffi_version() >= [0, 1, 14],
        "unpacked_uint1": _ffi_version() < [0, 1, 13],
        "types": {
            key: _describe_type(node_type, types)
            for key, node_type in types.items()
            if key not in _BUILT_IN_VALUES and key not in _CONTAINERS
        },
    }


def format_schema(schema: JsonObject) -> str:
    """The schema as JSON with one type a line, so that two of them diff well."""

    def members(entries: JsonObject) -> list[str]:
        return [json.dumps({k: v}, separators=(",", ":"))[1:-1] for k, v in entries.items()]

    header = ",".join(members({key: value for key, value in schema.items() if key != "types"}))
    return "{" + header + ',"types":{\n' + ",\n".join(members(schema["types"])) + "\n}}\n"


# --- Saving a value ---

# The newest tvm-ffi that each release is known to save JSON with. pip picks a later one.
_FFI_PINS = {"0.25": "0.1.12", "0.26": "0.1.13.post3", "0.27": "0.1.14.post1"}
_PROBE = "import tvm; tvm.ir.save_json(tvm.runtime.const(1, 'int32'))"
# irlens looks for this name beside a dump; the library exports it as SCHEMA_FILE.
SCHEMA_FILE = "irlens-schema.json"


def _has_reflection() -> bool:
    return "tvm_ffi" in sys.modules and _ffi_version() >= [0, 1, 6]


@functools.cache
def saves_json() -> bool:
    """Whether `tvm.ir.save_json` works here. Where it would crash, this warns once instead."""
    import tvm

    if not _has_reflection():
        return True
    pin = _FFI_PINS.get(".".join(tvm.__version__.split(".")[:2]))
    if _ffi_version() <= _version_numbers(pin or min(_FFI_PINS.values())):
        return True
    # A segmentation fault cannot be caught, so another process takes the risk.
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, sys.path))}
    probe = subprocess.run([sys.executable, "-c", _PROBE], env=environment, capture_output=True)
    if probe.returncode == 0:
        return True
    remedy = (
        f"run: pip install apache-tvm-ffi=={pin}"
        if pin
        else "install the tvm-ffi that this TVM was built with"
    )
    warnings.warn(
        f"irlens: save_json crashes in TVM {tvm.__version__} with tvm-ffi "
        f"{sys.modules['tvm_ffi'].__version__}, so TVMScript is used and results are "
        f"approximate. For exact ones, {remedy}",
        stacklevel=1,
    )
    return False


def serialize(value: Any) -> str:
    """A TVM object as JSON, or as TVMScript unless `saves_json()`."""
    import tvm

    if saves_json():
        return str(tvm.ir.save_json(value))
    # Without show_meta, which calls save_json.
    return str(value.script() if hasattr(value, "script") else value)


class RunningSchema:
    """This process's schema, exported again when an import has registered more types."""

    def __init__(self) -> None:
        self._text: bytes | None = None
        self._known_types: set[str] = set()

    def covering(self, dump: str) -> bytes | None:
        """The schema file for what `serialize` returned; None if there can be none."""
        if not (saves_json() and _has_reflection()):
            return None
        types = set(re.findall(r'"type": ?"([^"]+)"', dump))
        if self._text is None or not types <= self._known_types:
            schema = export_schema()
            self._text = format_schema(schema).encode()
            self._known_types.update(types, schema["types"], _BUILT_IN_VALUES, _CONTAINERS)
        return self._text


# --- Pass traces ---

_DUMP_FILE = re.compile(r"\d{4,}_.*\.(json|py)(\.gz)?")
_THREAD_FOLDER = re.compile(r"thread-\d+")
# A schema marks a folder as ours to clear. This file does so where there can be no schema.
_MARK_FILE = ".irlens-trace"


def _clear_trace(folder: Path) -> None:
    earlier = [path for path in folder.iterdir() if _DUMP_FILE.fullmatch(path.name)]
    if not (folder / _MARK_FILE).exists():
        if (folder / SCHEMA_FILE).exists():  # Then the trace is JSON, and any Python is the user's.
            earlier = [path for path in earlier if not path.name.endswith((".py", ".py.gz"))]
        elif earlier:
            message = f"{folder} holds numbered files that dump_passes did not write"
            raise FileExistsError(f"{message}, such as {earlier[0].name}; choose another folder")
    for path in [*earlier, folder / _MARK_FILE, folder / SCHEMA_FILE]:
        path.unlink(missing_ok=True)


def _prepare_folder(folder: Path, schema: bytes | None) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    _clear_trace(folder)
    for inner in folder.iterdir():
        if _THREAD_FOLDER.fullmatch(inner.name) and inner.is_dir():
            _clear_trace(inner)
            if not any(inner.iterdir()):
                inner.rmdir()
    (folder / (SCHEMA_FILE if schema else _MARK_FILE)).write_bytes(schema or b"")


class _ThreadTrace:
    """The numbered dumps of one thread. A dash before a pass's name is one level of nesting."""

    def __init__(self, folder: Path, compress: bool, schema: RunningSchema) -> None:
        self._folder = folder
        self._compress = compress
        self._schema = schema
        self._written_schema: bytes | None = None
        self._count = 0
        self._last_digest = b""
        # For each pass that has begun and not ended, the Python frame that started it.
        self._callers: list[FrameType | None] = []

    def begin(self, module: Any, name: str, caller: FrameType | None) -> None:
        if self._forget_failed_passes(caller):
            self._last_digest = b""  # The next dump then shows where they ended.
        self._write(module, name, before=True)
        self._callers.append(caller)

    def end(self, module: Any, name: str, caller: FrameType | None) -> None:
        self._forget_failed_passes(caller)
        del self._callers[-1:]
        self._write(module, name, before=False)

    def _forget_failed_passes(self, caller: FrameType | None) -> bool:
        """TVM does not report the end of a pass that raised, but its caller has left the stack."""
        live = {None, *(frame for frame, _ in traceback.walk_stack(caller))} if caller else {None}
        depth = len(self._callers)
        self._callers = [frame for frame in self._callers if frame in live]
        return len(self._callers) < depth

    def _write(self, module: Any, pass_name: str, *, before: bool) -> None:
        try:
            text = serialize(module)
        except Exception as error:  # Tracing must not stop the compilation.
            warnings.warn(f"irlens: cannot dump at {pass_name}: {error}", stacklevel=1)
            text = ""  # An empty file, which irlens reports as a gap.
        data = text.encode()
        digest = hashlib.sha256(data).digest()
        if before and digest == self._last_digest:
            return
        self._last_digest = digest
        schema = self._schema.covering(text)
        if schema is not None and schema is not self._written_schema:
            (self._folder / SCHEMA_FILE).write_bytes(schema)
            self._written_schema = schema
        name = re.sub(r"[^\w.-]|^-", "_", pass_name)[:100] + ("_before" if before else "")
        nesting = "-" * min(len(self._callers), 100)
        file = f"{self._count:04d}_{nesting}{name}.{'json' if saves_json() else 'py'}"
        self._count += 1
        if self._compress:
            file, data = f"{file}.gz", gzip.compress(data, compresslevel=3)
        (self._folder / file).write_bytes(data)


class _Recorder:
    """Gives the folder to the first thread that runs a pass, and a subfolder to each other one."""

    def __init__(self, folder: Path, compress: bool) -> None:
        self._folder = folder
        self._compress = compress
        self._schema = RunningSchema()
        self._traces: dict[tuple[int, int], _ThreadTrace] = {}
        self._lock = threading.Lock()
        _prepare_folder(folder, self._schema.covering(""))

    def current(self) -> _ThreadTrace:
        thread = (os.getpid(), threading.get_ident())
        with self._lock:
            if thread not in self._traces:
                folder = self._new_subfolder() if self._traces else self._folder
                self._traces[thread] = _ThreadTrace(folder, self._compress, self._schema)
            return self._traces[thread]

    def _new_subfolder(self) -> Path:
        number = len(self._traces) + 1
        while (folder := self._folder / f"thread-{number}").exists():
            number += 1
        _prepare_folder(folder, self._schema.covering(""))
        return folder

    def warn_if_idle(self, advice: str) -> None:
        if not self._traces:
            warnings.warn(f"irlens: no pass was recorded in {self._folder}. {advice}", stacklevel=1)


@contextlib.contextmanager
def _in_every_context(instrument: Any) -> Iterator[None]:
    """Adds the instrument to the current PassContext, and to each that is made meanwhile."""
    from tvm.ir.transform import PassContext

    original = PassContext.__init__
    signature = inspect.signature(original)

    def including(instruments: Iterable[Any] | None) -> list[Any]:
        others = [other for other in instruments or () if not other.same_as(instrument)]
        return [*others, instrument]

    @functools.wraps(original)
    def initialize(*args: Any, **kwargs: Any) -> None:
        call = signature.bind(*args, **kwargs)
        call.arguments["instruments"] = including(call.arguments.get("instruments"))
        original(*call.args, **call.kwargs)

    current = PassContext.current()
    earlier = list(current.instruments)
    current.override_instruments(including(earlier))
    PassContext.__init__ = initialize
    try:
        yield
    finally:
        PassContext.__init__ = original
        current.override_instruments(earlier)


def dump_passes(folder: str | os.PathLike[str], *, compress: bool = False) -> Any:
    """Saves the module after every pass, for `irlens passes`.

    Use it in a `with` statement, which also reaches a compiler that opens its own PassContext, or
    give it to one PassContext as an instrument. A pass's input is saved too if it is not the last
    output. This build's schema goes beside the dumps, and those of an earlier trace in `folder`
    are deleted. `compress` gzips them.
    """
    import tvm

    recorder = _Recorder(Path(folder).resolve(), compress)
    blocks: list[contextlib.AbstractContextManager[None]] = []

    class DumpPasses:
        def run_before_pass(self, module: Any, info: Any) -> None:
            recorder.current().begin(module, info.name, sys._getframe().f_back)

        def run_after_pass(self, module: Any, info: Any) -> None:
            recorder.current().end(module, info.name, sys._getframe().f_back)

        def exit_pass_ctx(self) -> None:
            if not blocks:
                recorder.warn_if_idle(
                    "If the compiler opens its own PassContext, as MLC and TileLang do, "
                    "put it inside `with dump_passes(folder):` instead."
                )

        def __enter__(self) -> DumpPasses:
            blocks.append(_in_every_context(self))
            blocks[-1].__enter__()
            return self

        def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
            blocks[-1].__exit__(None, None, None)
            blocks.pop()
            if error_type is None:
                recorder.warn_if_idle("A cached kernel is not compiled again: turn the cache off.")

    return tvm.ir.instrument.pass_instrument(DumpPasses)()


# --- Command line ---


def _parse_arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Exports what irlens needs from a build of TVM.")
    commands = parser.add_subparsers(dest="command", required=True)
    schema = commands.add_parser("schema", help="describe this TVM's types, for irlens --schema")
    schema.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="FILE",
        help="where to write (default: standard output)",
    )
    schema.add_argument(
        "--import",
        dest="modules",
        action="extend",
        nargs="+",
        default=[],
        metavar="MODULE",
        help="modules that register your own types",
    )
    return parser.parse_args(argv)


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parse_arguments(argv)
    # Python searches a script's own folder, but users expect --import to see the current one.
    sys.path.append(str(Path.cwd()))
    try:
        schema = export_schema(arguments.modules)
        if arguments.output:
            arguments.output.write_bytes(format_schema(schema).encode())
        else:
            sys.stdout.write(format_schema(schema))
    except (ImportError, OSError) as error:
        print(f"irlens_tvm: {error}", file=sys.stderr)
        return 2
    for key, entry in schema["types"].items():
        if entry.get("unknown_hook"):
            print(f"irlens_tvm: {key} has a custom hook; irlens cannot compare it", file=sys.stderr)
    return 0


if __name__ == "__main__":
    sys.exit(main())
