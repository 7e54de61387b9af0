"""Which headers a fused kernel includes for each function."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Sequence

from generator.spec.function import Function
from generator.spec.sources import headers_of, stage_headers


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
