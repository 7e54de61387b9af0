// A function of each skeleton on the widest row that it takes, where a sum of columns can overflow.
//
// The source is flat but for its ends. So the result is that of a short row on the CPU, which the
// matrix judges, with its middle repeated.
#include <cstdlib>
#include <functional>

#include "on_each_backend.hpp"

namespace {

constexpr int period = 4096;
constexpr std::size_t chunk = 1 << 22;  // read back at a time
constexpr int short_width = 3 * period - 1;

struct Row {
  const Npp8u* from;
  Npp8u* to;
  Npp8u* scratch;
  int width;  // and the step
  NppStreamContext context;

  NppiSize size() const { return {width, 1}; }
  NppiRect whole() const { return {0, 0, width, 1}; }
};

enum class Kind {
  plain,
  windowed,  // Its limit is lower, to leave room for the window.
  sampled,  // Its source is all flat, because positions in float cannot tell the last pixels apart.
};

struct Call {
  const char* skeleton;
  std::function<NppStatus(const Row&)> run;
  Kind kind = Kind::plain;

  int widest() const { return NPP_MAX_32S - (kind == Kind::windowed ? 1 << 17 : 0); }
};

void PrintTo(const Call& call, std::ostream* out) { *out << call.skeleton; }

constexpr double unmoved[2][3] = {{1, 0, 0}, {0, 1, 0}};
constexpr NppiBorderType border = NPP_BORDER_REPLICATE;

NppStatus resize(const Row& r, NppiInterpolationMode mode) {
  const NppiSize from{mode == NPPI_INTER_CUBIC ? 100 : r.width, 1};
  return nppiResize_8u_C1R_Ctx(r.from, r.width, from, {0, 0, from.width, 1}, r.to, r.width,
                               r.size(), r.whole(), mode, r.context);
}

NppStatus to_tensor(const Row& r) {
  const Npp32f means[] = {1, 1, 1}, scales[] = {2, 2, 2};
  auto* plane = reinterpret_cast<Npp32f*>(r.to);
  Npp32f* planes[] = {plane, plane, plane};
  const int width = r.width / 4;
  return pixmillRGBToTensor_8u32f_C3P3R_Ctx(r.from, r.width, {width, 1}, {0, 0, width, 1},
                                            NPPI_INTER_LINEAR, means, scales, planes, 4 * width,
                                            {width, 1}, r.context);
}

std::vector<Call> calls() {
  return {
      {"map",
       [](const Row& r) {
         return nppiAddC_8u_C1RSfs_Ctx(r.from, r.width, 3, r.to, r.width, r.size(), 0, r.context);
       }},
      {"pixels",
       [](const Row& r) {
         return nppiCompareC_8u_C1R_Ctx(r.from, r.width, 100, r.to, r.width, r.size(), NPP_CMP_LESS,
                                        r.context);
       }},
      {"gather",
       [](const Row& r) {
         return nppiCopy_8u_C1MR_Ctx(r.from, r.width, r.to, r.width, r.size(), r.from, r.width,
                                     r.context);
       }},
      {"steps",
       [](const Row& r) {
         return nppiCopyConstBorder_8u_C1R_Ctx(r.from, r.width, {r.width - 5, 1}, r.to, r.width,
                                               r.size(), 0, 2, 77, r.context);
       }},
      {"each",
       [](const Row& r) {
         return pixmillWarpAffineBackBorder_8u_C1R_Ctx(r.from, r.width, r.size(), r.to, r.width,
                                                       r.size(), unmoved, NPPI_INTER_NN, border, 9,
                                                       r.context);
       },
       Kind::sampled},
      {"passes",
       [](const Row& r) {
         return pixmillOtsuThreshold_8u_C1R_Ctx(r.from, r.width, r.size(), r.to, r.scratch,
                                                r.context);
       }},
      {"reduce",
       [](const Row& r) {
         return nppiMax_8u_C1R_Ctx(r.from, r.width, r.size(), r.scratch, r.to, r.context);
       }},
      {"stencil",
       [](const Row& r) {
         return nppiFilterSharpenBorder_8u_C1R_Ctx(r.from, r.width, r.size(), {0, 0}, r.to, r.width,
                                                   r.size(), border, r.context);
       },
       Kind::windowed},
      {"line",
       [](const Row& r) {
         return nppiFilterBoxBorder_8u_C1R_Ctx(r.from, r.width, r.size(), {0, 0}, r.to, r.width,
                                               r.size(), {9, 1}, {4, 0}, border, r.context);
       },
       Kind::windowed},
      {"neighbourhood",
       [](const Row& r) {
         return nppiFilterBilateralGaussBorder_8u_C1R_Ctx(r.from, r.width, r.size(), {0, 0}, r.to,
                                                          r.width, r.size(), 1, 1, 9000, 4, border,
                                                          r.context);
       },
       Kind::windowed},
      {"min_max",
       [](const Row& r) {
         return nppiDilate3x3Border_8u_C1R_Ctx(r.from, r.width, r.size(), {0, 0}, r.to, r.width,
                                               r.size(), border, r.context);
       },
       Kind::windowed},
      {"median",
       [](const Row& r) {
         return nppiFilterMedianBorder_8u_C1R_Ctx(r.from, r.width, r.size(), {0, 0}, r.to, r.width,
                                                  r.size(), {3, 3}, {1, 1}, r.scratch, border,
                                                  r.context);
       },
       Kind::windowed},
      {"mirror",
       [](const Row& r) {
         return nppiMirror_8u_C1R_Ctx(r.from, r.width, r.to, r.width, r.size(), NPP_VERTICAL_AXIS,
                                      r.context);
       }},
      {"transpose",
       [](const Row& r) {
         return nppiTranspose_8u_C1R_Ctx(r.from, r.width, r.to, 1, r.size(), r.context);
       }},
      {"resize", [](const Row& r) { return resize(r, NPPI_INTER_LINEAR); }, Kind::sampled},
      {"resize_walk", [](const Row& r) { return resize(r, NPPI_INTER_CUBIC); }, Kind::sampled},
      {"sample",
       [](const Row& r) {
         return nppiWarpAffineBack_8u_C1R_Ctx(r.from, r.size(), r.width, r.whole(), r.to, r.width,
                                              r.whole(), unmoved, NPPI_INTER_LINEAR, r.context);
       },
       Kind::sampled},
      {"wide",
       [](const Row& r) {
         return pixmillResizeAntialias_8u_C1R_Ctx(r.from, r.width, r.size(), r.whole(), r.to,
                                                  r.width, r.size(), NPPI_INTER_LINEAR, r.context);
       },
       Kind::sampled},
      {"pipeline", to_tensor, Kind::sampled},
  };
}

class Memory {
 public:
  Memory(std::size_t bytes, Npp8u value, cudaStream_t stream) : stream_(stream) {
    EXPECT_EQ(pixmillAllocateAsync(&start_, bytes, stream), NPP_SUCCESS);
    fill(0, bytes, value);
  }
  ~Memory() { pixmillFreeAsync(start_, stream_); }
  Memory(const Memory&) = delete;
  Memory& operator=(const Memory&) = delete;

