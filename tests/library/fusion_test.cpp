// What random chains do not ask of a fusion scope: its messages, its plans, and what else a
// program does while one is open. On the CPU the plans are made all the same.
#include <cstdlib>
#include <thread>

#include "on_each_backend.hpp"

namespace {

using Bytes = std::vector<Npp8u>;
using Grey = pixmill::Buffer<Npp8u>;

constexpr NppiSize size{4, 2};
constexpr int step = 4;
const Bytes ramp{10, 20, 30, 40, 50, 60, 70, 80};

class Fusion : public OnEachBackend {
 protected:
  void SetUp() override {
    setenv("PIXMILL_FUSE_FOR", "90", 1);
    OnEachBackend::SetUp();
  }

  NppStreamContext context() const {
    NppStreamContext context{};
    context.hStream = stream;
    return context;
  }

  Grey zeros() const { return Grey(Bytes(ramp.size()), stream); }

  NppStatus add(const Npp8u* from, Npp8u value, Npp8u* to) const {
    return nppiAddC_8u_C1RSfs_Ctx(from, step, value, to, step, size, 0, context());
  }

  NppStatus dilate(const Npp8u* from, Npp8u* to) const {
    return nppiDilate3x3Border_8u_C1R_Ctx(from, step, size, {0, 0}, to, step, size,
                                          NPP_BORDER_REPLICATE, context());
  }

  template <class Calls>
  void in_scope(Calls calls) const {
    ASSERT_EQ(pixmillFuseBegin(stream), NPP_SUCCESS);
    calls();
    ASSERT_EQ(pixmillFuseEnd(stream), NPP_SUCCESS);
  }

  // The first letter of each line, for a kernel that is fused or a call alone.
  static void expect_plan(const std::string& letters, const char* words = "") {
    if (pixmillFuseCompiler() == nullptr || !has_cuda) return;
    const std::string text = pixmillFuseExplain();
    std::string found;
    for (std::size_t at = 0; at < text.size(); at = text.find('\n', at) + 1) found += text[at];
    EXPECT_EQ(found, letters) << text;
    EXPECT_NE(text.find(words), std::string::npos) << text;
  }

