"""Picks the first variant that suits all of a call, and plans it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from . import _catalogue as catalogue
from ._catalogue import Variant
from ._kind import Kind
from ._layout import device_name
from ._library import Error
from ._plan import Plan, Request
from ._values import dtype_name
from ._variants import refusal, suitable


def plan_call(
    name: str, kind: Kind, stream: int, layouts: Sequence[Any], values: Sequence[object]
) -> Plan:
    """`layouts` are the images', with None for one that is left out, and then those of `out`."""
    operation = catalogue.operation(name)
    images, out = tuple(layouts[: len(operation.images)]), layouts[len(operation.images) :]
    options, given = dict(operation.options), set()
    for (option, default), value in zip(operation.options.items(), values, strict=True):
        is_default = isinstance(value, int | float | str | np.generic) and value == default
        if value is not None and not is_default:
            options[option] = value
            given.add(option)
    if missing := operation.required - given:
        raise TypeError(f"{name}: {min(missing)} is needed, and cannot be None")
    request = Request(operation, kind, stream, images, options, out)
    variants = suitable(name, images, frozenset(given))
    for layout in out:
        if layout.device != request.first.device:
            places = device_name(request.first.device), device_name(layout.device)
            problem = f"{operation.images[0]} is on {places[0]}, but out is on {places[1]}"
            raise refusal(ValueError, operation, problem)
    return _first_plan(request, _by_result(request, variants))


def _first_plan(request: Request, variants: Sequence[Variant]) -> Plan:
    """If none suits the values, the complaint is that of the one that took most of them."""
    failures = []
    for variant in variants:
        plan = Plan(request, variant)
        try:
            plan.complete()
        except Error:
            raise
        except (TypeError, ValueError) as error:
            failures.append((len(plan.values), error))
        else:
            return plan
    _, nearest = max(failures, key=lambda failure: failure[0])
    raise type(nearest)(f"{request.operation.name}: {nearest}") from None


def _by_result(request: Request, variants: Sequence[Variant]) -> Sequence[Variant]:
    """Narrows them by `dtype`, `channels`, `skip_alpha` and `out`."""
    first, options = request.first, request.options
    wanted = []
    if options.get("skip_alpha") and first.channels == 4:
        wanted.append("skip_alpha")
        variants = [variant for variant in variants if variant.skips_alpha]
    if (dtype := options.get("dtype")) is not None:
        name = dtype_name(dtype)
        wanted.append(f"dtype {name}")
        variants = [variant for variant in variants if variant.outputs[0].dtype == name]
    if (channels := options.get("channels")) is not None:
        wanted.append(f"{channels} channels")
        variants = [variant for variant in variants if variant.outputs[0].channels == channels]
    if request.out:
        dtypes = [layout.dtype for layout in request.out]
        wanted.append(f"out of {', '.join(map(str, dtypes))}")
        variants = [v for v in variants if dtypes == v.result_dtypes(first.dtype)]
    if not variants:
        given = f"{first.dtype} with shape {first.shape}"
        problem = f"no variant for {given} has {' and '.join(wanted)}"
        raise refusal(TypeError, request.operation, problem)
    return variants
