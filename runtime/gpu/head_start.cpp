#include "gpu/head_start.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "core/frames.hpp"
#include "core/gpu.hpp"

namespace pixmill::cuda {
namespace {

// For each multiprocessor. On an H200, asking for 20 MB of any image was slower than for 8 MB, and
// large images did best with 3 MB.
Index bytes_to_ask(Index bytes_read) { return bytes_read <= 128 << 10 ? 64 << 10 : 20 << 10; }

// One block takes a whole row.
constexpr Index longest_row = 128 << 10;

thread_local std::array<std::uintptr_t, 8> lately_written{};
thread_local std::size_t write_count = 0;

// A source may start a few rows into the image, or before it.
bool was_just_written(const void* first, int step) {
  const std::uintptr_t reach = 16 * std::abs(Index{step});
  return std::ranges::any_of(lately_written, [&](std::uintptr_t image) {
    return image + reach - address_of(first) <= 2 * reach;
  });
}

}  // namespace

Traffic& Traffic::reads(const void* first, int step, Index bytes, int rows) {
  if (count_ < most_images && first != nullptr && bytes > 0 && rows > 0 &&
      !was_just_written(first, step)) {
    read_[count_++] = {static_cast<const char*>(first), step,
                       static_cast<int>(lesser(bytes, longest_row)), rows};
  }
  return *this;
}

Traffic& Traffic::writes(const void* first) {
  lately_written[write_count++ % lately_written.size()] = address_of(first);
  return *this;
}

HeadStart::HeadStart(const Traffic& traffic, int band_height) : spacing(band_height) {
  if (traffic.read().empty() || frames::in_launch() > 1) return;
  Index bytes = 0;
  for (const ReadRows& image : traffic.read()) {
    rows[images++] = image;
    bytes += Index{image.bytes} * image.count;
  }
  blocks = gpu::current().multiprocessors;
  last_row = rows[0].count - 1;
  const Index asked = blocks * bytes_to_ask(bytes / blocks);
  if (bytes <= asked) return;
  bands = divide_up<Index>(rows[0].count, band_height);
  for (ReadRows& image : std::span(rows, images))
    image.count = static_cast<int>(image.count * asked / bytes);
}

}  // namespace pixmill::cuda
