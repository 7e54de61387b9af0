// The ops of the map and pixels skeletons as stages of a pipeline.
//
// A stage turns the pixel at (x, y) into the one that its own call would write there. Channels are
// in the order of storage. An alpha that the call would leave alone is zero, unless it is in place.
#pragma once

#include <bit>
#include <tuple>

#include "core/group.hpp"
#include "core/half.hpp"
#include "skeletons/map/job.hpp"
#include "skeletons/pixels/job.hpp"

namespace pixmill {

// Ops that only move values see them as unsigned bits.
template <class To, class From, int N>
PIXMILL_SHARED Pixel<To, N> same_bits(Pixel<From, N> pixel) {
  if constexpr (std::is_same_v<To, From>) {
    return pixel;
  } else {
    return std::bit_cast<Pixel<To, N>>(pixel);
  }
}

template <int N, class T>
PIXMILL_SHARED Pixel<T, N> pixel_at(View<const T> image, int x, int y) {
  Pixel<T, N> pixel;
  for (int c = 0; c < N; ++c) pixel[c] = image.row(y)[Index{x} * N + c];
  return pixel;
}

// The pipeline's pixel is the op's last operand. The `Others` come from images of the caller's.
template <class Op, int Channels, int Computed, bool InPlace, class In, class... Others>
class MapStage {
  using Result = typename Map<Op>::Result;
  using Out = typename ElementTraits<Result>::Scalar;
  static constexpr bool takes_pixels = ElementTraits<Result>::channels > 1;

 public:
  template <class... Rest>
  explicit MapStage([[maybe_unused]] Index width, const Image<const Others>&... others,
                    const Rest&... rest)
      : others_{others.view(width)...}, op_(rest...) {
    if constexpr (requires { op_.adopt(layout_); }) op_.adopt(layout_);
  }

  bool keeps_alpha() const { return !takes_pixels && !InPlace && layout_.keeps_alpha(); }

  template <class Given>
  PIXMILL_SHARED Pixel<Out, Channels> operator()(Pixel<Given, Channels> pixel, int x, int y) const {
    return std::apply(
        [&](auto... other) {
          return compute(loaded_op(), same_bits<In>(pixel), pixel_at<Channels>(other, x, y)...);
        },
        others_);
  }

 private:
  // A copy only where it must be one: indexing a copy would move it out of the GPU's registers.
  PIXMILL_SHARED decltype(auto) loaded_op() const {
    if constexpr (requires(Op op) { op.load(); }) {
      Op loaded = op_;
      loaded.load();
      return loaded;
    } else {
      return (op_);
    }
  }

  PIXMILL_SHARED Pixel<Out, Channels> compute(const Op& op, Pixel<In, Channels> pixel,
                                              Pixel<Others, Channels>... others) const {
    if constexpr (takes_pixels) {
      return op(others..., pixel);
    } else {
      Pixel<Out, Channels> result{};
      if constexpr (InPlace) result = pixel;
      for (int c = 0; c < Channels; ++c) {
        if (c < Computed || !layout_.keeps_alpha())
          result[c] = apply_op(op, Channel{c}, others[c]..., pixel[c]);
      }
      return result;
    }
  }

  std::tuple<View<const Others>...> others_;
  Layout layout_{Channels, Computed};
  Op op_;
};

// Both formats are packed. An op on two images takes the first from the caller.
template <class Op, class From, class To, bool InPlace, class... Others>
class PixelsStage {
  using Signature = SignatureOf<Op>;
  using In = typename From::Element;
  using Out = typename To::Element;
  static constexpr int channels_in = From::format.channels;
  static constexpr int channels_out = To::format.channels;

 public:
  template <class... Rest>
  explicit PixelsStage([[maybe_unused]] Index width, const Image<const Others>&... others,
                       const Rest&... rest)
      : PixelsStage(PixelOperands{}, {others.view(width)...}, rest...) {}

  PIXMILL_SHARED bool keeps_alpha() const { return !InPlace && leaves_alpha(); }

  template <class Given>
  PIXMILL_SHARED Pixel<Out, channels_out> operator()(Pixel<Given, channels_in> given, int x,
                                                     int y) const {
    constexpr Format from = From::format;
    constexpr Format to = To::format;
    const Pixel<In, channels_in> pixel = same_bits<In>(given);
    const auto computed = apply(inputs(pixel, x, y));
    Pixel<Out, channels_out> result{};
    for (int c = 0; c < Signature::outputs; ++c) result[to.samples[c].first] = computed[c];
    if constexpr (constexpr int alpha = Signature::outputs; channels_out > alpha) {
      Out value = alpha_.as<Out>();
      if constexpr (channels_in > alpha && std::is_convertible_v<In, Out>)
        value = static_cast<Out>(pixel[from.samples[alpha].first]);
      if (!keeps_alpha()) result[to.samples[alpha].first] = value;
    }
    return result;
  }

 private:
  template <class... Rest>
  PixelsStage(PixelOperands&& sorted, std::tuple<View<const Others>...> others, const Rest&... rest)
      : others_(others), op_(OpBuilder<Op>::build(sorted, rest...)), alpha_(sorted.alpha) {
    if constexpr (requires { op_.alpha; }) alpha_ = op_.alpha;
  }

  PIXMILL_SHARED bool leaves_alpha() const {
    constexpr bool is_ac4 = To::format.keeps_alpha && channels_out > Signature::outputs;
    return is_ac4 && !alpha_.replaces_kept;
  }

  PIXMILL_SHARED auto inputs(Pixel<In, channels_in> pixel, [[maybe_unused]] int x,
                             [[maybe_unused]] int y) const {
    constexpr Format from = From::format;
    constexpr int before = channels_in * sizeof...(Others);
    Pixel<In, channels_in> other{};
    if constexpr (before > 0)
      other = same_bits<In>(pixel_at<channels_in>(std::get<0>(others_), x, y));
    Pixel<typename Signature::Input, Signature::inputs> inputs;
    for (int c = 0; c < Signature::inputs; ++c) {
      const int place = from.samples[c % channels_in].first;
      inputs[c] = widen<typename Signature::Input>(c < before ? other[place] : pixel[place]);
    }
    return inputs;
  }

  template <class Inputs>
  PIXMILL_SHARED auto apply(Inputs inputs) const {
    if constexpr (HasTables<Op>) {
      return op_(inputs, op_.tables);
    } else {
      return op_(inputs);
    }
  }

  std::tuple<View<const Others>...> others_;
  Op op_;
  Alpha alpha_;
};

// One after another. There may be none.
template <class... Each>
struct Stages {
  static constexpr bool is_empty = true;

  explicit Stages(Index /*width*/) {}

  template <class Value>
  PIXMILL_SHARED Value operator()(Value pixel, int /*x*/, int /*y*/) const {
    return pixel;
  }
};

template <class First, class... Rest>
struct Stages<First, Rest...> {
  static constexpr bool is_empty = false;

  First first;
  Stages<Rest...> rest;

  template <class Operands, class... Later>
  Stages(Index width, const Operands& operands, const Later&... later)
      : first(operands.template build<First>(width)), rest(width, later...) {}

  // The last stage's answer.
  bool keeps_alpha() const {
    if constexpr (sizeof...(Rest) == 0) {
      return first.keeps_alpha();
    } else {
      return rest.keeps_alpha();
    }
  }

  template <class Value>
  PIXMILL_SHARED auto operator()(Value pixel, int x, int y) const {
    return rest(first(pixel, x, y), x, y);
  }
};

}  // namespace pixmill
