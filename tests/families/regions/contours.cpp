// Region info, contour lists and their interpolation. Each step's input is the last one's
// reference.
#include <algorithm>

#include "families/regions/pictures.hpp"

namespace harness {
namespace {

constexpr int info_words = 9;
constexpr int direction_words = 35;
constexpr int entry_words = 15;

void set_words(Array& array, int first, std::initializer_list<int> words) {
  for (const int word : words) array.set(first++, word);
}

class Contours {
 public:
  Contours(NppiSize size, Numbers labels, int count)
      : grid(size), count(count), labels_(std::move(labels)), pixels_(count + 2) {
    is_contour_.resize(grid.count());
    for (int i = 0; i < grid.count(); ++i) {
      grid.around(
          i, [&](int other) { is_contour_[i] = is_contour_[i] || labels_[other] != labels_[i]; });
      if (is_contour_[i] && label(i) <= count) pixels_[label(i)].push_back(i);
    }
  }

  // From the first word of each pixel of a direction image.
  static Contours of(const Case& call) {
    const Array& image = call["pContoursDirectionImageDev"];
    Numbers labels(image.count() / direction_words);
    for (std::size_t i = 0; i < labels.size(); ++i) labels[i] = image[i * direction_words];
    return {image.size, labels, static_cast<int>(call["nMaxMarkerLabelID"][0])};
  }

  int label(int i) const { return static_cast<int>(labels_[i]); }
  bool is_contour(int i) const { return is_contour_[i]; }
  int length(int label) const { return static_cast<int>(pixels_[label].size()); }

  Numbers offsets() const {
    Numbers all{0};
    for (int label = 0; label < count; ++label) all.push_back(all.back() + length(label));
    return all;
  }

  void write_infos(Array& infos, bool with_contours) const {
    std::vector<Box> boxes(count + 2);
    for (int i = 0; i < grid.count(); ++i) {
      if (label(i) <= count) boxes[label(i)].add(grid.x(i), grid.y(i));
    }
    for (int label = 0; const auto [area, left, top, right, bottom] : boxes) {
      const int pixels = with_contours ? length(label) : 0;
      const int first = pixels > 0 ? pixels_[label][0] : 0;
      set_words(infos, info_words * label++,
                {area, pixels, 0, grid.x(first), grid.y(first), left, top, right, bottom});
    }
  }

  void write_directions(Array& image) const {
    constexpr int bits[3][3] = {{128, 64, 32}, {8, 0, 16}, {4, 2, 1}};
    for (int i = 0; i < grid.count(); ++i) {
      int bytes = 1 << 24;
      grid.around(i, [&](int other) {
        const int bit = bits[grid.y(other) - grid.y(i) + 1][grid.x(other) - grid.x(i) + 1];
        if (label(other) == label(i)) bytes |= bit * (is_contour(other) ? 0x10101 : 0x100);
      });
      set_words(image, direction_words * i, {label(i), is_contour(i) ? bytes : 0});
    }
  }

  // Walks each edge between the region and another, with the region on the left.
  std::vector<int> in_order(int own) const {
    using Edge = std::tuple<int, int, int>;  // a pixel, and the step to the other region
    std::set<Edge> walked;
    std::set<int> listed;
    std::vector<int> order;
    const auto at = [&](int i, int dx, int dy) {
      return grid.holds(grid.x(i) + dx, grid.y(i) + dy) ? i + dy * grid.size.width + dx : -1;
    };
    const auto list = [&](int i) {
      if (label(i) == own && listed.insert(i).second) order.push_back(i);
    };
    const auto walk = [&](int i, int dx, int dy) {
      while (walked.insert({i, dx, dy}).second) {
        list(i);
        const int ahead = at(i, dy, -dx);
        if (ahead < 0) return;
        if (const int corner = at(ahead, dx, dy); label(corner) == own) {
          list(ahead);
          std::tie(i, dx, dy) = Edge{corner, -dy, dx};
        } else {
          std::tie(i, dx, dy) = label(ahead) == own ? Edge{ahead, dx, dy} : Edge{i, dy, -dx};
        }
      }
    };
    for (const bool from_the_rim : {true, false}) {
      for (const int i : pixels_[own]) {
        for (const auto [dx, dy] :
             {NppiPoint{0, -1}, NppiPoint{-1, 0}, NppiPoint{0, 1}, NppiPoint{1, 0}}) {
          const int other = at(i, dx, dy);
          if (other >= 0 && label(other) != own && (!from_the_rim || at(i, -dy, dx) < 0))
            walk(i, dx, dy);
        }
      }
    }
    return order;
  }

  const Grid grid;
  const int count;

