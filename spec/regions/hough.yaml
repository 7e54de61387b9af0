format: 1
header: nppi_filtering_functions
family: hough

forms:
  hough-spacing:
    nDelta: {role: value, type: NppPointPolar, refuse: {NPP_BAD_ARGUMENT_ERROR: [[0, 1], [3.5, 1], [1, 0.25], [1, NAN]]}}
  hough-lines:
    nThreshold: {role: value, type: int, refuse: {NPP_BAD_ARGUMENT_ERROR: [0]}}
    pDeviceLines: {role: result, type: NppPointPolar}
  hough-room:
    nMaxLineCount: {role: value, type: int, refuse: {NPP_BAD_ARGUMENT_ERROR: [0]}}
  hough-count:
    pDeviceLineCount: {role: result, type: int}
    pDeviceBuffer: scratch

ops:
  - op: FilterHoughLine
    doc: The straight lines through a map of features, in polar form.
    formula: >
      Each pixel above 250 votes, at every angle, for its distance `x cos θ + y sin θ` from the centre. A
      line has at least `nThreshold` votes, and no more lie within two steps of it either way.
      [Lines](../../regions.md#lines) come in the order of θ and then ρ.
    python: false
    form: [&features {pSrc: source, oSizeROI: roi}, hough-spacing, hough-lines, hough-room, hough-count]
    kernel: &lines {job: Passes, op: HoughLines}
    size_query: &query
      name: nppiFilterHoughLineGetBufferSize
      form: [{oSizeROI: roi}, hough-spacing, hough-room, {hpBufferSize: {role: output, type: int}}]
      kernel: {host: hough_scratch_size}
    variants: &bytes
      - {depth: 8u32f, layout: C1}
    differences: &differences
      - npp: Gives the lines in another order each run, and keeps any of them when there are too many.
        ours: Sorts them, and keeps the first.
        when: several lines
        tolerance: npp-is-wrong
      - npp: With steps other than 1, gives lines that its own formula does not put back on the features.
        ours: The formula holds for every step.
        when: other steps
        tolerance: npp-is-wrong

  - op: FilterHoughLineRegion
    doc: FilterHoughLine, for the lines between two limits of ρ and θ.
    formula: As FilterHoughLine. The limits are included.
    python: false
    form:
      - *features
      - hough-spacing
      - hough-lines
      - oDstROI: {role: value, type: NppPointPolar, shape: 2, const: false}
      - hough-room
      - hough-count
    kernel: *lines
    size_query: *query
    variants: *bytes
    differences: *differences
