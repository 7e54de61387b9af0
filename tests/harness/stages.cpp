#include "harness/stages.hpp"

#include <algorithm>

namespace harness {

const Function& function_of(const Stage& stage) { return *find_function(stage.function); }

const Stage* geometric_stage(const Function& pipeline) {
  const auto found = std::ranges::find(pipeline.stages, true, &Stage::moves_pixels);
  return found != pipeline.stages.end() ? &*found : nullptr;
}

const char* name_in_pipeline(const Stage& stage, std::string_view own) {
  for (const Binding& binding : stage.bindings) {
    if (binding.own == own) return binding.name;
  }
  return nullptr;
}

std::vector<const Parameter*> inputs_of(const Stage& stage) {
  std::vector<const Parameter*> inputs;
  for (const Parameter& parameter : function_of(stage).parameters) {
    const bool is_read = parameter.role == Role::source || parameter.role == Role::in_place;
    if (is_read && name_in_pipeline(stage, parameter.name) == nullptr) inputs.push_back(&parameter);
  }
  return inputs;
}

const Parameter& output_of(const Stage& stage) {
  return *std::ranges::find_if(function_of(stage).parameters, &Parameter::is_written);
}

}  // namespace harness
