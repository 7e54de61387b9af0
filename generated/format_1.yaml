# What users' folders could rely on in the release of spec format 1. Our own specs use none of it.

# Skeletons that are one family's own kernels.
skeletons:
  bayer: {family: colour/demosaic, job: DemosaicJob}
  corners: {family: statistics/rect_std_dev, job: RectStdDevJob}
  edges: {family: filters/canny, job: CannyJob}
  extrema: {family: morphology/min_max, job: MinMaxJob}
  histogram: {family: statistics/histograms, job: HistogramJob}
  layer: {family: filters/pyramid, job: PyramidJob}
  match: {family: statistics/matching, job: MatchingJob}
  mirror: {family: geometry/mirror, job: MirrorJob}
  pair_sums: {family: statistics/quality, job: QualityJob}
  pixel_batch: {family: colour/colour_batch, job: ColourBatchJob}
  ranks: {family: morphology/median, job: MedianJob}
  running_sum: {family: statistics/signal_integral, job: SignalIntegralJob}
  scan: {family: statistics/integral, job: IntegralJob}
  similarity: {family: statistics/similarity, job: SimilarityJob}
  structure: {family: filters/harris, job: HarrisJob}
  transpose: {family: pointwise/transpose, job: TransposeJob}

# Forms whose source has its footprint as an extent.
forms:
  source_of_square:
    pSrc: {role: source, extent: [square, eMaskSize]}
  source_of_window:
    pSrc: {role: source, extent: [window, oMaskSize, oAnchor]}
  source_of_row_mask:
    pSrc: {role: source, extent: [row_mask, nMaskSize, nAnchor]}
  source_of_column_mask:
    pSrc: {role: source, extent: [column_mask, nMaskSize, nAnchor]}
  three_by_three:
    pSrc: {role: source, extent: [square, 3]}
    pDst: destination
    oSizeROI: roi
  around_3x3:
    pSrc: {role: source, extent: [square, "3"]}
    pDst: destination
    oSizeROI: roi
  windowed:
    pSrc: {role: source, extent: [window, oMaskSize, oAnchor]}
    pDst: destination
    oSizeROI: roi
  convolution:
    pSrc: {role: source, extent: [mask, oKernelSize, oAnchor]}
    pDst: destination
    oSizeROI: roi
    pKernel: {role: table, type: tap}
    oKernelSize: {role: value, type: NppiSize, refuse: {NPP_OUT_OFF_RANGE_ERROR: [[0, 3], [3, -1]]}}
    oAnchor: {role: value, type: NppiPoint, refuse: {NPP_OUT_OFF_RANGE_ERROR: [[-1, 0], [0, 99]]}}

