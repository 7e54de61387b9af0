"""Reads a chain of ops, and runs it on a picture."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from .. import _catalogue as catalogue
from .. import _operations
from .._catalogue import IMAGE_ROLES, Operation
from .browse import suggestion
from .pictures import Picture, Place, read


@dataclass(frozen=True)
class Step:
    operation: Operation
    arguments: dict[str, Any]  # all but the first image

    @property
    def is_measure(self) -> bool:
        return self.operation.variants[0].outputs[0].role not in IMAGE_ROLES

    @property
    def needs_alpha(self) -> bool:
        first = self.operation.images[0]
        return all(variant.inputs[first].channels in (2, 4) for variant in self.operation.variants)

    def run(self, image: Any, others: dict[str, Any]) -> Any:
        return getattr(_operations, self.operation.name)(image, **self.arguments | others)


class Chain:
    def __init__(self, text: str) -> None:
        try:
            tree = ast.parse(f"({text}\n)", mode="eval").body
        except SyntaxError as error:
            raise ValueError(f"cannot read the chain '{text}': {error.msg}") from None
        self._steps = list(map(_step, _links(tree)))
        for step in self._steps[:-1]:
            if step.is_measure:
                raise ValueError(f"{step.operation.name} gives numbers, so it must end the chain")
        self._operands = {path: _read_operand(path) for path in self.files}

    @property
    def is_measure(self) -> bool:
        return self._steps[-1].is_measure

    @property
    def files(self) -> list[Path]:
        """The pictures that its ops take besides the one that passes through."""
        return [v for step in self._steps for v in step.arguments.values() if isinstance(v, Path)]

    def transform(self, picture: Picture, place: Place) -> Picture:
        return self._run(self._steps, picture, place).placed(np.asarray)

    def measure(self, picture: Picture, place: Place) -> Any:
        """Numbers, in lists."""
        *steps, last = self._steps
        found = last.run(self._run(steps, picture, place).colour, self._others(last, place))
        if isinstance(found, tuple):
            return [np.asarray(part).tolist() for part in found]
        return np.asarray(found).tolist()

    def _run(self, steps: list[Step], picture: Picture, place: Place) -> Picture:
        """Alpha moves with its pixels, and is otherwise left alone."""
        picture = picture.placed(place)
        for step in steps:
            others, alpha = self._others(step, place), picture.alpha
            if alpha is not None and step.needs_alpha:
                pixels = step.run(place(picture.placed(np.asarray).joined()), others)
                picture = Picture.split(np.asarray(pixels), **picture.metadata).placed(place)
            else:
                colour = step.run(picture.colour, others)
                if alpha is not None and step.operation.moves_pixels:
                    alpha = _move_alpha(step, alpha, others)
                picture = replace(picture, colour=colour, alpha=alpha)
        return picture

    def _others(self, step: Step, place: Place) -> dict[str, Any]:
        files = {name: path for name, path in step.arguments.items() if isinstance(path, Path)}
        pictures = {name: self._operands[path] for name, path in files.items()}
        return {n: place(p.joined() if step.needs_alpha else p.colour) for n, p in pictures.items()}


def _move_alpha(step: Step, alpha: Any, others: dict[str, Any]) -> Any:
    """A border of a constant colour is opaque."""
    if "value" in step.arguments:
        others = others | {"value": np.iinfo(np.asarray(alpha).dtype).max}
    return step.run(alpha, others)


def _links(node: ast.expr) -> Iterator[ast.expr]:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitOr):
        yield from _links(node.left)
        yield from _links(node.right)
    else:
        yield node


def _step(node: ast.expr) -> Step:
    call = node if isinstance(node, ast.Call) else ast.Call(node, [], [])
    if not isinstance(call.func, ast.Name):
        raise ValueError(f"'{ast.unparse(node)}' is no op; write them as 'name(arguments) | name'")
    name, names = call.func.id, catalogue.operation_names()
    if name not in names:
        raise ValueError(f"no op is called '{name}'{suggestion(name, names)}")
    operation = catalogue.operation(name)
    outputs = operation.variants[0].outputs
    if len(outputs) > 1 and outputs[0].role in IMAGE_ROLES:
        raise ValueError(f"{name} gives several images, and a chain has room for one")
    signature = inspect.signature(getattr(_operations, name))
    keywords = {word.arg or "**": _literal(word.value) for word in call.keywords}
    try:
        bound = signature.bind(None, *map(_literal, call.args), **keywords)
    except TypeError as error:
        raise ValueError(f"{name}: {error}; it is {name}{signature}") from None
    if "out" in keywords:
        raise ValueError(f"{name}: a chain has no out; give --output")
    _, *arguments = bound.arguments.items()
    return Step(operation, {n: Path(str(v)) if n in operation.images else v for n, v in arguments})


def _literal(node: ast.expr) -> object:
    if isinstance(node, ast.Name):
        return node.id
    try:
        return ast.literal_eval(node)
    except (ValueError, TypeError):
        raise ValueError(f"'{ast.unparse(node)}' is no number, word, list or quoted name") from None


def _read_operand(path: Path) -> Picture:
    try:
        return read(path)
    except Exception as error:  # Pillow raises every kind for a damaged file.
        raise ValueError(f"{path}: {error}") from None
