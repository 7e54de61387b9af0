format: 1
header: nppi_statistics_functions
family: reduction
size_query: "{stem}GetBufferHostSize_{suffix}"

forms:
  one_mean:
    pMean: {role: result, type: 64f}
  one_deviation:
    pStdDev: {role: result, type: 64f}

ops:
  - op: Sum
    doc: Sum of the pixels, one result a channel.
    formula: "`sum[c] = Σ src[c]`"
    rounding: Integers are summed exactly, and floats in double.
    tolerance: double-sum
    kernel: &sum {skeleton: reduce, op: SumOfValues, of: src, in: measures}
    variants:
      - depth: [8u, 16u, 16s, 32f]
        layout: [C1, C3, C4, AC4]
        form: [one_image, device_buffer, {aSum: {role: result, type: 64f, each: channel}}]
      - depth: 8u64s
        layout: [C1, C4]
        form: [one_image, device_buffer, {aSum: {role: result, each: channel}}]
    examples:
      - {variant: 8u_C3R, given: {pSrc: [255, 1, 0, 255, 2, 0]}, expect: {aSum: [510, 3, 0]}}
      - {variant: 32f_C1R, given: {pSrc: [16777216, 1, 1, 1]}, expect: {aSum: 16777219}}
    differences:
      - &in-float
        variants: [32f_C1R, 32f_C3R, 32f_C4R, 32f_AC4R]
        npp: Sums each row in float.
        ours: Sums in double.
        tolerance: summed-in-float

  - op: Mean
    doc: Mean of the pixels, one result a channel.
    formula: "`mean[c] = Σ src[c] / n`, over the n pixels that any mask keeps; 0 if it keeps none."
    rounding: As Sum, and then one division in double.
    tolerance: double-sum
    with: as_mean
    kernel: &moments {skeleton: reduce, op: MeanAndDeviation, of: src, in: moments}
    variants:
      - depth: [8u, 16u, 16s, 32f]
        layout: [C1, C3, C4, AC4]
        form: [one_image, device_buffer, {aMean: {role: result, type: 64f, each: channel}}]
        kernel: *sum
      - {depth: &depths [8u, 8s, 16u, 32f], layout: C1, name: "nppi{op}_{depth}_C1MR", form: [one_masked, device_buffer, one_mean]}
      - {depth: *depths, layout: C3, name: "nppi{op}_{depth}_C3CMR", form: [one_masked, channel_of_interest, device_buffer, one_mean]}
    examples:
      - {variant: 16s_AC4R, given: {pSrc: [-3, 1, 0, 99, 0, 2, 0, 99]}, expect: {aMean: [-1.5, 1.5, 0]}}
      - {variant: 8u_C1MR, given: {pSrc: [10, 99, 21], pMask: [1, 0, 255]}, expect: {pMean: 15.5}}
      - {variant: 32f_C1MR, given: {pSrc: [NAN, 3], pMask: [0, 7]}, expect: {pMean: 3}}
    differences:
      - *in-float
      - {variants: "*C3CMR", npp: Takes any channel of interest., ours: "Refuses all but 1, 2 and 3."}

  - op: Mean_StdDev
    doc: Mean and standard deviation of the pixels of one channel.
    formula: "`deviation = sqrt(Σ (src − mean)² / n)`, over the n pixels that any mask keeps; both are 0 if it keeps none."
    rounding: >-
      Integers' sums are exact. Floats are summed in double as distances from one of the pixels, so a large mean
      does not swamp a small spread.
    tolerance: double-deviation
    depth: *depths
    kernel: *moments
    variants:
      - {layout: C1, form: [one_image, device_buffer, one_mean, one_deviation]}
      - {layout: C1, name: "nppi{op}_{depth}_C1MR", form: [one_masked, device_buffer, one_mean, one_deviation]}
      - {layout: C3, name: "nppi{op}_{depth}_C3CR", form: [one_image, channel_of_interest, device_buffer, one_mean, one_deviation]}
      - {layout: C3, name: "nppi{op}_{depth}_C3CMR", form: [one_masked, channel_of_interest, device_buffer, one_mean, one_deviation]}
    examples:
      - {variant: 8u_C1R, given: {pSrc: [2, 4, 4, 4, 5, 5, 7, 9]}, expect: {pMean: 5, pStdDev: 2}}
      - {variant: 8s_C3CR, given: {pSrc: [0, 0, -7, 0, 0, 1], nCOI: 3}, expect: {pMean: -3, pStdDev: 4}}
      - {variant: 32f_C1R, given: {pSrc: [16777214, 16777215]}, expect: {pMean: 16777214.5, pStdDev: 0.5}}
      - {variant: 16u_C1MR, given: {pSrc: [5, 6], pMask: [0, 0]}, expect: {pMean: 0, pStdDev: 0}}
    differences:
      - {variants: 32f_C1R, npp: Sums each row in float., ours: Sums in double., tolerance: summed-in-float}
      - variants: 16u_*
        when: ties
        npp: "Loses digits where the mean is large and the spread small: 2e-6 of a deviation of 0.25 about 55,000."
        ours: Rounds only in the last division and root.
        tolerance: npp-is-wrong
