"""Arrays of any other library that has __dlpack__, such as JAX.

pixmill cannot join such a library's stream, so on a GPU a call waits for its work. Results are made
with the library's array API namespace, and are NumPy's if it has none.
"""

from __future__ import annotations

import ctypes
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _dlpack as dlpack
from ._kind import Kind
from ._layout import CPU, Layout
from ._library import HOST_STREAM, entry_point, report

_DEFAULT_STREAM = 0
# What DLPack calls that stream. A producer makes it wait for the array.
_DLPACK_STREAM = 1


class _Bytes(NamedTuple):
    """Room on a GPU for a dtype that the library will not make, as JAX will not float64."""

    array: Any
    layout: Layout


class Foreign(Kind):
    def __init__(self, sample: Any) -> None:
        self.name = type(sample).__module__.partition(".")[0]
        self._arrays = (
            sample.__array_namespace__() if hasattr(sample, "__array_namespace__") else None
        )

    def locate(self, array: Any) -> tuple[int, Layout]:
        if isinstance(array, _Bytes):
            return self.locate(array.array)[0], array.layout
        is_on_gpu = array.__dlpack_device__()[0] in dlpack.CUDA_DEVICES
        return dlpack.locate(
            array.__dlpack__(stream=_DLPACK_STREAM) if is_on_gpu else array.__dlpack__()
        )

    def allocate(self, layout: Layout, *, zeroed: bool = False) -> tuple[Any, int]:
        if layout.device == CPU:
            host = (np.zeros if zeroed else np.empty)(layout.shape, layout.dtype)
            return host, host.ctypes.data
        if self._arrays is None:
            raise TypeError(f"{self.name} arrays have no __array_namespace__ to make results with")
        array: Any
        if layout.dtype.itemsize < 8:
            array = self._arrays.zeros(layout.shape, dtype=getattr(self._arrays, layout.dtype.name))
        else:
            array = _Bytes(self._arrays.zeros(len(layout.memory), dtype=self._arrays.uint8), layout)
        address, made = self.locate(array)
        if made.device != layout.device:
            raise ValueError(f"{self.name} arrays must be on that library's default GPU")
        return array, address

    def stream(self, device: int) -> int:
        return HOST_STREAM if device == CPU else _DEFAULT_STREAM

    def assign(self, destination: Any, source: Any) -> None:
        (to, layout), (start, given) = self.locate(destination), self.locate(source)
        if not (given.is_tight() and layout.is_tight()):
            raise ValueError(f"for this op, {self.name} arrays must be contiguous")
        size = len(given.memory)
        for offset in range(0, len(layout.memory), size):
            self._copy(start, to + offset, size, layout.device)

    def is_writable(self, array: Any) -> bool:
        return False  # DLPack's first version cannot say, and JAX's arrays are not.

    def release(self, array: Any) -> None:
        if self.locate(array)[1].device != CPU:
            entry_point("pixmillSynchronize")(_DEFAULT_STREAM)

    def finish(self, result: Any) -> Any:
        if isinstance(result, _Bytes):
            host: NDArray[Any] = np.empty(result.layout.shape, result.layout.dtype)
            self._copy(self.locate(result)[0], host.ctypes.data, host.nbytes, result.layout.device)
            self.release(result)
            result = host
        self.release(result)
        is_ours = isinstance(result, np.ndarray) and self._arrays is not None
        return self._arrays.asarray(result) if is_ours and self._arrays else result

    def move_axis(self, array: Any, source: int, destination: int) -> Any:
        return (self._arrays or np).moveaxis(array, source, destination)

    def _copy(self, source: int, destination: int, size: int, device: int) -> None:
        stream = ctypes.c_void_p(self.stream(device))
        if status := entry_point("pixmillCopy2D")(source, size, destination, size, size, 1, stream):
            report(status, 0)