  Npp8u* data() const { return static_cast<Npp8u*>(start_); }

  void fill(std::size_t first, std::size_t bytes, Npp8u value) const {
    NppStreamContext context{};
    context.hStream = stream_;
    EXPECT_EQ(nppsSet_8u_Ctx(value, data() + first, bytes, context), NPP_SUCCESS);
  }

  void read(std::size_t first, std::vector<Npp8u>& bytes) const {
    const NppiSize size{static_cast<int>(bytes.size()), 1};
    pixmill::ImageView<Npp8u, 1>(data() + first, size, bytes.size(), stream_).copy_to(bytes.data());
  }

 private:
  void* start_ = nullptr;
  cudaStream_t stream_;
};

// The destination has one byte more than the row, which must stay as it is.
struct Result : Memory {
  Result(const Call& call, int width, cudaStream_t stream) : Memory(width + 1UL, 0xEE, stream) {
    const Memory source(width, 9, stream), scratch(1 << 20, 0xEE, stream);
    if (call.kind != Kind::sampled) source.fill(0, 3, 200), source.fill(width - 2, 2, 250);
    Row row{source.data(), data(), scratch.data(), width, {}};
    row.context.hStream = stream;
    EXPECT_EQ(call.run(row), NPP_SUCCESS) << pixmillLastError();
  }
};

void check_widest(const Call& call, cudaStream_t stream) {
  std::vector<Npp8u> model(short_width + 1), found;
  Result(call, short_width, PIXMILL_HOST_STREAM).read(0, model);
  const Result result(call, call.widest(), stream);
  const std::size_t end = call.widest() + 1UL;
  for (std::size_t x = 0; x < end; x += period) {
    if (x % chunk == 0) found.resize(std::min(chunk, end - x)), result.read(x, found);
    const Npp8u* expected = &model[x == 0 ? 0 : x + period < end ? period : 2 * period];
    ASSERT_TRUE(std::equal(expected, expected + period, &found[x % chunk])) << "from " << x;
  }
}

class WidestTest : public testing::TestWithParam<Call> {};
INSTANTIATE_TEST_SUITE_P(, WidestTest, testing::ValuesIn(calls()),
                         testing::PrintToStringParamName());

TEST_P(WidestTest, OnTheGpu) {
  if (pixmillGpuCount() == 0) GTEST_SKIP() << "no GPU";
  check_widest(GetParam(), nullptr);
}

TEST_P(WidestTest, OnTheCpu) {
  if (std::getenv("PIXMILL_SLOW_TESTS") == nullptr) GTEST_SKIP() << "slow";
  check_widest(GetParam(), PIXMILL_HOST_STREAM);
}

TEST(Widest, AWiderRowLeavesNoRoomForAWindow) {
  for (const Call& call : calls()) {
    if (call.kind != Kind::windowed) continue;
    Npp8u pixels[3]{};
    Row row{&pixels[0], &pixels[1], &pixels[2], call.widest() + 1, {}};
    row.context.hStream = PIXMILL_HOST_STREAM;
    EXPECT_EQ(call.run(row), NPP_SIZE_ERROR) << call.skeleton;
  }
}

}  // namespace
