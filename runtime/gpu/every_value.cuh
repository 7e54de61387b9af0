// Shares the values of images of one size among threads: each takes every so many runs, in row
// order, and then every so many pixels of the edge.
#pragma once

#include "core/cursor.hpp"
#include "core/row_runs.hpp"
#include "gpu/launch.cuh"
#include "gpu/pack.cuh"

namespace pixmill::cuda {

template <class T, int Channels, int Images>
struct EveryValue {
  using Runs = RowRuns<T, Channels>;
  static constexpr int in_flight = 3 / Runs::packs;

  View<const T> images[Images];
  int height;
  Runs runs;
  unsigned thread;
  unsigned threads;

  // Asks L2 for what walk() reads first. This may come before wait_for_stream().
  __device__ void prefetch_start() const {
    if (runs.count == 0) return;
    Cursor at(thread, threads, runs.count);
    for (int run = 0; run < in_flight && at.is_above(height); ++run, at.advance()) {
      for (const auto& image : images) prefetch(image.row(at.y) + runs.run_at(at.x));
    }
  }

  // Calls `take(values, channel)`, with a channel that is a constant once loops are unrolled.
  template <class Take>
  __device__ void walk(Take take) const {
    if (runs.count > 0) walk_runs(take);
    if (runs.edge == 0) return;
    for (Cursor at(thread, threads, runs.edge); at.is_above(height); at.advance()) {
#pragma unroll
      for (int c = 0; c < Channels; ++c) {
        Pixel<T, Images> values;
        for (int k = 0; k < Images; ++k) values[k] = images[k].row(at.y)[runs.edge_at(at.x) + c];
        take(values, c);
      }
    }
  }

 private:
  template <class Take>
  __device__ void walk_runs(Take take) const {
    for (Cursor at(thread, threads, runs.count); at.is_above(height);) {
      Straddle<T, Runs::per_pack> fetched[in_flight * Runs::packs][Images];
      bool exists[in_flight];
#pragma unroll
      for (int run = 0; run < in_flight; ++run, at.advance()) {
        exists[run] = at.is_above(height);
#pragma unroll
        for (int k = 0; k < Images; ++k) {
          const T* first = images[k].row(exists[run] ? at.y : 0) + runs.run_at(at.x);
#pragma unroll
          for (int p = 0; p < Runs::packs; ++p)
            fetched[run * Runs::packs + p][k] = {first + p * Runs::per_pack, first};
        }
      }
#pragma unroll
      for (int p = 0; p < in_flight * Runs::packs; ++p) {
        if (!exists[p / Runs::packs]) break;
        Pack<T, Runs::per_pack> packs[Images];
        for (int k = 0; k < Images; ++k) packs[k] = fetched[p][k].get();
#pragma unroll
        for (int i = 0; i < Runs::per_pack; ++i) {
          Pixel<T, Images> values;
          for (int k = 0; k < Images; ++k) values[k] = packs[k][i];
          take(values, (p * Runs::per_pack + i) % Channels);
        }
      }
    }
  }
};

}  // namespace pixmill::cuda
