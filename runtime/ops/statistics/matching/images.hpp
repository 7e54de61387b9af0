// The images of a match, whatever its measure. Their pixels' type is data.
#pragma once

#include "core/operands.hpp"
#include "core/rounding.hpp"
#include "ops/statistics/matching/large/spectra_plan.hpp"
#include "ops/statistics/matching/overlap.hpp"

namespace pixmill {

struct MatchImages {
  enum class Depth { k8u, k8s, k16u, real };

  View<const std::byte> source;
  View<const std::byte> pattern;
  View<std::byte> destination;
  NppiSize source_size;
  NppiSize pattern_size;
  Overlap::Frame frame;
  Layout layout;
  Depth depth;
  bool writes_bytes;
  float scale_up = 1;
  float scale_down = 1;
  std::byte* scratch = nullptr;  // for spectra

  template <class T, class Result, class... Rest>
  MatchImages(const Roi& source_roi, const Roi& pattern_roi, const Image<const T>& image,
              const Image<const T>& taps, const Image<Result>& results, const Rest&... rest)
      : source(image.view(source_roi.size.width, source_roi.size.height)
                   .template as<const std::byte>()),
        pattern(taps.view(pattern_roi.size.width, pattern_roi.size.height)
                    .template as<const std::byte>()),
        source_size(source_roi.size),
        pattern_size(pattern_roi.size),
        layout(image.layout),
        depth(std::floating_point<T>   ? Depth::real
              : std::same_as<T, Npp8u> ? Depth::k8u
              : std::same_as<T, Npp8s> ? Depth::k8s
                                       : Depth::k16u),
        writes_bytes(std::same_as<Result, Npp8u>) {
    const auto take = [&]<class Other>(const Other& operand) {
      if constexpr (std::same_as<Other, Value<Overlap>>) {
        frame = operand.value.frame(source_roi, pattern_roi);
      } else if constexpr (std::same_as<Other, ScratchPointer<Npp8u>>) {
        if ((std::same_as<Rest, Value<SpectraInScratch>> || ...))
          scratch = reinterpret_cast<std::byte*>(operand.data);
      } else if constexpr (std::same_as<Other, Value<int>>) {
        const int factor = clamped(operand.value, -127, 127);
        (factor < 0 ? scale_up : scale_down) = std::ldexp(1.0F, -factor);
      }
    };
    (take(rest), ...);
    destination = results.view(frame.size.width, frame.size.height).template as<std::byte>();
  }

  // Calls `use` with a value of the pixels' type.
  template <class Real, class Use>
  PIXMILL_SHARED auto with_pixel_type(Use use) const {
    if constexpr (std::same_as<Real, float>) {
      if (depth == Depth::k8u) return use(Npp8u{});
      if (depth == Depth::k8s) return use(Npp8s{});
      if (depth == Depth::k16u) return use(Npp16u{});
    }
    return use(Real{});
  }

  // Truncated before it is scaled down, as in NPP, but after it is scaled up.
  PIXMILL_SHARED Npp8u to_byte(float result) const {
    if (scale_down == 1) return truncate<Npp8u>(result * scale_up);
    return round_to_even<Npp8u>(std::trunc(result) * scale_down);
  }

  PIXMILL_SHARED double area() const {
    return static_cast<double>(pattern_size.width) * pattern_size.height;
  }
};

}  // namespace pixmill
