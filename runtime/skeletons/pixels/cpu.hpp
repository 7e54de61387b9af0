// A strip of a row or two is spread into one array a channel, converted there and put back. The
// formats are data, so that an op is compiled once for all of them.
#pragma once

#include <algorithm>
#include <array>

#include "core/half.hpp"
#include "cpu/parallel.hpp"
#include "cpu/prefetch.hpp"
#include "skeletons/pixels/job.hpp"

namespace pixmill {
namespace cpu {

// Each of these also prefetches the row's next strip, to arrive while this one is converted.

// Copies a channel's value for each of `count` pixels out of a row. It may write a few more.
void spread(const void* row, Samples samples, void* values, int count, int element_bytes);
// Copies `count` values to every `stride`th element of a row.
void interleave(const void* values, void* row, int stride, int count, int element_bytes);

void spread_ten_bits(const TenBits* row, Samples samples, Npp16u* values, int count);
void interleave_ten_bits(const Npp16u* values, TenBits* row, Samples samples, int count);

// The same for all of a packed pixel's 3 or 4 elements at once, which vectorises far better.
using Channels = std::array<void*, 4>;
void unpack(const void* row, int stride, const Channels& values, int count, int element_bytes);
void pack(const Channels& values, void* row, int stride, int count, int element_bytes);

// Whether the first `channels` lie in one plane of whole pixels, with 3 or 4 elements.
inline bool is_packed(const Format& format, int channels) {
  return std::all_of(format.samples, format.samples + channels, [&](Samples samples) {
    return samples.plane == 0 && samples.across == 1 && samples.stride >= 3 && format.across() == 1;
  });
}

template <class Op, class From, class To>
class Strip {
 public:
  static constexpr int width = sizeof(From) + sizeof(To) <= 2 ? 1024 : 512;
  static constexpr int most_rows = 2;

  // One row at a time reads and writes memory in its own order, but chroma may be made of two.
  static int rows_for(const Format& to) { return to.across() > 1 ? most_rows : 1; }

  Strip(const Frame<Op, From, To>& frame, const Format& from, const Format& to)
      : frame_(frame), from_(from), to_(to), rows_(rows_for(to)) {}

  void convert_rows(int top) {
    top_ = top;
    for (left_ = 0; left_ < frame_.size.width; left_ += width) {
      choose_arrays();
      read_all();
      if (completes_pairs(from_, to_)) complete_last_pair();
      compute();
      write_all();
      if (to_.channels > outputs) write_alpha();
    }
  }

 private:
  using Input = typename SignatureOf<Op>::Input;
  static constexpr int inputs = SignatureOf<Op>::inputs;
  static constexpr int outputs = SignatureOf<Op>::outputs;
  using Sources = std::array<const SampleOf<From>*, inputs>;
  using Results = std::array<SampleOf<To>*, outputs>;

  // How much of the strip has samples of this kind.
  NppiSize extent(Samples samples) const {
    const NppiSize size = samples.across > 1 ? frame_.chroma_size : frame_.size;
    return {static_cast<int>(lesser<Index>(width, size.width - left_)),
            lesser(rows_, size.height - top_)};
  }

  template <class T>
  T* ten_bit_start(const PlaneViews<T>& views, int y) const {
    return views.plane[0].row(top_ + y) + left_ / 2 * 5;
  }

  template <class T>
  T* start(const PlaneViews<T>& views, Samples samples, int y) const {
    return views.plane[samples.plane].row((top_ + y) / samples.down) + samples.element_at(left_);
  }

  // The row of a plane is already such an array, if it ends with a whole vector.
  template <class T, class Sample>
  Sample* array_for(const PlaneViews<T>& views, Samples samples, Sample* own) const {
    if constexpr (std::is_same_v<T, Sample>) {
      const bool is_plain = samples.stride == 1 && samples.across == 1 && rows_ == 1;
      if (is_plain && extent({}).width % vector_bytes == 0) {
        T* const row = views.plane[samples.plane].row(top_) + left_;
        prefetch_run(row + width, width);
        return row;
      }
    }
    return own;
  }

