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


def _side(name: str, value: Any) -> Any:
    """An enum's constant stands for its word, which is the side."""
    if not name.startswith("e"):
        return value
    sides = catalogue.words("NppiMaskSize") or {}
    return next(int(word) for word, constant in sides.items() if constant == value)


def _square(size: int | Sequence[int]) -> tuple[int, int]:
    width, height = (size, size) if isinstance(size, int) else size
    return height // 2, width // 2


def _bell(radius: float, sigma: float) -> tuple[int, int]:
    reach = math.ceil(radius or max(1, _DEVIATIONS * sigma))
    return reach, reach


_TERMS: Mapping[str, Callable[..., tuple[int, int]]] = {
    "neighbours": lambda: (1, 1),
    "square": _square,
    "window": lambda size, anchor: (_line(size[1], anchor[1]), _line(size[0], anchor[0])),
    "row": lambda size, anchor: (0, _line(size, anchor)),
    "column": lambda size, anchor: (_line(size, anchor), 0),
    "spaced": lambda radius, step: (radius * step, radius * step),
    "bell": _bell,
}


def halo(footprint: Sequence[Sequence[str]], values: Mapping[str, Any]) -> tuple[int, int]:
    """The sum of a variant's terms, each a rule and the C values that it takes."""
    reaches = [
        _TERMS[rule](*(_side(name, values[name].tolist()) for name in names))
        for rule, *names in footprint
    ]
    return sum(rows for rows, _ in reaches), sum(columns for _, columns in reaches)
