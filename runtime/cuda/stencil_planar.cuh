// Windows of any shape that fit shared memory.
//
// A block splits its tile into one plane for each channel, so the arithmetic never sees the layout.
// Each thread holds 4 x 8 sums, and adds every row that it reads into all that the row touches.
#pragma once

#include "cuda/pack.cuh"
#include "cuda/stencil_plain.cuh"

namespace pixmill::cuda {

template <class Planar>
__global__ void __launch_bounds__(Planar::most_threads, 3) planar_stencil_kernel(Planar planar) {
  planar.run();
}

template <class Op>
class PlanarStencil {
  static constexpr int width = 64;
  static constexpr int height = 32;
  static constexpr int rows = 8;  // a thread
  static constexpr int plane_threads = width / 4 * height / rows;
  static constexpr int chunk = 8;  // window columns at a time

 public:
  static constexpr int most_threads = 4 * plane_threads;

  // False if the window is too large.
  static bool enqueue(const Stencil<Op>& job, cudaStream_t stream) {
    const NppiSize window = job.op.window();
    if (greater(window.width, window.height) > 1024) return false;
    PlanarStencil planar(job);
    // Past this size arithmetic rules, and it costs little to give each channel a block of its own.
    if (planar.shared_bytes() > default_shared_bytes * 4 / 3) planar.planes_ = 1;
    if (planar.shared_bytes() > gpu::current().shared_per_block_on_request) return false;
    const dim3 blocks(planar.tiles_.count, job.layout.computed / planar.planes_);
    launch(planar_stencil_kernel<PlanarStencil>,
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
        compute_plainly<Sum>(job_, left * channels, top, width * channels, height);
      }
    });
  }

 private:
  explicit PlanarStencil(const Stencil<Op>& job)
      : job_(job),
        weight_pitch_(round_up(job.op.window().width, 4)),
        planes_(job.layout.computed),
        tiles_(job.size.width, job.size.height, width, height) {}

  PIXMILL_SHARED int pitch() const { return width + weight_pitch_; }

  // Planes start eight banks apart, because neighbouring threads fill different planes.
  PIXMILL_SHARED int plane_size() const {
    return round_up(pitch() * (height + job_.op.window().height - 1), 32) + 8;
  }

  std::size_t shared_bytes() const {
    return (planes_ * plane_size() + weight_pitch_ * job_.op.window().height) *
           sizeof(typename Op::Sum);
  }

  // For moving pixels, threads lie in the image's own order: channel fastest, then column.
  __device__ int own_plane() const { return Block::rank() % planes_; }
  __device__ int own_column() const { return Block::rank() / planes_; }
  __device__ Index element_at(int x) const {
    return Index{x} * job_.layout.channels + blockIdx.y + own_plane();
  }

  template <class Sum>
  __device__ void stage(int left, int top, Sum* planes, Sum* weights) const {
    const NppiSize window = job_.op.window();
    const int columns = lesser(job_.size.width - left, width) + window.width - 1;
    const int lines = lesser(job_.size.height - top, height) + window.height - 1;
    constexpr int in_flight = 12;
    for (int x = own_column(); x < columns; x += width) {
      const auto source = job_.footprint.at(element_at(left + x), top);
      Sum* column = planes + own_plane() * plane_size() + x;
      for (int y = 0; y < lines; y += in_flight) {
        typename Op::Source values[in_flight];
#pragma unroll
        for (int i = 0; i < in_flight; ++i) values[i] = *source.row(lesser(y + i, lines - 1));
#pragma unroll
        for (int i = 0; i < in_flight; ++i) {
          if (y + i < lines) column[(y + i) * pitch()] = widen<Sum>(values[i]);
        }
      }
    }
    for (int i = Block::rank(); i < window.width * window.height; i += Block::size()) {
      weights[i / window.width * weight_pitch_ + i % window.width] =
          job_.op.template weight<Sum>(i);
    }
    __syncthreads();
  }

  // Adds `Columns` window columns of the thread's line `y`. `weights` is at the window's top.
  template <int Columns, class Sum>
  __device__ void add_chunk(Sum (&sums)[rows][4], const Sum* line, const Sum* weights,
                            int y) const {
    using Quad = Pack<Sum, 4>;
    Quad quads[divide_up(Columns + 3, 4)];
#pragma unroll
    for (int q = 0; q < divide_up(Columns + 3, 4); ++q) quads[q] = Quad::load(line + 4 * q);
#pragma unroll
    for (int r = 0; r < rows; ++r) {
      if (static_cast<unsigned>(y - r) >= static_cast<unsigned>(job_.op.window().height)) continue;
#pragma unroll
      for (int j = 0; j < Columns; ++j) {
        const Sum weight = Quad::load(weights + (y - r) * weight_pitch_ + j / 4 * 4)[j % 4];
#pragma unroll
        for (int k = 0; k < 4; ++k) {
          sums[r][k] = Op::add(sums[r][k], quads[(j + k) / 4][(j + k) % 4], weight);
        }
      }
    }
  }

  template <int Most, class Sum>
  __device__ void add_last_chunk(int columns, Sum (&sums)[rows][4], const Sum* line,
                                 const Sum* weights, int y) const {
    if constexpr (Most > 0) {
      if (columns == Most) {
        add_chunk<Most>(sums, line, weights, y);
      } else {
        add_last_chunk<Most - 1>(columns, sums, line, weights, y);
      }
    }
  }

  // Leaves the sums in the plane, in place of the source.
  template <class Sum>
  __device__ void compute(Sum* plane, const Sum* weights) const {
    const NppiSize window = job_.op.window();
    const int thread = Block::rank() % plane_threads;
    Sum* corner = plane + thread / (width / 4) * rows * pitch() + thread % (width / 4) * 4;
    Sum sums[rows][4]{};
#pragma unroll 1
    for (int y = 0; y < rows + window.height - 1; ++y) {
      const Sum* line = corner + y * pitch();
      int j = 0;
#pragma unroll 1
      for (; j + chunk <= window.width; j += chunk)
        add_chunk<chunk>(sums, line + j, weights + j, y);
      add_last_chunk<chunk - 1>(window.width - j, sums, line + j, weights + j, y);
    }
    __syncthreads();
#pragma unroll
    for (int r = 0; r < rows; ++r) {
      Pack<Sum, 4> quad;
#pragma unroll
      for (int k = 0; k < 4; ++k) quad.set(k, sums[r][k]);
      quad.store(corner + r * pitch());
    }
    __syncthreads();
  }

  template <class Sum>
  __device__ void store(int left, int top, const Sum* planes) const {
    if (own_column() >= job_.size.width - left) return;
    const auto out = job_.destination.at(element_at(left + own_column()), top);
    const Sum* column = planes + own_plane() * plane_size() + own_column();
    const int lines = lesser(job_.size.height - top, height);
#pragma unroll 8
    for (int y = 0; y < lines; ++y) *out.row(y) = job_.op.finish(column[y * pitch()]);
  }

  Stencil<Op> job_;
  int weight_pitch_;
  int planes_;  // in a block
  Tiles tiles_;
};

}  // namespace pixmill::cuda
