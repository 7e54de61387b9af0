"""The ops that NPP lacks, beside their peers, and the calls that once gave a wrong answer."""

import cv2
import dask.array as da
import numpy as np
import pixmill
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from samples import noise
from scipy import ndimage
from skimage import data, metrics

RGB = data.astronaut()[100:190, 180:291].copy()
GREY = RGB[..., 1].copy()
MODES = {
    "replicate": "nearest",
    "mirror": "mirror",
    "mirror_refl": "reflect",
    "wrap": "grid-wrap",
    "constant": "grid-constant",
}


@pytest.mark.parametrize("border", MODES)
@pytest.mark.parametrize("sigma", [0, 0.1, 0.125, 0.6, 1.5, 2.37, 30])
def test_gaussian_blur_is_scipys(sigma, border):
    exact = ndimage.gaussian_filter(np.float64(RGB), (sigma, sigma, 0), mode=MODES[border])
    assert_allclose(pixmill.gaussian_blur(RGB, sigma, border=border), exact, rtol=0, atol=0.501)
    assert_allclose(pixmill.gaussian_blur(np.float32(RGB), sigma, border=border), exact, atol=1e-3)


@pytest.mark.parametrize(
    "call",
    [
        lambda image, **given: pixmill.filter(image, np.full((3, 3), 1 / 9), **given),
        lambda image, **given: pixmill.filter(image, np.full((7, 7), 1 / 49), **given),
        lambda image, **given: pixmill.filter_row(image, np.full(7, 1 / 7), **given),
        lambda image, **given: pixmill.filter_column(image, [0.25, 0.5, 0.25], **given),
        lambda image, **given: pixmill.filter_box(image, 3, **given),
        lambda image, **given: pixmill.filter_box(image, 11, **given),
        lambda image, **given: pixmill.filter_gauss(image, 5, **given),
        lambda image, **given: pixmill.filter_gauss_advanced(image, np.full(3, 1 / 3), **given),
    ],
)
def test_rounding_to_nearest_keeps_white_and_the_mean(call):
    assert (call(np.full((9, 9), 255, np.uint8), rounding="nearest") == 255).all()
    assert_allclose(call(RGB, rounding="nearest"), call(np.float32(RGB)), rtol=0, atol=0.501)
    assert_array_equal(call(RGB, rounding="truncate"), call(RGB))


def test_rounding_to_nearest_takes_a_positive_divisor():
    found = pixmill.filter(RGB, np.ones((5, 5)), divisor=25, rounding="nearest", border="mirror")
    assert_array_equal(found, cv2.blur(RGB, (5, 5)))
    with pytest.raises(pixmill.Error, match="nDivisor is negative"):
        pixmill.filter(GREY, [[-1, -1]], divisor=-2, rounding="nearest")


