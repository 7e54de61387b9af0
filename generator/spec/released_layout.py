"""The skeletons and headers that users' folders knew in the release of spec format 1."""

from __future__ import annotations

from functools import cache
from pathlib import PurePath

from generator.paths import ROOT
from generator.spec.document import Node, read
from generator.spec.skeletons import Skeleton

LAYOUT_FILE = ROOT / "generated/released_layout.yaml"


@cache
def _section(name: str) -> dict[str, Node]:
    entries = read(LAYOUT_FILE).fields(["skeletons", "headers"]).entries(name)
    return {key.text(): value for key, value in entries}


@cache
def released_skeletons() -> dict[str, Skeleton]:
    def own_kernels(node: Node) -> Skeleton:
        fields = node.fields(["family", "job"])
        family = fields.text("family")
        return Skeleton(PurePath(family).name, fields.text("job"), f"ops/{family}")

    return {name: own_kernels(node) for name, node in _section("skeletons").items()}


@cache
def released_headers() -> dict[str, list[str]]:
    """Each path that is gone, with the headers that hold its code."""
    return {old: [new.text() for new in node.items()] for old, node in _section("headers").items()}