 private:
  Numbers labels_;
  std::vector<bool> is_contour_;
  std::vector<std::vector<int>> pixels_;
};

void draw_info(Draft& draft, const Numbers& labels, int count) {
  add_picture(draft, "pCompressedMarkerLabels", draft.roi, labels);
  add_list(draft, "pMarkerLabelsInfoList", count + 2);
  if (draft.index % 4 == 3) leave_out(draft, "pContoursImage");
  const bool has_lists = !draft.benchmark && draft.index % 5 < 3;
  for (const std::string name :
       {"pContoursPixelCountsListDev", "pContoursPixelCountsListHost",
        "pContoursPixelStartingOffsetDev", "pContoursPixelStartingOffsetHost"}) {
    has_lists ? void(add_list(draft, name, count + name.ends_with("OffsetHost")))
              : leave_out(draft, name);
  }
  if (has_lists) return;
  leave_out(draft, "pContoursDirectionImage");
  leave_out(draft, "pContoursTotalsInfoHost");
}

void draw_lists(Draft& draft, const Contours& contours) {
  const Numbers offsets = contours.offsets();
  const int count = contours.count;
  const auto total = static_cast<int>(offsets.back());
  Array& directions = draft.add_image("pContoursDirectionImageDev", draft.roi);
  if (!draft.benchmark) contours.write_directions(directions);
  draft.add_table("pContoursPixelsStartingOffsetDev", offsets);
  draft.add_table("pContoursPixelsStartingOffsetHost", offsets);
  draft.set("nTotalImagePixelContourCount", {1.0 * total});
  draft.set("nFirstContourGeometryListID", {draft.index % 3 == 1 ? 1.0 : 0.0});
  draft.set("nLastContourGeometryListID", {draft.index % 4 == 3 ? 2.0 : count + 1.0});
  for (const char* name : {"pContoursPixelsFoundListHost", "pContoursBlockSegmentListDev",
                           "pContoursBlockSegmentListHost"})
    add_list(draft, name, count);
  add_list(draft, "pContoursPixelGeometryListsHost", total);
  Array& lists = add_list(draft, "pContoursPixelGeometryListsDev", total);
  if (takes(draft, "pContoursImageDev")) {
    Numbers image(contours.grid.count());
    for (int i = 0; i < contours.grid.count(); ++i) image[i] = contours.is_contour(i) ? 0 : 255;
    add_picture(draft, "pContoursImageDev", draft.roi, image);
    add_list(draft, "pContoursInterpolatedGeometryListsDev", total);
    for (int i = 0; i < total; ++i) {
      const int pixel = draft.random.integer(0, contours.grid.count() - 1);
      set_words(lists, entry_words * i, {contours.grid.x(pixel), contours.grid.y(pixel)});
    }
    return;
  }
  contours.write_infos(add_list(draft, "pMarkerLabelsInfoListDev", count + 2), true);
  add_list(draft, "pMarkerLabelsInfoListHost", count + 2);
  add_list(draft, "pContoursPixelCountsListDev", count);
  add_list(draft, "pContoursPixelsFoundListDev", count);
  draft.set("nContoursGeometryImageStep", {1.0 * draft.roi.width});
  if (draft.index % 2 == 1) return leave_out(draft, "pContoursGeometryImageHost");
  add_list(draft, "pContoursGeometryImageHost", contours.grid.count());
}

void draw_contours(Draft& draft) {
  choose_region_roi(draft);
  draft.content = Content::noise;
  draft.roi.height = std::min(draft.roi.height, 9000);  // A pixel takes 200 bytes.
  const Grid grid(draft.roi, draft.index % 2 == 0);
  Numbers picture = draw_picture(draft, draft.roi, draft.index + draft.benchmark);
  // The check of steps repeats this case's first row, and the lists must still fit the contours.
  for (int i = 0; draft.index == 2 && i < grid.count(); ++i) picture[i] = grid.x(i) % 7 < 3;
  const std::vector<int> firsts = grid.first_pixels(picture);
  Numbers labels(grid.count());
  int count = 0;
  for (int i = 0; i < grid.count(); ++i) labels[i] = firsts[i] == i ? count++ : labels[firsts[i]];
  if (draft.index == 8) count = (count + 1) / 2;
  draft.set("nMaxMarkerLabelID", {1.0 * count});
  if (takes(draft, "pCompressedMarkerLabels")) return draw_info(draft, labels, count);
  draw_lists(draft, {draft.roi, labels, count});
}

void describe_regions(Case& call) {
  const Array& labels = call["pCompressedMarkerLabels"];
  const Contours contours(labels.size, numbers_of(labels),
                          static_cast<int>(call["nMaxMarkerLabelID"][0]));
  const bool has_image = is_given(call, "pContoursImage");
  const bool has_lists = is_given(call, "pContoursDirectionImage");
  contours.write_infos(call["pMarkerLabelsInfoList"], has_image || has_lists);
  for (int i = 0; has_image && i < contours.grid.count(); ++i)
    call["pContoursImage"].set(i, contours.is_contour(i) ? 0 : 255);
  if (!has_lists) return;
  contours.write_directions(call["pContoursDirectionImage"]);
  const Numbers offsets = contours.offsets();
  int longest = 0;
  for (int label = 0; label < contours.count; ++label) {
    longest = std::max(longest, contours.length(label));
    for (const std::string side : {"Dev", "Host"}) {
      call["pContoursPixelCountsList" + side].set(label, contours.length(label));
      call["pContoursPixelStartingOffset" + side].set(label, offsets[label]);
    }
  }
  call["pContoursPixelStartingOffsetHost"].set(contours.count, offsets.back());
  set_words(call["pContoursTotalsInfoHost"], 0, {static_cast<int>(offsets.back()), longest});
}

std::pair<int, int> listed_labels(const Case& call) {
  const double last = std::min(call["nLastContourGeometryListID"][0], call["nMaxMarkerLabelID"][0]);
  return {std::min(call["nFirstContourGeometryListID"][0], last), last};
}

void write_entries(Case& call, const Contours& contours, int label, Array& lists) {
  std::vector<int> order = contours.in_order(label);
  const bool is_reversed = call["bOutputInCounterclockwiseOrder"][0] == 0;
  if (is_reversed) std::ranges::reverse(order);
  const int length = contours.length(label);
  const auto start = static_cast<int>(call["pContoursPixelsStartingOffsetHost"][label]);
  const auto x = [&](int i) { return contours.grid.x(order.at(i)); };
  const auto y = [&](int i) { return contours.grid.y(order.at(i)); };
  for (int i = 0; i < length; ++i) {
    const int before = (i + length - 1) % length;
    const int after = (i + 1) % length;
    const int turn = is_reversed ? length - 1 - i : i;
    set_words(lists, entry_words * (start + i),
              {x(i), y(i), x(before), y(before), x(i), y(i), x(after), y(after), turn,
               length - 1 - turn, 0, length - 1, after, before, 0x10101});
    if (is_given(call, "pContoursGeometryImageHost"))
      call["pContoursGeometryImageHost"].set(order[i], 0);
  }
  for (int corner = 0; length > 0 && corner < 4; ++corner)
    lists.set(entry_words * start + 2 + corner + corner / 2 * 2,
              call["pMarkerLabelsInfoListDev"][info_words * label + 5 + corner]);
}

void list_contours(Case& call) {
  const Contours contours = Contours::of(call);
  const auto [first, last] = listed_labels(call);
  call["pMarkerLabelsInfoListHost"] = call["pMarkerLabelsInfoListDev"];
  if (is_given(call, "pContoursGeometryImageHost"))
    std::ranges::fill(call["pContoursGeometryImageHost"].bytes, std::byte{255});
  for (const std::string side : {"Dev", "Host"}) {
    for (int label = 0; label < contours.count; ++label)
      call["pContoursPixelsFoundList" + side].set(
          label, label >= first && label < last ? contours.length(label) : 0);
    for (int label = first; label < last; ++label) {
      const auto start = static_cast<int>(call["pContoursPixelsStartingOffsetHost"][label]);
      call["pMarkerLabelsInfoListHost"].set(info_words * label + 2, contours.length(label));
      set_words(call["pContoursBlockSegmentList" + side], 4 * (label - first),
                {label, contours.length(label), start, 0});
      write_entries(call, contours, label, call["pContoursPixelGeometryLists" + side]);
    }
  }
}

void interpolate(Case& call) {
  const Contours contours = Contours::of(call);
  const Grid& grid = contours.grid;
  Array& points = call["pContoursInterpolatedImageDev"];
  for (int i = 0; i < grid.count(); ++i) {
    Numbers sums{0, 0};
    int corners = 0;
    for (int corner = 0;
         contours.is_contour(i) && grid.holds(grid.x(i) + 1, grid.y(i) + 1) && corner < 4;
         ++corner) {
      const int other = i + corner / 2 * grid.size.width + corner % 2;
      if (!contours.is_contour(other) || contours.label(other) != contours.label(i)) continue;
      sums = {sums[0] + corner % 2, sums[1] + (corner < 2)};
      ++corners;
    }
    points.set(2 * i, grid.x(i) + sums[0] / std::max(corners, 1));
    points.set(2 * i + 1, grid.y(i) + sums[1] / std::max(corners, 1));
  }
  const auto [first, last] = listed_labels(call);
  const Array& offsets = call["pContoursPixelsStartingOffsetHost"];
  const Array& lists = call["pContoursPixelGeometryListsDev"];
  for (auto i = static_cast<int>(offsets[first]); i < offsets[last]; ++i) {
    const auto x = static_cast<int>(lists[entry_words * i]);
    const auto y = static_cast<int>(lists[entry_words * i + 1]);
    for (int c = 0; c < 2; ++c)
      call["pContoursInterpolatedGeometryListsDev"].set(2 * i + c, points.at(x, y, c));
  }
}

const bool added =
    add_family("contours", {14, draw_contours}) &&
    add_reference("CompressedMarkerLabelsUFInfo", describe_regions) &&
    add_reference("CompressedMarkerLabelsUFContoursGenerateGeometryLists", list_contours) &&
    add_reference("ContoursImageMarchingSquaresInterpolation", interpolate);

}  // namespace
}  // namespace harness
