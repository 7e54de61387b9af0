#include "families/pointwise/elementwise.hpp"

namespace harness {
namespace {

Number first(const Operands& in) { return in[0]; }

bool fills_all(const Function& function) { return function.skeleton == std::string_view("map"); }

const bool added = add_reference("Set", elementwise<first>, fills_all);

}  // namespace
}  // namespace harness
