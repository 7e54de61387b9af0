format: 1
header: nppi_color_conversion
family: colour

ops:
  - op: RGBToGray
    doc: RGB to the BT.601 luma, at full range.
    formula: "`0.299 R + 0.587 G + 0.114 B`."
    rounding: &rounding In float. Integers round to nearest, ties away from zero; floats stay finite.
    form: unary
    kernel: &weighted {skeleton: pixels, op: WeightedGrey, of: [src, computed], over: [source, destination]}
    with: bt601_luma
    depth: [8u, 16u, 16s, 32f]
    variants:
      - {layout: [C3C1, AC4C1]}
    examples:
      - {variant: 8u_C3C1R, given: {pSrc: [255, 0, 0, 0, 255, 0]}, expect: {pDst: [76, 150]}}

  - op: ColorToGray
    doc: The sum of a pixel's channels, by the caller's weights.
    formula: "`Σ aCoeffs[c] · src[c]`."
    rounding: *rounding
    kernel: *weighted
    depth: [8u, 16u, 16s, 32f]
    variants:
      - {layout: [C3C1, AC4C1], form: [unary, {aCoeffs: {role: value, type: 32f, shape: 3, python: coefficients}}]}
      - {layout: C4C1, form: [unary, {aCoeffs: {role: value, type: 32f, shape: 4, python: coefficients}}]}
    examples:
      - {variant: 16s_C3C1R, given: {pSrc: [-5, 0, 9], aCoeffs: [0.5, 1, 0]}, expect: {pDst: -3}}

  - op: GradientColorToGray
    doc: One gradient from those of three channels.
    formula: >
      The largest channel, their sum, or the root of the sum of their squares; signs count in the first
      two. For integers each sum is divided by 3.
    rounding: In float. Integers truncate toward zero.
    form: [unary, {eNorm: {role: value, type: NppiNorm, refuse: {NPP_BAD_ARGUMENT_ERROR: 3}, python: {default: l2}}}]
    kernel: {skeleton: pixels, op: GradientGrey, of: src, over: [source, destination]}
    depth: [8u, 16u, 16s, 32f]
    variants:
      - {layout: C3C1}
