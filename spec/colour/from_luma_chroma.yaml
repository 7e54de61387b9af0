# One luma and two chroma channels to RGB: one op for each matrix. docs/colour.md compares them.
format: 1
header: nppi_color_conversion
family: colour

forms:
  alpha-value:
    nAval: {role: value, type: dst, python: alpha}

ops:
  - op: YUVToRGB
    doc: Analogue YUV, the BT.601 luma at full range, to RGB.
    formula: >
      With 128 taken from U and V: `R = Y + 1.13983 V`, `G = Y − 0.39465 U − 0.5806 V`,
      `B = Y + 2.03211 U`. A fourth channel is 255 in P3C4R and 0 in P3AC4R.
      `nppiYUV420ToRGB_8u_P3C4R` alone stores it first, as ARGB.
    rounding: &rounding In float, then truncated and saturated. Chroma is repeated, not interpolated.
    name: &plain nppi{from}To{to}_8u_{layout}R
    form: unary
    kernel: &decode {skeleton: pixels, op: Decode, over: [source, destination], in: luma_chroma}
    with: from_analogue
    depth: 8u
    variants:
      - {from: YUV, to: [RGB, BGR], layout: [C3, AC4, P3, P3C3]}
      - {from: NV12, to: [RGB, BGR], layout: P2C3, form: from-nv, with: refuse_odd_width}
      - {from: [YUV420, YUV422], to: RGB, layout: [P3, P3C3], with: trim_height}
      - {from: YUV420, to: BGR, layout: P3C3, with: trim_height}
      - {from: YUV420, to: BGR, layout: P3C4, with: any_size}
      - {from: YUV420, to: ARGB, layout: P3C4, with: any_size, name: nppiYUV420ToRGB_8u_P3C4R}
      - from: [YUV420, YUV422]
        to: RGB
        layout: P3C4
        with: [trim_height, zero_alpha]
        name: nppi{from}ToRGB_8u_P3AC4R
      - {from: YUV422, to: RGB, layout: C2C3}
    examples:
      - variant: YUVToRGB_8u_C3R
        given: {pSrc: [100, 128, 128, 100, 90, 200]}
        expect: {pDst: [100, 100, 100, 182, 73, 22]}
    differences:
      - &half-a-pair
        variants: "*_C2C?R"
        npp: At an odd width, takes the last pixel's second chroma sample from the pair before.
        ours: Leaves the last column out and warns, as the planar forms do.
        when: odd width
        tolerance: npp-is-wrong
      - variants: YUV420To*_P3C4R
        npp: In narrow images, such as 14 pixels wide, only the first column is right.
        ours: The formula at any width.
        when: narrow
        tolerance: npp-is-wrong

  - op: NV12ToRGB_709HDTV
    doc: Analogue YUV, the BT.709 luma at full range, to RGB. Most HD video needs 709CSC instead.
    formula: >
      With 128 taken from U and V: `R = Y + 1.28033 V`, `G = Y − 0.21482 U − 0.38059 V`,
      `B = Y + 2.12798 U`.
    rounding: *rounding
    name: &hdtv nppi{from}To{to}_709HDTV_8u_{layout}R
    form: from-nv
    kernel: *decode
    with: [from_analogue_709, refuse_odd_width]
    depth: 8u
    variants:
      - {from: NV12, to: [RGB, BGR], layout: P2C3}

  - op: YCbCrToRGB
    doc: YCbCr, BT.601 at limited range, to RGB.
    formula: >
      With `y = 1.164 (Y − 16)` and 128 taken from Cb and Cr: `R = y + 1.596 Cr`,
      `G = y − 0.813 Cr − 0.392 Cb`, `B = y + 2.017 Cb`.
    rounding: *rounding
    name: *plain
    form: unary
    kernel: *decode
    with: from_bt601
    depth: 8u
    variants:
      - {from: YCbCr, to: RGB, layout: [C3, AC4, P3]}
      - {from: [YCbCr, YCbCr411], to: [RGB, BGR], layout: P3C3}
      - {from: [YCbCr420, YCbCr422], to: [RGB, BGR], layout: P3C3, with: trim_height}
      - {from: [YCbCr422, YCrCb422], to: RGB, layout: [C2C3, C2P3]}
      - {from: CbYCr422, to: RGB, layout: C2C3}
      - {from: YCbCr422, to: BGR, layout: C2C3}
      - {from: [YCbCr422, CbYCr422], to: BGR, layout: C2C4, form: &alpha [unary, alpha-value]}
      - {from: [YCbCr, YCbCr411], to: [RGB, BGR], layout: P3C4, form: *alpha, with: any_size}
      - {from: YCbCr420, to: BGR, layout: P3C4, form: *alpha, with: any_size}
      - {from: YCrCb420, to: RGB, layout: P3C4, form: *alpha, with: any_size}
    examples:
      - variant: YCbCr422ToBGR_8u_C2C4R
        given: {pSrc: [16, 128, 235, 128], nAval: 7}
        expect: {pDst: [0, 0, 0, 7, 254, 254, 254, 7]}
    differences: [*half-a-pair]

  - op: YCbCrToRGB_709CSC
    doc: YCbCr, BT.709 at limited range, to RGB. This is the usual matrix of HD video.
    formula: >
      With `y = 1.164 (Y − 16)` and 128 taken from Cb and Cr: `R = y + 1.793 Cr`,
      `G = y − 0.534 Cr − 0.213 Cb`, `B = y + 2.115 Cb`.
    rounding: *rounding
    name: nppi{from}To{to}_709CSC_8u_{layout}R
    form: unary
    kernel: *decode
    with: from_bt709
    depth: 8u
    variants:
      - {from: NV12, to: [RGB, BGR], layout: P2C3, form: from-nv, with: refuse_odd_width}
      - {from: YCbCr, to: BGR, layout: P3C3}
      - {from: YCbCr, to: BGR, layout: P3C4, form: *alpha}
      - {from: YCbCr420, to: BGR, layout: P3C3, with: trim_height}

  - op: YCbCrToRGB_709HDTV
    doc: YCbCr, BT.709 with luma at full range, to RGB.
    formula: >
      With 128 taken from Cb and Cr: `R = Y + 1.54 Cr`, `G = Y − 0.459 Cr − 0.183 Cb`,
      `B = Y + 1.816 Cb`.
    rounding: *rounding
    name: *hdtv
    form: *alpha
    kernel: *decode
    with: from_hdtv
    depth: 8u
    variants:
      - {from: CbYCr422, to: BGR, layout: C2C3, form: unary}
      - {from: CbYCr422, to: BGR, layout: C2C4}
      - {from: YCbCr420, to: BGR, layout: P3C4, with: any_size}
    differences: [*half-a-pair]

  - op: YCbCrToRGB_JPEG
    doc: YCbCr, BT.601 at full range as JPEG has it, to RGB.
    formula: &jpeg >
      With 128 taken from Cb and Cr: `R = Y + 1.402 Cr`, `G = Y − 0.3441363 Cb − 0.7141363 Cr`,
      `B = Y + 1.772 Cb`.
    rounding: *rounding
    name: nppi{from}To{to}_JPEG_8u_{layout}R
    form: unary
    kernel: *decode
    with: from_jpeg
    depth: 8u
    variants:
      - {from: [YCbCr444, YCbCr411], to: [RGB, BGR], layout: [P3, P3C3]}
      - {from: [YCbCr422, YCbCr420], to: [RGB, BGR], layout: [P3, P3C3], with: trim_height}
    differences:
      - variants: YCbCr42?ToBGR_JPEG_8u_P3R
        npp: Refuses a destination step shorter than three rows.
        ours: Needs one row.
        when: wide
        tolerance: npp-is-wrong

  - op: NV21ToRGB
    doc: NV21, BT.601 at full range as Android's cameras give it, to RGB with an alpha of 255.
    formula: *jpeg
    rounding: *rounding
    name: *plain
    form: from-nv
    kernel: *decode
    with: [from_jpeg, refuse_odd_width]
    depth: 8u
    variants:
      - {from: NV21, to: [RGB, BGR], layout: P2C4}
    differences:
      - npp: >
          Gives each chroma channel the other's weights, and adds to green where it should subtract,
          so only grey comes out right.
        ours: The matrix above.
        when: coloured
        tolerance: npp-is-wrong

