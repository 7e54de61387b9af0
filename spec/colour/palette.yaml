format: 1
header: nppi_color_conversion
family: palette

forms:
  palette:
    pTable: {role: table, type: dst, sized_by: nBitSize}
  palettes:
    pTables: {role: table, type: dst, each: channel, python: table, sized_by: nBitSize}
  palette-bits:
    nBitSize: {role: value, type: int, refuse: {NPP_LUT_PALETTE_BITSIZE_ERROR: [0, 17]}, python: {from: bits}}

ops:
  - op: LUTPalette
    doc: Looks the low nBitSize bits of each channel up in a table. An entry of 24u is three bytes.
    formula: "`dst = table[src mod 2^nBitSize]`."
    form: [unary, palette, palette-bits]
    kernel: {skeleton: pixels, op: Palette, of: [src, dst, 1], over: &images [source, destination]}
    variants:
      - {depth: [8u, 16u, 8u32u, 16u8u, 16u32u], layout: C1}
      - depth: 8u
        layout: C1C3
        name: nppi{op}_8u24u_C1R
        python: false  # The prototypes of 24u do not show their elements.
        kernel: &three-bytes {skeleton: pixels, op: Palette, of: [src, dst, 3], over: *images}
      - {depth: 16u8u, layout: C1C3, name: "nppi{op}_16u24u_C1R", kernel: *three-bytes, python: false}
      - depth: [8u, 16u]
        layout: [C3, C4, AC4]
        form: [unary, palettes, palette-bits]
        kernel: {skeleton: pixels, op: ChannelPalettes, of: [src, computed], over: *images}
    examples:
      - {variant: 8u_C1R, given: {pSrc: [0, 1, 254], pTable: [7, 9], nBitSize: 1}, expect: {pDst: [7, 9, 7]}}
    differences:
      - variants: 16u_C4R
        npp: Looks the fourth channel up in the third table.
        ours: Uses the fourth.
        when: distinct tables
        tolerance: npp-is-wrong

  - op: LUTPaletteSwap
    python: {starts_as_zeros: true}
    doc: Looks three channels up as LUTPalette does, stores them in reverse, and then an alpha.
    formula: >
      The 8u tables are in the source's order and the 16u tables in the destination's. An nAlphaValue
      outside the depth's range leaves alpha as it is.
    name: nppi{op}_{depth}_C3A0C4R
    form:
      - pSrc: source
        nAlphaValue: {role: value, type: int, try: [201, -1, 0, 256, 70000], python: alpha}
        pDst: destination
        oSizeROI: roi
      - palettes
      - palette-bits
    kernel: {skeleton: pixels, op: SwappingPalettes, of: src, over: *images}
    variants:
      - {to: BGR, depth: [8u, 16u], layout: C3AC4}
    differences:
      - variants: 16u_*
        npp: Stores the low 16 bits of an nAlphaValue above 65535.
        ours: Leaves alpha as it is, like the 8u form.
        when: nAlphaValue=70000
        tolerance: npp-is-wrong
