// The CPU spreads a strip of a row or two into one array a channel, converts it there and puts it
// back. Formats and types are data here, so that only an op's own loops are compiled for each op.
#pragma once

#include <array>

#include "cpu/shuffle.hpp"
#include "skeletons/pixels/job.hpp"

namespace pixmill::cpu {

// An array's second row begins this many samples after its first.
inline constexpr int strip_width = 1024;
inline constexpr int most_inputs = 8, most_outputs = 4;

// A channel lies in its image, or else in the strip's own memory.
struct StripArrays {
  std::array<const void*, most_inputs> in;
  std::array<void*, most_outputs> out;
};

// Where a strip's chroma is made from, and how much of it there is.
struct ChromaBlocks {
  int channel;
  Samples from, to;
  NppiSize size;
};

// A row of each plane, for a conversion that needs no arrays.
struct PlaneRows {
  std::array<const void*, 2> from;
  void* to;
};

// Converts a whole number of vectors of pixels.
using ConvertRow = void (*)(const void* op, const PlaneRows&, int count);

struct Conversion {
  struct Side {
    const Format& format;
    int channels;  // that the op takes or gives
    int sample_bytes;
    View<std::byte> planes[most_planes];
  };

  Side from, to;
  NppiSize size, chroma_size;
  const void* op;
  // `count` results from sample `first` on. It may run on to the end of a vector.
  void (*compute)(const void* op, const StripArrays&, int first, int count);
  // Null unless the op has a rule for chroma. It begins each row of `results` with its samples.
  void (*subsample)(const void* op, const StripArrays&, const ChromaBlocks&, void* results);
  ConvertRow convert_row;  // or null
  // Null unless that alone makes each pixel of the result.
  const PixelShuffle* shuffle = nullptr;
  // Whether it writes one channel before it reads another, which in place may be the same memory.
  bool writes_early;
  // Of a fourth channel that the op does not compute: whether it is written, and a sample for it.
  bool writes_alpha;
  const void* alpha;
  // Null unless a source's alpha has another type than the destination's.
  void (*convert_alpha)(const void* from, void* to, int count) = nullptr;
};

void convert(const Conversion& conversion);

}  // namespace pixmill::cpu
