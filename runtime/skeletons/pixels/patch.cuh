// A patch is one thread's two rows of a few pixels, held in registers as they lie in memory.
#pragma once

#include <utility>

#include "core/formats.hpp"
#include "core/rounding.hpp"
#include "gpu/runs.cuh"
#include "skeletons/pixels/job.hpp"

namespace pixmill::cuda {

inline constexpr int patch_rows = 2;

// Calls `body` with 0 to N - 1 as compile-time constants.
template <int N, class Body>
__device__ __forceinline__ void for_constants(Body body) {
  if constexpr (N > 0) {
    for_constants<N - 1>(body);
    body(std::integral_constant<int, N - 1>{});
  }
}

// As load_part(), and an odd pixel's pair is completed from `Back` bytes before.
template <int Bytes, int PixelBytes, int Back>
__device__ __noinline__ Run load_whole_pairs(const void* where, int valid) {
  const int whole = round_up(valid, 2 * PixelBytes);
  Run run{};
#pragma unroll
  for (int i = 0; i < Bytes; ++i) {
    if (i < whole) run.set(i, static_cast<const Npp8u*>(where)[i < valid ? i : i - Back]);
  }
  return run;
}

// Where a thread's patch lies in an image.
struct Place {
  unsigned x;  // unsigned, because the last block may reach past the widest image
  int y;
  NppiSize size;
  NppiSize chroma_size;
};

// Blocks lie along a pair of rows. The grid's z counts on where its y has run out.
template <int Width>
struct PatchGrid {
  static constexpr unsigned most_rows = 65535;

  __host__ __device__ static unsigned across(NppiSize size) {
    return divide_up<unsigned>(size.width, Width * run_threads);
  }

  static Grid of(NppiSize size, unsigned frames = 1) {
    const auto rows = divide_up<unsigned>(size.height, patch_rows);
    const unsigned layers = divide_up(rows, most_rows);
    return {{across(size) * frames, divide_up(rows, layers), layers}, run_threads};
  }

  __device__ static unsigned x(unsigned column) {
    return (column * run_threads + threadIdx.x) * Width;
  }
  // In an image that is not that tall, z is a batch's frame.
  __device__ static unsigned y() {
    const unsigned layer = gridDim.y > most_rows_in_frame / patch_rows ? blockIdx.z : 0;
    return (layer * gridDim.y + blockIdx.y) * patch_rows;
  }

  // The same for a whole warp, since all its threads take part in a staged store.
  __device__ static bool misses(unsigned x, unsigned y, NppiSize size) {
    return static_cast<int>(y) < 0 || static_cast<int>(y) >= size.height || size.width <= 0 ||
           x - Warp::rank() * Width >= static_cast<unsigned>(size.width);
  }
};

template <class Stored, int Width>
class Patch {
 public:
  using T = typename Stored::Element;

  template <int C, class Value = T>
  __device__ Value get(int x, int y) const {
    constexpr Samples samples = Stored::format.samples[C];
    const Run& run = runs_[samples.plane][y / samples.down];
    if constexpr (Stored::format.has_ten_bits) {
      return static_cast<Value>(run.get_ten_bits(samples.element_at(x)));
    } else if constexpr (std::is_same_v<Value, T>) {
      return run.get<T>(samples.element_at(x));
    } else {
      return run.get_float<T>(samples.element_at(x));
    }
  }

  template <int C>
  __device__ void set(int x, int y, SampleOf<T> value) {
    constexpr Samples samples = Stored::format.samples[C];
    Run& run = runs_[samples.plane][y / samples.down];
    if constexpr (Stored::format.has_ten_bits) {
      run.set_ten_bits(samples.element_at(x), value);
    } else {
      run.set(samples.element_at(x), value);
    }
  }

