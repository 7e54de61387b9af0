"""Threads, vectors and wide images take the CPU back end down other paths to the same bits."""

import os
import subprocess
import sys
from pathlib import Path

import dask.array as da
import numpy as np
import pixmill
import pytest
from digests import common_variants
from numpy.testing import assert_allclose, assert_array_equal
from pixmill import _dask
from samples import call_of, noise, run, tileable_operations
from scipy import ndimage


def python(*words, **variables):
    package = Path(pixmill.__file__).parents[1]
    environment = os.environ | {"PYTHONPATH": str(package)} | variables
    command = [sys.executable, *map(str, words)]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=True)


def full_noise(dtype, *shape):
    """Of every value, or for floats those of a short."""
    limits = np.iinfo(dtype if np.dtype(dtype).kind != "f" else "i2")
    return np.random.default_rng(1).integers(limits.min, limits.max + 1, shape).astype(dtype)


@pytest.fixture
def threads():
    yield pixmill.set_thread_count
    pixmill.set_thread_count(0)


@pytest.mark.parametrize(
    ("size", "settings"),
    [
        ((20, 200), {"PIXMILL_VECTORS": "baseline"}),
        ((200, 1344), {"PIXMILL_VECTORS": "avx2", "PIXMILL_THREADS": "5"}),
    ],
)
def test_vectors_and_threads_change_no_bit(size, settings):
    script = Path(__file__).with_name("digests.py")
    expected = python(script, *size, PIXMILL_THREADS="1").stdout.splitlines()
    assert len(expected) > 500
    assert python(script, *size, **settings).stdout.splitlines() == expected


@pytest.mark.parametrize("operation", tileable_operations(), ids=lambda op: op.name)
def test_a_wide_image_equals_its_tiles(operation):
    """It has several bands and strips, and a tile is within one."""
    variants = [v for v in common_variants(operation) if v.footprint is not None]
    for variant in variants[:2]:
        images, options = call_of(operation, variant, (7, 5248))
        tiles = {n: da.from_array(a, (7, 999, 4)[: a.ndim]) for n, a in images.items()}
        lazy, whole = run(operation, tiles, options), run(operation, images, options)
        for found, expected in zip(lazy, whole, strict=True):
            assert_array_equal(found.compute(scheduler="sync"), expected)


@pytest.mark.parametrize("dtype", ["uint8", "uint16", "float32"])
@pytest.mark.parametrize("channels", [3, 4])
def test_shuffles_reach_the_end_of_any_row_and_no_further(dtype, channels):
    order = [1, 2, 0, 3][:channels]
    for width in range(1, 50):
        frame = noise((2, width + 9, channels), dtype)
        image, beside = frame[:, :width], frame[:, width:].copy()
        expected = image[:, ::-1][..., order]
        assert_array_equal(
            pixmill.mirror(pixmill.swap_channels(image, order), "vertical"), expected
        )
        pixmill.mirror(pixmill.swap_channels(image, order, out=image), "vertical", out=image)
        assert_array_equal(frame, np.hstack([expected, beside]))


