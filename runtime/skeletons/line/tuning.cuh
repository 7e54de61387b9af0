// The numbers that decide this skeleton's speed on the GPU.
#pragma once

#include <concepts>
#include <cstddef>

namespace pixmill::cuda {

template <class Source, class Sum>
struct LineTuning {
  static constexpr int warps = 4;
  static constexpr int rows = 8;
  static constexpr int chunk = 8;  // weights at a time
  // One more than a multiple of four, with a pitch of four more than a multiple of 32, gives each
  // lane a bank of its own for any count of channels.
  static constexpr int run_length = 29;
  // A window that needs more shared memory is taken in pieces, so that several blocks fit a
  // multiprocessor.
  static constexpr std::size_t most_bytes = (std::same_as<Sum, double> ? 96 : 64) * 1024;
  // On a multiprocessor.
  static constexpr int blocks = std::same_as<Sum, int>                      ? 7
                                : std::integral<Sum> || sizeof(Source) <= 2 ? 6
                                                                            : 4;
};

}  // namespace pixmill::cuda
