// The default stream of the functions without _Ctx.
#pragma once

#include "nppdefs.h"

namespace pixmill {

cudaStream_t default_stream();
void set_default_stream(cudaStream_t stream);

// pixmill reads no field of a context but the stream.
NppStreamContext default_context();

inline bool is_host(cudaStream_t stream) { return stream == PIXMILL_HOST_STREAM; }

}  // namespace pixmill
