"""Finds what is missing from the C++ that specs name, before a compiler reports it at length."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from .document import SpecError
from .function import Function
from .model import Kernel


def check_sources(functions: Sequence[Function], runtime: Path) -> None:
    for kernel in dict.fromkeys(function.kernel for function in functions):
        skeleton = f"jobs/{kernel.skeleton}.hpp"
        if kernel.skeleton and not (runtime / skeleton).is_file():
            raise SpecError(kernel.where, f"this kernel needs runtime/{skeleton}, which is missing")
        header = runtime / kernel.header
        if not header.is_file():
            beside = kernel.where.file.parent / header.name
            problem = f"this kernel needs {beside} or runtime/{kernel.header}, which is missing"
            raise SpecError(kernel.where, problem)
        if not _declares(header, kernel.name, runtime, set()):
            raise SpecError(kernel.where, f"unknown op '{kernel.name}': {header} does not have it")
        if runtime not in header.parents:
            _refuse_clashes(kernel, header, runtime)


def _code(header: Path) -> str:
    return re.sub(r"//.*|/\*[\s\S]*?\*/", "", header.read_text(encoding="utf-8", errors="replace"))


def _declares(header: Path, name: str, runtime: Path, seen: set[Path]) -> bool:
    """Whether the name occurs in a header or in one that it includes."""
    seen.add(header)
    code = _code(header)
    if re.search(rf"\b{name}\b", code):
        return True
    includes = re.findall(r'#\s*include\s*"(.*?)"', code)
    paths = ((folder / file).resolve() for file in includes for folder in (header.parent, runtime))
    return any(_declares(p, name, runtime, seen) for p in paths if p.is_file() and p not in seen)


def _refuse_clashes(kernel: Kernel, header: Path, runtime: Path) -> None:
    """The linker would silently keep one of two structs of the same name."""
    definition = re.compile(
        rf"^(template <.*>\s*)?(struct|class|using) {kernel.name}\b", re.MULTILINE
    )
    if not definition.search(_code(header)):
        return
    for other in sorted(runtime.rglob("*.hpp")):
        if definition.search(_code(other)):
            raise SpecError(kernel.where, f"the name '{kernel.name}' is taken, in {other}")
