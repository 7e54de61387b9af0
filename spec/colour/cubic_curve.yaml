format: 1
header: nppi_color_conversion
family: curve

forms:
  curve:
    pValues: {role: table, type: level, each: channel, sized_by: nLevels}
    pLevels: {role: table, type: level, each: channel, sized_by: nLevels}
    nLevels:
      role: value
      type: int
      each: channel
      const: false
      refuse: {NPP_LUT_NUMBER_OF_LEVELS_ERROR: [1, 1025]}

ops:
  - op: LUT_Cubic
    doc: Maps each channel through a cubic curve given by levels and values.
    formula: >
      Between levels i and i+1, the natural cubic spline through points i−1 … i+2. Past each end
      stands one more point: the neighbour reflected through the end point. A pixel below the first
      level, at or above the last, or NaN is copied; only an 8u table of 256 levels maps its last
      level too. 8u takes 2 to 256 levels and the other depths 2 to 1024. Levels must rise
      strictly, or the values written are unspecified.
    rounding: Coefficients in double, evaluation in float; integers truncate toward zero and saturate.
    tolerance: one-unit
    form: [unary, curve]
    kernel: {skeleton: map, op: CubicCurve, of: [src, level]}
    variants:
      - {depth: [8u, 16u, 16s], layout: [C1, C3, C4, AC4], place: [out, in], types: {level: 32s}}
      - {depth: 32f, layout: [C1, C3, C4, AC4], place: [out, in], types: {level: 32f}}
    examples:
      - variant: 8u_C1R
        given: &six-points
          pSrc: [9, 20, 60, 239, 240]
          pLevels: [10, 40, 90, 130, 200, 240]
          pValues: [5, 100, 60, 180, 90, 250]
          nLevels: 6
        expect: {pDst: [9, 41, 91, 245, 240]}
      - {variant: 16s_C1R, given: *six-points, expect: {pDst: [9, 41, 91, 245, 240]}}
      - variant: 8u_C1R
        given: {pSrc: [10, 100], pLevels: [0, 200], pValues: [-100, 900], nLevels: 2}
        expect: {pDst: [0, 255]}
    differences:
      - variants: [8u_*, 16u_*, 16s_*]
        npp: Where the curve leaves the depth's range, the result wraps round, so white turns black.
        ours: Saturates.
        when: overshoot
        tolerance: npp-is-wrong
      - variants: 32f_*
        npp: Can hang; a run with non-finite pixels and unordered levels never returned.
        ours: Copies such pixels, and always returns.
        when: not finite
        tolerance: npp-is-wrong
    benchmarks:
      - {nLevels: 17}
      - {nLevels: 1024}
