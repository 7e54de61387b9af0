format: 1
header: nppi_filtering_functions
family: blur

forms:
  line_window:
    nMaskSize: {role: value, type: 32s, refuse: {NPP_MASK_SIZE_ERROR: [0, -1]}, python: {name: size, default: 3}}
    nAnchor:
      role: value
      type: 32s
      refuse: {NPP_ANCHOR_ERROR: [-1, 99]}
      python: {default: null, from: [centre, nMaskSize]}

ops:
  - op: SumWindowRow
    doc: The sum of a run of pixels in a row.
    formula: "`dst(x, y) = Σ src(x − anchor + j, y)`. FilterRow reaches the other way."
    rounding: &once The exact sum, rounded once.
    footprint: [row, nMaskSize, nAnchor]
    kernel: &sum {skeleton: line, op: SumWindow, of: [src]}
    with: along_row
    depth: &depths [8u32f, 16u32f, 16s32f]
    variants:
      - layout: &layouts [C1, C3, C4]
        form: [unary, line_window]
      - &bordered
        layout: *layouts
        name: nppi{op}Border_{depth}_{layout}R
        form: [bordered_source, filtered, line_window, border_type]
    examples:
      - variant: SumWindowRow_16s32f_C1R
        given: {pSrc: [1, -20, 300], oSizeROI: [2, 1], nMaskSize: 2, nAnchor: 0}
        expect: {pDst: [-19, 280]}
    differences: &differences
      - variants: [16u32f_*, 16s32f_*]
        npp: Rounds after each pixel, which shows in sums past 2^24.
        ours: Rounds once.
        when: large window
        tolerance: float-sum
      - npp: Accepts a negative anchor.
        ours: Gives -34.
    benchmarks: &lengths [{nMaskSize: 5}, {nMaskSize: 31}]

  - op: SumWindowColumn
    doc: The sum of a run of pixels in a column.
    formula: "`dst(x, y) = Σ src(x, y − anchor + j)`. FilterColumn reaches the other way."
    rounding: *once
    footprint: [column, nMaskSize, nAnchor]
    kernel: *sum
    with: along_column
    depth: *depths
    variants:
      - layout: *layouts
        form: [unary, line_window]
      - *bordered
    examples:
      - variant: SumWindowColumn_8u32f_C1R
        given: {pSrc: [[1], [20], [255]], oSizeROI: [1, 2], nMaskSize: 2, nAnchor: 0}
        expect: {pDst: [[21], [275]]}
    differences: *differences
    benchmarks: *lengths
