// A pointwise function may be given one image as both its source and its destination.
#include "matrix/checks.hpp"
#include "matrix/compare.hpp"

namespace harness {
namespace {

const char* step_of(const Function& function, const Parameter& image) {
  for (const Parameter& parameter : function.parameters) {
    if (std::string_view(parameter.step_of) == image.name) return parameter.name;
  }
  return nullptr;
}

}  // namespace

void check_same_image(const Function& function, Backend backend) {
  const Parameter* to = find_parameter(function, Role::destination);
  if (to == nullptr || to->pointers > 0) return;
  for (const Parameter& from : function.parameters) {
    if (from.role != Role::source || from.pointers > 0 || from.channels != to->channels ||
        from.depth != to->depth)
      continue;
    Case call = draw_case(function, {.index = 4, .seed = seed()});
    if (call[from.name].bytes.size() != call[to->name].bytes.size()) continue;
    call[to->name] = call[from.name];
    Staged staged(call, backend, Placement::ragged);
    staged.argument<void*>(from.name) = staged.argument<void*>(to->name);
    if (const char* step = step_of(function, from))
      staged.first<int>(step) = staged.first<int>(step_of(function, *to));
    EXPECT_GE(staged.call(), NPP_SUCCESS);
    EXPECT_TRUE(same_results(staged.collect(), run(call, backend, Placement::aligned)))
        << "with " << from.name << " as the destination";
  }
}

}  // namespace harness
