format: 1
header: nppi_arithmetic_and_logical_operations

ops:
  - op: Abs
    doc: Absolute value, saturated.
    formula: "`dst = src < 0 ? -src : src`, so -0.0 and NaN keep their bits."
    rounding: -32768 saturates to 32767.
    form: unary
    kernel: {skeleton: map, op: Abs, of: src}
    variants:
      - {depth: [16s, 32f], layout: [C1, C3, C4, AC4], place: [out, in]}
    examples:
      - {variant: 16s_C1R, given: {pSrc: [-32768, -5, 0, 7]}, expect: {pDst: [32767, 5, 0, 7]}}
      - {variant: 32f_C1R, given: {pSrc: [-1.5, -0.0]}, expect: {pDst: [1.5, -0.0]}}
      - variant: 16s_AC4IR
        given: {pSrcDst: [-1, -2, -3, -4]}
        expect: {pSrcDst: [1, 2, 3, -4]}
    differences:
      - {npp: "Fails with -1000 on 600,000 rows.", ours: Works at any height.}
