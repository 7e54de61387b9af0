// The calls that a scope has kept: their chain, and the addresses and constants that it leaves out.
#pragma once

#include "core/pipeline_calls.hpp"
#include "fusion/chain.hpp"

namespace pixmill::fusion {

class Recording final : Recorder, frames::Listing {
 public:
  // Null if the call is kept, and otherwise why it runs alone.
  const char* add(const char* function, const JobKind& kind, const void* job,
                  std::span<const frames::AnyOperand> operands);
  // Whether it is kept.
  bool add(const PipelineCall& call);
  // Applies to the last write of each image that starts in those bytes.
  void discard(const void* first, std::size_t bytes = 1);
  void discard(const Workspace& workspace);
  void clear();

  bool is_empty() const { return chain_.calls.empty(); }
  // Completes it.
  const Chain& chain(int target);
  // The same, with all rows taken to be aligned alike: to the most of these that they are.
  static constexpr std::array general_alignments{16, 4, 1};
  const Chain& general_chain(int target, int most_alignment = general_alignments[0]);

  // Where the last call's image starts; null without a call.
  const void* last_result() const {
    return is_empty() ? nullptr : view(chain_.stages.back().outputs[0].region).data;
  }
  View<const Npp8u> view(int region) const { return extents_[region].view; }
  const void* data(int stage) const { return &bytes_[details_[stage].data_at]; }
  const Border& border(int stage) const { return details_[stage].border; }
  FramePointer<Npp8u> scratch(int stage) const { return details_[stage].scratch; }
  void run_alone(int call, cudaStream_t stream) const;

 private:
  // The bytes of a region's first frame, with all that any window reads around it.
  struct Extent {
    View<const Npp8u> view;
    Index low, high;
    Index frame_stride;
    int frames;

    bool meets(const Extent& other) const;
  };

  struct Details {
    std::size_t data_at;
    Border border;  // A stage has one window at most.
    FramePointer<Npp8u> scratch;
  };

  struct Job {
    const JobKind* kind;
    std::size_t at;
  };

  void add_stage(const std::type_info& type, const void* data, int bytes, int alignment,
                 NppiSize size, int work, std::initializer_list<int> constants) override;
  void add_constant(int constant) override { stage().constants.push_back(constant); }
  void read(const Plane& plane) override;
  void read_window(const Plane& plane, Aperture aperture, Border border,
                   const std::type_info& entry, Rows rows) override;
  void read_anywhere(const Plane& plane, int taps) override;
  void read_kept(const Plane& plane) override;
  void write(const Plane& plane, Writes writes) override;
  void measure(const Tally& tally) override;
  void need_pairs() override { stage().needs_pairs = true; }
  void decline(const char* why) override { declined_ = why; }

  void add(const Array& array) override;
  void** own_pointers(void* pointers_at, int count) override;
  void set_extent(NppiSize size, std::size_t signal_length) override;

  Stage& stage() { return chain_.stages.back(); }
  int region_of(const Plane& plane);
  int region_of(const void* first, Index bytes, Index frame_stride);
  void cover(int region, Span columns, Span rows);
  std::size_t keep(const void* object, std::size_t bytes);

  Chain chain_;
  std::vector<Extent> extents_;
  std::vector<Details> details_;
  std::vector<Job> jobs_;
  std::vector<std::max_align_t> bytes_;

  // Of the call that is being added.
  const char* declined_ = nullptr;
  std::vector<std::max_align_t> operand_;
  std::array<void*, 8> pointers_{};
  std::vector<std::pair<Array, const void*>> arrays_;
};

// Gives `use_run` each run of calls that can be recorded, and `use_alone` each call between runs.
void record_in_runs(const MakeCalls& make, Workspace& workspace, Recording& recording,
                    const std::function<void(Recording&)>& use_run,
                    const std::function<void(const PipelineCall&)>& use_alone);

}  // namespace pixmill::fusion
