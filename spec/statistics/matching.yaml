# In the formulas, s is a channel of the window under the template, and t that of the template.
format: 1
header: nppi_statistics_functions
family: matching

forms:
  match:
    pSrc: source
    oSrcRoiSize: {role: roi, python: {from: [size, pSrc]}}
    pTpl: {role: source, python: template, holds: template}
    oTplRoiSize: {role: roi, refuse: {NPP_SIZE_ERROR: [[5, 12]]}, python: {from: [size, pTpl]}}
    pDst: destination
  match-scratch:
    pDeviceBuffer: scratch
  spectra-query:
    oSrcRoiSize: roi
    oTplRoiSize: {role: value, type: NppiSize}
    hpBufferSize: {role: output, type: size_t}
  advanced-query:
    oSrcRoiSize: roi
    oTplRoiSize: roi
    nSizeofDstData: {role: value, type: int}
    nSrcChannels: {role: value, type: int}
    hpBufferSize: {role: output, type: size_t}

tolerances:
  window-sums:
    doc: >
      Bytes within one unit; floats within 4e-6 of the image's largest magnitude, because a window is
      summed in another order.
    units: 1
    share: 0.05
    mean: 0.02
    relative: 4e-6
  coefficients:
    doc: >
      Bytes within one unit; floats within 2e-5 of the image's largest magnitude. A coefficient's error
      is a share of 1, and the largest is often near 0.1.
    units: 1
    share: 0.05
    mean: 0.02
    relative: 2e-5

