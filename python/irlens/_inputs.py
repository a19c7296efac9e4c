"""Turns Python values into files that the command can read."""

from __future__ import annotations

import contextlib
import os
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from . import _tvm
from ._command import IrlensError

_schema = _tvm.RunningSchema()


def is_tvm_value(value: object) -> bool:
    # TVM is never imported here: a program that holds one of its objects has done that.
    runtime = sys.modules.get("tvm.runtime")
    if runtime is None:
        return False
    base = getattr(sys.modules.get("tvm_ffi"), "Object", runtime.Object)
    return isinstance(value, base | list | tuple | dict)


def _is_mlir_value(value: object) -> bool:
    """Each project ships MLIR's bindings under a package name of its own."""
    return any(
        "mlir" in kind.__module__ or "libtriton" in kind.__module__ for kind in type(value).__mro__
    )


def _text_of(value: object, folder: Path) -> str:
    if isinstance(value, str):
        if "\n" not in value and os.path.exists(value):  # noqa: PTH110 (Path raises on long text)
            raise TypeError(f"a str is read as IR; for the file, pass pathlib.Path({value!r})")
        return value
    if is_tvm_value(value):
        text = _tvm.serialize(value)
        if schema := _schema.covering(text):
            (folder / _tvm.SCHEMA_FILE).write_bytes(schema)
        return text
    if _is_mlir_value(value):
        return str(value)
    expected = "a TVM object, an MLIR module, text or a pathlib.Path"
    raise TypeError(f"expected {expected}, but got {type(value).__name__}")


class Inputs:
    """A file for each value. The temporary ones are called `left` and `right`."""

    def __init__(self, values: Sequence[object], folder: Path) -> None:
        self._folder = folder
        self.files = [
            self._file_for(value, folder / name)
            for value, name in zip(values, ("left", "right"), strict=False)
        ]

    def _file_for(self, value: object, spare: Path) -> str:
        if isinstance(value, os.PathLike):
            path = os.fsdecode(value)
            return f".{os.sep}{path}" if path.startswith("-") else path
        data = value if isinstance(value, bytes) else _text_of(value, self._folder).encode()
        spare.write_bytes(data)
        return str(spare)

    def with_short_names(self, text: str) -> str:
        return text.replace(f"{self._folder}{os.sep}", "")


@contextlib.contextmanager
def saved(values: Sequence[object]) -> Iterator[Inputs]:
    with tempfile.TemporaryDirectory(prefix="irlens-") as folder:
        inputs = Inputs(values, Path(folder))
        try:
            yield inputs
        except IrlensError as error:
            raise IrlensError(inputs.with_short_names(str(error))) from None
