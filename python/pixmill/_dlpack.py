"""Reads where an array lies from its DLPack capsule, which is then left to its producer to free."""

from __future__ import annotations

import ctypes
from functools import lru_cache

import numpy as np

from ._layout import CPU, Layout

_KINDS = {0: "int", 1: "uint", 2: "float", 4: "bfloat", 5: "complex", 6: "bool"}
_HOST_DEVICES = (1, 3)  # plain and pinned
CUDA_DEVICES = (2, 13)  # plain and managed


class _Tensor(ctypes.Structure):
    _fields_ = (
        ("data", ctypes.c_size_t),
        ("device_type", ctypes.c_int32),
        ("device_id", ctypes.c_int32),
        ("ndim", ctypes.c_int32),
        ("type", ctypes.c_uint32),  # a byte of kind, a byte of bits, and the lanes
        ("shape", ctypes.POINTER(ctypes.c_int64)),
        ("strides", ctypes.POINTER(ctypes.c_int64)),
        ("byte_offset", ctypes.c_uint64),
    )


_open_capsule = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


def locate(capsule: object) -> tuple[int, Layout]:
    tensor = _Tensor.from_address(_open_capsule(capsule, b"dltensor"))
    axes, strides = tensor.ndim, tensor.strides
    return tensor.data + tensor.byte_offset, _layout(
        tensor.type,
        tensor.device_type,
        tensor.device_id,
        tuple(tensor.shape[:axes]),
        tuple(strides[:axes]) if strides else None,
    )


@lru_cache(maxsize=1024)
def _layout(
    element: int,
    device_type: int,
    device_id: int,
    shape: tuple[int, ...],
    strides: tuple[int, ...] | None,
) -> Layout:
    if device_type not in _HOST_DEVICES + CUDA_DEVICES:
        raise ValueError(f"an array is on DLPack device type {device_type}, not the CPU or CUDA")
    kind, bits = _KINDS.get(element & 0xFF, "a float of "), element >> 8 & 0xFF
    name = kind if kind == "bool" else f"{kind}{bits}"
    if name not in np.sctypeDict:
        raise TypeError(f"an array has dtype {name}, which no function takes")
    dtype, device = np.dtype(name), CPU if device_type in _HOST_DEVICES else device_id
    if strides is None:
        return Layout.tight(dtype, shape, device)
    return Layout(dtype, shape, tuple(stride * dtype.itemsize for stride in strides), device)
