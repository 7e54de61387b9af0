format: 1
header: pixmill
family: fit-to-tensor

forms:
  fitting:
    eFit: {role: value, type: PixmillFit, refuse: {NPP_BAD_ARGUMENT_ERROR: [3, -1]}}
    bAntialias: {role: value, type: int, try: [0, 1]}
    aMean: {role: value, type: 32f, shape: 3}
    aStd: {role: value, type: 32f, shape: 3, try: [[58, 57.1, 57.4], [1, 255, -0.5]], refuse: {NPP_DIVISOR_ERROR: [0]}}
    aFill: {role: value, type: 32f, shape: 3}
  colour_space:
    eColourSpace: {role: value, type: PixmillColourSpace, refuse: {NPP_BAD_ARGUMENT_ERROR: [4, -1]}}
  tensor_planes: {pDst: destination, oSizeROI: roi}
  whole_tensor: {pDst: {role: destination, layout: C1}, oSizeROI: roi}
  listed_crops:
    pBatchROI: {role: list, type: NppiRect, optional: true}
    oSrcROI: {role: value, type: NppiRect, within: pBatchROI}
    nBatchSize: {role: value, type: int, refuse: {NPP_BAD_ARGUMENT_ERROR: [-1]}}
  listed_pictures:
    pBatchSrc: {role: list, type: NppiImageDescriptor, layout: C1, each: channel}
    pSrc: {role: source, within: pBatchSrc}
  listed_video:
    pBatchSrc: {role: list, type: NppiImageDescriptor, layout: P2, each: channel}
    pSrc: {role: source, within: pBatchSrc}

enums:
  PixmillFit: [PIXMILL_FIT_STRETCH, PIXMILL_FIT_CROP, PIXMILL_FIT_LETTERBOX]

ops:
  - op: FitToTensor
    doc: Fits a crop of a picture to a network's input, and stores normalised planes of red, green and blue.
    formula: &fit >
      `dst = (resized − mean) / std`, linear with pixel centres lined up. With `bAntialias` the triangle widens as the
      picture shrinks. See [tensors](../../tensors.md#fitting-a-picture).
    rounding: &floats In float, with nothing rounded on the way.
    python: false
    moves_pixels: true
    computes: &as-given {layout: [C3P3, P2P3]}
    variants:
      - depth: &bytes [8u32f, 8u16f]
        layout: C3P3
        name: pixmillRGB{op}_{depth}_{layout}R
        form: &packed [cropped, fitting, tensor_planes]
        kernel: &one-packed {skeleton: wide, op: FitToTensor, of: [PackedPicture, dst]}
        with: red_first
      - {depth: *bytes, layout: C3P3, name: "pixmillBGR{op}_{depth}_{layout}R", form: *packed, kernel: *one-packed, with: red_last}
      - depth: *bytes
        layout: P2P3
        name: pixmillNV12{op}_{depth}_{layout}R
        form: &video [cropped, fitting, colour_space, tensor_planes]
        kernel: {skeleton: wide, op: FitToTensor, of: [Nv12Picture, dst]}
      - depth: &shorts [16u32f, 16u16f]
        layout: P2P3
        name: pixmillP010{op}_{depth}_{layout}R
        form: *video
        kernel: {skeleton: wide, op: FitToTensor, of: [P010Picture, dst]}
    examples:
      - variant: pixmillBGRFitToTensor_8u32f_C3P3R
        given:
          pSrc: [10, 20, 30]
          oSrcSize: [1, 1]
          oSrcROI: [0, 0, 1, 1]
          eFit: PIXMILL_FIT_LETTERBOX
          bAntialias: 0
          aMean: [10, 0, 0]
          aStd: [2, 1, 4]
          aFill: [0, 7, 8]
          oSizeROI: [3, 1]
        expect: {pDst: [[-5, 10, -5], [7, 20, 7], [2, 2.5, 2]]}
    benchmarks: &both [{bAntialias: 0}, {bAntialias: 1}]

  - op: FitToTensorBatch
    doc: FitToTensor for a list of pictures or crops, of any sizes, into one tensor.
    formula: *fit
    rounding: *floats
    python: false
    moves_pixels: true
    computes: *as-given
    variants:
      - depth: *bytes
        layout: C3P3
        name: pixmillRGB{op}_{depth}_{layout}R
        form: &packed-list [listed_pictures, listed_crops, fitting, whole_tensor]
        kernel: &many-packed {skeleton: wide, op: FitListToTensor, of: [PackedPicture, dst]}
        with: red_first
      - {depth: *bytes, layout: C3P3, name: "pixmillBGR{op}_{depth}_{layout}R", form: *packed-list, kernel: *many-packed, with: red_last}
      - depth: *bytes
        layout: P2P3
        name: pixmillNV12{op}_{depth}_{layout}R
        form: &video-list [listed_video, listed_crops, fitting, colour_space, whole_tensor]
        kernel: {skeleton: wide, op: FitListToTensor, of: [Nv12Picture, dst]}
      - depth: *shorts
        layout: P2P3
        name: pixmillP010{op}_{depth}_{layout}R
        form: *video-list
        kernel: {skeleton: wide, op: FitListToTensor, of: [P010Picture, dst]}
    benchmarks: *both
