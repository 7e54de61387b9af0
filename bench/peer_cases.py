"""The same ten ops in each library, written as its users would."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
import pixmill

Cases = dict[str, Callable[[], Any]]

SIZE = (2160, 3840)
_SMALL = (1440, 2560)
_LUMA = (0.299, 0.587, 0.114)
_SIGMA = 1.4  # of NPP's 5×5 Gaussian
# Not separable, and the same when turned half round, as only some libraries turn it.
_KERNEL = (np.eye(5) + np.eye(5)[::-1] + 1).astype(np.float32) / 35
_DISC = np.array([[0, 1, 1, 1, 0], *[[1] * 5] * 3, [0, 1, 1, 1, 0]], np.uint8)
# From the result to the source: a turn of 10° that enlarges enough to stay inside.
_BACK = np.array([[0.7386, -0.1302, 642.5], [0.1302, 0.7386, 32.3]])


def with_pixmill(a: Any, b: Any) -> Cases:
    return {
        "add": lambda: pixmill.add(a, b),
        "RGB to grey": lambda: pixmill.rgb_to_gray(a),
        "filter 5×5": lambda: pixmill.filter(a, _KERNEL),
        "Gauss 5×5": lambda: pixmill.filter_gauss(a, 5),
        "box 15×15": lambda: pixmill.filter_box(a, 15),
        "median 3×3": lambda: pixmill.filter_median(a, 3),
        "dilate 5×5": lambda: pixmill.dilate(a, _DISC),
        "resize": lambda: pixmill.resize(a, _SMALL),
        "affine warp": lambda: pixmill.warp_affine_back(a, _BACK),
        "mean": lambda: pixmill.mean(a),
    }


def with_opencv(a: Any, b: Any) -> Cases:
    import cv2

    edge = cv2.BORDER_REPLICATE
    back = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return {
        "add": lambda: cv2.add(a, b),
        "RGB to grey": lambda: cv2.cvtColor(a, cv2.COLOR_RGB2GRAY),
        "filter 5×5": lambda: cv2.filter2D(a, -1, _KERNEL, borderType=edge),
        "Gauss 5×5": lambda: cv2.GaussianBlur(a, (5, 5), _SIGMA, borderType=edge),
        "box 15×15": lambda: cv2.blur(a, (15, 15), borderType=edge),
        "median 3×3": lambda: cv2.medianBlur(a, 3),
        "dilate 5×5": lambda: cv2.dilate(a, _DISC, borderType=edge),
        "resize": lambda: cv2.resize(a, _SMALL[::-1]),
        "affine warp": lambda: cv2.warpAffine(a, _BACK, SIZE[::-1], flags=back),
        "mean": lambda: np.array(cv2.mean(a)[:3]),
    }


def with_cupy(a: Any, b: Any) -> Cases:
    import cupy
    from cupyx.scipy import ndimage

    add = cupy.ElementwiseKernel("uint8 a, uint8 b", "uint8 sum", "sum = min(a + b, 255)")
    luma = "y = {}f * r + {}f * g + {}f * b".format(*_LUMA)
    grey = cupy.ElementwiseKernel("uint8 r, uint8 g, uint8 b", "uint8 y", luma)
    kernel, disc = cupy.asarray(_KERNEL[..., None]), cupy.asarray(_DISC[..., None], bool)
    zoom = (_SMALL[0] / SIZE[0], _SMALL[1] / SIZE[1], 1)
    (xx, xy, x), (yx, yy, y) = _BACK
    back = cupy.asarray([[yy, yx, 0, y], [xy, xx, 0, x], [0, 0, 1, 0]])
    edge = "nearest"
    return {
        "add": lambda: add(a, b),
        "RGB to grey": lambda: grey(a[..., 0], a[..., 1], a[..., 2]),
        "filter 5×5": lambda: ndimage.convolve(a, kernel, mode=edge),
        "Gauss 5×5": lambda: ndimage.gaussian_filter(
            a, (_SIGMA, _SIGMA, 0), mode=edge, truncate=2 / _SIGMA
        ),
        "box 15×15": lambda: ndimage.uniform_filter(a, (15, 15, 1), mode=edge),
        "median 3×3": lambda: ndimage.median_filter(a, (3, 3, 1), mode=edge),
        "dilate 5×5": lambda: ndimage.grey_dilation(a, footprint=disc, mode=edge),
        "resize": lambda: ndimage.zoom(a, zoom, order=1, mode=edge, grid_mode=True),
        "affine warp": lambda: ndimage.affine_transform(a, back, order=1),
        "mean": lambda: cupy.stack([a[..., channel].mean() for channel in range(3)]),
    }


def with_pytorch(a: Any, b: Any) -> Cases:
    """Its filters take only floats, so their times include the conversions."""
    import torch
    from torch.nn import functional

    def through_floats(op: Callable[[Any], Any]) -> Callable[[], Any]:
        return lambda: op(a.permute(2, 0, 1)[None].float())[0].permute(1, 2, 0).byte()

    def depthwise(weights: Any) -> Callable[[], Any]:
        taps = (
            torch.tensor(weights, dtype=torch.float32, device=a.device)
            .expand(3, 1, 5, 5)
            .contiguous()
        )
        return through_floats(lambda x: functional.conv2d(x, taps, padding=2, groups=3))

    def median() -> Any:
        windows = functional.pad(a, (0, 0, 1, 1, 1, 1)).unfold(0, 3, 1).unfold(1, 3, 1)
        return windows.flatten(3).median(dim=3).values

    def dilate() -> Any:
        padded, result = functional.pad(a, (0, 0, 2, 2, 2, 2)), a.clone()
        for y, x in np.argwhere(_DISC).tolist():
            torch.maximum(result, padded[y : y + SIZE[0], x : x + SIZE[1]], out=result)
        return result

    luma = torch.tensor(_LUMA, device=a.device)
    bell = np.exp(-0.5 * (np.arange(-2, 3) / _SIGMA) ** 2)
    rows, columns = np.indices(SIZE)
    positions = np.dstack([columns, rows, np.ones(SIZE)]) @ _BACK.T
    grid = torch.tensor((2 * positions + 1) / SIZE[::-1] - 1, dtype=torch.float32, device=a.device)[
        None
    ]
    return {
        "add": lambda: a + torch.minimum(b, ~a),
        "RGB to grey": lambda: (a.float() @ luma).byte(),
        "filter 5×5": depthwise(_KERNEL),
        "Gauss 5×5": depthwise(np.outer(bell, bell) / bell.sum() ** 2),
        "box 15×15": through_floats(lambda x: functional.avg_pool2d(x, 15, 1, 7)),
        "median 3×3": median,
        "dilate 5×5": dilate,
        "resize": through_floats(lambda x: functional.interpolate(x, _SMALL, mode="bilinear")),
        "affine warp": through_floats(
            lambda x: functional.grid_sample(x, grid, align_corners=False)
        ),
        "mean": lambda: a.mean(dim=(0, 1), dtype=torch.float32),
    }
