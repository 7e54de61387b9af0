// What the matrix does not ask of the pointwise group: typed operations, wild arguments, and
// signals too long for it to stage.
#include "on_each_backend.hpp"

namespace {

using Bytes = std::vector<Npp8u>;
using Grey = pixmill::Image<Npp8u, 1>;
using PointwiseTest = OnEachBackend;
RUN_ON_EACH_BACKEND(PointwiseTest);

NppStreamContext context_of(cudaStream_t stream) {
  NppStreamContext context{};
  context.hStream = stream;
  return context;
}

TEST_P(PointwiseTest, TypedOperationsTakeTheirExtents) {
  const Grey wide = counting<Npp8u, 1>(3, 2);
  const Grey tall(2, 3, stream);
  pixmill::transpose(wide, tall);
  EXPECT_EQ(numbers_in(tall), (Bytes{0, 3, 1, 4, 2, 5}));
  EXPECT_TRUE(refused(NPP_SIZE_ERROR, "pDst", [&] { pixmill::transpose(wide, wide); }));

  pixmill::copy_const_border(wide.view({1, 1, 1, 1}), tall, 1, 1, 9);
  pixmill::add_c(1, tall, -1);
  EXPECT_EQ(numbers_in(tall), (Bytes{20, 20, 20, 10, 20, 20}));
}

TEST_P(PointwiseTest, BordersOfAnyWidthStayInsideTheImages) {
  const Grey source = counting<Npp8u, 1>(3, 1, 1);
  const Grey framed(4, 1, stream);
  pixmill::copy_wrap_border(source, framed, NPP_MAX_32S, -2);
  EXPECT_EQ(numbers_in(framed), (Bytes{3, 1, 2, 3}));
  pixmill::copy_replicate_border(source, framed, 0, -1);
  EXPECT_EQ(numbers_in(framed), (Bytes{2, 3, 3, 3}));
  pixmill::copy_replicate_border(source, framed, NPP_MIN_32S, NPP_MAX_32S);
  EXPECT_EQ(numbers_in(framed), (Bytes{1, 1, 1, 1}));
}

TEST_P(PointwiseTest, AnyScaleFactorSaturatesOrVanishes) {
  const auto squared = [&]<class T>(T value, int scale_factor) {
    const auto image = counting<T, 1>(1, 1, value);
    pixmill::mul(image, image, scale_factor);
    return numbers_in(image)[0];
  };
  for (const int far : {63, 64, 200, NPP_MAX_32S}) {
    EXPECT_EQ(squared(Npp8u{255}, far), 0);
    EXPECT_EQ(squared(Npp16s{-9}, far), 0);
    EXPECT_EQ(squared(Npp32s{NPP_MIN_32S}, far), 0);
    EXPECT_EQ(squared(Npp8u{1}, -far), 255);
    EXPECT_EQ(squared(Npp16s{0}, -far), 0);
    EXPECT_EQ(squared(Npp32s{-1}, -far), NPP_MAX_32S);
  }
}

TEST_P(PointwiseTest, SignalsPassThirtyTwoBits) {
  constexpr std::size_t length = (std::size_t{1} << 32) + 12'345;
  const NppStreamContext context = context_of(stream);
  void* memory = nullptr;
  pixmill::check(pixmillAllocateAsync(&memory, length + 1, stream));
  auto* signal = static_cast<Npp8u*>(memory);
  pixmill::check(nppsSet_8u_Ctx(7, signal, length + 1, context));
  pixmill::check(nppsAddC_8u_ISfs_Ctx(1, signal, length, 0, context));
  const auto three_from = [&](std::size_t first) {
    return numbers_in(pixmill::ImageView<Npp8u, 1>(signal + first, {3, 1}, 3, stream));
  };
  for (std::size_t first = 0; first < length; first += std::size_t{1} << 29) {
    EXPECT_EQ(three_from(first), (Bytes{8, 8, 8}));
  }
  EXPECT_EQ(three_from(length - 2), (Bytes{8, 8, 7}));
  pixmill::check(pixmillFreeAsync(memory, stream));
}

}  // namespace
