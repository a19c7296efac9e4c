"""Opens the explorer in a browser."""

from __future__ import annotations

import atexit
import contextlib
import html
import re
import subprocess
import sys
from collections.abc import Iterable

from ._command import IrlensError, flags_of, output_of, start
from ._inputs import saved


class Explorer:
    """A running explorer. It stops on `close`, at the end of a `with` block, or with Python."""

    def __init__(self, url: str, process: subprocess.Popen[str]) -> None:
        self.url = url
        self._process = process
        atexit.register(self.close)

    def wait(self) -> None:
        """Serves until Ctrl+C."""
        with self, contextlib.suppress(KeyboardInterrupt):
            self._process.wait()

    def close(self) -> None:
        atexit.unregister(self.close)
        with self._process:
            self._process.terminate()

    def __enter__(self) -> Explorer:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"The explorer is at {self.url}"

    def _repr_html_(self) -> str:
        url = html.escape(self.url)
        return f'The explorer is at <a href="{url}" target="_blank">{url}</a>'


def explore(
    *values: object,
    block: bool | None = None,
    open_browser: bool = True,
    port: int | None = None,
    ignore_attrs: str | Iterable[str] = (),
    **flags: object,
) -> Explorer:
    """Serves one or two programs, or the `pathlib.Path` of a trace, to this machine.

    A script waits here until Ctrl+C, and a notebook or prompt goes on; `block` overrides that.
    Any other flag of `irlens explore` is a keyword too.
    """
    if len(values) > 2:
        raise TypeError(f"expected at most two values, but got {len(values)}")
    given = flags_of(no_open=not open_browser, port=port, ignore_attr=ignore_attrs, **flags)
    with saved(values) as inputs:
        process = start(["explore", *given, *inputs.files])
        # It has read the files by the time that it names its address.
        url = re.search(r"http://\S+", process.stdout.readline() if process.stdout else "")
        if url is None:
            raise IrlensError(output_of(process))
    explorer = Explorer(url[0], process)
    is_interactive = hasattr(sys, "ps1") or "ipykernel" in sys.modules
    if block or (block is None and not is_interactive):
        print(f"{explorer!r}\nPress Ctrl+C to go on.", flush=True)
        explorer.wait()
    return explorer
