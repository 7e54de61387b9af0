"""Measures a Dask array: each tile is measured alone, and the tiles' numbers are merged."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import dask.array as da
import numpy as np

# Merges the tiles' numbers, along the first two axes. It is given each tile's count of pixels too.
Merge = Callable[[Sequence[Any], Any], Sequence[Any]]

_TILES = (0, 1)


def _total(parts: Any) -> Any:
    """The whole may have more pixels than a tile's int32 can count."""
    return parts.sum(_TILES, np.int64 if parts.dtype.kind == "i" else np.float64)


def _average(parts: Any, counts: Any) -> Any:
    counts = counts.reshape(counts.shape + (1,) * (parts.ndim - 2))
    return _total(parts * counts) / da.maximum(counts.sum(), 1)


def _mean_std_dev(parts: Sequence[Any], counts: Any) -> Sequence[Any]:
    means, deviations = parts
    mean = _average(means, counts)
    return mean, da.sqrt(_average(deviations**2 + (means - mean) ** 2, counts))


def _each(*merges: Callable[[Any], Any]) -> Merge:
    return lambda parts, _: [merge(part) for merge, part in zip(merges, parts, strict=True)]


def _least(parts: Any) -> Any:
    return parts.min(_TILES)


def _most(parts: Any) -> Any:
    return parts.max(_TILES)


MERGES: Mapping[str, Merge] = {
    "count_in_range": _each(_total),
    "histogram_even": _each(_total),
    "histogram_range": _each(_total),
    "max": _each(_most),
    "mean": lambda parts, counts: [_average(parts[0], counts)],
    "mean_std_dev": _mean_std_dev,
    "min": _each(_least),
    "min_max": _each(_least, _most),
    "norm_inf": _each(_most),
    "norm_l1": _each(_total),
    "norm_l2": _each(lambda parts: da.sqrt(_total(parts**2))),
    "sum": _each(_total),
}


def measure(
    name: str, compute: Callable[..., Any], tiles: Sequence[Any], mask: Any, samples: Sequence[Any]
) -> Any:
    """`compute` gives a tile's results, which have the shapes and dtypes of `samples`."""
    grid = tuple((1,) * len(sizes) for sizes in tiles[0].chunks[:2])
    # One task reads a tile once for all its results, and keeps them as Python objects.
    found = da.map_blocks(
        partial(_boxed, compute), *tiles, chunks=grid, drop_axis=2, meta=np.empty((0, 0), object)
    )
    parts = [
        found.map_blocks(
            partial(_unboxed, index),
            chunks=(*grid, *((side,) for side in sample.shape)),
            new_axis=list(range(2, 2 + sample.ndim)),
            meta=np.empty((0,) * (2 + sample.ndim), sample.dtype),
        )
        for index, sample in enumerate(samples)
    ]
    if mask is None:
        counts = da.from_array(np.outer(*tiles[0].chunks[:2]), grid)
    else:
        counts = mask.map_blocks(_count, chunks=grid, drop_axis=2, meta=np.empty((0, 0), np.int64))
    results = MERGES[name](parts, counts)
    return results[0] if len(results) == 1 else tuple(results)


def _boxed(compute: Callable[..., Any], *tiles: Any) -> Any:
    box = np.empty((1, 1), object)
    box[0, 0] = list(map(_on_host, compute(*tiles)))
    return box


def _unboxed(index: int, box: Any) -> Any:
    return box[0, 0][index][None, None]


def _count(mask: Any) -> Any:
    return np.full((1, 1), int((mask != 0).sum()), np.int64)


def _on_host(numbers: Any) -> Any:
    return np.asarray(numbers.get() if hasattr(numbers, "get") else numbers)
