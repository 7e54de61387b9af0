format: 1
header: nppi_filtering_functions
family: watershed

ops:
  - op: SegmentWatershed
    doc: Gives each pixel the value of the floor that it drains to, with optional boundaries and labels.
    formula: >
      A pixel drains to the first of its lowest neighbours, if that is lower. Touching pixels that do not
      drain are a floor, so the inside of a plateau is one. A label is the index of the floor's first
      pixel. A pixel is on a boundary if its new value differs from that to its left or above it.
    python: false
    name: nppi{op}_{depth}_{layout}IR
    form:
      - pSrcDst: in_place
        pMarkerLabels: {role: destination, type: 32u, optional: true}
      - connectivity
      - eSegmentBoundaryType: {role: value, type: NppiWatershedSegmentBoundaryType, refuse: {NPP_ERROR: [5]}}
        oSizeROI: roi
        pDeviceMemoryBuffer: scratch
    kernel: {skeleton: passes, op: SegmentWatershed, of: src}
    size_query:
      name: nppi{op}GetBufferSize_{depth}_{layout}R
      form: {oSizeROI: roi, hpDeviceMemoryBufferSize: {role: output, type: size_t}}
      kernel: {host: watershed_scratch_size}
    variants:
      - {depth: [8u, 16u], layout: C1}
    examples:
      - given:
          pSrcDst: [3, 1, 4, 9, 9, 9, 9, 5, 2, 2, 6, 8, 7, 0, 5, 5]
          eNorm: nppiNormInf
          eSegmentBoundaryType: NPP_WATERSHED_SEGMENT_BOUNDARIES_NONE
        expect:
          pSrcDst: [1, 1, 1, 1, 9, 9, 2, 2, 2, 2, 2, 2, 0, 0, 0, 5]
          pMarkerLabels: [1, 1, 1, 1, 4, 4, 8, 8, 8, 8, 8, 8, 13, 13, 13, 15]
    differences:
      - npp: A label is the index of a pixel beside the floor, and some neighbouring segments share one.
        ours: It is the index of the floor's first pixel, so each segment has its own.
        when: labels
        tolerance: npp-is-wrong
      - npp: With four neighbours, some pixels that have a lower one do not drain.
        ours: They all do.
        when: eNorm=1
        tolerance: npp-is-wrong
