// Pitched memory with a ROI and a stream. Like a span, a view owns nothing and a const one can
// write.
#pragma once

#include <cstddef>
#include <cstdint>

#include "nppi_geometry_transforms.h"
#include "pixmill/error.hpp"

struct cudaPitchedPtr;

namespace pixmill {
inline namespace v1 {

// All of a view that does not depend on its pixel type.
class AnyImage {
 public:
  NppiSize size() const noexcept { return size_; }
  int width() const noexcept { return size_.width; }
  int height() const noexcept { return size_.height; }
  int pitch() const noexcept { return pitch_; }
  std::size_t width_bytes() const noexcept { return pixel_bytes_ * size_.width; }
  // With the padding of every row.
  std::size_t total_bytes() const noexcept {
    return static_cast<std::size_t>(pitch_) * size_.height;
  }

  // Where its work is queued. PIXMILL_HOST_STREAM means that it lies in host memory.
  cudaStream_t stream() const noexcept { return stream_; }
  bool on_host() const noexcept { return stream_ == PIXMILL_HOST_STREAM; }
  void set_stream(cudaStream_t stream) {
    require_reachable(stream, "set_stream");
    stream_ = stream;
  }
  void synchronize() const { check(pixmillSynchronize(stream_)); }

  NppiRect roi() const noexcept { return roi_; }
  NppiSize roi_size() const noexcept { return {roi_.width, roi_.height}; }
  void reset_roi() noexcept { roi_ = {0, 0, size_.width, size_.height}; }
  void set_roi(NppiRect roi) {
    if (roi.x < 0 || roi.y < 0 || roi.width < 0 || roi.height < 0 ||
        roi.width > size_.width - roi.x || roi.height > size_.height - roi.y) {
      detail::refuse(NPP_RECTANGLE_ERROR, "the ROI " + detail::text(roi) +
                                              " is not inside the image of " + detail::text(size_));
    }
    roi_ = roi;
  }

  // What the ROI covers once scaled and shifted. A template, so that -Donly builds may lack it.
  template <class Rect = NppiRect>
  Rect resize_rect(double x_factor, double y_factor, double x_shift = 0, double y_shift = 0,
                   NppiInterpolationMode mode = NPPI_INTER_LINEAR) const {
    Rect result{};
    check(nppiGetResizeRect(roi_, &result, x_factor, y_factor, x_shift, y_shift, mode));
    return result;
  }

  // Throws unless work on `stream` can reach this memory.
  void require_reachable(cudaStream_t stream, const std::string& action) const {
    if (on_host() == (stream == PIXMILL_HOST_STREAM)) return;
    detail::refuse(on_host() ? NPP_INVALID_DEVICE_POINTER_ERROR : NPP_INVALID_HOST_POINTER_ERROR,
                   action + (on_host() ? ": the image is on the host, but the stream is a GPU's"
                                       : ": the image is on a GPU, but the stream is the host's"));
  }

 protected:
  explicit AnyImage(std::size_t pixel_bytes) noexcept : pixel_bytes_(pixel_bytes) {}

  AnyImage(void* data, NppiSize size, std::size_t pitch, std::size_t pixel_bytes,
           cudaStream_t stream)
      : data_(static_cast<char*>(data)),
        size_(size),
        pitch_(static_cast<int>(pitch)),
        pixel_bytes_(pixel_bytes),
        stream_(stream) {
    if (data == nullptr) detail::refuse(NPP_NULL_POINTER_ERROR, "the image's data is null");
    if (size.width < 0 || size.height < 0) {
      detail::refuse(NPP_SIZE_ERROR, "the size " + detail::text(size) + " has a negative side");
    }
    if (pitch < width_bytes() || pitch > NPP_MAX_32S) {
      detail::refuse(NPP_STEP_ERROR, "the pitch " + std::to_string(pitch) +
                                         " is not from a row's " + std::to_string(width_bytes()) +
                                         " bytes to 2^31 - 1");
    }
    reset_roi();
  }

  void* base() const noexcept { return data_; }
  void* roi_base() const noexcept {
    return data_ + std::ptrdiff_t{roi_.y} * pitch_ + roi_.x * pixel_bytes_;
  }

  // A pitch of 0 means tightly packed.
  void copy_roi(const void* from, std::size_t from_pitch, void* to, std::size_t to_pitch,
                cudaStream_t stream) const {
    if (!on_host()) require_reachable(stream, "copy");
    const std::size_t row = pixel_bytes_ * roi_.width;
    check(pixmillCopy2D(from, from_pitch != 0 ? from_pitch : row, to,
                        to_pitch != 0 ? to_pitch : row, row, roi_.height, stream));
  }

  void copy_roi_from(const AnyImage& other, cudaStream_t stream) const {
    if (other.roi_.width != roi_.width || other.roi_.height != roi_.height) {
      detail::refuse(NPP_SIZE_ERROR, "copy: the source's ROI is " + detail::text(other.roi_size()) +
                                         ", but the destination's is " + detail::text(roi_size()));
    }
    if (!other.on_host()) other.require_reachable(stream, "copy");
    copy_roi(other.roi_base(), other.pitch_, roi_base(), pitch_, stream);
  }

 private:
  char* data_ = nullptr;
  NppiSize size_{};
  NppiRect roi_{};
  int pitch_ = 0;
  std::size_t pixel_bytes_;
  cudaStream_t stream_ = nullptr;
};

template <class T, int Channels>
class ImageView : public AnyImage {
  static_assert(Channels >= 1 && Channels <= 4, "an image has one to four channels");

 public:
  using value_type = T;
  static constexpr int channels = Channels;

  ImageView() noexcept : AnyImage(sizeof(T) * Channels) {}
  ImageView(T* data, NppiSize size, std::size_t pitch, cudaStream_t stream = nullptr)
      : AnyImage(data, size, pitch, sizeof(T) * Channels, stream) {}

  // As in cudaMalloc3D, xsize counts bytes. Templates, so that CUDA's headers are optional.
  template <class Pitched, class = decltype(Pitched::xsize)>
  explicit ImageView(const Pitched& pitched, cudaStream_t stream = nullptr)
      : ImageView(static_cast<T*>(pitched.ptr), size_of(pitched.xsize, pitched.ysize),
                  pitched.pitch, stream) {}
  template <class Pitched = cudaPitchedPtr>
  Pitched pitched_ptr() const noexcept {
    return {base(), static_cast<std::size_t>(pitch()), width_bytes(),
            static_cast<std::size_t>(height())};
  }

  T* data() const noexcept { return static_cast<T*>(base()); }
  T* roi_data() const noexcept { return static_cast<T*>(roi_base()); }

  // The same memory with the same ROI, another, or none.
  ImageView view() const noexcept { return *this; }
  ImageView view(NppiRect roi) const {
    ImageView part = *this;
    part.set_roi(roi);
    return part;
  }
  ImageView whole() const { return view({0, 0, width(), height()}); }

  // Copies of the ROI. `memory` is the host's or, for an image on a GPU, either's.
  // Its pitch is in bytes, and 0 means tightly packed.
  void copy_from_async(const T* memory, std::size_t memory_pitch, cudaStream_t stream) const {
    copy_roi(memory, memory_pitch, roi_base(), pitch(), stream);
  }
  void copy_to_async(T* memory, std::size_t memory_pitch, cudaStream_t stream) const {
    copy_roi(roi_base(), pitch(), memory, memory_pitch, stream);
  }
  void copy_from_async(const ImageView& other, cudaStream_t stream) const {
    copy_roi_from(other, stream);
  }
  void copy_to_async(const ImageView& other, cudaStream_t stream) const {
    other.copy_roi_from(*this, stream);
  }

  // The same, after the work that is queued on the images' streams, and done when they return.
  void copy_from(const T* memory, std::size_t memory_pitch = 0) const {
    copy_from_async(memory, memory_pitch, stream());
    synchronize();
  }
  void copy_to(T* memory, std::size_t memory_pitch = 0) const {
    copy_to_async(memory, memory_pitch, stream());
    synchronize();
  }
  void copy_from(const ImageView& other) const {
    const AnyImage& on_gpu = on_host() ? other : *this;
    if (other.stream() != on_gpu.stream()) other.synchronize();
    copy_from_async(other, on_gpu.stream());
    on_gpu.synchronize();
  }
  void copy_to(const ImageView& other) const { other.copy_from(*this); }

 private:
  static NppiSize size_of(std::size_t row_bytes, std::size_t rows) {
    constexpr std::size_t pixel = sizeof(T) * Channels;
    if (row_bytes % pixel != 0 || row_bytes > NPP_MAX_32S || rows > NPP_MAX_32S) {
      detail::refuse(NPP_SIZE_ERROR, std::to_string(rows) + " rows of " +
                                         std::to_string(row_bytes) + " bytes are no image of " +
                                         std::to_string(pixel) + "-byte pixels");
    }
    return {static_cast<int>(row_bytes / pixel), static_cast<int>(rows)};
  }
};

}  // namespace v1
}  // namespace pixmill
