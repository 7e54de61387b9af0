"""Runs pointwise ops, neighbourhood ops and measures on the tiles of a Dask array."""

from __future__ import annotations

import copy
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import dask.array as da
import numpy as np
from dask.base import tokenize

from ._catalogue import Operation
from ._choice import plan_call
from ._dask_measures import MERGES, measure
from ._footprint import halo
from ._kinds import NUMPY, kind_of
from ._layout import CPU, Layout
from ._library import HOST_STREAM
from ._plan import Plan
from ._threads import on_one_thread
from ._variants import suitable

_SAMPLE_SIDE = 2
# What runs an op on arrays in memory, given its name, images, options and `out`.
Call = Callable[[str, Sequence[Any], Sequence[object], Any], Any]


def call_lazily(
    call: Call, operation: Operation, images: Sequence[Any], options: Sequence[object]
) -> Any:
    is_measure = operation.name in MERGES and np.ndim(images[0]) > 1
    if not is_measure and all(variant.footprint is None for variant in operation.variants):
        raise TypeError(
            f"{operation.name}: tiles cannot give its result, so it takes no Dask array; "
            "compute() the array first"
        )
    arrays = [None if image is None else da.asarray(image) for image in images]
    _check_arrays(operation, arrays)
    plan = _rehearse(call, operation, arrays, options)
    reach = (0, 0) if is_measure else halo(plan.variant, plan.values)
    tiles = _tiled([array for array in arrays if array is not None], reach)
    is_given = [array is not None for array in arrays]
    wraps = dict(zip(operation.options, options, strict=True)).get("border") == "wrap"
    # The tiles are computed later, when the caller may have changed a kernel.
    options = copy.deepcopy(options)
    run = partial(_run_tile, call, operation.name, is_given, options)
    if is_measure:
        samples = [np.empty(layout.shape, layout.dtype) for layout in plan.results]
        if np.ndim(images[0]) == 2:
            run = partial(_run_grey_tile, run)
        return measure(operation.name, run, tiles, tiles[1] if tiles[1:] else None, samples)

    results = []
    for index, layout in enumerate(plan.results):
        compute = partial(_compute_tile, run, index)
        channels = [(layout.channels,)] if layout.channels else []
        settings = {
            "meta": np.empty_like(tiles[0]._meta, layout.dtype),
            "name": f"{operation.name}-{tokenize(compute, *tiles)}",
        }
        if any(reach):
            result = _map_overlapping(compute, tiles[0], reach, wraps, channels, settings)
        else:
            result = da.map_blocks(
                compute, *tiles, chunks=(*tiles[0].chunks[:2], *channels), **settings
            )
        results.append(result[..., 0] if len(layout.shape) == 2 else result)
    return results[0] if len(results) == 1 else tuple(results)


def _check_arrays(operation: Operation, arrays: Sequence[Any]) -> None:
    if any(array is not None and np.isnan(array.size) for array in arrays):
        raise ValueError(f"{operation.name}: an array's shape is unknown; compute_chunk_sizes()")
    for array in filter(lambda array: array is not None, arrays):
        kind_of(array._meta)  # It refuses masked tiles.
    layouts = tuple(None if a is None else Layout.tight(a.dtype, a.shape, CPU) for a in arrays)
    suitable(operation.name, layouts, frozenset())


def _rehearse(
    call: Call, operation: Operation, arrays: Sequence[Any], options: Sequence[object]
) -> Plan:
    """Runs the call on a few pixels, so that bad arguments are refused now."""
    samples = [
        None if a is None else np.zeros((_SAMPLE_SIDE,) * min(a.ndim, 2) + a.shape[2:], a.dtype)
        for a in arrays
    ]
    call(operation.name, samples, options, None)
    layouts = [None if sample is None else NUMPY.locate(sample)[1] for sample in samples]
    return plan_call(operation.name, NUMPY, HOST_STREAM, layouts, options)


def _tiled(arrays: Sequence[Any], reach: tuple[int, int]) -> list[Any]:
    """The same tiles for all, none empty or thinner than the halo, and each with whole pixels."""
    chunks = {}
    for axis, sizes in enumerate(arrays[0].chunks[:2]):
        least = min(max(1, reach[axis]), sum(sizes))
        chunks[axis] = da.overlap.ensure_minimum_chunksize(least, tuple(filter(None, sizes)))
    arrays = [array[..., None] if array.ndim == 2 else array for array in arrays]
    return [array.rechunk(chunks | ({2: -1} if array.ndim == 3 else {})) for array in arrays]


def _map_overlapping(
    compute: Any,
    image: Any,
    reach: tuple[int, int],
    wraps: bool,
    channels: Sequence[tuple[int]],
    settings: dict[str, Any],
) -> Any:
    """A tile at the image's edge makes its own border there, unless that wraps round."""
    depth = [reach[axis] if len(image.chunks[axis]) > 1 else 0 for axis in (0, 1)]
    boundary = "periodic" if wraps else "none"
    grown = da.overlap.overlap(image, (*depth, 0), boundary).chunks[:2]
    return da.map_overlap(
        compute, image, depth=(*depth, 0), boundary=boundary, chunks=(*grown, *channels), **settings
    )


def _run_tile(
    call: Call, name: str, is_given: Sequence[bool], options: Sequence[object], *tiles: Any
) -> tuple[Any, ...]:
    contiguous = (tile if tile.flags.c_contiguous else tile.copy(order="C") for tile in tiles)
    images = [next(contiguous) if given else None for given in is_given]
    with on_one_thread():
        results = call(name, images, options, None)
    return results if isinstance(results, tuple) else (results,)


def _run_grey_tile(run: Callable[..., Any], *tiles: Any) -> Any:
    """Without the axis of channels that tiles have, which a measure would keep."""
    return run(*(tile[..., 0] for tile in tiles))


def _compute_tile(run: Callable[..., Any], index: int, *tiles: Any) -> Any:
    result = run(*tiles)[index]
    return result[..., None] if result.ndim == 2 else result
