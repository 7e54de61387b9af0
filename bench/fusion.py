"""Times `@pixmill.fuse` on a GPU beside torch.compile, in wall time a frame.

PyTorch's filters are sums of shifted slices, which its compiler can fuse and its convolutions are
not. Each of its answers is checked against pixmill's.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pixmill
import torch
from to_tensor import microseconds

Chain = Callable[..., Any]

_SIZES = {"4K": (2160, 3840), "1080p": (1080, 1920)}
_RING_BYTES = 200 << 20
_SMOOTH, _SLOPE = (1.0, 2.0, 1.0), (-1.0, 0.0, 1.0)
_MEAN_DIFFERENCE = 0.01  # of the mean result


def _gauss_taps(side: int) -> list[float]:
    impulse = np.zeros((1, side), np.float32)
    impulse[0, side // 2] = 1
    return [float(tap) for tap in pixmill.filter_gauss(impulse, side)[0]]


_GAUSS_3, _GAUSS_5 = _gauss_taps(3), _gauss_taps(5)


def _filtered(image: Any, down: Sequence[float], across: Sequence[float]) -> Any:
    height, width = image.shape
    padded = torch.nn.functional.pad(image[None], [len(down) // 2] * 4, mode="replicate")[0]
    columns: Any = sum(tap * padded[y : y + height] for y, tap in enumerate(down) if tap)
    return sum(tap * columns[:, x : x + width] for x, tap in enumerate(across) if tap)


def edges(image: Any) -> Any:
    soft = pixmill.filter_gauss(pixmill.rgb_to_gray(image), 5)
    across = pixmill.abs(pixmill.filter_sobel_vert(soft, dtype="int16"))
    down = pixmill.abs(pixmill.filter_sobel_horiz(soft, dtype="int16"))
    return pixmill.compare_c(pixmill.add(across, down), 100, "greater")


def their_edges(image: Any) -> Any:
    grey = (0.299 * image[..., 0] + 0.587 * image[..., 1] + 0.114 * image[..., 2]).round()
    soft = _filtered(grey, _GAUSS_5, _GAUSS_5).trunc()
    slopes = _filtered(soft, _SMOOTH, _SLOPE).abs() + _filtered(soft, _SLOPE, _SMOOTH).abs()
    return (slopes > 100).to(torch.uint8) * 255


def flat_field(raw: Any, dark: Any, flat: Any) -> Any:
    even = pixmill.div(pixmill.sub(pixmill.convert(raw, "float32"), dark), flat)
    return pixmill.convert(pixmill.mul_c(even, 100), "uint8")


def their_flat_field(raw: Any, dark: Any, flat: Any) -> Any:
    return ((raw.float() - dark) / flat * 100).round().clamp(0, 255).to(torch.uint8)


def gradient_size(image: Any) -> Any:
    soft = pixmill.filter_gauss(image, 3)
    across, down = pixmill.filter_sobel_vert(soft), pixmill.filter_sobel_horiz(soft)
    return pixmill.sqrt(pixmill.add(pixmill.sqr(across), pixmill.sqr(down)))


def their_gradient_size(image: Any) -> Any:
    soft = _filtered(image, _GAUSS_3, _GAUSS_3)
    return (_filtered(soft, _SMOOTH, _SLOPE) ** 2 + _filtered(soft, _SLOPE, _SMOOTH) ** 2).sqrt()


def local_variance(image: Any) -> Any:
    power, mean = pixmill.filter_gauss(pixmill.sqr(image), 5), pixmill.filter_gauss(image, 5)
    return pixmill.sub(power, pixmill.sqr(mean))


def their_local_variance(image: Any) -> Any:
    return _filtered(image**2, _GAUSS_5, _GAUSS_5) - _filtered(image, _GAUSS_5, _GAUSS_5) ** 2


# Each input's type, and its axes after the rows and columns.
_CHAINS: Sequence[tuple[Chain, Chain, Sequence[tuple[str, tuple[int, ...]]]]] = (
    (edges, their_edges, [("uint8", (3,))]),
    (flat_field, their_flat_field, [("uint8", ()), ("float32", ()), ("float32", ())]),
    (gradient_size, their_gradient_size, [("float32", ())]),
    (local_variance, their_local_variance, [("float32", ())]),
)


def _frame(inputs: Sequence[tuple[str, tuple[int, ...]]], size: tuple[int, int]) -> list[Any]:
    return [
        torch.randint(1, 256, size + axes, device="cuda").to(getattr(torch, dtype))
        for dtype, axes in inputs
    ]


def _time(chain: Chain, frames: Sequence[Sequence[Any]]) -> float:
    ring = itertools.cycle(frames)
    return microseconds(lambda: chain(*next(ring)))


def main() -> None:
    print(f"PyTorch {torch.__version__}, {torch.cuda.get_device_name()}")
    print("| chain | frame | plain µs | `@pixmill.fuse` | torch.compile | its time over ours |")
    print("| --- | --- | ---: | ---: | ---: | ---: |")
    for (plain, theirs, inputs), (name, size) in itertools.product(_CHAINS, _SIZES.items()):
        first = _frame(inputs, size)
        count = _RING_BYTES // sum(image.nbytes for image in first) + 1
        frames = [first, *(_frame(inputs, size) for _ in range(count))]
        chains = plain, pixmill.fuse(plain), torch.compile(theirs, dynamic=False, fullgraph=True)
        expected, fused, compiled = (chain(*first).float() for chain in chains)
        difference = (compiled - expected).abs().mean() / expected.abs().mean()
        if not torch.equal(fused, expected) or not difference <= _MEAN_DIFFERENCE:
            raise SystemExit(f"the answers of {plain.__name__} differ")
        times = [_time(chain, frames) for chain in chains]
        cells = " | ".join(f"{time:.0f}" for time in times)
        print(f"| {plain.__name__} | {name} | {cells} | {times[2] / times[1]:.1f} |", flush=True)
    tiny = _time(pixmill.fuse(edges), [_frame([("uint8", (3,))], (8, 8))])
    print(f"\nOn 8×8 pixels, where the host decides, the fused edges take {tiny:.0f} µs.")


if __name__ == "__main__":
    main()