  void choose_arrays() {
    for (int c = 0; c < inputs; ++c)
      in_[c] =
          array_for<const From, const SampleOf<From>>(frame_.from, from_.samples[c], source_[c]);
    for (int c = 0; c < outputs; ++c) out_[c] = array_for(frame_.to, to_.samples[c], result_[c]);
  }

  void read_all() {
    if (!is_packed(from_, inputs)) {
      for (int c = 0; c < inputs; ++c) {
// GCC merges two ops' copies of this, and then takes the one op's strip for the other's.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Warray-bounds"
        if (in_[c] == source_[c]) read(c, source_[c]);
#pragma GCC diagnostic pop
      }
      return;
    }
    const NppiSize size = extent({});
    const int stride = from_.samples[0].stride;
    for (int y = 0; y < size.height; ++y) {
      Channels values{unused_[0], unused_[1], unused_[2], unused_[3]};
      for (int c = 0; c < inputs; ++c) values[from_.samples[c].first] = source_[c] + y * width;
      unpack(frame_.from.plane[0].row(top_ + y) + left_ * stride, stride, values, size.width,
             sizeof(From));
    }
  }

  // Whether it is the second chroma sample of a packed pair, which half a pair lacks.
  static bool is_cut_off(const Format& format, Samples samples) {
    return format.has_packed_pairs() && samples.first >= 2;
  }

  void complete_last_pair() {
    if constexpr (!std::is_same_v<From, TenBits>) {
      const auto [count, height] = extent({});
      for (int c = 0; c < inputs && count % 2 == 1; ++c) {
        const Samples samples = from_.samples[c];
        for (int y = 0; y < height; ++y) {
          From* last = source_[c] + y * width + count - 1;
          if (is_cut_off(from_, samples)) *last = start(frame_.from, samples, y)[2 * (count - 3)];
          last[1] = last[0];
        }
      }
    }
  }

  void write_all() {
    if (to_.samples[0].stride != outputs || !is_packed(to_, outputs)) {
      for (int c = 0; c < outputs; ++c) {
        if (out_[c] != result_[c]) continue;
        to_.samples[c].across == 1 ? write(c, result_[c]) : write_chroma(c);
      }
      return;
    }
    const NppiSize size = extent({});
    for (int y = 0; y < size.height; ++y) {
      Channels values{};
      for (int c = 0; c < outputs; ++c) values[to_.samples[c].first] = result_[c] + y * width;
      pack(values, frame_.to.plane[0].row(top_ + y) + left_ * outputs, outputs, size.width,
           sizeof(To));
    }
  }

  void read(int c, SampleOf<From>* values) const {
    const Samples samples = from_.samples[c];
    NppiSize size = extent(samples);
    if (is_cut_off(from_, samples)) size.width -= size.width % 2;
    for (int y = 0; y < size.height; ++y) {
      if constexpr (std::is_same_v<From, TenBits>) {
        spread_ten_bits(ten_bit_start(frame_.from, y), samples, values + y * width, size.width);
      } else {
        spread(start(frame_.from, samples, y), samples, values + y * width, size.width,
               sizeof(From));
      }
    }
  }

  void write(int c, const SampleOf<To>* values) const {
    const Samples samples = to_.samples[c];
    const NppiSize size = extent(samples);
    const int count =
        is_cut_off(to_, samples) ? size.width / 2 : divide_up(size.width, samples.across);
    for (int y = 0; y < size.height; y += samples.down) {
      if constexpr (std::is_same_v<To, TenBits>) {
        interleave_ten_bits(values + y * width, ten_bit_start(frame_.to, y), samples, count);
      } else {
        interleave(values + y * width, start(frame_.to, samples, y), samples.stride, count,
                   sizeof(To));
      }
    }
  }

  static Pixel<Input, inputs> pixel_at(const Sources& in, int i) {
    Pixel<Input, inputs> pixel;
    for (int c = 0; c < inputs; ++c) pixel[c] = widen<Input>(in[c][i]);
    return pixel;
  }

