// A block's share of a sliding window's footprint, in shared memory as it lies in the image.
//
// A thread owns a column of words: four bytes, two shorts or one float. A window's other pixels are
// taps at a distance in bytes, so the channel count, the alignment and the border are all data.
#pragma once

#include "core/sliding.hpp"
#include "gpu/head_start.cuh"
#include "gpu/launch.cuh"
#include "gpu/pack.cuh"

namespace pixmill::cuda {

template <class T>
using WordOf = std::conditional_t<sizeof(T) == 8, Npp64u, Npp32u>;

// The lesser or greater in each lane. There is no such instruction for bytes, so they ride in the
// high halves of shorts, where the low halves can only break ties.
template <class T, bool Greater>
__device__ WordOf<T> choose_lanes(WordOf<T> a, WordOf<T> b) {
  if constexpr (std::floating_point<T>) {
    const auto x = __builtin_bit_cast(T, a);
    const auto y = __builtin_bit_cast(T, b);
    return __builtin_bit_cast(WordOf<T>, Greater ? std::fmax(x, y) : std::fmin(x, y));
  } else if constexpr (sizeof(T) == 4) {
    return Greater ? max(a, b) : min(a, b);
  } else if constexpr (std::signed_integral<T>) {
    return Greater ? __vmaxs2(a, b) : __vmins2(a, b);
  } else {
    return Greater ? __vmaxu2(a, b) : __vminu2(a, b);
  }
}

// One instruction for integers, from sm_90 on. The compiler does not always see that for itself.
template <class T, bool Greater>
__device__ WordOf<T> choose_lanes(WordOf<T> a, WordOf<T> b, WordOf<T> c) {
  if constexpr (std::floating_point<T>) {
    return choose_lanes<T, Greater>(choose_lanes<T, Greater>(a, b), c);
  } else if constexpr (sizeof(T) == 4) {
    return Greater ? __vimax3_u32(a, b, c) : __vimin3_u32(a, b, c);
  } else if constexpr (std::signed_integral<T>) {
    return Greater ? __vimax3_s16x2(a, b, c) : __vimin3_s16x2(a, b, c);
  } else {
    return Greater ? __vimax3_u16x2(a, b, c) : __vimin3_u16x2(a, b, c);
  }
}

// From the high bytes of the shorts in each.
__device__ inline Npp32u interleave_bytes(Npp32u even, Npp32u odd) {
  return __byte_perm(even, odd, 0x7351);
}

template <class T>
__device__ WordOf<T> in_every_lane(T value) {
  return __builtin_bit_cast(WordOf<T>,
                            Pack<T, sizeof(WordOf<T>) / sizeof(T)>::of([=](int) { return value; }));
}

template <class T>
class WordTile {
 public:
  using Word = WordOf<T>;
  static constexpr int lanes = sizeof(Word) / sizeof(T);
  using Elements = Pack<T, lanes>;
  static_assert(sizeof(Elements) == sizeof(Word));  // nvcc 12.4 needs it complete before a cast.
  // Of words, and so threads. Wider pixels need more of them for their halo.
  static constexpr int columns = sizeof(T) == 2 || sizeof(T) == 4 ? 256 : 128;
  static constexpr int row_bytes = columns * sizeof(Word);
  // Tiles are a multiple of this high.
  static constexpr int batch = 8;

  // The words below one of the tile's own.
  struct Column {
    Word* first;

    __device__ Word& operator[](int row) const { return first[row * columns]; }
  };

  // The same from any element.
  struct Tap {
    const Word* first;
    unsigned byte;

    __device__ Word operator[](int row) const { return permuted(row, 0x3210); }

    __device__ Word permuted(int row, unsigned selector) const {
      const Word* at = first + row * columns;
      if constexpr (lanes == 1) {
        return at[0];
      } else {
        // Bytes are bound by instructions, and shorts by shared memory.
        const Word next = lanes == 4 || byte != 0 ? at[1] : 0;
        return __byte_perm(at[0], next, selector + 0x1111 * byte);
      }
    }
  };

  // A block's first element and row in the ROI, and how many rows it has there.
  struct Place {
    int left, top, rows;
  };

