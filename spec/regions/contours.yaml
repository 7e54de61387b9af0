format: 1
header: nppi_filtering_functions
family: contours

forms:
  direction-source:
    pContoursDirectionImageDev: {role: source, type: NppiContourPixelDirectionInfo, const: false}
    nContoursDirectionImageStep: {role: step, of: pContoursDirectionImageDev}
  listed-labels:
    pContoursPixelsStartingOffsetDev: &words {role: table, type: 32u, const: false}
    pContoursPixelsStartingOffsetHost: &host-words {role: host_table, type: 32u, const: false}
    nTotalImagePixelContourCount: &word {role: value, type: 32u}
    nMaxMarkerLabelID: *word
    nFirstContourGeometryListID: *word
    nLastContourGeometryListID: {role: value, type: 32u, refuse: {NPP_RANGE_ERROR: [0]}}
  list-bytes:
    hpBufferSize: {role: output, type: 32u}

ops:
  - op: CompressedMarkerLabelsUFInfo
    doc: Each label's area and box and, if asked, its contour. With a direction image it waits for the stream.
    formula: >
      A contour pixel has another label among its eight neighbours, and is 0 in the contour image, where the
      rest are 255. A box holds the left, top, right and bottom pixels. See [contours](../../regions.md#contours).
    python: false
    legacy: false
    form:
      pCompressedMarkerLabels: {role: source, const: false}
      oSizeROI: roi
      nMaxMarkerLabelID: *word
      pMarkerLabelsInfoList: {role: result, type: NppiCompressedMarkerLabelsInfo}
      pContoursImage: {role: destination, type: 8u, optional: true}
      pContoursDirectionImage: {role: destination, type: NppiContourPixelDirectionInfo, optional: true}
      pContoursTotalsInfoHost: {role: output, type: NppiContourTotalsInfo, optional: true}
      pContoursPixelCountsListDev: {role: result, optional: true}
      pContoursPixelCountsListHost: {role: output, optional: true}
      pContoursPixelStartingOffsetDev: {role: result, optional: true}
      pContoursPixelStartingOffsetHost: {role: output, optional: true}
    kernel: {skeleton: passes, op: RegionInfo}
    variants:
      - {depth: 32u, layout: C1}
    differences:
      - npp: With contours, doubles each area and names any contour pixel as the first. It needs a step of exactly a row's bytes.
        ours: Gives the area and the first contour pixel in row order, at any step.
        tolerance: npp-crashes
      - npp: Keeps its own working state in the direction image.
        ours: Writes the label and the four bytes after it, and leaves the rest.

  - op: CompressedMarkerLabelsUFContoursGenerateGeometryLists
    doc: Lists the contour pixels of a range of labels in order, in host memory. It waits for the stream.
    formula: >
      The labels run from the first to just before the last. A list has each contour pixel once, in the
      order of a walk along the region's edges. See [contours](../../regions.md#contours).
    python: false
    legacy: false
    name: nppi{op}_{layout}R
    form:
      - pMarkerLabelsInfoListDev: {role: table, type: NppiCompressedMarkerLabelsInfo, const: false}
        pMarkerLabelsInfoListHost: {role: output, type: NppiCompressedMarkerLabelsInfo}
      - direction-source
      - pContoursPixelGeometryListsDev: {role: result, type: NppiContourPixelGeometryInfo}
        pContoursPixelGeometryListsHost: {role: output, type: NppiContourPixelGeometryInfo}
        pContoursGeometryImageHost: {role: output, type: 8u, optional: true}
        nContoursGeometryImageStep: {role: value, type: int}
        pContoursPixelCountsListDev: *words
        pContoursPixelsFoundListDev: {role: result, type: 32u}
        pContoursPixelsFoundListHost: {role: output, type: 32u}
      - listed-labels
      - pContoursBlockSegmentListDev: {role: result, type: NppiContourBlockSegment}
        pContoursBlockSegmentListHost: {role: output, type: NppiContourBlockSegment}
        bOutputInCounterclockwiseOrder: {role: value, type: 32u, try: [1, 0, 1]}
        oSizeROI: roi
    kernel: {skeleton: passes, op: ContourLists}
    variants:
      - {layout: C1}
    differences:
      - npp: Lists even a rectangle's pixels out of order, loses some, and skips contours of over 256K pixels.
        ours: Lists them all in order.
        tolerance: npp-crashes

  - op: ContoursImageMarchingSquaresInterpolation
    doc: A point between pixels for each contour pixel, as an image and in the order of the contour lists.
    formula: >
      A contour pixel is the top left corner of a square of four. Its point is the mean of the corners that
      are on its contour, with the square turned upside down. Other pixels, and the last row and column,
      keep their own coordinates.
    python: false
    legacy: false
    kernel: {skeleton: passes, op: ContourPoints, of: NppiPoint32f}
    variants:
      - depth: 32f
        layout: C1
        form:
          - &contour-image
            pContoursImageDev: {role: source, type: 8u, const: false}
            nContoursImageStep: {role: step, of: pContoursImageDev}
          - pContoursInterpolatedImageDev: {role: destination, type: NppiPoint32f}
            nContoursInterpolatedImageStep: &points-step {role: step, of: pContoursInterpolatedImageDev}
          - direction-source
          - &lists
            pContoursPixelGeometryListsDev: {role: table, type: NppiContourPixelGeometryInfo, const: false}
            pContoursPixelGeometryListsHost: {role: host_table, type: NppiContourPixelGeometryInfo, const: false}
          - pContoursInterpolatedGeometryListsDev: {role: result, type: NppiPoint32f}
            pContoursPixelsFoundListHost: *host-words
          - listed-labels
          - &segments
            pContoursBlockSegmentListDev: {role: table, type: NppiContourBlockSegment, const: false}
            pContoursBlockSegmentListHost: {role: host_table, type: NppiContourBlockSegment, const: false}
            oSizeROI: roi
      - depth: 64f
        layout: C1
        kernel: {skeleton: passes, op: ContourPoints, of: NppiPoint64f}
        form:
          - *contour-image
          - pContoursInterpolatedImageDev: {role: destination, type: NppiPoint64f}
            nContoursInterpolatedImageStep: *points-step
          - direction-source
          - *lists
          - pContoursInterpolatedGeometryListsDev: {role: result, type: NppiPoint64f}
            pContoursPixelsFoundListHost: *host-words
          - listed-labels
          - *segments
    differences:
      - npp: Writes the image, but nothing to the interpolated lists.
        ours: Writes both.
        tolerance: npp-crashes

  - op: CompressedMarkerLabelsUFGetInfoListSize
    doc: Bytes of the list that CompressedMarkerLabelsUFInfo fills.
    name: nppi{op}_32u_C1R
    form: [{nMaxMarkerLabelID: *word}, list-bytes]
    kernel: {host: info_list_size}

  - op: CompressedMarkerLabelsUFGetGeometryListsSize
    doc: Bytes of the lists of this many contour pixels.
    name: nppi{op}_C1R
    form: [{nMaxContourPixelGeometryInfoCount: *word}, list-bytes]
    kernel: {host: geometry_lists_size}

  - op: CompressedMarkerLabelsUFGetContoursBlockSegmentListSize
    doc: Bytes of the list of segments, of which each listed label has one.
    name: nppi{op}_C1R
    form:
      - pContoursPixelCountsListHost: *host-words
        nTotalImagePixelContourCount: *word
        nCompressedLabelCount: *word
        nFirstContourGeometryListID: *word
        nLastContourGeometryListID: *word
      - list-bytes
    kernel: {host: segment_list_size}
