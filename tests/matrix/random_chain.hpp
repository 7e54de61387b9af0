// Seeded chains of calls whose images feed each other, for the tests of fusion.
#pragma once

#include <deque>

#include "harness/staged.hpp"

namespace harness {

// One plane of an image of the chain's call number `call`.
struct PlaneOf {
  int call;
  const Parameter* image;
  int plane;

  bool operator==(const PlaneOf&) const = default;
};

struct Chain {
  // A call's plane is given the memory of an earlier one.
  struct Wire {
    PlaneOf own, earlier;
  };

  std::vector<Case> calls;
  std::vector<Wire> wires;
  std::vector<PlaneOf> discarded;
  Placement placement;

  std::string label() const;
};

// Empty if the build has no function that fuses.
Chain draw_chain(int number, std::uint64_t seed);

class StagedChain {
 public:
  StagedChain(const Chain& chain, Backend backend);

  std::vector<NppStatus> call_each();
  std::vector<NppStatus> call_in_scope();
  // Discarded planes are as the chain began.
  std::vector<Case> collect() const;

 private:
  std::byte*& pointer(PlaneOf plane);

  const Chain& chain_;
  cudaStream_t stream_;
  std::deque<Staged> calls_;
};

}  // namespace harness
