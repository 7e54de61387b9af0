# μ, σ² and σ12 are taken in an 11×11 Gaussian window. docs/quality.md has the whole recipes.
format: 1
header: nppi_statistics_functions
family: quality

tolerances:
  float-variances:
    doc: Within 2e-4 of the largest result, because a window's variance is a difference of float sums.
    relative: 2e-4

ops:
  - op: SSIM
    doc: Structural similarity of two images, one result a channel.
    formula: &ssim >
      The mean of `l · cs` over the 11×11 Gaussian windows of images shrunk to a shorter side near 256,
      where `l = (2·μ1·μ2 + 6.5025) / (μ1² + μ2² + 6.5025)` and
      `cs = (2·abs(σ12) + 58.5225) / (σ1² + σ2² + 58.5225)`.
    rounding: &windows Each window is in float. Its score is rounded to 2^-28, and the scores' sum is exact.
    tolerance: float-variances
    form: [&images {pSrc1: source, pSrc2: source, oSizeROI: roi}, {pSSIM: &floats {role: result, type: 32f, python: {from: channels}}, pDeviceBuffer: scratch}]
    size_query: &query nppi{op}GetBufferHostSize_{depth}_{layout}R
    kernel: &single {job: SimilarityJob, op: OnChannels, of: [Ssim, channels]}
    variants: &bytes
      - {depth: 8u, layout: [C1, C3]}
    examples:
      - variant: 8u_C1R
        given: {pSrc1: [[9, 200], [70, 3]], pSrc2: [[9, 200], [70, 3]]}
        expect: {pSSIM: 1}

  - op: SSIMBatch
    doc: SSIM for each pair of a batch.
    formula: *ssim
    rounding: *windows
    tolerance: float-variances
    form: [pair-lists, {oSizeROI: roi, pSSIM: {role: result, type: 32f}}, scratch-list]
    size_query: *query
    kernel: *single
    with: shared_size
    variants: *bytes
    differences: &one-pair
      - {npp: Refuses a batch of one pair., ours: Measures it., when: one pair, tolerance: npp-is-wrong}

  - op: WMSSSIM
    doc: Multi-scale structural similarity of two images of at least 16×16, one result a channel.
    formula: &weighted >
      The product over five scales of the mean of `cs^w`, or `(l · cs)^w` for the last, with SSIM's `l`
      and `cs`, and `w` of 0.0448, 0.2856, 0.3001, 0.2363 and 0.1333.
    rounding: *windows
    tolerance: float-variances
    form:
      pSrc1: source
      pSrc2: source
      oSizeROI: &sixteen {role: roi, refuse: {NPP_SIZE_ERROR: [[15, 16], [16, 15]]}}
      pMSSSIM: *floats
      pDeviceBuffer: scratch
    size_query: *query
    kernel: &scales {job: SimilarityJob, op: OnChannels, of: [WeightedMsSsim, channels]}
    variants:
      - {depth: 8u, layout: [C1, C3]}
      - {depth: 8u, layout: C4, since: "13.2"}

  - op: WMSSSIMBatch
    doc: WMSSSIM for each pair of a batch.
    formula: *weighted
    rounding: *windows
    tolerance: float-variances
    size_query: *query
    kernel: *scales
    depth: 8u
    variants:
      - {layout: [C1, C3], with: shared_size, form: &shared-size [pair-lists, {oSizeROI: *sixteen, pWMSSSIM: {role: result, type: 32f}}, scratch-list]}
      - layout: [C1, C3]
        with: own_sizes
        name: &advanced nppi{op}_{depth}_{layout}R_Advanced
        form: &own-sizes [pair-lists, {oMaxSizeROI: *sixteen, pWMSSSIM: {role: result, type: 32f}}, scratch-list]
      - {layout: C4, since: "13.2", with: shared_size, form: *shared-size}
      - {layout: C4, since: "13.2", with: own_sizes, name: *advanced, form: *own-sizes}
    differences: *one-pair

  - op: MSSSIM
    doc: Multi-scale structural similarity without stabilisers, of two images of at least 176×176.
    formula: >
      The product over five scales of `abs(c · s)^w`, or `(l · abs(c · s))^w` for the last, with WMSSSIM's
      `w`. `l`, `c` and `s` are the means of `2·μ1·μ2 / (μ1² + μ2²)`, `2·σ1·σ2 / (σ1² + σ2²)` and
      `σ12 / (σ1·σ2)` over the windows inside the image. A window counts as flat if its variance is at most
      2^-20 of its mean squared distance from 128, so a very dark or bright image of low contrast can score 0.
    rounding: *windows
    tolerance: float-variances
    form:
      pSrc1: source
      pSrc2: source
      oSizeROI: {role: roi, refuse: {NPP_SIZE_ERROR: [[175, 176], [176, 175]]}}
      pMSSSIM: *floats
      pDeviceBuffer: scratch
    size_query: *query
    kernel: {job: SimilarityJob, op: OnChannels, of: [PlainMsSsim, channels]}
    variants:
      - {depth: 8u, layout: C1}
    differences:
      - npp: A flat window scores whatever rounding leaves of its variance.
        ours: Its `c` and `s` are 1 beside another flat window, and else 0.
        when: flat
        tolerance: npp-is-wrong
