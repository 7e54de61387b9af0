"""What to_tensor does: one C call, for a picture, frames at a stride, or a list."""

from __future__ import annotations

import ctypes
import struct
from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np

from . import _catalogue as catalogue
from ._call import key_of
from ._frames import over_frames
from ._kind import Kind
from ._kinds import KINDS, kind_of
from ._layout import Layout, device_name
from ._library import Context, entry_point, is_built, report, unconverting
from ._plan import pointers
from ._values import dtype_name, numbers

_FITS = {"stretch": 0, "crop": 1, "letterbox": 2}
_SPACES = {
    "bt601": "BT601_LIMITED",
    "bt601_full": "BT601_FULL",
    "bt709": "BT709_LIMITED",
    "bt709_full": "BT709_FULL",
}
_DEPTHS = {"float32": "32f", "float16": "16f"}
_DESCRIPTOR = struct.Struct("=Qiii4x")  # NppiImageDescriptor
_PLANES = struct.Struct("3P")
_MOST_KEPT = 1024


class _Format(NamedTuple):
    prefix: str
    dtype: str
    layout: str
    planes: int


_FORMATS = {
    "rgb": _Format("RGB", "uint8", "8u{}_C3P3R", 1),
    "bgr": _Format("BGR", "uint8", "8u{}_C3P3R", 1),
    "nv12": _Format("NV12", "uint8", "8u{}_P2P3R", 2),
    "p010": _Format("P010", "uint16", "16u{}_P2P3R", 2),
}


class _Call(NamedTuple):
    result: Layout
    run: Callable[[int, int], int]  # from the addresses of the source and the result to a status


class _Fitting:
    """A call's checked values, and what it has worked out for the layouts that it has met."""

    def __init__(self, options: Sequence[Any]) -> None:
        shape, mean, std, fit, fill, antialias, dtype, format_, space = options
        size = numbers("shape", shape, "int32")
        if size.shape != (2,) or size.min() < 1:
            raise ValueError(f"shape must be a positive (height, width), not {shape!r}")
        self.height, self.width = size.tolist()
        self.format: _Format = _choice("format", format_, _FORMATS)
        self.depth = self.format.layout.format(_choice("dtype", dtype_name(dtype), _DEPTHS))
        self.dtype = np.dtype(dtype_name(dtype))
        colours = [_colour("mean", mean), _colour("std", std), _colour("fill", fill)]
        constant = catalogue.constants()[f"PIXMILL_{_choice('colour_space', space, _SPACES)}"]
        video = [constant] if self.format.planes == 2 else []
        self.values = [_choice("fit", fit, _FITS), bool(antialias), *colours, *video]
        self.step = self.width * self.dtype.itemsize
        self.sizes: dict[Layout, tuple[int, int, int]] = {}
        self.stacks: dict[tuple[Layout, int], _Call] = {}

    def result(self, count: int, device: int) -> Layout:
        plane = self.height * self.step
        strides = (3 * plane, plane, self.step, self.dtype.itemsize)
        return Layout(self.dtype, (count, 3, self.height, self.width), strides, device)

    def entry(self, suffix: str) -> Any:
        name = f"pixmill{self.format.prefix}FitToTensor{suffix}_{self.depth}"
        if not is_built(name):
            raise TypeError(f"this build of the library lacks {name}")
        return entry_point(name)

    def size_of(self, picture: Layout) -> tuple[int, int, int]:
        """Its step, width and height."""
        if picture not in self.sizes:
            if len(self.sizes) >= _MOST_KEPT:
                self.sizes.clear()
            self.sizes[picture] = self._checked_size(picture)
        return self.sizes[picture]

    def _checked_size(self, picture: Layout) -> tuple[int, int, int]:
        shape, name = picture.shape, self.format.prefix
        if picture.dtype != self.format.dtype:
            raise TypeError(f"{name} pictures have dtype {self.format.dtype}, not {picture.dtype}")
        if self.format.planes == 1 and shape[2:] != (3,):
            raise ValueError(f"{name} pictures have shape (height, width, 3), not {shape}")
        if self.format.planes == 2 and (len(shape) != 2 or shape[0] % 3 or shape[1] % 2):
            raise ValueError(
                f"{name} pictures have shape (height * 3 / 2, width), of even sides, not {shape}"
            )
        if fault := picture.fault():
            raise ValueError(f"a picture {fault}")
        return picture.step, shape[1], shape[0] * 2 // 3 if self.format.planes == 2 else shape[0]


