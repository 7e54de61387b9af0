// The numbers that decide this skeleton's speed on the GPU.
#pragma once

namespace pixmill::cuda {

inline constexpr int pipeline_warps = 4;

// A thread's. One frame's result is often small, and needs many threads to hide the wait for
// memory: on an H200, 4K to 224 x 224 took 3.2, 4.1 and 6.0 us with 1, 2 and 4 rows. In a list,
// each thread first works out its frame's crop, which more rows share.
template <class Job, class Filter>
inline constexpr int pipeline_rows = Filter::size == 0 || Filter::size > 2 ? 1
                                     : Job::is_list                        ? 4
                                     : Filter::size == 1                   ? 2
                                                                           : 1;

// A large result has threads enough: 4K to 2560 x 1440 took 36 us with one row, and 29 with four.
inline constexpr long long large_pipeline_pixels = 800'000;
template <class Filter>
inline constexpr int large_pipeline_rows = Filter::size == 1 || Filter::size == 2 ? 4 : 1;

}  // namespace pixmill::cuda
