format: 1
header: nppi_threshold_and_compare_operations
family: compare

forms:
  against_image: {pSrc1: source, pSrc2: source}
  against_constants: {pSrc: source, aConstants: {role: value, each: channel, python: constant}}
  verdicts:
    pDst: {role: destination, type: 8u, layout: C1}
    oSizeROI: roi
  ordering:
    eComparison: {role: value, type: NppCmpOp, refuse: {NPP_NOT_SUPPORTED_MODE_ERROR: [5]}}
  nearness:
    nEpsilon: {role: value, try: [1, 0, 0.5, 30]}

ops:
  - op: Compare
    doc: 255 where a comparison of two images holds for every channel, and otherwise 0.
    formula: "`dst = src1 ⋚ src2 ? 255 : 0`. Nothing holds for NaN."
    form: [against_image, verdicts, ordering]
    kernel: {skeleton: pixels, op: Compare, of: [Ordering, src, channels, computed], over: [source, destination]}
    variants: &variants
      - {depth: [8u, 16u, 16s, 32f], layout: [C1, C3, C4, AC4]}
    examples:
      - variant: 8u_C3R
        given: {pSrc1: [1, 2, 3, 1, 9, 3], pSrc2: [2, 3, 4, 2, 3, 4], eComparison: NPP_CMP_LESS}
        expect: {pDst: [255, 0]}
      - {variant: 32f_C3R, given: {pSrc1: [1, NAN, 3], pSrc2: [2, 3, 4], eComparison: NPP_CMP_LESS}, expect: {pDst: 0}}
    differences: &differences
      - {npp: An unknown comparison succeeds., ours: NPP_NOT_SUPPORTED_MODE_ERROR.}
      - &nan-passes
        variants: [32f_C3R, 32f_C4R, 32f_AC4R]
        npp: A channel that is NaN passes.
        ours: It fails, as in C1.
        when: extremes
        tolerance: npp-is-wrong

  - op: CompareC
    doc: 255 where a comparison with constants holds for every channel, and otherwise 0.
    formula: "`dst = src ⋚ constant ? 255 : 0`"
    form: [against_constants, verdicts, ordering]
    kernel: {skeleton: pixels, op: CompareC, of: [Ordering, src, computed], over: [source, destination]}
    variants: *variants
    examples:
      - {variant: 16s_C1R, given: {pSrc: [-4, -3, 7], aConstants: -3, eComparison: NPP_CMP_GREATER_EQ}, expect: {pDst: [0, 255, 255]}}
    differences: *differences

  - op: CompareEqualEps
    doc: 255 where every channel of two images is within nEpsilon, and otherwise 0.
    formula: "`dst = |src1 − src2| ≤ nEpsilon ? 255 : 0`"
    form: [against_image, verdicts, nearness]
    kernel: {skeleton: pixels, op: Compare, of: [Nearness, src, channels, computed], over: [source, destination]}
    variants: &floats
      - {depth: 32f, layout: [C1, C3, C4, AC4]}
    examples:
      - {variant: C1R, given: {pSrc1: [1, 1], pSrc2: [1.5, 1.75], nEpsilon: 0.5}, expect: {pDst: [255, 0]}}
    differences:
      - *nan-passes

  - op: CompareEqualEpsC
    doc: 255 where every channel is within nEpsilon of its constant, and otherwise 0.
    formula: "`dst = |src − constant| ≤ nEpsilon ? 255 : 0`"
    form: [against_constants, verdicts, nearness]
    kernel: {skeleton: pixels, op: CompareC, of: [Nearness, src, computed], over: [source, destination]}
    variants: *floats
    examples:
      - {variant: C1R, given: {pSrc: [1.5, 1.75], aConstants: 1, nEpsilon: 0.5}, expect: {pDst: [255, 0]}}
    differences:
      - *nan-passes
