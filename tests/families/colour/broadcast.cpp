// The video conversions that came after NPP 13.0, with references for those that NPP gets wrong.
#include <cmath>

#include "families/colour/colour_image.hpp"

namespace harness {
namespace {

using Triple = std::array<float, 3>;

// One side of a conversion. Channels are in the order R, G, B or Y, U, V.
class Side {
 public:
  Side(Case& call, bool written) : call_(call), name_(written ? "pDst" : "pSrc") {
    const std::string_view function = call.function->name;
    const std::size_t to = function.find("To");
    model_ = written ? function.substr(to) : function.substr(0, to);
    planes_ = std::max(1, call.parameter(name_).pointers);
  }

  bool is_rgb() const { return says("RGB") || says("BGR"); }
  int down() const { return is_rgb() || says("UYV") ? 1 : 2; }

  void draw(Draft& draft) const {
    const auto [width, height] = draft.roi;
    for (int plane = 0; plane < planes_; ++plane) {
      const bool is_chroma = plane > 0 && !is_rgb();
      int elements = is_chroma && planes_ == 3 ? width / 2 : width;
      if (says("UYVP")) elements = planes_ == 1 ? width * 5 / 2 : 2 * elements;
      Array& image = draft.add_image(name_, {elements, is_chroma ? (height + 1) / down() : height});
      for (std::size_t i = 0; image.depth == Depth::k16f && i < image.count(); ++i)
        image.set(i, draft.random.real(-0.1, 1.1));
    }
  }

  float scale() const { return static_cast<float>(1023 / full_scale()); }

  // As it is stored, so not yet scaled.
  float get(int x, int y, int c) const {
    const auto [array, index] = find(x, y, c);
    if (!says("UYVP")) return static_cast<float>((*array)[index]);
    int value = 0;
    for (int bit = 0; bit < 10; ++bit)
      value |= (std::to_integer<int>(array->bytes[(index + bit) / 8]) >> (index + bit) % 8 & 1)
               << bit;
    return static_cast<float>(value);
  }

  float level_of(float ten_bits) const {
    return ten_bits * static_cast<float>(full_scale() / 1023);
  }

  void set(int x, int y, int c, float level) const {
    const auto [array, index] = find(x, y, c);
    if (array->depth == Depth::k16f) return array->set(index, std::clamp(level, 0.0F, 1.0F));
    if (!says("UYVP")) return array->set(index, level + 0.5F);
    const auto sample = static_cast<int>(std::clamp(level + 0.5F, 0.0F, 1023.0F));
    for (int bit = 0; bit < (planes_ == 1 ? 10 : 16); ++bit) {
      std::byte& byte = array->bytes[(index + bit) / 8];
      const std::byte mask = std::byte{1} << (index + bit) % 8;
      byte = (sample >> bit & 1) != 0 ? byte | mask : byte & ~mask;
    }
  }

 private:
  bool says(const char* word) const { return model_.find(word) != std::string_view::npos; }

  double full_scale() const {
    if (says("UYVP")) return 1023;
    const Depth depth = call_.parameter(name_).depth;
    return depth == Depth::k8u ? 1023 / 4.0 : depth == Depth::k16u ? 65535 : 1;
  }

  // The index of an element or, in UYVP, of a bit.
  std::pair<Array*, std::size_t> find(int x, int y, int c) const {
    Array& array = call_.arguments.at(name_)[std::min(c, planes_ - 1)];
    if (is_rgb()) return {&array, array.index(x, y, planes_ > 1 ? 0 : says("BGR") ? 2 - c : c)};
    const int sample = planes_ == 1   ? (c == 0 ? 2 * x + 1 : x / 2 * 4 + 2 * (c - 1))
                       : c == 0       ? x
                       : planes_ == 2 ? x / 2 * 2 + c - 1
                                      : x / 2;
    const std::size_t row = array.index(0, c == 0 ? y : y / down());
    if (!says("UYVP")) return {&array, row + sample};
    return {&array, 8 * row + std::size_t{1} * sample * (planes_ == 1 ? 10 : 16)};
  }

