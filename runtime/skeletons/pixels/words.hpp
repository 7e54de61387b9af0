// The commonest conversions of bytes need no arrays on the CPU. Four pixels are a few whole words
// of each plane, which shifts part and join within the lanes of a vector.
#pragma once

#include "cpu/prefetch.hpp"
#include "skeletons/pixels/strip.hpp"

namespace pixmill::cpu {

// From packed triples or from luma and chroma pairs, to packed triples or one channel. Each pair of
// formats has loops of its own, so more would lengthen the build.
template <class Op, class From, class To>
concept ConvertsWords =
    std::same_as<typename From::Element, Npp8u> && std::same_as<typename To::Element, Npp8u> &&
    std::same_as<typename SignatureOf<Op>::Input, float> &&
    std::same_as<typename SignatureOf<Op>::Output, Npp8u> && !HasTables<Op> &&
    From::format.channels == 3 && SignatureOf<Op>::inputs == 3 &&
    From::format.planes == From::format.across() && To::format.planes == 1 &&
    To::format.channels == SignatureOf<Op>::outputs &&
    To::format.samples[0].stride == SignatureOf<Op>::outputs;

template <class Op, class From, class To>
class WordLoops {
  using Word [[gnu::may_alias, gnu::aligned(1)]] = Npp32u;
  static constexpr int pixels = sizeof(Word);
  static constexpr int line = vector_bytes / sizeof(Word);  // of the cache, in words
  static constexpr int outputs = SignatureOf<Op>::outputs;

 public:
  static void convert(const void* op, const PlaneRows& rows, int count) {
    vectorised<true>(count, [=](int /*begin*/, int end) {
      convert_vectors(*static_cast<const Op*>(op), rows, end);
    });
  }

 private:
  static void convert_vectors(const Op op, const PlaneRows rows, int count) {
    constexpr int inputs = From::format.samples[0].stride;
    for (Index first = 0; first < count / pixels; first += line) {
      for (int i = 0; i < inputs; ++i)
        prefetch_beyond(static_cast<const Word*>(rows.from[0]) + first * inputs + i * line);
      Npp32u words[outputs][line];
      for (int k = 0; k < line; ++k) {
        const auto four = convert_four(op, rows, first + k);
        for (int i = 0; i < outputs; ++i) words[i][k] = four[i];
      }
      // In the loop above, or unrolled, GCC 12 would store the words one at a time.
      Word* out = static_cast<Word*>(rows.to) + first * outputs;
#pragma GCC unroll 1
      for (int k = 0; k < line; ++k) {
        for (int i = 0; i < outputs; ++i) out[k * outputs + i] = words[i][k];
      }
    }
  }

  static Pixel<Npp32u, outputs> convert_four(const Op& op, const PlaneRows& rows, Index four) {
    Pixel<Npp32u, outputs> words{};
    [&]<int... X>(std::integer_sequence<int, X...>) {
      (put<X>(op({get<X, 0>(rows, four), get<X, 1>(rows, four), get<X, 2>(rows, four)}), words),
       ...);
    }(std::make_integer_sequence<int, pixels>{});
    return words;
  }

  template <int X, int Channel>
  static float get(const PlaneRows& rows, Index four) {
    constexpr Samples samples = From::format.samples[Channel];
    constexpr Index at = samples.element_at(X);
    const Word* words = static_cast<const Word*>(rows.from[samples.plane]);
    const Npp32u word = words[four * (samples.stride / samples.across) + at / 4];
    return static_cast<int>(word >> at % 4 * 8 & 255);
  }

  template <int X>
  static void put(Pixel<Npp8u, outputs> result, Pixel<Npp32u, outputs>& words) {
    for (int c = 0; c < outputs; ++c) {
      const Index at = To::format.samples[c].element_at(X);
      words[at / 4] |= Npp32u{result[c]} << at % 4 * 8;
    }
  }
};

}  // namespace pixmill::cpu
