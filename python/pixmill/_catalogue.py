"""What the specs say of each C function and each Python one. The generator writes the JSON."""

from __future__ import annotations

import ast
import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

IMAGE_ROLES = ("source", "destination", "in_place")
OUTPUT_ROLES = ("destination", "in_place", "result", "result_table")


class Argument(NamedTuple):
    name: str
    declaration: str
    role: str
    element: str  # its C type, less pointers and bounds
    dtype: str  # of the numbers in an element; empty if it holds none
    bounds: Sequence[int]
    channels: int  # of an image; 0 for a signal
    each: int  # the number of channels, if it has a value or a table for each
    # It comes from the Python `parameter` or, failing that, from a `rule` applied to argument `of`.
    parameter: str
    rule: str
    of: str

    @property
    def is_pointer(self) -> bool:
        return bool(self.bounds) or "*" in self.declaration

    @property
    def is_planar(self) -> bool:
        return self.role in IMAGE_ROLES and bool(self.bounds)


class Op(NamedTuple):
    doc: str
    formula: str
    rounding: str
    tolerance: str
    differences: Sequence[Sequence[str]]  # NPP's way, ours, and the tolerance


class Function(NamedTuple):
    name: str  # without _Ctx
    op: Op
    symbols: Sequence[str]
    returns: str
    header: str
    sizes_scratch_of: str
    size_query: str
    differences: Sequence[int]  # those of its op's that apply
    arguments: Sequence[Argument]

    @property
    def takes_context(self) -> bool:
        return self.symbols[0] != self.name

    @property
    def doc(self) -> str:
        if self.sizes_scratch_of:
            return f"Bytes of scratch memory that {self.sizes_scratch_of} needs."
        return self.op.doc

    def prototype(self, symbol: str) -> str:
        parameters = [argument.declaration for argument in self.arguments]
        parameters += ["NppStreamContext nppStreamCtx"] if symbol != self.name else []
        return f"{self.returns} {symbol}({', '.join(parameters) or 'void'})"


class Variant:
    """A C function as one of a Python function's choices."""

    def __init__(self, record: Sequence[Any]) -> None:
        self.function = function(record[0])
        self.result_shape: str = record[1]
        self.start: str = record[2]  # what its result holds beforehand: "zeros", an image or ""
        self.skips_alpha: bool = record[3]
        self.footprint: Sequence[Sequence[str]] | None = record[4]
        self.properties: Mapping[str, int] = record[5]
        self.treats_channels_alike: bool = record[6]
        self.flag: str = record[7]  # the parameter that is True for it alone
        self.takes_bool: bool = record[8]  # in place of uint8, for its result too
        arguments = self.function.arguments
        self.inputs = {a.parameter: a for a in arguments if a.role in IMAGE_ROLES and a.parameter}
        self.outputs = [argument for argument in arguments if argument.role in OUTPUT_ROLES]
        self.parameters = {argument.parameter for argument in arguments} | {self.flag}

    def result_dtypes(self, first: object) -> list[str]:
        """For a first image of this dtype."""
        return ["bool" if self.takes_bool and first == "bool" else o.dtype for o in self.outputs]


class Operation(NamedTuple):
    name: str
    doc: str
    synonyms: str  # other words that people search for
    images: Sequence[str]
    options: Mapping[str, object]  # the other parameters, with their defaults
    required: frozenset[str]  # of those
    moves_pixels: bool
    variants: Sequence[Variant]  # the preferred first


@cache
def _catalogue() -> Any:
    return json.loads(Path(__file__).with_suffix(".json").read_bytes())


def function_names() -> Mapping[str, object]:
    names: Mapping[str, object] = _catalogue()["functions"]
    return names


def operation_names() -> Mapping[str, object]:
    names: Mapping[str, object] = _catalogue()["operations"]
    return names


def constants() -> Mapping[str, int]:
    values: Mapping[str, int] = _catalogue()["constants"]
    return values


def words(element: str) -> Mapping[str, int] | None:
    """The strings that stand for an enum's constants; None if the type is no enum."""
    values: Mapping[str, int] | None = _catalogue()["words"].get(element)
    return values


@cache
def function(name: str) -> Function:
    op, *fields, numbers = _catalogue()["functions"][name]
    arguments = [Argument._make(_catalogue()["arguments"][number]) for number in numbers]
    return Function._make([name, Op._make(_catalogue()["ops"][op]), *fields, arguments])


@cache
def operation(name: str) -> Operation:
    doc, synonyms, images, options, moves_pixels, variants = _catalogue()["operations"][name]
    defaults = {option: ast.literal_eval(text or "None") for option, text in options.items()}
    required = frozenset(option for option, text in options.items() if not text)
    return Operation(
        name, doc, synonyms, images, defaults, required, moves_pixels, list(map(Variant, variants))
    )
