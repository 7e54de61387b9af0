"""YAML values that remember their file and line, so that every complaint can name them."""

from __future__ import annotations

import difflib
import math
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

import yaml

_LONGEST_HINT = 40  # words
_DEEPEST_NESTING = 32
_MOST_REPEATED = 200_000  # values that one file's aliases stand for


@dataclass(frozen=True)
class Location:
    file: Path
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class SpecError(Exception):
    def __init__(self, where: Location, problem: str) -> None:
        super().__init__(f"{where}: {problem}")


def unknown(where: Location, kind: str, word: str, known: Collection[str]) -> SpecError:
    """The error for a word that is not one of `known`."""
    similar = difflib.get_close_matches(word, known, n=1)
    hint = f"; expected one of {', '.join(known)}" if len(known) <= _LONGEST_HINT else ""
    if similar:
        hint = f"; did you mean '{similar[0]}'?"
    return SpecError(where, f"unknown {kind} '{word}'{hint}")


@dataclass(frozen=True)
class Node:
    """A YAML value. Scalars stay text until the schema asks for a type."""

    file: Path
    raw: yaml.Node

    @property
    def where(self) -> Location:
        return Location(self.file, self.raw.start_mark.line + 1)

    @property
    def is_scalar(self) -> bool:
        return isinstance(self.raw, yaml.ScalarNode)

    @property
    def is_mapping(self) -> bool:
        return isinstance(self.raw, yaml.MappingNode)

    @property
    def length(self) -> int:
        return len(self.raw.value) if isinstance(self.raw, yaml.SequenceNode) else 1

    def text(self) -> str:
        if not self.is_scalar:
            raise SpecError(self.where, "expected a single value")
        if not self.raw.value:
            raise SpecError(self.where, "expected a single value, and found none")
        if "\0" in self.raw.value:
            raise SpecError(self.where, "text cannot hold a NUL")
        return " ".join(self.raw.value.split())

    def matching(self, pattern: str, expected: str) -> str:
        if not re.fullmatch(pattern, self.text(), re.ASCII):
            raise SpecError(self.where, f"expected {expected}, found '{self.text()}'")
        return self.text()

    def identifier(self) -> str:
        return self.matching(r"[A-Za-z_]\w*", "an identifier")

    def integer(self) -> int:
        value = int(self.matching(r"-?\d{1,20}", "an integer"))
        if not -(2**31) <= value < 2**32:
            raise SpecError(self.where, f"{value} needs more than 32 bits")
        return value

    def number(self) -> float:
        value = float(self.matching(r"-?\d+(\.\d*)?([eE][-+]?\d+)?", "a number"))
        if math.isinf(value):
            raise SpecError(self.where, f"{self.text()} is too large for a double")
        return value

    def choice(self, kind: str, known: Collection[str]) -> str:
        if self.text() not in known:
            raise unknown(self.where, kind, self.text(), known)
        return self.text()

    def flag(self) -> bool:
        return self.choice("flag", ("true", "false")) == "true"

    def items(self) -> list[Node]:
        """The elements of a list. A lone value counts as a list of one."""
        if isinstance(self.raw, yaml.SequenceNode):
            return [Node(self.file, item) for item in self.raw.value]
        return [self]

    def entries(self) -> list[tuple[Node, Node]]:
        """The keys and values of a mapping, in order."""
        if not self.is_mapping:
            raise SpecError(self.where, "expected a mapping of keys to values")
        entries = [(Node(self.file, key), Node(self.file, value)) for key, value in self.raw.value]
        first_lines: dict[str, int] = {}
        for key, _ in entries:
            if key.text() in first_lines:
                first = first_lines[key.text()]
                raise SpecError(key.where, f"repeated key '{key.text()}' (first on line {first})")
            first_lines[key.text()] = key.where.line
        return entries

    def fields(self, required: Collection[str] = (), optional: Collection[str] = ()) -> Fields:
        """A mapping whose keys the schema fixes."""
        known = [*required, *optional]
        nodes = {key.choice("key", known): value for key, value in self.entries()}
        for key in required:
            if key not in nodes:
                raise SpecError(self.where, f"missing key '{key}'")
        return Fields(nodes)


class Fields(dict[str, Node]):
    """The fields of a mapping, with an empty or given default for each absent one."""

    def text(self, key: str, default: str = "") -> str:
        return self[key].text() if key in self else default

    def flag(self, key: str, default: bool) -> bool:
        return self[key].flag() if key in self else default

    def elements(self, key: str) -> list[Node]:
        if key in self and not self[key].items():
            raise SpecError(self[key].where, f"expected at least one value for '{key}'")
        return self[key].items() if key in self else []

    def texts(self, key: str) -> tuple[str, ...]:
        return tuple(node.text() for node in self.elements(key))

    def entries(self, key: str) -> list[tuple[Node, Node]]:
        return self[key].entries() if key in self else []


def read(file: Path) -> Node:
    text = file.read_bytes()
    try:
        _refuse_vast(file, yaml.parse(text, Loader=yaml.CSafeLoader))
        root = yaml.compose(text, Loader=yaml.CSafeLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        line, problem = _pasting_mistake(text, line) or (line, error.problem)
        raise SpecError(Location(file, line), f"invalid YAML: {problem}") from None
    except yaml.reader.ReaderError as error:
        line = text.count(b"\n", 0, error.position) + 1
        raise SpecError(Location(file, line), f"not UTF-8 text: {error.reason}") from None
    if root is None:
        raise SpecError(Location(file, 1), "the file is empty")
    return Node(file, root)


def _pasting_mistake(text: bytes, last_line: int) -> tuple[int, str] | None:
    """The nearest one, with its line. The parser's own message would not name it."""
    mistakes = {
        rb"^ *\t\s*[^\s#]": "a tab indents this line; use spaces",
        rb"^[^#]*:\xc2\xa0|^[ -]*\xc2\xa0": "this line has a no-break space; use a plain one",
        rb"^```": "this line is a Markdown fence; delete it",
    }
    for number, line in reversed(list(enumerate(text.splitlines()[:last_line], 1))):
        for pattern, problem in mistakes.items():
            if re.search(pattern, line):
                return number, problem
    return None


def _refuse_vast(file: Path, events: Iterable[yaml.Event]) -> None:
    """Before anything recurses into the values. An alias counts as all that it stands for, since
    a few nested ones stand for millions."""
    sizes: dict[str | None, float] = {}
    open_collections: list[tuple[str | None, float]] = []
    values, repeated = 0.0, 0.0
    for event in events:
        if isinstance(event, yaml.AliasEvent):
            repeated += sizes.get(event.anchor, 1)
        elif isinstance(event, yaml.CollectionStartEvent):
            open_collections.append((event.anchor, values + repeated))
            sizes[event.anchor] = math.inf  # An alias inside it would never end.
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = open_collections.pop()
            sizes[anchor] = values + repeated - before
        values += 1
        if len(open_collections) > _DEEPEST_NESTING:
            problem = f"values are nested more than {_DEEPEST_NESTING} deep"
        elif repeated > _MOST_REPEATED:
            problem = f"the file's aliases stand for more than {_MOST_REPEATED:,} values"
        else:
            continue
        raise SpecError(
            Location(file, event.start_mark.line + 1 if event.start_mark else 1), problem
        )
