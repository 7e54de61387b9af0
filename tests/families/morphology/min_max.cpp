// Minima, maxima, medians and morphology.
#include <algorithm>
#include <cmath>

#include "families/windows.hpp"

namespace harness {
namespace {

// The largest meet small images, and are more than the GPU takes in one piece.
const std::vector<Numbers> extremum_masks = {
    {5, 5},  {3, 3}, {4, 2}, {15, 15}, {3, 3},    {7, 9}, {9, 3},   {2, 11}, {5, 5}, {1, 1},
    {3, 70}, {7, 1}, {3, 3}, {31, 2},  {140, 66}, {8, 8}, {530, 1}, {1, 8},  {6, 6}, {5, 5}};

// Each of the GPU's kernels gets odd and even areas, if it takes both.
const std::vector<Numbers> median_masks = {{5, 5},  {3, 3}, {9, 4},  {15, 15}, {3, 3},   {7, 7},
                                           {7, 7},  {4, 2}, {5, 5},  {1, 1},   {33, 40}, {3, 3},
                                           {5, 5},  {3, 5}, {67, 3}, {4, 4},   {32, 32}, {7, 7},
                                           {2, 65}, {2, 9}, {5, 1},  {6, 5},   {63, 7},  {9, 9}};

struct Window {
  NppiSize size{3, 3};
  NppiPoint anchor{1, 1};

