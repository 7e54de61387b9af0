// NPP's answers, kept so that a machine without NPP or a GPU can still be judged by them.
//
// recorded/<spec>.txt has a line for each function: its name, a digest of all its cases' inputs,
// then a word for each case. The word is "-" where NPP is no judge, "#" and a digest where results
// must be exact, and otherwise a few samples of the results, with commas between.
#pragma once

#include <filesystem>
#include <regex>

#include "matrix/compare.hpp"

namespace harness {

enum class Answer { none, samples, digest };

// What is recorded of such a case.
Answer answer_to(const Case& call);
// What the file has, for each of the function's cases.
std::vector<Answer> recorded_answers(const Function& function);

// `inputs` are the function's cases at seed 0, and `results` what pixmill made of them.
testing::AssertionResult match_recorded(const std::vector<Case>& inputs,
                                        const std::vector<Case>& results);

// Runs NPP on the functions whose name or spec matches, and rewrites their lines in `folder`. That
// is those which the edition's release first had, and those whose results the edition changes.
void record_npp(const std::filesystem::path& folder, const std::regex& pattern,
                const char* edition);

}  // namespace harness
