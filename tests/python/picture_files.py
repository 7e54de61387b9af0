"""Picture files, written and read without pixmill."""

import struct
import zlib
from pathlib import Path

import numpy as np
from PIL import Image


def save(name, pixels, **options):
    Image.fromarray(pixels).save(name, **options)


def load(name):
    return np.asarray(Image.open(name))


def files():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def write_png(name, pixels, size=None, bits=None, **chunks):
    """`size` and `bits` are what its header claims, and `pixels` what its rows hold."""
    height, width = size or pixels.shape[:2]
    colour_type = 2 if pixels.ndim == 3 else 0
    header = struct.pack(">IIBBxxx", width, height, bits or 8 * pixels.itemsize, colour_type)
    rows = b"".join(b"\0" + row.astype(row.dtype.newbyteorder(">")).tobytes() for row in pixels)
    chunks = {"IHDR": header, **chunks, "IDAT": zlib.compress(rows), "IEND": b""}
    named = (kind.encode() + content for kind, content in chunks.items())
    framed = (struct.pack(f">I{len(c)}sI", len(c) - 4, c, zlib.crc32(c)) for c in named)
    Path(name).write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(framed))
