"""Turns the catalogue into the constant tables that the test harness and benchmarks read."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from generator.c.editions import Editions
from generator.paths import SPECS
from generator.spec.editions import Edition
from generator.spec.function import Function, Stage
from generator.spec.model import Difference, Literal, Role, Spec, Tolerance
from generator.spec.signature import Argument


@dataclass(frozen=True)
class Table:
    name: str
    type: str
    items: tuple[str, ...]


class Rows:
    """One row for each function with a kernel. Equal tables are stored once."""

    def __init__(self, spec: Spec, functions: Sequence[Function]) -> None:
        self._enums = spec.enums
        self._editions = Editions(spec)
        self._tables: dict[tuple[str, tuple[str, ...]], Table] = {}
        self._parameters: dict[Argument, str] = {}
        self.functions = [self._function(function) for function in functions if function.computes]

    @property
    def tables(self) -> list[Table]:
        return list(self._tables.values())

    def _table(self, type_: str, items: Iterable[str]) -> str:
        key = (type_, tuple(items))
        if not key[1]:
            return "{}"
        return self._tables.setdefault(key, Table(f"table{len(self._tables)}", *key)).name

    def _function(self, function: Function) -> str:
        op = function.op
        examples = (
            _braced(self._settings(example.given), self._settings(example.expect))
            for example in function.examples
        )
        editions = (self._edition(function, e) for e in self._editions.changing(function))
        return _designated(
            name=json.dumps(function.name),
            op=json.dumps(f"user's {op.name}" if function.is_users_code else op.name),
            spec=json.dumps(op.feature),
            family=json.dumps(op.family),
            skeleton=json.dumps(function.kernel.skeleton_name),
            footprint=self._table(
                "Term", (_braced(*map(json.dumps, t)) for t in function.footprint)
            ),
            is_pointwise=json.dumps(function.is_pointwise),
            is_tileable=json.dumps(_is_tileable(function)),
            library=json.dumps(function.library if op.has_peer else ""),
            is_users=json.dumps(not op.where.file.is_relative_to(SPECS)),
            size_query=self._size_query(function),
            out_of_place=json.dumps(function.out_of_place),
            has_legacy_twin=json.dumps(function.product.legacy),
            has_images_of_the_roi=json.dumps(function.has_images_of_the_roi),
            parameters=self._table("Parameter", map(self._parameter, function.operands)),
            tolerance=_tolerance(op.tolerance),
            differences=self._differences(function.differences),
            editions=self._table("Edition", editions),
            since=json.dumps(function.product.since),
            examples=self._table("Example", examples),
            benchmarks=self._table(
                "Settings", (self._settings(b.settings) for b in function.benchmarks)
            ),
            stages=self._table("Stage", map(self._stage, function.stages)),
            one_frame=json.dumps(function.one_frame.name if function.one_frame else ""),
            adapter=_adapter(function),
        )

    def _edition(self, function: Function, edition: Edition) -> str:
        differences = self._editions.listed(function, edition, on_request=True)
        return _braced(json.dumps(edition.name), self._differences(differences))

    def _differences(self, differences: Iterable[Difference]) -> str:
        rows = (
            _braced(self._table("const char*", map(json.dumps, d.when)), _tolerance(d.tolerance))
            for d in differences
            if d.tolerance
        )
        return self._table("Difference", rows)

    def _stage(self, stage: Stage) -> str:
        bindings = (
            _braced(json.dumps(own), json.dumps(name))
            for own, name in stage.names.items()
            if own not in stage.fixed
        )
        return _braced(
            json.dumps(stage.function.name),
            json.dumps(stage.moves_pixels),
            self._table("Binding", bindings),
            self._settings(stage.fixed),
        )

    def _size_query(self, function: Function) -> str:
        query = function.size_query
        if query is None:
            return "{}"
        arguments = (
            _braced(
                json.dumps(argument.repeated),
                f"Role::{argument.role.value}",
                json.dumps(argument.by_value),
                str(function.properties.get(argument.repeated, 0)),
            )
            for argument in query.arguments
        )
        return _braced(
            json.dumps(query.symbol),
            json.dumps(query.takes_context),
            self._table("QueryArgument", arguments),
            _adapter(query),
        )

    def _parameter(self, argument: Argument) -> str:
        if argument not in self._parameters:
            self._parameters[argument] = self._describe(argument)
        return self._parameters[argument]

    def _describe(self, argument: Argument) -> str:
        parameter = argument.parameter
        tries = parameter.tries or [((name,),) for name in self._enums.get(argument.element, ())]
        holds_pointers = argument.role.is_image or argument.role in (
            Role.TABLE,
            Role.RESULT_TABLE,
            Role.HOST_TABLE,
            Role.LIST,
        )
        length = math.prod(argument.bounds)
        channels = 1 if argument.layout.planar else argument.layout.channels
        refusals = (_braced(self._literal(r.value), r.status) for r in parameter.refusals)
        return _designated(
            name=json.dumps(argument.name),
            role=f"Role::{argument.role.value}",
            depth=f"Depth::k{argument.depth or '8u'}",
            by_value=json.dumps(argument.by_value),
            numbers=str(argument.fields * (1 if holds_pointers else length)),
            pointers=str(length if holds_pointers and argument.bounds else 0),
            channels=str(channels * (argument.fields if argument.role.is_image else 1)),
            is_complex=json.dumps(argument.element.endswith("c")),
            is_signal=json.dumps(argument.layout.signal),
            keeps_alpha=json.dumps(argument.layout.keeps_alpha and not argument.layout.planar),
            is_optional=json.dumps(parameter.optional),
            is_mask_size=json.dumps(argument.element == "NppiMaskSize"),
            step_of=json.dumps(parameter.of),
            within=json.dumps(parameter.within),
            lists_sizes=json.dumps(argument.element == "NppiImageDescriptor"),
            tries=self._table("Literal", map(self._literal, tries)),
            refusals=self._table("Refusal", refusals),
        )

    def _settings(self, settings: Mapping[str, Literal]) -> str:
        items = (_braced(json.dumps(name), self._literal(v)) for name, v in settings.items())
        return self._table("Setting", items)

    def _literal(self, literal: Literal) -> str:
        numbers = (f"double({number})" for row in literal for number in row)
        return _braced(self._table("double", numbers), str(len(literal)))


def _is_tileable(function: Function) -> bool:
    """Whether a pixel's result does not depend on the ROI."""
    extents = [argument.parameter.extent for argument in function.arguments]
    # A second window slides over the first one's results, which end with the ROI. So does the image
    # of a border that has no size.
    if len(function.footprint) > 1 or any(len(a.border) == 2 for a in function.arguments):
        return False
    is_elementwise = (
        function.kernel.skeleton is not None and function.kernel.skeleton.is_elementwise
    )
    slides = bool(function.footprint) or any(extent[:1] == ("rectangle",) for extent in extents)
    return slides or (is_elementwise and not function.variant.is_signal)


def _adapter(function: Function) -> str:
    abi = (argument.element if argument.by_value else "void*" for argument in function.arguments)
    return f"adapter<{', '.join(abi)}>"


def _tolerance(tolerance: Tolerance) -> str:
    bounds = (tolerance.units, tolerance.relative, tolerance.ulps, tolerance.share, tolerance.mean)
    return _braced(*map(json.dumps, (*bounds, tolerance.compared, tolerance.called)))


def _braced(*items: str) -> str:
    return f"{{{', '.join(items)}}}"


def _designated(**fields: str) -> str:
    return _braced(*(f".{name} = {value}" for name, value in fields.items()))
