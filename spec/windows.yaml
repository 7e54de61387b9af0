# What the filters share. A Border form is `[bordered_source, filtered, …, border_type]`.
format: 1

forms:
  bordered_source:
    pSrc: {role: source, extent: [border, oSrcSize, oSrcOffset, eBorderType]}
    oSrcSize: {role: value, type: NppiSize, refuse: {NPP_SIZE_ERROR: [[0, 3], [3, -1]]}, python: {from: [size, pSrc]}}
    oSrcOffset:
      role: value
      type: NppiPoint
      refuse: {NPP_OUT_OFF_RANGE_ERROR: [[-1, 0], [0, 9999]]}
      python: {from: zero}
  filtered:
    pDst: destination
    oSizeROI: roi
  border_type:
    eBorderType:
      role: value
      type: NppiBorderType
      refuse: {NPP_NOT_SUPPORTED_MODE_ERROR: [6]}
      python: {name: border, default: replicate}
  square_size:
    eMaskSize:
      role: value
      type: NppiMaskSize
      try: [NPP_MASK_SIZE_5_X_5, NPP_MASK_SIZE_3_X_3]
      refuse: {NPP_MASK_SIZE_ERROR: [7, NPP_MASK_SIZE_1_X_3, NPP_MASK_SIZE_7_X_7]}
      python: {name: size, default: 3}

conventions:
  free_anchors:
    doc: An anchor may lie outside its mask, by up to 32,767 pixels, and shifts the window. libpixmill refuses it.
    functions:
      - nppiFilter_*
      - nppiFilter32f_*
      - nppiFilterBorder*
      - nppiFilterRow*
      - nppiFilterColumn*
      - nppiFilterBox_*
      - nppiFilterBoxBorder_*
      - nppiSumWindow*
      - nppiFilterM[ia][nx]*
      - nppiFilterMedian*
      - nppi*Dilate_*
      - nppi*DilateBorder_*
      - nppi*Erode_*
      - nppi*ErodeBorder_*
      - nppiMorph*Border_*
    changes_results: false
    editions: ["12.0", "12.4", "13.0", "13.2"]
