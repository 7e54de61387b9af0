#include "ops/support/batch.hpp"

#include <algorithm>
#include <mutex>
#include <numeric>

#include "core/convention.hpp"
#include "core/frames.hpp"
#include "core/status.hpp"
#include "core/stream.hpp"
#include "cpu/parallel.hpp"
#include "ops/support/frame_arrays.hpp"

namespace pixmill {
namespace frames {

constinit thread_local Phase phase = Phase::none;

namespace {

constexpr int most_strides = 32;
// The grid's z.
constexpr int most_in_launch = 65535;

struct Request {
  int count = 0;  // negative if pixmillBatch() refused it
  std::vector<NamedStride> strides;
};

struct Running {
  FrameArrays* arrays = nullptr;
  int frames_in_launch = 1;
  int spacing = frame_stride_unit;  // between those frames, in the batch
  bool is_rehearsed = false;
  bool takes_frames = true;
};

thread_local Request requested;
constinit thread_local Running running;

class Batch {
 public:
  Batch(const char* function, cudaStream_t stream, std::span<const AnyOperand> operands,
        Rerun rerun, const Request& request)
      : function_(function),
        stream_(stream),
        operands_(operands),
        rerun_(rerun),
        request_(request),
        arrays_(operands, request.strides) {}

  NppStatus run() {
    running = {.arrays = &arrays_};
    phase = Phase::rehearsing;
    const NppStatus status = run_frame(arrays_, 0);
    phase = Phase::none;
    if (!running.is_rehearsed) return status;
    const bool are_independent = request_.count > 1 && arrays_.are_independent(request_.count);
    if (are_independent && is_host(stream_) && !shares_scratch(false)) return share_among_threads();
    if (are_independent && !is_host(stream_) && !shares_scratch(true) && kernels_can_follow())
      return launch_together();
    return run_in_turn(arrays_, 0, request_.count);
  }

 private:
  NppStatus run_frame(FrameArrays& arrays, Index frame) const {
    return rerun_(function_, stream_, arrays.at_frame(frame));
  }

  // The first error, or else the last warning.
  NppStatus run_in_turn(FrameArrays& arrays, int begin, int end) const {
    NppStatus status = NPP_SUCCESS;
    for (int frame = begin; frame < end && status >= NPP_SUCCESS; ++frame)
      status = run_frame(arrays, frame);
    return status;
  }

  // Kernels that take frames use no scratch but what they follow.
  bool shares_scratch(bool only_if_followed) const {
    return std::ranges::any_of(arrays_.arrays(), [=](const StridedArray& array) {
      return array.use == Use::scratch && array.first != nullptr && array.stride == 0 &&
             (array.is_followed || !only_if_followed);
    });
  }

  bool kernels_can_follow() const {
    return running.takes_frames && std::ranges::all_of(arrays_.arrays(), [&](const auto& array) {
             const bool fits_a_view =
                 std::abs(array.stride) <= Index{NPP_MAX_32S} * frame_stride_unit / spacing();
             return array.stride == 0 || array.use == Use::scratch ||
                    (array.is_followed && fits_a_view);
           });
  }

  // Frames this far apart are aligned alike, as those of one launch must be.
  int spacing() const {
    Index common = frame_stride_unit;
    for (const StridedArray& array : arrays_.arrays()) {
      if (array.is_image || (array.use == Use::scratch && array.is_followed))
        common = std::gcd(common, array.stride);
    }
    return static_cast<int>(frame_stride_unit / common);
  }

  NppStatus launch_together() {
    phase = Phase::running;
    const int apart = running.spacing = spacing();
    NppStatus status = NPP_SUCCESS;
    for (int start = 0; start < apart; ++start) {
      for (Index frame = start; frame < request_.count && status >= NPP_SUCCESS;
           frame += Index{apart} * most_in_launch) {
        const auto left = divide_up<Index>(request_.count - frame, apart);
        running.frames_in_launch = static_cast<int>(lesser<Index>(left, most_in_launch));
        status = run_frame(arrays_, frame);
      }
    }
    return status;
  }

