"""Fuses a chain of functions into one: its arguments, and its job's C++ type."""

from __future__ import annotations

import math
import re
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from generator.spec.document import Location, SpecError, unknown
from generator.spec.flow import Flow, flows_of, job_type
from generator.spec.formats import plane_order
from generator.spec.function import Function, Stage
from generator.spec.model import (
    Call,
    Kernel,
    Literal,
    Op,
    Parameter,
    Pipeline,
    Product,
    Refusal,
    Role,
)
from generator.spec.signature import Argument, Variant
from generator.spec.skeletons import SKELETONS, Skeleton
from generator.spec.vocabulary import LAYOUTS, Layout

Enums = Mapping[str, Mapping[str, int]]

_ROI = "oSizeROI"
_ORIGIN = (("0", "0"),)
_LARGEST_FLOATS = {"32f": 3.4028235e38, "64f": sys.float_info.max}
_RESERVED = (
    *("pSrc", "nSrcStep", "pDst", "nDstStep", _ROI),
    *("pBatchSrc", "pBatchROI", "nBatchSize", "nppStreamCtx"),
)


def fuse(pipeline: Pipeline, functions: Mapping[str, Function], enums: Enums) -> list[Function]:
    """The pipeline's function, and its batch form if it has one."""
    flows = flows_of([(c.function.where, c.function.find(functions)) for c in pipeline.calls])
    is_calls = flows[0].is_call
    sources, destination = _end(flows[0], Role.SOURCE), _end(flows[-1], Role.DESTINATION)
    ends = [argument.name for argument in (*sources, *destination)]
    stages = tuple(_stages(pipeline.calls, flows, ends, enums))
    where = pipeline.op.where
    roi = _argument(Parameter(where, _ROI, Role.ROI, "NppiSize"), "32s", 2)
    taken = [
        argument.renamed(stage.names)
        for stage, flow in zip(stages, flows, strict=True)
        for argument in flow.parameters
        if argument.name not in stage.fixed
    ]
    chain = " → ".join(f"`{stage.function.name}`" for stage in stages)
    op = replace(pipeline.op, formula=f"{chain}, as one [pipeline](../../extending.md#a-pipeline).")
    _check_samples(pipeline, taken if is_calls else None, enums)
    single = Function(
        op=op,
        product=_product(where, SKELETONS["calls" if is_calls else "pipeline"]),
        variant=_variant(flows),
        name=op.name,
        operands=(*sources, *taken, *destination, roi),
        implementation="Calls" if is_calls else job_type("Pipeline", flows),
        stages=stages,
        compiled_for=pipeline.compiled_for,
    )
    return [single, _batch(single, pipeline.batch_name, flows)] if pipeline.batch_name else [single]


def _check_samples(pipeline: Pipeline, taken: Sequence[Argument] | None, enums: Enums) -> None:
    where = pipeline.op.where
    if pipeline.compiled_for and taken is None:
        raise SpecError(where, "per-pixel stages are compiled for every setting: drop compiled_for")
    parameters = {argument.name: argument for argument in taken or ()}
    for name, literal in (entry for sample in pipeline.compiled_for for entry in sample.items()):
        if name not in parameters:
            raise unknown(where, "parameter", name, parameters)
        _check_fixed(where, parameters[name], literal, enums)


def _product(where: Location, skeleton: Skeleton) -> Product:
    kernel = Kernel(where, skeleton, skeleton.job, (), (), f"{skeleton.folder}/job.hpp")
    return Product(where, (), (), (), (), (), (), "", (), kernel, {}, scaled=False, legacy=True)


def _variant(flows: Sequence[Flow]) -> Variant:
    source, destination = flows[0].inputs[0], (flows[-1].outputs or flows[-1].inputs)[0]
    words = {layout: word for word, layout in reversed(LAYOUTS.items())}
    return Variant(
        depth=source.element.removeprefix("Npp") + destination.element.removeprefix("Npp"),
        layout=words[source.layout] + words[destination.layout],
        in_place=False,
        types={},
        source_model=flows[0].function.variant.source_model if flows[0].is_subsampled else "",
        destination_model=flows[-1].function.variant.destination_model * flows[-1].writes_chroma,
    )


def _argument(parameter: Parameter, depth: str = "", fields: int = 1) -> Argument:
    return Argument(parameter, parameter.type, depth, fields, Layout(1), parameter.shape)


def _end(flow: Flow, role: Role) -> list[Argument]:
    """The images at one end of the pipeline, each followed by its step."""
    images, word = (flow.inputs, "Src") if role is Role.SOURCE else (flow.outputs, "Dst")
    arguments = []
    for image in images:
        step = flow.step_of(image)
        names = {image.name: f"p{word}", step.name: f"{'a' if step.bounds else 'n'}{word}Step"}
        plain = replace(image.parameter, role=role, const=True, const_planes=None, extent=())
        pair = (replace(image, parameter=plain), step)
        arguments += [argument.renamed(names if len(images) == 1 else {}) for argument in pair]
    return arguments


