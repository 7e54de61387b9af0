"""Seeded images, and a valid call of any variant in the catalogue."""

import numpy as np
import pixmill
from pixmill import _catalogue as catalogue

QUAD = [[1, 1], [12, 1], [12, 9], [1, 9]]
VALUES = {
    **dict.fromkeys(("constant", "value", "alpha", "alpha1", "alpha2", "key", "param"), 2),
    **dict.fromkeys(("top", "left", "radius", "rate", "offset", "delta", "epsilon", "weight"), 2),
    **dict.fromkeys(("level", "lower", "lower_level", "lower_value", "low_threshold"), 20),
    **dict.fromkeys(("upper", "upper_level", "upper_value", "high_threshold"), 90),
    **dict.fromkeys(("dx", "dy", "noise", "threshold"), 0.01),
    **dict.fromkeys(("value_variance", "position_variance", "sigma", "angle"), 9),
    **dict.fromkeys(("source_quad", "destination_quad"), QUAD),
    **dict.fromkeys(("mean", "fill", "exponent"), 2),
    **dict.fromkeys(("scale", "data_range"), 120),
    "comparison": "less",
    "axis": "both",
    "grid": "rggb",
    "method": "r",
    "size": 5,
    "step": 2,
    "divisor": 3,
    "channel": 1,
    "bins": 7,
    "rectangle": (1, 2, 3, 4),
    "levels": [0, 30, 60, 100],
    "values": [9, 70, 20, 50],
    "table": [5, 7, 11, 13],
    "footprint": [[1, 0, 1, 1], [0, 1, 1, 0], [1, 1, 0, 0]],
}


def noise(shape, dtype=np.uint8, seed=0):
    values = np.random.default_rng(seed).integers(1, 120, shape)
    return (values * (1 + 0.5j) if np.dtype(dtype).kind == "c" else values).astype(dtype)


def operations():
    return [catalogue.operation(name) for name in catalogue.operation_names()]


def tileable_operations():
    return [op for op in operations() if any(v.footprint is not None for v in op.variants)]


def run(operation, images, options, **more):
    """Always a tuple of results."""
    results = getattr(pixmill, operation.name)(**images, **options, **more)
    return results if isinstance(results, tuple) else (results,)


def call_of(operation, variant, size=(18, 22)):
    """Images and options, by name, that lead to this variant or to one that hides it."""
    size = (176, 180) if operation.name == "msssim" else size
    images = {}
    for seed, (name, image) in enumerate(variant.inputs.items()):
        own = (3, 4) if name == "template" else size
        channels = (image.channels,) if image.channels > 1 else ()
        pixels = noise((*own, *channels) if image.channels else 70, image.dtype, seed)
        images[name] = pixels % 2 if name == "mask" else pixels
    options = {
        argument.parameter: _value(argument)
        for argument in variant.function.arguments
        if argument.parameter in operation.options
    }
    choosers = {
        "shape": (size[0] + 5, size[1] + 6),
        "dtype": variant.outputs[0].dtype,
        "channels": variant.outputs[0].channels,
        "skip_alpha": variant.skips_alpha,
    }
    if operation.name in ("gradient_vector_scharr", "gradient_vector_prewitt"):  # 3×3 alone
        options.pop("size", None)
    return images, options | {n: v for n, v in choosers.items() if n in operation.options}


def _value(argument):
    name, bounds = argument.parameter, tuple(argument.bounds)
    if name == "kernel":
        taps = np.array([[1, 2, 0, 1], [-1, 3, 1, 0]] if argument.rule == "matrix" else [1, 3, 2])
        return taps / 7 if argument.dtype.startswith("float") else taps
    if name == "grid" and argument.element == "NppiSize":
        return 2, 3
    if name == "matrix":
        return np.eye(*bounds) + np.eye(*bounds, 1) / 64
    if name == "coefficients":
        return np.full(bounds, 0.25)
    if name == "order":
        return [2, 0, 1, 3][: bounds[0]]
    if name == "constant" and not argument.each and bounds:
        return np.ones(bounds)
    return VALUES.get(name)
