// A case laid out in a back end's memory, ready to call.
#pragma once

#include <memory>

#include "harness/backend.hpp"
#include "harness/case.hpp"
#include "harness/random.hpp"

namespace harness {

enum class Placement {
  aligned,        // Origins and steps at multiples of 512 bytes, with room all round.
  one_pixel_off,  // The same, a pixel further on.
  shifted,        // Aligned steps, and a random offset for each image.
  ragged,         // A random offset and step for each image.
  tight,          // No padding, and a source ends where its allocation does.
  vast,           // Steps that take the last row past 4 GiB.
};

class Staged {
 public:
  Staged(Case call, Backend backend, Placement placement);

  NppStatus call();
  NppStatus call_legacy();
  // Later calls go to another library, which must use the same memory and scratch.
  void hand_to(Backend other);

  // The value that will be passed, for a test to change.
  template <class T>
  T& argument(std::string_view name) {
    return *reinterpret_cast<T*>(slots_[position(name)].passed.data());
  }
  // The same, or the first of an array of them.
  template <class T>
  T& first(std::string_view name) {
    Slot& slot = slots_[position(name)];
    return *reinterpret_cast<T*>((slot.host.empty() ? slot.passed : slot.host).data());
  }

  int step(std::string_view image, int plane) const {
    return slots_[position(image)].blocks[plane].step;
  }

  // Moves every image's pointer to a part of the ROI, and makes that part the ROI.
  void narrow_to(NppiRect part);

  // The case as it now stands in memory. Throws if an input or a guard byte has changed.
  Case collect() const;

 private:
  struct Release {
    const Memory* memory;
    void operator()(std::byte* block) const { memory->free(block); }
  };

  struct Block {
    std::unique_ptr<std::byte, Release> start;
    std::size_t bytes;
    std::size_t first_row;  // from the start
    int step;
    std::byte* origin;
  };

  struct Slot {
    std::vector<std::byte> passed;
    std::vector<std::byte> host;  // what a host pointer points to
    std::vector<Block> blocks;
    std::vector<std::size_t> offsets;  // of numbers that stand in a list, one for each element
  };

  std::size_t position(std::string_view name) const;
  Block place(const Array& array, const Parameter& parameter);
  void stage_arrays(const Parameter& parameter, Slot& slot);
  void stage_steps(const Parameter& parameter, Slot& slot);
  void stage_list(const Parameter& list, Slot& slot);
  void stage_scratch(const Parameter& parameter, Slot& slot);
  void take_results(const Parameter& list, Case& after) const;
  void read_back(const Block& block, Array& array, const char* name) const;

  Case call_;
  Backend backend_;
  Placement placement_;
  Random random_;
  std::vector<Slot> slots_;
  std::vector<void*> arguments_;
  void* symbol_;
  NppStreamContext context_;
};

// Bytes, as the back end's own size query gives them.
std::size_t scratch_size(const Case& call, Backend backend);

// Stages, calls and collects. Throws if the call fails.
Case run(const Case& call, Backend backend, Placement placement);

}  // namespace harness