def _stages(
    calls: Sequence[Call], flows: Sequence[Flow], ends: Sequence[str], enums: Enums
) -> Iterator[Stage]:
    """A name that several stages would use gets each one's number."""
    uses = Counter({*_RESERVED, *ends})
    for call, flow in zip(calls, flows, strict=True):
        uses.update(call.renamed.values())
        uses.update(a.name for a in flow.parameters if a.name not in (*call.renamed, *call.fixed))
    given = {*_RESERVED, *ends}
    stages = []
    for number, (call, flow) in enumerate(zip(calls, flows, strict=True), start=1):
        _check_call(call, flow, enums)
        names = {}
        fixed = {**call.fixed, **dict.fromkeys(flow.offsets, _ORIGIN)}
        for own in (*(argument.name for argument in flow.parameters), *flow.offsets):
            name = own
            if uses[own] > 1 or own in fixed:
                # pSrc1 of stage 2 must not read as, or become, pSrc of stage 12.
                is_unclear = own[-1].isdigit() or f"{own}{number}" in uses
                name = f"{own}_{number}" if is_unclear else f"{own}{number}"
            names[own] = name = call.renamed.get(own, name)
            if name in given:
                raise SpecError(flow.where, f"repeated parameter '{name}'")
            given.add(name)
        stages.append(Stage(flow.function, names, fixed, _ROI))
    return _with_sizes(stages, flows)


def _with_sizes(stages: Sequence[Stage], flows: Sequence[Flow]) -> Iterator[Stage]:
    """Those before the geometric stage cover its source."""
    pairs = list(zip(stages, flows, strict=True))
    size = next((s.names[flow.source_size] for s, flow in pairs if flow.moves_pixels), _ROI)
    for stage, flow in pairs:
        size = _ROI if flow.moves_pixels else size
        names = {**dict.fromkeys(flow.destination_sizes, size), **stage.names}
        yield replace(stage, names=names, size=size)


def _check_call(call: Call, flow: Flow, enums: Enums) -> None:
    parameters = {argument.name: argument for argument in flow.parameters}
    for name in (*call.renamed, *call.fixed):
        if name not in parameters:
            raise unknown(flow.where, "parameter", name, parameters)
    for name, literal in call.fixed.items():
        # Tests draw the images to suit a geometric stage's sizes and rectangles.
        if flow.moves_pixels and parameters[name].element in ("NppiSize", "NppiRect"):
            raise SpecError(flow.where, f"'{name}' cannot be set: it goes with the images")
        _check_fixed(flow.where, parameters[name], literal, enums)


def _check_fixed(where: Location, argument: Argument, literal: Literal, enums: Enums) -> None:
    """The C++ that sets it must compile."""
    name, depth = argument.name, argument.depth
    if argument.role is not Role.VALUE or depth in ("", "16f"):
        raise SpecError(where, f"'{name}' cannot be set: only numbers and enums on the host can")
    numbers = [number for row in literal for number in row]
    count = argument.fields * math.prod(argument.bounds)
    if len(numbers) != count:
        raise SpecError(where, f"'{name}' takes {count} values, not {len(numbers)}")
    constants = [constant for enum in enums.values() for constant in enum]
    for number in numbers:
        if argument.element in enums:
            if number not in enums[argument.element]:
                raise unknown(where, argument.element, number, enums[argument.element])
        elif not _fits(number, depth) and not (argument.element == "int" and number in constants):
            raise SpecError(where, f"'{name}' is an {argument.element}, which {number} is not")


def _fits(number: str, depth: str) -> bool:
    if depth.endswith("f"):
        if re.fullmatch(r"-?(NAN|INFINITY)", number):
            return True
        is_number = bool(re.match(r"-?\d", number))
        return is_number and abs(float(number)) <= _LARGEST_FLOATS[depth]
    span = 2 ** int(depth[:-1])
    lowest = -span // 2 if depth.endswith("s") else 0
    return bool(re.fullmatch(r"-?\d+", number)) and lowest <= int(number) < lowest + span


def _batch(single: Function, name: str, flows: Sequence[Flow]) -> Function:
    where = single.op.where
    moving = next((stage for stage in single.stages if stage.moves_pixels), None)
    if single.is_pipeline_of_calls:
        raise SpecError(where, "the stages of a batch must all be per pixel")
    if moving is None or moving.function.op.name != "ResizeCrop":
        raise SpecError(where, "a batch needs a pixmillResizeCrop stage, which takes each crop")
    earlier = flows[: single.stages.index(moving)]
    source, _, *rest, image, step, roi = single.operands
    model = single.variant.model_of(Role.SOURCE)
    if (
        len(flows[0].inputs) > 1
        or any(f.others for f in earlier)
        or plane_order(model, source.layout)
    ):
        raise SpecError(where, "before its resize, a batch can read one image, with Cb before Cr")
    size, crop = moving.names["oSrcSize"], moving.names["oSrcROI"]
    refusals = tuple(Refusal(((count,),), "NPP_BAD_ARGUMENT_ERROR") for count in ("0", "-1"))
    lists = (
        _argument(
            Parameter(where, "pBatchSrc", Role.LIST, "NppiImageDescriptor", shape=source.bounds)
        ),
        replace(source, parameter=replace(source.parameter, within="pBatchSrc")),
        _argument(Parameter(where, "pBatchROI", Role.LIST, "NppiRect", optional=True)),
        _argument(Parameter(where, crop, Role.VALUE, "NppiRect", within="pBatchROI"), "32s", 4),
        _argument(Parameter(where, "nBatchSize", Role.VALUE, "int", refusals=refusals), "32s"),
    )
    tensor = replace(image, layout=Layout(1), bounds=()) if image.layout.planar else image
    op = _batch_op(single.op, name)
    return replace(
        single,
        op=op,
        name=name,
        operands=(*lists, *(a for a in rest if a.name not in (size, crop)), tensor, step, roi),
        implementation=job_type("PipelineBatch", flows),
        one_frame=single,
    )


def _batch_op(op: Op, name: str) -> Op:
    return replace(
        op,
        name=name,
        doc=f"{op.name} for a list of frames or crops, into one tensor.",
        formula="See [batches](../../extending.md#batches).",
        family="pipeline-batch",
        examples=(),
        benchmarks=(),
    )
