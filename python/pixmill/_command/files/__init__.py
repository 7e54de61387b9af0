"""Picture files. One is read as what it is or refused, and what is written can be read back."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from PIL import Image

from ..pictures import Picture, bands
from . import exif, others, png, tiff_reading, tiff_writing

# Pillow would write the others too, having dropped what they cannot hold.
_FORMATS_WITH_ALPHA = ("PNG", "WEBP", "AVIF", "TGA", "JPEG2000", "QOI")
# Pillow knows these suffixes, but has no pixels to give for them.
_NO_PICTURES = ("BUFR", "EPS", "GRIB", "HDF5", "MPEG", "PALM", "PDF", "WMF")


def read(path: Path) -> Iterator[Picture]:
    """Each page."""
    data = path.read_bytes()
    if data.startswith(tiff_reading.SIGNATURES):
        yield from tiff_reading.decode(data)
    else:
        yield png.decode(data) if data.startswith(png.SIGNATURE) else others.decode(data)


def has_pictures_suffix(path: Path) -> bool:
    return Image.registered_extensions().get(path.suffix.lower()) not in (None, *_NO_PICTURES)


def format_of(path: Path) -> str:
    name = Image.registered_extensions().get(path.suffix.lower(), "")
    if name not in Image.SAVE:
        raise ValueError(f"no picture format that can be written has the suffix of '{path.name}'")
    return name


def encode(pages: Sequence[Picture], file_format: str, quality: int) -> bytes:
    pages = list(map(_truly_described, pages))
    if file_format == "TIFF":
        return tiff_writing.encode(pages, quality)
    if len(pages) > 1:
        raise ValueError(f"{file_format} cannot hold its {len(pages)} pages; write TIFF")
    _check_fits(pages[0], file_format)
    if file_format == "PNG":
        return png.encode(pages[0])
    return others.encode(pages[0], file_format, quality)


def _truly_described(picture: Picture) -> Picture:
    metadata = picture.metadata
    # A profile describes one colour space, which reading CMYK or the chain may have left.
    space = b"RGB " if bands(picture.colour) > 2 else b"GRAY"
    if (metadata.icc_profile or b"")[16:20] != space:
        metadata = replace(metadata, icc_profile=None)
    if metadata.exif:
        metadata = replace(metadata, exif=exif.describing(metadata.exif, *picture.colour.shape[:2]))
    return replace(picture, metadata=metadata)


def _check_fits(picture: Picture, file_format: str) -> None:
    count, dtype = bands(picture.colour), picture.colour.dtype.name
    if count not in (1, 3):
        raise ValueError(f"{file_format} cannot hold {count} bands that are not alpha; write TIFF")
    if picture.alpha is not None and file_format not in _FORMATS_WITH_ALPHA:
        raise ValueError(
            f"{file_format} cannot hold alpha; write PNG or TIFF, or give --drop-alpha"
        )
    holds_16_bits = file_format == "PNG" or (file_format == "PPM" and count == 1)
    if dtype == "uint8" or (dtype == "uint16" and holds_16_bits):
        return
    if dtype == "uint16":
        advice = "write PNG or TIFF, or end the chain with scale(uint8)"
    else:
        widen = "" if dtype == "float32" else "convert(float32) | "
        advice = f"write TIFF, or end the chain with {widen}scale(uint8, min=BLACK, max=WHITE)"
    raise ValueError(f"{file_format} cannot hold {count}-channel {dtype}; {advice}")
