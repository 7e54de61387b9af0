format: 1
header: nppi_filtering_functions
family: blur

forms:
  box:
    oMaskSize:
      role: value
      type: NppiSize
      refuse: {NPP_MASK_SIZE_ERROR: [[0, 3], [3, -1]]}
      python: {name: size, default: 3}
    oAnchor:
      role: value
      type: NppiPoint
      refuse: {NPP_ANCHOR_ERROR: [[-1, 0], [0, 99]]}
      python: {default: null, from: [centre, oMaskSize]}
  gauss_size:
    eMaskSize:
      role: value
      type: NppiMaskSize
      try: [NPP_MASK_SIZE_5_X_5, NPP_MASK_SIZE_9_X_9, NPP_MASK_SIZE_3_X_3, NPP_MASK_SIZE_7_X_7,
            NPP_MASK_SIZE_15_X_15, NPP_MASK_SIZE_11_X_11, NPP_MASK_SIZE_13_X_13]
      refuse: {NPP_MASK_SIZE_ERROR: [7, NPP_MASK_SIZE_1_X_3]}
      python: {name: size, default: 3}
  separable_taps:
    nFilterTaps: {role: value, type: int, refuse: {NPP_MASK_SIZE_ERROR: [0, -1, 4]}}
    pKernel: {role: table, type: 32f, sized_by: nFilterTaps}

