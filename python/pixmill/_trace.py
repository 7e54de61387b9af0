"""Runs a function on stand-ins for its arrays, and lists the C calls that it would make."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, NamedTuple, NoReturn

import numpy as np
from numpy.typing import NDArray

from ._kind import Kind
from ._kinds import KINDS, kind_of
from ._layout import CPU, Layout

# A stand-in's address holds its buffer's number above its offset, and lies past all real memory.
_FIRST_ADDRESS = 1 << 62
_OFFSET_BITS = 48
_MOST_BUFFERS = 1 << 13


class Untraceable(TypeError):
    """The function does something that a list of C calls cannot repeat."""


@dataclass
class Buffer:
    """An argument, an array that the function refers to, or memory that an op asked for."""

    layout: Layout
    held: Any = None  # the array, if it is the same at each call
    is_new: bool = False
    is_zeroed: bool = False
    is_out: bool = False


class Step(NamedTuple):
    entry: Callable[..., int]
    arguments: Sequence[Any]


def place_of(address: object) -> tuple[int, int] | None:
    """The buffer's number and the offset, for a stand-in's address."""
    if not isinstance(address, int) or address < _FIRST_ADDRESS:
        return None
    number, biased = divmod(address - _FIRST_ADDRESS, 1 << _OFFSET_BITS)
    return number, biased - (1 << _OFFSET_BITS - 1)


@dataclass(frozen=True, eq=False)
class StandIn:
    """An array whose pixels do not exist yet. It can be sliced, and given to pixmill's ops."""

    trace: Trace
    buffer: int
    layout: Layout
    offset: int = 0
    views: tuple[Callable[[Any], Any], ...] = ()  # that make it from the buffer's array

    @property
    def shape(self) -> tuple[int, ...]:
        return self.layout.shape

    @property
    def ndim(self) -> int:
        return len(self.shape)

    def __getitem__(self, key: Any) -> StandIn:
        parts = key if isinstance(key, tuple) else (key,)
        if not all(part is None or part is ... or type(part) in (int, slice) for part in parts):
            raise Untraceable("it indexes an array with more than numbers and slices")
        # With the ellipsis, NumPy gives a view even of one element, and so never reads it.
        whole = parts if ... in parts else (*parts, ...)
        return self.viewed(lambda array: array[whole])

    def reshape(self, *shape: Any) -> StandIn:
        wanted = list(shape if np.ndim(shape) == 1 else shape[0])
        axes = list(zip(self.shape, self.layout.strides, strict=True))
        while axes and wanted and axes[-1][0] == wanted.pop():
            axes.pop()
        pairs = itertools.pairwise(axis for axis in axes if axis[0] > 1)
        if any(outer != length * inner for (_, outer), (length, inner) in pairs):
            raise Untraceable("it reshapes an array that must be copied for that")
        return self.viewed(lambda array: array.reshape(*shape))

    def viewed(
        self, view: Callable[[Any], Any], of_real: Callable[[Any], Any] | None = None
    ) -> StandIn:
        dtype, shape, strides, device = self.layout
        empty = np.lib.stride_tricks.as_strided(np.empty(1, dtype), shape, strides)
        part = view(empty)
        offset = self.offset + part.ctypes.data - empty.ctypes.data
        layout = Layout(dtype, part.shape, part.strides, device)
        return StandIn(self.trace, self.buffer, layout, offset, (*self.views, of_real or view))

    def _refuse(self, *_arguments: object, **_options: object) -> NoReturn:
        raise Untraceable("it looks at an array's values, which are not there until it ends")

    __array__ = __bool__ = __eq__ = __ne__ = _refuse
    __hash__ = object.__hash__


@dataclass
class Trace:
    kind: Kind
    device: int
    stream: int
    # The arrays that the function refers to, by id. Any other might be new at each call.
    outer_arrays: dict[int, Any]
    buffers: list[Buffer] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    held: dict[int, StandIn] = field(default_factory=dict)
    holds_tables: bool = False
    can_be_kept: bool = True
    is_in_op: bool = False

    def add(self, buffer: Buffer) -> StandIn:
        if len(self.buffers) == _MOST_BUFFERS:
            raise Untraceable(f"it uses more than {_MOST_BUFFERS} arrays")
        self.buffers.append(buffer)
        return StandIn(self, len(self.buffers) - 1, buffer.layout)

    def run_op(
        self, call: Callable[..., Any], images: Sequence[Any], options: Sequence[object], out: Any
    ) -> Any:
        images = list(map(self._standing_for, images))
        if self.device != CPU:
            options = list(map(self._standing_for, options))
        if out is not None:
            outs = tuple(
                self._standing_for(a, True) for a in (out if type(out) is tuple else [out])
            )
            out = outs if type(out) is tuple else outs[0]
        self.is_in_op = True
        try:
            return call(images, options, out)
        finally:
            self.is_in_op = False

    def _standing_for(self, value: Any, is_written: bool = False) -> Any:
        """A stand-in for an array of the trace's kind and device, and else the value."""
        if kind_of(value) is not self.kind or self.kind.locate(value)[1].device != self.device:
            return value
        if id(value) not in self.outer_arrays:
            if is_written:
                raise Untraceable("an out is no argument, variable or op's result")
            self.can_be_kept = False
        return self.hold(value)

    def hold(self, array: Any) -> StandIn:
        if id(array) not in self.held:
            self.held[id(array)] = self.add(Buffer(self.kind.locate(array)[1], array))
        return self.held[id(array)]


current: ContextVar[Trace | None] = ContextVar("trace", default=None)


def _running() -> Trace:
    if (trace := current.get()) is None:
        raise TypeError("an array from inside a fused function was kept; return it instead")
    return trace


class _StandIns(Kind):
    name = "fused"

    def locate(self, array: StandIn) -> tuple[int, Layout]:
        if array.trace is not _running():
            raise TypeError("an array from inside another fused function was kept")
        if not array.trace.is_in_op:
            raise Untraceable("it calls a function of pixmill's that needs an array's memory")
        start = _FIRST_ADDRESS + (array.buffer << _OFFSET_BITS) + (1 << _OFFSET_BITS - 1)
        return start + array.offset, array.layout

    def allocate(self, layout: Layout, *, zeroed: bool = False) -> tuple[Any, int]:
        array = _running().add(Buffer(layout, is_new=True, is_zeroed=zeroed))
        return array, self.locate(array)[0]

    def stream(self, device: int) -> int:
        return _running().stream

    def run(self, entry: Callable[..., int], arguments: Sequence[Any]) -> int:
        _running().steps.append(Step(entry, arguments))
        return 0

    def upload(self, values: NDArray[Any], device: int) -> Any:
        trace = _running()
        trace.holds_tables = True
        return trace.hold(trace.kind.upload(values.copy(), device))

    def is_capturing(self, device: int) -> bool:
        return True

    def assign(self, destination: Any, source: Any) -> None:
        from ._operations import copy  # It imports this module.

        if math.prod(source.shape) != math.prod(destination.shape):
            raise Untraceable("an op starts a whole batch from one image")
        same = source.shape == destination.shape
        try:
            copy(source if same else source.reshape(destination.shape), out=destination)
        except ValueError:
            raise Untraceable("an op needs its array's own library for a copy") from None

    def move_axis(self, array: Any, source: int, destination: int) -> Any:
        kind = _running().kind
        return array.viewed(
            lambda empty: np.moveaxis(empty, source, destination),
            lambda real: kind.move_axis(real, source, destination),
        )

    def finish_out(self, out: Any) -> Any:
        _running().buffers[out.buffer].is_out = True
        return out


KINDS[StandIn] = _StandIns()
