// The commonest conversions of bytes need no arrays on the CPU. Four pixels are a few whole words
// of each plane, which shifts part and join within the lanes of a vector.
#pragma once

#include "cpu/vectors.hpp"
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
  static constexpr int outputs = SignatureOf<Op>::outputs;

 public:
  static void convert(const void* op, const PlaneRows& rows, int count) {
    vectorised<true>(count, [=](int /*begin*/, int end) {
      convert_vectors(*static_cast<const Op*>(op), rows, end);
    });
  }

 private:
  static void convert_vectors(const Op op, const PlaneRows rows, int count) {
    for (Index first = 0; first < count / pixels; first += vector_bytes / pixels) {
#pragma GCC ivdep  // NOLINT(clang-diagnostic-unknown-pragmas): the linter is not GCC
      for (int k = 0; k < vector_bytes / pixels; ++k) convert_four(op, rows, first + k);
    }
  }

  static void convert_four(const Op& op, const PlaneRows& rows, Index four) {
    Npp32u words[outputs]{};
    [&]<int... X>(std::integer_sequence<int, X...>) {
      (put<X>(op({get<X, 0>(rows, four), get<X, 1>(rows, four), get<X, 2>(rows, four)}), words),
       ...);
    }(std::make_integer_sequence<int, pixels>{});
    for (int i = 0; i < outputs; ++i) static_cast<Word*>(rows.to)[four * outputs + i] = words[i];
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
  static void put(Pixel<Npp8u, outputs> result, Npp32u* words) {
    for (int c = 0; c < outputs; ++c) {
      const Index at = To::format.samples[c].element_at(X);
      words[at / 4] |= Npp32u{result[c]} << at % 4 * 8;
    }
  }
};

}  // namespace pixmill::cpu
