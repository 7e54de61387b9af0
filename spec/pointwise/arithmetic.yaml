format: 1
header: nppi_arithmetic_and_logical_operations
signal_header: npps_arithmetic_and_logical_operations
family: pointwise

forms:
  second_is_like_result:
    pSrc1: source
    pSrc2: {role: source, type: dst}
    pDst: destination
    oSizeROI: roi
  first_is_like_result:
    pSrc1: {role: source, type: dst}
    pSrc2: source
    pDst: destination
    oSizeROI: roi

ops:
  - op: Add
    doc: The sum of two images or signals.
    formula: "`dst = (src1 + src2) · 2^-nScaleFactor`"
    rounding: &exactly Integers are exact, then round to nearest with ties to even, and saturate.
    form: binary
    kernel: {skeleton: map, op: Add, of: [src, src, dst]}
    variants:
      - &integers {depth: [8u, 16u, 16s], layout: [C1, C3, C4, AC4, signal], place: [out, in], scaled: true}
      - &32s {depth: 32s, layout: [C1, C3, signal], place: [out, in], scaled: true}
      - &32s-unscaled {depth: 32s, layout: C1}
      - &complex {depth: [16sc, 32sc], layout: [C1, C3, AC4, signal], place: [out, in], scaled: true}
      - &halves {depth: 16f, layout: [C1, C3, C4], place: [out, in]}
      - &floats {depth: [32f, 32fc], layout: [C1, C3, C4, AC4, signal], place: [out, in]}
      - &signals {depth: [16s, 64f, 64fc], layout: signal, place: [out, in]}
      - {depth: [16u, 32u, 8u16u, 16s32f], layout: signal}
      - {depth: 64s, layout: signal, scaled: true}
      - depth: 16s32s
        layout: signal
        place: in
        form: second_is_like_result
        kernel: {skeleton: map, op: Add, of: [src, dst, dst]}
    examples:
      - variant: 8u_C1RSfs
        given: {pSrc1: [1, 2, 255], pSrc2: [2, 3, 255], nScaleFactor: 1}
        expect: {pDst: [2, 2, 255]}
      - {variant: nppsAdd_16s, given: {pSrc1: [-30000, 5], pSrc2: [-30000, -7]}, expect: {pDst: [-32768, -2]}}
    differences:
      - variants: 64s_Sfs
        npp: Wraps round, and when it scales up saturates to 32 bits.
        ours: Exact.
        tolerance: npp-is-wrong

  - op: Sub
    doc: The second image or signal less the first.
    formula: "`dst = (src2 − src1) · 2^-nScaleFactor`"
    rounding: *exactly
    python: {swaps_operands: true, doc: a − b.}
    form: binary
    kernel: {skeleton: map, op: Sub, of: [src, src, dst]}
    variants: [*integers, *32s, *32s-unscaled, *complex, *halves, *floats, *signals, {depth: 16s32f, layout: signal}]
    examples:
      - variant: 8u_C1IRSfs
        given: {pSrc1: [1, 9], pSrcDst: [10, 3], nScaleFactor: -1}
        expect: {pSrcDst: [18, 0]}
    differences:
      - variants: nppi*_16s_*
        npp: With a scale factor of 1, 32767 − (−32768) gives −32768.
        ours: 32767.
        when: nScaleFactor=1
        tolerance: npp-is-wrong

  - op: Mul
    doc: The product of two images or signals.
    formula: "`dst = src1 · src2 · 2^-nScaleFactor`"
    rounding: *exactly
    form: binary
    kernel: {skeleton: map, op: Mul, of: [src, src, dst]}
    variants:
      - *integers
      - *32s
      - *32s-unscaled
      - *complex
      - *halves
      - *floats
      - *signals
      - {depth: [8u16u, 16s32f], layout: signal}
      - {depth: 16s32s, layout: signal, scaled: true}
      - depth: 16u16s
        layout: signal
        scaled: true
        form: second_is_like_result
        kernel: &mixed {skeleton: map, op: Mul, of: [src, dst, dst]}
      - {depth: 32s32sc, layout: signal, place: [out, in], scaled: true, form: second_is_like_result, kernel: *mixed}
      - {depth: 32f32fc, layout: signal, place: [out, in], form: second_is_like_result, kernel: *mixed}
    examples:
      - variant: 8u_C1RSfs
        given: {pSrc1: [3, 5, 255], pSrc2: [2, 2, 255], nScaleFactor: 2}
        expect: {pDst: [2, 2, 255]}
      - {variant: 32fc_C1R, given: {pSrc1: [1, 2], pSrc2: [3, 4]}, expect: {pDst: [-5, 10]}}
      - variant: 32sc_C1RSfs
        given: {pSrc1: &corner [NPP_MIN_32S, NPP_MIN_32S], pSrc2: *corner, nScaleFactor: 40}
        expect: {pDst: [0, 8388608]}
    differences:
      - variants: [nppsMul_8u_*]
        npp: With a scale factor of 0, a product of 32768 or more gives 0.
        ours: Saturates.
        when: nScaleFactor=0
        tolerance: npp-is-wrong
      - variants: [nppsMul_16u_*Sfs, nppsMul_16s_*Sfs, 16sc_*]
        npp: Rounds the product to a float first.
        ours: Exact.
        when: scaled-down
        tolerance: one-unit
      - variants: 16sc_*
        npp: Large parts cancel inexactly, and 2^31 wraps round.
        ours: Exact.
        when: extremes
        tolerance: npp-is-wrong
      - &large-products
        variants: [32s_*Sfs, 32sc_*, 32s32sc_*]
        npp: Loses the sign when it scales a large product up, and mistakes scale factors above 32.
        ours: Exact.
        when: [scaled-up, nScaleFactor=40]
        tolerance: npp-is-wrong
      - variants: 32fc*
        npp: Fuses products into sums in a way that varies with the layout.
        ours: One way for all.
        tolerance: fused-otherwise
      - variants: 64fc*
        npp: The same holds for doubles.
        ours: One way for all.
        tolerance: double-sum
      - variants: 32sc_*
        npp: 2^63 wraps round.
        ours: Saturates.
        when: extremes
        tolerance: npp-is-wrong
      - variants: 16u16s_Sfs
        npp: Reads the 16u signal as signed.
        ours: As unsigned.
        tolerance: npp-is-wrong

  - op: Mul_Low
    doc: The low 32 bits of the product of two signals.
    formula: "`dst = (Npp32s)(src1 · src2 · 2^-nScaleFactor)`"
    rounding: To nearest with ties to even. The result wraps round.
    form: binary
    kernel: {skeleton: map, op: MulLow}
    variants:
      - {depth: 32s, layout: signal, scaled: true}
    examples:
      - {variant: 32s_Sfs, given: {pSrc1: [65537, -6], pSrc2: [65536, 7], nScaleFactor: 1}, expect: {pDst: [-2147450880, -21]}}
      - {variant: 32s_Sfs, given: {pSrc1: 49395, pSrc2: 180546508, nScaleFactor: 40}, expect: {pDst: 8}}
    differences:
      - npp: Mistakes scale factors above 32.
        ours: Exact.
        when: nScaleFactor=40
        tolerance: npp-is-wrong

  - op: MulScale
    doc: The product of two images, as fractions of the depth's largest value.
    formula: "`dst = src1 · src2 / max`"
    rounding: Down.
    form: binary
    kernel: {skeleton: map, op: MulScale, of: src}
    variants:
      - {depth: [8u, 16u], layout: [C1, C3, C4, AC4], place: [out, in]}
    examples:
      - {variant: 8u_C1R, given: {pSrc1: [255, 254, 128], pSrc2: [77, 1, 128]}, expect: {pDst: [77, 0, 64]}}

  - op: Div
    doc: The second image or signal over the first.
    formula: >
      `dst = src2 / src1 · 2^-nScaleFactor`. An integer over 0 saturates, and a complex one gives 0.
      0 / 0 is 0, but 255 for 8u in C1, C3 and C4.
    rounding: >
      The quotient is a float, or a double for 32-bit integers. It rounds to nearest with ties to even,
      and saturates. With a scale factor of 0, 32s, 16sc and 8u signals truncate instead, and 16u and 16s
      signals take ties away from zero. 32sc always truncates.
    python: {swaps_operands: true, doc: a / b.}
    form: binary
    kernel: {skeleton: map, op: Div, of: [src, src, dst]}
    variants:
      - &bytes {depth: 8u, layout: [C1, C3, C4], place: [out, in], scaled: true, with: zero_over_zero_is_255}
      - {depth: 8u, layout: AC4, place: [out, in], scaled: true}
      - {depth: [16u, 16s], layout: [C1, C3, C4, AC4], place: [out, in], scaled: true}
      - {depth: 8u, layout: signal, place: [out, in], scaled: true, with: truncates_unscaled}
      - {depth: [16u, 16s], layout: signal, place: [out, in], scaled: true, with: ties_away_unscaled}
      - {depth: [32s, 16sc], layout: [C1, C3, signal], place: [out, in], scaled: true, with: truncates_unscaled}
      - {depth: 16sc, layout: AC4, place: [out, in], scaled: true, with: truncates_unscaled}
      - {depth: 32sc, layout: [C1, C3, AC4], place: [out, in], scaled: true, with: truncates}
      - {depth: 32s, layout: C1, with: truncates}
      - *halves
      - *floats
      - {depth: [64f, 64fc], layout: signal, place: [out, in]}
      - depth: 32s16s
        layout: signal
        scaled: true
        form: first_is_like_result
        kernel: {skeleton: map, op: Div, of: [dst, src, dst]}
    examples:
      - variant: 8u_C1RSfs
        given: {pSrc1: [2, 2, 0, 0], pSrc2: [5, 7, 1, 0], nScaleFactor: 0}
        expect: {pDst: [2, 4, 255, 255]}
      - variant: 32s_C1RSfs
        given: {pSrc1: [2, 1, 0, 0, 0], pSrc2: [15, -10, 9, -9, 0], nScaleFactor: 2}
        expect: {pDst: [2, -2, NPP_MAX_32S, NPP_MIN_32S, 0]}
      - variant: 32sc_C1RSfs
        given: {pSrc1: [0, 2, 0, 0], pSrc2: [100, 42, 5, 5], nScaleFactor: 1}
        expect: {pDst: [10, -25, 0, 0]}
    differences:
      - &zero-over-zero
        variants: [8u_C1*, 8u_C3*]
        npp: 0 / 0 gives 254 near the ends of rows.
        ours: 255 throughout.
        when: random
        tolerance: npp-is-one-off
      - &scaled-32s
        variants: [32s_*Sfs]
        npp: When scaled, x / 0 is arbitrary, and from a factor of 2 on most quotients truncate.
        ours: Saturates, and rounds to nearest.
        when: [scaled-up, scaled-down]
        tolerance: npp-is-wrong
      - variants: 32sc_*
        npp: When scaled, takes any divisor whose real part is 0 for zero, and mistakes factors above 32.
        ours: Divides.
        when: [scaled-up, scaled-down]
        tolerance: npp-is-wrong
      - variants: [16sc_*, 32sc_*]
        npp: A quotient next to a whole number can truncate the other way.
        ours: As the formula in floating point gives it.
        when: extremes
        tolerance: npp-is-one-off
      - variants: 32fc_*
        npp: Fuses products into sums in a way that varies with the layout.
        ours: One way for all.
        tolerance: fused-otherwise
      - variants: 32s16s_Sfs
        npp: x / 0 is arbitrary, and from a scale factor of 2 on most quotients truncate.
        ours: Saturates, and rounds to nearest.
        tolerance: npp-is-wrong

  - op: Div_Round
    doc: The second image or signal over the first, with a choice of rounding.
    formula: As for Div.
    rounding: The quotient is a float, which rounds by eRoundMode and saturates.
    python: {swaps_operands: true, doc: "a / b, with a choice of rounding."}
    form: [binary, rounding]
    kernel: {skeleton: map, op: Div, of: [src, src, dst]}
    variants:
      - *bytes
      - {depth: 8u, layout: [AC4, signal], place: [out, in], scaled: true}
      - {depth: [16u, 16s], layout: [C1, C3, C4, AC4, signal], place: [out, in], scaled: true}
    examples:
      - variant: 16s_C1RSfs
        given: {pSrc1: [2, 2, 3], pSrc2: [5, -5, 4], eRoundMode: NPP_RND_FINANCIAL, nScaleFactor: 0}
        expect: {pDst: [3, -3, 1]}
    differences:
      - *zero-over-zero
