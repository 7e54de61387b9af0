// A caller's matrix applied to each pixel.
#pragma once

#include "core/convention.hpp"
#include "ops/colour/affine.hpp"
#include "skeletons/pixels/job.hpp"

namespace pixmill {

using TwistRows = Pointer<const float[4]>;

template <int N>
struct TwistMatrix {
  AffineRow<N> row[N];

  // From rows of `stride` numbers, with each row's offset at `offsets[row * offset_stride]`.
  PIXMILL_SHARED TwistMatrix(const float* weights, int stride, const float* offsets,
                             int offset_stride) {
    for (int r = 0; r < N; ++r) {
      for (int c = 0; c < N; ++c) row[r].weights[c] = weights[r * stride + c];
      row[r].offset = offsets[r * offset_stride];
    }
  }

  explicit TwistMatrix(TwistRows twist) : TwistMatrix(twist.data[0], 4, &twist.data[0][3], 4) {}
  TwistMatrix(TwistRows twist, Pointer<const float> constants)
      : TwistMatrix(twist.data[0], 4, constants.data, 1) {}
};

// Truncates, or rounds to nearest where the edition does.
class TwistRounding {
 public:
  // For unsigned results the half goes into the offsets, where it costs nothing.
  template <class T, int N>
  PIXMILL_SHARED TwistMatrix<N> lifted(TwistMatrix<N> matrix) const {
    for (int r = 0; std::unsigned_integral<T> && r < N; ++r) matrix.row[r].offset += lift_;
    return matrix;
  }

  template <class T>
  PIXMILL_SHARED T to(float value) const {
    return truncate<T>(std::signed_integral<T> ? value + std::copysign(lift_, value) : value);
  }

 private:
  float lift_ = follows(convention::rounded_twists) ? 0.5F : 0;
};

template <class T, int N>
struct Twist : TwistMatrix<N> {
  TwistRounding rounding;

  template <class... Operands>
    requires std::constructible_from<TwistMatrix<N>, Operands...>
  explicit Twist(const Operands&... operands)
      : TwistMatrix<N>(TwistRounding().lifted<T>(TwistMatrix<N>(operands...))) {}

  PIXMILL_SHARED Pixel<T, N> operator()(Pixel<float, N> pixel) const {
    Pixel<T, N> result;
    for (int c = 0; c < N; ++c) result[c] = rounding.to<T>(finite<T>(this->row[c](pixel)));
    return result;
  }
};

template <class T>
struct TwistToChroma : TwistMatrix<3> {
  static constexpr Chroma chroma = Chroma::mean_of_sources;
  using TwistMatrix::TwistMatrix;

  PIXMILL_SHARED Pixel<T, 3> operator()(Floats rgb) const {
    return {round_half_away<T>(row[0](rgb)), round_half_away<T>(row[1](rgb)),
            round_half_away<T>(row[2](rgb))};
  }
};

// The offsets are added to the inputs, so that they can undo those of TwistToChroma, or else to the
// results.
template <class T>
struct TwistFromChroma : TwistMatrix<3> {
  Floats before{};

  explicit TwistFromChroma(TwistRows twist) : TwistMatrix(twist) {
    if (follows(convention::affine_video_twists)) return;
    for (int c = 0; c < 3; ++c) std::swap(before[c], row[c].offset);
  }

  PIXMILL_SHARED Pixel<T, 3> operator()(Floats pixel) const {
    for (int c = 0; c < 3; ++c) pixel[c] += before[c];
    Pixel<T, 3> rgb;
    for (int c = 0; c < 3; ++c) rgb[c] = round_half_away<T>(row[c](pixel));
    return rgb;
  }
};

}  // namespace pixmill
