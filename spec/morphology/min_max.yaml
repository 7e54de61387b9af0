format: 1
header: nppi_filtering_functions
channels_alike: true

forms:
  rank_window:
    oMaskSize:
      role: value
      type: NppiSize
      refuse: {NPP_SIZE_ERROR: [[0, 3], [3, -1], [2147483647, 1]]}
      python: {name: size, default: 3}
    oAnchor:
      role: value
      type: NppiPoint
      refuse: {NPP_ANCHOR_ERROR: [[-1, 0], [0, 99]]}
      python: {default: null, from: [centre, oMaskSize]}

tolerances:
  either-zero:
    doc: Equal, but for the sign of a zero.
    relative: 1e-300

ops:
  - op: FilterMin
    doc: The least pixel in a rectangle around each.
    formula: &least >
      `dst(x, y) = min src(x + j − anchor.x, y + i − anchor.y)` over the mask's columns `j` and rows `i`.
    rounding: &floats >
      Exact. A NaN takes no part, and -0 is less than 0. The search starts from the type's far
      finite end, which a window of NaNs or of that side's infinities therefore gives.
    family: extremum
    footprint: [window, oMaskSize, oAnchor]
    form: [unary, rank_window]
    kernel: &min-max {job: MinMaxJob, op: Morphology, of: src}
    with: erosion
    variants: &variants
      - {depth: [8u, 16u, 16s, 32f], layout: [C1, C3, C4, AC4]}
    examples:
      - variant: 16s_C1R
        given: {pSrc: [[5, -7, 3, 9], [4, 8, 6, 2]], oSizeROI: [3, 1], oMaskSize: [2, 2], oAnchor: [0, 0]}
        expect: {pDst: [-7, -7, 2]}
      - variant: 32f_C1R
        given: {pSrc: [NAN, 0.0, -0.0, NAN, 2], oSizeROI: [4, 1], oMaskSize: [2, 1], oAnchor: [0, 0]}
        expect: {pDst: [0.0, -0.0, -0.0, 2]}
    differences: &extremum-differences
      - &zeros
        variants: 32f_*
        npp: Of 0 and -0, keeps either.
        ours: Takes -0 as the lesser.
        when: extremes
        tolerance: either-zero
      - &lax-window
        npp: Accepts an anchor outside the mask, and some empty masks.
        ours: Gives -34 for the anchor and -6 for the mask.
    benchmarks:
      - &5x5 {oMaskSize: [5, 5]}
      - {oMaskSize: [3, 3]}
      - &15x15 {oMaskSize: [15, 15]}
      - {variant: 8u_C1R, oMaskSize: [7, 7]}
      - {variant: 8u_C1R, oMaskSize: [9, 9]}
      - {variant: 8u_C1R, oMaskSize: [11, 11]}
      - {variant: 8u_C1R, oMaskSize: [21, 21]}
      - {variant: 8u_C1R, oMaskSize: [31, 31]}

  - op: FilterMinBorder
    doc: The least pixel in a rectangle around each, with a border.
    python: {takes_bool: true}
    formula: *least
    rounding: *floats
    family: extremum
    footprint: [window, oMaskSize, oAnchor]
    form: &bordered [bordered_source, filtered, rank_window, border_type]
    kernel: *min-max
    with: erosion
    variants: *variants
    examples:
      - variant: 8u_C1R
        given: &edge
          pSrc: [5, 7, 3, 9]
          oSrcSize: [4, 1]
          oSrcOffset: [0, 0]
          oMaskSize: [3, 1]
          oAnchor: [2, 0]
          eBorderType: NPP_BORDER_WRAP
        expect: {pDst: [3, 5, 3, 3]}
    differences: &border-differences
      - *zeros
      - *lax-window
      - &replicates
        npp: Gives -9999 for every border but replicate.
        ours: Takes them all.
        when: other border
        tolerance: npp-crashes
    benchmarks: &two-sizes [*5x5, *15x15]

  - op: FilterMax
    doc: The greatest pixel in a rectangle around each.
    formula: &greatest >
      `dst(x, y) = max src(x + j − anchor.x, y + i − anchor.y)` over the mask's columns `j` and rows `i`.
    rounding: *floats
    family: extremum
    footprint: [window, oMaskSize, oAnchor]
    form: [unary, rank_window]
    kernel: *min-max
    with: dilation
    variants: *variants
    examples:
      - variant: 16s_C1R
        given: {pSrc: [[5, -7, 3, 9], [4, 8, 6, 2]], oSizeROI: [3, 1], oMaskSize: [2, 2], oAnchor: [0, 0]}
        expect: {pDst: [8, 8, 9]}
    differences: *extremum-differences
    benchmarks: *two-sizes

  - op: FilterMaxBorder
    doc: The greatest pixel in a rectangle around each, with a border.
    python: {takes_bool: true}
    formula: *greatest
    rounding: *floats
    family: extremum
    footprint: [window, oMaskSize, oAnchor]
    form: *bordered
    kernel: *min-max
    with: dilation
    variants: *variants
    examples:
      - {variant: 8u_C1R, given: *edge, expect: {pDst: [9, 9, 7, 9]}}
    differences: *border-differences
    benchmarks: *two-sizes
