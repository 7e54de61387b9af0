// The steps that programs give NPP besides the usual: negative, zero, and any for a single row.
#include <algorithm>

#include "matrix/checks.hpp"
#include "matrix/compare.hpp"

namespace harness {
namespace {

using Change = void (*)(Array& image);

bool is_source(const Parameter& image) { return image.role == Role::source; }
bool is_any(const Parameter& /*image*/) { return true; }

// The step of each image that is an argument itself and is `wanted`.
std::vector<const Parameter*> steps_of(const Case& call, bool (*wanted)(const Parameter&)) {
  std::vector<const Parameter*> steps;
  for (const Parameter& step : call.function->parameters) {
    if (step.role == Role::step && wanted(call.parameter(step.step_of))) steps.push_back(&step);
  }
  return steps;
}

Case with_images(Case call, const std::vector<const Parameter*>& steps, Change change) {
  for (const Parameter* step : steps) std::ranges::for_each(call.arguments[step->step_of], change);
  return call;
}

// In tight memory, where a sanitizer sees any read past the first or last row.
Case run_with_steps_times(int factor, const Case& call, const std::vector<const Parameter*>& steps,
                          Backend backend) {
  Staged staged(call, backend, Placement::tight);
  for (const Parameter* step : steps) {
    for (int& bytes : std::span(&staged.first<int>(step->name), step->numbers)) bytes *= factor;
  }
  EXPECT_GE(staged.call(), NPP_SUCCESS) << call.label << ", with steps times " << factor;
  return staged.collect();
}

std::span<std::byte> row_of(Array& image, int y) {
  return std::span(image.bytes).subspan(y * image.row_bytes(), image.row_bytes());
}

void turn_upside_down(Array& image) {
  const int last = image.size.height - 1;
  for (int y = 0; y < last - y; ++y)
    std::ranges::swap_ranges(row_of(image, y), row_of(image, last - y));
  image.origin.y = last - image.origin.y;
}

void repeat_one_row(Array& image) {
  for (int y = 0; y < image.size.height; ++y) {
    if (y != image.origin.y) std::ranges::copy(row_of(image, image.origin.y), &row_of(image, y)[0]);
  }
}

void check_bottom_up(const Case& call, const std::vector<const Parameter*>& steps,
                     Backend backend) {
  const Case result =
      run_with_steps_times(-1, with_images(call, steps, turn_upside_down), steps, backend);
  EXPECT_TRUE(same_results(with_images(result, steps, turn_upside_down),
                           run(call, backend, Placement::tight)))
      << "bottom-up";
}

void check_no_step(const Case& call, const std::vector<const Parameter*>& steps, Backend backend) {
  EXPECT_TRUE(same_results(run_with_steps_times(0, call, steps, backend),
                           run(call, backend, Placement::tight)))
      << "with a step of 0";
}

}  // namespace

void check_steps(const Function& function, Backend backend) {
  // The first is ragged when tight, and the other has whole packs in every row.
  const Case odd = draw_case(function, {.index = 0, .seed = seed()});
  const auto sources = steps_of(odd, is_source);
  const auto all = steps_of(odd, is_any);
  if (all.empty()) return;
  const Case even = draw_case(function, {.index = 2, .seed = seed()});
  check_bottom_up(odd, sources, backend);
  check_bottom_up(even, all, backend);
  check_no_step(with_images(even, sources, repeat_one_row), sources, backend);
  if (!function.has_images_of_the_roi) return;
  const Case one_row = draw_case(function, {.seed = seed(), .roi = NppiSize{38, 1}});
  if (one_row.roi().height == 1) check_no_step(one_row, all, backend);
}

}  // namespace harness
