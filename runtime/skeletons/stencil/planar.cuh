// Windows of any shape and size.
//
// A block splits its tile into one plane for each channel, so the arithmetic never sees the layout.
// A thread has a run of 32 pixels in one row, and slides the window's rows along it in registers.
// A window that outgrows shared memory passes through it in pieces.
#pragma once

#include "gpu/head_start.cuh"
#include "gpu/pack.cuh"
#include "skeletons/stencil/plain.cuh"

namespace pixmill::cuda {

template <class Planar>
__global__ void PIXMILL_BOUNDS(Planar::most_threads, Planar::least_blocks)
    planar_stencil_kernel(const __grid_constant__ HeadStart head,
                          const __grid_constant__ Planar planar) {
  prefetch(head);
  wait_for_turn();
  planar.run();
}

template <class Op, bool InPieces>
class PlanarStencil {
  using Tuning = PlanarTuning<typename Op::Sum>;
  static constexpr int width = Tuning::width;
  static constexpr int height = warp_size;
  static constexpr int run_length = Tuning::run_length;
  static constexpr int chunk = Tuning::chunk;
  static constexpr int plane_threads = width / run_length * height;

 public:
  static constexpr int most_threads = InPieces ? plane_threads : 4 * plane_threads;
  static constexpr int least_blocks = InPieces ? Tuning::blocks_in_pieces : Tuning::blocks;

  // False if the window is too large to be taken whole.
  static bool enqueue(const Stencil<Op>& job, cudaStream_t stream) {
    PlanarStencil planar(job);
    const std::size_t most_bytes =
        lesser(Tuning::most_bytes_for_whole_window, gpu::current().shared_per_block_on_request);
    if (InPieces || planar.shared_bytes() > most_bytes) planar.planes_ = 1;
    if (!InPieces && planar.shared_bytes() > most_bytes) return false;
    const dim3 blocks(planar.tiles_.count, job.layout.computed / planar.planes_);
    launch_early(planar_stencil_kernel<PlanarStencil>,
                 {blocks, planar.planes_ * plane_threads, planar.shared_bytes()}, stream,
                 {job.source, job.destination, job.size}, planar);
    return true;
  }

  __device__ void run() const {
    const int left = tiles_.column(blockIdx.x) * width;
    const int top = tiles_.row(blockIdx.x) * height;
    job_.op.with_sum_type(Warp{}, [&]<class Sum>(Sum) {
      if constexpr (!is_wide<Sum> || (InPieces && has_int_factors)) {
        compute<Sum>(left, top);
      } else if (blockIdx.y == 0) {
        const int channels = job_.layout.channels;
        compute_plainly<Sum, Block>(job_, left * channels, top, width * channels, height);
      }
    });
  }

 private:
  // How a piece's weights and the source under it lie in shared memory.
  struct Room {
    NppiSize piece;
    int weight_pitch;
    int pitch;       // of a plane: an odd number of quads, since lanes read down a column
    int plane_size;  // Planes start eight banks apart, because neighbouring threads fill each.

    explicit Room(NppiSize size)
        : piece(size),
          weight_pitch(round_up(size.width, 4)),
          pitch((width + weight_pitch) | 4),
          plane_size(round_up(pitch * (height + size.height - 1), 32) + 8) {}

    std::size_t elements(int planes) const {
      return planes * plane_size + weight_pitch * piece.height;
    }
  };

  // Only the kernel sees the taps, and so learns that they need such sums.
  template <class Sum>
  static constexpr bool is_wide = sizeof(Sum) > sizeof(typename Op::Sum);
  // Our integer taps and narrow pixels fit an int, whatever their sum needs.
  static constexpr bool has_int_factors =
      sizeof(typename Op::Source) <= 2 && requires(Op op) { op.has_integer_taps(); };

  explicit PlanarStencil(const Stencil<Op>& job)
      : job_(job),
        room_(room_for(job.window())),
        planes_(job.layout.computed),
        tiles_(job.size.width, job.size.height, width, height) {}

