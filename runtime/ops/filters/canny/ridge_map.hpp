// Hysteresis on the CPU.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "cpu/runs.hpp"

namespace pixmill::cpu {

// A byte for each pixel of the ROI, within a rim of one pixel that has no ridge.
class RidgeMap {
 public:
  static constexpr Npp8u none = 0, weak = 1, edge = 2;

  explicit RidgeMap(NppiSize size)
      : size_(size),
        pitch_(Index{size.width} + 2),
        marks_(std::make_unique_for_overwrite<Npp8u[]>(pitch_ * (Index{size.height} + 2))) {
    std::fill_n(row(-1) - 1, pitch_, none);
    std::fill_n(row(size.height) - 1, pitch_, none);
  }

  Npp8u* row(int y) const { return &marks_[(y + Index{1}) * pitch_ + 1]; }

  // Makes an edge of each weak ridge that a chain of neighbours joins to one. Rows outside
  // [top, bottom) are neither read nor written, so threads may follow their own.
  void follow(int top, int bottom) const {
    Run<Npp8u> seeds(size_.width);
    std::vector<Npp8u*> open;
    for (int y = top; y < bottom; ++y) {
      find_seeds(row(greater(y - 1, top)), row(y), row(lesser(y + 1, bottom - 1)), seeds);
      spread_from(seeds, y, row(top) - 1, row(bottom) - 1, open);
    }
  }

  // Continues the chains that cross from row y − 1 to row y, or back.
  void join_at(int y) const {
    Run<Npp8u> seeds(size_.width);
    std::vector<Npp8u*> open;
    for (const int side : {y - 1, y}) {
      find_seeds(row(side - 1), row(side), row(side + 1), seeds);
      spread_from(seeds, side, row(-1) - 1, row(size_.height) + size_.width + 1, open);
    }
  }

 private:
  // The weak ridges that touch an edge.
  void find_seeds(const Npp8u* above, const Npp8u* level, const Npp8u* below,
                  Run<Npp8u>& seeds) const {
    write_run(seeds.data(), size_.width, whole_elements, [=](int x) -> Npp8u {
      const auto any_of = [x](const Npp8u* marks) {
        return marks[x - 1] | marks[x] | marks[x + 1];
      };
      return level[x] & (any_of(above) | any_of(level) | any_of(below)) / edge;
    });
  }

  // It keeps within the marks from `first` to before `end`.
  void spread_from(const Run<Npp8u>& seeds, int y, const Npp8u* first, const Npp8u* end,
                   std::vector<Npp8u*>& open) const {
    const auto reach = [&](Npp8u* mark) {
      if (*mark != weak) return;
      *mark = edge;
      open.push_back(mark);
    };
    const std::string_view text(reinterpret_cast<const char*>(seeds.data()), seeds.size());
    for (std::size_t x = text.find(weak); x < text.size(); x = text.find(weak, x + 1)) {
      for (reach(row(y) + x); !open.empty();) {
        Npp8u* const from = open.back();
        open.pop_back();
        for (Npp8u* const middle : {from - pitch_, from, from + pitch_}) {
          if (middle >= first && middle < end) reach(middle - 1), reach(middle), reach(middle + 1);
        }
      }
    }
  }

  NppiSize size_;
  Index pitch_;
  std::unique_ptr<Npp8u[]> marks_;
};

}  // namespace pixmill::cpu
