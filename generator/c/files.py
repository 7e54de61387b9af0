"""The files that the build compiles or links with."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from generator.c.calls import CallsText, declarations, job_operands
from generator.c.editions import Editions, edition_files
from generator.c.operations import declare, operations, scratch_sizers
from generator.c.plan import plan_units
from generator.c.rows import Rows
from generator.c.stages import stage_includes
from generator.emit import grouped, render
from generator.spec.format_1 import released_headers, released_skeletons
from generator.spec.function import Function
from generator.spec.model import Spec
from generator.spec.sources import check_sources
from generator.spec.vocabulary import HEADERS


def build_files(spec: Spec, functions: Sequence[Function]) -> dict[str, str]:
    """The name and text of each."""
    return {name: text() for name, text in renderers(spec, functions).items()}


def renderers(spec: Spec, functions: Sequence[Function]) -> dict[str, Callable[[], str]]:
    """For each file's name, what makes its text. Configuring needs only the names."""
    check_sources(functions)
    editions = Editions(spec)
    files: dict[str, Callable[[], str]] = {
        "pixmill_enums.h": partial(render, "enums.h", enums=spec.enums, editions=editions),
        "pixmill_operations.hpp": partial(_typed_operations, functions),
        "status_names.inc": partial(render, "status_names.inc", statuses=spec.enums["NppStatus"]),
        "stages.json": partial(stage_includes, functions),
        **edition_files(spec, functions),
        "rows.cpp": lambda: render("rows.cpp", rows=Rows(spec, functions)),
    }
    for header, members in grouped(functions, lambda f: f.header, HEADERS).items():
        files[f"{header}.h"] = partial(
            render, "functions.h", header=header, functions=members, editions=editions
        )
    for unit in plan_units(functions):
        files[f"{unit.name}.cpp"] = partial(
            render,
            "entry_points.cpp",
            unit=unit,
            operands=job_operands,
            declarations=declarations,
            editions=editions,
        )
        if unit.jobs:
            files[f"{unit.name}.cu"] = partial(render, "kernels.cu", unit=unit)
        if unit.pipelines_of_calls:
            files["print_kernels.cpp"] = partial(
                render, "print_kernels.cpp", unit=unit, text_of=CallsText
            )
    return files


def _typed_operations(functions: Sequence[Function]) -> str:
    typed = operations(functions)
    return render("operations.hpp", operations=typed, sizers=scratch_sizers(typed), declare=declare)


def forwarding_headers() -> dict[str, str]:
    """The runtime's headers under their released paths, which users' headers may include."""
    jobs = {f"jobs/{name}.hpp": (name, own.job) for name, own in released_skeletons().items()}
    files = {}
    for path, headers in released_headers().items():
        name, job = jobs.get(path, ("", ""))
        old_job = name.title().replace("_", "")
        files[path] = render("released_header.hpp", headers=headers, job=job, old_job=old_job)
    return files
