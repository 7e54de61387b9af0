format: 1
header: nppi_filtering_functions
family: labels

forms:
  connectivity:
    eNorm:
      role: value
      type: NppiNorm
      try: [nppiNormInf, nppiNormL1]
      refuse: {NPP_BAD_ARGUMENT_ERROR: [nppiNormL2, 3]}
  labelled-lists:
    pSrcBatchList: {role: list, type: NppiImageDescriptor}
    pSrc: {role: source, within: pSrcBatchList}
    pDstBatchList: {role: list, type: NppiImageDescriptor, const: false}
    pDst: {role: destination, within: pDstBatchList}
    nBatchSize: {role: value, type: int, refuse: {NPP_BAD_ARGUMENT_ERROR: [0, -1]}}

ops:
  - op: LabelMarkersUF
    doc: Labels each connected region of equal values, zeros too, with the index of its first pixel.
    formula: &first-pixel >
      `dst = y · width + x` of the region's first pixel in row order. `nppiNormInf` joins a pixel to
      eight neighbours, and `nppiNormL1` to four.
    python: false
    form: [{pSrc: {role: source, const: false}, pDst: destination, oSizeROI: roi}, connectivity, {pBuffer: scratch}]
    kernel: &label {skeleton: passes, op: LabelMarkers, of: src}
    size_query:
      name: nppi{op}GetBufferSize_32u_C1R
      form: int_size_query
      kernel: {host: label_scratch_size}
    variants:
      - {depth: [8u32u, 16u32u, 32u], layout: C1}
    examples:
      - given: {pSrc: [[1, 0, 0, 1], [1, 0, 0, 1], [0, 1, 1, 0], [0, 0, 0, 1]], eNorm: nppiNormInf}
        expect: {pDst: [[0, 1, 1, 0], [0, 1, 1, 0], [1, 0, 0, 1], [1, 1, 1, 0]]}
      - given: {pSrc: [[1, 0, 0, 1], [1, 0, 0, 1], [0, 1, 1, 0], [0, 0, 0, 1]], eNorm: nppiNormL1}
        expect: {pDst: [[0, 1, 1, 3], [0, 1, 1, 3], [8, 9, 9, 11], [8, 8, 8, 15]]}
    differences:
      - &splits
        npp: Splits regions, differently each run.
        ours: Gives each region one label.
        tolerance: npp-is-wrong

  - op: LabelMarkersUFBatch
    doc: LabelMarkersUF for each image of a batch.
    formula: *first-pixel
    python: false
    kernel: *label
    depth: [8u32u, 16u32u, 32u]
    variants:
      - {layout: C1, with: sizes_from_roi, form: [labelled-lists, {oSizeROI: roi}, connectivity]}
      - layout: C1
        with: sizes_from_list
        name: nppi{op}_{depth}_{layout}R_Advanced
        form: [labelled-lists, {oMaxSizeROI: roi}, connectivity]
    differences:
      - *splits
      - npp: Ignores a destination's step, which must be a row's bytes.
        ours: Takes any step.
