// The C functions that have no kernel.
#include <thread>

#include "on_each_backend.hpp"

namespace {

class SupportTest : public OnEachBackend {
  void SetUp() override {
    OnEachBackend::SetUp();
    nppSetStream(stream);
  }
  void TearDown() override { nppSetStream(nullptr); }
};
RUN_ON_EACH_BACKEND(SupportTest);

TEST_P(SupportTest, AllocatesPitchedImagesThatCallsCanUse) {
  int step = 0;
  Npp16s* image = nppiMalloc_16s_C4(65, 3, &step);
  ASSERT_NE(image, nullptr);
  EXPECT_EQ(step, 1024);
  const auto last = pixmill::ImageView<Npp16s, 4>(image, {65, 3}, step, stream).view({64, 2, 1, 1});
  last.copy_from(std::array<Npp16s, 4>{-1, 2, -3, 4}.data());
  EXPECT_EQ(nppiAbs_16s_C4IR(last.roi_data(), step, {1, 1}), NPP_SUCCESS);
  EXPECT_EQ(numbers_in(last), (std::vector<Npp16s>{1, 2, 3, 4}));
  nppSetStream(nullptr);  // Freeing must not depend on the stream.
  nppiFree(image);
  nppiFree(nullptr);
}

TEST_P(SupportTest, AllocatesSignals) {
  Npp64fc* signal = nppsMalloc_64fc(1000);
  ASSERT_NE(signal, nullptr);
  const pixmill::ImageView<Npp64fc, 1> last(signal + 999, {1, 1}, sizeof(Npp64fc), stream);
  const Npp64fc value{1, 2};
  last.copy_from(&value);
  EXPECT_EQ(numbers_in(last)[0].im, 2);
  nppsFree(signal);
}

TEST_P(SupportTest, RefusesImpossibleAllocations) {
  int step = 77;
  EXPECT_EQ(nppiMalloc_8u_C3(0, 3, &step), nullptr);
  EXPECT_STREQ(pixmillLastError(),
               "nppiMalloc_8u_C3: nWidthPixels = 0 is not positive (NPP_SIZE_ERROR)");
  EXPECT_EQ(nppiMalloc_8u_C3(3, -1, &step), nullptr);
  EXPECT_EQ(nppiMalloc_32fc_C4(NPP_MAX_32S, 1, &step), nullptr);
  EXPECT_EQ(nppiMalloc_8u_C1(3, 3, nullptr), nullptr);
  EXPECT_EQ(step, 77);
  EXPECT_EQ(nppsMalloc_8u(0), nullptr);
  EXPECT_EQ(nppsMalloc_64f(SIZE_MAX / 4 + 2), nullptr);
}

TEST_P(SupportTest, DescribesTheDefaultStream) {
  NppStreamContext context{};
  ASSERT_EQ(nppGetStreamContext(&context), NPP_SUCCESS);
  EXPECT_EQ(context.hStream, stream);
  EXPECT_EQ(nppGetStream(), stream);
  EXPECT_EQ(context.nMultiProcessorCount, GetParam() ? nppGetGpuNumSMs() : 0);
  EXPECT_EQ(nppGetStreamContext(nullptr), NPP_NULL_POINTER_ERROR);
}

TEST(Device, IsDescribedAsCudaDescribesIt) {
  if (pixmillGpuCount() == 0) GTEST_SKIP() << "no GPU";
#ifdef PIXMILL_CUDA
  cudaDeviceProp device{};
  ASSERT_EQ(cudaGetDeviceProperties(&device, 0), cudaSuccess);
  const std::array expected{device.maxThreadsPerMultiProcessor, device.maxThreadsPerBlock,
                            device.multiProcessorCount};
  std::array<int, 3> limits{};
  EXPECT_EQ(nppGetGpuDeviceProperties(&limits[0], &limits[1], &limits[2]), 0);
  EXPECT_EQ(limits, expected);
  EXPECT_EQ((std::array{nppGetMaxThreadsPerSM(), nppGetMaxThreadsPerBlock(), nppGetGpuNumSMs()}),
            expected);
  EXPECT_EQ(static_cast<int>(nppGetStreamMaxThreadsPerSM()), expected[0]);
  EXPECT_EQ(static_cast<int>(nppGetStreamNumSMs()), expected[2]);
  EXPECT_STREQ(nppGetGpuName(), device.name);
#endif
}

TEST(Device, WhenAbsentIsNeverReplacedByTheCpuInSilence) {
  if (pixmillGpuCount() > 0) GTEST_SKIP() << "has a GPU";
  Npp16s pixel = -1;
  EXPECT_EQ(nppiAbs_16s_C1IR(&pixel, 2, {1, 1}), NPP_CUDA_KERNEL_EXECUTION_ERROR);
  EXPECT_NE(std::string(pixmillLastError()).find("PIXMILL_HOST_STREAM"), std::string::npos);
  EXPECT_EQ(pixel, -1);
  EXPECT_EQ(nppGetGpuName(), nullptr);
  EXPECT_EQ(nppGetGpuNumSMs(), -1);
}

TEST(Library, AnswersAsNpp1301) {
  const NppLibraryVersion* version = nppGetLibVersion();
  EXPECT_EQ((std::array{version->major, version->minor, version->build}), (std::array{13, 0, 1}));
  EXPECT_EQ(NPP_VERSION, 13001);
}

TEST(Library, NamesStatusesAndKeepsAMessageForEachThread) {
  EXPECT_STREQ(pixmillStatusName(NPP_NO_ERROR), "NPP_SUCCESS");
  EXPECT_STREQ(pixmillStatusName(static_cast<NppStatus>(-777)), "unknown status");
  Npp32f pixels[8]{};
  EXPECT_EQ(nppiAbs_32f_C1IR(pixels, 6, {4, 2}), NPP_STEP_ERROR);
  std::thread([] { EXPECT_STREQ(pixmillLastError(), ""); }).join();
  EXPECT_STREQ(
      pixmillLastError(),
      "nppiAbs_32f_C1IR_Ctx: nSrcDstStep = 6 is less than a row's 16 bytes (NPP_STEP_ERROR)");
}

TEST(Library, LogsFailuresOnRequest) {
  testing::GTEST_FLAG(death_test_style) =
      "threadsafe";  // A new process, which has not read the variable.
  const auto fail_once = [] {
    setenv("PIXMILL_LOG", "1", 1);
    std::exit(nppGetStreamContext(nullptr) == NPP_NULL_POINTER_ERROR ? 0 : 1);
  };
  EXPECT_EXIT(fail_once(), testing::ExitedWithCode(0),
              "pixmill: nppGetStreamContext: pNppStreamContext is null");
}

TEST(ScratchSize, IsNeverZeroAndChecksItsArguments) {
  std::size_t bytes = 0;
  EXPECT_EQ(nppiDotProdGetBufferHostSize_32u64f_C4R({-1, 1}, &bytes), NPP_SIZE_ERROR);
  EXPECT_EQ(nppiDotProdGetBufferHostSize_32u64f_C4R({1, 1}, nullptr), NPP_NULL_POINTER_ERROR);
  EXPECT_EQ(nppiDotProdGetBufferHostSize_32u64f_C4R({0, 0}, &bytes), NPP_SUCCESS);
  EXPECT_GT(bytes, 0U);
}

// The statuses and rectangles are NPP's, but for the overflow.
TEST(ResizeRect, RoundsHalvesAwayFromZero) {
  const auto rect = [](NppiRect source, double x_factor, double y_factor, double x_shift,
                       double y_shift, int mode = NPPI_INTER_NN) {
    NppiRect out{7, 7, 7, 7};
    const int status = nppiGetResizeRect(source, &out, x_factor, y_factor, x_shift, y_shift, mode);
    return std::array{status, out.x, out.y, out.width, out.height};
  };
  EXPECT_EQ(rect({2, 3, 10, 10}, 1, 1, 0.5, -7.5), (std::array{0, 3, -5, 10, 10}));
  EXPECT_EQ(rect({0, 0, 30, 10}, 0.1, 0.3, 0, 0), (std::array{0, 0, 0, 3, 3}));
  EXPECT_EQ(rect({0, 0, 10, 10}, 0.55, 0.01, 0, 0), (std::array{-201, 0, 0, 6, 0}));
  EXPECT_EQ(rect({0, 0, 0, 10}, 1, 1, 0, 0), (std::array{-6, 7, 7, 7, 7}));
  EXPECT_EQ(rect({0, 0, 10, 10}, -1, 1, 0, 0), (std::array{-23, 7, 7, 7, 7}));
  EXPECT_EQ(rect({0, 0, 10, 10}, 1, 1e10, 0, 0), (std::array{-23, 7, 7, 7, 7}));
  EXPECT_EQ(rect({0, 0, 10, 10}, 1, 1, 0, 0, NPPI_INTER_LANCZOS3_ADVANCED),
            (std::array{-22, 7, 7, 7, 7}));
}

}  // namespace
