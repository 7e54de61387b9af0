// The Hough accumulator: a row of distances for each angle. Each back end votes in its own way.
#pragma once

#include "core/elementary.hpp"
#include "ops/regions/connectivity.hpp"

namespace pixmill::regions {

struct HoughSpace {
  static constexpr Npp8u least_feature = 251;

  NppiSize size;
  NppPointPolar spacing;
  float reach;  // half the diagonal of the square around the ROI
  float bins_a_pixel = 1 / spacing.rho;
  int angles, bins;
  Npp32u* cells = nullptr;

  HoughSpace(const Roi& roi, Value<NppPointPolar> given)
      : size(roi.size),
        spacing(given.value),
        reach(std::numbers::sqrt2_v<float> * static_cast<float>(greater(size.width, size.height)) /
              2) {
    if (!(spacing.rho > 0 && spacing.rho <= 3 && spacing.theta > 0.25F && spacing.theta <= 3)) {
      fail(NPP_BAD_ARGUMENT_ERROR, "%s = {%g, %g} is not within (0, 3] and (0.25, 3]", given.name,
           spacing.rho, spacing.theta);
    }
    angles = static_cast<int>(std::ceil(180 / spacing.theta));
    bins = truncate<int>(std::ceil(2 * reach / lesser(spacing.rho, 1.0F)));
    if (bytes() > highest<int>) {
      fail(NPP_SIZE_ERROR, "%s = {%d, %d} at %s = {%g, %g} needs more bytes than an int can hold",
           roi.name, size.width, size.height, given.name, spacing.rho, spacing.theta);
    }
  }

  PIXMILL_SHARED Index cell_count() const { return Index{angles} * bins; }
  Index bytes() const { return cell_count() * Index{sizeof(Npp32u)}; }

  // NPP's size leaves no room to align the scratch. But no pixel can reach the last bin of angle 0,
  // so that cell is left out: the rows are stored backwards, and it would have come first.
  void place_in(Npp8u* scratch) {
    cells = reinterpret_cast<Npp32u*>(round_up(address_of(scratch), sizeof(Npp32u))) - 1;
  }
  PIXMILL_SHARED bool has_cell(int angle, int bin) const {
    return angle >= 0 && angle < angles && bin >= 0 && bin < bins - (angle == 0 ? 1 : 0);
  }
  PIXMILL_SHARED Npp32u& cell(int angle, int bin) const {
    return cells[angle * bins + bins - 1 - bin];
  }

  PIXMILL_SHARED float degrees(int angle) const {
    return static_cast<float>(angle) * spacing.theta;
  }

  // The cosine and sine, by their series, so that both back ends have the same bits.
  PIXMILL_SHARED NppiPoint32f normal(int angle) const {
    const double radians = degrees(angle) * (std::numbers::pi_v<float> / 180);
    const double square = -radians * radians;
    return {static_cast<float>(elementary::series<even_term, 0, 16>(square)),
            static_cast<float>(radians * elementary::series<odd_term, 0, 16>(square))};
  }

  PIXMILL_SHARED NppiPoint32f from_centre(int x, int y) const {
    const NppiPoint centre{size.width / 2, size.height / 2};
    return {static_cast<float>(x - centre.x), static_cast<float>(y - centre.y)};
  }

  PIXMILL_SHARED int bin_of(NppiPoint32f point, NppiPoint32f normal) const {
    const float distance = greater(point.x * normal.x + point.y * normal.y + reach, 0.0F);
    return lesser(static_cast<int>(distance * bins_a_pixel), bins - 1);
  }

  // Less half the bins, rho is the line's distance from the centre.
  PIXMILL_SHARED NppPointPolar line(int angle, int bin) const {
    const int offset = bins / 2 - static_cast<int>(std::ceil(2 * reach)) / 2;
    return {static_cast<float>(bin) * spacing.rho + static_cast<float>(offset), degrees(angle)};
  }

 private:
  static constexpr double even_term(int n) { return elementary::inverse_factorial(2 * n); }
  static constexpr double odd_term(int n) { return elementary::inverse_factorial(2 * n + 1); }
};

// Each feature votes for one bin of every angle.
struct HoughVotes {
  HoughSpace space;
  View<const Npp8u> image;
};

}  // namespace pixmill::regions
