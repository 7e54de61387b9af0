// Copies an image into a larger one, and fills the frame around it.
#pragma once

#include <optional>

#include "core/status.hpp"
#include "ops/pointwise/copy.hpp"
#include "skeletons/each/job.hpp"
#include "skeletons/map/job.hpp"

namespace pixmill {

enum class Beyond { constant, replicate, wrap };
inline constexpr Beyond replicate = Beyond::replicate;
inline constexpr Beyond wrap = Beyond::wrap;

// The destination's pixels outside `inner`: those above, those below, and then those beside it.
template <class Bits>
struct BorderFrame {
  View<const Bits> source;
  View<Bits> destination;
  NppiRect placed;  // where the source lies in the destination
  NppiRect inner;   // the part of that which is inside the destination
  NppiSize size;
  Layout layout;
  Beyond beyond;
  ChannelValues<Bits> values;

  PIXMILL_SHARED Index count() const {
    return Index{size.width} * size.height - Index{inner.width} * inner.height;
  }

  PIXMILL_SHARED void operator()(Index i) const {
    const Index in_bands = Index{size.width} * (size.height - inner.height);
    const bool is_beside = i >= in_bands;
    const int across = is_beside ? size.width - inner.width : size.width;
    if (is_beside) i -= in_bands;
    auto x = static_cast<int>(i % across);
    auto y = static_cast<int>(i / across);
    if (is_beside) {
      x += x < inner.x ? 0 : inner.width;
      y += inner.y;
    } else if (y >= inner.y) {
      y += inner.height;
    }
    const Bits* from = source.row(inside(Index{y} - placed.y, placed.height)) +
                       inside(Index{x} - placed.x, placed.width) * layout.channels;
    Bits* to = destination.row(y) + x * layout.channels;
    for (int c = 0; c < layout.computed; ++c)
      to[c] = beyond == Beyond::constant ? values[Channel{c}] : from[c];
  }

  PIXMILL_SHARED int inside(Index position, int length) const {
    if (beyond == Beyond::wrap) return static_cast<int>((position % length + length) % length);
    return static_cast<int>(clamped<Index>(position, 0, length - 1));
  }
};

template <class Bits>
class CopyWithBorder {
 public:
  static constexpr bool takes_frames = true;

  // `rule` is the constant, or a Beyond.
  template <class T, class Rule>
  CopyWithBorder(const Roi& roi, const Image<const T>& from, const Image<T>& to,
                 Value<NppiSize> source_size, Value<int> top, Value<int> left, const Rule& rule) {
    const auto [width, height] = source_size.value;
    if (width <= 0 || height <= 0) {
      fail(NPP_SIZE_ERROR, "%s = {%d, %d} has no pixel", source_size.name, width, height);
    }
    const auto within = [](Index edge, int limit) {
      return static_cast<int>(clamped<Index>(edge, 0, limit));
    };
    NppiRect inner{within(left.value, roi.size.width), within(top.value, roi.size.height), 0, 0};
    inner.width = within(Index{left.value} + width, roi.size.width) - inner.x;
    inner.height = within(Index{top.value} + height, roi.size.height) - inner.y;

    BorderFrame<Bits>& frame = frame_.op;
    frame.source = from.view(width, height).template as<const Bits>();
    frame.destination = to.view(roi.size.width).template as<Bits>();
    frame.placed = {left.value, top.value, width, height};
    frame.inner = inner;
    frame.size = roi.size;
    frame.layout = to.layout;
    if constexpr (std::same_as<Rule, Value<Beyond>>) {
      frame.beyond = rule.value;
    } else {
      frame.values = bits_of<Bits>(rule);
    }
    if (inner.width == 0 || inner.height == 0) return;
    auto source = from.template as<const Bits>(from.layout);
    auto destination = to.template as<Bits>(to.layout);
    source.data =
        frame.source.at((inner.x - left.value) * to.layout.channels, inner.y - top.value).data;
    destination.data = frame.destination.at(inner.x * to.layout.channels, inner.y).data;
    inner_.emplace(Roi(roi.name, {inner.width, inner.height}), source, destination);
  }

  template <class Run>
  void steps(Run run) const {
    inner_ ? run(frame_, *inner_) : run(frame_);
  }

  const BorderFrame<Bits>& frame() const { return frame_.op; }

 private:
  Each<BorderFrame<Bits>> frame_;
  std::optional<Map<Copy<Bits>>> inner_;
};

}  // namespace pixmill
