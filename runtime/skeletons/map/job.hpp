// Map: each element of the destination from the same element of each source.
//
// The op is `Out operator()([Channel,] In...) const`, built from the call's other arguments.
// An element is one channel's value or, where the op takes Pixels, a whole pixel.
// An op with `table_bytes()` gets that much fast memory: its `with_table(memory, team, body)` fills
// it, and calls `body` with the op to apply instead.
// An op of one source that `is_costly` is computed once for each value of a narrow one, on the CPU.
// An op with `adopt(Layout&)` sees the destination's layout, and may take over its alpha.
// An op with `load()` has it called where the stream's memory can be read, before any element.
// Its `has_loads()` may say that this call needs none.
// An op that `has_lanes` computes a whole word at once in `lanes(LaneChannels, words...)`, on the
// GPU.
#pragma once

#include <algorithm>
#include <tuple>

#include "core/operands.hpp"

namespace pixmill {

template <class Op>
concept Tabulated = requires(const Op& op) { op.table_bytes(); };

template <class Op>
concept IsCostly = Op::is_costly;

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

// Rows of pixels, and the start of one more. A signal is cut into rows, to run like an image.
struct MapArea {
  int width;
  int height;
  int tail = 0;

  MapArea(const Roi& roi) : width(roi.size.width), height(roi.size.height) {}

  // Rows are whole multiples of 128 elements, so that they are aligned as the signal is, and short
  // enough for an int to hold their step.
  MapArea(const Length& length)
      : height(64 * static_cast<int>(divide_up(length.count, std::size_t{1} << 32))) {
    width = static_cast<int>(length.count / height / 128 * 128);
    tail = static_cast<int>(length.count - std::size_t{1} * width * height);
  }
};

template <class Op, class Out, class... In>
struct MapOver {
  using Result = Out;
  static constexpr std::size_t widest_element = std::max({sizeof(Out), sizeof(In)...});
  static constexpr bool takes_frames = true;

  std::tuple<View<const In>...> sources;
  View<Out> destination;
  Index width;  // in elements
  int height;
  int tail;
  Layout layout;
  Op op;

  template <class... Rest>
  MapOver(const MapArea& area, const Image<const typename ElementTraits<In>::Scalar>&... from,
          const Image<typename ElementTraits<Out>::Scalar>& to, const Rest&... rest)
      : sources{from.view(area.width).template as<const In>()...},
        destination(to.view(area.width).template as<Out>()),
        width(Index{area.width} * to.layout.channels / ElementTraits<Out>::channels),
        height(area.height),
        tail(area.tail),
        layout(ElementTraits<Out>::channels == 1 ? to.layout : Layout{1, 1}),
        op(rest...) {
    if constexpr (requires { op.adopt(layout); }) op.adopt(layout);
  }

  // Makes one image of a launch's frames, if they lie end to end.
  bool stack_frames() {
    frames::Stack stack(height);
    const auto each_view = [this](auto visit) {
      visit(destination);
      std::apply([&](auto&... source) { (visit(source), ...); }, sources);
    };
    each_view([&](auto view) { stack.consider(view, width * Index{sizeof *view.data}); });
    if (tail != 0 || !stack.holds()) return false;
    each_view([&](auto& view) { stack.apply(view); });
    width *= stack.rows_in_row();
    height = stack.height();
    return true;
  }

  PIXMILL_SHARED bool op_loads() const {
    if constexpr (requires { op.has_loads(); }) {
      return op.has_loads();
    } else {
      return requires(Op copy) { copy.load(); };
    }
  }

  PIXMILL_SHARED Op loaded_op() const {
    Op loaded = op;
    if constexpr (requires { loaded.load(); }) loaded.load();
    return loaded;
  }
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

// One const call operator, which is no template: its signature gives the images' types.
template <class Op>
concept MapOp = requires { map_for(&Op::operator()); };

// nvcc 12.4 mistakes an alias of a bare decltype for one of the standard library's.
template <MapOp Op>
struct MapOf {
  using Job = decltype(map_for(&Op::operator()));
};

template <class Op>
using Map = typename MapOf<Op>::Job;

}  // namespace pixmill
