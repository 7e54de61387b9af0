"""How an array lies in memory, and whether the library can take it as an image."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np

CPU = -1
_LARGEST_INT = 2**31 - 1


class Layout(NamedTuple):
    dtype: np.dtype[Any]
    shape: tuple[int, ...]
    strides: tuple[int, ...]  # in bytes
    device: int  # a GPU's number, or CPU

    @classmethod
    def tight(cls, dtype: np.dtype[Any], shape: tuple[int, ...], device: int) -> Layout:
        strides = (dtype.itemsize * math.prod(shape[axis + 1 :]) for axis in range(len(shape)))
        return cls(dtype, shape, tuple(strides), device)

    @property
    def size(self) -> tuple[int, ...]:
        """An image's (height, width), or a signal's (length,)."""
        return self.shape[:2]

    @property
    def channels(self) -> int:
        """0 for a signal."""
        return self.shape[2] if len(self.shape) == 3 else len(self.shape) - 1

    @property
    def row_bytes(self) -> int:
        return self.dtype.itemsize * math.prod(self.shape[1:])

    @property
    def step(self) -> int:
        """The stride of an axis of one element means nothing, and libraries fill it freely."""
        return self.strides[0] if self.shape and self.shape[0] > 1 else self.row_bytes

    @property
    def frame(self) -> Layout:
        """Of one frame of a batch. The strides of an empty array mean nothing."""
        if not self.shape[0]:
            return Layout.tight(self.dtype, self.shape[1:], self.device)
        return self._replace(shape=self.shape[1:], strides=self.strides[1:])

    @property
    def memory(self) -> range:
        """The bytes that it lies among, from its first element."""
        lasts = [
            stride * (count - 1) for count, stride in zip(self.shape, self.strides, strict=True)
        ]
        before, after = sum(min(last, 0) for last in lasts), sum(max(last, 0) for last in lasts)
        return range(before, after + self.dtype.itemsize)

    def distances_into(self, other: Layout) -> range:
        """From the other's address to this one's, at which the two may share bytes."""
        return range(
            other.memory.start - self.memory.stop + 1, other.memory.stop - self.memory.start
        )

    def is_tight(self, first_axis: int = 0) -> bool:
        tight = self.dtype.itemsize
        for axis in reversed(range(first_axis, len(self.shape))):
            if self.shape[axis] > 1 and self.strides[axis] != tight:
                return False
            tight *= self.shape[axis]
        return True

    def fault(self, is_written: bool = False) -> str:
        """Why it is no image or signal, if it is none."""
        if not 1 <= len(self.shape) <= 3:
            forms = "(height, width), (height, width, channels) or, for a signal, (length,)"
            return f"has shape {self.shape}, but must be {forms}"
        if 0 in self.shape:
            return f"is empty, with shape {self.shape}"
        is_signal = len(self.shape) == 1
        rows_overlap = abs(self.step) < self.row_bytes and (is_written or self.step != 0)
        if not self.is_tight(0 if is_signal else 1) or rows_overlap:
            return (
                f"has strides {self.strides} for shape {self.shape}, but the elements of a row "
                "must be adjacent and rows must not overlap; make a contiguous copy"
            )
        if not is_signal and max(abs(self.step), self.shape[0]) > _LARGEST_INT:
            return f"has shape {self.shape} and strides {self.strides}, which exceed 2**31 - 1"
        return ""


def device_name(device: int) -> str:
    return "the CPU" if device == CPU else f"GPU {device}"
