#include "matrix/judges.hpp"

#include <fstream>
#include <sstream>
#include <stdexcept>

#include "harness/draft.hpp"

namespace harness {
namespace {

constexpr std::string_view heading = "| judge | cases | functions with such cases |\n";

constexpr std::pair<Judged, const char*> descriptions[] = {
    {Judged::by_npp, "NPP, bit for bit"},
    {Judged::by_npp_and_reference, "NPP, bit for bit, and a reference"},
    {Judged::by_reference_and_roughly_by_npp, "A reference, and NPP within a tolerance"},
    {Judged::by_reference, "A reference alone"},
    {Judged::by_chain, "A pipeline's stages, called one by one"},
    {Judged::by_nothing, "None"}};

std::string judge_counts() {
  std::map<Judged, int> cases;
  std::map<Judged, std::set<const Function*>> functions;
  for (const Function& function : catalogue()) {
    if (function.is_users) continue;
    std::vector<Answer> answers = recorded_answers(function);
    answers.resize(case_count(function) + unrecorded_count(function), Answer::none);
    for (const Answer answer : answers) {
      const Judged judge = judge_of(function, answer);
      ++cases[judge];
      functions[judge].insert(&function);
    }
  }
  std::ostringstream table;
  table << heading << "| --- | ---: | ---: |\n";
  for (const auto& [judge, words] : descriptions)
    table << "| " << words << " | " << cases[judge] << " | " << functions[judge].size() << " |\n";
  return table.str();
}

}  // namespace

Judged judge_of(const Function& function, Answer answer) {
  if (!function.stages.empty()) return Judged::by_chain;
  if (reference_for(function) != nullptr) {
    if (answer == Answer::none) return Judged::by_reference;
    return answer == Answer::digest ? Judged::by_npp_and_reference
                                    : Judged::by_reference_and_roughly_by_npp;
  }
  // A few samples are no judge.
  if (answer == Answer::digest) return Judged::by_npp;
  return function.is_users ? Judged::by_examples : Judged::by_nothing;
}

void write_judge_counts(const std::string& page) {
  std::ostringstream before;
  before << std::ifstream(page).rdbuf();
  std::string text = before.str();
  const std::size_t start = text.find(heading);
  const std::size_t end = text.find("\n\n", start);
  if (end == std::string::npos) throw std::runtime_error(page + " has no table of judges");
  text.replace(start, end + 1 - start, judge_counts());
  std::ofstream out;
  out.exceptions(std::ios::failbit);
  out.open(page);
  out << text;
}

}  // namespace harness
