#include "families/pixels.hpp"

namespace harness {
namespace {

void swap_channels(Case& call) {
  const Array in = input_of(call);
  const Array before = call[output_of(call).name];
  const Array& order = call["aDstOrder"];
  write_pixels(call, [&](int x, int y, int c) {
    const auto from = static_cast<int>(order[c]);
    if (from < in.channels) return in.at(x, y, from);
    return from == 3 ? call["nValue"][0] : before.at(x, y, c);
  });
}

const bool added = add_reference("SwapChannels", swap_channels, is_ours);

}  // namespace
}  // namespace harness
