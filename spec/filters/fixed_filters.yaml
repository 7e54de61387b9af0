# Each formula gives the mask's rows from the top, as they lie on the image.
format: 1
header: nppi_filtering_functions
family: fixed_filter

ops:
  - op: FilterPrewittHoriz
    doc: Prewitt's response to horizontal edges.
    formula: "`−1 −1 −1 / 0 0 0 / 1 1 1`."
    rounding: &exact Integers are exact, and saturated. Floats are summed in row order, without the zero weights.
    footprint: 3
    kernel: &convolve {skeleton: stencil, op: Convolve, of: [src, dst], in: convolution}
    with: prewitt_horizontal
    variants: &signed
      - {depth: [8u, 16s, 32f], layout: &all [C1, C3, C4, AC4], form: unary}
      - {depth: [8u, 16s, 32f], layout: *all, name: &border "nppi{op}Border_{depth}_{layout}R", form: &bordered [bordered_source, filtered, border_type]}
    examples:
      - variant: FilterPrewittHorizBorder_32f_C1R
        given: &example {pSrc: &image [[1, 2, 4], [8, 16, 32], [64, 128, 250]], oSrcSize: [3, 3],
                         oSrcOffset: [0, 0], eBorderType: NPP_BORDER_REPLICATE}
        expect: {pDst: [[28, 49, 70], [252, 435, 618], [224, 386, 548]]}
    differences:
      - &order
        variants: 32f_*
        npp: Adds the weighted pixels in an order that depends on the variant.
        ours: Adds them in row order.
        tolerance: float-sum

  - op: FilterPrewittVert
    doc: Prewitt's response to vertical edges.
    formula: "`−1 0 1 / −1 0 1 / −1 0 1`."
    rounding: *exact
    footprint: 3
    kernel: *convolve
    with: prewitt_vertical
    variants: *signed
    examples:
      - variant: FilterPrewittVertBorder_32f_C1R
        given: *example
        expect: {pDst: [[10, 30, 20], [73, 213, 140], [136, 396, 260]]}
    differences: [*order]

  - op: FilterRobertsDown
    doc: The difference along the falling diagonal.
    formula: "`−1 0 0 / 0 1 0 / 0 0 0`."
    rounding: *exact
    footprint: 3
    kernel: *convolve
    with: roberts_down
    variants: *signed
    examples:
      - variant: FilterRobertsDownBorder_32f_C1R
        given: *example
        expect: {pDst: [[0, 1, 2], [7, 15, 30], [56, 120, 234]]}
    differences: &signed-zero
      - {variants: 32f_*, npp: −0 less 0 is −0., ours: It is 0., when: extremes, tolerance: float-sum}

  - op: FilterRobertsUp
    doc: The difference along the rising diagonal.
    formula: "`0 0 −1 / 0 1 0 / 0 0 0`."
    rounding: *exact
    footprint: 3
    kernel: *convolve
    with: roberts_up
    variants: *signed
    examples:
      - variant: FilterRobertsUpBorder_32f_C1R
        given: *example
        expect: {pDst: [[-1, -2, 0], [6, 12, 28], [48, 96, 218]]}
    differences: *signed-zero

  - op: FilterScharrHoriz
    doc: Scharr's response to horizontal edges.
    formula: "`−3 −10 −3 / 0 0 0 / 3 10 3`."
    rounding: *exact
    footprint: 3
    kernel: *convolve
    with: scharr_horizontal
    variants: &widening
      - {depth: [8u16s, 8s16s, 32f], layout: C1, form: unary}
      - {depth: [8u16s, 8s16s, 32f], layout: C1, name: *border, form: *bordered}
    examples:
      - variant: FilterScharrHorizBorder_32f_C1R
        given: *example
        expect: {pDst: [[133, 245, 406], [1197, 2187, 3576], [1064, 1942, 3170]]}
    differences: [*order]

  - op: FilterScharrVert
    doc: Scharr's response to vertical edges.
    formula: "`−3 0 3 / −10 0 10 / −3 0 3`."
    rounding: *exact
    footprint: 3
    kernel: *convolve
    with: scharr_vertical
    variants: *widening
    examples:
      - variant: FilterScharrVertBorder_32f_C1R
        given: *example
        expect: {pDst: [[37, 111, 74], [275, 807, 532], [856, 2490, 1634]]}
    differences: [*order]

  - op: FilterSobelHoriz
    doc: Sobel's response to horizontal edges.
    formula: >
      `−1 −2 −1 / 0 0 0 / 1 2 1`, or
      `−1 −4 −6 −4 −1 / −2 −8 −12 −8 −2 / 0 0 0 0 0 / 2 8 12 8 2 / 1 4 6 4 1`.
    rounding: *exact
    footprint: 3
    kernel: *convolve
    with: sobel_horizontal
    variants: &sobel
      - {depth: [8u, 16s, 32f], layout: *all, form: unary}
      - {depth: [8u, 16s, 32f], layout: *all, name: *border, form: *bordered}
      - {depth: [8u16s, 8s16s], layout: C1, form: &sized [unary, square_size], footprint: [square, eMaskSize]}
      - {depth: [8u16s, 8s16s], layout: C1, name: *border, form: &sized-border [bordered_source, filtered, square_size, border_type], footprint: [square, eMaskSize]}
      - {depth: 32f, layout: C1, name: "nppi{op}Mask_{depth}_{layout}R", form: *sized, footprint: [square, eMaskSize], python: false}
      - {depth: 32f, layout: C1, name: "nppi{op}MaskBorder_{depth}_{layout}R", form: *sized-border, footprint: [square, eMaskSize]}
    examples:
      - variant: FilterSobelHorizBorder_32f_C1R
        given: *example
        expect: {pDst: [[35, 63, 98], [315, 561, 864], [280, 498, 766]]}
    differences: [*order]

  - op: FilterSobelVert
    doc: Sobel's response to vertical edges.
    formula: >
      `−1 0 1 / −2 0 2 / −1 0 1`, or
      `−1 −2 0 2 1 / −4 −8 0 8 4 / −6 −12 0 12 6 / −4 −8 0 8 4 / −1 −2 0 2 1`.
    rounding: *exact
    footprint: 3
    kernel: *convolve
    with: sobel_vertical
    variants: *sobel
    examples:
      - variant: FilterSobelVertBorder_32f_C1R
        given: *example
        expect: {pDst: [[11, 33, 22], [81, 237, 156], [200, 582, 382]]}
    differences: [*order]

  - op: FilterSobelHorizSecond
    doc: Sobel's second derivative down the image.
    formula: >
      `1 2 1 / −2 −4 −2 / 1 2 1`, or
      `1 4 6 4 1 / 0 0 0 0 0 / −2 −8 −12 −8 −2 / 0 0 0 0 0 / 1 4 6 4 1`.
    rounding: *exact
    footprint: [square, eMaskSize]
    kernel: *convolve
    with: sobel_horizontal_second
    variants: &second
      - {depth: [8u16s, 8s16s, 32f], layout: C1, form: *sized}
      - {depth: [8u16s, 8s16s, 32f], layout: C1, name: *border, form: *sized-border}
    examples:
      - variant: FilterSobelHorizSecondBorder_32f_C1R
        given: &example-sized {pSrc: *image, oSrcSize: [3, 3], oSrcOffset: [0, 0],
                               eMaskSize: NPP_MASK_SIZE_3_X_3, eBorderType: NPP_BORDER_REPLICATE}
        expect: {pDst: [[35, 63, 98], [245, 435, 668], [-280, -498, -766]]}
    differences: [*order]

  - op: FilterSobelVertSecond
    doc: Sobel's second derivative across the image.
    formula: >
      `1 −2 1 / 2 −4 2 / 1 −2 1`, or
      `1 0 −2 0 1 / 4 0 −8 0 4 / 6 0 −12 0 6 / 4 0 −8 0 4 / 1 0 −2 0 1`.
    rounding: *exact
    footprint: [square, eMaskSize]
    kernel: *convolve
    with: sobel_vertical_second
    variants: *second
    examples:
      - variant: FilterSobelVertSecondBorder_32f_C1R
        given: *example-sized
        expect: {pDst: [[11, 11, -22], [81, 75, -156], [200, 182, -382]]}
    differences: [*order]

  - op: FilterSobelCross
    doc: Sobel's mixed second derivative.
    formula: >
      `−1 0 1 / 0 0 0 / 1 0 −1`, or
      `−1 −2 0 2 1 / −2 −4 0 4 2 / 0 0 0 0 0 / 2 4 0 −4 −2 / 1 2 0 −2 −1`.
    rounding: *exact
    footprint: [square, eMaskSize]
    kernel: *convolve
    with: sobel_cross
    variants: *second
    examples:
      - variant: FilterSobelCrossBorder_32f_C1R
        given: *example-sized
        expect: {pDst: [[-7, -21, -14], [-63, -183, -120], [-56, -162, -106]]}
    differences: [*order]

  - op: FilterLaplace
    doc: The Laplacian.
    formula: >
      `−1 −1 −1 / −1 8 −1 / −1 −1 −1`, or
      `−1 −3 −4 −3 −1 / −3 0 6 0 −3 / −4 6 20 6 −4 / −3 0 6 0 −3 / −1 −3 −4 −3 −1`.
    rounding: *exact
    footprint: [square, eMaskSize]
    kernel: *convolve
    with: laplace
    variants:
      - {depth: [8u, 16s, 32f], layout: *all, form: *sized}
      - {depth: [8u, 16s, 32f], layout: *all, name: *border, form: *sized-border}
      - {depth: [8u16s, 8s16s], layout: C1, form: *sized}
      - {depth: [8u16s, 8s16s], layout: C1, name: *border, form: *sized-border}
    examples:
      - variant: FilterLaplaceBorder_32f_C1R
        given: *example-sized
        expect: {pDst: [[-31, -52, -64], [-220, -361, -430], [32, 212, 914]]}
    differences: [*order]
    benchmarks: &sizes [{eMaskSize: NPP_MASK_SIZE_5_X_5}, {eMaskSize: NPP_MASK_SIZE_3_X_3}]

  - op: FilterHighPass
    doc: A pixel less the mean of its window, times the window's area.
    formula: Every weight is −1, but for 8 or 24 in the middle.
    rounding: *exact
    footprint: [square, eMaskSize]
    kernel: *convolve
    with: high_pass
    variants:
      - {depth: [8u, 16u, 16s, 32f], layout: *all, form: *sized}
      - {depth: [8u, 16u, 16s, 32f], layout: *all, name: *border, form: *sized-border}
    examples:
      - variant: FilterHighPassBorder_32f_C1R
        given: *example-sized
        expect: {pDst: [[-31, -52, -64], [-220, -361, -430], [32, 212, 914]]}
    differences: [*order]
    benchmarks: *sizes

  - op: FilterSharpen
    doc: Twice a pixel less the mean of its eight neighbours.
    formula: "`−1 −1 −1 / −1 16 −1 / −1 −1 −1`, over 8."
    rounding: To nearest with ties toward zero, and saturated.
    footprint: 3
    kernel: *convolve
    with: sharpen
    variants:
      - {depth: [8u, 16u, 16s, 32f], layout: *all, form: unary}
      - {depth: [8u, 16u, 16s, 32f], layout: *all, name: *border, form: *bordered}
    examples:
      - variant: FilterSharpenBorder_32f_C1R
        given: *example
        expect: {pDst: [[-2.875, -4.5, -4], [-19.5, -29.125, -21.75], [68, 154.5, 364.25]]}
    differences:
      - *order
      - variants: 16s_*
        npp: Rounds negative results up by as much as one and a half, so a flat −100 becomes −99.
        ours: Rounds them to nearest.
        tolerance: npp-is-one-off
