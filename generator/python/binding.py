"""Where a Python call gets each argument of a C function from, by the facts in its spec.

The rules named here are carried out by python/pixmill/_rules.py, _shapes.py and _footprint.py.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

from generator.python.words import DTYPES, parameter_name
from generator.spec.facts import Facts, ParameterFacts, Term
from generator.spec.function import Function
from generator.spec.implied import declared_facts, parameter_facts
from generator.spec.model import Role
from generator.spec.signature import Argument

# The extents that give a result its shape.
_SHAPING = ("table", "transposed", "rectangle")


@dataclass(frozen=True)
class Source:
    """The caller's `parameter` or, without one or where it is None, a `rule` applied to `of`."""

    parameter: str = ""
    rule: str = ""
    of: str = ""


@dataclass(frozen=True)
class Binding:
    function: Function

    @cached_property
    def facts(self) -> Facts:
        return declared_facts(self.function)

    def facts_of(self, argument: Argument) -> ParameterFacts:
        return parameter_facts(self.function, argument)

    @property
    def is_candidate(self) -> bool:
        function = self.function
        return function.computes and self.facts.python.is_offered and not function.out_of_place

    @property
    def fits(self) -> bool:
        reads_outside = bool(self.function.footprint) and not self._has_border
        return (
            self.is_candidate
            and bool(self.images and self.outputs)
            and not reads_outside
            and all(map(self._fits, self.function.arguments))
            and (not self.skips_alpha or self._can_copy_alpha)
            and (not self.function.stages or self._has_known_sizes)
        )

    @cached_property
    def images(self) -> list[Argument]:
        return [argument for argument in self.function.arguments if argument.role.is_image]

    @cached_property
    def inputs(self) -> list[Argument]:
        """The images that the caller gives. A function that only fills is given what it fills."""
        read = [image for image in self.images if image.role is not Role.DESTINATION]
        inputs = read if len(read) > len(self._holding("mask")) else self.images
        return inputs[::-1] if self.facts.python.swaps_operands else inputs

    @cached_property
    def outputs(self) -> list[Argument]:
        written = (Role.DESTINATION, Role.IN_PLACE, Role.RESULT, Role.RESULT_TABLE)
        return [argument for argument in self.function.arguments if argument.role in written]

    @property
    def skips_alpha(self) -> bool:
        """Whether it passes over the fourth channel that it is given."""
        written = [i for i in self.outputs if i.role.is_image and i.layout.channels > 1]
        return self.inputs[0].layout.keeps_alpha and all(i.layout.keeps_alpha for i in written)

    @property
    def moves_pixels(self) -> bool:
        return self.facts.moves_pixels or self.result_shape in ("given", "maps")

    @property
    def treats_channels_alike(self) -> bool:
        """Whether a colour image's result is this function's for each of its channels."""
        skeleton = self.function.kernel.skeleton
        is_alike = self.facts.channels_alike
        if is_alike is None:
            is_alike = skeleton is not None and skeleton.treats_channels_alike
        return is_alike and not self._holding("mask")

    @property
    def is_warp(self) -> bool:
        return self._leader.kernel.skeleton_name == "sample"

    @cached_property
    def result_shape(self) -> str:
        if self.facts.result:
            return self.facts.result
        if self._holding("map"):
            return "maps"
        extents = [image.parameter.extent[0] for image in self.images if image.parameter.extent]
        if self._leader.resizes or "any" in extents:
            return "given"
        return next((extent for extent in extents if extent in _SHAPING), "same")

    @property
    def start(self) -> str:
        """What the result must hold beforehand, if some of it is read or may not be written."""
        if self.is_warp or self._is_subsampled or self._ends_in_part:
            return "zeros"
        for image in self.outputs:
            if image in self.inputs:
                return image.name
            if image.role.is_image and image.layout.keeps_alpha:
                return self.inputs[0].name if self.inputs[0].layout.keeps_alpha else "zeros"
            if image.role.is_image and (self._holding("mask") or self.facts.python.starts_as_zeros):
                return "zeros"
        return ""

    @property
    def footprint(self) -> tuple[Term, ...] | None:
        """Terms that add up to how far a result looks; None if tiles cannot give the whole."""
        if self.moves_pixels or self._is_subsampled or self.outputs[0].layout.planar:
            return None
        if self.function.is_pipeline_of_calls:
            return None
        if self._has_border:
            return self.facts.footprint or None
        skeleton = self._leader.kernel.skeleton
        return () if skeleton and skeleton.is_local else None

    def source(self, argument: Argument) -> Source:
        return self._sources[argument.name]

    def element(self, argument: Argument) -> str:
        """NPP declares some enums as plain ints."""
        return self.facts_of(argument).enum or argument.element

    def name_of(self, argument: Argument) -> str:
        return parameter_name(argument.name, self.facts_of(argument).python_name)

    @cached_property
    def _sources(self) -> dict[str, Source]:
        """Of two parameters that would share a name, the later gains an underscore."""
        sources: dict[str, Source] = {}
        taken = {"shape"} if self.result_shape == "given" else set()
        for argument in (*self.inputs, *self.function.arguments):
            if argument.name not in sources:
                source = self._source(argument)
                while source.parameter in taken:
                    source = replace(source, parameter=f"{source.parameter}_")
                taken |= {source.parameter} - {""}
                sources[argument.name] = source
        return sources

    def _source(self, argument: Argument) -> Source:
        if argument in self.inputs:
            return Source(self._image_name(argument), of=self._sized_like(argument))
        match argument.role:
            case Role.STEP:
                return Source(of=argument.parameter.of)
            case Role.TABLE:
                return self._table_source(argument)
            case Role.ROI:
                return self._roi_source(argument)
            case Role.VALUE:
                return self._value_source(argument)
            case Role.RESULT | Role.RESULT_TABLE if argument.parameter.per_channel:
                return Source(rule="channels")
            case Role.RESULT:
                return Source(rule=self.facts_of(argument).python_rule)
            case _:
                return Source()

    @cached_property
    def _leader(self) -> Function:
        """A pipeline is like its stage that moves pixels or, without one, like its first."""
        stages = sorted(self.function.stages, key=lambda stage: not stage.moves_pixels)
        return stages[0].function if stages else self.function

    @property
    def _ends_in_part(self) -> bool:
        last = self.function.stages[-1:] if self.function.is_pipeline_of_calls else ()
        return any(stage.function.product.facts.python.starts_as_zeros for stage in last)

    @property
    def _has_known_sizes(self) -> bool:
        """Rules name their images, and a pipeline that moves pixels has two sizes for others."""
        is_renamed = any(
            stage.names.get(argument.name, argument.name) not in (argument.name, stage.size)
            and argument.name not in stage.fixed
            for stage in self.function.stages
            for argument in stage.function.arguments
            if argument.role is Role.VALUE and parameter_facts(stage.function, argument).python_rule
        )
        followed = (self.facts_of(a).python_rule_of for a in self.function.arguments)
        if any(name and name not in self._by_name for name in followed):
            return False
        others = [image for image in self.inputs[1:] if image not in self._holding("map")]
        return not is_renamed and not (others and self.moves_pixels)

    @cached_property
    def _by_name(self) -> dict[str, Argument]:
        return {argument.name: argument for argument in self.function.arguments}

    @property
    def _has_border(self) -> bool:
        return any(image.border for image in self.images)

    @property
    def _can_copy_alpha(self) -> bool:
        """An image result gets the alpha that it skips by starting as a copy of the source."""
        first, result = self.inputs[0], self.outputs[0]
        is_alike = self.result_shape == "same" and first.element == result.element
        return not self.moves_pixels and (is_alike or self.start != first.name)

    @property
    def _is_subsampled(self) -> bool:
        return any(self.function.variant.model_of(image.role).subsampled for image in self.images)

    def _holding(self, content: str) -> list[Argument]:
        return [image for image in self.images if self.facts_of(image).holds == content]

    def _size_of(self, table: Argument) -> Argument | None:
        names = self.facts_of(table).sized_by
        return next((self._by_name[name] for name in names if name in self._by_name), None)

    def _fits(self, argument: Argument) -> bool:
        facts = self.facts_of(argument)
        if argument.role.is_image:
            # A pipeline's planes are one array, with its channels first.
            is_stacked = (
                self.function.stages and self.outputs == [argument] and not self._is_subsampled
            )
            is_planar = (argument.layout.planar and not is_stacked) or facts.holds == "chroma"
            return not is_planar and argument.element in DTYPES
        match argument.role:
            case Role.TABLE | Role.RESULT_TABLE:
                return facts.python_rule == "channels" or self._size_of(argument) is not None
            case Role.RESULT:
                return argument.element in (*DTYPES, "NppiPoint")
            case Role.SCRATCH:
                return self.function.size_query is not None
            case Role.VALUE | Role.ROI | Role.STEP:
                is_complex_integer = argument.element.endswith("sc")
                return bool(argument.depth) and not is_complex_integer
            case _:
                return False

    def _image_name(self, image: Argument) -> str:
        pixels = [other for other in self.inputs if other not in self._holding("mask")]
        if self.facts.python.swaps_operands and len(pixels) == 2:
            return "ab"[pixels.index(image)]
        if image.role is not Role.SOURCE and image is self.inputs[0]:
            return "image"
        if image.name == "pSrcDst":
            return (
                "b"
                if [self.name_of(i) for i in pixels if i is not image] == ["a"]
                else "accumulator"
            )
        return self.name_of(image)

    def _sized_like(self, image: Argument) -> str:
        holds = self.facts_of(image).holds
        return (self._holding(holds) if holds in ("template", "map") else self.inputs)[0].name

    def _tables_sized_by(self, size: Argument | None) -> list[Argument]:
        tables = (a for a in self.function.arguments if a.role is Role.TABLE)
        return [table for table in tables if size and self._size_of(table) == size]

    def _table_source(self, table: Argument) -> Source:
        size = self._size_of(table)
        if size is None:
            return Source(self.name_of(table), "channels")
        name = "footprint" if self.facts_of(table).holds == "mask" else self.name_of(table)
        first = self._tables_sized_by(size)[0]
        rule = "matrix" if size.element == "NppiSize" else "vector"
        return Source(name, rule, "" if first == table else first.name)

    def _roi_source(self, roi: Argument) -> Source:
        facts = self.facts_of(roi)
        if facts.python_rule == "size":
            return Source("", "size", facts.python_rule_of)
        is_results = self.result_shape in ("given", "maps", "rectangle")
        return Source("", "size", (self.outputs if is_results else self.inputs)[0].name)

    def _value_source(self, value: Argument) -> Source:
        facts = self.facts_of(value)
        if tables := self._tables_sized_by(value):
            rule = "size" if value.element == "NppiSize" else "length"
            return Source("", "bits" if facts.python_rule == "bits" else rule, tables[-1].name)
        if facts.python_rule and not facts.python_default:
            return Source("", facts.python_rule, facts.python_rule_of)
        return Source(self.name_of(value), facts.python_rule, facts.python_rule_of)
