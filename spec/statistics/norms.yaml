# Three norms each of an image, of the difference of two, and of that difference relative to the second.
format: 1
header: nppi_statistics_functions
family: reduction
size_query: "{stem}GetBufferHostSize_{suffix}"

forms:
  channel_norms:
    aNorm: {role: result, type: 64f, each: channel}
    pDeviceBuffer: scratch
  one_norm:
    pNorm: {role: result, type: 64f}
    pDeviceBuffer: scratch

ops:
  - op: Norm_Inf
    doc: Largest magnitude, one result a channel.
    formula: "`max abs(src[c])`, over the pixels that any mask keeps. NaN does not count."
    rounding: Exact.
    kernel: {skeleton: reduce, op: PeakOfDistances, of: src, in: measures}
    variants:
      - &plain {depth: &depths [8u, 16u, 16s, 32f], layout: &layouts [C1, C3, C4, AC4], form: [one_image, channel_norms]}
      - {depth: 32s, layout: C1, form: [one_image, channel_norms]}
      - &masked {depth: &masked-depths [8u, 8s, 16u, 32f], layout: C1, name: "nppi{op}_{depth}_C1MR", form: [one_masked, one_norm]}
      - &channel {depth: *masked-depths, layout: C3, name: "nppi{op}_{depth}_C3CMR", form: [one_masked, channel_of_interest, one_norm]}
    examples:
      - {variant: 16s_C1R, given: {pSrc: [5, -32768]}, expect: {aNorm: 32768}}
      - {variant: 32f_C1R, given: {pSrc: [NAN, -2, 1]}, expect: {aNorm: 2}}
    differences:
      - &read-as-unsigned {variants: 16s_AC4R, npp: Reads the pixels as unsigned., ours: Reads them as signed., tolerance: npp-is-wrong}

  - op: Norm_L1
    doc: Sum of magnitudes, one result a channel.
    formula: "`Σ abs(src[c])`, over the pixels that any mask keeps."
    rounding: &summed Integers are summed exactly, and floats in double.
    tolerance: double-sum
    kernel: {skeleton: reduce, op: SumOfDistances, of: src, in: measures}
    variants: [*plain, *masked, *channel]
    examples:
      - {variant: 8s_C3CMR, given: {pSrc: [9, -3, 9, 9, 50, 9, 9, 4, 9], pMask: [1, 0, 1], nCOI: 2}, expect: {pNorm: 7}}
    differences:
      - &any-channel {variants: "*C3CMR", npp: Takes any channel of interest., ours: "Refuses all but 1, 2 and 3."}

  - op: Norm_L2
    doc: Root of the sum of squares, one result a channel.
    formula: "`sqrt(Σ src[c]²)`, over the pixels that any mask keeps."
    rounding: *summed
    tolerance: double-sum
    kernel: {skeleton: reduce, op: SumOfSquares, of: src, in: measures}
    with: as_root
    variants: [*plain, *masked, *channel]
    examples:
      - {variant: 8u_C1R, given: {pSrc: [3, 4]}, expect: {aNorm: 5}}

  - op: NormDiff_Inf
    doc: Largest absolute difference of two images, one result a channel.
    formula: "`max abs(src1[c] − src2[c])`, over the pixels that any mask keeps. NaN does not count."
    rounding: Exact for integers. Floats are subtracted in double.
    kernel: {skeleton: reduce, op: PeakOfDistances, of: [src, src], in: measures}
    variants: &pairs
      - {depth: *depths, layout: *layouts, form: [pair, channel_norms]}
      - {depth: *masked-depths, layout: C1, name: "nppi{op}_{depth}_C1MR", form: [masked_pair, one_norm]}
      - {depth: *masked-depths, layout: C3, name: "nppi{op}_{depth}_C3CMR", form: [masked_pair, channel_of_interest, one_norm]}
    examples:
      - {variant: 8u_C1R, given: &pixels {pSrc1: [9, 4], pSrc2: [6, 8]}, expect: {aNorm: 4}}
    differences:
      - &in-float {variants: [32f_C1MR, 32f_C3CMR], npp: Subtracts in float., ours: Subtracts in double., tolerance: summed-in-float}
      - &nothing-counts
        when: nothing-counts
        npp: Gives a huge number, mostly negative, if the mask keeps nothing or every difference is NaN.
        ours: Gives 0.
        tolerance: npp-is-wrong
      - *any-channel

  - op: NormDiff_L1
    doc: Sum of the absolute differences of two images, one result a channel.
    formula: "`Σ abs(src1[c] − src2[c])`, over the pixels that any mask keeps."
    rounding: *summed
    tolerance: double-sum
    kernel: {skeleton: reduce, op: SumOfDistances, of: [src, src], in: measures}
    variants: *pairs
    examples:
      - {variant: 8u_C1R, given: *pixels, expect: {aNorm: 7}}
    differences: [*in-float, *any-channel]

  - op: NormDiff_L2
    doc: Root of the summed squared differences of two images, one result a channel.
    formula: "`sqrt(Σ (src1[c] − src2[c])²)`, over the pixels that any mask keeps."
    rounding: *summed
    tolerance: double-sum
    kernel: {skeleton: reduce, op: SumOfSquares, of: [src, src], in: measures}
    with: as_root
    variants: *pairs
    examples:
      - {variant: 8u_C1R, given: *pixels, expect: {aNorm: 5}}
    differences: [*in-float, *any-channel]

  - op: NormRel_Inf
    doc: NormDiff_Inf over the second image's Norm_Inf.
    formula: &relative "`norm(src1 − src2) / norm(src2)`. Zero over anything is 0, and more over zero is the depth's largest value."
    rounding: &divided As the two norms, and then one division in double.
    kernel: {skeleton: reduce, op: RelativeNormInf, of: src, in: measures}
    variants: *pairs
    examples:
      - {variant: 8u_C1R, given: *pixels, expect: {aNorm: 0.5}}
      - {variant: 8u_C1R, given: {pSrc1: [9], pSrc2: [0]}, expect: {aNorm: 255}}
    differences:
      - *in-float
      - *read-as-unsigned
      - *nothing-counts
      - variants: [8u_C1R, 8u_C1MR]
        when: second-is-zero
        npp: Gives the difference's norm if the second image is all zeros, unlike its other forms.
        ours: Gives 255.
        tolerance: npp-is-wrong

  - op: NormRel_L1
    doc: NormDiff_L1 over the second image's Norm_L1.
    formula: *relative
    rounding: *divided
    tolerance: double-sum
    kernel: {skeleton: reduce, op: RelativeNormL1, of: src, in: measures}
    variants: *pairs
    examples:
      - {variant: 8u_C1R, given: *pixels, expect: {aNorm: 0.5}}
    differences: [*in-float, *any-channel]

  - op: NormRel_L2
    doc: NormDiff_L2 over the second image's Norm_L2.
    formula: *relative
    rounding: *divided
    tolerance: double-sum
    kernel: {skeleton: reduce, op: RelativeNormL2, of: src, in: measures}
    with: as_root
    variants: *pairs
    examples:
      - {variant: 8u_C1R, given: *pixels, expect: {aNorm: 0.5}}
    differences: [*in-float]
