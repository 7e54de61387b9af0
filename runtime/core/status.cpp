#include "core/status.hpp"

#include <array>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>
#include <string_view>
#include <utility>

namespace pixmill {
namespace {

struct Failure {
  NppStatus status;
  std::array<char, 256> cause;
};

thread_local std::array<char, 448> last_message;

NppStatus record(const char* function, NppStatus status, const char* cause) {
  std::snprintf(last_message.data(), last_message.size(), "%s: %s (%s)", function, cause,
                status_name(status));
  if (is_logging()) std::fprintf(stderr, "pixmill: %s\n", last_message.data());
  return status;
}

}  // namespace

bool is_logging() {
  static const char* const setting = std::getenv("PIXMILL_LOG");
  static const bool is_set = setting != nullptr && std::string_view(setting) == "1";
  return is_set;
}

void fail(NppStatus status, const char* format, ...) {
  Failure failure{status, {}};
  va_list values;
  va_start(values, format);
  std::vsnprintf(failure.cause.data(), failure.cause.size(), format, values);
  va_end(values);
  throw Failure(failure);
}

NppStatus report_failure(const char* function) noexcept {
  try {
    throw;
  } catch (const Failure& failure) {
    return record(function, failure.status, failure.cause.data());
  } catch (const std::bad_alloc&) {
    return record(function, NPP_NO_MEMORY_ERROR, "out of host memory");
  } catch (const std::exception& error) {
    return record(function, NPP_ERROR, error.what());
  }
}

const char* last_error() { return last_message.data(); }

void set_last_error(const char* message) {
  std::snprintf(last_message.data(), last_message.size(), "%s", message);
}

const char* status_name(NppStatus status) {
  static constexpr std::pair<NppStatus, const char*> names[] = {
#include "status_names.inc"
  };
  for (const auto& [known, name] : names) {
    if (known == status) return name;
  }
  return "unknown status";
}

}  // namespace pixmill
