// Exact Euclidean distances to the nearest site, and which site that is.
#pragma once

#include "core/scratch.hpp"
#include "ops/regions/distance/rows.hpp"

namespace pixmill {

template <class T>
class DistanceTransform {
 public:
  template <class Offset, class Distance>
  DistanceTransform(const Roi& roi, const Image<const T>& from, const Image<Npp16s>& sites,
                    const Image<Npp16s>& same_sites, const Image<Offset>& offsets,
                    const Image<Distance>& distances, Value<T> low, Value<T> high,
                    Pointer<Npp8u> scratch, Pointer<Npp8u> antialiasing = {nullptr, nullptr})
      : sites_{from.view(roi.size.width), low.value, high.value},
        rows_{columns_in(scratch, regions::measurable(roi)),
              regions::AnyDepth::of(regions::view_if_given(distances, roi.size)),
              regions::view_if_given(sites, roi.size),
              regions::view_if_given(same_sites, roi.size),
              regions::view_if_given(offsets, roi.size).template as<Npp16s>(),
              std::is_signed_v<Offset>} {
    if (!(low.value <= high.value)) {
      fail(NPP_RANGE_ERROR, "%s = %g is not at most %s = %g", low.name,
           static_cast<double>(low.value), high.name, static_cast<double>(high.value));
    }
    if (!rows_.wants_site() && distances.data == nullptr)
      fail(NPP_NULL_POINTER_ERROR, "%s and every other output are null", distances.name);
    rows_.edge.is_wanted = antialiasing.data != nullptr;
    rows_.edge.sites_are_covered = low.value > 0 || static_cast<double>(high.value) < 0;
    if (std::floating_point<T>) rows_.edge.coverage = regions::AnyDepth::of(sites_.image);
  }

  // Signed. It always measures to the edge, so the antialiasing buffer changes nothing.
  template <class Offset, class Distance, class Shift>
  DistanceTransform(const Roi& roi, const Image<const T>& from, const Image<Npp16s>& sites,
                    const Image<Npp16s>& same_sites, const Image<Offset>& offsets,
                    const Image<Distance>& distances, Value<T> cutoff, Value<Shift> shift_x,
                    Value<Shift> shift_y, Pointer<Npp8u> scratch,
                    Pointer<Npp8u> /*antialiasing*/ = {nullptr, nullptr})
      : DistanceTransform(roi, from, sites, same_sites, offsets, distances,
                          {cutoff.name, least_inside(cutoff)}, {cutoff.name, T{INFINITY}},
                          scratch) {
    rows_.skips_sites = rows_.edge.is_wanted = true;
    rows_.edge.cutoff = cutoff.value;
    rows_.edge.shift = {shift_x.value, shift_y.value};
    rows_.edge.sign = -1;
  }

  template <class Runner>
  void run(const Runner& runner) const {
    measure_distances(runner, sites_, rows_);
    if (!rows_.skips_sites) return;
    // That was the outside of a signed transform. The inside measures to it.
    regions::Sites<T> outside = sites_;
    regions::NearestInRows inside = rows_;
    outside.is_inverted = true;
    inside.edge.sites_are_covered = false;
    inside.edge.sign = 1;
    measure_distances(runner, outside, inside);
  }

 private:
  static regions::SiteColumns columns_in(Pointer<Npp8u> scratch, NppiSize size) {
    regions::ScratchArrays arrays(scratch.data);
    return {arrays, size};
  }

  static T least_inside(Value<T> cutoff) {
    if (!(cutoff.value < 1))
      fail(NPP_RANGE_ERROR, "%s = %g is not below 1", cutoff.name, double{cutoff.value});
    return greater(cutoff.value, T{0.5});
  }

  regions::Sites<T> sites_;
  regions::NearestInRows rows_;
};

inline void distance_scratch_size(const Roi& roi, Pointer<std::size_t> bytes) {
  *bytes.data = passes::scratch_bytes_of<regions::SiteColumns>(regions::measurable(roi));
}

// That buffer only has to be there.
inline void antialiasing_scratch_size(const Roi& /*roi*/, Pointer<std::size_t> bytes) {
  *bytes.data = token_scratch_bytes;
}

}  // namespace pixmill
