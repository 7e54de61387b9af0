format: 1
header: nppi_arithmetic_and_logical_operations
signal_header: npps_arithmetic_and_logical_operations
family: pointwise

ops:
  - op: And
    doc: Bitwise and of two images or signals.
    formula: "`dst = src1 & src2`"
    form: binary
    kernel: {skeleton: map, op: And, of: src}
    variants: &variants
      - {depth: [8u, 16u, 32s], layout: [C1, C3, C4, AC4], place: [out, in]}
      - &signals {depth: [8u, 16u, 32u], layout: signal, place: [out, in]}
    examples:
      - {variant: 8u_C1R, given: &pair {pSrc1: 12, pSrc2: 10}, expect: {pDst: 8}}

  - op: Or
    doc: Bitwise or of two images or signals.
    formula: "`dst = src1 | src2`"
    form: binary
    kernel: {skeleton: map, op: Or, of: src}
    variants: *variants
    examples:
      - {variant: 8u_C1R, given: *pair, expect: {pDst: 14}}

  - op: Xor
    doc: Bitwise exclusive or of two images or signals.
    formula: "`dst = src1 ^ src2`"
    form: binary
    kernel: {skeleton: map, op: Xor, of: src}
    variants: *variants
    examples:
      - {variant: 8u_C1R, given: *pair, expect: {pDst: 6}}

  - op: Not
    doc: Inverts every bit.
    formula: "`dst = ~src`"
    form: unary
    kernel: {skeleton: map, op: Not, of: src}
    variants:
      - {depth: 8u, layout: [C1, C3, C4, AC4], place: [out, in]}
      - *signals
    examples:
      - {variant: 8u_C1R, given: {pSrc: 12}, expect: {pDst: 243}}

  - op: AndC
    doc: Bitwise and of each channel with a constant.
    formula: "`dst = src & constant`"
    form: with_constants
    kernel: {skeleton: map, op: AndC, of: src}
    variants: *variants
    examples:
      - {variant: 8u_C3R, given: &constants {pSrc: [12, 12, 12], aConstants: [10, 0, 255]}, expect: {pDst: [8, 0, 12]}}

  - op: OrC
    doc: Bitwise or of each channel with a constant.
    formula: "`dst = src | constant`"
    form: with_constants
    kernel: {skeleton: map, op: OrC, of: src}
    variants: *variants
    examples:
      - {variant: 8u_C3R, given: *constants, expect: {pDst: [14, 12, 255]}}

  - op: XorC
    doc: Bitwise exclusive or of each channel with a constant.
    formula: "`dst = src ^ constant`"
    form: with_constants
    kernel: {skeleton: map, op: XorC, of: src}
    variants: *variants
    examples:
      - {variant: 8u_C3R, given: *constants, expect: {pDst: [6, 12, 243]}}

  - op: LShiftC
    doc: Shifts each channel left by a constant.
    formula: "`dst = src << count`. Bits that leave are lost, so a count of the depth's bits or more gives 0."
    family: shift
    form: with_constants
    kernel: {skeleton: map, op: LShiftC, of: src}
    variants:
      - {depth: [8u, 16u, 32s], layout: [C1, C3, C4, AC4], place: [out, in], types: {constant: 32u}}
      - &shifted-signals {depth: [8u, 16u, 16s, 32u, 32s], layout: signal, place: [out, in], types: {constant: 32s}}
    examples:
      - {variant: 8u_C3R, given: {pSrc: [129, 3, 3], aConstants: [1, 0, 40]}, expect: {pDst: [2, 3, 0]}}

  - op: RShiftC
    doc: Shifts each channel right by a constant.
    formula: "`dst = floor(src / 2^count)`"
    family: shift
    form: with_constants
    kernel: {skeleton: map, op: RShiftC, of: src}
    variants:
      - {depth: [8u, 8s, 16u, 16s, 32s], layout: [C1, C3, C4, AC4], place: [out, in], types: {constant: 32u}}
      - *shifted-signals
    examples:
      - {variant: 16s_C3R, given: {pSrc: [-5, 5, -5], aConstants: [1, 1, NPP_MAX_32U]}, expect: {pDst: [-3, 2, -1]}}
    differences:
      - variants: [8s_C3*, 8s_C4*]
        npp: Shifts zeros into negative pixels.
        ours: Keeps the sign, like the other layouts.
        tolerance: npp-is-wrong
