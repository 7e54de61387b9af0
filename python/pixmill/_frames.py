"""Turns the plan for one frame into that for a batch, whose first axis counts the frames."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ._catalogue import IMAGE_ROLES
from ._choice import plan_call
from ._kind import Kind
from ._layout import Layout
from ._library import entry_point
from ._plan import Hazard, Plan

# Frames that lie a multiple of this apart share one launch.
_ALIGNMENT = 16
_SMALL_SCRATCH = 1 << 20


class _Stride(ctypes.Structure):
    _fields_ = (("name", ctypes.c_char_p), ("bytes", ctypes.c_ssize_t))


def over_frames(
    entry: Callable[..., int], count: int, strides: Mapping[str, int]
) -> Callable[..., int]:
    """The same C function, for `count` frames. `strides` are by C name."""
    listed = (_Stride * len(strides))(*(_Stride(name.encode(), n) for name, n in strides.items()))
    request, named = entry_point("pixmillBatch"), len(strides)

    def run(*arguments: Any) -> int:
        try:
            request(count, listed, named)
            return entry(*arguments)
        except BaseException:
            request(1, None, 0)  # Ctrl-C must not leave the batch to some later call.
            raise

    return run


def plan_frames(
    name: str,
    kind: Kind,
    stream: int,
    layouts: Sequence[Layout | None],
    values: Sequence[object],
    *,
    image_count: int,
    is_grey: bool,
) -> Plan:
    """`layouts` are the images' and then those of `out`. Frames are (H, W) if `is_grey`."""
    images, out = layouts[:image_count], layouts[image_count:]
    stacks = _stacks(name, images, 3 if is_grey else 4)
    count = next(iter(stacks.values())).shape[0]
    stacks |= {index: layout for index, layout in enumerate(out, image_count) if layout}
    for layout in stacks.values():
        if layout.shape[:1] != (count,):
            raise ValueError(
                f"{name}: the batch has {count} frames, but an array has shape {layout.shape}"
            )
    frames = [stacks[i].frame if i in stacks else layout for i, layout in enumerate(layouts)]
    plan = plan_call(name, kind, stream, frames, values)

    tight = []
    for result, output in zip(plan.results, plan.variant.outputs, strict=True):
        # Three axes would be one image to the next op, so a grey result keeps a fourth.
        is_flat = not is_grey and output.role in IMAGE_ROLES and len(result.shape) == 2
        shape = (count, *result.shape, 1) if is_flat else (count, *result.shape)
        tight.append(Layout.tight(result.dtype, shape, result.device))
    plan.results = [layout for layout in out if layout] or tight
    stacks |= dict(enumerate(plan.results, image_count))
    # Frames that share their scratch take turns, as those of jobs that need so much do anyway.
    if plan.scratch and plan.scratch.shape[0] <= max(_SMALL_SCRATCH, 3 * _bytes_of(frames)):
        each = -(-plan.scratch.shape[0] // _ALIGNMENT) * _ALIGNMENT
        plan.scratch = Layout.tight(plan.scratch.dtype, (count, each), plan.scratch.device)
        stacks[image_count + len(plan.results)] = plan.scratch
    arguments = plan.variant.function.arguments
    strides = {
        arguments[position].name: stacks[index].strides[0] if count > 1 else 0
        for position, index, _ in plan.gaps
        if index in stacks
    }
    plan.entry = over_frames(plan.entry, count, strides)
    plan.hazards = [_widened(hazard, layouts) for hazard in plan.hazards] if count else []
    return plan


def _bytes_of(frames: Sequence[Layout | None]) -> int:
    return max((len(frame.memory) for frame in frames if frame), default=0)


def _stacks(name: str, images: Sequence[Layout | None], axes: int) -> dict[int, Layout]:
    """The images that have a frame for each of the batch's, by place. All frames share the rest."""
    given = {index: layout for index, layout in enumerate(images) if layout}
    whole = next((layout.shape for layout in given.values() if len(layout.shape) == axes), None)
    if whole is None:
        raise ValueError(f"{name}: that layout needs an image with {axes} axes")
    # A mask or map may leave out its one channel.
    grey = whole[:3] if whole[:3] != whole[1:] else None
    return {
        i: layout
        for i, layout in given.items()
        if len(layout.shape) == axes or layout.shape == grey
    }


def _widened(hazard: Hazard, layouts: Sequence[Any]) -> Hazard:
    result, image = layouts[hazard.out], layouts[hazard.image]
    return hazard._replace(
        distances=result.distances_into(image), may_coincide=hazard.may_coincide and result == image
    )
