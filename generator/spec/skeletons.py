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
    takes_signals: bool = False
    is_local: bool = False  # A pixel's result needs no other pixel, so it can run in place.
    is_elementwise: bool = False  # Each element stands alone, so any parts make the whole.
    treats_channels_alike: bool = False  # unless an op says otherwise
    is_pointwise: bool = False  # and so can be any stage of a pipeline
    moves_pixels: bool = False  # and so can be a pipeline's geometric stage
    compile_cost: int = 1  # of one job, beside a plain one


def _shared(name: str, compile_cost: int = 1, **traits: bool) -> Skeleton:
    return Skeleton(name, name.title(), f"skeletons/{name}", compile_cost=compile_cost, **traits)


SKELETONS = {
    skeleton.name: skeleton
    for skeleton in (
        _shared(
            "map",
            treats_channels_alike=True,
            is_pointwise=True,
            is_local=True,
            is_elementwise=True,
            takes_signals=True,
        ),
        _shared("pixels", is_pointwise=True, is_local=True, takes_planes=True),
        _shared("gather", treats_channels_alike=True),
        _shared("each", takes_planes=True),
        _shared("steps", is_local=True, takes_signals=True),
        _shared("stencil", treats_channels_alike=True, compile_cost=24),
        _shared("line", treats_channels_alike=True, compile_cost=4),
        _shared("neighbourhood"),
        Skeleton("window", "WindowJob", "skeletons/window", treats_channels_alike=True),
        _shared(
            "resize",
            treats_channels_alike=True,
            takes_planes=True,
            moves_pixels=True,
            compile_cost=3,
        ),
        _shared(
            "sample",
            treats_channels_alike=True,
            takes_planes=True,
            moves_pixels=True,
            compile_cost=3,
        ),
        _shared("wide", takes_planes=True, compile_cost=2),
        _shared("reduce", treats_channels_alike=True, takes_signals=True),
        _shared("passes"),
        _shared("pipeline", takes_planes=True, compile_cost=3),
        _shared("calls", takes_planes=True),
    )
}
