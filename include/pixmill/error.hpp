// Failures of the C++ interface.
#pragma once

#include <stdexcept>
#include <string>

#include "pixmill.h"

namespace pixmill {
// Keeps these names apart from the library's own when it is linked statically.
inline namespace v1 {

class Error : public std::runtime_error {
 public:
  Error(NppStatus status, const std::string& message) : runtime_error(message), status_(status) {}
  NppStatus status() const noexcept { return status_; }

 private:
  NppStatus status_;
};

// Throws for an error of the C interface. A warning passes.
inline void check(NppStatus status) {
  if (status < NPP_SUCCESS) throw Error(status, pixmillLastError());
}

namespace detail {

[[noreturn]] inline void refuse(NppStatus status, const std::string& cause) {
  throw Error(status, cause + " (" + pixmillStatusName(status) + ")");
}

inline std::string text(NppiSize size) {
  return std::to_string(size.width) + "x" + std::to_string(size.height);
}

inline std::string text(NppiRect rect) {
  return text(NppiSize{rect.width, rect.height}) + " at (" + std::to_string(rect.x) + ", " +
         std::to_string(rect.y) + ")";
}

}  // namespace detail
}  // namespace v1
}  // namespace pixmill
