#include "families/filters/slopes.hpp"

namespace harness {
namespace {

void draw_harris(Draft& draft) {
  const int side = draw_derivative(draft);
  const Numbers window = choose_slowly(
      draft, "eAvgWindowSize", {NPP_MASK_SIZE_3_X_3, NPP_MASK_SIZE_5_X_5, NPP_MASK_SIZE_5_X_5});
  draw_sloped_source(draft, side / 2 + side_of(window[0]) / 2);
}

void harris(Case& call) {
  const int reach = side_of(call["eAvgWindowSize"][0]) / 2;
  const Slopes slopes(call, reach);
  const double k = call["nK"][0];
  const double scale = call["nScale"][0];
  write_pixels(call, [&](int x, int y, int) {
    double xx = 0;
    double yy = 0;
    double xy = 0;
    for (int i = -reach; i <= reach; ++i) {
      for (int j = -reach; j <= reach; ++j) {
        const Slope slope = slopes.at(x + j, y + i);
        xx += slope.x * slope.x;
        yy += slope.y * slope.y;
        xy += slope.x * slope.y;
      }
    }
    return (xx * yy - xy * xy - k * (xx + yy) * (xx + yy)) * scale;
  });
}

const bool added = add_family("harris", {slope_cases, draw_harris}) &&
                   add_reference("FilterHarrisCornersBorder", harris);

}  // namespace
}  // namespace harness
