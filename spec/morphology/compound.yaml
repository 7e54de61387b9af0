format: 1
header: nppi_morphological_operations
channels_alike: true
family: extremum

forms:
  int_size_query:
    oSizeROI: roi
    hpBufferSize: {role: output, type: int}

ops:
  - op: MorphOpenBorder
    doc: Erosion and then dilation, which removes bright details smaller than the mask.
    python: {takes_bool: true}
    formula: >
      `dst = dilate(erode(src))`, with one mask and anchor. The second pass takes the ROI for the
      whole image: it has the same border there, or replicates if there is none.
    rounding: Exact, as Dilate and Erode are.
    footprint: &two-passes [[window, oMaskSize, oAnchor], [window, oMaskSize, oAnchor]]
    form: &compound [bordered_source, filtered, flat_mask, rank_window, {pBuffer: scratch}, border_type]
    kernel: &min-max {job: MinMaxJob, op: Morphology, of: src, in: min_max}
    with: opening
    size_query: &query
      name: nppiMorphGetBufferSize_{depth}_{layout}R
      form: int_size_query
      kernel: {host: morph_scratch_size, of: [src, channels], in: min_max}
    variants: &variants
      - {depth: [8u, 32f], layout: [C1, C3, C4]}
      - {depth: [16u, 16s], layout: C1}
    examples:
      - variant: 8u_C1R
        given: &peak-and-pit
          pSrc: [5, 5, 9, 5, 5, 5, 2, 5, 5]
          oSrcSize: [9, 1]
          oSrcOffset: [0, 0]
          pMask: [1, 1, 1]
          oMaskSize: [3, 1]
          oAnchor: [1, 0]
          eBorderType: NPP_BORDER_REPLICATE
        expect: {pDst: [5, 5, 5, 5, 5, 5, 2, 5, 5]}
    differences: &differences
      - &zeros
        variants: 32f_*
        npp: Of 0 and -0, keeps either.
        ours: Takes -0 as the lesser.
        when: extremes
        tolerance: either-zero
      - &stale
        variants: 8u_*
        npp: With a 3×3 mask, reads stale scratch at the right and bottom of an ROI that is part of the image.
        ours: Repeats the first pass's edge, as for every other mask.
        when: 3x3 in part of the image
        tolerance: npp-is-wrong
      - &lax-window
        npp: Accepts an empty mask, or an anchor outside it.
        ours: Gives -6 for the mask and -34 for the anchor.
      - &replicates
        npp: Gives -9999 for every border but replicate.
        ours: Takes them all.
        when: other border
        tolerance: npp-crashes
      - &query-range
        npp: The size query gives -6 for an empty ROI, and wraps round past 2 GiB.
        ours: It succeeds for the first, and gives -6 for the second.
    benchmarks: &5x5 {oMaskSize: [5, 5]}

  - op: MorphCloseBorder
    doc: Dilation and then erosion, which fills dark details smaller than the mask.
    python: {takes_bool: true}
    formula: "`dst = erode(dilate(src))`, with the borders of MorphOpenBorder."
    rounding: Exact, as Dilate and Erode are.
    footprint: *two-passes
    form: *compound
    kernel: *min-max
    with: closing
    size_query: *query
    variants: *variants
    examples:
      - {variant: 8u_C1R, given: *peak-and-pit, expect: {pDst: [5, 5, 9, 5, 5, 5, 5, 5, 5]}}
    differences: *differences
    benchmarks: *5x5

  - op: MorphTopHatBorder
    doc: The bright details that an opening removes.
    python: {takes_bool: true}
    formula: "`dst = src − open(src)`. The ROI must lie in the image."
    rounding: Integers saturate.
    footprint: *two-passes
    form: *compound
    kernel: *min-max
    with: top_hat
    size_query: *query
    variants: *variants
    examples:
      - {variant: 8u_C1R, given: *peak-and-pit, expect: {pDst: [0, 0, 4, 0, 0, 0, 0, 0, 0]}}
    differences: &hat-differences
      - variants: [8u_*, 16*]
        npp: A difference wraps round, as with a lopsided mask or with signed pixels far apart.
        ours: It saturates.
        when: may overflow
        tolerance: npp-is-wrong
      - *zeros
      - *stale
      - *lax-window
      - *replicates
      - *query-range
    benchmarks: *5x5

  - op: MorphBlackHatBorder
    doc: The dark details that a closing fills.
    python: {takes_bool: true}
    formula: "`dst = close(src) − src`. The ROI must lie in the image."
    rounding: Integers saturate.
    footprint: *two-passes
    form: *compound
    kernel: *min-max
    with: black_hat
    size_query: *query
    variants: *variants
    examples:
      - {variant: 8u_C1R, given: *peak-and-pit, expect: {pDst: [0, 0, 0, 0, 0, 0, 3, 0, 0]}}
    differences: *hat-differences
    benchmarks: *5x5

  - op: MorphGradientBorder
    doc: The range of the pixels under a mask.
    python: {takes_bool: true}
    formula: "`dst = dilate(src) − erode(src)`"
    rounding: Integers saturate.
    footprint: [window, oMaskSize, oAnchor]
    form: *compound
    kernel: *min-max
    with: morph_gradient
    size_query: *query
    variants: *variants
    examples:
      - {variant: 8u_C1R, given: *peak-and-pit, expect: {pDst: [0, 4, 4, 4, 0, 3, 3, 3, 0]}}
      - {variant: 32f_C1R, given: *peak-and-pit, expect: {pDst: [0, 4, 4, 4, 0, 3, 3, 3, 0]}}
    differences:
      - npp: Computes the black hat.
        ours: Computes the gradient.
        tolerance: npp-is-wrong
      - *lax-window
      - *replicates
      - *query-range
    benchmarks: *5x5
