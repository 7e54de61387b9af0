# A new op over a window. Its struct is in local_range.hpp, beside this file.
format: 1

ops:
  - op: LocalRange
    doc: The greatest less the least of the 3×3 pixels around each.
    name: my{op}_{depth}_{layout}R
    form: unary
    footprint: 3
    kernel: {skeleton: window, op: LocalRange, of: src}
    variants:
      - {depth: [8u, 32f], layout: [C1, C3]}
    examples:
      - variant: 8u_C1R
        given: {pSrc: [[1, 2, 2, 9], [1, 1, 4, 4]]}
        expect: {pDst: [[1, 3, 8, 7], [1, 3, 8, 7]]}
