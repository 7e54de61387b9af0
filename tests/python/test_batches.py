"""Batches and named layouts, beside a loop over their frames."""

import tracemalloc

import numpy as np
import pixmill
import pytest
from numpy.testing import assert_array_equal
from samples import call_of, noise, operations, run

BATCH = noise((3, 12, 14, 3))


def typical_variants(operation):
    """One for each count of channels and set of parameters."""
    kinds = {}
    for variant in operation.variants:
        first = next(iter(variant.inputs.values()))
        if first.channels:
            kinds.setdefault(
                (first.channels, frozenset(variant.parameters), variant.skips_alpha), variant
            )
    return kinds.values()


def with_channels(image):
    return image if image.ndim == 3 else image[..., None]


@pytest.mark.parametrize("operation", operations(), ids=lambda operation: operation.name)
def test_a_batch_equals_its_loop_in_either_order_of_axes(operation):
    for variant in typical_variants(operation):
        images, options = call_of(operation, variant)
        frames = [
            {n: np.roll(with_channels(i), turn, 0) for n, i in images.items()} for turn in range(2)
        ]
        is_image = variant.outputs[0].role in ("destination", "in_place")
        expected = [
            np.stack([with_channels(r) if is_image else r for r in results])
            for results in zip(*(run(operation, f, options) for f in frames), strict=True)
        ]
        stacks = {name: np.stack([frame[name] for frame in frames]) for name in images}
        planes = {name: np.moveaxis(stack, 3, 1).copy() for name, stack in stacks.items()}

        last = run(operation, stacks, options)
        if variant.outputs[
            0
        ].is_planar:  # Its result has one order of axes, and so it has no layout.
            assert_array_equal(last[0], expected[0], variant.function.name, strict=True)
            continue
        first = run(operation, planes, options, layout="NCHW")

        for wanted, by_pixels, by_planes in zip(expected, last, first, strict=True):
            assert_array_equal(by_pixels, wanted, variant.function.name, strict=True)
            by_planes = np.moveaxis(by_planes, 1, 3) if is_image else by_planes
            # A channel's floats are summed in another order when it is a plane.
            if wanted.dtype.kind == "f" and not is_image:
                np.testing.assert_allclose(
                    by_planes, wanted, 1e-6, 0, True, variant.function.name, strict=True
                )
            else:
                assert_array_equal(by_planes, wanted, variant.function.name, strict=True)


def test_an_image_with_fewer_axes_is_shared_and_a_mask_may_lack_its_channel():
    masks = noise((3, 12, 14)) % 2
    assert_array_equal(pixmill.abs_diff(BATCH, BATCH[0]), abs(BATCH.astype(int) - BATCH[0]))
    assert_array_equal(pixmill.sub(BATCH[0], BATCH), (BATCH[0].astype(int) - BATCH).clip(0))
    assert_array_equal(pixmill.copy(BATCH, mask=masks), BATCH * masks[..., None])


def test_a_stack_of_grey_frames_and_one_image_with_its_channels_first():
    grey = BATCH[..., 0].copy()
    assert_array_equal(pixmill.sum(grey, layout="NHW"), grey.sum((1, 2)))
    assert_array_equal(pixmill.mirror(grey, "both", layout="CHW"), grey[:, ::-1, ::-1])
    assert_array_equal(pixmill.swap_channels(grey, [2, 1, 0], layout="CHW"), grey[::-1])


@pytest.mark.parametrize("is_planar", [True, False], ids=["planes", "channels last"])
def test_channels_first_makes_no_copy(monkeypatch, is_planar):
    monkeypatch.setattr(pixmill._kind.Kind, "copy", None)
    image = np.moveaxis(BATCH, 3, 1)
    image = image.copy() if is_planar else image
    out = np.empty_like(image)
    assert pixmill.filter_gauss(image, 5, layout="NCHW", out=out) is out
    assert_array_equal(np.moveaxis(out, 1, 3), pixmill.filter_gauss(BATCH, 5))


def test_a_constant_for_each_channel_and_out_with_channels_first():
    planes = np.moveaxis(BATCH, 3, 1).copy()
    expected = planes + np.uint8([1, 2, 3])[:, None, None]
    pixmill.add_c(planes, [1, 2, 3], layout="NCHW", out=planes)
    assert_array_equal(planes, expected)


def test_out_may_be_the_batch_or_overlap_it():
    frames = BATCH.copy()
    pixmill.filter_median(frames[:2], 3, out=frames[1:])
    assert_array_equal(frames[1:], pixmill.filter_median(BATCH[:2], 3))


def test_frames_share_a_scratch_that_is_far_larger_than_they_are():
    frames = np.random.default_rng(0).random((40, 64, 64, 1), np.float32)
    template = frames[0, :16, :16].copy()
    tracemalloc.start()
    scores = pixmill.cross_corr_valid_norm(frames, template)
    _, most_bytes = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert most_bytes < 8 << 20
    assert_array_equal(scores[39], pixmill.cross_corr_valid_norm(frames[39], template))


def test_no_frames_give_no_results():
    assert pixmill.resize(BATCH[:0], (5, 6)).shape == (0, 5, 6, 3)
    assert pixmill.mean(BATCH[:0]).shape == (0, 3)


def test_mistakes_are_refused_and_write_nothing():
    out = np.zeros_like(BATCH)
    same_frame = np.lib.stride_tricks.as_strided(out, out.shape, (0, *out.strides[1:]))
    with pytest.raises(ValueError, match="a frame of pDst overlaps"):
        pixmill.not_(BATCH, out=same_frame)
    with pytest.raises(ValueError, match="the batch has 3 frames"):
        pixmill.add(BATCH, BATCH[:2], out=out)
    with pytest.raises(ValueError, match="layout is NHW, but the image has shape"):
        pixmill.not_(BATCH, layout="NHW", out=out)
    with pytest.raises(ValueError, match="layout must be one of"):
        pixmill.not_(BATCH, layout="WHCN", out=out)
    assert not out.any()
