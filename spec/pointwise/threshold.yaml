format: 1
header: nppi_threshold_and_compare_operations
signal_header: npps_conversion_functions
family: threshold

forms:
  levels:
    aLevels: {role: value, type: part, each: channel, python: level}
  replacements:
    aValues: {role: value, each: channel, python: value}
  side:
    eComparison:
      role: value
      type: NppCmpOp
      try: [NPP_CMP_LESS, NPP_CMP_GREATER]
      refuse: {NPP_NOT_SUPPORTED_MODE_ERROR: [NPP_CMP_LESS_EQ, NPP_CMP_EQ]}
  side_or_equal:
    eComparison:
      role: value
      type: NppCmpOp
      try: [NPP_CMP_LESS, NPP_CMP_GREATER, NPP_CMP_GREATER_EQ]
      refuse: {NPP_NOT_SUPPORTED_MODE_ERROR: [NPP_CMP_EQ]}
  any_format:
    eSrcDstType: {role: value, type: NppDataType, refuse: {NPP_DATA_TYPE_ERROR: [NPP_8S]}}
    eSrcDstChannels: {role: value, type: NppiChannels, refuse: {NPP_NUMBER_OF_CHANNELS_ERROR: [NPP_CH_4]}}
  any_level_and_value:
    oSizeROI: roi
    pThreshold: {role: host_table, type: void}
    pValue: {role: host_table, type: void}

