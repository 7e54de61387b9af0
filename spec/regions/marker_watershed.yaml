format: 1
family: marker-watershed

ops:
  - op: Watershed
    doc: Floods an image from markers, and gives each pixel the label of the marker that reaches it first.
    formula: >
      Markers are the nonzero labels. The lowest flooded pixel next gives its label to those of its
      neighbours that have none. Of equal values, the one nearer a marker counts as lower, and then the
      earlier. A pixel where the mask is 0, or that no marker reaches, gets 0.
    python: false
    name: pixmill{op}_{depth}_{layout}R
    form:
      - pSrc: source
        pMarkers: {role: source, type: 32u}
        pMask: {role: source, type: 8u, optional: true}
        pDst: destination
        oSizeROI: {role: roi, refuse: {NPP_SIZE_ERROR: [[1, 32768]]}}
      - connectivity
      - pBuffer: scratch
    kernel: {job: Passes, op: MarkerWatershed, of: src}
    size_query: pixmill{op}GetBufferSize_{depth}_{layout}R
    variants:
      - {depth: [8u32u, 16u32u, 32f32u], layout: C1}
    examples:
      - given:
          pSrc: [1, 5, 2, 7, 3, 4, 0, 2]
          pMarkers: [8, 0, 0, 0, 0, 9, 0, 0]
          pMask: [1, 1, 1, 1, 1, 1, 0, 1]
          eNorm: nppiNormL1
        expect: {pDst: [8, 8, 8, 9, 9, 9, 0, 0]}
