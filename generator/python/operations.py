"""Gathers the C functions that fit into Python's functions, and gives each its signature."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from generator.python.binding import Binding
from generator.python.help import choices_of, parameter_doc
from generator.python.words import DTYPES, function_name, words
from generator.spec.catalogue import Function
from generator.spec.model import Op
from generator.spec.signature import Argument

# Parameters that have a default, and yet may be given by position.
_POSITIONAL = ("shape", "size", "bins", "clip_limit", "grid")


@dataclass(frozen=True)
class Parameter:
    name: str
    annotation: str
    doc: str
    default: str = ""  # as Python source
    is_image: bool = False

    @property
    def is_keyword(self) -> bool:
        return bool(self.default) and self.name not in _POSITIONAL


@dataclass(frozen=True)
class Operation:
    name: str
    bindings: Sequence[Binding]  # the preferred first
    kin: Sequence[Binding]  # all with its name, such as a filter's forms without a border
    enums: Mapping[str, Mapping[str, int]]

    @property
    def ops(self) -> list[Op]:
        """Those of its kin, because a Border op's formula refers to the plain one's."""
        functions = sorted((b.function for b in self.kin), key=lambda f: f.variant.is_signal)
        return list(dict.fromkeys(function.op for function in functions))

    @property
    def doc(self) -> str:
        own = (binding.facts.python.doc for binding in self.kin)
        return next(filter(None, own), self.ops[0].doc)

    @cached_property
    def parameters(self) -> list[Parameter]:
        """Images, then what must be given, and then the rest, each in the order of the C."""
        every = [self._own_parameters(binding) for binding in self.bindings]
        merged: dict[str, Parameter] = {}
        for own in every:
            merged |= {name: parameter for name, parameter in own.items() if name not in merged}
        parameters = [
            p if p.default or all(p.name in own for own in every) else _optional(p)
            for p in merged.values()
        ]
        parameters += self._choosers()
        return sorted(parameters, key=lambda p: (p.is_keyword, not p.is_image, bool(p.default)))

    @property
    def takes_layout(self) -> bool:
        """Signals have none, and a user's own parameter may have had the name first."""
        has_images = any(not binding.inputs[0].layout.signal for binding in self.bindings)
        is_planar = any(binding.outputs[0].layout.planar for binding in self.bindings)
        return has_images and not is_planar and all(p.name != "layout" for p in self.parameters)

    @property
    def images(self) -> list[str]:
        return [parameter.name for parameter in self.parameters if parameter.is_image]

    @property
    def options(self) -> list[Parameter]:
        return [parameter for parameter in self.parameters if not parameter.is_image]

    @property
    def results(self) -> list[str]:
        """What it returns, for each distinct list of outputs."""
        lists = (", ".join(_result_name(b, output) for output in b.outputs) for b in self.bindings)
        return list(dict.fromkeys(lists))

    @property
    def returns(self) -> str:
        """Measures of a NumPy array may be scalars, so only images have the input's own type."""
        types = {
            tuple("Array" if output.role.is_image else "Any" for output in binding.outputs)
            for binding in self.bindings
        }
        if len(types) > 1:
            return "Any"
        (only,) = types
        return only[0] if len(only) == 1 else f"tuple[{', '.join(only)}]"

    @property
    def pixels(self) -> list[str]:
        """Such as 'uint8 with 1, 3 channels'."""
        counts: dict[str, set[int]] = {}
        for image in (binding.inputs[0] for binding in self.bindings):
            count = 0 if image.layout.signal else image.layout.channels
            counts.setdefault(DTYPES[image.element], set()).add(count)
        return [
            f"{dtype} ({', '.join(str(count or '1-D') for count in sorted(found))})"
            for dtype, found in counts.items()
        ]

    def _own_parameters(self, binding: Binding) -> dict[str, Parameter]:
        values = [a for a in binding.function.arguments if not a.role.is_image]
        own = [self._parameter(binding, argument) for argument in (*binding.inputs, *values)]
        if binding.result_shape == "given":
            shape = Parameter("shape", "Shape", "The result's (height, width).")
            own.insert(0, _optional(shape) if binding.is_warp else shape)
        return {parameter.name: parameter for parameter in own if parameter.name}

    def _parameter(self, binding: Binding, argument: Argument) -> Parameter:
        source = binding.source(argument)
        # A user's parameter may have one of our names, and mean something else.
        is_ours = argument.role.is_image or not binding.function.op.is_users
        meaning = (is_ours and parameter_doc(self.name, source.parameter)) or f"C's {argument.name}"
        doc = f"{meaning}."
        if argument.role.is_image:
            return Parameter(source.parameter, "Image", doc, is_image=True)
        annotation = "Values"
        if every := words(self.enums.get(binding.element(argument), {})):
            # The type has every word, so that a program that was once accepted still is.
            annotation = "int" if next(iter(every)).isdigit() else f"Literal[{_listed(every)}]"
            doc = f"{meaning}. One of {_listed(choices_of(self.name, source.parameter) or every)}."
        elif argument.by_value and argument.fields == 1 and not argument.parameter.per_channel:
            annotation = "float" if argument.depth.endswith("f") else "int"
        elif argument.element in _ORDERS:
            doc = f"{meaning}, as {_ORDERS[argument.element]}."
        if source.rule in _NOTES:
            doc += f" {_NOTES[source.rule]}"
        parameter = Parameter(source.parameter, annotation, doc)
        default = binding.facts_of(argument).python_default
        return _optional(parameter) if default == "None" else replace(parameter, default=default)

    def _choosers(self) -> list[Parameter]:
        """Parameters for what the inputs and values leave open."""
        dtypes: dict[object, set[str]] = {}
        channels: dict[object, set[int]] = {}
        for binding in self.bindings:
            result = binding.outputs[0]
            given = tuple((i.element, i.layout.channels, i.layout.signal) for i in binding.inputs)
            dtypes.setdefault(given, set()).add(result.element)
            if result.role.is_image:
                channels.setdefault(given, set()).add(result.layout.channels)
        choosers = []
        if any(len(found) > 1 for found in dtypes.values()):
            dtype = Parameter("dtype", "DType", "The result's dtype.")
            choosers.append(
                dtype if self.bindings[0].facts.python.needs_dtype else _optional(dtype)
            )
        if any(len(found) > 1 for found in channels.values()):
            choosers.append(_optional(Parameter("channels", "int", "The result's channels.")))
        four = {b.skips_alpha for b in self.bindings if b.inputs[0].layout.channels == 4}
        if len(four) > 1:
            doc = (
                "Compute three channels of four. Unless the formula sets it, the fourth is copied."
            )
            choosers.append(Parameter("skip_alpha", "bool", doc, "False"))
        flags = dict.fromkeys(b.facts.python.flag for b in self.bindings if b.facts.python.flag)
        for flag in flags:
            doc = next(b.function.op.doc for b in self.bindings if b.facts.python.flag == flag)
            choosers.append(Parameter(flag, "bool", doc, "False"))
        return choosers


