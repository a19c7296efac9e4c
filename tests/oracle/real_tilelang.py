"""Imports TileLang itself, with stand-ins for packages that compiling does not use.

PyTorch alone is larger than all the rest.
"""

import importlib
import sys
from typing import Any
from unittest.mock import MagicMock

import tilelang_tvm  # noqa: F401

for _name in ("torch", "torch.utils", "torch.utils.dlpack", "tqdm", "tqdm.auto", "cloudpickle"):
    _classes = {"dtype": type("dtype", (), {}), "Tensor": type("Tensor", (), {})}
    sys.modules[_name] = MagicMock(__version__="2.8.0", **_classes)

tilelang: Any = importlib.import_module("tilelang")
