// The shape of the generated rows: all that the tests and benchmarks know of a function.
#pragma once

#include <array>
#include <cstring>
#include <span>
#include <string_view>
#include <utility>

#include "nppdefs.h"

namespace harness {

enum class Depth { k8u, k8s, k16u, k16s, k32u, k32s, k64u, k64s, k16f, k32f, k64f };

enum class Role {
  source,
  destination,
  in_place,
  step,
  roi,
  value,
  table,
  host_table,
  list,
  result,
  result_table,
  scratch,
  output
};

struct Literal {
  std::span<const double> numbers;
  int rows;
};

struct Setting {
  const char* name;
  Literal value;
};

using Settings = std::span<const Setting>;

struct Refusal {
  Literal value;
  NppStatus status;
};

struct Parameter {
  const char* name;
  Role role;
  Depth depth;
  bool by_value;
  int numbers;   // in a value, step or result
  int pointers;  // in an array of planes or tables; 0 for a plain pointer
  int channels;
  bool is_complex;
  bool is_signal;  // Its rows lie end to end, and their elements are counted as one length.
  bool keeps_alpha;
  bool is_optional;  // It may be null.
  bool is_mask_size;
  const char* step_of;
  const char* within;  // the list whose elements point to its arrays; it is then not passed itself
  bool lists_sizes;    // whether a list's elements give each image's size after its step
  std::span<const Literal> tries;
  std::span<const Refusal> refusals;

  bool is_image() const {
    return role == Role::source || role == Role::destination || role == Role::in_place;
  }
  bool is_written() const {
    return role == Role::destination || role == Role::in_place || role == Role::result ||
           role == Role::result_table || role == Role::output;
  }
};

struct Tolerance {
  double units = 0;     // between integers
  double relative = 0;  // between floats, as a share of the array's largest magnitude
  double ulps = 0;      // more for any number, in units of its last place as a float or double
  double share = 0;     // of an array's integers that may be off at all
  double mean = 0;      // of their errors, with their signs
  bool compared = true;
  bool called = true;  // NPP does not survive some calls.

  bool is_exact() const { return units == 0 && relative == 0 && ulps == 0; }
};

// The tolerance beside NPP for cases with any of these traits; for all cases if there are none.
struct Difference {
  std::span<const char* const> traits;
  Tolerance tolerance;
};

// An edition whose conventions change a function's results.
struct Edition {
  const char* name;
  std::span<const Difference> differences;  // from its own release
};

struct Example {
  Settings given;
  Settings expect;
};

// Calls `symbol` with the values that `arguments` point to, and the context unless it is null.
using Adapter = NppStatus (*)(void* symbol, void* const* arguments,
                              const NppStreamContext* context);

// Given the function's ROI, its argument of this name, or else this number.
struct QueryArgument {
  const char* name;
  Role role;
  bool by_value;
  int number;
};

struct SizeQuery {
  const char* symbol;  // null if there is none
  bool takes_context;
  std::span<const QueryArgument> arguments;
  Adapter adapter;
};

// A stage's parameter, and what the pipeline calls it.
struct Binding {
  const char* own;
  const char* name;
};

// The images that flow through a stage are those with no binding.
struct Stage {
  const char* function;
  bool moves_pixels;
  std::span<const Binding> bindings;
  Settings fixed;
};

// A window that a result looks through: a rule, and the parameters or numbers that it takes.
struct Term {
  const char* rule;
  const char* first;
  const char* second = "";
};

struct Function {
  const char* name;  // without _Ctx
  const char* op;
  const char* spec;
  const char* family;
  const char* skeleton;
  std::span<const Term> footprint;
  bool is_pointwise;
  bool is_tileable;     // A pixel's result does not depend on the ROI.
  const char* library;  // NPP's; empty if NPP lacks the function
  bool is_users;        // whether it comes from -Dextra_spec
  SizeQuery size_query;
  const char* out_of_place;
  bool has_legacy_twin;
  bool has_images_of_the_roi;  // none higher or lower than it
  std::span<const Parameter> parameters;
  Tolerance tolerance;
  std::span<const Difference> differences;
  std::span<const Edition> editions;
  const char* since;  // the edition whose release first has it; empty for 13.0
  std::span<const Example> examples;
  std::span<const Settings> benchmarks;
  std::span<const Stage> stages;  // of a pipeline
  const char* one_frame;          // the pipeline that this one runs over a batch
  Adapter adapter;

  bool has_peer() const { return *library != '\0'; }
};

std::span<const Function> catalogue();

template <class T>
T read_as(const void* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

template <class... Types>
NppStatus adapter(void* symbol, void* const* arguments, const NppStreamContext* context) {
  return [&]<std::size_t... I>(std::index_sequence<I...>) {
    using Legacy = NppStatus (*)(Types...);
    using WithContext = NppStatus (*)(Types..., NppStreamContext);
    return context == nullptr
               ? reinterpret_cast<Legacy>(symbol)(read_as<Types>(arguments[I])...)
               : reinterpret_cast<WithContext>(symbol)(read_as<Types>(arguments[I])..., *context);
  }(std::index_sequence_for<Types...>{});
}

}  // namespace harness