  // Sums keep the window's row order, so a piece is some whole rows or a part of one.
  static Room room_for(NppiSize window) {
    constexpr std::size_t element_bytes = sizeof(typename Op::Sum);
    if (!InPieces) return Room(window);
    const int widest = Tuning::piece_row_bytes / static_cast<int>(element_bytes) - width;
    if (window.width > widest)
      return Room({divide_up(window.width, divide_up(window.width, widest)), 1});
    const Room row({window.width, 1});
    const std::size_t spare = Tuning::piece_bytes / element_bytes - row.elements(1) - 32;
    const int rows = 1 + static_cast<int>(spare) / (row.pitch + row.weight_pitch);
    return Room({window.width, lesser(rows, window.height)});
  }

  std::size_t shared_bytes() const {
    return InPieces ? Tuning::piece_bytes : room_.elements(planes_) * sizeof(typename Op::Sum);
  }

  template <class Sum>
  __device__ void compute(int left, int top) const {
    using Factor = std::conditional_t<is_wide<Sum>, int, Sum>;
    using Stored = std::conditional_t<is_wide<Sum>, typename Op::Sum, Sum>;
    const NppiSize window = job_.window();
    const NppiSize most = room_.piece;
    auto* planes = reinterpret_cast<Factor*>(dynamic_shared());
    Factor* weights = planes + planes_ * room_.plane_size;
    Factor* run = planes + Block::rank() / plane_threads * room_.plane_size +
                  Warp::rank() * room_.pitch + Warp::index() % (width / run_length) * run_length;
    Sum sums[run_length]{};
    const auto take = [&](NppiRect piece) {
      stage_weights(piece, weights);
      stage_source(left, top, piece, planes);
      add_piece(sums, piece, run, weights);
    };
    if constexpr (InPieces) {
#pragma unroll 1
      for (int y = 0; y < window.height; y += most.height) {
#pragma unroll 1
        for (int x = 0; x < window.width; x += most.width)
          take(
              {x, y, lesser(most.width, window.width - x), lesser(most.height, window.height - y)});
      }
    } else {
      take({0, 0, window.width, window.height});
    }
    // The sums take the source's place in the plane.
#pragma unroll
    for (int x = 0; x < run_length; x += 4) {
      Pack<Stored, 4>::of([&](int k) {
        return static_cast<Stored>(sums[x + k]);
      }).store(reinterpret_cast<Stored*>(run + x));
    }
    __syncthreads();
    store(left, top, reinterpret_cast<const Stored*>(planes));
  }

  // For moving pixels, threads lie in the image's own order: channel fastest, then column.
  __device__ int own_plane() const { return Block::rank() % planes_; }
  __device__ int own_column() const { return Block::rank() / planes_; }
  __device__ int own_channel() const { return static_cast<int>(blockIdx.y) + own_plane(); }
  __device__ Index element_at(int x) const {
    return Index{x} * job_.layout.channels + own_channel();
  }

  template <class Sum>
  __device__ void stage_weights(NppiRect piece, Sum* weights) const {
    const int first = piece.y * job_.window().width + piece.x;
    for (int i = Block::rank(); i < piece.width * piece.height; i += Block::size()) {
      weights[i / piece.width * room_.weight_pitch + i % piece.width] =
          job_.op.template weight<Sum>(first + i);
    }
  }

  template <class Sum>
  __device__ void stage_source(int left, int top, NppiRect piece, Sum* planes) const {
    const int columns = lesser(job_.size.width - left, width) + piece.width - 1;
    const int lines = lesser(job_.size.height - top, height) + piece.height - 1;
    const int pitch = room_.pitch;
    left += piece.x;
    top += piece.y;
    for (int start = 0; start < columns; start += width) {
      // Where few columns remain, several threads share each one.
      const int count = lesser(columns - start, width);
      const int sharers = width / count;
      const int x = start + own_column() % count;
      if (own_column() / count >= sharers) break;
      const Border& border = job_.source.border;
      const int from = border.column(left + x);
      const auto source = pinned(job_.source.view.at(element_at(from), 0));
      Sum* column = planes + own_plane() * room_.plane_size + x;
      const int first = own_column() / count;
      if (from == Border::nowhere ||
          (border.type != NPP_BORDER_REPLICATE && !border.rows.holds(top, lines))) {
#pragma unroll 1
        for (int y = first; y < lines; y += sharers) {
          column[y * pitch] = widen<Sum>(job_.source.at(left + x, top + y, own_channel()));
        }
        continue;
      }
      constexpr int in_flight = 18;
      // Lines past the bottom repeat the thread's last one, which keeps this free of branches.
      const int last = first + (lines - 1 - first) / sharers * sharers;
#pragma unroll 1
      for (int y = first; y < lines; y += in_flight * sharers) {
        const auto line = [&](int i) { return lesser(y + i * sharers, last); };
        typename Op::Source values[in_flight];
#pragma unroll
        for (int i = 0; i < in_flight; ++i) {
          values[i] = *source.row(clamped(top + line(i), border.rows.begin, border.rows.end - 1));
        }
#pragma unroll
        for (int i = 0; i < in_flight; ++i) column[line(i) * pitch] = widen<Sum>(values[i]);
      }
    }
    __syncthreads();
  }

