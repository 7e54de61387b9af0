"""Binds a form to one variant, which fixes the C type of every parameter."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from generator.spec.document import Location, SpecError, unknown
from generator.spec.facts import ParameterFacts
from generator.spec.formats import COLOUR_MODELS, PLAIN, ColourModel
from generator.spec.model import Form, Parameter, Role
from generator.spec.vocabulary import (
    DEPTHS,
    LAYOUTS,
    PLAIN_TYPES,
    Layout,
    split_depths,
    split_layouts,
)


@dataclass(frozen=True)
class Variant:
    depth: str
    layout: str
    in_place: bool
    types: Mapping[str, str]
    source_model: str = ""
    destination_model: str = ""

    @cached_property
    def named_depths(self) -> Mapping[str, str]:
        """The depth behind each word that a form or kernel may use as a type."""
        named = {depth: depth for depth in DEPTHS}
        if self.depth:
            depths = split_depths(self.depth)
            source = depths[0]
            named |= {"src": source, "dst": depths[:2][-1], "last": depths[-1]}
            named["part"] = source.removesuffix("c")
            named["constant"] = "32f" if source == "16f" else source
            named["bits"] = re.sub(r"[sf]$", "u", source)
        return named | dict(self.types)

    @property
    def is_signal(self) -> bool:
        return self.layout_of(Role.SOURCE).signal

    def layout_of(self, role: Role) -> Layout:
        layouts = split_layouts(self.layout or "C1")
        return LAYOUTS[layouts[0 if role is Role.SOURCE else -1]]

    def model_of(self, role: Role) -> ColourModel:
        word = self.source_model if role is Role.SOURCE else self.destination_model
        return COLOUR_MODELS.get(word, PLAIN)


@dataclass(frozen=True)
class Argument:
    """One parameter of one function."""

    parameter: Parameter
    element: str  # its C type, less pointers and array bounds
    depth: str  # of the numbers in an element; empty where it holds none
    fields: int  # numbers in an element
    layout: Layout
    bounds: tuple[int, ...]  # empty unless it is declared as an array

    @property
    def name(self) -> str:
        return self.parameter.name

    @property
    def role(self) -> Role:
        return self.parameter.role

    @property
    def repeated(self) -> str:
        """In a size query, the parameter or property of the sized function that it is given."""
        return self.parameter.repeats or self.name

    @property
    def border(self) -> tuple[str, ...]:
        """The parameters that say where this image ends, and what lies past that."""
        extent = self.parameter.extent
        return extent[1:] if extent[:1] == ("border",) else ()

    @property
    def by_value(self) -> bool:
        return self.role in (Role.VALUE, Role.STEP, Role.ROI) and not self.bounds

    @property
    def type(self) -> str:
        """The declared type, less array bounds."""
        const = "const " if self.parameter.const else ""
        const_planes = self.parameter.const_planes
        match self.role:
            case Role.SOURCE | Role.LIST if self.bounds:
                return f"const {self.element}*" + ("" if const_planes is False else " const")
            case Role.DESTINATION | Role.IN_PLACE if self.bounds:
                return f"{self.element}*" + (" const" if const_planes else "")
            case Role.SOURCE | Role.TABLE | Role.HOST_TABLE | Role.LIST:
                return f"{const}{self.element}*"
            case Role.VALUE if self.bounds:
                return f"{const}{self.element}"
            case Role.STEP if const_planes:
                return f"const {self.element}"
            case Role.VALUE | Role.STEP | Role.ROI:
                return self.element
            case Role.RESULT | Role.OUTPUT if self.bounds:
                return self.element
            case _:
                return f"{self.element}*"

    def renamed(self, names: Mapping[str, str]) -> Argument:
        """Under its new name, with a step or a border following what it names."""
        name, of = (names.get(word, word) for word in (self.name, self.parameter.of))
        facts = self.parameter.facts if name == self.name else ParameterFacts()
        extent = tuple(names.get(word, word) for word in self.parameter.extent)
        parameter = replace(self.parameter, name=name, of=of, facts=facts, extent=extent)
        return replace(self, parameter=parameter)

    @property
    def declaration(self) -> str:
        return f"{self.type} {self.name}" + "".join(f"[{bound}]" for bound in self.bounds)


def bind(form: Form, variant: Variant, enums: Mapping[str, object]) -> tuple[Argument, ...]:
    form = _made_in_place(form) if variant.in_place and form else form
    parameters = _with_length(form) if variant.is_signal else _with_steps(form, variant)
    names: set[str] = set()
    for parameter in parameters:
        if parameter.name in names:
            raise SpecError(parameter.where, f"repeated parameter '{parameter.name}'")
        names.add(parameter.name)
    return tuple(_bind_one(parameter, variant, enums) for parameter in parameters)


def _made_in_place(form: Form) -> Form:
    """The last source and the destination become one image, in the destination's position."""
    sources = [parameter for parameter in form if parameter.role is Role.SOURCE]
    destinations = [parameter for parameter in form if parameter.role is Role.DESTINATION]
    if not sources or len(destinations) != 1:
        raise SpecError(form[0].where, "'place: in' needs a form with a source and one destination")
    merged = replace(destinations[0], name="pSrcDst", role=Role.IN_PLACE)
    result = []
    for parameter in form:
        if parameter is destinations[0]:
            result.append(merged)
        elif parameter.of == destinations[0].name:
            result.append(replace(parameter, name="nSrcDstStep", of=merged.name))
        elif sources[-1].name not in (parameter.name, parameter.of):
            result.append(parameter)
    return tuple(result)


