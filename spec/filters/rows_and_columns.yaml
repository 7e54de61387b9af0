format: 1
header: nppi_filtering_functions
family: row_or_column

forms:
  line_taps:
    pKernel: {role: table, type: tap, sized_by: nMaskSize}
    nMaskSize: {role: value, type: 32s, refuse: {NPP_OUT_OFF_RANGE_ERROR: [0, -1]}}
    nAnchor:
      role: value
      type: 32s
      refuse: {NPP_OUT_OFF_RANGE_ERROR: [-1, 99]}
      python: {default: null, from: [centre, nMaskSize]}

ops:
  - op: FilterRow
    doc: Convolution along each row; integer taps come with a divisor.
    formula: "`dst(x, y) = Σ K[j] · src(x + anchor − j, y) / divisor`."
    rounding: As Filter for integer taps, and as Filter32f for float ones.
    footprint: [row_mask, nMaskSize, nAnchor]
    kernel: &convolve {skeleton: stencil, op: Convolve, of: [src, dst], in: convolution}
    with: along_row
    depth: [8u, 16u, 16s]
    types: {tap: 32f}
    form: [unary, line_taps]
    variants:
      - {layout: &all [C1, C3, C4, AC4], types: {tap: 32s}, form: [unary, line_taps, divisor]}
      - {layout: *all, name: "nppi{op}32f_{depth}_{layout}R"}
      - {layout: *all, depth: 32f}
      - {layout: C1, depth: 64f, types: {tap: 64f}}
      - &integer-border
        layout: *all
        types: {tap: 32s}
        name: &border nppi{op}Border_{depth}_{layout}R
        form: [bordered_source, filtered, line_taps, divisor, border_type]
      - &float-tap-border
        layout: *all
        name: nppi{op}Border32f_{depth}_{layout}R
        form: &bordered [bordered_source, filtered, line_taps, border_type]
      - &float-border {layout: *all, depth: 32f, name: *border, form: *bordered}
    examples:
      - variant: FilterRow_8u_C1R
        given: {pSrc: [10, 20, 41, 255], oSizeROI: [3, 1], pKernel: [2, 1], nMaskSize: 2, nAnchor: 1, nDivisor: 2}
        expect: {pDst: [25, 51, 255]}
    differences:
      - &unsigned-taps
        variants: ["Filter*[wnr]_8u_*C4R"]
        npp: A negative tap saturates the result.
        ours: Follows the formula.
        when: negative taps
        tolerance: npp-is-wrong
      - variants: [8u_C1R, 8u_C3R, 32f_C1R]
        npp: With 3, 5 or 7 taps, an anchor that is not the middle one may give pixels that contradict the formula.
        ours: Follows the formula.
        when: short and off centre
        tolerance: npp-is-wrong
      - &repeated-edges
        variants: ["Filter*[wn]_32f_C1R"]
        npp: With 3, 5 or 7 taps and no border type, repeats the ROI's edge pixels.
        ours: Reads the source around the ROI.
        when: short
        tolerance: npp-is-wrong
      - &other-order
        variants: ["Filter*Border_32f_C1R", "Filter*32f_*_C1R", "Filter*32f_8u_C3R"]
        npp: Adds 3, 5 or 7 taps in another order.
        ours: Uses the order of every other size and variant.
        when: short
        tolerance: float-sum
      - &double-order
        variants: 64f_C1R
        npp: Adds the taps in the mask's order.
        ours: Adds them in the source's order.
        tolerance: double-sum
      - &double-infinity
        variants: 64f_C1R
        npp: An infinite sum becomes the largest finite double, unlike in 32f.
        ours: It stays infinite.
        when: extremes
        tolerance: npp-is-wrong
      - &wide-sums
        npp: A sum past 32 bits wraps round.
        ours: The sum is exact.
        when: huge taps
        tolerance: npp-is-wrong
      - &any-anchor
        npp: Accepts a negative anchor and, with a border, any size and anchor.
        ours: Gives -11.
    benchmarks: &lengths [{nMaskSize: 5}, {nMaskSize: 3}, {nMaskSize: 9}, {nMaskSize: 15}]

  - op: FilterColumn
    doc: Convolution along each column; integer taps come with a divisor.
    formula: "`dst(x, y) = Σ K[j] · src(x, y + anchor − j) / divisor`."
    rounding: As Filter for integer taps, and as Filter32f for float ones.
    footprint: [column_mask, nMaskSize, nAnchor]
    kernel: *convolve
    with: along_column
    depth: [8u, 16u, 16s]
    types: {tap: 32f}
    form: [unary, line_taps]
    variants:
      - {layout: *all, types: {tap: 32s}, form: [unary, line_taps, divisor]}
      - {layout: *all, name: "nppi{op}32f_{depth}_{layout}R"}
      - {layout: *all, depth: 32f}
      - {layout: C1, depth: 64f, types: {tap: 64f}}
      - *integer-border
      - *float-tap-border
      - *float-border
    examples:
      - variant: FilterColumn32f_16s_C1R
        given: {pSrc: [[-10], [21], [3]], oSizeROI: [1, 2], pKernel: [0.5, 2], nMaskSize: 2, nAnchor: 1}
        expect: {pDst: [[-9], [43]]}
    differences:
      [*unsigned-taps, *repeated-edges, *other-order, *double-order, *double-infinity, *wide-sums, *any-anchor]
    benchmarks: *lengths

conventions:
  short_lines_stop_at_roi:
    doc: 3, 5 or 7 taps repeat the ROI's edge, and read nothing outside it. libpixmill reads the source around the ROI.
    functions: [nppiFilterRow_32f_C1R, nppiFilterColumn_32f_C1R]
    editions: ["12.0", "12.4", "13.0", "13.2"]
    lifts: short
    differences:
      - npp: Adds 3, 5 or 7 taps in another order.
        ours: Uses the order of every other size and variant.
        when: short
        tolerance: float-sum