conventions:
  rounded_video:
    doc: The conversions from NV12 and NV21, and three from YUV, round to nearest, where libpixmill truncates.
    functions:
      - nppiNV12To???_8u_P2C3R
      - nppiNV12To???_709*
      - nppiNV21To*
      - nppiYUV420To???_8u_P3C4R
      - nppiYUVToRGB_8u_AC4R
    editions: "13.2"
    differences:
      - variants: NV12ToBGR_709HDTV*
        npp: Red in `NV12ToBGR_709HDTV` is often a unit from that of its RGB twin.
        ours: The twin's.
        tolerance: one-unit

  odd_nv12_widths:
    doc: The fixed conversions from NV12 take an odd width, which libpixmill refuses.
    functions: [nppiNV12To???_8u_P2C3R, nppiNV12To???_709*]
    changes_results: false
    editions: "12.0"

  odd_packed_widths:
    doc: >
      Between packed RGB and packed 4:2:2, an odd width is a plain success. The last pixel has room
      for one chroma sample, and is read with the other of the pair before. libpixmill leaves that
      column out, and warns.
    functions: ["nppi???To*422*_8u_C3C2R", "nppi???To*422*_8u_AC4C2R", "nppi*422To???*_8u_C2C[34]R"]
    lifts: odd width
    differences:
      - variants: "*Gamma_*"
        npp: "`RGBToCbYCr422Gamma` writes three bytes for each pixel."
        ours: Writes two.
        when: [wide, odd width]
        tolerance: npp-is-wrong
      - variants: "*_C2C?R"
        npp: From packed 4:2:2, a width of 1 can end the CUDA context.
        ours: Writes nothing.
        when: one column
        tolerance: npp-crashes
    editions: ["12.0", "12.4", "13.0", "13.2"]
