"""Registers each function as torch.ops.pixmill.NAME, which is what torch.compile sees of it.

An op takes its images, its `out` arrays, and its other values as a skeleton of text with the
numbers and tensors taken out, so that sizes may be symbolic. It returns new tensors.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
import torch

from . import _catalogue as catalogue
from ._call import call as call_on_arrays
from ._channels_first import call_in_layout
from ._fit import fit_to_tensor
from ._kinds import like_capturing

_SCHEMA = (
    "(Tensor?[] images, Tensor[] out, str values, Scalar[] numbers, Tensor[] tables) -> Tensor[]"
)
_NUMBER, _TABLE = 0, 1
_library = torch.library.Library("pixmill", "DEF")


def call(name: str, images: Sequence[Any], values: Sequence[object], out: Any) -> Any:
    """This is traced, so it does little."""
    outs = [] if out is None else list(out) if isinstance(out, tuple) else [out]
    numbers: list[Any] = []
    tables: list[Any] = []
    text = _taken_apart(values, numbers, tables)
    results = getattr(torch.ops.pixmill, name)(list(images), outs, text, numbers, tables)
    for array, result in zip(outs, results):  # noqa: B905
        array.copy_(result)
    return out if outs else results[0] if len(results) == 1 else tuple(results)


def _taken_apart(value: Any, numbers: list[Any], tables: list[Any]) -> str:
    if isinstance(value, list | tuple):
        return "[" + ",".join([_taken_apart(item, numbers, tables) for item in value]) + "]"
    if value is None or isinstance(value, bool):
        return str(value)
    if isinstance(value, str | torch.dtype | np.dtype):
        return repr(str(value).replace("torch.", ""))
    if isinstance(value, type):
        return repr(value.__name__)
    if isinstance(value, torch.Tensor | np.ndarray):
        tables.append(torch.as_tensor(value))
        return str(_TABLE)
    numbers.append(value)
    return str(_NUMBER)


def _put_together(value: Any, numbers: Iterator[Any], tables: Iterator[Any]) -> Any:
    if isinstance(value, list):
        return [_put_together(item, numbers, tables) for item in value]
    if type(value) is not int:
        return value
    if value == _TABLE:
        return next(tables)
    number = next(numbers)
    is_symbol = isinstance(number, torch.SymInt | torch.SymFloat)
    return (
        number
        if not is_symbol
        else int(number)
        if isinstance(number, torch.SymInt)
        else float(number)
    )


def _run(
    name: str, images: list[Any], out: list[Any], values: str, numbers: list[Any], tables: list[Any]
) -> list[Any]:
    """On fake tensors too, where it plans and allocates, and calls nothing."""
    first, *options = _put_together(ast.literal_eval(values), iter(numbers), iter(tables))
    # A warp leaves what `out` held where its source does not reach.
    copies = tuple(array.clone(memory_format=torch.contiguous_format) for array in out) or None
    # torch.compile warms up in a graph's own memory, where nothing may be kept.
    with like_capturing():
        if name == "to_tensor":
            pictures = images if first else images[0]
            results = fit_to_tensor(pictures, options[:-1], options[-1], copies and copies[0])
        elif first is None:
            results = call_on_arrays(name, images, options, copies)
        else:
            results = call_in_layout(name, images, options, copies, first)
    return list(results) if isinstance(results, tuple) else [results]


for _name in (*catalogue.operation_names(), "to_tensor"):
    _library.define(_name + _SCHEMA)
    _library.impl(_name, partial(_run, _name), "CompositeExplicitAutograd")
    torch.library.register_fake(f"pixmill::{_name}", partial(_run, _name), lib=_library)
