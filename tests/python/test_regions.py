"""The segmentation functions beside SciPy and scikit-image, on each kind of array there is."""

import runpy
import sys

import numpy as np
import pixmill
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image
from scipy import ndimage
from skimage import data, filters, measure, segmentation

from generator.paths import ROOT

RANDOM = np.random.default_rng(0)
PHOTOGRAPH = data.coins()


def spiral(height, width):
    """One pixel wide, and large enough for several threads."""
    rows, columns = np.indices((height, width))
    ring = np.minimum.reduce([rows, columns, height - 1 - rows, width - 1 - columns])
    return (ring % 2 == 0) != ((columns == ring) & (rows == ring + 1))


MASKS = {
    "spiral": spiral(600, 900),
    "noise": RANDOM.random((150, 211)) < 0.55,
    "photograph": PHOTOGRAPH > 110,
    "checkerboard": np.indices((40, 70)).sum(0) % 2 == 0,
    "row": RANDOM.random((1, 300)) < 0.8,
    "column": RANDOM.random((300, 1)) < 0.8,
    "empty": np.zeros((5, 6), bool),
}
every_mask = pytest.mark.parametrize("mask", MASKS.values(), ids=MASKS)
both_ways = pytest.mark.parametrize("connectivity", [4, 8])
every_grey = pytest.mark.parametrize("dtype", [np.uint8, np.uint16, np.float32])


@pytest.fixture(params=["numpy", "cupy", "torch"])
def put(request):
    """Makes an array of one kind, on the GPU if it can be there."""
    library = pytest.importorskip(request.param)
    if request.param == "torch":
        return lambda array: library.tensor(array, device="cuda" if pixmill.gpu_count() else "cpu")
    if request.param == "cupy" and not pixmill.gpu_count():
        pytest.skip("no GPU")
    return library.asarray


def fetch(array):
    return (
        array.get()
        if hasattr(array, "get")
        else np.asarray(array.cpu() if hasattr(array, "cpu") else array)
    )


