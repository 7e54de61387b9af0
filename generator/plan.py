"""Decides what each translation unit holds, and how an entry point hands over its arguments."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from .catalogue import Function
from .document import SpecError
from .formats import plane_order
from .model import Role
from .signature import Argument

# Enough to repay a compiler's start-up, few enough to keep every core busy on one family.
_JOBS_PER_UNIT = 12
# Each unit compiles again the code that its jobs share, so a very large family gets larger units.
_MOST_JOBS_PER_UNIT = 32
# How many plain jobs one job of a skeleton costs to compile.
_SKELETON_COSTS = {"stencil": 12, "line": 4}
_ORDER = {Role.ROI: 0, Role.SOURCE: 1, Role.IN_PLACE: 2, Role.DESTINATION: 2, Role.OUTPUT: 2}


@dataclass(frozen=True)
class Unit:
    """Functions that compile together: one C++ file and, if they have kernels, one CUDA file."""

    name: str
    header: str
    functions: tuple[Function, ...]

    @property
    def skeletons(self) -> list[str]:
        return sorted({function.kernel.skeleton for function in self.functions} - {""})

    @property
    def jobs(self) -> list[str]:
        return sorted({function.implementation for function in self.functions if function.computes})


def plan_units(functions: Sequence[Function], runtime: Path) -> list[Unit]:
    by_header: dict[str, dict[str, list[Function]]] = defaultdict(lambda: defaultdict(list))
    for function in functions:
        _check_sources_exist(function, runtime)
        kernel = function.implementation if function.takes_context else ""
        by_header[function.kernel.header][kernel].append(function)
    units = []
    for header, by_kernel in by_header.items():
        stem = "_".join(PurePosixPath(header).with_suffix("").parts)
        kernels = list(by_kernel.values())
        cost = sum(_SKELETON_COSTS.get(members[0].kernel.skeleton, 1) for members in kernels)
        is_large = len(kernels) > _MOST_JOBS_PER_UNIT
        count = math.ceil(cost / (_MOST_JOBS_PER_UNIT if is_large else _JOBS_PER_UNIT))
        for index in range(count):
            members = tuple(function for kernel in kernels[index::count] for function in kernel)
            units.append(Unit(f"{stem}_{index}", header, members))
    return units


def _check_sources_exist(function: Function, runtime: Path) -> None:
    kernel = function.kernel
    for header in [kernel.header, *([f"jobs/{kernel.skeleton}.hpp"] if kernel.skeleton else [])]:
        if not (runtime / header).is_file():
            raise SpecError(kernel.where, f"this kernel needs runtime/{header}, which is missing")


def operands(function: Function) -> list[str]:
    """The wrapped arguments. A job gets the ROI, sources, destinations, the rest in order, and
    then the spec's constants."""
    arguments = list(function.arguments)
    if function.takes_context:
        arguments.sort(key=lambda argument: _ORDER.get(argument.role, len(_ORDER)))
    steps = {argument.parameter.of: argument for argument in arguments}
    in_borders = {name for argument in arguments for name in argument.border}
    result = []
    for argument in arguments:
        if argument.role is Role.STEP or argument.name in in_borders:
            continue
        if argument.role is Role.IN_PLACE:
            result.append(f"{_image(argument, steps)}.as_source()")
        if argument.role.is_image:
            operand = _image(argument, steps)
            order = plane_order(function.variant.model_of(argument.role), argument.layout)
            if order and argument.layout.planar:
                operand += f".in_order({{{', '.join(map(str, order))}}})"
            if argument.border:
                operand = f"BorderedImage({', '.join([operand, *map(_value, argument.border)])})"
        else:
            operand = _operand(argument, function.variant.in_place)
        result.append(f"Optional({operand})" if argument.parameter.optional else operand)
    return [*result, *map(_value, function.product.constants)]


def _value(name: str) -> str:
    return f'Value("{name}", {name})'


def _image(image: Argument, steps: Mapping[str, Argument]) -> str:
    if image.layout.signal:
        return f'Image("{image.name}", {image.name})'
    step = steps[image.name]
    kind = "Planes" if image.layout.planar else "Image"
    layout = f"Layout{{{image.layout.channels}, {image.layout.computed_channels}}}"
    return f'{kind}("{image.name}", {image.name}, "{step.name}", {step.name}, {layout})'


def _operand(argument: Argument, in_place: bool) -> str:
    name = argument.name
    if argument.role is Role.ROI:
        return f'{"Length" if argument.layout.signal else "Roi"}{{"{name}", {name}}}'
    if argument.parameter.per_channel and argument.role is not Role.RESULT:
        values = name if argument.bounds else f"&{name}"
        return f'PerChannel("{name}", {values}, {argument.layout.computed_channels})'
    if argument.role is Role.LIST:
        layout = f"Layout{{{argument.layout.channels}, {argument.layout.computed_channels}}}"
        return f'List("{name}", {name}, {layout}, {str(in_place).lower()})'
    return f'{"Value" if argument.by_value else "Pointer"}("{name}", {name})'
