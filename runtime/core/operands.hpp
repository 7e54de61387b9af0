// A C function's arguments, each with its name so that a failed check can quote it.
#pragma once

#include <array>
#include <type_traits>

#include "core/frames.hpp"
#include "core/lanes.hpp"
#include "core/view.hpp"

namespace pixmill {

void require_pointer(const char* name, const void* pointer);
void require_aligned(const char* name, const void* pointer, std::size_t alignment);
void require_size(const char* name, NppiSize size);

// A step may be negative. It must hold a row, unless the image has no second one, or is only read
// and repeats its first with a step of 0.
struct RowUse {
  int count = 0;  // 0 if unknown
  bool is_only_read = false;
};
void require_step(const char* name, int step, Index row_bytes, std::size_t alignment,
                  RowUse rows = {});

// run() makes these checks of every operand before it builds a job, and all the first ones first.
struct Operand {
  static void check_pointers() {}
  static void check_size() {}
  static bool is_empty() { return false; }
};

struct Roi : Operand {
  const char* name;
  NppiSize size;

  Roi(const char* name, NppiSize size) : name(name), size(size) {}
  void check_size() const { require_size(name, size); }
  bool is_empty() const { return size.width == 0 || size.height == 0; }
};

// Of a signal. Unlike an empty ROI, an empty signal is an error.
struct Length : Operand {
  const char* name;
  std::size_t count;

  Length(const char* name, std::size_t count) : name(name), count(count) {}
  void check_size() const;
};

// Anything passed by value.
template <class T>
struct Value : Operand {
  const char* name;
  T value;

  Value(const char* name, T value) : name(name), value(value) {}
};

// A table, a result, scratch, or an array on the host.
template <class T>
struct Pointer : Operand {
  const char* name;
  T* data;

  Pointer(const char* name, T* data) : name(name), data(data) {}

  void check_pointers() const {
    require_pointer(name, data);
    if constexpr (!std::is_void_v<T>) require_aligned(name, data, alignof(T));
  }
};

// A batch must give each frame its own of these two, or take the frames in turn.
template <class T>
struct ResultPointer : Pointer<T> {
  ResultPointer(const char* name, T* data) : Pointer<T>(name, data) {}
};

template <class T>
struct ScratchPointer : Pointer<T> {
  ScratchPointer(const char* name, T* data) : Pointer<T>(name, data) {}
};

// A batch: elements that name images of one layout. They lie in the stream's memory, so only a
// kernel or a row loop may read them, and no check sees them.
template <class Element>
struct List : Pointer<Element> {
  Layout layout;
  bool in_place;

  List(const char* name, Element* data, Layout layout, bool in_place)
      : Pointer<Element>(name, data), layout(layout), in_place(in_place) {}
};

// One value or table for each computed channel, whether NPP passes an array or, for C1, just one.
template <class T>
struct PerChannel : Operand {
  const char* name;
  const T* values;
  int count;

  PerChannel(const char* name, const T* values, int count)
      : name(name), values(values), count(count) {}
  T operator[](int channel) const { return values[channel]; }

  void check_pointers() const {
    require_pointer(name, values);
    if constexpr (std::is_pointer_v<T>) {
      for (int c = 0; c < count; ++c) Pointer(name, values[c]).check_pointers();
    }
  }
};

template <class T>
struct ResultPerChannel : PerChannel<T> {
  ResultPerChannel(const char* name, const T* values, int count)
      : PerChannel<T>(name, values, count) {}
};

// A copy of a PerChannel that an op can take to the GPU. Missing channels are zero.
template <class T>
class ChannelValues {
 public:
  ChannelValues() = default;
  explicit ChannelValues(T all) : values_{all, all, all, all} {}

  template <class Given>
  explicit ChannelValues(PerChannel<Given> given) {
    for (int c = 0; c < given.count; ++c) values_[c] = static_cast<T>(given[c]);
  }

  PIXMILL_SHARED void set(int channel, T value) { values_[channel] = value; }

