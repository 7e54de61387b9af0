"""Times filters with large masks on a GPU, beside NPP. Needs CuPy.

The sides lie on either hand of each change of kernel. Once a call of NPP's is slow, its larger
masks are left out.
"""

from __future__ import annotations

import argparse
import ctypes
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cupy
import numpy as np
import pixmill

_DTYPES = {"8u": "uint8", "16u": "uint16", "32f": "float32"}
_ROWS = (
    ("FilterBorder_32f_C1R", (1280, 720), (63, 65, 127, 129, 255, 511)),
    ("FilterBorder_16u_C1R", (1280, 720), (63, 65, 181, 183, 255)),
    ("FilterBoxBorder_32f_C4R", (128, 8), (255, 1023, 1535, 2047)),
    ("FilterBoxBorder_32f_C4R", (1280, 720), (251, 253, 1023, 1535)),
    ("FilterBoxBorder_8u_C3R", (1280, 720), (335, 337, 1023, 2047, 4095)),
    # NPP's FilterMedianBorder faults at these sides.
    ("FilterMedian_8u_C1R", (1280, 720), (63, 65, 127, 255)),
    ("FilterMedian_32f_C1R", (1280, 720), (63, 65, 127, 255)),
)
_SLOW_MS = 100


class _Pair(ctypes.Structure):
    """An NppiSize or NppiPoint."""

    _fields_ = (("x", ctypes.c_int), ("y", ctypes.c_int))


class _Context(ctypes.Structure):
    _fields_ = (("stream", ctypes.c_void_p), ("device", ctypes.c_int * 10))


_OURS = ctypes.CDLL(str(Path(pixmill.__file__).with_name("libpixmill.so.0")))


def caller(library: Any, name: str, size: tuple[int, int], side: int) -> Callable[[], None]:
    op, depth, layout = name.split("_")
    has_border = op.endswith("Border")
    rim = 0 if has_border else side
    shape = (size[1] + 2 * rim, (size[0] + 2 * rim) * int(layout[1]))
    source = cupy.asarray(np.random.default_rng(1).integers(0, 256, shape).astype(_DTYPES[depth]))
    result = cupy.empty_like(source)
    roi, mask, anchor = _Pair(*size), _Pair(side, side), _Pair(side // 2, side // 2)
    context = _Context()
    _OURS.nppGetStreamContext(ctypes.byref(context))
    border = pixmill.c.NPP_BORDER_REPLICATE
    own: list[Any] = [mask, anchor]
    if op == "FilterBorder":
        taps = cupy.asarray(np.ones(side * side, "float32" if depth == "32f" else "int32"))
        own = [taps, mask, anchor, *([] if depth == "32f" else [side * side])]
    elif op == "FilterMedian":
        needed = ctypes.c_size_t()
        query = library[f"nppi{op}GetBufferSize_{depth}_{layout}_Ctx"]
        query(roi, mask, ctypes.byref(needed), context)
        own.append(cupy.empty(max(needed.value, 1), "uint8"))
    step = source.strides[0]
    values = (
        [source, step, roi, _Pair(), result, step, roi, *own, border, context]
        if has_border
        else [source[rim:, rim:], step, result, step, roi, *own, context]
    )
    function = library[f"nppi{name}_Ctx"]

    def call() -> None:
        status = function(
            *(ctypes.c_void_p(v.data.ptr) if isinstance(v, cupy.ndarray) else v for v in values)
        )
        if status < 0:
            raise SystemExit(f"{name} gave {status} at {side}×{side}")

    return call


def milliseconds(call: Callable[[], None]) -> float:
    """The best of three calls, or one that is slow."""
    times: list[float] = []
    start, end = cupy.cuda.Event(), cupy.cuda.Event()
    while len(times) < 3 and min(times, default=0) < _SLOW_MS:
        start.record()
        call()
        end.record()
        end.synchronize()
        times.append(cupy.cuda.get_elapsed_time(start, end))
    return min(times)


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    npp = ctypes.CDLL("libnppif.so.13")
    print(cupy.cuda.runtime.getDeviceProperties(0)["name"].decode())
    print("| function | image | side: ms, with NPP's in brackets |\n| --- | --- | --- |")
    for name, size, sides in _ROWS:
        cells = []
        theirs = 0.0
        for side in sides:
            cell = f"{side}: {milliseconds(caller(_OURS, name, size, side)):.3g}"
            if theirs < _SLOW_MS:
                theirs = milliseconds(caller(npp, name, size, side))
                cell += f" ({theirs:.3g})"
            cells.append(cell)
        print(f"| {name} | {size[0]}×{size[1]} | {'; '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
