#include "harness/case.hpp"

#include <algorithm>
#include <stdexcept>

namespace harness {

const Parameter& Case::parameter(std::string_view name) const {
  for (const Parameter& parameter : function->parameters) {
    if (parameter.name == name) return parameter;
  }
  throw std::invalid_argument(std::string(function->name) + " has no " + std::string(name));
}

NppiSize Case::roi() const {
  for (const Parameter& image : function->parameters) {
    if (image.is_image() && image.is_signal) return (*this)[image.name].size;
  }
  return pair<NppiSize>(find_parameter(*function, Role::roi)->name);
}

bool Case::waits_for_stream() const {
  return std::ranges::any_of(function->parameters, [&](const Parameter& parameter) {
    return parameter.role == Role::output && !arguments.at(parameter.name).empty();
  });
}

Tolerance Case::tolerance_beside_npp() const {
  // NPP refuses other borders.
  if (!function->has_peer() || traits.contains("other border"))
    return {.compared = false, .called = false};
  Tolerance widest = function->tolerance;
  for (const auto& [when, tolerance] : function->differences) {
    if (when.empty() ||
        std::any_of(when.begin(), when.end(), [&](auto trait) { return traits.contains(trait); })) {
      widest = {
          std::max(widest.units, tolerance.units), std::max(widest.relative, tolerance.relative),
          std::max(widest.ulps, tolerance.ulps),   std::max(widest.share, tolerance.share),
          std::max(widest.mean, tolerance.mean),   widest.compared && tolerance.compared,
          widest.called && tolerance.called};
    }
  }
  return widest;
}

const Parameter* find_parameter(const Function& function, Role role) {
  for (const Parameter& parameter : function.parameters) {
    if (parameter.role == role) return &parameter;
  }
  return nullptr;
}

const Function* find_function(std::string_view name) {
  for (const Function& function : catalogue()) {
    if (function.name == name) return &function;
  }
  return nullptr;
}

}  // namespace harness
