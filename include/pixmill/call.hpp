// What each generated operation does around its C function.
#pragma once

#include <algorithm>
#include <array>
#include <initializer_list>
#include <optional>

#include "pixmill/image_view.hpp"

namespace pixmill {
inline namespace v1 {

// The caller's own scratch memory.
struct Scratch {
  void* data;
  std::size_t bytes;
};

// Where an operation is queued; by default, on its first image's stream.
using OnStream = std::optional<cudaStream_t>;

namespace detail {

// How an image relates to the call's ROI. A spec names these functions in `extent`.
struct Extent {
  std::int64_t more_columns = 0, more_rows = 0;           // in its own ROI
  std::int64_t left = 0, top = 0, right = 0, bottom = 0;  // read around its ROI
  bool any = false;                                       // It has a rectangle of its own.
  bool transposed = false;
};

inline Extent any_extent() { return {0, 0, 0, 0, 0, 0, true}; }

inline Extent transposed_extent() { return {0, 0, 0, 0, 0, 0, false, true}; }

inline Extent table_extent() { return {1, 1}; }

inline Extent rectangle_extent(NppiRect rect) {
  return {std::int64_t{rect.x} + rect.width, std::int64_t{rect.y} + rect.height};
}

// The anchor is the pixel's place in the window.
inline Extent window_extent(NppiSize mask, NppiPoint anchor) {
  return {0,
          0,
          anchor.x,
          anchor.y,
          std::int64_t{mask.width} - 1 - anchor.x,
          std::int64_t{mask.height} - 1 - anchor.y};
}

// A convolution turns its mask half round.
inline Extent mask_extent(NppiSize mask, NppiPoint anchor) {
  const Extent turned = window_extent(mask, anchor);
  return {0, 0, turned.right, turned.bottom, turned.left, turned.top};
}

inline Extent row_extent(int size, int anchor) { return window_extent({size, 1}, {anchor, 0}); }

inline Extent column_extent(int size, int anchor) { return window_extent({1, size}, {0, anchor}); }

inline Extent row_mask_extent(int size, int anchor) { return mask_extent({size, 1}, {anchor, 0}); }

inline Extent column_mask_extent(int size, int anchor) {
  return mask_extent({1, size}, {0, anchor});
}

inline Extent square_extent(int side) { return window_extent({side, side}, {side / 2, side / 2}); }

inline Extent square_extent(NppiMaskSize mask) {
  if (mask >= NPP_MASK_SIZE_7_X_7) return square_extent(mask / 50 - 1);
  return square_extent(mask % 2 == 0 ? 3 : 5);
}

template <class Size, class Query>
std::size_t bytes_from(Query query) {
  Size bytes = 0;
  check(query(&bytes));
  return bytes;
}

class Call {
 public:
  struct Operand {
    const char* name;
    const AnyImage& image;
    Extent extent;
  };

  // The first image gives the ROI. The constructor refuses any other that disagrees with it.
  Call(const char* function, OnStream stream, std::initializer_list<Operand> operands)
      : function_(function), roi_(operands.begin()->image.roi_size()) {
    context_.hStream = stream.value_or(operands.begin()->image.stream());
    for (const Operand& operand : operands) require_fit(operand);
  }
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call() { pixmillFreeAsync(managed_, context_.hStream); }

  NppiSize roi() const { return roi_; }
  NppStreamContext context() const { return context_; }

  // The caller's, if it is large enough, or else some that lasts until the call has run.
  Npp8u* scratch(std::size_t bytes, std::optional<Scratch> given) {
    if (!given) {
      check(pixmillAllocateAsync(&managed_, bytes, context_.hStream));
    } else if (given->bytes < bytes) {
      refuse(NPP_NO_MEMORY_ERROR, std::string(function_) + ": the scratch has " +
                                      std::to_string(given->bytes) + " bytes, but needs " +
                                      std::to_string(bytes));
    }
    return static_cast<Npp8u*>(given ? given->data : managed_);
  }

 private:
  void require_fit(const Operand& operand) const {
    const auto& [name, image, extent] = operand;
    const auto subject = [&, name = name] { return std::string(function_) + ": " + name; };
    if (image.on_host() != (context_.hStream == PIXMILL_HOST_STREAM)) {
      image.require_reachable(context_.hStream, subject());
    }
    if (extent.any) return;
    const NppiRect roi = image.roi();
    const std::int64_t width = (extent.transposed ? roi_.height : roi_.width) + extent.more_columns;
    const std::int64_t height = (extent.transposed ? roi_.width : roi_.height) + extent.more_rows;
    if (roi.width != width || roi.height != height) {
      refuse(NPP_SIZE_ERROR, subject() + " has a ROI of " + text(image.roi_size()) +
                                 ", but needs " + std::to_string(width) + "x" +
                                 std::to_string(height));
    }
    if (roi.x < extent.left || roi.y < extent.top || roi.x + width + extent.right > image.width() ||
        roi.y + height + extent.bottom > image.height()) {
      refuse(NPP_RECTANGLE_ERROR, subject() + " of " + text(image.size()) +
                                      " has no room for the mask around its ROI " + text(roi));
    }
  }

  const char* function_;
  NppiSize roi_;
  NppStreamContext context_{};
  void* managed_ = nullptr;
};

}  // namespace detail
}  // namespace v1
}  // namespace pixmill
