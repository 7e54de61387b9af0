// Distance transforms: plain, antialiased and signed.
#include <algorithm>
#include <cmath>

#include "families/regions/pictures.hpp"

namespace harness {
namespace {

const char* offsets_name(const Function& function) {
  return std::string_view(function.op).ends_with("AbsPBA")
             ? "pDstVoronoiAbsoluteManhattanDistances"
             : "pDstVoronoiRelativeManhattanDistances";
}

void draw_outputs(Draft& draft, bool has_many_sites) {
  const std::array<const char*, 4> names{"pDstVoronoi", "pDstVoronoiIndices",
                                         offsets_name(*draft.result.function), "pDstTransform"};
  constexpr int wanted_by_turns[] = {0b1111, 0b1111, 0b1000, 0b0001, 0b1100};
  int wanted = draft.benchmark ? 0b1000 : wanted_by_turns[draft.index % 5];
  // NPP checks the steps of some outputs that are null.
  if (wanted != 0b1000 && !draft.result.traits.contains("small")) wanted = 0b1111;
  for (int i = 0; i < 4; ++i) {
    if ((wanted >> i & 1) == 0) leave_out(draft, names[i]);
  }
  if (has_many_sites && wanted != 0b1000) draft.result.traits.insert("many sites named");
  if (!takes(draft, "pAntialiasingDeviceBuffer")) return;
  if (draft.benchmark || draft.index % 4 != 1) return leave_out(draft, "pAntialiasingDeviceBuffer");
  draft.add_array("pAntialiasingDeviceBuffer", Depth::k8u, {4, 1}, 1);
  draft.result.traits.insert("antialiased");
}

// Level 0 is the sites, or the outside of a signed transform.
void draw_distances(Draft& draft) {
  constexpr int few_sites = 8;
  constexpr int wide_row = 13;
  choose_region_roi(draft);
  if (!draft.has_given_roi && draft.index >= few_sites) draft.roi = {64 + draft.index, 70};
  if (!draft.has_given_roi && draft.index == wide_row) draft.roi = {12300, 1};
  draft.roi.height = std::min(draft.roi.height, NPP_MAX_16S);
  std::set<std::string>& traits = draft.result.traits;
  if (std::min(draft.roi.width, draft.roi.height) < 64) traits.insert("small");
  Numbers picture = draw_picture(draft, draft.roi, draft.index == 6 ? 13 : draft.index);
  if (draft.index >= few_sites) {
    std::ranges::fill(picture, 1);
    for (int site = few_sites; site <= draft.index; ++site)
      picture[draft.random.integer(0, Grid(draft.roi).count() - 1)] = 0;
  }
  if (std::ranges::count(picture, 0) == 0) traits.insert("no site");
  draw_outputs(draft, draft.index < few_sites);

  const Depth depth = draft.result.parameter("pSrc").depth;
  const bool is_signed = takes(draft, "nCutoffValue");
  const bool has_fractions =
      is_float(depth) && (is_signed || draft.index % 4 == 1) && !draft.benchmark;
  const double base = has_fractions || is_signed ? 0 : std::max(lowest(depth), -3.0);
  if (has_fractions) traits.insert("fractions");
  for (double& level : picture) {
    const double fraction = has_fractions ? draft.random.integer(0, 3) / 8.0 : 0;
    level = base + (level == 0 ? fraction : level - fraction);
  }
  add_picture(draft, "pSrc", draft.roi, picture);
  if (is_signed) {
    draft.choose("nCutoffValue", {{0}, {0.25}, {0.75}});
    draft.choose("nSubPixelXShift", {{0}, {0.25}});
    draft.choose("nSubPixelYShift", {{0}, {0}, {0}, {-0.5}});
  } else {
    const bool are_high = has_fractions && draft.index == 5;
    draft.set("nMinSiteValue", {are_high ? 0.5 : base});
    draft.set("nMaxSiteValue", {are_high ? 9 : base + (has_fractions ? 0.5 : 0)});
  }
}

class SiteSearch {
 public:
  SiteSearch(const Grid& grid, const std::vector<bool>& flags, bool wanted) {
    for (int i = 0; i < grid.count(); ++i) {
      if (flags[i] == wanted) sites_.push_back({grid.x(i), grid.y(i)});
    }
  }

