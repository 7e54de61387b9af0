"""What Python's help says besides the specs' formulas. Functions are named by patterns, and the
first pattern that has an entry gives it. tests/python/test_help.py tries every choice."""

from __future__ import annotations

from collections.abc import Mapping
from fnmatch import fnmatchcase
from typing import TypeVar

_Entry = TypeVar("_Entry")

_EACH = "One number, or one for each channel."
_QUAD = "Four corners as (x, y), in order round the quadrangle."
_SHIFT = "after it is turned about its first pixel."

_PARAMETERS: Mapping[str, Mapping[str, str]] = {
    "*_to_tensor": {
        "mean": "What is subtracted from each channel.",
        "scale": "Each channel's factor after that.",
    },
    "add_product_c": {"value": "The factor of the image."},
    "add_weighted": {"alpha": "The image's share of the blend, from 0 to 1."},
    "clip": {"lower": f"The least result. {_EACH}", "upper": f"The greatest result. {_EACH}"},
    "color_twist_c": {"constant": "What is added to each channel."},
    "convert|div_round": {"rounding": "Where ties go: 'near' is to even, and 'financial' away"},
    "copy_const_border": {"value": f"The border's colour. {_EACH}"},
    "equalize_clahe": {"grid": "The number of tiles down and across"},
    "filter_gauss_advanced|*pyramid*": {"kernel": "The weights along one side of the window."},
    "histogram_even": {"lower": "Where the first bin begins.", "upper": "Where the last one ends."},
    "histogram_range": {"levels": "The edges of the bins, in rising order."},
    "normalize": {"divisor": "What the difference is divided by."},
    "set": {"image": "The image whose pixels are replaced."},
    "swap_channels": {"value": "The value of a new fourth channel."},
    "threshold*": {"value": f"What a value beyond the level becomes. {_EACH}"},
    "warp_*_back": {"matrix": "Takes the result's (x, y, 1) to the source's."},
    "warp_*": {"matrix": "Takes the source's (x, y, 1) to the result's."},
    "*": {
        "a": "The first image.",
        "accumulator": "The sum so far. It changes only if it is `out` too.",
        "alpha": "The value of the new fourth channel.",
        "alpha1": "The first image's opacity.",
        "alpha2": "The second image's opacity.",
        "anchor": "The window's place that lies on the pixel",
        "angle": "In degrees, anticlockwise.",
        "axis": "The line to flip about; 'horizontal' swaps top and bottom",
        "b": "The second image.",
        "bins": "The number of bins.",
        "border": "What lies past the image's edges",
        "channel": "The channel to measure, from 0.",
        "clip_limit": "The most that a bin may hold, as a multiple of the mean; 0 for no limit.",
        "coefficients": "The weight of each channel.",
        "comparison": "The test of each value",
        "constant": f"The other operand. {_EACH}",
        "data_range": "The distance from black to white.",
        "delta": "What is taken from the window's mean to give the threshold.",
        "destination": "The pixels that the result begins with.",
        "destination_quad": f"Where the source's quadrangle goes. {_QUAD}",
        "divisor": "What the sum of integer weights is divided by.",
        "dx": "The fraction of a pixel to move left by.",
        "dy": "The fraction of a pixel to move up by.",
        "epsilon": "The largest difference that counts as equal.",
        "exponent": "The power.",
        "fill": f"The colour of a constant border; by default 0. {_EACH}",
        "footprint": "The window, as a 2-D array.",
        "gradient": "The filter that finds the gradient",
        "grid": "The colours of the mosaic's first 2×2 pixels",
        "high_threshold": "The gradient above which an edge begins.",
        "image": "The input.",
        "interpolation": "How values between pixels are found",
        "k": "How much an edge counts against a corner.",
        "kernel": "The weights. They are turned half round, as in a convolution.",
        "key": "The colour that counts as transparent.",
        "left": "The number of new columns to the left of the image.",
        "level": f"The threshold. {_EACH}",
        "levels": "The inputs at which the curve is given, in rising order.",
        "low_threshold": "The gradient above which an edge goes on.",
        "lower": f"The least value that counts. {_EACH}",
        "lower_level": f"The threshold for low values. {_EACH}",
        "lower_value": "What a value below lower_level becomes.",
        "mask": "The pixels to take, as bool or uint8.",
        "matrix": "A row of weights for each channel of the result.",
        "max": "The float that stands for white.",
        "method": "The formula to count by",
        "min": "The float that stands for black.",
        "noise": "The variance of the noise in each channel.",
        "norm": "How the two derivatives make one magnitude",
        "offset": "What is subtracted first.",
        "operator": "How the two images are laid on each other",
        "order": "For each channel of the result, the source's channel.",
        "param": "The scale of the Cauchy function.",
        "position_variance": "The variance of the bell curve over distance, in pixels squared.",
        "radius": "How many pixels the window reaches to each side.",
        "rate": "The factor between the two sizes.",
        "rectangle": "The window, from each pixel",
        "rounding": "How a sum becomes an integer; 'truncate' loses half a level on average",
        "scale": "The factor of the response.",
        "scale_factor": "An integer result is multiplied by 2^−scale_factor.",
        "shift_x": f"How far the image moves right, {_SHIFT}",
        "shift_y": f"How far the image moves down, {_SHIFT}",
        "sigma": "The standard deviation of the blur, in pixels.",
        "size": "The size of the window",
        "source_quad": f"A part of the source. {_QUAD}",
        "squares": "The summed-area table of the squares.",
        "squares_start": "What is added to each sum of squares.",
        "start": "What is added to each sum.",
        "step": "The distance between the window's pixels.",
        "table": "The result for each index. Its length is a power of two.",
        "template": "The small image to look for.",
        "threshold": "The least contrast that is sharpened, as a share of white.",
        "top": "The number of new rows above the image.",
        "upper": f"The greatest value that counts. {_EACH}",
        "upper_level": f"The threshold for high values. {_EACH}",
        "upper_value": "What a value above upper_level becomes.",
        "value": f"The new pixel. {_EACH}",
        "value_above": "The result for a pixel above its threshold.",
        "value_below": "The result for any other pixel.",
        "value_variance": "The variance of the bell curve over differences of value.",
        "values": "The curve's output at each level.",
        "weight": "How much of the detail is added.",
        "window_size": "The side of the square over which gradients are averaged",
        "x_map": "For each pixel of the result, the source's column, as floats.",
        "y_map": "For each pixel of the result, the source's row, as floats.",
    },
}

