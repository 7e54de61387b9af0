// Moves channels about, within a pixel or between planes.
#pragma once

#include <optional>

#include "core/status.hpp"
#include "ops/pointwise/selective.hpp"
#include "skeletons/pixels/job.hpp"

namespace pixmill {

template <class Bits, int Channels>
struct SamePixel {
  PIXMILL_SHARED Pixel<Bits, Channels> operator()(Pixel<Bits, Channels> pixel) const {
    return pixel;
  }
};

template <class Bits, int Channels>
struct Duplicate {
  PIXMILL_SHARED Pixel<Bits, Channels> operator()(Pixel<Bits, 1> pixel) const {
    Pixel<Bits, Channels> result;
    for (int c = 0; c < Channels; ++c) result[c] = pixel[0];
    return result;
  }
};

// Channel c of the result is channel order[c] of the source, or past the last the filling.
template <class Bits, int From, int To>
class Reorder {
 public:
  explicit Reorder(Pointer<const int> order, std::optional<Bits> filling = {})
      : filling_(filling.value_or(0)) {
    for (int c = 0; c < To; ++c) {
      order_[c] = order.data[c];
      if (order_[c] < 0 || (order_[c] >= From && !filling)) {
        fail(NPP_BAD_ARGUMENT_ERROR, "%s[%d] = %d is no channel of %d", order.name, c, order_[c],
             From);
      }
    }
  }

  PIXMILL_SHARED Pixel<Bits, To> operator()(Pixel<Bits, From> pixel) const {
    ChannelValues<Bits> choices;
    for (int c = 0; c < 4; ++c) choices.set(c, c < From ? pixel[c] : filling_);
    Pixel<Bits, To> result;
    for (int c = 0; c < To; ++c) result[c] = choices[Channel{order_[c]}];
    return result;
  }

  // The CPU moves whole runs of a channel by these.
  int source_of(int channel) const { return order_[channel]; }
  Bits filling() const { return filling_; }

 private:
  int order_[To];
  Bits filling_;
};

// Three channels to four. An order above 3 leaves its channel alone, and the rest then move singly.
template <class Bits>
class ReorderAndFill {
 public:
  template <class T>
  ReorderAndFill(const Roi& roi, const Image<const T>& from, const Image<T>& to,
                 Pointer<const int> order, PerChannel<T> value)
      : whole_(roi, from, to, order, std::optional(std::bit_cast<Bits>(value[0]))) {
    for (int c = 0; c < 4; ++c) {
      Image<T> channel = to;
      channel.data += c;
      if (order.data[c] < 3) {
        Image<const T> source = from;
        source.data += order.data[c];
        copies_[c].emplace(roi, source, channel);
      } else if (order.data[c] == 3) {
        fills_[c].emplace(roi, channel, value);
      } else {
        keeps_any_ = true;
      }
    }
  }

  bool takes_frames() const { return whole_.takes_frames(); }

  template <class Run>
  void steps(Run run) const {
    if (!keeps_any_) return run(whole_);
    for (int c = 0; c < 4; ++c) {
      if (const auto& copy = copies_[c]) run(*copy);
      if (const auto& fill = fills_[c]) run(*fill);
    }
  }

 private:
  Pixels<Reorder<Bits, 3, 4>, Packed<Bits, 0, 1, 2>, Packed<Bits, 0, 1, 2, 3>> whole_;
  std::optional<Gather<CopyChannel<Bits>>> copies_[4];
  std::optional<Gather<SetChannel<Bits>>> fills_[4];
  bool keeps_any_ = false;
};

}  // namespace pixmill
