# From decoded frames to a network's input. docs/tensors.md shows their use.
format: 1
header: pixmill

enums:
  PixmillColourSpace: [PIXMILL_BT601_LIMITED, PIXMILL_BT601_FULL, PIXMILL_BT709_LIMITED, PIXMILL_BT709_FULL]

tolerances:
  ties:
    doc: Within one unit of the exact result, which a float can round the other way near a tie.
    units: 1
    share: 0.05
    mean: 0.02

ops:
  - op: VideoToRGB
    doc: NV12 to RGB, by BT.601 or BT.709, at limited or full range.
    formula: >
      The standard's matrix, with luma weights 0.299 and 0.114 (BT.601) or 0.2126 and 0.0722 (BT.709)
      for red and blue. Limited range has luma from 16 to 235 and chroma from 16 to 240.
    rounding: In float, then to nearest and saturated. Chroma is repeated, not interpolated.
    family: colour
    tolerance: ties
    name: pixmill{from}To{to}_8u_{layout}R
    form:
      - from-nv
      - eColourSpace: {role: value, type: PixmillColourSpace, refuse: {NPP_BAD_ARGUMENT_ERROR: [4, -1]}}
    kernel: {skeleton: pixels, op: DecodeVideo, over: [source, destination]}
    with: refuse_odd_width
    variants:
      - {depth: 8u, from: NV12, to: RGB, layout: P2C3}
    examples:
      - given: {pSrc: [[16, 235], [128, 128]], eColourSpace: PIXMILL_BT709_LIMITED}
        expect: {pDst: [0, 0, 0, 255, 255, 255]}
      - given: {pSrc: [[76, 100], [85, 255]], eColourSpace: PIXMILL_BT601_FULL}
        expect: {pDst: [254, 0, 0, 255, 24, 24]}

variants:
  - {like: nppiCopy_16u_C3P3R, depth: 16f, name: "pixmill{op}_{depth}_{layout}R"}

pipelines:
  - pipeline: pixmillRGBToTensor_8u32f_C3P3R
    batch: pixmillRGBToTensorBatch_8u32f_C3P3R
    doc: Resizes a crop, subtracts a mean, scales, and stores planes of red, green and blue.
    stages:
      - &normalise
        - pixmillResizeCrop_8u_C3R
        - nppiConvert_8u32f_C3R
        - {call: nppiSubC_32f_C3R, rename: {aConstants: aMean}}
        - {call: nppiMulC_32f_C3R, rename: {aConstants: aScale}}
      - &floats nppiCopy_32f_C3P3R
    examples:
      - given:
          pSrc: [10, 20, 30, 20, 40, 50]
          oSrcSize: [2, 1]
          oSrcROI: [0, 0, 2, 1]
          eInterpolation: NPPI_INTER_LINEAR
          aMean: [5, 10, 50]
          aScale: [1, 0.5, 2]
          oSizeROI: [1, 1]
        expect: {pDst: [[10], [10], [-20]]}
    benchmarks: &scenes
      - {eInterpolation: 2}

  - pipeline: pixmillRGBToTensor_8u16f_C3P3R
    batch: pixmillRGBToTensorBatch_8u16f_C3P3R
    doc: As pixmillRGBToTensor_8u32f_C3P3R, rounded to 16f at the end.
    stages:
      - *normalise
      - &halves
        - {call: nppiConvert_32f16f_C3R, set: {eRoundMode: NPP_RND_NEAR}}
        - pixmillCopy_16f_C3P3R
    benchmarks: *scenes

  - pipeline: pixmillBGRToTensor_8u32f_C3P3R
    batch: pixmillBGRToTensorBatch_8u32f_C3P3R
    doc: As pixmillRGBToTensor_8u32f_C3P3R, from BGR. The mean, the scale and the planes are still RGB.
    stages: [&bgr {call: nppiSwapChannels_8u_C3R, set: {aDstOrder: [2, 1, 0]}}, *normalise, *floats]
    benchmarks: *scenes

  - pipeline: pixmillBGRToTensor_8u16f_C3P3R
    batch: pixmillBGRToTensorBatch_8u16f_C3P3R
    doc: As pixmillBGRToTensor_8u32f_C3P3R, rounded to 16f at the end.
    stages: [*bgr, *normalise, *halves]
    benchmarks: *scenes

  - pipeline: pixmillNV12ToTensor_8u32f_P2P3R
    batch: pixmillNV12ToTensorBatch_8u32f_P2P3R
    doc: As pixmillRGBToTensor_8u32f_C3P3R, from NV12.
    stages: [pixmillNV12ToRGB_8u_P2C3R, *normalise, *floats]
    benchmarks: *scenes

  - pipeline: pixmillNV12ToTensor_8u16f_P2P3R
    batch: pixmillNV12ToTensorBatch_8u16f_P2P3R
    doc: As pixmillNV12ToTensor_8u32f_P2P3R, rounded to 16f at the end.
    stages: [pixmillNV12ToRGB_8u_P2C3R, *normalise, *halves]
    benchmarks: *scenes
