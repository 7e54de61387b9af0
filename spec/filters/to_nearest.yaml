# NPP's linear filters truncate. These round to nearest, in the same kernels.
format: 1
header: pixmill
family: to-nearest

enums:
  PixmillRounding: [PIXMILL_ROUND_TRUNCATE, PIXMILL_ROUND_NEAREST]

forms:
  rounded:
    eRounding:
      role: value
      type: PixmillRounding
      try: [PIXMILL_ROUND_NEAREST, PIXMILL_ROUND_NEAREST, PIXMILL_ROUND_NEAREST, PIXMILL_ROUND_TRUNCATE]
      refuse: {NPP_ROUND_MODE_NOT_SUPPORTED_ERROR: [2, -1]}
      python: {name: rounding, default: truncate}

ops:
  - op: GaussianBlur
    doc: Gaussian blur of any standard deviation, as SciPy's gaussian_filter.
    formula: >
      The weights are a bell curve of deviation σ, out to `floor(4 · σ + 0.5)` pixels, and sum to 1.
      A deviation below 0.125 copies the image.
    rounding: Float sums down each column and then across. Integers round once, to nearest.
    name: &name pixmill{op}_{depth}_{layout}R
    footprint: [bell, 0, nSigma]
    kernel: &blur {skeleton: line, op: Blur, of: [src], in: blur}
    form:
      - bordered_source
      - filtered
      - nSigma: {role: value, type: double, try: [1.2, 0.4, 0.7, 3, 0, 2.13], refuse: {NPP_SIZE_ERROR: [-1, NAN, 6000]}}
      - border_type
    variants: &all
      - {depth: [8u, 16u, 16s, 32f], layout: &layouts [C1, C3, C4]}
    examples:
      - variant: 8u_C1R
        given: {pSrc: [0, 0, 200, 0, 0], oSrcSize: [5, 1], oSrcOffset: [0, 0], nSigma: 1, eBorderType: NPP_BORDER_REPLICATE}
        expect: {pDst: [11, 48, 80, 48, 11]}
    benchmarks: [{nSigma: 1}, {nSigma: 3}]

  - op: FilterRounded
    doc: FilterBorder and FilterBorder32f, with a choice of rounding.
    formula: As Filter.
    rounding: &nudged >
      For nearest, a half is added to the magnitude, in float, before it is truncated. The divisor must then be positive.
    name: *name
    python: {name: filter}
    footprint: [mask, oKernelSize, oAnchor]
    kernel: &convolve {skeleton: stencil, op: Convolve, of: [src, dst], in: convolution}
    types: {tap: 32f}
    depth: &integers [8u, 16u, 16s]
    form: [bordered_source, filtered, rounded, mask_taps, border_type]
    variants:
      - {layout: *layouts, types: {tap: 32s}, form: [bordered_source, filtered, rounded, mask_taps, divisor, border_type]}
      - &float-taps {layout: *layouts, name: "pixmill{op}32f_{depth}_{layout}R"}
      - &floats {layout: *layouts, depth: 32f}
    examples:
      - variant: pixmillFilterRounded_16s_C1R
        given: {pSrc: [3, 4, -9], oSrcSize: [3, 1], oSrcOffset: [0, 0], eRounding: PIXMILL_ROUND_NEAREST, pKernel: [1, 1],
                oKernelSize: [2, 1], oAnchor: [1, 0], nDivisor: 2, eBorderType: NPP_BORDER_REPLICATE}
        expect: {pDst: [4, -3, -9]}

  - op: FilterRowRounded
    doc: FilterRowBorder, with a choice of rounding.
    formula: As FilterRow.
    rounding: *nudged
    name: *name
    python: {name: filter_row}
    footprint: [row_mask, nMaskSize, nAnchor]
    kernel: *convolve
    with: along_row
    types: {tap: 32f}
    depth: *integers
    form: [bordered_source, filtered, rounded, line_taps, border_type]
    variants: &lines
      - {layout: *layouts, types: {tap: 32s}, form: [bordered_source, filtered, rounded, line_taps, divisor, border_type]}
      - *float-taps
      - *floats

  - op: FilterColumnRounded
    doc: FilterColumnBorder, with a choice of rounding.
    formula: As FilterColumn.
    rounding: *nudged
    name: *name
    python: {name: filter_column}
    footprint: [column_mask, nMaskSize, nAnchor]
    kernel: *convolve
    with: along_column
    types: {tap: 32f}
    depth: *integers
    form: [bordered_source, filtered, rounded, line_taps, border_type]
    variants: *lines

  - op: FilterBoxRounded
    doc: FilterBoxBorder, with a choice of rounding.
    formula: As FilterBox.
    rounding: For nearest, integers are the exact quotient with ties away from zero.
    name: *name
    python: {name: filter_box}
    footprint: [window, oMaskSize, oAnchor]
    kernel: *blur
    form: [bordered_source, filtered, rounded, box, border_type]
    variants: *all

  - op: FilterGaussRounded
    doc: FilterGaussBorder, with a choice of rounding.
    formula: As FilterGauss.
    rounding: &separable For nearest, a half is added to the magnitude, in float, before it is truncated.
    name: *name
    python: {name: filter_gauss}
    footprint: [square, eMaskSize]
    kernel: *blur
    with: gauss
    form: [bordered_source, filtered, rounded, gauss_size, border_type]
    variants: *all

  - op: FilterGaussAdvancedRounded
    doc: FilterGaussAdvancedBorder, with a choice of rounding.
    formula: As FilterGaussAdvanced.
    rounding: *separable
    name: *name
    python: {name: filter_gauss_advanced}
    footprint: [square, nFilterTaps]
    kernel: *blur
    form: [bordered_source, filtered, rounded, separable_taps, border_type]
    variants: *all
