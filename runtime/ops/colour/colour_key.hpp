#pragma once

#include "ops/pointwise/composition.hpp"

namespace pixmill {

// The first image, but the second where the first has the key's colour.
template <int N>
struct ColourKey {
  Pixel<Npp8u, N> key;

  explicit ColourKey(PerChannel<Npp8u> given) {
    for (int c = 0; c < N; ++c) key[c] = given[c];
  }

  PIXMILL_SHARED Pixel<Npp8u, N> operator()(Pixel<Npp8u, 2 * N> both) const {
    bool keyed = true;
    for (int c = 0; c < N; ++c) keyed &= both[c] == key[c];
    Pixel<Npp8u, N> result;
    for (int c = 0; c < N; ++c) result[c] = keyed ? both[N + c] : both[c];
    return result;
  }
};

// The same, but composed by constant alphas where the first image has another colour.
class ComposedColourKey {
 public:
  using Rgba = Pixel<Npp8u, 4>;

  ComposedColourKey(Value<Npp8u> first_alpha, Value<Npp8u> second_alpha, PerChannel<Npp8u> key,
                    Value<NppiAlphaOp> op)
      : composition_(op),
        weights_(composition_.weights(first_alpha.value, second_alpha.value)),
        key_{key[0], key[1], key[2], key[3]} {}

  PIXMILL_SHARED Rgba operator()(Rgba first, Rgba second, Rgba result) const {
    bool keyed = true;
    for (int c = 0; c < 4; ++c) keyed &= first[c] == key_[c];
    for (int c = 0; c < 3; ++c) result[c] = composition_.colour(weights_, first[c], second[c]);
    return keyed ? second : result;
  }

 private:
  Composition<Npp8u> composition_;
  Composition<Npp8u>::Weights weights_;
  Rgba key_;
};

}  // namespace pixmill