# What a parameter's name implies, where its spec says nothing.
parameters:
  aCoeffs: {python: coefficients}
  aConstants: {python: constant}
  aDp: {python: dot_product}
  aDstOrder: {python: order}
  aDstQuad: {python: destination_quad}
  aLevels: {python: level}
  aLevelsGT: {python: upper_level}
  aLevelsLT: {python: lower_level}
  aLowerBound: {python: lower}
  aSrcQuad: {python: source_quad}
  aTwist: {python: matrix}
  aUpperBound: {python: upper}
  aValues: {python: value}
  aValuesGT: {python: upper_value}
  aValuesLT: {python: lower_value}
  eAlphaOp: {python: {name: operator, default: over}}
  eAvgWindowSize: {python: {name: window_size, default: 3}}
  eBorderType: {python: {name: border, default: replicate}}
  eFilterType: {python: {name: gradient, default: sobel}}
  eInterpolation: {python: {default: linear}, enum: NppiInterpolationMode}
  eMaskSize: {python: {name: size, default: 3}}
  eNorm: {python: {default: l2}}
  eRoundMode: {python: {name: rounding, default: near}}
  flip: {python: axis}
  hint: {python: {from: zero}}
  nAlphaValue: {python: alpha}
  nAnchor: {python: {default: null, from: [centre, nMaskSize]}}
  nAval: {python: alpha}
  nBitSize: {python: {from: bits}}
  nCOI: {python: {name: channel, default: null, from: one_more}}
  nColorKeyConst: {python: key}
  nDivisor: {python: {default: 1}}
  nK: {python: {default: 0.04}}
  nLeftBorderWidth: {python: left}
  nLevels: {python: {name: bins, default: 256, from: one_more}}
  nLowerLevel: {python: {name: lower, default: null, from: [lowest, pSrc]}}
  nMaskSize: {python: {name: size, default: 3}}
  nMax: {python: {default: 1}}
  nMin: {python: {default: 0}}
  nPosSquareSigma: {python: position_variance}
  nScale: {python: {default: 1}}
  nScaleFactor: {python: {default: 0}}
  nShiftX: {python: {default: null, from: x_to_centre}}
  nShiftY: {python: {default: null, from: y_to_centre}}
  nStepBetweenSrcPixels: {python: {name: step, default: 1}}
  nTopBorderHeight: {python: top}
  nUpperLevel: {python: {name: upper, default: null, from: [past_highest, pSrc]}}
  nVal: {python: {name: start, default: 0}}
  nValGT: {python: {name: value_above, default: 255}}
  nValLE: {python: {name: value_below, default: 0}}
  nValSqr: {python: {name: squares_start, default: 0}}
  nValSquareSigma: {python: value_variance}
  nXFactor: {python: {from: x_factor}}
  nXShift: {python: {from: zero}}
  nYFactor: {python: {from: y_factor}}
  nYShift: {python: {from: zero}}
  oAnchor: {python: {default: null, from: [centre, oMaskSize]}}
  oDstROI: {python: {from: [whole, pDst]}}
  oMaskSize: {python: {name: size, default: 3}}
  oRect: {python: rectangle}
  oSrcOffset: {python: {from: zero}}
  oSrcROI: {python: {from: [whole, pSrc]}}
  oSrcRoiSize: {python: {from: [size, pSrc]}}
  oSrcSize: {python: {from: [size, pSrc]}}
  oSrcSizeROI: {python: {from: [size, pSrc]}}
  oTplRoiSize: {python: {from: [size, pTpl]}}
  pConstants: {python: {name: constant, from: channels}}
  pDp: {python: dot_product}
  pDstCbCr: {holds: chroma}
  pHist: {python: counts, sized_by: nLevels}
  pKernel: {sized_by: [oKernelSize, nMaskSize, nFilterTaps]}
  pLevels: {sized_by: nLevels}
  pMask: {holds: mask, sized_by: oMaskSize}
  pSqr: {python: squares}
  pSrcCbCr: {holds: chroma}
  pTable: {sized_by: nBitSize}
  pTables: {python: table, sized_by: nBitSize}
  pTpl: {python: template, holds: template}
  pValues: {sized_by: nLevels}
  pXMap: {holds: map}
  pYMap: {holds: map}
  tZCType: {python: method}
  vDiv: {python: divisor}
  vSub: {python: offset}

