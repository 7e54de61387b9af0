format: 1
header: nppi_color_conversion
family: colour

ops:
  - op: GammaFwd
    doc: Linear light to the BT.709 transfer curve.
    formula: "With x from 0 to 1: `4.5 x` below 0.018, else `1.099 x^0.45 − 0.099`."
    rounding: Truncated.
    form: unary
    kernel: {skeleton: pixels, op: GammaForward, over: [source, destination]}
    depth: 8u
    variants: &variants
      - {layout: [C3, AC4], place: [out, in]}
      - {layout: P3}
      - {layout: P3, place: in, name: "nppi{op}_8u_{place}P3R", form: to_const_planes}
    examples:
      - {variant: 8u_C3R, given: {pSrc: [1, 128, 255]}, expect: {pDst: [4, 180, 255]}}

  - op: GammaInv
    doc: The BT.709 transfer curve to linear light.
    formula: "With x from 0 to 1: `x / 4.5` below 0.0812, else `((x + 0.099) / 1.099)^2.22`."
    rounding: Truncated. As in NPP, 9 and 18 fall just short of 2 and 4.
    form: unary
    kernel: {skeleton: pixels, op: GammaInverse, over: [source, destination]}
    depth: 8u
    variants: *variants
    examples:
      - {variant: 8u_C3R, given: {pSrc: [9, 128, 255]}, expect: {pDst: [1, 66, 255]}}
