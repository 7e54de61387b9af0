// Each element of a signal becomes the sum of those before it. The op has the
// `Element`, and the `Number` to add it as, whose sums must not depend on their order.
//
// The signal is cut into parts. A first pass leaves each part's sum in scratch, and a second starts
// each part from the sums before it.
#pragma once

#include "core/operands.hpp"

namespace pixmill {

template <class Op>
struct SignalIntegralJob {
  using Element = typename Op::Element;
  using Number = typename Op::Number;
  static constexpr Index tile = 2048;
  static constexpr Index most_parts = 1024;

  const Number* source;
  Number* destination;
  Index length;
  Index part_length;
  Number* sums;

  SignalIntegralJob(const Length& count, const Image<const Element>& from, const Image<Element>& to,
                    Pointer<Npp8u> scratch)
      : source(from.view(0).template as<const Number>().data),
        destination(to.view(0).template as<Number>().data),
        length(static_cast<Index>(count.count)),
        part_length(round_up(divide_up(length, most_parts), tile)),
        sums(reinterpret_cast<Number*>(scratch.data +
                                       -address_of(scratch.data) % alignof(Number))) {}

  // With room to align scratch at any address.
  static std::size_t scratch_bytes(Index length) {
    return (lesser(divide_up(length, tile), most_parts) + 1) * sizeof(Number);
  }

  int parts() const { return static_cast<int>(divide_up(length, part_length)); }
  PIXMILL_SHARED Index start_of(int part) const { return lesser(part * part_length, length); }
};

}  // namespace pixmill
