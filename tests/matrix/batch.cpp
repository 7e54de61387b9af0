// A call over a batch equals the loop over its frames, in a number of launches that has a bound.
#include <algorithm>

#include "harness/frames.hpp"
#include "matrix/checks.hpp"
#include "matrix/compare.hpp"

namespace harness {
namespace {

// Each frame has the first one's pixels, moved on by one more.
std::vector<Case> draw_frames(const Function& function, int index, int count,
                              std::string_view shared = "") {
  std::vector<Case> frames{draw_case(function, {.index = index, .seed = seed()})};
  while (std::ssize(frames) < count) {
    Case& frame = frames.emplace_back(Case(frames.back()));
    for (const Parameter& image : function.parameters) {
      if (!image.is_image() || image.name == shared || !frame.has(image.name)) continue;
      for (Array& plane : frame.arguments[image.name]) {
        std::ranges::rotate(plane.bytes,
                            plane.bytes.begin() + static_cast<std::ptrdiff_t>(plane.pixel_bytes()));
      }
    }
  }
  return frames;
}

void expect_loop(const Function& function, Backend backend, int index, Placement placement,
                 std::string_view shared) {
  const std::vector<Case> frames = draw_frames(function, index, 3, shared);
  StagedFrames batch(frames, backend, placement, shared);
  StagedFrames loop(frames, backend, placement, shared);
  ASSERT_GE(batch.call_batch(3), NPP_SUCCESS)
      << reinterpret_cast<const char* (*)()>(own_symbol("pixmillLastError"))();
  ASSERT_GE(loop.call_each(), NPP_SUCCESS);
  EXPECT_TRUE(same_results(batch.collect(), loop.collect()))
      << "in placement " << static_cast<int>(placement);
}

#ifdef PIXMILL_CUDA
bool may_loop(const Function& function) {
  const std::set<std::string_view> loopers{"geometry/antialias",
                                           "statistics/matching",
                                           "statistics/quality",
                                           "statistics/similarity",
                                           "statistics/signal_integral",
                                           "statistics/equalise",
                                           "statistics/structural_similarity"};
  const std::string_view spec = function.spec;
  return loopers.contains(spec) || spec.starts_with("regions/") || spec.find('/') == spec.npos;
}

std::size_t launches(StagedFrames& batch, int count, cudaStream_t stream) {
  cudaGraph_t graph = nullptr;
  check_cuda(cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal));
  EXPECT_GE(batch.call_batch(count), NPP_SUCCESS);
  check_cuda(cudaStreamEndCapture(stream, &graph));
  std::size_t nodes = 0;
  check_cuda(cudaGraphGetNodes(graph, nullptr, &nodes));
  check_cuda(cudaGraphDestroy(graph));
  return nodes;
}
#endif

}  // namespace

void check_batch(const Function& function, Backend backend) {
  // Frames end to end; then at an odd stride, and sharing the first source.
  expect_loop(function, backend, 2, Placement::tight, "");
  const Parameter* source = find_parameter(function, Role::source);
  expect_loop(function, backend, 4, Placement::ragged, "");
  if (source != nullptr) expect_loop(function, backend, 0, Placement::aligned, source->name);
#ifdef PIXMILL_CUDA
  if (backend.memory == &host_memory() || may_loop(function)) return;
  // Frames that are aligned unlike each other take up to 16 turns.
  StagedFrames many(draw_frames(function, 5, 48), backend, Placement::tight);
  EXPECT_LE(launches(many, 48, backend.memory->stream()),
            launches(many, 32, backend.memory->stream()));
#endif
}

}  // namespace harness
