// A source that windows slide over, and what they see past the edges of its image.
#pragma once

#include "core/operands.hpp"

namespace pixmill {

// The columns or rows of an image, counted from the ROI's first.
struct Span {
  int begin, end;

  PIXMILL_SHARED bool holds(int first, int count) const {
    return first >= begin && Index{first} + count <= end;
  }
};

struct Border {
  // What column() and row() give where the constant border, which is zero, is seen.
  static constexpr int nowhere = NPP_MIN_32S;

  // Without a border all positions are inside: the caller owns the windows' footprint.
  NppiBorderType type = NPP_BORDER_NONE;
  Span columns{NPP_MIN_32S, NPP_MAX_32S};
  Span rows{NPP_MIN_32S, NPP_MAX_32S};

  PIXMILL_SHARED int column(int x) const { return fold(x, columns); }
  PIXMILL_SHARED int row(int y) const { return fold(y, rows); }

 private:
  PIXMILL_SHARED int fold(int position, Span span) const {
    const int nearest = clamped(position, span.begin, span.end - 1);
    if (nearest == position || type == NPP_BORDER_REPLICATE) return nearest;
    return fold_outside(type, position, span);
  }

  // MIRROR stands on the edge pixel, and MIRROR_REFL just past it, which repeats that pixel.
  PIXMILL_SELDOM static int fold_outside(NppiBorderType type, int position, Span span) {
    if (type == NPP_BORDER_CONSTANT) return nowhere;
    const auto length = static_cast<unsigned>(span.end - span.begin);
    const unsigned repeated = type == NPP_BORDER_MIRROR_REFL ? 1 : 0;
    const unsigned period =
        type == NPP_BORDER_WRAP ? length : greater(2 * (length + repeated) - 2, 1U);
    const unsigned distance = static_cast<unsigned>(position) - static_cast<unsigned>(span.begin);
    const unsigned phase =
        position < span.begin ? period - 1 - ~distance % period : distance % period;
    return span.begin + static_cast<int>(phase < length ? phase : period - repeated - phase);
  }
};

template <class T>
struct Bordered {
  View<const T> view;  // from the ROI's first pixel
  int channels;
  Border border;

  // Of any pixel, in the image or past it.
  PIXMILL_SHARED T at(int x, int y, int channel) const {
    const int column = border.column(x);
    const int row = border.row(y);
    if (column == Border::nowhere || row == Border::nowhere) return T{};
    return view.row(row)[Index{column} * channels + channel];
  }
};

// Fails unless the offset lies in the image and the type is known.
Border checked_border(Value<NppiSize> size, Value<NppiPoint> offset, Value<NppiBorderType> type);

// The elements in a row of an ROI, which leave an int room for any window and tile past its end.
inline constexpr int widest_windowed_row = NPP_MAX_32S - (1 << 17);
void require_room_for_windows(int roi_width, int channels);

// A source with the arguments that its spec's `border` extent names. Any other converts to one.
template <class T>
struct BorderedImage : Image<const T> {
  BorderedImage(const Image<const T>& image) : Image<const T>(image) {}
  BorderedImage(const Image<const T>& image, Value<NppiSize> size, Value<NppiPoint> offset,
                Value<NppiBorderType> type)
      : Image<const T>(image), size_(size), offset_(offset), type_(type) {}
  // Without a size, the image ends where the ROI does.
  BorderedImage(const Image<const T>& image, Value<NppiPoint> offset, Value<NppiBorderType> type)
      : Image<const T>(image), offset_(offset), type_(type) {}

  Value<NppiBorderType> border_type() const { return type_; }

  Bordered<T> bordered(const Roi& roi) const {
    if (size_.name != nullptr || offset_.name == nullptr) return bordered(roi.size.width);
    const auto end = [](Index offset, int side) {
      return static_cast<int>(clamped<Index>(offset + side, 1, NPP_MAX_32S));
    };
    const NppiSize size{end(offset_.value.x, roi.size.width),
                        end(offset_.value.y, roi.size.height)};
    return BorderedImage(*this, {roi.name, size}, offset_, type_).bordered(roi.size.width);
  }

  Bordered<T> bordered(int roi_width) const {
    require_room_for_windows(roi_width, this->layout.channels);
    const Border border = size_.name != nullptr ? checked_border(size_, offset_, type_) : Border{};
    const int width = border.type == NPP_BORDER_NONE ? roi_width : size_.value.width;
    return {this->view(width), this->layout.channels, border};
  }

 private:
  Value<NppiSize> size_{nullptr, {}};
  Value<NppiPoint> offset_{nullptr, {}};
  Value<NppiBorderType> type_{nullptr, NPP_BORDER_NONE};
};

// Whether it lies in the mask, or may lie outside and is within 32,767 pixels of its start.
bool takes_anchor(int anchor, int side);
// Fails unless the mask has a pixel, is not too large, and takes the anchor.
void require_anchored(Value<NppiSize> mask, NppStatus bad_mask, Value<NppiPoint> anchor,
                      NppStatus bad_anchor);

}  // namespace pixmill
