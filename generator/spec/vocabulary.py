"""NPP's fixed words: depths, channel layouts, libraries and headers."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

DEPTHS = (
    *("8u", "8s", "16u", "16s", "32u", "32s", "64u", "64s", "16f", "32f", "64f"),
    *("16sc", "32sc", "64sc", "32fc", "64fc"),
)

# C types other than pixels that the test harness can fill in: (depth, number of fields).
PLAIN_TYPES = {
    "int": ("32s", 1),
    "unsigned": ("32u", 1),
    "float": ("32f", 1),
    "double": ("64f", 1),
    "size_t": ("64u", 1),
    "NppiPoint": ("32s", 2),
    "NppiSize": ("32s", 2),
    "NppiRect": ("32s", 4),
    "NppiPoint32f": ("32f", 2),
    "NppiPoint64f": ("64f", 2),
    "NppPointPolar": ("32f", 2),
    # Structures whose fields it sees as words.
    "NppiHOGConfig": ("32s", 5),
    "NppiProfileData": ("32s", 3),
    "NppiConnectedRegion": ("32u", 8),
    "NppiCompressedMarkerLabelsInfo": ("32s", 9),
    "NppiContourBlockSegment": ("32s", 4),
    "NppiContourPixelGeometryInfo": ("32s", 15),
    "NppiContourPixelDirectionInfo": ("32s", 35),
    "NppiContourTotalsInfo": ("32s", 2),
}

LIBRARIES = (
    *("nppc", "nppial", "nppicc", "nppidei", "nppif", "nppig"),
    *("nppim", "nppist", "nppisu", "nppitc", "npps"),
)

IMAGE_NAME = "nppi{op}_{depth}_{layout}{place}R"
SIGNAL_NAME = "npps{op}_{depth}_{place}"
FUNCTION_NAME = r"[A-Za-z][A-Za-z0-9]*(_[A-Za-z0-9]+)*"
OWN_HEADER = "pixmill"

# Each header that declares functions, with the library whose version node they carry.
HEADERS = {
    "nppcore": "nppc",
    "nppi_arithmetic_and_logical_operations": "nppial",
    "nppi_color_conversion": "nppicc",
    "nppi_data_exchange_and_initialization": "nppidei",
    "nppi_filtering_functions": "nppif",
    "nppi_geometry_transforms": "nppig",
    "nppi_linear_transforms": "nppist",
    "nppi_morphological_operations": "nppim",
    "nppi_statistics_functions": "nppist",
    "nppi_support_functions": "nppisu",
    "nppi_threshold_and_compare_operations": "nppitc",
    "npps_arithmetic_and_logical_operations": "npps",
    "npps_conversion_functions": "npps",
    "npps_filtering_functions": "npps",
    "npps_initialization": "npps",
    "npps_statistics_functions": "npps",
    "npps_support_functions": "npps",
    OWN_HEADER: "pixmill",
}


@dataclass(frozen=True)
class Layout:
    """How the channels of one image lie in memory."""

    channels: int
    planar: bool = False
    keeps_alpha: bool = False
    signal: bool = False  # one row, with a length and no step

    @property
    def computed_channels(self) -> int:
        return self.channels - self.keeps_alpha


LAYOUTS = {
    **{f"C{n}": Layout(n) for n in (1, 2, 3, 4)},
    **{f"P{n}": Layout(n, planar=True) for n in (2, 3, 4)},
    "AC1": Layout(2),
    "AC4": Layout(4, keeps_alpha=True),
    "AP4": Layout(4, planar=True, keeps_alpha=True),
    "signal": Layout(1, signal=True),
}


@cache
def split_depths(word: str) -> Sequence[str]:
    """'8u32s' gives ['8u', '32s']."""
    return re.split(r"(?<=[a-z])(?=\d)", word)


@cache
def split_layouts(word: str) -> Sequence[str]:
    """'P2AC4' gives ['P2', 'AC4']."""
    return re.split(r"(?<=\d)(?=[A-Z])", word)
