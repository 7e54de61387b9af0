format: 1
header: nppi_color_conversion
family: curve

ops:
  - op: LUT
    doc: Maps each channel through steps given by levels and values.
    formula: >
      From level i up to level i+1, value i. Pixels outside the levels, and the limits on the levels,
      are as for LUT_Cubic.
    rounding: Integers saturate.
    form: [unary, curve]
    kernel: {skeleton: map, op: StepCurve, of: [src, level]}
    variants: &variants
      - {depth: [8u, 16u, 16s], layout: [C1, C3, C4, AC4], place: [out, in], types: {level: 32s}}
      - {depth: 32f, layout: [C1, C3, C4, AC4], place: [out, in], types: {level: 32f}}
    examples:
      - variant: 8u_C1R
        given: &three-points
          pSrc: [9, 10, 39, 47, 90]
          pLevels: [10, 40, 90]
          pValues: [5, 100, 60]
          nLevels: 3
        expect: {pDst: [9, 5, 5, 100, 90]}
    differences:
      - &wraps
        variants: [8u_*, 16u_*, 16s_*]
        npp: A value outside the depth's range wraps round.
        ours: Saturates.
        when: overshoot
        tolerance: npp-is-wrong
      - &hangs
        variants: 32f_*
        npp: Can hang on pixels that are not finite.
        ours: Copies such pixels.
        when: not finite
        tolerance: npp-is-wrong
    benchmarks: &benchmarks
      - {nLevels: 17}
      - {nLevels: 1024}

  - op: LUT_Linear
    doc: Maps each channel through straight lines between levels and values.
    formula: >
      `value[i] + (x − level[i]) · (value[i+1] − value[i]) / (level[i+1] − level[i])`. Pixels outside
      the levels, and the limits on the levels, are as for LUT_Cubic.
    rounding: For integers the quotient truncates toward zero, and the sum saturates.
    form: [unary, curve]
    kernel: {skeleton: map, op: LinearCurve, of: [src, level]}
    variants: *variants
    examples:
      - {variant: 8u_C1R, given: *three-points, expect: {pDst: [9, 5, 96, 95, 90]}}
      - variant: 16u_C1R
        given: {pSrc: 50000, pLevels: [0, 60000], pValues: [0, 60000], nLevels: 2}
        expect: {pDst: 50000}
    differences:
      - *wraps
      - *hangs
      - variants: [16u_*, 16s_*]
        npp: The product wraps round at 2^31, so a long and steep piece goes wrong.
        ours: Exact.
        when: large piece
        tolerance: npp-is-wrong
    benchmarks: *benchmarks
