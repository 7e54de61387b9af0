format: 1
header: nppi_data_exchange_and_initialization
signal_header: npps_conversion_functions
family: pointwise

forms:
  float_range:
    nMin: {role: value, type: 32f, try: [0, -100, 0.25], python: {default: 0}}
    nMax:
      role: value
      type: 32f
      try: [1, 100, 77.7, 255]
      refuse: {NPP_SCALE_RANGE_ERROR: [0, -1]}
      python: {default: 1}

ops:
  - op: Convert
    doc: The same values at another depth.
    formula: "`dst = src · 2^-nScaleFactor`. NaN gives 0, but the lowest value from 64f to 32s or 64s."
    rounding: >
      Integers saturate. They and 16f round by eRoundMode, and a 32s16s signal, which has none, takes ties
      away from zero. Other floats round to nearest.
    python: {needs_dtype: true}
    form: [unary, rounding]
    kernel: {skeleton: map, op: ConvertRounding, of: [src, dst]}
    variants:
      - depth: [8u16u, 8u16s, 8u32s, 8u32f, 8s32s, 8s32f, 16u8u, 16u32s, 16u32f, 16s8u, 16s32s, 16s32f, 32s8u, 32s8s, 16f32f]
        layout: [C1, C3, C4, AC4]
        form: unary
        kernel: &exact {skeleton: map, op: Convert, of: [src, dst]}
      - {depth: [8s16s, 16u32u, 32u32f, 32s32f], layout: C1, form: unary, kernel: *exact}
      - depth: [8s8u, 8s16u, 8s32u, 16s16u, 16s32u, 32s32u]
        layout: C1
        name: nppi{op}_{depth}_{layout}Rs
        form: unary
        kernel: *exact
      - depth: [8u32f, 8s16s, 8s32f, 16u32f, 16s32s, 16s32f, 32s16s, 32s32f, 32s64f, 32f64f, 64s64f, 64f32f]
        layout: signal
        form: unary
        kernel: *exact
      - {depth: [32f8u, 32f8s, 32f16u, 32f16s], layout: [C1, C3, C4, AC4]}
      - {depth: 32f16f, layout: [C1, C3, C4, AC4], kernel: {skeleton: map, op: ConvertToHalf}}
      - {depth: [8u8s, 16u8s, 16u16s, 16s8s, 32u8u, 32u8s, 32u16u, 32u16s, 32u32s, 32s16u, 32s16s, 32f32u], layout: C1, scaled: true}
      - {depth: [32f8u, 32f8s, 32f16u, 32f16s, 32f32s], layout: [C1, signal], scaled: true}
      - {depth: [64f16s, 64s32s], layout: signal, scaled: true}
      - {depth: [64f32s, 64f64s], layout: signal, scaled: true, with: nan_is_lowest}
      - {depth: [16s32f, 16s64f, 32s32f, 32s64f], layout: signal, scaled: true, form: unary}
      - {depth: 32s16s, layout: signal, scaled: true, form: unary, with: ties_away}
      - depth: 16s8s
        layout: signal
        scaled: true
        form: [{pSrc: source, pDst: destination, nLength: {role: roi, type: 32u}}, rounding]
    examples:
      - {variant: 16s8u_C1R, given: {pSrc: [-5, 7, 300]}, expect: {pDst: [0, 7, 255]}}
      - variant: 32f8u_C1R
        given: {pSrc: [2.5, 3.5, NAN, 1e9], eRoundMode: NPP_RND_NEAR}
        expect: {pDst: [2, 4, 0, 255]}
      - variant: 32s16s_C1RSfs
        given: {pSrc: [5, -5, -3], eRoundMode: NPP_RND_FINANCIAL, nScaleFactor: 1}
        expect: {pDst: [3, -3, -2]}
      - variant: 32f16f_C1R
        given: {pSrc: [-2049, 2049, 2048.5], eRoundMode: NPP_RND_FINANCIAL}
        expect: {pDst: [-2050, 2050, 2048]}
    differences:
      - variants: 32f16f_*
        npp: NPP_RND_FINANCIAL rounds everything up.
        ours: To nearest, with ties away from zero.
        when: eRoundMode=1
        tolerance: npp-is-wrong
      - variants: [32s16s_C1RSfs, 64s32s_Sfs]
        npp: NPP_RND_FINANCIAL takes negative ties up.
        ours: Away from zero.
        when: eRoundMode=1
        tolerance: npp-is-one-off

  - op: Scale
    doc: Stretches one depth's range over another's.
    formula: >
      `dst = dst_min + (src − src_min) · (dst_max − dst_min) / (src_max − src_min)`. The range of 32f is
      nMin to nMax. The hint changes nothing.
    rounding: Integers round down, and saturate.
    python: {needs_dtype: true}
    kernel: {skeleton: map, op: StretchRange, of: [src, dst]}
    variants:
      - {depth: [8u16u, 8u16s, 8u32s], layout: [C1, C3, C4, AC4], form: unary}
      - {depth: [16u8u, 16s8u, 32s8u], layout: [C1, C3, C4, AC4], form: [unary, {hint: {role: value, type: NppHintAlgorithm, python: {from: zero}}}]}
      - depth: [8u32f, 32f8u]
        layout: [C1, C3, C4, AC4]
        form: [unary, float_range]
        kernel: {skeleton: map, op: StretchBytes, of: [src, dst]}
    examples:
      - {variant: 8u16s_C1R, given: {pSrc: [0, 1, 255]}, expect: {pDst: [-32768, -32511, 32767]}}
      - {variant: 32f8u_C1R, given: {pSrc: [-1, 0.5, 1], nMin: 0, nMax: 1}, expect: {pDst: [0, 127, 255]}}
    differences:
      - {variants: 32f8u_*, npp: "Works in double, and nMax itself can give 254.", ours: "In float, and 255.", tolerance: one-unit}