  // At most half of a tile's width is halo.
  static int widest_window(Layout layout) { return row_bytes / 2 / (layout.channels * sizeof(T)); }

  // Takes fewer than `rows` rows where that leaves multiprocessors idle.
  WordTile(const Sliding<T>& job, int rows)
      : job_(job),
        lead_(static_cast<int>(address_of(job.destination.data) % grain / sizeof(T))),
        skew_(static_cast<int>(
            address_of(job.source.view.data - lead_ + job.aperture.corner.x * job.layout.channels) %
            widest_access)),
        width_(even_width()),
        height_(rows),
        tiles_(tiles()) {
    const Index busy_threads = Index{gpu::current().multiprocessors} * 1024;
    while (height_ > batch && Index{tiles_.count} * columns * frames::in_launch() < busy_threads) {
      height_ -= batch;
      tiles_ = tiles();
    }
    const Span image = job.source.border.columns;
    const int end = job.footprint_width() + job.aperture.corner.x;
    footprint_ = {job.aperture.corner.x * job.layout.channels, end * job.layout.channels};
    const int margin = job.source.view.step % widest_access == 0 ? 0 : chunk;
    fetchable_ = {clamped(image.begin, job.aperture.corner.x, end) * job.layout.channels + margin,
                  clamped(image.end, job.aperture.corner.x, end) * job.layout.channels - margin};
  }

  // A spare row lets taps be read in pairs.
  PIXMILL_SHARED int shared_bytes() const {
    return (height_ + job_.aperture.size.height) * row_bytes;
  }
  Grid grid(std::size_t more_shared = 0) const {
    return {tiles_.count, columns, shared_bytes() + more_shared};
  }

  HeadStart head_start() const { return {job_.source, job_.destination, job_.size}; }

  PIXMILL_SHARED const Sliding<T>& job() const { return job_; }
  PIXMILL_SHARED int pixel_bytes() const { return job_.layout.channels * sizeof(T); }

  __device__ Place locate() const {
    const int top = tiles_.row(blockIdx.x) * height_;
    return {tiles_.column(blockIdx.x) * width_ - lead_, top,
            lesser(height_, job_.size.height - top)};
  }

  __device__ bool has_results(const Place& place) const {
    return Block::rank() * lanes < lesser(width_, job_.row_elements() - place.left);
  }

  __device__ static Column own_column(int row) {
    return {reinterpret_cast<Word*>(dynamic_shared()) + row * columns + Block::rank()};
  }

  __device__ static Tap right_of_own(int row, unsigned bytes) {
    return {own_column(row).first + bytes / sizeof(Word),
            bytes % static_cast<unsigned>(sizeof(Word))};
  }

  // A column of the windows that this thread computes.
  __device__ Tap tap(int row, int column) const {
    return right_of_own(row, skew_ + column * pixel_bytes());
  }

  // The tile is whole after await() and a barrier.
  __device__ void fetch(const Place& place) const {
    const int first = place.left + job_.aperture.corner.x * job_.layout.channels;
    const int origin = first - skew_ / static_cast<int>(sizeof(T));
    const int halo = (job_.aperture.size.width - 1) * job_.layout.channels;
    const int begin = greater(first, footprint_.begin) - origin;
    const int end = lesser(first - origin + width_ + halo, footprint_.end - origin);
    const int from = round_up(clamped(fetchable_.begin - origin, 0, end), chunk);
    const int to =
        greater(from, clamped(fetchable_.end - origin, 0, end + chunk - 1) / chunk * chunk);
    const Rows rows{place.top + job_.aperture.corner.y, place.rows + job_.aperture.size.height - 1};

    const int x = Block::rank() % chunks * chunk;
    if (x >= from && x < to) fetch_chunks(pinned(job_.source.view.at(origin + x, 0)), x, rows);
    if (job_.layout.keeps_alpha()) prefetch_rows(place, job_.written());
    if (begin < from || to < end)
      fetch_loose(origin, {begin, lesser(from, end)}, {greater(to, begin), end}, rows);
  }

