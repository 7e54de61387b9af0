format: 1
header: nppi_data_exchange_and_initialization
channels_alike: true

ops:
  - op: Transpose
    doc: Turns rows into columns.
    formula: "`dst(x, y) = src(y, x)`. The ROI is the source's."
    family: transpose
    moves_pixels: true
    computes: {layout: [C1, C2, C3, C4]}
    form: {pSrc: source, pDst: {role: destination, extent: transposed}, oSrcROI: roi}
    kernel: {job: TransposeJob, op: Pixel, of: [bits, channels]}
    variants:
      - {depth: [8u, 16u, 16s, 32s, 32f], layout: [C1, C3, C4]}
    examples:
      - {variant: 8u_C1R, given: {pSrc: [[1, 2, 3], [4, 5, 6]]}, expect: {pDst: [[1, 4], [2, 5], [3, 6]]}}
