format: 1
header: nppi_statistics_functions

forms:
  deviation:
    pSrc: {role: source, extent: [rectangle, oRect]}
    pSqr: {role: source, type: sqr, extent: [rectangle, oRect]}
    pDst: destination
    oSizeROI: roi
    oRect:
      role: value
      type: NppiRect
      refuse: {NPP_SIZE_ERROR: [[0, 0, 0, 3], [0, 0, 3, -1], [-1, 0, 3, 3], [0, -1, 3, 3]]}

ops:
  - op: Integral
    doc: Summed-area table, one row and one column larger than the ROI.
    formula: "`dst(x, y) = val + Σ src(i, j)` over `i < x` and `j < y`."
    rounding: >
      32s wraps round, so differences of entries stay right. 32f is the exact sum, rounded once,
      and takes at most 2^24 rows.
    family: integral
    form:
      pSrc: source
      pDst: {role: destination, extent: table}
      oROI: roi
      nVal: {role: value, type: dst, try: [0, 10, -7]}
    kernel: {skeleton: scan, op: Integral, of: dst}
    variants:
      - {depth: [8u32s, 8u32f], layout: C1}
    examples:
      - variant: "*"
        given: {pSrc: [[1, 2, 3], [4, 5, 6]], nVal: 10}
        expect: {pDst: [[10, 10, 10, 10], [10, 11, 13, 16], [10, 15, 22, 31]]}
    differences:
      - &float-drift
        variants: 8u32f*
        npp: Rounds at every addition once sums pass 2^24; off by up to 171 on random 3840×2160.
        ours: Rounds once.

  - op: SqrIntegral
    doc: Summed-area tables of the pixels and of their squares.
    formula: "`dst` as for Integral; `sqr(x, y) = valSqr + Σ src(i, j)²` over `i < x` and `j < y`."
    rounding: As for Integral; 64f is the exact sum, rounded once.
    family: integral
    form:
      pSrc: source
      pDst: {role: destination, extent: table}
      pSqr: {role: destination, type: last, extent: table}
      oSrcROI: roi
      nVal: {role: value, type: dst, try: [0, 10, -7]}
      nValSqr: {role: value, type: last, try: [0, 100]}
    kernel: {skeleton: scan, op: SqrIntegral, of: [dst, last]}
    variants:
      - {depth: [8u32s, 8u32s64f, 8u32f64f], layout: C1}
    examples:
      - variant: "*"
        given: {pSrc: [[1, 2, 3], [4, 5, 6]], nVal: 10, nValSqr: 100}
        expect:
          pDst: [[10, 10, 10, 10], [10, 11, 13, 16], [10, 15, 22, 31]]
          pSqr: [[100, 100, 100, 100], [100, 101, 105, 114], [100, 117, 146, 191]]
    differences:
      - *float-drift

  - op: RectStdDev
    doc: Standard deviation of a sliding rectangle, from the two summed-area tables.
    formula: >
      `dst = sqrt(max(0, (Q·N − S²) / N²))`, where `S` and `Q` are the tables' sums over the rectangle
      moved to the pixel, and `N` is its area. The tables extend `rect.x + rect.width` columns and
      `rect.y + rect.height` rows past the ROI.
    rounding: >
      Computed in double. The 32s form truncates, then scales by `2^−nScaleFactor` with ties to even,
      and saturates.
    family: deviation
    kernel: {skeleton: corners, op: RectStdDev, of: [src, sqr, dst]}
    variants:
      - {depth: [32f, 32s32f], layout: C1, types: {sqr: 64f}, form: deviation}
      - depth: 32s
        layout: C1
        types: {sqr: 32s}
        form: [deviation, scaled]
        name: nppi{op}_{depth}_{layout}RSfs
    examples:
      # The pixels 10 and 145 deviate by 67.5.
      - variant: 32f_C1R
        given:
          pSrc: &sums [[0, 0, 0], [0, 10, 155]]
          pSqr: &squares [[0, 0, 0], [0, 100, 21125]]
          oSizeROI: [1, 1]
          oRect: [0, 0, 2, 1]
        expect: {pDst: 67.5}
      - variant: 32s_C1RSfs
        given: {pSrc: *sums, pSqr: *squares, oSizeROI: [1, 1], oRect: [0, 0, 2, 1], nScaleFactor: 1}
        expect: {pDst: 34}
      - variant: 32s_C1RSfs
        given: {pSrc: *sums, pSqr: *squares, oSizeROI: [1, 1], oRect: [0, 0, 2, 1], nScaleFactor: -2}
        expect: {pDst: 268}
    benchmarks:
      - {oRect: [0, 0, 5, 5]}
