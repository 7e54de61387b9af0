format: 1
header: pixmill

ops:
  - op: ResizeAntialias
    doc: Stretches a crop over the destination with a filter that widens as it shrinks, as Pillow does.
    formula: >
      Pixel centres line up, as in ResizeCrop. The filter is a triangle, Catmull-Rom's cubic or Lanczos's three lobes.
      Where the image shrinks, it is widened by that factor. It is cut off at the crop's edge, and scaled to sum to 1.
    rounding: >
      In float, across and then down. Integers round to nearest and saturate after each pass, but for the first one's ties, so bytes are within one
      unit of Pillow 11.3's. Pillow 13.0 goes down first for some shapes that shrink most in height, and so cuts off other overshoots: its cubic
      is then up to 20 from ours on noise. Each channel is filtered alone: alpha does not weigh the colours.
    name: pixmill{op}_{depth}_{layout}R
    family: resize-antialias
    result: given
    channels_alike: true
    computes: {layout: [C1, C2, C3, C4]}
    python: {name: resize, flag: antialias}
    form:
      - cropped
      - pDst: destination
        oSizeROI: roi
        eInterpolation:
          role: value
          type: int
          enum: NppiInterpolationMode
          try: [NPPI_INTER_LINEAR, NPPI_INTER_CUBIC, NPPI_INTER_LANCZOS]
          refuse: {NPP_INTERPOLATION_ERROR: [0, NPPI_INTER_NN, NPPI_INTER_SUPER]}
          python: {default: linear}
    kernel: {skeleton: wide, op: ResizeAntialias, of: [src, channels]}
    variants:
      - {depth: [8u, 16u, 16f, 32f], layout: [C1, C3, C4]}
    examples:
      # The weights are 3, 3 and 1 sevenths.
      - variant: 8u_C1R
        given: {pSrc: [0, 70, 140, 0], oSrcSize: [4, 1], oSrcROI: [0, 0, 4, 1], oSizeROI: [2, 1], eInterpolation: 2}
        expect: {pDst: [50, 70]}
    benchmarks:
      - {eInterpolation: 2}
      - {variant: 8u_C3R, eInterpolation: 16}
