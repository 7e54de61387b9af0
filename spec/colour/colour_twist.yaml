format: 1
header: nppi_color_conversion
family: colour

forms:
  twist:
    aTwist: {role: value, type: 32f, shape: [3, 4], python: matrix}
  twist-and-constants:
    aTwist: {role: value, type: 32f, shape: [4, 4], python: matrix}
    aConstants: {role: value, type: 32f, shape: 4, python: constant}
  # The twists with subsampled chroma give planar RGB a step for each plane.
  from-three-steps:
    pSrc: source
    aSrcStep: {role: step, of: pSrc, shape: 3}
    pDst: destination
    oSizeROI: roi

ops:
  - op: ColorTwist
    doc: Multiplies each pixel by a matrix and adds the matrix's last column.
    formula: >
      `dst[i] = aTwist[i][0] · src[0] + aTwist[i][1] · src[1] + aTwist[i][2] · src[2] + aTwist[i][3]`,
      less the channels that the image lacks. C4 copies the fourth channel.
    rounding: &truncated In float. Integers truncate toward zero and saturate; floats stay finite.
    name: nppiColorTwist32f_{depth}_{layout}{place}R
    form: [unary, twist]
    kernel: &twist {skeleton: pixels, op: Twist, of: [src, computed], over: &images [source, destination]}
    variants:
      - {depth: [8u, 8s, 16u, 16s], layout: [C1, C2, C3, AC4], place: [out, in]}
      - {depth: 16f, layout: [C1, C2, C3], place: [out, in]}
      - {depth: 32f, layout: [C1, C2, C3, AC4], place: [out, in], name: &float "nppi{op}_32f_{layout}{place}R"}
      - depth: [8u, 8s, 16u, 16s]
        layout: P3
        place: [out, in]
        name: nppi{op}32f_{depth}_{place}P3R
        form: &planes [to_const_planes, twist]
      - {depth: 32f, layout: P3, place: [out, in], name: "nppi{op}_32f_{place}P3R", form: *planes}
      - depth: [8u, 8s, 16f]
        layout: C4
        place: [out, in]
        kernel: &three {skeleton: pixels, op: Twist, of: [src, 3], over: *images}
      - {depth: 32f, layout: C4, place: [out, in], name: *float, kernel: *three}
    examples:
      - variant: 8u_C3R
        given: {pSrc: [10, 21, 200], aTwist: [[0, 0.5, 0, 0], [1, 0, 0, -20], [0, 0, 2, 0]]}
        expect: {pDst: [10, 0, 255]}
    differences:
      - variants: "*P3R"
        npp: Drops the fractions of the last column.
        ours: Adds the column as it is, like the packed forms.
        when: fractional offsets
        tolerance: npp-is-wrong
      - variants: [8s_C1*, 8s_C4*, 8s_AC4*]
        npp: Loses the sign of many pixels.
        ours: The formula, like the C2 and C3 forms.
        tolerance: npp-is-wrong
      - {variants: 32f_IP3R, npp: A sum of zeros can be −0., ours: "0, like the packed forms.", when: extremes, tolerance: one-unit}
      - variants: 32f_C4*
        npp: Makes an infinite fourth channel finite.
        ours: Copies it.
        when: extremes
        tolerance: npp-is-wrong
      - variants: 8u_C2*
        npp: Sums the two products in another order in some columns.
        ours: One order everywhere.
        tolerance: one-unit

  - op: ColorTwistC
    doc: Multiplies each four-channel pixel by a 4×4 matrix and adds constants.
    formula: "`dst[i] = Σ aTwist[i][j] · src[j] + aConstants[i]`."
    rounding: *truncated
    form: [unary, twist-and-constants]
    kernel: *twist
    variants:
      - {depth: [8u, 16f], layout: C4, place: [out, in], name: "nppiColorTwist32fC_{depth}_C4{place}R"}
      - {depth: 32f, layout: C4, place: [out, in], name: "nppiColorTwist_32fC_C4{place}R"}

  - op: RGBToYUV_ColorTwist
    doc: RGB to subsampled luma and chroma by the caller's matrix. C2 is in the order U Y V Y.
    formula: As ColorTwist. Chroma comes from the mean of its block's source pixels.
    rounding: &rounded In float, then to nearest with ties upward, and saturated.
    name: &subsampled nppi{from}To{to}_{depth}_ColorTwist32f_{layout}R
    depth: [8u, 16u]
    legacy: false
    form: [unary, twist]
    kernel: {skeleton: pixels, op: TwistToChroma, of: src, over: *images}
    with: skip_odd_size
    variants:
      - {from: RGB, to: [YUV420, YUV422], layout: C3P3}
      - {from: RGB, to: [YUV420, YUV422], layout: P3, form: [from-three-steps, twist]}
      - {from: RGB, to: NV12, layout: C3P2}
      - {from: RGB, to: NV12, layout: P3P2, form: [from-three-steps, twist]}
      - {from: RGB, to: CbYCr422, layout: C3C2, name: "nppiRGBToYUV422_{depth}_ColorTwist32f_C3C2R"}
    differences:
      - variants: RGBToYUV422_*
        npp: Computes luma from red alone, by the sum of the first row's weights.
        ours: Uses all three channels, like the 4:2:0 forms.
        when: luma from all channels
        tolerance: npp-is-wrong

  - op: YUVToRGB_ColorTwist
    doc: Subsampled luma and chroma to RGB by the caller's matrix. C2 is in the order U Y V Y.
    formula: >
      `dst[i] = Σ aTwist[i][j] · (src[j] + aTwist[j][3])`: the last column is added to the inputs, as in
      NPP 13.0. Other releases of NPP differ. P3C4R fills the fourth channel with the depth's maximum.
    rounding: *rounded
    name: *subsampled
    depth: [8u, 16u]
    legacy: false
    form: [unary, twist]
    kernel: {skeleton: pixels, op: TwistFromChroma, of: src, over: *images}
    variants:
      - {from: NV12, to: RGB, layout: P2C3, with: skip_odd_width}
      - {from: [YUV420, YUV422], to: RGB, layout: P3C3, with: skip_odd_size}
      - {from: YUV420, to: RGB, layout: P3C4, with: skip_odd_size}
      - from: [YUV420, YUV422]
        to: RGB
        layout: P3
        with: skip_odd_size
        form: [{pSrc: source, pDst: destination, aDstStep: {role: step, of: pDst, shape: 3}, oSizeROI: roi}, twist]
      - from: [YUV420, YUV422]
        to: RGB
        layout: P3C4
        with: skip_odd_size
        form: [unary, twist, {nAlpha: {role: value, type: dst}}]
        name: nppi{from}ToRGB_{depth}_ColorTwist32f_P3AC4R
      - from: CbYCr422
        to: RGB
        layout: C2C3
        with: skip_odd_size
        name: nppiYUV422ToRGB_{depth}_ColorTwist32f_C2C3R
    differences:
      - {variants: C2C3R, npp: Sums in another order., ours: As the planar forms do., tolerance: one-unit}
      - {variants: NV12*, npp: "At an odd height, writes one row too many.", ours: Writes the ROI.}

conventions:
  rounded_twists:
    doc: Most twists of packed integers round to nearest, where libpixmill truncates. Planes, and one or two channels of 16 bits, still truncate.
    functions:
      - nppiColorTwist32f*_8[us]_*C?*R
      - nppiColorTwist32f_16[us]_C3*R
      - nppiColorTwist32f_16[us]_AC4*R
      - nppiColorTwistBatch32f*_8u_*C[34]*R
    editions: "13.2"
    differences:
      - variants: "*s_*"
        npp: Adds a half and truncates, so the identity turns −3 into −2. It adds that half to floats too.
        ours: Rounds negative results to nearest too, and adds nothing to floats.
        tolerance: one-unit
      - variants: 8u_C1*
        npp: With one channel of bytes, about one pixel in a hundred is a unit from the nearest.
        ours: Rounds them all.
        tolerance: one-unit

  affine_video_twists:
    doc: The twists from subsampled chroma add the matrix's last column to the results, where libpixmill adds it to the inputs.
    functions: nppi*ToRGB_*_ColorTwist32f_*
    editions: ["12.0", "12.4", "13.2"]
