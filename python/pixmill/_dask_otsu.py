"""Otsu's threshold of a Dask array, from a histogram that is merged tile by tile."""

from __future__ import annotations

from typing import Any

import dask.array as da
import numpy as np
from dask.delayed import delayed
from numpy.typing import NDArray

from . import _operations

_DTYPES = ("uint8", "uint16", "float32")
_BINS_FOR_FLOATS = 256


def threshold_otsu(image: Any) -> Any:
    """Floats are read twice: for their range, and then for their counts."""
    if image.dtype.name not in _DTYPES:
        raise TypeError(f"threshold_otsu: image must be {' or '.join(_DTYPES)}, not {image.dtype}")
    if image.ndim < 2 or image.shape[2:] not in ((), (1,)):
        raise ValueError(f"threshold_otsu: image has shape {image.shape}, but must be grey")
    if image.dtype.kind == "f":
        finite = da.where(da.isfinite(image), image, np.nan).astype(np.float32)
        least, most = (delayed(float)(extreme.sum()) for extreme in _operations.min_max(finite))
        tiles = (delayed(_count_floats)(tile, least, most) for tile in finite.to_delayed().flat)
        counts = da.stack([da.from_delayed(tile, (_BINS_FOR_FLOATS,), np.int64) for tile in tiles])
        threshold = delayed(_of_floats)(counts.sum(0), least, most)
    else:
        counts = _operations.histogram_even(image, np.iinfo(image.dtype).max + 1)
        threshold = delayed(image.dtype.type)(delayed(_best_split)(counts.ravel()))
    return da.from_delayed(threshold, (), image.dtype)


def _count_floats(tile: Any, least: float, most: float) -> NDArray[np.int64]:
    counts = np.zeros(_BINS_FOR_FLOATS, np.int64)
    if least < most:
        values = tile[~np.isnan(tile)].astype(np.float64)
        counts[:] = np.histogram(values, _BINS_FOR_FLOATS, (least, most))[0].tolist()
    return counts


def _of_floats(counts: NDArray[np.int64], least: float, most: float) -> np.float32:
    """A bin's centre. Without any finite value, the least is above the most."""
    if least >= most:
        return np.float32(least if least == most else np.nan)
    return np.float32(least + (_best_split(counts) + 0.5) * (most - least) / _BINS_FOR_FLOATS)


def _best_split(counts: NDArray[np.int64]) -> int:
    """The last bin of the darker class."""
    bins = np.flatnonzero(counts)
    pixels, sums = (np.cumsum(counts[bins] * weight, dtype=float) for weight in (1, bins))
    dark, light = pixels[:-1], pixels[-1] - pixels[:-1]
    spread = dark * light * (sums[:-1] / dark - (sums[-1] - sums[:-1]) / light) ** 2
    return int(bins[spread.argmax() if spread.size else 0])
