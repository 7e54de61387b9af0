"""Arrays on the first GPU through the library's own allocator, as the command has no CuPy."""

from __future__ import annotations

import ctypes
import weakref
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import c
from .._kind import Kind
from .._kinds import KINDS
from .._layout import Layout

_DEVICE = 0
_STREAM = 0


class GpuArray:
    def __init__(self, dtype: np.dtype[Any], shape: tuple[int, ...]) -> None:
        self.dtype, self.shape = dtype, shape
        self.layout = Layout.tight(dtype, shape, _DEVICE)
        memory = ctypes.c_void_p()
        c.pixmillAllocateAsync(ctypes.byref(memory), len(self.layout.memory), _STREAM)
        self.address = memory.value or 0
        weakref.finalize(self, c.pixmillFreeAsync, self.address, _STREAM)

    def fill_from(self, address: int) -> None:
        _copy(address, self.address, len(self.layout.memory))

    def __array__(self, dtype: None = None, copy: bool | None = None) -> NDArray[Any]:
        host = np.empty(self.layout.shape, self.layout.dtype)
        _copy(self.address, host.ctypes.data, host.nbytes)
        c.pixmillSynchronize(_STREAM)
        return host


def to_gpu(host: NDArray[Any]) -> GpuArray:
    host = np.asarray(host, order="C")
    array = GpuArray(host.dtype, host.shape)
    array.fill_from(host.ctypes.data)
    c.pixmillSynchronize(_STREAM)
    return array


def _copy(source: int, destination: int, size: int) -> None:
    c.pixmillCopy2D(source, size, destination, size, size, 1, _STREAM)


class _GpuKind(Kind):
    name = "pixmill"

    def locate(self, array: GpuArray) -> tuple[int, Layout]:
        return array.address, array.layout

    def allocate(self, layout: Layout, *, zeroed: bool = False) -> tuple[Any, int]:
        dtype, shape = layout.dtype, layout.shape
        array = to_gpu(np.zeros(shape, dtype)) if zeroed else GpuArray(dtype, shape)
        return array, array.address

    def upload(self, values: NDArray[Any], device: int) -> GpuArray:
        return to_gpu(values)

    def stream(self, device: int) -> int:
        return _STREAM

    def assign(self, destination: GpuArray, source: GpuArray) -> None:
        destination.fill_from(source.address)


KINDS[GpuArray] = _GpuKind()
