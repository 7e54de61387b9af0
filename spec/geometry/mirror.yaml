format: 1
header: nppi_geometry_transforms
family: mirror

forms:
  mirror:
    oROI: roi
    flip: &axis {role: value, type: NppiAxis, refuse: {NPP_MIRROR_FLIP_ERROR: 3}, python: axis}

ops:
  - op: Mirror
    doc: Flips an image about its horizontal axis, its vertical axis or both.
    formula: The horizontal axis reverses the order of rows, and the vertical axis that of columns.
    moves_pixels: true
    computes: {depth: [8u, 8s, 16u, 16s, 16f, 32u, 32s, 32f, 64u, 64s, 64f, 16sc, 32sc, 32fc, 64sc, 64fc]}
    channels_alike: true
    form: [{pSrc: source, pDst: destination}, mirror]
    kernel: &flip {job: MirrorJob, op: Flip}
    variants:
      - {depth: [8u, 16u, 16s, 32s, 32f], layout: [C1, C3, C4, AC4], place: [out, in]}
    examples:
      - variant: 8u_C1IR
        given: {pSrcDst: [[1, 2, 3], [4, 5, 6], [7, 8, 9]], flip: NPP_BOTH_AXIS}
        expect: {pSrcDst: [[9, 8, 7], [6, 5, 4], [3, 2, 1]]}
    differences:
      - &odd-sides
        variants: "*IR"
        npp: In place, refuses an odd width or height.
        ours: Works.
        when: odd-side
        tolerance: npp-is-wrong
    benchmarks:
      - {flip: NPP_VERTICAL_AXIS}
      - {variant: 8u_*, flip: NPP_HORIZONTAL_AXIS}

  - op: MirrorBatch
    doc: Flips a list of images of one size.
    formula: In place, each entry's `pDst` is flipped and its `pSrc` is ignored.
    computes: {depth: [8u, 8s, 16u, 16s, 16f, 32u, 32s, 32f, 64u, 64s, 64f, 16sc, 32sc, 32fc, 64sc, 64fc]}
    form:
      oSizeROI: roi
      flip: *axis
      pBatchList: {role: list, type: NppiMirrorBatchCXR, const: false}
      pSrc: {role: source, within: pBatchList}
      pDst: {role: destination, within: pBatchList}
      nBatchSize: {role: value, type: int, refuse: {NPP_BAD_ARGUMENT_ERROR: [0, -1]}}
    kernel: *flip
    variants:
      - {depth: 32f, layout: [C1, C3, C4, AC4], place: [out, in]}
    differences:
      - *odd-sides
      - {npp: Refuses a batch of one image., ours: Works., when: nBatchSize=1, tolerance: npp-is-wrong}
    benchmarks:
      - {flip: NPP_VERTICAL_AXIS}
