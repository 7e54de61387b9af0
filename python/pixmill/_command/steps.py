"""What each link of a chain does to a picture, whatever its bands, depth and alpha."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from .. import _operations
from .._catalogue import IMAGE_ROLES, Operation
from .._shapes import given_size
from .pictures import Picture, Place, bands, check_size, narrowed, tight, unweighted, white

# These do no arithmetic, so they can move the bytes of any sample.
_REARRANGING = ("copy", "mirror", "transpose", "copy_replicate_border", "copy_wrap_border")
_TO_GREY = ("rgb_to_gray", "color_to_gray")


@dataclass(frozen=True)
class Crop:
    """Keeps a rectangle, in a chain of `pixmill apply`. In Python, take a slice."""

    top: int
    left: int
    height: int
    width: int

    def __post_init__(self) -> None:
        are_whole = all(type(number) is int for number in vars(self).values())
        if not are_whole or min(self.top, self.left) < 0 or min(self.height, self.width) < 1:
            raise ValueError("crop: top and left are whole numbers from 0, height and width from 1")

    def apply(self, picture: Picture, place: Place) -> Picture:
        bottom, right = self.top + self.height, self.left + self.width
        height, width = picture.colour.shape[:2]
        if bottom > height or right > width:
            needed = f"{bottom} rows and {right} columns"
            raise ValueError(f"crop: it needs {needed}, and there are {height} and {width}")
        return picture.rearranged(lambda p: p[self.top : bottom, self.left : right]).placed(place)


@dataclass(frozen=True)
class Step:
    operation: Operation
    arguments: Mapping[str, Any]  # all but the first image; the others are Pictures
    expands: bool = False  # whether a rotation keeps the whole picture

    @property
    def name(self) -> str:
        return self.operation.name

    @property
    def is_measure(self) -> bool:
        return self.operation.variants[0].outputs[0].role not in IMAGE_ROLES

    def measure(self, picture: Picture, place: Place) -> Any:
        """Numbers, in lists."""
        found = self._call(picture.colour, place)
        if isinstance(found, tuple):
            return [np.asarray(part).tolist() for part in found]
        return np.asarray(found).tolist()

    def apply(self, picture: Picture, place: Place) -> Picture:
        """Alpha moves with its pixels, and is otherwise left alone."""
        if self._is_already_so(picture):
            return picture
        if self.expands:
            return self._rotate_whole(picture, place)
        if self.arguments.get("shape") is not None:
            check_size(*given_size(self.arguments["shape"], picture.colour.shape[:2]))
        if picture.alpha is not None and self._needs_alpha:
            pixels = self._call(place(picture.placed(np.asarray).joined()), place)
            return Picture.split(np.asarray(pixels), picture.metadata).placed(place)
        if not self.operation.moves_pixels:
            return replace(picture, colour=self._run(picture.colour, place))
        if picture.alpha is None:
            return replace(picture, colour=self._run(picture.colour, place)).off_the_map()
        return self._move_with_alpha(picture, place).off_the_map()

    def _is_already_so(self, picture: Picture) -> bool:
        """So one chain serves a folder of pictures of several kinds."""
        name, count = self.operation.name, bands(picture.colour)
        if name in ("scale", "convert") and not self.arguments.keys() - {"dtype", "rounding"}:
            return bool(np.dtype(self.arguments["dtype"]) == picture.colour.dtype)
        if name == "dup":
            return count == 3 and self.arguments.get("channels", 3) == 3
        return name in _TO_GREY and count == 1

    def _rotate_whole(self, picture: Picture, place: Place) -> Picture:
        turns, rest = divmod(self.arguments["angle"], 90)
        if not rest:
            return picture.rearranged(lambda pixels: np.rot90(pixels, int(turns))).placed(place)
        angle = math.radians(self.arguments["angle"])
        cos, sin = abs(math.cos(angle)), abs(math.sin(angle))
        height, width = picture.colour.shape[:2]
        shape = math.ceil(height * cos + width * sin), math.ceil(width * cos + height * sin)
        return Step(self.operation, {**self.arguments, "shape": shape}).apply(picture, place)

    def _move_with_alpha(self, picture: Picture, place: Place) -> Picture:
        """Colours mix by their opacity, or those of clear pixels would show as a fringe."""
        alpha = np.asarray(picture.alpha)
        opaque = white(alpha.dtype)
        mixes = self.operation.name not in (*_REARRANGING, "copy_const_border")
        if mixes and self.arguments.get("interpolation") != "nearest" and alpha.min() < opaque:
            colour = np.asarray(picture.colour)
            opacity = (alpha / opaque).astype(np.result_type(colour, np.float32))
            weighted = colour * (opacity[..., None] if colour.ndim == 3 else opacity)
            weighted = np.asarray(self._run(place(weighted), place))
            opacity = np.asarray(self._filling_with(1)._run(place(opacity), place))
            alpha = narrowed(np.clip(opacity, 0, 1) * opaque, alpha.dtype)
            colour = unweighted(weighted, opacity, colour.dtype)
            return replace(picture, colour=colour, alpha=alpha).placed(place)
        moved = self._filling_with(opaque)._run(picture.alpha, place)
        return replace(picture, colour=self._run(picture.colour, place), alpha=moved)

    def _filling_with(self, opaque: float) -> Step:
        """A border of a given colour is opaque."""
        fills = dict.fromkeys(self.arguments.keys() & {"value", "fill"}, opaque)
        return replace(self, arguments={**self.arguments, **fills})

    def _run(self, pixels: Any, place: Place) -> Any:
        """Where the op has no variant for these pixels, it may have one for the same numbers."""
        name, counts = self.operation.name, self._band_counts(pixels.dtype)
        if (
            name == "convert"
            and self.arguments == {"dtype": "float32"}
            and pixels.dtype.kind != "c"
        ):
            return place(np.asarray(pixels).astype(np.float32))
        if bands(pixels) in counts:
            return self._call(pixels, place)
        if name in _REARRANGING or (name == "not_" and pixels.dtype.kind in "iu"):
            stored = np.atleast_3d(np.asarray(pixels)).view(np.uint8)
            return place(tight(self._band_by_band(stored, place).view(pixels.dtype)))
        if bands(pixels) not in counts and 1 in counts and self._treats_bands_alike:
            return place(self._band_by_band(np.asarray(pixels), place))
        if bands(pixels) == 1 and 1 not in counts and 3 in counts:
            pixels = place(np.dstack([np.asarray(pixels)] * 3))
        return self._call(pixels, place)

    def _band_by_band(self, pixels: Any, place: Place) -> Any:
        planes = (place(tight(plane)) for plane in np.moveaxis(pixels, 2, 0))
        return np.dstack([np.asarray(self._call(plane, place)) for plane in planes])

    def _call(self, pixels: Any, place: Place) -> Any:
        others = {
            name: place(value.joined() if self._needs_alpha else value.colour)
            for name, value in self.arguments.items()
            if isinstance(value, Picture)
        }
        return getattr(_operations, self.operation.name)(pixels, **{**self.arguments, **others})

    def _band_counts(self, dtype: np.dtype[Any]) -> set[int]:
        images = (variant.inputs[self.operation.images[0]] for variant in self.operation.variants)
        return {image.channels for image in images if image.dtype == dtype.name}

    @property
    def _treats_bands_alike(self) -> bool:
        return self.operation.moves_pixels or self.operation.variants[0].treats_channels_alike

    @property
    def _needs_alpha(self) -> bool:
        first = self.operation.images[0]
        return all(variant.inputs[first].channels in (2, 4) for variant in self.operation.variants)
