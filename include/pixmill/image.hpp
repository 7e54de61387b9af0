// pixmill for C++17: images that own their memory, and a typed function for each op.
#pragma once

#include <initializer_list>
#include <utility>
#include <vector>

#include "pixmill/image_view.hpp"
#include "pixmill_operations.hpp"

namespace pixmill {
inline namespace v1 {

enum class Ownership { borrow, take };

template <class T, int Channels>
class Image : public ImageView<T, Channels> {
  using View = ImageView<T, Channels>;

 public:
  Image() noexcept = default;

  // Uninitialised, in the memory that `stream` works on.
  explicit Image(NppiSize size, cudaStream_t stream = nullptr)
      : Image(allocate(size, stream), Ownership::take) {}
  Image(int width, int height, cudaStream_t stream = nullptr)
      : Image(NppiSize{width, height}, stream) {}

  // Memory that it takes is freed with pixmillFree. If a constructor throws, it takes nothing.
  Image(const View& view, Ownership ownership) noexcept
      : View(view), owned_(ownership == Ownership::take ? view.data() : nullptr) {}
  Image(T* data, NppiSize size, std::size_t pitch, Ownership ownership,
        cudaStream_t stream = nullptr)
      : Image(View(data, size, pitch, stream), ownership) {}
  template <class Pitched, class = decltype(Pitched::xsize)>
  Image(const Pitched& pitched, Ownership ownership, cudaStream_t stream = nullptr)
      : Image(View(pitched, stream), ownership) {}

  // A moved-from image is empty.
  Image(Image&& other) noexcept
      : View(std::exchange<View>(other, {})), owned_(std::exchange(other.owned_, nullptr)) {}
  Image& operator=(Image&& other) noexcept {
    Image taken(std::move(other));
    std::swap<View>(*this, taken);
    std::swap(owned_, taken.owned_);
    return *this;
  }
  ~Image() { pixmillFree(owned_); }

  bool owns_memory() const noexcept { return owned_ != nullptr; }

 private:
  static View allocate(NppiSize size, cudaStream_t stream) {
    if (size.width <= 0 || size.height <= 0) {
      detail::refuse(NPP_SIZE_ERROR, "an image of " + detail::text(size) + " has no pixels");
    }
    void* data = nullptr;
    int pitch = 0;
    check(pixmillAllocatePitched(&data, &pitch, sizeof(T) * Channels * size.width, size.height,
                                 stream));
    return View(static_cast<T*>(data), size, pitch, stream);
  }

  T* owned_ = nullptr;
};

// An array in the memory that a stream works on: taps, levels, results or scratch.
template <class T>
class Buffer {
 public:
  explicit Buffer(std::size_t count, cudaStream_t stream = nullptr)
      : row_(width_for(count), 1, stream) {}
  explicit Buffer(const std::vector<T>& values, cudaStream_t stream = nullptr)
      : Buffer(values.size(), stream) {
    row_.copy_from(values.data());
  }
  Buffer(std::initializer_list<T> values, cudaStream_t stream = nullptr)
      : Buffer(std::vector<T>(values), stream) {}

  T* data() const noexcept { return row_.data(); }
  std::size_t size() const noexcept { return row_.width(); }

  // Waits for its stream.
  std::vector<T> to_host() const {
    std::vector<T> values(size());
    row_.copy_to(values.data());
    return values;
  }

  operator Scratch() const noexcept { return {data(), row_.width_bytes()}; }

 private:
  static int width_for(std::size_t count) {
    if (count == 0 || count > NPP_MAX_32S / sizeof(T)) {
      detail::refuse(NPP_SIZE_ERROR,
                     "a buffer of " + std::to_string(count) + " elements is empty or past 2 GiB");
    }
    return static_cast<int>(count);
  }

  Image<T, 1> row_;
};

}  // namespace v1
}  // namespace pixmill
