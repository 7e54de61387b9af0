"""The committed lists of what has been released, which may only ever grow."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from generator.c.operations import declare, operations, scratch_sizers
from generator.emit import write
from generator.paths import RELEASED
from generator.python.operations import Operation, python_operations
from generator.spec.function import Function
from generator.spec.model import Spec

RELEASED_CPP = RELEASED.with_name("released_cpp.txt")
RELEASED_PYTHON = RELEASED.with_name("released_python.txt")


def prototypes(functions: Sequence[Function]) -> set[str]:
    return {function.prototype(symbol) for function in functions for symbol in function.symbols}


def broken_prototypes(functions: Sequence[Function]) -> list[str]:
    """The released prototypes that have changed or gone."""
    return sorted(_lines(RELEASED) - prototypes(functions))


def cpp_overloads(functions: Sequence[Function]) -> set[str]:
    """The image class's operations. A C++ caller does not see the parameters' names."""

    def overload(name: str, parameters: Sequence[str]) -> str:
        types = (re.sub(r"^const (ImageView.*)&| \w+(?=\[|$)", r"\1", p) for p in parameters)
        return f"{name}({', '.join(types)})"

    typed = operations(functions)
    sizers = (first for first, *_ in scratch_sizers(typed))
    return {
        *(overload(o.name, o.parameters) + (" scratch" if o.size_query else "") for o in typed),
        *(overload(f"{o.name}_scratch_bytes", [declare(o.images[0])]) for o in sizers),
    }


def python_promises(spec: Spec, functions: Sequence[Function]) -> set[str]:
    """One line for each thing that a call may rely on, so that an addition changes no line."""
    return {
        f"{operation.name}: {promise}"
        for operation in python_operations(functions, spec.enums)
        for promise in _promises(operation)
    }


def _promises(operation: Operation) -> list[str]:
    promises = [f"needs {', '.join(p.name for p in operation.parameters if not p.default)}"]
    for place, parameter in enumerate(operation.parameters):
        default = f"={parameter.default}" if parameter.default else ""
        where = "by name" if parameter.is_keyword else f"at {place}"
        promises.append(f"{parameter.name}{default} {where}")
        promises += [
            f"{parameter.name} may be {w}" for w in re.findall("'.*?'", parameter.annotation)
        ]
    return promises


def broken_promises(spec: Spec, functions: Sequence[Function]) -> list[str]:
    """Every released line that no longer holds."""
    return sorted(
        line for file, now in _lists(spec, functions).items() for line in _lines(file) - now
    )


def release(spec: Spec, functions: Sequence[Function]) -> None:
    """A blank line ends each release's block."""
    if broken := broken_promises(spec, functions):
        raise ValueError(f"this was released, and has changed or gone: {broken[0]}")
    for file, now in _lists(spec, functions).items():
        if block := "".join(f"{line}\n" for line in sorted(now - _lines(file))):
            write({file.name: f"{file.read_text()}\n{block}".lstrip()}, file.parent)


def _lists(spec: Spec, functions: Sequence[Function]) -> dict[Path, set[str]]:
    return {
        RELEASED: prototypes(functions),
        RELEASED_CPP: cpp_overloads(functions),
        RELEASED_PYTHON: python_promises(spec, functions),
    }


def _lines(file: Path) -> set[str]:
    return set(filter(None, file.read_text().splitlines()))
