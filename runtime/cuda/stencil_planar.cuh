// Windows of any shape that fit shared memory.
//
// A block splits its tile into one plane for each channel, so the arithmetic never sees the layout.
// Each thread holds 4 x 8 sums, and adds every row that it reads into all that the row touches.
#pragma once

#include "cuda/pack.cuh"
#include "cuda/stencil_plain.cuh"

namespace pixmill::cuda {

// A 32-bit address in shared memory. Given a plain pointer, the compiler asks the hardware for
// the block's base address again in every branch, which stalls the inner loop.
template <class T>
class SharedPointer {
 public:
  __device__ explicit SharedPointer(const T* where)
      : address_(static_cast<unsigned>(__cvta_generic_to_shared(where))) {
    asm("" : "+r"(address_));
  }
  __device__ void operator+=(int elements) { address_ += elements * sizeof(T); }

  __device__ Pack<T, 4> quad(int offset) const {
    Pack<T, 4> quad;
    for (int i = 0; i < quad.words; i += 4) {
      Npp32u* word = quad.word + i;
      asm volatile("ld.shared.v4.u32 {%0, %1, %2, %3}, [%4];"
                   : "=r"(word[0]), "=r"(word[1]), "=r"(word[2]), "=r"(word[3])
                   : "r"(address_ + offset * static_cast<int>(sizeof(T)) + 4 * i));
    }
    return quad;
  }

 private:
  unsigned address_;
};

template <class Planar>
__global__ void __launch_bounds__(Planar::most_threads, Planar::least_blocks)
    planar_stencil_kernel(Planar planar) {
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
  static constexpr int least_blocks = sizeof(typename Op::Sum) == 4 ? 3 : 2;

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
        pitch_(width + round_up(job.op.window().width, 4)),
        planes_(job.layout.computed),
        tiles_(job.size.width, job.size.height, width, height) {}

  // Planes start eight banks apart, because neighbouring threads fill different planes.
  PIXMILL_SHARED int plane_size() const {
    return round_up(pitch_ * (height + job_.op.window().height - 1), 32) + 8;
  }

  // Weights lie chunk by chunk, so that those of neighbouring rows are a constant apart.
  PIXMILL_SHARED int weight_count() const {
    return round_up(job_.op.window().width, chunk) * job_.op.window().height;
  }

  std::size_t shared_bytes() const {
    return (planes_ * plane_size() + weight_count()) * sizeof(typename Op::Sum);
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
    for (int i = Block::rank(); i < window.width * window.height; i += Block::size()) {
      const int x = i % window.width;
      const int slot = (x / chunk * window.height + i / window.width) * chunk + x % chunk;
      weights[slot] = job_.op.template weight<Sum>(i);
    }
    for (int start = 0; start < columns; start += width) {
      // Where few columns remain, several threads share each one.
      const int count = lesser(columns - start, width);
      const int sharers = width / count;
      const int x = start + own_column() % count;
      if (own_column() / count >= sharers) break;
      const auto source = pinned(job_.footprint.at(element_at(left + x), top));
      Sum* column = planes + own_plane() * plane_size() + x;
      constexpr int in_flight = 12;
      for (int y = own_column() / count; y < lines; y += in_flight * sharers) {
        const auto line = [&](int i) { return lesser(y + i * sharers, lines - 1); };
        typename Op::Source values[in_flight];
#pragma unroll
        for (int i = 0; i < in_flight; ++i) values[i] = *source.row(line(i));
#pragma unroll
        for (int i = 0; i < in_flight; ++i) {
          if (y + i * sharers < lines) column[line(i) * pitch_] = widen<Sum>(values[i]);
        }
      }
    }
    __syncthreads();
  }

  // One of a thread's lines, at one chunk of the window.
  template <class Sum>
  struct Cursor {
    SharedPointer<Sum> pixels;
    SharedPointer<Sum> weights;  // that the line has in the thread's first row
    unsigned rows_touched;       // a bit for each
  };

  template <int Columns, class Sum>
  __device__ static void add_chunk(Sum (&sums)[rows][4], Cursor<Sum> at) {
    Pack<Sum, 4> pixels[divide_up(Columns + 3, 4)];
#pragma unroll
    for (int q = 0; q < divide_up(Columns + 3, 4); ++q) pixels[q] = at.pixels.quad(4 * q);
#pragma unroll
    for (int r = 0; r < rows; ++r) {
      if ((at.rows_touched >> r & 1) == 0) continue;
      Pack<Sum, 4> weights[divide_up(Columns, 4)];
#pragma unroll
      for (int q = 0; q < divide_up(Columns, 4); ++q)
        weights[q] = at.weights.quad(4 * q - r * chunk);
#pragma unroll
      for (int j = 0; j < Columns; ++j) {
#pragma unroll
        for (int k = 0; k < 4; ++k) {
          sums[r][k] = Op::add(sums[r][k], pixels[(j + k) / 4][(j + k) % 4], weights[j / 4][j % 4]);
        }
      }
    }
  }

  // `columns` lies from Least to Most.
  template <int Least, int Most, class Sum>
  __device__ static void add_columns(int columns, Sum (&sums)[rows][4], Cursor<Sum> at) {
    constexpr int middle = (Least + Most) / 2;
    if constexpr (Least == Most) {
      add_chunk<Least>(sums, at);
    } else if (columns <= middle) {
      add_columns<Least, middle>(columns, sums, at);
    } else {
      add_columns<middle + 1, Most>(columns, sums, at);
    }
  }

  // Leaves the sums in the plane, in place of the source.
  template <class Sum>
  __device__ void compute(Sum* plane, Sum* weights) const {
    const NppiSize window = job_.op.window();
    const int thread = Block::rank() % plane_threads;
    Sum* corner = plane + thread / (width / 4) * rows * pitch_ + thread % (width / 4) * 4;
    Sum sums[rows][4]{};
    Cursor<Sum> line{SharedPointer(corner), SharedPointer(weights), 0};
#pragma unroll 1
    for (int y = 0; y < rows + window.height - 1; ++y) {
      line.rows_touched = line.rows_touched << 1 | (y < window.height ? 1 : 0);
      Cursor<Sum> at = line;
      int columns = window.width;
#pragma unroll 1
      for (; columns >= chunk; columns -= chunk) {
        add_chunk<chunk>(sums, at);
        at.pixels += chunk;
        at.weights += chunk * window.height;
      }
      if (columns > 0) add_columns<1, chunk - 1>(columns, sums, at);
      line.pixels += pitch_;
      line.weights += chunk;
    }
    __syncthreads();
#pragma unroll
    for (int r = 0; r < rows; ++r) {
      Pack<Sum, 4>::of([&](int k) { return sums[r][k]; }).store(corner + r * pitch_);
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
    for (int y = 0; y < lines; ++y) *out.row(y) = job_.op.finish(column[y * pitch_]);
  }

  Stencil<Op> job_;
  int pitch_;   // of a plane
  int planes_;  // in a block
  Tiles tiles_;
};

}  // namespace pixmill::cuda
