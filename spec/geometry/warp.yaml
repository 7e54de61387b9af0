format: 1
header: nppi_geometry_transforms
family: warp

forms:
  warp-source:
    pSrc: {role: source, const: pixels}
    oSrcSize: &size {role: value, type: NppiSize, refuse: {NPP_SIZE_ERROR: [[-1, 5]]}, python: {from: [size, pSrc]}}
    nSrcStep: {role: step, of: pSrc}
    oSrcROI: &source-roi
      role: value
      type: NppiRect
      refuse: {NPP_RECTANGLE_ERROR: [[0, 0, 0, 5]], NPP_SIZE_ERROR: [[-1, 0, 9, 5]]}
      python: {from: [whole, pSrc]}
  warp-destination:
    pDst: destination
    oDstROI:
      role: value
      type: NppiRect
      refuse: {NPP_SIZE_ERROR: [[0, 0, -1, 5], [-9, 0, 5, 5]]}
      python: {from: [whole, pDst]}
  affine:
    aCoeffs: {role: value, type: double, shape: [2, 3], python: matrix}
  perspective:
    aCoeffs: {role: value, type: double, shape: [3, 3], python: matrix}
  source-quad:
    aSrcQuad:
      role: value
      type: double
      shape: [4, 2]
      refuse: {NPP_QUADRANGLE_ERROR: [[0, 0, 9, 0, 2, 2, 0, 9], [0, 0, 0, 0, 0, 0, 0, 0]]}
      python: source_quad
  destination-quad:
    aDstQuad:
      role: value
      type: double
      shape: [4, 2]
      refuse: {NPP_QUADRANGLE_ERROR: [[0, 0, 9, 0, 2, 2, 0, 9], [0, 0, 0, 0, 0, 0, 0, 0]]}
      python: destination_quad
  rotation:
    nAngle: {role: value, type: double}
    nShiftX: {role: value, type: double, python: {default: null, from: x_to_centre}}
    nShiftY: {role: value, type: double, python: {default: null, from: y_to_centre}}
  warp-batch:
    oSmallestSrcSize: {role: value, type: NppiSize, refuse: {NPP_SIZE_ERROR: [[-1, 5]]}}
    oSrcRectROI:
      role: value
      type: NppiRect
      refuse: {NPP_RECTANGLE_ERROR: [[0, 0, 0, 5]], NPP_SIZE_ERROR: [[-1, 0, 9, 5]]}
    oDstRectROI: {role: value, type: NppiRect, refuse: {NPP_RECTANGLE_ERROR: [[0, 0, 0, 5]]}}

