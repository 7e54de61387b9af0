// What the matrix cannot ask of the region functions: a whole chain of calls, and their sizes.
#include <gtest/gtest.h>

#include "npp.h"
#include "on_each_backend.hpp"

namespace {

using pixmill::Image;
using Points = std::vector<std::pair<double, double>>;

class Regions : public OnEachBackend {
 protected:
  // In the stream's memory.
  template <class T>
  T* room(std::size_t count) {
    blocks_.emplace_back(static_cast<int>(count * sizeof(T)), 1, stream);
    return reinterpret_cast<T*>(blocks_.back().data());
  }

  template <class T>
  T* copy_of(const std::vector<T>& values) {
    T* copy = room<T>(values.size());
    blocks_.back().copy_from(reinterpret_cast<const Npp8u*>(values.data()));
    return copy;
  }

  // The last room's.
  template <class T>
  std::vector<T> last_values() const {
    std::vector<T> values(blocks_.back().roi().width / sizeof(T));
    blocks_.back().copy_to(reinterpret_cast<Npp8u*>(values.data()));
    return values;
  }

  NppStreamContext context() const {
    NppStreamContext context{};
    context.hStream = stream;
    return context;
  }

 private:
  std::vector<Image<Npp8u, 1>> blocks_;
};

// The rectangle from (3, 2) to (6, 4). The points are those that NPP gives such corners and sides.
TEST_P(Regions, ARectangleBecomesALoopAndItsPoints) {
  constexpr NppiSize size{10, 8};
  constexpr int pixels = size.width * size.height;
  constexpr int direction_step = size.width * sizeof(NppiContourPixelDirectionInfo);
  std::vector<Npp8u> picture(pixels);
  for (int y = 2; y <= 4; ++y) std::fill_n(&picture[y * size.width + 3], 4, 9);

  int bytes = 0;
  int count = 0;
  auto* labels = room<Npp32u>(pixels);
  ASSERT_EQ(nppiCompressMarkerLabelsGetBufferSize_32u_C1R(pixels, &bytes), NPP_SUCCESS);
  auto* scratch = room<Npp8u>(bytes);
  ASSERT_EQ(nppiLabelMarkersUF_8u32u_C1R_Ctx(copy_of(picture), 10, labels, 40, size, nppiNormInf,
                                             scratch, context()),
            NPP_SUCCESS);
  ASSERT_EQ(
      nppiCompressMarkerLabelsUF_32u_C1IR_Ctx(labels, 40, size, pixels, &count, scratch, context()),
      NPP_SUCCESS);
  ASSERT_EQ(count, 2);

  auto* infos = room<NppiCompressedMarkerLabelsInfo>(4);
  auto* contours = room<Npp8u>(pixels);
  auto* directions = room<NppiContourPixelDirectionInfo>(pixels);
  auto* lengths = room<Npp32u>(2);
  auto* offsets = room<Npp32u>(2);
  NppiContourTotalsInfo totals{};
  Words host_lengths(2), host_offsets(3), host_found(2);
  ASSERT_EQ(nppiCompressedMarkerLabelsUFInfo_32u_C1R_Ctx(
                labels, 40, size, 2, infos, contours, 10, directions, direction_step, &totals,
                lengths, host_lengths.data(), offsets, host_offsets.data(), context()),
            NPP_SUCCESS);
  ASSERT_EQ(host_offsets, (Words{0, 18, 28}));
  EXPECT_EQ(totals.nLongestImageContourPixelCount, 18U);

  auto* lists = room<NppiContourPixelGeometryInfo>(28);
  auto* segments = room<NppiContourBlockSegment>(3);
  std::vector<NppiCompressedMarkerLabelsInfo> host_infos(4);
  std::vector<NppiContourPixelGeometryInfo> host_lists(28);
  std::vector<NppiContourBlockSegment> host_segments(3);
  ASSERT_EQ(
      nppiCompressedMarkerLabelsUFContoursGenerateGeometryLists_C1R_Ctx(
          infos, host_infos.data(), directions, direction_step, lists, host_lists.data(), nullptr,
          0, lengths, room<Npp32u>(2), host_found.data(), offsets, host_offsets.data(), 28, 2, 1, 2,
          segments, host_segments.data(), 1, size, context()),
      NPP_SUCCESS);
  Points loop;
  for (int i = 18; i < 28; ++i)
    loop.emplace_back(host_lists[i].oContourOrderedGeometryLocation.x,
                      host_lists[i].oContourOrderedGeometryLocation.y);
  EXPECT_EQ(
      loop,
      (Points{{3, 2}, {3, 3}, {3, 4}, {4, 4}, {5, 4}, {6, 4}, {6, 3}, {6, 2}, {5, 2}, {4, 2}}));
  EXPECT_EQ(host_infos[1].nMarkerLabelPixelCount, 12U);

  auto* image = room<NppiPoint64f>(pixels);
  ASSERT_EQ(nppiContoursImageMarchingSquaresInterpolation_64f_C1R_Ctx(
                contours, 10, image, 160, directions, direction_step, lists, host_lists.data(),
                room<NppiPoint64f>(28), host_found.data(), offsets, host_offsets.data(), 28, 2, 1,
                2, segments, host_segments.data(), size, context()),
            NPP_SUCCESS);
  const std::vector<NppiPoint64f> listed = last_values<NppiPoint64f>();
  Points points;
  for (const int i : {18, 19, 21, 27}) points.emplace_back(listed[i].x, listed[i].y);
  EXPECT_EQ(points,
            (Points{{3 + 1 / 3.0, 2 + 2 / 3.0}, {3 + 1 / 3.0, 3 + 1 / 3.0}, {4.5, 5}, {4.5, 3}}));
}

TEST_P(Regions, RefusesBeforeWriting) {
  const auto says = [](const char* words) {
    return std::string(pixmillLastError()).find(words) != std::string::npos;
  };
  auto* words = room<Npp32u>(16);
  auto* scratch = room<Npp8u>(256);
  EXPECT_EQ(nppiLabelMarkersUF_8u32u_C1R_Ctx(scratch, 65536, words, 4 * 65536, {65536, 65536},
                                             nppiNormL1, scratch, context()),
            NPP_SIZE_ERROR);
  EXPECT_TRUE(says("too many pixels"));
  EXPECT_EQ(
      nppiDistanceTransformPBA_8u32f_C1R_Ctx(scratch, 4, 0, 0, nullptr, 0, nullptr, 0, nullptr, 0,
                                             nullptr, 0, {4, 4}, scratch, context()),
      NPP_NULL_POINTER_ERROR);
  EXPECT_EQ(
      nppiDistanceTransformPBA_8u32f_C1R_Ctx(scratch, 4, 6, 5, nullptr, 0, nullptr, 0, nullptr, 0,
                                             room<float>(16), 16, {4, 4}, scratch, context()),
      NPP_RANGE_ERROR);
  auto* pixels = copy_of(std::vector<Npp8u>(4, 7));
  EXPECT_EQ(nppiFloodFillRange_8u_C1IR_Ctx(pixels, 4, {0, 0}, 9, 5, 1, nppiNormL1, {4, 1}, nullptr,
                                           scratch, context()),
            NPP_RANGE_ERROR);
  EXPECT_TRUE(says("aMin = 9 is above aMax = 5"));
  EXPECT_EQ(last_values<Npp8u>(), std::vector<Npp8u>(4, 7));
  EXPECT_EQ(nppiCompressedMarkerLabelsUFInfo_32u_C1R_Ctx(
                words, 4, {1, 1}, 1, room<NppiCompressedMarkerLabelsInfo>(3), nullptr, 0,
                room<NppiContourPixelDirectionInfo>(1), 140, nullptr, words, words, words, words,
                context()),
            NPP_NULL_POINTER_ERROR);
  EXPECT_TRUE(says("pContoursTotalsInfoHost"));
}

RUN_ON_EACH_BACKEND(Regions);

// The bounds are NPP's answers.
TEST(RegionSizes, AreAtMostNpps) {
  constexpr NppiSize size{3840, 2160};
  int bytes = 0;
  ASSERT_EQ(nppiFloodFillGetBufferSize({1, 1}, &bytes), NPP_SUCCESS);
  EXPECT_LE(bytes, 72);
  ASSERT_EQ(nppiFloodFillGetBufferSize(size, &bytes), NPP_SUCCESS);
  EXPECT_LE(bytes, 33'193'024);
  ASSERT_EQ(nppiFilterHoughLineGetBufferSize(size, {1, 0.7F}, 10, &bytes), NPP_SUCCESS);
  EXPECT_EQ(bytes, 5'604'792);
  ASSERT_EQ(nppiHistogramOfGradientsBorderGetDescriptorsSize({8, 16, 9, {64, 128}}, 2, &bytes),
            NPP_SUCCESS);
  EXPECT_EQ(bytes, 30'240);

  std::size_t more = 0;
  ASSERT_EQ(nppiDistanceTransformPBAGetBufferSize(size, &more), NPP_SUCCESS);
  EXPECT_LT(more, 3840U * 2160 / 3);
  for (const auto query : {nppiDistanceTransformPBAGetAntialiasingBufferSize,
                           nppiSignedDistanceTransformPBAGetAntialiasingBufferSize}) {
    ASSERT_EQ(query({1, 1}, &more), NPP_SUCCESS);
    EXPECT_EQ(more, 4U);
  }

  Npp32u list = 0;
  ASSERT_EQ(nppiCompressedMarkerLabelsUFGetInfoListSize_32u_C1R(100, &list), NPP_SUCCESS);
  EXPECT_EQ(list, 3708U);
  ASSERT_EQ(nppiCompressedMarkerLabelsUFGetGeometryListsSize_C1R(100, &list), NPP_SUCCESS);
  EXPECT_EQ(list, 6240U);
  std::array<Npp32u, 4> lengths{1, 1, 1, 1};
  ASSERT_EQ(nppiCompressedMarkerLabelsUFGetContoursBlockSegmentListSize_C1R(lengths.data(), 4, 4, 0,
                                                                            4, &list),
            NPP_SUCCESS);
  EXPECT_EQ(list, 5 * sizeof(NppiContourBlockSegment));
}

TEST(RegionSizes, RefuseWhatTheirTypesCannotHold) {
  int bytes = 0;
  std::size_t more = 0;
  Npp32u list = 0;
  const NppiPoint corner{250, 0};
  EXPECT_EQ(nppiFloodFillGetBufferSize({40'000, 40'000}, &bytes), NPP_SIZE_ERROR);
  EXPECT_EQ(nppiCompressMarkerLabelsGetBufferSize_32u_C1R(NPP_MAX_32S, &bytes), NPP_SIZE_ERROR);
  EXPECT_EQ(nppiFilterHoughLineGetBufferSize({4000, 4000}, {1e-9F, 1}, 1, &bytes), NPP_SIZE_ERROR);
  EXPECT_EQ(
      nppiHistogramOfGradientsBorderGetDescriptorsSize({8, 16, 9, {64, 128}}, 1 << 20, &bytes),
      NPP_SIZE_ERROR);
  EXPECT_EQ(nppiHistogramOfGradientsBorderGetBufferSize({8, 16, 9, {64, 128}}, &corner, 1,
                                                        {256, 256}, &bytes),
            NPP_OUT_OFF_RANGE_ERROR);
  EXPECT_EQ(nppiDistanceTransformPBAGetBufferSize({32'768, 64}, &more), NPP_SIZE_ERROR);
  EXPECT_EQ(nppiCompressedMarkerLabelsUFGetGeometryListsSize_C1R(1U << 30, &list), NPP_SIZE_ERROR);
  EXPECT_EQ(bytes + more + list, 0U);
}

}  // namespace
