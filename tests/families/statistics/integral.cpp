#include "families/statistics/integral.hpp"

namespace harness {
namespace {

void draw_integral(Draft& draft) {
  for (const Parameter& parameter : draft.result.function->parameters) {
    if (parameter.role == Role::destination) {
      draft.add_image(parameter.name, {draft.roi.width + 1, draft.roi.height + 1});
    }
  }
}

void integral(Case& call) {
  write_table(call["pDst"], call["pSrc"], 1, call["nVal"][0]);
  if (call.has("pSqr")) write_table(call["pSqr"], call["pSrc"], 2, call["nValSqr"][0]);
}

const bool added =
    add_family("integral", {default_cases, draw_integral}) &&
    add_references({"Integral", "SqrIntegral", "WideIntegral", "WideSqrIntegral"}, integral);

}  // namespace
}  // namespace harness
