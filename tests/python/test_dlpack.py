"""CuPy and PyTorch arrays. Each case is skipped without its library or without a GPU."""

import numpy as np
import pixmill
import pytest
from numpy.testing import assert_array_equal
from pixmill import _dlpack
from samples import call_of, noise, operations, run

RGB = noise((40, 50, 3))


def need_gpu(module):
    if not pixmill.gpu_count():
        pytest.skip("no GPU")
    return pytest.importorskip(module)


class CuPy:
    def __init__(self):
        self.module = need_gpu("cupy")
        self.put, self.get = self.module.asarray, self.module.asnumpy

    def side_stream(self):
        return self.module.cuda.Stream(non_blocking=True)

    def capture(self, work):
        with self.side_stream() as stream:
            work()
            stream.begin_capture()
            work()
            graph = stream.end_capture()
            stream.synchronize()
        return graph.launch


class PyTorch:
    def __init__(self, device="cuda"):
        self.module = need_gpu("torch") if device == "cuda" else pytest.importorskip("torch")
        self.put = lambda array: self.module.tensor(array, device=device)
        self.get = lambda tensor: tensor.cpu().numpy()

    def side_stream(self):
        return self.module.cuda.stream(self.module.cuda.Stream())

    def capture(self, work):
        work()
        graph = self.module.cuda.CUDAGraph()
        with self.module.cuda.graph(graph):
            work()
        return graph.replay


@pytest.fixture(params=[CuPy, PyTorch])
def gpu(request):
    return request.param()


@pytest.fixture(
    params=[CuPy, PyTorch, lambda: PyTorch("cpu")], ids=["CuPy", "PyTorch", "PyTorchCpu"]
)
def library(request):
    return request.param()


@pytest.mark.parametrize(
    "array", [RGB, np.float16(RGB)[3:9:2, 5:7], RGB[0, :, 0] > 9, np.complex64(RGB)]
)
def test_a_capsule_gives_the_arrays_place(array):
    address, layout = _dlpack.locate(array.__dlpack__())
    assert (address, *layout) == (array.ctypes.data, array.dtype, array.shape, array.strides, -1)


def test_every_variant_gives_numpys_result_as_the_same_kind(library):
    for operation in operations():
        for variant in operation.variants:
            images, options = call_of(operation, variant)
            theirs = {name: library.put(image) for name, image in images.items()}
            first = theirs[operation.images[0]]
            results = run(operation, theirs, options)
            for found, expected in zip(results, run(operation, images, options), strict=True):
                assert (type(found), found.device) == (type(first), first.device)
                assert_array_equal(library.get(found), expected, variant.function.name, strict=True)


def test_slices_are_read_and_written_in_place(library):
    image, expected = library.put(RGB), RGB.copy()
    for array in (image, expected):
        pixmill.filter_median(array[1:18, 3:40], out=array[20:37, 5:42])
        pixmill.rgb_to_hsv(array[::2, 7:], out=array[::2, 7:])
        pixmill.filter_box(array, out=array)
    assert_array_equal(library.get(image), expected)


def test_tables_and_masks_may_be_of_the_same_kind(library):
    kernel, grey = np.float32([[0.5, 0, 0.25]]), RGB[..., 0].copy()
    found = pixmill.filter(library.put(RGB), library.put(kernel))
    assert_array_equal(library.get(found), pixmill.filter(RGB, kernel))
    mean = pixmill.mean(library.put(grey), mask=library.put(grey > 50))
    assert float(mean) == pixmill.mean(grey, mask=grey > 50)
    assert pixmill.convert(found, library.module.float32).dtype == library.module.float32


def test_work_follows_the_callers_stream(gpu):
    image = gpu.put(np.zeros((8192, 8192), np.uint8))
    with gpu.side_stream():
        for _ in range(100):
            image += 1
            pixmill.add_c(image, 1, out=image)
        assert float(gpu.get(pixmill.mean(image))) == 200


def test_a_graph_replays_a_call(gpu):
    """Capturing fails if anything waits, or uses another stream."""
    image, kernel = gpu.put(RGB), gpu.put(np.float32([[0.5, 0.5]]))
    out = gpu.put(np.zeros_like(RGB))
    replay = gpu.capture(lambda: pixmill.filter(image, kernel, out=out))
    image += 100
    replay()
    assert_array_equal(gpu.get(out), pixmill.filter(RGB + 100, [[0.5, 0.5]]))


def test_c_names_run_on_the_gpu(gpu):
    image = gpu.put(RGB)
    pixmill.c.nppiNot_8u_C3IR(image, 150, (50, 40))
    assert_array_equal(gpu.get(image), ~RGB)


def test_dask_tiles_may_be_on_the_gpu():
    cupy, da = need_gpu("cupy"), pytest.importorskip("dask.array")
    lazy = pixmill.rgb_to_gray(pixmill.filter_box(da.from_array(cupy.asarray(RGB), 16), 5))
    expected = pixmill.rgb_to_gray(pixmill.filter_box(RGB, 5))
    assert_array_equal(lazy.compute().get(), expected, strict=True)


def test_mistakes_are_named(gpu):
    image = gpu.put(RGB)
    with pytest.raises(ValueError, match="on GPU 0, but b is a NumPy array on the CPU.\nVariants"):
        pixmill.add(image, RGB)
    with pytest.raises(ValueError, match="but out is a NumPy array"):
        pixmill.not_(image, out=RGB.copy())
    with pytest.raises(ValueError, match="kernel is on GPU 0, but the image is on the CPU"):
        pixmill.filter(RGB, gpu.put(np.float32([[1]])))
    with pytest.raises(TypeError, match="kernel must have dtype"):
        pixmill.filter(image, gpu.put(np.float64([[1]])))
    with pytest.raises(ValueError, match=r"strides \(150, 6, 1\)"):
        pixmill.not_(image[:, ::2])


def test_tensors_on_two_devices_are_refused():
    torch = need_gpu("torch")
    image = torch.tensor(RGB)
    with pytest.raises(ValueError, match="a is on GPU 0, but b is on the CPU"):
        pixmill.add(image.cuda(), image)
    with pytest.raises(ValueError, match="but out is on the CPU"):
        pixmill.not_(image.cuda(), out=image)


def test_tensors_that_would_lose_something_are_refused():
    torch = pytest.importorskip("torch")
    with pytest.raises(ValueError, match="requires a gradient"):
        pixmill.abs(torch.ones(2, 2, requires_grad=True))
    with pytest.raises(TypeError, match="bfloat16"):
        pixmill.abs(torch.ones(2, 2, dtype=torch.bfloat16))
