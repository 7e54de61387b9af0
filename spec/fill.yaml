format: 1
header: nppi_data_exchange_and_initialization

forms:
  fill:
    aValue: {role: value, each: channel}
    pDst: destination
    oSizeROI: roi

ops:
  - op: Set
    doc: Fills an image with one pixel value.
    formula: "`dst[c] = value[c]`"
    form: fill
    kernel: {skeleton: map, op: Set, of: dst}
    variants:
      - {depth: 32u, layout: [C4, AC4]}
    examples:
      - variant: 32u_AC4R
        given: {aValue: [1, 2, NPP_MAX_32U], pDst: [9, 9, 9, 9]}
        expect: {pDst: [1, 2, NPP_MAX_32U, 9]}
