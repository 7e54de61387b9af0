"""Reads a chain of ops, and runs it on a picture."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from .. import _catalogue as catalogue
from .. import _operations, _regions
from .._catalogue import IMAGE_ROLES
from .browse import suggestion
from .files import read
from .pictures import Picture, Place
from .regions import REGION_IMAGES, RegionStep
from .steps import Crop, Step

Link = Step | RegionStep | Crop


class Chain:
    def __init__(self, text: str) -> None:
        try:
            tree = ast.parse(f"({text}\n)", mode="eval").body
        except SyntaxError as error:
            raise ValueError(f"cannot read the chain '{text}': {error.msg}") from None
        self.files: list[Path] = []  # the pictures that its ops take besides the one that passes
        self._steps = list(map(self._step, _links(tree)))
        measures = [step for step in self._steps if not isinstance(step, Crop) and step.is_measure]
        if measures and measures[0] is not self._steps[-1]:
            raise ValueError(f"{measures[0].name} gives numbers, so it must end the chain")
        self._measure = measures[0] if measures else None

    @property
    def is_measure(self) -> bool:
        return self._measure is not None

    def transform(self, picture: Picture, place: Place) -> Picture:
        return _run(self._steps, picture, place).placed(np.asarray)

    def measure(self, picture: Picture, place: Place) -> Any:
        assert self._measure
        return self._measure.measure(_run(self._steps[:-1], picture, place), place)

    def _step(self, node: ast.expr) -> Link:
        call = node if isinstance(node, ast.Call) else ast.Call(node, [], [])
        if not isinstance(call.func, ast.Name):
            form = "'name(arguments) | name'"
            raise ValueError(f"'{ast.unparse(node)}' is no op; write them as {form}")
        name, names = call.func.id, [*catalogue.operation_names(), *REGION_IMAGES, "crop"]
        if name not in names:
            raise ValueError(f"no op is called '{name}'{suggestion(name, names)}")
        values = list(map(_literal, call.args))
        keywords = {word.arg or "**": _literal(word.value) for word in call.keywords}
        if name == "crop":
            return Crop(**_bind(name, Crop, values, keywords))
        if images := REGION_IMAGES.get(name):
            arguments = _bind(name, getattr(_regions, name), [None, *values], keywords)
            del arguments[images[0]]
            return RegionStep(name, self._with_pictures(arguments, images))
        operation = catalogue.operation(name)
        outputs = operation.variants[0].outputs
        if len(outputs) > 1 and outputs[0].role in IMAGE_ROLES:
            raise ValueError(f"{name} gives several images, and a chain has room for one")
        if outputs[0].is_planar:
            raise ValueError(f"{name} gives a tensor, which no picture file holds")
        if unusable := keywords.keys() & {"out", "layout"} - operation.options.keys():
            raise ValueError(f"{name}: a chain has no {min(unusable)}")
        expands = name == "rotate" and bool(keywords.pop("expand", False))
        arguments = _bind(name, getattr(_operations, name), [None, *values], keywords)
        del arguments[operation.images[0]]
        if expands and arguments.keys() - {"angle", "interpolation", "border", "fill"}:
            raise ValueError("rotate: expand chooses the shape and the shifts itself")
        if expands and not isinstance(arguments["angle"], int | float):
            raise ValueError(f"rotate: the angle must be a number, not {arguments['angle']!r}")
        return Step(operation, self._with_pictures(arguments, operation.images), expands)

    def _with_pictures(self, arguments: dict[str, Any], images: Sequence[str]) -> dict[str, Any]:
        """Reads the files that stand for images."""
        for image in arguments.keys() & images:
            self.files.append(Path(str(arguments[image])))
            arguments[image] = _read_operand(self.files[-1])
        return arguments


def _run(steps: Sequence[Link], picture: Picture, place: Place) -> Picture:
    picture = picture.placed(place)
    for step in steps:
        picture = step.apply(picture, place)
    return picture


def _links(node: ast.expr) -> Iterator[ast.expr]:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitOr):
        yield from _links(node.left)
        yield from _links(node.right)
    else:
        yield node


def _bind(
    name: str, function: Callable[..., Any], values: list[object], keywords: dict[str, object]
) -> dict[str, Any]:
    signature = inspect.signature(function)
    try:
        return dict(signature.bind(*values, **keywords).arguments)
    except TypeError as error:
        raise ValueError(f"{name}: {error}; it is {name}{signature}") from None


def _literal(node: ast.expr) -> object:
    if isinstance(node, ast.Name):
        return node.id
    try:
        return ast.literal_eval(node)
    except (ValueError, TypeError):
        raise ValueError(f"'{ast.unparse(node)}' is no number, word, list or quoted name") from None


def _read_operand(path: Path) -> Picture:
    try:
        first, *rest = read(path)
    except Exception as error:  # The codecs raise every kind for a damaged file.
        raise ValueError(f"{path}: {error}") from None
    if rest:
        raise ValueError(f"{path}: it has several pages, and an op's operand is one picture")
    return first
