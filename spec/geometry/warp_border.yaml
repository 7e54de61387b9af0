# NPP's warps leave alone what the source does not reach. These write every pixel.
format: 1
header: pixmill
family: warp-border

forms:
  whole-source:
    pSrc: {role: source, extent: any}
    oSrcSizeROI: {role: value, type: NppiSize, refuse: {NPP_SIZE_ERROR: [[0, 3], [3, -1]]}, python: {from: [size, pSrc]}}
  past-the-edge:
    eInterpolation:
      role: value
      type: int
      enum: NppiInterpolationMode
      try: [NPPI_INTER_LINEAR, NPPI_INTER_NN, NPPI_INTER_CUBIC, NPPI_INTER_CUBIC2P_CATMULLROM]
      refuse: {NPP_INTERPOLATION_ERROR: [0, NPPI_INTER_SUPER, NPPI_INTER_LANCZOS]}
      python: {default: linear}
    eBorderType:
      role: value
      type: NppiBorderType
      try: [NPP_BORDER_CONSTANT, NPP_BORDER_REPLICATE, NPP_BORDER_MIRROR, NPP_BORDER_WRAP, NPP_BORDER_MIRROR_REFL]
      refuse: {NPP_NOT_SUPPORTED_MODE_ERROR: [NPP_BORDER_NONE, 6]}
      python: {name: border, default: null, from: constant_border}
    aFill: {role: value, each: channel, python: {default: null, from: zero}}

ops:
  - op: WarpAffineBorder
    doc: WarpAffine, with a border past the source's edges.
    formula: &formula >
      The source goes on past its edges by the border type, or with the fill if that is constant, and every pixel is
      interpolated there, as in OpenCV. A position that is NaN, or more than 2^30 away, gives the fill. Modes: nearest,
      linear, cubic and Catmull-Rom.
    rounding: &rounding Positions in double and sums in float. Integers round to nearest, ties away from zero, and saturate.
    name: &name pixmill{op}_{depth}_{layout}R
    python: {name: warp_affine}
    result: given
    channels_alike: false
    form: &affine [whole-source, filtered, affine, past-the-edge]
    kernel: &kernel {skeleton: each, op: WarpPastEdges, of: src}
    with: affine_forward
    variants: &variants
      - {depth: [8u, 16u, 32f], layout: [C1, C3, C4]}
    examples:
      - variant: 8u_C1R
        given: {pSrc: [10, 20, 30], oSrcSizeROI: [3, 1], pDst: [7, 7, 7, 7, 7], oSizeROI: [5, 1], aCoeffs: [1, 0, 0.5, 0, 1, 0],
                eInterpolation: 2, eBorderType: NPP_BORDER_CONSTANT, aFill: 100}
        expect: {pDst: [55, 15, 25, 65, 100]}

  - op: WarpAffineBackBorder
    doc: WarpAffineBack, with a border past the source's edges.
    formula: *formula
    rounding: *rounding
    name: *name
    python: {name: warp_affine_back}
    result: given
    channels_alike: false
    form: *affine
    kernel: *kernel
    with: affine_back
    variants: *variants

  - op: WarpPerspectiveBorder
    doc: WarpPerspective, with a border past the source's edges.
    formula: *formula
    rounding: *rounding
    name: *name
    python: {name: warp_perspective}
    result: given
    channels_alike: false
    form: &perspective [whole-source, filtered, perspective, past-the-edge]
    kernel: *kernel
    with: perspective_forward
    variants: *variants

  - op: WarpPerspectiveBackBorder
    doc: WarpPerspectiveBack, with a border past the source's edges.
    formula: *formula
    rounding: *rounding
    name: *name
    python: {name: warp_perspective_back}
    result: given
    channels_alike: false
    form: *perspective
    kernel: *kernel
    with: perspective_back
    variants: *variants

  - op: RotateBorder
    doc: Rotate, with a border past the source's edges.
    formula: *formula
    rounding: *rounding
    name: *name
    python: {name: rotate}
    result: given
    channels_alike: false
    form: [whole-source, filtered, rotation, past-the-edge]
    kernel: *kernel
    variants: *variants

  - op: RemapBorder
    doc: Remap, with a border past the source's edges.
    formula: *formula
    rounding: *rounding
    name: *name
    python: {name: remap}
    channels_alike: false
    form:
      - whole-source
      - pXMap: &map {role: source, type: 32f, layout: C1, holds: map}
        pYMap: *map
      - filtered
      - past-the-edge
    kernel: *kernel
    variants: *variants
