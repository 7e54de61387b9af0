"""Every format but PNG and TIFF, by Pillow."""

from __future__ import annotations

import io
import warnings
from dataclasses import replace
from typing import Any

import imagecodecs
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFile, UnidentifiedImageError

from ..pictures import MOST_PIXELS, Metadata, Picture, check_size, stretched
from . import exif

# Pillow warns at this many, and refuses twice as many.
Image.MAX_IMAGE_PIXELS = MOST_PIXELS

_GREY_MODES = ("1", "L", "LA", "La")
_WIDE_MODES = ("I", "F", "I;16", "I;16L", "I;16B", "I;16N")
# These are for printers and viewers, and no picture library reads them.
_DOCUMENTS = ("PDF", "EPS")


def open_still(data: bytes) -> ImageFile.ImageFile:
    """Its pixels are not yet decoded."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", Image.DecompressionBombWarning)
            image = Image.open(io.BytesIO(data))
    except UnidentifiedImageError:
        raise ValueError("not a picture in a known format") from None
    except Image.DecompressionBombError:
        raise ValueError(f"it is past the limit of {MOST_PIXELS:,} pixels") from None
    check_size(image.height, image.width)
    # A camera's JPEG may carry previews, which count as frames.
    if getattr(image, "n_frames", 1) > 1 and image.format != "MPO":
        raise ValueError("it has several frames, of which all but one would be lost")
    return image


def decode(data: bytes) -> Picture:
    image = open_still(data)
    deep = _deep_pixels(image, data)
    pixels = pixels_of(image) if deep is None else deep
    is_lossless = image.format == "WEBP" and b"VP8L" in data and b"VP8 " not in data
    metadata = replace(metadata_of(image), is_lossless=is_lossless)
    return Picture.split(pixels, metadata).upright(exif.orientation(image))


def metadata_of(image: Image.Image) -> Metadata:
    x, y = map(float, image.info.get("dpi", (0, 0)))
    dpi = (x, y) if x > 0 and y > 0 else None
    return Metadata(image.info.get("exif"), image.info.get("icc_profile"), dpi)


def pixels_of(image: Image.Image) -> NDArray[Any]:
    if image.format == "PPM" and image.mode == "I":
        return np.asarray(image).astype(np.uint16)
    if image.mode in _WIDE_MODES:
        return np.asarray(image)
    mode = "L" if image.mode in _GREY_MODES else "RGB"
    return np.asarray(image.convert(f"{mode}A" if image.has_transparency_data else mode))


def _deep_pixels(image: ImageFile.ImageFile, data: bytes) -> NDArray[Any] | None:
    """Those of which Pillow would keep 8 bits, or lose the sign."""
    if image.format == "JPEG2000":
        first_band = data[data.index(b"\xff\x4f\xff\x51") + 42]
        if first_band >= 8:  # It holds the bits less one, and the sign on top.
            return stretched(imagecodecs.jpeg2k_decode(data), first_band % 128 + 1)
    elif image.format == "AVIF":
        flags = data[data.index(b"av1C") + 6]
        if flags & 0x40:
            return stretched(imagecodecs.avif_decode(data), 12 if flags & 0x20 else 10)
    elif image.format == "PPM" and image.mode == "RGB" and image.tile[0].codec_name != "raw":
        arguments: Any = image.tile[0].args
        if arguments[-1] > 0xFF:  # the value of white
            raise ValueError("16-bit colour cannot be read whole from PPM")
    elif image.format == "SGI" and data[3] > 1:  # the bytes in a sample
        raise ValueError("16 bits cannot be read whole from SGI")
    return None


def encode(picture: Picture, file_format: str, quality: int) -> bytes:
    metadata, file = picture.metadata, io.BytesIO()
    options = {
        "exif": metadata.exif,
        "icc_profile": metadata.icc_profile,
        "dpi": metadata.dpi,
        "quality": quality,
        "lossless": metadata.is_lossless,
        "exact": metadata.is_lossless,
    }
    image = Image.fromarray(picture.joined())
    image.save(file, file_format, **{name: value for name, value in options.items() if value})
    if file_format not in _DOCUMENTS and _size_read_back(file) != image.size:
        size = f"{image.width}×{image.height}"
        raise ValueError(f"{file_format} cannot hold a picture of {size}; write PNG or TIFF")
    return file.getvalue()


def _size_read_back(file: io.BytesIO) -> tuple[int, int] | None:
    """Pillow fits an icon to sizes of its own choice, without a word."""
    try:
        return Image.open(file).size
    except UnidentifiedImageError:
        return None
