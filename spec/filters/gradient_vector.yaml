format: 1
header: nppi_filtering_functions
family: fixed_filter

forms:
  gradient_outputs:
    pDstX: &optional {role: destination, optional: true}
    pDstY: *optional
    pDstMag: *optional
    pDstAngle: {role: destination, type: 32f, optional: true}
    oSizeROI: roi
  only_three_by_three:
    eMaskSize:
      role: value
      type: NppiMaskSize
      try: NPP_MASK_SIZE_3_X_3
      refuse: {NPP_MASK_SIZE_ERROR: [NPP_MASK_SIZE_5_X_5]}
      python: {name: size, default: 3}
  gradient_norm:
    eNorm:
      role: value
      type: NppiNorm
      try: [nppiNormL2, nppiNormL1, nppiNormL2]
      refuse: {NPP_BAD_ARGUMENT_ERROR: [nppiNormInf]}
      python: {default: l2}

ops:
  - op: GradientVectorPrewittBorder
    doc: Prewitt's gradient, as any of its two parts, its length and its angle.
    formula: >
      X is FilterPrewittVert negated, so left less right, and Y is FilterPrewittHoriz. The angle is `atan2(Y, X)`.
      Three channels give the first with the longest gradient. An output may be null.
    rounding: &rounding In float. An integer length is truncated.
    tolerance: float-sum
    footprint: [square, eMaskSize]
    computes: {layout: [C1, C2C1, C3C1, C4C1]}
    kernel: &gradient {skeleton: neighbourhood, op: GradientVector, of: [src, dst]}
    with: prewitt
    form: &small [bordered_source, gradient_outputs, only_three_by_three, gradient_norm, border_type]
    variants: &variants [{depth: [8u16s, 16u32f, 16s32f, 32f], layout: [C1, C3C1]}]
    examples:
      - variant: 8u16s_C1R
        given: &step {pSrc: [[10, 0], [20, 10]], oSrcSize: [2, 2], oSrcOffset: [0, 0], oSizeROI: [1, 1],
                      eMaskSize: NPP_MASK_SIZE_3_X_3, eNorm: nppiNormL2, eBorderType: NPP_BORDER_REPLICATE}
        expect: {pDstX: 30, pDstY: 30, pDstMag: 42, pDstAngle: 0.7853982}

  - op: GradientVectorScharrBorder
    doc: Scharr's gradient, as any of its two parts, its length and its angle.
    formula: As GradientVectorPrewittBorder, but X is FilterScharrVert as it is, so right less left.
    rounding: *rounding
    tolerance: float-sum
    footprint: [square, eMaskSize]
    computes: {layout: [C1, C2C1, C3C1, C4C1]}
    kernel: *gradient
    with: scharr
    form: *small
    variants: *variants
    examples:
      - {variant: 8u16s_C1R, given: *step, expect: {pDstX: -160, pDstY: 160, pDstMag: 226, pDstAngle: 2.3561945}}

  - op: GradientVectorSobelBorder
    doc: Sobel's gradient, as any of its two parts, its length and its angle.
    formula: As GradientVectorPrewittBorder, with Sobel's 3×3 or 5×5 masks.
    rounding: *rounding
    tolerance: float-sum
    footprint: [square, eMaskSize]
    computes: {layout: [C1, C2C1, C3C1, C4C1]}
    kernel: *gradient
    with: sobel
    form: [bordered_source, gradient_outputs, square_size, gradient_norm, border_type]
    variants: *variants
    examples:
      - {variant: 8u16s_C1R, given: *step, expect: {pDstX: 40, pDstY: 40, pDstMag: 56, pDstAngle: 0.7853982}}
