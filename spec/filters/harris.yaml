format: 1
header: nppi_filtering_functions

forms:
  corner_response:
    eAvgWindowSize:
      role: value
      type: NppiMaskSize
      refuse: {NPP_MASK_SIZE_ERROR: [NPP_MASK_SIZE_7_X_7]}
      python: {name: window_size, default: 3}
    nK: {role: value, type: 32f, try: [0.04, 0.15, 0, 0.06, -0.5], python: {default: 0.04}}
    nScale: {role: value, type: 32f, try: [1e-6, 1, -0.37, 2], python: {default: 1}}

tolerances:
  cancelled-products:
    doc: Within 1e-5 of the image's largest magnitude, because products that nearly cancel are rounded elsewhere.
    relative: 1e-5

ops:
  - op: FilterHarrisCornersBorder
    doc: Harris's corner response.
    formula: >
      `dst = (XX · YY − XY² − k · (XX + YY)²) · scale`, where `XX`, `YY` and `XY` are the products of
      the gradients, summed over the window and not averaged. It uses no scratch.
    rounding: Gradients are exact and not scaled; the rest is in float.
    family: harris
    tolerance: cancelled-products
    footprint: [[square, eMaskSize], [square, eAvgWindowSize]]
    computes: {layout: C1}
    form: [bordered_source, filtered, derivative, corner_response, border_type, {pDeviceBuffer: scratch}]
    kernel: {job: HarrisJob, op: Harris}
    size_query:
      name: nppi{op}GetBufferSize
      form: int_size_query
      kernel: {host: harris_scratch_size}
    variants:
      - {depth: 8u32f, layout: C1}
    examples:
      # The gradient is (4, 0) in both columns, so XX is 9 · 16.
      - variant: 8u32f_C1R
        given:
          pSrc: [0, 1]
          oSrcSize: [2, 1]
          oSrcOffset: [0, 0]
          eFilterType: NPP_FILTER_SOBEL
          eMaskSize: NPP_MASK_SIZE_3_X_3
          eAvgWindowSize: NPP_MASK_SIZE_3_X_3
          nK: 0.25
          nScale: 0.5
          eBorderType: NPP_BORDER_REPLICATE
        expect: {pDst: [-2592, -2592]}
    differences:
      - npp: In an ROI that is part of the image, the outermost responses are of stale memory.
        ours: Gives the whole image's responses there.
        when: part of the image
        tolerance: npp-is-wrong
      - npp: Gives -9999 for every border but replicate.
        ours: Takes them all.
        when: other border
        tolerance: npp-crashes
    benchmarks:
      - {eMaskSize: NPP_MASK_SIZE_5_X_5, eAvgWindowSize: NPP_MASK_SIZE_5_X_5}
      - {eMaskSize: NPP_MASK_SIZE_3_X_3, eAvgWindowSize: NPP_MASK_SIZE_3_X_3}
