// Draws the warps, which warp_references.cpp judges.
// No argument comes from a library's sine: the draws must be the same bits on every platform.
#include <cmath>
#include <map>
#include <numbers>

#include "families/geometry/geometry.hpp"
#include "families/geometry/matrix.hpp"
#include "families/geometry/sampler.hpp"

namespace harness {
namespace {

Point centre_of(NppiSize size) { return {(size.width - 1) / 2.0, (size.height - 1) / 2.0}; }

bool is_named(const Draft& draft, std::string_view part) {
  return std::string_view(draft.result.function->op).find(part) != std::string_view::npos;
}

// A benchmark turns by 10 degrees and enlarges a little.
Matrix benchmark_map(NppiSize size, bool perspective) {
  const auto [x, y] = centre_of(size);
  const double cosine = 0.88 * 0.9848;
  const double sine = 0.88 * 0.1736;
  const double depth = perspective ? 0.02 / size.width : 0;
  return {{cosine, -sine, x - cosine * x + sine * y, sine, cosine, y - sine * x - cosine * y, depth,
           depth, 1}};
}

// From the destination to the source. Long, thin images turn little, so that whole warps of pixels
// stay inside. Every fourth map lands on half pixels, where sums and nearest neighbours tie.
Matrix draw_map(Draft& draft, NppiSize source, bool perspective) {
  const NppiSize size = draft.roi;
  if (draft.benchmark) return benchmark_map(size, perspective);
  if (draft.index % 4 == 3 && !is_named(draft, "Quad")) return {{0.5, 0, -1, 0, 1, 0.5, 0, 0, 1}};
  const auto near = [&](double value, double spread) {
    return value + draft.random.real(-spread, spread);
  };
  const double across = std::min(1.0, 0.6 * source.width / size.height);
  const double down = std::min(1.0, 0.6 * source.height / size.width);
  const double turn = near(0, 1);
  Matrix map{{near(1, 0.3), -turn * across, 0, turn * down, near(1, 0.3), 0, 0, 0, 1}};
  const Point moved = map(centre_of(size));
  map.m[2] = near(centre_of(source).x - moved.x, 1);
  map.m[5] = near(centre_of(source).y - moved.y, 1);
  if (perspective) {
    map.m[6] = near(0, 0.15 / std::max(size.width, 8));
    map.m[7] = near(0, 0.15 / std::max(size.height, 8));
  }
  return map;
}

// Returns the source's size.
NppiSize draw_source(Draft& draft) {
  const int margin = draft.benchmark || draft.index == 10 ? 0 : 9;
  const NppiSize size{draft.roi.width + margin, draft.roi.height + margin};
  const NppiRect roi = draw_roi(draft, size, 3);
  add_planes(draft, "pSrc", size);
  draft.set("oSrcSize", numbers_of(size));
  draft.set("oSrcROI", numbers_of(roi));
  mark_if_thin(draft, roi, size);
  return size;
}

// Whether a position lies inside the source ROI by less than floats can err, so that NPP may lose
// it.
void mark_if_grazing(Draft& draft, const Matrix& back, double margin = 0) {
  const auto& m = back.m;
  if (draft.has_given_roi || std::ranges::all_of(m, is_short)) return;
  const NppiRect from = rect_of(draft.result["oSrcROI"]);
  const auto size = draft.result.pair<NppiSize>("oSrcSize");
  const Point low{from.x - margin, from.y - margin};
  const Point high{std::min(from.x + from.width, size.width) - 1.0,
                   std::min(from.y + from.height, size.height) - 1.0};
  for (int y = 0; y < draft.roi.height; ++y) {
    for (int x = 0; x < draft.roi.width; ++x) {
      const Point p = back({1.0 * x, 1.0 * y});
      const auto grazes = [&](double at, double first, double last, int row) {
        const double terms = std::abs(m[row] * x) + std::abs(m[row + 1] * y) + std::abs(m[row + 2]);
        return std::min(at - first, last - at) < doubt_in(terms + std::abs(at));
      };
      const bool is_inside =
          std::min({p.x - low.x, high.x - p.x, p.y - low.y, high.y - p.y}) > -1e-9;
      if (is_inside && (grazes(p.x, low.x, high.x, 0) || grazes(p.y, low.y, high.y, 3)))
        draft.result.traits.insert("grazes-an-edge");
    }
  }
}

// A parallelogram whose first vertex is in the destination's ROI, and its image in the source.
void set_quads(Draft& draft, const Matrix& back, NppiRect roi) {
  const double inset = draft.benchmark ? 0 : 0.2;
  const auto any = [&] { return draft.random.real(0, inset); };
  const Point first{roi.x + (roi.width - 1) * any(), roi.y + (roi.height - 1) * any()};
  if (roi.width * roi.height == 1) draft.result.traits.insert("on-the-edge");
  const bool clockwise = draft.index % 2 == 0;
  if (!clockwise) draft.result.traits.insert("anticlockwise");
  const double width = std::max(roi.width, 3);
  const double height = std::max(roi.height, 3);
  const Point across{width * (1 - 2 * any()), height * any()};
  const Point down{-width * any(), height * (1 - 2 * any())};
  Numbers from;
  Numbers to;
  for (const auto [i, j] : {Point{0, 0}, Point{1, 0}, Point{1, 1}, Point{0, 1}}) {
    const auto [a, b] = clockwise ? Point{i, j} : Point{j, i};
    const Point vertex{first.x + a * across.x + b * down.x, first.y + a * across.y + b * down.y};
    to.insert(to.end(), {vertex.x, vertex.y});
    from.insert(from.end(), {back(vertex).x, back(vertex).y});
  }
  const auto [x, y, columns, rows] = rect_of(draft.result["oSrcROI"]);
  bool has_vertex_inside = false;
  for (int i = 0; i < 8; i += 2) {
    has_vertex_inside |=
        from[i] > x && from[i] < x + columns - 4 && from[i + 1] > y && from[i + 1] < y + rows - 4;
  }
  if (!has_vertex_inside) draft.result.traits.insert("crossing");
  draft.set("aSrcQuad", from);
  draft.set("aDstQuad", to);
}

// About the images' centres.
void set_rotation(Draft& draft, NppiSize source) {
  struct Angle {
    double degrees;
    double cosine;
    double sine;
  };
  constexpr Angle angles[] = {{10, 0.985, 0.174}, {0, 1, 0},  {-37.5, 0.793, -0.609}, {180, -1, 0},
                              {0.3, 1, 0.005},    {90, 0, 1}, {45, 0.707, 0.707}};
  std::vector<Numbers> options;
  for (const Angle& angle : angles) options.push_back({angle.degrees});
  const Angle angle =
      *std::ranges::find(angles, draft.choose("nAngle", options)[0], &Angle::degrees);
  const auto [x, y] = centre_of(source);
  draft.set("nShiftX", {centre_of(draft.roi).x - angle.cosine * x - angle.sine * y});
  draft.set("nShiftY", {centre_of(draft.roi).y + angle.sine * x - angle.cosine * y});
  if (std::fmod(angle.degrees, 90) == 0) return;
  const double cosine = std::cos(angle.degrees * std::numbers::pi / 180);
  const double sine = std::sin(angle.degrees * std::numbers::pi / 180);
  const Matrix forward{{cosine, sine, draft.result["nShiftX"][0], -sine, cosine,
                        draft.result["nShiftY"][0], 0, 0, 1}};
  mark_if_grazing(draft, forward.inverse(), 0.5);
}

void draw_warp(Draft& draft) {
  if (is_named(draft, "Rotate")) {
    choose_mode(draft, {NPPI_INTER_LINEAR, NPPI_INTER_NN, NPPI_INTER_CUBIC,
                        NPPI_INTER_CUBIC2P_BSPLINE, NPPI_INTER_LINEAR,
                        NPPI_INTER_CUBIC2P_CATMULLROM, NPPI_INTER_NN, NPPI_INTER_CUBIC2P_B05C03});
  } else {
    choose_mode(draft, {NPPI_INTER_LINEAR, NPPI_INTER_NN, NPPI_INTER_CUBIC, NPPI_INTER_LINEAR,
                        NPPI_INTER_CUBIC2P_CATMULLROM});
  }
  const NppiSize source = draw_source(draft);
  const NppiRect roi = draw_roi(draft, draft.roi, 0);
  draft.set("oDstROI", numbers_of(roi));
  if (is_named(draft, "Rotate")) return set_rotation(draft, source);
  const bool perspective = is_named(draft, "Perspective");
  const Matrix back = draw_map(draft, source, perspective);
  mark_if_grazing(draft, back);
  if (is_named(draft, "Quad")) return set_quads(draft, back, roi);
  draft.set("aCoeffs", (is_named(draft, "Back") ? back : back.inverse()).numbers(perspective));
}

using Maps = std::array<Array, 2>;

Maps maps_of(const Matrix& back, Depth depth, NppiSize size) {
  Maps maps{Array(depth, size), Array(depth, size)};
  std::size_t i = 0;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x, ++i) {
      const Point position = back({1.0 * x, 1.0 * y});
      maps[0].set(i, position.x);
      maps[1].set(i, position.y);
    }
  }
  return maps;
}

