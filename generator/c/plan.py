"""Decides what each translation unit holds."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from generator.paths import RUNTIME
from generator.spec.function import Function
from generator.spec.sources import check_sources

# Enough to repay a compiler's start-up, few enough to keep every core busy on one family.
_JOBS_PER_UNIT = 12
# Each unit compiles again the code that its jobs share, so a very large family gets larger units.
_MOST_JOBS_PER_UNIT = 32
# How many plain jobs one job of a skeleton costs to compile.
_SKELETON_COSTS = {"stencil": 12, "line": 4, "pipeline": 3}


@dataclass(frozen=True)
class Unit:
    """Functions that compile together: one C++ file and, if they have kernels, one CUDA file."""

    name: str
    header: str
    functions: tuple[Function, ...]

    @property
    def sources(self) -> list[str]:
        return sorted({source for function in self.functions for source in function.sources})

    @property
    def skeletons(self) -> list[str]:
        return sorted({function.kernel.skeleton for function in self.functions} - {""})

    @property
    def jobs(self) -> list[str]:
        return sorted({function.implementation for function in self.functions if function.computes})


def plan_units(functions: Sequence[Function]) -> list[Unit]:
    by_header: dict[str, dict[str, list[Function]]] = defaultdict(lambda: defaultdict(list))
    check_sources(functions, RUNTIME)
    for function in functions:
        kernel = function.implementation if function.takes_context else ""
        by_header[function.kernel.header][kernel].append(function)
    units: list[Unit] = []
    for header, by_kernel in by_header.items():
        path = Path(header)
        # Users' headers in different folders may share a name.
        words = f"extra_{path.stem}_{len(units)}" if path.is_absolute() else path.with_suffix("")
        stem = re.sub(r"\W", "_", str(words), flags=re.ASCII)
        kernels = list(by_kernel.values())
        cost = sum(_SKELETON_COSTS.get(members[0].kernel.skeleton, 1) for members in kernels)
        is_large = len(kernels) > _MOST_JOBS_PER_UNIT
        count = math.ceil(cost / (_MOST_JOBS_PER_UNIT if is_large else _JOBS_PER_UNIT))
        for index in range(count):
            members = tuple(function for kernel in kernels[index::count] for function in kernel)
            units.append(Unit(f"{stem}_{index}", header, members))
    return units
