"""The command reads a picture as what it is, or refuses it, and others can read what it writes."""

import json
import struct
from pathlib import Path

import cv2
import imagecodecs
import numpy as np
import pytest
import tifffile
from numpy.testing import assert_allclose, assert_array_equal
from picture_files import files, load, save, write_png
from PIL import ExifTags, Image, ImageOps
from PIL.ExifTags import Base as Tag
from samples import noise

RGB = noise((12, 16, 3)) * 2
GREY = RGB[..., 0].copy()
DTYPES = ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", "f2", "f4", "f8", "c8"]


def page_of(name):
    return tifffile.TiffFile(name).pages[0]


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("shape", [(5, 7), (5, 7, 3)])
def test_every_sample_type_keeps_its_numbers(apply, dtype, shape):
    pixels = (np.arange(np.prod(shape)).reshape(shape) - 5).astype(dtype)
    photometric = "rgb" if len(shape) == 3 else "minisblack"
    tifffile.imwrite("a.tif", pixels, byteorder=">", compression="zlib", photometric=photometric)
    apply("copy | mirror(horizontal) | transpose", "a.tif", "--in-place")
    assert_array_equal(tifffile.imread("a.tif"), pixels[::-1].swapaxes(0, 1), strict=True)


@pytest.mark.parametrize(
    ("stored", "expected"),
    [
        (np.uint16([[0, 65535]]), [65535, 0]),
        (np.uint8([[0, 5]]), [255, 250]),
        ([[False, True]], [255, 0]),
    ],
)
def test_a_zero_that_is_white(apply, stored, expected):
    tifffile.imwrite("a.tif", np.array(stored), photometric="miniswhite")
    apply("copy", "a.tif", "-o", "b.png")
    assert load("b.png").tolist() == [expected]


@pytest.mark.parametrize("planes", ["contig", "separate"])
@pytest.mark.parametrize(
    ("photometric", "count"), [("rgb", 4), ("rgb", 6), ("minisblack", 2), ("minisblack", 3)]
)
def test_bands_that_are_not_alpha(apply, command, planes, photometric, count):
    pixels = noise((6, 8, count))
    extras = (0,) * (count - (3 if photometric == "rgb" else 1))
    stored = pixels if planes == "contig" else np.moveaxis(pixels, 2, 0)
    tifffile.imwrite(
        "a.tif", stored, photometric=photometric, planarconfig=planes, extrasamples=extras
    )
    apply("resize((12, 16), interpolation=nearest)", "a.tif", "-o", "b.tif")
    assert_array_equal(tifffile.imread("b.tif"), pixels.repeat(2, 0).repeat(2, 1))
    assert page_of("b.tif").extrasamples == extras
    if count != 3:
        assert f"cannot hold {count} bands" in command("apply", "copy", "a.tif", "-o", "b.png")[2]


def test_premultiplied_alpha(apply):
    tifffile.imwrite("a.tif", np.uint8([[[50, 20, 0, 51]]]), photometric="rgb", extrasamples=[1])
    apply("copy", "a.tif", "-o", "b.png")
    assert load("b.png").tolist() == [[[250, 100, 0, 51]]]


def test_a_mask_page_is_alpha(apply):
    with tifffile.TiffWriter("a.tif") as file:
        file.write(RGB)
        file.write(GREY > 99, subfiletype=4, photometric="mask")
    apply("copy", "a.tif", "-o", "b.png")
    assert_array_equal(load("b.png"), np.dstack([RGB, (GREY > 99) * 255]))


def test_twelve_bits_stay_twelve_and_their_white_is_white(apply):
    pixels = np.arange(4096, dtype=np.uint16).reshape(64, 64)
    tifffile.imwrite("a.tif", pixels, bitspersample=12)
    apply("not_", "a.tif", "-o", "b.tif")
    assert_array_equal(tifffile.imread("b.tif"), 4095 - pixels, strict=True)
    assert page_of("b.tif").bitspersample == 12
    apply("copy", "a.tif", "-o", "b.png")
    assert_array_equal(load("b.png") >> 4, pixels)


@pytest.mark.parametrize(
    ("mode", "compression"),
    [("P", "tiff_lzw"), ("1", "group4"), ("YCbCr", "tiff_lzw"), ("LAB", "raw"), ("RGB", "jpeg")],
)
def test_pillows_kinds_of_tiff(apply, mode, compression):
    Image.fromarray(RGB).convert(mode).save("a.tif", compression=compression)
    apply("copy", "a.tif", "-o", "b.png")
    expected = Image.open("a.tif").convert("L" if mode == "1" else "RGB")
    assert_allclose(load("b.png"), np.asarray(expected), atol=compression == "jpeg")
    apply("copy", "a.tif", "-o", "b.tif")
    assert Image.open("b.tif").mode == ("1" if mode == "1" else "RGB")
    assert Image.open("b.tif").load()


