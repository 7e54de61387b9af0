"""Reads TIFF. tifffile gives the samples as they are stored, and leaves their meaning to us."""

from __future__ import annotations

import io
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PIL.ExifTags import Base as Tag
from tifffile import (
    COMPRESSION,
    EXTRASAMPLE,
    PHOTOMETRIC,
    RESUNIT,
    TiffFile,
    TiffPage,
)

from ..pictures import (
    Metadata,
    Picture,
    bands,
    check_size,
    narrowed,
    stretched,
    tight,
    unweighted,
    white,
)
from . import exif, others

SIGNATURES = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")

_COLOUR_BANDS = {
    PHOTOMETRIC.MINISWHITE: 1,
    PHOTOMETRIC.MINISBLACK: 1,
    PHOTOMETRIC.PALETTE: 1,
    PHOTOMETRIC.MASK: 1,
    PHOTOMETRIC.RGB: 3,
    PHOTOMETRIC.YCBCR: 3,
    PHOTOMETRIC.SEPARATED: 4,
}
_ALPHAS = (EXTRASAMPLE.ASSOCALPHA, EXTRASAMPLE.UNASSALPHA)
UNITS_IN_AN_INCH: dict[int, float] = {RESUNIT.INCH: 1.0, RESUNIT.CENTIMETER: 2.54}
_MAP_TAGS = (33550, 33922, 34264, 34735, 34736, 34737, 42112, 42113)


def decode(data: bytes) -> Iterator[Picture]:
    """Each page, without its overviews."""
    with _refusing_damage(logging.ERROR):
        file = TiffFile(io.BytesIO(data))
        every = [page.aspage() for page in file.pages]
    # Other programs leave descriptions behind that no longer fit, and those do no harm.
    with _refusing_damage(logging.CRITICAL):
        has_hidden_planes = len(every) == 1 and any(s.size > every[0].size for s in file.series)
    pages = [page for page in every if not page.is_reduced] or every[:1]
    if not pages:
        raise ValueError("the TIFF is damaged: it has no page")
    if has_hidden_planes:
        raise ValueError("its planes are not stored as pages, so all but one would be lost")
    for page, following in zip(pages, [*pages[1:], None], strict=True):
        if page is pages[0] or not page.is_mask:
            picture = _picture(page, data)
            if following is not None and following.is_mask:
                picture = replace(picture, alpha=_picture(following, data).colour)
            yield picture


@contextmanager
def _refusing_damage(level: int) -> Iterator[None]:
    """tifffile logs a lost page or strip, and goes on."""

    def refuse(record: logging.LogRecord) -> bool:
        if record.levelno >= level:
            causes.append(record.getMessage().rpartition("> ")[2])
        return False

    causes: list[str] = []
    logging.getLogger("tifffile").addFilter(refuse)
    try:
        yield
    except MemoryError:
        raise
    except Exception as error:  # Each codec has its own kind.
        causes.append(str(error))
    finally:
        logging.getLogger("tifffile").removeFilter(refuse)
    if causes:
        raise ValueError(f"the TIFF is damaged or of an unknown kind: {causes[0]}")


def _picture(page: TiffPage, data: bytes) -> Picture:
    check_size(page.imagelength, page.imagewidth, page.samplesperpixel)
    if page.imagedepth > 1:
        raise ValueError("it is a volume, of which all planes but one would be lost")
    if any(sum(span) > len(data) for span in zip(page.dataoffsets, page.databytecounts)):  # noqa: B905
        raise ValueError("image file is truncated")
    is_coded_colour = page.photometric == PHOTOMETRIC.CIELAB or (
        page.photometric == PHOTOMETRIC.YCBCR and page.compression != COMPRESSION.JPEG
    )
    if is_coded_colour and page.bitspersample == 8 and page.samplesperpixel == 3:
        image = Image.open(io.BytesIO(data))
        image.seek(page.index)
        return Picture(others.pixels_of(image), None, _metadata(page))  # Pillow turns it upright.
    if is_coded_colour or page.photometric not in _COLOUR_BANDS:
        space = getattr(page.photometric, "name", page.photometric)
        raise ValueError(f"its colour space, {space}, cannot be read at this depth")
    colour, alpha = _meaning(page, _samples(page))
    return Picture(colour, alpha, _metadata(page)).upright(page.tags.valueof("Orientation"))


