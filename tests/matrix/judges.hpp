// Who, other than pixmill itself, says what each case should give.
#pragma once

#include <string>

#include "matrix/recorded.hpp"

namespace harness {

// Each judge sees every number that the call writes.
enum class Judged {
  by_npp,
  by_npp_and_reference,
  by_reference_and_roughly_by_npp,
  by_reference,
  by_chain,
  by_examples,  // only what a user has added
  by_nothing,
};

Judged judge_of(const Function& function, Answer answer);

// Rewrites the page's table of pixmill's own cases by judge, from the answers that are recorded.
void write_judge_counts(const std::string& page);

}  // namespace harness
