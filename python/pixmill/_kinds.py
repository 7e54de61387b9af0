"""The kinds of array. A kind's library is used only once its owner has imported it."""

from __future__ import annotations

import importlib
from abc import ABC, abstractmethod
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _dlpack as dlpack
from ._layout import CPU, Layout
from ._library import HOST_STREAM


class Kind(ABC):
    name: str

    @abstractmethod
    def locate(self, array: Any) -> tuple[int, Layout]:
        """The address and layout of a caller's array."""

    @abstractmethod
    def allocate(self, layout: Layout, *, zeroed: bool = False) -> tuple[Any, int]:
        """A new array, and its address."""

    @abstractmethod
    def upload(self, values: NDArray[Any], device: int) -> Any: ...

    @abstractmethod
    def stream(self, device: int) -> int | None:
        """The caller's stream; None if the device is not the current one."""

    def using(self, device: int) -> AbstractContextManager[object]:
        return nullcontext()

    def assign(self, destination: Any, source: Any) -> None:
        destination[...] = source.reshape(destination.shape)

    def is_writable(self, array: Any) -> bool:
        return True

    def finish(self, result: Any) -> Any:
        return result


class _NumPy(Kind):
    name = "NumPy"

    def locate(self, array: NDArray[Any]) -> tuple[int, Layout]:
        return array.ctypes.data, Layout(array.dtype, array.shape, array.strides, CPU)

    def allocate(self, layout: Layout, *, zeroed: bool = False) -> tuple[Any, int]:
        array = (np.zeros if zeroed else np.empty)(layout.shape, layout.dtype)
        return array, array.ctypes.data

    def upload(self, values: NDArray[Any], device: int) -> Any:
        return values

    def stream(self, device: int) -> int:
        return HOST_STREAM

    def is_writable(self, array: NDArray[Any]) -> bool:
        return array.flags.writeable

    def finish(self, result: NDArray[Any]) -> Any:
        """One number is a scalar, as from NumPy's own reductions."""
        return result if result.ndim else result[()]


class _CuPy(Kind):
    name = "CuPy"

    def __init__(self) -> None:
        self._cupy = importlib.import_module("cupy")
        self._current_device = self._cupy.cuda.runtime.getDevice
        self._current_stream = self._cupy.cuda.get_current_stream

    def locate(self, array: Any) -> tuple[int, Layout]:
        # The work joins the producer's own stream, so -1 asks it not to synchronise.
        return dlpack.locate(array.__dlpack__(stream=-1))

    def allocate(self, layout: Layout, *, zeroed: bool = False) -> tuple[Any, int]:
        array = (self._cupy.zeros if zeroed else self._cupy.ndarray)(layout.shape, layout.dtype)
        return array, array.data.ptr

    def upload(self, values: NDArray[Any], device: int) -> Any:
        return self._cupy.asarray(values)

    def stream(self, device: int) -> int | None:
        return self._current_stream().ptr if device == self._current_device() else None

    def using(self, device: int) -> AbstractContextManager[object]:
        context: AbstractContextManager[object] = self._cupy.cuda.Device(device)
        return context


class _PyTorch(Kind):
    name = "PyTorch"

    def __init__(self) -> None:
        self._torch = importlib.import_module("torch")
        self._export = importlib.import_module("torch.utils.dlpack").to_dlpack
        self._dtypes: dict[np.dtype[Any], Any] = {}

    def locate(self, array: Any) -> tuple[int, Layout]:
        if array.requires_grad and self._torch.is_grad_enabled():
            raise ValueError("a tensor requires a gradient, which pixmill cannot give; detach() it")
        if array.is_conj() or array.is_neg():
            raise ValueError("a tensor is a conjugate or negative view; clone() it")
        return dlpack.locate(self._export(array))

    def allocate(self, layout: Layout, *, zeroed: bool = False) -> tuple[Any, int]:
        dtype = self._dtypes.get(layout.dtype)
        if dtype is None:
            dtype = self._dtypes[layout.dtype] = getattr(self._torch, layout.dtype.name)
        make = self._torch.zeros if zeroed else self._torch.empty
        array = make(layout.shape, dtype=dtype, device=self._place(layout.device))
        return array, array.data_ptr()

    def upload(self, values: NDArray[Any], device: int) -> Any:
        return self._torch.from_numpy(values).to(self._place(device))

    def stream(self, device: int) -> int | None:
        if device == CPU:
            return HOST_STREAM
        if device != self._torch._C._cuda_getDevice():
            return None
        # As Triton does: the public current_stream() takes longer than the rest of a call.
        return int(self._torch._C._cuda_getCurrentRawStream(device))

    def using(self, device: int) -> AbstractContextManager[object]:
        context: AbstractContextManager[object] = self._torch.cuda.device(device)  # -1 is no GPU.
        return context

    @staticmethod
    def _place(device: int) -> int | str:
        return "cpu" if device == CPU else device


NUMPY = _NumPy()
_LIBRARIES = {("cupy", "ndarray"): _CuPy, ("torch", "Tensor"): _PyTorch}
# Subclasses join as they are met.
KINDS: dict[type, Kind] = {np.ndarray: NUMPY}


def kind_of(value: object) -> Kind | None:
    """None for anything but an array in memory."""
    for ancestor in type(value).__mro__:
        library = _LIBRARIES.get((ancestor.__module__.partition(".")[0], ancestor.__name__))
        if library and ancestor not in KINDS:
            KINDS[ancestor] = library()
        if ancestor in KINDS:
            return KINDS.setdefault(type(value), KINDS[ancestor])
    return None


def is_lazy(value: object) -> bool:
    return hasattr(value, "__dask_graph__") and hasattr(value, "chunksize")