@every_mask
@both_ways
def test_labels_are_scipys(put, mask, connectivity):
    expected, _ = ndimage.label(mask, ndimage.generate_binary_structure(2, connectivity // 4))
    assert_array_equal(fetch(pixmill.label(put(mask), connectivity)), expected, strict=True)


def test_a_mask_may_have_any_dtype_and_strides(put):
    mask = MASKS["noise"]
    expected, _ = ndimage.label(mask.T, np.ones((3, 3)))
    for values in (mask * np.int8(-3), mask * np.int16(256), mask * 0.25):
        assert_array_equal(fetch(pixmill.label(put(values).T)), expected)


@every_mask
def test_distances_are_scipys(put, mask):
    expected = ndimage.distance_transform_edt(mask).astype(np.float32)
    assert_array_equal(fetch(pixmill.distance_transform(put(mask))), expected, strict=True)


def test_far_distances_are_exact_and_none_is_infinite(put):
    mask = np.ones((40, 9000), bool)
    assert np.isposinf(fetch(pixmill.distance_transform(put(mask)))).all()
    mask[3, 5] = False
    expected = ndimage.distance_transform_edt(mask).astype(np.float32)
    assert_array_equal(fetch(pixmill.distance_transform(put(mask))), expected)


@both_ways
@pytest.mark.parametrize("tolerance", [0, 25, 255])
def test_fills_are_scikit_images(put, connectivity, tolerance):
    image = put(PHOTOGRAPH.copy())
    expected = segmentation.flood_fill(
        PHOTOGRAPH, (80, 10), 1, tolerance=tolerance, connectivity=connectivity // 4
    )
    assert_array_equal(
        fetch(pixmill.flood_fill(image, (80, 10), 1, tolerance, connectivity)), expected
    )
    assert_array_equal(fetch(image), PHOTOGRAPH)


def test_fills_take_masks_labels_and_colours(put):
    mask = MASKS["photograph"]
    region = segmentation.flood(mask, (80, 10))
    assert_array_equal(fetch(pixmill.flood_fill(put(mask), (80, 10), True)), mask | region)
    filled = pixmill.flood_fill(put(mask.astype(np.int32)), (80, 10), -5)
    assert_array_equal(fetch(filled), np.where(region, -5, mask))
    colours = mask[..., None] * np.uint8([0, 0, 9])
    filled = pixmill.flood_fill(put(colours), (80, 10), (1, 2, 3))
    assert_array_equal(fetch(filled), np.where(region[..., None], [1, 2, 3], colours))


@every_grey
def test_thresholds_are_scikit_images(put, dtype):
    for picture in (PHOTOGRAPH, data.camera(), np.full((3, 3), 7)):
        image = (picture * {np.uint8: 1, np.uint16: 201.0, np.float32: -0.37}[dtype]).astype(dtype)
        threshold = fetch(pixmill.threshold_otsu(put(image)))
        assert (threshold.dtype, threshold.shape) == (dtype, ())
        assert_allclose(threshold, filters.threshold_otsu(image), rtol=1e-6)


@every_mask
@every_grey
def test_region_stats_are_scikit_images(put, mask, dtype):
    labels = measure.label(mask)
    image = (RANDOM.random(mask.shape) * 255).astype(dtype)
    stats = {name: fetch(a) for name, a in pixmill.region_stats(put(labels), put(image)).items()}
    regions = measure.regionprops(labels, image.astype(float))
    assert stats["area"].tolist() == [region.area for region in regions]
    assert stats["bbox"].tolist() == [list(region.bbox) for region in regions]
    assert_allclose(
        stats["centroid"], np.reshape([r.centroid for r in regions], (-1, 2)), rtol=1e-12
    )
    assert_allclose(stats["mean"], [region.intensity_mean for region in regions], rtol=1e-12)
    assert list(pixmill.region_stats(put(labels))) == ["area", "bbox", "centroid"]


def test_a_mean_keeps_its_digits_beside_a_region_of_far_larger_values(put):
    image = np.float32([[3e38, 3e38, 1e-30, 3e-30, np.inf]])
    stats = pixmill.region_stats(put(np.int32([[1, 1, 2, 2, 3]])), put(image))
    assert_allclose(fetch(stats["mean"]), [3e38, 2e-30, np.nan], rtol=1e-7)


@both_ways
@every_grey
@pytest.mark.parametrize("is_masked", [False, True])
def test_watershed_is_scikit_images_without_ties(put, dtype, connectivity, is_masked):
    side = 16 if dtype == np.uint8 else 200
    for smoothness in (0, 2):
        relief = ndimage.gaussian_filter(RANDOM.random((side, side)), smoothness)
        image = relief.ravel().argsort().argsort().reshape(side, side).astype(dtype)
        markers = np.zeros(image.shape, np.int64)
        markers.flat[RANDOM.choice(image.size, side // 3)] = RANDOM.integers(1, 30, side // 3)
        mask = RANDOM.random(image.shape) < 0.75 if is_masked else None
        expected = segmentation.watershed(image, markers, connectivity // 4, mask=mask)
        labels = pixmill.watershed(
            put(image), put(markers), put(mask) if is_masked else None, connectivity
        )
        assert_array_equal(fetch(labels), expected)


def test_markers_share_a_plateau_evenly(put):
    markers = np.zeros((41, 100), np.int32)
    markers[20, 10], markers[20, 89] = 1, 2
    labels = fetch(pixmill.watershed(put(np.zeros(markers.shape, np.float32)), put(markers)))
    assert (labels[:, :49] == 1).all()
    assert (labels[:, 51:] == 2).all()


@pytest.mark.parametrize(
    ("error", "words", "call"),
    [
        (TypeError, "mask must be a NumPy", lambda: pixmill.label([[1]])),
        (ValueError, r"shape \(3,\)", lambda: pixmill.label(np.ones(3))),
        (ValueError, "not empty", lambda: pixmill.distance_transform(np.ones((0, 3)))),
        (ValueError, "connectivity is 2", lambda: pixmill.label(PHOTOGRAPH, 2)),
        (pixmill.Error, "above 32767", lambda: pixmill.distance_transform(np.ones((1, 40000)))),
        (ValueError, "seed", lambda: pixmill.flood_fill(PHOTOGRAPH, (303, 0), 1)),
        (ValueError, "value 256", lambda: pixmill.flood_fill(PHOTOGRAPH, (0, 0), 256)),
        (ValueError, "tolerance -1", lambda: pixmill.flood_fill(PHOTOGRAPH, (0, 0), 1, -1)),
        (TypeError, "dtype float64", lambda: pixmill.threshold_otsu(PHOTOGRAPH / 2)),
        (TypeError, "integers", lambda: pixmill.region_stats(PHOTOGRAPH / 2)),
        (ValueError, "int32 cannot", lambda: pixmill.region_stats(np.full((1, 1), 2**40))),
        (
            ValueError,
            "int32 cannot",
            lambda: pixmill.region_stats(np.full((1, 1), 2**31, np.uint32)),
        ),
        (ValueError, "markers has shape", lambda: pixmill.watershed(PHOTOGRAPH, PHOTOGRAPH[1:])),
    ],
)
def test_mistakes_are_named(error, words, call):
    with pytest.raises(error, match=words):
        call()


@pytest.mark.parametrize(("picture", "count"), [([], 30), (["photograph.png"], 24)])
def test_the_example_counts_coins(tmp_path, monkeypatch, capsys, picture, count):
    monkeypatch.chdir(tmp_path)
    Image.fromarray(PHOTOGRAPH).save("photograph.png")
    monkeypatch.setattr(sys, "argv", ["count_coins.py", *picture])
    runpy.run_path(str(ROOT / "examples/count_coins.py"), run_name="__main__")
    assert capsys.readouterr().out.startswith(f"{count} coins")
    assert Image.open("coins.png").mode == "RGB"
