// Ops that add to an image of sums, which is their last operand.
#pragma once

#include "core/scaling.hpp"

namespace pixmill {

template <class T, class Out>
struct AddProduct : Scaling {
  using Scaling::Scaling;
  PIXMILL_SHARED Out operator()(T a, T b, Out sum) const {
    using Wide = WideProduct<T, Out>;
    if constexpr (IsComplex<T>) {
      return to_even<Out>(widen<Wide>(b) * widen<Wide>(a) + widen<Wide>(sum));
    } else if constexpr (std::same_as<T, Npp16s> && std::same_as<Out, Npp16s>) {
      return to_even<Out>(FullWord<int>{a * b + sum});
    } else {
      return to_even<Out>(multiply_add(widen<Wide>(a), widen<Wide>(b), widen<Wide>(sum)));
    }
  }
};

struct AddProductC {
  float factor;

  explicit AddProductC(Value<float> given) : factor(given.value) {}
  PIXMILL_SHARED float operator()(float a, float sum) const { return std::fma(a, factor, sum); }
};

template <class T>
struct AddSquare {
  PIXMILL_SHARED float operator()(T a, float sum) const {
    return std::fma(widen<float>(a), widen<float>(a), sum);
  }
};

template <class T>
struct AddWeighted {
  float weight;

  explicit AddWeighted(Value<float> given) : weight(given.value) {}
  PIXMILL_SHARED float operator()(T a, float sum) const {
    return std::fma(sum, 1 - weight, widen<float>(a) * weight);
  }
};

// The op where the mask is set; elsewhere the sum stays.
template <class Op, class... In>
struct Masked {
  Op op;

  template <class... Given>
  explicit Masked(const Given&... given) : op(given...) {}
  PIXMILL_SHARED float operator()(In... values, Npp8u mask, float sum) const {
    return mask != 0 ? op(values..., sum) : sum;
  }
};

template <class T>
using MaskedAddProduct = Masked<AddProduct<T, float>, T, T>;
template <class T>
using MaskedAddSquare = Masked<AddSquare<T>, T>;
template <class T>
using MaskedAddWeighted = Masked<AddWeighted<T>, T>;

}  // namespace pixmill
