format: 1
header: nppi_arithmetic_and_logical_operations
signal_header: npps_arithmetic_and_logical_operations
family: pointwise

ops:
  - op: Abs
    doc: Absolute value, saturated.
    formula: "`dst = src < 0 ? -src : src`, so -0.0 and NaN keep their bits."
    rounding: -32768 saturates to 32767.
    form: unary
    kernel: {skeleton: map, op: Abs, of: src}
    variants:
      - {depth: [16s, 32f], layout: [C1, C3, C4, AC4, signal], place: [out, in]}
      - {depth: 16f, layout: [C1, C3, C4], place: [out, in]}
      - {depth: [32s, 64f], layout: signal, place: [out, in]}
    examples:
      - {variant: 16s_C1R, given: {pSrc: [-32768, -5, 0, 7]}, expect: {pDst: [32767, 5, 0, 7]}}
      - {variant: 32f_C1R, given: {pSrc: [-1.5, -0.0]}, expect: {pDst: [1.5, -0.0]}}
      - {variant: 16s_AC4IR, given: {pSrcDst: [-1, -2, -3, -4]}, expect: {pSrcDst: [1, 2, 3, -4]}}
    differences:
      - {variants: nppi*, npp: "Fails with -1000 on 600,000 rows.", ours: Works at any height.}
      - variants: [32s, 32s_I]
        npp: The lowest value stays negative.
        ours: Saturates.
        when: extremes
        tolerance: npp-is-wrong

  - op: AbsDiff
    doc: The distance between two images.
    formula: "`dst = |src1 − src2|`"
    form: binary
    kernel: {skeleton: map, op: AbsDiff, of: src}
    variants:
      - {depth: 8u, layout: [C1, C3, C4]}
      - {depth: [16u, 16f, 32f], layout: C1}
    examples:
      - {variant: 8u_C1R, given: {pSrc1: [0, 9], pSrc2: [255, 4]}, expect: {pDst: [255, 5]}}

  - op: AbsDiffC
    doc: The distance of an image from a constant.
    formula: "`dst = |src − constant|`"
    form: [unary, {nConstant: {role: value, each: channel}}]
    kernel: &from-constant {skeleton: map, op: AbsDiffC, of: src}
    variants: &one-channel
      - {depth: [8u, 16u, 32f], layout: C1}
    examples:
      - {variant: 16u_C1R, given: {pSrc: [0, 9], nConstant: 4}, expect: {pDst: [4, 5]}}

  - op: AbsDiffDeviceC
    doc: AbsDiffC, with the constant in the stream's memory.
    formula: As for AbsDiffC.
    form: [unary, {pConstants: {role: table, const: false, python: {name: constant, from: channels}}}]
    kernel: *from-constant
    legacy: false
    variants: *one-channel

  - op: Magnitude
    doc: The magnitude of complex pixels.
    formula: "`dst = sqrt(re² + im²)`"
    header: nppi_linear_transforms
    form: unary
    kernel: {skeleton: map, op: Magnitude}
    variants: &complex
      - {depth: 32fc32f, layout: C1}
    examples:
      - {variant: C1R, given: {pSrc: [3, -4]}, expect: {pDst: 5}}

  - op: MagnitudeSqr
    doc: The squared magnitude of complex pixels.
    formula: "`dst = re² + im²`"
    header: nppi_linear_transforms
    form: unary
    kernel: {skeleton: map, op: MagnitudeSqr}
    variants: *complex
    examples:
      - {variant: C1R, given: {pSrc: [3, -4]}, expect: {pDst: 25}}

  - op: MinEvery
    doc: The lesser of two images or signals, element by element.
    formula: "`srcdst = min(src1, srcdst)`. Beside a NaN an image keeps srcdst, and a signal takes src1."
    header: nppi_statistics_functions
    signal_header: npps_statistics_functions
    form: binary
    kernel: {skeleton: map, op: MinEvery, of: src}
    variants:
      - &images {depth: [8u, 16u, 16s, 32f], layout: [C1, C3, C4, AC4], place: in}
      - {depth: [8u, 16u, 16s, 32s, 32f, 64f], layout: signal, place: in, with: takes_first}
    examples:
      - {variant: 16s_C1IR, given: {pSrc1: [-1, 9], pSrcDst: [3, 4]}, expect: {pSrcDst: [-1, 4]}}

  - op: MaxEvery
    doc: The greater of two images or signals, element by element.
    formula: "`srcdst = max(src1, srcdst)`, with NaN as for MinEvery."
    header: nppi_statistics_functions
    signal_header: npps_statistics_functions
    form: binary
    kernel: {skeleton: map, op: MaxEvery, of: src}
    variants:
      - *images
      - {depth: [8u, 16u, 16s, 32s, 32f], layout: signal, place: in, with: takes_first}
    examples:
      - {variant: 16s_C1IR, given: {pSrc1: [-1, 9], pSrcDst: [3, 4]}, expect: {pSrcDst: [3, 9]}}
