"""NPP's colour models, and the type from runtime/core/formats.hpp that stores each in a layout."""

from __future__ import annotations

from dataclasses import dataclass

from generator.spec.vocabulary import Layout


@dataclass(frozen=True)
class ColourModel:
    """`order` gives the place in storage of R, G, B or of Y, Cb, Cr, and then of alpha."""

    order: tuple[int, ...] = (0, 1, 2, 3)
    across: int = 1  # the block of pixels that shares its chroma
    down: int = 1
    in_pairs: tuple[int, ...] = ()  # the same order where C2 holds two pixels in four elements
    has_ten_bits: bool = False

    @property
    def subsampled(self) -> bool:
        return self.across > 1


PLAIN = ColourModel()
_CR_FIRST = (0, 2, 1)

COLOUR_MODELS = {
    **dict.fromkeys(("RGB", "HLS", "YUV", "YCbCr", "YCbCr444"), PLAIN),
    "BGR": ColourModel((2, 1, 0, 3)),
    "ARGB": ColourModel((1, 2, 3, 0)),
    **dict.fromkeys(("YUV422", "YCbCr422"), ColourModel(across=2, in_pairs=(0, 1, 3))),
    "YCrCb422": ColourModel(_CR_FIRST, across=2, in_pairs=(0, 3, 1)),
    "CbYCr422": ColourModel(across=2, in_pairs=(1, 0, 2)),
    **dict.fromkeys(("YUV420", "YCbCr420", "NV12", "P010", "P016"), ColourModel(across=2, down=2)),
    **dict.fromkeys(("YCrCb420", "NV21"), ColourModel(_CR_FIRST, across=2, down=2)),
    "UYVP": ColourModel(across=2, in_pairs=(1, 0, 2), has_ten_bits=True),
    "YCbCr411": ColourModel(across=4),
}


def plane_order(model: ColourModel, layout: Layout) -> tuple[int, ...]:
    """Which of a planar image's pointers is each channel's; empty if they come in order."""
    order = model.order[: layout.channels]
    return order if layout.channels > 2 and order != tuple(sorted(order)) else ()


def format_type(
    element: str, model: ColourModel, layout: Layout, *, written: bool, images: int
) -> str:
    """`images` is the number of parameters that hold this side of the call."""
    block = (model.across, model.down)
    numbers = model.order[: layout.channels]
    if model.has_ten_bits:
        element = "Npp16u" if layout.planar else "TenBits"
    if layout.planar and layout.channels == 2:
        kind, numbers = "SemiPlanar", (*block, model.order[1] - 1, model.order[2] - 1)
    elif layout.planar:
        kind, numbers = "Planar", (layout.channels, *block)
    elif model.subsampled:
        kind, numbers = "Packed422", model.in_pairs
    elif images == 2:
        kind = "PackedPair"
    else:
        kind = "PackedKeepingAlpha" if written and layout.keeps_alpha else "Packed"
    return f"{kind}<{', '.join([element, *map(str, numbers)])}>"
