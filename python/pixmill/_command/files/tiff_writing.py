"""Writes TIFF, by tifffile."""

from __future__ import annotations

import io
from collections.abc import Sequence
from typing import Any

import numpy as np
from PIL.ExifTags import Base as Tag
from tifffile import COMPRESSION, EXTRASAMPLE, PHOTOMETRIC, RESUNIT, TiffWriter

from ..pictures import Metadata, Picture, bands, narrowed
from . import exif
from .tiff_reading import UNITS_IN_AN_INCH

# Those that hold any samples whole.
_GENERAL_COMPRESSIONS = ("NONE", "LZW", "PACKBITS", "DEFLATE", "ADOBE_DEFLATE", "LZMA", "ZSTD")
# A plain TIFF's offsets end at 4 GiB, and LZW may enlarge noise by half.
_MOST_PLAIN_BYTES = 2**31


def encode(pages: Sequence[Picture], quality: int) -> bytes:
    file = io.BytesIO()
    is_big = sum(page.colour.nbytes for page in pages) > _MOST_PLAIN_BYTES
    with TiffWriter(file, bigtiff=is_big) as writer:
        for page in pages:
            _write(writer, page, quality)
    return file.getvalue()


def _write(writer: TiffWriter, picture: Picture, quality: int) -> None:
    metadata, count = picture.metadata, bands(picture.colour)
    is_rgb = count >= 3 and not metadata.tiff_options.get("is_grey")
    extras = [EXTRASAMPLE.UNSPECIFIED] * (count - (3 if is_rgb else 1))
    extras += [] if picture.alpha is None else [EXTRASAMPLE.UNASSALPHA]
    pixels, storage = _storage(picture, quality, has_extras=bool(extras))
    texts = exif.texts(metadata.exif)
    writer.write(
        pixels,
        photometric=PHOTOMETRIC.RGB if is_rgb else PHOTOMETRIC.MINISBLACK,
        planarconfig="contig" if pixels.ndim == 3 else None,
        extrasamples=extras,
        iccprofile=metadata.icc_profile,
        description=texts.pop(Tag.ImageDescription, None),
        software=texts.pop(Tag.Software, False),
        extratags=[
            *((tag, "s", 0, text, False) for tag, text in texts.items()),
            *metadata.map_tags,
        ],
        metadata=None,
        **storage,
        **_resolution(metadata),
    )


def _storage(picture: Picture, quality: int, has_extras: bool) -> tuple[Any, dict[str, Any]]:
    """The source's depth and compression, where they can hold the result."""
    pixels, source = picture.joined(), picture.metadata.tiff_options
    bits, compression = source.get("bitspersample", 8), source.get("compression", COMPRESSION.NONE)
    if pixels.dtype == np.uint16 and 8 < bits < 16:
        # tifffile cannot compress samples that straddle bytes.
        return narrowed(pixels * ((2**bits - 1) / 0xFFFF), pixels.dtype), {"bitspersample": bits}
    if compression == COMPRESSION.JPEG and pixels.dtype == np.uint8 and not has_extras:
        return pixels, {"compression": compression, "compressionargs": {"level": quality}}
    if COMPRESSION(compression).name not in _GENERAL_COMPRESSIONS:
        compression = COMPRESSION.ADOBE_DEFLATE
    if bits == 1 and pixels.ndim == 2 and pixels.dtype == np.uint8 and not (pixels % 0xFF).any():
        return pixels.astype(bool), {"compression": compression}
    predicts = source.get("predictor") and compression != COMPRESSION.NONE and pixels.itemsize <= 4
    return pixels, {"compression": compression, "predictor": bool(predicts)}


def _resolution(metadata: Metadata) -> dict[str, Any]:
    unit = metadata.tiff_options.get("resolutionunit", RESUNIT.INCH)
    if metadata.dpi is None:
        resolution = metadata.tiff_options.get("resolution")
        return {"resolution": resolution, "resolutionunit": unit} if resolution else {}
    x, y = (dots / UNITS_IN_AN_INCH[unit] for dots in metadata.dpi)
    return {"resolution": (x, y), "resolutionunit": unit}
