// GPU time a call, measured so that neither launch gaps nor the L2 cache flatter it.
#pragma once

#include <cstddef>
#include <functional>

#include "nppdefs.h"

namespace bench {

// Microseconds between events around what `queue` launches, which waits behind a busy stream.
double time_on_gpu(cudaStream_t stream, int calls, const std::function<void()>& queue);

// The same for a graph of what `queue` launches: the median of five runs, or NaN if it has none.
double time_in_graph(cudaStream_t stream, const std::function<void()>& queue);

// 16 bytes a thread. It starts as early as pixmill's kernels do.
void copy_on_gpu(const void* from, void* to, std::size_t bytes, cudaStream_t stream);

}  // namespace bench
