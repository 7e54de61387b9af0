// Ownership and geometry of pixmill::Image.
#include <malloc.h>

#include "on_each_backend.hpp"

namespace {

using pixmill::Ownership;
using ImageTest = OnEachBackend;
RUN_ON_EACH_BACKEND(ImageTest);

static_assert(!std::is_copy_constructible_v<pixmill::Image<Npp8u, 1>>);
static_assert(std::is_nothrow_move_assignable_v<pixmill::Image<Npp8u, 1>>);

TEST_P(ImageTest, DescribesItsMemory) {
  Rgba image(33, 5, stream);
  EXPECT_EQ(image.width(), 33);
  EXPECT_EQ(image.height(), 5);
  EXPECT_EQ(image.channels, 4);
  EXPECT_EQ(image.width_bytes(), 528U);
  EXPECT_EQ(image.pitch(), 1024);
  EXPECT_EQ(image.total_bytes(), 5120U);
  image.set_roi({2, 3, 4, 1});
  EXPECT_EQ(image.roi_data(), image.data() + 3 * 256 + 2 * 4);
  EXPECT_EQ(image.whole().roi_data(), image.data());
  image.reset_roi();
  EXPECT_EQ(image.roi().width, 33);
  EXPECT_EQ((pixmill::Image<Npp64fc, 3>(2, 1, stream).width_bytes()), 96U);
  EXPECT_EQ((pixmill::Image<Npp16f, 2>(2, 1, stream).width_bytes()), 8U);
}

TEST_P(ImageTest, RefusesARoiOutsideAndKeepsItsOwn) {
  Rgba image(8, 8, stream);
  image.set_roi({1, 1, 2, 2});
  for (const NppiRect roi : {NppiRect{-1, 0, 2, 2}, NppiRect{7, 0, 2, 2}, NppiRect{0, 7, 2, 2},
                             NppiRect{0, 0, -1, 2}, NppiRect{1, 1, NPP_MAX_32S, 1}}) {
    EXPECT_TRUE(refused(NPP_RECTANGLE_ERROR, "image of 8x8", [&] { image.set_roi(roi); }));
  }
  EXPECT_EQ(image.roi().width, 2);
}

TEST_P(ImageTest, RefusesImpossibleMemory) {
  const Rgba image(8, 8, stream);
  EXPECT_TRUE(refused(NPP_SIZE_ERROR, "0x8", [&] { return Rgba(0, 8, stream); }));
  EXPECT_TRUE(refused(NPP_SIZE_ERROR, "too long", [&] { return Rgba(1 << 28, 1, stream); }));
  EXPECT_TRUE(
      refused(NPP_NO_MEMORY_ERROR, "memory", [&] { return Rgba(1 << 26, 1 << 30, stream); }));
  EXPECT_TRUE(refused(NPP_STEP_ERROR, "pitch 127",
                      [&] { return Rgba(image.data(), {8, 8}, 127, Ownership::take, stream); }));
  EXPECT_TRUE(refused(NPP_NULL_POINTER_ERROR, "null",
                      [&] { return Rgba(nullptr, {8, 8}, 128, Ownership::borrow, stream); }));
}

TEST_P(ImageTest, MovesItsMemory) {
  Rgba first = counting(2, 1);
  const Rgba& moved_from = first;
  Rgba second(3, 3, stream);
  second = std::move(first);
  EXPECT_EQ(moved_from.data(), nullptr);
  EXPECT_EQ(moved_from.width(), 0);
  EXPECT_FALSE(moved_from.owns_memory());
  EXPECT_TRUE(second.owns_memory());
  EXPECT_EQ(numbers_in(second), (Words{0, 1, 2, 3, 4, 5, 6, 7}));
}

TEST_P(ImageTest, BorrowsOrTakesMemory) {
  void* data = nullptr;
  int pitch = 0;
  pixmill::check(pixmillAllocatePitched(&data, &pitch, 16, 1, stream));
  const Rgba owner(static_cast<Npp32u*>(data), {1, 1}, pitch, Ownership::take, stream);
  pixmill::set({1, 2, 3, 4}, Rgba(owner.data(), {1, 1}, pitch, Ownership::borrow, stream));
  EXPECT_EQ(numbers_in(owner), (Words{1, 2, 3, 4}));
}

TEST_P(ImageTest, GivesTheResizeRectangleOfItsRoi) {
  const Rgba image(20, 20, stream);
  const NppiRect rect = image.view({3, 5, 10, 11}).resize_rect(1.5, 0.37, 0.3, -0.6);
  EXPECT_EQ((std::array{rect.x, rect.y, rect.width, rect.height}), (std::array{5, 1, 15, 4}));
  EXPECT_TRUE(refused(NPP_RESIZE_FACTOR_ERROR, "nXFactor = 0", [&] { image.resize_rect(0, 1); }));
}

#ifdef PIXMILL_CUDA
TEST_P(ImageTest, ConvertsToAndFromAPitchedPointer) {
  const Rgba image = counting(3, 2);
  cudaPitchedPtr pitched = image.pitched_ptr();
  EXPECT_EQ(pitched.ptr, image.data());
  EXPECT_EQ((std::array{pitched.pitch, pitched.xsize, pitched.ysize}),
            (std::array<std::size_t, 3>{512, 48, 2}));
  EXPECT_EQ(numbers_in(Rgba(pitched, Ownership::borrow, stream)), numbers_in(image));
  pitched.xsize = 47;
  EXPECT_TRUE(refused(NPP_SIZE_ERROR, "47 bytes",
                      [&] { return Rgba(pitched, Ownership::borrow, stream); }));
}

TEST_P(ImageTest, FreesWhatItOwns) {
  const std::size_t mapped = mallinfo2().hblkhd;
  const void* data = Rgba(4096, 4096, stream).data();
  if (stream == PIXMILL_HOST_STREAM) {
    EXPECT_EQ(mallinfo2().hblkhd, mapped);
    return;
  }
  cudaPointerAttributes attributes{};
  ASSERT_EQ(cudaPointerGetAttributes(&attributes, data), cudaSuccess);
  EXPECT_EQ(attributes.type, cudaMemoryTypeUnregistered);
}
#endif

}  // namespace
