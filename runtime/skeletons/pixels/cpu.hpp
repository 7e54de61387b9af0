// An op's own loops, over the arrays of a strip.
#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "core/half.hpp"
#include "cpu/vectors.hpp"
#include "skeletons/pixels/strip.hpp"
#include "skeletons/pixels/words.hpp"

namespace pixmill {
namespace cpu {

// An op that only picks each channel's source, or else a filling.
template <class Op>
concept MovesChannels = requires(Op op) { op.source_of(0); };

// From and To are the types of samples.
template <class Op, class From, class To>
class StripLoops {
  using Input = typename SignatureOf<Op>::Input;
  static constexpr int inputs = SignatureOf<Op>::inputs;
  static constexpr int outputs = SignatureOf<Op>::outputs;
  using Sources = std::array<const From*, inputs>;
  using Results = std::array<To*, outputs>;

 public:
  static void compute(const void* erased, const StripArrays& arrays, int first, int count) {
    const auto* op = static_cast<const Op*>(erased);
    const auto in = typed<Sources>(arrays.in, first);
    const auto out = typed<Results>(arrays.out, first);
    if constexpr (MovesChannels<Op>) {
      for (int c = 0; c < outputs; ++c) {
        const int from = op->source_of(c);
        from < inputs ? std::copy_n(in[from], count, out[c])
                      : std::fill_n(out[c], count, op->filling());
      }
    } else {
      vectorised(count, [=](int /*begin*/, int end) { compute_vectors(*op, in, out, end); });
    }
  }

  static void subsample_chroma(const void* erased, const StripArrays& arrays,
                               const ChromaBlocks& blocks, void* results) {
    const auto in = typed<Sources>(arrays.in, 0);
    const auto* out = static_cast<const To*>(arrays.out[blocks.channel]);
    // A rule may call the op, whose fma is one instruction only there.
    vectorised(blocks.size.height, [=](int /*begin*/, int height) {
      for (int y = 0; y < height; y += blocks.to.down) {
        To* chroma = static_cast<To*>(results) + y * strip_width;
        for (int x = 0; x < blocks.size.width; x += blocks.to.across) {
          *chroma++ = subsample(
              *static_cast<const Op*>(erased), blocks.from, blocks.to, blocks.channel, x, y,
              [&](int u, int v) { return pixel_at(in, v * strip_width + u); },
              [&](int u, int v) { return out[v * strip_width + u]; });
        }
      }
    });
  }

 private:
  template <class Typed, class Erased>
  static Typed typed(const Erased& arrays, int first) {
    Typed result;
    for (std::size_t c = 0; c < result.size(); ++c)
      result[c] = static_cast<typename Typed::value_type>(arrays[c]) + first;
    return result;
  }

  static Pixel<Input, inputs> pixel_at(const Sources& in, Index i) {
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

  // Through a pointer, a member that the op reads on one branch would stop vectorising.
  using OwnOp = std::conditional_t<HasTables<Op>, const Op& __restrict, const Op>;

  // In whole vectors, so that the loop needs no second version for what is left over.
  static void compute_vectors(OwnOp op, Sources in, Results out, int count) {
    for (Index i = 0; i < count; i += vector_bytes) {
#pragma GCC ivdep  // NOLINT(clang-diagnostic-unknown-pragmas): the linter is not GCC
      for (int k = 0; k < vector_bytes; ++k) {
        const auto result = apply(op, pixel_at(in, i + k));
        for (int c = 0; c < outputs; ++c) out[c][i + k] = result[c];
      }
    }
  }
};

template <class T>
Conversion::Side side_of(const PlaneViews<T>& views, const Format& format, int channels) {
  Conversion::Side side{format, channels, sizeof(SampleOf<std::remove_const_t<T>>), {}};
  for (int p = 0; p < most_planes; ++p) {
    const View<T> plane = views.plane[p];
    side.planes[p] = {
        static_cast<std::byte*>(const_cast<void*>(static_cast<const void*>(plane.data))),
        plane.step};
  }
  return side;
}

template <class From, class To>
void convert_samples(const void* from, void* to, int count) {
  for (int i = 0; i < count; ++i)
    static_cast<To*>(to)[i] = static_cast<To>(static_cast<const From*>(from)[i]);
}

// None unless both sides are packed, and the op writes every channel.
template <class Sample, MovesChannels Op>
std::optional<PixelShuffle> shuffle_for(const Op& op, const Format& from, const Format& to) {
  constexpr int size = sizeof(Sample);
  const auto is_packed = [](const Format& format) {
    return format.planes == 1 && format.across() == 1 &&
           format.channels * size <= PixelShuffle::most_bytes;
  };
  if (!is_packed(from) || !is_packed(to) || to.channels != SignatureOf<Op>::outputs) return {};
  PixelShuffle::Bytes sources{}, filling{};
  for (int c = 0; c < to.channels; ++c) {
    const int source = op.source_of(c), first = to.samples[c].first * size;
    const Sample value = op.filling();
    std::memcpy(&filling[first], &value, size);
    for (int i = 0; i < size; ++i) {
      sources[first + i] = source < SignatureOf<Op>::inputs ? from.samples[source].first * size + i
                                                            : PixelShuffle::filled;
    }
  }
  return PixelShuffle(from.channels * size, to.channels * size, sources, filling);
}

template <class Op, class From, class To>
[[gnu::noinline]] void convert_frame(const Frame<Op, From, To>& frame, const Format& from,
                                     const Format& to, ConvertRow convert_row = nullptr) {
  using Loops = StripLoops<Op, SampleOf<From>, SampleOf<To>>;
  constexpr int outputs = SignatureOf<Op>::outputs;
  const auto alpha = frame.alpha.template as<SampleOf<To>>();
  Conversion conversion{
      .from = side_of(frame.from, from, SignatureOf<Op>::inputs),
      .to = side_of(frame.to, to, outputs),
      .size = frame.size,
      .chroma_size = frame.chroma_size,
      .op = &frame.op,
      .compute = Loops::compute,
      .subsample = nullptr,
      .convert_row = convert_row,
      .writes_early = MovesChannels<Op>,
      .writes_alpha = to.channels > outputs && (!to.keeps_alpha || frame.alpha.replaces_kept),
      .alpha = &alpha};
  if constexpr (requires { Op::chroma; }) conversion.subsample = Loops::subsample_chroma;
  if constexpr (!std::same_as<SampleOf<From>, SampleOf<To>> &&
                std::convertible_to<SampleOf<From>, SampleOf<To>>)
    conversion.convert_alpha = convert_samples<SampleOf<From>, SampleOf<To>>;
  std::optional<PixelShuffle> shuffle;
  if constexpr (MovesChannels<Op>) shuffle = shuffle_for<SampleOf<To>>(frame.op, from, to);
  if (shuffle) conversion.shuffle = &*shuffle;
  convert(conversion);
}

}  // namespace cpu

template <class Op, class From, class To>
void run_on_cpu(const Pixels<Op, From, To>& job) {
  cpu::ConvertRow convert_row = nullptr;
  if constexpr (cpu::ConvertsWords<Op, From, To>)
    convert_row = cpu::WordLoops<Op, From, To>::convert;
  cpu::convert_frame(job.frame, From::format, To::format, convert_row);
}

}  // namespace pixmill
