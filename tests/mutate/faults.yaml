# Small faults that the tests must catch; see docs/testing.md. In `file`, under runtime/, `wrong` takes the place of
# `right`, which stands there once. The checks of `function` must then fail.

pointwise:
  - fault: a subnormal's exponent is one short
    function: nppiLn_32f_C1R
    file: core/elementary.hpp
    right: "is_tiny ? -64 : 0"
    wrong: "is_tiny ? -63 : 0"
  - fault: the series is two terms short
    function: nppiExp_32f_C1R
    file: core/elementary.hpp
    right: "(R::is_single ? 7 : 13)"
    wrong: "(R::is_single ? 5 : 13)"
  - fault: a root gets one step of Newton's too few
    function: nppsCubrt_32f
    file: core/elementary.hpp
    right: step < 2
    wrong: step < 1
  - fault: a power underflows to zero
    function: nppsExp_64f
    file: ops/pointwise/functions.hpp
    right: std::numeric_limits<F>::min(), highest<F>
    wrong: F{0}, highest<F>
  - fault: a complex root loses its sign
    function: nppsSqrt_16sc_Sfs
    file: ops/pointwise/functions.hpp
    right: "z.im < 0 ? -im : im"
    wrong: im
  - fault: "0 / 0 gives 254"
    function: nppiDivC_8u_C4RSfs
    file: ops/pointwise/arithmetic.hpp
    right: "zero_over_zero_is_255{255}"
    wrong: "zero_over_zero_is_255{254}"
  - fault: a product is scaled by 256
    function: nppiMulScale_8u_C1R
    file: ops/pointwise/arithmetic.hpp
    right: Npp32u{a} * b / highest<T>
    wrong: Npp32u{a} * b / (highest<T> + 1)
  - fault: the product is truncated before it is scaled
    function: nppsMulC_64f64s_ISfs
    file: ops/pointwise/constants.hpp
    right: std::round(widen<B>(a) * b)
    wrong: std::trunc(widen<B>(a) * b)
  - fault: the largest alpha is not quite opaque
    function: nppiAlphaCompC_8s_C1R
    file: ops/pointwise/composition.hpp
    right: "weight >= one - few ? 1 : 0"
    wrong: "weight > one - few ? 1 : 0"
  - fault: ties round up
    function: nppiAlphaPremul_8u_AC4R
    file: ops/pointwise/composition.hpp
    right: "under_half = one / 2 - 1"
    wrong: "under_half = one / 2"
  - fault: a half's ties go to even in every mode
    function: nppiConvert_32f16f_C1R
    file: ops/pointwise/convert.hpp
    right: == size - nearest) half = next
    wrong: < size - nearest) half = next
  - fault: floats are rounded to bytes
    function: nppiScale_32f8u_C1R
    file: ops/pointwise/convert.hpp
    right: truncate<Out>((value - low_) * factor_)
    wrong: round_to_even<Out>((value - low_) * factor_)
  - fault: NaN is near everything
    function: nppiCompareEqualEps_32f_C3R
    file: ops/pointwise/compare.hpp
    right: std::fabs(a - b) <= epsilon
    wrong: "!(std::fabs(a - b) > epsilon)"
  - fault: a pixel at the upper level is replaced
    function: nppiThreshold_LTValGTVal_16s_C1R
    file: ops/pointwise/threshold.hpp
    right: value > high_[c] ? high_value
    wrong: value >= high_[c] ? high_value