// Whole, since a map's rows cannot repeat as an image's do, and so worth keeping.
const Maps& benchmark_maps(Depth depth, NppiSize size) {
  static std::map<std::pair<Depth, int>, Maps> kept;
  const std::pair key{depth, size.width};
  if (!kept.contains(key)) kept.emplace(key, maps_of(benchmark_map(size, false), depth, size));
  return kept.at(key);
}

void draw_remap(Draft& draft) {
  choose_mode(draft, {NPPI_INTER_LINEAR, NPPI_INTER_NN, NPPI_INTER_LANCZOS, NPPI_INTER_CUBIC,
                      NPPI_INTER_CUBIC2P_CATMULLROM, NPPI_INTER_CUBIC2P_BSPLINE,
                      NPPI_INTER_CUBIC2P_B05C03});
  const NppiSize source = draw_source(draft);
  const Depth depth = draft.result.parameter("pXMap").depth;
  Maps maps = draft.benchmark ? benchmark_maps(depth, draft.roi)
                              : maps_of(draw_map(draft, source, true), depth, draft.roi);
  if (draft.index >= 21) {
    const Numbers wild = {NAN, INFINITY, -INFINITY, 3e9, -3e9, 1e38};
    for (std::size_t i = 0; i < maps[0].count(); i += draft.random.integer(1, 9)) {
      maps[i % 2].set(i, draft.random.pick(wild));
    }
    draft.result.traits.insert("wild-map");
  }
  draft.result.arguments["pXMap"].push_back(std::move(maps[0]));
  draft.result.arguments["pYMap"].push_back(std::move(maps[1]));
}

