// The arrays of one call over a batch: where each frame's lie, and whether they overlap.
#pragma once

#include <array>
#include <deque>
#include <string>
#include <vector>

#include "core/frame_operands.hpp"

namespace pixmill::frames {

struct NamedStride {
  std::string name;
  Index bytes;
};

struct StridedArray : Listing::Array {
  char* first;
  Index stride = 0;
  // Of one frame, as far as the job has said.
  Index row_bytes = 0;
  int rows = 1;
  bool is_followed = false;  // The job's kernels know its stride.
};

// A copy of a call's operands, which can be moved to any frame.
class FrameArrays final : public Listing {
 public:
  // Fails for a stride that names no array, or would misalign one.
  FrameArrays(std::span<const AnyOperand> operands, std::span<const NamedStride> strides);
  FrameArrays(const FrameArrays&) = delete;
  FrameArrays& operator=(const FrameArrays&) = delete;

  std::span<const StridedArray> arrays() const { return arrays_; }
  void* const* at_frame(Index frame);

  // The stride of the array that a job asks about.
  Index follow(const char* name, const void* data, Index row_bytes, Index elements, int rows);

  // Whether no frame touches what another writes. Fails where two would write the same bytes.
  bool are_independent(int count) const;

 private:
  void add(const Array& array) override;
  void** own_pointers(void* pointers_at, int count) override;
  void set_extent(NppiSize roi, std::size_t signal_length) override;
  void assign(const NamedStride& stride, int place, int times_named);

  std::vector<std::max_align_t> room_;
  std::vector<void*> operands_;
  std::deque<std::array<void*, 4>> pointers_;
  std::vector<StridedArray> arrays_;
  int rows_ = 1;
  std::size_t signal_length_ = 0;
};

}  // namespace pixmill::frames
