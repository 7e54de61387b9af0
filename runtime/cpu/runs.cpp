#include "cpu/runs.hpp"

namespace pixmill::cpu {

template <class T>
void add_runs(Run<T>& out, const Runs<T>& runs) {
  fold_runs(out, runs, T{}, [](T sum, T value, int /*i*/) -> T { return sum + value; });
}

template <class T, class Value>
void weigh_runs(Run<T>& out, const Runs<Value>& runs, const std::vector<T>& weights) {
  fold_runs(out, runs, T{}, [weights = weights.data()](T sum, Value value, int i) {
    return multiply_add<T>(value, weights[i], sum);
  });
}

template void add_runs(Run<Npp16u>&, const Runs<Npp16u>&);
template void add_runs(Run<int>&, const Runs<int>&);
template void add_runs(Run<Npp64s>&, const Runs<Npp64s>&);
template void add_runs(Run<float>&, const Runs<float>&);
template void weigh_runs(Run<Npp16s>&, const Runs<Npp8u>&, const std::vector<Npp16s>&);
template void weigh_runs(Run<int>&, const Runs<int>&, const std::vector<int>&);
template void weigh_runs(Run<Npp64s>&, const Runs<Npp64s>&, const std::vector<Npp64s>&);
template void weigh_runs(Run<float>&, const Runs<float>&, const std::vector<float>&);
template void weigh_runs(Run<double>&, const Runs<double>&, const std::vector<double>&);

}  // namespace pixmill::cpu
