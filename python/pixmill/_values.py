"""Turns a caller's numbers and words into C's, refusing any that would change on the way."""

from __future__ import annotations

import reprlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _catalogue as catalogue
from ._catalogue import Argument
from ._library import c_type, field_count

# Python counts rows first, and C columns.
_ROWS_FIRST = {"NppiSize": [1, 0], "NppiPoint": [1, 0], "NppiRect": [1, 0, 3, 2]}


def numbers(name: str, value: object, dtype: str) -> NDArray[Any]:
    """A contiguous copy. Floats may round, but integers must fit."""
    target = np.dtype(dtype)
    try:
        given = np.asarray(value)
    except (TypeError, ValueError, RuntimeError) as error:
        raise TypeError(f"{name} must be numbers in host memory: {error}") from None
    if given.dtype.kind not in ("biufc" if target.kind == "c" else "biuf"):
        raise TypeError(f"{name} must be {dtype} numbers, not {reprlib.repr(value)}")
    with np.errstate(all="ignore"):
        converted = given.astype(target, order="C")
    if target.kind in "iu" and converted.tolist() != given.tolist():
        limits = np.iinfo(target)
        allowed = f"whole and from {limits.min} to {limits.max}"
        raise ValueError(f"{name} must be {allowed}, not {reprlib.repr(given.tolist())}")
    return converted


def from_python(argument: Argument, value: object) -> NDArray[Any]:
    """A value as the Python functions take it, in C's order and shape."""
    name = argument.parameter
    if words := catalogue.words(argument.element):
        if str(value) not in words:
            choices = ", ".join(word if word.isdigit() else repr(word) for word in words)
            raise ValueError(f"{name} must be one of {choices}, not {reprlib.repr(value)}")
        value = words[str(value)]
    array = numbers(name, value, argument.dtype)
    order = _ROWS_FIRST.get(argument.element)
    shape = (len(order),) if order else tuple(argument.bounds)
    if array.shape in [(), (1,)] and (argument.each or argument.element == "NppiSize"):
        array = np.full(shape, array.reshape(()))
    if array.shape != shape:
        wanted = f"have shape {shape}" if shape else "be one number"
        raise ValueError(f"{name} must {wanted} here, but has shape {array.shape}")
    return array[order] if order else array


def to_c(argument: Argument, array: NDArray[Any]) -> Any:
    """`array` has the argument's dtype, and all its numbers."""
    return array.tobytes() if argument.bounds else c_type(argument).from_buffer_copy(array)


def from_c_like(argument: Argument, value: object) -> NDArray[Any]:
    """A value as C takes it: a number, or as many as its structure or array holds."""
    array = numbers(argument.name, value, argument.dtype)
    count = field_count(argument) * int(np.prod(argument.bounds))
    if array.size != count:
        raise ValueError(f"{argument.name} takes {count} numbers, not {array.size}")
    return array


def dtype_name(dtype: object) -> str:
    if type(dtype).__module__ == "torch":
        return str(dtype).removeprefix("torch.")
    return str(np.dtype(dtype))  # type: ignore[call-overload]
