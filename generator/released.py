"""The committed list of released prototypes, which may only ever grow."""

from __future__ import annotations

from collections.abc import Sequence

from generator.emit import write
from generator.paths import ROOT
from generator.spec.catalogue import Function

RELEASED = ROOT / "generated" / "released.txt"


def prototypes(functions: Sequence[Function]) -> set[str]:
    return {function.prototype(symbol) for function in functions for symbol in function.symbols}


def broken_prototypes(functions: Sequence[Function]) -> list[str]:
    """The released prototypes that have changed or gone."""
    return sorted(set(RELEASED.read_text().splitlines()) - prototypes(functions))


def release(functions: Sequence[Function]) -> None:
    if broken := broken_prototypes(functions):
        raise ValueError(f"a released prototype has changed or gone: {broken[0]}")
    lines = "".join(f"{prototype}\n" for prototype in sorted(prototypes(functions)))
    write({RELEASED.name: lines}, RELEASED.parent)