  int area() const { return size.width * size.height; }
  bool is_centred() const { return anchor.x == size.width / 2 && anchor.y == size.height / 2; }
  Reach reach() const {
    return {anchor.x, anchor.y, size.width - 1 - anchor.x, size.height - 1 - anchor.y};
  }
};

Window draw_window(Draft& draft, const std::vector<Numbers>& masks) {
  const Numbers mask = draft.choose("oMaskSize", masks);
  Window window{{static_cast<int>(mask[0]), static_cast<int>(mask[1])}};
  const auto anchor = [&](int side) {
    return draft.index % 4 == 0 ? side / 2 : draw_anchor(draft, side);
  };
  window.anchor = {anchor(window.size.width), anchor(window.size.height)};
  draft.set("oAnchor", {1.0 * window.anchor.x, 1.0 * window.anchor.y});
  if (!window.is_centred()) draft.result.traits.insert("off-centre");
  if (window.size.width != window.size.height) draft.result.traits.insert("oblong");
  // Every large window of a near-flat image would give the same.
  if (window.area() > 50 && draft.content == Content::ties) draft.content = Content::noise;
  return window;
}

enum class Shape { full, scattered, disc, empty };

// Returns whether it is its own mirror image about the anchor, and has no dent.
bool draw_marks(Draft& draft, const Window& window) {
  constexpr Shape shapes[] = {Shape::full, Shape::scattered, Shape::scattered, Shape::full,
                              Shape::disc, Shape::full,      Shape::scattered};
  const Shape shape = draft.index == 17 ? Shape::empty : shapes[draft.index % std::size(shapes)];
  const auto [width, height] = window.size;
  Numbers marks;
  for (int i = 0; i < window.area(); ++i) {
    const int row = i / width;
    const double radius =
        std::hypot((2.0 * (i % width) + 1) / width - 1, (2.0 * row + 1) / height - 1);
    const bool is_set =
        shape == Shape::full || (shape == Shape::disc && radius < 0.9) ||
        (shape == Shape::scattered && draft.random.integer(0, 1 + window.area() / 30) == 0);
    marks.push_back(is_set ? draft.random.integer(1, 255) : 0);
  }
  if (draft.benchmark) {
    draft.choose("pMask", {marks});
  } else {
    draft.add_table("pMask", marks);
  }
  return (shape == Shape::full || shape == Shape::disc) && window.is_centred() &&
         window.area() % 2 == 1;
}

void draw_heights(Draft& draft, const Window& window) {
  const double limit = draft.index % 8 == 7 ? 1e6 : draft.index % 4 == 1 ? 200 : 30;
  Numbers heights(window.area());
  for (double& height : heights) height = draft.random.real(-limit, limit);
  draft.add_table("pMask", heights);
}

void draw_extremum(Draft& draft) {
  const std::string_view op = draft.result.function->op;
  const bool is_3x3 = op.find("3x3") != std::string_view::npos;
  const Window window = is_3x3 ? Window{} : draw_window(draft, extremum_masks);
  const Array& source = draw_windowed_source(draft, window.reach());
  const Depth depth = source.depth;
  const bool is_part = source.size.width > draft.roi.width || source.size.height > draft.roi.height;
  if (op.starts_with("Morph") && window.area() == 9 && is_part)
    draft.result.traits.insert("3x3 in part of the image");
  if (op.starts_with("Gray")) {
    draw_heights(draft, window);
  } else if (!is_3x3 && !op.starts_with("Filter")) {
    const bool is_even_handed = draw_marks(draft, window);
    const bool is_far_apart = depth == Depth::k16s && draft.content != Content::ties;
    if (op.ends_with("HatBorder") && (!is_even_handed || is_far_apart))
      draft.result.traits.insert("may overflow");
  }
}

void draw_median(Draft& draft) {
  const Window window = draw_window(draft, median_masks);
  if (window.area() > 256 && !draft.benchmark) draft.result.traits.insert("vast mask");
  draw_windowed_source(draft, window.reach());
  const bool may_repeat =
      window.area() % 2 == 0 || draft.content != Content::noise || draft.result.has("eBorderType");
  if (may_repeat && window.area() > 9 && window.area() != 25)
    draft.result.traits.insert("repeats in a large mask");
}

// Sets each result to `fold(pixels)`, which gets its window in row order and may shuffle it.
template <class Fold>
void fold_windows(Case& call, Fold fold) {
  Window window;
  if (call.has("oMaskSize"))
    window = {call.pair<NppiSize>("oMaskSize"), call.pair<NppiPoint>("oAnchor")};
  const WindowedSource source(call);
  const int channels = call["pSrc"].channels;
  const int width = call.roi().width + window.size.width - 1;
  Numbers footprint;
  for (int y = 0; y < call.roi().height + window.size.height - 1; ++y) {
    for (int x = 0; x < width; ++x) {
      for (int c = 0; c < channels; ++c)
        footprint.push_back(source.at(x - window.anchor.x, y - window.anchor.y, c));
    }
  }
  Numbers pixels(window.area());
  write_pixels(call, [&](int x, int y, int c) {
    auto pixel = pixels.begin();
    for (int i = 0; i < window.size.height; ++i) {
      for (int j = 0; j < window.size.width; ++j)
        *pixel++ = footprint[((y + i) * width + x + j) * channels + c];
    }
    return fold(pixels);
  });
}

// -0 comes before 0, and a NaN lies past the infinity of its sign.
bool comes_before(double a, double b) {
  if (a < b || b < a) return a < b;
  if (std::signbit(a) != std::signbit(b)) return std::signbit(a);
  return std::signbit(a) ? std::isnan(a) && !std::isnan(b) : std::isnan(b) && !std::isnan(a);
}

void median(Case& call) {
  const bool has_floats = is_float(call["pSrc"].depth);
  fold_windows(call, [&](Numbers& pixels) {
    const auto middle = pixels.begin() + std::ssize(pixels) / 2;
    if (has_floats) {
      std::ranges::nth_element(pixels, middle, comes_before);
    } else {
      std::ranges::nth_element(pixels, middle);
    }
    if (pixels.size() % 2 == 1) return *middle;
    const double lower = *std::max_element(pixels.begin(), middle, comes_before);
    const double mean = (lower + *middle) / 2;
    if (has_floats) return mean;
    const double odd_one = std::fmod(lower, 2) != 0 ? lower : *middle;
    return odd_one > 0 ? std::floor(mean) : std::ceil(mean);
  });
}

template <bool Greatest>
void extremum(Case& call) {
  const Depth depth = call["pSrc"].depth;
  Numbers mask;
  for (std::size_t i = 0; call.has("pMask") && i < call["pMask"].count(); ++i)
    mask.push_back(call["pMask"][i]);
  const bool has_heights = !mask.empty() && call["pMask"].depth != Depth::k8u;
  const double least = lowest(depth);
  const double most = highest(depth);
  fold_windows(call, [&](const Numbers& pixels) {
    double best = Greatest ? least : most;
    for (std::size_t i = 0; i < pixels.size(); ++i) {
      const double value = has_heights ? std::clamp(pixels[i] + mask[i], least, most) : pixels[i];
      if (!has_heights && !mask.empty() && mask[i] == 0) continue;
      if (value == best && std::signbit(value) != Greatest) best = value;
      best = Greatest ? std::max(best, value) : std::min(best, value);
    }
    return best;
  });
}

constexpr Reference erode = extremum<false>;
constexpr Reference dilate = extremum<true>;

Array result_of(Case call, Reference reference) {
  reference(call);
  return call["pDst"];
}

template <Reference First, Reference Second>
void in_turn(Case& call) {
  Case second = call;
  second["pSrc"] = result_of(call, First);
  if (call["eBorderType"][0] == double{NPP_BORDER_NONE})
    second["eBorderType"].set(0, NPP_BORDER_REPLICATE);
  call["pDst"] = result_of(second, Second);
}

constexpr Reference opening = in_turn<erode, dilate>;
constexpr Reference closing = in_turn<dilate, erode>;

void unchanged(Case& call) {
  const Array& source = call["pSrc"];
  write_pixels(call, [&](int x, int y, int c) { return source.at(x, y, c); });
}

template <Reference From, Reference Taken>
void difference(Case& call) {
  const Array from = result_of(call, From);
  const Array taken = result_of(call, Taken);
  write_pixels(call, [&](int x, int y, int c) { return from.at(x, y, c) - taken.at(x, y, c); });
}

bool add_with_border(const std::string& op, Reference reference) {
  return add_reference(op, reference) && add_reference(op + "Border", reference);
}

const bool added =
    add_family("extremum", {static_cast<int>(extremum_masks.size()), draw_extremum}) &&
    add_family("median", {static_cast<int>(median_masks.size()), draw_median}) &&
    add_with_border("FilterMedian", median) && add_with_border("FilterMin", erode) &&
    add_with_border("FilterMax", dilate) && add_with_border("Erode", erode) &&
    add_with_border("Dilate", dilate) && add_with_border("Erode3x3", erode) &&
    add_with_border("Dilate3x3", dilate) && add_reference("GrayErodeBorder", erode) &&
    add_reference("GrayDilateBorder", dilate) && add_reference("MorphOpenBorder", opening) &&
    add_reference("MorphCloseBorder", closing) &&
    add_reference("MorphTopHatBorder", difference<unchanged, opening>) &&
    add_reference("MorphBlackHatBorder", difference<closing, unchanged>) &&
    add_reference("MorphGradientBorder", difference<dilate, erode>);

}  // namespace
}  // namespace harness
