#include "matrix/recorded.hpp"

#include <cmath>
#include <fstream>
#include <iomanip>
#include <sstream>

#include "harness/draft.hpp"
#include "harness/staged.hpp"
#include "matrix/editions.hpp"

namespace harness {
namespace {

constexpr std::size_t samples_per_array = 6;

using Lines = std::map<std::string, std::string>;

Lines read_lines(const std::filesystem::path& file) {
  Lines lines;
  std::ifstream in(file);
  for (std::string name, rest; in >> name && std::getline(in, rest);) lines[name] = rest;
  return lines;
}

std::istringstream words_of(const Function& function) {
  static std::map<std::string, Lines> files;
  const auto [file, is_new] = files.try_emplace(function.spec);
  if (is_new) file->second = read_lines(std::string(RECORDED_FOLDER "/") + function.spec + ".txt");
  return std::istringstream(file->second[function.name]);
}

std::string short_hex(std::uint64_t digest) {
  std::ostringstream text;
  text << std::hex << (digest >> 32);
  return text.str();
}

std::string digest_of_inputs(const std::vector<Case>& cases) {
  std::uint64_t state = digest({});
  for (const Case& call : cases) {
    for (const auto& [name, arrays] : call.arguments) {
      for (const Array& array : arrays) state = digest(array.bytes, state);
    }
  }
  return short_hex(state);
}

std::vector<const Array*> written_arrays(const Case& result) {
  std::vector<const Array*> arrays;
  for (const Parameter& parameter : result.function->parameters) {
    if (!parameter.is_written()) continue;
    for (const Array& array : result.arguments.at(parameter.name)) arrays.push_back(&array);
  }
  return arrays;
}

std::vector<std::size_t> sample_positions(const Array& array) {
  Random random("samples", array.count());
  std::vector<std::size_t> positions;
  for (std::size_t i = 0; i < std::min(samples_per_array, array.count()); ++i) {
    positions.push_back(array.count() <= samples_per_array ? i : random.bits() % array.count());
  }
  return positions;
}

std::string digest_of_results(const Case& result) {
  std::uint64_t state = digest({});
  for (const Array* written : written_arrays(result)) {
    Array array = *written;
    for (std::size_t i = 0; is_float(array.depth) && i < array.count(); ++i) {
      if (std::isnan(array[i])) array.set(i, NAN);  // Processors differ in a NaN's other bits.
    }
    state = digest(array.bytes, state);
  }
  return "#" + short_hex(state);
}

std::string samples_of_results(const Case& result) {
  std::ostringstream text;
  for (const Array* array : written_arrays(result)) {
    text << std::setprecision(array->depth == Depth::k32f ? 9 : 17);
    for (const std::size_t i : sample_positions(*array)) text << (*array)[i] << ',';
  }
  return text.str();
}

bool samples_match(const Case& result, const std::string& word) {
  std::istringstream samples(word);
  for (const Array* array : written_arrays(result)) {
    const Judge judge(*array, result.tolerance_beside_npp());
    for (const std::size_t i : sample_positions(*array)) {
      std::string sample;
      std::getline(samples, sample, ',');
      const Array expected(array->depth, Numbers{std::stod(sample)});
      if (!judge.accepts((*array)[i], expected[0])) return false;
    }
  }
  return true;
}

std::string npp_answer(const Case& call, Backend peer) {
  if (answer_to(call) == Answer::none) return "-";
  const Case result = run(call, peer, Placement::aligned);
  return answer_to(call) == Answer::digest ? digest_of_results(result) : samples_of_results(result);
}

std::string npp_answers(const Function& function, Backend peer) {
  std::vector<Case> cases;
  std::string answers;
  for (int index = 0; index < case_count(function); ++index) {
    answers += " " + npp_answer(cases.emplace_back(draw_case(function, {.index = index})), peer);
  }
  return " " + digest_of_inputs(cases) + answers;
}

}  // namespace

Answer answer_to(const Case& call) {
  const Tolerance tolerance = call.tolerance_beside_npp();
  if (!tolerance.compared) return Answer::none;
  return tolerance.is_exact() ? Answer::digest : Answer::samples;
}

std::vector<Answer> recorded_answers(const Function& function) {
  std::istringstream words = words_of(function);
  std::vector<Answer> answers;
  std::string word;
  words >> word;  // the digest of the inputs
  while (words >> word)
    answers.push_back(word == "-"           ? Answer::none
                      : word.front() == '#' ? Answer::digest
                                            : Answer::samples);
  return answers;
}

testing::AssertionResult match_recorded(const std::vector<Case>& inputs,
                                        const std::vector<Case>& results) {
  const Function& function = *inputs.front().function;
  std::istringstream words = words_of(function);
  std::string word;
  if (!(words >> word) || word != digest_of_inputs(inputs)) {
    return testing::AssertionFailure()
           << "NPP's answers to these cases are not recorded; use ./run record";
  }
  for (const Case& result : results) {
    words >> word;
    if (answer_to(result) == Answer::none) continue;
    const bool by_digest = answer_to(result) == Answer::digest || word.front() == '#';
    if (word == "-" ||
        (by_digest ? word != digest_of_results(result) : !samples_match(result, word))) {
      return testing::AssertionFailure()
             << result.label << ": NPP gave " << word << " and pixmill "
             << (by_digest ? digest_of_results(result) : samples_of_results(result));
    }
  }
  return testing::AssertionSuccess();
}

void record_npp(const std::filesystem::path& folder, const std::regex& pattern,
                const char* edition) {
  const Backend peer = npp(edition);
  if (!peer.is_present())
    throw std::runtime_error(std::string("recording needs a GPU and NVIDIA's NPP ") + edition);
  std::map<std::filesystem::path, Lines> files;
  const auto record = [&](const Function& function) {
    const auto file = folder / (std::string(function.spec) + ".txt");
    if (!files.contains(file)) files[file] = read_lines(file);
    files[file][function.name] = npp_answers(function, peer);
  };
  for (const Function& function : catalogue()) {
    if (!function.has_peer()) continue;
    if (!std::regex_match(function.spec, pattern) && !std::regex_match(function.name, pattern))
      continue;
    if (std::string_view(*function.since != '\0' ? function.since : "13.0") == edition)
      record(function);
    for (const Edition& other : function.editions) {
      if (std::string_view(other.name) == edition) record(InEdition(function, other).function());
    }
  }
  for (const auto& [file, lines] : files) {
    std::filesystem::create_directories(file.parent_path());
    std::ofstream out;
    out.exceptions(std::ios::failbit);
    out.open(file);
    for (const auto& [name, rest] : lines) out << name << rest << '\n';
  }
}

}  // namespace harness
