format: 1
header: nppi_filtering_functions

forms:
  hog-config:
    oHOGConfig:
      role: value
      type: NppiHOGConfig
      refuse: {NPP_NOT_SUPPORTED_MODE_ERROR: [[8, 8, 9, 16, 16], [8, 16, 17, 16, 16], [8, 16, 9, 20, 16], [0, 0, 9, 16, 16]]}
  window-corners:
    hpLocations: {role: host_table, type: NppiPoint}
    nLocations: {role: value, type: int, refuse: {NPP_SIZE_ERROR: [-1]}}

ops:
  - op: HistogramOfGradientsBorder
    doc: A histogram of oriented gradients for each of several windows.
    formula: >
      A pixel's gradient is `[−1, 0, 1]` each way, of the channel where it is longest. Its length is shared
      between the two bins around its angle, from 0° to 180°; a share past the last bin is dropped. Each
      block of 2×2 cells is scaled to `(h − min) / √(max² − min²)`. A descriptor has the blocks side by side,
      as rows of cells.
    tolerance: float-sum
    family: gradient-histograms
    python: false
    form:
      - bordered_source
      - window-corners
      - {pDstWindowDescriptorBuffer: {role: result, type: 32f}, oSizeROI: roi}
      - hog-config
      - {pScratchBuffer: scratch}
      - border_type
    kernel: {skeleton: passes, op: GradientHistograms, of: src}
    size_query:
      name: nppi{op}GetBufferSize
      form: [hog-config, window-corners, int_size_query]
      kernel: {host: gradient_histograms_scratch_size}
    variants:
      - {depth: [8u32f, 16u32f, 16s32f, 32f], layout: [C1, C3]}
    differences:
      - npp: Of several windows, some get wrong values or NaN.
        ours: Each gets what it would alone, and there may be more than 128.
        when: several windows
        tolerance: npp-crashes
      - npp: With cells of 16 pixels, often gives wrong values, some of them above 1.
        ours: Follows the formula.
        when: oHOGConfig=16x32x16x32x32
        tolerance: npp-is-wrong
      - npp: In an ROI that is part of the image, gets some windows at the ROI's edge wrong.
        ours: Gives them the gradients that the whole image has there.
        when: rim of a part
        tolerance: npp-is-wrong
      - npp: Gives -9999 for every border but replicate.
        ours: Takes them all.
        when: other border
        tolerance: npp-crashes

  - op: HistogramOfGradientsBorderGetDescriptorsSize
    doc: Bytes of the descriptors of this many windows.
    name: nppi{op}
    form: [hog-config, {nLocations: {role: value, type: int}, hpDescriptorsSize: {role: output, type: int}}]
    kernel: {host: descriptors_size}