@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_orientation(apply, orientation):
    exif = Image.Exif()
    exif[Tag.Orientation] = orientation
    save("a.png", RGB, exif=exif)
    tifffile.imwrite("b.tif", RGB, extratags=[(Tag.Orientation, "H", 1, orientation, False)])
    apply("copy", "a.png", "b.tif", "-o", "out", "--format", "png")
    for name in ("out/a.png", "out/b.png"):
        assert_array_equal(load(name), np.asarray(ImageOps.exif_transpose(Image.open("a.png"))))


@pytest.mark.parametrize("suffix", ["tif", "jpg", "png", "webp"])
def test_tags_describe_the_result(apply, suffix):
    exif = Image.Exif()
    exif.update({Tag.ImageWidth: 16, Tag.ImageLength: 12, Tag.Artist: "Åsa".encode()})
    exif[ExifTags.IFD.Exif] = {Tag.ExifImageWidth: 16, Tag.ExifImageHeight: 12}
    save("a.jpg", RGB, exif=exif)
    apply("resize((6, 8))", "a.jpg", "-o", f"b.{suffix}")
    tags = Image.open(f"b.{suffix}").getexif()
    assert cv2.imread(f"b.{suffix}").shape == (6, 8, 3)
    assert (tags[Tag.ImageWidth], tags[Tag.ImageLength]) == (8, 6)
    assert tags[Tag.Artist].encode("latin-1").decode() == "Åsa"
    if suffix != "tif":
        assert tags.get_ifd(ExifTags.IFD.Exif) == {Tag.ExifImageWidth: 8, Tag.ExifImageHeight: 6}


def test_a_png_keeps_its_gamma_text_and_resolution(apply):
    chunks = {"gAMA": struct.pack(">I", 100000), "pHYs": struct.pack(">IIB", 3000, 4000, 1)}
    write_png("a.png", np.uint16(RGB), tEXt=b"Title\0Noise", **chunks)
    before = Image.open("a.png").info
    apply("not_", "a.png", "--in-place")
    assert Image.open("a.png").info == before
    assert (before["gamma"], before["Title"]) == (1, "Noise")


@pytest.mark.parametrize(
    ("stored", "bits", "shade", "expected"),
    [
        (np.uint8([[5, 6]]), 8, [5], [[5, 5, 5, 0], [6, 6, 6, 255]]),
        (np.uint8([[0x12]]), 4, [1], [[17, 17, 17, 0], [34, 34, 34, 255]]),
        (np.uint16([[5, 6]]), 16, [6], [[5, 5, 5, 65535], [6, 6, 6, 0]]),
        (np.uint8([[[1, 2, 3], [1, 2, 4]]]), 8, [1, 2, 3], [[3, 2, 1, 0], [4, 2, 1, 255]]),
    ],
)
def test_a_transparent_shade_stays_transparent(apply, stored, bits, shade, expected):
    write_png("a.png", stored, (1, 2), bits, tRNS=struct.pack(f">{len(shade)}H", *shade))
    apply("copy", "a.png", "--in-place")
    assert cv2.imread("a.png", cv2.IMREAD_UNCHANGED).tolist() == [expected]


@pytest.mark.parametrize("compression", [None, "lzw", "zlib", "packbits", "zstd", "jpeg"])
@pytest.mark.parametrize("unit", ["inch", "centimeter", "none"])
def test_a_tiff_keeps_its_compression_and_resolution(apply, compression, unit):
    options = {"resolution": (300, 118.5), "resolutionunit": unit, "description": "A scan"}
    tifffile.imwrite("a.tif", RGB, compression=compression, metadata=None, **options)
    apply("not_", "a.tif", "-o", "b.tif")
    for fact in ("compression", "resolution", "resolutionunit", "description"):
        assert getattr(page_of("b.tif"), fact) == getattr(page_of("a.tif"), fact)


def test_a_place_on_the_map_holds_until_the_pixels_move(apply):
    tifffile.imwrite("a.tif", GREY, byteorder=">", extratags=[(33550, "d", 3, (30, 30, 0), False)])
    for chain, expected in [("not_", (30, 30, 0)), ("transpose", None), ("crop(1, 1, 2, 2)", None)]:
        apply(chain, "a.tif", "-o", "b.tif")
        assert page_of("b.tif").tags.valueof(33550) == expected


