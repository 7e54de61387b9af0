"""`pixmill apply`."""

from __future__ import annotations

import json
import sys
from argparse import Namespace
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import numpy as np
from tqdm import tqdm

from .._library import gpu_count, gpu_obstacle
from .chain import Chain
from .files import encode, format_of, read
from .gpu_arrays import to_gpu
from .outputs import check_distinct, destinations, pictures_in, write_whole
from .pictures import Place

# Python hears Ctrl-C only between calls, so the long ones are made beside the main thread.
_WORKER = ThreadPoolExecutor(1)

T = TypeVar("T")


def _on_worker(function: Callable[..., T], *arguments: object) -> T:
    work = _WORKER.submit(function, *arguments)
    # An endless wait would miss a signal that came just before it, or to another thread.
    while wait([work], timeout=0.1).not_done:
        pass
    return work.result()


def apply(options: Namespace) -> bool:
    """Whether every picture succeeded. A wrong command line raises ValueError first."""
    chain = _on_worker(Chain, options.chain)
    pictures = [picture for path in options.pictures for picture in pictures_in(path)]
    jobs = list(zip(pictures, _targets(options, pictures, chain), strict=True))
    place = _place(options.device)
    is_watched = len(jobs) > 1 and sys.stderr.isatty()
    is_shown = is_watched if options.progress is None else options.progress
    failures = 0
    for path, target in tqdm(jobs, unit="picture", disable=not is_shown):
        try:
            if chain.is_measure:
                tqdm.write(_on_worker(_measured, path, chain, place), sys.stdout)
                sys.stdout.flush()
            else:
                write_whole(target, _on_worker(_transformed, path, target, chain, place, options))
        except Exception as error:  # The codecs raise every kind for a damaged file.
            failures += 1
            tqdm.write(f"pixmill: {path}: {_cause(error, path, target)}", sys.stderr)
    if failures and len(jobs) > 1:
        print(f"pixmill: {failures} of {len(jobs)} pictures failed", file=sys.stderr)
    return not failures


def _measured(path: Path, chain: Chain, place: Place) -> str:
    pages = [json.dumps(chain.measure(page, place)) for page in read(path)]
    if len(pages) == 1:
        return f"{path}\t{pages[0]}"
    return "\n".join(f"{path}[{index}]\t{numbers}" for index, numbers in enumerate(pages))


def _transformed(path: Path, target: Path, chain: Chain, place: Place, options: Namespace) -> bytes:
    pages = [chain.transform(page, place) for page in read(path)]
    if options.drop_alpha:
        pages = [replace(page, alpha=None) for page in pages]
    return encode(pages, format_of(target), options.quality)


def _targets(options: Namespace, pictures: list[Path], chain: Chain) -> list[Path]:
    if chain.is_measure:
        if options.output is not None or options.in_place or options.format:
            raise ValueError("the chain ends in a measure, which is printed and not written")
        return pictures
    if options.in_place:
        if options.format:
            raise ValueError("--in-place keeps each picture's format")
        check_distinct(pictures)
        return pictures
    if not options.output:
        raise ValueError("say where the results go, with --output or --in-place")
    are_several = len(pictures) > 1 or pictures != options.pictures
    return destinations(pictures, options.output, options.format, chain.files, are_several)


def _place(device: str) -> Place:
    if device == "cpu":
        return np.asarray
    if gpu_count():
        return to_gpu
    obstacle = gpu_obstacle()
    if device == "gpu":
        cause = obstacle or "there is no GPU that this build of the library can use"
        raise ValueError(f"--device gpu: {cause}")
    if obstacle:
        print(f"pixmill: using the CPU, because {obstacle}", file=sys.stderr)
    return np.asarray


def _cause(error: Exception, path: Path, target: Path) -> str:
    if not isinstance(error, OSError) or not error.strerror:
        return str(error) or type(error).__name__
    is_reading = error.filename == str(path)
    return error.strerror if is_reading else f"cannot write {target}: {error.strerror}"