@pytest.mark.parametrize("width", [3, 49, 225, 255, 257, 259])
def test_a_box_divides_every_sum_of_bytes_exactly(width):
    """A window's sum rises by one at each step along this row."""
    row = np.arange(256 * width) // width
    sums = np.convolve(row, np.ones(width, int), "valid")
    for rounding, half in (({}, 0), ({"rounding": "nearest"}, width // 2)):
        means = pixmill.filter_box(row.astype(np.uint8)[None], (1, width), **rounding)
        assert_array_equal(means[0, width // 2 : -(width // 2)], (sums + half) // width)


def test_cannys_chains_cross_the_rows_where_threads_meet(threads):
    grey = pixmill.filter_gauss(noise((600, 900)), 5)
    ridges, strong = (pixmill.filter_canny(grey, level, level) > 0 for level in (15, 90))
    expected = ndimage.binary_propagation(strong, np.ones((3, 3)), ridges)
    assert strong.sum() * 3 < expected.sum() < ridges.sum()
    for count in (1, 7):
        threads(count)
        assert_array_equal(pixmill.filter_canny(grey, 15, 90) > 0, expected)


@pytest.mark.parametrize("dtype", ["uint8", "int16"])
@pytest.mark.parametrize("channels", [1, 3, 4])
def test_a_large_histogram_counts_each_channel(dtype, channels):
    image = noise((601, 499, channels), dtype) - np.array(30 * (dtype == "int16"), dtype)
    counts = pixmill.histogram_even(image, 8, lower=0, upper=64).reshape(channels, 8)
    for channel, found in zip(image.transpose(2, 0, 1), counts, strict=True):
        assert_array_equal(found, np.histogram(channel[channel < 64], 8, (0, 64))[0])


@pytest.mark.parametrize("dtype", ["u1", "i2", "f4"])
@pytest.mark.parametrize("channels", [3, 4])
def test_each_channel_of_a_wide_row_gets_its_own_constant(dtype, channels):
    image, lows = full_noise(dtype, 3, 2701, channels), np.array([10, 20, 30, 40])[:channels]
    assert_array_equal(pixmill.clip(image, lows, lows + 99), image.clip(lows, lows + 99))


def test_a_wide_row_keeps_its_alpha_in_place():
    image = full_noise("u1", 3, 2701, 4)
    expected = np.minimum(image + np.array([1, 2, 3, 0]), 255)
    pixmill.add_c(image, (1, 2, 3), skip_alpha=True, out=image)
    assert_array_equal(image, expected)


@pytest.mark.parametrize("dtype", ["u1", "u2"])
def test_a_power_through_a_table(threads, dtype):
    threads(1)  # More would need a larger image to repay it.
    image = full_noise(dtype, 300, 500, 3)
    assert_array_equal(pixmill.pow(image, 0.7), np.rint(image.astype(float) ** 0.7))


@pytest.mark.parametrize("dtype", ["u2", "i2"])
def test_a_curve_through_a_table_equals_its_rows(threads, dtype):
    threads(1)  # More would need a larger image to repay it.
    image = full_noise(dtype, 300, 500, 3)
    values, levels = [[5, 900, 20], [0, 7, 30000], [9000, 1, 2]], [[0, 100, 30000]] * 3
    rows = [pixmill.lut_linear(part, values, levels) for part in np.split(image, 10)]
    assert_array_equal(pixmill.lut_linear(image, values, levels), np.vstack(rows))


@pytest.mark.parametrize("grid", ["rggb", "gbrg"])
def test_a_wide_mosaic_equals_its_narrow_parts(grid):
    mosaic = full_noise("u1", 6, 770)
    whole = pixmill.cfa_to_rgb(mosaic, grid)
    for left in range(0, 770, 96):
        part = pixmill.cfa_to_rgb(mosaic[:, left : left + 100], grid)
        assert_array_equal(whole[:, left : left + 100][:, 2:-2], part[:, 2:-2])


@pytest.mark.parametrize("dtype", ["u1", "i2", "f4"])
def test_a_median_of_25_in_whole_vectors(dtype):
    image = full_noise(dtype, 40, 333)
    expected = ndimage.median_filter(image, 5, mode="nearest")
    assert_array_equal(pixmill.filter_median(image, 5), expected)


@pytest.mark.parametrize("dtype", ["u1", "f4"])
def test_the_nearest_pixels_of_whole_runs(dtype):
    image = full_noise(dtype, 30, 200, 3)
    rows, columns = np.random.default_rng(2).integers(10, 100, (2, 20, 300)) / 4
    expected = image[(rows + 0.5).astype(int), (columns + 0.5).astype(int)]
    maps = columns.astype("f4"), rows.astype("f4")
    assert_array_equal(pixmill.remap(image, *maps, interpolation="nearest"), expected)


@pytest.mark.parametrize("shape", [(1, 600_001), (333, 1021), (20_001, 3)])
def test_reductions_meet_each_pixel_once(shape):
    image = full_noise("f4", *shape, 3)
    assert_array_equal(pixmill.sum(image), image.sum(axis=(0, 1), dtype=float))
    grey = image[..., 0].copy()
    assert_allclose(pixmill.mean_std_dev(grey)[1], grey.std(dtype=float), rtol=1e-12)
    _, x, y = pixmill.min_indx(grey)
    assert (y, x) == np.unravel_index(grey.argmin(), shape)


@pytest.mark.parametrize(("text", "count"), [("3", 3), (" 7\r", 7), ("", 1), ("0", 1)])
def test_the_variable_comes_before_the_cores(text, count):
    script = (
        "import os, pixmill; os.sched_setaffinity(0, [min(os.sched_getaffinity(0))]);"
        "print(pixmill.thread_count())"
    )
    done = python("-c", script, PIXMILL_THREADS=text)
    assert (done.stdout, done.stderr) == (f"{count}\n", "")


@pytest.mark.parametrize("text", ["many", "-2", "2.5", "99999999999"])
def test_a_variable_that_is_no_count_is_named(text):
    done = python("-c", "import pixmill; pixmill.thread_count()", PIXMILL_THREADS=text)
    assert done.stderr == f"pixmill: ignoring PIXMILL_THREADS={text}, which is not from 0 to 1024\n"


@pytest.mark.parametrize("count", [-1, 1025, 2**32 + 2])
def test_a_count_out_of_range_changes_nothing(threads, count):
    threads(6)
    with pytest.raises(pixmill.Error, match="is not from 0 to 1024"):
        threads(count)
    assert pixmill.thread_count() == 6


def test_a_dask_task_uses_one_thread(threads):
    threads(6)
    assert _dask._run_tile(lambda *_: pixmill.thread_count(), "abs", [], []) == (1,)
    assert pixmill.thread_count() == 6


@pytest.mark.parametrize("size", [20001, 4097, (1, 65537), (300, 65535)])
def test_a_mask_past_the_limit_is_refused(size):
    with pytest.raises(pixmill.Error, match=r"sides from 1 to 65535, and at most 4095 \* 4095"):
        pixmill.filter_max(noise((8, 8)), size)


@pytest.mark.parametrize("size", [4095, (1, 65535), (65535, 1)])
def test_a_mask_at_the_limit_works(size):
    image = noise((8, 8))
    axes = tuple(np.flatnonzero(np.broadcast_to(size, 2) > 1))
    expected = np.broadcast_to(image.max(axes, keepdims=True), image.shape)
    assert_array_equal(pixmill.filter_max(image, size), expected)
