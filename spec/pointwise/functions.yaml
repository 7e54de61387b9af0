format: 1
header: nppi_arithmetic_and_logical_operations
signal_header: npps_arithmetic_and_logical_operations
family: pointwise

ops:
  - op: Sqr
    doc: The square.
    formula: "`dst = src² · 2^-nScaleFactor`"
    rounding: As for Mul.
    form: unary
    kernel: {skeleton: map, op: Sqr, of: src}
    variants:
      - {depth: [8u, 16u, 16s], layout: [C1, C3, C4, AC4, signal], place: [out, in], scaled: true}
      - {depth: 16sc, layout: signal, place: [out, in], scaled: true}
      - &halves {depth: 16f, layout: [C1, C3, C4], place: [out, in]}
      - &floats {depth: 32f, layout: [C1, C3, C4, AC4, signal], place: [out, in]}
      - &signals {depth: [64f, 32fc, 64fc], layout: signal, place: [out, in]}
    examples:
      - {variant: 8u_C1RSfs, given: {pSrc: [3, 16, 255], nScaleFactor: 0}, expect: {pDst: [9, 255, 255]}}
    differences:
      - variants: 8u_*
        npp: With a scale factor of 0, a square of 32768 or more gives 0.
        ours: Saturates.
        when: nScaleFactor=0
        tolerance: npp-is-wrong
      - variants: [16u_*, 16s_*, 16sc_*]
        npp: Rounds the square to a float first.
        ours: Exact.
        when: scaled-down
        tolerance: one-unit
      - variants: 16sc_*
        npp: Large parts wrap round.
        ours: Saturates.
        when: [scaled-up, extremes]
        tolerance: npp-is-wrong

  - op: Sqrt
    doc: The square root.
    formula: >
      `dst = sqrt(src) · 2^-nScaleFactor`. A negative 16s gives 0. A negative 64s gives the lowest value,
      as do 32s16s and 64s16s with a scale factor of 0.
    rounding: >
      In float, or in double for 64-bit results. Integers then round to nearest with ties to even, and
      saturate; 16sc truncates.
    form: unary
    kernel: {skeleton: map, op: Evaluate, of: [Sqrt, src, dst]}
    variants:
      - {depth: [8u, 16u, 16s], layout: [C1, C3, AC4, signal], place: [out, in], scaled: true}
      - {depth: 64s, layout: signal, place: [out, in], scaled: true, with: nan_is_lowest}
      - depth: [32s16s, 64s16s]
        layout: signal
        scaled: true
        with: nan_is_lowest_unscaled
        kernel: {skeleton: map, op: Evaluate, of: [Sqrt, src, dst, 32f]}
      - {depth: 16sc, layout: signal, place: [out, in], scaled: true, with: truncates}
      - *halves
      - *floats
      - *signals
    examples:
      - {variant: 8u_C1RSfs, given: {pSrc: [2, 100, 255], nScaleFactor: -4}, expect: {pDst: [23, 160, 255]}}
      - {variant: 32fc, given: {pSrc: [-4, 0, 3, -4]}, expect: {pDst: [0, 2, 2, -1]}}
      - {variant: 16sc_Sfs, given: {pSrc: [-9, 0], nScaleFactor: -2}, expect: {pDst: [0, 12]}}
    differences:
      - variants: 16sc_*
        npp: A negative scale factor gives 0, and one of 40 saturates.
        ours: Scales.
        when: [scaled-up, nScaleFactor=40]
        tolerance: npp-is-wrong

  - op: Cubrt
    doc: The cube root.
    formula: "`dst = cbrt(src) · 2^-nScaleFactor`"
    rounding: In float. Integers then round to nearest with ties to even, and saturate.
    family: elementary
    tolerance: last-places
    form: unary
    kernel: {skeleton: map, op: Evaluate, of: [Cubrt, src, dst, 32f]}
    variants:
      - {depth: 32f, layout: signal}
      - {depth: 32s16s, layout: signal, scaled: true}
    examples:
      - {variant: 32f, given: {pSrc: [27, -0.125, 0]}, expect: {pDst: [3, -0.5, 0]}}

  - op: Exp
    doc: The exponential.
    formula: >
      `dst = e^src · 2^-nScaleFactor`. The power stays between the least normal and the greatest finite
      float, and NaN gives the least.
    rounding: >
      In float, or in double for 32s and 64-bit results. Integers then round to nearest with ties to even, and
      saturate; 64s truncates with a scale factor of 0.
    family: elementary
    tolerance: last-places
    form: unary
    kernel: {skeleton: map, op: Evaluate, of: [Exp, src, dst]}
    variants:
      - {depth: [8u, 16u, 16s], layout: [C1, C3], place: [out, in], scaled: true}
      - {depth: [16s, 32s], layout: signal, place: [out, in], scaled: true}
      - {depth: 64s, layout: signal, place: [out, in], scaled: true, with: truncates_unscaled}
      - {depth: 32f, layout: [C1, C3, signal], place: [out, in]}
      - &doubles {depth: 64f, layout: signal, place: [out, in]}
      - {depth: 32f64f, layout: signal}
    examples:
      - {variant: 16u_C1RSfs, given: {pSrc: [0, 10, 12], nScaleFactor: 0}, expect: {pDst: [1, 22026, 65535]}}
      - {variant: 32s_Sfs, given: {pSrc: [26, 36], nScaleFactor: 40}, expect: {pDst: [0, 3921]}}
      - {variant: 32s_Sfs, given: {pSrc: [-2000000000, -91, -89, -80], nScaleFactor: -128}, expect: {pDst: [0, 0, 1, 6142]}}
      - {variant: 32s_Sfs, given: {pSrc: [100, 111, 2000000000], nScaleFactor: 128}, expect: {pDst: [78997, 2147483647, 2147483647]}}
    differences:
      - variants: 32s_*
        npp: Mistakes scale factors above 32.
        ours: Scales.
        when: nScaleFactor=40
        tolerance: npp-is-wrong

  - op: Ln
    doc: The natural logarithm.
    formula: >
      `dst = ln(src) · 2^-nScaleFactor`. An integer 0 gives the lowest value. A negative integer gives the
      lowest with a scale factor of 0, and otherwise 0.
    rounding: In float, or in double for 64f. Integers then round to nearest with ties to even, and saturate.
    family: elementary
    tolerance: last-places
    form: unary
    kernel: {skeleton: map, op: Evaluate, of: [Ln, src, dst]}
    variants:
      - {depth: [8u, 16u], layout: [C1, C3], place: [out, in], scaled: true}
      - {depth: 16s, layout: [C1, C3, signal], place: [out, in], scaled: true, with: nan_is_lowest_unscaled}
      - depth: 32s
        layout: signal
        place: [out, in]
        scaled: true
        with: nan_is_lowest_unscaled
        kernel: &in-float {skeleton: map, op: Evaluate, of: [Ln, src, dst, 32f]}
      - {depth: 32s16s, layout: signal, scaled: true, with: nan_is_lowest_unscaled, kernel: *in-float}
      - {depth: 16f, layout: [C1, C3], place: [out, in]}
      - {depth: 32f, layout: [C1, C3, signal], place: [out, in]}
      - *doubles
      - {depth: 64f32f, layout: signal}
    examples:
      - {variant: 8u_C1RSfs, given: {pSrc: [0, 1, 255], nScaleFactor: -4}, expect: {pDst: [0, 0, 89]}}
      - {variant: 64f32f, given: {pSrc: [1, 2]}, expect: {pDst: [0, 0.6931471805599453]}}
    differences:
      - variants: 64f32f
        npp: Rounds the logarithm to an integer.
        ours: The nearest float.
        tolerance: npp-is-wrong

  - op: Decibels
    doc: Ten times the logarithm to base ten.
    formula: "`dst = 10 · log10(src) · 2^-nScaleFactor`"
    rounding: In double, then to nearest with ties to even; toward zero with a scale factor of 0.
    tolerance: last-places
    name: npps10Log10_{depth}_{place}
    form: unary
    kernel: {skeleton: map, op: Evaluate, of: [Decibels, src, dst]}
    variants:
      - {depth: 32s, layout: signal, place: [out, in], scaled: true, with: truncates_unscaled}
    examples:
      - {variant: 32s_Sfs, given: {pSrc: [1, 999, 1000], nScaleFactor: 0}, expect: {pDst: [0, 29, 30]}}
      - variant: 32s_Sfs
        given: {pSrc: [10, 100, 10000, 100000, 1000000, 10000000, 100000000, 1000000000], nScaleFactor: 0}
        expect: {pDst: [10, 20, 40, 50, 60, 70, 80, 90]}
      - {variant: 32s_Sfs, given: {pSrc: [10, 11, 1000], nScaleFactor: 2}, expect: {pDst: [2, 3, 8]}}

  - op: Arctan
    doc: The inverse tangent, in radians.
    formula: "`dst = atan(src)`"
    family: elementary
    tolerance: last-places
    form: unary
    kernel: {skeleton: map, op: Evaluate, of: [Arctan, src, dst]}
    variants:
      - {depth: [32f, 64f], layout: signal, place: [out, in]}
    examples:
      - {variant: 64f, given: {pSrc: [0, -1]}, expect: {pDst: [0, -0.7853981633974483]}}
