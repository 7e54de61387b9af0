"""Picture files as upright arrays, and back."""

from __future__ import annotations

import io
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from . import deep_colour

# Pillow's own limit would refuse a 200-megapixel photograph.
Image.MAX_IMAGE_PIXELS = 2**30

# Puts an array where the ops are to run, or brings it back.
Place = Callable[[Any], Any]

_GREY_MODES = ("1", "L", "LA", "La")
_WIDE_MODES = ("I", "F", "I;16", "I;16L", "I;16B", "I;16N")
# Pillow would write the others too, having dropped what they cannot hold.
_FORMATS_WITH_ALPHA = ("PNG", "TIFF", "WEBP", "AVIF", "TGA", "JPEG2000", "QOI")
_FORMATS_BY_DTYPE = {"uint16": ("PNG", "TIFF"), "int32": ("TIFF",), "float32": ("TIFF",)}
_KEPT = ("exif", "icc_profile", "dpi")


@dataclass(frozen=True)
class Picture:
    colour: NDArray[Any]  # grey without an axis of channels, or RGB
    alpha: NDArray[Any] | None = None
    metadata: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def split(cls, pixels: NDArray[Any], **metadata: Any) -> Picture:
        channels = pixels.shape[2] if pixels.ndim == 3 else 1
        if channels not in (2, 4):
            return cls(np.ascontiguousarray(pixels), None, metadata)
        colour = pixels[..., 0] if channels == 2 else pixels[..., :3]
        return cls(np.ascontiguousarray(colour), np.ascontiguousarray(pixels[..., -1]), metadata)

    def placed(self, place: Place) -> Picture:
        alpha = None if self.alpha is None else place(self.alpha)
        return replace(self, colour=place(self.colour), alpha=alpha)

    def joined(self) -> NDArray[Any]:
        """With alpha at the depth that the colours have come to."""
        if self.alpha is None:
            return self.colour
        if self.alpha.shape != self.colour.shape[:2]:
            raise ValueError("alpha cannot follow this change of size; give --drop-alpha")
        alpha, dtype = self.alpha, self.colour.dtype
        if alpha.dtype != dtype and dtype.kind == "u":
            alpha = np.rint(alpha * (np.iinfo(dtype).max / np.iinfo(alpha.dtype).max))
        return np.dstack([self.colour, alpha.astype(dtype)])


def read(path: Path) -> Picture:
    data = path.read_bytes()
    try:
        return _decode(data)
    except UnidentifiedImageError:
        raise ValueError("not a picture in a known format") from None


def _decode(data: bytes) -> Picture:
    image = Image.open(io.BytesIO(data))
    # A camera's JPEG may carry previews, which count as frames.
    if getattr(image, "n_frames", 1) > 1 and image.format != "MPO":
        raise ValueError("it has several frames, of which all but one would be lost")
    is_deep = deep_colour.is_deep(image)
    ImageOps.exif_transpose(image, in_place=True)
    pixels = deep_colour.decode(data) if is_deep else _pixels(image)
    if pixels.dtype == np.uint16 and "transparency" in image.info:
        is_clear = (np.atleast_3d(pixels) == image.info["transparency"]).all(axis=2)
        pixels = np.dstack([pixels, np.where(is_clear, 0, 0xFFFF).astype(np.uint16)])
    return Picture.split(pixels, **{key: image.info[key] for key in _KEPT if key in image.info})


def _pixels(image: Image.Image) -> NDArray[Any]:
    if (image.format, image.mode) == ("PPM", "I"):  # Pillow widens a PGM's 16 bits.
        return np.asarray(image, np.uint16)
    if image.mode in _WIDE_MODES:
        pixels = np.asarray(image)
        return pixels.astype(pixels.dtype.newbyteorder("="))
    mode = "L" if image.mode in _GREY_MODES else "RGB"
    return np.asarray(image.convert(f"{mode}A" if image.has_transparency_data else mode))


def format_of(path: Path) -> str:
    name = Image.registered_extensions().get(path.suffix.lower(), "")
    if name not in Image.SAVE:
        raise ValueError(f"no picture format that can be written has the suffix of '{path.name}'")
    return name


def encode(picture: Picture, file_format: str, quality: int) -> bytes:
    pixels = picture.joined()
    channels = pixels.shape[2] if pixels.ndim == 3 else 1
    _check_fits(pixels.dtype.name, channels, file_format)
    metadata = dict(picture.metadata)
    # A profile describes one colour space, which reading CMYK or the chain may have left.
    if (metadata.get("icc_profile") or b"")[16:20] != (b"RGB " if channels > 2 else b"GRAY"):
        metadata.pop("icc_profile", None)
    if pixels.dtype == np.uint16 and channels > 1:
        return deep_colour.encode(pixels, file_format, metadata)
    file = io.BytesIO()
    lossy = {} if file_format == "TIFF" else {"quality": quality}
    Image.fromarray(pixels).save(file, file_format, **metadata, **lossy)
    return file.getvalue()


def _check_fits(dtype: str, channels: int, file_format: str) -> None:
    if channels in (2, 4) and file_format not in _FORMATS_WITH_ALPHA:
        raise ValueError(
            f"{file_format} cannot hold alpha; write PNG or TIFF, or give --drop-alpha"
        )
    formats = _FORMATS_BY_DTYPE.get(dtype, ()) if channels == 1 or dtype == "uint16" else ()
    if dtype != "uint8" and file_format not in formats:
        other = f"write {' or '.join(formats)}, or " if formats else ""
        advice = f"{other}end the chain with scale(uint8) or convert(uint8)"
        raise ValueError(f"{file_format} cannot hold {channels}-channel {dtype}; {advice}")
