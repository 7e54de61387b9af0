"""What follows from a footprint: its check against the form, and a window op's Border form."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from generator.spec.document import SpecError, unknown
from generator.spec.facts import FOOTPRINT_RULES
from generator.spec.function import Function
from generator.spec.model import Form, Product, Role
from generator.spec.vocabulary import IMAGE_NAME

# A thread holds a whole window in its registers.
_LARGEST_WINDOW = 9
_EXTENT_VALUES = {**FOOTPRINT_RULES, "rectangle": 1}


def check_footprint(function: Function) -> None:
    """Its words become C++ and Python."""
    facts, names = function.product.facts, [argument.name for argument in function.arguments]
    terms = [(facts.where or function.product.where, term) for term in facts.footprint]
    terms += [
        (a.parameter.where, a.parameter.extent) for a in function.arguments if a.parameter.extent
    ]
    for where, (rule, *words) in terms:
        counts = (2, 3) if rule == "border" else (_EXTENT_VALUES.get(rule, 0),)
        if len(words) not in counts:
            raise SpecError(where, f"'{rule}' takes {counts[-1]} values")
        for word in words:
            if word not in names and not word.isdigit() and not word.startswith("NPP_"):
                raise unknown(where, "parameter", word, names)


def window_side(product: Product) -> int:
    match product.facts.footprint:
        case [["square", side]] if side.isdigit() and int(side) in range(1, _LARGEST_WINDOW + 1, 2):
            return int(side)
    problem = (
        f"the window skeleton needs a footprint, the odd side of a square up to {_LARGEST_WINDOW}"
    )
    raise SpecError(product.facts.where or product.where, problem)


def with_border(product: Product, forms: Mapping[str, Form]) -> Product:
    """The same functions, with Border after the op's name and the parameters that go with it."""
    images = [parameter for parameter in product.form if parameter.role.is_image]
    if [(image.name, image.role) for image in images] != [
        ("pSrc", Role.SOURCE),
        ("pDst", Role.DESTINATION),
    ]:
        raise SpecError(
            product.where, "the window skeleton takes a source pSrc and a destination pDst"
        )
    name = product.name or IMAGE_NAME
    if "{op}" not in name:
        raise SpecError(product.where, "the name needs {op}, which Border follows in its twin's")
    place = product.form.index(images[0])
    before, after = product.form[:place], product.form[place + 1 :]
    return replace(
        product,
        name=name.replace("{op}", "{op}Border"),
        form=(*before, *forms["bordered_source"], *after, *forms["border_type"]),
    )
