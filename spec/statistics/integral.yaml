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
    form: &sums
      pSrc: source
      pDst: {role: destination, extent: table}
      oROI: roi
      nVal: {role: value, type: dst, try: [0, 10, -7], python: {name: start, default: 0, from: first_sum}}
    kernel: &sum-job {job: IntegralJob, op: Integral, of: dst}
    variants:
      - {depth: 8u32s, layout: C1}
      - {depth: 8u32f, layout: C1, python: {is_last_choice: true}}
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
    form: &squares
      pSrc: source
      pDst: {role: destination, extent: table}
      pSqr: {role: destination, type: last, extent: table, python: squares}
      oSrcROI: roi
      nVal: {role: value, type: dst, try: [0, 10, -7], python: {name: start, default: 0, from: first_sum}}
      nValSqr: {role: value, type: last, try: [0, 100], python: {name: squares_start, default: 0, from: first_square}}
    kernel: &square-job {job: IntegralJob, op: SqrIntegral, of: [dst, last]}
    variants:
      - {depth: [8u32s, 8u32s64f], layout: C1}
      - {depth: 8u32f64f, layout: C1, python: {is_last_choice: true}}
    examples:
      - variant: "*"
        given: {pSrc: [[1, 2, 3], [4, 5, 6]], nVal: 10, nValSqr: 100}
        expect:
          pDst: [[10, 10, 10, 10], [10, 11, 13, 16], [10, 15, 22, 31]]
          pSqr: [[100, 100, 100, 100], [100, 101, 105, 114], [100, 117, 146, 191]]
    differences:
      - *float-drift

  - op: WideIntegral
    doc: Integral in doubles, for an image whose sum may pass 32 bits.
    formula: As Integral.
    rounding: &wide Exact. Python takes it where an int32 table could wrap round.
    header: pixmill
    name: pixmillIntegral_{depth}_{layout}R
    family: integral
    form: *sums
    kernel: *sum-job
    variants: &wide-variants
      - {depth: 8u64f, layout: C1}

  - op: WideSqrIntegral
    doc: SqrIntegral in doubles, for an image whose sum may pass 32 bits.
    formula: As SqrIntegral.
    rounding: *wide
    header: pixmill
    name: pixmillSqrIntegral_{depth}_{layout}R
    family: integral
    form: *squares
    kernel: *square-job
    variants: *wide-variants
