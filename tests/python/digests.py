"""Prints a digest of what each op gives on the CPU, for images of the height and width given."""

import sys
import zlib

import numpy as np
from samples import call_of, operations, run


def common_variants(operation):
    """Those on bytes, and the first on floats."""
    by_dtype = {}
    for variant in operation.variants:
        by_dtype.setdefault(next(iter(variant.inputs.values())).dtype, []).append(variant)
    return by_dtype.get("uint8", [])[:3] + by_dtype.get("float32", [])[:1]


if __name__ == "__main__":
    for operation in filter(lambda op: all(v.inputs for v in op.variants), operations()):
        for variant in common_variants(operation):
            results = run(operation, *call_of(operation, variant, tuple(map(int, sys.argv[1:]))))
            print(variant.function.name, *(zlib.crc32(np.array(r).tobytes()) for r in results))
