// Naive sums, means and deviations, of images and signals.
#include "families/statistics/totals.hpp"

namespace harness {
namespace {

Exact sum_of(const Samples& samples) {
  Exact sum = 0;
  for (const Sample& sample : samples) sum += sample.a;
  return sum;
}

Exact mean_of(const Samples& samples) {
  return sum_of(samples) / std::max<long double>(samples.size(), 1);
}

void sum(Case& call) { for_channels(call, sum_of); }
void mean(Case& call) { for_channels(call, mean_of); }

void sum_of_logarithms(Case& call) {
  for_channels(call, [](const Samples& samples) {
    long double sum = 0;
    for (const Sample& sample : samples) sum += std::log(sample.a.real());
    return sum;
  });
}

void deviation(Case& call) {
  const Samples samples = pooled_samples(call);
  const bool is_whole = call.has("nScaleFactor");
  const long double mean = mean_of(samples).real();
  long double spread = 0;
  for (const Sample& sample : samples) {
    const long double distance = sample.a.real() - (is_whole ? std::rint(mean) : mean);
    spread += distance * distance;
  }
  const std::size_t count = samples.size() - (first_source(call).is_signal ? 1 : 0);
  const long double root = std::sqrt(spread / std::max<long double>(count, 1));
  const bool has_mean = call.has("pMean");
  if (has_mean) store(call, 0, 0, mean);
  store(call, has_mean ? 1 : 0, 0, is_whole ? std::floor(root) : root);
}

const bool added = add_references({"Sum", "SignalSum"}, sum) &&
                   add_references({"Mean", "SignalMean"}, mean) &&
                   add_references({"Mean_StdDev", "SignalMeanStdDev", "SignalStdDev"}, deviation) &&
                   add_reference("SumLn", sum_of_logarithms);

}  // namespace
}  // namespace harness
