format: 1
header: nppi_morphological_operations
channels_alike: true
family: extremum

forms:
  flat_mask:
    pMask: {role: table, type: 8u, holds: mask, sized_by: oMaskSize}

ops:
  - op: Dilate
    doc: The greatest pixel under a mask.
    formula: &greatest >
      `dst(x, y) = max src(x + j − anchor.x, y + i − anchor.y)` wherever `mask[i][j] ≠ 0`. The mask
      is not turned round.
    rounding: &floats >
      Exact. A NaN takes no part, and -0 is less than 0. The search starts from the type's far
      finite end, which a mask of zeros therefore gives.
    footprint: [window, oMaskSize, oAnchor]
    form: &masked [unary, flat_mask, rank_window]
    kernel: &min-max {job: MinMaxJob, op: Morphology, of: src, in: min_max}
    with: dilation
    variants: &variants
      - &usual {depth: [8u, 16u, 32f], layout: [C1, C3, C4, AC4]}
    examples:
      - variant: 8u_C1R
        given: &gap {pSrc: [1, 9, 3, 4, 2], oSizeROI: [3, 1], pMask: [1, 0, 7], oMaskSize: [3, 1], oAnchor: [0, 0]}
        expect: {pDst: [3, 9, 3]}
    differences: &masked-differences
      - &zeros
        variants: 32f_*
        npp: Of 0 and -0, keeps either.
        ours: Takes -0 as the lesser.
        when: extremes
        tolerance: either-zero
      - npp: >
          Takes the footprint to be that of a square mask with a centred anchor. With any other it
          repeats pixels at the ROI's rim, or gives -11.
        ours: Reads the mask's own footprint.
        when: [off-centre, oblong]
        tolerance: npp-is-wrong
      - &lax-window
        npp: Accepts an empty mask, or an anchor outside it.
        ours: Gives -6 for the mask and -34 for the anchor.
    benchmarks:
      - &5x5 {oMaskSize: [5, 5]}
      - &disc {oMaskSize: [5, 5], pMask: [0, 1, 1, 1, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 1, 1, 1, 0]}
      - {oMaskSize: [3, 3]}
      - {variant: 8u_C1R, oMaskSize: [7, 7]}
      - {variant: 8u_C1R, oMaskSize: [9, 9]}
      - {variant: 8u_C1R, oMaskSize: [11, 11]}
      - {variant: 8u_C1R, oMaskSize: [15, 15]}
      - {variant: 8u_C1R, oMaskSize: [21, 21]}
      - {variant: 8u_C1R, oMaskSize: [31, 31]}

  - op: DilateBorder
    doc: The greatest pixel under a mask, with a border.
    python: {takes_bool: true}
    formula: *greatest
    rounding: *floats
    footprint: [window, oMaskSize, oAnchor]
    form: &bordered [bordered_source, filtered, flat_mask, rank_window, border_type]
    kernel: *min-max
    with: dilation
    variants: *variants
    examples:
      - variant: 8u_C1R
        given: &mirrored
          pSrc: [1, 9, 3, 4]
          oSrcSize: [4, 1]
          oSrcOffset: [0, 0]
          pMask: [1, 0, 1]
          oMaskSize: [3, 1]
          oAnchor: [1, 0]
          eBorderType: NPP_BORDER_MIRROR
        expect: {pDst: [9, 3, 9, 3]}
    differences: &border-differences
      - *zeros
      - *lax-window
      - &replicates
        npp: Gives -9999 for every border but replicate.
        ours: Takes them all.
        when: other border
        tolerance: npp-crashes
    benchmarks: *5x5

  - op: Erode
    doc: The least pixel under a mask.
    formula: &least >
      `dst(x, y) = min src(x + j − anchor.x, y + i − anchor.y)` wherever `mask[i][j] ≠ 0`.
    rounding: *floats
    footprint: [window, oMaskSize, oAnchor]
    form: *masked
    kernel: *min-max
    with: erosion
    variants: *variants
    examples:
      - {variant: 8u_C1R, given: *gap, expect: {pDst: [1, 4, 2]}}
      - variant: 16u_C1R
        given: {pSrc: [1], pMask: [0], oMaskSize: [1, 1], oAnchor: [0, 0]}
        expect: {pDst: [65535]}
    differences: *masked-differences
    benchmarks: [*5x5, *disc]

  - op: ErodeBorder
    doc: The least pixel under a mask, with a border.
    python: {takes_bool: true}
    formula: *least
    rounding: *floats
    footprint: [window, oMaskSize, oAnchor]
    form: *bordered
    kernel: *min-max
    with: erosion
    variants: *variants
    examples:
      - {variant: 8u_C1R, given: *mirrored, expect: {pDst: [9, 1, 4, 3]}}
    differences: *border-differences
    benchmarks: *5x5

  - op: Dilate3x3
    doc: The greatest of each pixel and its eight neighbours.
    formula: &greatest-3x3 "`dst(x, y) = max src(x + j, y + i)` for `i` and `j` from -1 to 1."
    rounding: *floats
    footprint: 3
    form: unary
    kernel: *min-max
    with: dilation
    variants: &with-doubles [*usual, {depth: 64f, layout: C1}]
    differences: &zeros-3x3
      - variants: [32f_*, 64f_*]
        npp: Of 0 and -0, keeps either.
        ours: Takes -0 as the lesser.
        when: extremes
        tolerance: either-zero

  - op: Dilate3x3Border
    doc: The greatest of each pixel and its eight neighbours, with a border.
    python: {takes_bool: true}
    formula: *greatest-3x3
    rounding: *floats
    footprint: 3
    form: &bordered-3x3 [bordered_source, filtered, border_type]
    kernel: *min-max
    with: dilation
    variants: *variants
    examples:
      - variant: 32f_C1R
        given: &framed
          pSrc: [[-1, -2, -3, -4], [-5, -6, -7, -8], [-9, -8, -7, -6]]
          oSrcSize: [4, 3]
          oSrcOffset: [0, 0]
          eBorderType: NPP_BORDER_CONSTANT
        expect: {pDst: [[0, 0, 0, 0], [0, -1, -2, 0], [0, 0, 0, 0]]}
    differences: [*zeros, *replicates]

  - op: Erode3x3
    doc: The least of each pixel and its eight neighbours.
    formula: &least-3x3 "`dst(x, y) = min src(x + j, y + i)` for `i` and `j` from -1 to 1."
    rounding: *floats
    footprint: 3
    form: unary
    kernel: *min-max
    with: erosion
    variants: *with-doubles
    differences: *zeros-3x3

  - op: Erode3x3Border
    doc: The least of each pixel and its eight neighbours, with a border.
    python: {takes_bool: true}
    formula: *least-3x3
    rounding: *floats
    footprint: 3
    form: *bordered-3x3
    kernel: *min-max
    with: erosion
    variants: *variants
    examples:
      - {variant: 32f_C1R, given: *framed, expect: {pDst: [[-6, -7, -8, -8], [-9, -9, -8, -8], [-9, -9, -8, -8]]}}
    differences: [*zeros, *replicates]

  - op: GrayDilateBorder
    doc: The greatest sum of a pixel and the mask's height over it, with a border.
    formula: "`dst(x, y) = max (src(x + j − anchor.x, y + i − anchor.y) + mask[i][j])`"
    rounding: &raised Saturated, floats to their finite range. A NaN takes no part.
    footprint: [window, oMaskSize, oAnchor]
    form: &heights [bordered_source, filtered, {pMask: {role: table, type: height, holds: mask, sized_by: oMaskSize}}, rank_window, border_type]
    kernel: &raising {job: MinMaxJob, op: Morphology, of: [src, height], in: min_max}
    with: dilation
    variants: &grey
      - {depth: 8u, layout: C1, types: {height: 32s}}
      - {depth: 32f, layout: C1, types: {height: 32f}}
    examples:
      - variant: 8u_C1R
        given: &slope
          pSrc: [10, 250, 3]
          oSrcSize: [3, 1]
          oSrcOffset: [0, 0]
          pMask: [-5, 20]
          oMaskSize: [2, 1]
          oAnchor: [0, 0]
          eBorderType: NPP_BORDER_REPLICATE
        expect: {pDst: [255, 245, 23]}
    differences: *border-differences
    benchmarks: *5x5

  - op: GrayErodeBorder
    doc: The least sum of a pixel and the mask's height over it, with a border.
    formula: >
      `dst(x, y) = min (src(x + j − anchor.x, y + i − anchor.y) + mask[i][j])`. Heights are added
      here too, so negate them for the textbook's erosion.
    rounding: *raised
    footprint: [window, oMaskSize, oAnchor]
    form: *heights
    kernel: *raising
    with: erosion
    variants: *grey
    examples:
      - {variant: 8u_C1R, given: *slope, expect: {pDst: [5, 23, 0]}}
    differences: *border-differences
    benchmarks: *5x5

conventions:
  repeated_rim:
    doc: >
      Unless its mask is square and its anchor is in the middle, Dilate or Erode reads only part of the
      footprint around the ROI, and repeats pixels past that. With the anchor (0, 0) of a square it
      reads the ROI alone. libpixmill reads the whole footprint.
    functions: [nppiDilate_*, nppiErode_*]
    editions: ["12.0", "12.4", "13.0", "13.2"]
    lifts: off-centre
    differences:
      - npp: With a mask that is wider than it is high, can repeat rows inside the ROI, or give -11.
        ours: Repeats no pixel of the ROI.
        when: oblong
        tolerance: npp-is-wrong
