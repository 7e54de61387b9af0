format: 1
header: nppi_data_exchange_and_initialization
signal_header: npps_initialization
family: pointwise

forms:
  framed:
    pSrc: {role: source, extent: any}
    oSrcSizeROI: {role: value, type: NppiSize, refuse: {NPP_SIZE_ERROR: [[0, 1], [1, -1]]}}
    pDst: destination
    oDstSizeROI: roi
    nTopBorderHeight: {role: value, type: int}
    nLeftBorderWidth: {role: value, type: int}

ops:
  - op: Copy
    doc: Copies an image or signal, or a part of each pixel.
    formula: >
      The M forms copy where the mask is not 0. C3CR, C3C1R, C1C3R and their kin copy one channel, which the
      pointer to a wider image points to. The P forms go between packed pixels and planes.
    form: unary
    kernel: {skeleton: map, op: Copy, of: src}
    depth: &usual [8u, 16u, 16s, 32s, 32f]
    variants:
      - {depth: [8u, 8s, 16u, 16s, 32s, 32f, 16sc, 32sc, 32fc], layout: [C1, C3, C4, AC4]}
      - {depth: [8s, 16sc, 32sc, 32fc], layout: C2}
      - {depth: 16f, layout: [C1, C3, C4]}
      - {depth: [8u, 16s, 32s, 64s, 32f, 16sc, 32sc, 64sc, 32fc, 64fc], layout: signal}
      - {layout: [C1C3, C1C4, C3C1, C4C1], kernel: &channel {skeleton: gather, op: CopyChannel, of: bits, in: selective}}
      - {depth: 32f, layout: [C1C2, C2C1], kernel: *channel}
      - {layout: [C3, C4], name: "nppi{op}_{depth}_{layout}CR", kernel: *channel}
      - layout: [C1, C3, C4, AC4]
        name: nppi{op}_{depth}_{layout}MR
        form: [unary, mask]
        kernel: {skeleton: steps, op: MaskedPixelCopy, of: bits, in: selective}
      - layout: [C3P3, C4P4, P3C3, P4C4]
        form: to_const_planes
        kernel: {skeleton: pixels, op: SamePixel, of: [bits, channels], over: [source, destination], in: channels}
    examples:
      - {variant: 8u_C3C1R, given: {pSrc: [1, 2, 3, 4, 5, 6]}, expect: {pDst: [1, 4]}}
      - {variant: 8u_C1MR, given: {pSrc: [1, 2], pDst: [9, 9], pMask: [0, 1]}, expect: {pDst: [9, 2]}}
      - {variant: 16s_C3P3R, given: {pSrc: [1, 2, 3, 4, 5, 6]}, expect: {pDst: [[1, 4], [2, 5], [3, 6]]}}

  - op: CopyConstBorder
    doc: Copies an image into a larger one, and fills the rest with a constant.
    formula: "`dst(x, y) = src(x − left, y − top)` where that lies in the source."
    family: border
    form: [framed, {aValue: {role: value, each: channel}}]
    kernel: &border {skeleton: steps, op: CopyWithBorder, of: bits, in: borders}
    variants: &packed
      - {depth: *usual, layout: [C1, C3, C4, AC4]}
    examples:
      - variant: 8u_C1R
        given: {pSrc: [1, 2], oSrcSizeROI: [2, 1], oDstSizeROI: [4, 2], nTopBorderHeight: 1, nLeftBorderWidth: 1, aValue: 9}
        expect: {pDst: [[9, 9, 9, 9], [9, 1, 2, 9]]}

  - op: CopyReplicateBorder
    doc: Copies an image into a larger one, and fills the rest with the nearest pixel.
    formula: "`dst(x, y) = src(x − left, y − top)`, with the position clamped to the source."
    family: border
    form: framed
    kernel: *border
    with: replicate
    variants: *packed
    examples:
      - variant: 8u_C1R
        given: &in-the-middle {pSrc: [1, 2], oSrcSizeROI: [2, 1], oDstSizeROI: [4, 1], nTopBorderHeight: 0, nLeftBorderWidth: 1}
        expect: {pDst: [1, 1, 2, 2]}

  - op: CopyWrapBorder
    doc: Copies an image into a larger one, and tiles the rest with it.
    formula: "`dst(x, y) = src((x − left) mod width, (y − top) mod height)`"
    family: border
    form: framed
    kernel: *border
    with: wrap
    variants: *packed
    examples:
      - {variant: 8u_C1R, given: *in-the-middle, expect: {pDst: [2, 1, 2, 1]}}

  - op: CopySubpix
    doc: Copies an image, moved up and to the left by fractions of a pixel.
    formula: >
      `dst(x, y) = src(x + nDx, y + nDy)`, interpolated linearly. Only the fractions of nDx and nDy count.
      The last row and column repeat, so nothing outside the ROI is read.
    rounding: In float; integers then round to nearest with ties away from zero.
    form:
      - unary
      - nDx: {role: value, type: 32f, try: [0.25, 0, 0.7, 0.5, 1.5]}
        nDy: {role: value, type: 32f, try: [0.5, 0.1, 0]}
    kernel: {skeleton: gather, op: SubpixelShift, of: src, in: subpixel}
    variants: *packed
    examples:
      - {variant: 8u_C1R, given: {pSrc: [0, 10, 30], nDx: 0.25, nDy: 0}, expect: {pDst: [3, 15, 30]}}

  - op: Transpose
    doc: Turns rows into columns.
    formula: "`dst(x, y) = src(y, x)`. The ROI is the source's."
    family: transpose
    form: {pSrc: source, pDst: {role: destination, extent: transposed}, oSrcROI: roi}
    kernel: {skeleton: transpose, op: Pixel, of: [bits, channels]}
    variants:
      - {depth: *usual, layout: [C1, C3, C4]}
    examples:
      - {variant: 8u_C1R, given: {pSrc: [[1, 2, 3], [4, 5, 6]]}, expect: {pDst: [[1, 4], [2, 5], [3, 6]]}}
