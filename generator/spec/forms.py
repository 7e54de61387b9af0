"""Reads parameter lists and the literal values in them."""

from __future__ import annotations

from collections.abc import Collection

from generator.spec.document import Fields, Node, SpecError, unknown
from generator.spec.facts import PARAMETER_FACT_KEYS, read_parameter_facts
from generator.spec.model import Form, Literal, Parameter, Refusal, Role
from generator.spec.vocabulary import LAYOUTS

_DEFAULT_TYPES = {
    Role.DESTINATION: "dst",
    Role.RESULT: "dst",
    Role.STEP: "int",
    Role.ROI: "NppiSize",
    Role.SCRATCH: "8u",
}
_OPTIONS = (
    *("type", "layout", "each", "shape", "const", "of", "extent", "within"),
    *("optional", "repeats", "try", "refuse"),
    *PARAMETER_FACT_KEYS,
)
_EXTENTS = (
    *("table", "rectangle", "transposed", "any"),
    *("mask", "window", "square", "row", "column", "row_mask", "column_mask", "border"),
)
_CONST_WORDS = ("true", "false", "pixels")
_NUMBER_OR_CONSTANT = r"-?((0|[1-9]\d*)(\.\d*)?([eE][-+]?\d+)?|npp\w+|[A-Z]\w*)"


def read_literal(node: Node) -> Literal:
    items = node.items()
    rows = [items] if all(item.is_scalar for item in items) else [item.items() for item in items]
    if not rows[0] or any(len(row) != len(rows[0]) for row in rows):
        raise SpecError(node.where, "expected rows of one length, with at least one value")
    return tuple(
        tuple(cell.matching(_NUMBER_OR_CONSTANT, "a number or a constant") for cell in row)
        for row in rows
    )


def read_literals(node: Node) -> dict[str, Literal]:
    return {name.identifier(): read_literal(value) for name, value in node.entries()}


def read_form(node: Node, statuses: Collection[str]) -> Form:
    form = tuple(_read_parameter(name, value, statuses) for name, value in node.entries())
    images = [parameter.name for parameter in form if parameter.role.is_image]
    lists = [parameter.name for parameter in form if parameter.role is Role.LIST]
    for parameter in form:
        if parameter.role is Role.STEP and parameter.of not in images:
            raise SpecError(parameter.where, f"step '{parameter.name}' needs 'of:' an image")
        if parameter.within and parameter.within not in lists:
            raise unknown(parameter.where, "list", parameter.within, lists)
    return form


def _read_role(node: Node) -> Role:
    return Role(node.choice("role", [role.value for role in Role]))


def _read_extent(fields: Fields) -> tuple[str, ...]:
    for rule in fields.elements("extent")[:1]:
        rule.choice("extent", _EXTENTS)
    return tuple(
        word.matching(r"\w+", "a parameter or a number") for word in fields.elements("extent")
    )


def _read_parameter(name: Node, node: Node, statuses: Collection[str]) -> Parameter:
    if node.is_scalar:
        role = _read_role(node)
        return Parameter(name.where, name.identifier(), role, _DEFAULT_TYPES.get(role, "src"))
    fields = node.fields(["role"], _OPTIONS)
    role = _read_role(fields["role"])
    const = fields["const"].choice("const", _CONST_WORDS) if "const" in fields else ""
    return Parameter(
        where=name.where,
        name=name.identifier(),
        role=role,
        type=fields.text("type", _DEFAULT_TYPES.get(role, "src")),
        layout=fields["layout"].choice("layout", LAYOUTS) if "layout" in fields else "",
        per_channel="each" in fields and bool(fields["each"].choice("unit", ["channel"])),
        shape=tuple(
            int(size.matching(r"[1-9]\d{0,3}", "a bound from 1 to 9999"))
            for size in fields.elements("shape")
        ),
        const=const != "false",
        const_planes=const == "true" if const else None,
        of=fields.text("of"),
        extent=_read_extent(fields),
        within=fields.text("within"),
        optional=fields.flag("optional", False),
        repeats=fields.text("repeats"),
        tries=tuple(read_literal(value) for value in fields.elements("try")),
        facts=read_parameter_facts(fields),
        refusals=tuple(
            Refusal(read_literal(value), status.choice("status", statuses))
            for status, values in fields.entries("refuse")
            for value in values.items()
        ),
    )
