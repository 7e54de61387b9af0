"""The Python package's generated files. python/pixmill/_catalogue.py reads the JSON."""

from __future__ import annotations

import json
import re
import textwrap
from collections.abc import Sequence
from dataclasses import astuple
from functools import cache

from generator.emit import render
from generator.python.binding import Binding, Source
from generator.python.help import caution_of, synonyms_of
from generator.python.operations import Operation, python_operations
from generator.python.words import DTYPES, words
from generator.spec.catalogue import Function
from generator.spec.implied import parameter_facts
from generator.spec.model import Op, Spec
from generator.spec.signature import Argument


class _Pool:
    """Numbers each distinct record, as thousands of functions share a few hundred."""

    def __init__(self) -> None:
        self.numbers: dict[tuple[object, ...], int] = {}

    def number(self, record: tuple[object, ...]) -> int:
        return self.numbers.setdefault(record, len(self.numbers))


def package_files(spec: Spec, functions: Sequence[Function]) -> dict[str, str]:
    operations = python_operations(functions, spec.enums)
    values = {"operations": operations, "docstring": _docstring}
    return {
        "_catalogue.json": json.dumps(
            _catalogue(spec, functions, operations), separators=(",", ":")
        ),
        "_operations.py": render("operations.py", **values),
        "_operations.pyi": render("operations.pyi", **values),
    }


def _catalogue(
    spec: Spec, functions: Sequence[Function], operations: Sequence[Operation]
) -> dict[str, object]:
    ops, arguments = _Pool(), _Pool()
    bindings = {b.function.name: b for operation in operations for b in operation.bindings}
    records = {
        f.name: [ops.number(_op(f.op)), *_function(f, bindings.get(f.name), arguments)]
        for f in functions
    }
    return {
        "constants": {name: n for enum in spec.enums.values() for name, n in enum.items()},
        "words": {name: words(enum) for name, enum in spec.enums.items()},
        "ops": list(ops.numbers),
        "functions": records,
        "operations": {operation.name: _operation(operation) for operation in operations},
        "arguments": list(arguments.numbers),
    }


@cache
def _op(op: Op) -> tuple[object, ...]:
    differences = ((d.npp, d.ours, d.tolerance.doc if d.tolerance else "") for d in op.differences)
    return op.doc, _unlinked(op.formula), op.rounding, op.tolerance.doc, tuple(differences)


def _function(function: Function, binding: Binding | None, pool: _Pool) -> list[object]:
    arguments = [
        _argument(
            function, argument, binding.source(argument) if binding else _repeat(function, argument)
        )
        for argument in function.arguments
    ]
    return [
        function.symbols,
        function.returns,
        function.header,
        function.sizes_scratch_of,
        function.size_query.name if function.size_query else "",
        [function.op.differences.index(difference) for difference in function.differences],
        list(map(pool.number, arguments)),
    ]


def _repeat(function: Function, argument: Argument) -> Source:
    return Source(of=argument.repeated if function.sizes_scratch_of else "")


def _argument(function: Function, argument: Argument, source: Source) -> tuple[object, ...]:
    layout = argument.layout
    is_per_channel = argument.parameter.per_channel or source.rule == "channels"
    return (
        argument.name,
        argument.declaration,
        argument.role.value,
        parameter_facts(function, argument).enum or argument.element,
        DTYPES.get(argument.element) or DTYPES.get(f"Npp{argument.depth}", ""),
        argument.bounds,
        (0 if layout.signal else layout.channels) if argument.role.is_image else 0,
        layout.computed_channels if is_per_channel else 0,
        *astuple(source),
    )


def _operation(operation: Operation) -> list[object]:
    variants = [
        [
            binding.function.name,
            binding.result_shape,
            binding.start,
            binding.skips_alpha,
            binding.footprint,
            binding.function.properties,
            binding.treats_channels_alike,
            binding.facts.python.flag,
            binding.facts.python.takes_bool,
        ]
        for binding in operation.bindings
    ]
    options = {option.name: option.default for option in operation.options}
    moves_pixels = operation.bindings[0].moves_pixels
    synonyms = synonyms_of(operation.name)
    return [operation.doc, synonyms, operation.images, options, moves_pixels, variants]


def _docstring(operation: Operation) -> str:
    entries = [f"{parameter.name}: {parameter.doc}" for parameter in operation.parameters]
    entries.append("out: Where to write the result; a tuple if there are several.")
    if operation.takes_layout:
        entries.append(
            "layout: The axes, if not (H, W, C) or (N, H, W, C): 'NHW', 'CHW' or 'NCHW'."
        )
    described = [op for op in operation.ops if _maths(op)]
    paragraphs = [
        [operation.doc],
        [f"Caution: {caution}"] if (caution := caution_of(operation.name)) else [],
        *([f"In C, {op.name}: {_maths(op)}"] for op in described),
        ["Args:", *(f"    {entry}" for entry in entries)],
        ["Returns:", *(f"    {results}" for results in operation.results)],
        [f"Dtypes, with their channels: {', '.join(operation.pixels)}."],
        ["A bool image gives a bool result."]
        * any(b.facts.python.takes_bool for b in operation.bindings),
    ]
    text = "\n\n".join("\n".join(map(_wrap, lines)) for lines in paragraphs if lines)
    return textwrap.indent(text, "    ").lstrip().replace("\\", "\\\\").replace('"', '\\"')


def _maths(op: Op) -> str:
    """Nothing for a Border op that only refers to the plain one, which is described anyway."""
    text = _unlinked(f"{op.formula} {op.rounding}").strip()
    return "" if re.fullmatch(r"(As \w+\.) \1", text) and "Border" in op.name else text


def _unlinked(markdown: str) -> str:
    return re.sub(r"\[([^]]+)]\([^)]*\.md[^)]*\)", r"\1", markdown)


def _wrap(line: str) -> str:
    return textwrap.fill(line, 92, subsequent_indent=" " * 8 if line.startswith(" ") else "")