ops:
  - op: CrossCorrValid
    doc: Correlation of a template with each window that lies inside the source.
    formula: "`Σ s · t`. The result has the source's size, less the template's, plus one."
    rounding: &in-float Summed in the result's type, in an order that only the template's size decides.
    tolerance: window-sums
    result: valid
    form: match
    kernel: {job: MatchingJob, op: Correlation, of: dst}
    with: valid_overlap
    variants:
      - {depth: [8u32f, 8s32f, 16u32f, 32f, 64f], layout: C1}
    examples:
      - variant: 8s32f_C1R
        given: {pSrc: [[1, 2, 3], [4, 5, -6]], pTpl: [[1, 0], [2, -1]], oTplRoiSize: [2, 2]}
        expect: {pDst: [4, 18]}
    benchmarks: &templates
      - {oTplRoiSize: [5, 5]}
      - {oTplRoiSize: [32, 32], variant: 8u32f_C1R}
      - {oTplRoiSize: [32, 32], variant: 32f_C3R}

  - op: CrossCorrValid_Norm
    doc: Normalised correlation of a template with each window that lies inside the source.
    formula: &normed "`Σ s · t / √(Σ s² · Σ t²)`, which is NaN if either is all zero."
    rounding: &to-bytes >
      Summed in float, or double for 64f, in an order that only the template's size decides. A byte is
      the truncated result, after a negative scale factor and before a positive one; NaN gives 0.
    tolerance: window-sums
    result: valid
    form: match
    kernel: &correlation {job: MatchingJob, op: NormedCorrelation, of: real}
    with: valid_overlap
    variants: &normed-variants
      - &floats {depth: [8u32f, 8s32f, 16u32f, 32f], layout: &layouts [C1, C3, C4, AC4], types: &float {real: 32f}}
      - {depth: 64f, layout: *layouts, types: {real: 64f}}
      - &bytes {depth: 8u, layout: *layouts, types: *float, scaled: true, python: {is_last_choice: true}}
    examples:
      - variant: 8u_C1RSfs
        given: {pSrc: [3, 4, 3, 0, 0], pTpl: [3, 4], oTplRoiSize: [2, 1], nScaleFactor: -7}
        expect: {pDst: [128, 122, 76, 0]}
    differences: &normed-differences
      - &scaled-up
        variants: 8u_*
        npp: Truncates before it scales up, so that a result below 1 is 0 at every scale factor.
        ours: Scales up first.
        when: scaled-up
        tolerance: npp-is-wrong
    benchmarks: *templates

  - op: CrossCorrSame_Norm
    doc: Normalised correlation of a template with the window centred on each source pixel.
    formula: *normed
    rounding: *to-bytes
    tolerance: window-sums
    result: same
    form: match
    kernel: *correlation
    with: same_overlap
    variants: *normed-variants
    examples:
      - variant: 32f_C1R
        given: {pSrc: [3, 4, 3], pTpl: [3, 4], oTplRoiSize: [2, 1]}
        expect: {pDst: [0.8, 1, 0.96]}
    differences: *normed-differences
    benchmarks: *templates

  - op: CrossCorrFull_Norm
    doc: Normalised correlation of a template with each window that touches the source.
    formula: *normed
    rounding: *to-bytes
    tolerance: window-sums
    result: full
    form: match
    kernel: *correlation
    with: full_overlap
    variants: *normed-variants
    examples:
      - variant: 32f_C1R
        given: {pSrc: [3, 4, 3], pTpl: [3, 4], oTplRoiSize: [2, 1]}
        expect: {pDst: [0.8, 1, 0.96, 0.6]}
    differences: *normed-differences
    benchmarks: *templates

  - op: SqrDistanceValid_Norm
    doc: Normalised squared distance of a template from each window that lies inside the source.
    formula: &distance "`Σ (s − t)² / √(Σ s² · Σ t²)`, which is infinite if one is all zero, and NaN if both are."
    rounding: *to-bytes
    tolerance: window-sums
    result: valid
    form: match
    kernel: &distances {job: MatchingJob, op: NormedDistance, of: real}
    with: valid_overlap
    variants: &distance-variants [*floats, *bytes]
    examples:
      - variant: 8u32f_C1R
        given: {pSrc: [3, 4, 3, 0, 0], pTpl: [3, 4], oTplRoiSize: [2, 1]}
        expect: {pDst: [0, 0.08, 1.0666667, INFINITY]}
    differences: *normed-differences
    benchmarks: *templates

  - op: SqrDistanceSame_Norm
    doc: Normalised squared distance of a template from the window centred on each source pixel.
    formula: *distance
    rounding: *to-bytes
    tolerance: window-sums
    result: same
    form: match
    kernel: *distances
    with: same_overlap
    variants: *distance-variants
    examples:
      - variant: 32f_C1R
        given: {pSrc: [4, 3], pTpl: [3, 4], oTplRoiSize: [2, 1]}
        expect: {pDst: [0.45, 0.08]}
    differences: *normed-differences
    benchmarks: *templates

  - op: SqrDistanceFull_Norm
    doc: Normalised squared distance of a template from each window that touches the source.
    formula: *distance
    rounding: *to-bytes
    tolerance: window-sums
    result: full
    form: match
    kernel: *distances
    with: full_overlap
    variants: *distance-variants
    examples:
      - variant: 32f_C1R
        given: {pSrc: [3, 4], pTpl: [3, 4], oTplRoiSize: [2, 1]}
        expect: {pDst: [0.6666667, 0, 0.85]}
    differences: *normed-differences
    benchmarks: *templates

  - op: CrossCorrValid_NormLevel
    doc: Correlation coefficient of a template with each window that lies inside the source.
    formula: &coefficient >
      `Σ s' · t' / √(Σ s'² · Σ t'²)`, where `s'` and `t'` have their means taken off. It is 0 if the
      window or the template is flat.
    rounding: *to-bytes
    tolerance: coefficients
    result: valid
    form: [match, match-scratch]
    size_query: &valid-query nppiValidNormLevelGetBufferHostSize_{suffix}
    kernel: &coefficients {job: MatchingJob, op: CorrelationCoefficient, of: real}
    with: valid_overlap
    variants: *normed-variants
    examples:
      - variant: 16u32f_C1R
        given: &steps {pSrc: [60000, 60002, 60000, 60000], pTpl: [1, 5], oTplRoiSize: [2, 1]}
        expect: {pDst: [1, -1, 0]}
    differences:
      - *scaled-up
      - &flat
        npp: A flat window or template gives the largest finite value, or about 0, as rounding falls.
        ours: Gives 0.
        when: flat
        tolerance: npp-is-wrong
    benchmarks: *templates

  - op: CrossCorrSame_NormLevel
    doc: Correlation coefficient of a template with the window centred on each source pixel.
    formula: *coefficient
    rounding: *to-bytes
    tolerance: coefficients
    result: same
    form: [match, match-scratch]
    size_query: &same-query nppiSameNormLevelGetBufferHostSize_{suffix}
    kernel: *coefficients
    with: same_overlap
    variants: *normed-variants
    examples:
      - variant: 16u32f_C1R
        given: *steps
        expect: {pDst: [1, 1, -1, 0]}
    differences: &edge-differences
      - *scaled-up
      - *flat
      - npp: With a large template (20×20, but not 16×16), windows that hang over the edge contradict the formula and can pass ±1.
        ours: Follows the formula.
        when: large template
        tolerance: npp-is-wrong
    benchmarks: *templates

  - op: CrossCorrFull_NormLevel
    doc: Correlation coefficient of a template with each window that touches the source.
    formula: *coefficient
    rounding: *to-bytes
    tolerance: coefficients
    result: full
    form: [match, match-scratch]
    size_query: &full-query nppiFullNormLevelGetBufferHostSize_{suffix}
    kernel: *coefficients
    with: full_overlap
    variants: *normed-variants
    examples:
      - variant: 16u32f_C1R
        given: *steps
        expect: {pDst: [1, 1, -1, 0, -1]}
    differences: *edge-differences
    benchmarks: *templates

  - op: CrossCorrValid_NormLevelAdvanced
    doc: The same as CrossCorrValid_NormLevel.
    formula: *coefficient
    rounding: *in-float
    tolerance: coefficients
    result: valid
    python: {name: cross_corr_valid_norm_level}
    form: &advanced [match, match-scratch, {pAdvancedScratchBuffer: scratch}]
    size_query: {name: *valid-query, legacy: true}
    kernel: *coefficients
    with: valid_overlap
    legacy: false
    variants: &advanced-variants
      - {depth: [8u32f, 8s32f, 16u32f, 32f], layout: [C1, C3, C4], types: *float}
      - {depth: 64f, layout: [C1, C3, C4], types: {real: 64f}}
    examples:
      - variant: 64f_C1R
        given: &with-scratch {pSrc: [9, 11, 9, 9], pTpl: [1, 5], oTplRoiSize: [2, 1], pAdvancedScratchBuffer: 0}
        expect: {pDst: [1, -1, 0]}
    differences: &advanced-differences
      - *flat
      - variants: [32f_*, 64f_*]
        npp: NaN or infinity spoils windows that do not hold it.
        ours: It spoils only its own.
        when: extremes
        tolerance: npp-is-wrong
    benchmarks: *templates

  - op: CrossCorrSame_NormLevelAdvanced
    doc: The same as CrossCorrSame_NormLevel.
    formula: *coefficient
    rounding: *in-float
    tolerance: coefficients
    result: same
    python: {name: cross_corr_same_norm_level}
    form: *advanced
    size_query: {name: *same-query, legacy: true}
    kernel: *coefficients
    with: same_overlap
    legacy: false
    variants: *advanced-variants
    examples:
      - variant: 64f_C1R
        given: *with-scratch
        expect: {pDst: [1, 1, -1, 0]}
    differences: *advanced-differences
    benchmarks: *templates

  - op: CrossCorrFull_NormLevelAdvanced
    doc: The same as CrossCorrFull_NormLevel.
    formula: *coefficient
    rounding: *in-float
    tolerance: coefficients
    result: full
    python: {name: cross_corr_full_norm_level}
    form: *advanced
    size_query: {name: *full-query, legacy: true}
    kernel: *coefficients
    with: full_overlap
    legacy: false
    variants: *advanced-variants
    examples:
      - variant: 64f_C1R
        given: *with-scratch
        expect: {pDst: [1, 1, -1, 0, -1]}
    differences: *advanced-differences
    benchmarks: *templates

  # With scratch for whole spectra, the GPU's time hardly grows with the template.
  - op: CrossCorrValidBuffered
    doc: Correlation of a template with each window that lies inside the source.
    formula: "`Σ s · t`. The result has the source's size, less the template's, plus one."
    rounding: *in-float
    tolerance: window-sums
    header: pixmill
    result: valid
    name: &own pixmill{op}_{depth}_{layout}R
    python: {name: cross_corr_valid, is_faster: true}
    form: &buffered [match, match-scratch]
    size_query: &spectra-query
      name: pixmillMatchGetBufferSize_{depth}_{layout}R
      form: spectra-query
      kernel: {host: spectra_bytes, of: src}
    kernel: {job: MatchingJob, op: Correlation, of: dst}
    with: &in-scratch [valid_overlap, spectra_in_scratch]
    legacy: false
    variants:
      - {depth: [8u32f, 16u32f, 32f], layout: C1}
    benchmarks: &large-templates [{oTplRoiSize: [128, 128]}]

  - op: CrossCorrValidBuffered_Norm
    doc: Normalised correlation of a template with each window that lies inside the source.
    formula: *normed
    rounding: *in-float
    tolerance: window-sums
    header: pixmill
    result: valid
    name: *own
    python: {name: cross_corr_valid_norm, is_faster: true}
    form: *buffered
    size_query: *spectra-query
    kernel: *correlation
    with: *in-scratch
    legacy: false
    variants: &buffered-variants
      - {depth: [8u32f, 16u32f, 32f], layout: [C1, C3], types: *float}
    benchmarks: *large-templates

  - op: SqrDistanceValidBuffered_Norm
    doc: Normalised squared distance of a template from each window that lies inside the source.
    formula: *distance
    rounding: *in-float
    tolerance: window-sums
    header: pixmill
    result: valid
    name: *own
    python: {name: sqr_distance_valid_norm, is_faster: true}
    form: *buffered
    size_query: *spectra-query
    kernel: *distances
    with: *in-scratch
    legacy: false
    variants: *buffered-variants
    benchmarks: *large-templates

  - op: CrossCorrValidBuffered_NormLevel
    doc: Correlation coefficient of a template with each window that lies inside the source.
    formula: *coefficient
    rounding: *in-float
    tolerance: coefficients
    header: pixmill
    result: valid
    name: *own
    python: {name: cross_corr_valid_norm_level, is_faster: true}
    form: *buffered
    size_query: *spectra-query
    kernel: *coefficients
    with: *in-scratch
    legacy: false
    variants: *buffered-variants
    benchmarks: *large-templates

  - op: CrossCorrValid_NormLevel_GetAdvancedScratchBufferSize
    doc: Bytes of the second scratch of CrossCorrValid_NormLevelAdvanced.
    formula: 1, because it is not used.
    name: nppi{op}
    result: valid
    form: advanced-query
    kernel: {host: advanced_scratch_size}

  - op: CrossCorrSame_NormLevel_GetAdvancedScratchBufferSize
    doc: Bytes of the second scratch of CrossCorrSame_NormLevelAdvanced.
    formula: 1, because it is not used.
    name: nppi{op}
    result: same
    form: advanced-query
    kernel: {host: advanced_scratch_size}

  - op: CrossCorrFull_NormLevel_GetAdvancedScratchBufferSize
    doc: Bytes of the second scratch of CrossCorrFull_NormLevelAdvanced.
    formula: 1, because it is not used.
    name: nppi{op}
    result: full
    form: advanced-query
    kernel: {host: advanced_scratch_size}
