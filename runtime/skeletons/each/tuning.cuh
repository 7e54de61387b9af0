// The numbers that decide this skeleton's speed on the GPU.
#pragma once

namespace pixmill::cuda {

inline constexpr unsigned each_threads = 64;

}  // namespace pixmill::cuda
