format: 1
header: nppi_statistics_functions
signal_header: npps_statistics_functions
family: reduction
size_query: "{stem}GetBufferSize_{suffix}"

forms:
  counts_in_range:
    aCounts: {role: result, type: int, each: channel}
    aLowerBound: {role: value, each: channel, const: false, python: lower}
    aUpperBound: {role: value, each: channel, const: false, python: upper}
    pDeviceBuffer: scratch

ops:
  - op: CountInRange
    doc: Number of pixels between two bounds, one result a channel.
    formula: Counts `lower ≤ src[c] ≤ upper`, which NaN is not. A lower bound above the upper is refused.
    rounding: Saturates at the largest int.
    form: [one_image, counts_in_range]
    size_query: "{stem}GetBufferHostSize_{suffix}"
    kernel: &count {skeleton: reduce, op: CountInRange, of: src}
    variants:
      - {depth: [8u, 32f], layout: [C1, C3, AC4]}
    examples:
      - {variant: 8u_C1R, given: {pSrc: [1, 2, 5, 7, 8], aLowerBound: 2, aUpperBound: 7}, expect: {aCounts: 3}}
    differences:
      - variants: 8u_*
        when: long-row
        npp: "Loses multiples of 256 in a very long row: of 15,960 pixels in range among 17,000, it counts 7,768."
        ours: Counts them all.
        tolerance: npp-is-wrong

  - op: SignalCountInRange
    doc: Number of elements strictly between two bounds.
    formula: Counts `lower < src < upper`. Unlike an image's, the bounds are left out.
    rounding: Saturates at the largest int.
    name: nppsCountInRange_{depth}
    form: [one_image, counts_in_range]
    kernel: *count
    variants:
      - {depth: 32s, layout: signal}
    examples:
      - {variant: 32s, given: {pSrc: [1, 2, 5, 7, 8], aLowerBound: 2, aUpperBound: 7}, expect: {aCounts: 1}}
      - {variant: 32s, given: {pSrc: [1, 5], aLowerBound: 2147483647, aUpperBound: -2147483648}, expect: {aCounts: 0}}

  - op: ZeroCrossing
    doc: Number of changes of sign between neighbours.
    formula: >-
      `nppZCR` counts neighbours of opposite sign. `nppZCXor` counts those of which just one is negative. `nppZCC` sums
      `abs(sign(a) − sign(b)) / 2`, so a step to or from zero is a half. NaN is taken as zero.
    rounding: The count is exact, and then becomes a float.
    computes: {layout: signal}
    form:
      - one_image
      - pValZC: {role: result, type: 32f}
        tZCType: {role: value, type: NppsZCType, refuse: {NPP_ZC_MODE_NOT_SUPPORTED_ERROR: [3]}, python: method}
      - device_buffer
    kernel: {skeleton: reduce, op: ZeroCrossings, of: src}
    variants:
      - {depth: [16s32f, 32f], layout: signal}
    examples:
      - {variant: 16s32f, given: {pSrc: &wave [1, -1, 0, 2, 0], tZCType: nppZCR}, expect: {pValZC: 1}}
      - {variant: 16s32f, given: {pSrc: *wave, tZCType: nppZCXor}, expect: {pValZC: 2}}
      - {variant: 16s32f, given: {pSrc: *wave, tZCType: nppZCC}, expect: {pValZC: 2.5}}
