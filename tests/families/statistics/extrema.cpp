// Naive extremes and their places, of images and signals.
#include <algorithm>
#include <cmath>
#include <optional>

#include "families/statistics/reductions.hpp"

namespace harness {
namespace {

struct Extreme {
  long double value;
  NppiPoint at;
};

// `sign` is 1 for the greatest, and -1 for the least.
Extreme find_extreme(const Case& call, const Samples& samples, int sign) {
  const Depth depth = first_source(call).depth;
  const bool by_size = op_has(call, "Abs");
  const bool orders_zeros = !op_has(call, "Indx");
  std::optional<Extreme> best;
  for (const Sample& sample : samples) {
    long double value = sample.a.real();
    if (by_size) value = std::min<long double>(std::abs(value), highest(depth));
    if (std::isnan(value)) continue;
    if (!best || sign * value > sign * best->value ||
        (orders_zeros && value == best->value && !std::signbit(sign * value))) {
      best = {value, sample.at};
    }
  }
  return best.value_or(Extreme{sign > 0 ? lowest(depth) : highest(depth), {-1, -1}});
}

void extremes(Case& call) {
  for (std::size_t c = 0; const Samples& samples : samples_by_channel(call)) {
    const Extreme least = find_extreme(call, samples, -1);
    const Extreme greatest = find_extreme(call, samples, 1);
    for (const Parameter& parameter : call.function->parameters) {
      if (parameter.role != Role::result) continue;
      const std::string name = parameter.name;
      const bool is_least = name.find("Min") == 1 || !op_has(call, "Max");
      const auto& [value, at] = is_least ? least : greatest;
      Array& result = call[name];
      if (name.ends_with("Index")) {
        result.set(0, at.x);
        result.set(1, at.y);
      } else if (name.find("Ind") != std::string::npos) {
        result.set(c, name.ends_with("Y") ? at.y : at.x);
      } else {
        result.set_exact(c, value);
      }
    }
    ++c;
  }
}

bool add_all() {
  for (const std::string op :
       {"Min", "Max", "MinMax", "SignalMin", "SignalMax", "SignalMinMax", "MinAbs", "MaxAbs"}) {
    add_reference(op, extremes);
    add_reference(op + "Indx", extremes);
  }
  return true;
}

const bool added = add_all();

}  // namespace
}  // namespace harness
