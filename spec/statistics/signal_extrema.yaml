format: 1
header: npps_statistics_functions
signal_header: npps_statistics_functions
family: reduction
size_query: "{stem}GetBufferSize_{suffix}"

forms:
  signal_minimum:
    pMin: result
  signal_maximum:
    pMax: result
  signal_index:
    pIndx: {role: result, type: int}

ops:
  - op: SignalMin
    doc: Least element.
    formula: "`min src`. NaN does not count, and −0 is below +0. With only NaN, the largest finite value."
    name: nppsMin_{depth}
    form: [one_image, signal_minimum, device_buffer]
    kernel: &values {skeleton: reduce, op: ExtremeValues, of: src, in: extrema}
    with: only_least
    variants: &signed
      - {depth: [16s, 32s, 32f, 64f], layout: signal}
    examples:
      - {variant: 16s, given: &elements {pSrc: [7, -32768, -2, 7, 2]}, expect: {pMin: -32768}}
    differences: &infinite
      - when: only-infinite
        npp: Gives the nearest finite value for the least of infinities, or the greatest of negative ones.
        ours: Gives the infinity.
        tolerance: npp-is-wrong

  - op: SignalMax
    doc: Greatest element.
    formula: "`max src`. NaN does not count, and +0 is above −0. With only NaN, the lowest finite value."
    name: nppsMax_{depth}
    form: [one_image, signal_maximum, device_buffer]
    kernel: *values
    with: only_greatest
    variants: *signed
    examples:
      - {variant: 16s, given: *elements, expect: {pMax: 7}}
    differences: *infinite

  - op: SignalMinMax
    doc: Least and greatest element.
    formula: As nppsMin and nppsMax.
    name: nppsMinMax_{depth}
    form: [one_image, signal_minimum, signal_maximum, device_buffer]
    kernel: *values
    variants: &all
      - {depth: [8u, 16u, 16s, 32u, 32s, 32f, 64f], layout: signal}
    examples:
      - {variant: 16s, given: *elements, expect: {pMin: -32768, pMax: 7}}
    differences: *infinite

  - op: SignalMinIndx
    doc: Least element and its index.
    formula: &placed >-
      Of equal elements, the first; the two zeros are equal. NaN does not count, and with only NaN the index is −1.
      A length above 2^31 is refused.
    name: nppsMinIndx_{depth}
    form: [one_image, signal_minimum, signal_index, device_buffer]
    kernel: &places {skeleton: reduce, op: PlacedExtremeValues, of: src, in: extrema}
    with: only_least
    variants: *signed
    examples:
      - {variant: 16s, given: *elements, expect: {pMin: -32768, pIndx: 1}}
    differences: &misplaced
      - when: [nothing-counts, only-infinite]
        npp: Gives index 0 if all elements are NaN, and a finite value and a huge index if they are infinite.
        ours: Gives −1 for the one, and the first infinity for the other.
        tolerance: npp-is-wrong

  - op: SignalMaxIndx
    doc: Greatest element and its index.
    formula: *placed
    name: nppsMaxIndx_{depth}
    form: [one_image, signal_maximum, signal_index, device_buffer]
    kernel: *places
    with: only_greatest
    variants: *signed
    examples:
      - {variant: 16s, given: *elements, expect: {pMax: 7, pIndx: 0}}
    differences: *misplaced

  - op: SignalMinMaxIndx
    doc: Least and greatest element, and their indices.
    formula: *placed
    name: nppsMinMaxIndx_{depth}
    form:
      - one_image
      - {pMin: result, pMinIndx: {role: result, type: int}, pMax: result, pMaxIndx: {role: result, type: int}}
      - device_buffer
    kernel: *places
    variants: *all
    examples:
      - {variant: 16s, given: *elements, expect: {pMin: -32768, pMinIndx: 1, pMax: 7, pMaxIndx: 0}}
    differences: *misplaced

  - op: MinAbs
    doc: Least magnitude of the elements.
    formula: "`min abs(src)`"
    rounding: &saturates The lowest value's magnitude saturates, before it is compared.
    form: [one_image, signal_minimum, device_buffer]
    kernel: &sizes {skeleton: reduce, op: ExtremeSizes, of: src, in: extrema}
    with: only_least
    variants: &integers
      - {depth: [16s, 32s], layout: signal}
    examples:
      - {variant: 16s, given: *elements, expect: {pMin: 2}}

  - op: MaxAbs
    doc: Greatest magnitude of the elements.
    formula: "`max abs(src)`"
    rounding: *saturates
    form: [one_image, signal_maximum, device_buffer]
    kernel: *sizes
    with: only_greatest
    variants: *integers
    examples:
      - {variant: 16s, given: *elements, expect: {pMax: 32767}}

  - op: MinAbsIndx
    doc: Least magnitude of the elements, and its index.
    formula: &first Of equal magnitudes, the first. A length above 2^31 is refused.
    rounding: *saturates
    form: [one_image, signal_minimum, signal_index, device_buffer]
    kernel: &placed-sizes {skeleton: reduce, op: PlacedExtremeSizes, of: src, in: extrema}
    with: only_least
    variants: *integers
    examples:
      - {variant: 16s, given: *elements, expect: {pMin: 2, pIndx: 2}}

  - op: MaxAbsIndx
    doc: Greatest magnitude of the elements, and its index.
    formula: *first
    rounding: *saturates
    form: [one_image, signal_maximum, signal_index, device_buffer]
    kernel: *placed-sizes
    with: only_greatest
    variants: *integers
    examples:
      - {variant: 16s, given: *elements, expect: {pMax: 32767, pIndx: 1}}
