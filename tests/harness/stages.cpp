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

std::vector<const Parameter*> outputs_of(const Stage& stage) {
  return destinations_of(function_of(stage));
}

std::vector<const Parameter*> destinations_of(const Function& pipeline) {
  std::vector<const Parameter*> images;
  for (const Parameter& parameter : pipeline.parameters) {
    if (parameter.is_image() && parameter.is_written()) images.push_back(&parameter);
  }
  return images;
}

const char* source_size_of(const Stage& stage) {
  const char* name = name_in_pipeline(stage, "oSrcSize");
  return name != nullptr ? name : name_in_pipeline(stage, "oSrcSizeROI");
}

}  // namespace harness
