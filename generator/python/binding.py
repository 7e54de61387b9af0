"""Where a Python call gets each argument of a C function from, if the function fits the patterns.

The rules named here are carried out by python/pixmill/_rules.py, _shapes.py and _footprint.py.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from generator.python.words import DTYPES, parameter_name
from generator.spec.catalogue import Function
from generator.spec.model import Role
from generator.spec.signature import Argument

_C_ONLY = (
    r"nppiResize_.*",  # It lines up corners, and Python's resize centres.
    r"nppiResizeSqrPixel_(?!64f).*",  # ResizeCrop does the same, and can also enlarge by area.
    r"nppi(Copy|Set)_.*_C\dC\d?R",  # These point to one channel of a pixel.
    r".*24u_C1R|nppsMulC_64f64s_ISfs",  # Their prototypes do not show their elements.
)
# NPP takes the first operand from the second, or divides the second by it. These are their docs.
SWAPPED = {"Sub": "a − b.", "Div": "a / b.", "Div_Round": "a / b, with a choice of rounding."}
# The extents under which a function reads nothing around its images.
_INSIDE = ("border", "any", "table", "transposed", "rectangle")
_CHANNEL_MEASURES = ("quality", "similarity")
_GEOMETRY = ("resize", "sample", "mirror", "transpose", "pyramid")
_POINTWISE = ("map", "pixels", "steps")


@dataclass(frozen=True)
class Source:
    """The caller's `parameter` or, without one or where it is None, a `rule` applied to `of`."""

    parameter: str = ""
    rule: str = ""
    of: str = ""


# By C name: what a table holds, and the values that say how large it is.
_TABLES = {
    "pKernel": {"oKernelSize": "size", "nMaskSize": "length", "nFilterTaps": "length"},
    "pMask": {"oMaskSize": "size"},
    "pValues": {"nLevels": "length"},
    "pLevels": {"nLevels": "length"},
    "pTable": {"nBitSize": "bits"},
    "pTables": {"nBitSize": "bits"},
}

_VALUES = {
    **dict.fromkeys(("oSrcSize", "oSrcSizeROI", "oSrcRoiSize"), Source("", "size", "pSrc")),
    "oTplRoiSize": Source("", "size", "pTpl"),
    "oSrcROI": Source("", "whole", "pSrc"),
    "oDstROI": Source("", "whole", "pDst"),
    **dict.fromkeys(("oSrcOffset", "nXShift", "nYShift", "hint"), Source("", "zero")),
    "nXFactor": Source("", "x_factor"),
    "nYFactor": Source("", "y_factor"),
    "nShiftX": Source("shift_x", "x_to_centre"),
    "nShiftY": Source("shift_y", "y_to_centre"),
    "nLowerLevel": Source("lower", "lowest", "pSrc"),
    "nUpperLevel": Source("upper", "past_highest", "pSrc"),
}


