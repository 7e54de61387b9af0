#pragma once

#include "core/half.hpp"
#include "skeletons/gather/job.hpp"

namespace pixmill {

// Moves an image up and to the left by fractions of a pixel. Its last row and column repeat.
template <class T>
class SubpixelShift : public GatherArea<T> {
 public:
  static constexpr bool takes_frames = true;

  SubpixelShift(const Roi& roi, const Image<const T>& from, const Image<T>& to, Value<float> dx,
                Value<float> dy)
      : GatherArea<T>{to.view(roi.size.width),
                      {roi.size.width * to.layout.channels, roi.size.height}},
        source_(from.view(roi.size.width)),
        layout_(to.layout),
        dx_(dx.value - std::floor(dx.value)),
        dy_(dy.value - std::floor(dy.value)) {}

  void list_reads(auto& traffic) const {
    traffic.reads(source_, this->size.width, this->size.height);
    if (layout_.keeps_alpha())
      traffic.reads(this->destination, this->size.width, this->size.height);
  }

  PIXMILL_SHARED auto column(int x) const {
    // A kept alpha is read from the destination and written back: whole sectors store faster.
    const bool is_kept = layout_.channel_at(x) >= layout_.computed;
    const auto old = this->destination.template as<const T>();
    const View<const T> from = is_kept ? old : source_;
    const auto left = pinned(from.at(x, 0));
    const auto right =
        pinned(from.at(x < this->size.width - layout_.channels ? x + layout_.channels : x, 0));
    const auto along = [left, right, dx = dx_](int y) {
      const T own = *left.row(y);
      return Row{own, between(widen_as_int<float>(own), widen_as_int<float>(*right.row(y)), dx)};
    };
    // Going down a column, one row's lower neighbour is the next one's own.
    return [along, is_kept, dy = dy_, last = this->size.height - 1, next_y = -1,
            next = Row{}](int y) mutable {
      const Row here = y == next_y ? next : along(y);
      next_y = y + 1;
      next = along(lesser(next_y, last));
      const T shifted = round_half_away<T>(between(here.shifted, next.shifted, dy));
      return Gathered<T>{is_kept ? here.own : shifted, true};
    };
  }

 private:
  struct Row {
    T own;
    float shifted;
  };

  PIXMILL_SHARED static float between(float a, float b, float share) {
    return std::fma(a, 1 - share, b * share);
  }

  View<const T> source_;
  Layout layout_;
  float dx_, dy_;
};

}  // namespace pixmill
