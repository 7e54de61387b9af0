// How a pipeline's stages relate to their own functions.
#pragma once

#include <vector>

#include "harness/case.hpp"

namespace harness {

const Function& function_of(const Stage& stage);

// Null if the pipeline has none.
const Stage* geometric_stage(const Function& pipeline);

// What the pipeline calls a parameter of the stage; null if it does not take it.
const char* name_in_pipeline(const Stage& stage, std::string_view own);

// The images that flow in: one, or one for each plane of a source in several parameters.
std::vector<const Parameter*> inputs_of(const Stage& stage);
// Likewise those that flow out. A measure has none.
std::vector<const Parameter*> outputs_of(const Stage& stage);
// The pipeline's own, for its last stage's.
std::vector<const Parameter*> destinations_of(const Function& pipeline);

// What the pipeline calls the size of a geometric stage's source.
const char* source_size_of(const Stage& stage);

}  // namespace harness