  // Each path asks for all its runs before it uses one. What lies outside the image stays zero.
  template <bool CompletesPairs = false, class Element>
  __device__ void load(const PlaneViews<Element>& views, const Place& place) {
    const unsigned width = place.chroma_size.width;
    const bool whole = place.x + Width <= width && place.y + 1 < place.chroma_size.height;
    if (has_whole_pieces<Shape<0, 0>::bytes> && whole && aligned(views)) {
      for_runs(views, place, [](auto shape, Run& run, const T* where) {
        run = load_aligned<shape.bytes>(where);
      });
    } else if (whole && static_cast<int>(place.x) >= margin && place.x + Width + margin <= width) {
      for_runs(views, place, [](auto shape, Run& run, const T* where) {
        run = load_shifted<shape.bytes>(where);
      });
    } else if (place.x < static_cast<unsigned>(place.size.width)) {
      for_runs(views, place, [&](auto shape, Run& run, const T* where) {
        const int valid = shape.valid_bytes(place, place.x, Width);
        if constexpr (CompletesPairs) {
          constexpr int pixel = shape.stride * sizeof(T);
          constexpr int back = pixel * Stored::format.across();
          run = load_whole_pairs<shape.bytes, pixel, back>(where, valid);
        } else {
          run = load_part<shape.bytes>(where, valid);
        }
      });
    }
  }

  __device__ void store(const PlaneViews<T>& views, const Place& place) {
    const unsigned left = place.x - Warp::rank() * Width;
    const unsigned width = place.size.width;
    const bool whole_runs =
        left + warp_size * Width <= static_cast<unsigned>(place.chroma_size.width) ||
        width % Width == 0;
    // Threads that each write two or more whole 16-byte pieces leave half of every sector open.
    constexpr bool dense = Shape<0, 0>::bytes < longest_run && has_whole_pieces<Shape<0, 0>::bytes>;
    if (dense && whole_runs && place.y + 1 < place.size.height && aligned(views)) {
      if (place.x >= width) return;
      for_runs(views, place,
               [](auto shape, Run& run, T* where) { store_aligned<shape.bytes>(where, run); });
    } else {
      Place warp = place;
      warp.x = left;
      for_runs(views, warp, [&](auto shape, Run& run, T* where) {
        store_staged<shape.bytes>(where, run, shape.valid_bytes(place, left, warp_size * Width));
      });
    }
  }

 private:
  static constexpr int planes = Stored::format.planes;
  // In pixels: what a shifted load may reach in the sparsest plane.
  static constexpr int margin = alignof(T) < 4 ? shifted_reach * Stored::format.across() : 0;

  template <int Plane, int Row>
  struct Shape {
    static constexpr int across = Stored::format.lead(Plane).across;
    static constexpr int down = Stored::format.lead(Plane).down;
    static constexpr int stride = Stored::format.lead(Plane).stride;
    static constexpr int bytes = Stored::format.stored(Width / across * stride) * sizeof(T);

    // How much of `count` pixels from `x` is inside the image.
    __device__ static int valid_bytes(const Place& place, unsigned x, unsigned count) {
      const NppiSize size = across > 1 ? place.chroma_size : place.size;
      if (place.y + Row >= size.height || x >= static_cast<unsigned>(size.width)) return 0;
      constexpr Format format = Stored::format;
      const unsigned samples = divide_up<unsigned>(lesser(size.width - x, count), across) * stride;
      return format.stored(samples) * sizeof(T);
    }
  };

  template <class Element>
  __device__ static bool aligned(const PlaneViews<Element>& views) {
    unsigned stray = 0;
    for_constants<planes>([&](auto p) {
      const auto bits =
          static_cast<unsigned>(address_of(views.plane[p].data)) | views.plane[p].step;
      stray |= bits % piece_bytes<Shape<p, 0>::bytes>;
    });
    return stray == 0;
  }

  template <class Element, class Body>
  __device__ __forceinline__ void for_runs(const PlaneViews<Element>& views, const Place& place,
                                           Body body) {
    for_constants<planes>([&](auto p) {
      using First = Shape<p, 0>;
      constexpr Format format = Stored::format;
      const Index first = format.stored(Index{place.x / First::across} * First::stride);
      const View<Element> view = views.plane[p].at(first, place.y >> (First::down - 1));
      body(First{}, runs_[p][0], view.data);
      if constexpr (First::down == 1) body(Shape<p, 1>{}, runs_[p][1], view.row(1));
    });
  }

  Run runs_[planes][patch_rows]{};
};

}  // namespace pixmill::cuda
