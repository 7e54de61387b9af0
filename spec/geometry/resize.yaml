format: 1
header: nppi_geometry_transforms

tolerances:
  interpolated:
    doc: >
      Integers of 8 or 16 bits within one unit; 32f and 64f within 2e-6 of the image's largest
      magnitude.
    units: 1
    share: 0.05
    mean: 0.02
    relative: 2e-6
  interpolated-16f:
    doc: Within one step of 16f at the image's largest magnitude.
    relative: 1e-3
  interpolated-32s:
    doc: Within 1024, four steps of the float that carries NPP's sum.
    units: 1024

forms:
  cropped:
    pSrc: source
    oSrcSize: {role: value, type: NppiSize, refuse: {NPP_SIZE_ERROR: [[5, -2]]}, python: {from: [size, pSrc]}}
    oSrcROI:
      role: value
      type: NppiRect
      refuse: {NPP_RESIZE_NO_OPERATION_ERROR: [[0, 0, 0, 5], [0, 0, 5, -1], [9000, 0, 5, 5]]}
      python: {from: [whole, pSrc]}
  mode:
    eInterpolation: &mode
      role: value
      type: int
      refuse: {NPP_INTERPOLATION_ERROR: [0, 3, 17]}
      python: {default: linear}
      enum: NppiInterpolationMode
  batch-size:
    nBatchSize: {role: value, type: unsigned, refuse: {NPP_BAD_ARGUMENT_ERROR: 0}}

