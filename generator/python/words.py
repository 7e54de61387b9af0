"""What Python calls NPP's functions, parameters, constants and depths, and its defaults."""

from __future__ import annotations

import keyword
import re
from collections.abc import Mapping

from generator.c.operations import snake_case
from generator.spec.catalogue import Function

# Pixels that NumPy has a type for, and the plain C types.
DTYPES = {
    **{f"Npp{bits}u": f"uint{bits}" for bits in (8, 16, 32, 64)},
    **{f"Npp{bits}s": f"int{bits}" for bits in (8, 16, 32, 64)},
    **{f"Npp{bits}f": f"float{bits}" for bits in (16, 32, 64)},
    **{"Npp32fc": "complex64", "Npp64fc": "complex128"},
    **{"int": "int32", "unsigned": "uint32", "size_t": "uint64"},
    **{"float": "float32", "double": "float64"},
}

# Other parameters lose their prefix: nScaleFactor is scale_factor.
_PARAMETERS = {
    "pSrc": "image",
    "pSrc1": "a",
    "pSrc2": "b",
    "pTpl": "template",
    "pSqr": "squares",
    "pDst": "destination",
    "pDp": "dot_product",
    "aDp": "dot_product",
    "pHist": "counts",
    "pTables": "table",
    "aConstants": "constant",
    "pConstants": "constant",
    "aLevels": "level",
    "aValues": "value",
    "aLevelsLT": "lower_level",
    "aValuesLT": "lower_value",
    "aLevelsGT": "upper_level",
    "aValuesGT": "upper_value",
    "aLowerBound": "lower",
    "aUpperBound": "upper",
    "nLowerLevel": "lower",
    "nUpperLevel": "upper",
    "nLevels": "bins",
    "oMaskSize": "size",
    "eMaskSize": "size",
    "nMaskSize": "size",
    "eAvgWindowSize": "window_size",
    "eBorderType": "border",
    "eRoundMode": "rounding",
    "eAlphaOp": "operator",
    "eFilterType": "gradient",
    "flip": "axis",
    "nCOI": "channel",
    "aDstOrder": "order",
    "aCoeffs": "coefficients",
    "aTwist": "matrix",
    "aSrcQuad": "source_quad",
    "aDstQuad": "destination_quad",
    "oRect": "rectangle",
    "nTopBorderHeight": "top",
    "nLeftBorderWidth": "left",
    "nColorKeyConst": "key",
    "nAval": "alpha",
    "nAlphaValue": "alpha",
    "nVal": "start",
    "nValSqr": "squares_start",
    "nValGT": "value_above",
    "nValLE": "value_below",
    "nStepBetweenSrcPixels": "step",
    "nValSquareSigma": "value_variance",
    "nPosSquareSigma": "position_variance",
    "vSub": "offset",
    "vDiv": "divisor",
    "tZCType": "method",
}

# By C name. None stands for a value that the package works out.
DEFAULTS: dict[str, object] = {
    **dict.fromkeys(("oAnchor", "nAnchor", "nCOI", "nShiftX", "nShiftY")),
    **dict.fromkeys(("nLowerLevel", "nUpperLevel")),
    **dict.fromkeys(("oMaskSize", "nMaskSize", "eMaskSize", "eAvgWindowSize"), 3),
    **dict.fromkeys(("nScaleFactor", "nVal", "nValSqr", "nMin", "nValLE"), 0),
    **dict.fromkeys(("nDivisor", "nMax", "nScale", "nStepBetweenSrcPixels"), 1),
    "nValGT": 255,
    "nLevels": 256,
    "nK": 0.04,
    "eBorderType": "replicate",
    "eInterpolation": "linear",
    "eRoundMode": "near",
    "eAlphaOp": "over",
    "eFilterType": "sobel",
    "eNorm": "l2",
}

_CONSTANT_PREFIX = r"NPPI?_(CMP|RND|OP_ALPHA|BORDER|INTER(_CUBIC2P)?|FILTER|BAYER)_|nppiNorm|nppZC"
_WORDS = {"nn": "nearest", "super": "area", "catmullrom": "catmull_rom"}
# Without a border, a filter would read outside its array.
_WITHHELD = ("none", "undefined", "lanczos3_advanced")


def function_name(function: Function) -> str:
    """nppiFilterSobelHorizMaskBorder_32f_C1R and its kin are all filter_sobel_horiz."""
    variant = r"(\d+[usf]c?)+|(A?[CP]\d)\w*R(s|Sfs)?|I?(Sfs)?"
    parts = re.sub(r"^(npp[is]|pixmill)", "", function.name).split("_")
    stem = "_".join(part for part in parts if not re.fullmatch(variant, part))
    if any(argument.border for argument in function.arguments):
        stem = re.sub(r"(Mask)?Border(Advanced)?", "", stem)
    stem = re.sub(r"32f|(?<=Resize)(SqrPixel|Crop)|(?<=NormLevel)Advanced", "", stem)
    stem = re.sub(r"(?<=Horiz)Mask|(?<=Vert)Mask", "", stem)
    name = snake_case(function.op.name if stem[0].isdigit() else stem)
    return f"{name}_" if keyword.iskeyword(name) else name


def parameter_name(c_name: str) -> str:
    name = _PARAMETERS.get(c_name) or snake_case(re.sub(r"^[a-z](Dst)?(?=[A-Z])", "", c_name))
    return f"{name}_" if keyword.iskeyword(name) else name


def words(constants: Mapping[str, int]) -> dict[str, int]:
    """The strings that stand for an enum's constants: 'mirror' for NPP_BORDER_MIRROR."""
    patterns = (rf"(?:{_CONSTANT_PREFIX})(?P<word>\w+)", r"NPP_(?P<word>\w+)_AXIS")
    squares = r"NPP_MASK_SIZE_(?P<word>\d+)_X_(?P=word)"
    found = {
        match["word"].lower(): value
        for constant, value in constants.items()
        for pattern in (*patterns, squares)
        if (match := re.fullmatch(pattern, constant))
    }
    return {_WORDS.get(word, word): value for word, value in found.items() if word not in _WITHHELD}
