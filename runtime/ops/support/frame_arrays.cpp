#include "ops/support/frame_arrays.hpp"

#include <algorithm>
#include <string_view>
#include <tuple>
#include <utility>

#include "core/status.hpp"

namespace pixmill::frames {
namespace {

enum class Overlap { no, perhaps, yes };

// The first frame's rows, from the lowest address up.
struct Rows {
  Npp128s begin;
  Index step, bytes, count;

  explicit Rows(const StridedArray& array)
      : begin(Npp128s{address_of(array.first)} +
              lesser<Index>(0, Index{array.step} * (array.rows - 1))),
        step(array.rows > 1 ? std::abs(Index{array.step}) : 0),
        bytes(array.row_bytes),
        count(array.rows) {}

  Npp128s end() const { return begin + step * (count - 1) + bytes; }
};

Overlap overlap_of(const Rows& a, const Rows& b) {
  if (a.end() <= b.begin || b.end() <= a.begin) return Overlap::no;
  if (a.step != b.step) return Overlap::perhaps;
  if (a.step == 0) return Overlap::yes;
  // Images may lie side by side, in the same rows.
  const auto& [low, high] = a.begin <= b.begin ? std::tie(a, b) : std::tie(b, a);
  const auto row = static_cast<Index>((high.begin - low.begin) / a.step);
  const auto column = static_cast<Index>((high.begin - low.begin) % a.step);
  const bool meets = column < low.bytes || (row + 1 < low.count && column + high.bytes > a.step);
  return meets ? Overlap::yes : Overlap::no;
}

// Of any frame of `a` with any other frame of `b`.
Overlap overlap_across_frames(const StridedArray& a, const StridedArray& b, int count) {
  const Rows first(a);
  const Rows second(b);
  if (a.stride != b.stride) {
    const Npp128s a_last = Npp128s{a.stride} * (count - 1);
    const Npp128s b_last = Npp128s{b.stride} * (count - 1);
    const bool are_apart =
        first.end() + greater<Npp128s>(a_last, 0) <= second.begin + lesser<Npp128s>(b_last, 0) ||
        second.end() + greater<Npp128s>(b_last, 0) <= first.begin + lesser<Npp128s>(a_last, 0);
    return are_apart ? Overlap::no : Overlap::perhaps;
  }
  if (a.stride == 0) return overlap_of(first, second);
  const Index stride = std::abs(a.stride);
  const Npp128s nearest = greater<Npp128s>((first.begin - second.end()) / stride, 1 - count);
  const Npp128s farthest = lesser<Npp128s>((first.end() - second.begin) / stride, count - 1);
  Overlap found = Overlap::no;
  for (Npp128s apart = nearest; apart <= farthest && found != Overlap::yes; ++apart) {
    Rows moved = second;
    moved.begin += apart * stride;
    if (apart != 0) found = greater(found, overlap_of(first, moved));
  }
  return found;
}

}  // namespace

FrameArrays::FrameArrays(std::span<const AnyOperand> operands,
                         std::span<const NamedStride> strides) {
  const auto units = [](const AnyOperand& given) {
    return divide_up(given.kind->bytes, sizeof(std::max_align_t));
  };
  std::size_t used = 0;
  for (const AnyOperand& given : operands) used += units(given);
  room_.resize(std::exchange(used, 0));
  for (const AnyOperand& given : operands) {
    operands_.push_back(&room_[used]);
    given.kind->copy_and_list(given.operand, operands_.back(), *this);
    used += units(given);
  }
  for (StridedArray& array : arrays_) {
    const bool is_signal = array.is_image && signal_length_ != 0;
    array.rows = array.is_image ? rows_ : 1;
    array.row_bytes = array.element_bytes * static_cast<Index>(is_signal ? signal_length_ : 1);
  }
  for (auto stride = strides.begin(); stride != strides.end(); ++stride) {
    const auto times = [&](auto end) {
      return static_cast<int>(
          std::ranges::count(strides.begin(), end, stride->name, &NamedStride::name));
    };
    assign(*stride, times(stride), times(strides.end()));
  }
}

// A name that is given once serves all the planes or tables of its parameter.
void FrameArrays::assign(const NamedStride& stride, int place, int times_named) {
  std::vector<StridedArray*> named;
  for (StridedArray& array : arrays_) {
    if (array.name == stride.name) named.push_back(&array);
  }
  // An image in place is listed twice: as read, and then as written.
  const bool is_in_place = !named.empty() && named.front()->use != named.back()->use;
  const auto parts = static_cast<int>(named.size() / (is_in_place ? 2 : 1));
  if (parts == 0)
    fail(NPP_BAD_ARGUMENT_ERROR, "the batch has a stride for %s, which is none of its arrays",
         stride.name.c_str());
  if (times_named != 1 && times_named != parts) {
    fail(NPP_BAD_ARGUMENT_ERROR, "the batch has %d strides for %s, which takes 1 or %d",
         times_named, stride.name.c_str(), parts);
  }
  for (int i = 0; i < std::ssize(named); ++i) {
    if (times_named != 1 && i % parts != place) continue;
    if (stride.bytes % named[i]->alignment != 0) {
      fail(NPP_ALIGNMENT_ERROR, "the stride of %s = %lld is not a multiple of %d",
           stride.name.c_str(), static_cast<long long>(stride.bytes), named[i]->alignment);
    }
    if (named[i]->first != nullptr) named[i]->stride = stride.bytes;
  }
}

void FrameArrays::add(const Array& array) {
  char* first = nullptr;
  std::memcpy(&first, array.pointer_at, sizeof first);
  arrays_.push_back({array, first});
}

void** FrameArrays::own_pointers(void* pointers_at, int count) {
  const void* given = nullptr;
  std::memcpy(&given, pointers_at, sizeof given);
  void** own = pointers_.emplace_back().data();
  std::memcpy(own, given, count * sizeof(void*));
  std::memcpy(pointers_at, &own, sizeof own);
  return own;
}

void FrameArrays::set_extent(NppiSize roi, std::size_t signal_length) {
  rows_ = roi.height;
  signal_length_ = signal_length;
}

void* const* FrameArrays::at_frame(Index frame) {
  for (const StridedArray& array : arrays_) {
    const char* moved = array.first + frame * array.stride;
    std::memcpy(array.pointer_at, &moved, sizeof moved);
  }
  return operands_.data();
}

Index FrameArrays::follow(const char* name, const void* data, Index row_bytes, Index elements,
                          int rows) {
  const auto is_named = [name](const StridedArray& array) {
    return name == nullptr ? !array.is_image : std::string_view(name) == array.name;
  };
  const auto is_there = [&](const StridedArray& array) {
    return is_named(array) && std::memcmp(array.pointer_at, &data, sizeof data) == 0;
  };
  // A job may ask about a part of an image, which only the name then finds.
  const bool is_whole = std::ranges::any_of(arrays_, is_there);
  Index stride = 0;
  for (StridedArray& array : arrays_) {
    if (is_whole ? !is_there(array) : name == nullptr || !is_named(array)) continue;
    stride = array.stride;
    array.is_followed = true;
    if (!is_whole) continue;
    array.row_bytes = std::max({array.row_bytes, row_bytes, elements * array.element_bytes});
    if (rows != 0) array.rows = rows;
  }
  return stride;
}

bool FrameArrays::are_independent(int count) const {
  bool is_so = true;
  for (const StridedArray& written : arrays_) {
    if (written.use != Use::written || written.first == nullptr) continue;
    for (const StridedArray& other : arrays_) {
      if (other.use == Use::scratch || other.first == nullptr) continue;
      const Overlap overlap = overlap_across_frames(written, other, count);
      if (overlap == Overlap::yes && other.use == Use::written) {
        fail(NPP_BAD_ARGUMENT_ERROR,
             "at a stride of %lld bytes, a frame of %s overlaps another of %s",
             static_cast<long long>(written.stride), written.name, other.name);
      }
      is_so &= overlap == Overlap::no;
    }
  }
  return is_so;
}

}  // namespace pixmill::frames
