#include "fusion/plan.hpp"

#include <cstdio>
#include <cstring>
#include <mutex>
#include <set>
#include <unordered_map>

#include "fusion/tuning.hpp"

namespace pixmill::fusion {
namespace {

constexpr std::size_t most_planned_stages = 16384;

std::size_t hash_of(const Chain& chain) {
  std::size_t hash = chain.regions.size();
  for (const Call& call : chain.calls) {
    const Stage& stage = chain.stages[call.first_stage];
    for (const std::size_t part : {address_of(call.function), std::size_t(call.frames),
                                   std::size_t(stage.width), std::size_t(stage.height)})
      hash = hash * 1000003 + part;
  }
  return hash;
}

// The first call of each kernel, and then the end, for the least time in all. Without sizes to go
// by, that is the fewest kernels.
std::vector<int> cuts_of(const Chain& chain) {
  const auto count = static_cast<int>(chain.calls.size());
  std::vector<double> time_from(count + 1);
  std::vector<int> next(count);
  for (int first = count - 1; first >= 0; --first) {
    next[first] = first + 1;
    time_from[first] = (chain.is_general ? 1 : time_alone(chain, first)) + time_from[first + 1];
    for (int end = first + 2; end <= lesser(count, first + tuning::most_calls_in_kernel); ++end) {
      const auto found = schedule(chain, first, end);
      if (!std::holds_alternative<Schedule>(found)) continue;
      const double time =
          (chain.is_general ? 1 : time_fused(chain, std::get<Schedule>(found))) + time_from[end];
      if (time <= time_from[first]) time_from[first] = time, next[first] = end;
    }
  }
  std::vector<int> starts{0};
  while (starts.back() < count) starts.push_back(next[starts.back()]);
  return starts;
}

}  // namespace

Plan::Plan(Chain chain, const Target& target) : chain_(std::move(chain)) {
  const std::vector<int> starts = cuts_of(chain_);
  for (std::size_t i = 0; i + 1 < starts.size(); ++i) {
    const int first = starts[i];
    const int end = starts[i + 1];
    steps_.push_back(end - first > 1
                         ? fused(first, end, target)
                         : Step{first, end, why_alone(first, starts[i > 0 ? i - 1 : 0])});
  }
}

std::string Plan::why_alone(int call, int kernel_before) const {
  if (chain_.calls.size() == 1) return "no call beside it can fuse";
  const auto found = call > 0 ? schedule(chain_, kernel_before, call + 1) : schedule(chain_, 0, 2);
  if (std::holds_alternative<Schedule>(found)) return "fusing it would not gain";
  return std::string(call > 0 ? "" : "the next call cannot join it, as ") +
         std::get<const char*>(found);
}

Plan::Step Plan::fused(int first_call, int end_call, const Target& target) const {
  const auto planned = std::get<Schedule>(schedule(chain_, first_call, end_call));
  Source source = source_of(chain_, planned);
  const Kernel& kernel = kernel_for(source, target);
  if (!kernel.obstacle.empty() || !target.has_device())
    return {first_call, end_call, kernel.obstacle};
  return {first_call,
          end_call,
          "",
          &kernel,
          std::move(source.arguments),
          grid_of(planned, target.multiprocessors, kernel.resident_warps),
          planned.scratch_stage,
          planned.measured_channels};
}

void Plan::queue(const Recording& recording, cudaStream_t stream) const {
  for (const Step& step : steps_) {
    if (step.kernel != nullptr) {
      launch(step, recording, stream);
      continue;
    }
    for (int call = step.first_call; call < step.end_call; ++call)
      recording.run_alone(call, stream);
  }
}

void Plan::launch(const Step& step, const Recording& recording, cudaStream_t stream) const {
  alignas(std::max_align_t) std::byte bytes[4096];
  const auto [tiling, blocks] = step.grid;
  for (const auto [kind, index, offset] : step.arguments) {
    const auto put = [to = bytes + offset](const auto& value) {
      std::memcpy(to, &value, sizeof value);
    };
    switch (kind) {
      case Argument::Kind::tiling:
        put(tiling);
        break;
      case Argument::Kind::partials: {
        auto scratch = blocks > 1 ? recording.scratch(step.scratch_stage) : FramePointer<Npp8u>{};
        scratch.first += -address_of(scratch.first) % partials_alignment;
        put(PartialsArgument{scratch, blocks});
        break;
      }
      case Argument::Kind::view:
        put(recording.view(index));
        break;
      case Argument::Kind::border:
        put(recording.border(index));
        break;
      case Argument::Kind::stage:
        std::memcpy(bytes + offset, recording.data(index), chain_.stages[index].bytes);
    }
  }
  const int frames = chain_.calls[step.first_call].frames;
  const Kernel& kernel = *step.kernel;
  gpu::launch(kernel.fused, kernel.waits, blocks, frames, block_threads, bytes, stream);
  if (step.measured_channels > 0 && blocks > 1)
    gpu::launch(kernel.finish_measures, kernel.waits, step.measured_channels, frames, block_threads,
                bytes, stream);
}

bool Plan::uses(const Workspace& workspace, const Recording& recording) const {
  return std::ranges::any_of(steps_, [&](const Step& step) {
    const auto is_part = [&](const Argument& argument) {
      return argument.kind == Argument::Kind::view &&
             workspace.holds(recording.view(argument.index).data);
    };
    const bool has_partials = step.measured_channels > 0 && step.grid.blocks > 1;
    return step.kernel == nullptr || has_partials || std::ranges::any_of(step.arguments, is_part);
  });
}

std::string Plan::explanation() const {
  std::string lines;
  for (const Step& step : steps_) {
    const bool is_fused = step.why_alone.empty();
    for (int call = step.first_call; call < step.end_call; ++call) {
      lines += !is_fused ? "alone: " : call == step.first_call ? "fused: " : ", ";
      lines += chain_.calls[call].function;
      if (!is_fused) lines += ", because " + step.why_alone + "\n";
    }
    if (is_fused) lines += "\n";
  }
  return lines;
}

std::vector<Source> sources_of(const Chain& chain) {
  const std::vector<int> starts = cuts_of(chain);
  std::vector<Source> sources;
  for (std::size_t i = 0; i + 1 < starts.size(); ++i) {
    if (starts[i + 1] - starts[i] == 1) continue;
    sources.push_back(
        source_of(chain, std::get<Schedule>(schedule(chain, starts[i], starts[i + 1]))));
  }
  return sources;
}

void log_once(const char* whose, const std::string& explanation) {
  thread_local std::set<std::size_t> said;
  if (!said.insert(std::hash<std::string>{}(explanation)).second) return;
  std::fprintf(stderr, "pixmill: %s calls:\n%s", whose, explanation.c_str());
}

std::shared_ptr<const Plan> plan_for(const Chain& chain, const Target& target) {
  // Never destroyed: a program may end a scope from its own static destructors.
  static auto* plans = new std::unordered_multimap<std::size_t, std::shared_ptr<const Plan>>;
  static std::size_t stages = 0;
  static std::mutex mutex;
  const std::size_t hash = hash_of(chain);
  std::unique_lock lock(mutex);
  for (auto [known, end] = plans->equal_range(hash); known != end; ++known) {
    if (known->second->chain() == chain) return known->second;
  }
  lock.unlock();
  auto plan = std::make_shared<const Plan>(chain, target);
  lock.lock();
  stages += chain.stages.size();
  if (stages > most_planned_stages) plans->clear(), stages = chain.stages.size();
  plans->emplace(hash, plan);
  return plan;
}

}  // namespace pixmill::fusion
