"""`pixmill apply`."""

from __future__ import annotations

import json
import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

import numpy as np

from .._library import gpu_count
from .chain import Chain
from .gpu_arrays import to_gpu
from .outputs import check_distinct, destinations, write_whole
from .pictures import Place, encode, format_of, read
from .progress import Progress


def apply(options: Namespace) -> bool:
    """Whether every picture succeeded. A wrong command line raises ValueError first."""
    chain = Chain(options.chain)
    targets = _targets(options, chain)
    place = _place(options.device)
    count = len(options.pictures)
    is_watched = count > 1 and sys.stderr.isatty()
    progress = Progress(count, shown=is_watched if options.progress is None else options.progress)
    failures = 0
    for path, target in zip(options.pictures, targets, strict=True):
        try:
            picture = read(path)
            if chain.is_measure:
                progress.print(f"{path}\t{json.dumps(chain.measure(picture, place))}", sys.stdout)
            else:
                result = chain.transform(picture, place)
                result = replace(result, alpha=None) if options.drop_alpha else result
                write_whole(target, encode(result, format_of(target), options.quality))
        except Exception as error:  # Pillow raises every kind for a damaged file.
            failures += 1
            progress.print(f"pixmill: {path}: {_cause(error, path, target)}", sys.stderr)
        progress.advance()
    if failures and count > 1:
        print(f"pixmill: {failures} of {count} pictures failed", file=sys.stderr)
    return not failures


def _targets(options: Namespace, chain: Chain) -> list[Path]:
    pictures: list[Path] = options.pictures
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
    return destinations(pictures, options.output, options.format, chain.files)


def _place(device: str) -> Place:
    if device == "cpu" or (device == "auto" and not gpu_count()):
        return np.asarray
    if not gpu_count():
        raise ValueError("--device gpu: there is no GPU that this build of the library can use")
    return to_gpu


def _cause(error: Exception, path: Path, target: Path) -> str:
    if not isinstance(error, OSError) or not error.strerror:
        return str(error) or type(error).__name__
    is_reading = error.filename == str(path)
    return error.strerror if is_reading else f"cannot write {target}: {error.strerror}"
