format: 1
header: nppi_data_exchange_and_initialization
signal_header: npps_initialization
family: pointwise

ops:
  - op: Copy
    doc: Copies an image or signal, or a part of each pixel.
    formula: >
      The M forms copy where the mask is not 0. C3CR, C3C1R, C1C3R and their kin copy one channel, which the
      pointer to a wider image points to. The P forms go between packed pixels and planes.
    form: unary
    kernel: {skeleton: map, op: Copy, of: src}
    depth: [8u, 16u, 16s, 32s, 32f]
    variants:
      - {depth: [8u, 8s, 16u, 16s, 32s, 32f, 16sc, 32sc, 32fc], layout: [C1, C3, C4, AC4]}
      - {depth: [8s, 16sc, 32sc, 32fc], layout: C2}
      - {depth: 16f, layout: [C1, C3, C4]}
      - {depth: [8u, 16s, 32s, 64s, 32f, 16sc, 32sc, 64sc, 32fc, 64fc], layout: signal}
      - {layout: [C1C3, C1C4, C3C1, C4C1], python: false, kernel: &channel {skeleton: gather, op: CopyChannel, of: bits, in: selective}}
      - {depth: 32f, layout: [C1C2, C2C1], python: false, kernel: *channel}
      - {layout: [C3, C4], name: "nppi{op}_{depth}_{layout}CR", python: false, kernel: *channel}
      - layout: [C1, C3, C4, AC4]
        name: nppi{op}_{depth}_{layout}MR
        form: [unary, mask]
        kernel: {skeleton: steps, op: MaskedPixelCopy, of: bits, in: selective}
      - layout: [C3P3, C4P4, P3C3, P4C4]
        form: to_const_planes
        kernel: {skeleton: pixels, op: SamePixel, of: [bits, channels], over: [source, destination], in: channels}
    examples:
      - {variant: 8u_C3C1R, given: {pSrc: [1, 2, 3, 4, 5, 6]}, expect: {pDst: [1, 4]}}
      - {variant: 8u_C1MR, given: {pSrc: [1, 2], pDst: [9, 9], pMask: [0, 1]}, expect: {pDst: [9, 2]}}
      - {variant: 16s_C3P3R, given: {pSrc: [1, 2, 3, 4, 5, 6]}, expect: {pDst: [[1, 4], [2, 5], [3, 6]]}}
