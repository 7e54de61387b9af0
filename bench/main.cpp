// A Google Benchmark row, <function>/<setting>/<scene>, for each setting in a function's spec.
// It runs on the GPU if there is one. bench/report.py makes tables of the JSON output.
#include <benchmark/benchmark.h>

#include <algorithm>

#include "batches.hpp"
#include "chains.hpp"
#include "harness/draft.hpp"
#include "measure.hpp"
#include "tensors.hpp"

namespace bench {
namespace {

using namespace harness;

struct Scene {
  const char* name;
  NppiSize size;
  Placement placement;
  bool has_small_masks = false;
};

constexpr Scene scenes[] = {{"4k", {3840, 2160}, Placement::aligned},
                            {"4k-off", {3840, 2160}, Placement::one_pixel_off},
                            {"4k-ragged", {3840, 2160}, Placement::ragged},
                            {"1080p", {1920, 1080}, Placement::aligned, true},
                            {"vga", {640, 480}, Placement::aligned}};

std::string setting_name(Settings settings) {
  std::string name;
  for (const auto& [parameter, value] : settings) {
    name += (name.empty() ? "" : ",") + std::string(parameter) + "=" + joined(value.numbers);
  }
  return name.empty() ? "default" : name;
}

void measure(benchmark::State& state, const Function& function, Settings settings,
             const Scene& scene) {
  const Backend ours = gpu().is_present() ? gpu() : cpu();
  const Case call = draw_case(function, {.roi = scene.size, .given = settings, .benchmark = true});
  StagedCalls calls(call, ours, scene.placement);
  while (state.KeepRunning()) {
    const Timing timing = calls.time();
    state.SetIterationTime(timing.microseconds * 1e-6);
    state.counters["host_us"] = timing.host_microseconds;
  }
  state.counters["copy_us"] = time_copy(bytes_moved(call), *ours.memory);
  // NPP's kernels die on some pointers and steps that are only aligned to an element.
  const Backend peer = npp(function.since);
  if (peer.is_present() && call.tolerance_beside_npp().called &&
      scene.placement != Placement::ragged) {
    calls.hand_to(peer);
    const Timing timing = calls.time();
    state.counters["npp_us"] = timing.microseconds;
    state.counters["npp_host_us"] = timing.host_microseconds;
  }
}

void add_row(const Function& function, Settings settings, const Scene& scene, bool is_first) {
  const std::string name =
      std::string(function.name) + "/" + setting_name(settings) + "/" + scene.name;
  const std::string label = std::string(function.spec) + " " + function.op;
  add_timed_row(name, label + (is_first ? " headline" : ""),
                [=, &function, &scene](auto& state) { measure(state, function, settings, scene); });
}

bool has_3x3_mask(Settings settings) {
  return std::ranges::any_of(settings, [](const Setting& setting) {
    const std::string_view name = setting.name;
    const double three = name == "eMaskSize" ? NPP_MASK_SIZE_3_X_3 : 3;
    const auto is_three = [three](double number) { return number == three; };
    return (name.ends_with("MaskSize") || name == "oKernelSize") &&
           std::ranges::all_of(setting.value.numbers, is_three);
  });
}

// The first setting is the headline, and meets every scene; the others meet the first scene.
void add_rows(const Function& function) {
  // A call that waits for its stream cannot be queued behind a busy one.
  const Parameter* output = find_parameter(function, Role::output);
  if (output != nullptr && !output->is_optional) return;
  const Settings headline = function.benchmarks.empty() ? Settings{} : function.benchmarks.front();
  const auto small = std::ranges::find_if(function.benchmarks, has_3x3_mask);
  for (const Scene& scene : scenes) {
    const bool is_small = scene.has_small_masks && small != function.benchmarks.end();
    add_row(function, is_small ? *small : headline, scene, true);
  }
  for (std::size_t i = 1; i < function.benchmarks.size(); ++i) {
    add_row(function, function.benchmarks[i], scenes[0], false);
  }
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  using namespace harness;
  for (const Function& function : catalogue()) bench::add_rows(function);
  bench::add_tensor_rows();
  bench::add_batch_rows();
  bench::add_chain_rows();
  benchmark::Initialize(&argc, argv);
  const auto gpu_name = reinterpret_cast<const char* (*)()>(own_symbol("nppGetGpuName"));
  benchmark::AddCustomContext("device", gpu().is_present() ? gpu_name() : "CPU");
  return benchmark::RunSpecifiedBenchmarks() > 0 ? 0 : 1;
}