_SMALL = ("3", "5")
_CUBICS = ("nearest", "linear", "cubic", "bspline", "catmull_rom", "b05c03")
# Where a function takes only some of an enum's constants.
_CHOICES: Mapping[str, Mapping[str, tuple[str, ...]]] = {
    "filter_canny|filter_harris_corners": {"size": _SMALL, "gradient": ("sobel",)},
    "filter_harris_corners": {"window_size": _SMALL},
    "filter_canny|gradient_vector_*": {"norm": ("l1", "l2")},
    "filter_*_pass|filter_laplace|filter_sobel_*|gradient_vector_sobel": {"size": _SMALL},
    "gradient_vector_*": {"size": ("3",)},
    "remap": {"interpolation": (*_CUBICS, "lanczos")},
    "resize|*_to_tensor": {"interpolation": ("nearest", "linear", "cubic", "area", "lanczos")},
    "rotate": {"interpolation": _CUBICS},
    "threshold|threshold_val": {"comparison": ("less", "greater")},
    "warp_*": {"interpolation": ("nearest", "linear", "cubic", "catmull_rom")},
}

_SATURATES = "On uint8 the result is uint8, so negative responses become 0 and large ones 255."
_CAUTIONS: Mapping[str, str] = {
    "filter_sobel_horiz|filter_sobel_vert|filter_laplace": (
        f"{_SATURATES} Give dtype=int16 for a grey image, or convert to float32 first."
    ),
    "filter_prewitt_*|filter_roberts_*|filter_high_pass": f"{_SATURATES} Convert to float32 first.",
    "filter|filter_row|filter_column": (
        "An integer image keeps its dtype, so sums past its range saturate, and on unsigned "
        "images negative ones become 0. Sums are truncated unless rounding='nearest'."
    ),
    "filter_box|filter_gauss|filter_gauss_advanced": "Integers truncate unless rounding='nearest'.",
    "sub|sub_c|sub_c_rev": "On unsigned images a negative difference becomes 0; see abs_diff.",
    "convert": "Values are kept and saturated, so uint16 to uint8 is mostly white; see scale.",
    "ssim": (
        "This is NPP's measure, which shrinks large images and drops the covariance's sign. It "
        "can be far higher than scikit-image's, which structural_similarity gives."
    ),
    "bgr_to_lab|lab_to_bgr": "This takes sRGB as linear light; see srgb_to_lab and lab_to_srgb.",
    "integral|sqr_integral": "A table is int32 where no image of that size can wrap round, and "
    "otherwise float64.",
}

# What people call an op, where its description has other words. `pixmill list` searches these too.
_SYNONYMS: Mapping[str, str] = {
    "copy_*_border": "pad padding",
    "cfa_to_*": "demosaic debayer",
    "filter_box|filter_low_pass|filter_median|filter_gauss*|gaussian_blur": "blur smooth",
    "filter": "convolve filter2d",
    "filter_wiener|filter_bilateral_gauss": "denoise",
    "cross_corr_*|sqr_distance_*": "matching",
    "not_": "invert negative",
    "mul_c": "gain brightness",
    "rgb_to_gray|color_to_gray": "grayscale greyscale",
    "equalize*": "equalization",
    "structural_similarity": "ssim",
}


def parameter_doc(function: str, parameter: str) -> str:
    """Without its full stop, or empty for a name that only a user's op has."""
    found = (docs[parameter] for docs in _entries(_PARAMETERS, function) if parameter in docs)
    return next(found, "").removesuffix(".")


def choices_of(function: str, parameter: str) -> tuple[str, ...] | None:
    return next((c[parameter] for c in _entries(_CHOICES, function) if parameter in c), None)


def caution_of(function: str) -> str:
    return next(iter(_entries(_CAUTIONS, function)), "")


def synonyms_of(function: str) -> str:
    return " ".join(_entries(_SYNONYMS, function))


def _entries(table: Mapping[str, _Entry], function: str) -> list[_Entry]:
    return [
        entry
        for patterns, entry in table.items()
        if any(fnmatchcase(function, pattern) for pattern in patterns.split("|"))
    ]
