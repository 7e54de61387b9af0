#pragma once

#include "ops/pointwise/composition.hpp"

namespace pixmill {

// A pixel's last channel is its alpha.
template <class T, int Channels>
class AlphaComp {
 public:
  using Whole = Pixel<T, Channels>;

  explicit AlphaComp(Value<NppiAlphaOp> op) : composition_(op, sizeof(T) == 1 && Channels == 4) {}

  PIXMILL_SHARED Whole operator()(Whole first, Whole second) const {
    constexpr int last = Channels - 1;
    const auto weights = composition_.weights(first[last], second[last]);
    Whole result;
    for (int c = 0; c < last; ++c) result[c] = composition_.colour(weights, first[c], second[c]);
    result[last] = weights.alpha;
    return result;
  }

#ifdef __CUDACC__
  static constexpr bool has_lanes = std::same_as<Whole, Pixel<Npp8u, 4>>;
  __device__ Npp32u lanes(LaneChannels<Whole> /*all*/, Npp32u first, Npp32u second) const {
    const auto weights = composition_.weights(first >> 24, second >> 24);
    return __byte_perm(composition_.colour_lanes(weights, first, second), weights.alpha, 0x4210);
  }
#endif

 private:
  Composition<T> composition_;
};

template <class T>
struct AlphaPremul {
  PIXMILL_SHARED Pixel<T, 4> operator()(Pixel<T, 4> pixel) const {
    const auto weight = Fractions<T>::of(pixel[3]);
    for (int c = 0; c < 3; ++c) pixel[c] = static_cast<T>(Fractions<T>::times(pixel[c], weight));
    return pixel;
  }
};

// Premultiplying an AC4 image by a constant makes that constant its alpha.
template <class T>
class WrittenAlpha {
 public:
  explicit WrittenAlpha(T alpha) : alpha_(alpha) {}

  void adopt(Layout& layout) {
    if (layout.keeps_alpha()) channel_ = layout.computed++;
  }

  PIXMILL_SHARED T or_colour(Channel c, T colour) const {
    return c.index == channel_ ? alpha_ : colour;
  }

#ifdef __CUDACC__
  __device__ Npp32u or_colour(LaneChannels<T> c, Npp32u colours) const {
    const Npp32u is_alpha = __byte_perm(channel_ < 0 ? 0 : 0xFF000000, 0, c.selector);
    return (colours & ~is_alpha) | (alpha_ * 0x01010101U & is_alpha);
  }
#endif

 private:
  T alpha_;
  int channel_ = -1;
};

template <class T>
class AlphaCompC {
 public:
  AlphaCompC(Value<T> first_alpha, Value<T> second_alpha, Value<NppiAlphaOp> op)
      : composition_(op),
        weights_(composition_.weights(first_alpha.value, second_alpha.value)),
        alpha_(first_alpha.value) {}

  void adopt(Layout& layout) {
    if (composition_.only_premultiplies()) alpha_.adopt(layout);
  }

  PIXMILL_SHARED T operator()(Channel c, T first, T second) const {
    return alpha_.or_colour(c, composition_.colour(weights_, first, second));
  }

#ifdef __CUDACC__
  static constexpr bool has_lanes = std::same_as<T, Npp8u>;
  __device__ Npp32u lanes(LaneChannels<T> c, Npp32u first, Npp32u second) const {
    return alpha_.or_colour(c, composition_.colour_lanes(weights_, first, second));
  }
#endif

 private:
  Composition<T> composition_;
  typename Composition<T>::Weights weights_;
  WrittenAlpha<T> alpha_;
};

template <class T>
class AlphaPremulC : public WrittenAlpha<T> {
 public:
  explicit AlphaPremulC(Value<T> alpha)
      : WrittenAlpha<T>(alpha.value), weight_(Fractions<T>::of(alpha.value)) {}

  PIXMILL_SHARED T operator()(Channel c, T value) const {
    return this->or_colour(c, static_cast<T>(Fractions<T>::times(value, weight_)));
  }

#ifdef __CUDACC__
  static constexpr bool has_lanes = std::same_as<T, Npp8u>;
  __device__ Npp32u lanes(LaneChannels<T> c, Npp32u word) const {
    return this->or_colour(c, Fractions<T>::lanes_times(word, weight_));
  }
#endif

 private:
  typename Fractions<T>::Weight weight_;
};

}  // namespace pixmill
