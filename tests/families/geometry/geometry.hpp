// What the resize, warp and mirror families share.
#pragma once

#include <algorithm>

#include "harness/draft.hpp"

namespace harness {

// Odd, so that each mode meets each of the other cycles.
inline constexpr int geometry_cases = 23;

inline Numbers numbers_of(NppiSize size) { return {1.0 * size.width, 1.0 * size.height}; }

inline Numbers numbers_of(NppiRect rect) {
  return {1.0 * rect.x, 1.0 * rect.y, 1.0 * rect.width, 1.0 * rect.height};
}

inline NppiRect whole(NppiSize size) { return {0, 0, size.width, size.height}; }

inline NppiRect rect_of(const Array& numbers) { return read_as<NppiRect>(numbers.bytes.data()); }

inline bool has_parameter(const Draft& draft, std::string_view name) {
  return std::ranges::any_of(draft.result.function->parameters,
                             [name](const Parameter& parameter) { return parameter.name == name; });
}

// Modes are cycled from the first, which is also the benchmarks' default.
inline int choose_mode(Draft& draft, std::initializer_list<NppiInterpolationMode> modes) {
  std::vector<Numbers> options;
  for (const NppiInterpolationMode mode : modes) options.push_back({static_cast<double>(mode)});
  const auto mode = static_cast<int>(draft.choose("eInterpolation", options)[0]);
  if (mode != NPPI_INTER_NN) draft.result.traits.insert("blends");
  if (mode > NPPI_INTER_LINEAR && mode != NPPI_INTER_SUPER)
    draft.result.traits.insert("wide-filter");
  // The default cycle of contents is as long as some cycles of modes.
  draft.content = draft.index % 3 == 0 && draft.index > 0 ? Content::extremes : Content::noise;
  return mode;
}

// One array for each plane, or for one entry of a list.
inline void add_planes(Draft& draft, const std::string& name, NppiSize size) {
  for (int plane = 0; plane < std::max(1, draft.result.parameter(name).pointers); ++plane) {
    draft.add_image(name, size);
  }
}

// The first cases take the whole image; later ones a part, which may end `overhang` outside it.
inline NppiRect draw_roi(Draft& draft, NppiSize size, int overhang) {
  if (draft.index < 3 || draft.random.integer(0, 2) == 0) return whole(size);
  const auto span = [&](int length) {
    const int origin = draft.random.integer(0, std::min(length / 4, 6));
    const int trimmed = draft.random.integer(-overhang, std::min(length / 4, 6));
    return std::pair{origin, length - origin - trimmed};
  };
  const auto [x, width] = span(size.width);
  const auto [y, height] = span(size.height);
  return {x, y, width, height};
}

inline void mark_if_thin(Draft& draft, NppiRect roi, NppiSize size) {
  if (std::min({roi.width, roi.height, size.width - roi.x, size.height - roi.y}) < 2) {
    draft.result.traits.insert("thin-source");
  }
}

// A benchmark cuts its scene into 16 images.
inline int choose_entries(Draft& draft) {
  if (draft.benchmark) draft.roi = {draft.roi.width / 4, draft.roi.height / 4};
  const std::vector<Numbers> sizes = {{2}, {3}, {2}, {2}, {3}, {2}, {1}};
  return static_cast<int>(
      draft.choose("nBatchSize", draft.benchmark ? std::vector<Numbers>{{16}} : sizes)[0]);
}

}  // namespace harness