def _samples(page: TiffPage) -> NDArray[Any]:
    """As (height, width, bands), whether they were stored in planes or not."""
    with _refusing_damage(logging.WARNING):
        stored = page.asarray(squeeze=False)
    if not stored.size or not isinstance(page.bitspersample, int):
        raise ValueError("it has no pixels, or bands of different depths")
    return np.moveaxis(stored[:, 0], 0, -1).reshape(page.imagelength, page.imagewidth, -1)


def _meaning(page: TiffPage, samples: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any] | None]:
    """The colours, with any further bands after them, and alpha."""
    count = _COLOUR_BANDS[PHOTOMETRIC(page.photometric)]
    if bands(samples) < count:
        raise ValueError(f"the TIFF is damaged: its colours need {count} bands")
    colour = _colours(page, samples[..., :count])
    extras = list(np.moveaxis(stretched(samples[..., count:], page.bitspersample), 2, 0))
    kinds = list(page.extrasamples[: len(extras)])
    # OpenCV writes RGBA without saying what the fourth band is.
    if not kinds and (count, len(extras)) == (3, 1):
        kinds = [EXTRASAMPLE.UNASSALPHA]
    alpha = None
    if (place := next((i for i, kind in enumerate(kinds) if kind in _ALPHAS), None)) is not None:
        alpha = tight(extras.pop(place))
        if kinds[place] == EXTRASAMPLE.ASSOCALPHA:
            colour = unweighted(colour, alpha / white(alpha.dtype), colour.dtype)
    return tight(np.dstack([colour, *extras]) if extras else colour), alpha


def _colours(page: TiffPage, samples: NDArray[Any]) -> NDArray[Any]:
    if page.photometric == PHOTOMETRIC.PALETTE:
        if page.colormap is None:
            raise ValueError("the TIFF is damaged: its palette is missing")
        # Some writers give 8 bits where 16 are due.
        palette = page.colormap.T >> (8 if page.colormap.max() > 0xFF else 0)
        return np.take(palette.astype(np.uint8), samples[..., 0], axis=0)
    samples = stretched(samples, page.bitspersample)
    top = white(samples.dtype)
    if page.photometric == PHOTOMETRIC.MINISWHITE:
        return ~samples if samples.dtype.kind in "iu" else top - samples
    if page.photometric == PHOTOMETRIC.SEPARATED:
        light = 1 - samples / top
        return narrowed(light[..., :3] * light[..., 3:] * top, samples.dtype)
    return samples


def _metadata(page: TiffPage) -> Metadata:
    texts = {tag: page.tags.valueof(tag) for tag in exif.TEXT_TAGS}
    if page.is_imagej or page.is_ome or page.is_shaped:
        del texts[Tag.ImageDescription]  # It gives the old file's sizes and layout.
    options: dict[str, Any] = {
        "compression": page.compression,
        "predictor": page.predictor > 1,
        "bitspersample": page.bitspersample,
        "is_grey": page.photometric in (PHOTOMETRIC.MINISBLACK, PHOTOMETRIC.MINISWHITE)
        and page.samplesperpixel > 2,
    }
    dpi, (x, y) = None, page.resolution
    if "XResolution" in page.tags and min(x, y) > 0 and page.resolutionunit in list(RESUNIT):
        options["resolutionunit"] = page.resolutionunit
        options["resolution"] = x, y
        if units := UNITS_IN_AN_INCH.get(page.resolutionunit):
            dpi = x * units, y * units
    return Metadata(
        exif.of_texts({t: text.encode() for t, text in texts.items() if isinstance(text, str)}),
        page.iccprofile,
        dpi,
        tiff_options=options,
        map_tags=[
            (t.code, t.dtype, t.count, t.value, False) for t in page.tags if t.code in _MAP_TAGS
        ],
    )
