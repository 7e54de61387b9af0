"""What a build offers an existing program, as the plain data that needs.py reads."""

from __future__ import annotations

import re
from collections.abc import Sequence

from generator import needs
from generator.c.editions import Editions
from generator.spec.editions import OWN_EDITION, Edition
from generator.spec.function import Function
from generator.spec.model import Spec


def offer_of(spec: Spec, functions: Sequence[Function]) -> needs.Offer:
    editions = Editions(spec)
    places: dict[str, int] = {}

    def differences(function: Function, edition: Edition) -> list[int]:
        texts = (f"NPP: {d.npp}\n    pixmill: {d.ours}" for d in editions.listed(function, edition))
        return [places.setdefault(text, len(places)) for text in texts]

    offered: list[needs.Function] = [
        {
            "name": function.name,
            "symbols": list(function.symbols),
            "since": function.product.since,
            "has_sizes": bool(editions.sized(function)),
            "differences": {e.name: d for e in spec.editions if (d := differences(function, e))},
        }
        for function in functions
    ]
    return {
        "editions": list(map(_edition, spec.editions)),
        "own_edition": OWN_EDITION,
        "functions": offered,
        "differences": list(places),
    }


def _edition(edition: Edition) -> needs.Edition:
    oldest, *_ = re.findall(r"\d[\d.]+", edition.releases)
    return {
        "name": edition.name,
        "folder": edition.folder,
        "releases": edition.releases,
        "oldest": list(map(int, oldest.split("."))),
        "toolkits": list(edition.toolkits),
        "size_type": edition.size_type,
    }
