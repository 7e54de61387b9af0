// A pipeline's arguments are drawn by the families of its stages.
#include "families/geometry/geometry.hpp"
#include "harness/stages.hpp"

namespace harness {
namespace {

Case draw_stage(Draft& draft, const Stage& stage, NppiSize size) {
  std::vector<Setting> given(stage.fixed.begin(), stage.fixed.end());
  for (const Setting& setting : draft.given()) {
    for (const Binding& binding : stage.bindings) {
      if (binding.name == std::string_view(setting.name))
        given.push_back({binding.own, setting.value});
    }
  }
  const Function& function = function_of(stage);
  // A geometric stage's first cases are the plainest. The others' would make all stages extreme
  // together, and so saturate every pixel.
  const int index = stage.moves_pixels || draft.index == 0
                        ? draft.index
                        : draft.random.integer(0, case_count(function) - 1);
  return draw_case(function, {index, draft.random.bits(), size, given, draft.benchmark});
}

// The sizes of subsampled images must be whole blocks.
NppiSize whole_blocks(const Stage& stage, NppiSize size) {
  const std::string_view name = stage.function;
  const auto says = [name](const char* word) { return name.find(word) != name.npos; };
  if (!says("NV") && !says("42") && !says("411") && !says("CFA")) return size;
  return {(size.width + 3) / 4 * 4, (size.height + 1) / 2 * 2};
}

void take_arguments(Draft& draft, const Stage& stage, const Case& drawn, NppiSize source_size) {
  const Function& pipeline = *draft.result.function;
  auto& arguments = draft.result.arguments;
  for (const auto& [own, name] : stage.bindings) {
    // A filter's source is the ROI, and so it needs a border.
    const std::string_view word = own;
    const bool is_size = word == "oSrcSize" || drawn.parameter(own).role == Role::roi;
    if (drawn.has(own) && (stage.moves_pixels || !is_size))
      arguments[name] = drawn.arguments.at(own);
    if (word == "eBorderType" && drawn[own][0] == double{NPP_BORDER_NONE})
      draft.set(name, {NPP_BORDER_REPLICATE});
  }
  if (&stage == &pipeline.stages.back()) {
    for (std::size_t i = 0; const Parameter* output : outputs_of(stage))
      arguments[destinations_of(pipeline)[i++]->name] = drawn.arguments.at(output->name);
  }
  if (&stage != &pipeline.stages.front()) return;
  if (!stage.moves_pixels && drawn.has("oSrcSize")) {
    draft.add_image("pSrc", source_size);
    return;
  }
  // Each source is followed by its step.
  for (std::size_t i = 0; const Parameter* input : inputs_of(stage))
    arguments[pipeline.parameters[2 * i++].name] = drawn.arguments.at(input->name);
}

void draw_pipeline(Draft& draft) {
  const Function& pipeline = *draft.result.function;
  const Stage* moving = geometric_stage(pipeline);
  const Stage& first = pipeline.stages.front();
  const Stage& last = pipeline.stages.back();
  NppiSize size = whole_blocks(last, whole_blocks(first, draft.roi));
  if (moving != nullptr) {
    Case drawn = draw_stage(draft, *moving, draft.roi);
    size = whole_blocks(first, drawn[inputs_of(*moving).front()->name].size);
    draft.roi = whole_blocks(last, drawn[outputs_of(*moving).front()->name].size);
    draft.result.traits = drawn.traits;
    take_arguments(draft, *moving, drawn, size);
    draft.set(source_size_of(*moving), numbers_of(size));
    draft.set("oSizeROI", numbers_of(draft.roi));
  } else {
    draft.roi = size;
  }
  for (const Stage& stage : pipeline.stages) {
    if (&stage == moving) {
      size = draft.roi;
    } else {
      take_arguments(draft, stage, draw_stage(draft, stage, size), size);
    }
  }
}

// Frames of different sizes and crops. A benchmark takes 64 crops to 224 by 224.
void draw_batch(Draft& draft) {
  const Function& single = *find_function(draft.result.function->one_frame);
  const char* crop = name_in_pipeline(*geometric_stage(single), "oSrcROI");
  const int count = draft.benchmark ? 64 : 1 + draft.index % 3;
  if (draft.benchmark) draft.roi = {336, 336};
  auto& arguments = draft.result.arguments;
  for (int i = 0; i < count; ++i) {
    const Case frame = draw_case(
        single, {draft.index, draft.random.bits(), draft.roi, draft.given(), draft.benchmark});
    for (const auto& [name, arrays] : frame.arguments) {
      if (!has_parameter(draft, name)) continue;
      if (i == 0 || name == "pSrc" || name == crop)
        arguments[name].insert(arguments[name].end(), arrays.begin(), arrays.end());
    }
  }
  const auto [width, height] = draft.result.roi();
  const auto planes = static_cast<int>(std::exchange(arguments["pDst"], {}).size());
  draft.add_image("pDst", {width, count * planes * height});
  draft.set("nBatchSize", {1.0 * count});
}

const bool added = add_family("pipeline", {geometry_cases, draw_pipeline}) &&
                   add_family("pipeline-batch", {geometry_cases, draw_batch});

}  // namespace
}  // namespace harness
