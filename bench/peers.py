"""Times common ops from Python: 25 beside OpenCV on the CPU, or ten beside CuPy and PyTorch.

Every library takes the same 3840×2160 bytes, and its answer is checked against pixmill's. On the
CPU both get pixmill's number of threads, so choose that with PIXMILL_THREADS.
"""

from __future__ import annotations

import argparse
import math
import re
import statistics
import time
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pixmill
from peer_cases import SIZE, Cases, with_cupy, with_opencv, with_pixmill, with_pytorch

# Libraries round differently, and treat the outermost pixels differently.
_MARGIN = 8
_MEAN_DIFFERENCE = 1.0


def _picture(seed: int) -> Any:
    """Noise over a coarser noise, so that a wrong window or position shows."""
    generator = np.random.default_rng(seed)
    coarse = generator.integers(0, 200, (SIZE[0] // 8, SIZE[1] // 8, 3), np.uint8)
    fine = generator.integers(0, 56, (*SIZE, 3), np.uint8)
    return coarse.repeat(8, axis=0).repeat(8, axis=1) + fine


def on_cpu(run: Callable[[], object]) -> float:
    start = time.perf_counter()
    run()
    return time.perf_counter() - start


def on_gpu(run: Callable[[], object]) -> float:
    """Wall time, so the cost of Python counts wherever the GPU does not hide it."""
    import cupy

    calls = 10
    cupy.cuda.Device().synchronize()
    start = time.perf_counter()
    for _ in range(calls):
        run()
    cupy.cuda.Device().synchronize()
    return (time.perf_counter() - start) / calls


def _check(ours: Cases, peers: Mapping[str, Cases], to_host: Callable[[Any], Any]) -> None:
    for op, run in ours.items():
        expected = to_host(run()).astype(np.float64)
        inner = (slice(_MARGIN, -_MARGIN),) * 2 if expected.ndim > 1 else ()
        for peer, cases in peers.items():
            difference = np.abs(to_host(cases[op]()) - expected)[inner].mean()
            if difference > _MEAN_DIFFERENCE:
                raise SystemExit(f"{peer}'s {op} is {difference:.2f} from pixmill's on average")


def _compare(
    ours: Cases,
    peers: Mapping[str, Cases],
    timer: Callable[[Callable[[], object]], float],
    rounds: int,
) -> None:
    print("| op | pixmill, ms |", *(f"{peer}, ms | ratio |" for peer in peers))
    print("| --- |" + " ---: |" * (1 + 2 * len(peers)))
    ratios: dict[str, list[float]] = {peer: [] for peer in peers}
    for op, run in ours.items():
        runs = {"pixmill": run} | {peer: cases[op] for peer, cases in peers.items()}
        best = dict.fromkeys(runs, math.inf)
        for _ in range(rounds):
            best = {name: min(best[name], timer(runs[name])) for name in runs}
        for peer in peers:
            ratios[peer].append(best[peer] / best["pixmill"])
        cells = (f"{best[peer] * 1e3:.3f} | {ratios[peer][-1]:.2f} |" for peer in peers)
        print(f"| {op} | {best['pixmill'] * 1e3:.3f} |", *cells, flush=True)
    print(
        "| geometric mean | |",
        *(f"| {statistics.geometric_mean(r):.2f} |" for r in ratios.values()),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("device", choices=("cpu", "gpu"))
    parser.add_argument("--rounds", type=int, default=30, help="the best of these counts")
    parser.add_argument("--ops", default="", help="a regular expression that picks some")
    options = parser.parse_args()
    a, b = _picture(1), _picture(2)
    if options.device == "cpu":
        import cv2
        from opencv_cases import pairs

        threads = pixmill.thread_count()
        cv2.setNumThreads(threads)
        print(f"pixmill {pixmill.__version__}, OpenCV {cv2.__version__}, {threads} threads")
        ours, peers = with_pixmill(a, b), {"OpenCV": with_opencv(a, b)}
        for op, pair in pairs(a, b).items():
            ours[op], peers["OpenCV"][op] = pair
        to_host, timer = np.asarray, on_cpu
    else:
        import cupy
        import torch

        a, b = cupy.asarray(a), cupy.asarray(b)
        print(
            f"CuPy {cupy.__version__}, PyTorch {torch.__version__}, {torch.cuda.get_device_name()}"
        )
        peers = {"CuPy": with_cupy(a, b), "PyTorch": with_pytorch(*map(torch.from_dlpack, (a, b)))}
        ours = with_pixmill(a, b)
        to_host, timer = cupy.asnumpy, on_gpu
    ours = {op: run for op, run in ours.items() if re.search(options.ops, op)}
    _check(ours, peers, to_host)
    _compare(ours, peers, timer, options.rounds)


if __name__ == "__main__":
    main()
