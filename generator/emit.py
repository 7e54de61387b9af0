"""Renders the templates. Nothing is written until every file has rendered."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

import jinja2

from .catalogue import Function
from .model import Spec
from .operands import fixed_values, operands
from .operations import declare, operations, scratch_sizers
from .plan import plan_units
from .rows import Rows
from .vocabulary import HEADERS, LIBRARIES

ROOT = Path(__file__).resolve().parent.parent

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


def build_files(spec: Spec, functions: Sequence[Function]) -> dict[str, str]:
    """The name and text of every file that the build compiles or links with."""
    libraries = grouped(functions, lambda f: f.library, LIBRARIES)
    typed = operations(functions)
    files = {
        "pixmill_enums.h": render("enums.h", enums=spec.enums),
        "pixmill_operations.hpp": render(
            "operations.hpp", operations=typed, sizers=scratch_sizers(typed), declare=declare
        ),
        "status_names.inc": render("status_names.inc", statuses=spec.enums["NppStatus"]),
        "exports.map": render("exports.map", libraries=libraries),
        "rows.cpp": render("rows.cpp", rows=Rows(spec, functions)),
    }
    for header, members in grouped(functions, lambda f: f.header, HEADERS).items():
        files[f"{header}.h"] = render("functions.h", header=header, functions=members)
    for unit in plan_units(functions, ROOT / "runtime"):
        files[f"{unit.name}.cpp"] = render(
            "entry_points.cpp", unit=unit, operands=operands, fixed_values=fixed_values
        )
        if unit.jobs:
            files[f"{unit.name}.cu"] = render("kernels.cu", unit=unit)
    return files


def write(files: Mapping[str, str], folder: Path) -> None:
    """Leaves unchanged files alone, so that the build does not compile them again."""
    for name, text in files.items():
        path = folder / name
        if not path.exists() or path.read_bytes() != text.encode():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())
