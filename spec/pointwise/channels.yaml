format: 1
header: nppi_data_exchange_and_initialization
family: pointwise

forms:
  order_of_three:
    aDstOrder:
      role: value
      type: int
      shape: [3]
      try: [[2, 1, 0], [1, 2, 0], [0, 0, 1]]
      refuse: &no-channel {NPP_BAD_ARGUMENT_ERROR: [-1, 4]}
      python: order

ops:
  - op: Dup
    doc: Repeats one channel in each channel of the destination.
    formula: "`dst[c] = src`"
    form: unary
    depth: [8u, 16u, 16s, 32s, 32f]
    variants:
      - {layout: [C1C3, C1AC4], kernel: {skeleton: pixels, op: Duplicate, of: [bits, 3], over: [source, destination]}}
      - {layout: C1C4, kernel: {skeleton: pixels, op: Duplicate, of: [bits, 4], over: [source, destination]}}
    examples:
      - {variant: 8u_C1AC4R, given: {pSrc: 7, pDst: [9, 9, 9, 9]}, expect: {pDst: [7, 7, 7, 9]}}

  - op: SwapChannels
    doc: Puts each pixel's channels in another order.
    formula: >
      `dst[c] = src[aDstOrder[c]]`. From three channels to four, an order of 3 gives nValue, and a greater
      one leaves that channel as it is.
    depth: [8u, 16u, 16s, 32s, 32f]
    form: [unary, order_of_three]
    kernel: {skeleton: pixels, op: Reorder, of: [bits, computed, computed], over: [source, destination]}
    variants:
      - {layout: C3, place: [out, in]}
      - {layout: AC4}
      - layout: C4
        place: [out, in]
        form:
          - unary
          - aDstOrder:
              role: value
              type: int
              shape: [4]
              try: [[2, 1, 0, 3], [3, 0, 1, 2], [1, 1, 3, 0]]
              refuse: *no-channel
              python: order
      - layout: C4C3
        form:
          - unary
          - aDstOrder:
              role: value
              type: int
              shape: [3]
              try: [[2, 1, 0], [1, 2, 3], [3, 3, 0]]
              refuse: *no-channel
              python: order
        kernel: {skeleton: pixels, op: Reorder, of: [bits, 4, 3], over: [source, destination]}
      - layout: C3C4
        form:
          - unary
          - aDstOrder:
              role: value
              type: int
              shape: [4]
              try: [[2, 1, 0, 3], [3, 0, 1, 2], [1, 4, 3, 0], [0, 1, 2, 9]]
              refuse: {NPP_BAD_ARGUMENT_ERROR: [-1]}
              python: order
            nValue: {role: value, layout: C1, each: channel}
        kernel: {skeleton: steps, op: ReorderAndFill, of: bits}
        python: {starts_as_zeros: true}
    examples:
      - {variant: 8u_C3IR, given: {pSrcDst: [1, 2, 3], aDstOrder: [2, 1, 0]}, expect: {pSrcDst: [3, 2, 1]}}
      - variant: 8u_C3C4R
        given: {pSrc: [1, 2, 3], pDst: [9, 9, 9, 9], aDstOrder: [3, 2, 4, 0], nValue: 7}
        expect: {pDst: [7, 3, 9, 1]}
      - {variant: 8u_C4C3R, given: {pSrc: [1, 2, 3, 4], aDstOrder: [3, 3, 0]}, expect: {pDst: [4, 4, 1]}}
    differences:
      - variants: C4C3R
        npp: Accepts an order of 3, but writes something else than the fourth channel.
        ours: Writes the fourth channel.
        when: [aDstOrder=1x2x3, aDstOrder=3x3x0]
        tolerance: npp-is-wrong
