"""Times what the Python functions add to a call, on images so small that the work is nothing."""

from __future__ import annotations

import argparse
import timeit
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pixmill
from pixmill import _call


def _microseconds(run: Callable[[], object]) -> float:
    # Few enough calls that a GPU's queue of launches never fills.
    calls = 200
    return min(timeit.repeat(run, number=calls, repeat=15)) / calls * 1e6


def _in_library(run: Callable[[], object]) -> float:
    """The time of the C function alone, called through ctypes with the arguments of `run`."""
    _call._plans.clear()
    run()
    (plan,) = _call._plans.values()
    entry, times = plan.entry, []

    def timed(*arguments: object) -> Any:
        times.append(_microseconds(partial(entry, *arguments)))
        return 0

    plan.entry = timed
    run()
    plan.entry = entry
    return times[0]


def _unplanned(run: Callable[[], object]) -> None:
    _call._plans.clear()
    run()


def _report(library: str, put: Callable[[Any], Any]) -> None:
    a, b, out = (put(np.zeros((8, 8, 3), np.uint8)) for _ in range(3))
    kernel = np.ones((3, 3), np.float32) / 9
    cases = {
        "add(a, b)": lambda: pixmill.add(a, b),
        "add(a, b, out=out)": lambda: pixmill.add(a, b, out=out),
        "filter(a, kernel)": lambda: pixmill.filter(a, kernel),
        "resize(a, (4, 4))": lambda: pixmill.resize(a, (4, 4)),
        "mean(a)": lambda: pixmill.mean(a),
    }
    for case, run in cases.items():
        inner = _in_library(run)
        whole, first = _microseconds(run), _microseconds(partial(_unplanned, run))
        print(f"| {library} | {case} | {whole:.1f} | {whole - inner:.1f} | {first - inner:.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("device", choices=("cpu", "gpu"))
    device = parser.parse_args().device
    print("| arrays | call | whole, µs | added, µs | added with new values, µs |")
    print("| --- | --- | ---: | ---: | ---: |")
    _report("NumPy", np.asarray)
    if device == "gpu":
        import cupy
        import torch

        _report("CuPy", cupy.asarray)
        _report("PyTorch", lambda array: torch.from_numpy(array).cuda())


if __name__ == "__main__":
    main()
