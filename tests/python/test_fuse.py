"""`@pixmill.fuse` gives what the plain function gives. On the CPU its kernels are only compiled."""

import threading
import types

import numpy as np
import pixmill
import pytest

RANDOM = np.random.default_rng(17)
RGB = RANDOM.integers(0, 256, (45, 70, 3), np.uint8)
GREY = RANDOM.integers(0, 256, (45, 70), np.uint8)
SQUARE = np.ones((3, 3), np.uint8)

needs_nvrtc = pytest.mark.skipif(not pixmill.c.pixmillFuseCompiler(), reason="no NVRTC")


@pytest.fixture(params=["numpy", "cupy", "torch"])
def put(request, monkeypatch):
    """Moves an array to where the test runs."""
    monkeypatch.setenv("PIXMILL_FUSE_FOR", "90")
    if request.param == "numpy":
        return np.copy
    if not pixmill.gpu_count():
        pytest.skip("no GPU")
    library = pytest.importorskip(request.param)
    return library.asarray if request.param == "cupy" else lambda a: library.tensor(a).cuda()


def on_host(value):
    if isinstance(value, dict):
        return {key: on_host(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return type(value)(map(on_host, value))
    return (
        value.get() if hasattr(value, "get") else np.asarray(getattr(value, "cpu", lambda: value)())
    )


def same(actual, expected):
    np.testing.assert_equal(on_host(actual), on_host(expected))


def kernels():
    return [line.partition(":")[0] for line in pixmill.explain().splitlines()]


def edges(image, level):
    soft = pixmill.filter_gauss(pixmill.rgb_to_gray(image), 5)
    across = pixmill.abs(pixmill.filter_sobel_vert(soft, dtype="int16"))
    down = pixmill.abs(pixmill.filter_sobel_horiz(soft, dtype="int16"))
    return pixmill.compare_c(pixmill.add(across, down), level, "greater")


def motion(frame, background):
    change = pixmill.abs_diff(pixmill.filter_gauss(frame, 5), background)
    moved = pixmill.dilate(pixmill.erode(pixmill.compare_c(change, 25, "greater"), SQUARE), SQUARE)
    return {
        "mask": moved,
        "count": pixmill.count_in_range(moved, 255, 255),
        "peak": pixmill.max(change),
    }


@needs_nvrtc
def test_a_chain_is_one_kernel_whatever_its_numbers(put):
    fused = pixmill.fuse(edges)
    for level in (20, 60, 20):
        same(fused(put(RGB), level), edges(RGB, level))
        assert kernels() == ["fused"]
    assert pixmill.explain().count("nppi") == 8


@needs_nvrtc
@pytest.mark.parametrize(("last", "plan"), [(None, ["fused"]), ("transpose", ["fused", "alone"])])
def test_later_calls_discard_what_the_first_did(put, last, plan):
    def chain(image):
        # A resize takes in the calls before it only if their results are discarded.
        small = pixmill.resize(pixmill.add_c(pixmill.mul_c(image, 2), 1), (20, 30))
        return getattr(pixmill, last)(small) if last else small

    fused = pixmill.fuse(chain)
    for step in range(3):
        image = GREY // (2 + step)
        same(fused(put(image)), chain(image))
        assert kernels() == plan


@needs_nvrtc
def test_several_results_and_measures(put):
    background = put(GREY[::-1].copy())
    same(pixmill.fuse(motion)(put(GREY), background=background), motion(GREY, GREY[::-1]))
    assert kernels() == ["fused"]


@needs_nvrtc
@pytest.mark.parametrize("shape", [(3, 32, 48), (5, 7, 9), (2, 300, 400), (1, 8, 8), (0, 8, 8)])
def test_batches(put, shape):
    frames = RANDOM.integers(0, 256, (*shape, 3), np.uint8)
    same(pixmill.fuse(edges)(put(frames), 40), edges(frames, 40))
    greys, background = frames[..., :1].copy(), RANDOM.integers(0, 256, shape[1:], np.uint8)
    same(pixmill.fuse(motion)(put(greys), put(background)), motion(greys, background))


def test_it_runs_once_for_each_shape_and_number(put):
    runs = types.SimpleNamespace(count=0)

    def counted(image, level):
        counted.runs.count += 1
        return edges(image, level)

    counted.runs = runs
    fused = pixmill.fuse(counted)
    results = [fused(put(RGB + np.uint8(n)), 30) for n in range(3)]
    assert runs.count == 1
    same(results, [edges(RGB + np.uint8(n), 30) for n in range(3)])
    fused(put(RGB[1:]), 30)
    assert runs.count == 2


def test_it_sees_variables_change(put):
    level, background, taps = 10, put(GREY), np.ones((3, 3), np.float32) / 9
    settings = types.ModuleType("settings")
    settings.gain = 1

    def helper(image):
        return pixmill.mul_c(pixmill.add_c(image, level), settings.gain)

    def chain(image):
        return pixmill.abs_diff(pixmill.filter(helper(image), taps), background)

    fused, image = pixmill.fuse(chain), put(GREY // 4)
    same(fused(image), chain(image))
    level = 20
    same(fused(image), chain(image))
    background[...] = 7
    same(fused(image), chain(image))
    background = put(GREY // 2)
    same(fused(image), chain(image))
    taps[1, 1] = 0
    same(fused(image), chain(image))
    settings.gain = 2
    same(fused(image), chain(image))


@needs_nvrtc
def test_a_method_sees_its_object_change(put):
    class Detector:
        level, background = 5, put(GREY)

        @pixmill.fuse
        def find(self, image):
            return pixmill.compare_c(pixmill.abs_diff(image, self.background), self.level, "less")

    detector = Detector()
    for detector.level in (5, 100):
        found = detector.find(put(GREY // 2))
        same(found, np.where(detector.level > GREY - GREY // 2, 255, 0))
        assert kernels() == ["fused"]


def test_slices_layouts_and_out(put):
    def chain(image, out):
        soft = pixmill.filter_gauss(pixmill.add_c(image[:, 2:-3], 9, layout="CHW"), 3, layout="CHW")
        pixmill.sub_c(soft[1], 4, out=out)
        return soft[::2, 1:], soft.shape[0]

    planes = RGB.transpose(2, 0, 1).copy()
    out, expected = put(np.zeros((40, 70), np.uint8)), np.zeros((40, 70), np.uint8)
    same(pixmill.fuse(chain)(put(planes), out), chain(planes, expected))
    same(out, expected)
    assert not pixmill.explain().startswith("not fused")


def test_an_out_that_overlaps_an_input(put):
    def chain(image, out):
        return pixmill.filter_gauss(image, 5, out=out)

    image = put(GREY)
    assert pixmill.fuse(chain)(image, image) is image
    same(image, pixmill.filter_gauss(GREY, 5))
    assert "overlaps" in pixmill.explain()


@pytest.mark.parametrize(
    ("chain", "cause"),
    [
        (lambda image: pixmill.add_c(image, 1) // 2, "raised TypeError"),
        (lambda image: image if pixmill.max(image) else None, "looks at an array's values"),
        (lambda image: pixmill.distance_transform(pixmill.sub_c(image, 9)), "needs an array's"),
    ],
)
def test_what_needs_the_pixels_runs_as_it_is(put, chain, cause):
    same(pixmill.fuse(chain)(put(GREY)), chain(GREY))
    assert pixmill.explain().startswith("not fused, because")
    assert cause in pixmill.explain()


def test_errors_are_the_plain_ones_and_leave_no_scope_open(put):
    fused = pixmill.fuse(lambda image, size: pixmill.filter_gauss(pixmill.add_c(image, 1), size))
    with pytest.raises(ValueError, match="filter_gauss"):
        fused(put(GREY), 4)
    divide = pixmill.fuse(lambda a: pixmill.count_in_range(pixmill.add_c(a, 1), 9, 3))
    with pytest.raises(pixmill.Error, match="above"):
        divide(put(GREY))
    same(fused(put(GREY), 3), pixmill.filter_gauss(pixmill.add_c(GREY, 1), 3))


def test_more_calls_than_one_scope_takes(put):
    def chain(image):
        for _ in range(1100):
            image = pixmill.add_c(image, 1)
        return image

    same(pixmill.fuse(chain)(put(np.zeros((2, 3), np.uint16))), np.full((2, 3), 1100))


def test_threads_that_share_a_stream(put):
    fused, results = pixmill.fuse(edges), {}

    def work(number):
        image = put(RGB + np.uint8(number))
        results[number] = [on_host((fused if number else edges)(image, 30)) for _ in range(30)]

    threads = [threading.Thread(target=work, args=[number]) for number in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    same(results, {n: [edges(RGB + np.uint8(n), 30)] * 30 for n in range(4)})


def premultiplied_difference(a, b):
    return pixmill.alpha_premul(pixmill.sub(a, b))


def test_a_saturated_alpha_weighs_as_it_should(put):
    a, b = np.full((8, 64, 4), 255, np.uint8), np.zeros((8, 64, 4), np.uint8)
    b[..., 3] = 45
    same(pixmill.fuse(premultiplied_difference)(put(a), put(b))[0, 0], [209, 209, 209, 210])
