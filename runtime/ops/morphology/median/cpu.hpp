#pragma once

#include <array>
#include <vector>

#include "cpu/row_window.hpp"
#include "ops/morphology/median/job.hpp"

namespace pixmill {
namespace cpu {

// Neither the least nor the greatest of 14 keys can be the middle of 25. So both are dropped and
// the next key is taken, until three are left. The first of `held` is free for that key.
template <int Count, class Key, class Next>
Key middle_of_rest(Key* held, const Next& next) {
  const auto order = [held](int i, int j) {
    const Key a = held[i], b = held[j];
    held[i] = lesser(a, b), held[j] = greater(a, b);
  };
  held[0] = next(Count - 3);
#pragma GCC unroll 7
  for (int i = 0; i < Count / 2; ++i) order(i, Count - 1 - i);
#pragma GCC unroll 7
  for (int i = 0; i < (Count - 1) / 2; ++i) order(0, i + 1), order(Count - 2 - i, Count - 1);
  if constexpr (Count == 3) {
    return held[1];
  } else {
    return middle_of_rest<Count - 1>(held, next);
  }
}

template <class Key>
[[gnu::noinline]] void find_middles_of_25(const Runs<Key>& runs, Run<Key>& middles) {
  std::array<const Key*, 25> keys;
  std::ranges::copy(runs, keys.begin());
  vectorised(middles.size(), [keys, first = middles.data()](int /*begin*/, int end) {
    Key* __restrict out = first;
#pragma GCC ivdep  // NOLINT(clang-diagnostic-unknown-pragmas): the linter is not GCC
    for (int x = 0; x < end; ++x) {
      Key held[14];
#pragma GCC unroll 13
      for (int i = 1; i < 14; ++i) held[i] = keys[25 - i][x];
      out[x] = middle_of_rest<14>(held, [&](int i) { return keys[i][x]; });
    }
  });
}

template <class Op>
class MedianRows {
  using Pixel = typename Op::Pixel;
  using Key = typename Op::Key;

 public:
  MedianRows(const MedianJob<Op>& job, Band band)
      : job_(job),
        band_(band),
        rows_(job.source, band.moved(job.aperture.corner), job.aperture.size,
              std::unsigned_integral<Pixel> ? nullptr : make_keys),
        lower_(band.width * job.layout.channels),
        upper_(lower_.size()),
        narrow_counts_(lower_.size()),
        counts_(lower_.size()),
        runs_(job.area()) {
    for (int tap = 0; tap < job.area(); ++tap) {
      taps_.push_back(
          {tap % job.aperture.size.width * job.layout.channels, tap / job.aperture.size.width});
    }
  }

  void compute() {
    for (int y = band_.top; y < band_.bottom; ++y) {
      rows_.move_down();
      rows_.find_runs(taps_, runs_);
      if (runs_.size() == 9) {
        write_middles_of_nine(y);
        continue;
      }
      const Key* lower = lower_.data();
      const Key* upper = upper_.data();
      runs_.size() == 25 ? find_middles_of_25(runs_, lower_) : select(job_.lower_middle(), lower_);
      if (job_.area() % 2 == 1) {
        band_.write(job_.destination, job_.layout, y, [=](int x) { return Op::pixel(lower[x]); });
      } else {
        select(job_.upper_middle(), upper_);
        band_.write(job_.destination, job_.layout, y,
                    [=](int x) { return Op::between(Op::pixel(lower[x]), Op::pixel(upper[x])); });
      }
    }
  }

 private:
  static void make_keys(const Pixel* pixels, int count, Key* keys) {
    vectorised(count, [=](int begin, int end) {
      std::transform(pixels + begin, pixels + end, keys + begin,
                     [](Pixel pixel) { return Op::key(pixel); });
    });
  }

  [[gnu::noinline]] void select(int rank, Run<Key>& found) {
    vectorised(found.size(), [&](int /*begin*/, int /*end*/) {
      if (runs_.size() > highest<Key>) return count_to_rank(runs_, rank, counts_.data(), found);
      count_to_rank(runs_, rank, narrow_counts_.data(), found);
    });
  }

  static Key middle_of(Key a, Key b, Key c) {
    return greater(lesser(a, b), lesser(greater(a, b), c));
  }

  // Of three triples, it is the middle of their greatest least, middle middle and least greatest.
  void write_middles_of_nine(int y) const {
    std::array<const Key*, 9> keys;
    std::ranges::copy(runs_, keys.begin());
    band_.write(job_.destination, job_.layout, y, [keys](int x) {
      Key low = 0, high = highest<Key>, middles[3];
      for (int i = 0; i < 3; ++i) {
        const Key a = keys[3 * i][x], b = keys[3 * i + 1][x], c = keys[3 * i + 2][x];
        low = greater(low, lesser(lesser(a, b), c));
        high = lesser(high, greater(greater(a, b), c));
        middles[i] = middle_of(a, b, c);
      }
      return Op::pixel(middle_of(low, middle_of(middles[0], middles[1], middles[2]), high));
    });
  }

  // Finds a key from its top bit down, by counting the keys that reach a guess. That has no
  // branch, so neighbouring windows fill the vector registers.
  template <class Count>
  static void count_to_rank(const Runs<Key>& runs, int rank, Count* counts, Run<Key>& result) {
    const auto needed = static_cast<Count>(runs.size() - rank);
    const std::size_t size = result.size();
    Key* __restrict guesses = result.data();
    std::fill_n(guesses, size, Key{1} << (Op::key_bits - 1));
    for (Key bit = guesses[0]; bit != 0; bit /= 2) {
      std::size_t i = 0;
      for (; i + 5 <= runs.size(); i += 5) count<5>(&runs[i], guesses, size, counts);
      for (; i < runs.size(); ++i) count<1>(&runs[i], guesses, size, counts);
      for (std::size_t x = 0; x < size; ++x) {
        guesses[x] = (counts[x] >= needed ? guesses[x] : guesses[x] ^ bit) | bit / 2;
        counts[x] = 0;
      }
    }
  }

  template <int Taps, class Count>
  static void count(const Key* const* runs, const Key* guesses, std::size_t size,
                    Count* __restrict reaching) {
    const Key* keys[Taps];
    std::copy_n(runs, Taps, keys);
    for (std::size_t x = 0; x < size; ++x) {
      for (const Key* tap : keys) reaching[x] += tap[x] >= guesses[x] ? 1 : 0;
    }
  }

  const MedianJob<Op>& job_;
  Band band_;
  RowWindow<Pixel, Key> rows_;
  Run<Key> lower_, upper_, narrow_counts_;
  Run<Npp32u> counts_;
  Runs<Key> runs_;
  std::vector<NppiPoint> taps_;
};

}  // namespace cpu

template <class Op>
void run_on_cpu(const MedianJob<Op>& job) {
  cpu::for_bands(job.size, job.aperture.size,
                 cpu::column_bytes<typename Op::Key>(job.layout, job.aperture.size.height + 2),
                 Index{job.row_elements()} * job.area(),
                 [&](cpu::Band band) { cpu::MedianRows<Op>(job, band).compute(); });
}

}  // namespace pixmill
