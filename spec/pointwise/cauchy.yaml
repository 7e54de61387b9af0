format: 1
header: npps_arithmetic_and_logical_operations
signal_header: npps_arithmetic_and_logical_operations
family: pointwise

forms:
  cauchy_width:
    nParam: {role: value, try: [2, 0.3, 50, -7]}

ops:
  - op: Cauchy
    doc: The Cauchy robust error function.
    formula: "`x = ln(1 + (x / c)²) / 2`, where c is nParam."
    tolerance: last-places
    form: [unary, cauchy_width]
    kernel: {skeleton: map, op: Cauchy}
    variants: &in-place
      - {depth: 32f, layout: signal, place: in}
    examples:
      - {variant: 32f_I, given: {pSrcDst: [0, 2], nParam: 2}, expect: {pSrcDst: [0, 0.34657359]}}

  - op: CauchyD
    doc: The first derivative of the Cauchy function.
    formula: "`x = x / (c² + x²)`"
    form: [unary, cauchy_width]
    kernel: {skeleton: map, op: CauchySlope}
    variants: *in-place
    examples:
      - {variant: 32f_I, given: {pSrcDst: [0, 2], nParam: 2}, expect: {pSrcDst: [0, 0.25]}}

  - op: CauchyDD2
    doc: The first and second derivatives of the Cauchy function.
    formula: "`pD2FVal = (c² − x²) / (c² + x²)²`, and x becomes as for CauchyD."
    name: nppsCauchyDD2_{depth}_I
    form: [{pSrcDst: in_place, pD2FVal: destination, oSizeROI: roi}, cauchy_width]
    kernel: {skeleton: steps, op: CauchyDerivatives}
    variants:
      - {depth: 32f, layout: signal}
    examples:
      - {variant: 32f_I, given: {pSrcDst: [0, 2], nParam: 2}, expect: {pSrcDst: [0, 0.25], pD2FVal: [0.25, 0]}}
