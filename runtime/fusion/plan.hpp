// Cuts a chain into kernels, where that gains, and queues them.
#pragma once

#include "fusion/cost.hpp"
#include "fusion/kernels.hpp"
#include "fusion/recording.hpp"
#include "fusion/source.hpp"

namespace pixmill::fusion {

class Plan {
 public:
  Plan(Chain chain, const Target& target);

  const Chain& chain() const { return chain_; }
  // The recording's chain equals this plan's.
  void queue(const Recording& recording, cudaStream_t stream) const;
  // Whether it reads or writes any of that.
  bool uses(const Workspace& workspace, const Recording& recording) const;
  // A line for each kernel.
  std::string explanation() const;

 private:
  struct Step {
    int first_call, end_call;
    std::string why_alone;  // Empty if they are fused.
    const Kernel* kernel = nullptr;
    std::vector<Argument> arguments{};
    Grid grid{};
    int scratch_stage = -1;
    int measured_channels = 0;
  };

  std::string why_alone(int call, int kernel_before) const;
  Step fused(int first_call, int end_call, const Target& target) const;
  void launch(const Step& step, const Recording& recording, cudaStream_t stream) const;

  Chain chain_;
  std::vector<Step> steps_;
};

// Of the kernels that its plan fuses.
std::vector<Source> sources_of(const Chain& chain);

// For PIXMILL_LOG. A loop's calls would all say the same.
void log_once(const char* whose, const std::string& explanation);

// A chain like an earlier one gets the same plan.
std::shared_ptr<const Plan> plan_for(const Chain& chain, const Target& target);

}  // namespace pixmill::fusion
