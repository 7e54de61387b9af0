format: 1
header: nppi_color_conversion
family: colour-cube

ops:
  - op: LUT_Trilinear
    doc: Maps colours through a cube of values, interpolated linearly along each axis. C4 copies alpha.
    formula: >
      pValues holds four bytes, R, G, B and one unused, for each combination of levels, with red's
      changing fastest. The levels are in host memory: 2 to 256 for each axis, rising strictly. Below
      the first level the first cell is extended; above the last, the last level's value holds.
    rounding: In float, then to nearest and saturated.
    tolerance: one-unit
    form:
      - unary
      - pValues: {role: table, type: 32u, const: false}
        pLevels: {role: host_table, layout: C3, each: channel, const: false}
        aLevels:
          role: value
          type: int
          layout: C3
          each: channel
          const: false
          refuse: {NPP_LUT_NUMBER_OF_LEVELS_ERROR: [1, 257]}
    kernel: {skeleton: pixels, op: ColourCube, over: [source, destination]}
    depth: 8u
    variants:
      - {layout: C4}
      - {layout: AC4, place: [out, in]}
    examples:
      - variant: 8u_C4R
        given:
          pSrc: [50, 0, 0, 9, 200, 25, 100, 9]
          pValues: [0, 100, 25600, 25700, 6553600, 6553700, 6579200, 6579300]
          pLevels: [[0, 100], [0, 100], [0, 200]]
          aLevels: [2, 2, 2]
        expect: {pDst: [50, 0, 0, 9, 100, 25, 50, 9]}
