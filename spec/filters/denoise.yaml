format: 1
header: nppi_filtering_functions
channels_alike: true
family: denoise

forms:
  wiener_window:
    oMaskSize:
      role: value
      type: NppiSize
      refuse: {NPP_SIZE_ERROR: [[0, 3], [3, -1]]}
      python: {name: size, default: 3}
    oAnchor:
      role: value
      type: NppiPoint
      refuse: {NPP_OUT_OFF_RANGE_ERROR: [[-1, 0], [0, 99]]}
      python: {default: null, from: [centre, oMaskSize]}
  channel_noise:
    aNoise: {role: value, type: 32f, each: channel, const: false, refuse: &no-share {NPP_OUT_OFF_RANGE_ERROR: [-1, 2]}}
  grey_noise:
    aNoise: {role: value, type: 32f, each: channel, shape: 1, const: false, refuse: *no-share}

ops:
  - op: FilterBilateralGaussBorder
    doc: A Gaussian blur in which pixels count less the more their values differ.
    formula: >
      The mean of the pixels `(i, j) · step` away, for `i` and `j` from `−radius` to `radius`, weighted by
      `exp(−distance² / (2 · posSquareSigma) − difference² / (2 · valSquareSigma))`. Each channel has its own weights.
    rounding: In float, truncated toward zero. A flat area keeps its value.
    tolerance: float-sum
    footprint: [spaced, nRadius, nStepBetweenSrcPixels]
    kernel: {skeleton: neighbourhood, op: Bilateral, of: [src]}
    form:
      - bordered_source
      - filtered
      - nRadius: {role: value, type: int, try: [2, 1, 4, 3, 2], refuse: {NPP_MASK_SIZE_ERROR: [0, -1]}}
        nStepBetweenSrcPixels:
          role: value
          type: int
          try: [1, 1, 2, 1, 1, 1, 3]
          refuse: {NPP_STEP_ERROR: [0]}
          python: {name: step, default: 1}
        nValSquareSigma:
          role: value
          type: 32f
          refuse: &not-positive {NPP_BAD_ARGUMENT_ERROR: [0, -1]}
          python: value_variance
        nPosSquareSigma: {role: value, type: 32f, try: [4, 0.7, 30], refuse: *not-positive, python: position_variance}
      - border_type
    variants: [{depth: [8u, 16u, 32f], layout: [C1, C3]}]
    examples:
      - variant: 8u_C1R
        given: {pSrc: [10, 20, 200], oSrcSize: [3, 1], oSrcOffset: [0, 0], nRadius: 1, nStepBetweenSrcPixels: 1,
                nValSquareSigma: 100, nPosSquareSigma: 1, eBorderType: NPP_BORDER_REPLICATE}
        expect: {pDst: [11, 17, 200]}
    differences:
      - variants: ["*_C1R", 8u_C3R]
        npp: With a step above 1, neighbouring pixels share one window.
        ours: Each has its own.
        when: [nStepBetweenSrcPixels=2, nStepBetweenSrcPixels=3]
        tolerance: npp-is-wrong
      - npp: Refuses a radius above 32, and accepts a variance of 0 or less.
        ours: Takes the first, and gives -5 for the second.

  - op: FilterWienerBorder
    doc: Smooths where a window's variance is near that of the noise, and less where it is above.
    formula: >
      `dst = mean + max(0, 1 − noise · white² / variance) · (src − mean)`, over the window that Filter has for
      this size and anchor. White is the depth's largest value, or 1 for floats. A noise of 0 gives the variance itself.
    rounding: In float, truncated toward zero and saturated.
    tolerance: float-sum
    footprint: [window, oMaskSize, oAnchor]
    kernel: {skeleton: neighbourhood, op: Wiener, of: [src]}
    depth: [8u, 16s, 32f]
    variants:
      - {layout: [C3, C4, AC4], form: [bordered_source, filtered, wiener_window, channel_noise, border_type]}
      - {layout: C1, form: [bordered_source, filtered, wiener_window, grey_noise, border_type]}
    examples:
      - variant: 32f_C1R
        given: {pSrc: [0, 2, 2.5], oSrcSize: [3, 1], oSrcOffset: [0, 0], oMaskSize: [2, 1], oAnchor: [0, 0],
                aNoise: 0.25, eBorderType: NPP_BORDER_REPLICATE}
        expect: {pDst: [0, 1.75, 2.25]}
    differences:
      - npp: Leaves pixels out of its sums, 8 of a 5×5 window's 25, but divides by the whole area.
        ours: Follows the formula.
        tolerance: npp-is-wrong
