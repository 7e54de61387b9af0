// The numbers that decide this skeleton's speed on the GPU. Those that also decide the order of the
// sums, and so the results, are in sweep.hpp and job.cpp.
#pragma once

namespace pixmill::cuda {

// On a multiprocessor.
inline constexpr int reduce_blocks = 2;

// The parts' states that a lane loads at once, as it merges them.
template <class State>
inline constexpr int states_in_flight = sizeof(State) <= 16 ? 8 : 4;

}  // namespace pixmill::cuda
