"""The shared library, and its functions with their C types."""

from __future__ import annotations

import ctypes
import warnings
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from . import _catalogue as catalogue
from ._catalogue import Argument, Function

HOST_STREAM = -1

_library = ctypes.CDLL(str(Path(__file__).with_name("libpixmill.so.0")))
_library.pixmillLastError.restype = ctypes.c_char_p


class Error(ValueError):
    """The library refused a call, and wrote nothing. `status` is its NppStatus."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message, status)
        self.status = status

    def __str__(self) -> str:
        return str(self.args[0])


class Context(ctypes.Structure):
    """An NppStreamContext, of which the library reads only the stream."""

    _fields_ = (("stream", ctypes.c_void_p), ("unread", ctypes.c_int * 10))


# The structures that go by value, with their number of fields.
_FIELDS = {
    **dict.fromkeys(("NppiSize", "NppiPoint", "NppiPoint32f", "NppPointPolar"), 2),
    **dict.fromkeys(("Npp16sc", "Npp32sc", "Npp64sc"), 2),
    "NppiRect": 4,
    "NppiHOGConfig": 5,
}
_RETURNS: dict[str, Any] = {
    "void": None,
    "const char*": ctypes.c_char_p,
    "unsigned int": ctypes.c_uint,
}


def gpu_count() -> int:
    """How many GPUs pixmill can use: 0 without a device, a driver or the CUDA back end."""
    return int(_library.pixmillGpuCount())


def gpu_obstacle() -> str | None:
    """Why this build cannot run on one of the machine's GPUs; None if there is no such GPU."""
    text = entry_point("pixmillGpuObstacle")()
    return text.decode() if text else None


@cache
def is_built(name: str) -> bool:
    """A library built with -Donly lacks most of the catalogue."""
    return hasattr(_library, catalogue.function(name).symbols[0])


def report(status: int, stacklevel: int) -> None:
    """Raises an error, or issues a warning, for a status other than success."""
    message = _library.pixmillLastError().decode()
    if status < 0:
        raise Error(message, status)
    warnings.warn(message, RuntimeWarning, stacklevel=stacklevel + 1)


def field_count(argument: Argument) -> int:
    """How many numbers of its dtype make one element."""
    return _FIELDS.get(argument.element, 1)


def c_type(argument: Argument) -> Any:
    if argument.is_pointer or not argument.dtype:
        return ctypes.c_void_p
    return _value_type(argument.dtype, field_count(argument))


@cache
def _value_type(dtype: str, fields: int) -> Any:
    if dtype.startswith("complex"):
        return _value_type(np.finfo(dtype).dtype.name, 2)
    number = np.ctypeslib.as_ctypes_type(np.dtype(dtype))
    if fields == 1:
        return number
    members = [(f"field{index}", number) for index in range(fields)]
    return type(f"{dtype}x{fields}", (ctypes.Structure,), {"_fields_": members})


def unconverting(entry: Any, returns: Any = ctypes.c_int) -> Any:
    """A faster copy, for arguments that are C ints, bytes or ctypes' own objects already."""
    copy = ctypes.CFUNCTYPE(returns)(ctypes.cast(entry, ctypes.c_void_p).value or 0)
    copy.argtypes = None  # type: ignore[assignment]
    return copy


@cache
def entry_point(name: str) -> Callable[..., Any]:
    """The function's symbol that takes a context, if it has one."""
    function: Function = catalogue.function(name)
    entry = _library[function.symbols[0]]
    context = [Context] if function.takes_context else []
    entry.argtypes = [*map(c_type, function.arguments), *context]
    is_int = function.returns in ("NppStatus", "int")
    entry.restype = ctypes.c_int if is_int else _RETURNS.get(function.returns, ctypes.c_void_p)
    return entry
