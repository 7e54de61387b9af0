format: 1
header: npps_statistics_functions
signal_header: npps_statistics_functions
family: reduction
size_query: "{stem}GetBufferSize_{suffix}"

forms:
  signal_norm:
    pNorm: result
    pDeviceBuffer: scratch

ops:
  - op: SignalNorm_Inf
    doc: Largest magnitude of the elements.
    formula: "`max abs(src)`. NaN does not count."
    rounding: &rounding >-
      Integers are exact until they are scaled, with ties to even, and saturated; a root is rounded before that.
      Floats are computed in double.
    name: nppsNorm_Inf_{depth}_
    form: [one_image, signal_norm]
    kernel: {skeleton: reduce, op: PeakOfDistances, of: src, in: measures}
    variants:
      - &real {depth: [16s32f, 32f, 64f], layout: signal}
      - &scaled {depth: 16s32s, layout: signal, scaled: true}
      - {depth: [32fc32f, 64fc64f], layout: signal, kernel: {skeleton: reduce, op: PeakOfSquares, of: src, in: measures}, with: as_root}
    examples:
      - {variant: 32fc32f, given: {pSrc: [1, 1, -3, 4]}, expect: {pNorm: 5}}
    differences: &complex-rounding
      - {variants: [32fc32f, 64fc64f], npp: Rounds complex magnitudes in another order., ours: Takes one root in double., tolerance: last-places}

  - op: SignalNorm_L1
    doc: Sum of the elements' magnitudes.
    formula: "`Σ abs(src)`"
    rounding: *rounding
    tolerance: double-sum
    name: nppsNorm_L1_{depth}_
    form: [one_image, signal_norm]
    kernel: {skeleton: reduce, op: SumOfDistances, of: src, in: measures}
    variants: &sums
      - *real
      - *scaled
      - &long {depth: 16s64s, layout: signal, scaled: true}
      - &complex {depth: [32fc64f, 64fc64f], layout: signal}
    examples:
      - {variant: 16s64s_Sfs, given: {pSrc: [-32768, 3], nScaleFactor: -1}, expect: {pNorm: 65542}}
    differences: &in-float
      - {variants: [16s32f, 32f, 32fc64f], npp: Computes partly in float., ours: Computes in double., tolerance: summed-in-float}

  - op: SignalNorm_L2
    doc: Root of the sum of the elements' squared magnitudes.
    formula: "`sqrt(Σ abs(src)²)`"
    rounding: *rounding
    tolerance: double-sum
    name: nppsNorm_L2_{depth}_
    form: [one_image, signal_norm]
    kernel: &squares {skeleton: reduce, op: SumOfSquares, of: part, in: measures}
    with: as_root
    variants: [*real, *scaled, *complex]
    examples:
      - {variant: 16s32s_Sfs, given: {pSrc: [3, 9], nScaleFactor: -2}, expect: {pNorm: 36}}
    differences: *in-float

  - op: SignalNorm_L2Sqr
    doc: Sum of the elements' squares.
    formula: "`Σ src²`"
    rounding: &exact Exact until it is scaled, with ties to even, and saturated.
    name: nppsNorm_L2Sqr_{depth}_
    form: [one_image, signal_norm]
    kernel: *squares
    variants: [*long]
    examples:
      - {variant: 16s64s_Sfs, given: {pSrc: [3, 9], nScaleFactor: 2}, expect: {pNorm: 22}}

  - op: SignalNormDiff_Inf
    doc: Largest absolute difference of two signals.
    formula: "`max abs(src1 − src2)`. NaN does not count."
    rounding: *rounding
    name: nppsNormDiff_Inf_{depth}_
    form: [pair, signal_norm]
    kernel: {skeleton: reduce, op: PeakOfDistances, of: [src, src], in: measures}
    variants:
      - *real
      - *scaled
      - {depth: [32fc32f, 64fc64f], layout: signal, kernel: {skeleton: reduce, op: PeakOfSquares, of: [src, src], in: measures}, with: as_root}
    examples:
      - {variant: 16s32f, given: &pair {pSrc1: [9, 4], pSrc2: [6, 8]}, expect: {pNorm: 4}}
    differences: *complex-rounding

  - op: SignalNormDiff_L1
    doc: Sum of the absolute differences of two signals.
    formula: "`Σ abs(src1 − src2)`"
    rounding: *rounding
    tolerance: double-sum
    name: nppsNormDiff_L1_{depth}_
    form: [pair, signal_norm]
    kernel: {skeleton: reduce, op: SumOfDistances, of: [src, src], in: measures}
    variants: *sums
    examples:
      - {variant: 16s32f, given: *pair, expect: {pNorm: 7}}
    differences: *in-float

  - op: SignalNormDiff_L2
    doc: Root of the summed squared differences of two signals.
    formula: "`sqrt(Σ abs(src1 − src2)²)`"
    rounding: *rounding
    tolerance: double-sum
    name: nppsNormDiff_L2_{depth}_
    form: [pair, signal_norm]
    kernel: &squared-differences {skeleton: reduce, op: SumOfSquares, of: [part, part], in: measures}
    with: as_root
    variants: [*real, *scaled, *complex]
    examples:
      - {variant: 32fc64f, given: *pair, expect: {pNorm: 5}}
    differences: *in-float

  - op: SignalNormDiff_L2Sqr
    doc: Sum of the squared differences of two signals.
    formula: "`Σ (src1 − src2)²`"
    rounding: *exact
    name: nppsNormDiff_L2Sqr_{depth}_
    form: [pair, signal_norm]
    kernel: *squared-differences
    variants: [*long]
    examples:
      - {variant: 16s64s_Sfs, given: {pSrc1: [32767], pSrc2: [-32768], nScaleFactor: 0}, expect: {pNorm: 4294836225}}
