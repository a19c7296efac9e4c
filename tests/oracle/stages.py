"""An instrument that writes a module as JSON and as TVMScript after each pass that changes it."""

from pathlib import Path
from typing import Any

import tvm


@tvm.ir.instrument.pass_instrument
class BothForms:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.seen: set[str] = set()
        folder.mkdir(parents=True, exist_ok=True)

    def run_after_pass(self, module: Any, info: Any) -> None:
        text = module.script()
        if text in self.seen:
            return
        self.seen.add(text)
        stem = f"{len(self.seen):03d}_{info.name}"
        (self.folder / f"{stem}.py").write_text(text)
        (self.folder / f"{stem}.meta.py").write_text(module.script(show_meta=True))
        (self.folder / f"{stem}.json").write_text(tvm.ir.save_json(module))
