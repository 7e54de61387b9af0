format: 1
header: nppi_filtering_functions
family: distance-transform

forms:
  site-range:
    pSrc: {role: source, const: false}
    nMinSiteValue: value
    nMaxSiteValue: value
  coverage:
    pSrc: {role: source, const: false}
    nCutoffValue: {role: value, refuse: {NPP_RANGE_ERROR: [1, NAN]}}
    nSubPixelXShift: {role: value, type: dst}
    nSubPixelYShift: {role: value, type: dst}
  nearest-sites:
    pDstVoronoi: &pairs {role: destination, type: 16s, layout: C2, optional: true}
    pDstVoronoiIndices: *pairs
  signed-offsets:
    pDstVoronoiRelativeManhattanDistances: *pairs
  absolute-offsets:
    pDstVoronoiAbsoluteManhattanDistances: {role: destination, type: 16u, layout: C2, optional: true}
  distances:
    pDstTransform: {role: destination, optional: true}
    oSizeROI: {role: roi, refuse: {NPP_SIZE_ERROR: [[1, 32768]]}}
    pDeviceBuffer: scratch
  antialiasing:
    pAntialiasingDeviceBuffer: {role: scratch, optional: true}
  size_t-query:
    oSizeROI: roi
    hpBufferSize: {role: output, type: size_t}

ops:
  - op: DistanceTransformPBA
    doc: Each pixel's exact Euclidean distance to the nearest site, that site, and the offset from it.
    formula: >
      Sites are the pixels from `nMinSiteValue` to `nMaxSiteValue`. Of several that are as near, it takes
      the leftmost, and then the lowest. Both Voronoi images get its x and y. With an antialiasing buffer,
      distances are to the [sites' edge](../../regions.md#distances).
    rounding: 16u truncates, and floats are correctly rounded.
    python: false
    legacy: false
    kernel: &transform {job: Passes, op: DistanceTransform, of: src}
    size_query: &query
      name: nppiDistanceTransformPBAGetBufferSize
      form: size_t-query
      kernel: &scratch {host: distance_scratch_size}
    variants:
      - depth: &narrow [8u16u, 8s16u, 16u16u, 16s16u, 8u32f, 8s32f, 16u32f, 16s32f]
        layout: C1
        form: [site-range, nearest-sites, signed-offsets, distances]
      - depth: &wide [8u64f, 8s64f, 16u64f, 16s64f, 32f64f, 64f]
        layout: C1
        form: [site-range, nearest-sites, signed-offsets, distances, antialiasing]
    examples:
      - variant: 8u16u_C1R
        given: {pSrc: [[0, 9, 9], [9, 9, 9], [9, 9, 1]], nMinSiteValue: 0, nMaxSiteValue: 1}
        expect:
          pDstVoronoi: &sites [[0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 2, 2], [0, 0, 2, 2, 2, 2]]
          pDstVoronoiIndices: *sites
          pDstVoronoiRelativeManhattanDistances: [[0, 0, 1, 0, 2, 0], [0, 1, 1, 1, 0, -1], [0, 2, -1, 0, 0, 0]]
          pDstTransform: [[0, 1, 2], [1, 1, 1], [2, 1, 0]]
    differences: &differences
      - npp: Refuses a side under 64.
        ours: Takes any side up to 32,767.
        when: small
        tolerance: npp-crashes
      - npp: Without a site, measures from (−1, 0).
        ours: Gives the largest distance of the type, the site (−1, −1), and offsets of 32,767.
        when: no site
        tolerance: npp-is-wrong
      - npp: Among many sites that are as near, a few pixels take another than the leftmost and lowest.
        ours: All take that one.
        when: many sites named
        tolerance: npp-is-wrong
      - variants: ["32f64f_C1R", "64f_C1R"]
        npp: Adds the fraction of a pixel's value to its distance along x.
        ours: A value only says whether the pixel is a site.
        when: fractions
        tolerance: npp-is-wrong
      - variants: "*64f_C1R"
        npp: Antialiased distances from a straight edge run 1, 2.24, 3, 3.5, 4.5, and some sites get 30 or more.
        ours: They run 0.5, 1.5, 2.5.
        when: antialiased
        tolerance: npp-is-wrong

  - op: DistanceTransformAbsPBA
    doc: DistanceTransformPBA, with the offsets' magnitudes.
    formula: As DistanceTransformPBA.
    python: false
    legacy: false
    kernel: *transform
    size_query: *query
    variants:
      - {depth: *narrow, layout: C1, form: [site-range, nearest-sites, absolute-offsets, distances]}
      - {depth: *wide, layout: C1, form: [site-range, nearest-sites, absolute-offsets, distances, antialiasing]}
    differences: *differences

  - op: SignedDistanceTransformPBA
    doc: Each pixel's distance to the edge of a shape whose pixels hold their coverage; positive inside.
    formula: >
      A pixel is inside if its value is at least 0.5 and at least `nCutoffValue`. Its site is the nearest
      pixel on the other side, and its distance is to the [edge there](../../regions.md#distances), from its
      centre plus the shifts. The antialiasing buffer changes nothing.
    python: false
    legacy: false
    kernel: *transform
    variants:
      - depth: 32f
        layout: C1
        form: [coverage, nearest-sites, signed-offsets, distances]
        size_query: &signed-query {name: nppiSignedDistanceTransformPBAGetBufferSize, form: size_t-query, kernel: *scratch}
      - depth: [32f64f, 64f]
        layout: C1
        form: [coverage, nearest-sites, signed-offsets, distances, antialiasing]
        size_query: &signed-64f-query {name: nppiSignedDistanceTransformPBAGet64fBufferSize, form: size_t-query, kernel: *scratch}
    examples:
      - variant: 32f_C1R
        given: {pSrc: [0, 0, 0.25, 1, 1], nCutoffValue: 0, nSubPixelXShift: 0, nSubPixelYShift: 0}
        expect:
          pDstVoronoi: &across [3, 0, 3, 0, 3, 0, 2, 0, 2, 0]
          pDstVoronoiIndices: *across
          pDstVoronoiRelativeManhattanDistances: [-3, 0, -2, 0, -1, 0, 1, 0, 2, 0]
          pDstTransform: [-2.25, -1.25, -0.25, 0.75, 1.75]
    differences: &signed-differences
      - npp: A pixel or two from the edge, distances jump to about 29, and then fall as they go further.
        ours: They are distances.
        tolerance: npp-crashes

  - op: SignedDistanceTransformAbsPBA
    doc: SignedDistanceTransformPBA, with the offsets' magnitudes.
    formula: As SignedDistanceTransformPBA.
    python: false
    legacy: false
    kernel: *transform
    variants:
      - {depth: 32f, layout: C1, form: [coverage, nearest-sites, absolute-offsets, distances], size_query: *signed-query}
      - depth: [32f64f, 64f]
        layout: C1
        form: [coverage, nearest-sites, absolute-offsets, distances, antialiasing]
        size_query: *signed-64f-query
    differences: *signed-differences

  - op: DistanceTransformPBAGetAntialiasingBufferSize
    doc: Bytes of the buffer that asks DistanceTransformPBA for antialiased distances.
    name: nppi{op}
    form: &antialiasing-query {oSizeROI: roi, hpAntialiasingBufferSize: {role: output, type: size_t}}
    kernel: &token {host: antialiasing_scratch_size}

  - op: SignedDistanceTransformPBAGetAntialiasingBufferSize
    doc: Bytes of SignedDistanceTransformPBA's antialiasing buffer.
    name: nppi{op}
    form: *antialiasing-query
    kernel: *token
