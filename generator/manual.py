"""The committed pages that follow from the specs."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain, groupby

from generator.emit import grouped, render
from generator.spec.catalogue import Function
from generator.spec.model import Spec

# How many functions NPP 13.0.1 has in each header, less their twins without _Ctx.
_NPP_FUNCTIONS = {
    "nppcore": 11,
    "nppi_arithmetic_and_logical_operations": 1160,
    "nppi_color_conversion": 554,
    "nppi_data_exchange_and_initialization": 483,
    "nppi_filtering_functions": 1009,
    "nppi_geometry_transforms": 358,
    "nppi_linear_transforms": 2,
    "nppi_morphological_operations": 150,
    "nppi_statistics_functions": 1648,
    "nppi_support_functions": 31,
    "nppi_threshold_and_compare_operations": 210,
    "npps_arithmetic_and_logical_operations": 370,
    "npps_conversion_functions": 87,
    "npps_filtering_functions": 2,
    "npps_initialization": 35,
    "npps_statistics_functions": 383,
    "npps_support_functions": 15,
}


def manual_files(spec: Spec, functions: Sequence[Function]) -> dict[str, str]:
    """The path, from the project's root, and text of each page."""
    pages = {
        page: grouped(members, lambda f: f.op)
        for page, members in grouped(functions, lambda f: f.op.feature).items()
    }
    headers = grouped(
        [f for f in functions if not f.product.since], lambda f: f.header, _NPP_FUNCTIONS
    )
    coverage = [(header, len(headers[header]), total) for header, total in _NPP_FUNCTIONS.items()]
    added = grouped([f for f in functions if f.product.since and f.computes], lambda f: f.op)
    files = {
        "docs/coverage.md": render("coverage.md", coverage=coverage),
        "docs/reference/README.md": render("reference_index.md", pages=pages),
        "docs/editions.md": render("editions.md", spec=spec, added=added),
        "docs/errors.md": render(
            "errors.md", refusals=_refusals(functions), statuses=spec.enums["NppStatus"]
        ),
        "docs/differences.md": render("differences.md", spec=spec),
    }
    for page, ops in pages.items():
        files[f"docs/reference/{page}.md"] = render("reference.md", page=page, ops=ops)
    return files


def _refusals(functions: Sequence[Function]) -> dict[tuple[str, str, str], dict[str, None]]:
    """The ops in which a parameter's bad values give a status."""
    ops: dict[tuple[str, str, str], dict[str, None]] = {}
    for function in (function for function in functions if function.computes):
        for parameter in (argument.parameter for argument in function.arguments):
            for status, refusals in groupby(parameter.refusals, lambda refusal: refusal.status):
                values = "; ".join(", ".join(chain(*refusal.value)) for refusal in refusals)
                ops.setdefault((parameter.name, values, status), {})[function.op.name] = None
    return dict(sorted(ops.items()))
