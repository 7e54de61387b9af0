"""Everything about a call that its arrays' addresses do not change, worked out once."""

from __future__ import annotations

import ctypes
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from . import _catalogue as catalogue
from ._catalogue import IMAGE_ROLES, Argument, Operation, Variant
from ._kind import Kind
from ._kinds import kind_of
from ._layout import CPU, Layout, device_name
from ._library import Context, c_type, entry_point, field_count, report
from ._rules import RULES, TABLE_POWERS, Known, check_table_fits
from ._shapes import image_shape, measure_shape, result_size
from ._values import from_python, numbers, to_c
from ._variants import holds

_BYTE = np.dtype(np.uint8)


class Request(NamedTuple):
    operation: Operation
    kind: Kind
    stream: int
    images: tuple[Layout | None, ...]
    options: Mapping[str, object]
    out: Sequence[Layout]  # empty if the results are to be allocated

    @property
    def first(self) -> Layout:
        return next(layout for layout in self.images if layout)


class Hazard(NamedTuple):
    """A result and an input, by their places among a call's addresses."""

    out: int
    image: int
    distances: range  # from the input's address to the result's, at which they overlap
    may_coincide: bool


class Plan:
    """One variant's C arguments, with gaps for the addresses of images, results and scratch."""

    def __init__(self, request: Request, variant: Variant) -> None:
        self.variant = variant
        self.entry = entry_point(variant.function.name)
        self.values: dict[str, Any] = {}  # by C name, as arrays
        self.arguments: list[Any] = []
        # The position in `arguments`, which of the call's addresses goes there and, for an array
        # of pointers, the offsets from that.
        self.gaps: list[tuple[int, int, Sequence[int] | None]] = []
        self.results: list[Layout] = []
        self.hazards: list[Hazard] = []
        self.scratch: Layout | None = None
        self.zeroed = variant.start == "zeros"
        self.starts_as: int | None = None  # the image that the result begins as a copy of
        self.holds_tables = False  # of its own making
        self._request = request
        self._first = request.first
        self._layouts: dict[str, Layout] = {}  # by C name
        self._whole_results: dict[str, Layout] = {}  # of which `_layouts` may have one plane
        self._tables: dict[str, tuple[int, object]] = {}  # the address, and what keeps it alive

    def complete(self) -> None:
        """Raises if the variant does not suit the values. More of `values` are then nearer."""
        request, variant = self._request, self.variant
        for name, argument in variant.inputs.items():
            index = request.operation.images.index(name)
            self._layouts[argument.name] = request.images[index] or self._first
            self.starts_as = index if argument.name == variant.start else self.starts_as
        self._take_tables()
        self._shape_images()
        for argument in variant.function.arguments:
            if argument.role in ("value", "roi"):
                self.values[argument.name] = self._value(argument)
        self._shape_measures()
        self.results = [self._whole_results[output.name] for output in variant.outputs]
        self.arguments = [self._pass(argument) for argument in variant.function.arguments]
        self.arguments.append(Context(request.stream))
        self.hazards = list(self._hazards())
        # The caller's values may be large arrays, which a kept plan must not hold on to.
        self._request = request._replace(options={})

    def _hazards(self) -> Iterator[Hazard]:
        images = self._request.images
        for out, result in enumerate(self._request.out, len(images)):
            for index, image in enumerate(images):
                if image:
                    is_in_place = self.variant.footprint == [] and self.starts_as in (None, index)
                    distances = result.distances_into(image)
                    yield Hazard(out, index, distances, is_in_place and result == image)

    def _take_tables(self) -> None:
        for argument in self.variant.function.arguments:
            if argument.role == "table":
                self._take_table(argument, self._request.options[argument.parameter])
                self.values[argument.name] = None

    def _take_table(self, argument: Argument, table: object) -> None:
        name, kind, device = argument.parameter, kind_of(table), self._first.device
        address, layout = kind.locate(table) if kind else (0, None)
        if layout and layout.device != CPU:
            self._check_resident_table(argument, layout)
            self._tables[argument.name] = address, None
        else:
            values = numbers(name, table, argument.dtype)
            if argument.rule == "channels" and values.ndim == 0:
                values = np.full(argument.each, values)
            layout = Layout.tight(values.dtype, values.shape, device)
            _check_table_shape(argument, layout.shape)
            held = self._request.kind.upload(values, device)
            self._tables[argument.name] = self._request.kind.locate(held)[0], held
            self.holds_tables = True
        if argument.of and layout.shape[-1] != self._layouts[argument.of].shape[-1]:
            lengths = f"{self._layouts[argument.of].shape[-1]} and {layout.shape[-1]}"
            raise ValueError(f"values and {name} must be equally long, not {lengths}")
        self._layouts[argument.name] = layout

    def _check_resident_table(self, argument: Argument, layout: Layout) -> None:
        name = argument.parameter
        if layout.device != self._first.device:
            places = device_name(layout.device), device_name(self._first.device)
            raise ValueError(f"{name} is on {places[0]}, but the image is on {places[1]}")
        if not holds(argument, layout):
            raise TypeError(
                f"on a GPU, {name} must have dtype {argument.dtype}, not {layout.dtype}"
            )
        if not layout.is_tight():
            raise ValueError(f"{name} has strides {layout.strides}, but must be contiguous")
        _check_table_shape(argument, layout.shape)

    def _shape_images(self) -> None:
        options, out = self._request.options, self._request.out
        size = result_size(self.variant, self._layouts, options, self._first.size)
        if out and self.variant.result_shape == "given" and options["shape"] is None:
            size = out[0].size if len(out[0].size) == 2 else size
        for output in self.variant.outputs:
            if output.role in IMAGE_ROLES:
                self._take_result(output, image_shape(output, size, self._first))

    def _shape_measures(self) -> None:
        bins = int(self.values["nLevels"].flat[0]) - 1 if "nLevels" in self.values else 0
        for output in self.variant.outputs:
            if output.role not in IMAGE_ROLES:
                self._take_result(output, measure_shape(output, self._first, bins))

    def _take_result(self, output: Argument, shape: tuple[int, ...]) -> None:
        index = self.variant.outputs.index(output)
        dtype = np.dtype(self.variant.result_dtypes(self._first.dtype)[index])
        layout = Layout.tight(dtype, shape, self._first.device)
        is_image = output.role in IMAGE_ROLES
        if self._request.out:
            given = self._request.out[index]
            if given.shape != shape:
                raise ValueError(f"out has shape {given.shape}, but the result's is {shape}")
            if not is_image and not given.is_tight():
                raise ValueError(f"out has strides {given.strides}, but must be contiguous")
            layout = given
        self._whole_results[output.name] = layout
        layout = layout.frame if output.is_planar else layout
        if is_image and (fault := layout.fault(is_written=True)):
            raise ValueError(f"{'out' if self._request.out else 'the result'} {fault}")
        self._layouts[output.name] = layout

    def _value(self, argument: Argument) -> Any:
        given = self._request.options.get(argument.parameter)
        if given is not None:
            value = from_python(argument, given)
            if argument.rule in TABLE_POWERS:
                check_table_fits(value, self._first, TABLE_POWERS[argument.rule])
            return np.asarray(value + 1, value.dtype) if argument.rule == "one_more" else value
        if argument.rule not in RULES:
            image = f"{self._first.dtype} with shape {self._first.shape}"
            raise TypeError(f"{argument.parameter} is needed for {image}")
        derived = RULES[argument.rule](Known(self._layouts, self.values), argument.of)
        count = field_count(argument)
        shape = argument.bounds or ((count,) if count > 1 else np.shape(derived))
        return np.full(shape, derived, argument.dtype)

    def _pass(self, argument: Argument) -> Any:
        """Its C value, or None where it leaves a gap."""
        if argument.role in ("value", "roi"):
            return to_c(argument, self.values[argument.name])
        if argument.role == "step":
            return ctypes.c_int(self._layouts[argument.of].step)
        layout = self._layouts.get(argument.name)
        offsets = _row_offsets(layout, argument.bounds[0]) if layout and argument.bounds else None
        if argument.role == "table":
            address = self._tables[argument.name][0]
            return pointers(address, offsets) if offsets else address
        position = self.variant.function.arguments.index(argument)
        if argument.is_planar:
            planes = self._whole_results[argument.name]
            offsets = [plane * planes.strides[0] for plane in range(argument.channels)]
        is_list = argument.role == "result_table" or argument.is_planar
        self.gaps.append((position, self._address_index(argument), offsets if is_list else None))
        return None

    def _address_index(self, argument: Argument) -> int:
        """A call lists the addresses of its images, then its results', and then its scratch's."""
        images, outputs = self._request.operation.images, self.variant.outputs
        if argument.role == "scratch":
            self.scratch = Layout.tight(_BYTE, (self._scratch_bytes(),), self._first.device)
            return len(images) + len(outputs)
        if argument in outputs:
            return len(images) + outputs.index(argument)
        return images.index(argument.parameter)

    def _scratch_bytes(self) -> int:
        query = catalogue.function(self.variant.function.size_query)
        roi = next(a.name for a in self.variant.function.arguments if a.role == "roi")
        answer = np.zeros((), next(a.dtype for a in query.arguments if a.role == "output"))
        arguments = []
        for argument in query.arguments:
            if argument.role == "output":
                arguments.append(answer.ctypes.data)
            elif argument.of in self.variant.properties:
                arguments.append(c_type(argument)(self.variant.properties[argument.of]))
            else:
                value = self.values[roi if argument.role == "roi" else argument.of]
                arguments.append(to_c(argument, value))
        context = [Context(self._request.stream)] if query.takes_context else []
        if (status := entry_point(query.name)(*arguments, *context)) < 0:
            report(status, 0)
        return max(1, int(answer))


def pointers(address: int, offsets: Sequence[int]) -> Any:
    return (ctypes.c_void_p * len(offsets))(*[address + offset for offset in offsets])


def _row_offsets(layout: Layout, channels: int) -> Sequence[int]:
    """Where each channel's table begins. One row serves them all."""
    return [channel * layout.row_bytes * (len(layout.shape) == 2) for channel in range(channels)]


def _check_table_shape(argument: Argument, shape: tuple[int, ...]) -> None:
    if argument.rule == "matrix":
        wanted, is_right = "(height, width)", len(shape) == 2
    elif argument.rule == "channels":
        wanted, is_right = f"({argument.each},)", shape == (argument.each,)
    elif argument.each:
        wanted = f"(length,) or ({argument.each}, length)"
        is_right = len(shape) == 1 or shape[:-1] == (argument.each,)
    else:
        wanted, is_right = "(length,)", len(shape) == 1
    if not is_right or 0 in shape:
        raise ValueError(f"{argument.parameter} has shape {shape}, but must be {wanted}")
