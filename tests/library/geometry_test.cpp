// What the matrix does not ask of the geometric transforms, on each back end: calls that do nothing
// or warn, wild numbers, grids past CUDA's limits, and batches beside single calls.
#include <gtest/gtest.h>

#include <cmath>

#include "harness/draft.hpp"
#include "harness/staged.hpp"
#include "matrix/compare.hpp"
#include "npp.h"
#include "pixmill.h"

namespace harness {
namespace {

// The function's first case, with some arguments replaced.
Case case_of(const char* name, const std::map<std::string, Numbers>& changes = {},
             const Request& request = {}) {
  Case call = draw_case(*find_function(name), request);
  for (const auto& [parameter, numbers] : changes)
    call[parameter] = Array(call[parameter].depth, numbers);
  return call;
}

class Geometry : public testing::TestWithParam<Backend (*)()> {
 protected:
  void SetUp() override {
    if (!backend().is_present()) GTEST_SKIP() << "no GPU";
  }

  static Backend backend() { return GetParam()(); }

  static void expect_nothing_written(const Case& call, NppStatus status) {
    Staged staged(call, backend(), Placement::tight);
    EXPECT_EQ(staged.call(), status) << call.function->name;
    EXPECT_TRUE(same_results(staged.collect(), call)) << call.function->name;
  }

