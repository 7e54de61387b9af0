// Each contour's pixels as a list in order, and the points that marching squares puts among them.
#pragma once

#include <algorithm>
#include <vector>

#include "ops/regions/contours/info.hpp"

namespace pixmill {
namespace regions {

using Directions = View<const NppiContourPixelDirectionInfo>;

// The labels that a call is for, and where their lists lie.
struct ListRange {
  int first, last;
  Npp32u begin, end;

  ListRange(Value<Npp32u> first_label, Value<Npp32u> last_label, Value<Npp32u> labels,
            Pointer<Npp32u> host_offsets, Value<Npp32u> pixels) {
    if (first_label.value >= last_label.value) {
      fail(NPP_RANGE_ERROR, "%s = %u is not above %s = %u", last_label.name, last_label.value,
           first_label.name, first_label.value);
    }
    last = saturate<int>(lesser(last_label.value, labels.value));
    first = lesser(saturate<int>(first_label.value), last);
    const Npp32u* offsets = host_offsets.data;
    if (!std::is_sorted(offsets + first, offsets + last + 1) ||
        offsets[last] > lesser<Npp32u>(pixels.value, highest<int>)) {
      fail(NPP_RANGE_ERROR, "%s does not rise to at most %s = %u", host_offsets.name, pixels.name,
           pixels.value);
    }
    begin = offsets[first];
    end = offsets[last];
  }
};

struct ContourCounts {
  ListRange range;
  Npp32u labels;
  Npp32u* found;

  PIXMILL_SHARED Index count() const { return labels; }
  PIXMILL_SHARED void operator()(Index label) const { found[label] = 0; }
};

// In any order.
struct GatherContours : ContourCounts {
  Directions directions;
  NppiSize size;
  const Npp32u* offsets;
  ContourPixel* pixels;

  struct Head {
    Npp32u label, bytes;
  };

  PIXMILL_SHARED Head read(int x, int y) const {
    const auto* words = reinterpret_cast<const Npp32u*>(directions.row(y) + x);
    return {words[0], words[1]};
  }

  PIXMILL_SHARED void operator()(int x, int y, Head head) const {
    const auto [label, bytes] = head;
    if (bytes >> 24 == 0 || label < Npp32u(range.first) || label >= Npp32u(range.last)) return;
    const Npp32u place = offsets[label] + Atomic::add(found[label], 1U);
    if (place < range.begin || place >= range.end) return;
    const ContourPixel index = static_cast<Npp32u>(y) * size.width + x;
    pixels[place - range.begin] = index << 8 | (bytes >> 8 & 0xFF);
  }
};

// A contour pixel moves to the mean of those corners of its square that are on its contour. As in
// NPP, the square is upside down for this.
template <class Point>
struct MarchSquares {
  View<const Npp8u> contours;
  Directions directions;
  View<Point> points;
  NppiSize size;

  PIXMILL_SHARED Point read(int x, int y) const {
    using Real = decltype(Point::x);
    if (contours.row(y)[x] != 0 || x + 1 == size.width || y + 1 == size.height)
      return {static_cast<Real>(x), static_cast<Real>(y)};
    const Npp32u along = directions.row(y)[x].nContourDirectionCenterPixel;
    const int east = (along & NPP_CONTOUR_DIRECTION_EAST) != 0 ? 1 : 0;
    const int south = (along & NPP_CONTOUR_DIRECTION_SOUTH) != 0 ? 1 : 0;
    const int diagonal = (along & NPP_CONTOUR_DIRECTION_SOUTH_EAST) != 0 ? 1 : 0;
    const double corners = 1 + east + south + diagonal;
    return {static_cast<Real>(x + divide(east + diagonal, corners)),
            static_cast<Real>(y + divide(1 + east, corners))};
  }

  PIXMILL_SHARED void operator()(int x, int y, Point point) const { points.row(y)[x] = point; }
};

template <class Point>
struct ListPoints {
  View<Point> points;
  NppiSize size;
  ListRange range;
  const NppiContourPixelGeometryInfo* lists;
  Point* listed;

  PIXMILL_SHARED Index count() const { return range.end - range.begin; }

  PIXMILL_SHARED void operator()(Index i) const {
    const auto [x, y] = lists[range.begin + i].oContourOrderedGeometryLocation;
    listed[range.begin + i] =
        points.row(clamped(y, 0, size.height - 1))[clamped(x, 0, size.width - 1)];
  }
};

}  // namespace regions

class ContourLists {
 public:
  using Info = NppiCompressedMarkerLabelsInfo;
  using Entry = NppiContourPixelGeometryInfo;
  using Segment = NppiContourBlockSegment;

