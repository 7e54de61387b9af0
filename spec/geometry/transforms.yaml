# Host functions that work out the geometry of Rotate, the warps and tiled Resize.
format: 1
header: nppi_geometry_transforms

forms:
  to-quad:
    oSrcROI: &rect {role: value, type: NppiRect}
    aQuad: {role: output, type: double, shape: [4, 2]}
  to-bound:
    oSrcROI: *rect
    aBound: {role: output, type: double, shape: [2, 2]}
  from-quad:
    oSrcROI: *rect
    aQuad: {role: value, type: double, shape: [4, 2]}

ops:
  - op: GetAffineQuad
    doc: Where an affine map takes the corners of an ROI.
    formula: &corners The corners are the centres of the corner pixels, clockwise from the top left.
    name: nppi{op}
    form: [to-quad, affine]
    kernel: {host: matrix_quad, of: 2}

  - op: GetPerspectiveQuad
    doc: Where a perspective map takes the corners of an ROI.
    formula: *corners
    name: nppi{op}
    form: [to-quad, perspective]
    kernel: {host: matrix_quad, of: 3}

  - op: GetRotateQuad
    doc: Where Rotate takes the corners of an ROI.
    formula: *corners
    name: nppi{op}
    form: [to-quad, rotation]
    kernel: {host: rotation_quad}

  - op: GetAffineBound
    doc: The least and greatest coordinates of GetAffineQuad's result.
    name: nppi{op}
    form: [to-bound, affine]
    kernel: {host: matrix_bound, of: 2}

  - op: GetPerspectiveBound
    doc: The least and greatest coordinates of GetPerspectiveQuad's result.
    name: nppi{op}
    form: [to-bound, perspective]
    kernel: {host: matrix_bound, of: 3}

  - op: GetRotateBound
    doc: The least and greatest coordinates of GetRotateQuad's result.
    name: nppi{op}
    form: [to-bound, rotation]
    kernel: {host: rotation_bound}

  - op: GetAffineTransform
    doc: The affine map that takes three corners of an ROI to a quadrangle's first three vertices.
    formula: &far-corners The ROI's far corners lie at `x + width` and `y + height`, one past its last pixels.
    name: nppi{op}
    form: [from-quad, {aCoeffs: {role: output, type: double, shape: [2, 3]}}]
    kernel: {host: matrix_to_quad, of: 2}
    differences:
      - npp: The vertical shift is wrong unless the ROI's `x` equals its `y`.
        ours: The map takes the corners to the vertices.
      - &flat-quad
        npp: With three vertices in a line, writes a singular matrix or NaN.
        ours: NPP_COEFFICIENT_ERROR, with nothing written.

  - op: GetPerspectiveTransform
    doc: The perspective map that takes the corners of an ROI to a quadrangle.
    formula: *far-corners
    name: nppi{op}
    form: [from-quad, {aCoeffs: {role: output, type: double, shape: [3, 3]}}]
    kernel: {host: matrix_to_quad, of: 3}
    differences: *flat-quad

  - op: GetResizeTiledSourceOffset
    doc: The source offset for the tile of a Resize that starts at the destination ROI's origin.
    formula: "`x = dst.x · src.width / dst.width`, and likewise `y`."
    rounding: In float, truncated.
    name: nppi{op}
    form: {oSrcRectROI: *rect, oDstRectROI: *rect, pNewSrcRectOffset: {role: output, type: NppiPoint}}
    kernel: {host: tiled_source_offset}
