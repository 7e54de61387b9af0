#include "on_each_backend.hpp"

namespace {

using pixmill::Buffer;
using Doubles = std::vector<double>;
using OperationTest = OnEachBackend;
RUN_ON_EACH_BACKEND(OperationTest);

template <class Image>
constexpr bool has_abs = requires(Image image) { pixmill::abs(image, image); };
static_assert(has_abs<pixmill::Image<Npp16s, 3>>);
static_assert(!has_abs<pixmill::Image<Npp32u, 4>>,
              "a variant that does not exist must not compile");

TEST_P(OperationTest, SetsARoiWithAndWithoutAlpha) {
  const Rgba image = counting(3, 1);
  pixmill::set({9, 9, 9, 9}, image.view({0, 0, 1, 1}));
  pixmill::set_no_alpha({20, 21, 22}, image.view({2, 0, 1, 1}));
  EXPECT_EQ(numbers_in(image), (Words{9, 9, 9, 9, 4, 5, 6, 7, 20, 21, 22, 11}));
}

TEST_P(OperationTest, Composites) {
  const Rgba front(1, 1, stream);
  const Rgba back(1, 1, stream);
  pixmill::set({1000, 2000, 3000, 1U << 31}, front);
  pixmill::set({400, 800, 0, NPP_MAX_32U}, back);
  pixmill::alpha_comp(front, back, back, NPPI_OP_ALPHA_OVER);
  EXPECT_EQ(numbers_in(back), (Words{700, 1400, 1500, NPP_MAX_32U}));
}

TEST_P(OperationTest, MeasuresWithManagedScratch) {
  const Rgba a = counting(1, 1);
  const Rgba b = counting(1, 1, 2U);
  const Buffer<double> results({-1, -1, -1, -1}, stream);
  pixmill::dot_prod_no_alpha(a, b, results.data());
  EXPECT_EQ(results.to_host(), (Doubles{0, 3, 8, -1}));
  pixmill::dot_prod(a, b, results.data());
  EXPECT_EQ(results.to_host(), (Doubles{0, 3, 8, 15}));
  pixmill::maximum_error(a, b, results.data());
  pixmill::average_error(a, b, results.data() + 1);
  pixmill::maximum_relative_error(a, b, results.data() + 2);
  pixmill::average_relative_error(a, b, results.data() + 3);
  EXPECT_EQ(results.to_host(), (Doubles{2, 2, 1, (1 + 2 / 3.0 + 2 / 4.0 + 2 / 5.0) / 4}));
}

TEST_P(OperationTest, MeasuresWithTheCallersScratch) {
  const Rgba a = counting(5, 40);
  const Rgba b = counting(5, 40, 3U);
  const Buffer<double> error({-1.0}, stream);
  const Buffer<Npp8u> scratch(pixmill::average_error_scratch_bytes(a), stream);
  const pixmill::Scratch too_small{scratch.data(), scratch.size() - 1};
  EXPECT_TRUE(refused(NPP_NO_MEMORY_ERROR, "scratch",
                      [&] { pixmill::average_error(a, b, error.data(), too_small); }));
  EXPECT_EQ(error.to_host()[0], -1);
  pixmill::average_error(a, b, error.data(), scratch);
  EXPECT_EQ(error.to_host()[0], 3);
}

TEST_P(OperationTest, RefusesUnequalSizesBeforeWriting) {
  const Rgba wide = counting(2, 1);
  const Rgba out = counting(1, 1);
  EXPECT_TRUE(refused(NPP_SIZE_ERROR, "pDst has a ROI of 1x1, but needs 2x1",
                      [&] { pixmill::alpha_comp(wide, wide, out, NPPI_OP_ALPHA_PLUS); }));
  EXPECT_EQ(numbers_in(out), (Words{0, 1, 2, 3}));
}

TEST_P(OperationTest, RefusesAStreamOfTheOtherBackEnd) {
  const Rgba image(1, 1, stream);
  const bool on_host = image.on_host();
  EXPECT_TRUE(refused(
      on_host ? NPP_INVALID_DEVICE_POINTER_ERROR : NPP_INVALID_HOST_POINTER_ERROR, "set: pDst",
      [&] { pixmill::set({1, 2, 3, 4}, image, on_host ? nullptr : PIXMILL_HOST_STREAM); }));
}

TEST_P(OperationTest, FiltersOnlyWhereTheMaskHasRoom) {
  const auto in = counting<Npp8u, 1>(4, 1, 10);
  const auto out = counting<Npp8u, 1>(2, 1);
  const Buffer<Npp32s> taps({1, 1, 1}, stream);
  const auto filter = [&](int x, int divisor) {
    pixmill::filter(in.view({x, 0, 2, 1}), out, taps.data(), {3, 1}, {1, 0}, divisor);
  };
  EXPECT_TRUE(refused(NPP_RECTANGLE_ERROR, "no room", [&] { filter(0, 1); }));
  EXPECT_TRUE(refused(NPP_RECTANGLE_ERROR, "no room", [&] { filter(2, 1); }));
  EXPECT_TRUE(
      refused(NPP_DIVISOR_ERROR, "nppiFilter_8u_C1R_Ctx: nDivisor = 0", [&] { filter(1, 0); }));
  filter(1, 1);
  EXPECT_EQ(numbers_in(out), (std::vector<Npp8u>{33, 36}));
}

TEST_P(OperationTest, SizesTablesByTheirRule) {
  const auto pixels = counting<Npp8u, 1>(2, 1, 10);
  const pixmill::Image<Npp32s, 1> sums(3, 2, stream);
  const pixmill::Image<Npp64f, 1> squares(3, 2, stream);
  const pixmill::Image<Npp32f, 1> deviation(1, 1, stream);
  EXPECT_TRUE(refused(NPP_SIZE_ERROR, "needs 3x2",
                      [&] { pixmill::integral(pixels, sums.view({0, 0, 2, 1}), 0); }));
  pixmill::sqr_integral(pixels, sums, squares, 0, 0);
  pixmill::rect_std_dev(sums, squares, deviation, {0, 0, 2, 1});
  EXPECT_EQ(numbers_in(deviation)[0], 0.5F);
}

// On the GPU a kernel's launch overlaps the one before, and must still see all that it wrote.
TEST_P(OperationTest, ChainedCallsSeeEachOthersResults) {
  constexpr int width = 1500;
  constexpr int height = 300;
  constexpr int rounds = 20;
  const auto a = counting<Npp32f, 1>(width, height);
  const auto b = counting<Npp32f, 1>(width, height);
  const Buffer<Npp32f> from_below({0, -1, 0, 0, 0, 0, 0, 0, 0}, stream);
  for (int round = 1; round <= rounds; ++round) {
    const NppiRect inner{round, round, width - 2 * round, height - 2 * round};
    pixmill::filter(a.view(inner), b.view(inner), from_below.data(), {3, 3}, {1, 1});
    pixmill::abs(b.view(inner), a.view(inner));
  }
  const NppiRect inner{rounds, rounds, width - 2 * rounds, height - 2 * rounds};
  EXPECT_EQ(numbers_in(a.view(inner)),
            numbers_in(counting<Npp32f, 1>(width, height, rounds * width).view(inner)));
}

}  // namespace
