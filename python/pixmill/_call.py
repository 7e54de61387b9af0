"""What every generated function does. A call like an earlier one only fills in addresses."""

from __future__ import annotations

import pickle
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from . import _catalogue as catalogue
from ._choice import plan_call
from ._frames import plan_frames
from ._kind import Kind
from ._kinds import KINDS, NUMPY, is_lazy, kind_of
from ._layout import CPU, Layout, device_name
from ._library import report
from ._plan import Plan, pointers
from ._variants import refusal

_MOST_PLANS = 512
OWN_KEYS = frozenset({type(None), bool, int, str, type})
_plans: dict[Hashable, Plan] = {}


def call(
    name: str,
    images: Sequence[Any],
    options: Sequence[object],
    out: Any,
    is_grey_stack: bool = False,
) -> Any:
    """`images` and `options` are in the order that the catalogue lists them."""
    kind = KINDS.get(type(images[0])) or kind_of(images[0])
    outs = () if out is None else out if isinstance(out, tuple) else (out,)
    addresses: list[int] = []
    layouts: list[Layout | None] = []
    for array in (*images, *outs):
        if array is None and kind and len(addresses) < len(images):
            address, layout = 0, None
        elif kind and (KINDS.get(type(array)) or kind_of(array)) is kind:
            address, layout = kind.locate(array)
        else:
            return _call_on_others(name, images, options, outs)
        addresses.append(address)
        layouts.append(layout)
    assert kind
    assert layouts[0]
    stream = kind.stream(layouts[0].device)
    if stream is None:
        with kind.using(layouts[0].device):
            return call(name, images, options, out, is_grey_stack)

    key = (
        name,
        kind,
        stream,
        is_grey_stack,
        *layouts,
        *[v if type(v) in OWN_KEYS else key_of(v) for v in options],
    )
    plan = _plans.get(key)
    # A graph needs its own copy of any table, which a kept plan might free.
    if plan is None or (plan.holds_tables and kind.is_capturing(layouts[0].device)):
        if is_grey_stack or any(
            image and len(image.shape) == 4 for image in layouts[: len(images)]
        ):
            plan = plan_frames(
                name, kind, stream, layouts, options, image_count=len(images), is_grey=is_grey_stack
            )
        else:
            plan = plan_call(name, kind, stream, layouts, options)
        if outs and plan.starts_as is not None:
            # If the library refuses, let that be before anything is copied into out.
            call(name, images, options, None, is_grey_stack)
        if len(_plans) >= _MOST_PLANS:
            _plans.clear()
        if not (plan.holds_tables and kind.is_capturing(layouts[0].device)):
            _plans[key] = plan

    if outs:
        if not all(map(kind.is_writable, outs)):
            raise ValueError(f"{name}: out is read-only")
        if kind.has_memory and _overlaps(plan, addresses):
            copies = [None if image is None else kind.copy(image) for image in images]
            return call(name, copies, options, out, is_grey_stack)
        results = outs
    else:
        results = ()
        for result in plan.results:
            array, address = kind.allocate(result, zeroed=plan.zeroed)
            results += (array,)
            addresses.append(address)
    if plan.starts_as is not None and addresses[plan.starts_as] != addresses[len(images)]:
        kind.assign(results[0], images[plan.starts_as])
    if plan.scratch:
        _scratch, address = kind.allocate(plan.scratch)
        addresses.append(address)

    arguments = plan.arguments.copy()
    for position, index, offsets in plan.gaps:
        arguments[position] = pointers(addresses[index], offsets) if offsets else addresses[index]
    if kind.has_memory and (status := kind.run(plan.entry, arguments)):
        report(status, stacklevel=4)
    if outs:
        for array in outs:
            kind.finish_out(array)
        return out
    return kind.finish(results[0]) if len(results) == 1 else tuple(map(kind.finish, results))


def key_of(value: object) -> Hashable:
    """Equal only for values that mean the same. A table on a GPU is known by its place."""
    if type(value) not in (float, tuple, list) and (kind := kind_of(value)):
        if kind is not NUMPY and (place := kind.locate(value))[1].device != CPU:
            return place
        array = np.asarray(value)
        return array.dtype, array.shape, array.tobytes()
    try:
        return pickle.dumps(value)
    except (pickle.PicklingError, AttributeError, TypeError):
        raise TypeError(f"{value!r} is no number, word or array") from None


def _overlaps(plan: Plan, addresses: Sequence[int]) -> bool:
    """Whether `out` may share bytes with an input, other than as a pointwise op in place."""
    for out, image, distances, may_coincide in plan.hazards:
        distance = addresses[out] - addresses[image]
        if distance in distances and (distance != 0 or not may_coincide):
            return True
    return False


def _call_on_others(
    name: str, images: Sequence[Any], options: Sequence[object], outs: Sequence[Any]
) -> Any:
    """Some array is lazy, of another kind than the first, or no array."""
    operation = catalogue.operation(name)
    if any(map(is_lazy, images)):
        if outs:
            raise TypeError(f"{name}: a Dask array's result is lazy, so there can be no out")
        from ._dask import call_lazily  # Dask is optional.

        return call_lazily(call, operation, images, options)
    places: dict[Kind, str] = {}
    for parameter, array in [
        *zip(operation.images, images, strict=True),
        *(("out", o) for o in outs),
    ]:
        if kind := kind_of(array):
            device = device_name(kind.locate(array)[1].device)
            places.setdefault(kind, f"{parameter} is a {kind.name} array on {device}")
        elif array is not None or parameter in (operation.images[0], "out"):
            wanted = "a NumPy, CuPy, PyTorch or Dask array"
            raise TypeError(f"{name}: {parameter} must be {wanted}, not {type(array).__name__}")
    raise refusal(ValueError, operation, ", but ".join(places.values()))
