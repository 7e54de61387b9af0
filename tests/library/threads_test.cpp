// The CPU back end's threads: how many there are, and what a fork or a lack of memory does to them.
#include <gtest/gtest.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <functional>
#include <set>
#include <thread>
#include <vector>

#include "../../runtime/cpu/quota.hpp"
#include "in_a_child.hpp"
#include "npp.h"
#include "pixmill.h"

namespace {

namespace fs = std::filesystem;

const NppStreamContext host = [] {
  NppStreamContext context{};
  context.hStream = PIXMILL_HOST_STREAM;
  return context;
}();

// Large enough for eight threads.
bool inverts_an_image() {
  constexpr int side = 2048;
  std::vector<Npp8u> pixels(side * side, 5);
  return nppiNot_8u_C1IR_Ctx(pixels.data(), side, {side, side}, host) == NPP_SUCCESS &&
         std::ranges::count(pixels, 250) == std::ssize(pixels);
}

int threads_in_process() { return std::distance(fs::directory_iterator("/proc/self/task"), {}); }

class Threads : public testing::Test {
  void TearDown() override { pixmillSetThreadCount(0); }
};

TEST_F(Threads, AThreadsOwnCountComesBeforeTheProcesss) {
  ASSERT_EQ(pixmillSetThreadCount(5), NPP_SUCCESS);
  std::jthread([] {
    ASSERT_EQ(pixmillSetLocalThreadCount(2), NPP_SUCCESS);
    EXPECT_EQ(pixmillThreadCount(), 2);
    pixmillSetLocalThreadCount(0);
    EXPECT_EQ(pixmillThreadCount(), 5);
    pixmillSetLocalThreadCount(3);
  }).join();
  EXPECT_EQ(pixmillSetThreadCount(-1), NPP_BAD_ARGUMENT_ERROR);
  EXPECT_EQ(pixmillSetLocalThreadCount(1025), NPP_BAD_ARGUMENT_ERROR);
  EXPECT_EQ(pixmillThreadCount(), 5);
}

TEST_F(Threads, CallsShareAsManyAsAreSet) {
  for (const int count : {1, 4}) {
    pixmillSetThreadCount(count);
    EXPECT_EQ(in_a_child([] {
                return inverts_an_image() && inverts_an_image() ? threads_in_process() : 0;
              }),
              count);
  }
}

TEST_F(Threads, AChildHasItsOwnThoughTheParentsWereBusyAtTheFork) {
  pixmillSetThreadCount(3);
  const auto keep_busy = [](const std::stop_token& stop) {
    while (!stop.stop_requested()) ASSERT_TRUE(inverts_an_image());
  };
  const std::jthread first(keep_busy), second(keep_busy);
  for (int round = 0; round < 20; ++round)
    ASSERT_EQ(in_a_child([] { return inverts_an_image() ? threads_in_process() : 0; }), 3);
}

enum Ending { wrote_all, wrote_nothing, wrote_a_part };

// How a filter of a flat image ends, for each amount of memory that is left to the process.
template <class T>
std::set<int> endings_as_memory_grows(int elements, std::function<NppStatus(const T*, T*)> filter) {
  const std::vector<T> source(elements, 8);
  std::set<int> endings;
  for (rlim_t spare = 0; spare < 48 << 20; spare += 1 << 19) {
    endings.insert(in_a_child([&] {
      std::vector<T> result(elements);
      rlim_t pages = 0;
      std::ifstream("/proc/self/statm") >> pages;
      const rlimit limit{pages * getpagesize() + spare, RLIM_INFINITY};
      setrlimit(RLIMIT_AS, &limit);
      const NppStatus status = filter(source.data(), result.data());
      const auto unwritten = std::ranges::count(result, 0);
      if (status == NPP_SUCCESS && unwritten == 0) return wrote_all;
      return status == NPP_NO_MEMORY_ERROR && unwritten == elements ? wrote_nothing : wrote_a_part;
    }));
  }
  return endings;
}

TEST_F(Threads, OutOfMemoryAFilterWritesAllOrNothing) {
  // A new process, whose heap has no room left over from other tests.
  testing::GTEST_FLAG(death_test_style) = "threadsafe";
  const auto box = [](const Npp32f* from, Npp32f* to) {
    return nppiFilterBoxBorder_32f_C4R_Ctx(from, 64 * 16, {64, 4}, {}, to, 64 * 16, {64, 4},
                                           {601, 601}, {300, 300}, NPP_BORDER_REPLICATE, host);
  };
  const auto median = [](const Npp8u* from, Npp8u* to) {
    Npp8u scratch = 0;
    return nppiFilterMedianBorder_8u_C1R_Ctx(from, 2, {2, 2}, {}, to, 2, {2, 2}, {501, 501},
                                             {250, 250}, &scratch, NPP_BORDER_REPLICATE, host);
  };
  const auto check = [&] {
    pixmillSetThreadCount(2);
    const std::set<int> both{wrote_all, wrote_nothing};
    return (endings_as_memory_grows<Npp32f>(64 * 4 * 4, box) == both ? 0 : 1) +
           (endings_as_memory_grows<Npp8u>(2 * 2, median) == both ? 0 : 2);
  };
  EXPECT_EXIT(std::exit(check()), testing::ExitedWithCode(0), "");
}

class Quota : public testing::Test {
 protected:
  void write(const fs::path& file, const char* text) const {
    fs::create_directories((root_ / file).parent_path());
    std::ofstream(root_ / file) << text;
  }

  int cores(const char* memberships) const {
    write("memberships", memberships);
    return pixmill::cpu::quota_in_cores(root_ / "memberships", root_);
  }

 private:
  void TearDown() override { fs::remove_all(root_); }

  fs::path root_ = fs::path(testing::TempDir()) / ("quota" + std::to_string(getpid()));
};

TEST_F(Quota, IsTheLeastOfAGroupAndItsParents) {
  write("pod/job/cpu.max", "max 100000\n");
  EXPECT_EQ(cores("0::/pod/job\n"), NPP_MAX_32S);
  write("pod/cpu.max", "250000 100000\n");
  write("cpu.max", "800000 100000\n");
  EXPECT_EQ(cores("0::/pod/job\n"), 3);
  EXPECT_EQ(cores("0::/\n"), 8);
}

TEST_F(Quota, OfTheFirstVersionMayLieAtTheRoot) {
  const char* const memberships = "5:cpuset:/other\n4:cpu,cpuacct:/docker/a1\n";
  write("cpu/cpu.cfs_period_us", "100000\n");
  write("cpu/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(cores(memberships), NPP_MAX_32S);
  write("cpu/cpu.cfs_quota_us", "50000\n");
  EXPECT_EQ(cores(memberships), 1);
}

}  // namespace
