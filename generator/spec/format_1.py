"""What users' folders could rely on in the release of spec format 1, and so always can."""

from __future__ import annotations

import itertools
import re
from functools import cache
from pathlib import PurePath

from generator.paths import RELEASED, ROOT
from generator.spec.document import Fields, Node, read
from generator.spec.facts import PARAMETER_FACT_KEYS, ParameterFacts, read_parameter_facts
from generator.spec.skeletons import Skeleton

FORMAT_1_FILE = ROOT / "generated/format_1.yaml"


@cache
def _document() -> Fields:
    return read(FORMAT_1_FILE).fields(["skeletons", "forms", "parameters", "headers", "names"])


def section(name: str) -> dict[str, Node]:
    return {key.text(): value for key, value in _document().entries(name)}


@cache
def released_skeletons() -> dict[str, Skeleton]:
    def own_kernels(node: Node) -> Skeleton:
        fields = node.fields(["family", "job"])
        family = fields.text("family")
        return Skeleton(PurePath(family).name, fields.text("job"), f"ops/{family}")

    return {name: own_kernels(node) for name, node in section("skeletons").items()}


@cache
def released_headers() -> dict[str, list[str]]:
    """Each path that is gone, with the headers that hold its code."""
    return {old: [new.text() for new in node.items()] for old, node in section("headers").items()}


@cache
def implied_facts(parameter: str) -> ParameterFacts:
    """What the name of a user's parameter says, where its spec says nothing."""
    node = section("parameters").get(parameter)
    return read_parameter_facts(node.fields([], PARAMETER_FACT_KEYS) if node else Fields())


@cache
def released_names(kind: str) -> frozenset[str]:
    """The forms, tolerances, ops or types that a user's could not be named after. Where a later
    one of ours has a user's name, the user's wins."""
    return frozenset(section("names")[kind].text().split())


@cache
def released_symbols() -> frozenset[str]:
    """Likewise. A blank line ends each release's prototypes."""
    prototypes = itertools.takewhile(bool, RELEASED.read_text().splitlines())
    return frozenset(re.findall(r"(\w+)\(", "\n".join(prototypes)))
