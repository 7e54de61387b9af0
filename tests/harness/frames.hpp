// Cases of one size, laid out as the frames of a batch.
#pragma once

#include <span>

#include "harness/staged.hpp"

namespace harness {

// Whether its arguments are plain arrays, and not lists of them.
bool has_frames(const Function& function);

// The first frame's arguments, with all the frames' images down each image, and their results along
// each result. A source named `shared` stays the first frame's. A benchmark's rows just repeat.
Case stacked(std::span<const Case> frames, std::string_view shared = "");

class StagedFrames {
 public:
  StagedFrames(std::span<const Case> frames, Backend backend, Placement placement,
               std::string_view shared = "");

  // Through pixmillBatch().
  NppStatus call_batch(int count);
  // As a caller's own loop would.
  NppStatus call_each();

  Case collect() const { return staged_.collect(); }

 private:
  struct Release {
    const Memory* memory;
    void operator()(std::byte* block) const { memory->free(block); }
  };

  Staged staged_;
  int count_;
  std::vector<PixmillStride> strides_;
  std::vector<std::byte**> pointers_;  // one for each stride
  std::unique_ptr<std::byte, Release> scratch_;
};

}  // namespace harness
