// Whether some consecutive calls of a chain can be one kernel, and how that kernel walks its rows.
#pragma once

#include <variant>

#include "fusion/chain.hpp"

namespace pixmill::fusion {

// The stage of the same kernel whose result an input is. Without one it comes from memory.
struct Producer {
  int stage = -1;
  int output = 0;

  explicit operator bool() const { return stage >= 0; }
};

struct Scheduled {
  std::array<Producer, Stage::most_inputs> producers{};
  std::array<bool, 4> is_stored{};
  // When the kernel reads row y, this stage makes row y - lag.
  int lag = 0;
  Reach needed{};           // of its results, around the tile
  bool rows_repeat = true;  // Its rows past the image are those of the edge.
};

struct Schedule {
  int first_stage, end_stage;
  // The stages before this one run for each pixel that it samples.
  int first_in_rows;
  std::vector<Scheduled> stages;  // from the first
  NppiSize size;
  int frames;
  int pixels;  // of a lane
  int left_lanes, right_lanes;
  int lead;  // the rows that a tile reads before its first
  int lag;   // and after its last
  bool samples = false;
  bool has_row_pairs = false;
  // Where measures keep their partial results, and for how many blocks that has room.
  int scratch_stage = -1;
  int measured_channels = 0;
  Index most_blocks = 0;

  Scheduled& operator[](int stage) { return stages[stage - first_stage]; }
  const Scheduled& operator[](int stage) const { return stages[stage - first_stage]; }
  int tile_width() const { return (lanes - left_lanes - right_lanes) * pixels; }
};

// Each measure's partial results start at a multiple of this.
inline constexpr int partials_alignment = 16;
inline int partials_bytes(const Stage& stage) {
  return round_up(stage.channels * stage.state_bytes, partials_alignment);
}

// The schedule, or why there is none.
std::variant<Schedule, const char*> schedule(const Chain& chain, int first_call, int end_call);

}  // namespace pixmill::fusion
