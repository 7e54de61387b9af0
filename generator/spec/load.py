"""Reads spec files into the model, refusing whatever the schema does not name."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from generator.spec import format_1
from generator.spec.compositions import read_extension, read_pipeline
from generator.spec.document import Fields, Node, SpecError, read
from generator.spec.editions import Edition, read_convention, read_editions
from generator.spec.facts import FACT_KEYS, Facts, ParameterFacts, read_facts
from generator.spec.footprints import with_border
from generator.spec.forms import read_form
from generator.spec.kernels import read_kernel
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
from generator.spec.model import (
    EXACT,
    Difference,
    Form,
    Op,
    Parameter,
    Product,
    Role,
    Spec,
    Tolerance,
)
from generator.spec.vocabulary import HEADERS, LIBRARIES, OWN_HEADER, PLAIN_TYPES

FORMAT = "1"
_MOST_VARIANTS = 100_000

# A file sets these for all its ops, and an op for itself.
_FILE_DEFAULTS = ("header", "signal_header", "library", "family", "size_query", "channels_alike")
# An op sets these for all its variants, and a product for itself.
_OP_DEFAULTS = (
    *("name", "form", "kernel", "types", "scaled"),
    *("legacy", "since", "depth", "with", "size_query"),
    *FACT_KEYS,
)
_OP_OPTIONS = (
    *("formula", "rounding", "returns", "tolerance"),
    *("variants", "examples", "differences", "benchmarks"),
)
_RETURNED_WORDS = (
    "const",
    "void",
    "char",
    "short",
    "long",
    r"u?int\d+_t",
    r"Npp\w+",
    "cudaStream_t",
)
# Only our own files say what differs between the releases of NPP.
_RELEASE_SECTIONS = ("editions", "conventions")

T = TypeVar("T")


def load(files: Iterable[Path], extra_files: Sequence[Path] = ()) -> Spec:
    """NPP is taken to have none of the functions in `extra_files`."""
    documents = [_read_document(file, _RELEASE_SECTIONS) for file in files]
    documents += [_read_document(file) for file in extra_files]
    _refuse_vast(documents)
    enums = _definitions(documents, "enums", lambda _, node: _read_enum(node))
    _refuse_repeated_constants(documents)
    ours, users = (
        documents[: len(documents) - len(extra_files)],
        documents[len(documents) - len(extra_files) :],
    )
    statuses = enums.get("NppStatus", {})
    own_reader = _OpReader(
        enums=enums,
        extra_files=frozenset(extra_files),
        forms=_definitions(ours, "forms", lambda _, node: read_form(node, statuses)),
        tolerances={EXACT.name: EXACT, **_definitions(ours, "tolerances", _read_tolerance)},
    )
    reader = replace(
        own_reader,
        forms={
            **{name: read_form(node, statuses) for name, node in format_1.section("forms").items()},
            **own_reader.forms,
            **_definitions(users, "forms", lambda _, node: read_form(node, statuses), ours),
        },
        tolerances={
            **own_reader.tolerances,
            **_definitions(users, "tolerances", _read_tolerance, ours),
        },
    )
    ops = [own_reader.op(node, document) for document in ours for node in document.elements("ops")]
    ops += [reader.op(node, document) for document in users for node in document.elements("ops")]
    _refuse_borrowed_names(ops, reader.extra_files)
    editions = read_editions(documents)
    read_one = partial(read_convention, editions=editions, read_difference=reader.difference)
    conventions = _definitions(documents, "conventions", read_one)
    return Spec(
        editions=editions,
        conventions=tuple(conventions.values()),
        enums=enums,
        tolerances=reader.tolerances,
        ops=tuple(ops),
        extensions=tuple(read_extension(n, d) for d in documents for n in d.elements("variants")),
        pipelines=tuple(read_pipeline(n, d) for d in documents for n in d.elements("pipelines")),
    )


def load_editions(file: Path) -> tuple[Edition, ...]:
    return read_editions([_read_document(file, _RELEASE_SECTIONS)])


def _refuse_vast(documents: Sequence[Fields]) -> None:
    """Counts before anything is built, since anchors let a short file ask for billions."""

    def lengths(node: Node) -> dict[str, int]:
        return {key.text(): value.length for key, value in node.entries() if key.text() in AXES}

    def products(document: Fields) -> Iterator[tuple[Node, dict[str, int]]]:
        for op in document.elements("ops"):
            variants = [value for key, value in op.entries() if key.text() == "variants"]
            of_op = lengths(op)
            for product in variants[0].items() if variants else [op]:
                yield product, of_op | lengths(product)
        for extension in document.elements("variants"):
            yield extension, lengths(extension)

    total = 0
    for document in documents:
        for product, axes in products(document):
            total += math.prod(axes.values())
            if total > _MOST_VARIANTS:
                raise SpecError(
                    product.where, f"this takes the specs past {_MOST_VARIANTS:,} variants"
                )


def _refuse_borrowed_names(ops: Sequence[Op], extra_files: Collection[Path]) -> None:
    ours = {op.name: op.where for op in ops if op.where.file not in extra_files}
    for op in ops:
        is_users = any(Path(product.kernel.header).is_absolute() for product in op.products)
        if (
            is_users
            and op.where.file in extra_files
            and op.name in ours
            and op.name in format_1.released_names("ops")
        ):
            raise SpecError(op.where, f"the name '{op.name}' is taken, at {ours[op.name]}")


def _refuse_repeated_constants(documents: Sequence[Fields]) -> None:
    firsts: dict[str, Node] = {}
    for _, enum in (entry for document in documents for entry in document.entries("enums")):
        for name in [key for key, _ in enum.entries()] if enum.is_mapping else enum.items():
            if (first := firsts.setdefault(name.text(), name)) is not name:
                raise SpecError(name.where, f"'{name.text()}' is already defined at {first.where}")


def _read_document(file: Path, more_sections: Sequence[str] = ()) -> Fields:
    sections = ("enums", "tolerances", "forms", "ops", "variants", "pipelines")
    fields = read(file).fields(["format"], [*_FILE_DEFAULTS, *sections, *more_sections])
    fields["format"].choice("format", [FORMAT])
    return fields


def _definitions(
    documents: Sequence[Fields],
    section: str,
    read_one: Callable[[str, Node], T],
    ours: Sequence[Fields] = (),
) -> dict[str, T]:
    """The named entries of one section, which the files share. Of the names in `ours`, users'
    files may hide those that came after the release of their format."""
    taken = (key for document in ours for key, _ in document.entries(section))
    keys = {key.text(): key for key in taken if key.text() in format_1.released_names(section)}
    values: dict[str, T] = {}
    for document in documents:
        for key, node in document.entries(section):
            name = key.identifier() if section == "enums" else key.text()
            if (first := keys.setdefault(name, key)) is not key:
                raise SpecError(key.where, f"'{name}' is already defined at {first.where}")
            values[name] = read_one(name, node)
    return values


def _read_enum(node: Node) -> dict[str, int]:
    if node.is_mapping:
        return {name.identifier(): value.integer() for name, value in node.entries()}
    return {name.identifier(): value for value, name in enumerate(node.items())}


def _read_tolerance(name: str, node: Node) -> Tolerance:
    bounds, flags = ("units", "relative", "ulps"), ("compared", "called")
    shares = ("share", "mean")
    fields = node.fields(["doc"], [*bounds, *shares, *flags])
    units, relative, ulps = (fields[key].number() if key in fields else 0 for key in bounds)
    share, mean = (fields[key].number() if key in fields else units for key in shares)
    compared, called = (fields.flag(key, True) for key in flags)
    return Tolerance(name, fields.text("doc"), units, relative, ulps, share, mean, compared, called)


def _with_scale_factor(form: Form, node: Node) -> Form:
    tries = tuple(((str(factor),),) for factor in (0, 1, -1, 2, 8, -3, 15, 40))
    factor = Parameter(
        node.where,
        "nScaleFactor",
        Role.VALUE,
        "int",
        tries=tries,
        facts=ParameterFacts(python_default="0"),
    )
    end = len(form) - (bool(form) and form[-1].role is Role.SCRATCH)
    return (*form[:end], factor, *form[end:])


def _require(fields: Fields, key: str, owner: Node) -> Node:
    if key not in fields:
        raise SpecError(owner.where, f"missing key '{key}'")
    return fields[key]


@dataclass(frozen=True)
class _OpReader:
    enums: Mapping[str, Mapping[str, int]]
    extra_files: frozenset[Path]
    forms: Mapping[str, Form]
    tolerances: Mapping[str, Tolerance]

    def op(self, node: Node, document: Fields) -> Op:
        own = node.fields(["op", "doc"], [*_FILE_DEFAULTS, *_OP_DEFAULTS, *_OP_OPTIONS])
        fields = Fields(document | own)
        header = read_header(fields, "header") or OWN_HEADER
        library = fields["library"].choice("library", LIBRARIES) if "library" in fields else None
        axes = ("layout", "place", "from", "to", *_OP_DEFAULTS)
        products = [
            self._product(product, fields, product.fields(optional=axes))
            for product in fields.elements("variants")
        ]
        products = products or [self._product(node, fields, Fields())]
        windows = [product for product in products if product.kernel.skeleton_name == "window"]
        products += [with_border(product, self.forms) for product in windows]
        has_footprint = any(product.facts.footprint for product in products)
        if header != OWN_HEADER and any("signal" in product.layouts for product in products):
            _require(fields, "signal_header", node).choice("header", HEADERS)
        return Op(
            where=node.where,
            name=fields["op"].identifier(),
            doc=read_doc(fields),
            formula=fields.text("formula"),
            rounding=fields.text("rounding"),
            header=header,
            signal_header=fields.text("signal_header", header if header == OWN_HEADER else ""),
            library=library or HEADERS[header],
            returns=self._returns(fields),
            family=fields.text("family", "footprint" if has_footprint else ""),
            tolerance=self._tolerance(fields) or EXACT,
            products=tuple(products),
            examples=read_examples(fields),
            differences=tuple(map(self.difference, fields.elements("differences"))),
            benchmarks=read_benchmarks(fields),
            has_peer=header != OWN_HEADER and node.file not in self.extra_files,
        )

    def _product(self, node: Node, of_op: Fields, own: Fields) -> Product:
        fields = Fields(of_op | own)
        kernel = read_kernel(_require(fields, "kernel", node))
        form = self._joined_form(fields)
        scaled = fields.flag("scaled", False)
        product = Product(
            where=node.where,
            depths=read_axis(fields, "depth") or ("",),
            layouts=read_axis(fields, "layout") or ("",),
            places=read_axis(fields, "place") or ("out",),
            source_models=read_axis(fields, "from") or ("",),
            destination_models=read_axis(fields, "to") or ("",),
            constants=tuple(c.identifier() for f in (of_op, own) for c in f.elements("with")),
            name=read_name(fields),
            form=_with_scale_factor(form, node) if scaled else form,
            kernel=kernel,
            types=read_types(fields),
            scaled=scaled,
            legacy=bool(kernel.skeleton) and fields.flag("legacy", "since" not in fields),
            since=fields.text("since"),
            facts=read_facts(fields),
        )
        if "size_query" not in fields:
            return product
        return replace(product, size_query=self._size_query(fields["size_query"], product))

    def _size_query(self, node: Node, product: Product) -> Product:
        given = Fields(name=node)
        if not node.is_scalar:
            given = node.fields(["name"], ["form", "kernel", "legacy"])
        kernel = read_kernel(given["kernel"]) if "kernel" in given else product.kernel
        usual_form = (
            Parameter(node.where, "oSizeROI", Role.ROI, "NppiSize"),
            Parameter(node.where, "hpBufferSize", Role.OUTPUT, "size_t"),
        )
        return replace(
            product,
            where=node.where,
            name=read_name(given),
            form=self._joined_form(given) or usual_form,
            kernel=kernel,
            constants=(),
            scaled=False,
            facts=Facts(),
            legacy=bool(kernel.skeleton) and given.flag("legacy", product.legacy),
        )

    def _joined_form(self, fields: Fields) -> Form:
        return tuple(p for part in fields.elements("form") for p in self._form(part))

    def _form(self, node: Node) -> Form:
        if node.is_scalar:
            return self.forms[node.choice("form", self.forms)]
        return read_form(node, self.enums.get("NppStatus", {}))

    def _returns(self, fields: Fields) -> str:
        if "returns" not in fields:
            return "NppStatus"
        words = "|".join((*_RETURNED_WORDS, *PLAIN_TYPES, *self.enums))
        return fields["returns"].matching(rf"src\*|(({words}) ?\**( |$))+", "a C type, or src*")

    def _tolerance(self, fields: Fields) -> Tolerance | None:
        if "tolerance" not in fields:
            return None
        return self.tolerances[fields["tolerance"].choice("tolerance", self.tolerances)]

    def difference(self, node: Node) -> Difference:
        fields = node.fields(["npp", "ours"], ["variants", "when", "tolerance"])
        return Difference(
            where=node.where,
            variants=fields.texts("variants"),
            when=fields.texts("when"),
            npp=fields.text("npp"),
            ours=fields.text("ours"),
            tolerance=self._tolerance(fields),
        )