  // Permutes or selects, because a run-time index would move the array out of the GPU's registers.
  PIXMILL_SHARED T operator[](Channel c) const {
#ifdef __CUDA_ARCH__
    if constexpr (std::is_integral_v<T> && sizeof(T) <= 2) {
      Npp32u words[2]{};
      memcpy(words, values_, sizeof values_);
      const unsigned selector = sizeof(T) == 1 ? c.index : 0x10 + 0x22 * c.index;
      return static_cast<T>(__byte_perm(words[0], words[1], selector));
    }
#endif
    T value = values_[0];
    for (int other = 1; other < 4; ++other) {
      const T candidate = values_[other];
      if (c.index == other) value = candidate;
    }
    return value;
  }

#ifdef __CUDACC__
  __device__ Npp32u operator[](LaneChannels<T> lanes) const {
    Npp32u words[2]{};
    memcpy(words, values_, sizeof values_);
    return __byte_perm(words[0], words[1], lanes.selector);
  }
#endif

 private:
  alignas(Npp32u) alignas(T) T values_[4]{};
};

template <class T>
struct Image : Operand {
  const char* name;
  T* data;
  const char* step_name;
  int step;
  Layout layout;
  int rows;  // 0 unless the ROI says

  Image(const char* name, T* data, const char* step_name, int step, Layout layout, int rows = 0)
      : name(name), data(data), step_name(step_name), step(step), layout(layout), rows(rows) {}
  // A signal has no step: the rows that a job cuts it into lie end to end.
  Image(const char* name, T* data) : Image(name, data, nullptr, 0, {1, 1}) {}

  void check_pointers() const { require_pointer(name, data); }
  Image<const T> as_source() const { return as<const T>(layout); }

  template <class Element>
  Image<Element> as(Layout other) const {
    return {name, reinterpret_cast<Element*>(data), step_name, step, other, rows};
  }

  RowUse row_use() const { return {rows, std::is_const_v<T>}; }

  // The only way to a View: the job says how many pixels a row must hold, and how many rows
  // there are if the ROI does not.
  View<T> view(Index width, int height = 0) const {
    const Index row_bytes = width * layout.channels * Index{sizeof(T)};
    if (step_name != nullptr) require_step(step_name, step, row_bytes, alignof(T), row_use());
    require_aligned(name, data, alignof(T));
    return {data, step_name != nullptr ? step : static_cast<int>(row_bytes),
            frames::view_stride(name, data, row_bytes, height)};
  }
};

// A pointer or image that the caller may leave null.
template <class Given>
struct Optional : Given {
  explicit Optional(const Given& given) : Given(given) {}

  void check_pointers() const {
    if (this->data != nullptr) Given::check_pointers();
  }
};

// A planar image: an array of pointers, with one step for all or an array of steps.
template <class T>
struct Planes : Operand {
  const char* name;
  T* const* data;
  const char* step_name;
  const int* steps;
  bool shares_step;
  Layout layout;
  int rows;
  std::array<int, 4> order{0, 1, 2, 3};

  Planes(const char* name, T* const* data, const char* step_name, const int* steps, Layout layout,
         int rows = 0)
      : name(name),
        data(data),
        step_name(step_name),
        steps(steps),
        shares_step(false),
        layout(layout),
        rows(rows) {}
  Planes(const char* name, T* const* data, const char* step_name, const int& step, Layout layout,
         int rows = 0)
      : name(name),
        data(data),
        step_name(step_name),
        steps(&step),
        shares_step(true),
        layout(layout),
        rows(rows) {}
  Planes<const T> as_source() const {
    if (shares_step) return {name, data, step_name, *steps, layout, rows};
    return {name, data, step_name, steps, layout, rows};
  }

  void check_pointers() const {
    require_pointer(name, data);
    require_pointer(step_name, steps);
    for (int c = 0; c < layout.computed; ++c) require_pointer(name, data[c]);
  }

  // plane(i) becomes the caller's plane `places[i]`.
  Planes in_order(std::array<int, 4> places) const {
    Planes sorted = *this;
    sorted.order = places;
    return sorted;
  }

  Image<T> plane(int channel) const {
    const int index = order[channel];
    return {name, data[index], step_name, steps[shares_step ? 0 : index], Layout{1, 1}, rows};
  }
};

}  // namespace pixmill
