// What NPP gets wrong by rounding, and no tolerance would notice.
#include <algorithm>
#include <cmath>

#include "families/pixels.hpp"
#include "matrix/checks.hpp"
#include "matrix/compare.hpp"

namespace harness {
namespace {

void fill(std::vector<Array>& arrays, double value) {
  for (Array& array : arrays) {
    for (std::size_t i = 0; i < array.count(); ++i) array.set(i, value);
  }
}

// With as many bits as the depth has.
double awkward_level(Depth depth) {
  return depth == Depth::k16f ? 999.5 : is_float(depth) ? 1e6 / 3 : highest(depth) - 54;
}

void set(Case& call, const char* name, const Numbers& numbers) {
  call.arguments[name] = {Array(call.parameter(name).depth, numbers)};
}

// From the corners of the whole source onto those of the whole destination.
Case stretch(const Function& function, NppiSize from, NppiSize to) {
  Case call{&function, "stretch", {}, {}};
  const auto describe = [&](const char* image, const char* roi, const char* quad, NppiSize size) {
    const double right = size.width - 1;
    const double bottom = size.height - 1;
    call.arguments[image] = {Array(Depth::k8u, size)};
    set(call, roi, {0, 0, right + 1, bottom + 1});
    if (name_has(function, "Quad")) set(call, quad, {0, 0, right, 0, right, bottom, 0, bottom});
  };
  describe("pSrc", "oSrcROI", "aSrcQuad", from);
  describe("pDst", "oDstROI", "aDstQuad", to);
  set(call, "oSrcSize", {1.0 * from.width, 1.0 * from.height});
  set(call, "eInterpolation", {NPPI_INTER_LINEAR});
  if (!name_has(function, "Quad")) {
    double x = (to.width - 1.0) / (from.width - 1);
    double y = (to.height - 1.0) / (from.height - 1);
    if (name_has(function, "Back")) x = 1 / x, y = 1 / y;
    Numbers matrix{x, 0, 0, 0, y, 0, 0, 0, 1};
    matrix.resize(call.parameter("aCoeffs").numbers);
    set(call, "aCoeffs", matrix);
  }
  return call;
}

// Its batch form, with the list as WarpAffineBatchInit leaves it.
Case stretch_batch(const Function& function, NppiSize from, NppiSize to) {
  Case call{&function, "stretch", {}, {}};
  call.arguments["pSrc"] = {Array(Depth::k8u, from)};
  call.arguments["pDst"] = {Array(Depth::k8u, to)};
  set(call, "oSmallestSrcSize", {1.0 * from.width, 1.0 * from.height});
  set(call, "oSrcRectROI", {0, 0, 1.0 * from.width, 1.0 * from.height});
  set(call, "oDstRectROI", {0, 0, 1.0 * to.width, 1.0 * to.height});
  set(call, "eInterpolation", {NPPI_INTER_LINEAR});
  set(call, "nBatchSize", {1});
  const auto back = [](double a, double b) { return static_cast<float>((a - 1) / (b - 1)); };
  set(call, "pCoeffs", Numbers(6));
  set(call, "aTransformedCoeffs",
      {back(from.width, to.width), 0, 0, 0, back(from.height, to.height), 0});
  return call;
}

std::vector<Backend> present_backends() {
  return gpu().is_present() ? std::vector{cpu(), gpu()} : std::vector{cpu()};
}

TEST(defects, no_warp_leaves_a_hole_at_an_edge) {
  for (const std::string kind : {"Affine", "AffineBack", "AffineQuad", "AffineBatch", "Perspective",
                                 "PerspectiveBack", "PerspectiveQuad"}) {
    const Function* function = find_function("nppiWarp" + kind + "_8u_C1R");
    if (function == nullptr) continue;  // Not in this build.
    const auto make = kind == "AffineBatch" ? stretch_batch : stretch;
    std::vector<Case> calls{make(*function, {640, 480}, {1280, 720})};
    for (int side = 5; side < 60; ++side)
      calls.push_back(make(*function, {8, 14}, {side, side + 3}));
    for (Case& call : calls) {
      fill(call.arguments.at("pSrc"), 9);
      for (const Backend backend : present_backends()) {
        const Array result = run(call, backend, Placement::tight)["pDst"];
        EXPECT_EQ(std::ranges::count(result.bytes, std::byte{0}), 0) << kind << result.size.width;
      }
    }
  }
}

TEST(defects, doubles_are_interpolated_in_double) {
  const Function* function = find_function("nppiRemap_64f_C1R");
  if (function == nullptr) GTEST_SKIP() << "not in this build";
  Case call{function, "a ramp", {}, {}};
  set(call, "pSrc", {0, 1e6, 2e6, 3e6, 4e6});
  set(call, "oSrcSize", {5, 1});
  set(call, "oSrcROI", {0, 0, 5, 1});
  set(call, "pXMap", {2.1});
  set(call, "pYMap", {0});
  set(call, "pDst", {0});
  set(call, "oDstSizeROI", {1, 1});
  for (const double mode : {NPPI_INTER_LINEAR, NPPI_INTER_CUBIC}) {
    set(call, "eInterpolation", {mode});
    for (const Backend backend : present_backends())
      EXPECT_NEAR(run(call, backend, Placement::tight)["pDst"][0], 2.1e6, 1e-8) << mode;
  }
}

TEST(defects, an_image_is_wholly_similar_to_itself) {
  for (const Function& function : catalogue()) {
    if (!name_has(function, "SSIM")) continue;
    const Parameter* result = find_parameter(function, Role::result);
    Case call = draw_case(function, {.roi = NppiSize{180, 177}});
    for (const double level : {-1, 3, 77, 254}) {
      if (level >= 0) fill(call.arguments.at("pSrc1"), level);
      call.arguments["pSrc2"] = call.arguments.at("pSrc1");
      for (const Backend backend : present_backends()) {
        const Array scores = run(call, backend, Placement::aligned)[result->name];
        for (std::size_t i = 0; i < scores.count(); ++i)
          EXPECT_EQ(scores[i], 1) << function.name << " of a flat " << level;
      }
    }
  }
}

}  // namespace

void check_stays_flat(const Function& function, Backend backend) {
  for (int index = 0; index < case_count(function); index += 2) {
    Case call = draw_case(function, {.index = index, .seed = seed()});
    fill(call.arguments.at("pSrc"), awkward_level(call["pSrc"].depth));
    fill(call.arguments.at("pDst"), call["pSrc"][0]);
    if (call.has("aFill")) fill(call.arguments.at("aFill"), call["pSrc"][0]);
    ASSERT_TRUE(same_results(run(call, backend, Placement::aligned), call));
  }
}

}  // namespace harness