_fittings: dict[Hashable, _Fitting] = {}


def fit_to_tensor(images: Any, values: Sequence[Any], crops: Any, out: Any) -> Any:
    try:
        return _fit(images, values, crops, out)
    except (TypeError, ValueError) as error:
        error.args = (f"to_tensor: {error.args[0]}", *error.args[1:])
        raise


def _fit(images: Any, values: Sequence[Any], crops: Any, out: Any) -> Any:
    if (fitting := _fittings.get(key := key_of(values))) is None:
        if len(_fittings) >= _MOST_KEPT:
            _fittings.clear()
        fitting = _fittings[key] = _Fitting(values)
    first, is_list = images, False
    if out is not None or not (kind := KINDS.get(type(images))):
        is_list = isinstance(images, (list, tuple))
        arrays = [*(images if is_list else [images]), *([] if out is None else [out])]
        if not arrays:
            return np.empty(fitting.result(0, 0).shape, fitting.dtype)
        first, kind = arrays[0], _common_kind(arrays)
    source, layout = kind.locate(first)
    if (stream := kind.stream(layout.device)) is None:
        with kind.using(layout.device):
            return _fit(images, values, crops, out)

    if is_list or crops is not None:
        pictures = (
            list(map(kind.locate, images)) if is_list else _unstacked(fitting, source, layout)
        )
        wanted, run = _plan_list(fitting, kind, stream, layout.device, pictures, crops)
    else:
        wanted, run = fitting.stacks.get((layout, stream)) or _plan_stack(fitting, layout, stream)
    tensor, address = (
        kind.allocate(wanted) if out is None else (out, _checked_out(kind, out, wanted))
    )
    if kind.has_memory and (status := run(source, address)):
        report(status, stacklevel=4)
    return kind.finish(tensor) if out is None else kind.finish_out(out)


def _common_kind(arrays: Sequence[Any]) -> Kind:
    kinds = {
        KINDS.get(each) or kind_of(array) for each, array in {type(a): a for a in arrays}.items()
    }
    if len(kinds) > 1 or not (kind := kinds.pop()):
        names = ", ".join(sorted({type(array).__name__ for array in arrays}))
        raise TypeError(f"the pictures and out must be arrays of one kind, in memory, not {names}")
    return kind


def _is_stack(fitting: _Fitting, layout: Layout) -> bool:
    return len(layout.shape) == (4 if fitting.format.planes == 1 else 3)


def _unstacked(fitting: _Fitting, address: int, layout: Layout) -> list[tuple[int, Layout]]:
    if not _is_stack(fitting, layout):
        return [(address, layout)]
    return [(address + i * layout.strides[0], layout.frame) for i in range(layout.shape[0])]


def _plan_stack(fitting: _Fitting, layout: Layout, stream: int) -> _Call:
    is_stack = _is_stack(fitting, layout)
    step, width, height = fitting.size_of(layout.frame if is_stack else layout)
    entry, plane = fitting.entry(""), fitting.height * fitting.step
    size, rect = entry.argtypes[2:4]
    entry = unconverting(entry)
    before = (step, size(width, height), rect(0, 0, width, height), *fitting.values)
    after = (fitting.step, size(fitting.width, fitting.height), Context(stream))
    if is_stack:
        entry = over_frames(entry, layout.shape[0], {"pSrc": layout.strides[0], "pDst": 3 * plane})
    is_video = fitting.format.planes == 2

    def run(source: int, tensor: int) -> int:
        picture = pointers(source, (0, height * step)) if is_video else ctypes.c_void_p(source)
        planes = _PLANES.pack(tensor, tensor + plane, tensor + 2 * plane)
        status: int = entry(picture, *before, planes, *after)
        return status

    if len(fitting.stacks) >= _MOST_KEPT:
        fitting.stacks.clear()
    call = _Call(fitting.result(layout.shape[0] if is_stack else 1, layout.device), run)
    fitting.stacks[layout, stream] = call
    return call


