"""Reads the entries that build on existing functions: added variants, and pipelines."""

from __future__ import annotations

from generator.spec.document import Fields, Node, SpecError
from generator.spec.forms import read_literals
from generator.spec.keys import (
    AXES,
    read_axis,
    read_benchmarks,
    read_doc,
    read_examples,
    read_header,
    read_name,
    read_types,
)
from generator.spec.model import EXACT, Call, Extension, Op, Pipeline, Reference
from generator.spec.vocabulary import FUNCTION_NAME, HEADERS, OWN_HEADER

# Each is compiled into every tap of a filter, and nests one template deeper.
_MOST_STAGES = 32
# Each may cost three kernels.
_MOST_SAMPLES = 32


def read_extension(node: Node, document: Fields) -> Extension:
    own = node.fields(["like"], [*AXES, "name", "header", "types", "examples"])
    return Extension(
        like=_reference(own["like"]),
        depths=read_axis(own, "depth"),
        layouts=read_axis(own, "layout"),
        places=read_axis(own, "place"),
        source_models=read_axis(own, "from"),
        destination_models=read_axis(own, "to"),
        name=read_name(own),
        header=read_header(Fields(document | own), "header"),
        types=read_types(own),
        examples=read_examples(own),
    )


def read_pipeline(node: Node, document: Fields) -> Pipeline:
    own = node.fields(
        ["pipeline", "doc", "stages"], ["batch", "header", "examples", "benchmarks", "compiled_for"]
    )
    # A list among the stages is spliced in, so that an anchor can name a run of them.
    parts = own.elements("stages")
    if not 0 < sum(part.length for part in parts) <= _MOST_STAGES:
        raise SpecError(own["stages"].where, f"a pipeline has from 1 to {_MOST_STAGES} stages")
    header = read_header(Fields(document | own), "header") or OWN_HEADER
    op = Op(
        where=node.where,
        name=_function_name(own["pipeline"]),
        doc=read_doc(own),
        formula="",
        rounding="",
        header=header,
        signal_header="",
        library=HEADERS[header],
        returns="NppStatus",
        family="pipeline",
        tolerance=EXACT,
        products=(),
        examples=read_examples(own),
        differences=(),
        benchmarks=read_benchmarks(own),
        has_peer=False,
    )
    calls = tuple(_read_call(stage) for part in parts for stage in part.items())
    batch = _function_name(own["batch"]) if "batch" in own else ""
    samples = own.elements("compiled_for")
    if len(samples) > _MOST_SAMPLES:
        raise SpecError(own["compiled_for"].where, f"expected {_MOST_SAMPLES} settings at most")
    return Pipeline(op, calls, batch, tuple(map(read_literals, samples)))


def _read_call(node: Node) -> Call:
    if not node.is_mapping:
        return Call(_reference(node), {}, {})
    fields = node.fields(["call"], ["rename", "set"])
    return Call(
        function=_reference(fields["call"]),
        renamed={old.identifier(): new.identifier() for old, new in fields.entries("rename")},
        fixed=read_literals(fields["set"]) if "set" in fields else {},
    )


def _reference(node: Node) -> Reference:
    return Reference(node.where, node.identifier())


def _function_name(node: Node) -> str:
    return node.matching(FUNCTION_NAME, "a function's name")
