// The release of NPP that the running call stands in for.
#pragma once

#include "nppdefs.h"

namespace pixmill {

struct Edition {
  const char* name;
  NppLibraryVersion version;
};

const Edition& current_edition();
// The lowest bit is libpixmill under its own name. The editions follow in the specs' order.
unsigned current_edition_bit();

// With PIXMILL_LOG=1, says on an edition's first use that pixmill is running, and where.
void announce(cudaStream_t stream) noexcept;

}  // namespace pixmill
