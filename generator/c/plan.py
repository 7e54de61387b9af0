"""Decides what each translation unit holds."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath

from generator.spec.function import Function
from generator.spec.skeletons import Skeleton
from generator.spec.sources import Headers, headers_of, stage_headers

# Enough plain jobs to repay a compiler's start-up, few enough to keep every core busy.
_COST_PER_UNIT = 84


@dataclass(frozen=True)
class Unit:
    """Functions that compile together: one C++ file and, if they have kernels, one CUDA file."""

    name: str
    functions: tuple[Function, ...]

    @cached_property
    def headers(self) -> Headers:
        return headers_of(self.functions)

    @property
    def pipelines_of_calls(self) -> list[Function]:
        return [function for function in self.functions if function.is_pipeline_of_calls]

    @property
    def has_users_pipelines(self) -> bool:
        return any(function.stages and function.op.is_users for function in self.functions)

    @property
    def _checking(self) -> list[Function]:
        """The functions whose jobs its entry points build."""
        stages = (stage.function for f in self.pipelines_of_calls for stage in f.stages)
        return [*self.functions, *stages]

    @property
    def kernel_folders(self) -> list[str]:
        return _folders(self.functions)

    @property
    def job_folders(self) -> list[str]:
        return _folders(self._checking)

    @property
    def stage_headers(self) -> list[str]:
        by_kernel = {function.kernel: function for function in self._checking if function.computes}
        return sorted({header for f in by_kernel.values() for header in stage_headers(f)})

    @property
    def jobs(self) -> list[str]:
        return sorted({function.implementation for function in self.functions if function.computes})


def _folders(functions: Sequence[Function]) -> list[str]:
    return sorted({f.kernel.skeleton.folder for f in functions if f.kernel.skeleton})


def plan_units(functions: Sequence[Function]) -> list[Unit]:
    """A unit holds one group's jobs of one skeleton. Those of a header stay side by side, so that
    an edit to it rebuilds few units."""
    sets: dict[tuple[str, Skeleton | None], dict[str, list[Function]]] = defaultdict(dict)
    for function in sorted(functions, key=lambda f: f.kernel.header):
        jobs = sets[_owner(function), function.kernel.skeleton]
        jobs.setdefault(function.implementation if function.takes_context else "", []).append(
            function
        )
    units: list[Unit] = []
    for (owner, skeleton), by_job in sets.items():
        # Users' headers in different folders may share a name.
        path = PurePath(owner)
        words = f"extra_{path.stem}_{len(units)}" if path.is_absolute() else owner
        stem = re.sub(
            r"\W", "_", f"{words}_{skeleton.name if skeleton else 'host'}", flags=re.ASCII
        )
        members = list(by_job.values())
        count = math.ceil(
            len(members) * (skeleton.compile_cost if skeleton else 1) / _COST_PER_UNIT
        )
        for index in range(count):
            share = members[index * len(members) // count : (index + 1) * len(members) // count]
            units.append(Unit(f"{stem}_{index}", tuple(f for job in share for f in job)))
    return units


def _owner(function: Function) -> str:
    """Our ops' group, or a user's header, which may not compile beside another."""
    header = PurePath(function.kernel.header)
    return str(header) if header.is_absolute() else header.parts[1]
