#include "matrix/editions.hpp"

#include <cstdlib>

#include "matrix/checks.hpp"
#include "matrix/recorded.hpp"

namespace harness {

InEdition::InEdition(const Function& own, const Edition& edition)
    : spec_(std::string("editions/") + edition.name + "/" + own.spec), function_(own) {
  function_.spec = spec_.c_str();
  function_.differences = edition.differences;
  setenv("PIXMILL_LIKE_NPP", "all", 1);
}

InEdition::~InEdition() { unsetenv("PIXMILL_LIKE_NPP"); }

void check_editions(const Function& function, Backend backend) {
  for (const Edition& edition : function.editions) {
    SCOPED_TRACE(edition.name);
    const InEdition in_edition(function, edition);
    backend.edition = edition.name;
    std::vector<Case> cases;
    std::vector<Case> results;
    for (int index = 0; index < case_count(function); ++index) {
      const Case& call = cases.emplace_back(draw_case(in_edition.function(), {.index = index}));
      const Case& result = results.emplace_back(run(call, backend, Placement::aligned));
      const Backend on_cpu{&host_memory(), false, edition.name};
      EXPECT_TRUE(same_results(run(call, on_cpu, Placement::ragged), result));
    }
    EXPECT_TRUE(match_recorded(cases, results));
  }
}

}  // namespace harness
