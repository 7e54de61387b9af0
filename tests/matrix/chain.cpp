// A pipeline gives the same bits as its stages do, called one after another.
#include <algorithm>

#include "harness/stages.hpp"
#include "matrix/checks.hpp"
#include "matrix/compare.hpp"

namespace harness {
namespace {

using Planes = std::vector<Array>;

Array numbers_of(NppiSize size) {
  return {Depth::k32s, Numbers{1.0 * size.width, 1.0 * size.height}};
}

Case call_of(const Stage& stage, const Case& pipeline, NppiSize size) {
  const Function& function = function_of(stage);
  Case call{&function, pipeline.label + ", " + function.name, {}, {}};
  for (const auto& [own, name] : stage.bindings) {
    if (pipeline.has(name)) call.arguments[own] = pipeline.arguments.at(name);
  }
  for (const auto& [own, value] : stage.fixed)
    call.arguments[own] = {Array(call.parameter(own).depth, value.numbers)};
  if (const Parameter* roi = find_parameter(function, Role::roi))
    call.arguments[roi->name] = {numbers_of(size)};
  // What is left of its numbers are rectangles, which the pipeline makes all of the result.
  for (const Parameter& parameter : function.parameters) {
    if (parameter.role == Role::value && !call.has(parameter.name))
      call.arguments[parameter.name] = {
          Array(Depth::k32s, Numbers{0, 0, 1.0 * size.width, 1.0 * size.height})};
  }
  return call;
}

// A warp that misses its image warns and writes nothing, and then so does its pipeline.
bool declines(const Case& call, Backend backend) {
  const NppStatus status = Staged(call, backend, Placement::aligned).call();
  return status == NPP_WRONG_INTERSECTION_ROI_WARNING ||
         status == NPP_WRONG_INTERSECTION_QUAD_WARNING;
}

// Writes the pipeline's results as its calls would. The images between them start as zeros.
void run_chain(Case& pipeline, Backend backend) {
  const Function& function = *pipeline.function;
  const Stage* moving = geometric_stage(function);
  const auto destinations = destinations_of(function);
  NppiSize size = moving ? pipeline.pair<NppiSize>(source_size_of(*moving)) : pipeline.roi();
  Planes flowing;
  for (const Stage& stage : function.stages) {
    if (&stage == moving) size = pipeline.roi();
    const bool is_last = &stage == &function.stages.back();
    Case call = call_of(stage, pipeline, size);
    const auto outputs = outputs_of(stage);
    for (std::size_t i = 0; const Parameter* output : outputs) {
      call.arguments[output->name] =
          is_last ? pipeline.arguments.at(destinations[i++]->name)
                  : Planes(std::max(1, output->pointers), {output->depth, size, output->channels});
    }
    for (std::size_t i = 0; const Parameter* input : inputs_of(stage)) {
      call.arguments[input->name] =
          flowing.empty() ? pipeline.arguments.at(function.parameters[2 * i++].name) : flowing;
    }
    if (&stage == moving && declines(call, backend)) return;
    const Case done = run(call, backend, Placement::aligned);
    if (!is_last) {
      flowing = done.arguments.at(outputs.front()->name);
      continue;
    }
    for (std::size_t i = 0; const Parameter* output : outputs)
      pipeline.arguments[destinations[i++]->name] = done.arguments.at(output->name);
    for (const auto& [own, name] : stage.bindings) {
      if (done.parameter(own).is_written()) pipeline.arguments[name] = done.arguments.at(own);
    }
  }
}

Planes run_chain_on_each_frame(const Case& batch, Backend backend) {
  Case frame = batch;
  frame.function = find_function(batch.function->one_frame);
  const Stage& moving = *geometric_stage(*frame.function);
  const char* crop = name_in_pipeline(moving, "oSrcROI");
  const int planes_in = std::max(1, frame.parameter("pSrc").pointers);
  const int planes_out = std::max(1, frame.parameter("pDst").pointers);
  Array tensor = batch["pDst"];
  auto next = tensor.bytes.begin();
  for (std::ptrdiff_t i = 0; i < std::ssize(batch.arguments.at(crop)); ++i) {
    const auto first = batch.arguments.at("pSrc").begin() + i * planes_in;
    frame.arguments["pSrc"] = {first, first + planes_in};
    frame.arguments[source_size_of(moving)] = {numbers_of(first->size)};
    frame.arguments[crop] = {batch.arguments.at(crop)[i]};
    frame.arguments["pDst"].assign(planes_out, Array(tensor.depth, batch.roi(), tensor.channels));
    for (auto from = next; Array& plane : frame.arguments["pDst"]) {
      std::copy_n(from, plane.bytes.size(), plane.bytes.begin());
      from += std::ssize(plane.bytes);
    }
    run_chain(frame, backend);
    for (const Array& plane : frame.arguments["pDst"])
      next = std::ranges::copy(plane.bytes, next).out;
  }
  return {tensor};
}

}  // namespace

void check_equals_chain(const Function& function, Backend backend) {
  for (int index = 0; index < case_count(function); ++index) {
    const Case call = draw_case(function, {.index = index, .seed = seed()});
    Case chained = call;
    if (*function.one_frame == '\0') {
      run_chain(chained, backend);
    } else {
      chained.arguments["pDst"] = run_chain_on_each_frame(call, backend);
    }
    ASSERT_TRUE(same_results(run(call, backend, Placement::ragged), chained));
  }
}

}  // namespace harness
