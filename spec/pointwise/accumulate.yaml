format: 1
header: nppi_arithmetic_and_logical_operations
signal_header: npps_arithmetic_and_logical_operations
family: pointwise

forms:
  one_term: {pSrc: source}
  two_factors: {pSrc1: source, pSrc2: source}
  sums:
    pSrcDst: {role: in_place, type: dst}
    oSizeROI: roi
  weight:
    nAlpha: {role: value, type: 32f, try: [0.25, 0.03, 1, -2.7, 0]}

ops:
  - op: AddProduct
    doc: Adds the product of two images or signals to a third.
    formula: "`srcdst = (srcdst + src1 · src2) · 2^-nScaleFactor`, where the mask, if any, is not 0."
    rounding: Real floats round once. Integers are exact, then round to nearest with ties to even, and saturate.
    form: [two_factors, sums]
    kernel: {skeleton: map, op: AddProduct, of: [src, dst]}
    variants:
      - {depth: [8u32f, 16u32f, 32f, 16f], layout: C1, name: &plain "nppi{op}_{depth}_{layout}IR"}
      - depth: [8u32f, 16u32f, 32f]
        layout: C1
        name: &masked "nppi{op}_{depth}_{layout}IMR"
        form: [two_factors, mask, sums]
        kernel: {skeleton: map, op: MaskedAddProduct, of: src}
      - {depth: [16s, 32s, 16s32s], layout: signal, scaled: true}
      - {depth: [32f, 32fc, 64f, 64fc], layout: signal}
    examples:
      - variant: 8u32f_C1IMR
        given: {pSrc1: [2, 3], pSrc2: [4, 5], pMask: [0, 9], pSrcDst: [0.5, 0.5]}
        expect: {pSrcDst: [0.5, 15.5]}
    differences:
      - variants: 32s_Sfs
        npp: Loses the sign when it scales a large product up, and mistakes scale factors above 32.
        ours: Exact.
        when: [scaled-up, nScaleFactor=40]
        tolerance: npp-is-wrong
      - variants: 16s_Sfs
        npp: Rounds the sum to a float first.
        ours: Exact.
        when: scaled-down
        tolerance: one-unit

  - op: AddProductC
    doc: Adds a multiple of one signal to another.
    formula: "`srcdst += src · nValue`"
    rounding: Once.
    form: [one_term, {nValue: value}, sums]
    kernel: {skeleton: map, op: AddProductC}
    variants:
      - {depth: 32f, layout: signal}
    examples:
      - {variant: 32f, given: {pSrc: [2, 3], nValue: 4, pSrcDst: [1, -1]}, expect: {pSrcDst: [9, 11]}}

  - op: AddSquare
    doc: Adds the square of one image to another.
    formula: "`srcdst += src²`, where the mask, if any, is not 0."
    rounding: Once.
    depth: [8u32f, 16u32f, 32f]
    variants:
      - {layout: C1, name: *plain, form: [one_term, sums], kernel: {skeleton: map, op: AddSquare, of: src}}
      - {layout: C1, name: *masked, form: [one_term, mask, sums], kernel: {skeleton: map, op: MaskedAddSquare, of: src}}
    examples:
      - {variant: 16u32f_C1IR, given: {pSrc: [3, 256], pSrcDst: [0.5, 0]}, expect: {pSrcDst: [9.5, 65536]}}

  - op: AddWeighted
    doc: Moves a running mean toward an image.
    formula: "`srcdst = srcdst · (1 − nAlpha) + src · nAlpha`, where the mask, if any, is not 0."
    depth: [8u32f, 16u32f, 32f]
    variants:
      - {layout: C1, name: *plain, form: [one_term, sums, weight], kernel: {skeleton: map, op: AddWeighted, of: src}}
      - layout: C1
        name: *masked
        form: [one_term, mask, sums, weight]
        kernel: {skeleton: map, op: MaskedAddWeighted, of: src}
    examples:
      - {variant: 8u32f_C1IR, given: {pSrc: 100, pSrcDst: 20, nAlpha: 0.25}, expect: {pSrcDst: 40}}
