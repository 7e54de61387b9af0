# Built beside examples/extra_spec by test_extra_spec.py.
format: 1

ops:
  - op: Halve
    doc: An alpha that the op does not compute is copied, into the destination's type.
    formula: "`dst = src / 2`"
    rounding: Exact.
    name: my{op}_{depth}_{layout}R
    form: unary
    kernel: {skeleton: pixels, op: Halve, over: [source, destination]}
    variants: [{depth: 8u32f, layout: C4}]
    examples:
      - {given: {pSrc: [1, 2, 3, 200, 4, 5, 6, 7]}, expect: {pDst: [0.5, 1, 1.5, 200, 2, 2.5, 3, 7]}}

variants:
  - like: nppiAbsDiff_16u_C1R
    depth: 32s
    name: my{op}_{depth}_{layout}R
    examples:
      - {given: {pSrc1: [-2147483648, 7], pSrc2: [5, 9]}, expect: {pDst: [2147483647, 2]}}
  # The CPU's loops have a copy for each number of channels, and for each size of element.
  - {like: nppiMirror_8u_C3R, depth: 64f, name: "my{op}_{depth}_{layout}R"}
  - {like: nppiResize_8u_C3R, layout: C2, name: "my{op}_{depth}_{layout}R"}
  - {like: nppiWarpAffine_8u_C3R, layout: C2, name: "my{op}_{depth}_{layout}R"}
  - {like: nppiWarpAffine_32f_C3R, layout: C2, name: "my{op}_{depth}_{layout}R"}
  - {like: nppiFilterCannyBorder_8u_C3C1R_Ctx, layout: C4C1, name: "my{op}_{depth}_{layout}R"}

pipelines:
  - pipeline: myMagnitude
    doc: A complex number needs only the alignment of its parts.
    stages: [nppiMagnitude_32fc32f_C1R]

  - pipeline: myTurn
    doc: In some cases this misses its destination, which ends the pipeline.
    stages:
      - {call: nppiRotate_8u_C1R, set: {nAngle: 75}}
      - nppiNot_8u_C1R

  - pipeline: myHalveAndDouble
    doc: A stage converts an alpha as its call does.
    stages: [myHalve_8u32f_C4R, nppiMulC_32f_C4R]

  - pipeline: myCurve
    doc: A stage has no table, and must still map the last of 256 levels.
    stages: [nppiLUT_Linear_8u_C1R]

  # Pipelines of calls.
  - pipeline: myCountSpots
    doc: Stages with scratch, a user's window, and a measure.
    stages:
      - {call: myLocalRangeBorder_8u_C1R, set: &replicate {eBorderType: NPP_BORDER_REPLICATE}}
      - call: nppiMorphOpenBorder_8u_C1R
        set: {oMaskSize: [3, 3], oAnchor: [1, 1], eBorderType: NPP_BORDER_REPLICATE}
      - nppiCountInRange_8u_C1R

  - pipeline: myDevelop
    doc: A rectangle that the pipeline fills in, and subsampled chroma.
    stages:
      - {call: nppiCFAToRGB_8u_C1C3R, set: {eGrid: NPPI_BAYER_RGGB}}
      - nppiRGBToYCbCr420_8u_C3P3R

  - pipeline: myWarpAndBlur
    doc: A warp leaves zeros, and a mask may be too large to fuse.
    stages:
      - nppiNot_8u_C1R
      - nppiWarpAffine_8u_C1R
      - nppiFilterBoxBorder_8u_C1R
    compiled_for:
      - {aCoeffs: [[1, 0, 0], [0, 1, 0]], eInterpolation: 2, oMaskSize: [3, 3], eBorderType: NPP_BORDER_REPLICATE}

  - pipeline: myFrame
    doc: A masked copy, and padding.
    stages:
      - nppiCopy_8u_C1MR
      - nppiCopyReplicateBorder_8u_C1R
      - {call: nppiDilate3x3Border_8u_C1R, set: *replicate}