  NppStatus share_among_threads() {
    Index cost = 0;
    for (const StridedArray& array : arrays_.arrays()) cost += array.rows * array.row_bytes;
    // Each of a few large frames can use every core by itself.
    if (request_.count < cpu::thread_count()) return run_in_turn(arrays_, 0, request_.count);
    const unsigned conventions = followed_conventions();
    std::mutex mutex;
    NppStatus worst = NPP_SUCCESS;
    std::string message;
    message.reserve(1024);  // Nothing may throw once a frame is written.
    cpu::share_whole_tasks(request_.count, cost, [&](int begin, int end) {
      const CoveredBy covered(conventions);
      FrameArrays own(operands_, request_.strides);
      const NppStatus status = run_in_turn(own, begin, end);
      const std::scoped_lock lock(mutex);
      if (status == NPP_SUCCESS || worst < NPP_SUCCESS) return;
      worst = status;
      message = last_error();
    });
    if (worst != NPP_SUCCESS) set_last_error(message.c_str());
    return worst;
  }

  const char* function_;
  cudaStream_t stream_;
  std::span<const AnyOperand> operands_;
  Rerun rerun_;
  const Request& request_;
  FrameArrays arrays_;
};

Index stride_in_launch(const char* name, const void* data, Index row_bytes, Index elements,
                       int rows) {
  if (phase != Phase::rehearsing && phase != Phase::running) return 0;
  const Index stride = running.arrays->follow(name, data, row_bytes, elements, rows);
  // A launch of one frame may give the grid's z to its planes.
  return phase == Phase::running && running.frames_in_launch == 1 ? 0 : stride * running.spacing;
}

}  // namespace

int in_launch() { return running.frames_in_launch; }

int view_stride(const char* name, const void* data, Index row_bytes, int rows) {
  return static_cast<int>(stride_in_launch(name, data, row_bytes, 0, rows) / frame_stride_unit);
}

Index pointer_stride(const char* name, const void* data, Index elements) {
  return stride_in_launch(name, data, 0, elements, 0);
}

void take_in_turn() { running.takes_frames = false; }

Share share_of_batch() {
  if (running.arrays == nullptr) return Share::lone_call;
  if (phase == Phase::rehearsing) return Share::rehearsal;
  return phase == Phase::running || requested.count == 1 ? Share::frames_together
                                                         : Share::frame_in_turn;
}

Covering::Covering(int frames) : frames_(running.frames_in_launch) {
  running.frames_in_launch = frames;
}

Covering::~Covering() { running.frames_in_launch = frames_; }

void end_rehearsal(bool takes_frames) {
  running.is_rehearsed = true;
  running.takes_frames &= takes_frames;
}

NppStatus run_batch(const char* function, cudaStream_t stream, std::span<const AnyOperand> operands,
                    Rerun rerun) noexcept {
  phase = Phase::none;
  NppStatus status = NPP_SUCCESS;
  try {
    if (requested.count < 0) fail(NPP_BAD_ARGUMENT_ERROR, "pixmillBatch refused this call's batch");
    if (requested.count == 0) return NPP_SUCCESS;
    for (const AnyOperand& given : operands) given.kind->check_pointers(given.operand);
    status = Batch(function, stream, operands, rerun, requested).run();
  } catch (...) {
    status = report_failure(function);
  }
  phase = Phase::none;
  running = {};
  return status;
}

}  // namespace frames

void request_batch(Value<int> count, Optional<Pointer<const PixmillStride>> strides,
                   Value<int> listed) {
  using namespace frames;
  // Were this refused and then forgotten, the next call would write one frame.
  phase = Phase::requested;
  requested.count = -1;
  if (count.value < 0) fail(NPP_BAD_ARGUMENT_ERROR, "%s = %d is negative", count.name, count.value);
  if (listed.value < 0 || listed.value > most_strides) {
    fail(NPP_BAD_ARGUMENT_ERROR, "%s = %d is not from 0 to %d", listed.name, listed.value,
         most_strides);
  }
  if (listed.value > 0) require_pointer(strides.name, strides.data);
  requested.strides.clear();
  for (const PixmillStride& stride : std::span(strides.data, listed.value)) {
    require_pointer("a stride's pName", stride.pName);
    requested.strides.push_back({stride.pName, stride.nBytes});
  }
  requested.count = count.value;
}

}  // namespace pixmill
