"""What differs between the releases of NPP: editions, and the conventions that each follows."""

from __future__ import annotations

import fnmatch
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from generator.spec.document import Fields, Location, Node, SpecError

if TYPE_CHECKING:
    from generator.spec.model import Difference

# The edition that libpixmill is under its own name, less that edition's conventions.
OWN_EDITION = "13.0"
# How a convention names libpixmill among the editions.
OWN_LIBRARY = "libpixmill"


@dataclass(frozen=True, eq=False)
class Edition:
    name: str
    folder: str
    releases: str
    version: tuple[str, ...]  # major, minor, patch and build
    toolkits: tuple[str, ...]  # the CUDA releases that are known to come with it
    size_type: str  # of size queries' answers and of signals' lengths
    size_exceptions: tuple[str, ...]
    constants: dict[str, int]  # those whose values are not libpixmill's
    departures: dict[str, str]  # by op, what its releases do that the edition does not copy

    @property
    def number(self) -> int:
        """The value of PIXMILL_NPP_EDITION."""
        return int(self.name.replace(".", ""))


@dataclass(frozen=True)
class Convention:
    """A way of some functions that holds in some editions. Their ops ask for it by name."""

    where: Location
    name: str
    doc: str
    functions: tuple[str, ...]
    editions: tuple[str, ...]
    on_request: str  # the word of PIXMILL_LIKE_NPP that it also needs, if any
    changes_results: bool  # otherwise it only takes calls that libpixmill refuses or warns of
    lifts: tuple[str, ...]  # the traits of cases in which NPP can then judge
    differences: tuple[Difference, ...]  # that remain, from the release that follows it

    def covers(self, function_name: str) -> bool:
        return matches(function_name, self.functions)


def matches(function_name: str, patterns: tuple[str, ...]) -> bool:
    return bool(patterns and _expression(patterns).match(function_name))


@cache
def _expression(patterns: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join(map(fnmatch.translate, patterns)))


def read_editions(documents: Iterable[Fields]) -> tuple[Edition, ...]:
    return tuple(_edition(*entry) for d in documents for entry in d.entries("editions"))


def read_convention(
    name: str,
    node: Node,
    editions: Sequence[Edition],
    read_difference: Callable[[Node], Difference],
) -> Convention:
    fields = node.fields(
        ["doc", "functions", "editions"], ["on_request", "changes_results", "lifts", "differences"]
    )
    known = [OWN_LIBRARY, *(edition.name for edition in editions)]
    return Convention(
        where=node.where,
        name=name,
        doc=fields.text("doc"),
        functions=fields.texts("functions"),
        editions=tuple(word.choice("edition", known) for word in fields.elements("editions")),
        on_request=fields["on_request"].identifier() if "on_request" in fields else "",
        changes_results=fields.flag("changes_results", True),
        lifts=fields.texts("lifts"),
        differences=tuple(map(read_difference, fields.elements("differences"))),
    )


def check_conventions(conventions: Iterable[Convention], names: Collection[str]) -> None:
    """A misspelt pattern would otherwise leave a function to libpixmill's ways in silence."""
    for convention in conventions:
        covered = list(filter(convention.covers, names))
        for pattern in convention.functions:
            if not fnmatch.filter(covered, pattern):
                raise SpecError(convention.where, f"no function matches '{pattern}'")


def _edition(key: Node, node: Node) -> Edition:
    fields = node.fields(
        ["folder", "releases", "version"], ["toolkits", "sizes", "constants", "departures"]
    )
    sizes = fields["sizes"].fields(["type"], ["except"]) if "sizes" in fields else Fields()
    return Edition(
        name=key.matching(r"\d+\.\d", "a release such as 13.2"),
        folder=fields["folder"].matching(r"[\w.-]+", "a folder's name"),
        releases=fields.text("releases"),
        version=tuple(fields["version"].matching(r"\d+(\.\d+){3}", "four numbers").split(".")),
        toolkits=fields.texts("toolkits"),
        size_type=sizes["type"].choice("type", ["int", "size_t"]) if sizes else "size_t",
        size_exceptions=sizes.texts("except"),
        constants={name.identifier(): v.integer() for name, v in fields.entries("constants")},
        departures={op.text(): note.text() for op, note in fields.entries("departures")},
    )
