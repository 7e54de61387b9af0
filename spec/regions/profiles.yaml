format: 1
header: nppi_statistics_functions
family: radial-profile

forms:
  centred:
    pSrc: source
    oSizeROI: roi
    oCenter: {role: value, type: NppiPoint32f, refuse: {NPP_RANGE_ERROR: [[NAN, 0], [0, INFINITY]]}}
  rings:
    pProfileData: {role: result, type: NppiProfileData}
    nProfileSamples: {role: value, type: 16u}

ops:
  - op: CircularRadialProfile
    doc: The count, mean and standard deviation of each ring of pixels about a centre.
    formula: Ring `r` is the pixels at a distance from `r` to just under `r + 1`. An empty ring gets zeros.
    rounding: &sums Summed in double, in an order that only the ROI's size decides.
    python: false
    legacy: false
    form: [centred, rings]
    kernel: &profile {skeleton: passes, op: RadialProfile}
    variants:
      - {depth: 32f, layout: C1}
    differences:
      - npp: Takes `4 · r` of a ring's pixels, mostly from its left and right.
        ours: Takes them all.
        tolerance: npp-is-wrong

  - op: EllipticalRadialProfile
    doc: CircularRadialProfile with the rings stretched along an axis.
    formula: >
      Distances along the axis are first divided by `nAstigmatismRatio`. The axis is upright at an angle of
      0, and turns clockwise.
    rounding: *sums
    python: false
    legacy: false
    form:
      - centred
      - nAstigmatismRatio: {role: value, refuse: {NPP_RANGE_ERROR: [0.5, NAN]}}
        nOrientationRadians: {role: value, refuse: {NPP_RANGE_ERROR: [INFINITY]}}
      - rings
    kernel: *profile
    variants:
      - {depth: 32f, layout: C1}
    differences:
      - npp: Leaves every ring but the first empty.
        ours: Measures them.
        tolerance: npp-is-wrong
