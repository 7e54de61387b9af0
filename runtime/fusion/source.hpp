// Writes the CUDA C++ of one fused kernel, and lays out its arguments.
#pragma once

#include <string>

#include "fusion/schedule.hpp"

namespace pixmill::fusion {

// As fusion/kernel/measures.cuh has it.
struct PartialsArgument {
  FramePointer<Npp8u> scratch;
  unsigned blocks;
};

struct Argument {
  enum class Kind { tiling, partials, view, stage, border };

  Kind kind;
  int index;  // of the region or the stage
  int offset;
};

struct Source {
  std::string includes;
  // Its kernels are `fused` and, if it has measures, `finish_measures`.
  std::string body;
  bool has_measures;
  std::vector<Argument> arguments;

  std::string text() const { return includes + "\nnamespace pixmill::fusion {\n\n" + body + "}\n"; }
};

Source source_of(const Chain& chain, const Schedule& schedule);

}  // namespace pixmill::fusion