def _with_length(form: Form) -> Form:
    """A signal has a length where an image has its ROI."""
    return tuple(
        replace(p, name="nLength", type="size_t")
        if (p.role, p.type) == (Role.ROI, "NppiSize")
        else p
        for p in form
    )


def _with_steps(form: Form, variant: Variant) -> Form:
    """An image whose step the form does not place is followed by it, or by one for each plane
    where the planes differ in size."""
    placed = {parameter.of for parameter in form}
    result = []
    for parameter in form:
        result.append(parameter)
        if parameter.role.is_image and parameter.name not in placed and not parameter.within:
            layout = LAYOUTS.get(parameter.layout) or variant.layout_of(parameter.role)
            several = layout.planar and variant.model_of(parameter.role).subsampled
            name = f"{'a' if several else 'n'}{parameter.name.removeprefix('p')}Step"
            step = Parameter(parameter.where, name, Role.STEP, "int", of=parameter.name)
            result.append(replace(step, shape=(layout.channels,)) if several else step)
    return tuple(result)


def _bind_one(parameter: Parameter, variant: Variant, enums: Mapping[str, object]) -> Argument:
    element, depth, fields = _element(parameter.where, parameter.type, variant, enums)
    layout = LAYOUTS.get(parameter.layout) or variant.layout_of(parameter.role)
    bounds = parameter.shape
    if parameter.role.is_image and layout.planar:
        bounds = (layout.channels,)
    elif parameter.per_channel and layout.computed_channels > 1:
        bounds = (layout.computed_channels,)
    return Argument(parameter, element, depth, fields, layout, bounds)


def _element(
    where: Location, word: str, variant: Variant, enums: Mapping[str, object]
) -> tuple[str, str, int]:
    if depth := variant.named_depths.get(word):
        return f"Npp{depth}", depth.removesuffix("c"), 2 if depth.endswith("c") else 1
    if word in PLAIN_TYPES:
        return word, *PLAIN_TYPES[word]
    if word in enums:
        return word, "32s", 1
    if re.fullmatch(r"(Npp|Pixmill)\w+|cudaStream_t|void\*?", word):
        return word, "", 1
    raise unknown(where, "type", word, [*variant.named_depths, *PLAIN_TYPES])
