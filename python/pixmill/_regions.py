"""Segmentation: the functions that are more than one C call, or take a mask of any dtype."""

from __future__ import annotations

import ctypes
import operator
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np

from . import c
from ._foreign import Foreign
from ._kinds import is_lazy, kind_of
from ._layout import Layout, device_name

__all__ = [
    "distance_transform",
    "flood_fill",
    "label",
    "region_stats",
    "threshold_otsu",
    "watershed",
]

Array = TypeVar("Array")
Connectivity = Literal[4, 8]

_GREY = {"bool": "8u", "uint8": "8u", "uint16": "16u", "float32": "32f"}
_FILLED = {"bool": "8u", "uint8": "8u", "uint16": "16u", "uint32": "32u", "int32": "32u"}
_NO_IMAGE = (None, 0)


class _Image(NamedTuple):
    array: Any
    address: int
    layout: Layout

    @property
    def rows(self) -> tuple[int, int]:
        """As C takes it."""
        return self.address, self.layout.step


class _Call:
    """The place and size that all of a call's images share, which its first one sets."""

    def __init__(self, function: str, name: str, first: object, *, in_colour: bool = False) -> None:
        kind = kind_of(first)
        if kind is None or isinstance(kind, Foreign):
            wanted = "a NumPy, CuPy or PyTorch array"
            raise TypeError(f"{function}: {name} must be {wanted}, not {type(first).__name__}")
        self._function, self._kind = function, kind
        layout = kind.locate(first)[1]
        self.shape, self._device = layout.shape, layout.device
        if 0 in self.shape or not (len(self.shape) == 2 or (in_colour and self.shape[2:] == (3,))):
            wanted = "(height, width)" + " or (height, width, 3)" * in_colour
            raise ValueError(
                f"{function}: {name} has shape {self.shape}, but must be {wanted}, and not empty"
            )
        self.roi = self.shape[1], self.shape[0]

    def new(self, dtype: Any, shape: tuple[int, ...] | None = None) -> _Image:
        layout = Layout.tight(np.dtype(dtype), self.shape if shape is None else shape, self._device)
        with self._kind.using(self._device):
            return _Image(*self._kind.allocate(layout), layout)

    def copy(self, image: _Image, dtype: Any = None) -> _Image:
        copy = self.new(dtype or image.layout.dtype)
        with self._kind.using(self._device):
            self._kind.assign(copy.array, image.array)
        return copy

    def image(self, name: str, array: Any, dtypes: Sequence[str] = ()) -> _Image:
        if kind_of(array) is not self._kind:
            problem = f"{name} must be a {self._kind.name} array too, not {type(array).__name__}"
            raise TypeError(f"{self._function}: {problem}")
        image = _Image(array, *self._kind.locate(array))
        dtype, shape, _, device = image.layout
        if (shape, device) != (self.shape, self._device):
            raise ValueError(
                f"{self._function}: {name} has shape {shape} on {device_name(device)}, "
                f"but must have {self.shape} on {device_name(self._device)}"
            )
        if dtypes and (dtype.name not in dtypes or not dtype.isnative):
            problem = f"{name} has dtype {dtype}, but must be one of {', '.join(dtypes)}"
            raise TypeError(f"{self._function}: {problem}")
        return self.copy(image) if image.layout.fault() else image

    def mask(self, name: str, array: Any) -> _Image:
        image = self.image(name, array)
        return image if image.layout.dtype.itemsize == 1 else self.image(name, array != 0)

    def labels(self, name: str, array: Any) -> _Image:
        image = self.image(name, array)
        dtype = image.layout.dtype
        if dtype.kind not in "biu":
            raise TypeError(f"{self._function}: {name} has dtype {dtype}, but must hold integers")
        if dtype == np.int32:
            return image
        narrow = self.copy(image, np.int32)
        if dtype.itemsize >= 4 and bool(
            (self.copy(narrow, np.int64).array != self.copy(image, np.int64).array).any()
        ):
            raise ValueError(f"{self._function}: {name} has values that int32 cannot hold")
        return narrow

    def norm(self, connectivity: object) -> Any:
        if connectivity not in (4, 8):
            raise ValueError(
                f"{self._function}: connectivity is {connectivity!r}, but must be 4 or 8"
            )
        return c.nppiNormL1 if connectivity == 4 else c.nppiNormInf

    def run(self, name: str, query: str, *arguments: object, sizes: Sequence[int] = ()) -> None:
        """The scratch is the last argument."""
        size = ctypes.c_size_t()  # An int fills its low end.
        getattr(c, query)(self.roi, *sizes, ctypes.byref(size))
        getattr(c, name)(*arguments, self.new(np.uint8, (size.value,)).array)

    def run_own(self, op: str, depth: str, *arguments: object, sizes: Sequence[int] = ()) -> None:
        names = (f"pixmill{op}{query}_{depth}_C1R" for query in ("", "GetBufferSize"))
        self.run(next(names), next(names), *arguments, sizes=sizes)

    def finish(self, result: _Image) -> Any:
        return self._kind.finish(result.array)


