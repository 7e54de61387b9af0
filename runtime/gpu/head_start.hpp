// A kernel's first blocks start while the kernel before it still runs. They spend that wait asking
// L2 for the rows that will be read first. Earlier writes meet in L2, so nothing there goes stale.
#pragma once

#include <span>

#include "core/bordered.hpp"

namespace pixmill::cuda {

struct ReadRows {
  const char* first;
  int step;
  int bytes;  // of each
  int count;
};

// What a kernel reads and writes. Images past the first few get no head start, nor do null ones.
class Traffic {
 public:
  static constexpr int most_images = 4;

  template <class T>
  Traffic& reads(View<T> view, Index elements, int rows) {
    return reads(view.data, view.step, elements * Index{sizeof(T)}, rows);
  }

  // What lies both in the image, and in an ROI's worth of pixels from the view's origin.
  template <class T>
  Traffic& reads(const Bordered<T>& source, NppiSize size) {
    const auto [type, columns, rows] = source.border;
    const int left = clamped(columns.begin, 0, size.width);
    const int top = clamped(rows.begin, 0, size.height);
    return reads(source.view.at(Index{left} * source.channels, top),
                 (Index{lesser(columns.end, size.width)} - left) * source.channels,
                 lesser(rows.end, size.height) - top);
  }

  // After the reads. The thread's next few kernels then get no head start on that image, since
  // they might fetch what is about to be replaced.
  template <class T>
  Traffic& writes(View<T> view) {
    return writes(view.data);
  }

  std::span<const ReadRows> read() const { return std::span(read_).first(count_); }

 private:
  Traffic& reads(const void* first, int step, Index bytes, int rows);
  Traffic& writes(const void* first);

  ReadRows read_[most_images];
  int count_ = 0;
};

struct HeadStart {
  unsigned blocks = 0;  // that ask
  int images = 0;
  // The kernel works down this many bands at once, which start `spacing` rows apart.
  int bands = 1;
  int spacing = 0;
  int last_row = 0;
  ReadRows rows[Traffic::most_images]{};

  HeadStart(const Traffic& traffic, int band_height = NPP_MAX_32S);

  // For a window that slides over one source.
  template <class T, class Result>
  HeadStart(const Bordered<T>& source, View<Result> destination, NppiSize size)
      : HeadStart(Traffic().reads(source, size).writes(destination)) {}
};

}  // namespace pixmill::cuda
