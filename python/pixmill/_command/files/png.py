"""PNG, by imagecodecs. Pillow keeps 8 bits of 16-bit colour, and fills missing rows with black."""

from __future__ import annotations

import io
import logging
import struct
import zlib
from collections.abc import Iterator
from dataclasses import replace

import imagecodecs
from PIL import PngImagePlugin

from ..pictures import Picture
from . import exif, others

SIGNATURE = b"\x89PNG\r\n\x1a\n"
_HEADER_END = len(SIGNATURE) + 25
_COLOUR_CHUNKS = (b"gAMA", b"cHRM", b"sRGB", b"cICP")
_TEXT_CHUNKS = (b"tEXt", b"zTXt", b"iTXt")
# These texts are tags in disguise, with the old size and orientation.
_STALE_TEXTS = (b"XML:com.adobe.xmp", b"Raw profile type")
_INCHES_IN_A_METRE = 1 / 0.0254

# libpng remarks on harmless things, such as interlacing.
logging.getLogger("imagecodecs").setLevel(logging.ERROR)


def decode(data: bytes) -> Picture:
    header = others.open_still(data)
    try:
        pixels = imagecodecs.png_decode(data)
    except imagecodecs.PngError as error:
        raise ValueError(f"image file is truncated or damaged: {error}") from None
    kept = []
    for kind, content in _chunks(data):
        if kind == b"eXIf":  # Pillow has not seen one that follows the pixels.
            header.info["exif"] = b"Exif\0\0" + content
        elif kind in _COLOUR_CHUNKS + _TEXT_CHUNKS and not content.startswith(_STALE_TEXTS):
            kept.append((kind, content))
    metadata = replace(others.metadata_of(header), png_chunks=kept)
    return Picture.split(pixels, metadata).upright(exif.orientation(header))


def _chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    """All but the pixels'."""
    start, kind = len(SIGNATURE), b""
    while kind != b"IEND" and start + 8 <= len(data):
        length, kind = struct.unpack_from(">I4s", data, start)
        if kind != b"IDAT":
            yield kind, data[start + 8 : start + 8 + length]
        start += length + 12


def encode(picture: Picture) -> bytes:
    metadata = picture.metadata
    chunks = list(metadata.png_chunks)
    if metadata.icc_profile:
        chunks.append((b"iCCP", b"profile\0\0" + zlib.compress(metadata.icc_profile)))
    if metadata.dpi:
        x, y = (round(dots * _INCHES_IN_A_METRE) for dots in metadata.dpi)
        chunks.append((b"pHYs", struct.pack(">IIB", x, y, 1)))
    if metadata.exif:
        chunks.append((b"eXIf", metadata.exif.removeprefix(b"Exif\0\0")))
    framed = io.BytesIO()
    for kind, content in chunks:
        PngImagePlugin.putchunk(framed, kind, content)
    plain = bytes(imagecodecs.png_encode(picture.joined()))
    return plain[:_HEADER_END] + framed.getvalue() + plain[_HEADER_END:]
