# The video conversions that came after NPP 13.0. All but the first two compute on a 10-bit scale.
format: 1
header: nppi_color_conversion
family: broadcast

forms:
  colour-space:
    eColorSpace: {role: value, type: NppiColorSpace, refuse: {NPP_NOT_IMPLEMENTED_ERROR: [NPP_TRANSCODE_ONLY, 4]}}
  no-offset:
    oSrcOffset: {role: value, type: NppiPoint, refuse: {NPP_BAD_ARGUMENT_ERROR: [[2, 0], [0, 1]]}}
  filled-alpha:
    nAlpha: {role: value, type: dst}
  # These have one step for all their planes.
  to-one-step:
    pDst: destination
    nDstStep: {role: step, of: pDst}
    oSizeROI: roi
  from-uyvy:
    pSrc: {role: source, layout: C2}
  from-uyvp:
    pSrc: {role: source, type: 8u, layout: C1, extent: any}

ops:
  - op: YUV420ToNV12
    doc: Joins two planes of chroma into NV12's pairs.
    formula: The first of each pair comes from the second plane, and the other from the third.
    since: "13.2"
    python: false
    form: [{pSrc: source, aSrcStep: {role: step, of: pSrc, shape: 3, const: true}}, to-one-step]
    kernel: {skeleton: pixels, op: Resample, over: &images [source, destination], in: luma_chroma}
    with: refuse_odd_size
    variants:
      - {depth: 8u, from: YUV420, to: NV12, layout: P3P2}

  - op: NV12ToRGB_601
    doc: NV12, BT.601 at full range as JPEG has it, to RGB.
    formula: >
      With 128 taken from Cb and Cr: `R = Y + 1.402 Cr`, `G = Y − 0.34414 Cb − 0.71414 Cr`,
      `B = Y + 1.772 Cb`.
    rounding: &rounding In float, then to nearest and saturated. Chroma is repeated, not interpolated.
    since: "13.2"
    python: false
    name: nppi{from}To{to}_601_8u_{layout}R
    form: from-nv
    kernel: {skeleton: pixels, op: Decode, over: *images, in: luma_chroma}
    with: [from_jpeg_rounded, refuse_odd_width]
    variants:
      - {depth: 8u, from: NV12, to: [RGB, BGR], layout: P2C3}

  - op: Video420ToRGB
    doc: NV12, P010 or P016 at full range to RGB, by BT.601, BT.709 or BT.2020.
    formula: >
      With the middle taken from U and V: `R = Y + a V`, `G = Y − b U − c V`, `B = Y + d U`. The four
      weights are 1.13983, 0.39465, 0.5806 and 2.03211 for `NPP_BT601JPEG`, which is thus analogue YUV;
      1.5748, 0.187324, 0.468124 and 1.8556 for BT.709; and 1.4746, 0.164553, 0.571353 and 1.8814 for
      BT.2020. See [colour](../../colour.md#broadcast-formats) for the scales. P010's low bits count too.
    rounding: *rounding
    since: "13.2"
    python: false
    name: nppi{from}To{to}_{depth}_{layout}R
    form: [from-nv, colour-space]
    kernel: &decode {skeleton: pixels, op: DecodeBroadcast, of: [src, dst], over: *images}
    with: refuse_odd_size
    variants:
      - {depth: 8u, from: NV12, to: [RGB, BGR], layout: P2C3, form: from-nv, with: bt2020, name: "nppi{from}To{to}_BT2020_8u_P2C3R"}
      - {depth: 8u, from: NV12, to: [RGB, BGR], layout: P2C4, form: &alpha [from-nv, colour-space, filled-alpha]}
      - {depth: 16u, from: [P010, P016], to: RGB, layout: P2C3}
      - {depth: 16u, from: [P010, P016], to: RGB, layout: P2C4, form: *alpha}
      - {depth: 16u8u, from: P010, to: RGB, layout: P2C3, name: &to-bytes "nppiP010ToRGB_8u_{layout}R"}
      - {depth: 16u8u, from: P010, to: RGB, layout: P2C4, name: *to-bytes, form: *alpha}
    differences:
      - npp: Takes most pixels' luma from elsewhere, such as the V sample beside it.
        ours: Follows the formula, which NPP's first pixel does too.
        tolerance: npp-is-wrong

  - op: RGBToNV12
    doc: RGB to NV12 at full range, by BT.601, BT.709 or BT.2020.
    formula: >
      The inverse of Video420ToRGB's matrix. Chroma comes from the mean of the upper two pixels of its block.
    rounding: &encoded In float, then to nearest and saturated.
    since: "13.2"
    python: false
    form: [{pSrc: source}, to-one-step, colour-space]
    kernel: &encode {skeleton: pixels, op: EncodeBroadcast, of: [src, dst], over: *images}
    with: refuse_odd_size
    variants:
      - {depth: 8u, from: RGB, to: NV12, layout: [C3P2, P3P2]}

  - op: UYVYToRGB
    doc: Packed 4:2:2 video of 8, 10 or 16 bits at full range to RGB. UYVP has four samples in five bytes.
    formula: As Video420ToRGB. The samples are U, Y, V and Y; UYVP starts with the first byte's lowest bit.
    rounding: *rounding
    since: "13.2"
    python: false
    kernel: *decode
    with: refuse_odd_width
    variants:
      - {depth: 8u, from: CbYCr422, to: RGB, layout: [C3C3, C3P3], name: "nppiUYVY_8u_ToRGB_8u_{layout}R", form: &uyvy-form [from-uyvy, no-offset, filtered, colour-space]}
      - {depth: 16u, from: CbYCr422, to: RGB, layout: [C3C3, C3P3], name: "nppiUYVY16_16u_ToRGB_16u_{layout}R", form: *uyvy-form}
      - {depth: 8u, from: CbYCr422, to: RGB, layout: C3C4, name: nppiUYVY_8u_ToRGB_8u_C3AC4R, form: &uyvy-alpha [from-uyvy, no-offset, filtered, colour-space, filled-alpha]}
      - {depth: 16u, from: CbYCr422, to: RGB, layout: C3C4, name: nppiUYVY16_16u_ToRGB_16u_C3AC4R, form: *uyvy-alpha}
      - depth: [8u, 16u]
        from: UYVP
        to: RGB
        layout: [C3C3, C3P3]
        name: &uyvp nppiUYVP_10u_ToRGB_{depth}_{layout}R
        form: &uyvp-form [from-uyvp, no-offset, filtered, colour-space]
        kernel: &decode-ten {skeleton: pixels, op: DecodeBroadcast, of: [TenBits, dst], over: *images}
      - {depth: 16f, from: UYVP, to: RGB, layout: C3C3, name: *uyvp, form: *uyvp-form, kernel: *decode-ten}
      - depth: 16f
        from: UYVP
        to: RGB
        layout: C3P3
        name: *uyvp
        form: [from-uyvp, no-offset, {pDst: {role: destination, const: true}, oSizeROI: roi}, colour-space]
        kernel: *decode-ten
      - depth: [8u, 16u]
        from: UYVP
        to: RGB
        layout: C3C4
        name: nppiUYVP_10u_ToRGB_{depth}_C3AC4R
        form: [from-uyvp, no-offset, filtered, colour-space, filled-alpha]
        kernel: *decode-ten
      - depth: 16f
        from: UYVP
        to: RGB
        layout: C3C4
        name: nppiUYVP_10u_ToRGBA_16f_C3AC4R
        form: [from-uyvp, no-offset, filtered, colour-space, {nAlphaValue: {role: value, type: 32f}}]
        kernel: *decode-ten
    differences:
      - {variants: 16f_*, npp: Reports success and writes nothing., ours: "Gives RGB from 0 to 1.", tolerance: npp-is-wrong}

  - op: RGBToUYVY
    doc: RGB to packed 4:2:2 video of 8, 10 or 16 bits at full range.
    formula: >
      The inverse of UYVYToRGB. Chroma comes from the mean of its two pixels. C3P3R writes planes with
      each 10-bit sample in two bytes.
    rounding: *encoded
    since: "13.2"
    python: false
    kernel: *encode
    with: refuse_odd_width
    variants:
      - {depth: 8u, from: RGB, to: CbYCr422, layout: [C3C3, P3C3], name: "nppiRGB_8u_ToUYVY_8u_{layout}R", form: &to-uyvy [{pSrc: source}, no-offset, {pDst: {role: destination, type: dst, layout: C2}, oSizeROI: roi}, colour-space]}
      - {depth: 16u, from: RGB, to: CbYCr422, layout: [C3C3, P3C3], name: "nppiRGB_16u_ToUYVY16_16u_{layout}R", form: *to-uyvy}
      - {depth: 8u, from: RGB, to: CbYCr422, layout: AC4C3, name: nppiRGBA_8u_ToUYVY_8u_AC4C3R, form: *to-uyvy}
      - {depth: 16u, from: RGB, to: CbYCr422, layout: AC4C3, name: nppiRGBA_16u_ToUYVY16_16u_AC4C3R, form: *to-uyvy}
      - depth: [8u, 16u, 16f]
        from: RGB
        to: UYVP
        layout: [C3C3, P3C3]
        name: nppiRGB_{depth}_ToUYVP_10u_{layout}R
        form: &to-uyvp [{pSrc: source}, no-offset, {pDst: {role: destination, type: 8u, layout: C1, extent: any}, oSizeROI: roi}, colour-space]
        kernel: &encode-ten {skeleton: pixels, op: EncodeBroadcast, of: [src, TenBits], over: *images}
      - {depth: [8u, 16u, 16f], from: RGB, to: UYVP, layout: AC4C3, name: "nppiRGBA_{depth}_ToUYVP_10u_AC4C3R", form: *to-uyvp, kernel: *encode-ten}
      - {depth: 8u, from: RGB, to: UYVP, layout: C3P3, name: nppiRGB_8u_ToUYVP_10u_C3P3R, form: [{pSrc: source}, no-offset, to-one-step, colour-space], kernel: {skeleton: pixels, op: EncodeTenBitPlanes, over: *images}}
    differences:
      - {variants: 16f_*, npp: Writes zeros., ours: "Takes RGB from 0 to 1.", tolerance: npp-is-wrong}