  // Adds the first `columns` of a chunk's columns, or all of them if there are more.
  template <class Sum, class WeightsFrom>
  __device__ static void add_chunk(Sum (&sums)[run_length], const Sum* line, int columns,
                                   WeightsFrom weights_from) {
    using Quad = Pack<Sum, 4>;
    Quad pixels[(run_length + chunk) / 4];
#pragma unroll
    for (int q = 0; q < run_length / 4; ++q) pixels[q] = Quad::load(line + 4 * q);
#pragma unroll
    for (int q = 0; q < chunk / 4; ++q) {
      pixels[run_length / 4 + q] = Quad::load(line + run_length + 4 * q);
      const Quad weight = weights_from(4 * q);
#pragma unroll
      for (int j = 4 * q; j < 4 * q + 4; ++j) {
#pragma unroll
        for (int k = 0; k < run_length; ++k) {
          sums[k] = multiply_add(pixels[(j + k) / 4][(j + k) % 4], weight[j % 4], sums[k]);
        }
        if (columns == j + 1) return;
      }
    }
  }

  // Wide sums take their weights a few bits at a time, so that a chunk's own sum fits an int.
  __device__ static void add_wide_chunk(Npp64s (&sums)[run_length], const int* line,
                                        const int* weights, int columns) {
    constexpr int digit_bits = 11;
    static_assert(Npp64s{chunk} * ((1 << digit_bits) - 1) * highest<Npp16u> <= highest<int>);
    const int own = Warp::rank() < lesser(columns, chunk) ? weights[Warp::rank()] : 0;
    Npp32u rest = own < 0 ? 0U - own : own;
#pragma unroll 1
    for (int unit = 1; __any_sync(whole_warp, rest != 0); rest >>= digit_bits) {
      const int digit = (own < 0 ? -1 : 1) * static_cast<int>(rest % (1 << digit_bits));
      int parts[run_length]{};
      add_chunk(parts, line, columns, [digit](int j) {
        return Pack<int, 4>::of([=](int k) { return __shfl_sync(whole_warp, digit, j + k); });
      });
#pragma unroll
      for (int k = 0; k < run_length; ++k) sums[k] += Npp64s{parts[k]} * unit;
      unit = static_cast<int>(static_cast<Npp32u>(unit) << digit_bits);
    }
  }

  template <class Sum, class Factor>
  __device__ void add_piece(Sum (&sums)[run_length], NppiRect piece, const Factor* run,
                            const Factor* all_weights) const {
#pragma unroll 1
    for (int i = 0; i < piece.height; ++i) {
#pragma unroll 1
      for (int j = 0; j < piece.width; j += chunk) {
        const Factor* line = run + i * room_.pitch + j;
        const Factor* weights = all_weights + i * room_.weight_pitch + j;
        if constexpr (is_wide<Sum>) {
          add_wide_chunk(sums, line, weights, piece.width - j);
        } else {
          add_chunk(sums, line, piece.width - j,
                    [weights](int k) { return Pack<Sum, 4>::load(weights + k); });
        }
      }
    }
    __syncthreads();
  }

  template <class Sum>
  __device__ void store(int left, int top, const Sum* planes) const {
    if (own_column() >= job_.size.width - left) return;
    const auto out = pinned(job_.destination.at(element_at(left + own_column()), top));
    const Sum* column = planes + own_plane() * room_.plane_size + own_column();
    const int lines = lesser(job_.size.height - top, height);
#pragma unroll 8
    for (int y = 0; y < lines; ++y) {
      *out.row(y) = truncate<typename Op::Result>(job_.op.level(column[y * room_.pitch]));
    }
  }

  Stencil<Op> job_;
  Room room_;
  int planes_;  // in a block
  Tiles tiles_;
};

}  // namespace pixmill::cuda