ops:
  - op: FilterBox
    doc: The mean of a rectangular window.
    formula: "`dst(x, y) = Σ src(x − anchor.x + j, y − anchor.y + i) / (width · height)`. Filter reaches the other way."
    rounding: &mean >
      For integers the exact quotient, truncated toward zero. Floats are summed down each column and then across.
    footprint: [window, oMaskSize, oAnchor]
    kernel: &blur {skeleton: line, op: Blur, of: [src]}
    depth: &depths [8u, 16u, 16s, 32f]
    form: [unary, box]
    variants:
      - {layout: &all [C1, C3, C4, AC4]}
      - {layout: C1, depth: 64f}
      - {layout: *all, name: &border "nppi{op}Border_{depth}_{layout}R", form: [bordered_source, filtered, box, border_type]}
    examples:
      - variant: FilterBox_16s_C1R
        given: {pSrc: [[1, 2, -9], [4, 4, -4]], oSizeROI: [2, 1], oMaskSize: [2, 2], oAnchor: [0, 0]}
        expect: {pDst: [2, -1]}
    differences:
      - variants: [32f_*, 64f_*]
        npp: Sums floats in row order.
        ours: Sums them down each column and then across.
        tolerance: float-sum
      - variants: 64f_C1R
        npp: An infinite sum becomes the largest finite double, unlike in 32f.
        ours: It stays infinite.
        when: extremes
        tolerance: npp-is-wrong
      - variants: [16u_*, 16s_*]
        npp: Loses the low bits of a sum past 2^24.
        ours: The sum is exact.
        when: large window
        tolerance: one-unit
      - npp: Accepts an empty mask, and an anchor outside the mask.
        ours: Gives -33 and -34.
    benchmarks:
      - {oMaskSize: [5, 5]}
      - {oMaskSize: [3, 3]}
      - {oMaskSize: [7, 7]}
      - {oMaskSize: [15, 15]}
      - {oMaskSize: [31, 31]}
      - {oMaskSize: [9, 9], variant: FilterBox_8u_C1R}
      - {oMaskSize: [11, 11], variant: FilterBox_8u_C1R}
      - {oMaskSize: [21, 21], variant: FilterBox_8u_C1R}

  - op: FilterBoxBorderAdvanced
    doc: FilterBoxBorder, for which NPP needs scratch to be quick on large masks.
    formula: As FilterBox. The scratch is not used.
    rounding: *mean
    footprint: [window, oMaskSize, oAnchor]
    kernel: *blur
    legacy: false
    form: [bordered_source, filtered, box, border_type, {pBuffer: scratch}]
    variants:
      - depth: *depths
        layout: [C1, C3, C4]
        size_query:
          name: nppi{op}GetDeviceBufferSize
          kernel: &box-scratch {host: box_scratch}
          form: &box-query
            oSizeROI: roi
            nChannels: {role: value, type: int, repeats: channels}
            hpBufferSize: {role: output, type: int}
      - depth: 64f
        layout: C1
        size_query: {name: "nppi{op}GetDeviceBufferSize_64", kernel: *box-scratch, form: *box-query}
    differences:
      - npp: Pixels near the ROI's edges, and for some masks all pixels, contradict FilterBoxBorder.
        ours: The same pixels as FilterBoxBorder.
        tolerance: npp-is-wrong
    benchmarks: [{oMaskSize: [5, 5]}, {oMaskSize: [101, 101]}]

  - op: FilterLowPass
    doc: The mean of a 3×3 or 5×5 window.
    formula: Every weight is 1/9 or 1/25.
    rounding: To nearest.
    footprint: [square, eMaskSize]
    kernel: *blur
    with: low_pass
    depth: *depths
    variants:
      - {layout: *all, form: [unary, square_size]}
      - {layout: *all, name: *border, form: [bordered_source, filtered, square_size, border_type]}
    examples:
      - variant: FilterLowPassBorder_16s_C1R
        given: {pSrc: [-100, -100, -102], oSrcSize: [3, 1], oSrcOffset: [0, 0],
                eMaskSize: NPP_MASK_SIZE_3_X_3, eBorderType: NPP_BORDER_REPLICATE}
        expect: {pDst: [-100, -101, -101]}
    differences:
      - {variants: 32f_*, npp: Sums floats in row order., ours: Sums them down each column and then across., tolerance: float-sum}
      - variants: 16s_*
        npp: Rounds negative results up by as much as one and a half, so a flat −100 becomes −99.
        ours: Rounds them to nearest.
        tolerance: npp-is-one-off

  - op: FilterGauss
    doc: Gaussian blur, from 3×3 to 15×15.
    formula: The weights are a bell curve of `σ = 0.6 + 0.4 · radius`, and sum to 1.
    rounding: Float sums down each column and then across, truncated toward zero. A flat area keeps its value.
    tolerance: float-sum
    footprint: [square, eMaskSize]
    kernel: *blur
    with: gauss
    depth: *depths
    variants:
      - {layout: *all, form: [unary, gauss_size]}
      - {layout: *all, name: *border, form: [bordered_source, filtered, gauss_size, border_type]}
    examples:
      - variant: FilterGaussBorder_8u_C1R
        given: {pSrc: [0, 0, 200, 0, 0], oSrcSize: [5, 1], oSrcOffset: [0, 0],
                eMaskSize: NPP_MASK_SIZE_3_X_3, eBorderType: NPP_BORDER_REPLICATE}
        expect: {pDst: [0, 54, 90, 54, 0]}
    benchmarks:
      - {eMaskSize: NPP_MASK_SIZE_5_X_5}
      - {eMaskSize: NPP_MASK_SIZE_3_X_3}
      - {eMaskSize: NPP_MASK_SIZE_7_X_7}
      - {eMaskSize: NPP_MASK_SIZE_15_X_15}

  - op: FilterGaussAdvanced
    doc: Any separable filter that has the same odd number of taps across and down.
    formula: "`dst(x, y) = Σ K[i] · K[j] · src(x − r + j, y − r + i)`, where `r = taps / 2`. The taps are not turned."
    rounding: Float fused multiply-adds down each column and then across; then truncated toward zero and saturated.
    footprint: [square, nFilterTaps]
    kernel: *blur
    depth: *depths
    variants:
      - {layout: *all, form: [unary, separable_taps]}
      - {layout: *all, name: *border, form: [bordered_source, filtered, separable_taps, border_type]}
    examples:
      - variant: FilterGaussAdvancedBorder_16u_C1R
        given: {pSrc: [0, 100, 0], oSrcSize: [3, 1], oSrcOffset: [0, 0], nFilterTaps: 3,
                pKernel: [0.125, 0.25, 0.625], eBorderType: NPP_BORDER_MIRROR}
        expect: {pDst: [75, 25, 75]}
    differences:
      - variants: ["*_C1R", 8u_C3R]
        npp: Adds 3 or 5 taps in another order.
        ours: Uses the order of every other size and variant.
        when: [nFilterTaps=3, nFilterTaps=5]
        tolerance: float-sum
      - variants: 8u_C1R
        npp: With 5 taps, in some ROIs a sixth of the pixels contradict the formula.
        ours: Follows the formula.
        when: nFilterTaps=5
        tolerance: npp-is-wrong
      - npp: Refuses a single tap.
        ours: Takes it.
        when: nFilterTaps=1
        tolerance: npp-is-wrong
    benchmarks:
      - {nFilterTaps: 5}
      - {nFilterTaps: 15}
      - {nFilterTaps: 3, variant: &charted FilterGaussAdvanced_8u_C1R}
      - {nFilterTaps: 7, variant: *charted}
      - {nFilterTaps: 9, variant: *charted}
      - {nFilterTaps: 11, variant: *charted}
      - {nFilterTaps: 21, variant: *charted}
      - {nFilterTaps: 31, variant: *charted}

  - op: FilterUnsharpBorder
    doc: Sharpens by adding some of a pixel's difference from its Gaussian blur.
    formula: >
      `dst = src + weight · (src − blur)` where `2 · abs(src − blur) ≥ threshold · white`, else `src`. White is the
      depth's largest value, or 1 for floats. The blur reaches `ceil(radius)` pixels or, for a radius of 0, as far as
      its weights matter. The image ends where the ROI does.
    rounding: In float, truncated toward zero and saturated. A flat area keeps its value.
    tolerance: float-sum
    footprint: [bell, nRadius, nSigma]
    kernel: {skeleton: line, op: Unsharp, of: [src], in: unsharp}
    form:
      - pSrc: {role: source, extent: [border, oSrcOffset, eBorderType]}
        oSrcOffset: {role: value, type: NppiPoint, refuse: {NPP_OUT_OFF_RANGE_ERROR: [[-1, 0]]}, python: {from: zero}}
      - filtered
      - nRadius: &radius {role: value, type: 32f, refuse: {NPP_SIZE_ERROR: [-1, NAN]}}
        nSigma: *radius
        nWeight: {role: value, type: 32f}
        nThreshold: {role: value, type: 32f}
      - border_type
      - pDeviceBuffer: scratch
    size_query:
      name: nppiFilterUnsharpGetBufferSize_{depth}_{layout}R
      kernel: {host: unsharp_scratch, in: unsharp}
      form: {nRadius: *radius, nSigma: *radius, hpBufferSize: {role: output, type: int}}
    variants: [{depth: *depths, layout: *all}]
    examples:
      - variant: 8u_C1R
        given: {pSrc: [100, 100, 110, 200], oSrcOffset: [0, 0], nRadius: 1, nSigma: 1, nWeight: 0.5,
                nThreshold: 0.03, eBorderType: NPP_BORDER_REPLICATE}
        expect: {pDst: [100, 100, 99, 212]}
    differences:
      - npp: Takes the ROI's size for the image's, so with an offset the ROI's last columns and rows are wrong.
        ours: The image ends where the ROI does.
        when: offset
        tolerance: npp-is-wrong
      - variants: 32f_*
        npp: White is the largest float, so any threshold above 0 switches the filter off.
        ours: White is 1.
        when: threshold
        tolerance: npp-is-wrong
      - npp: Gives -6 where the blur is larger than the ROI.
        ours: Works.
        when: small ROI
        tolerance: npp-is-wrong

  - op: FilterThresholdAdaptiveBoxBorder
    doc: Compares each pixel with the mean of the square around it.
    formula: "`dst = src > mean − delta ? valGT : valLE`."
    rounding: The mean is the exact sum over the area, in float.
    footprint: [square, oMaskSize]
    kernel: {skeleton: line, op: AdaptiveThreshold, in: window_sums}
    form:
      - bordered_source
      - filtered
      - oMaskSize:
          role: value
          type: NppiSize
          refuse: {NPP_MASK_SIZE_ERROR: [[0, 0], [4, 4], [3, 5]]}
          python: {name: size, default: 3}
        nDelta: {role: value, type: 32f, try: [2.3, 0, -3, 0.5]}
        nValGT: {role: value, python: {name: value_above, default: 255}}
        nValLE: {role: value, python: {name: value_below, default: 0}}
      - border_type
    variants: [{depth: 8u, layout: C1}]
    examples:
      - variant: 8u_C1R
        given: {pSrc: [10, 10, 13, 40], oSrcSize: [4, 1], oSrcOffset: [0, 0], oMaskSize: [3, 3], nDelta: 1,
                nValGT: 255, nValLE: 7, eBorderType: NPP_BORDER_REPLICATE}
        expect: {pDst: [255, 7, 7, 255]}
    benchmarks: [{oMaskSize: [5, 5]}, {oMaskSize: [31, 31]}]
