format: 1
header: nppi_filtering_functions

forms:
  layer_rate:
    nRate: {role: value, type: 32f, try: [2, 1.5, 3, 2.3, 10], refuse: {NPP_BAD_ARGUMENT_ERROR: [1, 11, NAN]}}
  layer_sides:
    nSrcROIWidth: {role: value, type: int}
    nSrcROIHeight: {role: value, type: int}

ops:
  - op: FilterGaussPyramidLayerDownBorder
    doc: Blurs an image and shrinks it. The ROI is the destination's.
    formula: "`dst(x, y)` is FilterGaussAdvanced at `(x, y) · rate`, interpolated linearly."
    rounding: &rounding In float, truncated toward zero and saturated.
    family: pyramid
    tolerance: float-sum
    result: given
    computes: {layout: [C1, C2, C3, C4]}
    channels_alike: true
    kernel: {job: PyramidJob, op: PyramidLayer, of: [src, Shrinking]}
    form: &layer [bordered_source, filtered, layer_rate, separable_taps, border_type]
    variants: &variants [{depth: [8u, 16u, 32f], layout: [C1, C3]}]
    examples:
      - variant: 8u_C1R
        given: {pSrc: [0, 40, 80, 200], oSrcSize: [4, 1], oSrcOffset: [0, 0], oSizeROI: [2, 1], nRate: 2,
                nFilterTaps: 3, pKernel: &smooth [0.25, 0.5, 0.25], eBorderType: NPP_BORDER_REPLICATE}
        expect: {pDst: [10, 100]}
    differences:
      - &most-taps {npp: States no limit on the taps., ours: More than 101 give -33.}

  - op: FilterGaussPyramidLayerUpBorder
    doc: Enlarges an image and blurs it. The ROI is the destination's.
    formula: FilterGaussAdvanced of the image whose pixel `(x, y)` is `src(floor(x / rate), floor(y / rate))`.
    rounding: *rounding
    family: pyramid
    tolerance: float-sum
    result: given
    computes: {layout: [C1, C2, C3, C4]}
    channels_alike: true
    kernel: {job: PyramidJob, op: PyramidLayer, of: [src, Growing]}
    form: *layer
    variants: *variants
    examples:
      - variant: 8u_C1R
        given: {pSrc: [0, 40], oSrcSize: [2, 1], oSrcOffset: [0, 0], oSizeROI: [4, 1], nRate: 2,
                nFilterTaps: 3, pKernel: *smooth, eBorderType: NPP_BORDER_REPLICATE}
        expect: {pDst: [0, 10, 30, 40]}
    differences:
      - npp: No tap reaches a pixel to the left or above, and at a rate of 2 or 3 only the last tap reaches any neighbour.
        ours: Follows the formula.
        when: smoothing
        tolerance: npp-is-wrong
      - *most-taps

  - op: GetFilterGaussPyramidLayerDownBorderDstROI
    doc: The size of the next smaller layer.
    formula: Each side is `ceil(side / rate)`, but smaller than before, and at least 1.
    name: nppi{op}
    form: [layer_sides, {pDstSizeROI: &size {role: output, type: NppiSize}}, layer_rate]
    kernel: {host: smaller_layer}

  - op: GetFilterGaussPyramidLayerUpBorderDstROI
    doc: The least and the most that the next larger layer should measure.
    formula: >
      Each side is from `floor((side − 1) · rate)` to `floor(side · rate)`, but larger than before. The least for a
      side of 1 is 1.
    name: nppi{op}
    form: [layer_sides, {pDstSizeROIMin: *size, pDstSizeROIMax: *size}, layer_rate]
    kernel: {host: larger_layer}
