format: 1
header: pixmill
family: quality

ops:
  - op: StructuralSimilarity
    doc: SSIM of two images of at least 11×11, as scikit-image gives it with Gaussian weights and population variances.
    formula: >
      The mean of `(2·μ1·μ2 + C1) · (2·σ12 + C2) / ((μ1² + μ2² + C1) · (σ1² + σ2² + C2))` over the channels, and over the
      11×11 Gaussian windows of deviation 1.5 that lie inside the image. `C1 = (0.01 · range)²` and `C2 = (0.03 · range)²`.
      A window that holds a NaN or an infinity scores 0.
    rounding: Each window is in float, so values should lie between about 0 and the range. The scores' sum is exact.
    tolerance: float-variances
    name: pixmill{op}_{depth}_{layout}R
    channels_alike: false
    form:
      pSrc1: source
      pSrc2: source
      oSizeROI: {role: roi, refuse: {NPP_SIZE_ERROR: [[10, 11], [11, 10]]}}
      nDataRange:
        role: value
        type: 32f
        refuse: {NPP_BAD_ARGUMENT_ERROR: [0, -1, NAN, INFINITY]}
        python: {default: null, from: [span, pSrc1]}
      pSimilarity: {role: result, type: 32f}
      pDeviceBuffer: scratch
    size_query: pixmill{op}GetBufferSize_{depth}_{layout}R
    kernel: {job: StructuralSimilarity, of: [src, channels]}
    variants:
      - {depth: [8u, 16u, 32f], layout: [C1, C3, C4]}