def _plan_list(
    fitting: _Fitting,
    kind: Kind,
    stream: int,
    device: int,
    pictures: Sequence[tuple[int, Layout]],
    crops: Any,
) -> _Call:
    for other in {layout.device for _, layout in pictures} - {device}:
        raise ValueError(
            f"one picture is on {device_name(device)}, and one on {device_name(other)}"
        )
    rows = [(address, *fitting.size_of(layout)) for address, layout in pictures]
    rectangles = b""
    if crops is not None:
        rows, rectangles = _with_crops(rows, crops)
    count, is_video = len(rows), fitting.format.planes == 2
    if is_video:
        rows += [
            (address + step * height, step, width, height) for address, step, width, height in rows
        ]
    lists = b"".join([_DESCRIPTOR.pack(*row) for row in rows])
    entry = fitting.entry("Batch")

    def run(_: int, tensor: int) -> int:
        if not count:
            return 0
        held = kind.upload(np.frombuffer(lists + rectangles, np.uint8), device)
        start = kind.locate(held)[0]
        sources = pointers(start, (0, len(lists) // 2)) if is_video else start
        size = entry.argtypes[-2](fitting.width, fitting.height)
        listed = (sources, start + len(lists) if rectangles else None, count)
        status = entry(*listed, *fitting.values, tensor, fitting.step, size, Context(stream))
        kind.release(held)
        return int(status)

    return _Call(fitting.result(count, device), run)


def _with_crops(
    rows: list[tuple[int, int, int, int]], crops: Any
) -> tuple[list[tuple[int, int, int, int]], bytes]:
    given = numbers("crops", crops, "int32")
    given = given.reshape(-1, 4) if given.shape in [(4,), (0,)] else given
    if given.shape[1:] != (4,) or len(rows) not in (1, len(given)):
        wanted = f"a (row, column, height, width) for each of {len(rows)} pictures"
        raise ValueError(f"crops must be {wanted}, but has shape {given.shape}")
    rows = rows * len(given) if len(rows) == 1 else rows
    for (row, column, down, across), (*_, width, height) in zip(given.tolist(), rows, strict=True):
        if min(row + down, height) <= max(row, 0) or min(column + across, width) <= max(column, 0):
            raise ValueError(f"the crop {row, column, down, across} holds no pixel of its picture")
    return rows, given[:, [1, 0, 3, 2]].tobytes()


def _checked_out(kind: Kind, out: Any, wanted: Layout) -> int:
    address, layout = kind.locate(out)
    if layout.dtype != wanted.dtype:
        raise TypeError(f"out has dtype {layout.dtype}, but the result's is {wanted.dtype}")
    if layout.shape != wanted.shape or not layout.is_tight() or not kind.is_writable(out):
        raise ValueError(f"out must be contiguous and writable, with shape {wanted.shape}")
    if layout.device != wanted.device:
        raise ValueError(f"out must be on {device_name(wanted.device)}")
    return address


def _colour(name: str, value: object) -> bytes:
    given = numbers(name, value, "float32")
    if given.shape not in [(), (3,)]:
        raise ValueError(f"{name} must be one number or three, but has shape {given.shape}")
    return np.broadcast_to(given, 3).tobytes()


def _choice(name: str, word: object, choices: dict[str, Any]) -> Any:
    if not isinstance(word, str) or word not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {word!r}")
    return choices[word]