def label(mask: Array, connectivity: Connectivity = 8) -> Array:
    """Numbers the connected regions of a mask from 1, as scipy.ndimage.label does.

    Args:
        mask: Its nonzero pixels are the regions.
        connectivity: How many neighbours a pixel has, 4 or 8.

    Returns:
        int32, with 0 for the background. The largest label is the number of regions.
    """
    call = _Call("label", "mask", mask)
    source, labels, count = call.mask("mask", mask), call.new(np.int32), call.new(np.int32, ())
    norm = call.norm(connectivity)
    call.run_own("Label", "8u32u", *source.rows, *labels.rows, call.roi, norm, count.address)
    result: Array = labels.array
    return result


def distance_transform(mask: Array) -> Array:
    """Each pixel's exact distance to the nearest zero, as scipy.ndimage.distance_transform_edt.

    Args:
        mask: Its sides may be up to 32,767.

    Returns:
        float32, which is infinite if the mask has no zero.
    """
    call = _Call("distance_transform", "mask", mask)
    source, distances = call.mask("mask", mask), call.new(np.float32)
    names = "nppiDistanceTransformPBA_8u32f_C1R", "nppiDistanceTransformPBAGetBufferSize"
    call.run(*names, *source.rows, 0, 0, *_NO_IMAGE * 3, *distances.rows, call.roi)
    result: Array = distances.array
    return result


def flood_fill(
    image: Array,
    seed: Sequence[int],
    value: int | Sequence[int],
    tolerance: int | Sequence[int] = 0,
    connectivity: Connectivity = 8,
) -> Array:
    """A copy of an image in which the connected pixels that are like the seed have a new value.

    Args:
        image: bool, uint8, uint16, uint32 or int32, with one channel or three.
        seed: Its (row, column).
        value: One for all channels, or one for each.
        tolerance: How far each channel may be from the seed's. For int32 it must be 0.
        connectivity: How many neighbours a pixel has, 4 or 8.
    """
    call = _Call("flood_fill", "image", image, in_colour=True)
    filled = call.copy(call.image("image", image, list(_FILLED)))
    dtype, channels = filled.layout.dtype, filled.layout.channels
    place = tuple(map(operator.index, seed))
    if len(place) != 2 or not all(
        0 <= i < side for i, side in zip(place, call.shape, strict=False)
    ):
        raise ValueError(f"flood_fill: seed {place} is no (row, column) of shape {call.shape}")
    values = _pixel("value", value, dtype, channels)
    reach = _pixel("tolerance", tolerance, np.dtype(f"u{dtype.itemsize}"), channels)
    if dtype == np.int32 and reach.any():
        raise ValueError("flood_fill: for int32, tolerance must be 0")
    name = f"nppiFloodFillGradient_{_FILLED[dtype.name]}_C{channels}IR"
    arguments = place[::-1], reach, reach, values, call.norm(connectivity), call.roi, None
    call.run(name, "nppiFloodFillGetBufferSize", *filled.rows, *arguments)
    result: Array = filled.array
    return result


