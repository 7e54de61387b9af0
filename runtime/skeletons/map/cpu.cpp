#include "skeletons/map/cpu.hpp"

#include "cpu/channel_arrays.hpp"
#include "cpu/parallel.hpp"
#include "cpu/runs.hpp"

namespace pixmill::cpu {
namespace {

class MapRows {
 public:
  explicit MapRows(const MapWork& work)
      : work_(work),
        firsts_(work.images.size()),
        piece_(array_bytes /
               std::ranges::max(work.images, {}, &MapImage::element_bytes).element_bytes),
        arrays_(work.parting == Parting::arrays
                    ? work.images.size() * Channels{}.size() * array_bytes
                    : 0) {}

  void compute(int y) {
    const Index width = y < work_.height ? work_.width : work_.tail;
    const Layout layout = work_.parting == Parting::none ? whole_elements : work_.layout;
    const Index pixels = width / layout.channels;
    if (work_.parting == Parting::arrays) {
      for (Index x = 0; x < pixels; x += piece_)
        compute_in_arrays(x * layout.channels, y, static_cast<int>(lesser(piece_, pixels - x)));
      return;
    }
    for (int c = 0; c < layout.computed; ++c) {
      for (std::size_t i = 0; i < firsts_.size(); ++i) firsts_[i] = element(i, c, y);
      work_.apply(work_.op, {firsts_.data(), {c}, pixels, layout.channels});
    }
  }

 private:
  // No power of two, or the arrays would share sets of the cache.
  static constexpr Index array_bytes = Index{20} * vector_bytes;

  // Of `count` pixels from element `x`.
  void compute_in_arrays(Index x, int y, int count) {
    const auto [channels, computed] = work_.layout;
    const std::size_t destination = firsts_.size() - 1;
    const std::size_t images_read = work_.layout.keeps_alpha() ? destination + 1 : destination;
    for (std::size_t i = 0; i < images_read; ++i)
      unpack(element(i, x, y), channels, arrays_of(i), count, work_.images[i].element_bytes);
    for (int c = 0; c < computed; ++c) {
      for (std::size_t i = 0; i < firsts_.size(); ++i) firsts_[i] = arrays_of(i)[c];
      work_.apply(work_.op, {firsts_.data(), {c}, count});
    }
    pack(arrays_of(destination), element(destination, x, y), channels, count,
         work_.images.back().element_bytes);
  }

  void* element(std::size_t image, Index x, int y) const {
    const auto [view, element_bytes] = work_.images[image];
    return const_cast<std::byte*>(view.row(y)) + x * element_bytes;
  }

  Channels arrays_of(std::size_t image) {
    Channels arrays;
    for (std::size_t c = 0; c < arrays.size(); ++c)
      arrays[c] = &arrays_[(image * arrays.size() + c) * array_bytes];
    return arrays;
  }

  const MapWork& work_;
  std::vector<void*> firsts_;
  Index piece_;  // in pixels
  Run<std::byte> arrays_;
};

}  // namespace

void map_rows(const MapWork& work) {
  const auto compute = [&](int begin, int end) {
    MapRows rows(work);
    for (int y = begin; y < end; ++y) rows.compute(y);
  };
  for_plain_ranges(work.height + (work.tail > 0 ? 1 : 0), work.width, compute,
                   Ranges::several_each);
}

}  // namespace pixmill::cpu
