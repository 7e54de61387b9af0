"""The C++ of a pipeline of calls: its entry point's, and that of the build's sample calls."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace

from generator.c.operands import fixed_values, initialised, operands
from generator.spec.flow import Flow
from generator.spec.function import Function, Stage
from generator.spec.model import Literal, Role
from generator.spec.signature import Argument

# A resize between these is no special case.
_SAMPLE_SIZE = "1920, 1080"
_SAMPLE_SOURCE_SIZE = "3000, 2000"
_SAMPLE_SCRATCH = "SampleMemory::bytes"


def declarations(function: Function) -> list[str]:
    """What an entry point declares before it builds its job."""
    own = CallsText(function).declarations if function.is_pipeline_of_calls else []
    return [*fixed_values(function), *own]


def job_operands(function: Function) -> list[str]:
    return CallsText(function).operands if function.is_pipeline_of_calls else operands(function)


class CallsText:
    """runtime/skeletons/calls/job.hpp says what the operands mean."""

    def __init__(self, pipeline: Function, is_sample: bool = False) -> None:
        self._pipeline = pipeline
        self._is_sample = is_sample
        self._parts = 0
        self._flowing = ""  # what opens the operand of the last stage's result
        self.declarations: list[str] = []
        flows = [Flow(pipeline.op.where, s.function, is_call=True) for s in pipeline.stages]
        needs_zeros = any(flow.may_leave_pixels for flow in flows[:-1])
        self.operands = [
            'Roi{"oSizeROI", oSizeROI}',
            f'Value("", {json.dumps(needs_zeros)})',
            *(self._call(index, flow) for index, flow in enumerate(flows)),
        ]

    @property
    def where(self) -> str:
        return json.dumps(str(self._pipeline.op.where))

    def samples(self) -> Iterator[list[str]]:
        """For each setting to compile for, the declarations of the pipeline's arguments."""
        for setting in self._pipeline.compiled_for or ({},):
            arguments = (self._sample(argument, setting) for argument in self._pipeline.arguments)
            yield [*arguments, *fixed_values(self._pipeline), *self.declarations]

    def _call(self, index: int, flow: Flow) -> str:
        stages = self._pipeline.stages
        stage = stages[index]
        names, wrappers = dict(stage.names), {}

        def declare(argument: Argument, value: str) -> str:
            names[argument.name] = f"{argument.name}_of_stage_{index + 1}"
            self.declarations.append(f"{argument.renamed(names).declaration}{{{value}}};")
            return names[argument.name]

        def place_between(image: Argument) -> None:
            wrappers[declare(image, "")] = self._flowing
            declare(flow.step_of(image), "")

        if index > 0:
            place_between(flow.inputs[0])
        else:
            names |= self._end_names(flow, flow.inputs, Role.SOURCE)
        if index + 1 < len(stages):
            self._flowing = f'Between({self._next_part()}, Roi{{"{stage.size}", {stage.size}}}, '
            place_between(flow.outputs[0])
        else:
            names |= self._end_names(flow, flow.outputs, Role.DESTINATION)
        for rectangle in flow.rectangles:
            declare(rectangle, f"0, 0, {stage.size}.width, {stage.size}.height")
        for scratch in flow.scratch:
            size = self._scratch_bytes(stage, declare(scratch, ""))
            wrappers[names[scratch.name]] = f"OwnScratch({self._next_part()}, {size}, "

        function = stage.function
        renamed = replace(function, operands=tuple(a.renamed(names) for a in function.arguments))
        given = ", ".join(operands(renamed, wrappers))
        return f'stage_call<{function.implementation}>("{function.symbol}", {given})'

    def _next_part(self) -> int:
        self._parts += 1
        return self._parts - 1

    def _end_names(self, flow: Flow, images: list[Argument], role: Role) -> dict[str, str]:
        """The pipeline's names for the images at one of its ends, and for their steps."""
        arguments = self._pipeline.arguments
        names: dict[str, str] = {}
        for image, own in zip(images, (a for a in arguments if a.role is role), strict=False):
            step = next(a for a in arguments if a.parameter.of == own.name)
            names |= {image.name: own.name, flow.step_of(image).name: step.name}
        return names

    def _scratch_bytes(self, stage: Stage, scratch: str) -> str:
        query = stage.function.size_query
        if self._is_sample or query is None:
            return _SAMPLE_SCRATCH
        answer = f"bytes_of_{scratch}"
        given = []
        for argument in query.arguments:
            if argument.role is Role.OUTPUT:
                self.declarations.append(f"{argument.element} {answer}{{}};")
                given.append(f"&{answer}")
            elif argument.role is Role.ROI:
                given.append(stage.size)
            else:
                known = {**stage.function.properties, **stage.names}
                given.append(str(known[argument.repeated]))
        context = ["nppStreamCtx"] if query.takes_context else []
        # If it fails, so does the stage's own check.
        self.declarations.append(f"{query.symbol}({', '.join(given + context)});")
        return answer

    def _sample(self, argument: Argument, setting: Mapping[str, Literal]) -> str:
        if argument.name in setting:
            return initialised(argument, setting[argument.name])
        moving = [stage for stage in self._pipeline.stages if stage.moves_pixels]
        own = {name: own for stage in moving for own, name in stage.names.items()}
        value = ""
        if argument.role is Role.STEP:
            value = "SampleMemory::step"
        elif "*" in argument.type:
            value = "SampleMemory()"
        elif argument.role is Role.ROI:
            value = _SAMPLE_SIZE
        elif argument.name in own and argument.element in ("NppiSize", "NppiRect"):
            is_sampled = moving[0].function.moves_pixels and "Dst" not in own[argument.name]
            size = _SAMPLE_SOURCE_SIZE if is_sampled else _SAMPLE_SIZE
            value = size if argument.element == "NppiSize" else f"0, 0, {size}"
        count = argument.bounds[0] if value and argument.bounds else 1
        return f"{argument.declaration}{{{', '.join([value] * count)}}};"
