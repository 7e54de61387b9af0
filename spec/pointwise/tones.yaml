format: 1
header: pixmill

ops:
  - op: Gain
    doc: Multiplies each channel of an integer image by a fraction.
    formula: "`dst = src · gain`"
    rounding: In float, and then to nearest with ties to even, and saturated.
    name: &name pixmill{op}_{depth}_{layout}R
    family: gain
    python: {name: mul_c}
    form:
      pSrc: source
      aGains: {role: value, type: 32f, each: channel, python: constant}
      pDst: destination
      oSizeROI: roi
    kernel: {skeleton: map, op: FractionalGain, of: src}
    variants:
      - {depth: [8u, 16u, 16s], layout: [C1, C3, C4, AC4]}
    examples:
      - {variant: 8u_C3R, given: {pSrc: [3, 5, 200], aGains: [1.5, 0.5, 1.3]}, expect: {pDst: [4, 2, 255]}}

  - op: Pow
    doc: Raises each value to a power. On floats from 0 to 1, it is a gamma curve.
    formula: >
      `dst = src ^ exponent`, for a finite exponent. An exponent of 0 gives 1. A negative value gives NaN unless the
      exponent is whole.
    rounding: In double. Integers round to nearest and saturate, and NaN gives 0.
    name: *name
    form:
      - unary
      - nExponent: {role: value, type: double, try: [2.2, 0.5, 3, -1, 0, 2, -0.45], refuse: {NPP_BAD_ARGUMENT_ERROR: [NAN, INFINITY]}}
    kernel: {skeleton: map, op: RaiseToPower, of: src}
    variants:
      - {depth: [8u, 16u, 32f], layout: [C1, C3, C4]}
    examples:
      - {variant: 32f_C1R, given: {pSrc: [-2, 0, 0.5, 10], nExponent: 3}, expect: {pDst: [-8, 0, 0.125, 1000]}}

  - op: Clip
    doc: Brings each value within two bounds, as NumPy's clip and PyTorch's clamp.
    formula: "`dst = min(max(src, lower), upper)`. NaN stays."
    name: *name
    form:
      - unary
      - aLower: {role: value, each: channel}
        aUpper: {role: value, each: channel}
    kernel: {skeleton: map, op: ClipToBounds, of: src}
    variants:
      - {depth: [8u, 16u, 16s, 32s, 32f], layout: [C1, C3, C4]}
    examples:
      - {variant: 16s_C1R, given: {pSrc: [-9, 3, 70], aLower: -2, aUpper: 50}, expect: {pDst: [-2, 3, 50]}}
