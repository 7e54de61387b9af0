"""What a spec declares about a function besides its prototype: how far it looks, what it gives,
and how Python offers it. docs/specs.md describes each key."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from generator.spec.document import Fields, Location, Node, SpecError

# Each rule of a footprint, with the number of parameters or numbers that follow it.
FOOTPRINT_RULES = {
    **dict.fromkeys(("window", "mask", "row", "column", "row_mask", "column_mask"), 2),
    **{"square": 1, "spaced": 2, "bell": 2},
}
# The keys that an op sets for all its products, and a product for itself.
FACT_KEYS = ("footprint", "result", "moves_pixels", "channels_alike", "computes", "python")
PARAMETER_FACT_KEYS = ("holds", "sized_by", "enum", "python")

_RESULTS = ("given", "valid", "same", "full")
_HOLDINGS = ("mask", "template", "map", "chroma")
# python/pixmill/_rules.py carries them out.
_PYTHON_RULES = (
    *("zero", "size", "whole", "bits", "centre", "channels", "one_more", "lowest", "past_highest"),
    *("x_factor", "y_factor", "x_to_centre", "y_to_centre"),
    *("span", "constant_border", "first_sum", "first_square"),
)
_RULES_OF_AN_ARGUMENT = ("size", "whole", "centre", "lowest", "past_highest", "span")

# A rule, and what it takes.
Term = tuple[str, ...]


@dataclass(frozen=True)
class PythonFunction:
    is_offered: bool = True
    name: str = ""
    doc: str = ""
    swaps_operands: bool = False
    needs_dtype: bool = False
    starts_as_zeros: bool = False
    flag: str = ""  # a parameter that is False by default, and picks this function if True
    is_last_choice: bool = False  # It loses too much to be taken unless the caller asks for it.
    is_faster: bool = False  # than the variants of its name that give the same result
    takes_bool: bool = False  # as bytes, because 0 and 1 give 0 and 1


@dataclass(frozen=True)
class Facts:
    footprint: tuple[Term, ...] = ()  # windows that add up
    result: str = ""
    moves_pixels: bool = False
    channels_alike: bool | None = None  # if None, the skeleton says
    computes: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by axis
    python: PythonFunction = PythonFunction()
    where: Location | None = None  # of the footprint


@dataclass(frozen=True)
class ParameterFacts:
    holds: str = ""
    sized_by: tuple[str, ...] = ()  # of which the function has one
    enum: str = ""
    python_name: str = ""
    python_default: str = ""  # as Python source
    python_rule: str = ""
    python_rule_of: str = ""


def read_facts(fields: Fields) -> Facts:
    computes = (
        fields["computes"].fields([], ["depth", "layout"]) if "computes" in fields else Fields()
    )
    return Facts(
        footprint=_read_footprint(fields["footprint"]) if "footprint" in fields else (),
        result=fields["result"].choice("result", _RESULTS) if "result" in fields else "",
        moves_pixels=fields.flag("moves_pixels", False),
        channels_alike=fields["channels_alike"].flag() if "channels_alike" in fields else None,
        computes={axis: computes.texts(axis) for axis in computes},
        python=_read_python_function(fields["python"]) if "python" in fields else PythonFunction(),
        where=fields["footprint"].where if "footprint" in fields else None,
    )


def read_parameter_facts(fields: Fields) -> ParameterFacts:
    python = Fields()
    if "python" in fields:
        node = fields["python"]
        python = (
            Fields(name=node) if node.is_scalar else node.fields([], ["name", "default", "from"])
        )
    rule = python.elements("from")
    if rule and len(rule) != 1 + (rule[0].choice("rule", _PYTHON_RULES) in _RULES_OF_AN_ARGUMENT):
        problem = (
            f"the rules {', '.join(_RULES_OF_AN_ARGUMENT)} take a parameter, and no other does"
        )
        raise SpecError(rule[0].where, problem)
    return ParameterFacts(
        holds=fields["holds"].choice("holding", _HOLDINGS) if "holds" in fields else "",
        sized_by=tuple(node.identifier() for node in fields.elements("sized_by")),
        enum=fields["enum"].identifier() if "enum" in fields else "",
        python_name=_python_name(python),
        python_default=_python_default(python["default"]) if "default" in python else "",
        python_rule=rule[0].text() if rule else "",
        python_rule_of=rule[1].identifier() if rule[1:] else "",
    )


def _read_footprint(node: Node) -> tuple[Term, ...]:
    if node.is_scalar:
        return (("square", node.matching(r"\d?[13579]", "the odd side of a square, or a rule")),)
    if not node.items():
        raise SpecError(node.where, "expected at least one value for 'footprint'")
    return tuple(map(_read_term, [node] if node.items()[0].is_scalar else node.items()))


def _read_term(node: Node) -> Term:
    rule, *given = node.items() or [node]
    count = FOOTPRINT_RULES[rule.choice("footprint", FOOTPRINT_RULES)]
    if len(given) != count:
        raise SpecError(node.where, f"the footprint '{rule.text()}' takes {count} values")
    return (rule.text(), *(value.matching(r"\w+", "a parameter or a number") for value in given))


def _read_python_function(node: Node) -> PythonFunction:
    if node.is_scalar:
        return PythonFunction(is_offered=node.flag())
    flags = (
        "swaps_operands",
        "needs_dtype",
        "starts_as_zeros",
        "is_last_choice",
        "is_faster",
        "takes_bool",
    )
    fields = node.fields([], ["name", "doc", "flag", *flags])
    return PythonFunction(
        name=_python_name(fields),
        doc=fields.text("doc"),
        flag=_python_name(fields, "flag"),
        **{key: fields.flag(key, False) for key in flags},
    )


def _python_name(fields: Fields, key: str = "name") -> str:
    return fields[key].matching(r"[a-z]\w*", "a name in lower case") if key in fields else ""


def _python_default(node: Node) -> str:
    text = node.matching(r"-?(0|[1-9]\d*)(\.\d+)?|[a-z]\w*", "a number, a word or null")
    return "None" if text == "null" else repr(text) if re.match(r"[a-z]", text) else text
