// Cases for an op that has a footprint and names no family.
#include "families/windows.hpp"

#include <cctype>
#include <cmath>
#include <stdexcept>

namespace harness {
namespace {

// A number in the spec, or the argument that it names.
Numbers value_of(const Case& call, const std::string& word) {
  if (std::isdigit(word[0]) != 0) return {std::stod(word)};
  Numbers numbers;
  for (std::size_t i = 0; i < call[word].count(); ++i) numbers.push_back(call[word][i]);
  return numbers;
}

int side_of(const Case& call, const std::string& word) {
  const auto value = static_cast<int>(value_of(call, word)[0]);
  if (!call.has(word) || !call.parameter(word).is_mask_size) return value;
  if (value >= NPP_MASK_SIZE_7_X_7) return value / 50 - 1;
  return value == NPP_MASK_SIZE_3_X_3 ? 3 : 5;
}

Reach reach_of(const Case& call, const Term& term) {
  const std::string_view rule = term.rule;
  const auto all_round = [](int reach) { return Reach{reach, reach, reach, reach}; };
  if (rule == "square") return all_round(side_of(call, term.first) / 2);
  const Numbers first = value_of(call, term.first);
  const Numbers second = value_of(call, term.second);
  if (rule == "spaced") return all_round(static_cast<int>(first[0] * second[0]));
  if (rule == "bell") return all_round(static_cast<int>(std::ceil(first[0] + 8 * second[0])));
  const auto before = [&](std::size_t axis) { return static_cast<int>(second[axis]); };
  const auto after = [&](std::size_t axis) {
    return static_cast<int>(first[axis]) - 1 - before(axis);
  };
  Reach reach{};
  if (rule.starts_with("row")) {
    reach = {.left = before(0), .top = 0, .right = after(0), .bottom = 0};
  } else if (rule.starts_with("column")) {
    reach = {.left = 0, .top = before(0), .right = 0, .bottom = after(0)};
  } else {
    reach = {.left = before(0), .top = before(1), .right = after(0), .bottom = after(1)};
  }
  if (!rule.ends_with("mask")) return reach;
  return {.left = reach.right, .top = reach.bottom, .right = reach.left, .bottom = reach.top};
}

Reach reach_of(const Case& call) {
  Reach sum{};
  for (const Term& term : call.function->footprint) {
    const Reach more = reach_of(call, term);
    sum = {.left = sum.left + more.left,
           .top = sum.top + more.top,
           .right = sum.right + more.right,
           .bottom = sum.bottom + more.bottom};
  }
  return sum;
}

void draw(Draft& draft) {
  for (const Term& term : draft.result.function->footprint) {
    for (const std::string word : {term.first, term.second}) {
      if (word.empty() || std::isdigit(word[0]) != 0 || draft.result.has(word)) continue;
      if (draft.result.parameter(word).tries.empty())
        throw std::invalid_argument(word + " is part of a footprint, so its spec needs `try`");
      draft.draw_if_taken(word);
    }
  }
  draw_windowed_source(draft, reach_of(draft.result));
}

// An example of a window op gives a whole image, whose edge repeats unless it says otherwise.
void surround(Case& call) {
  if (call.function->skeleton != std::string_view("window")) return;
  const Array image = call["pSrc"];
  const auto imply = [&](const char* name, const Numbers& numbers) {
    call.arguments.try_emplace(name, std::vector{Array(call.parameter(name).depth, numbers)});
  };
  if (std::ranges::count(call.function->parameters, std::string_view("oSrcSize"),
                         &Parameter::name) > 0) {
    imply("oSrcSize", {1.0 * image.size.width, 1.0 * image.size.height});
    imply("oSrcOffset", {0, 0});
    return imply("eBorderType", {NPP_BORDER_REPLICATE});
  }
  const int reach = reach_of(call).left;
  const auto [width, height] = image.size;
  Array padded(image.depth, {width + 2 * reach, height + 2 * reach}, image.channels);
  std::size_t i = 0;
  for (int y = -reach; y < height + reach; ++y) {
    for (int x = -reach; x < width + reach; ++x) {
      for (int c = 0; c < image.channels; ++c)
        padded.set(i++, image.at(std::clamp(x, 0, width - 1), std::clamp(y, 0, height - 1), c));
    }
  }
  padded.origin = {reach, reach};
  call["pSrc"] = padded;
}

const bool added = add_family("footprint", {default_cases, draw, surround});

}  // namespace
}  // namespace harness