@pytest.mark.parametrize("description", ['{"shape": [99, 70]}', "ImageJ=1.53\nimages=9\nslices=9"])
def test_a_description_that_no_longer_fits_does_no_harm(apply, description):
    save("a.tif", GREY, description=description)
    apply("copy", "a.tif", "-o", "b.png")
    assert_array_equal(load("b.png"), GREY)


def test_each_page_is_taken_and_overviews_are_not(apply, command):
    with tifffile.TiffWriter("a.tif") as file:
        file.write(RGB)
        file.write(RGB[::2, ::2], subfiletype=1)
        file.write(GREY[::2, ::2])
    apply("not_", "a.tif", "-o", "b.tif")
    first, second = tifffile.TiffFile("b.tif").pages
    assert_array_equal(first.asarray(), ~RGB)
    assert_array_equal(second.asarray(), ~GREY[::2, ::2])
    lines = dict(line.split("\t") for line in apply("max", "a.tif").splitlines())
    assert list(lines) == ["a.tif[0]", "a.tif[1]"]
    assert json.loads(lines["a.tif[1]"]) == GREY[::2, ::2].max()
    assert "PNG cannot hold its 2 pages" in command("apply", "copy", "a.tif", "-o", "b.png")[2]


@pytest.mark.parametrize(
    ("name", "bits", "encode"),
    [
        ("a.jp2", 12, lambda pixels: imagecodecs.jpeg2k_encode(pixels, bitspersample=12)),
        ("a.avif", 10, lambda pixels: imagecodecs.avif_encode(pixels, 100, bitspersample=10)),
    ],
)
def test_other_deep_formats_stay_deep(apply, name, bits, encode):
    pixels = np.uint16(RGB) * 4 + 1
    Path(name).write_bytes(encode(pixels))
    apply("copy", name, "-o", "b.tif")
    assert_array_equal(tifffile.imread("b.tif") >> (16 - bits), pixels, strict=True)


def test_a_lossless_webp_stays_lossless(apply):
    save("a.webp", RGB, lossless=True)
    apply("not_", "a.webp", "--in-place")
    assert_array_equal(load("a.webp"), ~RGB)


@pytest.mark.parametrize("dtype", ["u2", "i1", "i2", "u4", "f4", "f8"])
def test_the_advice_for_jpeg_gives_the_picture(apply, command, dtype):
    top = 65535 if dtype == "u2" else 100
    tifffile.imwrite("a.tif", np.full((8, 8), top // 2, dtype))
    advice = command("apply", "copy", "a.tif", "-o", "b.jpg")[2].partition("chain with ")[2]
    apply(advice.replace("BLACK", "0").replace("WHITE", "100"), "a.tif", "-o", "b.jpg")
    assert_allclose(load("b.jpg"), 127.5, atol=1)


def cut_tiff(keep, pages=1):
    with tifffile.TiffWriter("a.tif") as file:
        for _ in range(pages):
            file.write(RGB, rowsperstrip=2)
    whole = Path("a.tif").read_bytes()
    Path("a.tif").write_bytes(whole[: int(len(whole) * keep)])


def claim(tag, value):
    tifffile.imwrite("a.tif", RGB, rowsperstrip=2, compression="zlib", metadata=None)
    with tifffile.TiffFile("a.tif", mode="r+") as file:
        file.pages[0].tags[tag].overwrite(value)


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (lambda: write_png("a.png", RGB[:6], (12, 16)), "truncated"),
        (lambda: write_png("a.png", RGB, (40000, 40000)), "limit of 1,073,741,824 pixels"),
        (lambda: write_png("a.png", RGB, (90000, 90000)), "limit of 1,073,741,824 pixels"),
        (lambda: cut_tiff(0.9), "truncated"),
        (lambda: cut_tiff(0.5, pages=2), "damaged"),
        (lambda: claim("ImageLength", 20), "damaged"),
        (lambda: claim("ImageWidth", 2**30), "limit of 1,073,741,824 pixels"),
        (lambda: claim("PhotometricInterpretation", 32803), "colour space, CFA"),
        (lambda: tifffile.imwrite("a.tif", np.stack([GREY] * 2), volumetric=True), "a volume"),
        (
            lambda: tifffile.imwrite("a.tif", np.stack([GREY] * 2), imagej=True, truncate=True),
            "not stored as pages",
        ),
        (
            lambda: tifffile.imwrite("a.tif", np.stack([GREY] * 2), truncate=True),
            "not stored as pages",
        ),
    ],
)
def test_what_cannot_be_read_whole_is_refused_and_left(command, write, cause):
    write()
    before = files()
    status, _, messages = command("apply", "copy", *before, "--in-place")
    assert (status, files()) == (1, before)
    assert cause in messages
