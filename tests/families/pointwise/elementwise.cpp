#include "families/pointwise/elementwise.hpp"

#include <algorithm>
#include <cfloat>

namespace harness {
namespace {

std::vector<const Parameter*> operands_of(const Function& function) {
  std::vector<const Parameter*> operands;
  for (const Role role : {Role::source, Role::in_place, Role::table, Role::value}) {
    for (const Parameter& parameter : function.parameters) {
      if (parameter.role == role && parameter.tries.empty()) operands.push_back(&parameter);
    }
  }
  return operands;
}

}  // namespace

void write_elements(Case& call, const std::function<Estimate(const Operands&)>& formula,
                    NppRoundMode mode) {
  const Parameter& output = output_of(call);
  Array& out = call[output.name];
  const std::size_t parts = output.is_complex ? 2 : 1;
  const std::size_t channels = out.channels / parts;
  const long double factor = std::ldexp(1.0L, -scale_factor(call));
  const bool is_whole = !is_float(out.depth);
  const auto finished = [&](long double value) {
    return is_whole ? rounded(value * factor, mode) : value * factor;
  };
  std::vector<std::pair<const Parameter*, const Array*>> operands;
  for (const Parameter* p : operands_of(*call.function)) operands.emplace_back(p, &call[p->name]);

  for (std::size_t i = 0, count = out.count() / parts; i < count; ++i) {
    if (output.keeps_alpha && i % channels == 3) continue;
    Operands in{};
    for (std::size_t k = 0; k < operands.size(); ++k) {
      const auto [parameter, array] = operands[k];
      const std::size_t at = parameter->is_image() ? i : i % channels;
      in.at(k) = parameter->is_complex ? Number(array->exact(2 * at), array->exact(2 * at + 1))
                                       : array->exact(at);
    }
    const auto [value, error] = formula(in);
    for (std::size_t part = 0; part < parts; ++part) {
      const auto of = [part](Number number) { return part == 0 ? number.real() : number.imag(); };
      if (error) {
        const auto [low, high] = within(of(value), of(*error));
        out.allow(i * parts + part, {finished(low), finished(high)});
      } else {
        out.set_exact(i * parts + part, finished(of(value)));
      }
    }
  }
}

long double rounded(long double value, NppRoundMode mode) {
  if (mode == NPP_RND_ZERO) return std::trunc(value);
  return mode == NPP_RND_NEAR ? std::rint(value) : std::round(value);
}

int scale_factor(const Case& call) {
  return call.has("nScaleFactor") ? static_cast<int>(call["nScaleFactor"][0]) : 0;
}

Precision::Precision(const Case& call) {
  const Depth depth = output_of(call).depth;
  is_double_ = size_of(depth) >= (is_float(depth) ? 8 : 4);
}

long double Precision::operator()(long double value) const {
  return is_double_ ? static_cast<double>(value) : static_cast<float>(value);
}

long double Precision::least_normal() const { return is_double_ ? DBL_MIN : FLT_MIN; }
long double Precision::greatest() const { return is_double_ ? DBL_MAX : FLT_MAX; }

long double Precision::last_places(long double size) const {
  return 4 * (is_double_ ? DBL_EPSILON : FLT_EPSILON) * std::max(std::abs(size), least_normal());
}

bool on_integers(const Function& function) {
  return std::ranges::none_of(function.parameters,
                              [](const Parameter& p) { return is_float(p.depth); });
}

}  // namespace harness