  static void expect_message(NppStatus given, NppStatus status, const char* words) {
    EXPECT_EQ(given, status);
    EXPECT_NE(std::string(pixmillLastError()).find(words), std::string::npos) << pixmillLastError();
  }

#ifdef PIXMILL_CUDA
  static constexpr bool has_cuda = true;
#else
  static constexpr bool has_cuda = false;
#endif
};

TEST_P(Fusion, ADiscardedImageNeedNotReachMemory) {
  Grey source(ramp, stream), between = zeros(), result = zeros();
  in_scope([&] {
    add(source.data(), 1, between.data());
    dilate(between.data(), result.data());
    pixmillFuseDiscard(stream, between.data());
  });
  expect_plan("f", "nppiAddC_8u_C1RSfs_Ctx, nppiDilate3x3Border_8u_C1R_Ctx");
  EXPECT_EQ(result.to_host(), (Bytes{61, 71, 81, 81, 61, 71, 81, 81}));
  if (GetParam() && pixmillFuseCompiler() != nullptr) {
    EXPECT_EQ(between.to_host(), Bytes(8));
  }
}

TEST_P(Fusion, ARangeDiscardsTheImagesThatStartInIt) {
  const auto bytes = static_cast<std::ptrdiff_t>(ramp.size());
  Grey source(ramp, stream), block(Bytes(4 * bytes), stream);
  const auto image = [&](int number) { return block.data() + number * bytes; };
  in_scope([&] {
    for (int i = 0; i < 4; ++i) add(i == 0 ? source.data() : image(i - 1), 1, image(i));
    EXPECT_EQ(pixmillFuseDiscardRange(stream, image(1), 2 * bytes), NPP_SUCCESS);
  });
  expect_plan("f");
  const Bytes all = block.to_host();
  const auto part = [&](int number) {
    return Bytes(&all[number * bytes], &all[number * bytes] + bytes);
  };
  EXPECT_EQ(part(0), (Bytes{11, 21, 31, 41, 51, 61, 71, 81}));
  EXPECT_EQ(part(3), (Bytes{14, 24, 34, 44, 54, 64, 74, 84}));
  if (GetParam() && pixmillFuseCompiler() != nullptr) {
    EXPECT_EQ(part(1), Bytes(bytes));
    EXPECT_EQ(part(2), Bytes(bytes));
  }
  expect_message(pixmillFuseDiscardRange(stream, image(0), 1), NPP_BAD_ARGUMENT_ERROR,
                 "no open scope");
}

TEST_P(Fusion, AnImageThatIsWrittenAfterItsDiscardStays) {
  Grey source(ramp, stream), image = zeros();
  in_scope([&] {
    add(source.data(), 1, image.data());
    pixmillFuseDiscard(stream, image.data());
    add(source.data(), 2, image.data());
  });
  EXPECT_EQ(image.to_host(), (Bytes{12, 22, 32, 42, 52, 62, 72, 82}));
}

TEST_P(Fusion, AFilterThatWritesBackToTheFirstSourceGetsAKernelOfItsOwn) {
  Grey first(ramp, stream), second = zeros();
  in_scope([&] {
    add(first.data(), 1, second.data());
    dilate(second.data(), first.data());
  });
  expect_plan("aa", "neighbouring pixels are still to be read");
  EXPECT_EQ(first.to_host(), (Bytes{61, 71, 81, 81, 61, 71, 81, 81}));
}

TEST_P(Fusion, APartialRoiRunsInItsTurn) {
  Grey source(ramp, stream), image = zeros(), result = zeros();
  in_scope([&] {
    add(source.data(), 1, image.data());
    nppiSet_8u_C1R_Ctx(0, image.data() + 1, step, {2, 2}, context());
    add(image.data(), 1, result.data());
    pixmillFuseDiscard(stream, image.data());
  });
  expect_plan("aaa", "another size");
  EXPECT_EQ(result.to_host(), (Bytes{12, 1, 1, 42, 52, 1, 1, 82}));
}

TEST_P(Fusion, ACallThatCannotFuseSeesTheCallsBeforeIt) {
  Grey source(ramp, stream), a = zeros(), b = zeros();
  in_scope([&] {
    add(source.data(), 1, a.data());
    add(a.data(), 1, a.data());
    nppiMirror_8u_C1R_Ctx(a.data(), step, b.data(), step, size, NPP_BOTH_AXIS, context());
    add(b.data(), 1, b.data());
    add(b.data(), 1, b.data());
  });
  expect_plan("faf", "nppiMirror_8u_C1R_Ctx, because its op does not fuse");
  EXPECT_EQ(b.to_host(), (Bytes{84, 74, 64, 54, 44, 34, 24, 14}));
}

TEST_P(Fusion, AMeasureMayBeALaterCallsConstant) {
  Grey source(ramp, stream), a = zeros(), least(1, stream), scratch(1024, stream);
  in_scope([&] {
    add(source.data(), 5, a.data());
    nppiMin_8u_C1R_Ctx(a.data(), step, size, scratch.data(), least.data(), context());
    nppiSubDeviceC_8u_C1IRSfs_Ctx(least.data(), a.data(), step, size, 0, context());
  });
  expect_plan("fa", "used at once");
  EXPECT_EQ(a.to_host(), (Bytes{0, 10, 20, 30, 40, 50, 60, 70}));
}

TEST_P(Fusion, MeasuresMayShareTheirScratch) {
  constexpr NppiSize large{1000, 700};
  Bytes values(std::size_t{large.width} * large.height, 3);
  values[123456] = 200;
  std::size_t bytes = 0;
  ASSERT_EQ(nppiSumGetBufferHostSize_8u_C1R_Ctx(large, &bytes, context()), NPP_SUCCESS);
  Grey image(values, stream), scratch(bytes, stream), greatest(1, stream);
  pixmill::Buffer<double> sum(1, stream);
  in_scope([&] {
    nppiAddC_8u_C1IRSfs_Ctx(1, image.data(), large.width, large, 0, context());
    nppiSum_8u_C1R_Ctx(image.data(), large.width, large, scratch.data(), sum.data(), context());
    nppiMax_8u_C1R_Ctx(image.data(), large.width, large, scratch.data(), greatest.data(),
                       context());
  });
  expect_plan("f");
  EXPECT_EQ(sum.to_host()[0], 4 * 700'000 + 197);
  EXPECT_EQ(greatest.to_host()[0], 201);
}

TEST_P(Fusion, ARefusedCallAnswersAtOnceAndLeavesTheOthers) {
  Grey image(ramp, stream);
  in_scope([&] {
    add(image.data(), 1, image.data());
    expect_message(add(nullptr, 1, image.data()), NPP_NULL_POINTER_ERROR, "pSrc");
    add(image.data(), 1, image.data());
  });
  expect_plan("f");
  EXPECT_EQ(image.to_host()[0], 12);
}

TEST_P(Fusion, ASecondBeginAndAStrayEndLoseNoWork) {
  Grey image(ramp, stream);
  expect_message(pixmillFuseEnd(stream), NPP_BAD_ARGUMENT_ERROR, "has no open scope");
  expect_message(pixmillFuseDiscard(stream, image.data()), NPP_BAD_ARGUMENT_ERROR, "no open scope");
  in_scope([&] {
    add(image.data(), 1, image.data());
    expect_message(pixmillFuseBegin(stream), NPP_BAD_ARGUMENT_ERROR, "has an open scope already");
    add(image.data(), 1, image.data());
  });
  expect_message(pixmillFuseEnd(stream), NPP_BAD_ARGUMENT_ERROR, "has no open scope");
  EXPECT_EQ(image.to_host()[0], 12);
}

TEST_P(Fusion, TheCallAfterTheLastThatFitsIsRefused) {
  pixmill::Buffer<Npp16u> count(std::vector<Npp16u>{0}, stream);
  const auto count_one = [&] {
    return nppiAddC_16u_C1IRSfs_Ctx(1, count.data(), 2, {1, 1}, 0, context());
  };
  in_scope([&] {
    for (int call = 0; call < 1024; ++call) ASSERT_EQ(count_one(), NPP_SUCCESS);
    expect_message(count_one(), NPP_SIZE_ERROR, "already has 1024 calls");
  });
  EXPECT_EQ(count.to_host()[0], 1024);
}

TEST_P(Fusion, LegacyCallsJoinTheDefaultStreamsScope) {
  Grey image(ramp, stream);
  nppSetStream(stream);
  in_scope([&] {
    nppiAddC_8u_C1IRSfs(1, image.data(), step, size, 0);
    nppiMulC_8u_C1IRSfs(2, image.data(), step, size, 0);
  });
  nppSetStream(nullptr);
  expect_plan("f");
  EXPECT_EQ(image.to_host()[7], 162);
}

TEST_P(Fusion, CopiesAndFreesComeInTheirTurn) {
  Grey source(ramp, stream), result = zeros();
  void* between = nullptr;
  in_scope([&] {
    ASSERT_EQ(pixmillAllocateAsync(&between, ramp.size(), stream), NPP_SUCCESS);
    add(source.data(), 1, static_cast<Npp8u*>(between));
    add(static_cast<Npp8u*>(between), 1, result.data());
    ASSERT_EQ(pixmillFreeAsync(between, stream), NPP_SUCCESS);
    add(result.data(), 1, result.data());
    EXPECT_EQ(result.to_host()[0], 13);
    const Grey short_lived(ramp, stream);
    add(short_lived.data(), 5, result.data());
  });
  EXPECT_EQ(result.to_host()[0], 15);
}

TEST_P(Fusion, ABatchIsOneCall) {
  Grey frames(Bytes(48, 1), stream);
  const PixmillStride strides[] = {{"pSrcDst", 16}};
  in_scope([&] {
    pixmillBatch(3, strides, 1);
    nppiAddC_8u_C1IRSfs_Ctx(2, frames.data(), step, {4, 3}, 0, context());
    pixmillBatch(3, strides, 1);
    nppiMulC_8u_C1IRSfs_Ctx(2, frames.data(), step, {4, 3}, 0, context());
  });
  expect_plan("f");
  const Bytes after = frames.to_host();
  for (int i = 0; i < 48; ++i) EXPECT_EQ(after[i], i % 16 < 12 ? 6 : 1) << i;
}

TEST_P(Fusion, AnotherThreadsCallIsQueuedWhenItReturns) {
  Grey image(ramp, stream);
  in_scope([&] {
    add(image.data(), 1, image.data());
    std::thread([&] { nppiMulC_8u_C1IRSfs_Ctx(2, image.data(), step, size, 0, context()); }).join();
    add(image.data(), 1, image.data());
  });
  EXPECT_EQ(image.to_host()[0], 23);
}

TEST_P(Fusion, ThreadsHaveScopesOfTheirOwn) {
  std::vector<std::jthread> threads;
  for (Npp8u number = 1; number <= 4; ++number) {
    threads.emplace_back([this, number] {
      NppStreamContext own = context();
#ifdef PIXMILL_CUDA
      if (GetParam()) own.hStream = cudaStreamPerThread;
#endif
      Grey image(ramp, own.hStream);
      for (int round = 0; round < 20; ++round) {
        ASSERT_EQ(pixmillFuseBegin(own.hStream), NPP_SUCCESS);
        nppiAddC_8u_C1IRSfs_Ctx(2 * number, image.data(), step, size, 0, own);
        nppiSubC_8u_C1IRSfs_Ctx(number, image.data(), step, size, 0, own);
        ASSERT_EQ(pixmillFuseEnd(own.hStream), NPP_SUCCESS);
      }
      expect_plan("f");
      EXPECT_EQ(image.to_host()[0], 10 + 20 * number);
    });
  }
}

#ifdef PIXMILL_CUDA
TEST_P(Fusion, AGraphCapturesAChainsFirstScope) {
  if (!GetParam()) GTEST_SKIP() << "no GPU";
  Grey image(ramp, stream), between = zeros();
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t runnable = nullptr;
  ASSERT_EQ(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal), cudaSuccess);
  in_scope([&] {
    nppiXorC_8u_C1R_Ctx(image.data(), step, 0, between.data(), step, size, context());
    add(between.data(), 3, image.data());
  });
  ASSERT_EQ(cudaStreamEndCapture(stream, &graph), cudaSuccess);
  expect_plan("f");
  ASSERT_EQ(cudaGraphInstantiate(&runnable, graph), cudaSuccess);
  for (int run = 0; run < 2; ++run) ASSERT_EQ(cudaGraphLaunch(runnable, stream), cudaSuccess);
  EXPECT_EQ(image.to_host()[0], 16);
  cudaGraphExecDestroy(runnable);
  cudaGraphDestroy(graph);
}
#endif

RUN_ON_EACH_BACKEND(Fusion);

}  // namespace
