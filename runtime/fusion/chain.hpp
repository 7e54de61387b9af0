// A scope's calls as a value. It holds all that decides their plan, and no address or constant.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "core/recorder.hpp"
#include "fusion/tiling.hpp"

namespace pixmill::fusion {

// A short list that allocates nothing.
template <class T, int Most>
class Few {
 public:
  void push_back(const T& item) { items_.at(count_++) = item; }
  int size() const { return count_; }
  const T& operator[](int i) const { return items_[i]; }
  T* begin() { return items_.data(); }
  T* end() { return begin() + count_; }
  const T* begin() const { return items_.data(); }
  const T* end() const { return begin() + count_; }
  bool operator==(const Few& other) const { return std::ranges::equal(*this, other); }

 private:
  std::array<T, Most> items_;
  int count_ = 0;
};

// Memory that calls name by one pointer, step and form. Only an image has a width.
struct Region {
  Form form;
  int alignment;  // of its rows, up to 16

  bool operator==(const Region&) const = default;
};

// In pixels, from the one that a result is for.
struct Reach {
  int left = 0, right = 0, above = 0, below = 0;

  bool is_none() const { return *this == Reach{}; }
  bool operator==(const Reach&) const = default;
};

enum class Access { own_pixel, window, anywhere, kept, alpha };

struct Input {
  int region;
  Access access;
  int taps = 1;
  // Of a window.
  Reach reach{};
  Edge edge = Edge::replicate;
  Rows rows = Rows::widened;
  const std::type_info* entry = nullptr;
  bool folds_into_roi = false;  // Past the ROI, it may read the ROI's own pixels from memory.

  bool operator==(const Input&) const = default;
};

struct Output {
  int region;
  bool is_discarded;

  bool operator==(const Output&) const = default;
};

struct Stage {
  static constexpr int most_inputs = 8;

  const std::type_info* type;
  int bytes, alignment;  // of its data
  int call;
  int width, height;
  int work;
  Few<int, 26> constants;
  Few<Input, most_inputs> inputs;
  Few<Output, 4> outputs;
  Few<int, 12> tables;  // regions
  bool needs_pairs = false;
  // Of a measure.
  int channels = 0;
  int state_bytes = 0;
  Few<int, 4> results;  // regions
  int scratch = -1;     // a region
  Index scratch_bytes = 0;

  bool is_measure() const { return channels > 0; }
  bool operator==(const Stage&) const = default;
};

struct Call {
  const char* function;
  int frames;
  int first_stage, end_stage;

  bool operator==(const Call&) const = default;
};

struct Chain {
  int target = 0;
  // A pipeline's kernels are compiled before its images are known, so no size may choose them.
  bool is_general = false;
  std::vector<Call> calls;
  std::vector<Stage> stages;
  std::vector<Region> regions;
  std::vector<std::pair<int, int>> overlaps;  // sorted, with the later region first

  const Form& form(int region) const { return regions[region].form; }

  // Whether two regions that are not the same may share a byte.
  bool overlap(int a, int b) const {
    return std::ranges::binary_search(overlaps, std::pair(greater(a, b), lesser(a, b)));
  }
  bool touch(int a, int b) const { return a == b || overlap(a, b); }

  bool operator==(const Chain&) const = default;
};

}  // namespace pixmill::fusion
