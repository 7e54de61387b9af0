format: 1
header: nppi_arithmetic_and_logical_operations
signal_header: npps_arithmetic_and_logical_operations
family: pointwise

forms:
  with_constants:
    pSrc: source
    aConstants: {role: value, type: constant, each: channel, python: constant}
    pDst: destination
    oSizeROI: roi
  with_device_constants:
    pSrc: source
    pConstants: {role: table, type: constant, python: {name: constant, from: channels}}
    pDst: destination
    oSizeROI: roi

ops:
  - op: AddC
    doc: Adds a constant to each channel.
    formula: "`dst = (src + constant) · 2^-nScaleFactor`"
    rounding: As for Add.
    form: with_constants
    kernel: &add {skeleton: map, op: AddC, of: [src, constant]}
    variants: &variants
      - {depth: [8u, 16u, 16s], layout: [C1, C3, C4, AC4, signal], place: [out, in], scaled: true}
      - {depth: [32s, 16sc, 32sc], layout: [C1, C3, signal], place: [out, in], scaled: true}
      - {depth: [16sc, 32sc], layout: AC4, place: [out, in], scaled: true}
      - &halves {depth: 16f, layout: [C1, C3, C4], place: [out, in]}
      - &floats {depth: [32f, 32fc], layout: [C1, C3, C4, AC4, signal], place: [out, in]}
      - &doubles {depth: [64f, 64fc], layout: signal, place: [out, in]}
    examples:
      - variant: 8u_C3IRSfs
        given: {pSrcDst: [1, 2, 250], aConstants: [2, 3, 255], nScaleFactor: 1}
        expect: {pSrcDst: [2, 2, 252]}

  - op: AddDeviceC
    doc: AddC, with the constants in the stream's memory.
    formula: As for AddC.
    form: with_device_constants
    kernel: *add
    legacy: false
    variants: &device-variants
      - {depth: [8u, 16u, 16s], layout: [C1, C3, C4, AC4], place: [out, in], scaled: true}
      - {depth: 32s, layout: [C1, C3], place: [out, in], scaled: true}
      - *halves
      - &real-floats {depth: 32f, layout: [C1, C3, C4, AC4], place: [out, in]}
    examples:
      - {variant: 32f_AC4IR, given: {pSrcDst: [1, 2, 3, 4], pConstants: [10, 20, 30]}, expect: {pSrcDst: [11, 22, 33, 4]}}

  - op: SubC
    doc: Subtracts a constant from each channel.
    formula: "`dst = (src − constant) · 2^-nScaleFactor`"
    rounding: As for Sub.
    form: with_constants
    kernel: &subtract {skeleton: map, op: SubC, of: [src, constant]}
    variants: *variants
    examples:
      - {variant: 8u_C1RSfs, given: {pSrc: [9, 2], aConstants: 4, nScaleFactor: 0}, expect: {pDst: [5, 0]}}
    differences:
      - &wraps
        variants: nppi*_16s_*
        npp: With a scale factor of 1, 32767 − (−32768) gives −32768.
        ours: 32767.
        when: nScaleFactor=1
        tolerance: npp-is-wrong

  - op: SubDeviceC
    doc: SubC, with the constants in the stream's memory.
    formula: As for SubC.
    form: with_device_constants
    kernel: *subtract
    legacy: false
    variants: *device-variants
    differences:
      - *wraps

  - op: SubCRev
    doc: Subtracts a signal from a constant.
    formula: "`dst = (constant − src) · 2^-nScaleFactor`"
    rounding: As for Sub.
    form: with_constants
    kernel: {skeleton: map, op: SubCRev, of: src}
    variants:
      - {depth: [8u, 16u, 16s, 32s, 16sc, 32sc], layout: signal, place: [out, in], scaled: true}
      - {depth: [32f, 32fc, 64f, 64fc], layout: signal, place: [out, in]}
    examples:
      - {variant: 32f, given: {pSrc: [9, 2], aConstants: 4}, expect: {pDst: [-5, 2]}}

  - op: MulC
    doc: Multiplies each channel by a constant.
    formula: "`dst = src · constant · 2^-nScaleFactor`"
    rounding: As for Mul. From floats to integers the product is first made whole, with ties away from zero.
    form: with_constants
    kernel: &multiply {skeleton: map, op: MulC, of: [src, constant]}
    variants:
      - {depth: [8u, 16u, 16s], layout: [C1, C3, C4, AC4, signal], place: [out, in], scaled: true}
      - {depth: [32s, 16sc, 32sc], layout: [C1, C3, signal], place: [out, in], scaled: true}
      - {depth: [16sc, 32sc], layout: AC4, place: [out, in], scaled: true}
      - *halves
      - *floats
      - *doubles
      - {depth: 32f16s, layout: signal, scaled: true, kernel: &whole {skeleton: map, op: WholeMulC, of: [src, src, dst]}}
      - {depth: 64f64s, layout: signal, place: in, python: false, scaled: true, kernel: {skeleton: map, op: WholeMulC, of: [dst, src, dst]}}
    examples:
      - {variant: 16s_C1RSfs, given: {pSrc: [5, -20000], aConstants: 2, nScaleFactor: 0}, expect: {pDst: [10, -32768]}}
      - {variant: 64f64s_ISfs, given: {pSrcDst: [5, -7], aConstants: 2.5, nScaleFactor: 1}, expect: {pSrcDst: [6, -9]}}
    differences:
      - variants: [nppsMulC_8u_*]
        npp: With a scale factor of 0, a product of 32768 or more gives 0.
        ours: Saturates.
        when: nScaleFactor=0
        tolerance: npp-is-wrong
      - variants: [nppsMulC_16u_*Sfs, nppsMulC_16s_*Sfs, 16sc_*]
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
        variants: [32s_*Sfs, 32sc_*]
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
      - variants: 64f64s_ISfs
        npp: Overflow wraps round, and scaling rounds down.
        ours: Saturates, and rounds to nearest.
        when: [scaled-up, scaled-down]
        tolerance: npp-is-wrong
      - variants: 64f64s_ISfs
        npp: An odd product above 2^52 moves by one.
        ours: It stays.
        tolerance: one-unit

  - op: MulC_Low
    doc: Multiplies a signal of floats by a constant, into integers.
    formula: "`dst = src · constant`"
    rounding: To nearest with ties away from zero, and saturated.
    form: with_constants
    kernel: *whole
    variants:
      - {depth: 32f16s, layout: signal}
    examples:
      - {variant: 32f16s, given: {pSrc: [1.25, -1.25, 1e9], aConstants: 2}, expect: {pDst: [3, -3, 32767]}}

  - op: MulDeviceC
    doc: MulC, with the constants in the stream's memory.
    formula: As for MulC.
    form: with_device_constants
    kernel: *multiply
    legacy: false
    variants: *device-variants
    differences:
      - variants: 32s_*
        npp: Loses the sign when it scales a large product up, and mistakes scale factors above 32.
        ours: Exact.
        when: [scaled-up, nScaleFactor=40]
        tolerance: npp-is-wrong

  - op: MulCScale
    doc: Multiplies each channel by a constant, as a fraction of the depth's largest value.
    formula: "`dst = src · constant / max`"
    rounding: Down.
    form: with_constants
    kernel: &scale {skeleton: map, op: MulCScale, of: src}
    variants: &fractions
      - {depth: [8u, 16u], layout: [C1, C3, C4, AC4], place: [out, in]}
    examples:
      - {variant: 8u_C1R, given: {pSrc: [255, 128], aConstants: 128}, expect: {pDst: [128, 64]}}

  - op: MulDeviceCScale
    doc: MulCScale, with the constants in the stream's memory.
    formula: As for MulCScale.
    form: with_device_constants
    kernel: *scale
    legacy: false
    variants: *fractions
    differences:
      - {variants: 8u_C4IR, npp: Ends the process., ours: Works., tolerance: npp-crashes}

  - op: DivC
    doc: Divides each channel by a constant.
    formula: "`dst = src / constant · 2^-nScaleFactor`, with a constant of 0 as for Div."
    rounding: As for Div.
    form: with_constants
    kernel: &divide {skeleton: map, op: DivC, of: [src, constant]}
    variants:
      - &bytes {depth: 8u, layout: [C1, C3, C4], place: [out, in], scaled: true, with: zero_over_zero_is_255}
      - &no-alpha {depth: 8u, layout: AC4, place: [out, in], scaled: true}
      - &shorts {depth: [16u, 16s], layout: [C1, C3, C4, AC4], place: [out, in], scaled: true}
      - &32s {depth: 32s, layout: [C1, C3], place: [out, in], scaled: true, with: truncates_unscaled}
      - {depth: 8u, layout: signal, place: [out, in], scaled: true, with: truncates_unscaled}
      - {depth: [16u, 16s], layout: signal, place: [out, in], scaled: true, with: ties_away_unscaled}
      - {depth: 16sc, layout: [C1, C3, AC4, signal], place: [out, in], scaled: true, with: truncates_unscaled}
      - {depth: 32sc, layout: [C1, C3, AC4], place: [out, in], scaled: true, with: truncates}
      - *halves
      - *floats
      - *doubles
    examples:
      - {variant: 8u_C1RSfs, given: {pSrc: [5, 7], aConstants: 2, nScaleFactor: 0}, expect: {pDst: [2, 4]}}
      - variant: 32sc_C1RSfs
        given: {pSrc: [100, 42], aConstants: [0, 2], nScaleFactor: 1}
        expect: {pDst: [10, -25]}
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

  - op: DivDeviceC
    doc: DivC, with the constants in the stream's memory.
    formula: As for DivC.
    form: with_device_constants
    kernel: *divide
    legacy: false
    variants: [*bytes, *no-alpha, *shorts, *32s, *halves, *real-floats]
    differences:
      - *zero-over-zero
      - *scaled-32s

  - op: DivCRev
    doc: Divides a constant by a signal.
    formula: "`dst = constant / src`"
    rounding: 16u rounds to nearest with ties up, and saturates.
    form: with_constants
    kernel: {skeleton: map, op: DivCRev, of: src}
    variants:
      - {depth: 16u, layout: signal, place: [out, in], with: ties_away}
      - {depth: 32f, layout: signal, place: [out, in]}
    examples:
      - {variant: 16u, given: {pSrc: [2, 3, 0], aConstants: 5}, expect: {pDst: [3, 2, 65535]}}

  - op: Normalize
    doc: Shifts and scales a signal.
    formula: "`dst = (src − vSub) / vDiv · 2^-nScaleFactor`"
    rounding: >
      Floats multiply by the inverse of vDiv. 16s truncates with a scale factor of 0, and otherwise takes ties
      away from zero. 16sc truncates the quotient, scales it and takes ties up. Both saturate.
    kernel: {skeleton: map, op: Normalize, of: src}
    variants:
      - depth: [32f, 32fc, 64f, 64fc]
        layout: signal
        form: [unary, {vSub: {role: value, python: offset}, vDiv: {role: value, type: part, try: [3, -0.7, 255, 1e-3, 1], python: divisor}}]
      - depth: [16s, 16sc]
        layout: signal
        scaled: true
        form: [unary, {vSub: {role: value, python: offset}, vDiv: {role: value, type: int, try: [3, -7, 255, 1, 100000], python: divisor}}]
        with: truncates_or_ties_away
    examples:
      - {variant: 32f, given: {pSrc: [1, 9], vSub: 3, vDiv: 4}, expect: {pDst: [-0.5, 1.5]}}