ops:
  - op: Threshold
    doc: Clamps at a level, from the side that a comparison names.
    formula: >
      `dst = src < level ? level : src` for NPP_CMP_LESS, and likewise for NPP_CMP_GREATER. A complex
      number's magnitude is compared and clamped, and its phase stays; 0 stays 0.
    rounding: 16sc rounds both parts the way that takes the real part past the level.
    form: [unary, levels, side]
    kernel: &real {skeleton: map, op: Threshold, of: src}
    variants:
      - &images {depth: [8u, 16u, 16s, 32f], layout: [C1, C3, AC4], place: [out, in]}
      - {depth: [16s, 32f, 64f], layout: signal, place: [out, in], form: [unary, levels, side_or_equal], with: or_equal}
      - depth: [16sc, 32fc, 64fc]
        layout: signal
        place: [out, in]
        form: [unary, levels, side_or_equal]
        kernel: &complex {skeleton: map, op: ComplexThreshold, of: src}
    examples:
      - {variant: 16s_C1R, given: {pSrc: [-9, -2, 4], aLevels: -3, eComparison: NPP_CMP_LESS}, expect: {pDst: [-3, -2, 4]}}
      - {variant: 16s, given: {pSrc: [-9, 4], aLevels: -3, eComparison: NPP_CMP_LESS_EQ}, expect: {pDst: [-3, 4]}}
      - {variant: 32fc, given: {pSrc: [6, -8, 1, 1], aLevels: 5, eComparison: NPP_CMP_GREATER}, expect: {pDst: [3, -4, 1, 1]}}
    differences:
      - variants: npps*
        npp: Takes every comparison but NPP_CMP_LESS as NPP_CMP_GREATER.
        ours: NPP_CMP_LESS_EQ clamps from below, and NPP_CMP_EQ gives NPP_NOT_SUPPORTED_MODE_ERROR.
      - &unsigned
        variants: 16s_C1*
        npp: Compares most negative pixels and levels as if they had no sign.
        ours: As signed.
        tolerance: npp-is-wrong
      - &no-zero-level
        variants: [16sc*, 32fc*, 64fc*]
        npp: Refuses a level of 0.
        ours: Works.
        when: level=0
        tolerance: npp-is-wrong
      - &wraps
        variants: 16sc*
        npp: A level of 32767 wraps round.
        ours: Saturates.
        when: extremes
        tolerance: npp-is-wrong

  - op: Threshold_LT
    doc: Raises what lies below a level to that level.
    formula: As for Threshold with NPP_CMP_LESS.
    form: [unary, levels]
    kernel: *real
    with: below
    variants: &all
      - *images
      - {depth: [16s, 32f, 64f], layout: signal, place: [out, in]}
      - {depth: [16sc, 32fc, 64fc], layout: signal, place: [out, in], kernel: *complex}
    examples:
      - {variant: 8u_C1R, given: {pSrc: [1, 5, 9], aLevels: 5}, expect: {pDst: [5, 5, 9]}}
    differences:
      - *unsigned
      - *no-zero-level
      - *wraps

  - op: Threshold_GT
    doc: Lowers what lies above a level to that level.
    formula: As for Threshold with NPP_CMP_GREATER.
    form: [unary, levels]
    kernel: *real
    with: above
    variants: *all
    examples:
      - {variant: 8u_C1R, given: {pSrc: [1, 5, 9], aLevels: 5}, expect: {pDst: [1, 5, 5]}}
    differences:
      - *unsigned
      - *no-zero-level

  - op: Threshold_Val
    doc: Replaces what lies beyond a level, on the side that a comparison names.
    formula: "`dst = src < level ? value : src` for NPP_CMP_LESS, and likewise for NPP_CMP_GREATER."
    form: [unary, levels, replacements, side]
    kernel: *real
    variants: [*images]
    examples:
      - variant: 8u_C1R
        given: {pSrc: [1, 5, 9], aLevels: 5, aValues: 77, eComparison: NPP_CMP_GREATER}
        expect: {pDst: [1, 5, 77]}
    differences:
      - *unsigned

  - op: Threshold_LTVal
    doc: Replaces what lies below a level.
    formula: "`dst = src < level ? value : src`. A complex number's magnitude is compared, and 0 stays 0."
    form: [unary, levels, replacements]
    kernel: *real
    with: below
    variants: *all
    examples:
      - {variant: 8u_C1R, given: &three {pSrc: [1, 5, 9], aLevels: 5, aValues: 77}, expect: {pDst: [77, 5, 9]}}
    differences:
      - *unsigned
      - *no-zero-level

  - op: Threshold_GTVal
    doc: Replaces what lies above a level.
    formula: "`dst = src > level ? value : src`. A complex number's magnitude is compared."
    form: [unary, levels, replacements]
    kernel: *real
    with: above
    variants: *all
    examples:
      - {variant: 8u_C1R, given: *three, expect: {pDst: [1, 5, 77]}}
    differences:
      - *unsigned
      - *no-zero-level

  - op: Threshold_LTValGTVal
    doc: Replaces what lies below one level or above another.
    formula: "`dst = src < low ? low_value : src > high ? high_value : src`"
    form:
      - unary
      - aLevelsLT: {role: value, each: channel, python: lower_level}
        aValuesLT: {role: value, each: channel, python: lower_value}
        aLevelsGT: {role: value, each: channel, python: upper_level}
        aValuesGT: {role: value, each: channel, python: upper_value}
    kernel: {skeleton: map, op: ThresholdBothSides, of: src}
    variants: [*images]
    examples:
      - variant: 8u_C1R
        given: {pSrc: [1, 5, 9], aLevelsLT: 2, aValuesLT: 0, aLevelsGT: 5, aValuesGT: 255}
        expect: {pDst: [0, 5, 255]}
    differences:
      - *unsigned

  - op: FusedAbsDiff_Threshold_GTVal
    doc: AbsDiff and then Threshold_GTVal, with the depth and layout as arguments.
    formula: >
      The depth is NPP_8U, NPP_16U, NPP_16S or NPP_32F, and the layout NPP_CH_1, NPP_CH_3 or NPP_CH_A4.
      pThreshold and pValue are in host memory, and hold a number of that depth for each computed channel.
    family: any-format
    kernel: {skeleton: steps, op: AnyThresholdOfDifference}
    legacy: false
    variants:
      - name: nppi{op}
        form:
          - any_format
          - pSrc1: &any-source {role: source, type: void}
            pSrc2: *any-source
            pDst: {role: destination, type: void}
          - any_level_and_value
      - name: nppi{op}_I
        form: [any_format, {pSrcDst: {role: in_place, type: void}, pSrc2: *any-source}, any_level_and_value]
    examples:
      - variant: Threshold_GTVal
        given: {eSrcDstType: NPP_8U, eSrcDstChannels: NPP_CH_1, pSrc1: [1, 90], pSrc2: [4, 2], pThreshold: 10, pValue: 255}
        expect: {pDst: [3, 255]}
    differences:
      - npp: A 16s distance above 32767 wraps round.
        ours: Saturates.
        when: eSrcDstType=3
        tolerance: npp-is-wrong
      - npp: The distance between 0 and −0 can be −0.
        ours: Its sign is that of the difference, as for AbsDiff.
        when: eSrcDstType=9
        tolerance: fused-otherwise
