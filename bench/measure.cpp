#include "measure.hpp"

#include <algorithm>
#include <chrono>
#include <stdexcept>

#include "gpu_timer.hpp"

namespace bench {
namespace {

using namespace harness;

Timing time_batch([[maybe_unused]] const Memory& memory, int calls,
                  const std::function<void(int)>& call, [[maybe_unused]] int launches) {
  Timing total{};
  const auto queue = [&] {
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < calls; ++i) call(i);
    const std::chrono::duration<double, std::micro> taken =
        std::chrono::steady_clock::now() - start;
    total = {taken.count(), taken.count()};
  };
#ifdef PIXMILL_CUDA
  if (&memory != &host_memory()) {
    const double on_gpu = time_on_gpu(memory.stream(), calls * launches, queue);
    return {on_gpu / calls, total.host_microseconds / calls};
  }
#endif
  queue();
  return {total.microseconds / calls, total.host_microseconds / calls};
}

}  // namespace

int calls_in_batch(std::size_t bytes) {
  return static_cast<int>(std::clamp<std::size_t>((std::size_t{300} << 20) / bytes, 3, 24));
}

Timing time_batches(const Memory& memory, int calls, const std::function<void(int)>& call,
                    int launches) {
  const auto is_long = [&] {
    const auto start = std::chrono::steady_clock::now();
    call(calls - 1);
    memory.wait();
    return std::chrono::steady_clock::now() - start > std::chrono::milliseconds(1);
  };
  // The first call can be long for loading its kernel. One that stays so needs no company.
  const bool was_long = is_long();
  const int batch_size = was_long && is_long() ? 1 : calls;
  std::array<double, 3> times{};
  std::array<double, 3> host_times{};
  for (std::size_t i = 0; i < times.size(); ++i) {
    const auto call_in_batch = [&](int n) { call((static_cast<int>(i) * batch_size + n) % calls); };
    const Timing batch = time_batch(memory, batch_size, call_in_batch, launches);
    times[i] = batch.microseconds;
    host_times[i] = batch.host_microseconds;
  }
  memory.wait();
  std::sort(times.begin(), times.end());
  std::sort(host_times.begin(), host_times.end());
  return {times[1], host_times[1]};
}

void add_timed_row(const std::string& name, const std::string& label,
                   const std::function<void(benchmark::State&)>& measure) {
  const auto row = [=](benchmark::State& state) {
    state.SetLabel(label);
    try {
      measure(state);
    } catch (const std::exception& error) {
      state.SkipWithError(error.what());
    }
  };
  benchmark::RegisterBenchmark(name.c_str(), row)
      ->UseManualTime()
      ->Iterations(1)
      ->Unit(benchmark::kMicrosecond);
}

std::size_t bytes_moved(const Case& call) {
  std::size_t bytes = 0;
  for (const Parameter& parameter : call.function->parameters) {
    if (!parameter.is_image()) continue;
    const bool both_ways =
        parameter.role == Role::in_place || (parameter.is_written() && parameter.keeps_alpha);
    for (const Array& image : call.arguments.at(parameter.name)) {
      bytes += image.row_bytes() * image.size.height * (both_ways ? 2 : 1);
    }
  }
  return bytes;
}

StagedCalls::StagedCalls(const Case& call, Backend backend, Placement placement)
    : call_(call), backend_(backend), placement_(placement) {
  stage();
}

void StagedCalls::stage() {
  const int calls = calls_in_batch(bytes_moved(call_));
  copies_.clear();
  copies_.reserve(calls);
  for (int i = 0; i < calls; ++i) copies_.emplace_back(call_, backend_, placement_);
}

void StagedCalls::hand_to(Backend peer) {
  backend_ = peer;
  for (const Role role : {Role::in_place, Role::scratch, Role::list}) {
    if (find_parameter(*call_.function, role) != nullptr) return stage();
  }
  for (Staged& copy : copies_) copy.hand_to(peer);
}

Timing StagedCalls::time() {
  return time_batches(*backend_.memory, static_cast<int>(copies_.size()), [this](int i) {
    if (const NppStatus status = copies_[i].call(); status < NPP_SUCCESS) {
      throw std::runtime_error((backend_.is_npp ? "NPP gave " : "pixmill gave ") +
                               std::to_string(status));
    }
  });
}

double time_copy(std::size_t bytes, const Memory& memory) {
  static std::map<std::size_t, double> timed;
  if (timed.contains(bytes)) return timed[bytes];
  const int calls = calls_in_batch(bytes);
  const std::size_t half = bytes / 2 / 512 * 512;
  std::byte* block = memory.allocate(2 * half * calls);
  memory.fill(block, std::byte{1}, 2 * half * calls);
  const Timing timing = time_batches(memory, calls, [&](int i) {
    std::byte* from = block + 2 * half * i;
#ifdef PIXMILL_CUDA
    if (&memory != &host_memory()) return copy_on_gpu(from, from + half, half, memory.stream());
#endif
    std::memcpy(from + half, from, half);
  });
  memory.free(block);
  return timed[bytes] = timing.microseconds;
}

}  // namespace bench
