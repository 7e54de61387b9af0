"""What pixmill asks of a library of arrays."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import Any

from numpy.typing import NDArray

from ._layout import Layout
from ._library import entry_point, report


class Kind(ABC):
    name: str
    has_memory = True  # torch.compile's fake tensors do not.

    @abstractmethod
    def locate(self, array: Any) -> tuple[int, Layout]:
        """The address and layout of a caller's array."""

    @abstractmethod
    def allocate(self, layout: Layout, *, zeroed: bool = False) -> tuple[Any, int]:
        """A new array, and its address."""

    def allocator(self, layout: Layout, *, zeroed: bool = False) -> Callable[[], tuple[Any, int]]:
        """`allocate`, for many arrays alike."""
        return partial(self.allocate, layout, zeroed=zeroed)

    @abstractmethod
    def stream(self, device: int) -> int | None:
        """The caller's stream; None if the device is not the current one."""

    def run(self, entry: Callable[..., int], arguments: Sequence[Any]) -> int:
        return entry(*arguments)

    def upload(self, values: NDArray[Any], device: int) -> Any:
        """It does not wait for the stream."""
        array, address = self.allocate(Layout.tight(values.dtype, values.shape, device))
        if self.has_memory and values.size:
            upload = entry_point("pixmillUpload")
            if status := upload(values.ctypes.data, address, values.nbytes, self.stream(device)):
                report(status, 0)
        return array

    def release(self, array: Any) -> None:  # noqa: B027
        """Before dropping an array that queued work may use, unless streams order its memory."""

    def is_capturing(self, device: int) -> bool:
        """Whether the work goes into a graph, which may be run after any kept plan is gone."""
        return False

    def using(self, device: int) -> AbstractContextManager[object]:
        return nullcontext()

    def assign(self, destination: Any, source: Any) -> None:
        """A frame may fill a whole batch."""
        is_frame = math.prod(source.shape) != math.prod(destination.shape)
        destination[...] = source.reshape(destination.shape[is_frame:])

    def copy(self, array: Any) -> Any:
        _, layout = self.locate(array)
        copy, _ = self.allocate(Layout.tight(layout.dtype, layout.shape, layout.device))
        self.assign(copy, array)
        return copy

    def move_axis(self, array: Any, source: int, destination: int) -> Any:
        axes = list(range(array.ndim))
        axes.insert(destination % array.ndim, axes.pop(source))
        return array.transpose(axes)

    def is_writable(self, array: Any) -> bool:
        return True

    def finish(self, result: Any) -> Any:
        return result

    def finish_out(self, out: Any) -> Any:
        return out
