format: 1
header: npps_statistics_functions
signal_header: npps_statistics_functions
family: reduction
size_query: "{stem}GetBufferSize_{suffix}"

forms:
  signal_mean:
    pMean: result
  signal_deviation:
    pStdDev: result

ops:
  - op: SignalSum
    doc: Sum of the elements.
    formula: "`Σ src`"
    rounding: Integers are summed exactly, scaled with ties to even, and saturated. Floats are summed in double.
    tolerance: double-sum
    name: nppsSum_{depth}_
    form: [one_image, {pSum: result}, device_buffer]
    kernel: &sum {skeleton: reduce, op: SumOfValues, of: part, in: measures}
    variants:
      - &floats {depth: [32f, 64f, 32fc, 64fc], layout: signal}
      - {depth: [16s, 16s32s, 32s, 16sc, 16sc32sc], layout: signal, scaled: true}
    examples:
      - {variant: 16s_Sfs, given: {pSrc: [32767, 32767, 4], nScaleFactor: 2}, expect: {pSum: 16384}}
      - {variant: 32fc, given: {pSrc: [1, 2, 3, -5]}, expect: {pSum: [4, -3]}}

  - op: SignalMean
    doc: Mean of the elements.
    formula: "`Σ src / n`"
    rounding: An integer mean is rounded, and then scaled and rounded again, both with ties to even.
    tolerance: double-sum
    name: nppsMean_{depth}_
    form: [one_image, signal_mean, device_buffer]
    kernel: *sum
    with: as_mean
    variants:
      - *floats
      - {depth: [16s, 32s, 16sc], layout: signal, scaled: true}
    examples:
      - {variant: 16s_Sfs, given: {pSrc: [3, 4], nScaleFactor: -1}, expect: {pMean: 8}}
    differences:
      - &in-float {variants: [32f, 32fc], npp: Sums in float., ours: Sums in double., tolerance: summed-in-float}

  - op: SignalStdDev
    doc: Sample standard deviation of the elements.
    formula: &sample "`deviation = sqrt(Σ (src − mean)² / (n − 1))`. A length of 1 is refused."
    rounding: &deviation >-
      Floats are summed in double as distances from one of the elements. For integers the mean is rounded first, and the
      root is truncated and then scaled with ties to even.
    tolerance: double-deviation
    name: nppsStdDev_{depth}_
    form: [one_image, signal_deviation, device_buffer]
    kernel: &moments {skeleton: reduce, op: MeanAndDeviation, of: src, in: moments}
    with: as_deviation
    variants: &deviations
      - {depth: [32f, 64f], layout: signal}
      - {depth: [16s, 16s32s], layout: signal, scaled: true}
    examples:
      - {variant: 64f, given: {pSrc: [999999999999998, 1000000000000000, 1000000000000002]}, expect: {pStdDev: 2}}
      - {variant: 16s32s_Sfs, given: {pSrc: [0, 5], nScaleFactor: 0}, expect: {pStdDev: 3}}
    differences:
      - &one-in-float {variants: 32f, npp: Sums in float., ours: Sums in double., tolerance: summed-in-float}

  - op: SignalMeanStdDev
    doc: Mean and sample standard deviation of the elements.
    formula: *sample
    rounding: *deviation
    tolerance: double-deviation
    name: nppsMeanStdDev_{depth}_
    form: [one_image, signal_mean, signal_deviation, device_buffer]
    kernel: *moments
    variants: *deviations
    examples:
      - {variant: 32f, given: {pSrc: [1, 4, 7]}, expect: {pMean: 4, pStdDev: 3}}
    differences: [*one-in-float]

  - op: SumLn
    doc: Sum of the elements' natural logarithms.
    signal_header: npps_arithmetic_and_logical_operations
    formula: "`Σ ln src`. A zero makes it −∞, and a negative element NaN."
    rounding: The logarithm of the product, which is kept in double with an exponent that cannot overflow.
    tolerance: double-sum
    computes: {layout: signal}
    form: [one_image, {pDst: result}, device_buffer]
    kernel: {skeleton: reduce, op: SumOfLogarithms, of: src, in: moments}
    variants:
      - {depth: [16s32f, 32f, 32f64f, 64f], layout: signal}
    examples:
      - {variant: 64f, given: {pSrc: [8, 0.125]}, expect: {pDst: 0}}
      - {variant: 16s32f, given: {pSrc: [8, 0]}, expect: {pDst: -INFINITY}}
      - {variant: 32f, given: {pSrc: [-1, -1]}, expect: {pDst: NAN}}
    differences:
      - {variants: [16s32f, 32f], npp: Sums in float., ours: Works in double., tolerance: summed-in-float}
