"""Fifteen more common ops, each as pixmill's call and OpenCV's, for the CPU alone."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import cv2
import numpy as np
import pixmill
from peer_cases import SIZE

Pair = tuple[Callable[[], Any], Callable[[], Any]]

_HEIGHT, _WIDTH = SIZE
_THIRD = (_HEIGHT // 3, _WIDTH // 3)
# BT.601 in its limited range, which is OpenCV's one matrix. The offsets come before it.
_VIDEO = np.array(
    [[1.164, 0, 1.596, -16], [1.164, -0.391, -0.813, -128], [1.164, 2.018, 0, -128]], np.float32
)


def _nv12_to_rgb(frame: Any) -> Any:
    rgb = np.empty((*SIZE, 3), np.uint8)
    planes, steps = [frame[:_HEIGHT], frame[_HEIGHT:]], np.array([_WIDTH] * 2, np.int32)
    pixmill.c.nppiNV12ToRGB_8u_ColorTwist32f_P2C3R(
        planes, steps, rgb, rgb.strides[0], SIZE[::-1], _VIDEO
    )
    return rgb


def pairs(rgb: Any, other: Any) -> dict[str, Pair]:
    grey = pixmill.rgb_to_gray(rgb)
    frame = np.vstack([np.maximum(grey, 16), rgb[::2, :, 0]])
    rows, columns = np.indices(SIZE, np.float32)
    x_map, y_map = 0.9 * columns + 0.05 * rows, 0.9 * rows + 0.05 * columns
    edge = cv2.BORDER_REPLICATE
    return {
        "RGB to HSV": (
            lambda: pixmill.rgb_to_hsv(rgb),
            lambda: cv2.cvtColor(rgb, cv2.COLOR_RGB2HSV_FULL),
        ),
        "NV12 to RGB": (
            lambda: _nv12_to_rgb(frame),
            lambda: cv2.cvtColor(frame, cv2.COLOR_YUV2RGB_NV12),
        ),
        "RGB to BGR": (
            lambda: pixmill.swap_channels(rgb, (2, 1, 0)),
            lambda: cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR),
        ),
        "mirror": (lambda: pixmill.mirror(rgb, "vertical"), lambda: cv2.flip(rgb, 1)),
        "transpose": (lambda: pixmill.transpose(rgb), lambda: cv2.transpose(rgb)),
        "area resize": (
            lambda: pixmill.resize(rgb, _THIRD, interpolation="area"),
            lambda: cv2.resize(rgb, _THIRD[::-1], interpolation=cv2.INTER_AREA),
        ),
        "remap": (
            lambda: pixmill.remap(rgb, x_map, y_map),
            lambda: cv2.remap(rgb, x_map, y_map, cv2.INTER_LINEAR),
        ),
        "absolute difference": (
            lambda: pixmill.abs_diff(rgb, other),
            lambda: cv2.absdiff(rgb, other),
        ),
        "threshold, grey": (
            lambda: pixmill.compare_c(grey, 128, "greater"),
            lambda: cv2.threshold(grey, 128, 255, cv2.THRESH_BINARY)[1],
        ),
        "Sobel, grey": (
            lambda: pixmill.filter_sobel_horiz(grey, dtype=np.int16),
            lambda: cv2.Sobel(grey, cv2.CV_16S, 0, 1, borderType=edge),
        ),
        "bilateral 5×5, grey": (
            lambda: pixmill.filter_bilateral_gauss(grey, 2, 20**2, 1),
            lambda: cv2.bilateralFilter(grey, 5, 20, 1, borderType=edge),
        ),
        "Canny, grey": (
            lambda: pixmill.filter_canny(grey, 100, 200),
            lambda: cv2.Canny(grey, 100, 200, L2gradient=True),
        ),
        "histogram, grey": (
            lambda: pixmill.histogram_even(grey),
            lambda: cv2.calcHist([grey], [0], None, [256], [0, 256]).ravel(),
        ),
        "integral, grey": (
            lambda: pixmill.integral(grey, dtype=np.int32),
            lambda: cv2.integral(grey),
        ),
        "least and most, grey": (
            lambda: np.ravel(pixmill.min_max(grey)),
            lambda: np.array(cv2.minMaxLoc(grey)[:2]),
        ),
    }
