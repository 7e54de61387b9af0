"""The typed C++ functions over pixmill::ImageView, one overload for each C function that suits."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from generator.spec.catalogue import Function
from generator.spec.implied import declared_facts
from generator.spec.model import Role
from generator.spec.signature import Argument

_CPP_KEYWORDS = ("and", "or", "not", "xor")


@dataclass(frozen=True)
class Operation:
    function: Function

    @cached_property
    def name(self) -> str:
        """nppiDotProd_32u64f_AC4R gives dot_prod_no_alpha."""
        variant = self.function.variant
        layout = rf"{variant.layout}I?M?R(s|Sfs)?"
        stem = re.sub(r"_C\dCM?R$", "_Channel", self.function.name)
        parts = re.sub(r"^(nppi|pixmill)", "", stem).split("_")
        kept = "_".join(p for p in parts if p != variant.depth and not re.fullmatch(layout, p))
        name = snake_case(kept)
        if self._ignores_alpha:
            name += "_no_alpha"
        return f"{name}_" if name in _CPP_KEYWORDS else name

    @cached_property
    def images(self) -> list[Argument]:
        """First is one whose ROI is the call's."""
        images = [argument for argument in self.function.arguments if argument.role.is_image]
        return sorted(images, key=lambda image: self._extent(image) != "{}")

    @property
    def parameters(self) -> list[str]:
        hidden = (Role.STEP, Role.ROI, Role.SCRATCH)
        shown = (a for a in self.function.arguments if a.name not in self._frames)
        return [declare(argument) for argument in shown if argument.role not in hidden]

    @property
    def operands(self) -> list[str]:
        return [f'{{"{image.name}", {image.name}, {self._extent(image)}}}' for image in self.images]

    @property
    def passed(self) -> list[str]:
        return [self._pass(argument) for argument in self.function.arguments]

    @property
    def size_query(self) -> str:
        """An expression for the bytes of scratch, or nothing if it needs none."""
        query = self.function.size_query
        if query is None:
            return ""
        own = {argument.name: self._pass(argument) for argument in self.function.arguments}
        given = {Role.ROI: "call.roi()", Role.OUTPUT: "bytes"}
        values = own | {name: str(value) for name, value in self.function.properties.items()}
        passed = [given.get(a.role) or values[a.repeated] for a in query.arguments]
        passed += ["call.context()"] if query.takes_context else []
        size = next(a.element for a in query.arguments if a.role is Role.OUTPUT)
        size = "pixmill_size_t" if size == "size_t" and self.function.op.has_peer else size
        ask = f"[&]({size}* bytes) {{ return {query.symbol}({', '.join(passed)}); }}"
        return f"detail::bytes_from<{size}>({ask})"

    @property
    def sizes_scratch_by_roi(self) -> bool:
        query = self.function.size_query
        return query is not None and all(
            a.role in (Role.ROI, Role.OUTPUT) or a.repeated in self.function.properties
            for a in query.arguments
        )

    @property
    def _ignores_alpha(self) -> bool:
        written = [i for i in self.images if i.role is not Role.SOURCE and i.layout.channels > 1]
        return any(image.layout.keeps_alpha for image in written or self.images)

    @property
    def suits(self) -> bool:
        """Packed images of numbers, each under the ROI or its own rectangle."""
        roles = [argument.role for argument in self.function.arguments]
        # A second buffer that may be null is an option, which the class would always take.
        scratch = [a for a in self.function.arguments if a.role is Role.SCRATCH]
        return (
            self.function.computes
            and not self.function.stages
            and bool(self.images)
            and Role.LIST not in roles
            and (Role.SCRATCH not in roles or bool(self.function.size_query))
            and not any(second.parameter.optional for second in scratch[1:])
            and not any(image.element.startswith("Nppi") for image in self.images)
            and all(i.depth and not (i.layout.planar or i.layout.signal) for i in self.images)
            and (roles.count(Role.ROI) == 1 or all(map(self._is_framed, self.images)))
        )

    @cached_property
    def _frames(self) -> dict[str, str]:
        """Geometry takes an image's base pointer, with a size and a rectangle that a view knows."""
        frames = {"oSrcSizeROI": "pSrc.roi_size()"} if self._has_any_extent else {}
        for argument in self.function.arguments:
            if argument.border:
                image = argument.name
                corner = f"NppiPoint{{{image}.roi().x, {image}.roi().y}}"
                frames |= dict(
                    zip(argument.border[-2::-1], (corner, f"{image}.size()"), strict=False)
                )
            if match := re.fullmatch(r"o(Src|Dst)(Rect)?ROI", argument.name):
                image, size = f"p{match[1]}", f"o{match[1]}Size"
                if argument.element == "NppiRect":
                    frames |= {argument.name: f"{image}.roi()", size: f"{image}.size()"}
        return frames

    @property
    def _has_any_extent(self) -> bool:
        return any(argument.parameter.extent == ("any",) for argument in self.function.arguments)

    def _is_framed(self, image: Argument) -> bool:
        return f"{image.name}.roi()" in self._frames.values()

    def _extent(self, image: Argument) -> str:
        is_own_size = declared_facts(self.function).result == "given"
        if self._is_framed(image) or (image.border and is_own_size):
            return "detail::any_extent()"
        around = self.function.footprint[:1] if image.role is Role.SOURCE else ()
        if image.border or not (image.parameter.extent or around):
            return "{}"
        rule, *values = image.parameter.extent or around[0]
        return f"detail::{rule}_extent({', '.join(values)})"

    def _pass(self, argument: Argument) -> str:
        if argument.name in self._frames:
            return self._frames[argument.name]
        if argument.role.is_image:
            return f"{argument.name}.{'data' if self._is_framed(argument) else 'roi_data'}()"
        if argument.role is Role.STEP:
            return f"{argument.parameter.of}.pitch()"
        if argument.role is Role.ROI:
            return "call.roi()"
        if argument.role is Role.SCRATCH:
            return "call.scratch(bytes, scratch)"
        return f"{argument.name}.data()" if _is_host_array(argument) else argument.name


def operations(functions: Sequence[Function]) -> list[Operation]:
    return [operation for operation in map(Operation, functions) if operation.suits]


def scratch_sizers(operations: Sequence[Operation]) -> list[list[Operation]]:
    """Overloads that one `…_scratch_bytes(image)` answers for: they share that image's type."""
    groups: dict[tuple[str, str, int], list[Operation]] = {}
    for operation in operations:
        if operation.sizes_scratch_by_roi:
            image = operation.images[0]
            key = (operation.name, image.element, image.layout.channels)
            groups.setdefault(key, []).append(operation)
    return list(groups.values())


def declare(argument: Argument) -> str:
    if argument.role.is_image:
        return f"const ImageView<{argument.element}, {argument.layout.channels}>& {argument.name}"
    if _is_host_array(argument):
        element = argument.element if argument.role is Role.VALUE else argument.type
        return f"std::array<{element}, {argument.bounds[0]}> {argument.name}"
    return argument.declaration


def _is_host_array(argument: Argument) -> bool:
    roles = (Role.VALUE, Role.TABLE, Role.RESULT_TABLE)
    return argument.role in roles and len(argument.bounds) == 1


def snake_case(name: str) -> str:
    # YCbCr and its kin are one word each.
    name = re.sub(r"(Cb|Cr|Y){3}", lambda match: match[0].capitalize(), name)
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()
