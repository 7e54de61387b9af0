format: 1
header: nppi_arithmetic_and_logical_operations

forms:
  composite:
    pSrc1: source
    pSrc2: source
    pDst: {role: destination, layout: C4}
    oSizeROI: roi
    eAlphaOp: {role: value, type: NppiAlphaOp, refuse: {NPP_NOT_SUPPORTED_MODE_ERROR: [13]}}

ops:
  - op: AlphaComp
    doc: Porter-Duff composition of two images by their own alphas.
    formula: >
      With alphas `a` and `b` as fractions of 2^32, `dst = src1·a·F + src2·b·G` and
      `alpha = a·F + b·G`. `(F, G)` is `(1, 1−a)` for OVER, `(b, 0)` for IN, `(1−b, 0)` for OUT,
      `(b, 1−a)` for ATOP, `(1−b, 1−a)` for XOR and `(1, 1)` for PLUS. The `_PREMUL` forms leave `a` and
      `b` out of the colours. PREMUL gives `src1·a` and keeps its alpha. Alpha is written,
      although the name says AC4.
    rounding: >
      Each product rounds to nearest, ties down; ATOP and XOR round their colours' sum once. Sums
      saturate. The two largest alphas move up by one, so the largest is exactly 1; `1−a` is
      `max(0, 2^32 − 1 − a) / 2^32`.
    form: composite
    kernel: {skeleton: map, op: AlphaComp}
    variants:
      - {depth: 32u, layout: AC4}
    examples:
      - variant: 32u_AC4R
        given:
          pSrc1: [1000, 2000, 3000, 2147483648]
          pSrc2: [400, 800, 0, NPP_MAX_32U]
          eAlphaOp: NPPI_OP_ALPHA_OVER
        expect: {pDst: [700, 1400, 1500, NPP_MAX_32U]}
      - variant: 32u_AC4R
        given:
          pSrc1: [1, 2, 3, NPP_MAX_32U]
          pSrc2: [900, 800, 700, NPP_MAX_32U]
          eAlphaOp: NPPI_OP_ALPHA_OVER
        expect: {pDst: [1, 2, 3, NPP_MAX_32U]}
    differences:
      - npp: Weights wrap round at an alpha of 2^32 − 1, so an opaque pixel can act as a clear one.
        ours: An opaque pixel is opaque.
        when: extremes
        tolerance: npp-is-wrong
      - npp: An unknown operator succeeds and writes nothing.
        ours: NPP_NOT_SUPPORTED_MODE_ERROR.
