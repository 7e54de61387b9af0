format: 1
header: nppi_statistics_functions
family: quality

forms:
  pair-lists:
    pSrc1BatchList: {role: list, type: NppiImageDescriptor}
    pSrc1: {role: source, within: pSrc1BatchList}
    pSrc2BatchList: {role: list, type: NppiImageDescriptor}
    pSrc2: {role: source, within: pSrc2BatchList}
    nBatchSize: {role: value, type: int, refuse: {NPP_BAD_ARGUMENT_ERROR: [0, -1]}}
  scratch-list:
    pDeviceBufferList: {role: list, type: NppiBufferDescriptor, const: false}
    pDeviceBuffer: {role: scratch, within: pDeviceBufferList}

tolerances:
  float-sums:
    doc: Within 4e-6 of the largest result, because NPP sums in float.
    relative: 4e-6

ops:
  - op: MSE
    doc: Mean squared error of two images, one result a channel.
    formula: &mse "`mean (src1 − src2)²`"
    rounding: &exact-sum The sum is exact, and the rest is in double.
    tolerance: float-sums
    computes: {layout: [C1, C2, C3, AC4]}
    form: [&images {pSrc1: source, pSrc2: source, oSizeROI: roi}, {pMSE: &floats {role: result, type: 32f, python: {from: channels}}, pDeviceBuffer: scratch}]
    size_query: &query nppi{op}GetBufferHostSize_{depth}_{layout}R
    kernel: &errors {job: QualityJob, op: MeanSquaredError, of: channels}
    variants: &bytes
      - {depth: 8u, layout: [C1, C3]}
    examples:
      - variant: 8u_C3R
        given: {pSrc1: [0, 10, 255, 4, 10, 0], pSrc2: [3, 10, 0, 0, 10, 255]}
        expect: {pMSE: [12.5, 0, 65025]}

  - op: PSNR
    doc: Peak signal-to-noise ratio of two images in decibels, one result a channel.
    formula: &psnr "`10 · log10(255² / MSE)`, which is infinite for equal images."
    rounding: *exact-sum
    tolerance: float-sums
    computes: {layout: [C1, C2, C3, AC4]}
    form: [*images, {pPSNR: *floats, pDeviceBuffer: scratch}]
    size_query: *query
    kernel: &ratios {job: QualityJob, op: PeakSignalToNoise, of: channels}
    variants: *bytes
    examples:
      - variant: 8u_C3R
        given: {pSrc1: [51, 10, 255, 0, 10, 0, 0, 0, 0, 0, 0, 255], pSrc2: [0, 10, 0, 0, 10, 255, 0, 0, 255, 0, 0, 0]}
        expect: {pPSNR: [20, INFINITY, 0]}

  - op: MSEBatch
    doc: MSE for each pair of a batch.
    formula: *mse
    rounding: *exact-sum
    tolerance: float-sums
    size_query: {name: *query, legacy: false}
    computes: {layout: [C1, C2, C3, AC4]}
    kernel: *errors
    depth: 8u
    variants:
      - {layout: [C1, C3], with: shared_size, form: [pair-lists, {oSizeROI: roi, pMSE: {role: result, type: 32f}}, scratch-list]}
      - layout: [C1, C3]
        with: own_sizes
        name: &advanced nppi{op}_{depth}_{layout}R_Advanced
        form: [pair-lists, {oMaxSizeROI: roi, pMSE: {role: result, type: 32f}}, scratch-list]
    differences: &one-pair
      - {npp: Refuses a batch of one pair., ours: Measures it., when: one pair, tolerance: npp-is-wrong}

  - op: PSNRBatch
    doc: PSNR for each pair of a batch.
    formula: *psnr
    rounding: *exact-sum
    tolerance: float-sums
    size_query: *query
    computes: {layout: [C1, C2, C3, AC4]}
    kernel: *ratios
    depth: 8u
    variants:
      - {layout: [C1, C3], with: shared_size, form: [pair-lists, {oSizeROI: roi, pPSNR: {role: result, type: 32f}}, scratch-list]}
      - layout: [C1, C3]
        with: own_sizes
        name: *advanced
        form: [pair-lists, {oMaxSizeROI: roi, pPSNR: {role: result, type: 32f}}, scratch-list]
    differences: *one-pair

  - op: QualityIndex
    doc: Universal quality index of two whole images, one result a channel.
    formula: >
      `2·μ1·μ2 / (μ1² + μ2²) · 2·σ12 / (σ1² + σ2²)`. Either factor is 1 if its denominator is 0.
    rounding: Summed in double, in an order that only the ROI's size decides.
    tolerance: float-sums
    computes: {layout: [C1, C2, C3, AC4]}
    form: {pSrc1: source, pSrc2: source, oRoiSize: roi, pDst: {role: result, python: {from: channels}}, pDeviceBuffer: scratch}
    size_query: *query
    kernel: {job: QualityJob, op: QualityIndex, of: [src, channels]}
    variants:
      - {depth: [8u32f, 16u32f, 32f], layout: [C1, C3, AC4]}
    examples:
      - variant: 8u32f_C3R
        given: {pSrc1: [1, 5, 3, 3, 5, 3], pSrc2: [6, 1, 4, 2, 2, 4]}
        expect: {pDst: [-0.64, 0, 0.96]}
    differences:
      - npp: Waits for the stream, and gives NPP_QUALITY_INDEX_ERROR if an image is flat; NaN for one pixel.
        ours: Never waits. One flat image gives 0, and two give the first factor.
        when: flat
        tolerance: npp-is-wrong
      - variants: ["*_C3R", "*_AC4R"]
        npp: Only the first channel follows the formula, unless the pixels are grey. Equal images can score 0.97.
        ours: Every channel does.
        when: colours
        tolerance: npp-is-wrong