ops:
  - op: WarpAffine
    doc: Moves each source pixel through an affine map.
    formula: >
      `dst(C · (x, y, 1)) = src(x, y)`. A pixel is written if its position lies between the centres
      of the source ROI's first and last pixels. Modes: nearest, linear, cubic and Catmull-Rom. A
      singular matrix gives NPP_COEFFICIENT_ERROR. See [geometry](../../geometry.md).
    rounding: &rounding Positions in float; sums in float, or in double for 64f; integers round to nearest, ties away from zero, and saturate.
    form: [warp-source, warp-destination, affine, mode]
    kernel: &transform {skeleton: sample, op: Transform, of: [src, interleaved]}
    with: affine_forward
    variants:
      - &common {depth: [8u, 16u, 32s, 32f], layout: [C1, C3, C4, AC4, P3, P4]}
      - &half {depth: 16f, layout: [C1, C3, C4]}
      - {depth: 64f, layout: [C1, C3, C4, AC4, P3, P4]}
    examples:
      - variant: 8u_C1R
        given: {pSrc: [10, 21, 30], oSrcSize: [3, 1], oSrcROI: [0, 0, 3, 1], pDst: [7, 7, 7, 7], oDstROI: [0, 0, 4, 1], aCoeffs: [1, 0, 0.5, 0, 1, 0], eInterpolation: 2}
        expect: {pDst: [7, 16, 26, 7]}
    differences:
      - &order-of-sums
        npp: Cubic sums are rounded in an order that varies from function to function.
        ours: One order for all.
        when: wide-filter
        tolerance: interpolated
      - &flat
        variants: 32f_*
        npp: Its rounded weights do not add up to 1, so a flat image does not stay flat.
        ours: Equal taps give their value.
        when: blends
        tolerance: interpolated
      - &lost-edge
        npp: Leaves out a pixel whose position rounding takes just past the source ROI's edge.
        ours: Writes it if its exact position lies inside.
        when: grazes-an-edge
        tolerance: npp-is-wrong
      - &order-of-32s-sums
        variants: 32s_*
        npp: Sums 32s in float, which loses its low bits.
        ours: Sums in double.
        when: blends
        tolerance: interpolated-32s
      - &order-of-16f-sums
        variants: 16f_*
        npp: The same holds for 16f, which has coarser steps.
        ours: One order for all.
        when: wide-filter
        tolerance: interpolated-16f
      - &doubles
        variants: 64f_*
        npp: Rounds pixels and results to float in the linear mode.
        ours: Sums in double.
        when: blends
        tolerance: interpolated
      - &thin-source
        npp: Refuses a source or source ROI of one row or column.
        ours: Works.
        when: thin-source
        tolerance: npp-is-wrong
      - &no-16f-catmull-rom
        variants: 16f_*
        npp: Refuses Catmull-Rom.
        ours: Works.
        when: eInterpolation=6
        tolerance: npp-is-wrong
      - &unchecked-source
        npp: Takes any source step and a misaligned source.
        ours: Refuses them, as every function does.
    benchmarks: &benchmarks
      - {eInterpolation: 2}
      - {variant: 8u_C*R, eInterpolation: 1}
      - {variant: 8u_C*R, eInterpolation: 4}

  - op: WarpAffineBack
    doc: Fetches each destination pixel through an affine map.
    formula: "`dst(x, y) = src(C · (x, y, 1))`, with any matrix. Otherwise as WarpAffine."
    rounding: *rounding
    form: [warp-source, warp-destination, affine, mode]
    kernel: *transform
    with: affine_back
    variants: *common
    examples:
      - variant: 32s_C1R
        given: {pSrc: [2147483647, 16777217], oSrcSize: [2, 1], oSrcROI: [0, 0, 2, 1], oDstROI: [0, 0, 2, 1], aCoeffs: [-1, 0, 1, 0, 0, 0], eInterpolation: 1}
        expect: {pDst: [16777217, 2147483647]}
    differences: &common-differences [*order-of-sums, *flat, *lost-edge, *order-of-32s-sums, *thin-source, *unchecked-source]

  - op: WarpAffineQuad
    doc: Moves a parallelogram of the source onto one of the destination.
    formula: >
      WarpAffine with the map that fits the first three vertices, writing only inside the
      destination quadrangle. If the fourth vertex lies over 0.001 from its place, it is moved there
      and the call ends with NPP_AFFINE_QUAD_INCORRECT_WARNING.
    rounding: *rounding
    form: &quads [warp-source, source-quad, warp-destination, destination-quad, mode]
    kernel: *transform
    with: affine_forward
    variants: *common
    differences:
      - *order-of-sums
      - *flat
      - *lost-edge
      - *order-of-32s-sums
      - *thin-source
      - *unchecked-source
      - npp: Warns about the fourth vertex of many true parallelograms.
        ours: Warns only with cause.
      - &anticlockwise
        npp: Writes nothing if the source quadrangle runs anticlockwise.
        ours: Works.
        when: anticlockwise
        tolerance: npp-is-wrong
      - &on-the-edge
        npp: Rounding decides whether a pixel exactly on a quadrangle's edge is written.
        ours: It is written.
        when: on-the-edge
        tolerance: npp-is-wrong
      - &crossing
        npp: Can say that a quadrangle misses an ROI, and write nothing, where it crosses it with no vertex inside.
        ours: Writes the pixels.
        when: crossing
        tolerance: npp-is-wrong

  - op: WarpPerspective
    doc: Moves each source pixel through a perspective map.
    formula: >
      `dst(u / w, v / w) = src(x, y)`, where `(u, v, w) = C · (x, y, 1)`. Otherwise as WarpAffine.
    rounding: *rounding
    form: [warp-source, warp-destination, perspective, mode]
    kernel: *transform
    with: perspective_forward
    variants: [*common, *half]
    differences: [*order-of-sums, *flat, *lost-edge, *order-of-32s-sums, *order-of-16f-sums, *thin-source, *no-16f-catmull-rom, *unchecked-source]
    benchmarks: *benchmarks

  - op: WarpPerspectiveBack
    doc: Fetches each destination pixel through a perspective map.
    formula: >
      `dst(x, y) = src(u / w, v / w)`, where `(u, v, w) = C · (x, y, 1)`. A pixel with `w = 0` is
      not written. Otherwise as WarpAffine.
    rounding: *rounding
    form: [warp-source, warp-destination, perspective, mode]
    kernel: *transform
    with: perspective_back
    variants: *common
    examples:
      - variant: 8u_C1R
        given: {pSrc: [10, 20, 30], oSrcSize: [3, 1], oSrcROI: [0, 0, 3, 1], pDst: [7, 7, 7, 7], oDstROI: [0, 0, 4, 1], aCoeffs: [0, 0, 2e-30, 0, 0, 0, 1e-30, 0, -1e-30], eInterpolation: 1}
        expect: {pDst: [7, 7, 30, 20]}
    differences: *common-differences

  - op: WarpPerspectiveQuad
    doc: Moves a convex quadrangle of the source onto one of the destination.
    formula: WarpPerspective with the map that fits the vertices, writing only inside the destination quadrangle.
    rounding: *rounding
    form: *quads
    kernel: *transform
    with: perspective_forward
    variants: *common
    differences:
      - *order-of-sums
      - *flat
      - *lost-edge
      - *order-of-32s-sums
      - *thin-source
      - *unchecked-source
      - *crossing
      - *anticlockwise
      - *on-the-edge

  - op: Rotate
    doc: Turns an image anticlockwise about its origin, by degrees, and then shifts it.
    formula: >
      A pixel is written if its position lies from 0.5 before the source ROI's first pixel to the
      centre of its last. Modes: nearest, linear, cubic and the three CUBIC2P. If the turned ROI
      misses the destination's, the status is NPP_WRONG_INTERSECTION_QUAD_WARNING.
    rounding: *rounding
    python: {doc: "Turns an image anticlockwise by degrees, about its centre unless shifts are given."}
    form: [warp-source, warp-destination, rotation, mode]
    kernel: *transform
    variants:
      - {depth: [8u, 16u, 32f], layout: [C1, C3, C4, AC4]}
    examples:
      - variant: 8u_C1R
        given: {pSrc: [[1, 2, 0], [3, 4, 0], [0, 0, 0]], oSrcSize: [3, 3], oSrcROI: [0, 0, 3, 3], oDstROI: [0, 0, 2, 2], nAngle: 90, nShiftX: 0, nShiftY: 1, eInterpolation: 1}
        expect: {pDst: [[2, 4], [1, 3]]}
    differences: [*order-of-sums, *flat, *lost-edge, *thin-source]
    benchmarks:
      - {eInterpolation: 2}
      - {variant: 8u_C*R, nAngle: 45, eInterpolation: 2}
      - {variant: 8u_C*R, nAngle: 90, eInterpolation: 2}

  - op: Remap
    doc: Fetches each destination pixel from the position that two maps give.
    formula: >
      `dst(x, y) = src(xMap(x, y), yMap(x, y))`. A pixel is written if its position lies from 0.5
      before the source ROI's first pixel to just under 1 past its last, and so not for NaN. Modes:
      nearest, linear, cubic, the three CUBIC2P and Lanczos.
    rounding: *rounding
    family: remap
    form:
      - pSrc: source
        oSrcSize: *size
        nSrcStep: {role: step, of: pSrc}
        oSrcROI: *source-roi
        pXMap: {role: source, type: map, layout: C1, holds: map}
        pYMap: {role: source, type: map, layout: C1, holds: map}
        pDst: destination
        oDstSizeROI: roi
      - mode
    kernel: *transform
    variants:
      - {depth: [8u, 16u, 16s, 32f], layout: [C1, C3, C4, AC4, P3, P4], types: {map: 32f}}
      - {depth: 64f, layout: [C1, C3, C4, AC4, P3, P4], types: {map: 64f}}
    examples:
      - variant: 8u_C1R
        given:
          pSrc: [10, 20]
          oSrcSize: [2, 1]
          oSrcROI: [0, 0, 2, 1]
          pXMap: [-0.6, -0.5, 0.25, 1.9, 2, NAN, 3e38, -INFINITY, 0]
          pYMap: [0, 0, 0, 0, 0, 0, 0, 0, NAN]
          pDst: [7, 7, 7, 7, 7, 7, 7, 7, 7]
          oDstSizeROI: [9, 1]
          eInterpolation: 2
        expect: {pDst: [7, 10, 13, 20, 7, 7, 7, 7, 7]}
    differences:
      - *order-of-sums
      - *flat
      - *doubles
      - *thin-source
      - variants: 64f_*
        npp: Rounds the maps to float in the cubic and Lanczos modes.
        ours: Keeps them in double.
        when: wide-filter
        tolerance: npp-is-wrong
      - {npp: Says nothing of maps that hold NaN or huge values., ours: Leaves those pixels alone., when: wild-map, tolerance: npp-is-wrong}

  - op: WarpAffineBatch
    doc: Warps a list of images, each by its own affine map, in one launch.
    formula: &batch-formula >
      As the single warp, but the map sees destination pixels counted from the ROI's corner, and
      there is no Catmull-Rom. Call the Init function after each change to the matrices.
    rounding: &batch-rounding Positions in double, rounded to float; then as the single warp.
    family: warp-batch
    form:
      - warp-batch
      - mode
      - pBatchList: {role: list, type: NppiWarpAffineBatchCXR, const: false}
        pSrc: {role: source, within: pBatchList}
        pDst: {role: destination, within: pBatchList}
        pCoeffs: {role: table, type: double, within: pBatchList}
        aTransformedCoeffs: {role: value, type: double, shape: [2, 3], within: pBatchList}
      - batch-size
    kernel: &transform-batch {skeleton: sample, op: TransformBatch, of: [src, channels], in: warp_batch}
    variants: &batch-variants [{depth: [8u, 32f], layout: [C1, C3, C4, AC4]}, *half]
    differences:
      - *order-of-sums
      - *flat
      - *lost-edge
      - *order-of-16f-sums
      - &stale-rows
        npp: Many pixels of odd rows take their source column from the row above, and some inside the ROI's edge are not written.
        ours: Each pixel is sampled at its own position.
        when: slanted
        tolerance: npp-is-wrong
      - &batch-of-one
        npp: Refuses a batch of one image.
        ours: Works.
        when: nBatchSize=1
        tolerance: npp-is-wrong
      - npp: Rounds on the way to a position.
        ours: Rounds once, so positions can differ in a float's last places.

  - op: WarpPerspectiveBatch
    doc: Warps a list of images, each by its own perspective map, in one launch.
    formula: *batch-formula
    rounding: *batch-rounding
    family: warp-batch
    form:
      - warp-batch
      - mode
      - pBatchList: {role: list, type: NppiWarpPerspectiveBatchCXR, const: false}
        pSrc: {role: source, within: pBatchList}
        pDst: {role: destination, within: pBatchList}
        pCoeffs: {role: table, type: double, within: pBatchList}
        aTransformedCoeffs: {role: value, type: double, shape: [3, 3], within: pBatchList}
      - batch-size
    kernel: *transform-batch
    variants: *batch-variants
    differences: [*order-of-sums, *flat, *lost-edge, *order-of-16f-sums, *stale-rows, *batch-of-one]

  - op: WarpAffineBatchInit
    doc: Prepares a list for WarpAffineBatch, by storing each matrix's inverse in its entry.
    formula: &init-formula The image of a singular matrix is later left alone.
    name: nppi{op}
    family: warp-batch-init
    tolerance: double-sum
    form:
      - pBatchList: {role: list, type: NppiWarpAffineBatchCXR, const: false}
        pSrc: {role: source, type: 8u, within: pBatchList}
        pDst: {role: destination, type: 8u, within: pBatchList}
        pCoeffs: {role: table, type: double, within: pBatchList}
        aTransformedCoeffs: {role: result, type: double, shape: [2, 3], within: pBatchList}
      - batch-size
    kernel: {skeleton: each, op: InvertBatch, of: NppiWarpAffineBatchCXR, in: warp_batch}

  - op: WarpPerspectiveBatchInit
    doc: Prepares a list for WarpPerspectiveBatch, by storing each matrix's inverse in its entry.
    formula: *init-formula
    name: nppi{op}
    family: warp-batch-init
    tolerance: double-sum
    form:
      - pBatchList: {role: list, type: NppiWarpPerspectiveBatchCXR, const: false}
        pSrc: {role: source, type: 8u, within: pBatchList}
        pDst: {role: destination, type: 8u, within: pBatchList}
        pCoeffs: {role: table, type: double, within: pBatchList}
        aTransformedCoeffs: {role: result, type: double, shape: [3, 3], within: pBatchList}
      - batch-size
    kernel: {skeleton: each, op: InvertBatch, of: NppiWarpPerspectiveBatchCXR, in: warp_batch}
