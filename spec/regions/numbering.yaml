format: 1
header: nppi_filtering_functions

forms:
  compressed-lists:
    pSrcDstBatchList: {role: list, type: NppiImageDescriptor, const: false}
    pSrcDst: {role: in_place, within: pSrcDstBatchList}
    pBufferList: {role: list, type: NppiBufferDescriptor, const: false}
    pBuffer: {role: scratch, within: pBufferList}
    pNewMaxLabelIDList: {role: result, type: unsigned}
    nBatchSize: {role: value, type: int, refuse: {NPP_BAD_ARGUMENT_ERROR: [0, -1]}}

ops:
  - op: CompressMarkerLabelsUF
    doc: Renumbers labels from 0 without gaps, and waits for the stream to return how many there are.
    formula: >
      Each label below `nStartingNumber` becomes its rank among those in the image, and others stay.
      0 always counts as a label. After LabelMarkersUF, `nStartingNumber` is the number of pixels.
    family: compress-labels
    python: false
    name: nppi{op}_{depth}_{layout}IR
    form:
      pSrcDst: in_place
      oSizeROI: roi
      nStartingNumber: {role: value, type: int, refuse: {NPP_BAD_ARGUMENT_ERROR: [0, -1]}}
      pNewNumber: {role: output, type: int}
      pBuffer: scratch
    kernel: &compress {skeleton: passes, op: CompressLabels}
    size_query:
      name: nppiCompressMarkerLabelsGetBufferSize_32u_C1R
      form: {nStartingNumber: {role: value, type: int}, hpBufferSize: {role: output, type: int}}
      kernel: {host: compress_scratch_size}
    variants:
      - {depth: 32u, layout: C1}
    examples:
      - given: {pSrcDst: [[0, 0, 2, 2], [4, 4, 2, 7]], nStartingNumber: 8}
        expect: {pSrcDst: [[0, 0, 1, 1], [2, 2, 1, 3]], pNewNumber: 4}
      - given: {pSrcDst: [[3, 3, 5, 5], [1, 1, 5, 7]], nStartingNumber: 8}
        expect: {pSrcDst: [[2, 2, 3, 3], [1, 1, 3, 4]], pNewNumber: 5}
      - given: {pSrcDst: [[0, 0, 2, 2], [4, 4, 2, 7]], nStartingNumber: 5}
        expect: {pSrcDst: [[0, 0, 1, 1], [2, 2, 1, 7]], pNewNumber: 3}
    differences:
      - npp: Needs a step of exactly a row's bytes.
        ours: Takes any step.
        when: gaps between rows
        tolerance: npp-crashes

  - op: CompressMarkerLabelsUFBatch
    doc: CompressMarkerLabelsUF for each image of a batch. It gives each one's last label, and does not wait.
    formula: >
      Each label becomes its rank. The last label is one less than the count that
      CompressMarkerLabelsUF gives.
    family: compress-labels
    python: false
    kernel: *compress
    depth: 32u
    variants:
      - layout: C1
        with: sizes_from_roi
        name: nppi{op}_{depth}_{layout}IR
        form: [compressed-lists, {oSizeROI: roi, nPerImageBufferSize: {role: value, type: int}}]
      - layout: C1
        with: sizes_from_list
        name: nppi{op}_{depth}_{layout}IR_Advanced
        form: [compressed-lists, {oMaxSizeROI: roi, nLargestPerImageBufferSize: {role: value, type: int}}]
    differences:
      - npp: Counts labels that are not there unless its scratch arrives zeroed.
        ours: Takes any scratch.
        tolerance: npp-crashes

  - op: Label
    doc: Numbers the connected regions of a mask's nonzero pixels from 1, as SciPy does, and counts them.
    formula: >
      A zero stays 0. Regions are numbered in the row order of their first pixels. `nppiNormInf` joins
      a pixel to eight neighbours, and `nppiNormL1` to four.
    header: pixmill
    family: labels
    python: false
    name: pixmill{op}_{depth}_{layout}R
    form: [unary, connectivity, {pCount: result, pBuffer: scratch}]
    kernel: {skeleton: passes, op: LabelMask}
    size_query: pixmill{op}GetBufferSize_{depth}_{layout}R
    variants:
      - {depth: 8u32u, layout: C1}
    examples:
      - given: {pSrc: [[9, 0, 0, 1], [1, 0, 0, 1], [0, 1, 1, 0], [0, 0, 0, 1]], eNorm: nppiNormL1}
        expect: {pDst: [[1, 0, 0, 2], [1, 0, 0, 2], [0, 3, 3, 0], [0, 0, 0, 4]], pCount: 4}
