"""How an entry point hands over its arguments."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace

from generator.spec.formats import plane_order
from generator.spec.function import Function, Stage
from generator.spec.model import Literal, Role
from generator.spec.signature import Argument

_ORDER = {Role.ROI: 0, Role.SOURCE: 1, Role.IN_PLACE: 2, Role.DESTINATION: 2, Role.OUTPUT: 2}
_POINTERS = {
    **dict.fromkeys((Role.RESULT, Role.RESULT_TABLE), "ResultPointer"),
    Role.SCRATCH: "ScratchPointer",
}


def operands(function: Function, wrappers: Mapping[str, str] | None = None) -> list[str]:
    """The wrapped arguments. A job gets the ROI, sources, destinations, the rest in order, and
    then the spec's constants. `wrappers` opens one more call around some, by name."""
    if function.stages:
        return _pipeline_operands(function)
    arguments = list(function.arguments)
    if function.takes_context:
        arguments.sort(key=lambda argument: _ORDER.get(argument.role, len(_ORDER)))
    steps = {argument.parameter.of: argument for argument in arguments}
    in_borders = {name for argument in arguments for name in argument.border}
    rois = (argument.name for argument in arguments if argument.role is Role.ROI)
    rows = f", {next(rois)}.height" if function.has_images_of_the_roi else ""
    result = []
    for argument in arguments:
        if argument.role is Role.STEP or (
            argument.role is Role.VALUE and argument.name in in_borders
        ):
            continue
        if argument.role is Role.IN_PLACE:
            result.append(f"{_image(argument, steps, rows)}.as_source()")
        if argument.role.is_image:
            operand = _image(argument, steps, rows)
            order = plane_order(function.variant.model_of(argument.role), argument.layout)
            if order and argument.layout.planar:
                operand += f".in_order({{{', '.join(map(str, order))}}})"
            if (
                argument.role is Role.SOURCE
                and not argument.parameter.const
                and not argument.bounds
            ):
                operand += ".as_source()"  # NPP's prototype lacks the const, but it is only read.
            if argument.border:
                operand = f"BorderedImage({', '.join([operand, *map(_value, argument.border)])})"
        else:
            operand = _operand(argument, function.variant.in_place)
        operand = f"Optional({operand})" if argument.parameter.optional else operand
        wrapper = (wrappers or {}).get(argument.name)
        result.append(f"{wrapper}{operand})" if wrapper else operand)
    return [*result, *map(_value, function.product.constants)]


def fixed_values(function: Function) -> list[str]:
    """Declarations of the arguments that a pipeline sets."""
    declarations = []
    for stage in function.stages:
        for argument in stage.function.arguments:
            if argument.name in stage.fixed:
                renamed = argument.renamed(stage.names)
                declarations.append(initialised(renamed, stage.fixed[argument.name]))
    return declarations


def initialised(argument: Argument, literal: Literal) -> str:
    cells = (cell for row in literal for cell in row)
    numbers = ", ".join(map(_real, cells) if argument.depth.endswith("f") else cells)
    return f"{argument.declaration} = {{{numbers}}};"


def _real(number: str) -> str:
    """Braces refuse an integer that a float would round."""
    return f"{number}.0" if number.removeprefix("-").isdigit() else number


def _pipeline_operands(function: Function) -> list[str]:
    """runtime/skeletons/pipeline/job.hpp gives their order."""
    stages = function.stages
    own = {name for stage in stages for name in stage.names.values()}

    def images(role: Role) -> list[str]:
        chosen = [a for a in function.arguments if a.role is role and a.name not in own]
        steps = [a for a in function.arguments if a.role is Role.STEP]
        return operands(replace(function, stages=(), operands=(*chosen, *steps)))

    def groups(chosen: Iterable[Stage]) -> str:
        return _group(_group(_stage_operands(stage)) for stage in chosen)

    roi = 'Roi{"oSizeROI", oSizeROI}'
    middle = next((i for i, stage in enumerate(stages) if stage.moves_pixels), None)
    if middle is None:
        size, chain = "oSizeROI", [_group([]), _group([]), groups(stages)]
    else:
        size, moving = stages[middle].names["oSrcSize"], _stage_operands(stages[middle])
        if function.one_frame:
            moving = moving[-1:]  # The lists stand in for all but the interpolation.
        chain = [groups(stages[:middle]), _group(moving), groups(stages[middle + 1 :])]
    if not function.one_frame:
        ends = (_group(images(role)) for role in (Role.SOURCE, Role.DESTINATION))
        return [roi, _value(size), *ends, *chain]
    bounds = function.arguments[0].bounds
    lists = f"pBatchSrc, {bounds[0]}" if bounds else "&pBatchSrc, 1"
    return [
        roi,
        f'PerChannel("pBatchSrc", {lists})',
        'Optional(Pointer("pBatchROI", pBatchROI))',
        _value("nBatchSize"),
        *images(Role.DESTINATION),
        *chain,
    ]


def _stage_operands(stage: Stage) -> list[str]:
    taken = (a.renamed(stage.names) for a in stage.function.arguments if a.name in stage.names)
    return operands(replace(stage.function, operands=tuple(taken)))


def _group(members: Iterable[str]) -> str:
    return f"group({', '.join(members)})"


def _value(name: str) -> str:
    return f'Value("{name}", {name})'


def _image(image: Argument, steps: Mapping[str, Argument], rows: str) -> str:
    if image.layout.signal:
        return f'Image("{image.name}", {image.name})'
    step = steps[image.name]
    kind = "Planes" if image.layout.planar else "Image"
    layout = f"Layout{{{image.layout.channels}, {image.layout.computed_channels}}}"
    return f'{kind}("{image.name}", {image.name}, "{step.name}", {step.name}, {layout}{rows})'


def _operand(argument: Argument, in_place: bool) -> str:
    name = argument.name
    if argument.role is Role.ROI:
        return f'{"Length" if argument.layout.signal else "Roi"}{{"{name}", {name}}}'
    if argument.parameter.per_channel and argument.role is not Role.RESULT:
        values = name if argument.bounds else f"&{name}"
        kind = "ResultPerChannel" if argument.role is Role.RESULT_TABLE else "PerChannel"
        return f'{kind}("{name}", {values}, {argument.layout.computed_channels})'
    if argument.role is Role.LIST:
        layout = f"Layout{{{argument.layout.channels}, {argument.layout.computed_channels}}}"
        return f'List("{name}", {name}, {layout}, {str(in_place).lower()})'
    kind = "Value" if argument.by_value else _POINTERS.get(argument.role, "Pointer")
    return f'{kind}("{name}", {name})'
