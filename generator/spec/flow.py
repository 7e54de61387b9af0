"""The pixels that flow through a pipeline's stages: whether they fit, and their C++ types."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace

from generator.spec.document import Location, SpecError
from generator.spec.facts import ParameterFacts
from generator.spec.formats import PLAIN, format_type
from generator.spec.function import Function
from generator.spec.implied import parameter_facts
from generator.spec.model import Role
from generator.spec.signature import Argument
from generator.spec.sources import stage_headers


@dataclass(frozen=True)
class Flow:
    """A function's arguments, sorted into the images that flow through it and the rest."""

    where: Location
    function: Function
    is_call: bool = False  # in a pipeline of calls

    @property
    def moves_pixels(self) -> bool:
        return self.function.resizes

    @property
    def is_per_pixel(self) -> bool:
        """Whether the pipeline skeleton can hold it."""
        function = self.function
        return (function.is_pointwise or function.moves_pixels) and not self.writes_chroma

    @property
    def writes_chroma(self) -> bool:
        return self.function.variant.model_of(Role.DESTINATION).subsampled

    @property
    def may_leave_pixels(self) -> bool:
        function = self.function
        fills = function.is_pointwise or bool(function.footprint)
        keeps_alpha = any(image.layout.keeps_alpha for image in self.outputs)
        return not fills or keeps_alpha or function.product.facts.python.starts_as_zeros

    @property
    def is_subsampled(self) -> bool:
        return self.function.variant.model_of(Role.SOURCE).subsampled

    @property
    def inputs(self) -> list[Argument]:
        """As in place, the last source flows. Several may be the planes of one image."""
        read = [a for a in self._images(Role.SOURCE, Role.IN_PLACE) if not self._is_mask(a)]
        return read if self.is_subsampled else read[:1] if self.moves_pixels else read[-1:]

    @property
    def others(self) -> list[Argument]:
        return [a for a in self._images(Role.SOURCE, Role.IN_PLACE) if a not in self.inputs]

    @property
    def outputs(self) -> list[Argument]:
        return self._images(Role.DESTINATION, Role.IN_PLACE)

    @property
    def destination_sizes(self) -> list[str]:
        """The parameters that are its result's size, if its job is given them."""
        arguments = self.function.arguments if self.moves_pixels or self.is_call else []
        sizes = [a.name for a in arguments if a.role is Role.ROI or a.name == "oDstSize"]
        return sizes if self.moves_pixels else sizes + [a.name for a in self._following("size")]

    @property
    def source_size(self) -> str:
        """Of a geometric stage."""
        return next(a.name for a in self.parameters if a.element == "NppiSize")

    @property
    def offsets(self) -> list[str]:
        """Of its ROI within its source, which is all ROI."""
        return [image.border[-2] for image in self.inputs if image.border]

    @property
    def rectangles(self) -> list[Argument]:
        """Those that are all of its result. A call would write wherever another one lay."""
        if not self.is_call:
            return []
        sources = [image.name for image in self.inputs if self.moves_pixels]
        whole = self._following("whole")
        return [a for a in whole if self._facts(a).python_rule_of not in sources]

    @property
    def scratch(self) -> list[Argument]:
        return self._images(Role.SCRATCH) if self.is_call else []

    @property
    def parameters(self) -> list[Argument]:
        """What the pipeline's caller still supplies."""
        flowing = [image.name for image in (*self.inputs, *self.outputs)]
        hidden = [*flowing, *self.destination_sizes, *self.offsets]
        hidden += [argument.name for argument in (*self.rectangles, *self.scratch)]
        return [
            a
            for a in self.function.arguments
            if a.role is not Role.ROI and a.name not in hidden and a.parameter.of not in flowing
        ]

    def step_of(self, image: Argument) -> Argument:
        return next(a for a in self.function.arguments if a.parameter.of == image.name)

    def _images(self, *roles: Role) -> list[Argument]:
        return [argument for argument in self.function.arguments if argument.role in roles]

    def _facts(self, argument: Argument) -> ParameterFacts:
        return parameter_facts(self.function, argument)

    def _is_mask(self, image: Argument) -> bool:
        return not self.function.is_pointwise and self._facts(image).holds == "mask"

    def _following(self, rule: str) -> list[Argument]:
        """The values that a rule takes from an image."""
        values = self._images(Role.VALUE)
        return [a for a in values if self._facts(a).python_rule == rule]


def flows_of(stages: Sequence[tuple[Location, Function]]) -> list[Flow]:
    is_call = not all(Flow(*stage).is_per_pixel for stage in stages)
    flows = [Flow(*stage, is_call) for stage in stages]
    _check_chain(flows)
    return flows


