// The fixed filters, and the gradient vectors that are made of them.
#include <cmath>

#include "families/windows.hpp"

namespace harness {
namespace {

int radius_of(const Case& call) {
  return call.has("eMaskSize") && call["eMaskSize"][0] == double{NPP_MASK_SIZE_5_X_5} ? 2 : 1;
}

void draw(Draft& draft) {
  // The angle between infinities, or of a sum that cancels, says nothing.
  if (draft.content == Content::extremes && is_float(draft.result.parameter("pSrc").depth) &&
      std::string_view(draft.result.function->op).starts_with("Gradient")) {
    draft.content = Content::noise;
  }
  // A float filter of one pixel, repeated, gives nothing but rounding errors to compare.
  if (draft.roi.width * draft.roi.height == 1) draft.content = Content::ties;
  draft.draw_if_taken("eMaskSize");
  const int radius = radius_of(draft.result);
  draw_windowed_source(draft, {radius, radius, radius, radius});
}

// Rows of weights, from two factors.
std::vector<Numbers> outer(const Numbers& down, const Numbers& across) {
  std::vector<Numbers> rows;
  for (const double factor : down) {
    for (double& weight : rows.emplace_back(across)) weight *= factor;
  }
  return rows;
}

std::vector<Numbers> mask_of(std::string_view op, int radius) {
  const bool is_large = radius == 2;
  const Numbers first = is_large ? Numbers{-1, -2, 0, 2, 1} : Numbers{-1, 0, 1};
  const Numbers second = is_large ? Numbers{1, 0, -2, 0, 1} : Numbers{1, -2, 1};
  const auto names = [op](std::string_view word) {
    return op.find(word) != std::string_view::npos;
  };
  Numbers smooth = is_large ? Numbers{1, 4, 6, 4, 1} : Numbers{1, 2, 1};
  if (names("Prewitt")) smooth = {1, 1, 1};
  if (names("Scharr")) smooth = {3, 10, 3};
  if (names("Horiz")) return outer(names("Second") ? second : first, smooth);
  if (names("Vert")) return outer(smooth, names("Second") ? second : first);
  if (names("Cross")) return outer(Numbers(first.rbegin(), first.rend()), first);
  if (names("RobertsDown")) return {{-1, 0, 0}, {0, 1, 0}, {0, 0, 0}};
  if (names("RobertsUp")) return {{0, 0, -1}, {0, 1, 0}, {0, 0, 0}};
  if (names("Laplace") && is_large) {
    const Numbers edge{-1, -3, -4, -3, -1}, inner{-3, 0, 6, 0, -3};
    return {edge, inner, {-4, 6, 20, 6, -4}, inner, edge};
  }
  std::vector<Numbers> rows(first.size(), Numbers(first.size(), -1));
  rows[radius][radius] = names("Sharpen") ? 16 : is_large ? 24 : 8;
  return rows;
}

template <class Sum = float>
float weighed(const WindowedSource& in, const std::vector<Numbers>& mask, int x, int y, int c) {
  const int radius = static_cast<int>(mask.size()) / 2;
  Sum sum = 0;
  for (int i = 0; i <= 2 * radius; ++i) {
    for (int j = 0; j <= 2 * radius; ++j) {
      const auto pixel = static_cast<Sum>(in.at(x + j - radius, y + i - radius, c));
      if (mask[i][j] != 0) sum = std::fma(pixel, static_cast<Sum>(mask[i][j]), sum);
    }
  }
  return static_cast<float>(sum);
}

void filter(Case& call) {
  const WindowedSource in(call);
  const std::string_view op = call.function->op;
  const auto mask = mask_of(op, radius_of(call));
  write_pixels(call, [&](int x, int y, int c) -> double {
    const float sum = weighed(in, mask, x, y, c);
    if (op != "FilterSharpen") return sum;
    return is_float(call["pDst"].depth) ? sum / 8
                                        : std::copysign(std::ceil(std::abs(sum / 8) - 0.5), sum);
  });
}

void gradient_vector(Case& call) {
  const WindowedSource in(call);
  const std::string op = call.function->op;
  const auto across = mask_of(op + "Vert", radius_of(call));
  const auto down = mask_of(op + "Horiz", radius_of(call));
  const auto [width, height] = call.roi();
  for (int i = 0; i < width * height; ++i) {
    float x = 0, y = 0;
    for (int c = 0; c < call["pSrc"].channels; ++c) {
      // In double, a mirrored edge cancels to zero, whose sign decides the angle.
      const float own_x = weighed<double>(in, across, i % width, i / width, c);
      const float own_y = weighed<double>(in, down, i % width, i / width, c);
      if (c == 0 || std::fmaf(own_x, own_x, own_y * own_y) > std::fmaf(x, x, y * y)) {
        x = own_x, y = own_y;
      }
    }
    if (op != "GradientVectorScharrBorder") x = 0 - x;
    call["pDstX"].set(i, x);
    call["pDstY"].set(i, y);
    call["pDstMag"].set(i, call["eNorm"][0] == double{nppiNormL1} ? std::abs(x) + std::abs(y)
                                                                  : std::sqrt(x * x + y * y));
    call["pDstAngle"].set(i, std::atan2(y, x));
  }
}

const bool added =
    add_family("fixed_filter", {13, draw}) &&
    add_references({"FilterPrewittHoriz", "FilterPrewittVert", "FilterRobertsDown",
                    "FilterRobertsUp", "FilterScharrHoriz", "FilterScharrVert", "FilterSobelHoriz",
                    "FilterSobelVert", "FilterSobelHorizSecond", "FilterSobelVertSecond",
                    "FilterSobelCross", "FilterLaplace", "FilterHighPass", "FilterSharpen"},
                   filter) &&
    add_references(
        {"GradientVectorPrewittBorder", "GradientVectorScharrBorder", "GradientVectorSobelBorder"},
        gradient_vector);

}  // namespace
}  // namespace harness
