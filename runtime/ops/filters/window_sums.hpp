// Ops on the plain sum of a window's integer pixels.
#pragma once

#include "core/status.hpp"
#include "ops/filters/line_op.hpp"

namespace pixmill {

template <class Src, class Dst>
struct CountingOp : LineOp<Src, Dst> {
  template <class Team, class Body>
  PIXMILL_SHARED void with_sum_type(Team /*team*/, Body body) const {
    this->with_count_type(body);
  }

  template <class Sum>
  PIXMILL_SHARED static float level(Sum sum) {
    return static_cast<float>(sum);
  }

 protected:
  using LineOp<Src, Dst>::LineOp;
};

template <class Src>
struct SumWindow : CountingOp<Src, float> {
  // Short windows run as stencils.
  static constexpr bool has_rows_and_columns = true;
  PIXMILL_SHARED static bool skips(int /*index*/) { return false; }
  template <class Sum>
  PIXMILL_SHARED static Sum weight(int /*index*/) {
    return 1;
  }

  SumWindow(Value<int> size, Value<int> anchor, Value<Along> along)
      : CountingOp<Src, float>(
            Aperture::anchored(size, NPP_MASK_SIZE_ERROR, anchor, NPP_ANCHOR_ERROR, along.value)) {}
};

class AdaptiveThreshold : public CountingOp<Npp8u, Npp8u> {
 public:
  static constexpr bool wants_middle = true;

  AdaptiveThreshold(Value<NppiSize> size, Value<float> delta, Value<Npp8u> above,
                    Value<Npp8u> otherwise)
      : CountingOp(Aperture::centred(Value(size.name, size.value.width))),
        delta_(delta.value),
        above_(above.value),
        otherwise_(otherwise.value) {
    if (size.value.width != size.value.height) {
      fail(NPP_MASK_SIZE_ERROR, "%s = {%d, %d} is no square", size.name, size.value.width,
           size.value.height);
    }
  }

  PIXMILL_SHARED Npp8u finish(float sum, Npp8u pixel) const {
    const float mean = divide(sum, static_cast<float>(window_.pixels()));
    return static_cast<float>(pixel) > mean - delta_ ? above_ : otherwise_;
  }

 private:
  float delta_;
  Npp8u above_, otherwise_;
};

}  // namespace pixmill
