// The statuses of ROIs that are no whole number of chroma blocks; NPP gives the same. The matrix
// checks their pixels.
#include "matrix/checks.hpp"
#include "matrix/compare.hpp"

namespace harness {
namespace {

struct OddSize {
  const char* function;
  NppiSize roi;
  NppStatus status;
  bool writes;
};

constexpr OddSize odd_sizes[] = {
    {"nppiRGBToYUV420_8u_C3P3R", {15, 7}, NPP_DOUBLE_SIZE_WARNING, true},
    {"nppiRGBToYUV420_8u_C3P3R", {1, 1}, NPP_SUCCESS, false},
    {"nppiRGBToYCbCr411_8u_C3P3R", {14, 7}, NPP_DOUBLE_SIZE_WARNING, true},
    {"nppiYUV420ToRGB_8u_P3C3R", {15, 6}, NPP_SUCCESS, true},
    {"nppiYUV420ToRGB_8u_P3C3R", {14, 7}, NPP_DOUBLE_SIZE_WARNING, true},
    {"nppiYCbCr420ToBGR_8u_P3C4R", {15, 7}, NPP_SUCCESS, true},
    {"nppiYCbCr420_8u_P2P3R", {15, 7}, NPP_SUCCESS, true},
    {"nppiNV12ToYUV420_8u_P2P3R", {15, 7}, NPP_SUCCESS, true},
    {"nppiNV12ToRGB_8u_P2C3R", {14, 7}, NPP_SUCCESS, true},
    {"nppiNV12ToRGB_8u_P2C3R", {15, 6}, NPP_SIZE_ERROR, false},
    {"nppiNV12ToRGB_8u_ColorTwist32f_P2C3R", {15, 6}, NPP_DOUBLE_SIZE_WARNING, false},
    {"nppiRGBToNV12_8u_ColorTwist32f_C3P2R", {14, 7}, NPP_DOUBLE_SIZE_WARNING, false},
    {"nppiYUV422ToRGBBatch_8u_P3C3R", {14, 7}, NPP_SUCCESS, true},
    {"nppiYUV422ToRGBBatch_8u_P3C3R", {15, 6}, NPP_DOUBLE_SIZE_WARNING, true},
    {"nppiYUV420ToRGBBatch_8u_P3C3R", {15, 7}, NPP_DOUBLE_SIZE_WARNING, true},
};

TEST(odd_sizes, give_npps_status_and_a_message) {
  for (const auto& [name, roi, status, writes] : odd_sizes) {
    const Function* function = find_function(name);
    if (function == nullptr) continue;  // Not in this build.
    SCOPED_TRACE(name);
    const Case call = draw_case(*function, {.roi = NppiSize{16, 8}});
    Staged staged(call, cpu(), Placement::aligned);
    staged.argument<NppiSize>("oSizeROI") = roi;
    EXPECT_EQ(staged.call(), status);
    EXPECT_EQ(!same_results(staged.collect(), call), writes);
    const std::string message =
        reinterpret_cast<const char* (*)()>(own_symbol("pixmillLastError"))();
    EXPECT_TRUE(status == NPP_SUCCESS || message.find("oSizeROI") != std::string::npos) << message;
  }
}

// A block takes two rows, and a grid's y ends at 65,535.
TEST(odd_sizes, rows_outnumber_the_grid) {
  const Function* function = find_function("nppiYUV420ToRGB_8u_P3C3R");
  if (function == nullptr || !gpu().is_present()) GTEST_SKIP() << "no GPU";
  const Case call = draw_case(*function, {.roi = NppiSize{5, 140'003}});
  EXPECT_TRUE(same_results(run(call, gpu(), Placement::tight), run(call, cpu(), Placement::tight)));
}

}  // namespace
}  // namespace harness
