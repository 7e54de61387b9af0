// A reduction's arguments with their types taken off, so that functions with unlike parameter lists
// can share one job and one kernel.
#pragma once

#include "core/frames.hpp"
#include "core/scaling.hpp"

namespace pixmill {
namespace reduction {

// What becomes of the reduced value, where an op can give more than one thing.
enum class Finish { plain, mean, root, deviation, least, greatest };
// All channels count towards one result.
struct Pooled {};

// Where the answers go: a call's result pointers, in the order of its parameters.
struct Results {
  void* pointers[4]{};
  Index strides[4]{};
  int count = 0;
  // Of the first one's numbers.
  int bytes = 0;
  bool are_whole = false;
  bool are_complex = false;
  Scaling scaling{};

  template <class T>
  PIXMILL_SHARED T* as(int which) const {
    return in_frames<T>(which).get();
  }

  // For an op that keeps a pointer from the host, and takes frames.
  template <class T>
  PIXMILL_SHARED FramePointer<T> in_frames(int which) const {
    return {static_cast<T*>(pointers[which]), strides[which]};
  }

  PIXMILL_SHARED void store_real(int which, int channel, double value) const {
    if (bytes == 8) as<double>(which)[channel] = value;
    if (bytes == 4) as<float>(which)[channel] = static_cast<float>(value);
  }

  // Scaled with ties to even, and saturated.
  PIXMILL_SHARED void store_whole(int which, int channel, Npp128s value) const {
    const auto scaled = scaling.to_even<Npp64s>(value);
    if (bytes == 8) as<Npp64s>(which)[channel] = scaled;
    if (bytes == 4) as<Npp32s>(which)[channel] = saturate<Npp32s>(scaled);
    if (bytes == 2) as<Npp16s>(which)[channel] = saturate<Npp16s>(scaled);
  }
};

struct Request {
  const char* extent_name = nullptr;
  Index width = 0;
  int height = 1;
  bool is_signal = false;

  // The sources, and then any mask.
  View<const Npp8u> images[3]{};
  int image_count = 0;
  // Of the first source.
  Layout layout{};
  int element_bytes = 0;

  int channel_of_interest = 0;  // from 1; 0 means all
  bool is_pooled = false;
  Finish finish = Finish::plain;
  Results results;
  Npp8u* scratch = nullptr;

  // What only one op takes.
  Pointer<const void> bounds[2]{{nullptr, nullptr}, {nullptr, nullptr}};
  NppsZCType crossing = nppZCR;

  template <class... Operands>
  [[gnu::noinline]] explicit Request(const Operands&... operands) : Request() {
    (take(operands), ...);
  }

 private:
  // Most of these are not inline, because hundreds of parameter lists call them.
  Request();

  void take(const Roi& roi);
  void take(const Length& length);
  // An image's channel of interest, or a signal's scale factor.
  void take(const Value<int>& number);
  void take(const Value<NppsZCType>& type);
  void take(const Value<Finish>& given) { finish = given.value; }
  void take(const Value<Pooled>& /*given*/) { is_pooled = true; }

  template <class T>
  void take(const Image<const T>& image) {
    take_image(image.template as<const Npp8u>(image.layout), sizeof(T), alignof(T));
  }
  void take_image(const Image<const Npp8u>& image, int bytes, std::size_t alignment);

  template <class T>
  void take(const Pointer<T>& pointer) {
    take_result(pointer.name, pointer.data, sizeof(Part<T>), std::integral<Part<T>>, IsComplex<T>);
  }
  void take_result(const char* name, void* pointer, int bytes, bool is_whole, bool is_complex);
  void take(const ScratchPointer<Npp8u>& given) { scratch = given.data; }

  template <class T>
  void take(const PerChannel<T>& bound) {
    bounds[bounds[0].data == nullptr ? 0 : 1] = {bound.name, bound.values};
  }
};

}  // namespace reduction

// For `with` in the specs.
inline constexpr reduction::Finish as_mean = reduction::Finish::mean;
inline constexpr reduction::Finish as_root = reduction::Finish::root;
inline constexpr reduction::Finish as_deviation = reduction::Finish::deviation;
inline constexpr reduction::Finish only_least = reduction::Finish::least;
inline constexpr reduction::Finish only_greatest = reduction::Finish::greatest;
inline constexpr reduction::Pooled channels_pooled;

}  // namespace pixmill
