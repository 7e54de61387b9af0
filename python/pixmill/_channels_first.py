"""The layouts that a caller names: a stack of grey frames, and channels before rows."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from . import _catalogue as catalogue
from ._call import call
from ._kind import Kind
from ._kinds import kind_of

_LAYOUTS = ("HWC", "NHWC", "NHW", "CHW", "NCHW")
# They speak of a pixel's channels together.
_PIXEL_OPTIONS = ("channel", "channels", "skip_alpha")


def call_in_layout(
    name: str, images: Sequence[Any], options: Sequence[object], out: Any, layout: object
) -> Any:
    if layout not in _LAYOUTS:
        raise ValueError(f"{name}: layout must be one of {', '.join(_LAYOUTS)}, not {layout!r}")
    assert isinstance(layout, str)
    kind = kind_of(images[0])
    outs = () if out is None else out if isinstance(out, tuple) else (out,)
    if not kind or any(a is not None and kind_of(a) is not kind for a in (*images, *outs)):
        raise TypeError(f"{name}: a layout needs arrays of one kind, in memory")
    given = [image for image in images if image is not None]
    if max(image.ndim for image in given) != len(layout):
        raise ValueError(
            f"{name}: layout is {layout}, but the image has shape {tuple(given[0].shape)}"
        )
    if layout[-1] == "C" or layout == "NHW":
        return call(name, images, options, out, is_grey_stack=layout == "NHW")
    if _has_planes(kind, name, given, options, outs):
        try:
            return _call_on_planes(name, images, options, outs)
        except (TypeError, ValueError):
            pass  # Such as a constant for each channel. Nothing is written, and pixels may do.
    return _call_on_pixels(kind, name, images, options, outs, len(layout))


def _has_planes(
    kind: Kind, name: str, images: Sequence[Any], options: Sequence[object], outs: Sequence[Any]
) -> bool:
    """Whether each channel of each frame can be a grey frame of one batch."""
    operation, first = catalogue.operation(name), images[0]
    named = dict(zip(operation.options, options, strict=True))
    if any(named.get(o) is not None and named[o] is not False for o in _PIXEL_OPTIONS):
        return False
    layout = kind.locate(first)[1]
    if first.ndim < 3 or first.shape[-3] == 1:
        return False

    def variants(channels: int) -> list[catalogue.Variant]:
        given = ((v, v.inputs.get(operation.images[0])) for v in operation.variants)
        return [v for v, i in given if i and (i.dtype, i.channels) == (layout.dtype.name, channels)]

    on_pixels = variants(first.shape[-3])
    always_skips_alpha = on_pixels and all(variant.skips_alpha for variant in on_pixels)
    stacks = [array for array in images if array.ndim > 2]
    return (
        any(variant.treats_channels_alike for variant in variants(1))
        and not always_skips_alpha
        and layout.strides[-1] == layout.dtype.itemsize
        and all(array.shape[:-2] == first.shape[:-2] for array in stacks)
        and all(_is_one_stack(kind, array, first.ndim - 2) for array in (*stacks, *outs))
    )


def _is_one_stack(kind: Kind, array: Any, leading_axes: int) -> bool:
    _, (_, shape, strides, _) = kind.locate(array)
    if len(shape) < leading_axes:
        return False
    return leading_axes == 1 or 1 in shape[:2] or strides[0] == shape[1] * strides[1]


def _call_on_planes(
    name: str, images: Sequence[Any], options: Sequence[object], outs: Sequence[Any]
) -> Any:
    leading = tuple(images[0].shape[:-2])
    count = leading[0] * leading[-1] if len(leading) == 2 else leading[0]

    def stacked(array: Any) -> Any:
        return array.reshape((count, *array.shape[len(leading) :]))

    planes = [stacked(image) if image is not None and image.ndim > 2 else image for image in images]
    if any(tuple(array.shape[: len(leading)]) != leading for array in outs):
        raise ValueError(f"{name}: the shape of out must start with {leading}")
    results = call(name, planes, options, tuple(map(stacked, outs)) or None, is_grey_stack=True)
    results = results if isinstance(results, tuple) else (results,)
    return _returned(outs or [result.reshape((*leading, *result.shape[1:])) for result in results])


def _call_on_pixels(
    kind: Kind,
    name: str,
    images: Sequence[Any],
    options: Sequence[object],
    outs: Sequence[Any],
    axes: int,
) -> Any:
    """Through views where memory has its channels last, and else through copies."""
    gives_images = catalogue.operation(name).variants[0].outputs[0].role in catalogue.IMAGE_ROLES

    def channels_last(array: Any) -> Any:
        if array is None or array.ndim < 3:
            return array
        view = kind.move_axis(array, -3, -1)
        return view if kind.locate(view)[1].is_tight(view.ndim - 2) else kind.copy(view)

    targets = tuple(map(channels_last, outs)) if gives_images else tuple(outs)
    results = call(name, [channels_last(image) for image in images], options, targets or None)
    results = results if isinstance(results, tuple) else (results,)
    if gives_images:
        grey = (result if result.ndim == axes else result[..., None] for result in results)
        results = tuple(kind.move_axis(result, -1, -3) for result in grey)
    for array, result in zip(outs, results, strict=False):
        if kind.locate(array)[0] != kind.locate(result)[0]:
            kind.assign(array, result)
    return _returned(outs or results)


def _returned(results: Sequence[Any]) -> Any:
    return results[0] if len(results) == 1 else tuple(results)
