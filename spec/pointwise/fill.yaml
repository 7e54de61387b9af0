format: 1
header: nppi_data_exchange_and_initialization
signal_header: npps_initialization
family: pointwise

forms:
  fill:
    aValue: {role: value, type: constant, each: channel}
    pDst: destination
    oSizeROI: roi

ops:
  - op: Set
    doc: Fills an image or signal with one value.
    formula: >
      `dst[c] = value[c]`. The M forms fill where the mask is not 0. The C forms fill the one channel that
      pDst points to.
    form: fill
    kernel: {skeleton: map, op: Set, of: dst}
    variants:
      - {depth: [8u, 8s, 16u, 16s, 32u, 32s, 32f, 16sc, 32sc, 32fc], layout: [C1, C2, C3, C4, AC4, signal]}
      - {depth: 16f, layout: [C1, C2, C3, C4]}
      - {depth: [64s, 64f, 64sc, 64fc], layout: signal}
      - depth: [8u, 16u, 16s, 32s, 32f]
        layout: [C1, C3, C4, AC4]
        name: nppi{op}_{depth}_{layout}MR
        form: [fill, mask]
        kernel: {skeleton: steps, op: MaskedPixelSet, of: bits, in: selective}
      - depth: [8u, 16u, 16s, 32s, 32f]
        layout: [C3, C4]
        name: nppi{op}_{depth}_{layout}CR
        python: false  # It points to one channel of a pixel.
        form: {nValue: {role: value, layout: C1, each: channel}, pDst: destination, oSizeROI: roi}
        kernel: {skeleton: gather, op: SetChannel, of: bits, in: selective}
    examples:
      - variant: 32u_AC4R
        given: {aValue: [1, 2, NPP_MAX_32U], pDst: [9, 9, 9, 9]}
        expect: {pDst: [1, 2, NPP_MAX_32U, 9]}
      - {variant: 8u_C1MR, given: {aValue: 7, pDst: [9, 9], pMask: [0, 1]}, expect: {pDst: [9, 7]}}
      - {variant: 8u_C3CR, given: {nValue: 7, pDst: [9, 9, 9]}, expect: {pDst: [7, 9, 9]}}
    differences:
      - variants: [8s_C1R, 8s_C2R, 8s_C4R, 16s_C1R, 16s_C2R, 16sc_C1R, 16f_C1R, 16f_C2R]
        npp: A negative value's sign fills the elements after it with ones.
        ours: Writes the value.
        tolerance: npp-is-wrong

  - op: Zero
    doc: Fills a signal with zeros.
    formula: "`dst = 0`"
    form: {pDst: destination, oSizeROI: roi}
    kernel: {skeleton: map, op: Set, of: dst}
    variants:
      - {depth: [8u, 16s, 32s, 64s, 32f, 64f, 16sc, 32sc, 64sc, 32fc, 64fc], layout: signal}
    examples:
      - {variant: 32f, given: {pDst: [9, NAN]}, expect: {pDst: [0, 0]}}
