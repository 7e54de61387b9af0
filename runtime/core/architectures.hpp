// Which GPUs the code of a build runs on. An architecture is a number such as 86, for sm_86.
#pragma once

#include <algorithm>
#include <span>
#include <string>

namespace pixmill::gpu {

// As CUDA numbers them: 12040 is 12.4.
inline std::string cuda_version_name(int version) {
  return std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10);
}

// Machine code for each architecture, and PTX for the lowest.
struct BuiltCode {
  std::span<const int> architectures;
  int toolkit;

  // What keeps this code from running on a card, and what to do about it. Empty if nothing does.
  std::string obstacle(const std::string& card, int architecture, int driver) const {
    const auto runs_as_it_is = [&](int built) {
      return built / 10 == architecture / 10 && built <= architecture;
    };
    if (std::ranges::any_of(architectures, runs_as_it_is)) return "";
    const bool has_ptx = std::ranges::min(architectures) <= architecture;
    if (has_ptx && driver >= toolkit) return "";
    const std::string own = std::to_string(architecture);
    if (architecture < oldest_architecture) {
      return card + " is sm_" + own + ", and pixmill needs sm_" +
             std::to_string(oldest_architecture) + " or later";
    }
    std::string text = card + " is sm_" + own + ", and this build is for";
    for (const int built : architectures) text += " sm_" + std::to_string(built);
    text += "; build with -Dgpu_arch=" + own;
    if (has_ptx) text += ", or install a driver for CUDA " + cuda_version_name(toolkit);
    return text;
  }

  static constexpr int oldest_architecture = 75;
};

}  // namespace pixmill::gpu
