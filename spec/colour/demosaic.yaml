format: 1
header: nppi_color_conversion
family: mosaic

forms:
  mosaic:
    pSrc: source
    oSrcSize: {role: value, type: NppiSize, refuse: {NPP_SIZE_ERROR: [[0, 8]]}, python: {from: [size, pSrc]}}
    oSrcROI:
      role: value
      type: NppiRect
      refuse:
        NPP_SIZE_ERROR: [[0, 0, 0, 2], [0, 0, 3, 2], [0, 1, 2, 2]]
        NPP_OUT_OFF_RANGE_ERROR: [[-2, 0, 2, 2], [0, 2, 2, 2147483646]]
      python: {from: [whole, pSrc]}
    pDst: destination
    eGrid: {role: value, type: NppiBayerGridPosition, refuse: {NPP_BAD_ARGUMENT_ERROR: 4}}
    eInterpolation:
      role: value
      type: NppiInterpolationMode
      try: NPPI_INTER_UNDEFINED
      refuse: {NPP_BAD_ARGUMENT_ERROR: NPPI_INTER_LINEAR}
      python: {from: zero}

ops:
  - op: CFAToRGB
    doc: A Bayer mosaic to RGB, or to RGBA with a constant alpha.
    formula: >
      A missing red or blue is the mean of the two or four nearest. A missing green is the mean of the
      two neighbours in the direction where the pixel's own colour has the smaller second difference,
      or of all four on a tie. The image is mirrored about its edge pixels. eGrid names the 2×2 cell
      at the ROI's corner, and all four numbers of the ROI must be even.
    rounding: Every mean is of two values, or of two such means, and rounds down.
    computes: {layout: [C1C3, C1C4]}
    form: mosaic
    kernel: {job: DemosaicJob, op: Demosaic, of: src, over: destination}
    variants:
      - {depth: [8u, 16u], layout: C1C3}
      - {depth: 32u, layout: C1C3, legacy: false}
      - depth: [8u, 16u]
        layout: C1C4
        name: &rgba nppiCFAToRGBA_{depth}_C1AC4R
        form: &with-alpha [mosaic, {nAlpha: value}]
      - {depth: 32u, layout: C1C4, name: *rgba, form: *with-alpha, legacy: false}
    differences:
      - npp: Leaves out as many of the ROI's last columns and rows as the ROI's x and y.
        ours: Writes the whole ROI.
        when: offset
        tolerance: npp-is-wrong
      - npp: In an image two pixels wide or high, takes green from elsewhere.
        ours: Mirrors again.
        when: one cell
        tolerance: npp-is-wrong
