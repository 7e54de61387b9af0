format: 1
header: nppi_arithmetic_and_logical_operations
family: alpha

forms:
  alpha_operator:
    eAlphaOp:
      role: value
      type: NppiAlphaOp
      refuse: {NPP_NOT_SUPPORTED_MODE_ERROR: [13]}
      python: {name: operator, default: over}
  constant_alphas:
    pSrc1: source
    nAlpha1: value
    pSrc2: source
    nAlpha2: value

ops:
  - op: AlphaComp
    doc: Porter-Duff composition of two images by their own alphas.
    formula: >
      With alphas `a` and `b`, `dst = src1·a·F + src2·b·G` and
      `alpha = a·F + b·G`. `(F, G)` is `(1, 1−a)` for OVER, `(b, 0)` for IN, `(1−b, 0)` for OUT,
      `(b, 1−a)` for ATOP, `(1−b, 1−a)` for XOR and `(1, 1)` for PLUS. The `_PREMUL` forms leave `a` and
      `b` out of the colours. PREMUL gives `src1·a` and keeps its alpha. Alpha is the last channel, and is
      written although the name says AC4. AC1 has two channels.
    rounding: >
      An integer alpha is a fraction of 2^bits, and the largest counts as exactly 1. Each product rounds to
      nearest, ties down; ATOP and XOR round their colours' sum once. Sums saturate. For 32 bits `1−a` is
      one unit less.
    kernel: {skeleton: map, op: AlphaComp, of: [src, channels]}
    variants:
      - depth: [8u, 16u, 32u, 32s, 32f]
        layout: AC4
        form: [{pSrc1: source, pSrc2: source, pDst: {role: destination, layout: C4}, oSizeROI: roi}, alpha_operator]
      - {depth: [8u, 8s, 16u, 16s, 32u, 32s, 32f], layout: AC1, form: [binary, alpha_operator]}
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
      - variant: 32s_AC1R
        given: {pSrc1: [7, NPP_MAX_32S], pSrc2: [900, NPP_MAX_32S], eAlphaOp: NPPI_OP_ALPHA_OVER}
        expect: {pDst: [7, NPP_MAX_32S]}
      - variant: 8u_AC4R
        given: {pSrc1: [127, 0, 9, 255], pSrc2: [1, 2, 3, 255], eAlphaOp: NPPI_OP_ALPHA_IN}
        expect: {pDst: [127, 0, 9, 255]}
      - variant: 16u_AC1R
        given: {pSrc1: [9082, 65535], pSrc2: [1, 0], eAlphaOp: NPPI_OP_ALPHA_OUT}
        expect: {pDst: [9082, 65535]}
    differences:
      - &wraps
        variants: [8s_*, 16u_*, 16s_*, 32u_*, 32s_*]
        npp: Weights or products wrap round at the largest alpha, so an opaque pixel can act as a clear one.
        ours: An opaque pixel is opaque.
        when: extremes
        tolerance: npp-is-wrong
      - &unknown-operator
        npp: An unknown operator succeeds and writes nothing.
        ours: NPP_NOT_SUPPORTED_MODE_ERROR.
      - variants: 8u_AC4R
        npp: IN gives two opaque pixels an alpha of 0.
        ours: 255.
        when: eAlphaOp=1
        tolerance: npp-is-wrong
      - {variants: 8u_AC4R, npp: "ATOP's alpha can be one less than b.", ours: b., when: eAlphaOp=3, tolerance: npp-is-one-off}
      - &xor
        variants: 8u_*
        npp: XOR makes an opaque colour one darker.
        ours: It stays.
        when: eAlphaOp=4
        tolerance: npp-is-one-off
      - variants: 16u_*
        npp: OVER_PREMUL's alpha is often one too high.
        ours: As for OVER.
        when: eAlphaOp=6
        tolerance: npp-is-one-off
      - &fused
        variants: 32f_*
        npp: Fuses other products into the sums.
        ours: One way for all operators.
        when: [eAlphaOp=3, eAlphaOp=4, eAlphaOp=6, eAlphaOp=9, eAlphaOp=10]
        tolerance: fused-otherwise

  - op: AlphaCompC
    doc: Porter-Duff composition of two images by constant alphas.
    formula: As for the colours of AlphaComp. AC4 keeps its alpha, except that PREMUL writes nAlpha1 there.
    form: [constant_alphas, {pDst: destination, oSizeROI: roi}, alpha_operator]
    kernel: {skeleton: map, op: AlphaCompC, of: src}
    variants:
      - {depth: [8u, 16u], layout: [C1, C3, C4, AC4]}
      - {depth: [8s, 16s, 32u, 32s, 32f], layout: C1}
    examples:
      - variant: 8u_C1R
        given: {pSrc1: 100, nAlpha1: 128, pSrc2: 40, nAlpha2: 255, eAlphaOp: NPPI_OP_ALPHA_OVER}
        expect: {pDst: 70}
      - variant: 32u_C1R
        given: {pSrc1: 100, nAlpha1: NPP_MAX_32U, pSrc2: 40, nAlpha2: NPP_MAX_32U, eAlphaOp: NPPI_OP_ALPHA_OVER}
        expect: {pDst: 100}
    differences:
      - *wraps
      - *unknown-operator
      - *xor
      - *fused
      - variants: 8u_AC4R
        npp: ATOP_PREMUL gives every fourth pixel its neighbour's alpha.
        ours: Keeps each alpha.
        when: eAlphaOp=9
        tolerance: npp-is-wrong

  - op: AlphaPremul
    doc: Multiplies each pixel's colours by its alpha, and copies the alpha.
    formula: As for AlphaComp's PREMUL.
    family: pointwise
    form: {pSrc: source, pDst: {role: destination, layout: C4}, oSizeROI: roi}
    kernel: {skeleton: map, op: AlphaPremul, of: src}
    variants:
      - {depth: [8u, 16u], layout: AC4, place: [out, in]}
    examples:
      - {variant: 8u_AC4R, given: {pSrc: [100, 3, 255, 128]}, expect: {pDst: [50, 1, 127, 128]}}
    differences:
      - variants: 8u_*
        npp: An alpha of 255 becomes 0.
        ours: It stays.
        tolerance: npp-is-wrong

  - op: AlphaPremulC
    doc: Multiplies an image by a constant alpha, which AC4 also writes as its own.
    formula: As for AlphaComp's PREMUL.
    family: pointwise
    form: {pSrc: source, nAlpha1: value, pDst: destination, oSizeROI: roi}
    kernel: {skeleton: map, op: AlphaPremulC, of: src}
    variants:
      - {depth: [8u, 16u], layout: [C1, C3, C4, AC4], place: [out, in]}
    examples:
      - {variant: 8u_AC4R, given: {pSrc: [100, 3, 255, 9], nAlpha1: 128}, expect: {pDst: [50, 1, 127, 128]}}
      - {variant: 8u_AC4IR, given: {pSrcDst: [100, 3, 255, 9], nAlpha1: 255}, expect: {pSrcDst: [100, 3, 255, 255]}}
    differences:
      - variants: 8u_AC4*
        npp: An alpha of 255 is written as 0.
        ours: 255.
        when: extremes
        tolerance: npp-is-wrong
