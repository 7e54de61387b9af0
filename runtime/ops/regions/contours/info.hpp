// Each label's area and box, and its contour: the pixels with another label among their neighbours.
#pragma once

#include "ops/regions/contours/directions.hpp"

namespace pixmill {
namespace regions {

// One is for a caller whose count is the last label, as a batch gives it.
inline constexpr int spare_infos = 2;

struct LabelInfos {
  View<const Npp32u> image;
  NppiSize size;
  Npp32u labels;
  NppiCompressedMarkerLabelsInfo* infos;

  PIXMILL_SHARED Index count() const { return Index{labels} + spare_infos; }

  PIXMILL_SHARED Npp32u label_near(int x, int y) const {
    return image.row(clamped(y, 0, size.height - 1))[clamped(x, 0, size.width - 1)];
  }

  PIXMILL_SHARED bool is_contour(int x, int y) const {
    const Npp32u own = image.row(y)[x];
    bool found = false;
    PIXMILL_UNROLLED
    for (int place = 0; place < 9; ++place)
      found |= label_near(x + place % 3 - 1, y + place / 3 - 1) != own;
    return found;
  }
};

// Until the end, nContourPixelsFound has the index of the contour's first pixel.
struct ClearInfos : LabelInfos {
  PIXMILL_SHARED void operator()(Index i) const { infos[i] = {0, 0, ~0U, {}, Extent{}.corners()}; }
};

struct TallyInfos : LabelInfos {
  bool has_contours;

  struct Outline {
    Extent extent;
    Npp32u length = 0, first = ~0U;

    template <class Access>
    PIXMILL_SHARED void merge(const Outline& other) {
      extent.merge<Access>(other.extent);
      if (other.length == 0) return;
      Access::add(length, other.length);
      Access::lower(first, other.first);
    }
  };

  PIXMILL_SHARED Npp32u key(int x, int y) const {
    const Npp32u label = image.row(y)[x];
    return label <= labels ? label : passes::no_key;
  }

  PIXMILL_SHARED Outline of(int x, int y) const {
    if (!has_contours || !is_contour(x, y)) return {Extent::of(x, y)};
    return {Extent::of(x, y), 1, static_cast<Npp32u>(y) * size.width + x};
  }

  PIXMILL_SHARED void flush(Npp32u label, const Outline& part) const {
    NppiCompressedMarkerLabelsInfo& info = infos[label];
    part.extent.add_to(info.nMarkerLabelPixelCount, info.oMarkerLabelBoundingBox);
    if (part.length == 0) return;
    Atomic::add(info.nContourPixelCount, part.length);
    Atomic::lower(info.nContourPixelsFound, part.first);
  }
};

struct FinishInfos : LabelInfos {
  Npp32u* lengths;

  PIXMILL_SHARED void operator()(Index i) const {
    NppiCompressedMarkerLabelsInfo& info = infos[i];
    const Npp32u first = info.nContourPixelCount != 0 ? info.nContourPixelsFound : 0;
    const auto width = static_cast<Npp32u>(size.width);
    info.oContourFirstPixelLocation = {static_cast<int>(first % width),
                                       static_cast<int>(first / width)};
    info.nContourPixelsFound = 0;
    if (info.nMarkerLabelPixelCount == 0) info.oMarkerLabelBoundingBox = {};
    if (lengths != nullptr && i < labels) lengths[i] = info.nContourPixelCount;
  }
};

struct DrawContours : LabelInfos {
  View<Npp8u> contours;
  View<NppiContourPixelDirectionInfo> directions;

  PIXMILL_SHARED void operator()(int x, int y) const {
    const bool is_on_contour = is_contour(x, y);
    if (contours.data != nullptr) contours.row(y)[x] = is_on_contour ? 0 : 255;
    if (directions.data == nullptr) return;
    const Npp32u label = image.row(y)[x];
    Npp32u interior = 0;
    Npp32u along = 0;
    PIXMILL_ROLLED
    for (int place = 0; is_on_contour && place < 9; ++place) {
      const int column = x + place % 3 - 1;
      const int row = y + place / 3 - 1;
      if (place == 4 || column < 0 || row < 0 || column >= size.width || row >= size.height)
        continue;
      if (image.row(row)[column] != label) continue;
      interior |= direction_bit(column - x, row - y);
      if (is_contour(column, row)) along |= direction_bit(column - x, row - y);
    }
    // The rest of the structure is NPP's own working space. The four bytes go in one store.
    const Npp32u bytes = along | interior << 8 | along << 16 | (is_on_contour ? 1 << 24 : 0);
    auto* words = reinterpret_cast<Npp32u*>(directions.row(y) + x);
    words[0] = label;
    words[1] = bytes;
  }
};

}  // namespace regions

class RegionInfo {
 public:
  RegionInfo(const Roi& roi, const Image<const Npp32u>& labels, const Image<Npp8u>& contours,
             const Image<NppiContourPixelDirectionInfo>& directions,
             Pointer<NppiContourTotalsInfo> totals, Pointer<Npp32u> host_lengths,
             Pointer<Npp32u> host_offsets, Value<Npp32u> count,
             Pointer<NppiCompressedMarkerLabelsInfo> infos, Pointer<Npp32u> lengths,
             Pointer<Npp32u> offsets)
      : draw_{{labels.view(roi.size.width), regions::countable(roi, highest<int>), count.value,
               infos.data},
              regions::view_if_given(contours, roi.size),
              regions::view_if_given(directions, roi.size)} {
    if (directions.data == nullptr) return;
    totals.check_pointers();
    for (const Pointer<Npp32u>& list : {host_lengths, host_offsets, lengths, offsets})
      list.check_pointers();
    totals_ = totals.data;
    host_lengths_ = host_lengths.data;
    host_offsets_ = host_offsets.data;
    lengths_ = lengths.data;
    offsets_ = offsets.data;
  }

  template <class Runner>
  void run(const Runner& runner) const {
    using namespace regions;
    const LabelInfos& infos = draw_;
    const bool has_contours = draw_.contours.data != nullptr || draw_.directions.data != nullptr;
    runner.each(ClearInfos{infos});
    runner.tally(TallyInfos{infos, has_contours});
    runner.each(FinishInfos{infos, lengths_});
    if (has_contours) runner.pixels(draw_);
    if (totals_ == nullptr) return;
    runner.copy(host_lengths_, lengths_, infos.labels);
    NppiContourTotalsInfo totals{};
    for (Npp32u label = 0; label < infos.labels; ++label) {
      host_offsets_[label] = totals.nTotalImagePixelContourCount;
      totals.nTotalImagePixelContourCount += host_lengths_[label];
      passes::Unshared::raise(totals.nLongestImageContourPixelCount, host_lengths_[label]);
    }
    host_offsets_[infos.labels] = totals.nTotalImagePixelContourCount;
    *totals_ = totals;
    runner.copy(offsets_, host_offsets_, infos.labels);
  }

 private:
  regions::DrawContours draw_;
  NppiContourTotalsInfo* totals_ = nullptr;
  Npp32u *host_lengths_ = nullptr, *host_offsets_ = nullptr, *lengths_ = nullptr,
         *offsets_ = nullptr;
};

}  // namespace pixmill
