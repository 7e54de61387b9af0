"""Renders the templates. Nothing is written until every file has rendered."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

import jinja2

from generator.paths import ROOT
from generator.spec.function import Function

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(ROOT / "templates"),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)

K = TypeVar("K")


def render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(f"{template}.j2").render(values)


def grouped(
    functions: Sequence[Function], key: Callable[[Function], K], keys: Iterable[K] = ()
) -> dict[K, list[Function]]:
    """The functions by key, in order. Each of `keys` is present, even with no function."""
    groups: dict[K, list[Function]] = {k: [] for k in keys}
    for function in functions:
        groups.setdefault(key(function), []).append(function)
    return groups


def write(files: Mapping[str, str], folder: Path) -> None:
    """Leaves unchanged files alone, so that the build does not compile them again."""
    for name, text in files.items():
        path = folder / name
        if not path.exists() or path.read_bytes() != text.encode():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())
