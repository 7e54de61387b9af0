#include "families/pointwise/elementwise.hpp"

namespace harness {
namespace {

Number absolute(const Operands& in) { return in[0].real() < 0 ? -in[0] : in[0]; }

const bool added = add_reference("Abs", elementwise<absolute>);

}  // namespace
}  // namespace harness
