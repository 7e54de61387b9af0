# Colour models in floats, as scikit-image has them.
format: 1
header: pixmill
family: real-colour

ops:
  - op: SRGBToLab
    doc: sRGB to CIE L*a*b* under D65, as scikit-image's rgb2lab. L* runs from 0 to 100.
    formula: Bytes run to 255, and floats to 1. sRGB's curve is undone first, which NPP's BGRToLab does not do.
    rounding: &in-float In float.
    name: &name pixmill{op}_{depth}_{layout}R
    python: {name: srgb_to_lab}
    form: unary
    kernel: {skeleton: pixels, op: SrgbToLab, of: src, over: [source, destination]}
    variants:
      - {depth: [32f, 8u32f], layout: C3}

  - op: LabToSRGB
    doc: CIE L*a*b* under D65 to sRGB, as scikit-image's lab2rgb.
    formula: The inverse of SRGBToLab. Colours that sRGB lacks are clipped, one channel at a time.
    rounding: In float. Bytes round to nearest.
    name: *name
    python: {name: lab_to_srgb}
    form: unary
    kernel: {skeleton: pixels, op: LabToSrgb, of: dst, over: [source, destination]}
    variants:
      - {depth: [32f, 32f8u], layout: C3}

  - op: RGBToRealHSV
    doc: Float RGB to hue, saturation and value, as scikit-image's rgb2hsv.
    formula: "`V = max`, `S = (max − min) / max`. Hue runs from 0 to 1, starting at red. Grey has hue 0."
    rounding: *in-float
    name: pixmillRGBToHSV_{depth}_{layout}R
    form: unary
    kernel: {skeleton: pixels, op: RgbToRealHsv, over: [source, destination]}
    variants: &floats
      - {depth: 32f, layout: C3}
    examples:
      - {variant: 32f_C3R, given: {pSrc: [0.25, 1, 1, 0.5, 0.5, 0.5]}, expect: {pDst: [0.5, 0.75, 1, 0, 0, 0.5]}}

  - op: RealHSVToRGB
    doc: Float hue, saturation and value to RGB, as scikit-image's hsv2rgb.
    formula: The inverse of RGBToRealHSV. Hue wraps round.
    rounding: *in-float
    name: pixmillHSVToRGB_{depth}_{layout}R
    form: unary
    kernel: {skeleton: pixels, op: RealHsvToRgb, over: [source, destination]}
    variants: *floats
