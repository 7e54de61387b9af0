// Windows of any shape that fit shared memory.
//
// A block splits its tile into one plane for each channel, so the arithmetic never sees the layout.
// A thread has a run of 32 pixels in one row, and slides the window's rows along it in registers.
#pragma once

#include "gpu/pack.cuh"
#include "skeletons/stencil/plain.cuh"

namespace pixmill::cuda {

template <class Planar>
__global__ void PIXMILL_BOUNDS(Planar::most_threads, Planar::least_blocks)
    planar_stencil_kernel(const __grid_constant__ Planar planar) {
  wait_for_stream();
  planar.run();
}

template <class Op>
class PlanarStencil {
  using Tuning = PlanarTuning<typename Op::Sum>;
  static constexpr int width = Tuning::width;
  static constexpr int height = warp_size;
  static constexpr int run_length = Tuning::run_length;
  static constexpr int plane_threads = width / run_length * height;
  static constexpr int chunk = Tuning::chunk;

 public:
  static constexpr int most_threads = 4 * plane_threads;
  static constexpr int least_blocks = Tuning::blocks;

  // False if the window is too large.
  static bool enqueue(const Stencil<Op>& job, cudaStream_t stream) {
    const NppiSize window = job.window();
    if (greater(window.width, window.height) > 1024) return false;
    PlanarStencil planar(job);
    if (planar.shared_bytes() > Tuning::most_bytes_for_all_channels) planar.planes_ = 1;
    if (planar.shared_bytes() > gpu::current().shared_per_block_on_request) return false;
    const dim3 blocks(planar.tiles_.count, job.layout.computed / planar.planes_);
    launch_early(planar_stencil_kernel<PlanarStencil>,
                 {blocks, planar.planes_ * plane_threads, planar.shared_bytes()}, stream, planar);
    return true;
  }

  __device__ void run() const {
    const int left = tiles_.column(blockIdx.x) * width;
    const int top = tiles_.row(blockIdx.x) * height;
    job_.op.with_sum_type(Warp{}, [&]<class Sum>(Sum) {
      if constexpr (sizeof(Sum) == sizeof(typename Op::Sum)) {
        Sum* planes = reinterpret_cast<Sum*>(dynamic_shared());
        Sum* weights = planes + planes_ * plane_size();
        stage(left, top, planes, weights);
        compute(planes + Block::rank() / plane_threads * plane_size(), weights);
        store(left, top, planes);
      } else if (blockIdx.y == 0) {
        const int channels = job_.layout.channels;
        compute_plainly<Sum, Block>(job_, left * channels, top, width * channels, height);
      }
    });
  }

 private:
  explicit PlanarStencil(const Stencil<Op>& job)
      : job_(job),
        weight_pitch_(round_up(job.window().width, 4)),
        pitch_((width + weight_pitch_) | 4),
        planes_(job.layout.computed),
        tiles_(job.size.width, job.size.height, width, height) {}

  // Planes start eight banks apart, because neighbouring threads fill different planes.
  PIXMILL_SHARED int plane_size() const {
    return round_up(pitch_ * (height + job_.window().height - 1), 32) + 8;
  }

  std::size_t shared_bytes() const {
    return (planes_ * plane_size() + weight_pitch_ * job_.window().height) *
           sizeof(typename Op::Sum);
  }

  // For moving pixels, threads lie in the image's own order: channel fastest, then column.
  __device__ int own_plane() const { return Block::rank() % planes_; }
  __device__ int own_column() const { return Block::rank() / planes_; }
  __device__ int own_channel() const { return static_cast<int>(blockIdx.y) + own_plane(); }
  __device__ Index element_at(int x) const {
    return Index{x} * job_.layout.channels + own_channel();
  }

  template <class Sum>
  __device__ void stage(int left, int top, Sum* planes, Sum* weights) const {
    const NppiSize window = job_.window();
    const int columns = lesser(job_.size.width - left, width) + window.width - 1;
    const int lines = lesser(job_.size.height - top, height) + window.height - 1;
    for (int i = Block::rank(); i < window.width * window.height; i += Block::size()) {
      weights[i / window.width * weight_pitch_ + i % window.width] =
          job_.op.template weight<Sum>(i);
    }
    for (int start = 0; start < columns; start += width) {
      // Where few columns remain, several threads share each one.
      const int count = lesser(columns - start, width);
      const int sharers = width / count;
      const int x = start + own_column() % count;
      if (own_column() / count >= sharers) break;
      const Border& border = job_.source.border;
      const int from = border.column(left + x);
      const auto source = pinned(job_.source.view.at(element_at(from), 0));
      Sum* column = planes + own_plane() * plane_size() + x;
      const int first = own_column() / count;
      if (from == Border::nowhere ||
          (border.type != NPP_BORDER_REPLICATE && !border.rows.holds(top, lines))) {
#pragma unroll 1
        for (int y = first; y < lines; y += sharers) {
          column[y * pitch_] = widen<Sum>(job_.source.at(left + x, top + y, own_channel()));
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
        for (int i = 0; i < in_flight; ++i) column[line(i) * pitch_] = widen<Sum>(values[i]);
      }
    }
    __syncthreads();
  }

  // Adds the first `columns` of a chunk's columns, or all of them if there are more.
  template <class Sum>
  __device__ static void add_chunk(Sum (&sums)[run_length], const Sum* line, const Sum* weights,
                                   int columns) {
    using Quad = Pack<Sum, 4>;
    Quad pixels[(run_length + chunk) / 4];
#pragma unroll
    for (int q = 0; q < run_length / 4; ++q) pixels[q] = Quad::load(line + 4 * q);
#pragma unroll
    for (int q = 0; q < chunk / 4; ++q) {
      pixels[run_length / 4 + q] = Quad::load(line + run_length + 4 * q);
      const Quad weight = Quad::load(weights + 4 * q);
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

  // Leaves the sums in the plane, in place of the source.
  template <class Sum>
  __device__ void compute(Sum* plane, const Sum* weights) const {
    const NppiSize window = job_.window();
    Sum* run = plane + Warp::rank() * pitch_ + Warp::index() % (width / run_length) * run_length;
    Sum sums[run_length]{};
#pragma unroll 1
    for (int i = 0; i < window.height; ++i) {
#pragma unroll 1
      for (int j = 0; j < window.width; j += chunk) {
        add_chunk(sums, run + i * pitch_ + j, weights + i * weight_pitch_ + j, window.width - j);
      }
    }
    __syncthreads();
#pragma unroll
    for (int x = 0; x < run_length; x += 4) {
      Pack<Sum, 4>::of([&](int k) { return sums[x + k]; }).store(run + x);
    }
    __syncthreads();
  }

  template <class Sum>
  __device__ void store(int left, int top, const Sum* planes) const {
    if (own_column() >= job_.size.width - left) return;
    const auto out = pinned(job_.destination.at(element_at(left + own_column()), top));
    const Sum* column = planes + own_plane() * plane_size() + own_column();
    const int lines = lesser(job_.size.height - top, height);
#pragma unroll 8
    for (int y = 0; y < lines; ++y) {
      *out.row(y) = truncate<typename Op::Result>(job_.op.level(column[y * pitch_]));
    }
  }

  Stencil<Op> job_;
  int weight_pitch_;
  int pitch_;   // of a plane: an odd number of quads, since lanes read down a column
  int planes_;  // in a block
  Tiles tiles_;
};

}  // namespace pixmill::cuda
