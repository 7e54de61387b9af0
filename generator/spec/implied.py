"""Spec format 1 was released with no keys for these facts, so the names in a user's op imply them.
Our own ops declare theirs, and a user's op may."""

from __future__ import annotations

import re
from dataclasses import replace

from generator.spec.facts import Facts, ParameterFacts, Term
from generator.spec.format_1 import implied_facts
from generator.spec.function import Function
from generator.spec.signature import Argument

_MOVING_SKELETONS = ("mirror", "transpose", "pyramid")
_SIDES = ("oMaskSize", "eMaskSize", "eAvgWindowSize", "nFilterTaps")


def parameter_facts(function: Function, argument: Argument) -> ParameterFacts:
    is_implied = function.op.is_users or bool(function.stages)  # A pipeline renames parameters.
    if is_implied and argument.parameter.facts == ParameterFacts():
        return implied_facts(argument.name)
    return argument.parameter.facts


def declared_facts(function: Function) -> Facts:
    facts, skeleton = function.product.facts, function.kernel.skeleton_name
    if not function.op.is_users:
        return facts
    names = {argument.name for argument in function.arguments}
    shapes = [word for word in ("valid", "same", "full") if word.title() in function.name]
    result = {"matching": next(iter(shapes), ""), "pyramid": "given"}.get(skeleton, "")
    has_border = any(argument.border for argument in function.arguments)
    skips_channel = "nAlphaValue" in names or names >= {"aDstOrder", "nValue"}
    return replace(
        facts,
        footprint=function.footprint or (_footprint(function, names) if has_border else ()),
        result=facts.result or result,
        moves_pixels=facts.moves_pixels or skeleton in _MOVING_SKELETONS or "nDx" in names,
        python=replace(facts.python, starts_as_zeros=facts.python.starts_as_zeros or skips_channel),
    )


def shortened(stem: str) -> str:
    """A user's function's name, less the words that Python's name for it never had."""
    return re.sub(
        r"(?<=Resize)(SqrPixel|Crop)|(?<=NormLevel)Advanced|(?<=Horiz)Mask|(?<=Vert)Mask", "", stem
    )


def _footprint(function: Function, names: set[str]) -> tuple[Term, ...]:
    skeleton = function.kernel.skeleton_name
    if skeleton == "canny":
        return ()
    if "oAnchor" in names:
        window = ("window", "oMaskSize" if "oMaskSize" in names else "oKernelSize", "oAnchor")
        return (window,) * (2 if skeleton == "min_max" and function.size_query else 1)
    if "nAnchor" in names:
        return (("row", "nMaskSize", "nAnchor"), ("column", "nMaskSize", "nAnchor"))
    if names >= {"nRadius", "nSigma"}:
        return (("bell", "nRadius", "nSigma"),)
    if names >= {"nRadius", "nStepBetweenSrcPixels"}:
        return (("spaced", "nRadius", "nStepBetweenSrcPixels"),)
    return tuple(("square", side) for side in _SIDES if side in names)
