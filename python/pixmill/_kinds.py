"""The kinds of array. A kind's library is used only once its owner has imported it."""

from __future__ import annotations

import importlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import lru_cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _dlpack as dlpack
from ._foreign import Foreign
from ._kind import Kind
from ._layout import CPU, Layout
from ._library import HOST_STREAM

_is_like_capturing = ContextVar("is_like_capturing", default=False)


@contextmanager
def like_capturing() -> Iterator[None]:
    """Within it, calls on tensors keep no memory on a GPU."""
    token = _is_like_capturing.set(True)
    try:
        yield
    finally:
        _is_like_capturing.reset(token)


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

    def is_capturing(self, device: int) -> bool:
        return bool(self._current_stream().is_capturing())

    def stream(self, device: int) -> int | None:
        return self._current_stream().ptr if device == self._current_device() else None

    def using(self, device: int) -> AbstractContextManager[object]:
        context: AbstractContextManager[object] = self._cupy.cuda.Device(device)
        return context


class _PyTorch(Kind):
    name = "PyTorch"

    def __init__(self) -> None:
        self._torch = importlib.import_module("torch")
        self._bump_version = self._torch.autograd.graph.increment_version
        self._makers: dict[tuple[np.dtype[Any], int, bool], Callable[..., Any]] = {}

    def locate(self, array: Any) -> tuple[int, Layout]:
        if array.requires_grad and self._torch.is_grad_enabled():
            raise ValueError("a tensor requires a gradient, which pixmill cannot give; detach() it")
        if array.is_conj() or array.is_neg():
            raise ValueError("a tensor is a conjugate or negative view; clone() it")
        device = array.get_device()
        if not (array.is_cpu if device == CPU else array.is_cuda):
            raise ValueError(f"a tensor is on {array.device}, not the CPU or CUDA")
        return array.data_ptr(), _tensor_layout(array.dtype, array.shape, array.stride(), device)

    def allocate(self, layout: Layout, *, zeroed: bool = False) -> tuple[Any, int]:
        dtype, shape, _, device = layout
        if (make := self._makers.get((dtype, device, zeroed))) is None:
            make = self._makers[dtype, device, zeroed] = partial(
                self._torch.zeros if zeroed else self._torch.empty,
                dtype=getattr(self._torch, dtype.name),
                device=self._torch.device("cpu")
                if device == CPU
                else self._torch.device("cuda", device),
            )
        array = make(*shape) if shape else make(())  # It parses a tuple more slowly.
        return array, array.data_ptr() if self.has_memory else 0

    def allocator(self, layout: Layout, *, zeroed: bool = False) -> Callable[[], tuple[Any, int]]:
        if zeroed or not self.has_memory or self.is_capturing(layout.device):
            return super().allocator(layout, zeroed=zeroed)
        # Copying a model's description takes half as long as parsing one. It has one element.
        model = self.allocate(Layout.tight(layout.dtype, (), layout.device))[0].expand(layout.shape)
        empty_like, tight = self._torch.empty_like, self._torch.contiguous_format

        def allocate() -> tuple[Any, int]:
            array = empty_like(model, memory_format=tight)
            return array, array.data_ptr()

        return allocate

    def is_capturing(self, device: int) -> bool:
        is_on_gpu = device != CPU
        return is_on_gpu and (
            _is_like_capturing.get() or self._torch.cuda.is_current_stream_capturing()
        )

    def move_axis(self, array: Any, source: int, destination: int) -> Any:
        return array.movedim(source, destination)

    def finish_out(self, out: Any) -> Any:
        """Autograd must know that a tensor which it saved has changed."""
        self._bump_version(out)
        return out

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


class _FakeTensors(_PyTorch):
    """What torch.compile traces with. Their sizes may be symbols, which a plan makes numbers."""

    has_memory = False

    def locate(self, array: Any) -> tuple[int, Layout]:
        shape, strides = (tuple(map(int, numbers)) for numbers in (array.shape, array.stride()))
        return 0, _tensor_layout(
            array.dtype, shape, strides, array.device.index if array.is_cuda else CPU
        )

    def stream(self, device: int) -> int:
        return HOST_STREAM

    def is_capturing(self, device: int) -> bool:
        return True

    def finish_out(self, out: Any) -> Any:
        return out


@lru_cache(maxsize=1024)
def _tensor_layout(
    dtype: object, shape: tuple[int, ...], strides: tuple[int, ...], device: int
) -> Layout:
    name = str(dtype).removeprefix("torch.")
    if name not in np.sctypeDict or name == "bfloat16":
        raise TypeError(f"an array has dtype {name}, which no function takes")
    element = np.dtype(name)
    in_bytes = tuple(stride * element.itemsize for stride in strides)
    return Layout(element, tuple(shape), in_bytes, device)


NUMPY = _NumPy()
_LIBRARIES: dict[tuple[str, str], Callable[[], Kind]] = {
    ("cupy", "ndarray"): _CuPy,
    ("torch", "Tensor"): _PyTorch,
    ("torch", "FakeTensor"): _FakeTensors,
}
# Subclasses join as they are met.
KINDS: dict[type, Kind] = {np.ndarray: NUMPY}


def kind_of(value: object) -> Kind | None:
    """None for anything but an array in memory."""
    for ancestor in type(value).__mro__:
        if ancestor.__name__ == "MaskedArray":
            advice = "give array.filled(value), or array.data with mask=~array.mask"
            raise TypeError(f"a masked array's mask would be ignored; {advice}")
        library = _LIBRARIES.get((ancestor.__module__.partition(".")[0], ancestor.__name__))
        if library and ancestor not in KINDS:
            KINDS[ancestor] = library()
        if ancestor in KINDS:
            return KINDS.setdefault(type(value), KINDS[ancestor])
    if hasattr(value, "__dlpack__") and not isinstance(value, type):
        return KINDS.setdefault(type(value), Foreign(value))
    return None


def is_lazy(value: object) -> bool:
    return hasattr(value, "__dask_graph__") and hasattr(value, "chunksize")
