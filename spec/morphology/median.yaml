format: 1
header: nppi_filtering_functions
channels_alike: true

forms:
  median_scratch:
    pBuffer: {role: scratch, optional: true}
  median_query:
    oSizeROI: roi
    oMaskSize: {role: value, type: NppiSize}
    nBufferSize: {role: output, type: 32u}

tolerances:
  npp-needs-much:
    doc: NPP is never called, as it asks for hundreds of megabytes of scratch. A naive reference judges these cases.
    compared: false
    called: false

ops:
  - op: FilterMedian
    doc: The median of a rectangle around each pixel.
    formula: &median >
      `dst(x, y) = median src(x + j − anchor.x, y + i − anchor.y)` over the mask's columns `j` and
      rows `i`. It needs no scratch: the size query gives 1, and `pBuffer` may be null.
    rounding: &middle >
      An even count gives the mean of the middle two. If that of integers ends in a half, it goes
      down where the odd one is positive, and else up. Floats sort with -0 before 0, and a NaN past
      the infinity of its sign.
    family: median
    footprint: [window, oMaskSize, oAnchor]
    form: [unary, rank_window, median_scratch]
    kernel: &median-kernel {job: MedianJob, op: Median, of: src}
    size_query: {name: "nppi{op}GetBufferSize_{depth}_{layout}R", form: median_query}
    variants: &variants
      - {depth: [8u, 16u, 16s, 32f], layout: [C1, C3, C4, AC4]}
    examples:
      - variant: 8u_C1R
        given: {pSrc: [1, 255, 3, 4, 0], oSizeROI: [3, 1], oMaskSize: [3, 1], oAnchor: [0, 0]}
        expect: {pDst: [3, 4, 3]}
      - variant: 16s_C1R
        given: {pSrc: [1, 4, -7, -2, 5], oSizeROI: [4, 1], oMaskSize: [2, 1], oAnchor: [0, 0]}
        expect: {pDst: [2, -1, -4, 1]}
    differences:
      - &unordered
        variants: 32f_*
        npp: A NaN upsets the order of the other pixels, and 0 and -0 have none.
        ours: All floats are ordered.
        when: extremes
        tolerance: npp-is-wrong
      - &repeats
        variants: 16s_*
        npp: With most masks past 3×3, but not 5×5, gets some medians wrong where a window repeats a value.
        ours: Follows the formula.
        when: repeats in a large mask
        tolerance: npp-is-wrong
      - &much-scratch
        npp: A large mask needs 64 KiB of scratch for each of its bytes.
        ours: Needs none.
        when: vast mask
        tolerance: npp-needs-much
      - &lax-window
        npp: Accepts an anchor outside the mask, and some empty masks.
        ours: Gives -34 for the anchor and -6 for the mask.
    benchmarks:
      - &5x5 {oMaskSize: [5, 5]}
      - {oMaskSize: [3, 3]}
      - {oMaskSize: [7, 7]}
      - {variant: C1R, oMaskSize: [15, 15]}
      - {variant: C1R, oMaskSize: [3, 1]}
      - {variant: 8u_C1R, oMaskSize: [9, 9]}
      - {variant: 8u_C1R, oMaskSize: [11, 11]}
      - {variant: 8u_C1R, oMaskSize: [21, 21]}
      - {variant: 8u_C1R, oMaskSize: [31, 31]}

  - op: FilterMedianBorder
    doc: The median of a rectangle around each pixel, with a border.
    python: {takes_bool: true}
    formula: *median
    rounding: *middle
    family: median
    footprint: [window, oMaskSize, oAnchor]
    form: [bordered_source, filtered, rank_window, median_scratch, border_type]
    kernel: *median-kernel
    legacy: false
    size_query: {name: "nppi{op}GetBufferSize_{depth}_{layout}R", form: [median_query, border_type]}
    variants: *variants
    examples:
      - variant: 8u_C1R
        given:
          pSrc: [5, 7, 3, 9]
          oSrcSize: [4, 1]
          oSrcOffset: [0, 0]
          oMaskSize: [3, 1]
          oAnchor: [2, 0]
          eBorderType: NPP_BORDER_WRAP
        expect: {pDst: [5, 7, 5, 7]}
    differences:
      - *unordered
      - *repeats
      - *much-scratch
      - *lax-window
      - npp: Gives -9999 for every border but replicate.
        ours: Takes them all.
        when: other border
        tolerance: npp-crashes
    benchmarks: [*5x5]
