// The promises of every call, which each op's skeleton must keep.
#include <future>

#include "matrix/checks.hpp"
#include "matrix/compare.hpp"

namespace harness {
namespace {

// A family's first cases reach its different kernels.
constexpr int kernels_met = 3;

void check_size(const Function& function, Backend backend, NppiSize roi, Placement placement,
                int cases) {
  for (int index = 0; index < cases; ++index) {
    const Case call = draw_case(function, {.index = index, .seed = seed(), .roi = roi});
    EXPECT_TRUE(
        same_results(run(call, backend, placement), expected_results(call), function.tolerance));
  }
}

}  // namespace

void check_tall_image(const Function& function, Backend backend) {
  // The CPU has no grid for the height to overflow, and the references take long.
  const int cases = backend.memory == &host_memory() ? 1 : kernels_met;
  check_size(function, backend, {4, 70'000}, Placement::ragged, cases);
}

void check_vast_offsets(const Function& function, Backend backend) {
  check_size(function, backend, {70, 40}, Placement::vast, kernels_met);
}

void check_many_threads(const Function& function, Backend backend) {
  const auto draw = [&](int index) {
    return draw_case(function, {.index = index, .seed = seed()});
  };
  std::array<std::future<Case>, 8> results;
  for (int index = 0; std::future<Case>& result : results) {
    result = std::async(std::launch::async, run, draw(index++), backend, Placement::shifted);
  }
  for (int index = 0; std::future<Case>& result : results) {
    EXPECT_TRUE(same_results(result.get(), run(draw(index++), backend, Placement::aligned)));
  }
}

#ifdef PIXMILL_CUDA
void check_graph_capture(const Function& function, Backend backend) {
  cudaStream_t stream = backend.memory->stream();
  for (int index = 0; index < kernels_met; ++index) {
    const Case call = draw_case(function, {.index = index, .seed = seed()});
    if (call.waits_for_stream()) continue;
    Staged staged(call, backend, Placement::aligned);
    cudaGraph_t graph = nullptr;
    check_cuda(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    EXPECT_GE(staged.call(), NPP_SUCCESS);
    check_cuda(cudaStreamEndCapture(stream, &graph));
    EXPECT_TRUE(same_results(staged.collect(), call)) << "ran during the capture";

    cudaGraphExec_t executable = nullptr;
    check_cuda(cudaGraphInstantiate(&executable, graph));
    check_cuda(cudaGraphLaunch(executable, stream));
    EXPECT_TRUE(same_results(staged.collect(), run(call, backend, Placement::aligned)));
    check_cuda(cudaGraphExecDestroy(executable));
    check_cuda(cudaGraphDestroy(graph));
  }
}
#endif

}  // namespace harness
