format: 1
header: nppi_color_conversion
family: colour-key

ops:
  - op: CompColorKey
    doc: The first image, but the second wherever every channel of the first equals the key.
    formula: "`dst = src1 == key ? src2 : src1`, by whole pixels."
    form: [binary, {nColorKeyConst: {role: value, each: channel, const: false, python: key}}]
    kernel: {skeleton: pixels, op: ColourKey, of: channels, over: [source, destination]}
    variants:
      - {depth: 8u, layout: [C1, C3, C4]}
    examples:
      - variant: 8u_C3R
        given: {pSrc1: [0, 255, 0, 0, 255, 1], pSrc2: [1, 2, 3, 4, 5, 6], nColorKeyConst: [0, 255, 0]}
        expect: {pDst: [1, 2, 3, 0, 255, 1]}

  - op: AlphaCompColorKey
    doc: AlphaCompC, but the second image wherever all four channels of the first equal the key.
    formula: A keyed pixel takes all four channels of src2. Any other keeps the destination's alpha.
    form:
      - constant_alphas
      - pDst: {role: in_place, layout: C4}
        oSizeROI: roi
        nColorKeyConst: {role: value, layout: C4, each: channel, const: false, python: key}
      - alpha_operator
    kernel: {skeleton: map, op: ComposedColourKey}
    variants:
      - {depth: 8u, layout: AC4}
    examples:
      - variant: 8u_AC4R
        given:
          pSrc1: [0, 255, 0, 0, 100, 100, 100, 0]
          pSrc2: [1, 2, 3, 4, 40, 40, 40, 40]
          pDst: [9, 9, 9, 9, 9, 9, 9, 9]
          nAlpha1: 128
          nAlpha2: 255
          nColorKeyConst: [0, 255, 0, 0]
          eAlphaOp: NPPI_OP_ALPHA_OVER_PREMUL
        expect: {pDst: [1, 2, 3, 4, 120, 120, 120, 9]}
    differences:
      - npp: The premultiplied operators and PREMUL succeed and write nothing.
        ours: They work.
        when: [eAlphaOp=6, eAlphaOp=7, eAlphaOp=8, eAlphaOp=9, eAlphaOp=10, eAlphaOp=11, eAlphaOp=12]
        tolerance: npp-is-wrong
