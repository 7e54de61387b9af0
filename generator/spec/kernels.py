"""Reads a spec's `kernel`, and finds the C++ that it names."""

from __future__ import annotations

import re
from pathlib import Path, PurePath

from generator.paths import RUNTIME, feature_of
from generator.spec.document import Fields, Node, SpecError, unknown
from generator.spec.format_1 import released_headers, released_skeletons
from generator.spec.model import Kernel
from generator.spec.skeletons import SKELETONS, Skeleton


def read_kernel(node: Node) -> Kernel:
    keys = {key.text() for key, _ in node.entries()}
    if "host" in keys:
        fields = node.fields(["host"], ["of", "over", "in"])
    elif "job" in keys:
        fields = node.fields(["job"], ["op", "of", "over", "in"])
    else:
        fields = node.fields(["skeleton", "op"], ["of", "over", "in"])
    name = fields[next(key for key in ("host", "op", "job") if key in keys)].identifier()
    header = _find_header(node.file, fields, name)
    return Kernel(
        where=node.where,
        skeleton=_skeleton(fields, header),
        name=name,
        template_arguments=fields.texts("of"),
        skeleton_arguments=tuple(
            side.choice("side", ["source", "destination"]) for side in fields.elements("over")
        ),
        header=header,
    )


def _skeleton(fields: Fields, header: str) -> Skeleton | None:
    if "host" in fields:
        return None
    if "job" in fields:
        folder = PurePath(header).parent
        return Skeleton(folder.name, fields["job"].identifier(), str(folder))
    name = fields["skeleton"].identifier()
    if skeleton := SKELETONS.get(name) or released_skeletons().get(name):
        return skeleton
    raise unknown(fields["skeleton"].where, "skeleton", name, SKELETONS)


def _find_header(spec_file: Path, fields: Fields, name: str) -> str:
    """From runtime/, unless it is a user's. One that is missing is reported if it is built."""
    family = fields.text("in", spec_file.stem)
    if '"' in f"{spec_file.parent}{family}" or "\n" in str(spec_file):
        where = next(iter(fields.values())).where
        raise SpecError(where, "C++ cannot include a header whose path holds a quote or a new line")
    group = PurePath(feature_of(spec_file)).parent
    endings = (".hpp", "/op.hpp")
    for ending in endings:
        if (beside := spec_file.parent / f"{family}{ending}").is_file():
            return str(beside.resolve())
    for ours in (f"ops/{path}{ending}" for path in (group / family, family) for ending in endings):
        if (RUNTIME / ours).is_file():
            return ours
    for moved in released_headers().get(
        f"{'host' if 'host' in fields else 'ops'}/{family}.hpp", ()
    ):
        if _declares(moved, name):
            return moved
    return released_headers().get(f"ops/{family}.hpp", [f"ops/{group / family}.hpp"])[0]


def _declares(header: str, name: str) -> bool:
    return bool(re.search(rf"\b{name}\b", (RUNTIME / header).read_text(encoding="utf-8")))
