// The numbers that decide the speed of large templates on the GPU.
#pragma once

#include "gpu/launch.cuh"

namespace pixmill::cuda {

struct LargeMatchTuning {
  static constexpr int warps = 8;
  static constexpr int columns = warps * warp_size;  // of a tile, each with its thread
  static constexpr int rows_in_flight = 4;           // of a thread's loads

  static constexpr int byte_blocks = 2;  // on a multiprocessor

  // Each block transforms the template anew, so a tile is as tall as the registers allow.
  static constexpr int spectra_rows = 16;
  static constexpr int spectra_blocks = 1;

  // The A100, H100 and B200. With a 64th of their doubles, other cards do better without spectra.
  static bool has_fast_doubles() {
    const gpu::Device& device = gpu::current();
    return device.major >= 8 && device.major <= 10 && device.minor == 0;
  }
};

struct SpectraTuning {
  static constexpr int row_threads = 128;  // half a warp for each row of a group
  static constexpr int column_threads = 64;
  // On a multiprocessor. The columns of a 4K image then take one wave.
  static constexpr int row_blocks = 4;
  static constexpr int column_blocks = 6;

  // Of a tile, whose first windows must be summed from nothing.
  static constexpr int scored_rows = 64;
};

}  // namespace pixmill::cuda
