// Otsu's threshold: the split of a histogram with the most variance between its two classes.
#pragma once

#include "ops/regions/connectivity.hpp"

namespace pixmill {
namespace regions {

// Integers have a bin for each value. Floats have 256 from their least to their greatest finite
// one.
template <class T>
struct OtsuBins {
  static constexpr int bins = sizeof(T) == 2 ? 65536 : 256;
  static constexpr int lane_bins = bins / passes::lanes_in_total;

  struct Range {
    Npp32u least = ~0U, greatest = 0;  // as in_order() gives them

    template <class Access>
    PIXMILL_SHARED void merge(const Range& other) {
      Access::lower(least, other.least);
      Access::raise(greatest, other.greatest);
    }
  };

  struct Class {
    Npp64u count = 0, sum = 0;

    PIXMILL_SHARED void add(const Class& other) { *this = {count + other.count, sum + other.sum}; }
  };

  Range* range;
  Npp32u* counts;
  Class* of_lanes;
  View<const T> image{};
  NppiSize size{};

  explicit OtsuBins(ScratchArrays& scratch)
      : range(scratch.take<Range>(1)),
        counts(scratch.take<Npp32u>(bins)),
        of_lanes(scratch.take<Class>(passes::lanes_in_total)) {}

  PIXMILL_SHARED Class in_bin(int bin) const { return {counts[bin], Npp64u{counts[bin]} * bin}; }
  PIXMILL_SHARED bool is_finite(int x, int y) const {
    return std::fabs(static_cast<float>(image.row(y)[x])) <= highest<float>;
  }
  PIXMILL_SHARED double least() const { return float_of(range->least); }
  PIXMILL_SHARED double bin_width() const { return (float_of(range->greatest) - least()) / bins; }

  PIXMILL_SHARED static double float_of(Npp32u order) {
    return std::bit_cast<float>(order >> 31 != 0 ? order ^ 1U << 31 : ~order);
  }
};

template <class T>
struct ClearBins : OtsuBins<T> {
  PIXMILL_SHARED static Index count() { return OtsuBins<T>::bins; }

  PIXMILL_SHARED void operator()(Index bin) const {
    this->counts[bin] = 0;
    if (bin == 0) *this->range = {};
  }
};

struct FindRange : OtsuBins<float> {
  PIXMILL_SHARED Npp32u key(int x, int y) const { return is_finite(x, y) ? 0 : passes::no_key; }
  PIXMILL_SHARED Range of(int x, int y) const {
    return {in_order(image.row(y)[x]), in_order(image.row(y)[x])};
  }
  PIXMILL_SHARED void flush(Npp32u /*key*/, const Range& part) const { range->merge<Atomic>(part); }
};

template <class T>
struct FillBins : OtsuBins<T> {
  struct Count {
    Npp32u pixels = 0;

    template <class Access>
    PIXMILL_SHARED void merge(const Count& other) {
      Access::add(pixels, other.pixels);
    }
  };

  PIXMILL_SHARED Npp32u key(int x, int y) const {
    const T value = this->image.row(y)[x];
    if constexpr (std::integral<T>) {
      return value;
    } else {
      if (!this->is_finite(x, y)) return passes::no_key;
      const double above = value - this->least();
      return above > 0 ? lesser(static_cast<int>(above / this->bin_width()), this->bins - 1) : 0;
    }
  }

  PIXMILL_SHARED static Count of(int /*x*/, int /*y*/) { return {1}; }
  PIXMILL_SHARED void flush(Npp32u bin, Count part) const {
    Atomic::add(this->counts[bin], part.pixels);
  }
};

template <class T>
struct SumLanes : OtsuBins<T> {
  PIXMILL_SHARED static Index count() { return passes::lanes_in_total; }

  PIXMILL_SHARED void operator()(Index lane) const {
    typename OtsuBins<T>::Class sum;
    for (int i = 0; i < this->lane_bins; ++i) sum.add(this->in_bin(lane * this->lane_bins + i));
    this->of_lanes[lane] = sum;
  }
};

template <class T>
struct ChooseSplit : OtsuBins<T> {
  T* threshold;

  struct Split {
    double variance;
    int last_low_bin;

    PIXMILL_SHARED void merge(const Split& other) {
      if (other.variance > variance ||
          (other.variance == variance && other.last_low_bin < last_low_bin))
        *this = other;
    }
  };

  static Index count() { return 1; }

  PIXMILL_SHARED Split part(int /*group*/, int lane) const {
    typename OtsuBins<T>::Class low, all;
    for (int other = 0; other < passes::lanes_in_total; ++other) {
      if (other == lane) low = all;
      all.add(this->of_lanes[other]);
    }
    Split best{-1, 0};
    for (int bin = lane * this->lane_bins; bin < (lane + 1) * this->lane_bins; ++bin) {
      if (this->counts[bin] == 0) continue;
      low.add(this->in_bin(bin));
      const auto below = static_cast<double>(low.count);
      const auto above = static_cast<double>(all.count - low.count);
      const double apart = static_cast<double>(low.sum) / below -
                           static_cast<double>(all.sum - low.sum) / greater(above, 1.0);
      best.merge({below * above * (apart * apart), bin});
    }
    return best;
  }

  PIXMILL_SHARED void operator()(int /*group*/, const Split& best) const {
    if constexpr (std::integral<T>) {
      *threshold = static_cast<T>(best.last_low_bin);
    } else {
      const double centre = this->least() + (best.last_low_bin + 0.5) * this->bin_width();
      *threshold = best.variance < 0 ? NAN : static_cast<T>(centre);
    }
  }
};

}  // namespace regions

template <class T>
class OtsuThreshold {
 public:
  static std::size_t scratch_bytes(NppiSize /*size*/) {
    return passes::scratch_bytes_of<regions::OtsuBins<T>>();
  }

  OtsuThreshold(const Roi& roi, const Image<const T>& from, Pointer<T> threshold,
                Pointer<Npp8u> scratch)
      : size_(regions::countable(roi)),
        image_(from.view(size_.width)),
        threshold_(threshold.data),
        scratch_(scratch.data) {}

  template <class Runner>
  void run(const Runner& runner) const {
    using namespace regions;
    ScratchArrays scratch(scratch_);
    OtsuBins<T> bins(scratch);
    bins.image = image_;
    bins.size = size_;
    runner.each(ClearBins<T>{bins});
    if constexpr (std::floating_point<T>) runner.tally(FindRange{bins});
    runner.tally(FillBins<T>{bins});
    runner.each(SumLanes<T>{bins});
    runner.totals(ChooseSplit<T>{bins, threshold_});
  }

 private:
  NppiSize size_;
  View<const T> image_;
  T* threshold_;
  Npp8u* scratch_;
};

}  // namespace pixmill
