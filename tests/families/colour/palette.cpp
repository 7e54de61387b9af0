#include "families/colour/colour_image.hpp"

namespace harness {
namespace {

void draw_palette(Draft& draft) {
  choose_roi(draft);
  const bool is_byte = draft.result.parameter("pSrc").depth == Depth::k8u;
  const auto bits = static_cast<int>(
      draft.choose("nBitSize", {{8}, {1}, {is_byte ? 5. : 16.}, {is_byte ? 7. : 10.}})[0]);
  const Parameter& tables = *find_parameter(*draft.result.function, Role::table);
  const int entry = tables.pointers == 0 ? draft.result.parameter("pDst").channels : 1;
  for (int c = 0; c < std::max(1, tables.pointers); ++c) {
    Numbers table(std::size_t{1} * entry << bits);
    for (double& value : table) value = draft.random.real(0, highest(tables.depth) + 1);
    draft.add_table(tables.name, table);
  }
  if (tables.pointers == 4 && draft.index % 2 == 1) {
    draft.result.arguments[tables.name][3] = draft.result.arguments[tables.name][2];
  } else {
    draft.result.traits.insert("distinct tables");
  }
}

void look_up(Case& call) {
  const Array& in = call["pSrc"];
  const std::vector<Array>& tables = call.arguments.at(call.has("pTable") ? "pTable" : "pTables");
  const int entries = 1 << static_cast<int>(call["nBitSize"][0]);
  const int stride = in.channels == 1 ? call["pDst"].channels : 0;
  write_pixels(call, [&](int x, int y, int c) {
    const auto index = static_cast<std::size_t>(in.at(x, y, stride > 0 ? 0 : c)) % entries;
    return stride > 0 ? tables[0][index * stride + c] : tables[c][index];
  });
}

// Red and blue trade places. Tables of bytes are in the source's order.
void look_up_and_swap(Case& call) {
  const Array& in = call["pSrc"];
  const std::vector<Array>& tables = call.arguments.at("pTables");
  const int entries = 1 << static_cast<int>(call["nBitSize"][0]);
  write_pixels(call, [&](int x, int y, int c) {
    return tables[in.depth == Depth::k8u ? 2 - c : c]
                 [static_cast<std::size_t>(in.at(x, y, 2 - c)) % entries];
  });
  const double alpha = call["nAlphaValue"][0];
  if (alpha < 0 || alpha > highest(in.depth)) return;
  for (std::size_t i = 3; i < call["pDst"].count(); i += 4) call["pDst"].set(i, alpha);
}

const bool added = add_family("palette", {colour_cases, draw_palette}) &&
                   add_reference("LUTPalette", look_up) &&
                   add_reference("LUTPaletteSwap", look_up_and_swap, is_ours);

}  // namespace
}  // namespace harness