  static auto apply(const Op& op, Pixel<Input, inputs> pixel) {
    if constexpr (HasTables<Op>) {
      return op(pixel, op.tables);
    } else {
      return op(pixel);
    }
  }

  // In whole vectors, so that the loop needs no second version for what is left over.
  void compute() {
    if constexpr (requires { frame_.op.source_of(0); }) {
      for (int c = 0; c < outputs; ++c) move_channel(c);
    } else {
      vectorised(extent({}).width,
                 [op = &frame_.op, in = in_, out = out_, end = rows_ * width](
                     int /*begin*/, int count) { compute_vectors(*op, in, out, count, end); });
    }
  }

  // Through a pointer, a member that the op reads on one branch would stop vectorising.
  using OwnOp = std::conditional_t<HasTables<Op>, const Op& __restrict, const Op>;

  static void compute_vectors(OwnOp op, Sources in, Results out, int count, int end) {
    for (int i = 0; i < end; i += vector_bytes) {
      if (i % width >= count) continue;
#pragma GCC ivdep  // NOLINT(clang-diagnostic-unknown-pragmas): the linter is not GCC
      for (int k = 0; k < vector_bytes; ++k) {
        const auto result = apply(op, pixel_at(in, i + k));
        for (int c = 0; c < outputs; ++c) out[c][i + k] = result[c];
      }
    }
  }

  // For an op that only picks each channel's source, or else a filling.
  void move_channel(int c) {
    out_[c] = result_[c];  // In place, a later channel may still need the plane.
    if (const int from = frame_.op.source_of(c); from < inputs) {
      std::copy_n(in_[from], (rows_ - 1) * width + extent({}).width, result_[c]);
    } else {
      std::fill_n(result_[c], rows_ * width, frame_.op.filling());
    }
  }

  void write_chroma(int c) {
    if constexpr (requires { Op::chroma; }) {
      const Samples to = to_.samples[c];
      const NppiSize size = extent(to);
      // A rule may call the op, whose fma is one instruction only there.
      vectorised(size.height, [=, this](int /*begin*/, int height) {
        for (int y = 0; y < height; y += to.down) {
          for (int x = 0, i = y * width; x < size.width; x += to.across) {
            spare_[i++] = subsample(
                frame_.op, from_.samples[c], to, c, x, y,
                [this](int u, int v) { return pixel_at(in_, v * width + u); },
                [&](int u, int v) { return result_[c][v * width + u]; });
          }
        }
      });
      write(c, spare_);
    }
  }

  void write_alpha() {
    if (to_.keeps_alpha && !frame_.alpha.replaces_kept) return;
    if (from_.channels <= outputs) {
      std::fill_n(spare_, rows_ * width, frame_.alpha.template as<SampleOf<To>>());
    } else if constexpr (std::is_same_v<From, To>) {
      read(outputs, spare_);
    }
    write(outputs, spare_);
  }

  Frame<Op, From, To> frame_;
  const Format& from_;
  const Format& to_;
  int rows_;
  Index left_ = 0;
  int top_ = 0;
  // Each channel lies in its image, or else below.
  Sources in_{};
  Results out_{};
  alignas(vector_bytes) SampleOf<From> source_[inputs][most_rows * width]{};
  SampleOf<To> result_[outputs][most_rows * width]{};
  SampleOf<To> spare_[most_rows * width]{};
  From unused_[4][width];
};

template <class Op, class From, class To>
[[gnu::noinline]] void convert_frame(const Frame<Op, From, To>& frame, const Format& from,
                                     const Format& to) {
  using Worker = Strip<Op, From, To>;
  const int rows = Worker::rows_for(to);
  const Index cost = Index{frame.size.width} * rows * (from.channels + to.channels);
  for_plain_ranges(divide_up(frame.size.height, rows), cost, [&](int begin, int end) {
    Worker strip(frame, from, to);
    for (int i = begin; i < end; ++i) strip.convert_rows(i * rows);
  });
}

}  // namespace cpu

template <class Op, class From, class To>
void run_on_cpu(const Pixels<Op, From, To>& job) {
  cpu::convert_frame(job.frame, From::format, To::format);
}

}  // namespace pixmill
