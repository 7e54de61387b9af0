"""Finds the variants that suit a call's images, or says which exist."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from . import _catalogue as catalogue
from ._catalogue import Argument, Operation, Variant
from ._layout import Layout, device_name
from ._library import is_built

# These choose among variants, and are no C function's arguments.
_CHOOSERS = frozenset({"dtype", "channels", "skip_alpha", "shape"})


def built_variants(operation: Operation) -> list[Variant]:
    return [variant for variant in operation.variants if is_built(variant.function.name)]


def refusal(error: type[Exception], operation: Operation, problem: str) -> Exception:
    return error(f"{operation.name}: {problem}.\n{_listing(operation, built_variants(operation))}")


@lru_cache(maxsize=1024)
def suitable(name: str, layouts: tuple[Layout | None, ...], given: frozenset[str]) -> list[Variant]:
    """`layouts` are the images', and `given` the other parameters that are not at their default."""
    operation = catalogue.operation(name)
    images = {n: layout for n, layout in zip(operation.images, layouts, strict=True) if layout}
    _check_memory(operation, images)
    variants = built_variants(operation)
    described = ", ".join(f"{n} of {_pixels(layout)}" for n, layout in images.items())
    for image, layout in images.items():
        variants = [
            v
            for v in variants
            if image not in v.inputs or holds(v.inputs[image], layout, v.takes_bool)
        ]
    if not variants:
        raise refusal(TypeError, operation, f"no variant has the dtype for {described}")
    for image, layout in images.items():
        variants = [
            v
            for v in variants
            if image not in v.inputs or v.inputs[image].channels == layout.channels
        ]
    if not variants:
        raise refusal(ValueError, operation, f"no variant has the channels for {described}")
    wanted = (given - _CHOOSERS) | images.keys()
    variants = [v for v in variants if v.flag in ("", *given)] or variants
    taking = [v for v in variants if wanted <= v.parameters and v.inputs.keys() == images.keys()]
    if not taking:
        raise _wrong_parameters(operation, variants[0], wanted, described)
    _check_sizes(operation, taking[0], images)
    return taking


def holds(argument: Argument, layout: Layout, takes_bool: bool = False) -> bool:
    is_binary = (takes_bool or argument.name == "pMask") and argument.dtype == "uint8"
    return layout.dtype == argument.dtype or (is_binary and layout.dtype == bool)


def _check_memory(operation: Operation, images: Mapping[str, Layout]) -> None:
    (first, device), *_ = ((name, layout.device) for name, layout in images.items())
    for name, layout in images.items():
        if layout.device != device:
            places = f"{device_name(device)}, but {name} is on {device_name(layout.device)}"
            raise refusal(ValueError, operation, f"{first} is on {places}")
        if fault := layout.fault():
            raise refusal(ValueError, operation, f"{name} {fault}")


def _check_sizes(operation: Operation, variant: Variant, images: Mapping[str, Layout]) -> None:
    names = {argument.name: name for name, argument in variant.inputs.items()}
    for name, argument in variant.inputs.items():
        other = names[argument.of]
        if images[name].size != images[other].size:
            shapes = f"{images[name].shape}, but {other} has shape {images[other].shape}"
            raise refusal(ValueError, operation, f"{name} has shape {shapes}")


def _wrong_parameters(
    operation: Operation, nearest: Variant, wanted: Iterable[str], described: str
) -> Exception:
    if missing := nearest.inputs.keys() - wanted:
        return refusal(TypeError, operation, f"for {described}, give {', '.join(sorted(missing))}")
    extra = set(wanted) - nearest.parameters
    others = [variant for variant in built_variants(operation) if extra <= variant.parameters]
    return TypeError(
        f"{operation.name}: no variant for {described} takes {' and '.join(sorted(extra))}.\n"
        f"{_listing(operation, others, 'The variants that do')}"
    )


def _pixels(layout: Layout) -> str:
    return f"{layout.dtype} with shape {layout.shape}"


def _listing(operation: Operation, variants: Sequence[Variant], title: str = "Variants") -> str:
    if not variants:
        return f"{title}: none in this build of the library."
    channels: dict[str, set[int]] = {}
    for variant in variants:
        inputs = [variant.inputs[name] for name in operation.images if name in variant.inputs]
        dtypes = ", ".join(image.dtype for image in inputs if image.name != "pMask")
        needs = [
            name
            for name in ("mask", "channel", variant.flag)
            if name and name in variant.parameters
        ]
        suffix = f", given {' and '.join(needs)}" if needs else ""
        line = f"{dtypes} -> {variant.outputs[0].dtype}{suffix}"
        channels.setdefault(line, set()).add(inputs[0].channels)
    return "\n  ".join([f"{title}:", *(f"{n}: {_counts(c)}" for n, c in channels.items())])


def _counts(channels: set[int]) -> str:
    counts = ", ".join(map(str, sorted(channels - {0})))
    images = [f"{counts} channel{'' if counts == '1' else 's'}"] if counts else []
    return "; ".join(images + (["1-D"] if 0 in channels else []))
