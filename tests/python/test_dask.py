import dask.array as da
import numpy as np
import pixmill
import pytest
import skimage
from distributed import Client, LocalCluster
from numpy.testing import assert_allclose, assert_array_equal
from samples import call_of, noise, run, tileable_operations

# Ragged, with some thinner than any halo, and an empty one.
CHUNKS = ((7, 1, 10, 0, 12), (13, 2, 19))
RGB = noise((30, 34, 3))


def tiled(image):
    return da.from_array(image, (*CHUNKS, 2)[: image.ndim] if image.ndim > 1 else 16)


@pytest.mark.parametrize("operation", tileable_operations(), ids=lambda op: op.name)
def test_tiles_equal_the_whole(operation):
    variant = next(v for v in operation.variants if v.footprint is not None)
    images, options = call_of(operation, variant, RGB.shape[:2])
    lazy = run(operation, {name: tiled(image) for name, image in images.items()}, options)
    for found, expected in zip(lazy, run(operation, images, options), strict=True):
        assert (found.shape, found.dtype) == (expected.shape, expected.dtype)
        assert_array_equal(found.compute(scheduler="sync"), expected, strict=True)


def test_two_workers_give_the_whole():
    def chain(image, border):
        blurred = pixmill.filter(
            image, np.arange(15).reshape(3, 5) / 105, anchor=(0, 4), border=border
        )
        opened = pixmill.morph_open(blurred, np.ones((4, 3)), border=border)
        return pixmill.filter_median(
            pixmill.rgb_to_gray(pixmill.add(opened, RGB)), 5, border=border
        )

    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, Client(cluster) as client:
        for border in ("replicate", "mirror", "wrap", "constant"):
            assert_array_equal(chain(tiled(RGB), border).compute(), chain(RGB, border), strict=True)
        assert all(client.run(lambda dask_worker: dask_worker.state.executed_count).values())


@pytest.mark.parametrize("border", ["mirror", "wrap"])
@pytest.mark.parametrize(
    "call",
    [
        lambda image, border: pixmill.filter_box(image, (45, 3), border=border),
        lambda image, border: pixmill.filter_unsharp(image, 0, 1.5, 2, 0, border=border),
        lambda image, border: pixmill.gradient_vector_sobel(image, 5, border=border)[2],
        lambda image, border: pixmill.sum_window_column(image, 6, anchor=5, border=border),
    ],
)
def test_unusual_footprints(call, border):
    assert_array_equal(call(tiled(RGB), border).compute(scheduler="sync"), call(RGB, border))


def test_nothing_is_computed_until_asked():
    def explode(block):
        raise ZeroDivisionError

    image = tiled(RGB).map_blocks(explode, meta=RGB[:0, :0, :0])
    result = pixmill.filter_gauss(image)
    with pytest.raises(ZeroDivisionError):
        result.compute(scheduler="sync")


def test_tiles_of_any_stride_and_a_kernel_that_changes_later():
    kernel = np.array([[1.0, 0, 0]])
    result = pixmill.filter(tiled(RGB)[::-1, ::2], kernel)
    expected = pixmill.filter(RGB[::-1, ::2].copy(), kernel)
    kernel[...] = 0
    assert_array_equal(result.compute(scheduler="sync"), expected)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (pixmill.max_indx, TypeError, "tiles cannot give"),
        (lambda image: pixmill.resize(image, (4, 4)), TypeError, "tiles cannot give"),
        (lambda image: pixmill.filter_canny(image, 1, 2), TypeError, "tiles cannot give"),
        (lambda image: pixmill.not_(image, out=RGB.copy()), TypeError, "no out"),
        (lambda image: pixmill.add(image, image[1:]), ValueError, r"b has shape \(29, 34, 3\)"),
        (lambda image: pixmill.not_(image.astype("f8")), TypeError, r"float64 with shape \(30, 34"),
        (lambda image: pixmill.filter_box(image, anchor=(9, 9)), pixmill.Error, "oAnchor"),
    ],
)
def test_mistakes_are_refused_at_once(call, error, cause):
    with pytest.raises(error, match=cause):
        call(tiled(RGB))


def histogram(values):
    return np.bincount(values, minlength=256)


@pytest.mark.parametrize("image", [RGB, RGB[..., :1].copy(), RGB[..., 0].copy()], ids=np.shape)
@pytest.mark.parametrize(
    ("ours", "numpys"),
    [
        (pixmill.sum, np.sum),
        (pixmill.mean, np.mean),
        (pixmill.min, np.min),
        (pixmill.max, np.max),
        (pixmill.norm_inf, np.max),
        (pixmill.norm_l1, np.sum),
        (pixmill.norm_l2, np.linalg.norm),
        (pixmill.histogram_even, histogram),
        (
            lambda a: pixmill.histogram_range(a, [0, 9, 99]),
            lambda v: np.histogram(v, [0, 9, 98])[0],
        ),
        (lambda a: pixmill.count_in_range(a, 9, 50), lambda v: np.sum((v >= 9) & (v <= 50))),
        (lambda a: pixmill.min_max(a)[1], np.max),
    ],
)
def test_measures_equal_numpys(ours, numpys, image):
    expected = np.apply_along_axis(numpys, -1, image.reshape(-1, *image.shape[2:]).T)
    lazy = ours(tiled(image))
    found = lazy.compute(scheduler="sync")
    assert (found.shape, found.dtype) == (lazy.shape, lazy.dtype)
    assert found.shape == np.shape(ours(image))
    assert_allclose(found, expected, rtol=1e-12)


def test_a_mask_weighs_each_tile_by_the_pixels_that_it_keeps():
    mask = RGB[..., 1] > 90
    mask[:7] = False
    found = pixmill.mean_std_dev(tiled(RGB), mask=tiled(mask), channel=2)
    kept = RGB[mask, 2]
    assert_allclose(da.compute(*found, scheduler="sync"), (kept.mean(), kept.std()), rtol=1e-12)


def test_extrema_pass_over_a_tile_of_nan():
    image = np.float32(RGB[..., 0])
    image[:7] = np.nan
    found = da.compute(*pixmill.min_max(tiled(image)), scheduler="sync")
    assert found == (np.nanmin(image), np.nanmax(image))


def test_counts_are_wide_enough_for_any_array():
    image = da.zeros((2**17, 2**17), dtype=np.uint8, chunks=2**14)
    assert pixmill.histogram_even(image).dtype == np.int64


@pytest.mark.parametrize(
    ("dtype", "gain"), [("u1", 2), ("u2", 500), ("f4", 0.37), ("u1", 0), ("f4", 0)]
)
def test_otsus_threshold_is_scikit_images(dtype, gain):
    image = RGB[..., 0].astype(dtype) * gain
    found = pixmill.threshold_otsu(tiled(image)).compute(scheduler="sync")
    assert found.dtype == dtype
    assert found == pytest.approx(skimage.filters.threshold_otsu(image), rel=1e-6)


def test_otsus_threshold_leaves_out_what_is_not_finite():
    image = np.float32(RGB[..., 0])
    image[:7], image[7] = np.nan, np.inf
    found = pixmill.threshold_otsu(tiled(image)).compute(scheduler="sync")
    assert found == pytest.approx(skimage.filters.threshold_otsu(image[8:]), rel=1e-6)
    assert np.isnan(pixmill.threshold_otsu(tiled(image)[:8]).compute(scheduler="sync"))