colour:
  - fault: Lab is rounded
    function: nppiBGRToLab_8u_C3R
    file: ops/colour/cie.hpp
    right: std::fma(500.0F, fx - fy, 128.0F), std::fma(200.0F, fy - fz, 128.0F)
    wrong: std::fma(500.0F, fx - fy, 128.5F), std::fma(200.0F, fy - fz, 128.5F)
  - fault: the white point's fourth digit is wrong
    function: nppiRGBToLUV_8u_C3R
    file: ops/colour/cie.hpp
    right: "4 * 0.312713F"
    wrong: "4 * 0.312813F"
  - fault: the cube's result is truncated
    function: nppiLUT_Trilinear_8u_C4R
    file: ops/colour/colour_cube.hpp
    right: round_half_away<Npp8u>(rgb[1])
    wrong: truncate<Npp8u>(rgb[1])
  - fault: the key ignores alpha
    function: nppiAlphaCompColorKey_8u_AC4R
    file: ops/colour/colour_key.hpp
    right: c < 4; ++c) keyed
    wrong: c < 3; ++c) keyed
  - fault: a coefficient's last digit is wrong
    function: nppiCbYCr422ToBGR_709HDTV_8u_C2C3R
    file: ops/colour/luma_chroma.hpp
    right: "1.54F, -0.459F"
    wrong: "1.54F, -0.458F"
  - fault: the twist from chroma is truncated
    function: nppiYUV422ToRGB_8u_ColorTwist32f_C2C3R
    file: ops/colour/colour_twist.hpp
    right: rgb[c] = round_half_away<T>(
    wrong: rgb[c] = truncate<T>(
  - fault: on the CPU, the later two of four pixels take the first two's chroma
    function: nppiNV12ToRGB_8u_P2C3R
    file: skeletons/pixels/words.hpp
    right: samples.element_at(X);
    wrong: "samples.element_at(Channel > 0 ? X % 2 : X);"

geometry:
  - fault: Lanczos on 16f runs as nearest
    function: nppiResize_16f_C1R
    file: skeletons/resize/cpu.hpp
    right: op.mode, [&](const auto& filter)
    wrong: "std::is_same_v<typename Op::Element, Npp16f> && op.mode == NPPI_INTER_LANCZOS ? NPPI_INTER_NN : op.mode, [&](const auto& filter)"
  - fault: Lanczos weights are not scaled to sum to 1
    function: pixmillResizeCrop_16u_C1R
    file: skeletons/sample/interpolation.hpp
    right: weight = divide(weight, total)
    wrong: weight = divide(weight, 1.0F)
  - fault: one cubic has another's parameter
    function: nppiRemap_8u_C1R
    file: skeletons/sample/interpolation.hpp
    right: Cubic(0.5, 0.3)
    wrong: Cubic(0.5, 0.31)
  - fault: the wide filters truncate
    function: nppiRotate_8u_C1R
    file: skeletons/sample/blend.hpp
    right: return round_half_away<T>(sum);
    wrong: "return MayOvershoot ? truncate<T>(sum) : round_half_away<T>(sum);"
  - fault: a crop's taps reach one pixel short
    function: pixmillResizeCrop_16u_C1R
    file: ops/geometry/resize_plan.hpp
    right: crop.visible() - 1
    wrong: greater(crop.visible() - 2, 0)
  - fault: an ROI that starts before its image is moved
    function: nppiResize_16f_C1R
    file: ops/geometry/resize_plan.hpp
    right: first - to.origin
    wrong: "0"
  - fault: an anticlockwise quadrangle writes nothing
    function: nppiWarpPerspectiveQuad_8u_C1R
    file: ops/geometry/warp_plan.cpp
    right: std::ranges::reverse(to);
    wrong: plan.sampling.area.height = 0;
  - fault: the antialiasing resize truncates
    function: nppiResizeSqrPixel_8u_C1R_Advanced
    file: ops/geometry/antialias.hpp
    right: round_half_away<Out>(sums[n])
    wrong: truncate<Out>(sums[n])
  - fault: the antialiasing resize ignores its ROI's top
    function: nppiResizeSqrPixel_8u_C1R_Advanced
    file: ops/geometry/antialias.hpp
    right: ".at(from_.x, from_.y)"
    wrong: ".at(from_.x, 0)"

filters:
  - fault: Wiener rounds
    function: nppiFilterWienerBorder_8u_C1R
    file: ops/filters/denoise.hpp
    right: truncate<T>(noise == 0
    wrong: round_to_even<T>(noise == 0
  - fault: the bilateral filter rounds
    function: nppiFilterBilateralGaussBorder_8u_C1R
    file: ops/filters/denoise.hpp
    right: truncate<T>(value)
    wrong: round_to_even<T>(value)
  - fault: the unsharp mask rounds
    function: nppiFilterUnsharpBorder_8u_C1R
    file: ops/filters/unsharp.hpp
    right: truncate<T>(std::fma(amount_
    wrong: round_to_even<T>(std::fma(amount_
  - fault: the bell is a little wider
    function: nppiFilterGauss_8u_C1R
    file: ops/filters/blur.hpp
    right: "0.6 + 0.4 * radius"
    wrong: "0.61 + 0.4 * radius"
  - fault: ties go away from zero
    function: nppiFilterSharpen_8u_C1R
    file: ops/filters/normaliser.hpp
    right: "0.49F"
    wrong: "0.5F"
  - fault: a ridge must pass its rivals
    function: nppiFilterCannyBorder_8u_C1R
    file: ops/filters/canny/op.hpp
    right: level.own >= larger(rival, low)
    wrong: level.own > larger(rival, low)
  - fault: the last of the steepest channels wins
    function: nppiGradientVectorSobelBorder_8u16s_C3C1R
    file: ops/filters/gradient_vector.hpp
    right: gradient.square() > values[k].square()
    wrong: gradient.square() >= values[k].square()
  - fault: a mirrored border skips a pixel
    function: nppiFilterBorder_8u_C1R
    file: core/bordered.hpp
    right: period - repeated - phase
    wrong: lesser(period - repeated - phase + 1, length - 1)

morphology:
  - fault: the mean of two odd middles is one short
    function: nppiFilterMedian_8u_C1R
    file: ops/morphology/median/op.hpp
    right: a / 2 + b / 2 + (a % 2 + b % 2) / 2
    wrong: a / 2 + b / 2
  - fault: negative floats sort backwards
    function: nppiFilterMedianBorder_32f_C1R
    file: ops/morphology/median/op.hpp
    right: sign | static_cast<Npp32s>(bits) >> 31
    wrong: sign
  - fault: a top hat dilates first
    function: nppiMorphTopHatBorder_8u_C1R
    file: ops/morphology/min_max/op.hpp
    right: morph != opening && morph != top_hat
    wrong: morph != opening
  - fault: a second pass without a border sees zeros
    function: nppiMorphOpenBorder_8u_C1R
    file: ops/morphology/min_max/op.hpp
    right: NPP_BORDER_NONE ? NPP_BORDER_REPLICATE
    wrong: NPP_BORDER_NONE ? NPP_BORDER_CONSTANT

statistics:
  - fault: the upper bound is left out
    function: nppiCountInRange_8u_C1R
    file: ops/statistics/counts.hpp
    right: "lower[run.slot] + 1, 0"
    wrong: "lower[run.slot], 0"
  - fault: a float's upper bound is left out
    function: nppiCountInRange_32f_C1R
    file: ops/statistics/counts.hpp
    right: "value <= upper[run.slot]"
    wrong: "value < upper[run.slot]"
  - fault: a signal's spread is divided by its length
    function: nppsStdDev_32f
    file: ops/statistics/moments.hpp
    right: "is_sample ? count - 1 : count"
    wrong: count
  - fault: the peak is 256
    function: nppiPSNR_8u_C1R
    file: ops/statistics/quality/op.hpp
    right: "255 * 255"
    wrong: "256 * 256"
  - fault: the stabiliser is a hundredth larger
    function: nppiSSIM_8u_C1R
    file: ops/statistics/similarity/op.hpp
    right: "58.5225F"
    wrong: "59.1F"
  - fault: a deviation is scaled before it is truncated
    function: nppiRectStdDev_32s_C1RSfs
    file: ops/statistics/rect_std_dev/op.hpp
    right: std::trunc(deviation) * scale_
    wrong: std::trunc(deviation * scale_)
  - fault: the first bins are no wider
    function: nppiHistogramEven_8u_C1R
    file: ops/statistics/histograms/op.hpp
    right: lesser<Index>(k, wider)
    wrong: "(k == 0 ? 0 : wider)"
  - fault: a score is rounded to a byte
    function: nppiCrossCorrValid_Norm_8u_C1RSfs
    file: ops/statistics/matching/images.hpp
    right: truncate<Npp8u>(result * scale_up)
    wrong: round_to_even<Npp8u>(result * scale_up)

regions:
  - fault: Otsu's bins are a little too wide
    function: pixmillOtsuThreshold_32f_C1R
    file: ops/regions/otsu.hpp
    right: "- least()) / bins"
    wrong: "- least()) / (bins - 1)"
  - fault: a signed distance runs to the site's centre
    function: nppiSignedDistanceTransformPBA_32f_C1R
    file: ops/regions/distance/rows.hpp
    right: to_centre + 0.5
    wrong: to_centre + 1.0

tensors:
  - fault: video is truncated
    function: pixmillNV12ToRGB_8u_P2C3R
    file: ops/tensors/video.hpp
    right: "- 0.5 / luma"
    wrong: "- 0.0 / luma"
  - fault: limited chroma has luma's range
    function: pixmillNV12ToRGB_8u_P2C3R
    file: ops/tensors/video.hpp
    right: "255.0 / 224"
    wrong: "255.0 / 219"
  - fault: a fused linear resize picks pixels when only its columns step whole
    function: pixmillRGBToTensor_8u32f_C3P3R
    file: ops/geometry/resize_plan.hpp
    right: steps_whole(x) && steps_whole(y)
    wrong: steps_whole(x)

# What every call shares.
support:
  - fault: a misaligned pointer is let through
    function: nppiLn_32f_C1R
    file: core/operands.cpp
    right: address_of(pointer) & (alignment - 1)
    wrong: address_of(pointer) & 0
