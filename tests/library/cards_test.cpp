// Which GPUs a build runs on, and what it says of the others.
#include <gtest/gtest.h>

#include <vector>

#include "../../runtime/core/architectures.hpp"
#include "pixmill.h"

namespace {

std::string obstacle(const std::vector<int>& built, int architecture, int driver = 13000) {
  return pixmill::gpu::BuiltCode{built, 13000}.obstacle("Card", architecture, driver);
}

TEST(Cards, RunMachineCodeOfTheirGenerationOrPtxOfAnEarlierOne) {
  EXPECT_EQ(obstacle({80}, 89), "");
  EXPECT_EQ(obstacle({90, 75}, 86), "");
  EXPECT_EQ(obstacle({75}, 120), "");
  EXPECT_EQ(obstacle({86}, 80),
            "Card is sm_80, and this build is for sm_86; build with -Dgpu_arch=80");
  EXPECT_EQ(obstacle({75}, 61), "Card is sm_61, and pixmill needs sm_75 or later");
}

TEST(Cards, NeedTheToolkitsDriverOnlyToCompilePtx) {
  const std::vector built{75, 90};
  const pixmill::gpu::BuiltCode code{built, 13020};
  EXPECT_EQ(code.obstacle("Card", 90, 13000), "");
  EXPECT_EQ(
      code.obstacle("Card", 89, 13000),
      "Card is sm_89, and this build is for sm_75 sm_90; build with -Dgpu_arch=89, or install a "
      "driver for CUDA 13.2");
}

#ifdef PIXMILL_CUDA
TEST(Cards, AreAllCountedUnlessThereIsAnObstacle) {
  int present = 0;
  if (cudaGetDeviceCount(&present) != cudaSuccess) GTEST_SKIP() << "no GPU";
  EXPECT_EQ(pixmillGpuCount() == present, pixmillGpuObstacle() == nullptr);
}
#endif

}  // namespace
