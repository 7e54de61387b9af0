# Chains of calls, each of which becomes one function and one kernel.
format: 1

pipelines:
  - pipeline: myStraightenPage_8u_C3C1R
    doc: Warps the grey of a photograph, and solarizes it.
    stages:
      - nppiRGBToGray_8u_C3C1R
      - nppiWarpPerspective_8u_C1R
      - mySolarize_8u_C1R

  - pipeline: myMotionMask_8u_C1R
    doc: 255 where a frame differs from the background by more than a level, else 0.
    stages:
      - {call: nppiAbsDiff_8u_C1R, rename: {pSrc1: pBackground, nSrc1Step: nBackgroundStep}}
      - {call: nppiCompareC_8u_C1R, rename: {aConstants: nLevel}, set: {eComparison: NPP_CMP_GREATER}}
    examples:
      - {given: {pSrc: [10, 50, 90], pBackground: [12, 10, 200], nLevel: 20}, expect: {pDst: [0, 255, 255]}}

  - pipeline: myEdges_8u_C3C1R
    doc: 255 where the blurred grey changes from left to right by more than a level, else 0.
    stages:
      - nppiRGBToGray_8u_C3C1R
      - {call: nppiFilterGaussBorder_8u_C1R, set: {eBorderType: NPP_BORDER_REPLICATE}}
      - call: nppiFilterSobelVertBorder_8u16s_C1R
        set: {eMaskSize: NPP_MASK_SIZE_3_X_3, eBorderType: NPP_BORDER_REPLICATE}
      - nppiAbs_16s_C1R
      - {call: nppiCompareC_16s_C1R, rename: {aConstants: nLevel}, set: {eComparison: NPP_CMP_GREATER}}
    compiled_for: [{eMaskSize: NPP_MASK_SIZE_3_X_3}, {eMaskSize: NPP_MASK_SIZE_5_X_5}]
    examples:
      - given: {pSrc: [0, 0, 0, 0, 0, 0, 0, 0, 0, 200, 200, 200], eMaskSize: NPP_MASK_SIZE_3_X_3, nLevel: 100}
        expect: {pDst: [0, 255, 255, 255]}

  - pipeline: myGlow_8u_C3R
    doc: Lifts the shadows of a linear picture, and softens it.
    stages:
      - nppiGammaFwd_8u_C3R
      - {call: nppiSqrt_8u_C3RSfs, set: {nScaleFactor: -4}}
      - call: nppiFilterGaussBorder_8u_C3R
        set: {eMaskSize: NPP_MASK_SIZE_3_X_3, eBorderType: NPP_BORDER_REPLICATE}
