#pragma once

#include <gtest/gtest.h>

#include <numeric>

#include "pixmill/image.hpp"

// A suite that runs with a stream of each back end.
class OnEachBackend : public testing::TestWithParam<bool> {
 protected:
  using Rgba = pixmill::Image<Npp32u, 4>;
  using Words = std::vector<Npp32u>;

  void SetUp() override {
    if (!GetParam()) return;
    if (pixmillGpuCount() == 0) GTEST_SKIP() << "no GPU";
#ifdef PIXMILL_CUDA
    ASSERT_EQ(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), cudaSuccess);
#endif
  }

  // Its numbers count up from `first`.
  template <class T = Npp32u, int Channels = 4>
  pixmill::Image<T, Channels> counting(int width, int height, T first = 0) const {
    std::vector<T> values(width * height * Channels);
    std::iota(values.begin(), values.end(), first);
    pixmill::Image<T, Channels> image(width, height, stream);
    image.copy_from(values.data());
    return image;
  }

  cudaStream_t stream = PIXMILL_HOST_STREAM;
};

#define RUN_ON_EACH_BACKEND(Suite)                   \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::Bool(), \
                           [](const auto& on_gpu) { return on_gpu.param ? "gpu" : "cpu"; })

template <class T, int Channels>
std::vector<T> numbers_in(const pixmill::ImageView<T, Channels>& image) {
  std::vector<T> values(image.roi().width * image.roi().height * Channels);
  image.copy_to(values.data());
  return values;
}

template <class Action>
testing::AssertionResult refused(NppStatus status, const std::string& words, Action action) {
  try {
    action();
  } catch (const pixmill::Error& error) {
    if (error.status() == status && std::string(error.what()).find(words) != std::string::npos) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << error.what();
  }
  return testing::AssertionFailure() << "nothing was thrown";
}
