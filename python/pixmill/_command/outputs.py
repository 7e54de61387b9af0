"""Which pictures are read, where each result goes, and writing it whole or not at all."""

from __future__ import annotations

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from .files import format_of, has_pictures_suffix


def pictures_in(path: Path) -> list[Path]:
    """A folder stands for the pictures that lie directly in it, but for hidden ones."""
    if not path.is_dir():
        return [path]
    try:
        names = sorted(p for p in path.iterdir() if has_pictures_suffix(p) and not p.is_dir())
    except OSError as error:
        raise ValueError(f"{path}: {error.strerror}") from None
    if found := [name for name in names if not name.name.startswith(".")]:
        return found
    raise ValueError(f"there are no pictures in the folder {path}")


def destinations(
    pictures: Sequence[Path],
    output: str,
    suffix: str | None,
    operands: Sequence[Path],
    are_several: bool,
) -> list[Path]:
    """Refuses, before anything is written, whatever would lose an input or a result."""
    place = Path(output)
    if place.is_dir() or output.endswith("/") or are_several:
        paths = [place / name for name in _names(pictures, place, output, suffix)]
    elif suffix:
        raise ValueError(f"--format is for a folder; {output} has its own suffix")
    else:
        format_of(place)
        paths = [place]
    inputs = {_identity(path): path for path in (*pictures, *operands)}
    sources: dict[Path, Path] = {}
    for picture, path in zip(pictures, paths, strict=True):
        if _identity(path) in inputs:
            raise ValueError(f"{path} is an input; to replace pictures, give --in-place")
        if path in sources:
            raise ValueError(f"{sources[path]} and {picture} would both be written to {path}")
        sources[path] = picture
    return paths


def check_distinct(pictures: Sequence[Path]) -> None:
    """In place, a picture that is named twice would be changed twice."""
    seen: dict[Path, Path] = {}
    for picture in pictures:
        if picture.resolve() in seen:
            raise ValueError(f"{seen[picture.resolve()]} and {picture} are the same file")
        seen[picture.resolve()] = picture


def _names(pictures: Sequence[Path], folder: Path, output: str, suffix: str | None) -> list[str]:
    looks_like_file = bool(folder.suffix) and not output.endswith("/")
    if not folder.is_dir() and (folder.exists() or looks_like_file):
        raise ValueError(f"{output} must be a folder; a new one's name may end in /")
    if suffix is None:
        return [picture.name for picture in pictures]
    format_of(Path(f"picture.{suffix.lstrip('.')}"))
    return [f"{picture.stem}.{suffix.lstrip('.')}" for picture in pictures]


def _identity(path: Path) -> object:
    """The same for every link to a file."""
    try:
        status = path.stat()
    except OSError:
        return os.path.realpath(path)
    return status.st_dev, status.st_ino


def write_whole(path: Path, data: bytes) -> None:
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".pixmill-{os.urandom(8).hex()}")
    try:
        with partial.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, partial)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
