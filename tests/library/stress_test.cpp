// Calls at awkward moments: in a child of a busy process, and first inside a graph's capture.
#include <thread>

#include "in_a_child.hpp"
#include "on_each_backend.hpp"

namespace {

bool allocates_on_host() {
  void* memory = nullptr;
  return pixmillAllocateAsync(&memory, 64, PIXMILL_HOST_STREAM) == NPP_SUCCESS &&
         pixmillFreeAsync(memory, PIXMILL_HOST_STREAM) == NPP_SUCCESS;
}

TEST(Stress, AChildAllocatesThoughAnotherThreadDidSoAtTheFork) {
  const std::jthread busy([](const std::stop_token& stop) {
    while (!stop.stop_requested()) allocates_on_host();
  });
  for (int round = 0; round < 50; ++round)
    ASSERT_EQ(in_a_child([] { return allocates_on_host() ? 0 : 1; }), 0);
}

#ifdef PIXMILL_CUDA
bool captures_an_allocation() {
  cudaStream_t stream = nullptr;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  void* memory = nullptr;
  cudaGraph_t graph = nullptr;
  return pixmillAllocateAsync(&memory, 64, stream) == NPP_SUCCESS &&
         pixmillFreeAsync(memory, stream) == NPP_SUCCESS &&
         cudaStreamEndCapture(stream, &graph) == cudaSuccess;
}

TEST(Stress, TheFirstAllocationMayBeInsideACapture) {
  if (pixmillGpuCount() == 0) GTEST_SKIP() << "no GPU";
  testing::GTEST_FLAG(death_test_style) = "threadsafe";  // A new process, which has no pool yet.
  EXPECT_EXIT(std::exit(captures_an_allocation() ? 0 : 1), testing::ExitedWithCode(0), "");
}
#endif

class LimitsTest : public OnEachBackend {};
RUN_ON_EACH_BACKEND(LimitsTest);

TEST_P(LimitsTest, ATwistsLimitOfNanIsNoLimit) {
  const auto pixels = counting<Npp8u, 1>(4, 1, 10);
  const pixmill::Image<Npp32f, 1> matrix(12, 1, stream);
  matrix.copy_from(std::array<Npp32f, 12>{2}.data());
  const NppiColorTwistBatchCXR element{pixels.roi_data(), pixels.pitch(), pixels.roi_data(),
                                       pixels.pitch(), matrix.roi_data()};
  const pixmill::Image<Npp8u, 1> list(sizeof element, 1, stream);
  ASSERT_EQ(pixmillUpload(&element, list.roi_data(), sizeof element, stream), NPP_SUCCESS);
  NppStreamContext context{};
  context.hStream = stream;
  const float nan = std::numeric_limits<float>::quiet_NaN();
  ASSERT_EQ(
      nppiColorTwistBatch32f_8u_C1R_Ctx(
          nan, nan, {4, 1}, reinterpret_cast<NppiColorTwistBatchCXR*>(list.roi_data()), 1, context),
      NPP_SUCCESS);
  EXPECT_EQ(numbers_in(pixels), (std::vector<Npp8u>{20, 22, 24, 26}));
}

}  // namespace
