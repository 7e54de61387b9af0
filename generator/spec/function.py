"""One C function of the catalogue."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import PurePath

from generator.spec.facts import FOOTPRINT_RULES, Term
from generator.spec.model import Benchmark, Difference, Example, Kernel, Literal, Op, Product, Role
from generator.spec.signature import Argument, Variant
from generator.spec.vocabulary import HEADERS

_GEOMETRIC_STAGES = "ops/geometry/stages.hpp"


@dataclass(frozen=True)
class Stage:
    """One call of the chain that a pipeline stands for."""

    function: Function
    names: Mapping[str, str]  # the pipeline's, for each parameter but the images that flow through
    fixed: Mapping[str, Literal]  # the parameters that the pipeline sets, and so does not take
    size: str  # the pipeline's parameter that is its result's size

    @property
    def moves_pixels(self) -> bool:
        return self.function.resizes


@dataclass(frozen=True)
class Function:
    op: Op
    product: Product
    variant: Variant
    name: str  # without _Ctx
    operands: tuple[Argument, ...]  # the arguments, and what the elements of its lists point to
    implementation: str  # the C++ job type or host function
    size_query: Function | None = None  # the function that sizes this one's scratch
    sizes_scratch_of: str = ""  # the reverse; the first, if several share it
    out_of_place: str = ""  # an in-place function's twin
    op_type: str = ""  # the C++ op within that job
    stages: tuple[Stage, ...] = ()  # a pipeline's
    one_frame: Function | None = None  # the pipeline that this one runs over a batch
    compiled_for: tuple[Mapping[str, Literal], ...] = ()  # a pipeline of calls' settings

    @cached_property
    def arguments(self) -> list[Argument]:
        return [operand for operand in self.operands if not operand.parameter.within]

    @property
    def kernel(self) -> Kernel:
        return self.product.kernel

    @property
    def header(self) -> str:
        return self.op.signal_header if self.variant.is_signal else self.op.header

    @property
    def library(self) -> str:
        return HEADERS[self.header] if self.variant.is_signal else self.op.library

    @property
    def sources(self) -> list[str]:
        """The headers that define its op or, for a pipeline, its stages' ops."""
        headers = [f.kernel.header for f in (self, *(stage.function for stage in self.stages))]
        if self.is_pipeline_of_calls:
            return headers
        return headers + [_GEOMETRIC_STAGES for stage in self.stages if stage.moves_pixels]

    @property
    def is_pipeline_of_calls(self) -> bool:
        return self.kernel.skeleton_name == "calls"

    @property
    def footprint(self) -> tuple[Term, ...]:
        """The op's or, as spec format 1 first had it, its source's extent."""
        extents = (argument.parameter.extent for argument in self.arguments)
        around = tuple(extent for extent in extents if extent and extent[0] in FOOTPRINT_RULES)
        return self.product.facts.footprint or around[:1]

    @property
    def moves_pixels(self) -> bool:
        return bool(self.kernel.skeleton and self.kernel.skeleton.moves_pixels)

    @property
    def resizes(self) -> bool:
        """Whether its source has a size of its own, as where it moves or pads pixels."""
        return self.moves_pixels or any(a.parameter.extent == ("any",) for a in self.arguments)

    @property
    def has_images_of_the_roi(self) -> bool:
        """Whether it has a ROI, and no image of it has more rows than that."""
        facts = self.product.facts
        if self.stages or self.moves_pixels or facts.moves_pixels or facts.result or self.footprint:
            return False
        has_roi = any(a.role is Role.ROI and not a.layout.signal for a in self.arguments)
        return has_roi and not any(a.parameter.extent for a in self.arguments)

    @property
    def is_pointwise(self) -> bool:
        return bool(self.kernel.skeleton and self.kernel.skeleton.is_pointwise)

    @property
    def is_users_code(self) -> bool:
        """Our references and tests of an op of the same name then say nothing about it."""
        return PurePath(self.kernel.header).is_absolute()

    @property
    def takes_context(self) -> bool:
        return bool(self.kernel.skeleton)

    @property
    def computes(self) -> bool:
        return self.takes_context and not self.sizes_scratch_of

    @property
    def symbol(self) -> str:
        return f"{self.name}_Ctx" if self.takes_context else self.name

    @property
    def symbols(self) -> tuple[str, ...]:
        return (self.symbol, self.name) if self.product.legacy else (self.symbol,)

    @property
    def private_symbol(self) -> str:
        """The name by which the editions' libraries call it."""
        return f"pixmill_{self.symbol}"

    @property
    def returns(self) -> str:
        if self.op.returns == "src*":
            return f"Npp{self.variant.depth}*"
        return self.op.returns

    @property
    def properties(self) -> dict[str, int]:
        """What a size query may be told of this function, besides its arguments."""
        bits = re.match(r"\d*", self.variant.named_depths.get("dst", ""))
        return {
            "channels": self.variant.layout_of(Role.SOURCE).channels,
            "dst_bytes": int(bits[0] or 0) // 8 if bits else 0,
        }

    @property
    def doc(self) -> str:
        if self.sizes_scratch_of:
            return f"Bytes of scratch memory that {self.sizes_scratch_of} needs."
        return self.op.doc

    @property
    def examples(self) -> list[Example]:
        return [example for example in self.op.examples if self.is_variant(example.variant)]

    @property
    def differences(self) -> list[Difference]:
        return list(filter(self.has_difference, self.op.differences))

    def has_difference(self, difference: Difference) -> bool:
        return any(map(self.is_variant, difference.variants or ["*"]))

    @property
    def benchmarks(self) -> list[Benchmark]:
        return [benchmark for benchmark in self.op.benchmarks if self.is_variant(benchmark.variant)]

    def is_variant(self, pattern: str) -> bool:
        """Whether the name ends in `pattern`, such as '16s_C1R', '8u_*', 'NV12To*' or 'npps*'."""
        return any(fnmatchcase(self.name, start + pattern) for start in ("*_", "npp?", ""))

    def prototype(self, symbol: str, renamed: str = "") -> str:
        parameters = [argument.declaration for argument in self.arguments]
        if symbol != self.name:
            parameters.append("NppStreamContext nppStreamCtx")
        return f"{self.returns} {renamed or symbol}({', '.join(parameters) or 'void'})"
