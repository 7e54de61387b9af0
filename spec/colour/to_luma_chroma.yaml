# RGB to one luma and two chroma channels: one op for each matrix. docs/colour.md compares them.
format: 1
header: nppi_color_conversion
family: colour

ops:
  - op: RGBToYUV
    doc: RGB to analogue YUV, the BT.601 luma at full range.
    formula: >
      `Y = 0.299 R + 0.587 G + 0.114 B`, `U = 0.492 (B − Y) + 128`, `V = 0.877 (R − Y) + 128`.
      V saturates for strong reds and cyans.
    rounding: &rounding >
      In float, then truncated and saturated. Subsampled chroma is the mean of its block's results,
      rounded down.
    name: &plain nppi{from}To{to}_8u_{layout}R
    form: unary
    kernel: {skeleton: pixels, op: EncodeAnalogue, over: &images [source, destination], in: luma_chroma}
    depth: 8u
    variants:
      - {from: [RGB, BGR], to: YUV, layout: [C3, AC4, P3, C3P3, AC4P4]}
      - {from: RGB, to: [YUV420, YUV422], layout: [P3, C3P3]}
      - {from: RGB, to: YUV422, layout: C3C2}
      - {from: BGR, to: YUV420, layout: AC4P3}
    examples:
      - variant: RGBToYUV_8u_C3R
        given: {pSrc: [255, 0, 0, 0, 0, 255]}
        expect: {pDst: [76, 90, 255, 29, 239, 102]}
    differences:
      - &half-a-pair
        variants: "*C[34]C2R"
        npp: At an odd width, writes half of a pair.
        ours: Leaves the last column out and warns, as the planar forms do.
        when: odd width
        tolerance: npp-is-wrong

  - op: RGBToYCbCr
    doc: RGB to YCbCr, BT.601 at limited range.
    formula: >
      `Y = 0.257 R + 0.504 G + 0.098 B + 16`, `Cb = −0.148 R − 0.291 G + 0.439 B + 128`,
      `Cr = 0.439 R − 0.368 G − 0.071 B + 128`.
    rounding: *rounding
    name: *plain
    form: unary
    kernel: &encode {skeleton: pixels, op: Encode, over: *images, in: luma_chroma}
    with: to_bt601
    depth: 8u
    variants:
      - {from: RGB, to: YCbCr, layout: [C3, AC4, P3, C3P3, AC4P3]}
      - {from: BGR, to: YCbCr, layout: [C3P3, AC4P3, AC4P4]}
      - {from: [RGB, BGR], to: YCbCr411, layout: [C3P3, AC4P3]}
      - {from: RGB, to: [YCbCr420, YCbCr422], layout: C3P3}
      - {from: RGB, to: YCrCb420, layout: AC4P3}
      - {from: BGR, to: [YCbCr420, YCrCb420, YCbCr422], layout: [C3P3, AC4P3]}
      - {from: RGB, to: [YCbCr422, YCrCb422], layout: [C3C2, P3C2]}
      - {from: RGB, to: CbYCr422, layout: C3C2}
      - {from: BGR, to: YCbCr422, layout: [C3C2, AC4C2]}
      - {from: BGR, to: CbYCr422, layout: AC4C2}
    examples:
      - variant: RGBToCbYCr422_8u_C3C2R
        given: {pSrc: [255, 0, 0, 0, 0, 0]}
        expect: {pDst: [109, 81, 183, 16]}
    differences: [*half-a-pair]

  - op: RGBToCbYCr422Gamma
    doc: Linear RGB through the curve of GammaFwd, then to YCbCr, BT.601 at limited range.
    formula: GammaFwd, and then RGBToYCbCr.
    rounding: *rounding
    name: nppi{op}_8u_{layout}R
    form: unary
    kernel: {skeleton: pixels, op: EncodeLinearLight, over: *images, in: luma_chroma}
    with: to_bt601
    depth: 8u
    variants:
      - {from: RGB, to: CbYCr422, layout: C3C2}
    differences:
      - npp: Writes three bytes for each pixel, and so past the end of every row.
        ours: Writes two.
        when: [wide, odd width]
        tolerance: npp-is-wrong

  - op: RGBToYCbCr_709CSC
    doc: RGB to YCbCr, BT.709 at limited range. This is the usual matrix of HD video.
    formula: >
      `Y = 0.183 R + 0.614 G + 0.062 B + 16`, `Cb = −0.101 R − 0.338 G + 0.439 B + 128`,
      `Cr = 0.439 R − 0.399 G − 0.040 B + 128`.
    rounding: *rounding
    name: nppi{from}To{to}_709CSC_8u_{layout}R
    form: unary
    kernel: *encode
    with: to_bt709
    depth: 8u
    variants:
      - {from: BGR, to: [YCbCr420, YCrCb420], layout: [C3P3, AC4P3]}

  - op: RGBToYCbCr_709HDTV
    doc: RGB to YCbCr, BT.709 with luma at full range.
    formula: >
      `Y = 0.213 R + 0.715 G + 0.072 B`, `Cb = −0.117 R − 0.394 G + 0.511 B + 128`,
      `Cr = 0.511 R − 0.464 G − 0.047 B + 128`. Cb and Cr stay from 1 to 254.
    rounding: *rounding
    name: nppi{from}To{to}_709HDTV_8u_{layout}R
    form: unary
    kernel: {skeleton: pixels, op: EncodeUnreserved, over: *images, in: luma_chroma}
    with: to_hdtv
    depth: 8u
    variants:
      - {from: BGR, to: CbYCr422, layout: [C3C2, AC4C2]}
      - {from: BGR, to: YCbCr420, layout: AC4P3}
    differences: [*half-a-pair]

  - op: RGBToYCbCr_JPEG
    doc: RGB to YCbCr, BT.601 at full range, as JPEG has it.
    formula: &jpeg >
      `Y = 0.299 R + 0.587 G + 0.114 B`, `Cb = −0.168736 R − 0.331264 G + 0.5 B + 128`,
      `Cr = 0.5 R − 0.418688 G − 0.081312 B + 128`.
    rounding: *rounding
    name: &jpeg-name nppi{from}To{to}_JPEG_8u_{layout}R
    form: unary
    kernel: *encode
    with: to_jpeg
    depth: 8u
    variants:
      - {from: [RGB, BGR], to: [YCbCr444, YCbCr422, YCbCr420], layout: [P3, C3P3]}
      - {from: [RGB, BGR], to: YCbCr411, layout: C3P3}
    differences:
      - variants: "*42?_JPEG_8u_P3R"
        npp: Reports success and writes nothing.
        ours: Gives the pixels of the C3P3R form.
        tolerance: npp-is-wrong

  - op: RGBToYCbCr411_JPEG
    doc: Planar RGB to YCbCr 4:1:1, BT.601 at full range, with the chroma of each block's first pixel.
    formula: *jpeg
    rounding: In float, then truncated and saturated.
    name: *jpeg-name
    form: unary
    kernel: {skeleton: pixels, op: EncodeFirstPixel, over: *images, in: luma_chroma}
    with: [to_jpeg, any_size]
    depth: 8u
    variants:
      - {from: [RGB, BGR], to: YCbCr411, layout: P3}

conventions:
  quiet_odd_jpeg:
    doc: From planes to JPEG's planes of 4:2:2 or 4:2:0, an odd size gives no warning, as it does in libpixmill.
    functions: nppi???ToYCbCr42?_JPEG_8u_P3R
    changes_results: false
    editions: ["12.0", "12.4", "13.0", "13.2"]
