#include "batches.hpp"

#include <cmath>
#include <deque>
#include <stdexcept>

#include "gpu_timer.hpp"
#include "harness/draft.hpp"
#include "harness/frames.hpp"
#include "measure.hpp"

namespace bench {
namespace {

using namespace harness;

constexpr const char* common_functions[] = {"nppiAdd_8u_C3RSfs",
                                            "nppiMulC_8u_C3RSfs",
                                            "nppiAbsDiff_8u_C3R",
                                            "nppiThreshold_GTVal_8u_C3R",
                                            "nppiConvert_8u32f_C3R",
                                            "nppiLUT_Linear_8u_C3R",
                                            "nppiSwapChannels_8u_C3R",
                                            "nppiRGBToGray_8u_C3C1R",
                                            "nppiRGBToHSV_8u_C3R",
                                            "nppiColorTwist32f_8u_C3R",
                                            "nppiFilterGaussBorder_8u_C3R",
                                            "nppiFilterBoxBorder_8u_C3R",
                                            "nppiFilterSobelHorizBorder_8u_C3R",
                                            "nppiDilate3x3Border_8u_C3R",
                                            "nppiFilterMedianBorder_8u_C3R",
                                            "nppiResize_8u_C3R",
                                            "nppiWarpAffine_8u_C3R",
                                            "nppiMirror_8u_C3R",
                                            "nppiMean_8u_C3R",
                                            "nppiHistogramEven_8u_C3R"};

struct Scene {
  const char* name;
  int side;
  int count;  // a square, so that the frames could tile the large image
};

constexpr Scene scenes[] = {{"256x224", 224, 256}, {"4096x32", 32, 4096}};

void require_success(NppStatus status) {
  if (status < NPP_SUCCESS) throw std::runtime_error("a call gave " + std::to_string(status));
}

Case draw_square(const Function& function, int side) {
  const Settings settings = function.benchmarks.empty() ? Settings{} : function.benchmarks.front();
  return draw_case(function, {.roi = NppiSize{side, side}, .given = settings, .benchmark = true});
}

#ifdef PIXMILL_CUDA
// One small frame after another, where a graph takes the host out of the way.
void measure_in_graph(benchmark::State& state, const Function& function) {
  const auto time = [&](Backend backend) {
    constexpr int calls = 32;
    const Case call = draw_square(function, scenes[0].side);
    std::deque<Staged> copies;
    for (int i = 0; i < calls; ++i) copies.emplace_back(call, backend, Placement::aligned);
    require_success(copies.front().call());
    const auto queue = [&] {
      for (Staged& copy : copies) copy.call();
    };
    return time_in_graph(backend.memory->stream(), queue) / calls;
  };
  while (state.KeepRunning()) state.SetIterationTime(time(gpu()) * 1e-6);
  if (!npp().is_present()) return;
  if (const double peer = time(npp()); !std::isnan(peer)) state.counters["npp_us"] = peer;
}
#endif

void measure(benchmark::State& state, const Function& function, const Scene& scene) {
  const Backend ours = gpu().is_present() ? gpu() : cpu();
  const std::vector<Case> frames(scene.count, draw_square(function, scene.side));
  const int calls = calls_in_batch(bytes_moved(frames[0]) * scene.count);
  std::deque<StagedFrames> copies;
  for (int i = 0; i < calls; ++i) copies.emplace_back(frames, ours, Placement::tight);
  while (state.KeepRunning()) {
    const Timing timing = time_batches(
        *ours.memory, calls, [&](int i) { require_success(copies[i].call_batch(scene.count)); });
    state.SetIterationTime(timing.microseconds * 1e-6);
    state.counters["host_us"] = timing.host_microseconds;
  }
  const int large = scene.side * static_cast<int>(std::lround(std::sqrt(scene.count)));
  state.counters["large_us"] =
      StagedCalls(draw_square(function, large), ours, Placement::tight).time().microseconds;
  if (!npp().is_present() || scene.count > 256) return;  // More would overfill the stream's queue.
  StagedFrames peer(frames, npp(), Placement::tight);
  const auto loop = [&](int /*call*/) { require_success(peer.call_each()); };
  state.counters["npp_us"] = time_batches(*ours.memory, 1, loop, scene.count).microseconds;
}

}  // namespace

void add_batch_rows() {
  for (const char* name : common_functions) {
    const Function* function = find_function(name);
    if (function == nullptr) continue;
    const std::string label = std::string(function->spec) + " " + function->op + " headline";
    for (const Scene& scene : scenes) {
      add_timed_row(
          std::string(name) + "/batch/" + scene.name, label,
          [function, &scene](benchmark::State& state) { measure(state, *function, scene); });
    }
#ifdef PIXMILL_CUDA
    if (!gpu().is_present()) continue;
    add_timed_row(std::string(name) + "/graph/224", label,
                  [function](benchmark::State& state) { measure_in_graph(state, *function); });
#endif
  }
}

}  // namespace bench
