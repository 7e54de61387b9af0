"""`pixmill list` and `pixmill explain`."""

from __future__ import annotations

import difflib
import inspect
import re
import textwrap
from collections.abc import Callable, Iterable
from fnmatch import fnmatchcase

import pixmill

from .. import _catalogue as catalogue
from .. import _operations
from .._catalogue import Function
from .._library import is_built
from .._variants import built_variants
from .steps import Crop

_WRAPPER = textwrap.TextWrapper(
    100, "  ", subsequent_indent="    ", break_long_words=False, break_on_hyphens=False
)


class NotFound(Exception):
    """No function has that name."""


def list_matching(pattern: str) -> None:
    """Python's functions first, and then C's."""
    lines = {}
    for name in catalogue.operation_names():
        operation = catalogue.operation(name)
        described = f"{operation.doc} {operation.synonyms}"
        if _matches(pattern, [name], described) and built_variants(operation):
            lines[name] = operation.doc
    for name, handwritten in _handwritten().items():
        summary = (inspect.getdoc(handwritten) or "").partition("\n")[0]
        if _matches(pattern, [name], summary):
            lines[name] = summary
    for function in map(catalogue.function, filter(is_built, catalogue.function_names())):
        if _matches(pattern, [function.name, *function.symbols], function.doc):
            lines[function.symbols[-1]] = function.doc
    if not lines:
        raise NotFound(f"nothing matches '{pattern}'")
    width = max(map(len, lines))
    print("\n".join(f"{name:{width}}  {doc}" for name, doc in lines.items()))


def _matches(pattern: str, names: Iterable[str], description: str) -> bool:
    """A glob is a whole name. Anything else is part of a name, or begins a word that describes."""
    pattern = pattern.lower()
    if set(pattern) & set("*?["):
        return any(fnmatchcase(name.lower(), pattern) for name in names)
    is_described = re.search(rf"\b{re.escape(pattern)}", description.lower())
    return bool(is_described) or any(pattern in name.lower() for name in names)


def _handwritten() -> dict[str, Callable[..., object]]:
    """The package's functions that no spec gives, and the link that only chains have."""
    public = inspect.getmembers(pixmill, inspect.isfunction)
    own = {n: f for n, f in public if n not in catalogue.operation_names() and n[0] != "_"}
    return own | {"crop": Crop}


def explain(symbol: str) -> None:
    name = symbol.removesuffix("_Ctx")
    if symbol in catalogue.operation_names():
        _explain_operation(symbol)
    elif handwritten := _handwritten().get(symbol):
        signature = inspect.signature(handwritten)
        print(f"{symbol}{signature}\n\n{inspect.getdoc(handwritten)}")
    elif name in catalogue.function_names():
        _explain_function(catalogue.function(name))
    else:
        names = [*catalogue.operation_names(), *catalogue.function_names()]
        raise NotFound(f"no function is called '{symbol}'{suggestion(name, names)}")


def suggestion(name: str, names: Iterable[str]) -> str:
    close = difflib.get_close_matches(name, list(names))
    return f"; did you mean {' or '.join(close)}?" if close else ""


def _explain_operation(name: str) -> None:
    print(f"{_signature(name)}\n\n{inspect.getdoc(getattr(_operations, name))}")
    functions = [variant.function for variant in built_variants(catalogue.operation(name))]
    _section("Differences from NPP", dict.fromkeys(d for f in functions for d in _differences(f)))
    _section("C functions", [" ".join(f.symbols[-1] for f in functions) or "None in this build."])


def _explain_function(function: Function) -> None:
    print(f"{function.doc} Declared in {function.header}.h.")
    _section("Prototype", [f"{function.prototype(symbol)};" for symbol in function.symbols])
    if not is_built(function.name):
        print("\nIt is not in this build of the library.")
    if function.sizes_scratch_of:
        return
    _section("Formula", [function.op.formula])
    _section("Rounding", [function.op.rounding])
    _section("Scratch size", [function.size_query])
    if function.takes_context:
        _section("Beside NPP", [function.op.tolerance])
    _section("Differences from NPP", _differences(function) or ["None."])
    for name in catalogue.operation_names():
        if any(variant.function is function for variant in catalogue.operation(name).variants):
            _section("In Python", [_signature(name)])


def _signature(name: str) -> str:
    return f"pixmill.{name}{inspect.signature(getattr(_operations, name))}"


def _differences(function: Function) -> list[str]:
    differences = (function.op.differences[index] for index in function.differences)
    return [f"NPP: {npp} pixmill: {ours} {size}".strip() for npp, ours, size in differences]


def _section(title: str, paragraphs: Iterable[str]) -> None:
    filled = [_WRAPPER.fill(text) for text in paragraphs if text]
    if filled:
        print(f"\n{title}", *filled, sep="\n")
