format: 1
family: region-stats

forms:
  label-count:
    oSizeROI: roi
    nLabels: {role: value, type: int, refuse: {NPP_BAD_ARGUMENT_ERROR: [0, -1]}}

ops:
  - op: RegionStats
    doc: The area, box and centroid of each label from 1 to nLabels.
    formula: Entry `i` is for label `i + 1`. A label that no pixel has gets zeros, and a centroid of NaN.
    rounding: The sums are exact.
    python: false
    name: &name pixmill{op}_{depth}_{layout}R
    form:
      - pLabels: source
      - label-count
      - pAreas: result
        pBoxes: {role: result, type: NppiRect}
        pCentroids: {role: result, type: NppiPoint64f}
        pBuffer: scratch
    kernel: {skeleton: passes, op: RegionStats}
    size_query: &query
      name: pixmill{op}GetBufferSize_{depth}_{layout}R
      form: [label-count, {hpBufferSize: {role: output, type: size_t}}]
    variants:
      - {depth: 32u, layout: C1}
    examples:
      - given: {pLabels: [[0, 1, 1], [3, 3, 9]], nLabels: 3}
        expect:
          pAreas: [2, 0, 2]
          pBoxes: [1, 0, 2, 1, 0, 0, 0, 0, 0, 1, 2, 1]
          pCentroids: [1.5, 0, NAN, NAN, 0.5, 1]

  - op: RegionMean
    doc: An image's mean under each label from 1 to nLabels.
    formula: Entry `i` is for label `i + 1`. It is NaN if no pixel has the label, or if one is not finite.
    rounding: Integers are summed exactly, and floats to 60 bits below the region's largest.
    tolerance: double-sum
    python: false
    name: *name
    form: [{pSrc: source, pLabels: {role: source, type: 32u}}, label-count, {pMeans: result, pBuffer: scratch}]
    kernel: {skeleton: passes, op: RegionMean, of: src}
    size_query: *query
    variants:
      - {depth: [8u64f, 16u64f, 32f64f], layout: C1}
    examples:
      - given: {pSrc: [[7, 1, 2], [5, 9, 7]], pLabels: [[0, 1, 1], [3, 3, 9]], nLabels: 3}
        expect: {pMeans: [1.5, NAN, 7]}
