"""Finds what is wrong with the C++ that specs name, before a compiler reports it at length."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePath

from generator.paths import RUNTIME
from generator.spec.document import Location, SpecError
from generator.spec.format_1 import released_headers, released_names
from generator.spec.function import Function
from generator.spec.model import Kernel

_SCOPES_AND_TYPES = re.compile(
    r"namespace\s*(?P<namespace>[\w:]*)\s*{"
    r"|\b(?:struct|class|enum)\s+(?P<type>\w+)(?=\s*(?:final\s*)?(?:{|:[^:]))"
    r"|\busing\s+(?:\w+::)*(?P<alias>\w+)\s*[=;]"
    r"|[{}]"
)


@dataclass(frozen=True)
class Headers:
    """Those that define some functions' ops, in the order to include them."""

    ours: list[str]
    renamed: list[str]  # users' types whose names pixmill has taken since their format's release
    users: list[str]


def headers_of(functions: Sequence[Function]) -> Headers:
    named = sorted({source for function in functions for source in function.sources})
    users = [header for header in named if Path(header).is_absolute()]
    ours = [header for header in named if header not in users]
    reached = {file for header in users for file in _with_includes(Path(header), set())}
    own = (file for file in reached if not file.is_relative_to(RUNTIME))
    renamed = {name: where for file in own for name, where in _types(file) if name in _our_types()}
    if renamed:
        # The renaming must not reach the headers of ours that they include.
        ours += sorted(str(f.relative_to(RUNTIME)) for f in reached if f.is_relative_to(RUNTIME))
    for stage in (stage.function for function in functions for stage in function.stages):
        if not stage.is_users_code and (name := stage.kernel.name) in renamed:
            raise SpecError(renamed[name], f"the name '{name}' is taken, by {stage.name}'s op")
    return Headers(ours, sorted(renamed), users)


def stage_headers(function: Function) -> list[str]:
    """Its skeleton's stage.hpp, and FAMILY_stage.hpp beside its op, where there are such."""
    skeleton, header = function.kernel.skeleton, PurePath(function.kernel.header)
    if not skeleton or not function.computes:
        return []
    named = (PurePath(skeleton.folder, "stage.hpp"), header.with_stem(f"{header.stem}_stage"))
    return [str(path) for path in named if not path.is_absolute() and (RUNTIME / path).is_file()]


def check_sources(functions: Sequence[Function]) -> None:
    users_headers: list[Path] = []
    for kernel in dict.fromkeys(function.kernel for function in functions):
        _require_files(kernel)
        header = RUNTIME / kernel.header
        headers = _with_includes(header, set())
        if header.is_relative_to(RUNTIME) or not kernel.skeleton:
            if not any(re.search(rf"\b{kernel.name}\b", _code(file)) for file in headers):
                raise SpecError(kernel.where, f"unknown op '{kernel.name}': {header} lacks it")
            continue
        files = list(headers)
        if not any(name == kernel.name for file in files for name, _ in _types(file)):
            problem = f"unknown op '{kernel.name}': {header} lacks it in namespace pixmill"
            raise SpecError(kernel.where, problem)
        users_headers += [file for file in files if not file.is_relative_to(RUNTIME)]
    if users_headers:
        _refuse_clashes(list(dict.fromkeys(users_headers)))


def _require_files(kernel: Kernel) -> None:
    if not (RUNTIME / kernel.header).is_file():
        beside = kernel.where.file.parent / Path(kernel.header).name
        problem = f"this kernel needs {beside} or runtime/{kernel.header}, which is missing"
        raise SpecError(kernel.where, problem)
    if kernel.skeleton:
        for file in (RUNTIME / kernel.skeleton.folder / name for name in ("cpu.hpp", "gpu.cuh")):
            if not file.is_file():
                raise SpecError(kernel.where, f"this kernel needs {file}, which is missing")


def _code(header: Path) -> str:
    """Without comments, and with every line in its place."""
    text = header.read_text(encoding="utf-8", errors="replace")
    return re.sub(r"//.*|/\*[\s\S]*?\*/", lambda comment: "\n" * comment[0].count("\n"), text)


def _with_includes(header: Path, seen: set[Path]) -> Iterator[Path]:
    seen.add(header)
    yield header
    for written in re.findall(r'#\s*include\s*"(.*?)"', _code(header)):
        is_beside = (header.parent / written).is_file()
        for file in [written] if is_beside else released_headers().get(written, [written]):
            found = ((header.parent if is_beside else RUNTIME) / file).resolve()
            if found.is_file() and found not in seen:
                yield from _with_includes(found, seen)


def _types(header: Path) -> Iterator[tuple[str, Location]]:
    """Those that generated code sees by a bare name: in namespace pixmill, or in none."""
    code = _code(header)
    scopes: list[str | None] = []
    for match in _SCOPES_AND_TYPES.finditer(code):
        if match[0].endswith("{"):
            scopes.append(match["namespace"])
        elif match[0] == "}":
            scopes = scopes[:-1]
        elif set(scopes) <= {"pixmill", ""}:
            line = code.count("\n", 0, match.start()) + 1
            yield match["type"] or match["alias"], Location(header, line)


@cache
def _our_types() -> dict[str, Location]:
    ours = sorted(file for suffix in ("hpp", "cuh") for file in RUNTIME.rglob(f"*.{suffix}"))
    return {name: where for file in ours for name, where in _types(file)}


def _refuse_clashes(users_headers: Sequence[Path]) -> None:
    """The linker would silently keep one of two structs of the same name."""
    taken = {name: where for name, where in _our_types().items() if name in released_names("types")}
    for header in users_headers:
        for name, where in _types(header):
            if (first := taken.setdefault(name, where)).file != header:
                raise SpecError(where, f"the name '{name}' is taken, at {first}")
