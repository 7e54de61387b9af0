// One call's arguments, apart from where they lie in memory.
#pragma once

#include <map>
#include <set>
#include <string>

#include "harness/array.hpp"

namespace harness {

struct Case {
  const Function* function;
  std::string label;
  // By parameter name: one array, or one for each plane or channel. Steps and scratch have none,
  // and an optional parameter with none is passed as null.
  std::map<std::string, std::vector<Array>> arguments;
  // Words that a spec's `differences` can select the case by.
  std::set<std::string> traits;

  const Parameter& parameter(std::string_view name) const;
  bool has(const std::string& name) const { return arguments.contains(name); }
  Array& operator[](const std::string& name) { return arguments.at(name).front(); }
  const Array& operator[](const std::string& name) const { return arguments.at(name).front(); }

  // Two numbers, such as an NppiSize or NppiPoint.
  template <class Pair>
  Pair pair(const std::string& name) const {
    return read_as<Pair>((*this)[name].bytes.data());
  }

  NppiSize roi() const;
  // Whether it returns a result in host memory.
  bool waits_for_stream() const;
  Tolerance tolerance_beside_npp() const;
};

// The first with this role, or null.
const Parameter* find_parameter(const Function& function, Role role);
const Function* find_function(std::string_view name);

}  // namespace harness
