#include "on_each_backend.hpp"

namespace {

using Grey = pixmill::Image<Npp32u, 1>;
using CopyTest = OnEachBackend;
RUN_ON_EACH_BACKEND(CopyTest);

TEST_P(CopyTest, CopiesARoiWithAnyHostPitch) {
  const Grey image = counting<Npp32u, 1>(4, 3);
  Words host(6, 99);
  image.view({1, 1, 2, 2}).copy_to(host.data(), 12);
  EXPECT_EQ(host, (Words{5, 6, 99, 9, 10, 99}));
  image.view({0, 0, 2, 2}).copy_from(host.data(), 12);
  EXPECT_EQ(numbers_in(image), (Words{5, 6, 2, 3, 9, 10, 6, 7, 8, 9, 10, 11}));
  EXPECT_TRUE(refused(NPP_STEP_ERROR, "= 15", [&] { image.copy_to(host.data(), 15); }));
}

TEST_P(CopyTest, CopiesThroughTheBackEndsOwnMemoryOnAStream) {
  const Grey from = counting<Npp32u, 1>(2, 2, 5);
  const Grey to(2, 2, stream);
  const pixmill::Buffer<Npp32u> between(4, stream);
  from.copy_to_async(between.data(), 0, stream);
  to.copy_from_async(between.data(), 0, stream);
  EXPECT_EQ(numbers_in(to), (Words{5, 6, 7, 8}));
}

TEST_P(CopyTest, CopiesBetweenImagesOfEitherBackEnd) {
  const Grey image = counting<Npp32u, 1>(3, 2);
  const Grey other = counting<Npp32u, 1>(2, 2, 10);
  image.view({1, 0, 2, 1}).copy_to_async(other.view({0, 1, 2, 1}), stream);
  const Grey on_host(2, 2, PIXMILL_HOST_STREAM);
  on_host.copy_from(other);
  EXPECT_EQ(numbers_in(on_host), (Words{10, 11, 1, 2}));
  on_host.copy_to(image.view({0, 0, 2, 2}));
  EXPECT_EQ(numbers_in(image), (Words{10, 11, 2, 1, 2, 5}));
}

TEST_P(CopyTest, RefusesUnequalSizes) {
  const Grey small = counting<Npp32u, 1>(2, 1);
  EXPECT_TRUE(
      refused(NPP_SIZE_ERROR, "3x1", [&] { small.copy_from(counting<Npp32u, 1>(3, 1, 7)); }));
  EXPECT_EQ(numbers_in(small), (Words{0, 1}));
}

}  // namespace