  Case& call_;
  const char* name_;
  std::string_view model_;
  int planes_;
};

void draw_broadcast(Draft& draft) {
  choose_roi(draft);
  const Side from(draft.result, false);
  const Side to(draft.result, true);
  draft.roi.width += draft.roi.width % 2;
  if (!name_has(draft.result, "_601_"))
    draft.roi.height += draft.roi.height % std::max(from.down(), to.down());
  from.draw(draft);
  to.draw(draft);
  for (const Parameter& parameter : draft.result.function->parameters) {
    const std::string name = parameter.name;
    if (name == "oSrcOffset") draft.set(name, {0, 0});
    if (name == "nAlphaValue") draft.set(name, {draft.random.real(0, 1)});
    if (name == "eColorSpace")
      draft.choose(name, {{NPP_BT709HDTV}, {NPP_BT601JPEG}, {NPP_BT2020HDTV}});
  }
}

using Matrix = std::array<Triple, 3>;

// For BT.601, BT.709 and BT.2020.
constexpr Matrix to_rgb[] = {{{{1, 0, 1.13983}, {1, -0.39465, -0.5806}, {1, 2.03211, 0}}},
                             {{{1, 0, 1.5748}, {1, -0.187324, -0.468124}, {1, 1.8556, 0}}},
                             {{{1, 0, 1.4746}, {1, -0.1645531, -0.5713531}, {1, 1.8814, 0}}}};
constexpr Matrix to_yuv[] = {
    {{{0.299, 0.587, 0.114}, {-0.14713, -0.28886, 0.436}, {0.615, -0.51499, -0.10001}}},
    {{{0.2126, 0.7152, 0.0722}, {-0.114572, -0.385428, 0.5}, {0.5, -0.454153, -0.045847}}},
    {{{0.2627, 0.678, 0.0593}, {-0.1396, -0.3604, 0.5}, {0.5, -0.4598, -0.0402}}}};

int standard_of(const Case& call) {
  return call.has("eColorSpace") ? static_cast<int>(call["eColorSpace"][0]) - NPP_BT601JPEG : 2;
}

void decode(Case& call) {
  const Side from(call, false);
  const Side to(call, true);
  const char* alpha = call.has("nAlpha") ? "nAlpha" : "nAlphaValue";
  for (int y = 0; y < call.roi().height; ++y) {
    for (int x = 0; x < call.roi().width; ++x) {
      const float luma = from.get(x, y, 0) * from.scale();
      const auto chroma = [&](int c) { return std::fma(from.get(x, y, c), from.scale(), -512.0F); };
      for (int c = 0; c < 3; ++c) {
        const Triple row = to_rgb[standard_of(call)][c];
        to.set(x, y, c,
               to.level_of(std::fma(row[1], chroma(1), std::fma(row[2], chroma(2), luma))));
      }
      if (call.has(alpha)) call["pDst"].set(call["pDst"].index(x, y, 3), call[alpha][0]);
    }
  }
}

void encode(Case& call) {
  const Side from(call, false);
  const Side to(call, true);
  const auto level = [&](int x, int y, int c) {
    float sum = c == 0 ? 0 : 512;
    for (const int k : {2, 1, 0})
      sum = std::fma(to_yuv[standard_of(call)][c][k], from.get(x, y, k) * from.scale(), sum);
    return name_has(call, "C3P3R") ? std::clamp(sum, -0.5F, 1022.5F) : to.level_of(sum);
  };
  for (int y = 0; y < call.roi().height; ++y) {
    for (int x = 0; x < call.roi().width; ++x) {
      to.set(x, y, 0, level(x, y, 0));
      if (x % 2 != 0 || y % to.down() != 0) continue;
      for (const int c : {1, 2}) to.set(x, y, c, (level(x, y, c) + level(x + 1, y, c)) / 2);
    }
  }
}

const bool added = add_family("broadcast", {colour_cases, draw_broadcast}) &&
                   add_reference("Video420ToRGB", decode) && add_reference("UYVYToRGB", decode) &&
                   add_reference("RGBToNV12", encode) && add_reference("RGBToUYVY", encode);

}  // namespace
}  // namespace harness
