format: 1
header: nppi_statistics_functions
channels_alike: true
family: histogram

forms:
  histogram:
    pSrc: source
    oSizeROI: roi
    pHist: {role: result_table, type: 32s, each: channel, python: counts, sized_by: nLevels}
  level-count:
    nLevels:
      role: value
      type: int
      each: channel
      const: false
      refuse: {NPP_HISTOGRAM_NUMBER_OF_LEVELS_ERROR: [1, 0, -1]}
      python: {name: bins, default: 256, from: one_more}

ops:
  - op: EvenLevelsHost
    doc: The levels that HistogramEven uses, in host memory.
    formula: >
      With `q` and `r` the quotient and remainder of `(upper − lower) / (nLevels − 1)`,
      `level[k] = lower + k · q + min(k, r)`: the first `r` bins are one wider.
    name: nppi{op}_32s
    form:
      hpLevels: {role: output, type: 32s}
      nLevels: {role: value, type: int}
      nLowerLevel: {role: value, type: 32s}
      nUpperLevel: {role: value, type: 32s}
    kernel: {host: even_levels}
    differences:
      - {npp: An upper level below the lower gives levels that wrap round., ours: NPP_RANGE_ERROR.}

  - op: HistogramEven
    doc: Counts each channel's values in nLevels − 1 bins of nearly equal width.
    formula: >
      `hist[k]` is the number of pixels with `level[k] ≤ src < level[k + 1]`, for the levels that
      EvenLevelsHost gives.
    rounding: Exact.
    python: {doc: Counts each channel's values in bins of nearly equal width.}
    form:
      - histogram
      - level-count
      - nLowerLevel:
          role: value
          type: 32s
          each: channel
          const: false
          python: {name: lower, default: null, from: [lowest, pSrc]}
        nUpperLevel:
          role: value
          type: 32s
          each: channel
          const: false
          refuse: {NPP_RANGE_ERROR: [-99999]}
          python: {name: upper, default: null, from: [past_highest, pSrc]}
        pBuffer: scratch
    size_query: &query
      name: nppi{op}GetBufferSize_{depth}_{layout}R
      form: [{oSizeROI: roi}, level-count, {hpBufferSize: {role: output, type: size_t}}]
    kernel: &kernel {job: HistogramJob, op: Bins, of: src}
    variants:
      - {depth: [8u, 16u, 16s], layout: [C1, C3, C4, AC4]}
    examples:
      - variant: 8u_C1R
        given: {pSrc: [0, 1, 2, 3, 4, 5, 7, 8], nLevels: 4, nLowerLevel: 1, nUpperLevel: 8}
        expect: {pHist: [3, 2, 1]}
    differences:
      - npp: >
          Where the bins do not divide the range, gives them all the smaller width, unlike its own
          EvenLevelsHost. The highest values are lost or, for 8u, counted past the end of pHist.
        ours: Uses the levels of EvenLevelsHost, so every value in the range is counted.
        when: uneven
        tolerance: npp-crashes
      - &sizes {npp: Its size query refuses an empty ROI and accepts a single level., ours: The reverse.}
      - &many-bins
        variants: 16s_*
        npp: Leaves bins from 32768 on at zero.
        ours: Counts them.
        when: many bins
        tolerance: npp-is-wrong
    benchmarks: &levels
      - {nLevels: 257}
      - {nLevels: 257, flat: 1}
      - {nLevels: 17}
      - {nLevels: 4097, variant: 16u_C1R}

  - op: HistogramRange
    doc: Counts each channel's values between given levels, which must not fall.
    formula: >
      `hist[k]` is the number of pixels with `level[k] ≤ src < level[k + 1]`. NaN is in no bin.
    rounding: Exact.
    form: [histogram, {pLevels: {role: table, type: level, each: channel, sized_by: nLevels}}, level-count, {pBuffer: scratch}]
    size_query: *query
    kernel: *kernel
    variants:
      - {depth: [8u, 16u, 16s], layout: [C1, C3, C4, AC4], types: {level: 32s}}
      - {depth: 32f, layout: [C1, C3, C4, AC4], types: {level: 32f}}
    examples:
      - variant: 32f_C1R
        given: {pSrc: [NAN, -INFINITY, -1, 0, 0.5, 2, INFINITY], pLevels: [-INFINITY, 0, 0, 2, INFINITY], nLevels: 5}
        expect: {pHist: [2, 0, 2, 1]}
    differences:
      - *sizes
      - *many-bins
    benchmarks: *levels

conventions:
  npps_histogram:
    doc: Where the bins do not divide the range, they all have the smaller width, and the highest values are not counted.
    functions: nppiHistogramEven_*
    editions: [libpixmill, "12.0", "12.4", "13.0"]
    on_request: histogram
    lifts: uneven
    differences:
      - variants: 16?_*C4R
        npp: With four channels of 16 bits, its counts do not always follow that rule.
        ours: Follows it for every channel.
        when: uneven
        tolerance: npp-is-wrong

  proportional_bins:
    doc: A value's bin is `(value − lower) · bins / (upper − lower)`, rounded down. In libpixmill the wider bins come first.
    functions: nppiHistogramEven_*
    editions: "13.2"
    lifts: uneven
