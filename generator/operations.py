"""The typed C++ functions over pixmill::ImageView, one overload for each C function that suits."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from .catalogue import Function
from .model import Role
from .signature import Argument

_CPP_KEYWORDS = ("and", "or", "not", "xor")


@dataclass(frozen=True)
class Operation:
    function: Function

    @property
    def name(self) -> str:
        """nppiDotProd_32u64f_AC4R gives dot_prod_no_alpha."""
        variant = self.function.variant
        layout = rf"{variant.layout}I?R(Sfs)?"
        parts = self.function.name.removeprefix("nppi").split("_")
        kept = "_".join(p for p in parts if p != variant.depth and not re.fullmatch(layout, p))
        name = _snake_case(kept)
        if any(image.layout.keeps_alpha for image in self._written or self.images):
            name += "_no_alpha"
        return f"{name}_" if name in _CPP_KEYWORDS else name

    @property
    def images(self) -> list[Argument]:
        """First is one whose ROI is the call's."""
        images = [argument for argument in self.function.arguments if argument.role.is_image]
        return sorted(images, key=lambda image: bool(image.parameter.extent))

    @property
    def parameters(self) -> list[str]:
        hidden = (Role.STEP, Role.ROI, Role.SCRATCH)
        return [declare(a) for a in self.function.arguments if a.role not in hidden]

    @property
    def operands(self) -> list[str]:
        return [f'{{"{image.name}", {image.name}, {_extent(image)}}}' for image in self.images]

    @property
    def passed(self) -> list[str]:
        return [self._pass(argument) for argument in self.function.arguments]

    @property
    def _written(self) -> list[Argument]:
        return [image for image in self.images if image.role is not Role.SOURCE]

    def _pass(self, argument: Argument) -> str:
        if argument.role.is_image:
            return f"{argument.name}.roi_data()"
        if argument.role is Role.STEP:
            return f"{argument.parameter.of}.pitch()"
        if argument.role is Role.ROI:
            return "call.roi()"
        if argument.role is Role.SCRATCH:
            return f"call.scratch({self.function.size_query}_Ctx, scratch)"
        return f"{argument.name}.data()" if _is_host_array(argument) else argument.name


def operations(functions: Sequence[Function]) -> list[Operation]:
    return [Operation(function) for function in functions if _suits(function)]


def declare(argument: Argument) -> str:
    if argument.role.is_image:
        return f"const ImageView<{argument.element}, {argument.layout.channels}>& {argument.name}"
    if _is_host_array(argument):
        element = argument.type if argument.role is Role.TABLE else argument.element
        return f"std::array<{element}, {argument.bounds[0]}> {argument.name}"
    return argument.declaration


def _suits(function: Function) -> bool:
    """Packed images under one ROI. Planes and batches keep their C names alone."""
    roles = [argument.role for argument in function.arguments]
    images = [argument for argument in function.arguments if argument.role.is_image]
    return (
        function.computes
        and roles.count(Role.ROI) == 1
        and Role.LIST not in roles
        and bool(images)
        and not any(image.layout.planar for image in images)
    )


def _is_host_array(argument: Argument) -> bool:
    return argument.role in (Role.VALUE, Role.TABLE) and len(argument.bounds) == 1


def _extent(image: Argument) -> str:
    if not image.parameter.extent:
        return "{}"
    rule, *values = image.parameter.extent
    return f"detail::{rule}_extent({', '.join(values)})"


def _snake_case(name: str) -> str:
    # YCbCr and its kin are one word each.
    name = re.sub(r"(Cb|Cr|Y){3}", lambda match: match[0].capitalize(), name)
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()
