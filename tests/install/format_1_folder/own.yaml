format: 1

forms:
  frames: {pSrc: source, pDst: destination, oSizeROI: roi}

ops:
  - op: Square
    doc: Squares, through a header that has moved.
    name: my{op}_{depth}_{layout}R
    form: frames
    kernel: {skeleton: map, op: Square, of: src}
    variants: [{depth: 8u, layout: C1}]
    examples:
      - {given: {pSrc: [3, 200]}, expect: {pDst: [9, 255]}}

  - op: Rise
    doc: A stencil that gives its window in two parts.
    name: my{op}Border_{depth}_{layout}R
    family: fixed_filter
    form: [bordered_source, filtered, border_type]
    kernel: {skeleton: stencil, op: Rise}
    variants: [{depth: 16s, layout: C1}]
    examples:
      - given: {pSrc: [1, 4, 9], oSrcSize: [3, 1], oSrcOffset: [0, 0], eBorderType: NPP_BORDER_REPLICATE}
        expect: {pDst: [3, 8, 5]}

  - op: UpperMedian
    doc: An op of its own in a skeleton that is now one family's kernels.
    name: my{op}_{depth}_{layout}R
    family: median
    form: [windowed, rank_window, median_scratch]
    kernel: {skeleton: ranks, op: UpperMedian, of: src}
    size_query: {name: "my{op}Bytes_{depth}_{layout}R", form: median_query}
    variants: [{depth: 8u, layout: C1}]
    examples:
      - {given: {pSrc: [1, 4, 2], oSizeROI: [2, 1], oMaskSize: [2, 1], oAnchor: [0, 0]}, expect: {pDst: [4, 4]}}

  - op: Turn
    doc: One of pixmill's ops, by the name that its header had.
    name: my{op}_{depth}_{layout}R
    family: mirror
    form: [unary, {flip: {role: value, type: NppiAxis}}]
    kernel: {skeleton: mirror, op: Flip, in: flip}
    variants: [{depth: 8u, layout: C2}]
    examples:
      - {given: {pSrc: [1, 2, 3, 4], flip: NPP_VERTICAL_AXIS}, expect: {pDst: [3, 4, 1, 2]}}