def _pixel(name: str, given: object, dtype: np.dtype[Any], channels: int) -> Any:
    """Unsigned, as C takes it."""
    numbers = np.asarray(given)
    if (
        numbers.dtype.kind not in "biu"
        or numbers.shape not in ((), (channels,))
        or (numbers.astype(dtype) != numbers).any()
    ):
        raise ValueError(f"flood_fill: {name} {given!r} is no pixel of {channels} × {dtype}")
    return np.full(channels, numbers, dtype).view(f"u{dtype.itemsize}").squeeze()


def threshold_otsu(image: Any) -> Any:
    """Otsu's threshold, as scikit-image gives it. The foreground is `image > threshold`.

    Args:
        image: uint8, uint16 or float32. NaN and infinities are left out.

    Returns:
        One number of the image's dtype, which stays where the image is. A Dask array's is lazy.
    """
    if is_lazy(image):
        from . import _dask_otsu  # Dask is optional.

        return _dask_otsu.threshold_otsu(image)
    call = _Call("threshold_otsu", "image", image)
    source = call.image("image", image, list(_GREY))
    threshold = call.new(source.layout.dtype, ())
    depth = _GREY[source.layout.dtype.name]
    call.run_own("OtsuThreshold", depth, *source.rows, call.roi, threshold.address)
    return call.finish(threshold)


def region_stats(labels: Array, image: Array | None = None) -> dict[str, Array]:
    """Measures each label from 1 to the largest. It waits for the stream, to learn which that is.

    Args:
        labels: Integers, of which 0 and negative ones are left out.
        image: uint8, uint16 or float32, to average under each label.

    Returns:
        Arrays with a row for each label. `area` is its pixels; `bbox` its first row and column, and
        those just past its last; `centroid` its mean (row, column); and, given an image, `mean`. A
        label that no pixel has gets zeros, with NaN for the last two.
    """
    call = _Call("region_stats", "labels", labels)
    regions = call.labels("labels", labels)
    values = None if image is None else call.image("image", image, list(_GREY))
    found = max(int(regions.array.max()), 0)
    count = max(found, 1)
    area, box = call.new(np.int32, (count,)), call.new(np.int32, (count, 4))
    centroid = call.new(np.float64, (count, 2))
    common = *regions.rows, call.roi, count
    results = area.address, box.address, centroid.address
    call.run_own("RegionStats", "32u", *common, *results, sizes=[count])
    bbox = box.array[:, [1, 0, 3, 2]]
    bbox[:, 2:] += bbox[:, :2]
    stats = {"area": area.array, "bbox": bbox, "centroid": centroid.array[:, [1, 0]]}
    if values:
        mean, depth = call.new(np.float64, (count,)), _GREY[values.layout.dtype.name] + "64f"
        call.run_own("RegionMean", depth, *values.rows, *common, mean.address, sizes=[count])
        stats["mean"] = mean.array
    return {name: column[:found] for name, column in stats.items()}


def watershed(
    image: Array, markers: Array, mask: Array | None = None, connectivity: Connectivity = 4
) -> Array:
    """Floods an image from markers, lowest pixels first, as skimage.segmentation.watershed does.

    Args:
        image: uint8, uint16 or float32, with sides of up to 32,767.
        markers: Integers, of which the nonzero ones are the labels to spread.
        mask: If given, only its nonzero pixels are flooded.
        connectivity: How many neighbours a pixel has, 4 or 8.

    Returns:
        int32, with 0 where no marker reaches. Of equal values, those nearer a marker flood first.
    """
    call = _Call("watershed", "image", image)
    relief, sources = call.image("image", image, list(_GREY)), call.labels("markers", markers)
    allowed = None if mask is None else call.mask("mask", mask)
    labels, depth = call.new(np.int32), _GREY[relief.layout.dtype.name] + "32u"
    images = *relief.rows, *sources.rows, *(allowed.rows if allowed else _NO_IMAGE), *labels.rows
    call.run_own("Watershed", depth, *images, call.roi, call.norm(connectivity))
    result: Array = labels.array
    return result
