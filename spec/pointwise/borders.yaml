format: 1
header: nppi_data_exchange_and_initialization
channels_alike: true
family: border

forms:
  framed:
    pSrc: {role: source, extent: any}
    oSrcSizeROI:
      role: value
      type: NppiSize
      refuse: {NPP_SIZE_ERROR: [[0, 1], [1, -1]]}
      python: {from: [size, pSrc]}
    pDst: destination
    oDstSizeROI: roi
    nTopBorderHeight: {role: value, type: int, python: top}
    nLeftBorderWidth: {role: value, type: int, python: left}

ops:
  - op: CopyConstBorder
    doc: Copies an image into a larger one, and fills the rest with a constant.
    formula: "`dst(x, y) = src(x − left, y − top)` where that lies in the source."
    form: [framed, {aValue: {role: value, each: channel}}]
    kernel: &border {skeleton: steps, op: CopyWithBorder, of: bits}
    variants: &packed
      - {depth: [8u, 16u, 16s, 32s, 32f], layout: [C1, C3, C4, AC4]}
    examples:
      - variant: 8u_C1R
        given: {pSrc: [1, 2], oSrcSizeROI: [2, 1], oDstSizeROI: [4, 2], nTopBorderHeight: 1, nLeftBorderWidth: 1, aValue: 9}
        expect: {pDst: [[9, 9, 9, 9], [9, 1, 2, 9]]}

  - op: CopyReplicateBorder
    doc: Copies an image into a larger one, and fills the rest with the nearest pixel.
    formula: "`dst(x, y) = src(x − left, y − top)`, with the position clamped to the source."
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
    form: framed
    kernel: *border
    with: wrap
    variants: *packed
    examples:
      - {variant: 8u_C1R, given: *in-the-middle, expect: {pDst: [2, 1, 2, 1]}}
