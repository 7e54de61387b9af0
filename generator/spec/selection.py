"""Picks the functions of a small build."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fnmatch import filter as matching
from pathlib import Path

from generator.spec.document import Location, SpecError
from generator.spec.function import Function
from generator.spec.vocabulary import OWN_HEADER


def select(
    functions: Sequence[Function], patterns: Iterable[str], files: Sequence[Path] = ()
) -> list[Function]:
    """The functions that match, with or without `_Ctx`, and those that they need. No pattern or
    file selects all. A file has a pattern a line, and comments after `#`."""
    listed = (entry for file in files for entry in _patterns_in(file))
    wanted = [*((pattern, None) for pattern in patterns), *listed]
    if not wanted:
        return list(functions)
    by_name = {name: f for f in functions for name in (f.name, f.symbol)}
    chosen: set[str] = set()
    for pattern, where in wanted:
        names = [pattern] if pattern in by_name else matching(by_name, pattern)
        if not names:
            problem = f"no function matches '{pattern}'"
            raise SpecError(where, problem) if where else ValueError(problem)
        chosen.update(f.name for name in names for f in _with_needs(by_name[name]))
    return [f for f in functions if f.name in chosen or _is_always_built(f)]


def _patterns_in(file: Path) -> list[tuple[str, Location]]:
    text = file.read_text(encoding="utf-8-sig", errors="replace")
    if "\0" in text:
        problem = "this is no UTF-8 text; ./run needs lists a program's symbols"
        raise SpecError(Location(file, 1), problem)
    patterns = [
        (pattern, Location(file, number))
        for number, line in enumerate(text.splitlines(), start=1)
        for pattern in line.partition("#")[0].split()
    ]
    if not patterns:
        raise SpecError(Location(file, 1), "the file names no function")
    return patterns


def _with_needs(function: Function) -> list[Function]:
    """A pipeline, or its test, calls its stages."""
    stages = (need for stage in function.stages for need in _with_needs(stage.function))
    return [*filter(None, [function, function.size_query, function.one_frame]), *stages]


def _is_always_built(function: Function) -> bool:
    """The default stream, the device helpers, and pixmill's errors and memory."""
    return function.header in ("nppcore", OWN_HEADER) and not function.takes_context
