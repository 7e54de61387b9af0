#include "cpu/runs.hpp"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace pixmill::cpu {
namespace {

#ifdef __x86_64__
constexpr int weighed_together = 32;

[[gnu::target("avx2")]] __m256i load(const void* from) {
  return _mm256_loadu_si256(static_cast<const __m256i*>(from));
}

// One instruction weighs and adds the bytes of two runs, which GCC does not find by itself.
template <int Count>
[[gnu::target("avx2")]] void weigh_in_pairs(Npp16s* out, Index begin, Index end,
                                            const Npp8u* const* runs, const Npp16s* weights,
                                            bool is_first) {
  constexpr int pairs = divide_up(Count, 2);
  const Npp8u* from[2 * pairs];
  __m256i factors[pairs];
  for (int i = 0; i < 2 * pairs; ++i) from[i] = runs[lesser(i, Count - 1)];
  for (int i = 0; i < Count; i += 2) {
    const int second = i + 1 < Count ? weights[i + 1] : 0;
    factors[i / 2] = _mm256_set1_epi16(static_cast<Npp16s>((weights[i] & 255) + second * 256));
  }
  for (Index x = begin; x < end; x += weighed_together) {
    // Each half of a vector unpacks by itself, so its sums lie 16 from the other half's.
    const auto eight = [to = out + x](int nth) { return reinterpret_cast<__m128i*>(to) + nth; };
    __m256i low = is_first ? _mm256_setzero_si256() : _mm256_loadu2_m128i(eight(2), eight(0));
    __m256i high = is_first ? low : _mm256_loadu2_m128i(eight(3), eight(1));
    for (int i = 0; i < pairs; ++i) {
      const __m256i a = load(from[2 * i] + x);
      const __m256i b = load(from[2 * i + 1] + x);
      low = _mm256_add_epi16(low, _mm256_maddubs_epi16(_mm256_unpacklo_epi8(a, b), factors[i]));
      high = _mm256_add_epi16(high, _mm256_maddubs_epi16(_mm256_unpackhi_epi8(a, b), factors[i]));
    }
    _mm256_storeu2_m128i(eight(2), eight(0), low);
    _mm256_storeu2_m128i(eight(3), eight(1), high);
  }
}
#endif

}  // namespace

template <class T>
void add_runs(Run<T>& out, const Runs<T>& runs) {
  fold_runs(out, runs, T{}, [](T sum, T value, int /*i*/) -> T { return sum + value; });
}

template <class T>
void weigh_runs(Run<T>& out, const Runs<T>& runs, const std::vector<T>& weights) {
  fold_runs(out, runs, T{}, [weights = weights.data()](T sum, T value, int i) {
    return multiply_add<T>(value, weights[i], sum);
  });
}

void weigh_runs(std::span<Npp16s> out, const Runs<Npp8u>& runs,
                const std::vector<Npp16s>& weights) {
  const int count = static_cast<int>(runs.size());
  std::size_t done = 0;
#ifdef __x86_64__
  if (count > 0 && available_vectors() != Vectors::baseline) {
    done = out.size() / weighed_together * weighed_together;
    overlapped(static_cast<int>(done), 512, [&](int begin, int end) {
      in_passes<10, 6, 4, 2, 1>(count, [&]<int Count>(int first) {
        weigh_in_pairs<Count>(out.data(), begin, end, &runs[first], &weights[first], first == 0);
      });
    });
  }
#endif
  const std::span rest = out.subspan(done);
  std::ranges::fill(rest, 0);
  for (int i = 0; i < count; ++i) {
    const Npp8u* const run = runs[i] + done;
    const Npp16s weight = weights[i];
    for (std::size_t x = 0; x < rest.size(); ++x)
      rest[x] = static_cast<Npp16s>(rest[x] + weight * run[x]);
  }
}

template void add_runs(Run<Npp16u>&, const Runs<Npp16u>&);
template void add_runs(Run<int>&, const Runs<int>&);
template void add_runs(Run<Npp64s>&, const Runs<Npp64s>&);
template void add_runs(Run<float>&, const Runs<float>&);
template void weigh_runs(Run<int>&, const Runs<int>&, const std::vector<int>&);
template void weigh_runs(Run<Npp64s>&, const Runs<Npp64s>&, const std::vector<Npp64s>&);
template void weigh_runs(Run<float>&, const Runs<float>&, const std::vector<float>&);
template void weigh_runs(Run<double>&, const Runs<double>&, const std::vector<double>&);

}  // namespace pixmill::cpu
