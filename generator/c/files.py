"""The files that the build compiles or links with."""

from __future__ import annotations

from collections.abc import Sequence

from generator.c.operands import fixed_values, operands
from generator.c.operations import declare, operations, scratch_sizers
from generator.c.plan import plan_units
from generator.c.rows import Rows
from generator.emit import grouped, render
from generator.spec.function import Function
from generator.spec.model import Spec
from generator.spec.vocabulary import HEADERS, LIBRARIES


def build_files(spec: Spec, functions: Sequence[Function]) -> dict[str, str]:
    """The name and text of each."""
    libraries = grouped(functions, lambda f: f.library, LIBRARIES)
    typed = operations(functions)
    files = {
        "pixmill_enums.h": render("enums.h", enums=spec.enums),
        "pixmill_operations.hpp": render(
            "operations.hpp", operations=typed, sizers=scratch_sizers(typed), declare=declare
        ),
        "status_names.inc": render("status_names.inc", statuses=spec.enums["NppStatus"]),
        "exports.map": render("exports.map", libraries=libraries),
        "rows.cpp": render("rows.cpp", rows=Rows(spec, functions)),
    }
    for header, members in grouped(functions, lambda f: f.header, HEADERS).items():
        files[f"{header}.h"] = render("functions.h", header=header, functions=members)
    for unit in plan_units(functions):
        files[f"{unit.name}.cpp"] = render(
            "entry_points.cpp", unit=unit, operands=operands, fixed_values=fixed_values
        )
        if unit.jobs:
            files[f"{unit.name}.cu"] = render("kernels.cu", unit=unit)
    return files
