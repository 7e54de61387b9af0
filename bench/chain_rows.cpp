// Times each chain in wall time a frame: in a fusion scope, as separate calls, and on NPP.
#include <algorithm>
#include <chrono>
#include <deque>

#include "chains.hpp"
#include "measure.hpp"

namespace bench {
namespace {

using namespace harness;
using Clock = std::chrono::steady_clock;

constexpr std::pair<const char*, NppiSize> scenes[] = {
    {"4k", {3840, 2160}}, {"1080p", {1920, 1080}}, {"vga", {640, 480}}};
constexpr std::size_t ring_bytes = std::size_t{200} << 20;
constexpr std::size_t pitch = 512;

template <class Signature>
Signature* own(const char* name) {
  return reinterpret_cast<Signature*>(own_symbol(name));
}

double microseconds_since(Clock::time_point start) {
  return std::chrono::duration<double, std::micro>(Clock::now() - start).count();
}

class Ring {
 public:
  Ring(const Chain& chain, Backend backend, NppiSize size)
      : chain_(chain), memory_(*backend.memory) {
    do {
      frames_.emplace_back(backend, size, frames_.empty() ? nullptr : &frames_.front());
      frames_.back().run(chain.run, false);
    } while (frames_.size() * frames_.front().bytes() < ring_bytes && frames_.size() < 64);
  }

  Program& first() { return frames_.front(); }

  // The median of five rounds. They are short enough for the stream's queue to hold.
  Timing time(bool is_fused) {
    constexpr int in_round = 64;
    std::vector<double> wall;
    std::vector<double> host;
    for (int round = 0; round < 5; ++round) {
      memory_.wait();
      const auto start = Clock::now();
      for (int i = 0; i < in_round; ++i) frames_[i % frames_.size()].run(chain_.run, is_fused);
      host.push_back(microseconds_since(start) / in_round);
      memory_.wait();
      wall.push_back(microseconds_since(start) / in_round);
    }
    std::ranges::sort(wall);
    std::ranges::sort(host);
    return {wall[wall.size() / 2], host[host.size() / 2]};
  }

