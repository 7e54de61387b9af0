// The numbers that decide the speed of large templates on the GPU.
#pragma once

#include "gpu/launch.cuh"

namespace pixmill::cuda {

// Each kernel's shared memory stays within the 64 KB that Turing has.
struct LargeMatchTuning {
  static constexpr int warps = 8;
  static constexpr int columns = warps * warp_size;  // of a tile, each with its thread
  static constexpr int rows_in_flight = 4;           // of a thread's loads

  static constexpr int byte_blocks = 2;  // on a multiprocessor

  // Each block transforms the template anew, so a tile is as tall as the registers allow.
  static constexpr int spectra_rows = 32;
  static constexpr int spectra_blocks = 1;
};

}  // namespace pixmill::cuda
