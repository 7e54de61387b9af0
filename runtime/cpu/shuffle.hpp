// Moves the bytes of packed pixels, a vector at a time.
#pragma once

#include <array>

#include "cpu/byte_lanes.hpp"

namespace pixmill::cpu {

// Makes each pixel of a row from the bytes of one pixel of another.
class PixelShuffle {
 public:
  static constexpr int most_bytes = byte_lanes;  // of a pixel
  using Bytes = std::array<Npp8u, most_bytes>;
  static constexpr Npp8u filled = 255;

  // Byte i of a result is byte `sources[i]` of its source or, where that is `filled`, `filling[i]`.
  PixelShuffle(int from_bytes, int to_bytes, const Bytes& sources, const Bytes& filling);

  // In place too, where the pixels are of one size.
  void operator()(const void* from, void* to, Index count) const;

 private:
  void move_groups(const Npp8u* from, Npp8u* to, Index groups) const;

  int from_bytes_, to_bytes_;
  int group_;  // the pixels in a vector
  Bytes sources_{}, kept_{}, filling_{};
};

// The rows must not overlap.
void reverse_pixels(const void* from, void* to, Index count, int pixel_bytes);

}  // namespace pixmill::cpu
