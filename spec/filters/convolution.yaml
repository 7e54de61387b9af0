format: 1
header: nppi_filtering_functions
family: convolution

forms:
  mask_taps:
    pKernel: {role: table, type: tap, sized_by: oKernelSize}
    oKernelSize: {role: value, type: NppiSize, refuse: {NPP_OUT_OFF_RANGE_ERROR: [[0, 3], [3, -1]]}}
    oAnchor:
      role: value
      type: NppiPoint
      refuse: {NPP_OUT_OFF_RANGE_ERROR: [[-1, 0], [0, 99]]}
      python: {default: null, from: [centre, oKernelSize]}
  divisor:
    nDivisor: {role: value, type: 32s, refuse: {NPP_DIVISOR_ERROR: [0]}, python: {default: 1}}

tolerances:
  half-sum:
    doc: Within 1e-3 of the image's largest magnitude, which is a unit in its last place as a 16f.
    relative: 1e-3

ops:
  - op: Filter
    doc: Convolution with a mask of any size; integer taps come with a divisor.
    formula: >
      `dst(x, y) = Σ K[i][j] · src(x + anchor.x − j, y + anchor.y − i) / divisor`.
    rounding: >
      Integer sums are exact; the sum becomes a float, is multiplied by the float `1 / divisor`, and
      is truncated toward zero and saturated. Float sums use one fused multiply-add a tap, in the
      source's row order.
    footprint: [mask, oKernelSize, oAnchor]
    form: [unary, mask_taps]
    kernel: &convolve {skeleton: stencil, op: Convolve, of: [src, dst]}
    variants:
      - depth: [8u, 16u, 16s]
        layout: [C1, C3, C4, AC4]
        types: {tap: 32s}
        form: [unary, mask_taps, divisor]
      - {depth: 32f, layout: [C1, C2, C3, C4, AC4], types: {tap: 32f}}
      - {depth: 64f, layout: C1, types: {tap: 64f}}
    examples:
      - variant: 16s_C1R
        given:
          pSrc: [10, 20, -41, 32767, 32767]
          oSizeROI: [4, 1]
          pKernel: [2, 1]
          oKernelSize: [2, 1]
          oAnchor: [1, 0]
          nDivisor: 2
        expect: {pDst: [25, -31, 32746, 32767]}
    differences:
      - variants: 32f_C1R
        npp: With a 3×3 or 5×5 mask, repeats the ROI's edge pixels, unlike every other variant and size.
        ours: Reads the source around the ROI.
        when: [oKernelSize=3x3, oKernelSize=5x5]
        tolerance: npp-is-wrong
      - variants: 64f_C1R
        npp: Adds the taps in the mask's row order.
        ours: Adds them in the source's row order.
        tolerance: double-sum
      - variants: 64f_C1R
        npp: An infinite sum becomes the largest finite double, unlike in 32f.
        ours: It stays infinite.
        when: extremes
        tolerance: npp-is-wrong
      - &wide-sums
        variants: [8u_*, 16u_*, 16s_*]
        npp: A sum past 32 bits wraps round.
        ours: The sum is exact.
        when: huge taps
        tolerance: npp-is-wrong
      - &lax-mask
        npp: Accepts a mask of width 0 or a negative anchor, and gives -11 for an empty ROI.
        ours: Gives -11 for the first two; an empty ROI succeeds.
    benchmarks: &masks
      - {oKernelSize: [5, 5]}
      - {oKernelSize: [3, 3]}
      - {oKernelSize: [7, 7]}
      - {oKernelSize: [15, 15]}
      - {oKernelSize: [4, 4]}
      - {oKernelSize: [9, 3]}
      - {oKernelSize: [31, 31]}

  - op: Filter32f
    doc: Convolution of integer or 16f pixels with a mask of float taps.
    formula: >
      `dst(x, y) = Σ K[i][j] · src(x + anchor.x − j, y + anchor.y − i)`.
    rounding: >
      One float fused multiply-add a tap, in the source's row order; then truncated toward zero and
      saturated, and NaN gives 0. 16f rounds to nearest.
    footprint: [mask, oKernelSize, oAnchor]
    form: [unary, mask_taps]
    types: {tap: 32f}
    kernel: *convolve
    variants: &float-tap-variants
      - {depth: [8u, 8s], layout: [C1, C2, C3, C4, AC4]}
      - {depth: [16u, 16s, 32s, 8u16s, 8s16s], layout: [C1, C3, C4, AC4]}
      - {depth: 16f, layout: [C1, C3, C4]}
    examples:
      - variant: 8u_C1R
        given:
          pSrc: [[7, 200, 100], [8, 255, 0]]
          oSizeROI: [3, 1]
          pKernel: [1.75, -0.5]
          oKernelSize: [1, 2]
          oAnchor: [0, 1]
        expect: {pDst: [10, 255, 0]}
    differences:
      - &wrong-five
        variants: [8u16s_C1R, 8s16s_C1R]
        npp: With a 5×5 mask, nearly every pixel contradicts the formula.
        ours: Follows the formula.
        when: oKernelSize=5x5
        tolerance: npp-is-wrong
      - &other-order
        variants: ["8*_C1R", "8?_C3R", "16[us]_C1R", "16[us]_C3R"]
        npp: Adds the taps of a 3×3 or 5×5 mask in an order that depends on the variant.
        ours: Uses the order of every other size and variant.
        when: [oKernelSize=3x3, oKernelSize=5x5]
        tolerance: one-unit
      - &other-order-16f
        variants: [16f_C1R, 16f_C3R]
        npp: Adds the taps of a 3×3 or 5×5 mask in another order.
        ours: Uses the order of every other size and variant.
        when: [oKernelSize=3x3, oKernelSize=5x5]
        tolerance: half-sum
      - *lax-mask
    benchmarks: *masks

  - op: FilterBorder
    doc: Filter, with a border past the image's edges.
    formula: As Filter.
    rounding: As Filter.
    footprint: [mask, oKernelSize, oAnchor]
    form: &bordered [bordered_source, filtered, mask_taps, border_type]
    kernel: *convolve
    variants:
      - depth: [8u, 16u, 16s]
        layout: [C1, C3, C4, AC4]
        types: {tap: 32s}
        form: [bordered_source, filtered, mask_taps, divisor, border_type]
      - {depth: 32f, layout: [C1, C2, C3, C4, AC4], types: {tap: 32f}}
    examples:
      - variant: 8u_C1R
        given:
          pSrc: [10, 20, 30]
          oSrcSize: [3, 1]
          oSrcOffset: [0, 0]
          pKernel: [1, 0, 0]
          oKernelSize: [3, 1]
          oAnchor: [2, 0]
          nDivisor: 1
          eBorderType: NPP_BORDER_REPLICATE
        expect: {pDst: [30, 30, 30]}
      - variant: 8u_C1R
        given: {pSrc: [10, 20, 30], oSrcSize: [3, 1], oSrcOffset: [0, 0], pKernel: [1, 0, 0],
                oKernelSize: [3, 1], oAnchor: [2, 0], nDivisor: 1, eBorderType: NPP_BORDER_MIRROR}
        expect: {pDst: [30, 20, 10]}
      - variant: 8u_C1R
        given: {pSrc: [10, 20, 30], oSrcSize: [3, 1], oSrcOffset: [0, 0], pKernel: [1, 0, 0],
                oKernelSize: [3, 1], oAnchor: [2, 0], nDivisor: 1, eBorderType: NPP_BORDER_WRAP}
        expect: {pDst: [30, 10, 20]}
      - variant: 8u_C1R
        given: {pSrc: [10, 20, 30], oSrcSize: [3, 1], oSrcOffset: [0, 0], pKernel: [1, 0, 0],
                oKernelSize: [3, 1], oAnchor: [2, 0], nDivisor: 1, eBorderType: NPP_BORDER_CONSTANT}
        expect: {pDst: [30, 0, 0]}
    differences:
      - variants: 32f_C1R
        npp: Adds the taps of a 3×3 or 5×5 mask in another order.
        ours: Uses the order of every other size and variant.
        when: [oKernelSize=3x3, oKernelSize=5x5]
        tolerance: float-sum
      - *wide-sums
      - &any-anchor
        npp: Accepts an anchor outside the mask.
        ours: Gives -11.
    benchmarks: &common-masks
      - {oKernelSize: [5, 5]}
      - {oKernelSize: [3, 3]}
      - {oKernelSize: [15, 15]}

  - op: FilterBorder32f
    doc: Filter32f, with a border past the image's edges.
    formula: As Filter32f.
    rounding: As Filter32f.
    footprint: [mask, oKernelSize, oAnchor]
    form: *bordered
    types: {tap: 32f}
    kernel: *convolve
    variants: *float-tap-variants
    examples:
      - variant: 16s_C1R
        given: {pSrc: [-10, 21], oSrcSize: [2, 1], oSrcOffset: [0, 0], pKernel: [0.5, 0.25],
                oKernelSize: [2, 1], oAnchor: [1, 0], eBorderType: NPP_BORDER_REPLICATE}
        expect: {pDst: [8, 15]}
    differences: [*wrong-five, *other-order, *other-order-16f, *any-anchor]
    benchmarks: *common-masks

conventions:
  small_masks_stop_at_roi:
    doc: A 3×3 or 5×5 mask repeats the ROI's edge, and reads nothing outside it. libpixmill reads the source around the ROI.
    functions: nppiFilter_32f_C1R
    editions: ["12.0", "12.4", "13.0", "13.2"]
    lifts: oKernelSize=3x3
    differences:
      - npp: Adds the taps of a 3×3 or 5×5 mask in another order.
        ours: Uses the order of every other size and variant.
        when: [oKernelSize=3x3, oKernelSize=5x5]
        tolerance: float-sum
