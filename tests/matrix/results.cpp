// Whether a function computes the right thing.
#include "matrix/checks.hpp"
#include "matrix/compare.hpp"
#include "matrix/judges.hpp"
#include "matrix/recorded.hpp"

namespace harness {
namespace {

constexpr Placement placements[] = {Placement::aligned, Placement::shifted, Placement::ragged,
                                    Placement::tight};

std::vector<Case> all_cases(const Function& function, std::uint64_t seed) {
  std::vector<Case> cases;
  cases.reserve(case_count(function));
  for (int index = 0; index < case_count(function); ++index) {
    cases.push_back(draw_case(function, {.index = index, .seed = seed}));
  }
  return cases;
}

// The same call through the out-of-place twin, whose last source is the image that was in place.
Case out_of_place(const Case& call, const Function& twin) {
  Case copy = call;
  copy.function = &twin;
  for (const Parameter& parameter : twin.parameters) {
    if (parameter.is_image() && !call.has(parameter.name)) {
      copy.arguments[parameter.name] = call.arguments.at("pSrcDst");
    }
  }
  return copy;
}

Case run_in_four_tiles(const Case& call, Backend backend) {
  Staged staged(call, backend, Placement::shifted);
  const auto [width, height] = call.roi();
  const int x = width / 3;
  const int y = height / 2;
  for (const NppiRect part :
       {NppiRect{0, 0, x, y}, NppiRect{x, 0, width - x, y}, NppiRect{0, y, x, height - y},
        NppiRect{x, y, width - x, height - y}}) {
    staged.narrow_to(part);
    EXPECT_EQ(staged.call(), NPP_SUCCESS);
  }
  return staged.collect();
}

}  // namespace

Case expected_results(const Case& call) {
  const Reference reference = reference_for(*call.function);
  if (reference == nullptr) return run(call, cpu(), Placement::tight);
  Case expected = call;
  reference(expected);
  return expected;
}

void check_results(const Function& function, Backend backend) {
  for (int index = 0; index < case_count(function) + unrecorded_count(function); ++index) {
    const Case call = draw_case(function, {.index = index, .seed = seed()});
    const Answer answer = index < case_count(function) ? answer_to(call) : Answer::none;
    ASSERT_NE(judge_of(function, answer), Judged::by_nothing)
        << call.label << " needs a reference, since NPP gives no exact answer to it";
    const Case on_cpu = run(call, cpu(), Placement::aligned);
    if (backend.memory == &host_memory()) {
      ASSERT_TRUE(same_results(on_cpu, expected_results(call), function.tolerance));
    }
    const bool may_differ = call.traits.contains("back ends differ");
    const Case aligned = may_differ ? run(call, backend, Placement::aligned) : on_cpu;
    ASSERT_TRUE(same_results(aligned, on_cpu, function.tolerance)) << "beside the CPU";
    for (const Placement placement : placements) {
      ASSERT_TRUE(same_results(run(call, backend, placement), aligned))
          << "beside aligned images, in placement " << static_cast<int>(placement);
    }
  }
}

void check_beside_npp(const Function& function, Backend backend) {
  const std::vector<Case> recorded = all_cases(function, 0);
  std::vector<Case> results;
  results.reserve(recorded.size());
  for (const Case& call : recorded) results.push_back(run(call, backend, Placement::aligned));
  EXPECT_TRUE(match_recorded(recorded, results));

  const Backend peer = npp(function.since);
  if (backend.memory == &host_memory() || !peer.is_present()) return;
  for (const Case& call : all_cases(function, seed())) {
    if (const Tolerance tolerance = call.tolerance_beside_npp(); tolerance.compared) {
      EXPECT_TRUE(same_results(run(call, backend, Placement::aligned),
                               run(call, peer, Placement::aligned), tolerance));
    }
    if (function.size_query.symbol != nullptr) {
      EXPECT_LE(scratch_size(call, backend), std::max<std::size_t>(1, scratch_size(call, peer)));
    }
  }
}

void check_examples(const Function& function, Backend backend) {
  for (const Example& example : function.examples) {
    const auto [call, expected] = example_cases(function, example);
    EXPECT_TRUE(same_results(run(call, backend, Placement::tight), expected));
  }
}

void check_invariants(const Function& function, Backend backend) {
  for (const int index : {0, 4, 7}) {
    const Case call = draw_case(function, {.index = index, .seed = seed()});
    const Case whole = run(call, backend, Placement::aligned);
    if (function.has_legacy_twin) {
      Staged staged(call, backend, Placement::aligned);
      EXPECT_GE(staged.call_legacy(), NPP_SUCCESS);
      EXPECT_TRUE(same_results(staged.collect(), whole)) << "without _Ctx";
    }
    if (const Function* twin = find_function(function.out_of_place)) {
      Case apart = run(out_of_place(call, *twin), backend, Placement::aligned);
      apart.arguments["pSrcDst"] =
          apart.arguments.at(find_parameter(*twin, Role::destination)->name);
      EXPECT_TRUE(same_results(apart, whole)) << "out of place";
    }
    if (function.is_tileable) {
      EXPECT_TRUE(same_results(run_in_four_tiles(call, backend), whole)) << "in tiles";
    }
  }
}

}  // namespace harness
