"""Every C function and constant under its own name, for what the Python functions leave out.

    >>> c.nppiNV12ToRGB_8u_P2C3R([luma, chroma], width, rgb, 3 * width, (width, height))

The arguments are C's. A pointer is an array, an address, a ctypes object or None; an array of
pointers is a list of those; a structure is a tuple in C's order. There is no context to pass: a
call runs where its arrays are, or on `stream=`. An error raises `pixmill.Error`. As in C, nothing
checks sizes and steps against the arrays.
"""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Sequence
from typing import Any

from . import _catalogue as catalogue
from ._catalogue import Argument, Function
from ._kind import Kind
from ._kinds import kind_of
from ._layout import CPU, device_name
from ._library import HOST_STREAM, Context, entry_point, is_built, report
from ._values import from_c_like, to_c

__all__ = ["PIXMILL_HOST_STREAM"]

PIXMILL_HOST_STREAM = HOST_STREAM
_HOST_ROLES = ("host_table", "output")


def __getattr__(symbol: str) -> Any:
    if symbol in catalogue.constants():
        return catalogue.constants()[symbol]
    name = symbol.removesuffix("_Ctx")
    if name not in catalogue.function_names():
        raise AttributeError(f"pixmill has no C function or constant {symbol}")
    if not is_built(name):
        raise AttributeError(f"{symbol} is not in this build of the library")
    return globals().setdefault(symbol, _wrap(catalogue.function(name), symbol))


def __dir__() -> list[str]:
    return [*__all__, *catalogue.constants(), *filter(is_built, catalogue.function_names())]


def _wrap(function: Function, symbol: str) -> Callable[..., Any]:
    def wrapper(*values: object, stream: int | None = None) -> Any:
        return _Call(function).run(values, stream)

    wrapper.__name__ = wrapper.__qualname__ = symbol
    wrapper.__doc__ = f"{function.doc}\n\n{function.prototype(function.name)}"
    return wrapper


class _Call:
    def __init__(self, function: Function) -> None:
        self._function = function
        self._places: dict[tuple[Kind, int], str] = {}  # each with an argument that is there

    def run(self, values: Sequence[object], stream: int | None) -> Any:
        function = self._function
        if len(values) != len(function.arguments):
            prototype = function.prototype(function.name)
            raise TypeError(f"{len(values)} arguments were given for {prototype}")
        arguments = list(map(self._convert, function.arguments, values))
        answer = (
            self._queue(arguments, stream) if function.takes_context else self._enter(arguments)
        )
        if function.returns == "NppStatus" and answer:
            report(answer, stacklevel=3)
        return answer.decode() if isinstance(answer, bytes) else answer

    def _enter(self, arguments: Sequence[object]) -> Any:
        return entry_point(self._function.name)(*arguments)

    def _queue(self, arguments: Sequence[object], stream: int | None) -> Any:
        if len(self._places) > 1:
            places = (
                f"{n} is a {k.name} array on {device_name(d)}" for (k, d), n in self._places.items()
            )
            raise ValueError(f"{self._function.name}: {', but '.join(places)}")
        if not self._places:
            if stream is None and not self._function.sizes_scratch_of:
                raise TypeError(
                    f"{self._function.name}: with no array among its pointers, give stream="
                )
            return self._enter([*arguments, Context(HOST_STREAM if stream is None else stream)])
        ((kind, device),) = self._places
        if stream is not None and (stream == HOST_STREAM) != (device == CPU):
            raise ValueError(
                f"{self._function.name}: that stream cannot reach {device_name(device)}"
            )
        with kind.using(device):
            return self._enter(
                [*arguments, Context(kind.stream(device) if stream is None else stream)]
            )

    def _convert(self, argument: Argument, value: object) -> object:
        if argument.role in ("value", "roi", "step") and argument.dtype:
            return to_c(argument, from_c_like(argument, value))
        if argument.bounds and "*" in argument.declaration:
            if not isinstance(value, list | tuple) or len(value) != argument.bounds[0]:
                raise TypeError(f"{argument.name} takes a list of {argument.bounds[0]} pointers")
            return (ctypes.c_void_p * len(value))(*(self._pointer(argument, v) for v in value))
        return self._pointer(argument, value)

    def _pointer(self, argument: Argument, value: Any) -> Any:
        kind = kind_of(value)
        if kind is None:
            return value
        address, layout = kind.locate(value)
        if argument.dtype not in ("", layout.dtype) and argument.role != "scratch":
            raise TypeError(f"{argument.name} must have dtype {argument.dtype}, not {layout.dtype}")
        if argument.role not in _HOST_ROLES:
            self._places.setdefault((kind, layout.device), argument.name)
        elif layout.device != CPU:
            raise ValueError(f"{argument.name} must be in host memory, not on GPU {layout.device}")
        return address
