// Registers the matrix as <back end>/<check>.<function>. With --record FOLDER PATTERN [EDITION] it
// asks NPP instead, and with --count-judges PAGE it rewrites that page's table.
#include <algorithm>
#include <cstdlib>
#include <functional>
#include <iostream>

#include "harness/frames.hpp"
#include "matrix/checks.hpp"
#include "matrix/judges.hpp"
#include "matrix/recorded.hpp"

namespace harness {
namespace {

using Check = void (*)(const Function&, Backend);

class Cell : public testing::Test {
 public:
  Cell(std::function<void()> check, Backend backend)
      : check_(std::move(check)), backend_(backend) {}

  void TestBody() override {
    if (!backend_.is_present()) GTEST_SKIP() << "no GPU";
    check_();
  }

 private:
  std::function<void()> check_;
  Backend backend_;
};

void add_cell(const std::string& suite, const std::string& name, Backend backend,
              const std::function<void()>& check) {
  testing::RegisterTest(suite.c_str(), name.c_str(), nullptr, nullptr, __FILE__, __LINE__,
                        [=]() -> Cell* { return new Cell(check, backend); });
}

bool interpolates(const Function& function) {
  const std::string_view spec = function.spec;
  return spec.starts_with("geometry/") &&
         std::ranges::any_of(function.parameters, [](const Parameter& parameter) {
           return std::string_view(parameter.name).starts_with("eInterpolation");
         });
}

void add_cells(const std::string& name, Backend backend) {
  std::set<std::string> ops;
  for (const Function& function : catalogue()) {
    const auto add = [&](const char* column, Check check) {
      add_cell(name + "/" + column, function.name, backend,
               [=, &function] { check(function, backend); });
    };
    add("results", check_results);
    if (function.has_peer()) add("beside_npp", check_beside_npp);
    if (!function.editions.empty()) add("editions", check_editions);
    if (!function.stages.empty()) add("equals_chain", check_equals_chain);
    if (interpolates(function)) add("stays_flat", check_stays_flat);
    add("invariants", check_invariants);
    add("steps", check_steps);
    if (function.is_pointwise) add("same_image", check_same_image);
    if (has_frames(function)) add("batch", check_batch);
    add("refusals", check_refusals);
    if (!function.examples.empty()) add("examples", check_examples);
    // Pipelines differ only in their stages, which have cells of their own.
    if (!ops.insert(function.stages.empty() ? function.op : function.family).second) continue;
    add("tall_image", check_tall_image);
    add("vast_offsets", check_vast_offsets);
    add("many_threads", check_many_threads);
#ifdef PIXMILL_CUDA
    if (name == "gpu") add("graph_capture", check_graph_capture);
#endif
  }
  for (int number = 0; number < chain_count(backend); ++number) {
    add_cell(name + "/fusion", "chain" + std::to_string(number), backend,
             [=] { check_fusion(number, backend); });
  }
}

}  // namespace

std::uint64_t seed() {
  const char* text = std::getenv("PIXMILL_SEED");
  return text != nullptr ? std::stoull(text) : 0;
}

}  // namespace harness

int main(int argc, char** argv) try {
  using namespace harness;
  testing::InitGoogleTest(&argc, argv);
  if ((argc == 4 || argc == 5) && argv[1] == std::string_view("--record")) {
    record_npp(argv[2], std::regex(argv[3]), argc == 5 ? argv[4] : "13.0");
    return 0;
  }
  if (argc == 3 && argv[1] == std::string_view("--count-judges")) {
    write_judge_counts(argv[2]);
    return 0;
  }
  std::cout << "PIXMILL_SEED=" << seed() << "; GPU " << (gpu().is_present() ? "present" : "absent")
            << "; NPP " << (npp().is_present() ? "live and recorded" : "recorded") << '\n';
  add_cells("cpu", cpu());
  add_cells("gpu", gpu());
  return RUN_ALL_TESTS();
} catch (const std::exception& error) {
  std::cerr << "error: " << error.what() << '\n';
  return 1;
}
