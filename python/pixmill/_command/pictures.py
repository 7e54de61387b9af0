"""A picture in memory: upright, with black at zero, and with its alpha apart."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

MOST_PIXELS = 2**30
_MOST_SAMPLES = 4 * MOST_PIXELS

# Puts an array where the ops are to run, or brings it back.
Place = Callable[[Any], Any]


@dataclass(frozen=True)
class Metadata:
    """What a file says besides its pixels. Each format writes what it has room for."""

    exif: bytes | None = None
    icc_profile: bytes | None = None
    dpi: tuple[float, float] | None = None
    is_lossless: bool = False  # of a WebP
    png_chunks: Sequence[tuple[bytes, bytes]] = ()
    tiff_options: Mapping[str, Any] = field(default_factory=dict)
    map_tags: Sequence[Any] = ()  # GeoTIFF's, which hold until the pixels move


@dataclass(frozen=True)
class Picture:
    colour: NDArray[Any]  # grey without an axis of channels, RGB, or any number of bands
    alpha: NDArray[Any] | None = None
    metadata: Metadata = field(default_factory=Metadata)

    @classmethod
    def split(cls, pixels: NDArray[Any], metadata: Metadata) -> Picture:
        """The last of two or four channels is alpha."""
        if bands(pixels) not in (2, 4):
            return cls(tight(pixels), None, metadata)
        return cls(tight(pixels[..., :-1]), tight(pixels[..., -1]), metadata)

    def placed(self, place: Place) -> Picture:
        alpha = None if self.alpha is None else place(self.alpha)
        return replace(self, colour=place(self.colour), alpha=alpha)

    def rearranged(self, move: Callable[[Any], Any]) -> Picture:
        """`move` is a NumPy function of the first two axes."""
        return self.placed(lambda pixels: tight(move(np.asarray(pixels)))).off_the_map()

    def off_the_map(self) -> Picture:
        return replace(self, metadata=replace(self.metadata, map_tags=()))

    def upright(self, orientation: object) -> Picture:
        """By EXIF's numbers, of which 1 and any that is unknown leave it as it is."""
        if orientation not in range(2, 9):
            return self
        rows = -1 if orientation in (3, 4, 6, 7) else 1
        columns = -1 if orientation in (2, 3, 7, 8) else 1
        flipped = self.rearranged(lambda pixels: pixels[::rows, ::columns])
        if orientation in (2, 3, 4):
            return flipped
        dpi = self.metadata.dpi
        metadata = replace(flipped.metadata, dpi=dpi and dpi[::-1])
        return replace(flipped.rearranged(lambda p: p.swapaxes(0, 1)), metadata=metadata)

    def joined(self) -> NDArray[Any]:
        """With alpha at the depth that the colours have come to."""
        if self.alpha is None:
            return self.colour
        if self.alpha.shape != self.colour.shape[:2]:
            raise ValueError("alpha cannot follow this change of size; give --drop-alpha")
        alpha, dtype = self.alpha, self.colour.dtype
        if alpha.dtype != dtype:
            alpha = narrowed(alpha * (white(dtype) / white(alpha.dtype)), dtype)
        return np.dstack([self.colour, alpha])


def check_size(height: int, width: int, band_count: int = 1) -> None:
    if height * width > MOST_PIXELS:
        raise ValueError(f"{width}×{height} is past the limit of {MOST_PIXELS:,} pixels")
    if height * width * band_count > _MOST_SAMPLES:
        raise ValueError(f"{band_count} such bands are past the limit of {_MOST_SAMPLES:,} samples")


def bands(pixels: Any) -> int:
    return int(pixels.shape[2]) if len(pixels.shape) == 3 else 1


def tight(pixels: NDArray[Any]) -> NDArray[Any]:
    """Contiguous, in this machine's byte order, and without an axis for a single band."""
    pixels = pixels[..., 0] if pixels.shape[2:] == (1,) else pixels
    return np.ascontiguousarray(pixels, pixels.dtype.newbyteorder("="))


def white(dtype: np.dtype[Any]) -> float:
    """It is opaque alpha too."""
    return int(np.iinfo(dtype).max) if dtype.kind in "iu" else 1.0


def narrowed(values: NDArray[Any], dtype: np.dtype[Any]) -> NDArray[Any]:
    """Floats as `dtype`, rounded to nearest and saturated."""
    if dtype.kind in "iu":
        limits = np.iinfo(dtype)
        values = np.clip(np.rint(values), limits.min, limits.max)
    return values.astype(dtype)


def stretched(pixels: NDArray[Any], bits: int) -> NDArray[Any]:
    """Unsigned samples of fewer bits than their dtype's, over its whole range."""
    pixels = pixels.view(np.uint8) if pixels.dtype == bool else pixels
    if pixels.dtype.kind != "u" or bits == 8 * pixels.itemsize:
        return pixels
    return narrowed(pixels * (white(pixels.dtype) / (2**bits - 1)), pixels.dtype)


def unweighted(colour: NDArray[Any], opacity: NDArray[Any], dtype: np.dtype[Any]) -> NDArray[Any]:
    """Colours that were multiplied by `opacity`, from 0 to 1, as they were before."""
    opacity = opacity[..., None] if colour.ndim == 3 else opacity
    return narrowed(colour / np.where(opacity > 0, opacity, np.inf), dtype)