@pytest.mark.parametrize(("dtype", "white"), [("u1", 255), ("u2", 65535), ("f4", 1)])
@pytest.mark.parametrize("other", [~RGB, RGB[::-1], RGB // 2 + noise(RGB.shape), RGB])
def test_structural_similarity_is_scikit_images(other, dtype, white):
    a, b = ((image * (white / 255)).astype(dtype, order="C") for image in (RGB, other))
    options = {"gaussian_weights": True, "use_sample_covariance": False, "data_range": white}
    expected = metrics.structural_similarity(a, b, channel_axis=2, **options)
    found = pixmill.structural_similarity(a, b, data_range=1 if dtype == "f4" else None)
    assert found == pytest.approx(expected, abs=2e-5)


def test_structural_similarity_does_not_guess_the_range_of_floats():
    with pytest.raises(TypeError, match="floats need a data_range"):
        pixmill.structural_similarity(np.float32(GREY), np.float32(GREY))


@pytest.mark.parametrize("image", [GREY, np.uint16(GREY) * 200], ids=lambda a: a.dtype.name)
@pytest.mark.parametrize(("limit", "grid"), [(40, (8, 8)), (2, (3, 3)), (0, (9, 4)), (0.5, (1, 1))])
def test_clahe_is_opencvs(image, limit, grid):
    expected = cv2.createCLAHE(limit, grid[::-1]).apply(image)
    found = pixmill.equalize_clahe(image, limit, grid)
    assert_allclose(found, expected, rtol=0, atol=1)
    assert np.mean(found != expected) < 0.01


@pytest.mark.parametrize("image", [GREY, GREY // 9, GREY * 0 + 7])
def test_equalize_is_opencvs(image):
    assert_array_equal(pixmill.equalize(image), cv2.equalizeHist(image), strict=True)


@pytest.mark.parametrize("border", MODES)
def test_warps_take_a_border_as_scipys_do(border):
    back = np.array([[0.9, 0.3, -20.2], [-0.2, 1.1, 9.7], [0, 0, 1]])
    x, y = np.tensordot(back[:2], [*np.mgrid[:99, :130][::-1], np.ones((99, 130))], 1)
    expected = ndimage.map_coordinates(
        np.float64(GREY), [y, x], order=1, mode=MODES[border], cval=77
    )
    given = {"border": border, "fill": 77}
    for found in [
        pixmill.warp_affine(GREY, np.linalg.inv(back)[:2], (99, 130), **given),
        pixmill.warp_affine_back(GREY, back[:2], (99, 130), **given),
        pixmill.warp_perspective(GREY, np.linalg.inv(back), (99, 130), **given),
        pixmill.warp_perspective_back(GREY, 2 * back, (99, 130), **given),
        pixmill.remap(GREY, np.float32(x), np.float32(y), **given),
    ]:
        assert_allclose(found, expected, rtol=0, atol=0.505)


def test_a_fill_of_nan_stays_outside():
    found = pixmill.warp_affine(np.float32([[1, 2]]), [[1, 0, 1], [0, 1, 0]], (1, 4), fill=np.nan)
    assert_array_equal(found, [[np.nan, 1, 2, np.nan]])


def test_gains_powers_and_bounds_are_numpys():
    gains = np.float32([0.3, 1.5, 2])
    assert_array_equal(pixmill.mul_c(RGB, gains), np.rint(RGB * gains).clip(0, 255))
    assert_array_equal(pixmill.pow(GREY, 1.2), np.rint(GREY**1.2).clip(0, 255))
    assert_array_equal(pixmill.clip(RGB, 20, (90, 100, 110)), RGB.clip(20, (90, 100, 110)))


@pytest.mark.parametrize(
    ("ours", "scipys"),
    [
        (pixmill.erode, ndimage.binary_erosion),
        (pixmill.dilate, ndimage.binary_dilation),
        (pixmill.morph_open, ndimage.binary_opening),
    ],
)
def test_morphology_takes_bool(ours, scipys):
    image, square = np.pad(GREY > 128, 4), np.ones((3, 3), bool)
    expected, out = scipys(image, square), np.empty_like(image)
    assert_array_equal(ours(image, square), expected, strict=True)
    assert_array_equal(ours(image, square, out=out), expected, strict=True)
    assert_array_equal(ours(da.from_array(image, 40), square).compute(), expected, strict=True)


def test_normalised_matching_gives_floats_unless_bytes_are_asked_for():
    patch = GREY[20:30, 40:50]
    for name in ("cross_corr_valid_norm", "cross_corr_same_norm_level", "sqr_distance_full_norm"):
        assert getattr(pixmill, name)(GREY, patch).dtype == np.float32
    assert pixmill.cross_corr_valid_norm(GREY, patch)[20, 40] == pytest.approx(1)
    assert pixmill.cross_corr_valid_norm(GREY, patch, scale_factor=-7).dtype == np.uint8
    assert pixmill.cross_corr_valid_norm(GREY, patch, dtype=np.uint8).dtype == np.uint8


def test_a_masked_array_is_refused():
    masked = np.ma.masked_less(GREY, 99)
    for call in [
        lambda: pixmill.mean(masked),
        lambda: pixmill.add(GREY, masked),
        lambda: pixmill.not_(GREY, out=masked),
        lambda: pixmill.filter(GREY, masked[:3, :3]),
        lambda: pixmill.mean(da.from_array(masked, asarray=False)),
    ]:
        with pytest.raises(TypeError, match="mask would be ignored"):
            call()


def test_an_integral_never_wraps_round():
    white = np.broadcast_to(np.full(3000, 255, np.uint8), (3000, 3000))
    assert pixmill.integral(white)[-1, -1] == 255 * 3000**2
    sums, squares = pixmill.sqr_integral(white[:200, :200])
    assert (sums.dtype, squares[-1, -1]) == (np.int32, 255**2 * 200**2)
    assert pixmill.sqr_integral(white)[0][-1, -1] == 255 * 3000**2
    assert pixmill.integral(GREY).dtype == np.int32
    assert pixmill.integral(GREY, start=2**31 - 9)[-1, -1] == 2**31 - 9 + int(GREY.sum())
    with pytest.raises(ValueError, match="could wrap round"):
        pixmill.integral(white, dtype=np.int32)


@pytest.mark.parametrize("dtype", [np.float32, np.float16])
def test_a_pipeline_with_planes_gives_them_first(dtype):
    expected = np.moveaxis((pixmill.resize(RGB, (20, 30)) - np.float32([1, 2, 3])) / 4, 2, 0)
    found = pixmill.rgb_to_tensor(RGB, (20, 30), (1, 2, 3), 0.25, dtype=dtype)
    assert_array_equal(found, expected.astype(dtype), strict=True)
    batch = pixmill.rgb_to_tensor(np.stack([~RGB, RGB]), (20, 30), (1, 2, 3), 0.25, dtype=dtype)
    assert_array_equal(batch[1], found)
