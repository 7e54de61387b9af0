// The host functions that go with histograms and template matching.
#include <gtest/gtest.h>

#include <array>

#include "npp.h"

namespace {

TEST(EvenLevels, GivesTheFirstBinsTheRemainder) {
  std::array<Npp32s, 5> levels{};
  ASSERT_EQ(nppiEvenLevelsHost_32s(levels.data(), 5, -10, 11), NPP_SUCCESS);
  EXPECT_EQ(levels, (std::array{-10, -4, 1, 6, 11}));
  ASSERT_EQ(nppiEvenLevelsHost_32s(levels.data(), 5, 7, 9), NPP_SUCCESS);
  EXPECT_EQ(levels, (std::array{7, 8, 9, 9, 9}));
  ASSERT_EQ(nppiEvenLevelsHost_32s(levels.data(), 5, NPP_MIN_32S, NPP_MAX_32S), NPP_SUCCESS);
  EXPECT_EQ(levels, (std::array{NPP_MIN_32S, -(1 << 30), 0, 1 << 30, NPP_MAX_32S}));
}

TEST(EvenLevels, RefusesWithoutWriting) {
  std::array<Npp32s, 2> levels{5, 5};
  EXPECT_EQ(nppiEvenLevelsHost_32s(nullptr, 2, 0, 9), NPP_NULL_POINTER_ERROR);
  EXPECT_EQ(nppiEvenLevelsHost_32s(levels.data(), 1, 0, 9), NPP_HISTOGRAM_NUMBER_OF_LEVELS_ERROR);
  EXPECT_EQ(nppiEvenLevelsHost_32s(levels.data(), 2, 9, 0), NPP_RANGE_ERROR);
  EXPECT_EQ(levels, (std::array{5, 5}));
}

TEST(AdvancedMatchScratch, IsOneByteForAnyCallThatExists) {
  for (const auto query : {nppiCrossCorrFull_NormLevel_GetAdvancedScratchBufferSize,
                           nppiCrossCorrSame_NormLevel_GetAdvancedScratchBufferSize,
                           nppiCrossCorrValid_NormLevel_GetAdvancedScratchBufferSize}) {
    std::size_t bytes = 0;
    EXPECT_EQ(query({64, 48}, {5, 5}, 3, 1, &bytes), NPP_SIZE_ERROR);
    EXPECT_EQ(query({64, 48}, {5, 5}, 4, 5, &bytes), NPP_SIZE_ERROR);
    EXPECT_EQ(query({64, 48}, {-1, 5}, 4, 1, &bytes), NPP_SIZE_ERROR);
    EXPECT_EQ(bytes, 0U);
    EXPECT_EQ(query({64, 48}, {5, 5}, 8, 3, &bytes), NPP_SUCCESS);
    EXPECT_EQ(bytes, 1U);
  }
}

}  // namespace
