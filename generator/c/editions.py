"""The editions' thin libraries, which forward every call to libpixmill, and their headers."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from generator.emit import grouped, render
from generator.spec.editions import OWN_EDITION, OWN_LIBRARY, Convention, Edition, matches
from generator.spec.function import Function
from generator.spec.model import Difference, Spec
from generator.spec.signature import Argument
from generator.spec.vocabulary import LIBRARIES, OWN_HEADER


@dataclass(frozen=True)
class Forwarder:
    """A symbol of an edition's library."""

    prototype: str
    returns: str
    target: str  # the prototype of what it calls
    call: str
    narrowed: str  # the int* through which it hands on libpixmill's size_t, if any


@dataclass(frozen=True)
class Editions:
    """What the templates ask about the editions."""

    spec: Spec

    def sized(self, function: Function) -> list[Argument]:
        """The arguments that are size_t in some editions and int in others."""
        sizes = [argument for argument in function.arguments if argument.element == "size_t"]
        if not sizes or function.header == OWN_HEADER or not function.op.has_peer:
            return []
        is_exception = any(matches(function.name, e.size_exceptions) for e in self.spec.editions)
        return [] if is_exception else sizes

    def with_sizes(self, function: Function, size_type: str) -> Function:
        if not (sized := self.sized(function)):
            return function
        operands = (replace(a, element=size_type) if a in sized else a for a in function.operands)
        return replace(function, operands=tuple(operands))

    def forwarders(self, function: Function, size_type: str) -> Iterator[Forwarder]:
        answers = (a.name for a in self.sized(function) if size_type == "int" and not a.by_value)
        narrowed = next(answers, "")
        passed = [_passed(argument, narrowed) for argument in function.arguments]
        for symbol in function.symbols:
            context = "nppStreamCtx" if symbol == function.symbol else "pixmill_default_context()"
            arguments = [*passed, context] if function.takes_context else passed
            yield Forwarder(
                prototype=self.with_sizes(function, size_type).prototype(symbol),
                returns=function.returns,
                target=function.prototype(function.symbol, renamed=function.private_symbol),
                call=f"{function.private_symbol}({', '.join(arguments)})",
                narrowed=narrowed,
            )

    def conventions(self, function: Function) -> list[Convention]:
        conventions = self.spec.conventions if function.op.has_peer and function.computes else ()
        return [convention for convention in conventions if convention.covers(function.name)]

    def followed(self, function: Function, edition: Edition) -> list[Convention]:
        return [c for c in self.conventions(function) if edition.name in c.editions]

    def changing(self, function: Function) -> Iterator[Edition]:
        """The editions in which its results must be judged anew, by their own releases."""
        for edition in self.spec.editions if self.conventions(function) else ():
            if any(
                c.changes_results and (edition.name == OWN_EDITION or OWN_EDITION not in c.editions)
                for c in self.followed(function, edition)
            ):
                yield edition

    def listed(
        self, function: Function, edition: Edition, *, on_request: bool = False
    ) -> list[Difference]:
        """Its differences from the edition's release."""
        followed = [c for c in self.followed(function, edition) if on_request or not c.on_request]
        lifted = {trait for convention in followed for trait in convention.lifts}
        kept = [d for d in function.differences if lifted.isdisjoint(d.when)]
        return kept + [d for c in followed for d in c.differences if function.has_difference(d)]

    def cover_any(self, functions: Sequence[Function]) -> bool:
        return any(map(self.conventions, functions))

    def values(self, constant: str, usual: int) -> str:
        """A constant's value in whichever edition the macro names, as a C expression."""
        others = (e for e in self.spec.editions if constant in e.constants)
        choices = (
            f"PIXMILL_NPP_EDITION == {e.number} ? {e.constants[constant]} : " for e in others
        )
        return f"{''.join(choices)}{usual}"

    def moved_statuses(self, edition: Edition) -> dict[str, int]:
        statuses = self.spec.enums["NppStatus"]
        return {name: value for name, value in edition.constants.items() if name in statuses}

    def followers(self, convention: Convention) -> int:
        """A bit for each edition that follows it: the lowest for libpixmill, then in order."""
        names = [OWN_LIBRARY, *(edition.name for edition in self.spec.editions)]
        return sum(1 << names.index(name) for name in set(convention.editions))

    @property
    def own(self) -> Edition | None:
        return next((e for e in self.spec.editions if e.name == OWN_EDITION), None)


def edition_files(spec: Spec, functions: Sequence[Function]) -> dict[str, Callable[[], str]]:
    """For each file's name, what makes its text."""
    editions = Editions(spec)
    text = partial(partial, render, editions=editions)
    libraries = grouped(functions, lambda f: f.library, LIBRARIES)
    files: dict[str, Callable[[], str]] = {
        "exports.map": text("exports.map", libraries=libraries, major=13, forwarded=functions),
        "pixmill_edition.h": text("edition.h"),
        "editions.inc": text("editions.inc"),
        "conventions.inc": text("conventions.inc"),
    }
    # The editions share all that they can, so that it is compiled once.
    sized = [function for function in functions if editions.sized(function)]
    for size_type in dict.fromkeys(edition.size_type for edition in spec.editions):
        files[f"forward_{size_type}.c"] = partial(_forwarders, editions, sized, size_type)
    for library, members in libraries.items() if spec.editions else ():
        if alike := [function for function in members if not editions.sized(function)]:
            files[f"forward_all_{library}.c"] = partial(_forwarders, editions, alike, "size_t")
    for index, edition in enumerate(spec.editions, start=1):
        files[f"edition_{edition.number}.c"] = text("edition.c", edition=edition, index=index)
        files[f"edition_{edition.number}.map"] = text(
            "exports.map", libraries=libraries, major=edition.version[0], forwarded=()
        )
    return files


def _forwarders(editions: Editions, functions: Sequence[Function], size_type: str) -> str:
    forwarders = (
        each for function in functions for each in editions.forwarders(function, size_type)
    )
    return render("forwarders.c", forwarders=forwarders)


def _passed(argument: Argument, narrowed: str) -> str:
    if argument.name == narrowed:
        return f"{narrowed} ? &size : NULL"
    is_status = argument.element == "NppStatus"
    return f"pixmill_own_status({argument.name})" if is_status else argument.name
