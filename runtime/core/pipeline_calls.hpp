// What a pipeline of whole calls asks of the fuser. runtime/fusion/pipelines.cpp has the answers.
#pragma once

#include <functional>
#include <vector>

#include "core/scope.hpp"

namespace pixmill::fusion {

// The images between a pipeline's stages, and their scratch. Until it has memory, its addresses
// serve only to check and to plan the calls.
class Workspace {
 public:
  static constexpr Index alignment = 512;

  Workspace() = default;
  explicit Workspace(void* memory) : start_(address_of(memory)) {}

  // Parts are first asked for in the order of their numbers.
  void* part(std::size_t number, Index bytes) {
    if (number == parts_.size()) {
      parts_.push_back(reinterpret_cast<void*>(start_ + bytes_));
      bytes_ += round_up(greater<Index>(bytes, 1), alignment);
    }
    return parts_[number];
  }

  std::span<void* const> parts() const { return parts_; }
  std::size_t bytes() const { return bytes_; }
  bool holds(const void* pointer) const { return address_of(pointer) - start_ < bytes_; }

 private:
  std::uintptr_t start_ = std::uintptr_t{1} << 60;  // where no memory lies
  std::size_t bytes_ = 0;
  std::vector<void*> parts_;
};

// A stage's checked job. Its kind has no describe() if it cannot fuse.
struct PipelineCall {
  const char* function;
  const JobKind& kind;
  const void* job;
  std::span<const frames::AnyOperand> operands;
  void (*run_on_cpu)(const void* job);
  void (*warn)(const void* job);
};

// Builds each stage's job in turn, and hands it over.
using MakeCalls = std::function<void(Workspace&, const std::function<void(const PipelineCall&)>&)>;

// One that the build compiled from the same text as NVRTC would be given.
struct BuiltKernel {
  const char* body;
  const void* fused;
  const void* finish_measures;
};

// False if the calls need a workspace with memory, and then nothing is queued.
bool queue_without_memory(const MakeCalls& make, std::span<const BuiltKernel> built,
                          cudaStream_t stream);
void queue_calls(const MakeCalls& make, void* memory, std::span<const BuiltKernel> built,
                 cudaStream_t stream);

}  // namespace pixmill::fusion
