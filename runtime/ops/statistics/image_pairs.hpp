// What a quality measure is given: one pair of images or a batch of them, each with its own
// scratch.
#pragma once

#include "core/batch.hpp"
#include "core/operands.hpp"

namespace pixmill {

// Whether each pair of a batch has the size in its descriptors.
enum class PairSizes { shared, own };
inline constexpr PairSizes shared_size = PairSizes::shared;
inline constexpr PairSizes own_sizes = PairSizes::own;

template <class T>
struct ImagePair {
  View<const T> images[2];
  NppiSize size;
  Npp8u* scratch;

  // Scratch may come at any address, so a size query allows this many bytes more.
  static constexpr int slack = 7;
  PIXMILL_SHARED Npp8u* aligned_scratch() const { return scratch + (-address_of(scratch) & slack); }
};

template <class T>
class ImagePairs {
 public:
  NppiSize largest;
  int count = 1;
  float* results;  // for each pair, one a computed channel

  ImagePairs(const Roi& roi, const Image<const T>& first, const Image<const T>& second,
             Pointer<float> out, Pointer<Npp8u> scratch)
      : largest(roi.size),
        results(out.data),
        only_{{first.view(roi.size.width), second.view(roi.size.width)}, roi.size, scratch.data} {}

  ImagePairs(const Roi& roi, const List<const NppiImageDescriptor>& first,
             const List<const NppiImageDescriptor>& second, Value<int> batch, Pointer<float> out,
             const List<NppiBufferDescriptor>& scratch, Value<PairSizes> sizes)
      : largest(roi.size),
        count(batch_size(batch)),
        results(out.data),
        lists_{ImageList(first.data), ImageList(second.data)},
        buffers_(scratch.data),
        sizes_(sizes.value) {}

  PIXMILL_SHARED ImagePair<T> operator[](int index) const {
    if (buffers_ == nullptr) return only_;
    ImagePair<T> pair{{}, largest, static_cast<Npp8u*>(buffers_[index].pData)};
    for (int k = 0; k < 2; ++k) {
      pair.images[k] = lists_[k].template view<const T>(index);
      if (sizes_ == PairSizes::shared) continue;
      pair.size = {clamped(lists_[k].size(index).width, 0, pair.size.width),
                   clamped(lists_[k].size(index).height, 0, pair.size.height)};
    }
    return pair;
  }

 private:
  ImagePair<T> only_{};
  ImageList lists_[2];
  const NppiBufferDescriptor* buffers_ = nullptr;
  PairSizes sizes_ = PairSizes::shared;
};

}  // namespace pixmill
