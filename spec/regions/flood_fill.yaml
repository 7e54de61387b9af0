format: 1
header: nppi_filtering_functions
family: flood-fill

forms:
  seeded:
    pSrcDst: in_place
    oSeed: {role: value, type: NppiPoint, refuse: {NPP_OUT_OFF_RANGE_ERROR: [[-1, 0], [0, 9999]]}}
  fill-limits:
    aMin: {role: value, each: channel, const: false}
    aMax: {role: value, each: channel, const: false}
  fill-value:
    aNewValues: {role: value, each: channel}
  fill-boundary:
    aBoundaryValues: {role: value, each: channel}
  fill-results:
    oSizeROI: roi
    pConnectedRegion: {role: output, type: NppiConnectedRegion, optional: true}
    pBuffer: scratch

ops:
  - op: FloodFill
    doc: Fills the connected pixels that equal the seed. It waits for the stream if asked for their region.
    formula: >
      `nppiNormInf` joins a pixel to eight neighbours, and `nppiNormL1` to four. The region's box holds
      its left, top, right and bottom pixels.
    python: false
    form: [seeded, fill-value, connectivity, fill-results]
    kernel: &fill {skeleton: passes, op: FloodFill, of: [src, channels]}
    size_query: &query
      name: nppiFloodFillGetBufferSize
      form: int_size_query
      kernel: {host: flood_fill_scratch_size}
    variants: &pixels
      - {depth: [8u, 16u, 32u], layout: [C1, C3], name: "nppi{op}_{depth}_{layout}IR"}
    examples:
      - variant: "*C1IR"
        given: {pSrcDst: [[1, 0, 1], [0, 1, 1], [1, 0, 2]], oSeed: [2, 0], aNewValues: 7, eNorm: nppiNormL1}
        expect: {pSrcDst: [[1, 0, 7], [0, 7, 7], [1, 0, 2]], pConnectedRegion: [1, 0, 2, 1, 3, 1, 0, 0]}
    differences: &misses
      - npp: Misses pixels, and gives a box that is too small. Of three channels, it often fills only the seed.
        ours: Fills the whole region, and gives its box.
        tolerance: npp-is-wrong

  - op: FloodFillBoundary
    doc: FloodFill, with another value for the region's boundary.
    formula: &boundary >
      The boundary is the region's pixels that have a pixel of the ROI outside the region among their
      eight neighbours.
    python: false
    form: [seeded, fill-value, fill-boundary, connectivity, fill-results]
    kernel: *fill
    size_query: *query
    variants: *pixels
    examples:
      - variant: "*C1IR"
        given:
          pSrcDst: [[1, 1, 1], [1, 1, 1], [1, 1, 2]]
          oSeed: [0, 0]
          aNewValues: 7
          aBoundaryValues: 9
          eNorm: nppiNormL1
        expect: {pSrcDst: [[7, 7, 7], [7, 9, 9], [7, 9, 2]], pConnectedRegion: [0, 0, 2, 2, 8, 1, 0, 0]}
    differences: *misses

  - op: FloodFillRange
    doc: FloodFill of the connected pixels that lie between two values.
    formula: "`aMin ≤ pixel ≤ aMax` in every channel. A seed that is out of range is filled alone."
    python: false
    form: [seeded, fill-limits, fill-value, connectivity, fill-results]
    with: limits_are_values
    kernel: *fill
    size_query: *query
    variants: *pixels
    differences: *misses

  - op: FloodFillRangeBoundary
    doc: FloodFillRange, with another value for the region's boundary.
    formula: *boundary
    python: false
    form: [seeded, fill-limits, fill-value, fill-boundary, connectivity, fill-results]
    with: limits_are_values
    kernel: *fill
    size_query: *query
    variants: *pixels
    differences: *misses

  - op: FloodFillGradient
    doc: FloodFill of the connected pixels that lie near the seed's value.
    formula: "`seed − aMin ≤ pixel ≤ seed + aMax` in every channel."
    python: false
    form: [seeded, fill-limits, fill-value, connectivity, fill-results]
    with: limits_around_seed
    kernel: *fill
    size_query: *query
    variants: *pixels
    examples:
      - variant: "*C1IR"
        given: {pSrcDst: [28, 31, 34, 37, 40, 43], oSeed: [2, 0], aMin: 4, aMax: 7, aNewValues: 99, eNorm: nppiNormInf}
        expect: {pSrcDst: [28, 99, 99, 99, 99, 43], pConnectedRegion: [1, 0, 4, 0, 4, 34, 0, 0]}
    differences: *misses

  - op: FloodFillGradientBoundary
    doc: FloodFillGradient, with another value for the region's boundary.
    formula: *boundary
    python: false
    form: [seeded, fill-limits, fill-value, fill-boundary, connectivity, fill-results]
    with: limits_around_seed
    kernel: *fill
    size_query: *query
    variants: *pixels
    differences: *misses
