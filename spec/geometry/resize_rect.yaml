format: 1
header: nppi_geometry_transforms

ops:
  - op: GetResizeRect
    doc: The rectangle that a source rectangle covers once scaled and shifted.
    formula: >
      `x = src.x · xFactor + xShift` and `width = src.width · xFactor`; likewise `y` and `height`.
      A result with no pixels is written, and gives NPP_RESIZE_NO_OPERATION_ERROR.
    rounding: To nearest, ties away from zero.
    name: nppi{op}
    form:
      oSrcROI: {role: value, type: NppiRect}
      pDstRect: {role: output, type: NppiRect}
      nXFactor: {role: value, type: double}
      nYFactor: {role: value, type: double}
      nXShift: {role: value, type: double}
      nYShift: {role: value, type: double}
      eInterpolation: {role: value, type: int, enum: NppiInterpolationMode}
    kernel: {host: resize_rect}
    differences:
      - npp: A rectangle that does not fit 32 bits is written with -2147483648 in it.
        ours: NPP_RESIZE_FACTOR_ERROR, with nothing written.
