format: 1
header: nppi_color_conversion
family: colour

ops:
  - op: RGBToHSV
    doc: RGB to hue, saturation and value, each from 0 to 255. Hue starts at red.
    formula: "`V = max`, `S = (max − min) / max`. Grey has hue 0."
    rounding: &rounding In float, then truncated.
    form: unary
    kernel: {skeleton: pixels, op: RgbToHsv, over: &images [source, destination]}
    depth: 8u
    variants: &packed
      - {layout: [C3, AC4]}
    examples:
      - {variant: 8u_C3R, given: {pSrc: [0, 255, 0, 9, 9, 9]}, expect: {pDst: [85, 255, 255, 0, 0, 9]}}

  - op: HSVToRGB
    doc: Hue, saturation and value to RGB.
    formula: The inverse of RGBToHSV. A hue of 255 is red again.
    rounding: *rounding
    form: unary
    kernel: {skeleton: pixels, op: HsvToRgb, over: *images}
    depth: 8u
    variants: *packed

  - op: RGBToHLS
    doc: RGB to hue, lightness and saturation, each from 0 to 255. Hue starts at red.
    formula: &alpha Where either image is planar, a fourth channel is copied.
    rounding: *rounding
    name: &name nppi{from}To{to}_8u_{layout}R
    form: unary
    kernel: {skeleton: pixels, op: RgbToHls, over: *images}
    depth: 8u
    variants:
      - {from: RGB, to: HLS, layout: [C3, AC4]}
      - {from: BGR, to: HLS, layout: [AC4, P3, C3P3, P3C3, AP4, AC4P4, AP4C4]}

  - op: HLSToRGB
    doc: Hue, lightness and saturation to RGB.
    formula: *alpha
    rounding: *rounding
    name: *name
    form: unary
    kernel: {skeleton: pixels, op: HlsToRgb, over: *images}
    depth: 8u
    variants:
      - {from: HLS, to: RGB, layout: [C3, AC4]}
      - {from: HLS, to: BGR, layout: [P3, C3P3, P3C3, AP4, AC4P4, AP4C4]}