  __device__ static void await() {
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.wait_all;" ::: "memory");
#endif
  }

  // For an image that is read only when the results are ready.
  __device__ void prefetch_rows(const Place& place, View<const T> image) const {
    constexpr int lines = row_bytes / 64;
    const int x = Block::rank() % lines * (64 / static_cast<int>(sizeof(T)));
    if (x >= width_ || x >= job_.row_elements() - place.left) return;
#pragma unroll 1
    for (int y = Block::rank() / lines; y < place.rows; y += columns / lines)
      prefetch(image.row(place.top + y) + greater(place.left + x, 0));
  }

  // This thread's words of an image under the ROI, from the tile's `row` down.
  template <int N>
  __device__ void load(const Place& place, int row, View<const T> image, Word (&words)[N]) const {
    const auto target = target_in(place, row, image);
    if (target.is_whole(N)) return load_whole(target.view, words);
#pragma unroll
    for (Word& word : words) word = 0;
#pragma unroll 1
    for (int k = 0; k < lanes; ++k) {
      if (!target.holds(k)) continue;
#pragma unroll
      for (int r = 0; r < N; ++r) {
        const T lane = target.view.row(lesser(r, target.rows - 1))[k];
        words[r] |= (in_every_lane(lane) & first_lane) << 8 * sizeof(T) * k;
      }
    }
  }

  template <int N>
  __device__ void store(const Place& place, int row, Word (&words)[N]) const {
    const auto target = target_in(place, row, job_.destination);
    if (target.is_whole(N)) {
      if (job_.layout.keeps_alpha()) keep_alpha(target, words);
#pragma unroll
      for (int r = 0; r < N; ++r) *reinterpret_cast<Word*>(target.view.row(r)) = words[r];
      return;
    }
#pragma unroll 1
    for (int k = 0; k < lanes; ++k) {
      if (!target.holds(k) || (job_.layout.keeps_alpha() && (target.x + k & 3) == 3)) continue;
#pragma unroll
      for (int r = 0; r < N; ++r) {
        const Word lane = words[r] >> 8 * sizeof(T) * k;
        if (r < target.rows) target.view.row(r)[k] = __builtin_bit_cast(Elements, lane)[0];
      }
    }
  }

 private:
  // Tiles start on a sector. Floats are bound by memory, and gain from starting on a whole line.
  static constexpr int grain = sizeof(T) < 4 ? 32 : 128;
  static constexpr int chunk = widest_access / sizeof(T);
  static constexpr int chunks = row_bytes / widest_access;
  static constexpr int rows_at_once = columns / chunks;
  static constexpr Word first_lane = ~Word{} >> 8 * (sizeof(Word) - sizeof(T));
  using Chunk = Pack<T, chunk>;

  struct Rows {
    int top, count;
  };

  template <class Element>
  struct Target {
    View<Element> view;
    int x, elements_left, rows;

    // Whether that many rows are inside the ROI, and aligned.
    __device__ bool is_whole(int count) const {
      return x >= 0 && rows >= count &&
             (lanes == 1 || (elements_left >= lanes && view.rows_aligned_to(sizeof(Word))));
    }
    __device__ bool holds(int lane) const { return x + lane >= 0 && lane < elements_left; }
  };

  // In elements: whole grains, shared evenly among the tiles of a row.
  int even_width() const {
    constexpr int unit = grain / sizeof(T);
    const int halo = skew_ + (job_.aperture.size.width - 1) * pixel_bytes() + (lanes > 1 ? 4 : 0);
    const int units = divide_up(job_.row_elements() + lead_, unit);
    return divide_up(units, divide_up(units, (row_bytes - halo) / grain)) * unit;
  }

  Tiles tiles() const {
    return {Index{job_.row_elements()} + lead_, job_.size.height, width_, height_};
  }

  __device__ static T* element(int x, int row) {
    return reinterpret_cast<T*>(dynamic_shared() + row * row_bytes) + x;
  }

  __device__ static void copy_aligned(const T* from, T* to) {
#if __CUDA_ARCH__ >= 800
    const auto shared = static_cast<unsigned>(__cvta_generic_to_shared(to));
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(shared), "l"(from) : "memory");
#else
    Chunk::load(from).store(to);
#endif
  }