  ContourLists(const Roi& roi, const Image<const NppiContourPixelDirectionInfo>& directions,
               Pointer<Info> host_infos, Pointer<Entry> host_lists, Pointer<Npp8u> host_picture,
               Pointer<Npp32u> host_found, Pointer<Segment> host_segments, Pointer<Info> infos,
               Pointer<Entry> lists, Value<int> picture_step, Pointer<Npp32u> /*lengths*/,
               Pointer<Npp32u> found, Pointer<Npp32u> offsets, Pointer<Npp32u> host_offsets,
               Value<Npp32u> pixels, Value<Npp32u> labels, Value<Npp32u> first, Value<Npp32u> last,
               Pointer<Segment> segments, Value<Npp32u> is_counterclockwise)
      : gather_{{{first, last, labels, host_offsets, pixels}, labels.value, found.data},
                directions.view(roi.size.width),
                regions::countable(roi, highest<int>),
                offsets.data,
                nullptr},
        infos_{infos.data, host_infos.data},
        lists_{lists.data, host_lists.data},
        segments_{segments.data, host_segments.data},
        host_found_(host_found.data),
        host_offsets_(host_offsets.data),
        host_picture_(
            regions::view_if_given(Image(host_picture.name, host_picture.data, picture_step.name,
                                         picture_step.value, Layout{1, 1}),
                                   roi.size)),
        is_counterclockwise_(is_counterclockwise.value != 0) {
    // The lists' own memory holds the pixels until they are in order.
    regions::ScratchArrays room(lists.data + gather_.range.begin);
    gather_.pixels = room.take<regions::ContourPixel>(0);
  }

  template <class Runner>
  void run(const Runner& runner) const {
    const auto [first, last, begin, end] = gather_.range;
    std::vector<regions::ContourPixel> pixels(end - begin);
    runner.each(regions::ContourCounts(gather_));
    runner.pixels(gather_);
    runner.copy(pixels.data(), gather_.pixels, end - begin);
    runner.copy(host_found_, gather_.found, gather_.labels);
    runner.copy(infos_.host, infos_.own, Index{gather_.labels} + regions::spare_infos);
    for (int label = first; label < last; ++label) {
      const Npp32u offset = host_offsets_[label];
      passes::Unshared::lower(host_found_[label], host_offsets_[label + 1] - offset);
      infos_.host[label].nContourPixelsFound = host_found_[label];
      segments_.host[label - first] = {static_cast<Npp32u>(label), host_found_[label], offset, 0};
    }
    regions::walk_contours({gather_.size, first, last, is_counterclockwise_, host_offsets_,
                            host_found_, infos_.host, pixels.data(), lists_.host});
    if (host_picture_.data != nullptr) draw();
    runner.copy(lists_.own + begin, lists_.host + begin, end - begin);
    runner.copy(segments_.own, segments_.host, last - first);
  }

 private:
  template <class T>
  struct InBoth {
    T *own, *host;
  };

  void draw() const {
    const NppiSize size = gather_.size;
    for (int y = 0; y < size.height; ++y) std::fill_n(host_picture_.row(y), size.width, 255);
    for (int label = gather_.range.first; label < gather_.range.last; ++label) {
      for (Npp32u i = 0; i < host_found_[label]; ++i) {
        const auto [x, y] = lists_.host[host_offsets_[label] + i].oContourOrderedGeometryLocation;
        if (y >= 0 && y < size.height) host_picture_.row(y)[x] = 0;
      }
    }
  }

  regions::GatherContours gather_;
  InBoth<Info> infos_;
  InBoth<Entry> lists_;
  InBoth<Segment> segments_;
  Npp32u *host_found_, *host_offsets_;
  View<Npp8u> host_picture_;
  bool is_counterclockwise_;
};

template <class Point>
class ContourPoints {
 public:
  ContourPoints(const Roi& roi, const Image<const Npp8u>& contours,
                const Image<const NppiContourPixelDirectionInfo>& directions,
                const Image<Point>& points, Pointer<NppiContourPixelGeometryInfo> lists,
                Pointer<NppiContourPixelGeometryInfo> /*host_lists*/, Pointer<Point> listed,
                Pointer<Npp32u> /*host_found*/, Pointer<Npp32u> /*offsets*/,
                Pointer<Npp32u> host_offsets, Value<Npp32u> pixels, Value<Npp32u> labels,
                Value<Npp32u> first, Value<Npp32u> last,
                Pointer<NppiContourBlockSegment> /*segments*/,
                Pointer<NppiContourBlockSegment> /*host_segments*/)
      : march_{contours.view(roi.size.width), directions.view(roi.size.width),
               points.view(roi.size.width), roi.size},
        list_{march_.points,
              roi.size,
              {first, last, labels, host_offsets, pixels},
              lists.data,
              listed.data} {}

  template <class Runner>
  void run(const Runner& runner) const {
    runner.pixels(march_);
    runner.each(list_);
  }

 private:
  regions::MarchSquares<Point> march_;
  regions::ListPoints<Point> list_;
};

}  // namespace pixmill