@dataclass(frozen=True)
class Binding:
    function: Function

    @property
    def is_candidate(self) -> bool:
        function = self.function
        return function.computes and not (
            function.out_of_place or re.fullmatch("|".join(_C_ONLY), function.name)
        )

    @property
    def fits(self) -> bool:
        return (
            self.is_candidate
            and bool(self.images)
            and all(map(self._fits, self.function.arguments))
            and (not self.skips_alpha or self._can_copy_alpha)
            and (not self.function.stages or self._has_known_sizes)
        )

    @cached_property
    def images(self) -> list[Argument]:
        return [argument for argument in self.function.arguments if argument.role.is_image]

    @cached_property
    def inputs(self) -> list[Argument]:
        """The images that the caller gives. A function that only fills is given what it fills."""
        read = [image for image in self.images if image.role is not Role.DESTINATION]
        has_pixels = any(image.name != "pMask" for image in read)
        inputs = read if has_pixels else self.images
        return inputs[::-1] if self.function.op.name in SWAPPED else inputs

    @cached_property
    def outputs(self) -> list[Argument]:
        written = (Role.DESTINATION, Role.IN_PLACE, Role.RESULT, Role.RESULT_TABLE)
        return [argument for argument in self.function.arguments if argument.role in written]

    @property
    def skips_alpha(self) -> bool:
        """Whether it passes over the fourth channel that it is given."""
        written = [i for i in self.outputs if i.role.is_image and i.layout.channels > 1]
        return self.inputs[0].layout.keeps_alpha and all(i.layout.keeps_alpha for i in written)

    @property
    def moves_pixels(self) -> bool:
        return self._skeleton in _GEOMETRY or "any" in self._extents or self._has("nDx")

    @property
    def is_warp(self) -> bool:
        return self._skeleton == "sample"

    @property
    def result_shape(self) -> str:
        if self._has("pXMap"):
            return "maps"
        if self._skeleton == "matching":
            return next(f for f in ("valid", "same", "full") if f.title() in self.function.name)
        if self.is_warp or self._skeleton in ("resize", "pyramid") or "any" in self._extents:
            return "given"
        return next((e for e in self._extents if e in ("table", "transposed", "rectangle")), "same")

    @property
    def start(self) -> str:
        """What the result must hold beforehand, if some of it is read or may not be written."""
        if self.is_warp or self._is_subsampled:
            return "zeros"
        for image in self.outputs:
            if image in self.inputs:
                return image.name
            if image.role.is_image and image.layout.keeps_alpha:
                return self.inputs[0].name if self.inputs[0].layout.keeps_alpha else "zeros"
            if image.role.is_image and (self._has("pMask", Role.SOURCE) or self._may_skip_channel):
                return "zeros"
        return ""

    def footprint(self, extents: Sequence[tuple[str, ...]]) -> list[list[str]] | None:
        """Terms that add up to how far a result looks; None if tiles cannot give the whole.

        `extents` are those of its op's functions without a border.
        """
        if self.moves_pixels or self._is_subsampled or self._skeleton == "canny":
            return None
        if not any(image.border for image in self.images):
            return [] if self._skeleton in _POINTWISE else None
        if self._has("oAnchor"):
            window = ["window", "oMaskSize" if self._has("oMaskSize") else "oKernelSize", "oAnchor"]
            has_two_passes = self._skeleton == "min_max" and self.function.size_query
            return [window] * (2 if has_two_passes else 1)
        if self._has("nAnchor"):
            is_row = any(extent[0].startswith("row") for extent in extents)
            return [["row" if is_row else "column", "nMaskSize", "nAnchor"]]
        if self._has("nRadius"):
            is_bell = self._has("nSigma")
            second = "nSigma" if is_bell else "nStepBetweenSrcPixels"
            return [["bell" if is_bell else "spaced", "nRadius", second]]
        sides = ("oMaskSize", "eMaskSize", "eAvgWindowSize", "nFilterTaps")
        terms = [["square", side] for side in sides if self._has(side)]
        return terms or ([["neighbours"]] if ("square", "3") in extents else None)

    def source(self, argument: Argument) -> Source:
        if argument in self.inputs:
            return Source(self._image_name(argument), of=self._sized_like(argument))
        match argument.role:
            case Role.STEP:
                return Source(of=argument.parameter.of)
            case Role.TABLE:
                return self._table_source(argument)
            case Role.VALUE | Role.ROI:
                return self._value_source(argument)
            case Role.RESULT if self._skeleton in _CHANNEL_MEASURES:
                return Source(rule="channels")
            case Role.RESULT | Role.RESULT_TABLE:
                return Source(rule="channels" if argument.parameter.per_channel else "")
            case _:
                return Source()

    @cached_property
    def _skeleton(self) -> str:
        """A pipeline is like its stage that moves pixels or, without one, like its first."""
        stages = sorted(self.function.stages, key=lambda stage: not stage.moves_pixels)
        return (stages[0].function if stages else self.function).kernel.skeleton_name

    @property
    def _has_known_sizes(self) -> bool:
        """Sizes are found by name, and a pipeline that moves pixels has two for other images."""
        names = [pair for stage in self.function.stages for pair in stage.names.items()]
        others = {image.name for image in self.inputs[1:]} - {"pXMap", "pYMap"}
        is_renamed = any(own != name for own, name in names if own in _VALUES)
        return not is_renamed and not (others and self.moves_pixels)

    @cached_property
    def _roles(self) -> dict[str, Role]:
        return {argument.name: argument.role for argument in self.function.arguments}

    @property
    def _extents(self) -> list[str]:
        return [image.parameter.extent[0] for image in self.images if image.parameter.extent]

    @property
    def _can_copy_alpha(self) -> bool:
        """An image result gets the alpha that it skips by starting as a copy of the source."""
        first, result = self.inputs[0], self.outputs[0]
        is_alike = self.result_shape == "same" and first.element == result.element
        return not self.moves_pixels and (is_alike or self.start != first.name)

    @property
    def _is_subsampled(self) -> bool:
        return any(self.function.variant.model_of(image.role).subsampled for image in self.images)

    @property
    def _may_skip_channel(self) -> bool:
        return self._has("nAlphaValue") or (self._has("aDstOrder") and self._has("nValue"))

    def _has(self, name: str, role: Role | None = None) -> bool:
        return name in self._roles and role in (None, self._roles[name])

    def _fits(self, argument: Argument) -> bool:
        if argument.role.is_image:
            stays_inside = all(rule in _INSIDE for rule in argument.parameter.extent[:1])
            is_planar = argument.layout.planar or argument.name.endswith("CbCr")
            return stays_inside and not is_planar and argument.element in DTYPES
        match argument.role:
            case Role.TABLE:
                return argument.name == "pConstants" or bool(self._table_sizes(argument.name))
            case Role.RESULT_TABLE:
                return self._has("nLevels")
            case Role.RESULT:
                return argument.element in (*DTYPES, "NppiPoint")
            case Role.SCRATCH:
                return self.function.size_query is not None
            case Role.VALUE | Role.ROI | Role.STEP:
                is_complex_integer = argument.element.endswith("sc")
                return bool(argument.depth) and not is_complex_integer
            case _:
                return False

    def _image_name(self, image: Argument) -> str:
        if image.name in ("pSrc1", "pSrc2") and self.function.op.name in SWAPPED:
            return "a" if image.name == "pSrc2" else "b"
        if image.role is not Role.SOURCE and image is self.inputs[0]:
            return "image"
        if image.name == "pSrcDst":
            return "b" if self._has("pSrc1") and not self._has("pSrc2") else "accumulator"
        return parameter_name(image.name)

    def _sized_like(self, image: Argument) -> str:
        apart = {"pTpl": "pTpl", "pXMap": "pXMap", "pYMap": "pXMap"}
        return apart.get(image.name, self.inputs[0].name)

    def _table_sizes(self, table: str) -> dict[str, str]:
        return {name: rule for name, rule in _TABLES.get(table, {}).items() if self._has(name)}

    def _table_source(self, table: Argument) -> Source:
        if table.name == "pConstants":
            return Source("constant", "channels")
        name = "footprint" if table.name == "pMask" else parameter_name(table.name)
        rule = "matrix" if "size" in self._table_sizes(table.name).values() else "vector"
        return Source(
            name, rule, "pValues" if table.name == "pLevels" and self._has("pValues") else ""
        )

    def _value_source(self, value: Argument) -> Source:
        for table in self.function.arguments:
            if table.role is Role.TABLE and (rule := self._table_sizes(table.name).get(value.name)):
                return Source("", rule, table.name)
        # A few functions call a size oSrcROI.
        if value.name in _VALUES and (value.name, value.role) != ("oSrcROI", Role.ROI):
            return _VALUES[value.name]
        if value.role is Role.ROI:
            is_results = self.result_shape in ("given", "maps", "rectangle")
            return Source("", "size", (self.outputs if is_results else self.inputs)[0].name)
        if value.name in ("oAnchor", "nAnchor"):
            size = next(s for s in ("oKernelSize", "oMaskSize", "nMaskSize") if self._has(s))
            return Source("anchor", "centre", size)
        if value.element == "NppiInterpolationMode":  # Demosaicing has one method.
            return Source("", "zero")
        if value.name in ("nCOI", "nLevels"):
            return Source(parameter_name(value.name), "one_more")
        is_matrix = value.name == "aCoeffs" and len(value.bounds) == 2
        return Source("matrix" if is_matrix else parameter_name(value.name))


def enum_of(argument: Argument) -> str:
    """NPP declares most interpolation modes as plain ints."""
    return "NppiInterpolationMode" if argument.name == "eInterpolation" else argument.element
