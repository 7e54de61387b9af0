"""Refuses an added variant that its op cannot compute."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from generator.spec.document import SpecError
from generator.spec.function import Function
from generator.spec.model import Role
from generator.spec.signature import Variant
from generator.spec.vocabulary import LAYOUTS, split_layouts

_CHANNEL_WORDS = frozenset({"channels", "computed", "all_channels", "interleaved"})


def check_variant(added: Function, model: Function, kin: Sequence[Function]) -> None:
    """`kin` are the functions of the model's op."""
    for reason in _reasons(added, model, [function.variant for function in kin]):
        raise SpecError(added.product.where, f"{added.name} cannot be computed: {reason}")


def _reasons(added: Function, model: Function, kin: Sequence[Variant]) -> Iterator[str]:
    variant, kernel, op = added.variant, added.kernel, added.op.name
    assert kernel.skeleton
    declared = added.product.facts.computes
    for axis, word in (("layout", variant.layout), ("depth", variant.depth)):
        if word not in declared.get(axis, [word]):
            yield f"{op} takes no {axis} but {', '.join(declared[axis])}"
    if kernel.skeleton.name != "pixels" and _changes_channels(variant) != _changes_channels(
        model.variant
    ):
        yield f"{variant.layout} does not pair its channels as {model.name} does"
    if variant.in_place and not kernel.skeleton.is_local and not any(v.in_place for v in kin):
        yield f"in place, {op} would overwrite pixels that it has yet to read"
    if variant.is_signal != model.variant.is_signal and not kernel.skeleton.takes_signals:
        yield f"{op} takes {'signals' if model.variant.is_signal else 'images'} alone"
    if (
        kernel.skeleton.name == "reduce"
        and _is_wide_triple(variant)
        and not any(map(_is_wide_triple, kin))
    ):
        yield f"{op} takes three channels only of real numbers of up to 32 bits"
    if not added.is_users_code:
        yield from _unseen_axes(added, kin)


def _unseen_axes(added: Function, kin: Sequence[Variant]) -> Iterator[str]:
    """One of our ops that is not told of an axis was written for the values that it has."""
    variant, words, op = added.variant, set(added.kernel.template_arguments), added.op.name
    depths = dict.fromkeys(v.depth for v in kin)
    is_told = words & variant.named_depths.keys() or "depth" in added.product.facts.computes
    if not is_told and variant.depth not in depths:
        yield f"{op} takes no depth but {', '.join(depths)}"
    if added.kernel.skeleton_name == "pixels" and not words & _CHANNEL_WORDS:
        for role in (Role.SOURCE, Role.DESTINATION):
            if _channels(variant, role) < (fewest := min(3, *(_channels(v, role) for v in kin))):
                yield f"{op}'s {role.value} has {fewest} channels or more"


def _channels(variant: Variant, role: Role) -> int:
    return 3 if variant.model_of(role).subsampled else variant.layout_of(role).channels


def _changes_channels(variant: Variant) -> bool:
    return len({LAYOUTS[part].channels for part in split_layouts(variant.layout or "C1")}) > 1


def _is_wide_triple(variant: Variant) -> bool:
    depth = variant.named_depths.get("src", "")
    is_wide = depth.startswith("64") or depth.endswith("c")
    return is_wide and variant.layout_of(Role.SOURCE).channels == 3