 private:
  const Chain& chain_;
  const Memory& memory_;
  std::deque<Program> frames_;
};

void measure(benchmark::State& state, const Chain& chain, NppiSize size) {
  const Backend ours = gpu().is_present() ? gpu() : cpu();
  Ring ring(chain, ours, size);
  const std::vector<std::byte> separate = ring.first().outputs();
  const auto start = Clock::now();
  ring.first().run(chain.run, true);
  state.counters["first_us"] = microseconds_since(start);
  if (ring.first().outputs() != separate) throw std::runtime_error("the scope gave other pixels");
  while (state.KeepRunning()) {
    const Timing timing = ring.time(true);
    state.SetIterationTime(timing.microseconds * 1e-6);
    state.counters["host_us"] = timing.host_microseconds;
  }
  state.counters["separate_us"] = ring.time(false).microseconds;
  state.counters["copy_us"] = time_copy(ring.first().bytes(), *ours.memory);
  if (npp().is_present())
    state.counters["npp_us"] = Ring(chain, npp(), size).time(false).microseconds;
}

}  // namespace

Program::Program(Backend backend, NppiSize size, Program* first)
    : size(size), backend_(backend), context_(backend.context()), first_(first) {}

Program::~Program() {
  for (const Block& block : blocks_) {
    if (first_ == nullptr || block.use == Use::input || block.use == Use::output)
      backend_.memory->free(block.data);
  }
}

Program::Block Program::next(Use use, std::size_t pixel_bytes, NppiSize of, bool holds_floats) {
  if (used_ < blocks_.size()) return blocks_[used_++];
  const bool is_own = use == Use::input || use == Use::output;
  if (first_ != nullptr && !is_own) return blocks_.emplace_back(first_->blocks_[used_++]);
  ++used_;
  const auto [width, height] = of.width != 0 ? of : size;
  const std::size_t row_bytes = width * pixel_bytes;
  const std::size_t step = (row_bytes + pitch - 1) / pitch * pitch;
  std::byte* data = backend_.memory->allocate(step * height);
  if (is_own) bytes_ += row_bytes * height;
  // A few rows of noise, repeated down the image.
  constexpr int drawn_rows = 64;
  std::vector<float> noise(step * drawn_rows / sizeof(float));
  Random random("frame", used_);
  for (float& value : noise) {
    value = holds_floats ? static_cast<float>(random.real(1, 255))
                         : std::bit_cast<float>(static_cast<Npp32u>(random.bits()));
  }
  for (int y = 0; y < height && use == Use::input; y += drawn_rows)
    backend_.memory->copy(noise.data(), step, data + y * step, step, step,
                          std::min(drawn_rows, height - y));
  backend_.memory->wait();
  return blocks_.emplace_back(Block{use, data, static_cast<int>(step), row_bytes, height});
}

Image<float> Program::map(bool is_down) {
  const bool is_new = used_ == blocks_.size();
  const Block block = next(Use::input, sizeof(float), size, true);
  if (!is_new) return typed<float>(block);
  const float middle_x = static_cast<float>(size.width - 1) / 2;
  const float middle_y = static_cast<float>(size.height - 1) / 2;
  std::vector<float> values;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const float dx = static_cast<float>(x) - middle_x;
      const float dy = static_cast<float>(y) - middle_y;
      const float pull = 1 - 0.08F * (dx * dx + dy * dy) / (middle_x * middle_x);
      values.push_back(is_down ? middle_y + dy * pull : middle_x + dx * pull);
    }
  }
  backend_.memory->copy(values.data(), block.row_bytes, block.data, block.step, block.row_bytes,
                        block.rows);
  backend_.memory->wait();
  return typed<float>(block);
}

void* Program::symbol(const char* function) {
  void*& known = symbols_[function];
  if (known != nullptr) return known;
  const Function* found = find_function(function);
  if (found == nullptr) throw std::runtime_error(std::string("this build lacks ") + function);
  return known = backend_.symbol(*found, std::string(function) + "_Ctx");
}

void Program::run(void (*chain)(Program&), bool is_fused) {
  static auto* const begin = own<NppStatus(cudaStream_t)>("pixmillFuseBegin");
  static auto* const discard = own<NppStatus(cudaStream_t, const void*)>("pixmillFuseDiscard");
  static auto* const end = own<NppStatus(cudaStream_t)>("pixmillFuseEnd");
  used_ = 0;
  if (is_fused) begin(context_.hStream);
  chain(*this);
  if (!is_fused) return;
  for (const Block& block : blocks_) {
    if (block.use == Use::temporary) discard(context_.hStream, block.data);
  }
  if (end(context_.hStream) != NPP_SUCCESS) throw std::runtime_error("the scope failed");
}

// It spoils them, so that the next run must write them again.
std::vector<std::byte> Program::outputs() const {
  std::vector<std::byte> all;
  for (const auto& [use, data, step, row_bytes, rows] : blocks_) {
    if (use != Use::output) continue;
    all.resize(all.size() + row_bytes * rows);
    backend_.memory->copy(data, step, &all[all.size() - row_bytes * rows], row_bytes, row_bytes,
                          rows);
    backend_.memory->fill(data, std::byte{0x5A}, std::size_t{1} * step * rows);
    backend_.memory->wait();
  }
  return all;
}

void add_chain_rows() {
  for (const Chain& chain : chains()) {
    for (const auto& [scene, size] : scenes) {
      add_timed_row(
          std::string(chain.name) + "/chain/" + scene, std::string("fusion ") + chain.name,
          [&chain, size = size](benchmark::State& state) { measure(state, chain, size); });
    }
  }
}

}  // namespace bench
