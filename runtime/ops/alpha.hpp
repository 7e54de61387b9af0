#pragma once

#include "core/operands.hpp"
#include "core/rounding.hpp"
#include "core/status.hpp"

namespace pixmill {

// Porter-Duff composition. Weights are fractions of 2^32, so that 1 is exact.
class AlphaComp {
 public:
  using Rgba = Pixel<Npp32u, 4>;

  explicit AlphaComp(Value<NppiAlphaOp> op) {
    const int code = op.value;
    if (code < NPPI_OP_ALPHA_OVER || code > NPPI_OP_ALPHA_PREMUL) {
      fail(NPP_NOT_SUPPORTED_MODE_ERROR, "%s = %d is no NppiAlphaOp", op.name, code);
    }
    premultiplied_ = code >= NPPI_OP_ALPHA_OVER_PREMUL && code != NPPI_OP_ALPHA_PREMUL;
    rule_ = premultiplied_ ? code - NPPI_OP_ALPHA_OVER_PREMUL : code;
  }

  PIXMILL_SHARED Rgba operator()(Rgba first, Rgba second) const {
    const Npp64u a = weight(first[3]);
    const Npp64u b = weight(second[3]);
    const Npp64u f = first_factor(b);
    const Npp64u g = second_factor(a);
    const Npp64u af = times(a, f);
    const Npp64u bg = times(b, g);
    const bool rounds_once =
        !premultiplied_ && (rule_ == NPPI_OP_ALPHA_ATOP || rule_ == NPPI_OP_ALPHA_XOR);
    Rgba result{};
    for (int c = 0; c < 3; ++c) {
      const Npp64u x = first[c] * (premultiplied_ ? f : af);
      const Npp64u y = second[c] * (premultiplied_ ? g : bg);
      result[c] = saturate<Npp32u>(rounds_once ? rounded(x + y) : rounded(x) + rounded(y));
    }
    result[3] = rule_ == NPPI_OP_ALPHA_PREMUL ? first[3] : saturate<Npp32u>(af + bg);
    return result;
  }

 private:
  static constexpr Npp64u one = Npp64u{1} << 32;

  // As in NPP, the two largest alphas move up by one, so that the largest is exactly opaque.
  PIXMILL_SHARED static Npp64u weight(Npp32u alpha) {
    return alpha + Npp64u{alpha >= one - 2 ? 1U : 0U};
  }
  PIXMILL_SHARED static Npp64u rest_of(Npp64u w) { return w == one ? 0 : one - 1 - w; }
  PIXMILL_SHARED static Npp64u rounded(Npp64u product) { return (product + one / 2 - 1) >> 32; }
  PIXMILL_SHARED static Npp64u times(Npp64u v, Npp64u w) { return v == one ? w : rounded(v * w); }

  PIXMILL_SHARED Npp64u first_factor(Npp64u b) const {
    if (rule_ == NPPI_OP_ALPHA_IN || rule_ == NPPI_OP_ALPHA_ATOP) return b;
    return rule_ == NPPI_OP_ALPHA_OUT || rule_ == NPPI_OP_ALPHA_XOR ? rest_of(b) : one;
  }

  PIXMILL_SHARED Npp64u second_factor(Npp64u a) const {
    if (rule_ == NPPI_OP_ALPHA_PLUS) return one;
    const bool shows_through =
        rule_ == NPPI_OP_ALPHA_OVER || rule_ == NPPI_OP_ALPHA_ATOP || rule_ == NPPI_OP_ALPHA_XOR;
    return shows_through ? rest_of(a) : 0;
  }

  int rule_;  // the operator, less its _PREMUL
  bool premultiplied_;
};

}  // namespace pixmill
