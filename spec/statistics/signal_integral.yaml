format: 1
header: npps_filtering_functions
signal_header: npps_filtering_functions
family: reduction

ops:
  - op: SignalIntegral
    doc: Running sum of the elements before each one.
    formula: "`dst[i] = Σ src[j]` for j < i, so the first is 0. The source may be the destination."
    rounding: Wraps round.
    name: nppsIntegral_{depth}
    form: [unary, device_buffer]
    size_query: {name: "nppsIntegralGetBufferSize_{depth}", kernel: {host: signal_integral_scratch}}
    kernel: {job: SignalIntegralJob, op: WrappingSum}
    variants:
      - {depth: 32s, layout: signal}
    examples:
      - {variant: 32s, given: {pSrc: [2147483647, 1, 5, 9]}, expect: {pDst: [0, 2147483647, -2147483648, -2147483643]}}
    differences:
      - {npp: Gives -1000 for a length of 0., ours: "Gives -6, as for any other signal."}
