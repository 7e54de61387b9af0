// What the matrix does not ask of pixmillBatch and pixmillUpload, on each back end.
#include "on_each_backend.hpp"

namespace {

using Bytes = std::vector<Npp8u>;

class Batches : public OnEachBackend {
 protected:
  NppStreamContext context() const {
    NppStreamContext context{};
    context.hStream = stream;
    return context;
  }

  // Adds 100 to frames of 2 x 2, in buffers of 16 bytes whose rows are `step` apart.
  NppStatus add(int count, std::vector<PixmillStride> strides, int step = 2) {
    pixmillBatch(count, strides.data(), static_cast<int>(strides.size()));
    return nppiAddC_8u_C1RSfs_Ctx(source.data(), step, 100, result.data(), step, {2, 2}, 0,
                                  context());
  }

  void expect_refusal(NppStatus given, NppStatus status, const char* words) const {
    EXPECT_EQ(given, status);
    EXPECT_NE(std::string(pixmillLastError()).find(words), std::string::npos) << pixmillLastError();
    EXPECT_EQ(result.to_host(), Bytes(16));
  }

  void SetUp() override {
    OnEachBackend::SetUp();
    if (IsSkipped()) return;
    Bytes values(16);
    result = pixmill::Buffer<Npp8u>(values, stream);
    std::iota(values.begin(), values.end(), 0);
    source = pixmill::Buffer<Npp8u>(values, stream);
  }

