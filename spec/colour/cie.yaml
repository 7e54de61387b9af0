format: 1
header: nppi_color_conversion
family: colour

ops:
  - op: RGBToXYZ
    doc: RGB with the BT.709 primaries to CIE XYZ under D65, scaled to 255. No gamma is undone.
    formula: >
      `X = 0.412453 R + 0.35758 G + 0.180423 B`, `Y = 0.212671 R + 0.71516 G + 0.072169 B`,
      `Z = 0.019334 R + 0.119193 G + 0.950227 B`.
    rounding: &rounding In float, then truncated and saturated.
    form: unary
    kernel: {skeleton: pixels, op: RgbToXyz, over: &images [source, destination]}
    depth: 8u
    variants: &packed
      - {layout: [C3, AC4]}
    examples:
      - {variant: 8u_C3R, given: {pSrc: [255, 0, 0]}, expect: {pDst: [105, 54, 4]}}

  - op: XYZToRGB
    doc: The inverse of RGBToXYZ.
    formula: >
      `R = 3.240479 X − 1.53715 Y − 0.498535 Z`, `G = −0.969256 X + 1.875991 Y + 0.041556 Z`,
      `B = 0.055648 X − 0.204043 Y + 1.057311 Z`.
    rounding: *rounding
    form: unary
    kernel: {skeleton: pixels, op: XyzToRgb, over: *images}
    depth: 8u
    variants: *packed

  - op: RGBToLUV
    doc: RGB to CIE L*u*v* under D65. No gamma is undone.
    formula: L* from 0 to 100, u* from −134 to 220 and v* from −140 to 122 are each scaled to 255.
    rounding: *rounding
    tolerance: one-unit
    form: unary
    kernel: {skeleton: pixels, op: RgbToLuv, over: *images}
    depth: 8u
    variants: *packed

  - op: LUVToRGB
    doc: The inverse of RGBToLUV.
    formula: To XYZ, with Y linear in L* below 8, and then as XYZToRGB.
    rounding: *rounding
    tolerance: one-unit
    form: unary
    kernel: {skeleton: pixels, op: LuvToRgb, over: *images}
    depth: 8u
    variants: *packed

  - op: BGRToLab
    doc: BGR to CIE L*a*b* under D65, by cube roots all the way to black. No gamma is undone.
    formula: L* from 0 to 100 is scaled to 255, and 128 is added to a* and b*.
    rounding: *rounding
    tolerance: one-unit
    form: unary
    kernel: {skeleton: pixels, op: RgbToLab, over: *images}
    depth: 8u
    variants:
      - {from: BGR, layout: C3}

  - op: LabToBGR
    doc: The inverse of BGRToLab.
    formula: To XYZ by cubes, and then as XYZToRGB.
    rounding: *rounding
    tolerance: one-unit
    form: unary
    kernel: {skeleton: pixels, op: LabToRgb, over: *images}
    depth: 8u
    variants:
      - {to: BGR, layout: C3}

  - op: RGBToYCC
    doc: RGB to Kodak's PhotoYCC.
    formula: >
      With `y = 0.299 R + 0.587 G + 0.114 B`: `Y = y / 1.402`, `C1 = 111.4 (B − y) / 255 + 156`,
      `C2 = 135.64 (R − y) / 255 + 137`.
    rounding: *rounding
    form: unary
    kernel: {skeleton: pixels, op: RgbToYcc, over: *images}
    depth: 8u
    variants: *packed

  - op: YCCToRGB
    doc: Kodak's PhotoYCC to RGB.
    formula: >
      With `y = 1.3584 Y`, `c1 = 2.2179 (C1 − 156)` and `c2 = 1.8215 (C2 − 137)`: `R = y + c2`,
      `G = y − 0.194 c1 − 0.509 c2`, `B = y + c1`.
    rounding: *rounding
    form: unary
    kernel: {skeleton: pixels, op: YccToRgb, over: *images}
    depth: 8u
    variants: *packed
