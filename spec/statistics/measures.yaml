format: 1
header: nppi_statistics_functions
family: reduction
size_query: "{stem}GetBufferHostSize_{suffix}"

forms:
  error:
    pError: {role: result, type: 64f}
    pDeviceBuffer: scratch

ops:
  - op: DotProd
    doc: Dot product of two images, one result a channel.
    formula: "`dp[c] = Σ src1[c] · src2[c]`"
    rounding: An integer sum is exact, and then becomes a double. Floats are multiplied and summed in double.
    tolerance: double-sum
    form: [pair, {aDp: {role: result, each: channel, python: dot_product}}, device_buffer]
    kernel: {skeleton: reduce, op: SumOfProducts, of: [src, src]}
    variants:
      - {depth: [8u64f, 8s64f, 16u64f, 16s64f, 32u64f, 32s64f, 32f64f], layout: [C1, C3, C4, AC4]}
    examples:
      - variant: 32u64f_C4R
        given: {pSrc1: [[1, 2, 3, 4], [5, 6, 7, 8]], pSrc2: [[1, 1, 1, 1], [2, 2, 2, 0]]}
        expect: {aDp: [11, 14, 17, 4]}
      - {variant: 32s64f_C1R, given: {pSrc1: [2147483647, 1, 2147483647], pSrc2: [2147483647, 1, -2147483647]}, expect: {aDp: 1}}

  - op: MaximumError
    doc: Largest absolute difference of two images, over all channels.
    formula: "`max abs(src1 − src2)`. NaN does not count."
    rounding: Exact for real integers, and otherwise in double.
    channels_alike: false
    form: [pair, error]
    with: channels_pooled
    variants:
      - depth: &real [8u, 8s, 16u, 16s, 32u, 32s, 32f, 64f]
        layout: &layouts [C1, C2, C3, C4]
        kernel: {skeleton: reduce, op: PeakOfDistances, of: [src, src]}
      - depth: &complex [16sc, 32sc, 32fc]
        layout: *layouts
        kernel: {skeleton: reduce, op: PeakOfSquares, of: [src, src]}
        with: as_root
    examples:
      - variant: 32u_C4R
        given: &pixels {pSrc1: [0, 10, 100, 8], pSrc2: [0, 20, 75, 8]}
        expect: {pError: 25}
      - {variant: 16sc_C1R, given: {pSrc1: [1, -1], pSrc2: [4, 3]}, expect: {pError: 5}}
    differences:
      - &complex-rounding {variants: "*c_C?R", npp: Rounds complex magnitudes in another order., ours: Takes one root., tolerance: last-places}
      - &all-nan {when: nothing-counts, npp: Gives the lowest double if every difference is NaN., ours: Gives 0., tolerance: npp-is-wrong}

  - op: AverageError
    doc: Mean absolute difference of two images, over all channels.
    formula: "`mean abs(src1 − src2)`"
    rounding: The sum of real integers is exact, and any other is in double. It is divided by the count.
    tolerance: double-sum
    channels_alike: false
    form: [pair, error]
    kernel: {skeleton: reduce, op: SumOfDistances, of: [src, src]}
    with: [channels_pooled, as_mean]
    variants: &error-variants
      - {depth: *real, layout: *layouts}
      - {depth: *complex, layout: *layouts}
    examples:
      - {variant: 32u_C4R, given: *pixels, expect: {pError: 8.75}}

  - op: MaximumRelativeError
    doc: Largest relative difference of two images, over all channels.
    formula: "`max abs(src1 − src2) / max(abs(src1), abs(src2))`; two zeros count as 0, and NaN does not count."
    rounding: One division in double. Complex numbers' squares are divided, and then the root is taken.
    channels_alike: false
    form: [pair, error]
    kernel: {skeleton: reduce, op: PeakOfRelativeErrors, of: src}
    with: channels_pooled
    variants:
      - {depth: *real, layout: *layouts}
      - {depth: *complex, layout: *layouts, kernel: {skeleton: reduce, op: PeakOfRelativeSquares, of: src}, with: as_root}
    examples:
      - {variant: 32u_C4R, given: *pixels, expect: {pError: 0.5}}
      - {variant: 8s_C1R, given: {pSrc1: [-128], pSrc2: [64]}, expect: {pError: 1.5}}
    differences: [*complex-rounding, *all-nan]

  - op: AverageRelativeError
    doc: Mean relative difference of two images, over all channels.
    formula: "`mean abs(src1 − src2) / max(abs(src1), abs(src2))`; two zeros count as 0."
    rounding: Summed in double, in an order that only the ROI's size decides.
    tolerance: double-sum
    channels_alike: false
    form: [pair, error]
    kernel: {skeleton: reduce, op: SumOfRelativeErrors, of: src}
    with: [channels_pooled, as_mean]
    variants: *error-variants
    examples:
      - {variant: 32u_C4R, given: *pixels, expect: {pError: 0.1875}}
