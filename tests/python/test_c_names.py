import ctypes

import numpy as np
import pixmill
import pytest
from numpy.testing import assert_array_equal
from pixmill import c
from samples import noise


def test_every_symbol_is_reachable(functions):
    for function in functions:
        for symbol in function.symbols:
            assert function.name in getattr(c, symbol).__doc__


def test_planes_are_a_list_of_arrays():
    rgb = noise((4, 6, 3))
    planes = np.zeros((3, 4, 6), np.uint8)
    assert c.nppiCopy_8u_C3P3R_Ctx(rgb, 18, list(planes), 6, (6, 4)) == c.NPP_SUCCESS
    assert_array_equal(planes, rgb.transpose(2, 0, 1))


def test_a_pipeline_fills_a_tensors_planes():
    frame, tensor = noise((9, 12, 3)), np.zeros((3, 4, 5), np.float32)
    mean, scale = np.float32([9, 8, 7]), np.float32([0.5, 2, 4])
    source = frame, frame.strides[0], (12, 9), (0, 0, 12, 9)
    c.pixmillRGBToTensor_8u32f_C3P3R(
        *source, c.NPPI_INTER_LINEAR, mean, scale, list(tensor), tensor.strides[1], (5, 4)
    )
    assert_array_equal(tensor.transpose(1, 2, 0), (pixmill.resize(frame, (4, 5)) - mean) * scale)


def test_scratch_is_sized_and_passed_as_in_c():
    image, size, total = noise((4, 6)), ctypes.c_size_t(), np.zeros(1)
    c.nppiSumGetBufferHostSize_8u_C1R((6, 4), ctypes.byref(size))
    c.nppiSum_8u_C1R(image, 6, (6, 4), np.empty(size.value, np.uint8), total)
    assert total[0] == image.sum()


def test_addresses_need_a_stream():
    signal = np.zeros(5, np.complex64)
    with pytest.raises(TypeError, match="give stream="):
        c.nppsSet_32fc(1 + 2j, signal.ctypes.data, 5)
    c.nppsSet_32fc(1 + 2j, signal.ctypes.data, 5, stream=c.PIXMILL_HOST_STREAM)
    assert (signal == 1 + 2j).all()


def test_host_functions_return_their_values():
    assert c.pixmillStatusName(-14) == "NPP_STEP_ERROR"


def test_mistakes_are_named():
    image = noise((4, 6), np.int16)
    with pytest.raises(pixmill.Error, match="nSrcDstStep = 2"):
        c.nppiAbs_16s_C1IR(image, 2, (6, 4))
    with pytest.raises(TypeError, match="pSrcDst must have dtype float32, not int16"):
        c.nppiAbs_32f_C1IR(image, 12, (3, 4))
    with pytest.raises(TypeError, match=r"2 arguments were given for NppStatus nppiAbs_16s_C1IR\("):
        c.nppiAbs_16s_C1IR(image, 12)
    with pytest.raises(ValueError, match="cannot reach the CPU"):
        c.nppiAbs_16s_C1IR(image, 12, (6, 4), stream=0)
    with pytest.raises(AttributeError, match="no C function or constant nppiAbs_8u_C1R"):
        _ = c.nppiAbs_8u_C1R
