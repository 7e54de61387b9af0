# Parameter lists and tolerances that the reductions share.
format: 1

forms:
  one_image:
    pSrc: source
    oSizeROI: roi
  pair:
    pSrc1: source
    pSrc2: source
    oSizeROI: roi
  one_masked:
    pSrc: source
    pMask: &mask {role: source, type: 8u, layout: C1, holds: mask}
    oSizeROI: roi
  masked_pair:
    pSrc1: source
    pSrc2: source
    pMask: *mask
    oSizeROI: roi
  channel_of_interest:
    nCOI:
      role: value
      type: int
      try: [2, 1, 3]
      refuse: {NPP_COI_ERROR: [0, 4]}
      python: {name: channel, default: null, from: one_more}
  device_buffer:
    pDeviceBuffer: scratch

tolerances:
  summed-in-float:
    doc: Within 4e-6 of the largest result, because NPP computes in float.
    relative: 4e-6
  double-deviation:
    doc: Within 1e-10 of the result, because a deviation's squares are rounded in another order.
    relative: 1e-10
