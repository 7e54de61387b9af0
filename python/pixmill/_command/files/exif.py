"""EXIF tags, which must describe the result and not the file that they came from."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from PIL import ExifTags, Image
from PIL.ExifTags import Base as Tag

# The words about a picture, which TIFF holds under the same numbers.
TEXT_TAGS = (
    Tag.DocumentName,
    Tag.ImageDescription,
    Tag.Make,
    Tag.Model,
    Tag.PageName,
    Tag.Software,
    Tag.DateTime,
    Tag.Artist,
    Tag.Copyright,
)
_STORAGE_TAGS = (
    Tag.Orientation,
    Tag.BitsPerSample,
    Tag.Compression,
    Tag.PhotometricInterpretation,
    Tag.SamplesPerPixel,
    Tag.PlanarConfiguration,
    Tag.StripOffsets,
    Tag.RowsPerStrip,
    Tag.StripByteCounts,
)


def describing(data: bytes, height: int, width: int) -> bytes | None:
    """For an upright picture of this size. The thumbnail, which shows the old one, is left out."""
    with _naming_damage():
        tags = _load(data)
        for tag in _STORAGE_TAGS:
            tags.pop(tag, None)
        camera = tags.get_ifd(ExifTags.IFD.Exif) if ExifTags.IFD.Exif in tags else {}
        for directory, tag, side in [
            (tags, Tag.ImageWidth, width),
            (tags, Tag.ImageLength, height),
            (camera, Tag.ExifImageWidth, width),
            (camera, Tag.ExifImageHeight, height),
        ]:
            if tag in directory:
                directory[tag] = side
        # Pillow would write each letter beyond ASCII as a question mark, but leaves bytes alone.
        tags.update(texts(data))
        return tags.tobytes() if tags else None


def texts(data: bytes | None) -> dict[int, bytes]:
    """Pillow reads each byte as a Latin-1 letter, whatever the writer meant."""
    tags = _load(data or b"")
    return {t: tags[t].encode("latin-1") for t in TEXT_TAGS if isinstance(tags.get(t), str)}


def of_texts(texts: dict[int, bytes]) -> bytes | None:
    tags = Image.Exif()
    tags.update(texts)
    return tags.tobytes() if texts else None


def orientation(image: Image.Image) -> object:
    with _naming_damage():
        # A PNG's own method would decode the pixels a second time.
        return Image.Image.getexif(image).get(Tag.Orientation)


def _load(data: bytes) -> Image.Exif:
    tags = Image.Exif()
    tags.load(data)
    return tags


@contextmanager
def _naming_damage() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Pillow raises every kind.
        raise ValueError(f"its EXIF tags are damaged: {error}") from None
