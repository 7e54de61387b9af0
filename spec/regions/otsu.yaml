format: 1

ops:
  - op: OtsuThreshold
    doc: Otsu's threshold, as scikit-image gives it. The foreground is the pixels above it.
    formula: >
      The first split of the histogram with the greatest `n1 · n2 · (mean1 − mean2)²`. Integers have a bin
      for each value. Floats have 256 between their least and greatest finite values, and give a bin's
      centre, or NaN if none is finite.
    python: false
    name: pixmill{op}_{depth}_{layout}R
    form: {pSrc: source, oSizeROI: roi, pThreshold: result, pBuffer: scratch}
    kernel: {skeleton: passes, op: OtsuThreshold, of: src}
    size_query: pixmill{op}GetBufferSize_{depth}_{layout}R
    variants:
      - {depth: [8u, 16u, 32f], layout: C1}
    examples:
      - {variant: "*u_C1R", given: {pSrc: [1, 3, 2, 90, 99]}, expect: {pThreshold: 3}}
      - {given: {pSrc: [7, 7]}, expect: {pThreshold: 7}}
