// The order in which a reduction meets its pixels. Both back ends keep it, and only the ROI's size
// and the function decide it, so floating-point sums repeat exactly at any alignment.
//
// Rows are cut into chunks, which hold four slots: element i of a chunk is in slot i % 4. With
// three channels a chunk is a quarter shorter and its last slot is empty, so a slot never mixes
// channels. A lane walks down one column of chunks. Lanes merge pairwise within their group, and
// then the groups of a part do. A channel's parts are dealt to one group's lanes in turn, which
// merge likewise.
#pragma once

#include "skeletons/reduce/request.hpp"

namespace pixmill::reduction {

inline constexpr int chunk_bytes = 32;
inline constexpr int slots = 4;
inline constexpr int lanes = 512;
inline constexpr int lanes_in_group = 32;
inline constexpr int groups = lanes / lanes_in_group;

// What a sweep must know of its op.
struct Sizes {
  int sources;
  int element_bytes[2];
  int chunk_elements;
  int state_bytes;
  int state_alignment;
  int scratch_for_block;
  bool is_order_free;
};

std::size_t scratch_bytes(NppiSize roi, int state_bytes);
std::size_t scratch_bytes(std::size_t length, int state_bytes, int most_for_block);

// In row order: the row, and then the element as if every pixel of several channels had four.
using Position = Npp64u;

struct Chunk {
  int column;
  int row;
};

struct Sweep {
  View<const Npp8u> sources[2]{};
  View<const Npp8u> mask{};  // null if there is none
  // In elements. A signal is cut into rows, and so its last may be shorter.
  int width;
  int last_width;
  int height;
  unsigned full_rows;
  int pixel;  // elements; 1 where channels are pooled
  int chunk;  // elements

  unsigned used_slots;  // a bit for each
  int channels;         // with a result each. Slots merge until there are as many.
  Index count;          // of the values behind each result, masks aside

  int columns;
  int plain_columns;  // the first ones, whose chunks are plain in full rows
  int across;         // lanes in a row
  int down;           // rows between one chunk of a lane and its next
  int parts;
  FramePointer<Npp8u> partials;  // a state for each channel and part, unless one part does it all

  Sweep(const Request& request, const Sizes& sizes);

  // It changes the order.
  void limit_parts(int most);

  PIXMILL_SHARED bool uses(int slot) const { return (used_slots >> slot & 1) != 0; }

  template <class State>
  PIXMILL_SHARED State& partial(int channel, int part) const {
    return reinterpret_cast<State*>(partials.get())[channel * parts + part];
  }

  // Lanes are numbered through all parts. A lane goes on from here by `down` rows at a time, and
  // then starts again `across` columns further on. One that starts `down` rows in or more is left
  // over.
  PIXMILL_SHARED Chunk first_chunk(unsigned lane) const {
    return {static_cast<int>(lane % across), static_cast<int>(lane / across)};
  }

  PIXMILL_SHARED unsigned rows_in(int column) const {
    return column * chunk < last_width ? height : height - 1;
  }

  // Whole, and aligned in every image.
  PIXMILL_SHARED bool is_plain(Chunk at) const {
    return at.column < plain_columns && static_cast<unsigned>(at.row) < full_rows;
  }

  // Elements from the chunk's first to the end of its row.
  PIXMILL_SHARED int remaining(Chunk at) const {
    return (at.row + 1 == height ? last_width : width) - at.column * chunk;
  }

  PIXMILL_SHARED static Position position(Chunk at, unsigned chunk_elements, int element) {
    return Position{static_cast<unsigned>(at.row)} << 32 | (at.column * chunk_elements + element);
  }

  PIXMILL_SHARED NppiPoint point(Position at) const {
    return {static_cast<int>(static_cast<Npp32u>(at) / (pixel == 1 ? 1 : slots)),
            static_cast<int>(at >> 32)};
  }
};

}  // namespace pixmill::reduction
