format: 1
header: nppi_statistics_functions
family: reduction
size_query: "{stem}GetBufferHostSize_{suffix}"

forms:
  channel_minima:
    aMin: {role: result, each: channel}
  channel_maxima:
    aMax: {role: result, each: channel}
  channel_places:
    aIndexX: {role: result, type: int, each: channel}
    aIndexY: {role: result, type: int, each: channel}
  placed_extremes:
    pMinValue: result
    pMaxValue: result
    pMinIndex: {role: result, type: NppiPoint}
    pMaxIndex: {role: result, type: NppiPoint}
    pDeviceBuffer: scratch

ops:
  - op: Min
    doc: Least pixel, one result a channel.
    formula: "`min src[c]`. NaN does not count, and −0 is below +0. With only NaN, the largest finite value."
    form: [one_image, device_buffer, channel_minima]
    kernel: &values {skeleton: reduce, op: ExtremeValues, of: src}
    with: only_least
    variants: &variants
      - {depth: [8u, 16u, 16s, 32f], layout: [C1, C3, C4, AC4]}
    examples:
      - {variant: 8u_C3R, given: &pixels {pSrc: [[5, 1, 9], [4, 2, 9]]}, expect: {aMin: [4, 1, 9]}}
      - {variant: 32f_C1R, given: {pSrc: [NAN, 0, -0.0]}, expect: {aMin: -0.0}}
    differences: &infinite
      - when: only-infinite
        npp: Gives the nearest finite value for the least of infinities, or the greatest of negative ones.
        ours: Gives the infinity.
        tolerance: npp-is-wrong

  - op: Max
    doc: Greatest pixel, one result a channel.
    formula: "`max src[c]`. NaN does not count, and +0 is above −0. With only NaN, the lowest finite value."
    form: [one_image, device_buffer, channel_maxima]
    kernel: *values
    with: only_greatest
    variants: *variants
    examples:
      - {variant: 8u_C3R, given: *pixels, expect: {aMax: [5, 2, 9]}}
      - {variant: 32f_C1R, given: {pSrc: [-INFINITY, NAN]}, expect: {aMax: -INFINITY}}
    differences: *infinite

  - op: MinMax
    doc: Least and greatest pixel, one result of each a channel.
    formula: As Min and Max.
    form: [one_image, channel_minima, channel_maxima, device_buffer]
    kernel: *values
    variants: *variants
    examples:
      - {variant: 8u_C3R, given: *pixels, expect: {aMin: [4, 1, 9], aMax: [5, 2, 9]}}
    differences: *infinite

  - op: MinIndx
    doc: Least pixel and its place, one result a channel.
    formula: &placed >-
      Of equal pixels, the first in row order; the two zeros are equal. NaN does not count. If nothing counts, the value
      is as for Min and Max, and the place is (−1, −1).
    form: [one_image, device_buffer, channel_minima, channel_places]
    kernel: &places {skeleton: reduce, op: PlacedExtremeValues, of: src}
    with: only_least
    variants: *variants
    examples:
      - {variant: 8u_C3R, given: *pixels, expect: {aMin: [4, 1, 9], aIndexX: [0, 0, 0], aIndexY: [1, 0, 0]}}
    differences: &misplaced
      - when: tied
        npp: Where the extreme occurs twice, may take the column from one and the row from another.
        ours: Gives the first in row order.
        tolerance: npp-is-wrong
      - when: [nothing-counts, only-lowest, only-infinite]
        npp: Gives a place far outside the image if no pixel counts, or none is above the depth's lowest finite value.
        ours: Gives (−1, −1) if none counts, and otherwise the first.
        tolerance: npp-is-wrong

  - op: MaxIndx
    doc: Greatest pixel and its place, one result a channel.
    formula: *placed
    form: [one_image, device_buffer, channel_maxima, channel_places]
    kernel: *places
    with: only_greatest
    variants: *variants
    examples:
      - {variant: 8u_C1R, given: {pSrc: [[1, 1, 7], [7, 1, 1]]}, expect: {aMax: 7, aIndexX: 2, aIndexY: 0}}
    differences: *misplaced

  - op: MinMaxIndx
    doc: Least and greatest pixel of one channel, and their places.
    formula: *placed
    depth: [8u, 8s, 16u, 32f]
    kernel: *places
    variants:
      - {layout: C1, form: [one_image, placed_extremes]}
      - {layout: C1, name: "nppi{op}_{depth}_C1MR", form: [one_masked, placed_extremes]}
      - {layout: C3, name: "nppi{op}_{depth}_C3CR", form: [one_image, channel_of_interest, placed_extremes]}
      - {layout: C3, name: "nppi{op}_{depth}_C3CMR", form: [one_masked, channel_of_interest, placed_extremes]}
    examples:
      - variant: 8s_C1MR
        given: {pSrc: [[-9, 3], [-2, 3]], pMask: [[0, 1], [1, 1]]}
        expect: {pMinValue: -2, pMaxValue: 3, pMinIndex: [0, 1], pMaxIndex: [1, 0]}
      - variant: 8u_C1MR
        given: {pSrc: [4, 5], pMask: [0, 0]}
        expect: {pMinValue: 255, pMaxValue: 0, pMinIndex: [-1, -1], pMaxIndex: [-1, -1]}
    differences: *misplaced
