// NVRTC, which is loaded at first use and is no dependency of the library.
#pragma once

#include <stdexcept>
#include <string>

namespace pixmill::fusion {

// Why a kernel cannot be had. Its calls then run alone.
struct Unavailable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Machine code for an architecture such as 90.
std::string compile(const std::string& source, int architecture);

// Such as "13.0"; null without NVRTC.
const char* compiler_version();

}  // namespace pixmill::fusion
