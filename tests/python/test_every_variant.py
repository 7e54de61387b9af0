"""What must hold for whichever variant a call leads to."""

import inspect

import numpy as np
import pixmill
import pytest
from numpy.testing import assert_array_equal
from samples import call_of, operations, run

every_operation = pytest.mark.parametrize("operation", operations(), ids=lambda op: op.name)
MARGIN = 8


def surrounded(array, byte, *, pitched=True):
    """A copy of the array amid other bytes, and the memory that holds it."""
    axes = min(array.ndim, 2) if pitched else 0
    shape = [side + 2 * MARGIN * (axis < axes) for axis, side in enumerate(array.shape)]
    memory = np.empty(shape if axes else array.size + 2 * MARGIN, array.dtype)
    memory.view(np.uint8)[...] = byte
    part = memory[(slice(MARGIN, -MARGIN),) * max(axes, 1)].reshape(array.shape)
    part[...] = array
    return part, memory


@every_operation
def test_reads_only_its_slices_and_writes_all_of_out_alone(operation):
    for variant in operation.variants:
        images, options = call_of(operation, variant)
        expected = list(map(np.asarray, run(operation, images, options)))
        is_image = variant.outputs[0].role in ("destination", "in_place")
        # Where a warp has nothing to write, out stays as it is, and a new result is zero.
        before = 0 if variant.start == "zeros" else 77
        out = [surrounded(np.full_like(e, before), 0x55, pitched=is_image) for e in expected]
        slices = {name: surrounded(image, 0x7B)[0] for name, image in images.items()}

        run(operation, slices, options, out=tuple(part for part, _ in out))

        for result, (_, memory) in zip(expected, out, strict=True):
            _, wanted = surrounded(result, 0x55, pitched=is_image)
            assert memory.tobytes() == wanted.tobytes(), variant.function.name
        for name, image in images.items():
            assert np.array_equal(slices[name], image), variant.function.name


@every_operation
def test_out_may_be_any_input(operation):
    for variant in operation.variants:
        images, options = call_of(operation, variant)
        if len(variant.outputs) > 1 or variant.start == "zeros":
            continue
        (expected,) = run(operation, images, options)
        for name, image in images.items():
            if (image.shape, image.dtype) == (expected.shape, expected.dtype):
                shared = image.copy()
                run(operation, images | {name: shared}, options, out=shared)
                assert shared.tobytes() == expected.tobytes(), variant.function.name


@every_operation
def test_docstring_describes_each_parameter(operation):
    function = getattr(pixmill, operation.name)
    for parameter in inspect.signature(function).parameters:
        assert f" {parameter}: " in function.__doc__


def test_a_fourth_channel_that_is_skipped_is_copied():
    checked = 0
    for operation in operations():
        # Its formula sets alpha.
        for variant in operation.variants if operation.name != "alpha_premul_c" else ():
            first = operation.images[0]
            if variant.skips_alpha and variant.start == variant.inputs[first].name:
                images, options = call_of(operation, variant)
                (result,) = run(operation, images, options)
                assert_array_equal(result[..., 3], images[first][..., 3], variant.function.name)
                checked += 1
    assert checked > 300
