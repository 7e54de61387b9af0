"""torch.compile, graphs and autograd. Each case is skipped without PyTorch, or without a GPU."""

import runpy

import numpy as np
import pixmill
import pytest
from PIL import Image
from samples import call_of, noise, operations

from generator.paths import ROOT

torch = pytest.importorskip("torch")
KERNEL = [[0, -1, 0], [-1, 5, -1], [0, -1, 0]]
needs_gpu = pytest.mark.skipif(not pixmill.gpu_count(), reason="no GPU")


@pytest.fixture(params=["cpu", pytest.param("cuda", marks=needs_gpu)])
def put(request):
    torch.compiler.reset()
    return lambda array: torch.tensor(array, device=request.param)


def prepare(batch):
    sharp = pixmill.filter(batch + 1, KERNEL)
    small = pixmill.resize(sharp, (batch.shape[1] // 2, 9), antialias=True)
    planes = pixmill.filter_gauss(small.permute(0, 3, 1, 2), 3, layout="NCHW")
    pixmill.mul_c(small, [2, 1, 1], out=small)
    tensor = pixmill.to_tensor([small[0], sharp[1]], (4, 4), mean=(1.5, 2, 3), dtype=torch.float16)
    return planes * 2, pixmill.mean(small) + 1, tensor + 1


def assert_same(actual, expected):
    torch.testing.assert_close(actual, expected, rtol=0, atol=0, equal_nan=True)


def test_a_function_of_ops_compiles_whole_at_any_size(put):
    compiled = torch.compile(prepare, fullgraph=True, backend="aot_eager")
    for height in (12, 20, 30):
        batch = put(noise((2, height, 14, 3)))
        assert_same(compiled(batch), prepare(batch))


def test_every_op_compiles(put):
    def call_all(calls):
        return [function(**arguments) for function, arguments in calls]

    calls = []
    for operation in operations():
        images, options = call_of(operation, operation.variants[0])
        plain = {name: np.asarray(value).tolist() for name, value in options.items()}
        calls.append(
            (getattr(pixmill, operation.name), {n: put(i) for n, i in images.items()} | plain)
        )
    assert_same(torch.compile(call_all, fullgraph=True, backend="eager")(calls), call_all(calls))


@needs_gpu
def test_inductors_graphs_replay():
    compiled = torch.compile(prepare, fullgraph=True, mode="reduce-overhead")
    for seed in range(4):
        batch = torch.tensor(noise((2, 12, 14, 3), seed=seed), device="cuda")
        assert_same(compiled(batch), prepare(batch))


@needs_gpu
def test_a_graph_keeps_its_own_copy_of_a_kernel_from_the_host():
    batch = torch.tensor(noise((2, 12, 14, 3)), device="cuda")
    graph = torch.cuda.CUDAGraph()
    prepare(batch)
    with torch.cuda.graph(graph):
        results = prepare(batch)
    pixmill._call._plans.clear()
    torch.cuda.empty_cache()
    batch += 3
    graph.replay()
    assert_same(results, prepare(batch))


@needs_gpu
def test_a_kernel_from_the_host_does_not_wait_for_the_stream():
    image = torch.tensor(noise((12, 14)), device="cuda")
    pixmill.filter(image, KERNEL)
    torch.cuda._sleep(2_000_000_000)
    result = pixmill.filter(image, [[0, 0, 0], [0, 2, 0], [0, 0, 0]])
    assert not torch.cuda.current_stream().query()
    assert_same(result, image * 2)


def test_writing_through_out_is_seen_by_autograd(put):
    x, w = put([[1.0, 2.0]]), put([[3.0, 4.0]]).requires_grad_()
    loss = (w * x).sum()
    pixmill.add(x, x, out=x)
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        loss.backward()


def test_a_channels_last_tensor_stays_so(put):
    pixels = put(noise((2, 12, 14, 3)))
    result = pixmill.filter_gauss(pixels.permute(0, 3, 1, 2), 5, layout="NCHW")
    assert result.is_contiguous(memory_format=torch.channels_last)
    assert_same(result.permute(0, 2, 3, 1), pixmill.filter_gauss(pixels, 5))


@pytest.mark.parametrize("antialias", [False, True])
def test_to_tensor_equals_interpolate(put, antialias):
    batch = put(noise((3, 37, 50, 3)))
    planes = batch.permute(0, 3, 1, 2).float()
    wanted = torch.nn.functional.interpolate(planes, (16, 20), mode="bilinear", antialias=antialias)
    for images in (batch, list(batch)):
        tensor = pixmill.to_tensor(images, (16, 20), std=255, antialias=antialias)
        torch.testing.assert_close(tensor, wanted / 255, rtol=0, atol=1e-5)


def test_the_example_feeds_a_model(tmp_path, monkeypatch, capsys):
    paths = [str(tmp_path / f"{side}.png") for side in (30, 300)]
    for path, side in zip(paths, (30, 300), strict=True):
        Image.fromarray(noise((side, 50, 3))).save(path)
    monkeypatch.setattr("sys.argv", ["classify.py", *paths])
    runpy.run_path(str(ROOT / "examples/classify.py"))
    assert [line.partition(": class ")[0] for line in capsys.readouterr().out.splitlines()] == paths
