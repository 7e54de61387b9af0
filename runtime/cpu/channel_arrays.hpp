// Moves a row's samples to and from one plain array a channel, on the CPU.
#pragma once

#include <array>

#include "core/formats.hpp"

namespace pixmill::cpu {

// Copies a channel's value for each of `count` pixels out of a row. It may write a few more.
void spread(const void* row, Samples samples, void* values, int count, int element_bytes);
// Copies `count` values to every `stride`th element of a row.
void interleave(const void* values, void* row, int stride, int count, int element_bytes);

void spread_ten_bits(const void* row, Samples samples, void* values, int count);
void interleave_ten_bits(const void* values, void* row, Samples samples, int count);

// The same for all of a packed pixel's 2 to 4 elements at once, which vectorises far better.
using Channels = std::array<void*, 4>;
void unpack(const void* row, int stride, const Channels& values, int count, int element_bytes);
void pack(const Channels& values, void* row, int stride, int count, int element_bytes);

// Sets `count` values to the one at `value`.
void fill(void* values, const void* value, int count, int element_bytes);

}  // namespace pixmill::cpu
