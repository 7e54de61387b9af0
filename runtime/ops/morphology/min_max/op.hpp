#pragma once

#include <optional>

#include "core/convention.hpp"
#include "core/scratch.hpp"
#include "ops/morphology/min_max/job.hpp"

namespace pixmill {

enum Morph { erosion, dilation, opening, closing, top_hat, black_hat, morph_gradient };

// The image between two passes, in scratch that may start at any address.
struct MorphScratch {
  static constexpr Index alignment = 8;

  static Index step(Index row_bytes) { return round_up<Index>(row_bytes, 64); }

  template <class T>
  static View<T> view(Npp8u* scratch, Index row_elements) {
    const Index row_bytes = row_elements * Index{sizeof(T)};
    return {reinterpret_cast<T*>(scratch + -address_of(scratch) % alignment),
            static_cast<int>(step(row_bytes) > NPP_MAX_32S ? row_bytes : step(row_bytes)),
            static_cast<int>(frames::pointer_stride(nullptr, scratch, 0) / frame_stride_unit)};
  }
};

template <class T, class Mask = Npp8u>
class Morphology {
  using Pass = ExtremumPass<T, Mask>;

 public:
  static constexpr bool takes_frames = true;

  Morphology(const Roi& roi, const BorderedImage<T>& from, const Image<T>& to,
             Pointer<const Mask> mask, Value<NppiSize> size, Value<NppiPoint> anchor,
             Value<Morph> morph)
      : first_{{roi, from, to, size, anchor}, dilates_first(morph.value), mask.data} {
    if (follows(convention::repeated_rim))
      first_.source.border = rim(roi.size, size.value, anchor.value);
  }

  Morphology(const Roi& roi, const BorderedImage<T>& from, const Image<T>& to, Value<NppiSize> size,
             Value<NppiPoint> anchor, Value<Morph> morph)
      : Morphology(roi, from, to, {"", nullptr}, size, anchor, morph) {}

  Morphology(const Roi& roi, const BorderedImage<T>& from, const Image<T>& to, Value<Morph> morph)
      : Morphology(roi, from, to, {"the mask", {3, 3}}, {"the anchor", {1, 1}}, morph) {}

  Morphology(const Roi& roi, const BorderedImage<T>& from, const Image<T>& to,
             Pointer<const Mask> mask, Value<NppiSize> size, Value<NppiPoint> anchor,
             Pointer<Npp8u> scratch, Value<Morph> morph)
      : Morphology(roi, from, to, mask, size, anchor, morph) {
    Pass second = first_;
    second.greatest = !first_.greatest;
    first_.destination = MorphScratch::view<T>(scratch.data, first_.row_elements());
    const View<const T> between = first_.written();
    if (morph.value == morph_gradient) {
      second.ending = Ending::other_less;
      second.other = between;
    } else {
      second.source.view = between;
      second.source.border = around(roi.size, first_.source.border.type);
      second.other = first_.source.view;
      if (morph.value == top_hat) second.ending = Ending::other_less;
      if (morph.value == black_hat) second.ending = Ending::less_other;
      if (second.ending != Ending::as_is) require_inside(roi, first_.source.border);
    }
    second_ = second;
  }

  template <class Run>
  void passes(Run run) const {
    run(first_);
    if (second_) run(*second_);
  }

 private:
  static bool dilates_first(Morph morph) {
    return morph != erosion && morph != opening && morph != top_hat;
  }

  // NPP takes the image to be larger than the ROI by the mask, and on both axes to start as far
  // before it as the anchor is from the mask's right. Here it always holds the ROI.
  static Border rim(NppiSize roi, NppiSize mask, NppiPoint anchor) {
    const int before = mask.width - anchor.x;
    const auto around = [&](int pixels, int side) {
      return Span{-greater(before, 0), saturate<int>(Index{pixels} + greater(side - before, 0))};
    };
    return {NPP_BORDER_REPLICATE, around(roi.width, mask.width), around(roi.height, mask.height)};
  }

  // Nothing lies around the first pass's result, so the second always needs a border.
  static Border around(NppiSize size, NppiBorderType type) {
    return {
        type == NPP_BORDER_NONE ? NPP_BORDER_REPLICATE : type, {0, size.width}, {0, size.height}};
  }

  // A hat subtracts the source's own pixels.
  static void require_inside(const Roi& roi, const Border& border) {
    if (!border.columns.holds(0, roi.size.width) || !border.rows.holds(0, roi.size.height)) {
      fail(NPP_SIZE_ERROR, "%s = {%d, %d} reaches past the source image", roi.name, roi.size.width,
           roi.size.height);
    }
  }

  Pass first_;
  std::optional<Pass> second_;
};

template <class T, int Channels>
void morph_scratch_size(const Roi& roi, Pointer<int> bytes) {
  const Index step = MorphScratch::step(Index{roi.size.width} * Channels * Index{sizeof(T)});
  answer_size(roi, step, MorphScratch::alignment, bytes);
}

}  // namespace pixmill
