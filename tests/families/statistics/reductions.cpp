// Cases for the reductions, marked with the traits that NPP stumbles on.
#include "families/statistics/reductions.hpp"

#include <algorithm>
#include <cmath>

namespace harness {
namespace {

// These were released with the harness's own cases, and NPP's answers to those are recorded.
bool keeps_plain_cases(const Case& call) {
  return first_source(call).depth == Depth::k32u && first_source(call).channels == 4;
}

void choose_size(Draft& draft, const Parameter& source) {
  const auto pixel_bytes = static_cast<int>(source.channels * size_of(source.depth));
  // A row of more chunks than there are lanes, and an image with enough of them for several parts.
  if (draft.index == 14) draft.roi = {17'000 / pixel_bytes, 1};
  if (draft.index == 8) draft.roi = {1'000 / pixel_bytes, 41};
  const bool needs_two = source.is_signal && op_has(draft.result, "StdDev");
  if (needs_two && draft.roi.width * draft.roi.height == 1) draft.roi.width = 2;
}

void draw_mask(Draft& draft) {
  Array& mask = draft.add_image("pMask", draft.roi);
  const int one_in = draft.index % 4 == 3 ? 40 : 2;
  for (std::size_t i = 0; i < mask.count(); ++i) {
    const bool is_kept = draft.index != 12 && draft.random.integer(1, one_in) == 1;
    mask.set(i, is_kept ? 1 << draft.random.integer(0, 7) : 0);
  }
}

// Narrow noise holds its extremes many times over. This leaves each channel one of each.
void plant_extremes(Array& image, Random& random) {
  for (std::size_t i = 0; i < image.count(); ++i) {
    image.set(i, std::clamp(image[i], lowest(image.depth) + 3, highest(image.depth) - 3));
  }
  const auto last_pixel = static_cast<int>(image.count() / image.channels) - 1;
  for (int c = 0; c < image.channels; ++c) {
    image.set(random.integer(0, last_pixel) * image.channels + c, lowest(image.depth) + 1);
    image.set(random.integer(0, last_pixel) * image.channels + c, highest(image.depth) - 1);
  }
}

void shape_source(Draft& draft, Array& image) {
  const Case& call = draft.result;
  const auto change = [&](auto function) {
    for (std::size_t i = 0; i < image.count(); ++i) image.set(i, function(image[i]));
  };
  const bool is_noise = draft.content == Content::noise;
  if (op_has(call, "SumLn") && draft.content != Content::extremes) {
    change([](double value) { return std::abs(value) + 1; });
  } else if (op_has(call, "Indx") && is_noise && size_of(image.depth) == 1) {
    plant_extremes(image, draft.random);
  } else if (op_has(call, "ZeroCrossing") && draft.index % 2 == 1) {
    change([](double value) { return std::fmod(std::trunc(value), 3); });
  } else if (is_float(image.depth) && is_noise &&
             (op_has(call, "Sum") || op_has(call, "Mean") || op_has(call, "DotProd"))) {
    // A sum that cancels leaves nothing for a relative tolerance to go by.
    change([](double value) { return value + 60; });
  } else if (op_has(call, "DotProd") && call.parameter("pSrc1").is_signal && draft.index % 2 == 1) {
    change([](double value) { return std::fmod(value, 200); });  // So that scaled sums fit.
  }
}

void draw_bounds(Draft& draft, const Array& image) {
  Numbers lows;
  Numbers highs;
  for (int c = 0; c < draft.result.parameter("aLowerBound").numbers; ++c) {
    const auto pixel = [&] {
      const double value = image[draft.random.bits() % image.count()];
      return std::isnan(value) ? 0 : value;
    };
    const auto [low, high] = std::minmax({pixel(), pixel()});
    lows.push_back(low);
    highs.push_back(high);
  }
  draft.set("aLowerBound", lows);
  draft.set("aUpperBound", highs);
}

void mark_extremes(Case& call, const Samples& samples) {
  std::vector<long double> values;
  for (const Sample& sample : samples) {
    if (!std::isnan(sample.a.real())) values.push_back(sample.a.real());
  }
  if (values.empty()) return;
  const auto [low, high] = std::ranges::minmax(values);
  if ((op_has(call, "Min") && std::ranges::count(values, low) > 1) ||
      (op_has(call, "Max") && std::ranges::count(values, high) > 1)) {
    call.traits.insert("tied");
  }
  if (high == lowest(first_source(call).depth)) call.traits.insert("only-lowest");
  if (low == INFINITY || high == -INFINITY) call.traits.insert("only-infinite");
}

void mark_traits(Case& call) {
  if (call[first_source(call).name].size.width > 8'000) call.traits.insert("long-row");
  if (!op_has(call, "Min") && !op_has(call, "Max") && !op_has(call, "Inf") &&
      !op_has(call, "SignalDotProd")) {
    return;
  }
  const bool is_relative = op_has(call, "Relative");
  for (const Samples& samples : samples_by_channel(call)) {
    const auto mark_if_all = [&](const char* trait, auto holds) {
      if (std::ranges::all_of(samples, holds)) call.traits.insert(trait);
    };
    mark_if_all("nothing-counts", [&](const Sample& s) {
      const long double size = std::abs((s.a - s.b).real()) + std::abs((s.a - s.b).imag());
      return is_relative ? !std::isfinite(size) : std::isnan(size);
    });
    if (op_has(call, "NormRel"))
      mark_if_all("second-is-zero", [](const Sample& s) { return s.b.real() == 0; });
    if (is_relative && std::ranges::any_of(samples, [](const Sample& s) {
          return s.a.real() < 0 || s.b.real() < 0;
        })) {
      call.traits.insert("negative");
    }
    if (op_has(call, "SignalDotProd")) {
      Exact sum = 0;
      for (const Sample& sample : samples) sum += sample.a * sample.b;
      if (std::abs(sum) >= 0x1p63L && !is_float(first_source(call).depth))
        call.traits.insert("beyond-64-bits");
    }
    if (!call.has("pSrc2") && (op_has(call, "Min") || op_has(call, "Max")))
      mark_extremes(call, samples);
  }
}

void draw_reduction(Draft& draft) {
  Case& call = draft.result;
  if (keeps_plain_cases(call)) return;
  if (!draft.has_given_roi) choose_size(draft, first_source(call));
  for (const Parameter& parameter : call.function->parameters) {
    const std::string name = parameter.name;
    if (name == "pMask") {
      draw_mask(draft);
    } else if (parameter.role == Role::source) {
      shape_source(draft, draft.add_image(name, draft.roi));
    } else if (name == "nCOI") {
      draft.choose(name, {{2}, {1}, {3}});
    } else if (name == "aLowerBound") {
      draw_bounds(draft, call["pSrc"]);
    }
  }
  if (op_has(call, "NormRel") && draft.index == 5)
    std::ranges::fill(call["pSrc2"].bytes, std::byte{});
  if (!draft.benchmark) mark_traits(call);
}

const bool added = add_family("reduction", {default_cases, draw_reduction});

}  // namespace

std::vector<Samples> samples_by_channel(const Case& call) {
  const Parameter& source = first_source(call);
  const Array& first = call[source.name];
  const Array* second = call.has("pSrc2") ? &call["pSrc2"] : nullptr;
  const Array* mask = call.has("pMask") ? &call["pMask"] : nullptr;
  const bool second_is_complex = second != nullptr && call.parameter("pSrc2").is_complex;
  const int channels = source.channels / (source.is_complex ? 2 : 1);
  const int skipped = call.has("nCOI") ? static_cast<int>(call["nCOI"][0]) - 1 : 0;
  const auto read = [](const Array& array, std::size_t i, bool is_complex) {
    return is_complex ? Exact(array.exact(2 * i), array.exact(2 * i + 1)) : array.exact(i);
  };

  std::vector<Samples> all(call.has("nCOI") ? 1 : channels - (source.keeps_alpha ? 1 : 0));
  const int width = first.size.width;
  for (std::size_t c = 0; c < all.size(); ++c) {
    all[c].reserve(first.count() / source.channels);
    for (int pixel = 0; pixel < width * first.size.height; ++pixel) {
      if (mask != nullptr && (*mask)[pixel] == 0) continue;
      const std::size_t i = pixel * channels + skipped + c;
      all[c].push_back(
          {read(first, i, source.is_complex),
           second != nullptr ? read(*second, i, second_is_complex) : 0,
           source.is_signal ? NppiPoint{pixel, 0} : NppiPoint{pixel % width, pixel / width}});
    }
  }
  return all;
}

Samples pooled_samples(const Case& call) {
  Samples all;
  for (const Samples& samples : samples_by_channel(call))
    all.insert(all.end(), samples.begin(), samples.end());
  return all;
}

}  // namespace harness
