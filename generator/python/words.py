"""What Python calls NPP's functions, parameters, constants and depths."""

from __future__ import annotations

import keyword
import re
from collections.abc import Collection, Mapping

from generator.c.operations import snake_case
from generator.spec.catalogue import Function
from generator.spec.implied import shortened

# Pixels that NumPy has a type for, and the plain C types.
DTYPES = {
    **{f"Npp{bits}u": f"uint{bits}" for bits in (8, 16, 32, 64)},
    **{f"Npp{bits}s": f"int{bits}" for bits in (8, 16, 32, 64)},
    **{f"Npp{bits}f": f"float{bits}" for bits in (16, 32, 64)},
    **{"Npp32fc": "complex64", "Npp64fc": "complex128"},
    **{"int": "int32", "unsigned": "uint32", "size_t": "uint64"},
    **{"float": "float32", "double": "float64"},
}

# Other parameters lose their prefix, unless their spec names them: nScaleFactor is scale_factor.
_IMAGES = {"pSrc": "image", "pSrc1": "a", "pSrc2": "b", "pDst": "destination"}
# The package has its own use for these, so a spec's gain an underscore, as keywords do.
_OWN_PARAMETERS = ("out", "dtype", "channels", "skip_alpha", "call")
_OWN_FUNCTIONS = ("c", "call", "gpu_count", "thread_count", "set_thread_count")

_CONSTANT_PREFIX = (
    r"NPPI?_(CMP|RND|OP_ALPHA|BORDER|INTER(_CUBIC2P)?|FILTER|BAYER)_|nppiNorm|nppZC|PIXMILL_ROUND_"
)
_WORDS = {"nn": "nearest", "super": "area", "catmullrom": "catmull_rom"}
# Without a border, a filter would read outside its array.
_WITHHELD = ("none", "undefined", "lanczos3_advanced")


def function_name(function: Function) -> str:
    """Unless its spec gives one: C's, less depths, layout and the words of a Border form.
    nppiFilterSobelHorizMaskBorder_32f_C1R and its kin are all filter_sobel_horiz."""
    variant = r"(\d+[usf]c?)+|(A?[CP]\d)\w*R(s|Sfs)?|I?(Sfs)?"
    parts = re.sub(r"^(npp[is]|pixmill)", "", function.name).split("_")
    stem = "_".join(part for part in parts if not re.fullmatch(variant, part)).replace("32f", "")
    if any(argument.border for argument in function.arguments):
        stem = re.sub(r"(Mask)?Border(Advanced)?", "", stem)
    if function.op.is_users:
        stem = shortened(stem)
    name = snake_case(stem if stem[:1].isalpha() else function.op.name)
    return _free(function.product.facts.python.name or name, _OWN_FUNCTIONS)


def parameter_name(c_name: str, declared: str = "") -> str:
    usual = _IMAGES.get(c_name) or snake_case(re.sub(r"^[a-z](Dst)?(?=[A-Z])", "", c_name))
    return _free(declared or usual, _OWN_PARAMETERS)


def _free(name: str, taken: Collection[str]) -> str:
    return f"{name}_" if keyword.iskeyword(name) or name in (*taken, "__debug__") else name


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
