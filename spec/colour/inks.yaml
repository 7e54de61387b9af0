format: 1
header: nppi_color_conversion
family: colour

forms:
  from_inks:
    pSrc: {role: source, const: pixels}
    pDst: destination
    oSizeROI: roi

ops:
  - op: YCCKToCMYK_JPEG_601
    doc: JPEG's YCCK to CMYK.
    formula: YCbCr, BT.601 at full range, goes to RGB, and each result is taken from 255. K is copied.
    rounding: &rounding In float, then truncated and saturated.
    form: from_inks
    kernel: {skeleton: pixels, op: YcckToCmyk, over: [source, destination]}
    depth: 8u
    variants:
      - {layout: P4}

  - op: CMYKToRGB
    doc: CMYK to RGB with no colour profile. Despite the name, YCCK must be converted first.
    formula: "`R = (255 − C) (255 − K) / 255`, and likewise G from M and B from Y."
    rounding: *rounding
    name: nppiCMYKOrYCCKTo{to}_JPEG_8u_{layout}R
    form: from_inks
    kernel: {skeleton: pixels, op: CmykToRgb, over: [source, destination]}
    depth: 8u
    variants:
      - {to: [RGB, BGR], layout: [P4C3, P4P3]}
