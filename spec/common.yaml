# Parameter lists and tolerances that several families share.
format: 1

forms:
  unary:
    pSrc: source
    pDst: destination
    oSizeROI: roi
  to_const_planes:
    pSrc: source
    pDst: {role: destination, const: true}
    oSizeROI: roi
  binary:
    pSrc1: source
    pSrc2: source
    pDst: destination
    oSizeROI: roi
  mask:
    pMask: {role: source, type: 8u, layout: C1, holds: mask}
  rounding:
    eRoundMode:
      role: value
      type: NppRoundMode
      refuse: {NPP_ROUND_MODE_NOT_SUPPORTED_ERROR: [3]}
      python: {name: rounding, default: near}
  scaled:
    nScaleFactor: {role: value, type: int, try: [0, 1, 2, -2, 7, -30, 33], python: {default: 0}}

tolerances:
  one-unit:
    doc: Integers within one unit; floats within 2e-6 of the image's largest magnitude.
    units: 1
    share: 0.05
    mean: 0.02
    relative: 2e-6
  last-places:
    doc: Floats within four units in their last place; integers within one unit more than that.
    units: 1
    share: 0.05
    mean: 0.02
    ulps: 4
  fused-otherwise:
    doc: Within 4e-7 of the image's largest magnitude, because other products are fused into the sums.
    relative: 4e-7
  float-sum:
    doc: Integers within one unit; floats within 2e-5 of the image's largest magnitude, because terms that may cancel are summed in another order.
    units: 1
    share: 0.1
    mean: 0.08
    relative: 2e-5
  double-sum:
    doc: Within 1e-13 of the largest result, because doubles are summed in another order.
    relative: 1e-13
  npp-is-one-off:
    doc: Integers within one unit of NPP's, however many they are. A naive reference holds pixmill to the formula.
    units: 1
  npp-is-wrong:
    doc: Not compared with NPP. A naive reference judges these cases.
    compared: false
  npp-crashes:
    doc: NPP is never called. A naive reference judges these cases.
    compared: false
    called: false
