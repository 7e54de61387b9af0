// Small windows, fully unrolled and in registers. A smaller one runs with taps left out.
//
// A row is a flat run of elements in which a window's columns lie a pixel apart. A lane loads one
// pack of each row and gets the columns on either side from its neighbours, so a warp's outer lanes
// only lend. The packs lie under the window's middle, where they are most often aligned.
#pragma once

#include "gpu/head_start.cuh"
#include "gpu/pack_rows.cuh"
#include "skeletons/stencil/plain.cuh"

namespace pixmill::cuda {

template <class Strip>
__global__ void PIXMILL_BOUNDS(Strip::threads, Strip::least_blocks)
    strip_stencil_kernel(const __grid_constant__ HeadStart head,
                         const __grid_constant__ Strip strip) {
  prefetch(head);
  strip.run();
}

template <class Job, int Columns, int Lines, bool IsSmall = false>
class StripStencil {
  using Op = typename Job::Op;
  using Source = typename Op::Source;
  using Result = typename Op::Result;

  static constexpr bool is_square = Columns == Lines;
  static constexpr bool in_two_passes = Job::is_separable && is_square;
  using Tuning = StripTuning<Result, Columns, Lines, in_two_passes>;
  static constexpr int taps = Tuning::taps;
  static constexpr int pack = Tuning::pack;
  static constexpr int warps = Tuning::warps;
  static constexpr int rows = IsSmall ? Tuning::rows_of_small_image : Tuning::rows;
  // Zero times a float pixel may be NaN, so there a tap that is left out must be jumped over.
  static constexpr bool jumps = !std::integral<Source> && !in_two_passes;

 public:
  static constexpr int threads = warps * warp_size;
  static constexpr int least_blocks = Tuning::blocks;

  // False unless the job suits this kernel.
  static bool enqueue(const Job& job, cudaStream_t stream) {
    const auto [columns, lines] = job.window();
    if (columns > Columns || lines > Lines) return false;
    if (in_two_passes && (columns < Columns || lines < Lines)) return false;
    if (!is_among(job.layout.channels, typename Op::ChannelCounts{})) return false;
    const StripStencil strip(job);
    if constexpr (!IsSmall && Tuning::rows_of_small_image < rows) {
      if (Tuning::is_small(Index{strip.tiles_.count} * frames::in_launch()))
        return StripStencil<Job, Columns, Lines, true>::enqueue(job, stream);
    }
    launch_early(strip_stencil_kernel<StripStencil>, {strip.tiles_.count, threads}, stream,
                 {job.source, job.destination, job.size}, strip);
    return true;
  }

  __device__ void run() const {
    const int left = tiles_.column(blockIdx.x) * width() - out_.lead();
    const int block_top = tiles_.row(blockIdx.x) * warps * rows;
    const int warp_top = Warp::uniform(Warp::index()) * rows;
    if (warp_top >= job_.size.height - block_top) return;
    const int top = block_top + warp_top;
    const int x = left + (Warp::rank() - lanes_.begin) * pack;
    out_.template prefetch_alpha<rows>(x, top);
    Sources in;
    const int first = left - lanes_.begin * pack + reach().left;
    wait_for_turn();
    PackRows<Source, pack>(job_.source, first, {0, job_.source_elements()}).fetch(top, in);

    Results out;
    if constexpr (in_two_passes) {
      compute_in_two_passes(in, out);
    } else if constexpr (Job::is_separable) {
      compute<float>(in, out);
    } else {
      bool is_done = false;
      job_.op.with_sum_type(Warp{}, [&]<class Sum>(Sum) {
        if constexpr (is_unrolled<Op, Sum>) {
          compute<Sum>(in, out);
        } else {
          compute_plainly<Sum, Warp>(job_, left, top, width(), rows);
          is_done = true;
        }
      });
      if (is_done) return;
    }
    if (lanes_.holds(Warp::rank(), 1)) out_.store(x, top, out);
  }

 private:
  using Sources = Pack<Source, pack>[rows + Lines - 1];
  using Results = Pack<Result, pack>[rows];

  explicit StripStencil(const Job& job)
      : job_(job),
        out_(job.destination, job.size, job.layout),
        lanes_(useful_lanes()),
        tiles_(Index{job.row_elements()} + out_.lead(), job.size.height, width(), warps * rows) {}

  template <int... Counts>
  static bool is_among(int channels, std::integer_sequence<int, Counts...>) {
    return ((channels == Counts) || ...);
  }

  struct Reach {
    int left, right;
  };

  // In elements, from the window's middle.
  PIXMILL_SHARED Reach reach() const {
    const int columns = job_.window().width;
    return {columns / 2 * job_.layout.channels, (columns - 1) / 2 * job_.layout.channels};
  }

  // An even number, so that neighbouring warps seldom write parts of one sector.
  Span useful_lanes() const {
    const View<const Source> middle = job_.source.view.at(reach().left - out_.lead(), 0);
    const int shift = middle.step % Pack<Source, pack>::bytes == 0
                          ? static_cast<int>(address_of(middle.data) / sizeof(Source) % pack)
                          : pack - 1;
    const int first = divide_up(reach().left, pack);
    return {first, first + (warp_size - first - divide_up(shift + reach().right, pack)) / 2 * 2};
  }

