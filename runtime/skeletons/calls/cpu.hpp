#pragma once

#include "skeletons/calls/job.hpp"

namespace pixmill {

inline void run_on_cpu(const Calls& job) {
  std::vector<std::byte> zeros(job.workspace_bytes);
  fusion::Workspace workspace(zeros.data());
  job.make(workspace, [](const fusion::PipelineCall& call) { call.run_on_cpu(call.job); });
}

}  // namespace pixmill
