#include "harness/draft.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>
#include <stdexcept>

namespace harness {
namespace {

// Around the widths of packs, warps and tiles. 17 of them, so that they meet every other cycle.
constexpr NppiSize sizes[] = {{37, 11}, {1, 1},   {64, 33}, {15, 4},  {129, 35}, {3, 2},
                              {256, 8}, {17, 70}, {531, 6}, {32, 32}, {1, 19},   {1100, 10},
                              {63, 9},  {257, 3}, {16, 1},  {85, 17}, {7, 5}};
constexpr Content contents[] = {Content::noise, Content::noise, Content::extremes, Content::noise,
                                Content::ties};
constexpr int benchmark_rows = 16;

using References = std::vector<std::pair<Reference, Applies>>;

template <class T>
std::map<std::string, T>& registry() {
  static std::map<std::string, T> entries;
  return entries;
}

const Family* family_of(const Function& function) {
  if (*function.family == '\0') return nullptr;
  const auto found = registry<Family>().find(function.family);
  if (found == registry<Family>().end())
    throw std::invalid_argument(std::string("tests/families/ has no family ") + function.family);
  return &found->second;
}

Numbers extremes_of(Depth depth) {
  if (is_float(depth)) return {0.0, -0.0, 1, -1, 0.5, -1e-40, 99, -99};
  return {lowest(depth),      lowest(depth) + 1, -1, 0, 1, highest(depth) / 2,
          highest(depth) - 1, highest(depth)};
}

void fill_with_noise(Array& array, Random& random) {
  if (is_float(array.depth)) {
    for (std::size_t i = 0; i < array.count(); ++i) array.set(i, random.real(-100, 100));
    return;
  }
  for (std::size_t i = 0; i < array.bytes.size(); i += sizeof(std::uint64_t)) {
    const std::uint64_t bits = random.bits();
    std::memcpy(&array.bytes[i], &bits, std::min(sizeof bits, array.bytes.size() - i));
  }
}

Numbers roi_numbers(const Parameter& roi, NppiSize size) {
  if (roi.is_signal) return {1.0 * size.width * size.height};
  return {1.0 * size.width, 1.0 * size.height};
}

Array literal_array(const Parameter& parameter, Literal literal) {
  if (!parameter.is_image()) return {parameter.depth, literal.numbers};
  return {parameter.depth, literal.numbers, literal.rows, parameter.channels};
}

// An array of tables or planes has a row for each.
void apply_settings(Case& call, Settings settings) {
  for (const auto& [name, literal] : settings) {
    const Parameter& parameter = call.parameter(name);
    std::vector<Array>& arrays = call.arguments[name] = {};
    const int parts = std::max(1, parameter.pointers);
    const std::size_t length = literal.numbers.size() / parts;
    for (int part = 0; part < parts; ++part) {
      const Literal share{literal.numbers.subspan(part * length, length), literal.rows / parts};
      arrays.push_back(literal_array(parameter, share));
    }
  }
}

}  // namespace

Draft::Draft(const Function& function, const Request& request)
    : index(request.index),
      benchmark(request.benchmark),
      has_given_roi(request.roi.has_value()),
      random(function.name, request.seed << 16 | request.index),
      roi(request.roi.value_or(sizes[index % std::size(sizes)])),
      content(contents[index % std::size(contents)]),
      result{&function, "case " + std::to_string(index), {}, {}},
      given_(request.given) {}

std::optional<Numbers> Draft::given(std::string_view name) const {
  for (const auto& [key, value] : given_) {
    if (key == name) return Numbers(value.numbers.begin(), value.numbers.end());
  }
  return std::nullopt;
}

Numbers Draft::choose(const std::string& name, const std::vector<Numbers>& options) {
  Numbers chosen = given(name).value_or(options[index % options.size()]);
  set(name, chosen);
  result.traits.insert(name + "=" + joined(chosen));
  return chosen;
}

void Draft::set(const std::string& name, const Numbers& numbers) {
  result.arguments[name] = {Array(result.parameter(name).depth, numbers)};
}

void Draft::add_table(const std::string& name, const Numbers& numbers) {
  result.arguments[name].emplace_back(result.parameter(name).depth, numbers);
}

Array& Draft::add_image(const std::string& name, NppiSize size, NppiPoint origin) {
  const Parameter& parameter = result.parameter(name);
  Array& image = add_array(name, parameter.depth, size, parameter.channels);
  image.origin = origin;
  return image;
}

Array& Draft::add_array(const std::string& name, Depth depth, NppiSize size, int channels) {
  const int rows = benchmark ? std::min(size.height, benchmark_rows) : size.height;
  Array& array = result.arguments[name].emplace_back(depth, size, channels, rows);
  fill(array);
  return array;
}

void Draft::fill(Array& array) {
  fill_with_noise(array, random);
  if (content == Content::noise) return;
  const Numbers extremes = extremes_of(array.depth);
  const Numbers wild = {NAN, -NAN, INFINITY, -INFINITY};
  const double level = std::floor(array[0]);
  for (std::size_t i = 0; i < array.count(); ++i) {
    if (content == Content::ties) {
      array.set(i, level + (random.integer(0, 15) == 0 ? 1 : 0));
    } else if (is_float(array.depth) && random.integer(0, 199) == 0) {
      array.set(i, random.pick(wild));
    } else if (random.integer(0, 3) != 0) {
      array.set(i, random.pick(extremes));
    }
  }
}

void Draft::draw_by_role(const Parameter& parameter) {
  if (parameter.is_image()) {
    for (int plane = 0; plane < std::max(1, parameter.pointers); ++plane)
      add_image(parameter.name, roi);
  } else if (parameter.role == Role::roi) {
    set(parameter.name, roi_numbers(parameter, roi));
  } else if (!parameter.tries.empty()) {
    std::vector<Numbers> options;
    for (const Literal& option : parameter.tries) {
      options.emplace_back(option.numbers.begin(), option.numbers.end());
    }
    choose(parameter.name, options);
  } else if (parameter.role == Role::value || parameter.role == Role::result ||
             parameter.role == Role::output) {
    fill(result.arguments[parameter.name].emplace_back(parameter.depth,
                                                       NppiSize{parameter.numbers, 1}));
  }
}

void Draft::draw_if_taken(std::string_view name) {
  for (const Parameter& parameter : result.function->parameters) {
    if (parameter.name == name) draw_by_role(parameter);
  }
}

Case Draft::finish() {
  for (const Parameter& parameter : result.function->parameters) {
    if (!result.has(parameter.name)) draw_by_role(parameter);
  }
  if (content != Content::noise)
    result.traits.insert(content == Content::ties ? "ties" : "extremes");
  if (result.has("nScaleFactor") && result["nScaleFactor"][0] != 0)
    result.traits.insert(result["nScaleFactor"][0] < 0 ? "scaled-up" : "scaled-down");
  result.label += ", " + std::to_string(roi.width) + "x" + std::to_string(roi.height);
  for (const std::string& trait : result.traits) result.label += ", " + trait;
  return std::move(result);
}

bool add_family(const std::string& name, Family family) {
  return registry<Family>().emplace(name, family).second;
}

bool add_reference(const std::string& op, Reference reference, Applies applies) {
  registry<References>()[op].emplace_back(reference, applies);
  return true;
}

bool add_references(std::initializer_list<const char*> ops, Reference reference, Applies applies) {
  for (const char* op : ops) add_reference(op, reference, applies);
  return true;
}

int case_count(const Function& function) {
  const Family* family = family_of(function);
  return family != nullptr ? family->cases : default_cases;
}

int unrecorded_count(const Function& function) {
  const Family* family = family_of(function);
  return family != nullptr ? family->unrecorded : 0;
}

Case draw_case(const Function& function, const Request& request) {
  Draft draft(function, request);
  if (const Family* family = family_of(function)) family->draw(draft);
  return draft.finish();
}

Reference reference_for(const Function& function) {
  const auto& references = registry<References>();
  const auto found = references.find(function.op);
  if (found == references.end()) return nullptr;
  for (const auto& [reference, applies] : found->second) {
    if (applies == nullptr || applies(function)) return reference;
  }
  return nullptr;
}

std::pair<Case, Case> example_cases(const Function& function, const Example& example) {
  Case call{&function, "example", {}, {}};
  apply_settings(call, example.given);
  for (const Parameter& image : function.parameters) {
    const Parameter* roi = find_parameter(function, Role::roi);
    if (roi != nullptr && image.is_image() && call.has(image.name) && !call.has(roi->name)) {
      call.arguments[roi->name] = {Array(roi->depth, roi_numbers(*roi, call[image.name].size))};
    }
  }
  if (const Family* family = family_of(function);
      family != nullptr && family->complete_example != nullptr)
    family->complete_example(call);
  Case expected = call;
  apply_settings(expected, example.expect);
  // An output that was not given starts as zeros.
  for (auto [name, arrays] : expected.arguments) {
    for (Array& array : arrays) array.bytes.assign(array.bytes.size(), {});
    call.arguments.try_emplace(name, arrays);
  }
  return {call, expected};
}

std::string joined(std::span<const double> numbers) {
  std::ostringstream text;
  for (const double& number : numbers) text << (&number == numbers.data() ? "" : "x") << number;
  return text.str();
}

}  // namespace harness