ops:
  - op: Resize
    doc: Stretches a source rectangle over a destination rectangle.
    formula: >
      Pixel `i` of the destination ROI samples at `i · srcLength / dstLength` from the source ROI's
      first pixel, less 0.25 on an axis that grows. Taps stop at the ROI's left and top, and at the
      image's right and bottom. Modes: nearest, linear, cubic, Lanczos and, where both axes shrink,
      super-sampling. See [geometry](../../geometry.md).
    rounding: &rounding Sums in float, or in double for 64f; integers round to nearest, ties away from zero, and saturate.
    family: resize
    python: false  # It lines up corners, and Python's resize centres.
    form:
      pSrc: {role: source, const: pixels}
      oSrcSize: {role: value, type: NppiSize}
      oSrcRectROI: &resized-roi
        role: value
        type: NppiRect
        refuse: {NPP_RESIZE_NO_OPERATION_ERROR: [[0, 0, 0, 5], [0, 0, 5, -1], [9000, 0, 5, 5]]}
      pDst: destination
      oDstSize: {role: value, type: NppiSize}
      oDstRectROI: *resized-roi
      eInterpolation: *mode
    kernel: &scale {skeleton: resize, op: Scale, of: [src, interleaved]}
    variants:
      - {depth: [8u, 16u, 16s, 32f], layout: [C1, C3, C4, AC4, P3, P4]}
      - {depth: 16f, layout: [C1, C3, C4]}
    examples:
      - variant: 8u_C1R
        given: {pSrc: [0, 100], oSrcSize: [2, 1], oSrcRectROI: [0, 0, 2, 1], oDstSize: [3, 1], oDstRectROI: [0, 0, 3, 1], eInterpolation: 2}
        expect: {pDst: [0, 42, 100]}
      - variant: 8u_C1R
        given: {pSrc: [[0], [40], [80], [120], [160], [200]], oSrcSize: [1, 6], oSrcRectROI: [0, 0, 1, 6], oDstSize: [1, 3], oDstRectROI: [0, 0, 1, 3], eInterpolation: 2}
        expect: {pDst: [[0], [80], [160]]}
      - variant: 16s_C1R
        given: {pSrc: [[-1, -2, 5, 5], [-1, -2, 6, 6]], oSrcSize: [4, 2], oSrcRectROI: [0, 0, 4, 2], oDstSize: [2, 1], oDstRectROI: [0, 0, 2, 1], eInterpolation: 8}
        expect: {pDst: [-2, 6]}
      - variant: 8u_C1R
        given: {pSrc: [10, 20], oSrcSize: [2, 1], oSrcRectROI: [-2, 0, 4, 1], oDstSize: [3, 1], oDstRectROI: [-1, 0, 4, 1], eInterpolation: 1}
        expect: {pDst: [10, 10, 20]}
    differences:
      - &order-of-sums
        npp: Cubic and Lanczos sums are rounded in an order that varies from function to function.
        ours: One order for all.
        when: wide-filter
        tolerance: interpolated
      - &flat
        variants: 32f_*
        npp: Its rounded weights do not add up to 1, so a flat image does not stay flat.
        ours: Equal taps give their value.
        when: blends
        tolerance: interpolated
      - &overhang
        npp: In super-sampling, what hangs over the source's edge counts as zero, which darkens the last pixels.
        ours: The mean of the part inside.
        when: overhang
        tolerance: npp-is-wrong
      - &order-of-16f-sums
        variants: 16f_*
        npp: The same holds for 16f, which has coarser steps.
        ours: One order for all.
        when: wide-filter
        tolerance: interpolated-16f
      - &thin-source
        npp: Refuses a source or source ROI of one row or column.
        ours: Works.
        when: thin-source
        tolerance: npp-is-wrong
      - &negative-origin
        npp: An ROI that starts before its image makes it read or write outside the image.
        ours: Repeats the source's edge, and writes only inside the destination.
        when: negative-origin
        tolerance: npp-is-wrong
      - variants: 16f_*
        npp: Refuses Lanczos.
        ours: Works.
        when: eInterpolation=16
        tolerance: npp-is-wrong
    benchmarks:
      - {eInterpolation: 2}
      - {eInterpolation: 1}
      - {eInterpolation: 4}
      - {eInterpolation: 8}
      - {variant: 8u_C*R, eInterpolation: 16}
      - {variant: 8u_C*R, oSrcSize: [3840, 2160], oDstSize: [640, 360], eInterpolation: 2}
      - {variant: 8u_C*R, oSrcSize: [3840, 2160], oDstSize: [640, 360], eInterpolation: 4}
      - {variant: 8u_C*R, oSrcSize: [3840, 2160], oDstSize: [640, 360], eInterpolation: 8}
      - {variant: 8u_C*R, oSrcSize: [3840, 2160], oDstSize: [640, 360], eInterpolation: 16}
      - {variant: 8u_C*R, oSrcSize: [1280, 720], oDstSize: [3840, 2160], eInterpolation: 2}
      - {variant: 8u_C*R, oSrcSize: [1280, 720], oDstSize: [3840, 2160], eInterpolation: 4}
      - {variant: 8u_C*R, oSrcSize: [1280, 720], oDstSize: [3840, 2160], eInterpolation: 16}

  - op: ResizeSqrPixel
    doc: Scales and shifts an image, lining up pixel centres.
    formula: >
      Destination pixel `x` samples at `(x + 0.5 − shift) / factor − 0.5`, and is written if that
      lies from 0.5 before the source ROI's first pixel (0.75 where the destination ROI is the
      longer) to just under 1 past its last. Taps stop at the image's edges. Modes as for Resize.
    rounding: *rounding
    family: resize-square-pixel
    python: {name: resize, doc: "Scales an image to a shape, lining up pixel centres."}
    form:
      pSrc: source
      oSrcSize: {role: value, type: NppiSize, refuse: {NPP_SIZE_ERROR: [[-1, 5]]}, python: {from: [size, pSrc]}}
      nSrcStep: {role: step, of: pSrc}
      oSrcROI:
        role: value
        type: NppiRect
        refuse:
          NPP_RECTANGLE_ERROR: [[0, 0, 0, 5]]
          NPP_SIZE_ERROR: [[-1, 0, 5, 5]]
          NPP_WRONG_INTERSECTION_ROI_WARNING: [[9000, 0, 5, 5]]
        python: {from: [whole, pSrc]}
      pDst: destination
      oDstROI:
        role: value
        type: NppiRect
        refuse: {NPP_SIZE_ERROR: [[0, 0, -1, 5], [-1, 0, 5, 5]]}
        python: {from: [whole, pDst]}
      nXFactor: {role: value, type: double, refuse: {NPP_RESIZE_FACTOR_ERROR: [0, -1, NAN]}, python: {from: x_factor}}
      nYFactor: {role: value, type: double, refuse: {NPP_RESIZE_FACTOR_ERROR: [0, -1, NAN]}, python: {from: y_factor}}
      nXShift: {role: value, type: double, python: {from: zero}}
      nYShift: {role: value, type: double, python: {from: zero}}
      eInterpolation: *mode
    kernel: *scale
    variants:
      # Python has ResizeCrop for these, which can also enlarge by area.
      - {depth: [8u, 16u, 16s, 32f], layout: [C1, C3, C4, AC4, P3, P4], python: false}
      - {depth: 64f, layout: [C1, C3, C4, AC4, P3, P4]}
    examples:
      - variant: 8u_C1R
        given: {pSrc: [0, 100], oSrcSize: [2, 1], oSrcROI: [0, 0, 2, 1], pDst: [7, 7, 7, 7, 7, 7], oDstROI: [0, 0, 6, 1], nXFactor: 2, nYFactor: 1, nXShift: 0, nYShift: 0, eInterpolation: 2}
        expect: {pDst: [0, 25, 75, 100, 100, 7]}
    differences:
      - *order-of-sums
      - *flat
      - *overhang
      - *thin-source
      - npp: Cubic and Lanczos can leave the last rows unwritten if the destination ROI starts below the top.
        ours: Writes them.
        when: wide-filter-lower-down
        tolerance: npp-is-wrong
      - variants: 64f_*
        npp: Rounds pixels and results to float, in the linear and super-sampling modes.
        ours: Sums in double.
        when: blends
        tolerance: interpolated

  - op: ResizeCrop
    doc: Stretches a crop over the destination, lining up pixel centres as OpenCV and PyTorch do.
    formula: >
      The crop is the part of `oSrcROI` that lies in the image. Destination pixel `x` samples it at
      `(x + 0.5) · cropLength / dstLength − 0.5`, and taps stop at its edges: ResizeSqrPixel on an
      image that is just the crop. Modes as for Resize; super-sampling may also enlarge.
    rounding: *rounding
    header: pixmill
    name: pixmill{op}_{depth}_{layout}R
    family: resize-crop
    python: {name: resize}
    form: [cropped, {pDst: destination, oSizeROI: roi, eInterpolation: *mode}]
    kernel: *scale
    variants:
      - {depth: [8u, 16u, 16s, 16f, 32f], layout: [C1, C3, C4]}
    examples:
      - variant: 8u_C1R
        given: {pSrc: [9, 0, 100, 9], oSrcSize: [4, 1], oSrcROI: [1, 0, 2, 1], oSizeROI: [4, 1], eInterpolation: 2}
        expect: {pDst: [0, 25, 75, 100]}
      - variant: 32f_C1R
        given: {pSrc: [9, 1, 2, 4, 8], oSrcSize: [5, 1], oSrcROI: [1, -3, 50, 9], oSizeROI: [2, 1], eInterpolation: 8}
        expect: {pDst: [1.5, 6]}
    benchmarks:
      - {eInterpolation: 2}

  - op: ResizeBatch
    doc: Resizes a list of images in one launch.
    formula: >
      As Resize, but every position is 0.25 earlier, whether the axis grows or not, taps stop only
      at the image's edges, and there is no Lanczos. The Advanced forms take a pair of ROIs for each
      image, and write at most `nMaxWidth` by `nMaxHeight` pixels of it.
    rounding: *rounding
    family: resize-batch
    kernel: {skeleton: resize, op: ScaleBatch, of: [src, channels]}
    variants:
      - depth: [8u, 32f]
        layout: [C1, C3, C4, AC4]
        form:
          - oSmallestSrcSize: {role: value, type: NppiSize}
            oSrcRectROI: *resized-roi
            oSmallestDstSize: {role: value, type: NppiSize}
            oDstRectROI: *resized-roi
            eInterpolation: *mode
            pBatchList: {role: list, type: NppiResizeBatchCXR, const: false}
            pSrc: {role: source, within: pBatchList}
            pDst: {role: destination, within: pBatchList}
          - batch-size
      - depth: [8u, 32f]
        layout: [C1, C3, C4, AC4]
        name: &advanced nppi{op}_{depth}_{layout}R_Advanced
        form: &advanced-form
          - nMaxWidth: {role: value, type: int, refuse: {NPP_SIZE_ERROR: -1}}
            nMaxHeight: {role: value, type: int, refuse: {NPP_SIZE_ERROR: -1}}
            pBatchSrc: {role: list, type: NppiImageDescriptor, const: false}
            pSrc: {role: source, within: pBatchSrc}
            pBatchDst: {role: list, type: NppiImageDescriptor, const: false}
            pDst: {role: destination, within: pBatchDst}
            pBatchROI: {role: list, type: NppiResizeBatchROI_Advanced, const: false}
            oSrcRectROI: {role: value, type: NppiRect, within: pBatchROI}
            oDstRectROI: {role: value, type: NppiRect, within: pBatchROI}
          - batch-size
          - mode
      - {depth: 16f, layout: [C1, C3, C4], name: *advanced, form: *advanced-form}
    differences:
      - *order-of-sums
      - *flat
      - *overhang
      - *order-of-16f-sums
      - *thin-source
      - &batch-of-one
        npp: Refuses a batch of one image.
        ours: Works.
        when: nBatchSize=1
        tolerance: npp-is-wrong
      - {variants: "*_Advanced", npp: Super-sampling rounds its mean another way., ours: As Resize does., when: eInterpolation=8, tolerance: interpolated}
      - {variants: 16f_*, npp: The same holds for 16f., ours: As Resize does., when: eInterpolation=8, tolerance: interpolated-16f}
      - variants: "*_Advanced"
        npp: An ROI that starts before its image reaches outside it, and super-sampling an axis that grows gives garbage.
        ours: Stays inside the images, and takes the mean under each pixel.
        when: negative-origin
        tolerance: npp-is-wrong

conventions:
  centred_resize:
    doc: Resize and ResizeBatch line up the centres of pixels, as OpenCV does, where libpixmill lines up the first pixels.
    functions: [nppiResize_*, nppiResizeBatch_*]
    editions: "13.2"
