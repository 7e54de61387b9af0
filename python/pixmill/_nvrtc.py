"""NVIDIA's compiler for fused kernels, where pip has installed it."""

from __future__ import annotations

import ctypes
import importlib.util
from functools import cache
from pathlib import Path


@cache
def load_nvrtc() -> None:
    """The library then finds it by name, though it lies on no search path."""
    spec = importlib.util.find_spec("nvidia")
    for folder in (spec.submodule_search_locations or ()) if spec else ():
        for pattern in ("*/lib/libnvrtc-builtins.so.*", "*/lib/libnvrtc.so.*"):
            for file in Path(folder).glob(pattern):
                ctypes.CDLL(str(file))
