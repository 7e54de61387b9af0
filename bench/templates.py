"""Times matching with large templates: beside OpenCV on the CPU, or PyTorch's FFT on the GPU.

Each peer's answer is checked against pixmill's. On the CPU both get pixmill's number of threads, so
choose that with PIXMILL_THREADS.
"""

from __future__ import annotations

import argparse
import itertools
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pixmill
from peers import on_cpu, on_gpu

_SIDES = (16, 32, 64, 128, 256)
_SIZES = {"cpu": (1080, 1920), "gpu": (2160, 3840)}
_MEASURES: dict[str, Callable[..., Any]] = {
    "CrossCorr": pixmill.cross_corr_valid,
    "Norm": pixmill.cross_corr_valid_norm,
    "NormLevel": pixmill.cross_corr_valid_norm_level,
}
_DIFFERENCE = 1e-2  # of the largest result


def with_opencv(measure: str, image: Any, template: Any) -> Any:
    import cv2

    methods = (cv2.TM_CCORR, cv2.TM_CCORR_NORMED, cv2.TM_CCOEFF_NORMED)
    return cv2.matchTemplate(image, template, dict(zip(_MEASURES, methods, strict=True))[measure])


def with_pytorch(measure: str, image: Any, template: Any) -> Any:
    """In float32 and at the image's own size, which suits the FFT and is all that Valid needs."""
    import torch
    from torch.fft import irfft2, rfft2

    image, template = image.float(), template.float()
    (height, width), (rows, columns) = image.shape, template.shape

    def valid(spectrum: Any) -> Any:
        return irfft2(spectrum, image.shape)[: height - rows + 1, : width - columns + 1]

    if measure == "NormLevel":
        template = template - template.mean()
    spectrum = rfft2(image)
    products = valid(spectrum * rfft2(template, image.shape).conj())
    if measure == "CrossCorr":
        return products
    box = rfft2(torch.ones_like(template), image.shape).conj()
    squares = valid(rfft2(image * image) * box)
    if measure == "NormLevel":
        sums = valid(spectrum * box)
        squares = torch.addcmul(squares, sums, sums, value=-1 / template.numel())
    return products * torch.rsqrt(squares * template.square().sum())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("device", choices=tuple(_SIZES))
    parser.add_argument("--rounds", type=int, default=5, help="the best of these counts")
    options = parser.parse_args()
    noise = np.random.default_rng(1).integers(0, 256, _SIZES[options.device], np.uint8)
    place: Callable[[Any], Any]
    if options.device == "cpu":
        import cv2

        cv2.setNumThreads(pixmill.thread_count())
        print(f"OpenCV {cv2.__version__}, {pixmill.thread_count()} threads")
        peer, timer, place = with_opencv, on_cpu, np.ascontiguousarray
    else:
        import torch

        print(f"PyTorch {torch.__version__}, {torch.cuda.get_device_name()}")
        peer, timer, place = with_pytorch, on_gpu, partial(torch.tensor, device="cuda")

    print("| ms, with the peer's in brackets |", *(f"{side}×{side} |" for side in _SIDES))
    print("| --- |" + " ---: |" * len(_SIDES))
    for dtype, (measure, ours) in itertools.product(("uint8", "float32"), _MEASURES.items()):
        pixels = noise.astype(dtype)
        image = place(pixels)
        cells = []
        for side in _SIDES:
            template = place(pixels[100 : 100 + side, 200 : 200 + side])
            runs = (partial(ours, image, template), partial(peer, measure, image, template))
            expected, theirs = (run() for run in runs)
            if not abs(theirs - expected).max() <= _DIFFERENCE * expected.max():
                raise SystemExit(f"the peer's {measure} differs on {dtype}, at {side}×{side}")
            times = np.min([[timer(run) for run in runs] for _ in range(options.rounds)], axis=0)
            cells.append("{:#.3g} ({:#.3g}) |".format(*times * 1e3))
        print(f"| {measure}, {dtype} |", *cells, flush=True)


if __name__ == "__main__":
    main()
