"""The variables that a function refers to. A trace of it holds only while they stay the same."""

from __future__ import annotations

import sys
import types
from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import Any

import numpy as np

from ._call import key_of
from ._kinds import kind_of
from ._trace import Untraceable

# Nothing in these changes, short of replacing them.
_FIXED = (int, float, complex, str, bytes, type, np.generic, np.dtype, np.ufunc, types.NoneType)
_CODE = (types.ModuleType, types.BuiltinFunctionType, types.FunctionType)
_LIBRARIES = frozenset({"pixmill", "numpy", "cupy", "torch", *sys.stdlib_module_names})
_GONE = object()


def is_plain(value: object) -> bool:
    """Whether key_of() tells all that a function could learn from it."""
    if type(value) in (tuple, list):
        return all(map(is_plain, value))  # type: ignore[call-overload]
    is_dtype = type(value).__name__ == "dtype"
    return isinstance(value, _FIXED) or is_dtype or isinstance(value, np.ndarray)


class Outer:
    def __init__(self, function: Callable[..., Any]) -> None:
        self.arrays: dict[int, Any] = {}
        self.is_all_seen = True  # Some other object might change, and no call could tell.
        self._globals: list[tuple[Mapping[str, object], str, object]] = []
        self._cells: list[tuple[types.CellType, object]] = []
        self._contents: dict[int, tuple[object, Hashable]] = {}
        self._seen: set[int] = set()
        self._visit(function)

    def use_as_images(self, arrays: Mapping[int, object]) -> None:
        """Their values may change, since each call reads them anew."""
        self._contents = {key: kept for key, kept in self._contents.items() if key not in arrays}

    def is_unchanged(self) -> bool:
        for variables, name, value in self._globals:
            if variables.get(name, _GONE) is not value:
                return False
        for cell, value in self._cells:
            if cell.cell_contents is not value:
                return False
        return not self._contents or all(key_of(v) == key for v, key in self._contents.values())

    def _visit(self, value: object) -> None:
        if id(value) in self._seen:
            return
        self._seen.add(id(value))
        value = getattr(value, "__wrapped__", value) if isinstance(value, _CODE) else value
        if isinstance(value, types.FunctionType) and not _is_library(value.__module__):
            self._visit_function(value)
        elif not isinstance(value, _FIXED) and kind_of(value):
            self.arrays[id(value)] = value
            self._contents[id(value)] = value, key_of(value)
        elif type(value) in (tuple, list) and is_plain(value):
            self._contents[id(value)] = value, key_of(value)
        elif not isinstance(value, _CODE) and not is_plain(value):
            self.is_all_seen = False

    def _visit_function(self, function: types.FunctionType) -> None:
        names = set(_names(function.__code__))
        for value in (*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()):
            self._visit(value)
        for name, cell in zip(
            function.__code__.co_freevars, function.__closure__ or (), strict=True
        ):
            try:
                self._cells.append((cell, cell.cell_contents))
            except ValueError:
                raise Untraceable(f"{name} has no value yet") from None
            self._visit_variable(cell.cell_contents, names)
        self._visit_variables(function.__globals__, names)

    def _visit_variables(self, variables: Mapping[str, object], names: set[str]) -> None:
        for name in names & variables.keys():
            self._globals.append((variables, name, variables[name]))
            self._visit_variable(variables[name], names)

    def _visit_variable(self, value: object, names: set[str]) -> None:
        """Of the user's own modules and classes, the attributes that the code names count too."""
        is_scope = isinstance(value, types.ModuleType | type) and id(value) not in self._seen
        self._visit(value)
        if is_scope and not _is_library(
            getattr(value, "__module__", None) or vars(value)["__name__"]
        ):
            self._visit_variables(vars(value), names)


def _is_library(module: str | None) -> bool:
    return (module or "").partition(".")[0] in _LIBRARIES


def _names(code: types.CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _names(constant)
