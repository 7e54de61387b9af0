"""Which headers make a function's job a stage of a fused kernel."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePath

from generator.paths import RUNTIME
from generator.spec.function import Function
from generator.spec.sources import headers_of


def stage_headers(function: Function) -> list[str]:
    """Its skeleton's stage.hpp, and FAMILY_stage.hpp beside its op, where there are such."""
    skeleton, header = function.kernel.skeleton, PurePath(function.kernel.header)
    if not skeleton or not function.computes:
        return []
    named = (PurePath(skeleton.folder, "stage.hpp"), header.with_stem(f"{header.stem}_stage"))
    return [str(path) for path in named if not path.is_absolute() and (RUNTIME / path).is_file()]


def stage_includes(functions: Sequence[Function]) -> str:
    """For embed.py: the symbols that may fuse, grouped by what their kernels must include."""
    groups: dict[tuple[str, ...], list[Function]] = defaultdict(list)
    for function in functions:
        if stages := stage_headers(function):
            groups[(function.kernel.header, *stages)].append(function)
    records = []
    for (_, *stages), members in groups.items():
        headers = headers_of(members)
        records.append(
            {
                "symbols": [function.symbol for function in members],
                "ours": [*stages, *headers.ours],
                "renamed": headers.renamed,
                "users": headers.users,
            }
        )
    return json.dumps(records)