  PIXMILL_SHARED int width() const { return (lanes_.end - lanes_.begin) * pack; }

  // Calls `body` with the job's count of channels as a constant.
  template <class Body>
  __device__ void with_channels(Body body) const {
    [&]<int First, int... Others>(std::integer_sequence<int, First, Others...>) {
      const auto takes = [&](auto count) {
        return job_.layout.channels == count && (body(count), true);
      };
      if constexpr (Columns > 1) {
        if ((takes(std::integral_constant<int, Others>{}) || ...)) return;
      }
      body(std::integral_constant<int, First>{});
    }(typename Op::ChannelCounts{});
  }

  // The middle with this lane's values, and the ends with its neighbours'.
  template <class Sum, int Length, class Own>
  __device__ static void fill(Sum (&line)[Length], Own own) {
    constexpr int side = (Length - pack) / 2;
#pragma unroll
    for (int k = 0; k < pack; ++k) line[side + k] = own(k);
#pragma unroll
    for (int k = 0; k < side; ++k) {
      const int lanes = k / pack + 1;
      line[side - 1 - k] = __shfl_up_sync(whole_warp, line[side + pack - 1 - k % pack], lanes);
      line[side + pack + k] = __shfl_down_sync(whole_warp, line[side + k % pack], lanes);
    }
  }

  // Each lane looks a weight up for all. Gives a bit for each that counts.
  template <class Sum>
  __device__ unsigned share_weights(Sum (&weights)[taps]) const {
    const auto [columns, lines] = job_.window();
    const int row = Warp::rank() / Columns;
    const int column = Warp::rank() % Columns - (Columns / 2 - columns / 2);
    const bool counts =
        column >= 0 && column < columns && row < lines && !job_.op.skips(row * columns + column);
    const Sum own = counts ? job_.op.template weight<Sum>(row * columns + column) : 0;
#pragma unroll
    for (int i = 0; i < taps; ++i) weights[i] = __shfl_sync(whole_warp, own, i);
    return __ballot_sync(whole_warp, counts);
  }

  // Adds each row, as it is widened, into all the results that it touches.
  template <class Sum>
  __device__ void compute(const Sources& in, Results& out) const {
    Sum weights[taps];
    const unsigned counted = share_weights(weights);
    with_channels([&](auto channels) {
      Sum sums[rows][pack]{};
#pragma unroll
      for (int y = 0; y < rows + Lines - 1; ++y) {
        Sum line[pack + (Columns - 1) * channels];
        fill(line, [&](int k) { return in[y].template widened<Sum>(k); });
#pragma unroll
        for (int r = greater(0, y - Lines + 1); r <= lesser(y, rows - 1); ++r) {
#pragma unroll
          for (int j = 0; j < Columns; ++j) {
            const int tap = (y - r) * Columns + j;
            if (jumps && (counted >> tap & 1) == 0) continue;
#pragma unroll
            for (int k = 0; k < pack; ++k) {
              sums[r][k] = multiply_add(line[k + j * channels], weights[tap], sums[r][k]);
            }
          }
        }
        if (const int r = y - Lines + 1; r >= 0) {
          out[r] = Pack<Result, pack>::truncated([&](int k) { return job_.op.level(sums[r][k]); });
        }
      }
    });
  }

  __device__ void compute_in_two_passes(const Sources& in, Results& out) const {
    using Sum = typename Op::Sum;
    const Sum own = job_.op.weight(lesser(Warp::rank(), taps - 1));
    Sum weights[taps];
#pragma unroll
    for (int i = 0; i < taps; ++i) weights[i] = __shfl_sync(whole_warp, own, i);
    const auto weighed = [&](auto value_at) {
      Sum sum{};
#pragma unroll
      for (int i = 0; i < taps; ++i) sum = std::fma(value_at(i), weights[i], sum);
      return sum;
    };
    with_channels([&](auto channels) {
#pragma unroll
      for (int r = 0; r < rows; ++r) {
        Sum line[pack + (Columns - 1) * channels];
        fill(line, [&](int k) {
          return weighed([&](int i) { return in[r + i].template widened<Sum>(k); });
        });
        out[r] = Pack<Result, pack>::truncated([&](int k) {
          return job_.op.level(weighed([&](int j) { return line[k + j * channels]; }));
        });
      }
    });
  }

  Job job_;
  PackColumns<Result, pack> out_;
  Span lanes_;  // that have results
  Tiles tiles_;
};

using Shape = NppiSize;

// With the first shape that suits the job, if any does.
template <class Job, Shape... Shapes>
bool enqueue_strip(const Job& job, cudaStream_t stream) {
  return (StripStencil<Job, Shapes.width, Shapes.height>::enqueue(job, stream) || ...);
}

}  // namespace pixmill::cuda
