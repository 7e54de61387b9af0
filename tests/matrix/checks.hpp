// The columns of the matrix. Each is run for a function on a back end.
#pragma once

#include "harness/draft.hpp"
#include "harness/staged.hpp"

namespace harness {

// From PIXMILL_SEED; 0 if unset.
std::uint64_t seed();

// results.cpp: for every function.
void check_results(const Function& function, Backend backend);
void check_beside_npp(const Function& function, Backend backend);
void check_examples(const Function& function, Backend backend);
void check_invariants(const Function& function, Backend backend);

// chain.cpp: for every pipeline.
void check_equals_chain(const Function& function, Backend backend);

// batch.cpp: for every function on images or signals.
void check_batch(const Function& function, Backend backend);

// same_image.cpp: for every pointwise or colour function.
void check_same_image(const Function& function, Backend backend);

// defects.cpp: for every function that interpolates.
void check_stays_flat(const Function& function, Backend backend);

// editions.cpp: for every function whose results depend on the edition.
void check_editions(const Function& function, Backend backend);

// refusals.cpp: for every function.
void check_refusals(const Function& function, Backend backend);

// steps.cpp: for every function.
void check_steps(const Function& function, Backend backend);

// promises.cpp: for one function of each op.
void check_tall_image(const Function& function, Backend backend);
void check_vast_offsets(const Function& function, Backend backend);
void check_many_threads(const Function& function, Backend backend);
void check_graph_capture(const Function& function, Backend backend);

// The naive reference's results or, for an op without one, the CPU's on aligned images.
Case expected_results(const Case& call);

// PIXMILL_CHAINS sets it.
int chain_count(Backend backend);
void check_fusion(int number, Backend backend);

}  // namespace harness
