format: 1
header: pixmill
family: equalise

ops:
  - op: Equalize
    doc: Histogram equalisation, which spreads the contrast evenly, as OpenCV's equalizeHist.
    formula: >
      `dst = white · (n(src) − n(darkest)) / (pixels − n(darkest))`, where `n(v)` counts the pixels up to `v`.
      A flat image stays as it is. The image must have fewer than 2^31 pixels.
    rounding: &rounding In float, and then to nearest with ties to even.
    name: &name pixmill{op}_{depth}_{layout}R
    channels_alike: true
    form: [unary, {pDeviceBuffer: scratch}]
    size_query: &query pixmill{op}GetBufferSize_{depth}_{layout}R
    kernel: &kernel {job: Equalisation, of: src}
    variants: &grey
      - {depth: [8u, 16u], layout: C1}
    examples:
      - {variant: 8u_C1R, given: {pSrc: [50, 50, 51, 60, 90]}, expect: {pDst: [0, 0, 85, 170, 255]}}

  - op: EqualizeCLAHE
    doc: Contrast-limited adaptive histogram equalisation, as OpenCV's CLAHE.
    formula: >
      The image is cut into a grid of tiles, and mirrored to fill the last ones. Each tile's histogram is clipped at
      `clipLimit` times its mean, or not at all for 0, and what was clipped is shared among the bins. Its running sum
      becomes a table, and each pixel is a linear blend of the four nearest tiles' tables.
    rounding: *rounding
    name: *name
    channels_alike: true
    form:
      - unary
      - nClipLimit:
          role: value
          type: double
          try: [2, 40, 0, 0.01, 3.5]
          refuse: {NPP_BAD_ARGUMENT_ERROR: [-1, NAN]}
          python: {default: 40}
        oGrid: &grid
          role: value
          type: NppiSize
          refuse: {NPP_SIZE_ERROR: [[0, 1], [1, 257]]}
          python: {default: 8}
        pDeviceBuffer: scratch
    size_query:
      name: *query
      form: {oSizeROI: roi, oGrid: *grid, hpBufferSize: {role: output, type: size_t}}
    kernel: *kernel
    variants: *grey
    benchmarks: [{oGrid: [8, 8], nClipLimit: 2}]
