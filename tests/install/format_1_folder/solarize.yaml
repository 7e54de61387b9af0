# A new pointwise op. Its struct is in solarize.hpp, beside this file.
format: 1

ops:
  - op: Solarize
    doc: Inverts the values from a level up.
    name: my{op}_{depth}_{layout}{place}R
    form: [unary, {nLevel: value}]
    kernel: {skeleton: map, op: Solarize, of: src}
    variants:
      - {depth: [8u, 16u], layout: [C1, C3], place: [out, in]}
    examples:
      - {variant: 8u_C1R, given: {pSrc: [10, 128, 250], nLevel: 128}, expect: {pDst: [10, 127, 5]}}
