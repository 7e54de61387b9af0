"""Arrays of other libraries, which pixmill knows only through __dlpack__."""

import numpy as np
import pixmill
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from samples import noise

RGB = noise((12, 14, 3))


class Bare:
    def __init__(self, array):
        self.__dlpack__, self.__dlpack_device__ = array.__dlpack__, array.__dlpack_device__


def test_an_array_with_nothing_but_dlpack_gives_numpy_results():
    assert_array_equal(pixmill.mirror(Bare(RGB), "both"), RGB[::-1, ::-1])
    assert_array_equal(pixmill.sum(Bare(RGB[None])), [RGB.sum((0, 1))])
    assert_array_equal(
        pixmill.add_square(Bare(RGB[..., 0].copy()), Bare(np.ones((12, 14), "f4"))),
        RGB[..., 0].astype(int) ** 2 + 1,
    )
    with pytest.raises(ValueError, match="out is read-only"):
        pixmill.not_(Bare(RGB), out=Bare(RGB.copy()))


def test_jax_arrays_give_jax_arrays():
    jax = pytest.importorskip("jax")
    image = jax.numpy.asarray(RGB)
    flipped = pixmill.filter(image, [[0, 0, 1]], border="wrap")
    assert isinstance(flipped, jax.Array)
    assert_array_equal(flipped, np.roll(RGB, 1, 1))
    assert_allclose(pixmill.mean(image), RGB.mean((0, 1)), 1e-6)
    assert_array_equal(pixmill.to_tensor([image], (12, 14))[0], np.moveaxis(RGB, 2, 0))
