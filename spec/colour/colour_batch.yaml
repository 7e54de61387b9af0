# Many images in one launch. The lists, and all that they point to, are in device memory.
format: 1
header: nppi_color_conversion

forms:
  packed-list:
    pSrcBatchList: {role: list, type: NppiImageDescriptor}
    pSrc: {role: source, within: pSrcBatchList}
  plane-lists:
    pSrcBatchList: {role: list, type: NppiImageDescriptor, each: channel}
    pSrc: {role: source, within: pSrcBatchList}
  to-list:
    pDstBatchList: {role: list, type: NppiImageDescriptor, const: false}
    pDst: {role: destination, within: pDstBatchList}
    nBatchSize: &count {role: value, type: int, refuse: {NPP_BAD_ARGUMENT_ERROR: [0, -1]}}
    oSizeROI: roi
  twist-list:
    nMin: {role: value, type: 32f}
    nMax: {role: value, type: 32f}
    oSizeROI: roi
    pBatchList: {role: list, type: NppiColorTwistBatchCXR, const: false}
    pSrc: {role: source, within: pBatchList}
    pDst: {role: destination, within: pBatchList}
    pTwist: {role: table, type: 32f, within: pBatchList}
    nBatchSize: *count

ops:
  - op: YUVToRGBBatch
    doc: YUVToRGB for each image of a batch.
    formula: &sizes >
      Every image has the size oSizeROI. In the Advanced forms it has its destination's oSize, and
      oSizeROI is the largest of those.
    family: decode-batch
    name: &plain nppi{from}To{to}Batch_8u_{layout}R
    form: &planar [plane-lists, to-list]
    kernel: &planes {job: ColourBatchJob, op: DecodeList, of: channels, over: &images [source, destination]}
    with: from_analogue
    depth: 8u
    variants:
      - {from: YUV, to: [RGB, BGR], layout: P3C3, with: one_roi}
      - {from: YUV422, to: [RGB, BGR], layout: P3C3, with: [one_roi, only_warn]}
      - {from: YUV420, to: [RGB, BGR], layout: P3C3, with: [one_roi, warn_and_trim_height]}
      - {from: YUV, to: [RGB, BGR], layout: P3C3, with: own_rois, name: &advanced "nppi{from}To{to}Batch_8u_{layout}R_Advanced"}
      - {from: [YUV422, YUV420], to: [RGB, BGR], layout: P3C3, with: [own_rois, only_warn], name: *advanced}
      - from: YUV
        to: [RGB, BGR]
        layout: C3
        with: one_roi
        form: &packed [packed-list, to-list]
        kernel: &one-plane {job: ColourBatchJob, op: DecodeList, of: 1, over: *images}
      - {from: YUV, to: [RGB, BGR], layout: C3, with: own_rois, name: *advanced, form: *packed, kernel: *one-plane}
    differences: &differences
      - &one-image {npp: Refuses a batch of one image., ours: Converts it., when: one image, tolerance: npp-is-wrong}
      - npp: >
          Takes each image's width from the oSize of its descriptors, so it can write outside oSizeROI,
          and converts only the left half if a chroma plane's true width is given.
        ours: Reads no source's oSize, and writes nothing outside oSizeROI.
      - {npp: Kills the process if the ROI is empty., ours: Does nothing.}

  - op: YCbCrToRGBBatch
    doc: YCbCrToRGB for each image of a batch.
    formula: *sizes
    family: decode-batch
    name: *plain
    form: *planar
    kernel: *planes
    with: from_bt601
    depth: 8u
    variants:
      - {from: YCbCr, to: [RGB, BGR], layout: P3C3, with: one_roi}
      - {from: YCbCr422, to: [RGB, BGR], layout: P3C3, with: [one_roi, only_warn]}
      - {from: YCbCr420, to: [RGB, BGR], layout: P3C3, with: [one_roi, warn_and_trim_height]}
      - {from: YCbCr, to: [RGB, BGR], layout: P3C3, with: own_rois, name: *advanced}
      - {from: [YCbCr422, YCbCr420], to: [RGB, BGR], layout: P3C3, with: [own_rois, only_warn], name: *advanced}
      - {from: YCbCr, to: [RGB, BGR], layout: C3, with: one_roi, form: *packed, kernel: *one-plane}
      - {from: YCbCr, to: [RGB, BGR], layout: C3, with: own_rois, name: *advanced, form: *packed, kernel: *one-plane}
    differences: *differences

  - op: ColorTwistBatch
    doc: ColorTwist for each image of a batch, by a matrix of its own, and held from nMin to nMax.
    formula: >
      A matrix is 3×4, or in the 32fC forms 4×5 with the constants last. The in-place forms too read
      pSrc and write pDst. In the other C4 forms 16f copies the fourth channel, and 8u and 32f keep the
      destination's.
    rounding: In float. Integers truncate toward zero and saturate.
    family: twist-batch
    name: nppi{op}32f_{depth}_{layout}{place}R
    form: twist-list
    kernel: {job: ColourBatchJob, op: TwistList, of: [src, computed], over: *images}
    variants:
      - {depth: 8u, layout: [C1, C3, AC4], place: [out, in]}
      - {depth: 8u, layout: AC4, place: [out, in], name: "nppi{op}32f_8u_C4{place}R"}
      - {depth: 16f, layout: [C1, C3], place: [out, in]}
      - depth: 16f
        layout: C4
        place: [out, in]
        kernel: {job: ColourBatchJob, op: TwistList, of: [src, 3], over: *images}
      - {depth: 32f, layout: [C1, C3, AC4], place: [out, in], name: "nppi{op}_32f_{layout}{place}R"}
      - {depth: 32f, layout: AC4, place: [out, in], name: "nppi{op}_32f_C4{place}R"}
      - {depth: [8u, 16f], layout: C4, place: [out, in], name: "nppi{op}32fC_{depth}_C4{place}R"}
      - {depth: 32f, layout: C4, place: [out, in], name: "nppi{op}_32fC_C4{place}R"}
    differences:
      - *one-image
      - variants: AC4*
        npp: Does not hold the third channel from nMin to nMax.
        ours: Holds all three.
        when: [narrow limits, extremes]
        tolerance: npp-is-wrong
      - variants: 8u_*
        npp: Results wrap round if the limits are outside 0 to 255.
        ours: Saturates.
        when: wide limits
        tolerance: npp-is-wrong
