// Window: each element from the same channel's values in a small square around it.
//
// The spec's footprint gives the square's side, and the op is built from the call's other
// arguments. It runs on the neighbourhood skeleton's kernels.
#pragma once

#include "core/square.hpp"
#include "skeletons/neighbourhood/job.hpp"

namespace pixmill {

template <class Op, class In, class Out, int Side>
concept WindowOp = requires(const Op& op, const Square<In, Side>& window) {
  { op(window) } -> std::same_as<Out>;
};

template <class Op, class In, class Out, int Side>
class OverSquares {
  static_assert(
      WindowOp<Op, In, Out, Side>,
      "the op must take a Square of the spec's footprint, and give the destination's type");

 public:
  using Source = In;
  using Outcome = Out;
  static constexpr bool takes_pixels = false;
  static constexpr bool takes_frames = true;
  static constexpr bool takes_exact_values = true;

  Aperture aperture = Aperture::centred(Side);

  template <class... Rest>
  OverSquares(const Roi& roi, const Image<Out>& to, const Rest&... rest)
      : destination_(to.view(roi.size.width)), op_(rest...) {}

  template <int Count, class Pixels>
  PIXMILL_SHARED void compute(Out (&values)[Count], int /*channels*/, Pixels pixels) const {
    PIXMILL_UNROLLED
    for (int k = 0; k < Count; ++k) {
      Square<In, Side> window;
      PIXMILL_UNROLLED
      for (int i = 0; i < Side * Side; ++i) window.values[i] = pixels(k, i % Side, i / Side);
      values[k] = op_(window);
    }
  }

  PIXMILL_SHARED void store(int x, int y, int /*channel*/, Out value) const {
    destination_.row(y)[x] = value;
  }

  const Op& op() const { return op_; }
  View<Out> destination() const { return destination_; }

 private:
  View<Out> destination_;
  Op op_;
};

template <class Op, class In, class Out, int Side>
using WindowJob = Neighbourhood<OverSquares<Op, In, Out, Side>>;

}  // namespace pixmill