# Paths under runtime/ that are gone, and where their code is.
headers:
  cpu/bayer.hpp: [ops/colour/demosaic/cpu.hpp]
  cpu/channel_access.hpp: [skeletons/sample/channel_access.hpp]
  cpu/corners.hpp: [ops/statistics/rect_std_dev/cpu.hpp]
  cpu/each.hpp: [skeletons/each/cpu.hpp]
  cpu/edges.hpp: [ops/filters/canny/cpu.hpp]
  cpu/extrema.hpp: [ops/morphology/min_max/cpu.hpp]
  cpu/gather.hpp: [skeletons/gather/cpu.hpp]
  cpu/gradient_field.hpp: [ops/filters/gradient_field/rows.hpp]
  cpu/histogram.hpp: [ops/statistics/histograms/cpu.hpp]
  cpu/layer.hpp: [ops/filters/pyramid/cpu.hpp]
  cpu/line.hpp: [skeletons/line/cpu.hpp]
  cpu/map.hpp: [skeletons/map/cpu.hpp]
  cpu/match.hpp: [ops/statistics/matching/cpu.hpp]
  cpu/mirror.hpp: [ops/geometry/mirror/cpu.hpp]
  cpu/neighbourhood.hpp: [skeletons/neighbourhood/cpu.hpp]
  cpu/pair_sums.hpp: [ops/statistics/quality/cpu.hpp]
  cpu/pipeline.hpp: [skeletons/pipeline/cpu.hpp]
  cpu/pixel_batch.hpp: [ops/colour/colour_batch/cpu.hpp]
  cpu/pixels.hpp: [skeletons/pixels/cpu.hpp]
  cpu/ranks.hpp: [ops/morphology/median/cpu.hpp]
  cpu/reduce.hpp: [skeletons/reduce/cpu.hpp]
  cpu/reduce_any_order.hpp: [skeletons/reduce/any_order.hpp]
  cpu/resize.hpp: [skeletons/resize/cpu.hpp]
  cpu/running_sum.hpp: [ops/statistics/signal_integral/cpu.hpp]
  cpu/sample.hpp: [skeletons/sample/cpu.hpp]
  cpu/scan.hpp: [ops/statistics/integral/cpu.hpp]
  cpu/similarity.hpp: [ops/statistics/similarity/cpu.hpp]
  cpu/stencil.hpp: [skeletons/stencil/cpu.hpp]
  cpu/steps.hpp: [skeletons/steps/cpu.hpp]
  cpu/structure.hpp: [ops/filters/harris/cpu.hpp]
  cpu/transpose.hpp: [ops/pointwise/transpose/cpu.hpp]
  cuda/bayer.cuh: [ops/colour/demosaic/gpu.cuh]
  cuda/corners.cuh: [ops/statistics/rect_std_dev/gpu.cuh]
  cuda/each.cuh: [skeletons/each/gpu.cuh]
  cuda/edges.cuh: [ops/filters/canny/gpu.cuh]
  cuda/every_value.cuh: [gpu/every_value.cuh]
  cuda/extrema.cuh: [ops/morphology/min_max/gpu.cuh]
  cuda/extremum_rows.cuh: [ops/morphology/min_max/rows.cuh]
  cuda/gather.cuh: [skeletons/gather/gpu.cuh]
  cuda/gradient_walk.cuh: [ops/filters/gradient_field/walk.cuh]
  cuda/histogram.cuh: [ops/statistics/histograms/gpu.cuh]
  cuda/histogram_slots.cuh: [ops/statistics/histograms/slots.cuh]
  cuda/hysteresis.cuh: [ops/filters/canny/hysteresis.cuh]
  cuda/launch.cuh: [gpu/launch.cuh]
  cuda/layer.cuh: [ops/filters/pyramid/gpu.cuh]
  cuda/line.cuh: [skeletons/line/gpu.cuh]
  cuda/line_tiles.cuh: [skeletons/line/tiles.cuh]
  cuda/map.cuh: [skeletons/map/gpu.cuh]
  cuda/match.cuh: [ops/statistics/matching/gpu.cuh]
  cuda/median_networks.cuh: [ops/morphology/median/networks.cuh]
  cuda/median_planes.cuh: [ops/morphology/median/planes.cuh]
  cuda/mirror.cuh: [ops/geometry/mirror/gpu.cuh]
  cuda/neighbourhood.cuh: [skeletons/neighbourhood/gpu.cuh]
  cuda/ordered_sum.cuh: [gpu/ordered_sum.cuh]
  cuda/pack.cuh: [gpu/pack.cuh]
  cuda/pack_rows.cuh: [gpu/pack_rows.cuh]
  cuda/pair_sums.cuh: [ops/statistics/quality/gpu.cuh]
  cuda/patch.cuh: [skeletons/pixels/patch.cuh]
  cuda/pipeline.cuh: [skeletons/pipeline/gpu.cuh]
  cuda/pixel_access.cuh: [skeletons/sample/pixel_access.cuh]
  cuda/pixel_batch.cuh: [ops/colour/colour_batch/gpu.cuh]
  cuda/pixels.cuh: [skeletons/pixels/gpu.cuh]
  cuda/pyramid.cuh: [ops/statistics/similarity/scales.cuh]
  cuda/ranks.cuh: [ops/morphology/median/gpu.cuh]
  cuda/reduce.cuh: [skeletons/reduce/gpu.cuh]
  cuda/reduce_chunks.cuh: [skeletons/reduce/chunks.cuh]
  cuda/resize.cuh: [skeletons/resize/gpu.cuh]
  cuda/resize_direct.cuh: [skeletons/resize/direct.cuh]
  cuda/resize_walk.cuh: [skeletons/resize/walk.cuh]
  cuda/running_sum.cuh: [ops/statistics/signal_integral/gpu.cuh]
  cuda/runs.cuh: [gpu/runs.cuh]
  cuda/sample.cuh: [skeletons/sample/gpu.cuh]
  cuda/scan.cuh: [ops/statistics/integral/gpu.cuh]
  cuda/similarity.cuh: [ops/statistics/similarity/gpu.cuh]
  cuda/slabs.cuh: [gpu/slabs.cuh]
  cuda/sorting_network.cuh: [ops/morphology/median/sorting_network.cuh]
  cuda/stencil.cuh: [skeletons/stencil/gpu.cuh]
  cuda/stencil_plain.cuh: [skeletons/stencil/plain.cuh]
  cuda/stencil_planar.cuh: [skeletons/stencil/planar.cuh]
  cuda/stencil_square.cuh: [skeletons/stencil/square.cuh]
  cuda/stencil_strip.cuh: [skeletons/stencil/strip.cuh]
  cuda/steps.cuh: [skeletons/steps/gpu.cuh]
  cuda/structure.cuh: [ops/filters/harris/gpu.cuh]
  cuda/transpose.cuh: [ops/pointwise/transpose/gpu.cuh]
  cuda/word_tile.cuh: [gpu/word_tile.cuh]
  host/antialias.hpp: [ops/geometry/antialias.hpp]
  host/filter_sizes.hpp: [ops/filters/blur.hpp, ops/filters/unsharp.hpp, ops/filters/pyramid/op.hpp]
  host/histograms.hpp: [ops/statistics/histograms/op.hpp]
  host/library.hpp: [ops/support/library.hpp]
  host/matching.hpp: [ops/statistics/matching/op.hpp]
  host/memory.hpp: [ops/support/memory.hpp]
  host/rank_scratch.hpp: [ops/morphology/min_max/op.hpp, ops/filters/canny/op.hpp, ops/filters/harris/op.hpp]
  host/resize_rect.hpp: [ops/geometry/resize_rect.hpp]
  host/signal_integral.hpp: [ops/statistics/signal_integral/op.hpp]
  host/transforms.hpp: [ops/geometry/transforms.hpp]
  jobs/bayer.hpp: [ops/colour/demosaic/job.hpp]
  jobs/corners.hpp: [ops/statistics/rect_std_dev/job.hpp]
  jobs/each.hpp: [skeletons/each/job.hpp]
  jobs/edges.hpp: [ops/filters/canny/job.hpp]
  jobs/extrema.hpp: [ops/morphology/min_max/job.hpp]
  jobs/gather.hpp: [skeletons/gather/job.hpp]
  jobs/geometric_stages.hpp: [ops/geometry/stages.hpp]
  jobs/gradient_field.hpp: [ops/filters/gradient_field/field.hpp]
  jobs/histogram.hpp: [ops/statistics/histograms/job.hpp]
  jobs/image_pairs.hpp: [ops/statistics/image_pairs.hpp]
  jobs/layer.hpp: [ops/filters/pyramid/job.hpp]
  jobs/line.hpp: [skeletons/line/job.hpp]
  jobs/map.hpp: [skeletons/map/job.hpp]
  jobs/match.hpp: [ops/statistics/matching/job.hpp]
  jobs/mirror.hpp: [ops/geometry/mirror/job.hpp]
  jobs/neighbourhood.hpp: [skeletons/neighbourhood/job.hpp]
  jobs/odd_sizes.hpp: [skeletons/pixels/odd_sizes.hpp]
  jobs/op_job.hpp: [core/op_job.hpp]
  jobs/overlap.hpp: [ops/statistics/matching/overlap.hpp]
  jobs/pair_sums.hpp: [ops/statistics/quality/job.hpp]
  jobs/pipeline.hpp: [skeletons/pipeline/job.hpp, ops/geometry/stages.hpp]
  jobs/pixel_access.hpp: [skeletons/sample/pixel_access.hpp]
  jobs/pixel_batch.hpp: [ops/colour/colour_batch/job.hpp]
  jobs/pixels.hpp: [skeletons/pixels/job.hpp]
  jobs/pointwise_stages.hpp: [skeletons/pipeline/pointwise_stages.hpp]
  jobs/pyramid.hpp: [ops/statistics/similarity/scales.hpp]
  jobs/ranks.hpp: [ops/morphology/median/job.hpp]
  jobs/reduce.hpp: [skeletons/reduce/job.hpp]
  jobs/reduce_request.hpp: [skeletons/reduce/request.hpp]
  jobs/reduce_sweep.hpp: [skeletons/reduce/sweep.hpp]
  jobs/resize.hpp: [skeletons/resize/job.hpp]
  jobs/row_runs.hpp: [core/row_runs.hpp]
  jobs/running_sum.hpp: [ops/statistics/signal_integral/job.hpp]
  jobs/sample.hpp: [skeletons/sample/job.hpp]
  jobs/scan.hpp: [ops/statistics/integral/job.hpp]
  jobs/similarity.hpp: [ops/statistics/similarity/job.hpp]
  jobs/sliding.hpp: [core/sliding.hpp]
  jobs/stencil.hpp: [skeletons/stencil/job.hpp]
  jobs/steps.hpp: [skeletons/steps/job.hpp]
  jobs/structure.hpp: [ops/filters/harris/job.hpp]
  jobs/transpose.hpp: [ops/pointwise/transpose/op.hpp]
  ops/accumulate.hpp: [ops/pointwise/accumulate.hpp]
  ops/affine.hpp: [ops/colour/affine.hpp]
  ops/alpha.hpp: [ops/pointwise/alpha.hpp]
  ops/antialias.hpp: [ops/geometry/antialias.hpp]
  ops/aperture.hpp: [core/aperture.hpp]
  ops/arithmetic.hpp: [ops/pointwise/arithmetic.hpp]
  ops/batch.hpp: [core/batch.hpp]
  ops/blend.hpp: [skeletons/sample/blend.hpp]
  ops/blur.hpp: [ops/filters/blur.hpp]
  ops/borders.hpp: [ops/pointwise/borders.hpp]
  ops/cauchy.hpp: [ops/pointwise/cauchy.hpp]
  ops/channels.hpp: [ops/pointwise/channels.hpp]
  ops/cie.hpp: [ops/colour/cie.hpp]
  ops/colour_batch.hpp: [ops/colour/colour_batch/op.hpp]
  ops/colour_cube.hpp: [ops/colour/colour_cube.hpp]
  ops/colour_key.hpp: [ops/colour/colour_key.hpp]
  ops/colour_twist.hpp: [ops/colour/colour_twist.hpp]
  ops/compare.hpp: [ops/pointwise/compare.hpp]
  ops/composition.hpp: [ops/pointwise/composition.hpp]
  ops/constants.hpp: [ops/pointwise/constants.hpp]
  ops/convert.hpp: [ops/pointwise/convert.hpp]
  ops/convolution.hpp: [ops/filters/convolution.hpp]
  ops/copy.hpp: [ops/pointwise/copy.hpp]
  ops/counts.hpp: [ops/statistics/counts.hpp]
  ops/cubic_curve.hpp: [ops/colour/cubic_curve.hpp]
  ops/demosaic.hpp: [ops/colour/demosaic/op.hpp]
  ops/denoise.hpp: [ops/filters/denoise.hpp]
  ops/distance.hpp: [ops/pointwise/distance.hpp]
  ops/extrema.hpp: [ops/statistics/extrema.hpp]
  ops/features.hpp: [ops/filters/canny/op.hpp, ops/filters/harris/op.hpp]
  ops/fill.hpp: [ops/pointwise/fill.hpp]
  ops/fixed_masks.hpp: [ops/filters/fixed_masks.hpp]
  ops/flip.hpp: [ops/geometry/mirror/op.hpp]
  ops/functions.hpp: [ops/pointwise/functions.hpp]
  ops/gamma.hpp: [ops/colour/gamma.hpp]
  ops/gradient_vector.hpp: [ops/filters/gradient_vector.hpp]
  ops/grey.hpp: [ops/colour/grey.hpp]
  ops/histograms.hpp: [ops/statistics/histograms/op.hpp]
  ops/homography.hpp: [ops/geometry/homography.hpp]
  ops/hue.hpp: [ops/colour/hue.hpp]
  ops/inks.hpp: [ops/colour/inks.hpp]
  ops/integral.hpp: [ops/statistics/integral/op.hpp, ops/statistics/rect_std_dev/op.hpp]
  ops/interpolation.hpp: [skeletons/sample/interpolation.hpp]
  ops/lanczos_table.hpp: [skeletons/sample/lanczos_table.hpp]
  ops/line_op.hpp: [ops/filters/line_op.hpp]
  ops/logic.hpp: [ops/pointwise/logic.hpp]
  ops/luma_chroma.hpp: [ops/colour/luma_chroma.hpp]
  ops/mask.hpp: [ops/filters/mask.hpp]
  ops/matching.hpp: [ops/statistics/matching/op.hpp]
  ops/measures.hpp: [ops/statistics/measures.hpp]
  ops/median.hpp: [ops/morphology/median/op.hpp]
  ops/moments.hpp: [ops/statistics/moments.hpp]
  ops/morphology.hpp: [ops/morphology/min_max/op.hpp]
  ops/normaliser.hpp: [ops/filters/normaliser.hpp]
  ops/palette.hpp: [ops/colour/palette.hpp]
  ops/piecewise_cubic.hpp: [ops/colour/piecewise_cubic.hpp]
  ops/plain_curves.hpp: [ops/colour/plain_curves.hpp]
  ops/profile.hpp: [ops/filters/profile.hpp]
  ops/pyramid.hpp: [ops/filters/pyramid/op.hpp]
  ops/quality.hpp: [ops/statistics/quality/op.hpp]
  ops/rectangles.hpp: [ops/geometry/rectangles.hpp]
  ops/scale.hpp: [ops/geometry/resize.hpp]
  ops/scale_plan.hpp: [ops/geometry/resize_plan.hpp]
  ops/selective.hpp: [ops/pointwise/selective.hpp]
  ops/signal_integral.hpp: [ops/statistics/signal_integral/op.hpp]
  ops/similarity.hpp: [ops/statistics/similarity/op.hpp]
  ops/subpixel.hpp: [ops/pointwise/subpixel.hpp]
  ops/threshold.hpp: [ops/pointwise/threshold.hpp]
  ops/totals.hpp: [ops/statistics/totals.hpp]
  ops/transform.hpp: [ops/geometry/warp.hpp]
  ops/transform_batch.hpp: [ops/geometry/warp_batch.hpp]
  ops/unsharp.hpp: [ops/filters/unsharp.hpp]
  ops/video.hpp: [ops/tensors/video.hpp]
  ops/warp_plan.hpp: [ops/geometry/warp_plan.hpp]
  ops/window_sums.hpp: [ops/filters/window_sums.hpp]
  ops/with_constant.hpp: [ops/pointwise/with_constant.hpp]

