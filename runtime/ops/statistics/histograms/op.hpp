// The bins of one channel's histogram: bin k counts the values from level k up to level k + 1.
#pragma once

#include "core/convention.hpp"
#include "core/operands.hpp"
#include "core/rounding.hpp"
#include "core/status.hpp"

namespace pixmill {

inline int bins_between(Value<int> levels) {
  if (levels.value < 2) {
    fail(NPP_HISTOGRAM_NUMBER_OF_LEVELS_ERROR, "%s = %d, but a bin needs two levels", levels.name,
         levels.value);
  }
  return levels.value - 1;
}

// Whole numbers, as evenly spaced as can be: the first `wider` bins have one value more.
struct EvenLevels {
  Index lower = 0;
  Index width = 0;
  Index wider = 0;
  // Unless 0, the wider bins are spread over this many, of which `skipped` come before `lower`.
  int spread = 0;
  int skipped = 0;

  EvenLevels() = default;
  EvenLevels(int bins, Value<Npp32s> from, Value<Npp32s> to) : lower(from.value) {
    if (to.value < from.value) {
      fail(NPP_RANGE_ERROR, "%s = %d is below %s = %d", to.name, to.value, from.name, from.value);
    }
    width = (to.value - lower) / bins;
    wider = (to.value - lower) % bins;
    if (follows(convention::npps_histogram)) wider = 0;
    if (follows(convention::proportional_bins) && wider > 0) spread = bins;
  }

  PIXMILL_SHARED Npp32s operator[](int k) const {
    return static_cast<Npp32s>(lower + k * width + wider_before(k));
  }

  // The same levels, from the `first` on.
  EvenLevels from(int first) const {
    EvenLevels rest = *this;
    if (spread == 0) {
      rest.lower = (*this)[first];
      rest.wider = greater<Index>(wider - first, 0);
    } else {
      rest.lower += first * width;
      rest.skipped += first;
    }
    return rest;
  }

 private:
  PIXMILL_SHARED Index wider_before(int k) const {
    return spread == 0 ? lesser<Index>(k, wider) : divide_up<Index>((k + skipped) * wider, spread);
  }
};

// The first k from `begin` where `holds(k)` fails, or `end`. It must fail for all later ones too.
template <class Predicate>
PIXMILL_SHARED int first_failing(int begin, int end, Predicate holds) {
  PIXMILL_ROLLED
  while (begin < end) {
    const auto middle = static_cast<int>((static_cast<unsigned>(begin) + end) / 2);
    if (holds(middle)) {
      begin = middle + 1;
    } else {
      end = middle;
    }
  }
  return begin;
}

template <class T>
struct Bins {
  static constexpr bool takes_frames = true;
  using Source = T;
  using Level = std::conditional_t<std::integral<T>, Npp32s, T>;

  Npp32s* counts = nullptr;
  Index counts_stride = 0;
  int size = 0;
  const Level* given = nullptr;  // Null for even levels.
  EvenLevels even;

  Bins() = default;

  Bins(int channel, PerChannel<Npp32s*> histograms, PerChannel<int> level_counts,
       PerChannel<Npp32s> lower, PerChannel<Npp32s> upper, Pointer<Npp8u> /*scratch*/)
      : counts(histograms[channel]),
        size(bins_between({level_counts.name, level_counts[channel]})),
        even(size, {lower.name, lower[channel]}, {upper.name, upper[channel]}) {
    counts_stride = frames::pointer_stride(histograms.name, counts, size);
  }

  Bins(int channel, PerChannel<Npp32s*> histograms, PerChannel<const Level*> levels,
       PerChannel<int> level_counts, Pointer<Npp8u> /*scratch*/)
      : counts(histograms[channel]),
        size(bins_between({level_counts.name, level_counts[channel]})),
        given(levels[channel]) {
    counts_stride = frames::pointer_stride(histograms.name, counts, size);
  }

  // Blocks add to the histogram itself.
  static std::size_t scratch_bytes(PerChannel<int> level_counts) {
    for (int c = 0; c < level_counts.count; ++c) bins_between({level_counts.name, level_counts[c]});
    return 1;
  }

  PIXMILL_SHARED Level level(int k) const {
    return given != nullptr ? given[k] : static_cast<Level>(even[k]);
  }

  // Or -1, if it has none.
  PIXMILL_SHARED int bin_of(Level value) const {
    const int reached = first_failing(0, size + 1, [&](int k) { return level(k) <= value; });
    return reached > size ? -1 : reached - 1;
  }

  // Up to `most` of these bins, from `first` on.
  Bins part(int first, int most) const {
    Bins some = *this;
    first = lesser(first, size);
    some.counts += first;
    some.size = lesser(size - first, most);
    if (given != nullptr) some.given += first;
    some.even = even.from(first);
    return some;
  }
};

inline void even_levels(Pointer<Npp32s> levels, Value<int> count, Value<Npp32s> lower,
                        Value<Npp32s> upper) {
  const EvenLevels even(bins_between(count), lower, upper);
  for (int k = 0; k < count.value; ++k) levels.data[k] = even[k];
}

}  // namespace pixmill