  pixmill::Buffer<Npp8u> source{1, PIXMILL_HOST_STREAM};
  pixmill::Buffer<Npp8u> result{1, PIXMILL_HOST_STREAM};
};

TEST_P(Batches, OneCallIsBatchedAndTheNextIsNot) {
  ASSERT_EQ(add(2, {{"pSrc1", 0}, {"pDst", 4}}), NPP_BAD_ARGUMENT_ERROR);
  ASSERT_EQ(add(2, {{"pSrc", 8}, {"pDst", 4}}), NPP_SUCCESS);
  ASSERT_EQ(nppiSet_8u_C1R_Ctx(7, result.data() + 8, 1, {1, 1}, context()), NPP_SUCCESS);
  EXPECT_EQ(result.to_host(),
            (Bytes{100, 101, 102, 103, 108, 109, 110, 111, 7, 0, 0, 0, 0, 0, 0, 0}));
}

TEST_P(Batches, FramesMayLieSideBySideAndShareASource) {
  ASSERT_EQ(add(4, {{"pDst", 2}}, 8), NPP_SUCCESS);
  EXPECT_EQ(result.to_host(), (Bytes{100, 101, 100, 101, 100, 101, 100, 101, 108, 109, 108, 109,
                                     108, 109, 108, 109}));
}

TEST_P(Batches, AStrideMayRunBackward) {
  const PixmillStride strides[] = {{"pSrc", -4}, {"pDst", 4}};
  pixmillBatch(4, strides, 2);
  ASSERT_EQ(nppsCopy_8u_Ctx(source.data() + 12, result.data(), 4, context()), NPP_SUCCESS);
  EXPECT_EQ(result.to_host(), (Bytes{12, 13, 14, 15, 8, 9, 10, 11, 4, 5, 6, 7, 0, 1, 2, 3}));
}

TEST_P(Batches, AFrameThatReadsTheLastOnesResultSeesIt) {
  const PixmillStride strides[] = {{"pSrc", 4}, {"pDst", 4}};
  pixmillBatch(3, strides, 2);
  ASSERT_EQ(nppiAddC_8u_C1RSfs_Ctx(result.data(), 2, 5, result.data() + 4, 2, {2, 2}, 0, context()),
            NPP_SUCCESS);
  EXPECT_EQ(result.to_host(), (Bytes{0, 0, 0, 0, 5, 5, 5, 5, 10, 10, 10, 10, 15, 15, 15, 15}));
}

TEST_P(Batches, NoFramesSucceedWhateverThePointers) {
  pixmillBatch(0, nullptr, 0);
  EXPECT_EQ(nppiNot_8u_C1R_Ctx(nullptr, 2, nullptr, 2, {2, 2}, context()), NPP_SUCCESS);
  EXPECT_EQ(add(0, {{"pDst", 4}}), NPP_SUCCESS);
  EXPECT_EQ(result.to_host(), Bytes(16));
}

TEST_P(Batches, ANegativeCountIsRefusedAndSoIsItsCall) {
  expect_refusal(pixmillBatch(-1, nullptr, 0), NPP_BAD_ARGUMENT_ERROR, "nFrames = -1 is negative");
  expect_refusal(nppiSet_8u_C1R_Ctx(7, result.data(), 1, {1, 1}, context()), NPP_BAD_ARGUMENT_ERROR,
                 "pixmillBatch refused");
}

TEST_P(Batches, DestinationsThatOverlapAreRefused) {
  for (const int stride : {0, 1, 3, -3}) {
    expect_refusal(add(2, {{"pDst", stride}}), NPP_BAD_ARGUMENT_ERROR, "a frame of pDst overlaps");
  }
  expect_refusal(add(2, {{"pSrc", 4}}), NPP_BAD_ARGUMENT_ERROR, "a frame of pDst overlaps");
  expect_refusal(add(3, {{"pDst", 2}}, 4), NPP_BAD_ARGUMENT_ERROR, "a frame of pDst overlaps");
}

TEST_P(Batches, ResultsThatOverlapAreRefused) {
  const PixmillStride strides[] = {{"pSrc", 3}, {"aMax", 2}};
  const pixmill::Buffer<Npp8u> scratch(4096, stream);
  pixmillBatch(2, strides, 2);
  expect_refusal(
      nppiMax_8u_C3R_Ctx(source.data(), 3, {1, 1}, scratch.data(), result.data(), context()),
      NPP_BAD_ARGUMENT_ERROR, "a frame of aMax overlaps");
}

TEST_P(Batches, AStrideMustNameAnArrayAndKeepItAligned) {
  expect_refusal(add(2, {{"pDest", 4}}), NPP_BAD_ARGUMENT_ERROR, "a stride for pDest");
  const PixmillStride odd[] = {{"pDst", 3}};
  pixmillBatch(2, odd, 1);
  expect_refusal(
      nppiSet_16u_C1R_Ctx(7, reinterpret_cast<Npp16u*>(result.data()), 2, {1, 1}, context()),
      NPP_ALIGNMENT_ERROR, "the stride of pDst = 3");
}

TEST_P(Batches, MoreFramesThanAGridIsDeep) {
  constexpr int count = 70'000;
  const pixmill::Buffer<Npp8u> many(Bytes(count * 16), stream);
  const PixmillStride strides[] = {{"pDst", 16}};
  pixmillBatch(count, strides, 1);
  ASSERT_EQ(nppiSet_8u_C1R_Ctx(1, many.data(), 3, {3, 1}, context()), NPP_SUCCESS);
  const Bytes values = many.to_host();
  EXPECT_EQ(std::accumulate(values.begin(), values.end(), 0), 3 * count);
  EXPECT_EQ(values[16 * (count - 1) + 2], 1);
}

TEST_P(Batches, AnUploadTakesItsValuesAtOnce) {
  for (const std::size_t size : {1, 256, 257, 9001}) {
    Bytes values(size);
    std::iota(values.begin(), values.end(), 3);
    const Bytes wanted = values;
    const pixmill::Buffer<Npp8u> room(size, stream);
    ASSERT_EQ(pixmillUpload(values.data(), room.data(), size, stream), NPP_SUCCESS);
    values.assign(size, 0);
    EXPECT_EQ(room.to_host(), wanted);
  }
}

RUN_ON_EACH_BACKEND(Batches);

}  // namespace
