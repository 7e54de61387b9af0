// Ways from a value to the slot that counts it in shared memory. Each is built on the host for one
// channel's bins, and may fill table_words() of shared memory, from the word `table` on.
#pragma once

#include "gpu/launch.cuh"
#include "ops/statistics/histograms/op.hpp"

namespace pixmill::cuda {

// A slot for each byte, so that a bin is sought only once for each value.
struct ByteSlots {
  static constexpr bool has_copies = true;

  explicit ByteSlots(const Bins<Npp8u>& /*bins*/ = {}) {}

  static int slots(int /*bins*/) { return 256; }
  static int table_words(int /*bins*/) { return 0; }
  __device__ void prepare(const Bins<Npp8u>& /*bins*/, int /*table*/) {}
  __device__ static int slot(Npp8u value) { return value; }
  __device__ static int bin(const Bins<Npp8u>& bins, int slot) { return bins.bin_of(slot); }
};

// A slot for each bin, between two for the values outside.
struct BinSlots {
  // Finding the slot takes longer than any wait for its bank.
  static constexpr bool has_copies = false;

  static int slots(int bins) { return bins + 2; }

  template <class T>
  __device__ static int bin(const Bins<T>& bins, int slot) {
    return slot > bins.size ? -1 : slot - 1;
  }
};

// Even bins have two widths, so a 16-bit value's slot is the greater of two quotients.
template <class T>
class DividedSlots : public BinSlots {
 public:
  // Within this reach, rounding shifts a value by less than 0.1, and each is 0.5 from a level.
  static bool suits(const Bins<T>& bins) {
    constexpr int reach = 1 << 17;
    return bins.size == 0 || (bins.even.width > 0 && bins.even.spread == 0 &&
                              bins.even[0] >= -reach && bins.even[bins.size] <= reach);
  }

  explicit DividedSlots(const Bins<T>& bins = {})
      : last_(static_cast<float>(bins.size + 1)),
        wide_(bins.even.lower, bins.even.width + 1, last_),
        narrow_(bins.even.lower + bins.even.wider, greater<Index>(bins.even.width, 1), last_) {}

  static int table_words(int /*bins*/) { return 0; }
  __device__ void prepare(const Bins<T>& /*bins*/, int /*table*/) {}

  __device__ int slot(T given) const {
    const auto value = static_cast<float>(given);
    return nearest_index(fmaxf(wide_(value), narrow_(value)), last_);
  }

 private:
  // As a share of the last slot, a number that rounds to 1 + floor((value − origin) / width).
  struct Quotient {
    float factor;
    float offset;

    Quotient(double origin, double width, double last)
        : factor(static_cast<float>(1 / (width * last))),
          offset(static_cast<float>(((0.5 - origin) / width + 0.5) / last)) {}

    __device__ float operator()(float value) const {
      return unit_interval(std::fma(value, factor, offset));
    }
  };

  float last_;
  Quotient wide_;
  Quotient narrow_;
};

// For any levels. Equal cells cover them, and a search meets only the levels in the value's cell.
// Levels become floats: a whole number that this rounds is beyond every 16-bit value anyway.
template <class T>
class SearchedSlots : public BinSlots {
 public:
  explicit SearchedSlots(const Bins<T>& /*bins*/ = {}) {}

  static int table_words(int bins) { return cells + bins + 1; }

  __device__ void prepare(const Bins<T>& bins, int table) {
    table_ = table;
    float* levels = this->levels();
    const int count = bins.size + 1;
    for (int k = Block::rank(); k < count; k += Block::size()) levels[k] = bins.level(k);
    Block::sync();
    // The outermost levels often stand for infinity, so the end cells take them in.
    const float low = levels[lesser(1, bins.size)];
    const float scale = 1 / (levels[greater(bins.size - 1, 0)] - low);
    scale_ = scale > 0 && scale <= highest<float> ? scale : 0;
    offset_ = -low * scale_;
    for (int cell = Block::rank(); cell < cells; cell += Block::size()) {
      const int first = first_failing(0, count, [&](int k) { return cell_of(levels[k]) < cell; });
      spans()[cell].x = first;
      spans()[(cell + cells - 1) % cells].y = cell == 0 ? count : first;
    }
  }

  __device__ int slot(T given) const {
    const auto value = static_cast<float>(given);
    const ushort2 span = spans()[cell_of(value)];
    const auto is_reached = [&](int k) { return levels()[k] <= value; };
    // Few cells hold a second level, so the first is tried without a loop.
    const bool passes = span.x < span.y && is_reached(span.x);
    const int next = span.x + (passes ? 1 : 0);
    return passes && next < span.y ? first_failing(next, span.y, is_reached) : next;
  }

 private:
  static constexpr int cells = 2048;

  // The levels of each cell.
  __device__ ushort2* spans() const {
    return reinterpret_cast<ushort2*>(dynamic_shared()) + table_;
  }
  __device__ float* levels() const { return reinterpret_cast<float*>(spans() + cells); }

  // It never falls as the value rises, which is all that the search relies on.
  __device__ int cell_of(float value) const {
    return nearest_index(unit_interval(std::fma(value, scale_, offset_)), cells - 1);
  }

  int table_ = 0;
  float scale_ = 0;
  float offset_ = 0;
};

}  // namespace pixmill::cuda
