// Cases for every quality measure, and references for those over whole images.
#include "families/statistics/quality.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace harness {
namespace {

// The large ones take several blocks, and SSIM shrinks them by 2 and by 3.
constexpr NppiSize sizes[] = {{37, 21},    {1, 1},    {130, 33}, {64, 9},   {3, 2},
                              {1381, 384}, {257, 70}, {16, 16},  {643, 641}};
constexpr int one_pair = 7;
// SSIM's constants show only where the means and variances are as small as they are.
constexpr int dim_case = std::size(sizes);

bool op_starts(const Draft& draft, std::string_view word) {
  return std::string_view(draft.result.function->op).starts_with(word);
}

int least_side(const Draft& draft) {
  if (op_starts(draft, "Structural")) return 11;
  return op_starts(draft, "MSSSIM") ? 176 : op_starts(draft, "WMSSSIM") ? 16 : 1;
}

NppiSize pick_size(const Draft& draft) {
  NppiSize size = draft.has_given_roi ? draft.roi : sizes[draft.index % std::size(sizes)];
  if (draft.benchmark) return size;
  const int least = least_side(draft);
  if (!draft.has_given_roi && size.height > 300 && !op_starts(draft, "SSIM"))
    size = {size.width / 4, size.height / 8};
  // References with windows are slow, so only a first case keeps all of a tall image's pixels.
  if (size.height > 10'000) size.height /= (draft.index == 0 ? 1 : 10) * (least / 4 + 1);
  return {size.width < least ? least + size.width % 8 : size.width,
          size.height < least ? least + size.height % 8 : size.height};
}

bool has_flat_channel(const Array& image) {
  for (int c = 0; c < image.channels; ++c) {
    const Numbers values = Grey(image, c).values;
    if (std::ranges::count(values, values[0]) == std::ssize(values)) return true;
  }
  return false;
}

// The second image is the first with noise, or its negative, since unrelated ones score about 0.
void draw_pair(Draft& draft, NppiSize size) {
  const bool is_dim =
      draft.index == dim_case && !op_starts(draft, "MSSSIM");  // It has no constants.
  if (is_dim) draft.content = Content::noise;
  Array& first = draft.add_image("pSrc1", size);
  Array& second = draft.add_image("pSrc2", size);
  if (draft.benchmark) return;
  const double top = is_float(first.depth) ? 200 : highest(first.depth);
  for (std::size_t i = 0; i < first.count(); ++i) {
    if (is_float(first.depth)) first.set(i, first[i] + 100);
    const double like = 0.7 * first[i] + 0.2 * second[i];
    second.set(i, draft.index == 2 ? top - like : like);
    if (draft.index == 3) first.set(i, 100), second.set(i, 50);
    if (is_dim) first.set(i, first[i] / 8), second.set(i, second[i] / 32);
  }
  if (draft.index % 2 == 0 && op_starts(draft, "QualityIndex")) {
    for (Array* image : {&first, &second}) {
      for (std::size_t i = 0; i < image->count(); ++i)
        image->set(i, (*image)[i - i % image->channels]);
    }
  } else {
    draft.result.traits.insert("colours");
  }
  if (has_flat_channel(first) || has_flat_channel(second)) draft.result.traits.insert("flat");
}

void draw(Draft& draft) {
  Case& call = draft.result;
  draft.roi = pick_size(draft);
  draft.content = Content::noise;
  int pairs = 1;
  if (std::string_view(call.function->op).ends_with("Batch")) {
    const double usual = draft.index == one_pair                    ? 1
                         : draft.index == 2 && !draft.has_given_roi ? 5
                                                                    : 2;
    pairs = static_cast<int>(draft.choose("nBatchSize", {{usual}})[0]);
    if (pairs == 1) call.traits.insert("one pair");
  }
  const bool own_sizes = std::string_view(call.function->name).ends_with("Advanced");
  const auto side = [&](int most) { return draft.random.integer(least_side(draft), most); };
  for (int pair = 0; pair < pairs; ++pair) {
    const bool is_smaller = own_sizes && pair > 0 && !draft.benchmark;
    draw_pair(draft,
              is_smaller ? NppiSize{side(draft.roi.width), side(draft.roi.height)} : draft.roi);
  }
  if (op_starts(draft, "Structural")) {
    const Depth depth = call["pSrc1"].depth;
    draft.set("nDataRange", {is_float(depth) ? 200 : highest(depth)});
    return;
  }
  draft.add_array(find_parameter(*call.function, Role::result)->name, Depth::k32f,
                  {pairs * computed_channels(call.parameter("pSrc1")), 1}, 1);
}

double mean(const Numbers& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double squared_error(const Grey& a, const Grey& b) {
  Numbers errors = a.values;
  for (std::size_t i = 0; i < errors.size(); ++i) errors[i] = std::pow(errors[i] - b.values[i], 2);
  return mean(errors);
}

double signal_to_noise(const Grey& a, const Grey& b) {
  return 10 * std::log10(255 * 255 / squared_error(a, b));
}

double quality_index(const Grey& a, const Grey& b) {
  const double first = mean(a.values);
  const double second = mean(b.values);
  double products = 0;
  double squares = 0;
  for (std::size_t i = 0; i < a.values.size(); ++i) {
    products += (a.values[i] - first) * (b.values[i] - second);
    squares += std::pow(a.values[i] - first, 2) + std::pow(b.values[i] - second, 2);
  }
  const double levels = first * first + second * second;
  return (levels == 0 ? 1 : 2 * first * second / levels) *
         (squares == 0 ? 1 : 2 * products / squares);
}

const bool added =
    add_family("quality", {.cases = std::size(sizes), .draw = draw, .unrecorded = 1}) &&
    add_reference("MSE", measure_pairs<squared_error>) &&
    add_reference("MSEBatch", measure_pairs<squared_error>) &&
    add_reference("PSNR", measure_pairs<signal_to_noise>) &&
    add_reference("PSNRBatch", measure_pairs<signal_to_noise>) &&
    add_reference("QualityIndex", measure_pairs<quality_index>);

}  // namespace
}  // namespace harness