# Users' own could not have these names. Any other stays theirs, even if pixmill takes it later.
names:
  forms: >
    advanced-query affine against_constants against_image alpha-value alpha_operator any_format any_level_and_value
    around_3x3 batch-size binary border_type bordered_source box cauchy_width channel_maxima channel_minima
    channel_noise channel_norms channel_of_interest channel_places constant_alphas convolution corner_response
    counts_in_range curve derivative destination-quad deviation device_buffer divisor edge_thresholds error fill
    filtered first_is_like_result flat_mask float_range framed from-nv from-quad from-three-steps from-two-planes
    from_inks gauss_size gradient_norm gradient_outputs grey_noise histogram int_size_query layer_rate layer_sides
    level-count levels line_taps line_window mask mask_taps masked_pair match match-scratch median_query
    median_scratch mirror mode mosaic nearness on-stream one_deviation one_image one_masked one_mean one_norm
    one_term only_three_by_three order_of_three ordering packed-list pair pair-lists palette palette-bits palettes
    perspective placed_extremes plane-lists rank_window replacements rotation rounding scaled scratch-list
    second_is_like_result separable_taps side side_or_equal signal_deviation signal_index signal_maximum signal_mean
    signal_minimum signal_norm signal_product source-quad source_of_column_mask source_of_row_mask source_of_square
    source_of_window square_size sums three_by_three to-bound to-list to-quad to-two-planes to_const_planes twist
    twist-and-constants twist-list two_factors unary unlike_pair verdicts warp-batch warp-destination warp-source
    weight wiener_window windowed with_constants with_device_constants
  tolerances: >
    cancelled-products coefficients double-deviation double-sum either-zero exact float-sum float-sums
    float-variances fused-otherwise half-sum interpolated interpolated-16f interpolated-32s last-places npp-crashes
    npp-is-wrong npp-needs-much one-unit summed-in-float ties window-sums
  ops: >
    Abs AbsDiff AbsDiffC AbsDiffDeviceC Add AddC AddDeviceC AddProduct AddProductC AddSquare AddWeighted
    AllocateAsync AllocatePitched AlphaComp AlphaCompC AlphaCompColorKey AlphaPremul AlphaPremulC And AndC Arctan
    AverageError AverageRelativeError BGRToLab CFAToRGB CMYKToRGB Cauchy CauchyD CauchyDD2 ColorToGray ColorTwist
    ColorTwistBatch ColorTwistC CompColorKey Compare CompareC CompareEqualEps CompareEqualEpsC Convert Copy Copy2D
    CopyConstBorder CopyReplicateBorder CopySubpix CopyWrapBorder CountInRange CrossCorrFull_Norm
    CrossCorrFull_NormLevel CrossCorrFull_NormLevelAdvanced CrossCorrFull_NormLevel_GetAdvancedScratchBufferSize
    CrossCorrSame_Norm CrossCorrSame_NormLevel CrossCorrSame_NormLevelAdvanced
    CrossCorrSame_NormLevel_GetAdvancedScratchBufferSize CrossCorrValid CrossCorrValid_Norm CrossCorrValid_NormLevel
    CrossCorrValid_NormLevelAdvanced CrossCorrValid_NormLevel_GetAdvancedScratchBufferSize Cubrt Decibels Dilate
    Dilate3x3 Dilate3x3Border DilateBorder Div DivC DivCRev DivDeviceC Div_Round DotProd Dup Erode Erode3x3
    Erode3x3Border ErodeBorder EvenLevelsHost Exp Filter Filter32f FilterBilateralGaussBorder FilterBorder
    FilterBorder32f FilterBox FilterBoxBorderAdvanced FilterCannyBorder FilterColumn FilterGauss FilterGaussAdvanced
    FilterGaussPyramidLayerDownBorder FilterGaussPyramidLayerUpBorder FilterHarrisCornersBorder FilterHighPass
    FilterLaplace FilterLowPass FilterMax FilterMaxBorder FilterMedian FilterMedianBorder FilterMin FilterMinBorder
    FilterPrewittHoriz FilterPrewittVert FilterRobertsDown FilterRobertsUp FilterRow FilterScharrHoriz
    FilterScharrVert FilterSharpen FilterSobelCross FilterSobelHoriz FilterSobelHorizSecond FilterSobelVert
    FilterSobelVertSecond FilterThresholdAdaptiveBoxBorder FilterUnsharpBorder FilterWienerBorder Free FreeAsync
    FreePitched FusedAbsDiff_Threshold_GTVal GammaFwd GammaInv GetAffineBound GetAffineQuad GetAffineTransform
    GetFilterGaussPyramidLayerDownBorderDstROI GetFilterGaussPyramidLayerUpBorderDstROI GetGpuDeviceProperties
    GetGpuName GetGpuNumSMs GetLibVersion GetMaxThreadsPerBlock GetMaxThreadsPerSM GetPerspectiveBound
    GetPerspectiveQuad GetPerspectiveTransform GetResizeRect GetResizeTiledSourceOffset GetRotateBound GetRotateQuad
    GetStream GetStreamContext GetStreamMaxThreadsPerSM GetStreamNumSMs GpuCount GradientColorToGray
    GradientVectorPrewittBorder GradientVectorScharrBorder GradientVectorSobelBorder GrayDilateBorder
    GrayErodeBorder HLSToRGB HSVToRGB HistogramEven HistogramRange Integral LShiftC LUT LUTPalette LUTPaletteSwap
    LUT_Cubic LUT_Linear LUT_Trilinear LUVToRGB LabToBGR LastError Ln MSE MSEBatch MSSSIM Magnitude MagnitudeSqr
    Malloc Max MaxAbs MaxAbsIndx MaxEvery MaxIndx MaximumError MaximumRelativeError Mean Mean_StdDev Min MinAbs
    MinAbsIndx MinEvery MinIndx MinMax MinMaxIndx Mirror MirrorBatch MorphBlackHatBorder MorphCloseBorder
    MorphGradientBorder MorphOpenBorder MorphTopHatBorder Mul MulC MulCScale MulC_Low MulDeviceC MulDeviceCScale
    MulScale Mul_Low NV12ToRGB_709HDTV NV12ToYUV420 NV21ToRGB NormDiff_Inf NormDiff_L1 NormDiff_L2 NormRel_Inf
    NormRel_L1 NormRel_L2 Norm_Inf Norm_L1 Norm_L2 Normalize Not Or OrC PSNR PSNRBatch QualityIndex
    RGBToCbYCr422Gamma RGBToGray RGBToHLS RGBToHSV RGBToLUV RGBToXYZ RGBToYCC RGBToYCbCr RGBToYCbCr411_JPEG
    RGBToYCbCr_709CSC RGBToYCbCr_709HDTV RGBToYCbCr_JPEG RGBToYUV RGBToYUV_ColorTwist RShiftC RectStdDev Remap
    Resize ResizeAdvanced ResizeAdvancedGetBufferHostSize ResizeBatch ResizeCrop ResizeSqrPixel Rotate SSIM
    SSIMBatch Scale Set SetStream SignalAverageError SignalAverageRelativeError SignalCountInRange SignalDotProd
    SignalFree SignalIntegral SignalMalloc SignalMax SignalMaxIndx SignalMaximumError SignalMaximumRelativeError
    SignalMean SignalMeanStdDev SignalMin SignalMinIndx SignalMinMax SignalMinMaxIndx SignalNormDiff_Inf
    SignalNormDiff_L1 SignalNormDiff_L2 SignalNormDiff_L2Sqr SignalNorm_Inf SignalNorm_L1 SignalNorm_L2
    SignalNorm_L2Sqr SignalStdDev SignalSum Sqr SqrDistanceFull_Norm SqrDistanceSame_Norm SqrDistanceValid_Norm
    SqrIntegral Sqrt StatusName Sub SubC SubCRev SubDeviceC Sum SumLn SumWindowColumn SumWindowRow SwapChannels
    Synchronize Threshold Threshold_GT Threshold_GTVal Threshold_LT Threshold_LTVal Threshold_LTValGTVal
    Threshold_Val Transpose VideoToRGB WMSSSIM WMSSSIMBatch WarpAffine WarpAffineBack WarpAffineBatch
    WarpAffineBatchInit WarpAffineQuad WarpPerspective WarpPerspectiveBack WarpPerspectiveBatch
    WarpPerspectiveBatchInit WarpPerspectiveQuad XYZToRGB Xor XorC YCCKToCMYK_JPEG_601 YCCToRGB YCbCrToRGB
    YCbCrToRGBBatch YCbCrToRGB_709CSC YCbCrToRGB_709HDTV YCbCrToRGB_JPEG YCbCrToYCbCr YUVToRGB YUVToRGBBatch
    YUVToRGB_ColorTwist Zero ZeroCrossing
  types: >
    Abs AbsDiff AbsDiffC AdaptiveThreshold Add AddC AddProduct AddProductC AddSquare AddWeighted AffineRow Alone
    Along Alpha AlphaComp AlphaCompC AlphaPremul AlphaPremulC And AndC Antialias AnyAccess AnyThresholdOfDifference
    Aperture Arctan Averaging Bayer Beyond Bias Bilateral Bins Blend Blur Border BorderFrame Bordered BorderedImage
    Box Bytes Canny Cauchy CauchyCurvature CauchyDerivatives CauchySlope Channel ChannelPalettes ChannelValues
    CheckedFrame Choice Chroma ClampedTwist CmykToRgb ColourCube ColourKey Compare CompareC Complex ComplexThreshold
    ComposedColourKey Composition Convert ConvertRounding ConvertToHalf Convolve Copy CopyChannel CopyWithBorder
    Corners Correlation CorrelationCoefficient CountInRange CountingOp Cubic CubicCurve CubicPiece Cubrt Cursor
    Curve CurvePoints Decibels Decode DecodeList DecodeVideo Decoding Demosaic Div DivC DivCRev Duplicate Each
    EdgeBits Edges ElementTraits Encode EncodeAnalogue EncodeFirstPixel EncodeLinearLight EncodeUnreserved Encoding
    Ending Evaluate EvenLevels Exp Extrema ExtremeSizes ExtremeValues Extremum ExtremumPass FetchAccess FittedRoi
    FiveScales FixedMask Flip Floats Footprint Format Fractions Frame FrameSizes Fusion GammaForward GammaInverse
    Gather GatherArea Gathered GradientField GradientGrey GradientMask GradientVector Group Growing Habit Harris
    Histogram HlsToRgb Homography HsvToRgb Image ImagePair ImagePairs Index Integral InvertBatch LShiftC LabToRgb
    Lanczos LanczosPass LanczosTable LaneChannels Layer LayerFilter Layout Length Line LineOp LinePoints Linear
    LinearCurve List Ln Locator LocatorFor LuvToRgb Magnitude MagnitudeSqr Magnitudes Map MapArea MapOver MapStage
    Mapping Mask Masked MaskedAddProduct MaskedAddSquare MaskedAddWeighted MaskedCopy MaskedPixelCopy MaskedPixelSet
    MaskedSet MaskedWords Match MatrixRow MaxEvery MeanAndDeviation MeanSquaredError Median MinEvery Mirror Morph
    MorphScratch Morphology Mosaic Mul MulC MulCScale MulLow MulScale Nearest Nearness Neighbourhood Normaliser
    Normalize NormedCorrelation NormedDistance Not Npp128s Npp128u OddSizes OnChannels OpBuilder OpJob Operand
    Optional Or OrC OrEqual Ordering OverRoot Overlap Packed Packed422 PackedKeepingAlpha PackedPair PairSizes
    PairSums Palette Part PartOf PeakOfDistances PeakOfRelativeErrors PeakOfRelativeSquares PeakOfSquares
    PeakSignalToNoise PerChannel Piecewise Pipeline PipelineBatch Pixel PixelBatch PixelOperands PixelRun
    PixelSignature Pixels PixelsStage PlacedAxis PlacedExtremeSizes PlacedExtremeValues PlainMsSsim Planar PlaneList
    PlaneSet PlaneViews Planes Pointer Position PositionFor Products Profile Pyramid PyramidLayer Quad QuadRow
    QualityIndex RShiftC Ranks RectStdDev Reduce Reflection RelativeNormInf RelativeNormL1 RelativeNormL2 Reorder
    ReorderAndFill Resample Resize ResizeAxis ResizeFrame ResizeStage RgbToHls RgbToHsv RgbToLab RgbToLuv RgbToXyz
    RgbToYcc Roi RowRuns RunningSum SamePixel Sample SampleStage Sampled Samples Sampling Scale ScaleBatch ScalePlan
    ScaledPair Scaling Scan ScanTable Selective SemiPlanar Set SetChannel ShiftByConstant ShiftLeft ShiftRight
    Shrinking SignatureOf Similarity SimilarityBy Sliding Slope Smoothing Span Split Spread Sqr SqrIntegral Sqrt
    SquareFromTap Ssim SsimWindow Stages Stencil StepCurve StepPoints Steps Stream StretchBytes StretchRange
    Structure Sub SubC SubCRev SubpixelShift SumOfDistances SumOfLogarithms SumOfProducts SumOfRelativeErrors
    SumOfSquares SumOfTerms SumOfValues SumWindow Summand SummedArea SwappingPalettes Taps TemplateSummary Threshold
    ThresholdBothSides ThresholdOfDifference TimesTap Transform TransformBatch Twist TwistFromChroma TwistList
    TwistMatrix TwistRows TwistToChroma Undecided Unmoved Unsharp Value Vertex View WarpFrame WarpKind WarpPlan
    WeightedGrey WeightedMsSsim WholeMulC WholeProduct WideFloat WideLanczos WideOf WideProduct WideSum Wiener
    Window WrappingSum WrittenAlpha Xor XorC XyzToRgb YccToRgb YcckToCmyk ZeroCrossings ZeroOverZero
