"""What `diff` returns. The dictionaries are those of `irlens diff --json`."""

from __future__ import annotations

import html
import re
from dataclasses import dataclass
from typing import Any, TypedDict


class Place(TypedDict):
    """Where something differs. A path is None on the side that lacks the thing."""

    function: str | None
    lhs: dict[str, Any] | None
    rhs: dict[str, Any] | None


class Change(Place):
    """One edit."""

    kind: str
    reason: str
    hidden: bool
    consequences: list[dict[str, Any]]


class Rewrite(TypedDict):
    """One rule, with every place where it was applied. `changes` indexes those of the diff."""

    kind: str
    summary: str
    places: list[Place]
    changes: list[int]


_SIGN = re.compile(r"[\s\d]*([-+]) ")
# Translucent, to suit light and dark notebooks.
_BACKGROUNDS = {"-": "#f8514933", "+": "#2ea04333"}


def _html_line(line: str) -> str:
    text = html.escape(line)
    sign = _SIGN.match(line)
    return f'<span style="background:{_BACKGROUNDS[sign[1]]}">{text}</span>' if sign else text


@dataclass(frozen=True, repr=False)
class Diff:
    """How two programs differ. `str` gives what `irlens diff` prints."""

    equal: bool
    approximate: bool
    changes: list[Change]
    rewrites: list[Rewrite]
    text: str

    def __repr__(self) -> str:
        return self.text

    def __bool__(self) -> bool:
        raise TypeError("a Diff is neither true nor false; test its `equal`")

    def _repr_html_(self) -> str:
        lines = "\n".join(map(_html_line, self.text.split("\n")))
        return f'<pre style="overflow-x:auto;white-space:pre">{lines}</pre>'
