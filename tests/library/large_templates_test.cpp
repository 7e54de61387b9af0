// What large templates promise beyond the matrix's tolerances.
#include <cmath>
#include <random>

#include "on_each_backend.hpp"

namespace {

using pixmill::Buffer;
using pixmill::Image;

template <class T>
struct Picture {
  int width, height;
  std::vector<T> pixels;

  // Of whole numbers from `least` to `most`.
  Picture(NppiSize size, int least, int most)
      : width(size.width), height(size.height), pixels(static_cast<std::size_t>(width) * height) {
    std::mt19937 random(width);
    for (T& pixel : pixels) pixel = static_cast<T>(least + random() % (most - least + 1));
  }

  T& at(int x, int y) { return pixels[y * width + x]; }
  T at(int x, int y) const { return pixels[y * width + x]; }

  Picture cut(NppiRect part) const {
    Picture cut({part.width, part.height}, 0, 0);
    for (int y = 0; y < part.height; ++y) {
      for (int x = 0; x < part.width; ++x) cut.at(x, y) = at(part.x + x, part.y + y);
    }
    return cut;
  }
};

class LargeTemplateTest : public OnEachBackend {
 protected:
  // `function` is a Valid form, and `scratch` its last operand if it has one.
  template <class T, class Function, class... Scratch>
  Picture<float> match(Function function, const Picture<T>& source, const Picture<T>& pattern,
                       Scratch... scratch) const {
    Image<T, 1> in(source.width, source.height, stream),
        taps(pattern.width, pattern.height, stream);
    in.copy_from(source.pixels.data());
    taps.copy_from(pattern.pixels.data());
    Picture<float> scores({source.width - pattern.width + 1, source.height - pattern.height + 1}, 0,
                          0);
    const Image<float, 1> out(scores.width, scores.height, stream);
    NppStreamContext context{};
    context.hStream = stream;
    EXPECT_EQ(function(in.data(), in.pitch(), in.size(), taps.data(), taps.pitch(), taps.size(),
                       out.data(), out.pitch(), scratch..., context),
              NPP_SUCCESS);
    scores.pixels = numbers_in(out);
    return scores;
  }

  template <class T, class Function>
  Picture<float> match_level(Function function, const Picture<T>& source,
                             const Picture<T>& pattern) const {
    const Buffer<Npp8u> scratch(1, stream);
    return match(function, source, pattern, scratch.data());
  }

  template <class T, class Function>
  Picture<float> match_buffered(Function function, const Picture<T>& source,
                                const Picture<T>& pattern) const {
    const auto query =
        sizeof(T) == 1 ? pixmillMatchGetBufferSize_8u32f_C1R : pixmillMatchGetBufferSize_32f_C1R;
    std::size_t bytes = 0;
    EXPECT_EQ(query({source.width, source.height}, {pattern.width, pattern.height}, &bytes),
              NPP_SUCCESS);
    EXPECT_GT(bytes, 1);
    const Buffer<Npp8u> scratch(bytes, stream);
    return match(function, source, pattern, scratch.data());
  }
};
RUN_ON_EACH_BACKEND(LargeTemplateTest);

template <class T>
double sum_of_products(const Picture<T>& a, const Picture<T>& b, double a_level = 0,
                       double b_level = 0) {
  double sum = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i)
    sum += (a.pixels[i] - a_level) * (b.pixels[i] - b_level);
  return sum;
}

template <class T>
double coefficient(const Picture<T>& a, const Picture<T>& b) {
  const auto mean = [](const Picture<T>& picture) {
    return std::accumulate(picture.pixels.begin(), picture.pixels.end(), 0.0) /
           (picture.width * picture.height);
  };
  const double p = mean(a), q = mean(b);
  return sum_of_products(a, b, p, q) /
         std::sqrt(sum_of_products(a, a, p, p) * sum_of_products(b, b, q, q));
}

// The larger side's sums outgrow 32 bits, even about the middle of the range.
TEST_P(LargeTemplateTest, SumsOfBrightBytesAreExact) {
  for (const int side : {200, 400}) {
    const Picture<Npp8u> source({side + 4, side + 2}, 250, 255), pattern({side, side}, 250, 255);
    const Picture<float> sums = match(nppiCrossCorrValid_8u32f_C1R_Ctx, source, pattern);
    for (int y = 0; y < sums.height; ++y) {
      for (int x = 0; x < sums.width; ++x)
        ASSERT_EQ(sums.at(x, y),
                  static_cast<float>(sum_of_products(source.cut({x, y, side, side}), pattern)));
    }
  }
}

// Several strips, several steps down them, and a template in one piece and in three.
TEST_P(LargeTemplateTest, WholeSpectraOfBytesGiveTheSameBits) {
  for (const NppiSize size : {NppiSize{80, 70}, {384, 192}, {30, 300}}) {
    const Picture<Npp8u> source({950, 523}, 0, 255), pattern(size, 0, 255);
    const Picture<float> sums =
        match_buffered(pixmillCrossCorrValidBuffered_8u32f_C1R_Ctx, source, pattern);
    const int x = sums.width - 1, y = sums.height - 1;
    EXPECT_EQ(sums.at(x, y), static_cast<float>(sum_of_products(
                                 source.cut({x, y, size.width, size.height}), pattern)));
    EXPECT_TRUE(sums.pixels == match(nppiCrossCorrValid_8u32f_C1R_Ctx, source, pattern).pixels);
    EXPECT_TRUE(
        match_buffered(pixmillCrossCorrValidBuffered_NormLevel_8u32f_C1R_Ctx, source, pattern)
            .pixels ==
        match_level(nppiCrossCorrValid_NormLevel_8u32f_C1R_Ctx, source, pattern).pixels);
  }
}

