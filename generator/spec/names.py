"""Refuses the names and constants that a compiler or linker would trip over."""

from __future__ import annotations

import ctypes
import re
from collections.abc import Collection, Iterator, Sequence

from generator.paths import ROOT
from generator.spec.document import Location, SpecError, unknown
from generator.spec.function import Function
from generator.spec.model import Literal, Spec

_NPPDEFS = ROOT / "include/nppdefs.h"

_KEYWORDS = """
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t
    char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr
    constinit continue decltype default delete do double dynamic_cast else enum explicit export
    extern false float for friend goto if inline int long main mutable namespace new noexcept not
    not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires
    restrict return short signed sizeof static static_assert static_cast struct switch template this
    thread_local throw true try typedef typeid typename union unsigned using virtual void volatile
    wchar_t while xor xor_eq
"""
# What the templates put beside a function's own names.
_GENERATED = """
    BorderedImage Image Layout Length List Optional PerChannel Planes Pointer ResultPerChannel
    ResultPointer Roi ScratchPointer Value bytes call check default_context group nppStreamCtx
    pixmill query_scratch run run_on_host scratch stream
"""
_RESERVED = frozenset(_KEYWORDS.split() + _GENERATED.split())


def check_names(spec: Spec, functions: Sequence[Function]) -> None:
    macros = re.findall(r"#define (\w+) ", _NPPDEFS.read_text(encoding="utf-8"))
    constants = {"NAN", "INFINITY", *macros, *(c for enum in spec.enums.values() for c in enum)}
    reserved = _RESERVED | constants
    for function in functions:
        _check_function(function, reserved)
    literals = {pair for function in functions for pair in _literals(function)}
    for where, literal in sorted(literals, key=lambda pair: (pair[0].file, pair[0].line, pair[1])):
        for word in (cell.removeprefix("-") for row in literal for cell in row):
            if not word[0].isdigit() and word not in constants:
                raise unknown(where, "constant", word, sorted(constants))


def _check_function(function: Function, reserved: Collection[str]) -> None:
    where, name = function.product.where, function.name
    types = re.findall(r"\w+", function.implementation)
    # A program would call this library's function in place of the C library's.
    in_libc = not name.startswith(("npp", "pixmill")) and hasattr(ctypes.CDLL(None), name)
    if name in reserved or name in types or in_libc:
        raise SpecError(where, f"the name '{name}' is taken, by C, C++ or pixmill")
    for argument in function.arguments:
        if argument.name in reserved or argument.name in types:
            at = where if function.stages else argument.parameter.where
            raise SpecError(at, f"the name '{argument.name}' is taken, by C, C++ or pixmill")


def _literals(function: Function) -> Iterator[tuple[Location, Literal]]:
    for parameter in function.product.form:
        for literal in (*parameter.tries, *(refusal.value for refusal in parameter.refusals)):
            yield parameter.where, literal
    for example in function.op.examples:
        for literal in (*example.given.values(), *example.expect.values()):
            yield example.where, literal
    for benchmark in function.op.benchmarks:
        for literal in benchmark.settings.values():
            yield function.op.where, literal
