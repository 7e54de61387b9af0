import pickle

import numpy as np
import pixmill
import pytest
from samples import noise

RGB = noise((6, 8, 3))
GREY = noise((6, 8))


@pytest.mark.parametrize(
    ("image", "error", "cause"),
    [
        (RGB.astype(np.int64), TypeError, "dtype for image of int64"),
        (RGB.astype(">u2"), TypeError, "dtype for image of >u2"),
        (noise((6, 8, 5)), ValueError, r"channels for image of uint8 with shape \(6, 8, 5\)"),
        (RGB[None, None], ValueError, r"shape \(1, 1, 6, 8, 3\)"),
        (RGB[:0], ValueError, "is empty"),
        (RGB[:, ::2], ValueError, r"strides \(24, 6, 1\)"),
        (RGB[..., ::-1], ValueError, r"strides \(24, 3, -1\)"),
        (RGB[..., 0], ValueError, r"strides \(24, 3\)"),
        (GREY.T, ValueError, r"strides \(1, 8\)"),
        (np.lib.stride_tricks.as_strided(GREY, strides=(4, 1)), ValueError, r"strides \(4, 1\)"),
    ],
)
def test_a_wrong_array_is_named_beside_the_variants(image, error, cause):
    with pytest.raises(error, match=cause) as raised:
        pixmill.filter_gauss(image)
    assert "uint8 -> uint8: 1, 3, 4 channels" in str(raised.value)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: pixmill.mean([[1, 2]]), TypeError, "image must be a NumPy.*not list"),
        (lambda: pixmill.mean(None), TypeError, "not NoneType"),
        (lambda: pixmill.add(RGB, 3), TypeError, "b must be a NumPy.*not int"),
        (lambda: pixmill.add(RGB, None), TypeError, "give b"),
        (lambda: pixmill.add(RGB, RGB[:5]), ValueError, r"b has shape \(5, 8, 3\), but a has"),
        (lambda: pixmill.add(RGB, np.uint16(RGB)), TypeError, "b of uint16"),
        (lambda: pixmill.mean(GREY, mask=GREY[:2]), ValueError, r"mask has shape \(2, 8\)"),
        (lambda: pixmill.mean(RGB, mask=GREY), TypeError, "channel is needed"),
        (lambda: pixmill.add_c(RGB, 256), ValueError, "constant must be whole and from 0 to 255"),
        (lambda: pixmill.add_c(RGB, 0.5), ValueError, "not 0.5"),
        (lambda: pixmill.add_c(RGB, (1, 2)), ValueError, r"constant must have shape \(3,\)"),
        (lambda: pixmill.add_c(RGB, "1"), TypeError, "constant must be uint8 numbers"),
        (lambda: pixmill.filter(RGB, [1, 2]), ValueError, r"kernel has shape \(2,\)"),
        (lambda: pixmill.filter(RGB, [[0.5]], anchor=1), ValueError, "anchor must have shape"),
        (lambda: pixmill.filter(np.float32(RGB), [[1]], divisor=2), TypeError, "takes divisor"),
        (lambda: pixmill.filter_box(RGB, border="none"), ValueError, "'replicate'.*not 'none'"),
        (lambda: pixmill.filter_gauss(RGB, 4), ValueError, "size must be one of 3, 5"),
        (lambda: pixmill.resize(RGB, (0, 4)), ValueError, "would be empty"),
        (lambda: pixmill.resize(RGB, 4), ValueError, r"shape must be \(height, width\)"),
        (lambda: pixmill.resize(RGB, None), TypeError, "shape is needed"),
        (lambda: pixmill.convert(RGB, np.complex64), TypeError, "dtype complex64"),
        (lambda: pixmill.lut(RGB, [1, 2], [1, 2, 3]), ValueError, "equally long"),
        (lambda: pixmill.lut_palette(RGB, [1, 2, 3]), ValueError, "power of two, not 3"),
        (lambda: pixmill.add_device_c(RGB, [1, 2]), ValueError, r"must be \(3,\)"),
        (lambda: pixmill.histogram_even(RGB, 0), ValueError, "at least one bin"),
        (lambda: pixmill.not_(RGB, out=RGB[1:].copy()), ValueError, r"out has shape \(5, 8, 3\)"),
        (lambda: pixmill.not_(RGB, out=np.int8(RGB)), TypeError, "out of int8"),
        (lambda: pixmill.not_(RGB, out=RGB.copy()[:, ::-1]), ValueError, "out has strides"),
        (lambda: pixmill.not_(RGB, out=np.broadcast_to(RGB, RGB.shape)), ValueError, "read-only"),
        (lambda: pixmill.not_(RGB, out=[]), TypeError, "out must be a NumPy"),
    ],
)
def test_a_wrong_argument_is_named(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


@pytest.mark.parametrize("skip_alpha", [False, True])
def test_the_library_refuses_with_its_status_and_out_stays_as_it_was(skip_alpha):
    out = np.full((6, 8, 4), 7, np.uint8)
    with pytest.raises(pixmill.Error, match="oAnchor") as raised:
        pixmill.filter_box(noise(out.shape), anchor=(3, 0), skip_alpha=skip_alpha, out=out)
    assert pickle.loads(pickle.dumps(raised.value)).status == pixmill.c.NPP_ANCHOR_ERROR
    assert (out == 7).all()


def test_the_librarys_warning_points_to_the_caller():
    with pytest.warns(RuntimeWarning, match="NPP_WRONG_INTERSECTION_QUAD_WARNING") as caught:
        result = pixmill.rotate(GREY, 0, shift_x=100)
    assert caught[0].filename == __file__
    assert not result.any()