TEST_P(LargeTemplateTest, WholeSpectraOfFloatsKnowBlackAndSpoiltWindows) {
  const Picture<float> pattern({20, 20}, 1, 99);
  for (const float patch : {7.0F, 0.0F, NAN}) {
    Picture<float> source({600, 300}, 1, 999);
    for (int i = 0; i < 20 * 20; ++i) source.at(490 + i % 20, 230 + i / 20) = patch;
    const Picture<float> sums =
        match_buffered(pixmillCrossCorrValidBuffered_32f_C1R_Ctx, source, pattern);
    for (int i = 0; i < sums.height; ++i) {
      const double expected = sum_of_products(source.cut({260 + i, i, 20, 20}), pattern);
      ASSERT_EQ(std::isnan(sums.at(260 + i, i)), std::isnan(expected)) << i;
      ASSERT_FALSE(std::abs(sums.at(260 + i, i) - expected) > 1e-6 * expected) << i;
    }
  }
}

TEST_P(LargeTemplateTest, BytesMatchPerfectly) {
  const Picture<Npp8u> source({330, 150}, 200, 255);
  const Picture<Npp8u> pattern = source.cut({259, 70, 70, 50});
  EXPECT_EQ(match(nppiSqrDistanceValid_Norm_8u32f_C1R_Ctx, source, pattern).at(259, 70), 0);
  EXPECT_EQ(match(nppiCrossCorrValid_Norm_8u32f_C1R_Ctx, source, pattern).at(259, 70), 1);
  EXPECT_EQ(match_level(nppiCrossCorrValid_NormLevel_8u32f_C1R_Ctx, source, pattern).at(259, 70),
            1);
}

TEST_P(LargeTemplateTest, AHighLevelWithASmallSpreadLosesNothing) {
  const auto expect_of = [&]<class T>(T, auto function) {
    const Picture<T> source({60, 60}, 60000, 60004), pattern({20, 20}, 50000, 50004);
    const Picture<float> scores = match_level(function, source, pattern);
    for (int i = 0; i < scores.width; ++i)
      EXPECT_NEAR(scores.at(i, i), coefficient(source.cut({i, i, 20, 20}), pattern), 1e-6);
  };
  expect_of(Npp16u{}, nppiCrossCorrValid_NormLevel_16u32f_C1R_Ctx);
  expect_of(float{}, nppiCrossCorrValid_NormLevel_32f_C1R_Ctx);
}

TEST_P(LargeTemplateTest, FlatAndBlackWindowsOfFloatsAreKnownAmongOthers) {
  Picture<float> source({120, 60}, 0, 999);
  for (float& pixel : source.pixels) pixel /= 7;
  for (int y = 15; y < 45; ++y) {
    for (int x = 30; x < 60; ++x) source.at(x, y) = 0.1F, source.at(x + 50, y) = 0;
  }
  const Picture<float> pattern({20, 20}, 0, 99);
  const Picture<float> levels =
      match_level(nppiCrossCorrValid_NormLevel_32f_C1R_Ctx, source, pattern);
  const Picture<float> normed = match(nppiCrossCorrValid_Norm_32f_C1R_Ctx, source, pattern);
  const Picture<float> plain = match(nppiCrossCorrValid_32f_C1R_Ctx, source, pattern);
  for (int i = 0; i <= 10; ++i) {
    EXPECT_EQ(plain.at(80 + i, 15 + i), 0);
    EXPECT_NEAR(plain.at(70, 15 + i) / sum_of_products(source.cut({70, 15 + i, 20, 20}), pattern),
                1, 1e-5);
    EXPECT_EQ(levels.at(30 + i, 15 + i), 0);
    EXPECT_EQ(levels.at(80 + i, 15 + i), 0);
    EXPECT_TRUE(std::isnan(normed.at(80 + i, 15 + i)));
  }
  EXPECT_NEAR(levels.at(29, 15), coefficient(source.cut({29, 15, 20, 20}), pattern), 1e-5);
}

TEST_P(LargeTemplateTest, NanAndInfinitySpoilOnlyTheirOwnWindows) {
  const Picture<float> pattern({20, 20}, 0, 99);
  for (const float wild : {NAN, INFINITY, -3e38F}) {
    Picture<float> source({70, 70}, 0, 99);
    source.at(30, 25) = wild;
    const Picture<float> sums = match(nppiCrossCorrValid_32f_C1R_Ctx, source, pattern);
    for (int y = 0; y < sums.height; ++y) {
      for (int x = 0; x < sums.width; ++x) {
        if (x > 10 && x <= 30 && y > 5 && y <= 25) {
          ASSERT_TRUE(std::isnan(sums.at(x, y)));
        } else {
          ASSERT_NEAR(sums.at(x, y) / sum_of_products(source.cut({x, y, 20, 20}), pattern), 1,
                      1e-6);
        }
      }
    }
  }
}

}  // namespace
