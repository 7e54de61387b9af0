"""The C values that follow from a call's arrays and from its other values."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from . import _catalogue as catalogue
from ._layout import Layout


class Known(NamedTuple):
    """What a call has settled so far, by C name."""

    layouts: Mapping[str, Layout]
    values: Mapping[str, Any]


def _bits(known: Known, table: str) -> int:
    length = known.layouts[table].shape[-1]
    if length & (length - 1):
        raise ValueError(f"the table's length must be a power of two, not {length}")
    return length.bit_length() - 1


def _factor(known: Known, axis: int) -> float:
    return known.layouts["pDst"].shape[axis] / known.layouts["pSrc"].shape[axis]


def _shift_to_centre(known: Known) -> tuple[float, float]:
    """What moves the centre of a source, turned about its origin, to that of the result."""
    (y, x), (to_y, to_x) = (
        [(side - 1) / 2 for side in known.layouts[image].size] for image in ("pSrc", "pDst")
    )
    angle = math.radians(known.values["nAngle"])
    cos, sin = math.cos(angle), math.sin(angle)
    return to_x - (cos * x + sin * y), to_y - (cos * y - sin * x)


def _span(known: Known, image: str) -> int:
    dtype = known.layouts[image].dtype
    if dtype.kind == "f":
        raise TypeError("floats need a data_range, such as 1 or 255")
    return int(np.iinfo(dtype).max) - int(np.iinfo(dtype).min)


# The rules that mark a summed-area table's first value, with the power that it sums.
TABLE_POWERS = {"first_sum": 1, "first_square": 2}


def check_table_fits(start: Any, image: Layout, power: int) -> None:
    """By the image's size alone, because its pixels may be on a GPU that has not yet made them."""
    most = math.prod(image.size) * int(np.iinfo(image.dtype).max) ** power
    if start.dtype.kind == "i" and int(start) + most > np.iinfo(start.dtype).max:
        raise ValueError(f"a table of {start.dtype} could wrap round; use float64")


# Each takes the name of the argument that it applies to, and gives its numbers in C's order.
RULES: Mapping[str, Callable[[Known, str], Any]] = {
    "zero": lambda known, _: 0,
    "size": lambda known, array: known.layouts[array].size[::-1],
    "whole": lambda known, image: (0, 0, *known.layouts[image].size[::-1]),
    "length": lambda known, table: known.layouts[table].shape[-1],
    "bits": _bits,
    "centre": lambda known, size: known.values[size] // 2,
    "x_factor": lambda known, _: _factor(known, 1),
    "y_factor": lambda known, _: _factor(known, 0),
    "x_to_centre": lambda known, _: _shift_to_centre(known)[0],
    "y_to_centre": lambda known, _: _shift_to_centre(known)[1],
    "lowest": lambda known, image: np.iinfo(known.layouts[image].dtype).min,
    "span": _span,
    "constant_border": lambda known, _: catalogue.constants()["NPP_BORDER_CONSTANT"],
    "past_highest": lambda known, image: np.iinfo(known.layouts[image].dtype).max + 1,
}
