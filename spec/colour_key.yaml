format: 1
header: nppi_color_conversion
family: colour-key

ops:
  - op: CompColorKey
    doc: The first image, but the second wherever every channel of the first equals the key.
    formula: "`dst = src1 == key ? src2 : src1`, by whole pixels."
    form: [binary, {nColorKeyConst: {role: value, each: channel, const: false}}]
    kernel: {skeleton: pixels, op: ColourKey, of: channels, over: [source, destination]}
    variants:
      - {depth: 8u, layout: [C1, C3, C4]}
    examples:
      - variant: 8u_C3R
        given: {pSrc1: [0, 255, 0, 0, 255, 1], pSrc2: [1, 2, 3, 4, 5, 6], nColorKeyConst: [0, 255, 0]}
        expect: {pDst: [1, 2, 3, 0, 255, 1]}
