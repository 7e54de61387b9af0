"""The Python functions beside plain NumPy."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pixmill
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from numpy.testing import assert_allclose, assert_array_equal
from samples import noise

RGB = noise((21, 34, 3)) * 2
OTHER = noise((21, 34, 3), seed=1) * 2
GREY = RGB[..., 0].copy()
PADDING = {"replicate": "edge", "mirror": "reflect", "wrap": "wrap", "constant": "constant"}


def windows(image, size, anchor=None, border="replicate"):
    """Each pixel's window, along the last two axes."""
    anchor = anchor or [side // 2 for side in size]
    margins = [(at, side - 1 - at) for side, at in zip(size, anchor, strict=True)]
    padded = np.pad(image, margins + [(0, 0)] * (image.ndim - 2), PADDING[border])
    return sliding_window_view(padded, size, axis=(0, 1))


def same(found, expected):
    assert_array_equal(found, expected, strict=True)


def saturated(values, dtype=np.uint8):
    return np.clip(values, np.iinfo(dtype).min, np.iinfo(dtype).max).astype(dtype)


def test_arithmetic_saturates_and_takes_operands_in_order():
    same(pixmill.add(RGB, OTHER), saturated(RGB.astype(int) + OTHER))
    same(pixmill.sub(RGB, OTHER), saturated(RGB.astype(int) - OTHER))
    same(pixmill.add(RGB, OTHER, scale_factor=1), saturated(np.rint((RGB + 1.0 * OTHER) / 2)))
    a, b = RGB.astype(np.float32), OTHER.astype(np.float32)
    same(pixmill.div(a, b), a / b)
    same(pixmill.sub(a.ravel(), b.ravel()), (a - b).ravel())


def test_constants_are_one_for_all_channels_or_one_each():
    same(pixmill.add_c(RGB, 9), saturated(RGB + np.array(9)))
    same(pixmill.add_c(RGB, (1, 20, 200)), saturated(RGB + np.array([1, 20, 200])))
    same(pixmill.add_device_c(RGB, (1, 20, 200)), saturated(RGB + np.array([1, 20, 200])))


def test_calls_that_differ_only_in_a_value_do_not_share_a_plan():
    ones = np.ones((2, 2), np.float32)
    assert not np.signbit(pixmill.mul_c(ones, 0.0)).any()
    assert np.signbit(pixmill.mul_c(ones, -0.0)).all()
    kernel = np.ones((1, 1), np.float32)
    same(pixmill.filter(ones, kernel), ones)
    kernel[0, 0] = 3
    same(pixmill.filter(ones, kernel), 3 * ones)


@pytest.mark.parametrize("border", PADDING)
def test_filter_convolves_with_each_border(border):
    kernel = np.array([[1, 0, 2, -1, 3], [0, 4, 1, 0, 0], [2, 0, 0, 1, 3]])
    sums = (windows(RGB, (3, 5), border=border) * kernel[::-1, ::-1]).sum(axis=(-2, -1))
    same(pixmill.filter(RGB, kernel, divisor=16, border=border), saturated(sums // 16))
    same(pixmill.filter(RGB, kernel / 16, border=border), saturated(sums // 16))
    same(pixmill.filter(RGB, kernel.tolist(), border=border, dtype=np.int16), np.int16(sums))


# The last is wider than the bands that the CPU cuts an image into.
@pytest.mark.parametrize("shape", [(9, 14, 3), (1, 1), (3, 8300)])
@pytest.mark.parametrize(("size", "anchor"), [((3, 3), None), ((3, 7), (0, 5)), ((1, 21), (0, 2))])
def test_sizes_and_anchors_count_rows_first(shape, size, anchor):
    image = noise(shape)
    each = windows(image, size, anchor)
    axes = (-2, -1)
    same(pixmill.filter_max(image, size, anchor=anchor), each.max(axes))
    same(pixmill.filter_median(image, size, anchor=anchor), np.uint8(np.median(each, axes)))
    same(pixmill.filter_box(image, size, anchor=anchor), np.uint8(each.mean(axes)))
    footprint = np.arange(size[0] * size[1]).reshape(size) % 3 != 1
    same(pixmill.erode(image, footprint, anchor=anchor), each[..., footprint].min(-1))


def test_weighted_filters_agree_across_bands():
    image = noise((3, 8300))
    taps = np.array([1, 2, 5]) / 8
    expected = np.uint8((windows(image, (3, 3)) * np.outer(taps, taps)).sum((-2, -1)))
    same(pixmill.filter_gauss_advanced(image, taps), expected)
    same(pixmill.filter(image, np.outer(taps, taps)[::-1, ::-1]), expected)


def test_a_slice_is_the_whole_image_to_a_filter():
    same(
        pixmill.filter_gauss(RGB[3:15:2, 4:20], 5),
        pixmill.filter_gauss(RGB[3:15:2, 4:20].copy(), 5),
    )


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("shape", [(7, 9), (50, 71), (10, 90), (1, 1), (21, 34)])
def test_resize_samples_at_pixel_centres(shape, dtype):
    image = GREY.astype(dtype)
    expected = image
    for axis, count in enumerate(shape):
        have = np.arange(image.shape[axis])
        centres = (np.arange(count) + 0.5) * len(have) / count - 0.5
        expected = np.apply_along_axis(
            lambda v, x=centres, xp=have: np.interp(x, xp, v), axis, expected
        )
    assert_allclose(pixmill.resize(image, shape), expected, atol=2e-3)


def test_resize_writes_every_pixel_at_any_ratio():
    generator = np.random.default_rng(0)
    for source, result in generator.integers(1, 3000, (150, 2)).tolist():
        for mode in ("nearest", "linear", "cubic", "lanczos"):
            out = np.zeros((1, result), np.uint8)
            pixmill.resize(
                np.full((2, source), 200, np.uint8), (1, result), interpolation=mode, out=out
            )
            assert (out == 200).all(), (source, result, mode)


def test_resize_averages_areas_and_keeps_proportions():
    image = noise((8, 12), np.float32)
    same(
        pixmill.resize(image, (4, None), interpolation="area"),
        image.reshape(4, 2, 6, 2).mean((1, 3)),
    )
    assert pixmill.resize(image, (None, 30)).shape == (20, 30)
    same(pixmill.resize(image, (8, 24), interpolation="area"), image.repeat(2, axis=1))


def test_warps_leave_zeros_or_what_out_held():
    shift = [[1, 0, 3], [0, 1, 1]]
    expected = np.zeros_like(RGB)
    expected[1:, 3:] = RGB[:-1, :-3]
    same(pixmill.warp_affine(RGB, shift), expected)
    expected[:1] = expected[:, :3] = 9
    same(pixmill.warp_affine(RGB, shift, out=np.full_like(RGB, 9)), expected)


@pytest.mark.parametrize("channels", [(), (3,), (4,)])
def test_a_long_row_of_a_warp_blends_its_neighbours(channels):
    image = noise((4, 300, *channels)) * 2
    halfway = pixmill.warp_affine_back(image, [[1, 0, 0.5], [0, 1, 0.5]], (3, 299))
    same(halfway, np.uint8(sliding_window_view(image, (2, 2), (0, 1)).mean((-2, -1)) + 0.5))


@pytest.mark.parametrize("turns", [1, 2, 3, -1])
def test_rotate_turns_about_the_centre(turns):
    expected = np.rot90(RGB, turns)
    same(pixmill.rotate(RGB, 90 * turns, expected.shape[:2]), expected)


def test_other_shapes_of_result():
    same(pixmill.transpose(RGB), RGB.transpose(1, 0, 2))
    same(pixmill.mirror(RGB, "vertical"), RGB[:, ::-1])
    same(pixmill.integral(GREY), np.int32(np.pad(GREY, (1, 0)).cumsum(0).cumsum(1)))
    same(pixmill.copy_wrap_border(GREY, (25, 40), 1, 2), np.pad(GREY, [(1, 3), (2, 4)], "wrap"))
    rows, columns = np.indices((5, 6), np.float32)
    same(pixmill.remap(RGB, columns * 2, rows + 1), RGB[1:6, :12:2])
    scores = pixmill.sqr_distance_valid_norm(GREY, GREY[4:9, 7:10], dtype=np.float32)
    assert (scores.shape, np.unravel_index(scores.argmin(), scores.shape)) == ((17, 32), (4, 7))


def test_a_rectangle_counts_rows_first():
    sums, squares = pixmill.sqr_integral(GREY)
    expected = sliding_window_view(GREY[1:, 2:], (3, 4)).std((-2, -1))
    deviations = pixmill.rect_std_dev(np.float32(sums), np.float64(squares), (1, 2, 3, 4))
    assert_allclose(deviations, expected, rtol=1e-6)


def test_channels_come_and_go():
    assert pixmill.rgb_to_gray(RGB).shape == GREY.shape
    assert pixmill.filter_box(GREY[..., None]).shape == (*GREY.shape, 1)
    same(pixmill.dup(GREY, channels=4), np.dstack([GREY] * 4))
    rgba = pixmill.swap_channels(RGB, (2, 1, 0, 3), value=255)
    same(rgba, np.dstack([RGB[..., ::-1], np.full_like(GREY, 255)]))
    same(pixmill.swap_channels(rgba, (2, 1, 0)), RGB)
    same(pixmill.not_(rgba), ~rgba)
    same(pixmill.not_(rgba, skip_alpha=True), np.dstack([~rgba[..., :3], rgba[..., 3]]))


def test_a_long_row_keeps_its_channels_apart():
    image = noise((3, 1100, 3))
    same(pixmill.swap_channels(image, (1, 2, 0)), image[..., [1, 2, 0]])
    same(pixmill.sum(image), image.sum((0, 1), np.float64))
    same(
        pixmill.norm_diff_inf(image, image[::-1].copy()),
        np.abs(image - 1.0 * image[::-1]).max((0, 1)),
    )


def test_measures_have_a_number_for_each_channel():
    assert_allclose(pixmill.mean(RGB), RGB.mean((0, 1)), strict=True)
    assert isinstance(pixmill.mean(GREY), float)
    assert pixmill.mean(GREY, mask=GREY > 99) == pytest.approx(GREY[GREY > 99].mean())
    assert_allclose(pixmill.mean_std_dev(RGB, channel=2), (RGB[..., 2].mean(), RGB[..., 2].std()))
    assert_allclose(pixmill.mse(RGB, OTHER), ((RGB - 1.0 * OTHER) ** 2).mean((0, 1)), rtol=1e-6)
    assert pixmill.sum(np.full(100, 30000, np.int16)) == 3_000_000
    low, _, (x, y), _ = pixmill.min_max_indx(GREY)
    assert GREY[y, x] == low == GREY.min()


def test_histograms_cover_the_dtype_by_default():
    counts = [np.bincount(RGB[..., c].ravel(), minlength=256) for c in range(3)]
    same(pixmill.histogram_even(RGB), np.int32(counts))
    wide = np.uint16(GREY) * 257
    same(pixmill.histogram_even(wide, 4), np.int32(np.histogram(wide, 4, (0, 65536))[0]))
    same(pixmill.histogram_range(GREY, [0, 50, 255]), np.int32(np.histogram(GREY, [0, 50, 255])[0]))


def test_tables_are_shared_or_one_for_each_channel():
    tables = noise((3, 256))
    same(pixmill.lut_palette(RGB, tables[0]), tables[0][RGB])
    same(pixmill.lut_palette(RGB, tables), tables[np.arange(3), RGB])


def test_inputs_change_only_through_out():
    total = np.ones(GREY.shape, np.float32)
    same(pixmill.add_square(GREY, total), 1 + np.float32(GREY) ** 2)
    same(pixmill.set(total, 5, mask=GREY > 99), np.where(GREY > 99, 5, total))
    assert (total == 1).all()
    assert pixmill.add_square(GREY, total, out=total) is total
    same(total, 1 + np.float32(GREY) ** 2)


def test_out_may_overlap_an_input():
    image = GREY.copy()
    pixmill.not_(image[:-1], out=image[1:])
    same(image[1:], ~GREY[:-1])


def test_threads_may_share_a_call():
    images = [noise((40, 50), seed=seed) for seed in range(64)]
    with ThreadPoolExecutor(8) as pool:
        means = list(pool.map(pixmill.mean, images))
    assert_allclose(means, [image.mean() for image in images])


def test_rows_may_run_backward_or_repeat():
    same(pixmill.not_(RGB[::-1]), ~RGB[::-1])
    same(pixmill.not_(np.broadcast_to(GREY[1], GREY.shape)), np.tile(~GREY[1], (len(GREY), 1)))
    out = np.zeros_like(RGB)
    pixmill.not_(RGB, out=out[::-1])
    same(out, ~RGB[::-1])
    pixmill.not_(out[::-1], out=out)
    same(out, RGB)
