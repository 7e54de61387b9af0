// Calls: a pipeline whose stages are whole calls, which the fuser plans as it does a scope's.
//
// Each stage has its own function's job, and so its checks. The images between them lie in a
// workspace, which gets memory only if some kernel stores one.
#pragma once

#include <exception>

#include "core/bordered.hpp"
#include "core/entry.hpp"
#include "core/group.hpp"
#include "core/pipeline_calls.hpp"
#include "core/status.hpp"

namespace pixmill {

// An image that is a part of the workspace, which gives it its pointer and its step.
template <class Given>
struct Between : Operand {
  int part;
  Roi size;
  Given image;

  Between(int part, const Roi& size, const Given& image) : part(part), size(size), image(image) {}

  Given in(fusion::Workspace& workspace) const {
    size.check_size();
    const Index row_bytes = Index{size.size.width} * image.layout.channels * sizeof *image.data;
    const Index step = round_up(row_bytes, fusion::Workspace::alignment);
    if (step > NPP_MAX_32S)
      fail(NPP_SIZE_ERROR, "%s has too long a row for an image between stages", size.name);
    Given placed = image;
    placed.data = static_cast<decltype(image.data)>(workspace.part(part, step * size.size.height));
    placed.step = static_cast<int>(step);
    return placed;
  }
};

// Scratch that is.
template <class Given>
struct OwnScratch : Operand {
  int part;
  Index bytes;
  Given scratch;

  OwnScratch(int part, Index bytes, const Given& scratch)
      : part(part), bytes(bytes), scratch(scratch) {}

  Given in(fusion::Workspace& workspace) const {
    Given placed = scratch;
    placed.data = static_cast<decltype(scratch.data)>(workspace.part(part, bytes));
    return placed;
  }
};

template <class Given>
concept InWorkspace = requires(const Given& given, fusion::Workspace& room) { given.in(room); };

template <class Job, class... Operands>
struct StageCall : Group<Operands...> {
  const char* function;

  void make(fusion::Workspace& workspace,
            const std::function<void(const fusion::PipelineCall&)>& use) const {
    const auto place = [&](const Operands&... operands) {
      // Braces keep the order, in which the parts are numbered.
      return std::tuple{placed(operands, workspace)...};
    };
    std::apply([&](const auto&... operands) { make_from(use, operands...); },
               std::apply(place, this->members));
  }

 private:
  template <class Given>
  static auto placed(const Given& operand, [[maybe_unused]] fusion::Workspace& workspace) {
    if constexpr (InWorkspace<Given>) {
      return operand.in(workspace);
    } else {
      return operand;
    }
  }

  // No stage owns any memory around its image.
  static void check_border(const Operand& /*other*/) {}
  template <class T>
  static void check_border(const BorderedImage<T>& image) {
    if (const auto type = image.border_type(); type.value == NPP_BORDER_NONE)
      fail(NPP_NOT_SUPPORTED_MODE_ERROR, "%s = %d would read past an image", type.name, type.value);
  }

  static constexpr fusion::JobKind kind() {
    fusion::JobKind kind{sizeof(Job), nullptr, nullptr};
    if constexpr (fusion::Describable<Job>) {
      kind.describe = [](const void* job, fusion::Recorder& recorder) {
        describe(*static_cast<const Job*>(job), recorder);
      };
    }
#ifdef PIXMILL_CUDA
    kind.run_on_gpu = [](const void* job, cudaStream_t stream) {
      run_on_gpu(*static_cast<const Job*>(job), stream);
    };
#endif
    return kind;
  }

  template <class... Placed>
  void make_from(const std::function<void(const fusion::PipelineCall&)>& use,
                 const Placed&... operands) const {
    static constexpr fusion::JobKind job_kind = kind();
    if (!check_operands(operands...)) return;
    (check_border(operands), ...);
    const Job job(operands...);
    const frames::AnyOperand all[] = {{&operands, &frames::kind_of<Placed>}...};
    const auto run = [](const void* own) { run_on_cpu(*static_cast<const Job*>(own)); };
    const auto warn = []([[maybe_unused]] const void* own) {
      if constexpr (requires(Job built) { built.warn(); }) static_cast<const Job*>(own)->warn();
    };
    use({function, job_kind, &job, all, run, warn});
  }
};

template <class Job, class... Operands>
StageCall<Job, Operands...> stage_call(const char* function, const Operands&... operands) {
  return {group(operands...), function};
}

// It lives no longer than its operands.
class Calls {
 public:
  fusion::MakeCalls make;
  std::size_t workspace_bytes = 0;
  bool needs_zeros;  // because a stage may leave some of its image unwritten

  // Every stage is checked before any runs.
  template <class... Stages>
  Calls(const Roi& /*roi*/, Value<bool> starts_as_zeros, const Stages&... stages)
      : make(
            [&stages...](auto& workspace, const auto& use) { (stages.make(workspace, use), ...); }),
        needs_zeros(starts_as_zeros.value) {
    fusion::Workspace workspace;
    make(workspace, [this](const fusion::PipelineCall& call) {
      try {
        call.warn(call.job);
      } catch (...) {
        warning_ = std::current_exception();
      }
    });
    workspace_bytes = workspace.bytes();
  }

  void warn() const {
    if (warning_) std::rethrow_exception(warning_);
  }

 private:
  std::exception_ptr warning_;
};

}  // namespace pixmill
