"""Antialiased resizing and to_tensor, beside Pillow and OpenCV."""

import cv2
import numpy as np
import pixmill
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

PICTURE = np.random.default_rng(1).integers(0, 256, (75, 100, 3), np.uint8)
FILTERS = {"linear": Image.BILINEAR, "cubic": Image.BICUBIC, "lanczos": Image.LANCZOS}
MEAN, STD = np.array([124, 116, 104]), np.array([58, 57, 57.5])


def by_pillow(picture, shape, box=None):
    """In floats, as planes."""
    planes = (Image.fromarray(picture[..., c].astype("f4")) for c in range(3))
    return np.stack([plane.resize(shape[::-1], Image.BILINEAR, box) for plane in planes])


def bytes_by_pillow(picture, shape, interpolation):
    """Across and then down, which Pillow 13 does not choose for every shape."""
    image = Image.fromarray(picture)
    for size in (shape[1], image.height), shape[::-1]:
        image = image.resize(size, FILTERS[interpolation])
    return np.array(image, int)


def by_opencv(picture, shape):
    return np.moveaxis(cv2.resize(picture.astype("f4"), shape[::-1]), 2, 0)


@pytest.mark.parametrize("interpolation", FILTERS)
@pytest.mark.parametrize("shape", [(24, 24), (1, 3), (74, 33), (75, 251), (160, 101), (30, 110)])
def test_antialiased_bytes_are_within_one_unit_of_pillow(interpolation, shape):
    for picture in (PICTURE, PICTURE // 128 * 255, PICTURE[..., 0].copy()):
        wanted = bytes_by_pillow(picture, shape, interpolation)
        errors = abs(
            pixmill.resize(picture, shape, interpolation=interpolation, antialias=True) - wanted
        )
        assert errors.max() <= 1
        assert errors.size < 100 or errors.mean() < 0.05


@pytest.mark.parametrize("interpolation", FILTERS)
def test_so_they_are_where_many_sums_are_ties(interpolation):
    wanted = bytes_by_pillow(PICTURE[:60], (150, 250), interpolation)
    result = pixmill.resize(PICTURE[:60], (150, 250), interpolation=interpolation, antialias=True)
    assert abs(result - wanted).max() <= 1


@pytest.mark.parametrize("width", [3, 30_000, 100_000])
def test_so_they_are_where_the_cpu_takes_the_columns_in_bands(width):
    picture = np.random.default_rng(1).integers(0, 256, (5, 70_000), np.uint8)
    picture[:, 30_000:] //= 2
    wanted = bytes_by_pillow(picture, (3, width), "cubic")
    result = pixmill.resize(picture, (3, width), interpolation="cubic", antialias=True)
    assert abs(result - wanted).max() <= 1


def test_antialiasing_says_what_it_lacks():
    with pytest.raises(ValueError, match="not linear, cubic or Lanczos"):
        pixmill.resize(PICTURE, (9, 9), interpolation="nearest", antialias=True)
    with pytest.raises(TypeError, match="antialias"):
        pixmill.resize(PICTURE.astype("i2"), (9, 9), antialias=True)


@pytest.mark.parametrize(("antialias", "peer"), [(False, by_opencv), (True, by_pillow)])
def test_one_picture_a_batch_and_a_list_of_sizes(antialias, peer):
    batch = np.stack([PICTURE, PICTURE[::-1]])
    for images in (PICTURE, batch, [PICTURE[:40], PICTURE[3:, 50:], PICTURE[:9, :7]]):
        tensor = pixmill.to_tensor(images, (20, 30), mean=MEAN, std=STD, antialias=antialias)
        wanted = [
            peer(picture, (20, 30)) for picture in ([images] if images is PICTURE else images)
        ]
        assert tensor.dtype == np.float32
        assert_allclose(tensor, (wanted - MEAN[:, None, None]) / STD[:, None, None], atol=1e-4)


def test_crop_takes_the_centre_at_fractions_of_a_pixel():
    (tensor,) = pixmill.to_tensor(PICTURE, (20, 20), fit="crop", antialias=True)
    assert_allclose(tensor, by_pillow(PICTURE, (20, 20), (12.5, 0, 87.5, 75)), atol=1e-3)


def test_letterbox_centres_the_picture_on_the_fill():
    wanted = np.full((3, 40, 40), 114.0)
    wanted[:, 5:35] = by_opencv(PICTURE, (30, 40))
    (tensor,) = pixmill.to_tensor(
        PICTURE, (40, 40), fit="letterbox", fill=114, std=255, dtype="float16"
    )
    assert tensor.dtype == np.float16
    assert_allclose(tensor, wanted / 255, atol=5e-4)


def test_one_picture_may_have_many_crops_and_bgr_becomes_rgb():
    tensor = pixmill.to_tensor(PICTURE, (4, 5), crops=[(1, 2, 4, 5), (71, 95, 9, 9)], format="bgr")
    assert_array_equal(
        np.moveaxis(tensor, 1, 3), [PICTURE[1:5, 2:7, ::-1], PICTURE[71:, 95:, ::-1]]
    )


def test_nv12_and_p010_decode_as_opencv_does():
    frame = np.random.default_rng(2).integers(16, 236, (12, 10), np.uint8)
    wanted = np.moveaxis(cv2.cvtColor(frame, cv2.COLOR_YUV2RGB_NV12), 2, 0)
    deep = frame.astype("u2") << 8
    for images, format_, std in [
        (frame, "nv12", 1),
        ([frame], "nv12", 1),
        (deep[None], "p010", 257),
    ]:
        (tensor,) = pixmill.to_tensor(
            images, (8, 10), format=format_, colour_space="bt601", std=std
        )
        assert_allclose(tensor, wanted, atol=0.7)


def test_no_pictures_give_an_empty_tensor():
    assert pixmill.to_tensor([], (4, 5)).shape == (0, 3, 4, 5)
    assert pixmill.to_tensor(PICTURE[None][:0], (4, 5)).shape == (0, 3, 4, 5)
    assert pixmill.to_tensor(PICTURE, (4, 5), crops=[]).shape == (0, 3, 4, 5)


@pytest.mark.parametrize(
    ("images", "options", "error", "words"),
    [
        (PICTURE.astype("f4"), {}, TypeError, "have dtype uint8"),
        (PICTURE[..., 0], {}, ValueError, "height, width, 3"),
        (PICTURE[:74, :, 0].copy(), {"format": "nv12"}, ValueError, "of even sides"),
        ([PICTURE, "photo.jpg"], {}, TypeError, "arrays of one kind"),
        (PICTURE, {"fit": "pad"}, ValueError, "fit must be one of"),
        (PICTURE, {"std": [1, 0, 1]}, ValueError, r"aStd\[1\] = 0"),
        (PICTURE, {"mean": [1, 2]}, ValueError, "one number or three"),
        (PICTURE, {"dtype": "float64"}, ValueError, "dtype must be one of"),
        (PICTURE, {"crops": [(75, 0, 5, 5)]}, ValueError, "holds no pixel"),
        ([PICTURE] * 2, {"crops": [(0, 0, 5, 5)]}, ValueError, "for each of 2 pictures"),
    ],
)
def test_mistakes_are_refused_and_write_nothing(images, options, error, words):
    out = np.zeros((1, 3, 4, 5), "f4")
    with pytest.raises(error, match=words):
        pixmill.to_tensor(images, (4, 5), **options, out=out)
    assert not out.any()
