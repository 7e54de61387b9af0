"""16-bit pictures of several channels, for which Pillow has no mode: it keeps 8 bits of each."""

from __future__ import annotations

import io
import struct
import zlib
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFile, ImageOps, TiffImagePlugin

_PNG_COLOUR_TYPES = {2: 4, 3: 2, 4: 6}
_OTHER_BYTE = {"16B": "16L", "16L": "16B", "16N": "16B" if np.little_endian else "16L"}


def is_deep(image: ImageFile.ImageFile) -> bool:
    """Of an image that is not yet loaded."""
    if len(image.getbands()) == 1:
        return False
    if isinstance(image, TiffImagePlugin.TiffImageFile):
        return 16 in image.tag_v2.get(TiffImagePlugin.BITSPERSAMPLE, ())
    if image.format == "PPM" and image.tile[0].codec_name != "raw":
        arguments: Any = image.tile[0].args
        return bool(arguments[-1] > 0xFF)  # the value of white
    return image.format == "PNG" and ";16" in _raw_mode(image.tile[0].args)


def decode(data: bytes) -> NDArray[np.uint16]:
    """Has Pillow decode it twice, the second time as if its bytes lay the other way round."""
    image = Image.open(io.BytesIO(data))
    raw_mode = _raw_mode(image.tile[0].args)
    if raw_mode == "LA;16B":
        return _decode_as(data, "RGBA").view(">u2").astype(np.uint16)
    bands, _, order = raw_mode.partition(";")
    is_planar = (
        image.format == "TIFF" and image.getexif().get(TiffImagePlugin.PLANAR_CONFIGURATION) == 2
    )
    if bands not in ("RGB", "RGBA", "RGBX") or order not in _OTHER_BYTE or is_planar:
        raise ValueError("16-bit colour can be read whole only from PNG and interleaved RGB TIFF")
    high, low = _decode_as(data, raw_mode), _decode_as(data, f"{bands};{_OTHER_BYTE[order]}")
    return (high.astype(np.uint16) << 8 | low).astype(np.uint16)


def _raw_mode(arguments: Any) -> str:
    return str(arguments if isinstance(arguments, str) else arguments[0])


def _decode_as(data: bytes, raw_mode: str) -> NDArray[np.uint8]:
    image = Image.open(io.BytesIO(data))
    image.tile = [
        tile._replace(args=(raw_mode, *tile.args[1:]) if isinstance(tile.args, tuple) else raw_mode)
        for tile in image.tile
    ]
    return np.array(ImageOps.exif_transpose(image))


def encode(pixels: NDArray[np.uint16], file_format: str, metadata: Mapping[str, Any]) -> bytes:
    profile, exif = metadata.get("icc_profile"), metadata.get("exif")
    return _png(pixels, profile, exif) if file_format == "PNG" else _tiff(pixels, profile)


def _png(pixels: NDArray[np.uint16], profile: bytes | None, exif: bytes | None) -> bytes:
    height, width, channels = pixels.shape
    rows = pixels.astype(">u2").view(np.uint8).reshape(height, -1)
    up_filter = 2  # Each row is stored as its difference from the one above.
    filtered = np.insert(np.diff(rows, axis=0, prepend=np.uint8(0)), 0, up_filter, axis=1)
    chunks = [
        b"IHDR" + struct.pack(">IIBBxxx", width, height, 16, _PNG_COLOUR_TYPES[channels]),
        *([b"iCCPprofile\0\0" + zlib.compress(profile)] if profile else []),
        *([b"eXIf" + exif.removeprefix(b"Exif\0\0")] if exif else []),
        b"IDAT" + zlib.compress(filtered.tobytes()),
        b"IEND",
    ]
    framed = (struct.pack(f">I{len(c)}sI", len(c) - 4, c, zlib.crc32(c)) for c in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def _tiff(pixels: NDArray[np.uint16], profile: bytes | None) -> bytes:
    height, width, channels = pixels.shape
    tags = TiffImagePlugin.ImageFileDirectory_v2(prefix=b"II")
    tags[TiffImagePlugin.IMAGEWIDTH] = width
    tags[TiffImagePlugin.IMAGELENGTH] = tags[TiffImagePlugin.ROWSPERSTRIP] = height
    tags[TiffImagePlugin.BITSPERSAMPLE] = (16,) * channels
    tags[TiffImagePlugin.SAMPLESPERPIXEL] = channels
    tags[TiffImagePlugin.COMPRESSION] = 1
    tags[TiffImagePlugin.PHOTOMETRIC_INTERPRETATION] = 2 if channels > 2 else 1
    tags[TiffImagePlugin.STRIPOFFSETS] = 0  # Pillow counts it from the directory's end.
    tags[TiffImagePlugin.STRIPBYTECOUNTS] = pixels.nbytes
    if channels != 3:
        tags[TiffImagePlugin.EXTRASAMPLES] = 2  # alpha, not premultiplied
    if profile:
        tags[TiffImagePlugin.ICCPROFILE] = profile
    file = io.BytesIO()
    tags.save(file)
    return file.getvalue() + pixels.astype("<u2").tobytes()
