#include "families/pixels.hpp"

namespace harness {
namespace {

void copy_to_planes(Case& call) {
  const Array& source = call["pSrc"];
  for (std::size_t c = 0; Array& plane : call.arguments.at("pDst")) {
    for (std::size_t i = 0; i < plane.count(); ++i) plane.set(i, source[i * source.channels + c]);
    ++c;
  }
}

bool makes_planes(const Function& function) {
  return is_ours(function) && name_has(function, "_C3P3R");
}

const bool added = add_reference("Copy", copy_to_planes, makes_planes);

}  // namespace
}  // namespace harness
