// Copy and Set for one channel, or under a mask. The other pixels are not even written back.
#pragma once

#include <optional>

#include "ops/pointwise/copy.hpp"
#include "skeletons/gather/job.hpp"

namespace pixmill {

// Four narrow channels under a mask, moved as one word.
template <class Word, bool Copies>
struct MaskedWords : GatherArea<Word> {
  View<const Word> source;
  View<const Npp8u> mask;
  Word value;
  Word kept;  // the bits of the destination's alpha, if it stays

  void list_reads(auto& traffic) const {
    const auto [width, height] = this->size;
    traffic.reads(source, width, height)
        .reads(mask, width, height)
        .reads(this->destination, width, height);
  }

  PIXMILL_SHARED auto column(int x) const {
    return [*this, x](int y) {
      const Word old = kept != 0 ? this->destination.row(y)[x] : 0;
      const Word word = Copies ? source.row(y)[x] : value;
      return Gathered<Word>{(word & ~kept) | (old & kept), mask.row(y)[x] != 0};
    };
  }
};

// Without a mask, the pointers are to the one channel.
template <class Bits, bool Copies, bool HasMask>
class Selective : public GatherArea<Bits> {
  using Mask = Image<const Npp8u>;

 public:
  static constexpr bool takes_frames = true;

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

  void list_reads(auto& traffic) const {
    const auto [width, height] = this->size;
    traffic.reads(source_, Index{width - 1} * source_stride_, height);
    traffic.reads(mask_, width / layout_.channels, height);
    // L2 completes a sector that is written in part. Without a load to wait for, that is in time.
    if (HasMask || (Copies && this->stride > 1))
      traffic.reads(this->destination, Index{width - 1} * this->stride, height);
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

  Layout layout() const { return layout_; }
  View<const Bits> source() const { return source_; }
  View<const Npp8u> mask() const { return mask_; }
  ChannelValues<Bits> values() const { return values_; }

  // The same job in words, if its pixels are such.
  template <class Word>
  std::optional<MaskedWords<Word, Copies>> in_words() const {
    if (layout_.channels != 4 || !this->destination.rows_aligned_to(sizeof(Word)) ||
        !source_.rows_aligned_to(sizeof(Word))) {
      return {};
    }
    constexpr int bits = 8 * sizeof(Bits);
    Word value = 0;
    for (int c = 0; c < 4; ++c) value |= Word{values_[Channel{c}]} << c * bits;
    return {{{this->destination.template as<Word>(), {this->size.width / 4, this->size.height}},
             source_.template as<const Word>(),
             mask_,
             value,
             layout_.keeps_alpha() ? ~Word{0} << 3 * bits : 0}};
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

template <class Masked>
class InWordsIfNarrow;

template <class Bits, bool Copies>
class InWordsIfNarrow<Selective<Bits, Copies, true>> {
 public:
  static constexpr bool takes_frames = true;

  template <class... Operands>
  explicit InWordsIfNarrow(const Operands&... operands) : elements_(operands...) {}

  template <class Run>
  void steps(Run run) const {
    if constexpr (sizeof(Bits) < 4) {
      using Word = std::conditional_t<sizeof(Bits) == 1, Npp32u, Npp64u>;
      if (const auto words = elements_.op.template in_words<Word>()) {
        return run(Gather<MaskedWords<Word, Copies>>(*words));
      }
    }
    run(elements_);
  }

  const Selective<Bits, Copies, true>& elements() const { return elements_.op; }

 private:
  Gather<Selective<Bits, Copies, true>> elements_;
};

template <class Bits>
using MaskedPixelCopy = InWordsIfNarrow<MaskedCopy<Bits>>;
template <class Bits>
using MaskedPixelSet = InWordsIfNarrow<MaskedSet<Bits>>;

}  // namespace pixmill
