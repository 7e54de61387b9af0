// Map: each element of the destination from the same element of each source.
//
// The op is `Out operator()([Channel,] In...) const`, built from the call's other arguments.
// An element is one channel's value or, where the op takes Pixels, a whole pixel.
// An op with `table_bytes()` gets that much fast memory: its `with_table(memory, team, body)` fills
// it, and calls `body` with the op to apply instead.
#pragma once

#include <algorithm>
#include <tuple>

#include "core/operands.hpp"

namespace pixmill {

template <class Op>
concept Tabulated = requires(const Op& op) { op.table_bytes(); };

template <class T>
struct ElementTraits {
  using Scalar = T;
  static constexpr int channels = 1;
};

template <class T, int N>
struct ElementTraits<Pixel<T, N>> {
  using Scalar = T;
  static constexpr int channels = N;
};

template <class Op, class Out, class... In>
struct MapOver {
  using Result = Out;
  static constexpr std::size_t widest_element = std::max({sizeof(Out), sizeof(In)...});

  std::tuple<View<const In>...> sources;
  View<Out> destination;
  Index width;  // in elements
  int height;
  Layout layout;
  Op op;

  template <class... Rest>
  MapOver(const Roi& roi, const Image<const typename ElementTraits<In>::Scalar>&... from,
          const Image<typename ElementTraits<Out>::Scalar>& to, const Rest&... rest)
      : sources{from.view(roi.size.width).template as<const In>()...},
        destination(to.view(roi.size.width).template as<Out>()),
        width(Index{roi.size.width} * to.layout.channels / ElementTraits<Out>::channels),
        height(roi.size.height),
        layout(ElementTraits<Out>::channels == 1 ? to.layout : Layout{1, 1}),
        op(rest...) {}
};

// Gives the channel to the ops that ask for it.
template <class Op, class... In>
PIXMILL_SHARED auto apply_op(const Op& op, Channel channel, In... values) {
  if constexpr (std::is_invocable_v<const Op&, Channel, In...>) {
    return op(channel, values...);
  } else {
    return op(values...);
  }
}

template <class Op, class Out, class... In>
MapOver<Op, Out, In...> map_for(Out (Op::*)(In...) const);
template <class Op, class Out, class... In>
MapOver<Op, Out, In...> map_for(Out (Op::*)(Channel, In...) const);

template <class Op>
using Map = decltype(map_for(&Op::operator()));

}  // namespace pixmill
