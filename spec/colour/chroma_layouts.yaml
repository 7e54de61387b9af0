# From one arrangement of luma and chroma to another.
format: 1
header: nppi_color_conversion
family: colour

forms:
  # NV12 and NV21 have one step for both planes.
  from-nv:
    pSrc: source
    nSrcStep: {role: step, of: pSrc}
    pDst: destination
    oSizeROI: roi
  # These take the two planes of a P2 image as two arguments.
  from-two-planes:
    pSrcY: {role: source, layout: C1}
    pSrcCbCr: {role: source, layout: C1, holds: chroma}
    pDst: destination
    oSizeROI: roi
  to-two-planes:
    pSrc: source
    pDstY: {role: destination, layout: C1}
    pDstCbCr: {role: destination, layout: C1, holds: chroma}
    oSizeROI: roi

ops:
  - op: YCbCrToYCbCr
    doc: Rearranges luma and chroma, and changes the subsampling. No value is computed.
    formula: >
      Finer chroma repeats samples, and coarser chroma takes each block's first. Between 4:1:1 and
      4:2:0, the upper sample of each 4×2 block is the left one, and the lower is the right one.
    name: nppi{from}To{to}_8u_{layout}R
    computes: {depth: [8u, 16u]}
    form: unary
    kernel: &resample {skeleton: pixels, op: Resample, over: [source, destination], in: luma_chroma}
    with: trim_quietly
    depth: 8u
    variants:
      - {from: YCbCr422, to: [YCrCb422, CbYCr422], layout: C2}
      - {from: CbYCr422, to: YCbCr422, layout: C2}
      - {from: [CbYCr422, YCrCb422], to: [YCbCr422, YCbCr420, YCbCr411], layout: C2P3}
      - {from: YCbCr422, to: [YCbCr420, YCrCb420, YCbCr411], layout: C2P3}
      - {from: CbYCr422, to: YCrCb420, layout: C2P3}
      - {from: YCbCr422, to: [YCbCr420, YCbCr411], layout: P3}
      - {from: [YCbCr420, YCrCb420], to: YCbCr422, layout: P3}
      - {from: YCbCr411, to: [YCbCr422, YCrCb422, YCbCr420], layout: P3}
      - {from: YCbCr422, to: YCrCb422, layout: P3C2}
      - {from: YCrCb420, to: [YCbCr422, CbYCr422], layout: P3C2}
      - {from: YCbCr411, to: [YCbCr422, YCrCb422], layout: P3C2}

      - {from: YCbCr420, to: [YCbCr422, CbYCr422], layout: P2C2, form: from-two-planes}
      - {from: YCbCr411, to: YCbCr422, layout: P2C2, form: from-two-planes}
      - {from: YCbCr420, to: [YCbCr422, YCrCb420, YCbCr411], layout: P2P3, form: from-two-planes}
      - {from: YCbCr411, to: [YCbCr422, YCbCr420, YCrCb420], layout: P2P3, form: from-two-planes}

      - {from: YCbCr422, to: [YCbCr420, YCbCr411], layout: [C2P2, P3P2], form: to-two-planes}
      - {from: CbYCr422, to: YCbCr420, layout: C2P2, form: to-two-planes}
      - {from: [YCrCb420, YCbCr411], to: YCbCr420, layout: P3P2, form: to-two-planes}
      - {from: [YCbCr420, YCrCb420], to: YCbCr411, layout: P3P2, form: to-two-planes}

      - {from: YCbCr422, to: YCbCr422, layout: [C2P3, P3C2], name: &same "nppi{from}_8u_{layout}R"}
      - {from: YCbCr420, to: YCbCr420, layout: P2P3, form: from-two-planes, name: *same}
      - {from: YCbCr420, to: YCbCr420, layout: P3P2, form: to-two-planes, name: *same}
      - {from: YCbCr411, to: YCbCr411, layout: P2P3, form: from-two-planes, name: *same}
      - {from: YCbCr411, to: YCbCr411, layout: P3P2, form: to-two-planes, name: *same}
    examples:
      - {variant: YCbCr422ToCbYCr422_8u_C2R, given: {pSrc: [1, 2, 3, 4]}, expect: {pDst: [2, 1, 4, 3]}}

  - op: NV12ToYUV420
    doc: Splits NV12's chroma pairs into two planes. At an odd size all the luma is still copied.
    formula: The first of each pair goes to the second plane, and the other to the third.
    form: from-nv
    kernel: *resample
    with: trim_chroma
    depth: 8u
    variants:
      - {from: NV12, to: YUV420, layout: P2P3}
