"""Structural diffs and pass traces for compiler IR. The work is done by the `irlens` command."""

from ._command import IrlensError
from ._compare import assert_structural_equal, diff
from ._explore import Explorer, explore
from ._result import Change, Diff, Place, Rewrite
from ._tvm import dump_passes

__all__ = [
    "Change",
    "Diff",
    "Explorer",
    "IrlensError",
    "Place",
    "Rewrite",
    "assert_structural_equal",
    "diff",
    "dump_passes",
    "explore",
]
