"""Reads the keys that ops, added variants and pipelines share."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence

from generator.spec.document import Fields, Node, unknown
from generator.spec.formats import COLOUR_MODELS
from generator.spec.forms import read_literal, read_literals
from generator.spec.model import Benchmark, Example
from generator.spec.vocabulary import DEPTHS, HEADERS, LAYOUTS, split_depths, split_layouts

# How a value of each axis comes apart, and the words that its parts may be.
AXES: dict[str, tuple[Callable[[str], Sequence[str]], Collection[str]]] = {
    "depth": (split_depths, DEPTHS),
    "layout": (split_layouts, LAYOUTS),
    "place": (str.split, ("out", "in")),
    "from": (str.split, COLOUR_MODELS),
    "to": (str.split, COLOUR_MODELS),
}


def read_axis(fields: Fields, axis: str) -> tuple[str, ...]:
    split, known = AXES[axis]
    for node in fields.elements(axis):
        for part in split(node.text()):
            if part not in known:
                raise unknown(node.where, axis, part, known)
    return fields.texts(axis)


def read_doc(fields: Fields) -> str:
    """It becomes a C comment."""
    return fields["doc"].matching(
        r"(?!.*(\*/|/\*|(\\|\?\?/)$)).*", "text without /*, */ or a last \\"
    )


def read_name(fields: Fields) -> str:
    expected = "a name of letters, digits, _ and {parts}"
    return fields["name"].matching(r"[\w{}]+", expected) if "name" in fields else ""


def read_header(fields: Fields, key: str) -> str:
    return fields[key].choice("header", HEADERS) if key in fields else ""


def read_types(fields: Fields) -> dict[str, str]:
    return {word.identifier(): v.choice("depth", DEPTHS) for word, v in fields.entries("types")}


def read_examples(fields: Fields) -> tuple[Example, ...]:
    return tuple(map(_read_example, fields.elements("examples")))


def read_benchmarks(fields: Fields) -> tuple[Benchmark, ...]:
    return tuple(map(_read_benchmark, fields.elements("benchmarks")))


def _read_example(node: Node) -> Example:
    fields = node.fields(["given", "expect"], ["variant"])
    given, expect = read_literals(fields["given"]), read_literals(fields["expect"])
    return Example(node.where, fields.text("variant", "*"), given, expect)


def _read_benchmark(node: Node) -> Benchmark:
    entries = {key.identifier(): value for key, value in node.entries()}
    variant = entries.pop("variant").text() if "variant" in entries else "*"
    return Benchmark(variant, {name: read_literal(value) for name, value in entries.items()})
