// A function as one edition has it, where that follows other conventions than libpixmill.
#pragma once

#include <string>

#include "harness/catalogue.hpp"

namespace harness {

// While it lives, the conventions that must be asked for are followed too.
class InEdition {
 public:
  InEdition(const Function& own, const Edition& edition);
  ~InEdition();
  InEdition(const InEdition&) = delete;
  InEdition& operator=(const InEdition&) = delete;

  // With the edition's differences from its release, and a file of its own for NPP's answers.
  const Function& function() const { return function_; }

 private:
  std::string spec_;
  Function function_;
};

}  // namespace harness
