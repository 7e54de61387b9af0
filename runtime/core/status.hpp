// How a failure travels from a check to the caller's status and message.
#pragma once

#include "nppdefs.h"

namespace pixmill {

// Abandons the call: its entry point returns `status`, and pixmillLastError() the message.
[[noreturn, gnu::cold, gnu::format(printf, 2, 3)]] void fail(NppStatus status, const char* format,
                                                             ...);

// Call from a catch block. Records the exception as this thread's last error.
NppStatus report_failure(const char* function) noexcept;

// Whether PIXMILL_LOG=1.
bool is_logging();

const char* last_error();
// For a failure that another thread met on this one's behalf.
void set_last_error(const char* message);
const char* status_name(NppStatus status);

}  // namespace pixmill
