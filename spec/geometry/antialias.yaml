format: 1
header: nppi_geometry_transforms

ops:
  - op: ResizeAdvanced
    doc: Resizes with a Lanczos filter that widens as the image shrinks, so that it does not alias.
    formula: >
      Pixel `x` samples at `(x + 0.5) / factor − 0.5` from the source ROI's first pixel. The filter has three
      lobes, each `max(1, 1 / factor)` pixels wide; taps outside the ROI are left out, and the weights are
      scaled to sum to 1. oDstROI gives only the size to write, from pDst on.
    rounding: In float, along rows and then columns; once to nearest, and saturated.
    tolerance: one-unit
    family: antialias
    name: nppiResizeSqrPixel_{depth}_{layout}R_Advanced
    computes: {layout: C1}
    form:
      pSrc: source
      oSrcSize: {role: value, type: NppiSize, refuse: {NPP_SIZE_ERROR: [[-1, 5]]}}
      nSrcStep: {role: step, of: pSrc}
      oSrcROI:
        role: value
        type: NppiRect
        refuse: {NPP_RECTANGLE_ERROR: [[0, 0, 0, 5]], NPP_WRONG_INTERSECTION_ROI_WARNING: [[9000, 0, 5, 5]]}
      pDst: destination
      oDstROI: {role: value, type: NppiRect, refuse: {NPP_SIZE_ERROR: [[0, 0, -1, 5]]}}
      nXFactor: &factor {role: value, type: double, refuse: {NPP_RESIZE_FACTOR_ERROR: [0, -1, NAN]}}
      nYFactor: *factor
      pBuffer: scratch
      eInterpolationMode: {role: value, type: int, try: [NPPI_INTER_LANCZOS3_ADVANCED], refuse: {NPP_NOT_IMPLEMENTED_ERROR: [16]}}
    kernel: {skeleton: steps, op: Antialias}
    variants:
      - {depth: 8u, layout: C1}
    examples:
      - variant: C1R_Advanced
        given:
          pSrc: [255, 10, 30, 255]
          oSrcSize: [4, 1]
          oSrcROI: [1, 0, 2, 1]
          oDstROI: [0, 0, 1, 1]
          nXFactor: 0.5
          nYFactor: 1
          pBuffer: [0, 0, 0, 0]
          eInterpolationMode: NPPI_INTER_LANCZOS3_ADVANCED
        expect: {pDst: 20}
    differences:
      - {npp: Refuses a source ROI of one row or column., ours: Works., when: thin-source, tolerance: npp-is-wrong}
      - npp: Ignores the source ROI's origin, and reads on past its right edge.
        ours: Resizes the ROI.
        when: part-of-source
        tolerance: npp-is-wrong

  - op: ResizeAdvancedGetBufferHostSize
    doc: Bytes of scratch memory that nppiResizeSqrPixel_8u_C1R_Advanced needs.
    formula: "`4 · oSrcROI.height · oDstROI.width`"
    name: nppi{op}_8u_C1R
    form:
      oSrcROI: {role: value, type: NppiSize}
      oDstROI: {role: value, type: NppiSize}
      hpBufferSize: {role: output, type: int}
      eInterpolationMode: {role: value, type: int}
    kernel: {host: antialias_scratch}

conventions:
  shifted_antialiasing:
    doc: The antialiasing resize samples half a source pixel earlier than in libpixmill.
    functions: nppiResizeSqrPixel_8u_C1R_Advanced
    editions: "13.2"
