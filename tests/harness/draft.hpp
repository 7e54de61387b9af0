// Makes up cases. A function's family, if its spec names one, sets the arguments that need thought;
// the rest follow from their roles. Any change to the draws needs NPP's answers recorded again.
#pragma once

#include <optional>

#include "harness/case.hpp"
#include "harness/random.hpp"

namespace harness {

using Numbers = std::vector<double>;

enum class Content { noise, extremes, ties };

struct Request {
  int index = 0;
  std::uint64_t seed = 0;
  std::optional<NppiSize> roi = {};  // Otherwise the index picks one.
  Settings given = {};
  bool benchmark = false;  // Typical arguments, and images of noise.
};

class Draft {
 public:
  Draft(const Function& function, const Request& request);

  const int index;
  const bool benchmark;
  const bool has_given_roi;  // Otherwise a family may pick another.
  Random random;
  NppiSize roi;
  Content content;
  Case result;

  // What a benchmark in the spec says of a parameter, or of anything else that its family asks.
  std::optional<Numbers> given(std::string_view name) const;
  Settings given() const { return given_; }
  // Sets a value to the one that was given, or else to the option whose turn it is.
  Numbers choose(const std::string& name, const std::vector<Numbers>& options);
  void set(const std::string& name, const Numbers& numbers);
  // Each of these adds an array to the argument: call it once for each channel or plane.
  void add_table(const std::string& name, const Numbers& numbers);
  Array& add_image(const std::string& name, NppiSize size, NppiPoint origin = {});
  Array& add_array(const std::string& name, Depth depth, NppiSize size, int channels);

  // Draws one argument now, by its role, if the function has it.
  void draw_if_taken(std::string_view name);
  // Draws every argument that is still unset.
  Case finish();

 private:
  void fill(Array& array);
  void draw_by_role(const Parameter& parameter);

  Settings given_;
};

struct Family {
  int cases;
  void (*draw)(Draft& draft);
  void (*complete_example)(Case& call) = nullptr;  // with what the spec may leave out
  int unrecorded = 0;  // more cases, after those, which only a reference judges
};

// Writes into a case what the function should. It may use nothing from runtime/.
using Reference = void (*)(Case& call);
// Which of an op's functions a reference is for. Null means all, a user's variants too.
using Applies = bool (*)(const Function& function);

// Files under families/ call these as they initialise.
bool add_family(const std::string& name, Family family);
bool add_reference(const std::string& op, Reference reference, Applies applies = nullptr);
bool add_references(std::initializer_list<const char*> ops, Reference reference,
                    Applies applies = nullptr);

inline constexpr int default_cases = 16;
int case_count(const Function& function);
int unrecorded_count(const Function& function);
Case draw_case(const Function& function, const Request& request);
// The first that applies, or null.
Reference reference_for(const Function& function);

// An example's call, and the same with its expected results.
std::pair<Case, Case> example_cases(const Function& function, const Example& example);

// "3x3" for {3, 3}.
std::string joined(std::span<const double> numbers);

}  // namespace harness
