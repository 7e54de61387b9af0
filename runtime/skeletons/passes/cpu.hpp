#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "cpu/parallel.hpp"
#include "skeletons/passes/forest.hpp"
#include "skeletons/passes/job.hpp"

namespace pixmill {
namespace cpu {

class PassRunner {
 public:
  template <class Pass>
  void pixels(const Pass& given) const {
    for_frames(given, [](const auto& pass) {
      for_each(pass.size.height, pass.size.width, [&](int y) {
        for (int x = 0; x < pass.size.width; ++x) {
          if constexpr (passes::ReadsFirst<decltype(pass)>) {
            pass(x, y, pass.read(x, y));
          } else {
            pass(x, y);
          }
        }
      });
    });
  }

  template <class Pass>
  void each(const Pass& given) const {
    for_frames(given, [](const auto& pass) {
      constexpr Index run = 1024;
      const Index count = pass.count();
      for_each(static_cast<int>(divide_up(count, run)), run, [&](int part) {
        for (Index i = part * run; i < lesser((part + 1) * run, count); ++i) pass(i);
      });
    });
  }

  // Each run of a row starts as a tree, and is joined to those above it.
  template <class Graph>
  void components(const Graph& given) const {
    for_frames(given, [this]<passes::Graph One>(const One& graph) {
      const passes::Forest& forest = graph.forest;
      const int width = forest.size.width;
      for_each(forest.size.height, width, [&](int y) {
        Npp32u last = 0;
        for (int x = 0, start = 0; x < width; ++x) {
          const Npp32u key = graph.key(x, y);
          if (key != last) start = x;
          forest.parent(x, y) = One::is_mask && key == 0 ? forest.none : forest.node(start, y);
          last = key;
        }
      });
      for_each(forest.size.height, width, [&](int y) {
        for (int x = 0; y > 0 && x < width; ++x) passes::join_back(graph, {x, y}, {0, 1}, true);
      });
      pixels(passes::Flatten{forest});
    });
  }

  template <class Pass>
  void scan(const Pass& given) const {
    for_frames(given, []<passes::Scan One>(const One& pass) {
      Npp32u sum = 0;
      for (Index i = 0; i < pass.count(); ++i) {
        const Npp32u value = pass.value(i);
        pass(i, sum);
        sum += value;
      }
      pass.finish(sum);
    });
  }

  template <class Pass>
  void tally(const Pass& pass) const {
    struct Slot {
      Npp32u key = passes::no_key;
      decltype(pass.of(0, 0)) tally{};
    };
    const auto flush = [&](const Slot& slot) {
      if (slot.key != passes::no_key) pass.flush(slot.key, slot.tally);
    };
    for_parts(pass.size.height, pass.size.width, [&](int begin, int end) {
      std::array<Slot, passes::tally_slots> slots{};
      for (int y = begin; y < end; ++y) {
        for (int x = 0; x < pass.size.width; ++x) {
          const Npp32u key = pass.key(x, y);
          if (key == passes::no_key) continue;
          Slot& slot = slots[key % passes::tally_slots];
          if (slot.key != key) flush(std::exchange(slot, {key, {}}));
          slot.tally.template merge<passes::Unshared>(pass.of(x, y));
        }
      }
      std::ranges::for_each(slots, flush);
    });
  }

  template <class Pass>
  void totals(const Pass& pass) const {
    constexpr int lanes = passes::lanes_in_total;
    for_each(static_cast<int>(pass.count()), 16 * lanes, [&](int group) {
      std::array<decltype(pass.part(0, 0)), lanes> parts{};
      for (int lane = 0; lane < lanes; ++lane) parts[lane] = pass.part(group, lane);
      for (int half = lanes / 2; half > 0; half /= 2) {
        for (int lane = 0; lane < half; ++lane) parts[lane].merge(parts[lane + half]);
      }
      pass(group, parts[0]);
    });
  }

  // With one memory, a caller may give the same array for both.
  template <class T>
  void copy(T* to, const T* from, Index count) const {
    if (to != from) std::copy_n(from, count, to);
  }

  template <class Job>
  void operator()(const Job& job) const {
    run_on_cpu(job);
  }

 private:
  // Passes chase indices, so a second copy for wider vectors would gain nothing.
  template <class Body>
  static void for_parts(int count, Index items, const Body& body) {
    constexpr Index cost_of_item = 8;
    if (count > 0) for_plain_ranges(count, items * cost_of_item, body);
  }

  template <class Body>
  static void for_each(int count, Index items, const Body& body) {
    for_parts(count, items, [&](int begin, int end) {
      for (int i = begin; i < end; ++i) body(i);
    });
  }

  template <class Pass, class Body>
  static void for_frames(const Pass& given, const Body& body) {
    const auto frames = passes::as_batch(given);
    for (int i = 0; i < frames.frame_count(); ++i) {
      if (const auto& pass = frames.frame(i); !passes::is_idle(pass)) body(pass);
    }
  }
};

}  // namespace cpu

template <class Op>
void run_on_cpu(const Passes<Op>& job) {
  job.op.run(cpu::PassRunner{});
}

}  // namespace pixmill