  __device__ void fetch_chunks(View<const T> source, int x, Rows rows) const {
    const Border& border = job_.source.border;
    int r = Block::rank() / chunks;
    if (source.step % widest_access == 0 && border.rows.holds(rows.top, rows.count)) {
#pragma unroll 1
      for (; r < rows.count; r += rows_at_once)
        copy_aligned(source.row(rows.top + r), element(x, r));
      return;
    }
    constexpr int in_flight = 3;
#pragma unroll 1
    for (; r < rows.count; r += in_flight * rows_at_once) {
      int y[in_flight];
      Straddle<T, chunk> fetched[in_flight];
#pragma unroll
      for (int i = 0; i < in_flight; ++i)
        y[i] = border.row(rows.top + lesser(r + i * rows_at_once, rows.count - 1));
#pragma unroll
      for (int i = 0; i < in_flight; ++i)
        fetched[i] = Straddle<T, chunk>(source.row(y[i] == Border::nowhere ? 0 : y[i]));
#pragma unroll
      for (int i = 0; i < in_flight; ++i) {
        if (r + i * rows_at_once >= rows.count) break;
        (y[i] == Border::nowhere ? Chunk{} : fetched[i].get())
            .store(element(x, r + i * rows_at_once));
      }
    }
  }

  // The elements on each side of the chunks: past the image, or too near the footprint's ends.
  __device__ void fetch_loose(int origin, Span left, Span right, Rows rows) const {
    const int on_left = greater(left.end - left.begin, 0);
    const unsigned across = on_left + greater(right.end - right.begin, 0);
    const int channels = job_.layout.channels;
#pragma unroll 1
    for (unsigned i = Block::rank(); i < across * rows.count; i += columns) {
      const int r = i / across;
      const int nth = i % across;
      const int x = nth < on_left ? left.begin + nth : right.begin + nth - on_left;
      const unsigned in_footprint = origin + x - footprint_.begin;
      const int pixel = channels == 3 ? in_footprint / 3 : in_footprint >> channels / 2;
      *element(x, r) = job_.source.at(pixel + job_.aperture.corner.x, rows.top + r,
                                      in_footprint - pixel * channels);
    }
  }

  template <class Element>
  __device__ Target<Element> target_in(const Place& place, int row, View<Element> image) const {
    const int x = place.left + Block::rank() * lanes;
    return {pinned(image.at(x, place.top + row)), x, job_.row_elements() - x, place.rows - row};
  }

  template <class Element, int N>
  __device__ static void load_whole(View<Element> view, Word (&words)[N]) {
#pragma unroll
    for (int r = 0; r < N; ++r) words[r] = *reinterpret_cast<const Word*>(view.row(r));
  }

  template <int N>
  __device__ static void keep_alpha(const Target<T>& target, Word (&words)[N]) {
    const int lane = ~target.x & 3;
    if (lane >= lanes) return;
    const Word alpha = first_lane << 8 * sizeof(T) * lane;
    Word old[N];
    load_whole(target.view, old);
#pragma unroll
    for (int r = 0; r < N; ++r) words[r] = (words[r] & ~alpha) | (old[r] & alpha);
  }

  Sliding<T> job_;
  int lead_;  // Tiles start this many elements early, which aligns the destination.
  int skew_;  // A tile starts this many bytes before its footprint, which aligns the source.
  int width_, height_;
  Tiles tiles_;
  // Elements of a source row. Chunks may be fetched within the second.
  Span footprint_{}, fetchable_{};
};

// Each of the kernels over a tile is a class with a run() and a number of resident blocks.
template <class Kernel>
__global__ void PIXMILL_BOUNDS(Kernel::Tile::columns,
                               Kernel::resident_threads / Kernel::Tile::columns)
    word_tile_kernel(const __grid_constant__ HeadStart head,
                     const __grid_constant__ Kernel kernel) {
  prefetch(head);
  wait_for_turn();
  kernel.run();
}

}  // namespace pixmill::cuda
