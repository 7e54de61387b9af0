// The host functions that work out a transform's geometry. Expected numbers are NPP 13.0's.
#include <gmock/gmock.h>
#include <npp.h>

#include <vector>

namespace {

using testing::DoubleNear;
using testing::Each;
using testing::Pointwise;

constexpr NppiRect roi{2, 3, 10, 20};
constexpr double matrix[3][3] = {{1.1, 0.2, 3}, {-0.3, 0.9, 5}, {0.001, 0.002, 1.1}};
constexpr double vertices[4][2] = {{1, 2}, {20, 3}, {23, 30}, {2, 25}};

template <int Rows, int Columns>
std::vector<double> flat(const double (&table)[Rows][Columns]) {
  std::vector<double> numbers;
  for (const auto& row : table) numbers.insert(numbers.end(), row, row + Columns);
  return numbers;
}

auto are(const std::vector<double>& expected) { return Pointwise(DoubleNear(1e-11), expected); }

TEST(Transforms, Affine) {
  double quad[4][2];
  double bound[2][2];
  ASSERT_EQ(nppiGetAffineQuad(roi, quad, matrix), NPP_SUCCESS);
  EXPECT_THAT(flat(quad), are({5.8, 7.1, 15.7, 4.4, 19.5, 21.5, 9.6, 24.2}));
  ASSERT_EQ(nppiGetAffineBound(roi, bound, matrix), NPP_SUCCESS);
  EXPECT_THAT(flat(bound), are({5.8, 4.4, 19.5, 24.2}));
}

TEST(Transforms, Perspective) {
  double quad[4][2];
  double bound[2][2];
  ASSERT_EQ(nppiGetPerspectiveQuad(roi, quad, matrix), NPP_SUCCESS);
  EXPECT_THAT(flat(quad), are({5.234657039711, 6.407942238267, 14.055505819158, 3.939122649955,
                               16.883116883117, 18.614718614719, 8.376963350785, 21.116928446771}));
  ASSERT_EQ(nppiGetPerspectiveBound(roi, bound, matrix), NPP_SUCCESS);
  EXPECT_THAT(flat(bound), are({5.234657039711, 3.939122649955, 16.883116883117, 21.116928446771}));
}

TEST(Transforms, Rotation) {
  double quad[4][2];
  double bound[2][2];
  ASSERT_EQ(nppiGetRotateQuad(roi, quad, 30, 1.5, 2.5), NPP_SUCCESS);
  EXPECT_THAT(flat(quad),
              are({4.732050807569, 4.098076211353, 12.526279441629, -0.401923788647,
                   22.026279441629, 16.052558883258, 14.232050807569, 20.552558883258}));
  ASSERT_EQ(nppiGetRotateBound(roi, bound, 30, 1.5, 2.5), NPP_SUCCESS);
  EXPECT_THAT(flat(bound),
              are({4.732050807569, -0.401923788647, 22.026279441629, 20.552558883258}));
}

TEST(Transforms, FromAQuadrangle) {
  double affine[2][3];
  double perspective[3][3];
  ASSERT_EQ(nppiGetAffineTransform(roi, vertices, affine), NPP_SUCCESS);
  // NPP ends in -2.35, which takes the corner (2, 3) to (1, 1.9).
  EXPECT_THAT(flat(affine), are({1.9, 0.15, -3.25, 0.1, 1.35, -2.25}));
  ASSERT_EQ(nppiGetPerspectiveTransform(roi, vertices, perspective), NPP_SUCCESS);
  EXPECT_THAT(flat(perspective),
              are({1.571802477753, 0.040830570581, -2.302913976618, 0.057581573896, 1.016053044844,
                   -1.236956901064, -0.012912231722, -0.003664281975, 1}));
}

TEST(Transforms, RefusalsWriteNothing) {
  constexpr double in_a_line[4][2] = {{1, 2}, {2, 4}, {3, 6}, {2, 25}};
  double quad[4][2]{};
  double result[3][3]{};
  EXPECT_EQ(nppiGetAffineQuad({2, 3, 0, 4}, quad, matrix), NPP_SIZE_ERROR);
  EXPECT_EQ(nppiGetRotateBound({2, 3, -1, 4}, quad, 30, 0, 0), NPP_SIZE_ERROR);
  EXPECT_EQ(nppiGetPerspectiveQuad(roi, quad, nullptr), NPP_NULL_POINTER_ERROR);
  EXPECT_EQ(nppiGetAffineTransform({2, 3, 1, 1}, vertices, result), NPP_RECTANGLE_ERROR);
  EXPECT_EQ(nppiGetAffineTransform(roi, in_a_line, result), NPP_COEFFICIENT_ERROR);
  EXPECT_EQ(nppiGetPerspectiveTransform(roi, in_a_line, result), NPP_COEFFICIENT_ERROR);
  EXPECT_THAT(flat(quad), Each(0));
  EXPECT_THAT(flat(result), Each(0));
}

TEST(Transforms, TiledSourceOffset) {
  NppiPoint offset{};
  ASSERT_EQ(nppiGetResizeTiledSourceOffset({5, 6, 100, 70}, {17, 33, 33, 200}, &offset),
            NPP_SUCCESS);
  EXPECT_THAT(offset, testing::FieldsAre(51, 11));
  ASSERT_EQ(nppiGetResizeTiledSourceOffset({5, 6, 100, 70}, {-5, -5, 33, 200}, &offset),
            NPP_SUCCESS);
  EXPECT_THAT(offset, testing::FieldsAre(-15, -1));
  EXPECT_EQ(nppiGetResizeTiledSourceOffset({0, 0, 5, 5}, {1, 1, 0, 1}, &offset),
            NPP_RESIZE_NO_OPERATION_ERROR);
}

TEST(ResizeAdvanced, SizesItsScratch) {
  int bytes = 0;
  const auto query = nppiResizeAdvancedGetBufferHostSize_8u_C1R;
  EXPECT_EQ(query({100, 50}, {30, 20}, &bytes, NPPI_INTER_LANCZOS3_ADVANCED), NPP_SUCCESS);
  EXPECT_EQ(query({100, 50}, {30, 20}, &bytes, NPPI_INTER_LANCZOS), NPP_NOT_IMPLEMENTED_ERROR);
  EXPECT_EQ(query({1, 50'000}, {50'000, 1}, &bytes, NPPI_INTER_LANCZOS3_ADVANCED), NPP_SIZE_ERROR);
  EXPECT_EQ(bytes, 4 * 50 * 30);
}

}  // namespace
