"""What each skeleton can do. Nothing else in the generator or the tests lists skeletons."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Skeleton:
    """Kernels for both back ends. A family's own kernels are one too, with none of the traits."""

    name: str
    job: str  # the C++ template that holds a checked call
    folder: str  # of cpu.hpp and gpu.cuh; from runtime/, unless it is a user's
    takes_planes: bool = False
    is_pointwise: bool = False  # and so can be any stage of a pipeline
    moves_pixels: bool = False  # and so can be a pipeline's geometric stage
    compile_cost: int = 1  # of one job, beside a plain one


def _shared(name: str, compile_cost: int = 1, **traits: bool) -> Skeleton:
    return Skeleton(name, name.title(), f"skeletons/{name}", compile_cost=compile_cost, **traits)


SKELETONS = {
    skeleton.name: skeleton
    for skeleton in (
        _shared("map", is_pointwise=True),
        _shared("pixels", is_pointwise=True, takes_planes=True),
        _shared("gather"),
        _shared("each"),
        _shared("steps"),
        _shared("stencil", compile_cost=12),
        _shared("line", compile_cost=4),
        _shared("neighbourhood"),
        _shared("resize", takes_planes=True, moves_pixels=True, compile_cost=3),
        _shared("sample", takes_planes=True, moves_pixels=True, compile_cost=3),
        _shared("reduce"),
        _shared("pipeline", takes_planes=True, compile_cost=3),
    )
}
