#include <algorithm>
#include <cmath>

#include "on_each_backend.hpp"

namespace {

using pixmill::Buffer;
using pixmill::Image;
using FilterTest = OnEachBackend;
RUN_ON_EACH_BACKEND(FilterTest);

template <class T>
Image<T, 1> image_of(int width, const std::vector<T>& values, cudaStream_t stream) {
  Image<T, 1> image(width, static_cast<int>(values.size()) / width, stream);
  image.copy_from(values.data());
  return image;
}

// Bands of equal rows, each taller than any window: the middle row of each must not change.
template <class T, class Filter>
void expect_flat_areas_to_stay(int stride, cudaStream_t stream, Filter filter) {
  constexpr int band = 15;
  std::vector<T> rows;
  for (int level = std::numeric_limits<T>::max(); level >= std::numeric_limits<T>::min();
       level -= stride) {
    rows.insert(rows.end(), band, static_cast<T>(level));
  }
  const Image<T, 1> in = image_of(1, rows, stream);
  const Image<T, 1> out(1, in.height(), stream);
  filter(in, out);
  const std::vector<T> results = numbers_in(out);
  for (std::size_t y = band / 2; y < rows.size(); y += band) ASSERT_EQ(results[y], rows[y]);
}

TEST_P(FilterTest, FlatAreasKeepTheirValues) {
  const auto expect_of_each_depth = [&](auto filter) {
    expect_flat_areas_to_stay<Npp8u>(1, stream, filter);
    expect_flat_areas_to_stay<Npp16u>(97, stream, filter);
    expect_flat_areas_to_stay<Npp16s>(97, stream, filter);
  };
  constexpr NppiBorderType border = NPP_BORDER_REPLICATE;
  for (const NppiMaskSize size :
       {NPP_MASK_SIZE_3_X_3, NPP_MASK_SIZE_5_X_5, NPP_MASK_SIZE_7_X_7, NPP_MASK_SIZE_9_X_9,
        NPP_MASK_SIZE_11_X_11, NPP_MASK_SIZE_13_X_13, NPP_MASK_SIZE_15_X_15}) {
    expect_of_each_depth([&](auto& in, auto& out) { filter_gauss_border(in, out, size, border); });
  }
  for (int side = 1; side <= 15; ++side) {
    expect_of_each_depth([&](auto& in, auto& out) {
      filter_box_border(in, out, {side, side}, {side / 2, side / 2}, border);
    });
  }
  expect_of_each_depth(
      [&](auto& in, auto& out) { filter_low_pass_border(in, out, NPP_MASK_SIZE_5_X_5, border); });
  expect_of_each_depth([&](auto& in, auto& out) { filter_sharpen_border(in, out, border); });
  expect_of_each_depth(
      [&](auto& in, auto& out) { filter_unsharp_border(in, out, 0, 1.3F, 4, 0, border); });
}

TEST_P(FilterTest, ABorderStartsAtTheImageAndNotAtTheRoi) {
  const auto in = image_of<Npp8u>(4, {10, 20, 30, 70}, stream);
  const Image<Npp8u, 1> out(2, 1, stream);
  filter_box_border(in.view({2, 0, 2, 1}), out, {3, 1}, {1, 0}, NPP_BORDER_WRAP);
  EXPECT_EQ(numbers_in(out), (std::vector<Npp8u>{40, 36}));
}

TEST_P(FilterTest, NanDoesNotSpreadThroughAFixedMasksZeros) {
  const auto in = image_of<Npp32f>(3, {1, NAN, 4, 1, NAN, 4, 1, NAN, 4}, stream);
  const Image<Npp32f, 1> out(1, 1, stream);
  filter_sobel_vert(in.view({1, 1, 1, 1}), out);
  EXPECT_EQ(numbers_in(out), std::vector<Npp32f>{12});
}

TEST_P(FilterTest, AGradientsOutputsMayBeNull) {
  const auto in = image_of<Npp8u>(2, {10, 0, 20, 10}, stream);
  const Image<Npp16s, 1> length(1, 1, stream);
  NppStreamContext context{};
  context.hStream = stream;
  ASSERT_EQ(nppiGradientVectorSobelBorder_8u16s_C1R_Ctx(
                in.data(), in.pitch(), in.size(), {0, 0}, nullptr, 0, nullptr, 0, length.data(),
                length.pitch(), nullptr, 0, {1, 1}, NPP_MASK_SIZE_3_X_3, nppiNormL1,
                NPP_BORDER_REPLICATE, context),
            NPP_SUCCESS);
  EXPECT_EQ(numbers_in(length), std::vector<Npp16s>{80});
}

TEST_P(FilterTest, APyramidsLayersDifferInSize) {
  const auto in = image_of<Npp8u>(4, {0, 40, 80, 200}, stream);
  const Image<Npp8u, 1> out(2, 1, stream);
  const Buffer<Npp32f> taps({0.25F, 0.5F, 0.25F}, stream);
  filter_gauss_pyramid_layer_down_border(in, out, 2, 3, taps.data(), NPP_BORDER_REPLICATE);
  EXPECT_EQ(numbers_in(out), (std::vector<Npp8u>{10, 100}));
}

// Binomial taps keep every sum exact, so integers give the answer.
template <class T, int Channels>
void expect_halving(int width, int height, const std::vector<int>& taps, cudaStream_t stream) {
  std::vector<T> pixels(width * height * Channels);
  for (std::size_t i = 0; i < pixels.size(); ++i) pixels[i] = static_cast<T>(i * i % 251);
  const auto count = static_cast<int>(taps.size());
  const int total = 1 << (count - 1);
  const auto filtered = [&](int x, int y, int c) {
    int sum = 0;
    for (int i = 0; i < count * count; ++i) {
      const int row = std::clamp(y + i / count - count / 2, 0, height - 1);
      const int column = std::clamp(x + i % count - count / 2, 0, width - 1);
      sum += taps[i / count] * taps[i % count] *
             static_cast<int>(pixels[(row * width + column) * Channels + c]);
    }
    return static_cast<T>(1.0 * sum / (total * total));
  };
  std::vector<T> expected;
  for (int y = 0; y < height; y += 2) {
    for (int x = 0; x < width; x += 2) {
      for (int c = 0; c < Channels; ++c) expected.push_back(filtered(x, y, c));
    }
  }
  std::vector<Npp32f> weights(taps.begin(), taps.end());
  for (Npp32f& weight : weights) weight /= static_cast<Npp32f>(total);
  const Buffer<Npp32f> kernel(weights, stream);
  Image<T, Channels> in(width, height, stream);
  in.copy_from(pixels.data());
  const Image<T, Channels> out((width + 1) / 2, (height + 1) / 2, stream);
  filter_gauss_pyramid_layer_down_border(in, out, 2, count, kernel.data(), NPP_BORDER_REPLICATE);
  EXPECT_EQ(numbers_in(out), expected) << width << " by " << height << ", " << count << " taps";
}

TEST_P(FilterTest, AHalvedLayerIsEverySecondPixelOfTheBlur) {
  for (const auto [width, height] : {NppiSize{1, 15}, {79, 16}, {249, 37}, {770, 66}}) {
    for (const std::vector<int>& taps : {std::vector{1, 2, 1}, {1, 4, 6, 4, 1}}) {
      expect_halving<Npp8u, 1>(width, height, taps, stream);
      expect_halving<Npp16u, 3>(width, height, taps, stream);
      expect_halving<Npp32f, 3>(width, height, taps, stream);
    }
  }
}

// What NPP 13.0.1 gives.
TEST(Pyramid, SizesOfLayers) {
  struct Sides {
    float rate;
    int side, smaller, least, most;
  };
  for (const auto [rate, side, smaller, least, most] :
       {Sides{2, 23, 12, 44, 46}, Sides{2, 1, 1, 1, 2}, Sides{1.5F, 2, 1, 3, 3},
        Sides{1.5F, 101, 68, 150, 151}, Sides{2.3F, 23, 10, 50, 52},
        Sides{2.3F, 1000, 435, 2297, 2300}, Sides{1.1F, 1000, 910, 1098, 1100},
        Sides{7.7F, 2, 1, 7, 15}}) {
    NppiSize down{}, up_least{}, up_most{};
    ASSERT_EQ(nppiGetFilterGaussPyramidLayerDownBorderDstROI(side, 1, &down, rate), NPP_SUCCESS);
    ASSERT_EQ(nppiGetFilterGaussPyramidLayerUpBorderDstROI(1, side, &up_least, &up_most, rate),
              NPP_SUCCESS);
    EXPECT_EQ((std::array{down.width, up_least.height, up_most.height}),
              (std::array{smaller, least, most}));
  }
  NppiSize size{7, 7};
  EXPECT_EQ(nppiGetFilterGaussPyramidLayerDownBorderDstROI(4, 0, &size, 2), NPP_SIZE_ERROR);
  EXPECT_EQ(nppiGetFilterGaussPyramidLayerUpBorderDstROI(4, 4, &size, &size, 1),
            NPP_BAD_ARGUMENT_ERROR);
  EXPECT_EQ(size.width, 7);
}

}  // namespace
