#include "families/pointwise/elementwise.hpp"
#include "families/pointwise/operands.hpp"

namespace harness {
namespace {

void draw_shift(Draft& draft) {
  choose_scene(draft);
  const auto bits = static_cast<int>(8 * size_of(output_of(draft.result).depth));
  Numbers counts(draft.result.parameter("aConstants").numbers);
  for (double& count : counts)
    count = draft.random.integer(0, draft.index % 4 == 3 ? 70 : bits - 1);
  draft.set("aConstants", counts);
  draw_operands(draft);
}

Number shifted_right(const Operands& in) {
  return std::floor(std::ldexp(in[0].real(), -static_cast<int>(in[1].real())));
}

const bool added = add_family("shift", {pointwise_cases, draw_shift}) &&
                   add_reference("RShiftC", elementwise<shifted_right>);

}  // namespace
}  // namespace harness
