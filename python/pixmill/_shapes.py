"""The shapes of a call's results."""

from __future__ import annotations

from collections.abc import Mapping

from ._catalogue import Argument, Variant
from ._layout import Layout
from ._values import numbers

Shape = tuple[int, ...]


def result_size(
    variant: Variant, layouts: Mapping[str, Layout], options: Mapping[str, object], source: Shape
) -> Shape:
    """The height and width of an image result. `layouts` are the inputs', by C name."""
    match variant.result_shape:
        case "given" if options["shape"] is not None:
            return given_size(options["shape"], source)
        case "maps":
            return layouts["pXMap"].size
        case "transposed":
            return source[::-1]
        case "table":
            return _sum(source, (1, 1))
        case "rectangle":
            rectangle = numbers("rectangle", options["rectangle"], "int32").ravel().tolist()
            if len(rectangle) != 4:
                raise ValueError("rectangle must be (row, column, height, width)")
            row, column, height, width = rectangle
            return _sum(source, (-row - height, -column - width))
        case "valid":
            return _sum(source, tuple(1 - side for side in layouts["pTpl"].size))
        case "full":
            return _sum(source, tuple(side - 1 for side in layouts["pTpl"].size))
        case _:
            return source


def image_shape(output: Argument, size: Shape, first: Layout) -> Shape:
    """One channel has an axis of its own only where the input's has."""
    if min(size) < 1:
        raise ValueError(f"the result would be empty, with size {size}")
    if output.is_planar:
        return (output.channels, *size)
    has_axis = output.channels > 1 or first.shape[2:] == (1,)
    return (*size, output.channels) if has_axis else size


def measure_shape(output: Argument, first: Layout, bins: int) -> Shape:
    channels = (output.each,) if output.each and len(first.shape) == 3 else ()
    if output.role == "result_table":
        if bins < 1:
            raise ValueError(f"a histogram needs at least one bin, not {bins}")
        return (*channels, bins)
    return (*channels, 2) if output.element == "NppiPoint" else channels


def given_size(shape: object, source: Shape) -> Shape:
    """A side of None keeps the source's proportions."""
    match shape:
        case [None, width] if width is not None:
            shape = [max(1, round(_side(width) * source[0] / source[1])), width]
        case [height, None] if height is not None:
            shape = [height, max(1, round(_side(height) * source[1] / source[0]))]
    size = numbers("shape", shape, "int32")
    if size.shape != (2,):
        raise ValueError(f"shape must be (height, width), not {shape!r}")
    return tuple(size.tolist())


def _side(side: object) -> int:
    return int(numbers("shape", side, "int32"))


def _sum(first: Shape, second: Shape) -> Shape:
    return tuple(a + b for a, b in zip(first, second, strict=True))
