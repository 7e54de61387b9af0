"""From pictures to a network's input."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal

from ._dispatch import is_compiling
from ._fit import fit_to_tensor


def to_tensor(
    images: Any,
    shape: Sequence[int],
    *,
    mean: float | Sequence[float] = 0,
    std: float | Sequence[float] = 1,
    fit: Literal["stretch", "crop", "letterbox"] = "stretch",
    fill: float | Sequence[float] = 0,
    antialias: bool = False,
    dtype: object = "float32",
    crops: Any = None,
    format: Literal["rgb", "bgr", "nv12", "p010"] = "rgb",
    colour_space: Literal["bt709", "bt601", "bt709_full", "bt601_full"] = "bt709",
    out: Any = None,
) -> Any:
    """Resizes pictures, normalises them, and gives one (N, 3, height, width) array of RGB planes.

    Args:
        images: One picture, a batch of them along a first axis, or a list of any sizes. RGB and BGR
            are (H, W, 3) bytes. NV12 and P010 are (H * 3 / 2, W), of uint8 and uint16.
        shape: The result's (height, width).
        mean, std: The result is (value - mean) / std. One number, or three in RGB order, on the
            source's scale: white is 255, or 65535 for P010.
        fit: "stretch" fills the result, "crop" keeps the proportions and takes the centre, and
            "letterbox" keeps them and all of the picture, centred on `fill`.
        fill: On the source's scale too.
        antialias: Widens the linear filter as a picture shrinks, as Pillow does.
        dtype: float32 or float16.
        crops: A (row, column, height, width) for each picture. One picture may have many.
        format: How the pictures hold their colours.
        colour_space: Of NV12 and P010. The first two have limited range.
        out: Where to write the result. It must be contiguous.
    """
    values = (shape, mean, std, fit, fill, antialias, dtype, format, colour_space)
    if is_compiling():
        from . import _custom_ops  # PyTorch is optional.

        is_list = isinstance(images, list | tuple)
        return _custom_ops.call(
            "to_tensor", images if is_list else [images], [is_list, *values, crops], out
        )
    return fit_to_tensor(images, values, crops, out)
