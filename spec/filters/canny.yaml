format: 1
header: nppi_filtering_functions

forms:
  derivative:
    eFilterType:
      role: value
      type: NppiDifferentialKernel
      refuse: {NPP_BAD_ARGUMENT_ERROR: [2]}
      python: {name: gradient, default: sobel}
    eMaskSize:
      role: value
      type: NppiMaskSize
      refuse: {NPP_MASK_SIZE_ERROR: [NPP_MASK_SIZE_1_X_3, NPP_MASK_SIZE_7_X_7]}
      python: {name: size, default: 3}
  edge_thresholds:
    nLowThreshold: {role: value, type: 16s, refuse: {NPP_BAD_ARGUMENT_ERROR: [-1, 32767]}}
    nHighThreshold: {role: value, type: 16s, refuse: {NPP_BAD_ARGUMENT_ERROR: [-1]}}
    eNorm: {role: value, type: NppiNorm, refuse: {NPP_BAD_ARGUMENT_ERROR: [nppiNormInf, 3]}, python: {default: l2}}

ops:
  - op: FilterCannyBorder
    doc: Canny's edge map, 255 on an edge and 0 elsewhere.
    formula: >
      A pixel is a ridge if its gradient's magnitude is at least the low threshold, at least 1, and
      no less than that of its two neighbours along the gradient's nearest multiple of 45°. It is an
      edge if a chain of ridges in the ROI, each among the eight neighbours of the last, joins it to
      one of at least the high threshold. Of three channels, the first with the longest gradient counts.
    rounding: Gradients are exact and not scaled. The L2 magnitude is truncated.
    family: canny
    computes: {layout: [C1, C2C1, C3C1, C4C1]}
    form: [bordered_source, filtered, derivative, edge_thresholds, border_type, {pDeviceBuffer: scratch}]
    kernel: {job: CannyJob, op: Canny, of: channels}
    size_query:
      name: nppi{op}GetBufferSize
      form: int_size_query
      kernel: {host: canny_scratch_size}
    variants:
      - {depth: 8u, layout: C1}
      - {depth: 8u, layout: C3C1, legacy: false}
    examples:
      # Two faint steps, of which only the first grows strong, on its last row.
      - variant: 8u_C1R
        given:
          pSrc:
            - [0, 0, 5, 10, 10, 10, 15, 20, 20]
            - [0, 0, 5, 10, 10, 10, 15, 20, 20]
            - [0, 0, 5, 10, 10, 10, 15, 20, 20]
            - [0, 0, 5, 11, 11, 10, 15, 20, 20]
          oSrcSize: [9, 4]
          oSrcOffset: [0, 0]
          eFilterType: NPP_FILTER_SOBEL
          eMaskSize: NPP_MASK_SIZE_3_X_3
          nLowThreshold: 30
          nHighThreshold: 43
          eNorm: nppiNormL2
          eBorderType: NPP_BORDER_REPLICATE
        expect:
          pDst:
            - [0, 0, 255, 0, 0, 0, 0, 0, 0]
            - [0, 0, 255, 0, 0, 0, 0, 0, 0]
            - [0, 0, 255, 0, 0, 0, 0, 0, 0]
            - [0, 0, 255, 0, 0, 0, 0, 0, 0]
    differences:
      - npp: Has no hysteresis. Every ridge is an edge, whatever the high threshold.
        ours: Keeps the ridges that lead to a strong one. Equal thresholds give NPP's map.
        when: two thresholds
        tolerance: npp-is-wrong
      - npp: A low threshold of 0 makes every pixel an edge.
        ours: It acts as 1.
        when: nLowThreshold=0
        tolerance: npp-is-wrong
      - npp: With Scharr's filter, compares a diagonal edge's pixels along it, not across.
        ours: Compares across, as with Sobel's.
        when: eFilterType=1
        tolerance: npp-is-wrong
      - npp: In an ROI that is part of the image, a fifth or more of the edges are wrong, and they depend on stale memory.
        ours: Finds the ridges that the whole image has there.
        when: part of the image
        tolerance: npp-is-wrong
      - npp: Gives -9999 for every border but replicate.
        ours: Takes them all.
        when: other border
        tolerance: npp-crashes
    benchmarks:
      - {eMaskSize: NPP_MASK_SIZE_5_X_5, nLowThreshold: 2000, nHighThreshold: 5000}
      - {eMaskSize: NPP_MASK_SIZE_3_X_3, nLowThreshold: 200, nHighThreshold: 500}
      - {eMaskSize: NPP_MASK_SIZE_3_X_3, nLowThreshold: 200, nHighThreshold: 200}

conventions:
  npps_canny:
    doc: Canny has no hysteresis, a low threshold of 0 marks every pixel, and Scharr's diagonals are swapped.
    functions: nppiFilterCannyBorder_*
    editions: [libpixmill, "13.0", "13.2"]
    on_request: canny
    lifts: [two thresholds, nLowThreshold=0, eFilterType=1]
