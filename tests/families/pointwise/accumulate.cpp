#include "families/pointwise/elementwise.hpp"

namespace harness {
namespace {

Number product_added(const Operands& in) { return in[0] * in[1] + in[2]; }

const bool added = add_reference("AddProduct", elementwise<product_added>, on_integers);

}  // namespace
}  // namespace harness
