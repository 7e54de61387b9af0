// Copy and Set for one channel, or under a mask. The other elements are not even written back.
#pragma once

#include "jobs/gather.hpp"
#include "ops/copy.hpp"

namespace pixmill {

// Without a mask, the pointers are to the one channel.
template <class Bits, bool Copies, bool HasMask>
class Selective : public GatherArea<Bits> {
  using Mask = Image<const Npp8u>;

 public:
  template <class T>
  Selective(const Roi& roi, const Image<const T>& from, const Image<T>& to) : Selective(roi, to) {
    source_ = from.view(roi.size.width).template as<const Bits>();
    source_stride_ = from.layout.channels / layout_.channels;
  }
  template <class T>
  Selective(const Roi& roi, const Image<T>& to, PerChannel<T> values) : Selective(roi, to) {
    values_ = bits_of<Bits>(values);
  }
  template <class T>
  Selective(const Roi& roi, const Image<const T>& from, const Mask& mask, const Image<T>& to)
      : Selective(roi, from, to) {
    mask_ = mask.view(roi.size.width);
  }
  template <class T>
  Selective(const Roi& roi, const Mask& mask, const Image<T>& to, PerChannel<T> values)
      : Selective(roi, to, values) {
    mask_ = mask.view(roi.size.width);
  }

  PIXMILL_SHARED auto column(int x) const {
    const Channel channel{HasMask ? layout_.channel_at(x) : 0};
    const int pixel = layout_.channels == 3 ? x / 3 : x >> layout_.channels / 2;
    const auto source = Copies ? pinned(source_.at(x * source_stride_, 0)) : source_;
    const auto mask = HasMask ? pinned(mask_.at(pixel, 0)) : mask_;
    const Npp8u wanted_bits = channel.index < layout_.computed ? 0xFF : 0;
    return [=, value = values_[channel]](int y) {
      return Gathered<Bits>{Copies ? *source.row(y) : value,
                            !HasMask || (*mask.row(y) & wanted_bits) != 0};
    };
  }

 private:
  template <class T>
  Selective(const Roi& roi, const Image<T>& to) : layout_(HasMask ? to.layout : Layout{1, 1}) {
    this->destination = to.view(roi.size.width).template as<Bits>();
    this->size = {roi.size.width * layout_.channels, roi.size.height};
    this->stride = to.layout.channels / layout_.channels;
  }

  Layout layout_;  // of the part of a pixel that may be written
  View<const Bits> source_{};
  int source_stride_ = 1;
  ChannelValues<Bits> values_;
  View<const Npp8u> mask_{};
};

template <class Bits>
using CopyChannel = Selective<Bits, true, false>;
template <class Bits>
using SetChannel = Selective<Bits, false, false>;
template <class Bits>
using MaskedCopy = Selective<Bits, true, true>;
template <class Bits>
using MaskedSet = Selective<Bits, false, true>;

}  // namespace pixmill