  // Goes both ways through the sites in row order, until their rows alone are too far.
  std::optional<NppiPoint> nearest(int x, int y) const {
    if (sites_.empty()) return std::nullopt;
    std::tuple<int, int, int> best{NPP_MAX_32S, 0, 0};
    const auto is_too_far = [&](NppiPoint site) {
      const int rows = (site.y - y) * (site.y - y);
      best = std::min(best, {rows + (site.x - x) * (site.x - x), site.x, -site.y});
      return rows > std::get<0>(best);
    };
    const auto middle = std::ranges::lower_bound(sites_, y, {}, &NppiPoint::y);
    for (auto site = middle; site != sites_.end() && !is_too_far(*site);) ++site;
    for (auto site = middle; site != sites_.begin() && !is_too_far(*(site - 1));) --site;
    return NppiPoint{std::get<1>(best), -std::get<2>(best)};
  }

 private:
  std::vector<NppiPoint> sites_;
};

void set_pair(Case& call, const char* name, int i, int x, int y) {
  if (!is_given(call, name)) return;
  call[name].set(2 * i, x);
  call[name].set(2 * i + 1, y);
}

void transform(Case& call) {
  const Array& image = call["pSrc"];
  const Grid grid(image.size);
  const bool is_signed = call.has("nCutoffValue");
  const double cutoff = is_signed ? call["nCutoffValue"][0] : 0;
  const double low = is_signed ? std::max(cutoff, 0.5) : call["nMinSiteValue"][0];
  const double high = is_signed ? INFINITY : call["nMaxSiteValue"][0];
  const NppiPoint64f shift{is_signed ? call["nSubPixelXShift"][0] : 0,
                           is_signed ? call["nSubPixelYShift"][0] : 0};
  const bool is_to_edge = is_signed || is_given(call, "pAntialiasingDeviceBuffer");
  std::vector<bool> in_range(grid.count());
  for (int i = 0; i < grid.count(); ++i) in_range[i] = image[i] >= low && image[i] <= high;
  const SiteSearch inside(grid, in_range, true);
  const SiteSearch outside(grid, in_range, false);
  const auto share_in_range = [&](int x, int y) -> double {
    const double value = image.at(x, y);
    if (value <= 0 || value >= 1 || value < cutoff) return in_range[y * grid.size.width + x];
    return low > 0 ? value : 1 - value;
  };

  for (int i = 0; i < grid.count(); ++i) {
    const bool looks_out = is_signed && in_range[i];
    const auto found = (looks_out ? outside : inside).nearest(grid.x(i), grid.y(i));
    const auto [x, y] = found.value_or(NppiPoint{-1, -1});
    const int dx = found ? grid.x(i) - x : NPP_MAX_16S;
    const int dy = found ? grid.y(i) - y : NPP_MAX_16S;
    set_pair(call, "pDstVoronoi", i, x, y);
    set_pair(call, "pDstVoronoiIndices", i, x, y);
    set_pair(call, "pDstVoronoiRelativeManhattanDistances", i, dx, dy);
    set_pair(call, "pDstVoronoiAbsoluteManhattanDistances", i, std::abs(dx), std::abs(dy));
    double distance =
        found ? std::sqrt(std::pow(dx + shift.x, 2) + std::pow(dy + shift.y, 2)) : INFINITY;
    if (found && is_to_edge && (dx != 0 || dy != 0)) {
      const bool is_level = std::abs(dx) >= std::abs(dy);
      double far = share_in_range(x, y);
      double near = share_in_range(x + (is_level ? dx / std::abs(dx) : 0),
                                   y + (is_level ? 0 : dy / std::abs(dy)));
      if (looks_out) std::tie(far, near) = std::pair(1 - far, 1 - near);
      distance = std::max(distance + 0.5 - far - near, 0.0);
    }
    if (is_given(call, "pDstTransform"))
      call["pDstTransform"].set(i, is_signed && !looks_out ? -distance : distance);
  }
}

const bool added = add_family("distance-transform", {14, draw_distances}) &&
                   add_references({"DistanceTransformPBA", "DistanceTransformAbsPBA",
                                   "SignedDistanceTransformPBA", "SignedDistanceTransformAbsPBA"},
                                  transform);

}  // namespace
}  // namespace harness
