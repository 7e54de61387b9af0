# The releases of NPP that pixmill stands in for. What each computes otherwise stands beside the
# op, under `conventions`.
format: 1

editions:
  "12.0":
    folder: pixmill-npp-12.0
    releases: NPP 12.0 to 12.2.3
    version: 12.0.0.30
    toolkits: [12.0, 12.1, 12.2, 12.3]
    # Sizes and lengths became size_t in 12.2.5, but for these, which always were.
    sizes: {type: int, except: nppi*DistanceTransformPBA*}
    # NPP_CH_P2 came later, and no function takes planes by these names.
    constants: {NPP_CH_P3: 5, NPP_CH_P4: 6, NPP_CH_P2: 7}
    departures:
      CFAToRGB: Rounds some means and near ties another way, in about one sample of a hundred.
      FilterCannyBorder: &canny Heeds the high threshold, unlike NPP 13, but does not keep quite the edges that Canny's method does.

  "12.4":
    folder: pixmill-npp-12.4
    releases: NPP 12.2.5 to 12.4.1
    version: 12.4.1.87
    toolkits: [12.4, 12.5, 12.6, 12.8, 12.9]
    departures:
      CFAToRGB: 12.3.3 and 12.4.1 take green from the direction in which the picture bends more.
      FilterCannyBorder: *canny
      NV12ToRGB: 12.4.1 gets some columns wrong in a ROI of 14×7.

  "13.0":
    folder: pixmill-npp
    releases: NPP 13.0 and 13.1
    version: 13.0.1.2
    toolkits: 13.0

  "13.2":
    folder: pixmill-npp-13.2
    releases: NPP 13.2
    version: 13.2.0.93
    constants:
      NPP_SCALE_RANGE_ERROR: -12
      NPP_CONTEXT_MATCH_ERROR: -13
      NPP_NOT_SUPPORTED_MODE_ERROR: -14
      NPP_STEP_ERROR: -16
      NPP_FFT_ORDER_ERROR: -17
      NPP_FFT_FLAG_ERROR: -18
      NPP_THRESHOLD_ERROR: -19
      NPP_THRESHOLD_NEGATIVE_LEVEL_ERROR: -20
      NPP_MOMENT_00_ZERO_ERROR: -21
      NPP_MIRROR_FLIP_ERROR: -22
      NPP_INTERPOLATION_ERROR: -23
      NPP_RESIZE_FACTOR_ERROR: -24
      NPP_DATA_TYPE_ERROR: -59
      NPP_ZERO_MASK_VALUE_ERROR: -62
    departures:
      ResizeSqrPixel: Super-sampling does not give the mean of the pixels that it covers.