// NPP is right only while no position leaves the ROI and a pixel's row does not move its source
// column. Multiples of 1/64 give the same positions in float and double.
Matrix draw_upright_map(Draft& draft, bool perspective) {
  const auto sixty_fourths = [&](int low, int high) {
    return draft.random.integer(low, high) / 64.0;
  };
  const double depth = perspective ? draft.random.real(0, 0.1) / draft.roi.width : 0;
  return {{sixty_fourths(20, 64), 0, sixty_fourths(64, 256), 0, sixty_fourths(20, 64),
           sixty_fourths(64, 256), depth, 0, 1}};
}

void draw_batch(Draft& draft) {
  choose_mode(draft, {NPPI_INTER_LINEAR, NPPI_INTER_NN, NPPI_INTER_CUBIC, NPPI_INTER_LINEAR});
  const int entries = choose_entries(draft);
  const bool perspective = is_named(draft, "Perspective");
  const bool slanted = draft.benchmark || draft.index % 5 == 1;
  const int margin = draft.benchmark ? 0 : 9;
  const NppiSize source{draft.roi.width + margin, draft.roi.height + margin};
  if (slanted) draft.result.traits.insert("slanted");
  draft.set("oSmallestSrcSize", numbers_of(source));
  draft.set("oSrcRectROI", numbers_of(slanted ? draw_roi(draft, source, 3) : whole(source)));
  draft.set("oDstRectROI", numbers_of(draw_roi(draft, draft.roi, 0)));
  for (int i = 0; i < entries; ++i) {
    const Matrix back =
        slanted ? draw_map(draft, source, perspective) : draw_upright_map(draft, perspective);
    draft.add_image("pSrc", source);
    draft.add_image("pDst", draft.roi);
    draft.add_table("pCoeffs", back.inverse().numbers(perspective));
    draft.add_table("aTransformedCoeffs", back.numbers(perspective));
  }
}

void draw_batch_init(Draft& draft) {
  const bool perspective = is_named(draft, "Perspective");
  draft.roi = {32, 32};
  const auto entries = static_cast<int>(draft.choose("nBatchSize", {{2}, {65}, {7}})[0]);
  for (int i = 0; i < entries; ++i) {
    draft.add_image("pSrc", {1, 1});
    draft.add_image("pDst", {1, 1});
    draft.add_table("pCoeffs", draw_map(draft, draft.roi, perspective).numbers(perspective));
    draft.add_table("aTransformedCoeffs", Numbers(perspective ? 9 : 6));
  }
}

const bool added = add_family("warp", {geometry_cases, draw_warp}) &&
                   add_family("remap", {geometry_cases, draw_remap}) &&
                   add_family("warp-batch", {geometry_cases, draw_batch}) &&
                   add_family("warp-batch-init", {4, draw_batch_init});

}  // namespace
}  // namespace harness
