#include "core/pipeline_calls.hpp"
#include "core/status.hpp"
#include "fusion/plan.hpp"

namespace pixmill::fusion {
namespace {

// Kept, so that a call allocates little.
Recording& empty_recording() {
  thread_local Recording recording;
  recording.clear();
  return recording;
}

std::shared_ptr<const Plan> pipeline_plan(Recording& recording, std::span<const BuiltKernel> built,
                                          cudaStream_t stream) {
  Target target = target_of(stream);
  target.built = built;
  return plan_for(recording.general_chain(target.id()), target);
}

void queue_and_log(const Plan& plan, const Recording& recording, cudaStream_t stream) {
  if (is_logging()) log_once("a pipeline's", plan.explanation());
  plan.queue(recording, stream);
}

}  // namespace

bool queue_without_memory(const MakeCalls& make, std::span<const BuiltKernel> built,
                          cudaStream_t stream) {
  Recording& recording = empty_recording();
  Workspace workspace;
  bool has_lone_call = false;
  make(workspace, [&](const PipelineCall& call) { has_lone_call |= !recording.add(call); });
  if (has_lone_call) return false;
  recording.discard(workspace);
  const auto plan = pipeline_plan(recording, built, stream);
  if (plan->uses(workspace, recording)) return false;
  queue_and_log(*plan, recording, stream);
  return true;
}

void queue_calls(const MakeCalls& make, void* memory, std::span<const BuiltKernel> built,
                 cudaStream_t stream) {
  Workspace workspace(memory);
  record_in_runs(
      make, workspace, empty_recording(),
      [&](Recording& run) { queue_and_log(*pipeline_plan(run, built, stream), run, stream); },
      [&](const PipelineCall& call) {
        if (is_logging()) log_once("a pipeline's", "alone: " + std::string(call.function) + "\n");
        call.kind.run_on_gpu(call.job, stream);
      });
}

}  // namespace pixmill::fusion
