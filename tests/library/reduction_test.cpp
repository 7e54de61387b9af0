// What the matrix does not ask of the reductions: typed operations, refusals that take two
// arguments, and inputs large enough to fill every part.
#include <cmath>

#include "on_each_backend.hpp"

namespace {

// Numbers in the stream's memory.
template <class T>
using Row = pixmill::Image<T, 1>;

class ReductionTest : public OnEachBackend {
 protected:
  NppStreamContext context() const {
    NppStreamContext context{};
    context.hStream = stream;
    return context;
  }

  Row<Npp8u> scratch_of(std::size_t bytes) const { return {static_cast<int>(bytes), 1, stream}; }
};
RUN_ON_EACH_BACKEND(ReductionTest);

TEST_P(ReductionTest, LargeImagesAreSummedExactly) {
  // Each of the 65,536 values comes 64 times.
  const auto image = counting<Npp16u, 1>(2048, 2048);
  const Row<double> results(4, 1, stream);
  pixmill::sum(image, results.data());
  pixmill::dot_prod(image, image, results.data() + 1);
  pixmill::mean_std_dev(image, results.data() + 2, results.data() + 3);
  EXPECT_EQ(numbers_in(results), (std::vector{64 * 2'147'450'880.0, 64 * 93'822'844'764'160.0,
                                              32'767.5, std::sqrt((0x1p32 - 1) / 12)}));
}

TEST_P(ReductionTest, TheFirstOfManyTiesWinsAcrossParts) {
  const auto image = counting<Npp16u, 1>(2048, 2048, 100);
  const Row<Npp16u> values(2, 1, stream);
  const Row<int> places(4, 1, stream);
  auto* points = reinterpret_cast<NppiPoint*>(places.data());
  pixmill::min_max_indx(image, values.data(), values.data() + 1, points, points + 1);
  EXPECT_EQ(numbers_in(values), (std::vector<Npp16u>{0, 65'535}));
  EXPECT_EQ(numbers_in(places), (std::vector{1948, 31, 1947, 31}));
}

TEST_P(ReductionTest, ALargeMeanLeavesASmallSpreadWhole) {
  Row<float> image(1000, 1000, stream);
  std::vector<float> pixels(1'000'000, 0x1p23F);
  for (std::size_t i = 0; i < pixels.size(); i += 2) pixels[i] += 1;
  image.copy_from(pixels.data());
  const Row<double> results(2, 1, stream);
  pixmill::mean_std_dev(image, results.data(), results.data() + 1);
  EXPECT_EQ(numbers_in(results), (std::vector{0x1p23 + 0.5, 0.5}));
}

TEST_P(ReductionTest, RefusesBoundsOutOfOrderAndUnfitLengths) {
  const auto pixels = counting<float, 1>(4, 1);
  const auto results = counting<int, 1>(2, 1, 7);
  EXPECT_TRUE(refused(NPP_RANGE_ERROR, "aLowerBound = 3 is above aUpperBound = 2",
                      [&] { pixmill::count_in_range(pixels, results.data(), 3, 2); }));

  const auto scratch = scratch_of(64);
  auto* value = reinterpret_cast<float*>(results.data());
  EXPECT_TRUE(refused(NPP_SIZE_ERROR, "nLength = 1", [&] {
    pixmill::check(nppsStdDev_32f_Ctx(pixels.data(), 1, value, scratch.data(), context()));
  }));
  EXPECT_TRUE(refused(NPP_SIZE_ERROR, "nLength = 2147483649", [&] {
    pixmill::check(nppsMinIndx_32f_Ctx(pixels.data(), 2'147'483'649, value, results.data() + 1,
                                       scratch.data(), context()));
  }));
  EXPECT_EQ(numbers_in(results), (std::vector{7, 8}));
}

TEST_P(ReductionTest, ALongRunningSumWorksInPlace) {
  constexpr int length = 5'000'003;
  const auto signal = counting<int, 1>(length, 1);
  std::size_t bytes = 0;
  pixmill::check(nppsIntegralGetBufferSize_32s(length, &bytes));
  const auto scratch = scratch_of(bytes);
  pixmill::check(
      nppsIntegral_32s_Ctx(signal.data(), signal.data(), length, scratch.data(), context()));
  std::vector<int> expected(length);
  for (std::int64_t i = 0; i < length; ++i) expected[i] = static_cast<int>(i * (i - 1) / 2);
  EXPECT_TRUE(numbers_in(signal) == expected);
}

TEST_P(ReductionTest, SignalsPassThirtyTwoBits) {
  constexpr std::size_t length = (std::size_t{1} << 32) + 12'345;
  void* memory = nullptr;
  pixmill::check(pixmillAllocateAsync(&memory, length, stream));
  auto* signal = static_cast<Npp8u*>(memory);
  pixmill::check(nppsSet_8u_Ctx(7, signal, length - 1, context()));
  pixmill::check(nppsSet_8u_Ctx(9, signal + length - 1, 1, context()));
  std::size_t bytes = 0;
  pixmill::check(nppsMinMaxGetBufferSize_8u(length, &bytes));
  const auto scratch = scratch_of(bytes);
  const Row<Npp8u> extremes(2, 1, stream);
  pixmill::check(nppsMinMax_8u_Ctx(signal, length, extremes.data(), extremes.data() + 1,
                                   scratch.data(), context()));
  EXPECT_EQ(numbers_in(extremes), (std::vector<Npp8u>{7, 9}));
  pixmill::check(pixmillFreeAsync(memory, stream));
}

}  // namespace
