format: 1
header: nppi_statistics_functions

ops:
  - op: Integral
    doc: Summed-area table, one row and one column larger than the ROI.
    formula: "`dst(x, y) = val + Σ src(i, j)` over `i < x` and `j < y`."
    rounding: >
      32s wraps round, so differences of entries stay right. 32f is the exact sum, rounded once,
      and takes at most 2^24 rows.
    family: integral
    computes: {layout: C1}
    form:
      pSrc: source
      pDst: {role: destination, extent: table}
      oROI: roi
      nVal: {role: value, type: dst, try: [0, 10, -7], python: {name: start, default: 0}}
    kernel: {job: IntegralJob, op: Integral, of: dst}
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
    computes: {layout: C1}
    form:
      pSrc: source
      pDst: {role: destination, extent: table}
      pSqr: {role: destination, type: last, extent: table, python: squares}
      oSrcROI: roi
      nVal: {role: value, type: dst, try: [0, 10, -7], python: {name: start, default: 0}}
      nValSqr: {role: value, type: last, try: [0, 100], python: {name: squares_start, default: 0}}
    kernel: {job: IntegralJob, op: SqrIntegral, of: [dst, last]}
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
