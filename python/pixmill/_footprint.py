"""How many rows and columns a result looks around itself."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from . import _catalogue as catalogue

# Past this many deviations, a bell curve has less than the 1e-12 at which unsharp masking stops.
_DEVIATIONS = 8


def _line(size: int, anchor: int) -> int:
    """The longer arm, as some filters turn their mask half round."""
    return max(anchor, size - 1 - anchor)


def _number(word: str, variant: catalogue.Variant, values: Mapping[str, Any]) -> Any:
    """A term has numbers and parameters. An NppiMaskSize stands for its side."""
    if word.isdigit():
        return int(word)
    value = catalogue.constants()[word] if word not in values else values[word].tolist()
    elements = {argument.name: argument.element for argument in variant.function.arguments}
    sides = catalogue.words(elements.get(word, "NppiMaskSize"))
    return next(int(side) for side in sides if sides[side] == value) if sides else value


def _square(size: int | Sequence[int]) -> tuple[int, int]:
    width, height = (size, size) if isinstance(size, int) else size
    return height // 2, width // 2


def _bell(radius: float, sigma: float) -> tuple[int, int]:
    reach = math.ceil(radius or max(1, _DEVIATIONS * sigma))
    return reach, reach


def _window(size: Sequence[int], anchor: Sequence[int]) -> tuple[int, int]:
    return _line(size[1], anchor[1]), _line(size[0], anchor[0])


_TERMS: Mapping[str, Callable[..., tuple[int, int]]] = {
    "square": _square,
    **dict.fromkeys(("window", "mask"), _window),
    **dict.fromkeys(("row", "row_mask"), lambda size, anchor: (0, _line(size, anchor))),
    **dict.fromkeys(("column", "column_mask"), lambda size, anchor: (_line(size, anchor), 0)),
    "spaced": lambda radius, step: (radius * step, radius * step),
    "bell": _bell,
}


def halo(variant: catalogue.Variant, values: Mapping[str, Any]) -> tuple[int, int]:
    """The sum of the terms of a variant's footprint, given its C values."""
    reaches = [
        _TERMS[rule](*(_number(word, variant, values) for word in words))
        for rule, *words in variant.footprint or ()
    ]
    return sum(rows for rows, _ in reaches), sum(columns for _, columns in reaches)