def _check_chain(flows: Sequence[Flow]) -> None:
    for index, flow in enumerate(flows):
        if reason := _why_not_a_stage(flow, flows[:index], index == len(flows) - 1):
            raise SpecError(flow.where, f"{flow.function.name} cannot be a stage here: {reason}")
    for earlier, later in itertools.pairwise(flows):
        given, taken = _pixel(earlier.outputs[0]), _pixel(later.inputs[0])
        if given != taken:
            problem = (
                f"{later.function.name} takes {taken}, but {earlier.function.name} gives {given}"
            )
            raise SpecError(later.where, problem)


def _why_not_a_stage(flow: Flow, earlier: Sequence[Flow], is_last: bool) -> str:
    function = flow.function
    if not function.computes or not (flow.is_per_pixel or stage_headers(function)):
        return "its op does not fuse"
    if function.variant.is_signal:
        return "it works on signals"
    is_measure = not flow.outputs and any(a.role is Role.RESULT for a in function.arguments)
    if not flow.inputs or not (len(flow.outputs) == 1 or flow.writes_chroma or is_measure):
        return "it does not turn one image into another"
    if (flow.writes_chroma or is_measure) and not is_last:
        return "only the last stage can measure, or write subsampled chroma"
    if flow.is_subsampled and earlier:
        return "only the first stage can read subsampled chroma"
    if flow.moves_pixels and any(other.moves_pixels for other in earlier):
        return "a pipeline has one resize, warp, remap or padding at most"
    return _why_not_a_call(flow, is_last) if flow.is_call else ""


def _why_not_a_call(flow: Flow, is_last: bool) -> str:
    if flow.function.footprint and not flow.offsets:
        return "it reads past its ROI; take its Border form"
    if flow.function.variant.in_place:
        return "beside a stage that is not per pixel, none can be in place"
    if not is_last and flow.outputs[0].layout.planar:
        return "beside a stage that is not per pixel, only the last can write planes"
    if flow.scratch and not flow.function.size_query:
        return "no function gives the size of its scratch"
    return ""


def _pixel(image: Argument) -> str:
    layout = image.layout
    return f"{image.element.removeprefix('Npp')} {'P' if layout.planar else 'C'}{layout.channels}"


def job_type(job: str, flows: Sequence[Flow]) -> str:
    middle = next((i for i, flow in enumerate(flows) if flow.moves_pixels), -1)
    before, after = (
        f"Stages<{', '.join(map(_pointwise_type, part))}>"
        for part in (flows[: max(middle, 0)], flows[middle + 1 :])
    )
    geometry = _geometric_type(flows[middle]) if middle >= 0 else "Unmoved"
    first, last = flows[0].inputs[0], flows[-1].outputs[0]
    variant = flows[0].function.variant
    model = variant.model_of(Role.SOURCE) if flows[0].is_subsampled else PLAIN
    layout = variant.layout_of(Role.SOURCE) if flows[0].is_subsampled else first.layout
    source = format_type(first.element, model, layout, written=False, images=1)
    destination = format_type(last.element, PLAIN, last.layout, written=False, images=1)
    return f"{job}<{source}, {before}, {geometry}, {after}, {destination}>"


def _geometric_type(flow: Flow) -> str:
    image = flow.outputs[0]
    stage = f"{flow.function.kernel.skeleton_name.title()}Stage"
    return f"{stage}<{image.element}, {image.layout.channels}, {image.layout.computed_channels}>"


def _pointwise_type(flow: Flow) -> str:
    function = flow.function
    layout = flow.outputs[0].layout
    in_place = str(flow.outputs[0].role is Role.IN_PLACE).lower()
    others = [image.element for image in flow.others]
    if function.kernel.skeleton_name == "map":
        shape = [str(layout.channels), str(layout.computed_channels), in_place]
        return f"MapStage<{', '.join([function.op_type, *shape, flow.inputs[0].element, *others])}>"
    formats = [_packed_format(flow, Role.SOURCE), _packed_format(flow, Role.DESTINATION)]
    return f"PixelsStage<{', '.join([function.op_type, *formats, in_place, *others])}>"


def _packed_format(flow: Flow, role: Role) -> str:
    """Between stages a pixel's channels lie side by side, whatever its layout."""
    written = role is Role.DESTINATION
    image = (flow.outputs if written else flow.inputs)[0]
    variant = flow.function.variant
    model, layout = variant.model_of(role), image.layout
    if model.subsampled:
        model, layout = PLAIN, replace(layout, channels=3)
    layout = replace(layout, planar=False, keeps_alpha=layout.keeps_alpha and not layout.planar)
    as_bits = "bits" in flow.function.kernel.template_arguments
    element = f"Npp{variant.named_depths['bits']}" if as_bits else image.element
    return format_type(element, model, layout, written=written, images=1)
