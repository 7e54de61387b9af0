format: 1
header: nppi_data_exchange_and_initialization
family: pointwise

ops:
  - op: CopySubpix
    doc: Copies an image, moved up and to the left by fractions of a pixel.
    formula: >
      `dst(x, y) = src(x + nDx, y + nDy)`, interpolated linearly. Only the fractions of nDx and nDy count.
      The last row and column repeat, so nothing outside the ROI is read.
    rounding: In float; integers then round to nearest with ties away from zero.
    moves_pixels: true
    form:
      - unary
      - nDx: {role: value, type: 32f, try: [0.25, 0, 0.7, 0.5, 1.5]}
        nDy: {role: value, type: 32f, try: [0.5, 0.1, 0]}
    kernel: {skeleton: gather, op: SubpixelShift, of: src}
    variants:
      - {depth: [8u, 16u, 16s, 32s, 32f], layout: [C1, C3, C4, AC4]}
    examples:
      - {variant: 8u_C1R, given: {pSrc: [0, 10, 30], nDx: 0.25, nDy: 0}, expect: {pDst: [3, 15, 30]}}
