format: 1
header: nppi_statistics_functions

forms:
  deviation:
    pSrc: {role: source, extent: [rectangle, oRect]}
    pSqr: {role: source, type: sqr, extent: [rectangle, oRect], python: squares}
    pDst: destination
    oSizeROI: roi
    oRect:
      role: value
      type: NppiRect
      refuse: {NPP_SIZE_ERROR: [[0, 0, 0, 3], [0, 0, 3, -1], [-1, 0, 3, 3], [0, -1, 3, 3]]}
      python: rectangle

ops:
  - op: RectStdDev
    doc: Standard deviation of a sliding rectangle, from the two summed-area tables.
    formula: >
      `dst = sqrt(max(0, (Q·N − S²) / N²))`, where `S` and `Q` are the tables' sums over the rectangle
      moved to the pixel, and `N` is its area. The tables extend `rect.x + rect.width` columns and
      `rect.y + rect.height` rows past the ROI.
    rounding: >
      Computed in double. The 32s form truncates, then scales by `2^−nScaleFactor` with ties to even,
      and saturates.
    family: deviation
    computes: {layout: C1}
    kernel: {job: RectStdDevJob, op: RectStdDev, of: [src, sqr, dst]}
    variants:
      - {depth: [32f, 32s32f], layout: C1, types: {sqr: 64f}, form: deviation}
      - depth: 32s
        layout: C1
        types: {sqr: 32s}
        form: [deviation, scaled]
        name: nppi{op}_{depth}_{layout}RSfs
    examples:
      # The pixels 10 and 145 deviate by 67.5.
      - variant: 32f_C1R
        given:
          pSrc: &sums [[0, 0, 0], [0, 10, 155]]
          pSqr: &squares [[0, 0, 0], [0, 100, 21125]]
          oSizeROI: [1, 1]
          oRect: [0, 0, 2, 1]
        expect: {pDst: 67.5}
      - variant: 32s_C1RSfs
        given: {pSrc: *sums, pSqr: *squares, oSizeROI: [1, 1], oRect: [0, 0, 2, 1], nScaleFactor: 1}
        expect: {pDst: 34}
      - variant: 32s_C1RSfs
        given: {pSrc: *sums, pSqr: *squares, oSizeROI: [1, 1], oRect: [0, 0, 2, 1], nScaleFactor: -2}
        expect: {pDst: 268}
    benchmarks:
      - {oRect: [0, 0, 5, 5]}
