format: 1
header: nppi_filtering_functions
family: convolution

forms:
  convolution:
    pSrc: {role: source, extent: [mask, oKernelSize, oAnchor]}
    pDst: destination
    oSizeROI: roi
    pKernel: {role: table, type: tap}
    oKernelSize: {role: value, type: NppiSize, refuse: {NPP_OUT_OFF_RANGE_ERROR: [[0, 3], [3, -1]]}}
    oAnchor: {role: value, type: NppiPoint, refuse: {NPP_OUT_OFF_RANGE_ERROR: [[-1, 0], [0, 99]]}}
  divisor:
    nDivisor: {role: value, type: 32s, refuse: {NPP_DIVISOR_ERROR: [0]}}

ops:
  - op: Filter
    doc: Convolution with a mask of any size; integer taps come with a divisor.
    formula: >
      `dst(x, y) = Σ K[i][j] · src(x + anchor.x − j, y + anchor.y − i) / divisor`. The source must
      hold that whole footprint around the ROI.
    rounding: >
      Integer sums are exact; the sum becomes a float, is multiplied by the float `1 / divisor`, and
      is truncated toward zero and saturated. Float sums use one fused multiply-add a tap, in the
      source's row order.
    form: convolution
    kernel: {skeleton: stencil, op: Convolve, of: [src, dst, tap, all_channels]}
    variants:
      - depth: [8u, 16u, 16s]
        layout: [C1, C3, C4, AC4]
        types: {tap: 32s}
        form: [convolution, divisor]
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
      - variants: [8u_*, 16u_*, 16s_*]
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
    doc: Convolution of integer pixels with a mask of float taps.
    formula: >
      `dst(x, y) = Σ K[i][j] · src(x + anchor.x − j, y + anchor.y − i)`. The source must hold that
      whole footprint around the ROI.
    rounding: >
      One float fused multiply-add a tap, in the source's row order; then truncated toward zero and
      saturated. NaN gives 0.
    form: convolution
    types: {tap: 32f}
    kernel: {skeleton: stencil, op: Convolve, of: [src, dst, tap, all_channels]}
    variants:
      - {depth: [8u, 8s], layout: [C1, C2, C3, C4, AC4]}
      - {depth: [16u, 16s, 32s, 8u16s, 8s16s], layout: [C1, C3, C4, AC4]}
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
      - variants: [8u16s_C1R, 8s16s_C1R]
        npp: With a 5×5 mask, nearly every pixel contradicts the formula.
        ours: Follows the formula.
        when: oKernelSize=5x5
        tolerance: npp-is-wrong
      - variants: ["8*_C1R", "8?_C3R", "16?_C1R", "16?_C3R"]
        npp: Adds the taps of a 3×3 or 5×5 mask in an order that depends on the variant.
        ours: Uses the order of every other size and variant.
        when: [oKernelSize=3x3, oKernelSize=5x5]
        tolerance: one-unit
      - *lax-mask
    benchmarks: *masks