  static void expect_as_on_cpu(const Case& call) {
    EXPECT_TRUE(
        same_results(run(call, backend(), Placement::tight), run(call, cpu(), Placement::aligned)));
  }
};

TEST_P(Geometry, SourceRoiMissesTheImage) {
  const std::map<std::string, Numbers> outside = {{"oSrcROI", {900, 0, 5, 5}}};
  expect_nothing_written(case_of("nppiWarpAffine_8u_C1R", outside),
                         NPP_WRONG_INTERSECTION_ROI_ERROR);
  expect_nothing_written(case_of("nppiRemap_8u_C1R", outside), NPP_WRONG_INTERSECTION_ROI_WARNING);
  expect_nothing_written(case_of("nppiWarpAffineQuad_8u_C1R", outside),
                         NPP_WRONG_INTERSECTION_QUAD_WARNING);
}

TEST_P(Geometry, SourceLandsOutsideTheDestination) {
  expect_nothing_written(case_of("nppiRotate_8u_C1R", {{"nShiftX", {500}}}),
                         NPP_WRONG_INTERSECTION_QUAD_WARNING);
  expect_nothing_written(case_of("nppiWarpAffine_8u_C1R", {{"aCoeffs", {1, 0, 500, 0, 1, 0}}}),
                         NPP_SUCCESS);
  expect_nothing_written(case_of("nppiResizeSqrPixel_8u_C1R", {{"nYShift", {500}}}), NPP_SUCCESS);
  expect_nothing_written(case_of("nppiWarpAffine_8u_C1R", {{"oDstROI", {3, 3, 0, 5}}}),
                         NPP_SUCCESS);
}

TEST_P(Geometry, SingularMatrices) {
  expect_nothing_written(case_of("nppiWarpAffine_8u_C1R", {{"aCoeffs", {1, 2, 0, 2, 4, 0}}}),
                         NPP_COEFFICIENT_ERROR);
  expect_nothing_written(case_of("nppiWarpPerspective_8u_C1R", {{"aCoeffs", Numbers(9)}}),
                         NPP_COEFFICIENT_ERROR);
  expect_nothing_written(case_of("nppiWarpPerspectiveBack_8u_C1R", {{"aCoeffs", Numbers(9)}}),
                         NPP_SUCCESS);
}

TEST_P(Geometry, WildNumbers) {
  for (const double wild : Numbers{NAN, INFINITY, -1e300, 1e30}) {
    SCOPED_TRACE(wild);
    expect_nothing_written(
        case_of("nppiWarpAffineBack_8u_C3R", {{"aCoeffs", {1, 0, wild, 0, 1, 0}}}), NPP_SUCCESS);
    expect_nothing_written(case_of("nppiResizeSqrPixel_8u_C3R", {{"nXShift", {wild}}}),
                           NPP_SUCCESS);
  }
  for (const int index : {0, 2, 4}) {
    for (const double factor : {1e-300, 1e-9, 1e-3, 1e9, 1e300}) {
      expect_as_on_cpu(case_of("nppiResizeSqrPixel_8u_C3R",
                               {{"nXFactor", {factor}}, {"nYFactor", {factor}}}, {.index = index}));
    }
  }
}

TEST_P(Geometry, SuperSamplingOnlyShrinks) {
  const Request super{.index = 1};
  expect_nothing_written(case_of("nppiResize_8u_C1R", {{"oSrcRectROI", {0, 0, 1, 4}}}, super),
                         NPP_RESIZE_FACTOR_ERROR);
  expect_nothing_written(case_of("nppiResizeSqrPixel_8u_C1R", {{"nXFactor", {1}}}, super),
                         NPP_RESIZE_FACTOR_ERROR);
}

TEST_P(Geometry, AffineQuadMovesAStrayFourthVertex) {
  const auto with_fourth = [](double x, double y) {
    return case_of("nppiWarpAffineQuad_8u_C1R", {{"aSrcQuad", {1, 1, 17, 1, 17, 9, 1, 9}},
                                                 {"aDstQuad", {2, 2, 34, 2, 34, 10, x, y}}});
  };
  Staged stray(with_fourth(9, 8), backend(), Placement::tight);
  EXPECT_EQ(stray.call(), NPP_AFFINE_QUAD_INCORRECT_WARNING);
  Staged fitting(with_fourth(2, 10), backend(), Placement::tight);
  EXPECT_EQ(fitting.call(), NPP_SUCCESS);
  EXPECT_TRUE(same_results(stray.collect(), fitting.collect()));
  EXPECT_FALSE(same_results(fitting.collect(), with_fourth(2, 10)));
}

TEST_P(Geometry, QuadranglesMayRunEitherWay) {
  const auto warped = [](const Numbers& from, const Numbers& to) {
    return run(case_of("nppiWarpPerspectiveQuad_8u_C1R", {{"aSrcQuad", from}, {"aDstQuad", to}}),
               backend(), Placement::tight);
  };
  EXPECT_TRUE(same_results(warped({1, 1, 1, 9, 17, 9, 17, 1}, {2, 2, 2, 10, 34, 10, 34, 2}),
                           warped({1, 1, 17, 1, 17, 9, 1, 9}, {2, 2, 34, 2, 34, 10, 2, 10})));
}

TEST_P(Geometry, MoreRowsThanAGridHolds) {
  for (const char* name : {"nppiWarpAffine_8u_C1R", "nppiResize_8u_C1R", "nppiMirror_8u_C1R"}) {
    expect_as_on_cpu(case_of(name, {}, {.roi = NppiSize{2, 530'000}}));
  }
}

// Each source pixel is there twice, so halving gives its value by any of these filters.
TEST(Resize, TheCpusBandsOfColumnsJoin) {
  constexpr int width = 70'001, row = 3 * width;
  std::vector<Npp8u> expected(row), source(std::size_t{2} * row);
  for (int x = 0; x < row; ++x)
    expected[x] = source[x / 3 * 6 + x % 3] = source[x / 3 * 6 + x % 3 + 3] = x % 251;
  NppStreamContext host{};
  host.hStream = PIXMILL_HOST_STREAM;
  for (const auto mode : {NPPI_INTER_NN, NPPI_INTER_LINEAR, NPPI_INTER_SUPER}) {
    std::vector<Npp8u> half(row);
    // With a step of 0, the row stands for both of the source's.
    ASSERT_EQ(nppiResize_8u_C3R_Ctx(source.data(), 0, {2 * width, 2}, {0, 0, 2 * width, 2},
                                    half.data(), row, {width, 1}, {0, 0, width, 1}, mode, host),
              NPP_SUCCESS)
        << pixmillLastError();
    EXPECT_TRUE(half == expected) << mode;
  }
}

// NPP cannot judge a slanted batch. Sixteenths give float and double the same positions.
TEST_P(Geometry, SlantedBatchEqualsSingleWarps) {
  const Numbers back = {0.875, -0.25, 3.5, 0.1875, 1.125, -2, 0, 0, 1};
  for (const bool perspective : {false, true}) {
    const Numbers matrix(back.begin(), back.begin() + (perspective ? 9 : 6));
    const Case batch =
        case_of(perspective ? "nppiWarpPerspectiveBatch_8u_C3R" : "nppiWarpAffineBatch_8u_C3R",
                {{"aTransformedCoeffs", matrix}});
    Case single = case_of("nppiWarpPerspectiveBack_8u_C3R", {{"aCoeffs", back}});
    for (const char* image : {"pSrc", "pDst"}) single[image] = batch[image];
    EXPECT_EQ(run(batch, backend(), Placement::ragged)["pDst"].bytes,
              run(single, backend(), Placement::ragged)["pDst"].bytes);
  }
}

INSTANTIATE_TEST_SUITE_P(On, Geometry, testing::Values(cpu, gpu),
                         [](const auto& info) { return info.index == 0 ? "cpu" : "gpu"; });

}  // namespace
}  // namespace harness
