"""The region functions as links of a chain."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from .. import _regions
from .pictures import Picture, Place

# Each function's images, of which the first is the one that passes along the chain.
REGION_IMAGES = {
    "distance_transform": ("mask",),
    "flood_fill": ("image",),
    "label": ("mask",),
    "region_stats": ("labels", "image"),
    "threshold_otsu": ("image",),
    "watershed": ("image", "markers", "mask"),
}


@dataclass(frozen=True)
class RegionStep:
    name: str
    arguments: Mapping[str, Any]  # all but the first image; the others are Pictures

    @property
    def is_measure(self) -> bool:
        return self.name in ("region_stats", "threshold_otsu")

    def measure(self, picture: Picture, place: Place) -> Any:
        if self.name == "threshold_otsu":
            return np.asarray(self._call(picture, place)).tolist()
        # It rearranges its results, which the command's arrays on the GPU cannot do.
        return {name: column.tolist() for name, column in self._call(picture, np.asarray).items()}

    def apply(self, picture: Picture, place: Place) -> Picture:
        return replace(picture, colour=self._call(picture, place))

    def _call(self, picture: Picture, place: Place) -> Any:
        given = {REGION_IMAGES[self.name][0]: picture, **self.arguments}
        arguments = {
            name: place(self._as_taken(name, value.colour)) if isinstance(value, Picture) else value
            for name, value in given.items()
        }
        return getattr(_regions, self.name)(**arguments)

    def _as_taken(self, name: str, pixels: Any) -> Any:
        """Converts on the host what the function would convert with its array's own library."""
        pixels = np.asarray(pixels)
        if name == "mask":
            return (pixels != 0).view(np.uint8)
        if name != "markers" or pixels.dtype.kind not in "iu":
            return pixels
        markers = pixels.astype(np.int32)
        if (markers != pixels).any():
            raise ValueError(f"{self.name}: markers has values that int32 cannot hold")
        return markers
