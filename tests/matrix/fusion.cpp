// A random chain in a fusion scope equals its separate calls. On the CPU, where nothing fuses, its
// kernels are planned and compiled for a GPU all the same.
#include <cstdlib>

#include "matrix/checks.hpp"
#include "matrix/compare.hpp"
#include "matrix/random_chain.hpp"

namespace harness {
namespace {

std::string text_from(const char* function) {
  const char* text = reinterpret_cast<const char* (*)()>(own_symbol(function))();
  return text != nullptr ? text : "";
}

}  // namespace

int chain_count(Backend backend) {
  const char* given = std::getenv("PIXMILL_CHAINS");
  return given != nullptr ? std::stoi(given) : backend.memory == &host_memory() ? 16 : 180;
}

void check_fusion(int number, Backend backend) {
  static const bool is_chosen = std::getenv("PIXMILL_FUSE_FOR") != nullptr;
  if (!is_chosen) setenv("PIXMILL_FUSE_FOR", number % 2 == 0 ? "90" : "75", 1);
  const Chain chain = draw_chain(number, seed());
  StagedChain separate(chain, backend);
  StagedChain fused(chain, backend);
  const std::vector<NppStatus> statuses = fused.call_in_scope();
  const std::string explanation = text_from("pixmillFuseExplain");
  testing::Test::RecordProperty("plan", explanation);
  SCOPED_TRACE(chain.label() + explanation);
  EXPECT_EQ(statuses, separate.call_each());
  const std::vector<Case> actual = fused.collect();
  const std::vector<Case> expected = separate.collect();
  for (std::size_t i = 0; i < actual.size(); ++i)
    ASSERT_TRUE(same_results(actual[i], expected[i])) << "in call " << i;
  if (text_from("pixmillFuseCompiler").empty()) GTEST_SKIP() << "no NVRTC";
  EXPECT_EQ(explanation.find("NVRTC"), std::string::npos);
}

}  // namespace harness