_ORDERS = {
    "NppiSize": "(height, width) or one side",
    "NppiPoint": "(row, column)",
    "NppiRect": "(row, column, height, width)",
}
_NOTES = {
    "centre": "By default the centre.",
    "x_to_centre": "By default, the image's centre goes to the result's.",
    "y_to_centre": "By default, the image's centre goes to the result's.",
    "lowest": "By default the dtype's lowest value.",
    "past_highest": "By default one past the dtype's highest value.",
    "span": "By default that of an integer dtype; floats need it.",
    "constant_border": "With this or a fill, every pixel is written.",
}


def _listed(choices: Iterable[str]) -> str:
    return ", ".join(word if word.isdigit() else repr(word) for word in choices)


def _optional(parameter: Parameter) -> Parameter:
    return replace(parameter, annotation=f"{parameter.annotation} | None", default="None")


def _result_name(binding: Binding, output: Argument) -> str:
    if output.name in ("pDst", "pSrcDst"):
        return "result" + (" as (channels, height, width)" if output.layout.planar else "")
    return binding.name_of(output) + (" as (x, y)" if output.element == "NppiPoint" else "")


def _preference(binding: Binding) -> tuple[int, ...]:
    """Every channel is computed if it can be. Images keep their depth, and measures are wide."""
    first, result = binding.inputs[0], binding.outputs[0]
    if result.role.is_image:
        skips = binding.skips_alpha or result.layout.keeps_alpha
        is_last = binding.facts.python.is_last_choice
        converts = result.element != first.element
        return first.layout.signal, skips, is_last, converts, not binding.facts.python.is_faster
    is_whole, bits = not result.depth.endswith("f"), int(result.depth[:-1])
    return first.layout.signal, binding.skips_alpha, is_whole, -bits


def python_operations(
    functions: Sequence[Function], enums: Mapping[str, Mapping[str, int]]
) -> list[Operation]:
    groups: dict[str, list[Binding]] = {}
    for function in functions:
        if (binding := Binding(function)).is_candidate:
            groups.setdefault(function_name(function), []).append(binding)
    operations = []
    for name, group in sorted(groups.items()):
        fitting = [binding for binding in group if binding.fits]
        if fitting:
            operations.append(Operation(name, sorted(fitting, key=_preference), group, enums))
    return operations
