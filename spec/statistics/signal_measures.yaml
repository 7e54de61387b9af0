format: 1
header: npps_statistics_functions
signal_header: npps_statistics_functions
family: reduction
size_query: "{stem}GetBufferSize_{suffix}"

forms:
  signal_product:
    pDp: {role: result, type: last, python: dot_product}
    pDeviceBuffer: scratch
  unlike_pair:
    pSrc1: source
    pSrc2: {role: source, type: dst}
    oSizeROI: roi

ops:
  - op: SignalDotProd
    doc: Dot product of two signals.
    formula: "`Σ src1 · src2`. Nothing is conjugated."
    rounding: Integers are exact until they are scaled, with ties to even, and saturated. Floats are computed in double.
    tolerance: double-sum
    name: nppsDotProd_{depth}_
    form: [pair, signal_product]
    kernel: {skeleton: reduce, op: SumOfProducts, of: [src, src], in: measures}
    variants:
      - {depth: [16s64s, 16s32f, 32f, 32f64f, 64f, 16sc64sc, 16sc32fc, 32fc, 32fc64fc, 64fc], layout: signal}
      - {depth: [16s, 16s32s, 32s, 16sc, 16sc32sc, 32sc], layout: signal, scaled: true}
      - depth: [16s16sc64sc, 16s16sc32fc, 32f32fc, 32f32fc64fc, 64f64fc]
        layout: signal
        form: &unlike [unlike_pair, signal_product]
        kernel: &unlike-kernel {skeleton: reduce, op: SumOfProducts, of: [src, dst], in: measures}
      - {depth: [16s32s32s, 16s16sc, 16s16sc32sc, 32s32sc], layout: signal, scaled: true, form: *unlike, kernel: *unlike-kernel}
    examples:
      - {variant: 32fc, given: {pSrc1: [1, 2], pSrc2: [3, 4]}, expect: {pDp: [-5, 10]}}
      - {variant: 16s16sc_Sfs, given: {pSrc1: [2, 3], pSrc2: [1, 0, 1, -1], nScaleFactor: 1}, expect: {pDp: [2, -2]}}
      - variant: 32s_Sfs
        given: {pSrc1: &lowest [-2147483648, -2147483648, -2147483648], pSrc2: *lowest, nScaleFactor: 40}
        expect: {pDp: 12582912}
    differences:
      - {variants: ["*32f", "*32fc"], npp: Sums in float., ours: "Sums in double, or exactly.", tolerance: summed-in-float}
      - when: beyond-64-bits
        npp: Lets a sum wrap round in 64 bits.
        ours: Keeps 128.
        tolerance: npp-is-wrong

  - op: SignalMaximumError
    doc: Largest absolute difference of two signals.
    formula: "`max abs(src1 − src2)`. NaN does not count."
    rounding: Exact for real integers until it becomes a double, and otherwise in double.
    name: nppsMaximumError_{depth}
    form: [pair, error]
    variants:
      - depth: &real [8u, 8s, 16u, 16s, 32u, 32s, 64s, 32f, 64f]
        layout: signal
        kernel: {skeleton: reduce, op: PeakOfDistances, of: [src, src], in: measures}
      - depth: &complex [16sc, 32sc, 64sc, 32fc, 64fc]
        layout: signal
        kernel: {skeleton: reduce, op: PeakOfSquares, of: [src, src], in: measures}
        with: as_root
    examples:
      - {variant: 16s, given: &pair {pSrc1: [0, 10, -100, 8], pSrc2: [0, 20, -75, 8]}, expect: {pError: 25}}
    differences:
      - &complex-rounding {variants: "*c", npp: Rounds complex magnitudes in another order., ours: Takes one root., tolerance: last-places}
      - {variants: 64s, npp: Rounds the elements to double before it subtracts., ours: Subtracts exactly., tolerance: last-places}
      - {when: nothing-counts, npp: Gives the lowest double if every difference is NaN., ours: Gives 0., tolerance: npp-is-wrong}

  - op: SignalAverageError
    doc: Mean absolute difference of two signals.
    formula: "`mean abs(src1 − src2)`"
    rounding: The sum of real integers is exact, and any other is in double. It is divided by the length.
    tolerance: double-sum
    name: nppsAverageError_{depth}
    form: [pair, error]
    kernel: {skeleton: reduce, op: SumOfDistances, of: [src, src], in: measures}
    with: as_mean
    variants: &all
      - {depth: *real, layout: signal}
      - {depth: *complex, layout: signal}
    examples:
      - {variant: 16s, given: *pair, expect: {pError: 8.75}}
    differences:
      - &not-summed {npp: Divides the largest error by the length., ours: "Divides the errors' sum, as for images.", tolerance: npp-is-wrong}

  - op: SignalMaximumRelativeError
    doc: Largest relative difference of two signals.
    formula: "`max abs(src1 − src2) / max(abs(src1), abs(src2))`; two zeros count as 0, and NaN does not count."
    rounding: One division in double. Complex numbers' squares are divided, and then the root is taken.
    name: nppsMaximumRelativeError_{depth}
    form: [pair, error]
    kernel: {skeleton: reduce, op: PeakOfRelativeErrors, of: src, in: measures}
    variants:
      - {depth: *real, layout: signal}
      - {depth: *complex, layout: signal, kernel: {skeleton: reduce, op: PeakOfRelativeSquares, of: src, in: measures}, with: as_root}
    examples:
      - {variant: 16s, given: *pair, expect: {pError: 0.5}}
    differences:
      - *complex-rounding
      - when: negative
        variants: [8s, 16s, 32s, 64s, 32f, 64f]
        npp: Divides by the greater value, whatever its sign.
        ours: Divides by the greater magnitude, as for images.
        tolerance: npp-is-wrong

  - op: SignalAverageRelativeError
    doc: Mean relative difference of two signals.
    formula: "`mean abs(src1 − src2) / max(abs(src1), abs(src2))`; two zeros count as 0."
    rounding: Summed in double, in an order that only the length decides.
    tolerance: double-sum
    name: nppsAverageRelativeError_{depth}
    form: [pair, error]
    kernel: {skeleton: reduce, op: SumOfRelativeErrors, of: src, in: measures}
    with: as_mean
    variants: *all
    examples:
      - {variant: 16s, given: *pair, expect: {pError: 0.1875}}
    differences: [*not-summed]
