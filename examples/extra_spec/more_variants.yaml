# Variants that NPP lacks. Each is like an existing function, but for the keys that it gives.
format: 1

variants:
  - like: nppiAbs_16s_C1R
    depth: 32s
    place: [out, in]
    examples:
      - {variant: 32s_C1R, given: {pSrc: [-2147483648, -5]}, expect: {pDst: [2147483647, 5]}}

  - {like: nppiFilter_16u_C1R, layout: C2}
