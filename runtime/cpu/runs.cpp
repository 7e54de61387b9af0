#include "cpu/runs.hpp"

namespace pixmill::cpu {
namespace {

// Two bytes are weighed as one number, and the second's share is taken out at the end. Widening
// each byte would cost a shuffle, of which a CPU does fewer.
template <int Count, bool IsFirst>
void weigh_pairs(Npp16s* __restrict out, Index begin, Index end, const Npp8u* const* runs,
                 const Npp16s* weights) {
  using Pair [[gnu::may_alias, gnu::aligned(1)]] = Npp16u;
  const Pair* pairs[Count];
  Npp16u factors[Count];
  for (int i = 0; i < Count; ++i)
    pairs[i] = reinterpret_cast<const Pair*>(runs[i]), factors[i] = weights[i];
  for (Index x = begin; x < end; ++x) {
    Npp16u both = 0, second = 0;
    for (int i = 0; i < Count; ++i) {
      both += Npp32u{factors[i]} * pairs[i][x];
      second += Npp32u{factors[i]} * (pairs[i][x] >> 8);
    }
    out[2 * x] = static_cast<Npp16s>((IsFirst ? 0 : out[2 * x]) + both - (second << 8));
    out[2 * x + 1] = static_cast<Npp16s>((IsFirst ? 0 : out[2 * x + 1]) + second);
  }
}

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
  if (count == 0) std::ranges::fill(out, 0);
  overlapped(static_cast<int>(out.size() / 2), 512, [&](int begin, int end) {
    in_passes<6, 3, 1>(count, [&]<int Count>(int first) {
      if (first == 0)
        weigh_pairs<Count, true>(out.data(), begin, end, runs.data(), weights.data());
      else
        weigh_pairs<Count, false>(out.data(), begin, end, &runs[first], &weights[first]);
    });
  });
  if (out.size() % 2 == 0) return;
  int last = 0;
  for (int i = 0; i < count; ++i) last += weights[i] * runs[i][out.size() - 1];
  out.back() = static_cast<Npp16s>(last);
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
