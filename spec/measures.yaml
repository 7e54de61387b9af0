format: 1
header: nppi_statistics_functions

forms:
  pair:
    pSrc1: source
    pSrc2: source
    oSizeROI: roi
  error:
    pError: {role: result, type: 64f}
    pDeviceBuffer: scratch

ops:
  - op: DotProd
    doc: Dot product of two images, one result a channel.
    formula: "`dp[c] = Σ src1[c] · src2[c]`"
    rounding: The sum is exact, and then becomes a double.
    tolerance: double-sum
    form: [pair, {aDp: {role: result, each: channel}, pDeviceBuffer: scratch}]
    size_query: &query nppi{op}GetBufferHostSize_{depth}_{layout}R
    kernel: {skeleton: reduce, op: DotProduct, of: [src, channels, computed]}
    variants:
      - {depth: 32u64f, layout: [C4, AC4]}
    examples:
      - variant: 32u64f_C4R
        given: {pSrc1: [[1, 2, 3, 4], [5, 6, 7, 8]], pSrc2: [[1, 1, 1, 1], [2, 2, 2, 0]]}
        expect: {aDp: [11, 14, 17, 4]}

  - op: MaximumError
    doc: Largest absolute difference of two images, over all channels.
    formula: "`max abs(src1 − src2)`"
    rounding: Exact.
    form: [pair, error]
    size_query: *query
    kernel: {skeleton: reduce, op: MaximumError, of: [src, channels]}
    variants: &error-variants
      - {depth: 32u, layout: C4}
    examples:
      - variant: 32u_C4R
        given: &pixels {pSrc1: [0, 10, 100, 8], pSrc2: [0, 20, 75, 8]}
        expect: {pError: 25}

  - op: AverageError
    doc: Mean absolute difference of two images, over all channels.
    formula: "`mean abs(src1 − src2)`"
    rounding: The sum is exact; it becomes a double and is divided by the count.
    form: [pair, error]
    size_query: *query
    kernel: {skeleton: reduce, op: AverageError, of: [src, channels]}
    variants: *error-variants
    examples:
      - {variant: 32u_C4R, given: *pixels, expect: {pError: 8.75}}

  - op: MaximumRelativeError
    doc: Largest relative difference of two images, over all channels.
    formula: "`max abs(src1 − src2) / max(src1, src2)`; two zeros count as 0."
    rounding: One division in double.
    form: [pair, error]
    size_query: *query
    kernel: {skeleton: reduce, op: MaximumRelativeError, of: [src, channels]}
    variants: *error-variants
    examples:
      - {variant: 32u_C4R, given: *pixels, expect: {pError: 0.5}}

  - op: AverageRelativeError
    doc: Mean relative difference of two images, over all channels.
    formula: "`mean abs(src1 − src2) / max(src1, src2)`; two zeros count as 0."
    rounding: Summed in double, in an order that only the ROI's size decides.
    tolerance: double-sum
    form: [pair, error]
    size_query: *query
    kernel: {skeleton: reduce, op: AverageRelativeError, of: [src, channels]}
    variants: *error-variants
    examples:
      - {variant: 32u_C4R, given: *pixels, expect: {pError: 0.1875}}
