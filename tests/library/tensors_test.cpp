// What the matrix does not ask of pixmillResizeCrop and the batches, on each back end.
#include <array>
#include <random>

#include "on_each_backend.hpp"

namespace {

using Rgb = pixmill::Image<Npp8u, 3>;
using Floats = std::vector<Npp32f>;

class Tensors : public OnEachBackend {
 protected:
  static constexpr Npp32f untouched = -7;

  NppStreamContext context() const {
    NppStreamContext context{};
    context.hStream = stream;
    return context;
  }

  template <class T, int Channels = 1>
  pixmill::Image<T, Channels> image_of(NppiSize size, const std::vector<T>& values) const {
    pixmill::Image<T, Channels> image(size.width, size.height, stream);
    image.copy_from(values.data());
    return image;
  }

  // Two frames, of 2 x 1 and 1 x 2 pixels, each to 1 x 1. No crops means a null list.
  Floats batch(const std::vector<NppiRect>& crops) const {
    const Rgb wide = image_of<Npp8u, 3>({2, 1}, {10, 20, 30, 20, 40, 50});
    const Rgb tall = image_of<Npp8u, 3>({1, 2}, {1, 2, 3, 5, 8, 11});
    const pixmill::Buffer<NppiImageDescriptor> frames(
        {{wide.data(), wide.pitch(), wide.size()}, {tall.data(), tall.pitch(), tall.size()}},
        stream);
    const pixmill::Buffer<NppiRect> listed(crops.empty() ? std::vector<NppiRect>(2) : crops,
                                           stream);
    const auto tensor = image_of<Npp32f>({1, 6}, Floats(6, untouched));
    const Npp32f mean[] = {0, 0, 1};
    const Npp32f scale[] = {1, 2, 1};
    pixmill::check(pixmillRGBToTensorBatch_8u32f_C3P3R_Ctx(
        frames.data(), crops.empty() ? nullptr : listed.data(), 2, NPPI_INTER_LINEAR, mean, scale,
        tensor.data(), tensor.pitch(), {1, 1}, context()));
    return numbers_in(tensor);
  }
};

// A GPU gives each thread more rows of a result this large.
TEST_P(Tensors, ALargeFrameAtItsOwnSizeIsOnlySplitAndScaled) {
  constexpr NppiSize size{1001, 803};
  constexpr std::size_t area = std::size_t{size.width} * size.height;
  const Npp32f mean[] = {1, 2, 3};
  const Npp32f scale[] = {2, 4, 8};
  std::vector<Npp8u> pixels(3 * area);
  Floats expected(pixels.size());
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    pixels[i] = static_cast<Npp8u>(i % 251);
    expected[i % 3 * area + i / 3] = (static_cast<Npp32f>(pixels[i]) - mean[i % 3]) * scale[i % 3];
  }
  const Rgb frame = image_of<Npp8u, 3>(size, pixels);
  for (const int mode : {NPPI_INTER_NN, NPPI_INTER_LINEAR}) {
    const auto tensor =
        image_of<Npp32f>({size.width, 3 * size.height}, Floats(3 * area, untouched));
    const std::size_t plane = tensor.pitch() / sizeof(Npp32f) * size.height;
    Npp32f* planes[] = {tensor.data(), tensor.data() + plane, tensor.data() + 2 * plane};
    pixmill::check(pixmillRGBToTensor_8u32f_C3P3R_Ctx(
        frame.data(), frame.pitch(), size, {0, 0, size.width, size.height}, mode, mean, scale,
        planes, tensor.pitch(), size, context()));
    EXPECT_TRUE(numbers_in(tensor) == expected) << "mode " << mode;
  }
}

TEST_P(Tensors, ResizeCropIsResizeSqrPixelOnTheCropAlone) {
  std::mt19937 random(1);
  const auto between = [&](int low, int high) {
    return low + static_cast<int>(random() % (high - low + 1));
  };
  Floats noise(std::size_t{60} * 50);
  for (Npp32f& value : noise) value = static_cast<Npp32f>(between(-999, 999));
  const auto source = image_of<Npp32f>({60, 50}, noise);
  for (int round = 0; round < 200; ++round) {
    const int mode = std::array{NPPI_INTER_NN, NPPI_INTER_LINEAR, NPPI_INTER_CUBIC,
                                NPPI_INTER_LANCZOS, NPPI_INTER_SUPER}[round % 5];
    const NppiRect crop{between(0, 20), between(0, 10), between(2, 40), between(2, 40)};
    // ResizeSqrPixel's super-sampling only shrinks.
    const auto side = [&](int from) {
      return between(1, mode == NPPI_INTER_SUPER ? from - 1 : 50);
    };
    const NppiSize size{side(crop.width), side(crop.height)};
    const auto cropped = image_of<Npp32f>(size, noise);
    const auto expected = image_of<Npp32f>(size, noise);
    pixmill::check(pixmillResizeCrop_32f_C1R_Ctx(source.data(), source.pitch(), source.size(), crop,
                                                 cropped.data(), cropped.pitch(), size, mode,
                                                 context()));
    pixmill::check(nppiResizeSqrPixel_32f_C1R_Ctx(
        source.view(crop).roi_data(), {crop.width, crop.height}, source.pitch(),
        {0, 0, crop.width, crop.height}, expected.data(), expected.pitch(), expected.roi(),
        1.0 * size.width / crop.width, 1.0 * size.height / crop.height, 0, 0, mode, context()));
    ASSERT_EQ(numbers_in(cropped), numbers_in(expected)) << "round " << round;
  }
}

TEST_P(Tensors, WithoutCropsABatchTakesWholeFrames) {
  EXPECT_EQ(batch({}), (Floats{15, 60, 39, 3, 10, 6}));
}

TEST_P(Tensors, ACropIsClippedToItsFrame) {
  EXPECT_EQ(batch({{1, -4, 90, 90}, {-3, -3, 4, 4}}), (Floats{20, 80, 49, 1, 4, 2}));
}

TEST_P(Tensors, AnEmptyCropLeavesItsFrameUnwritten) {
  constexpr int most = std::numeric_limits<int>::max();
  for (const NppiRect empty : {NppiRect{0, 0, 0, 1}, NppiRect{0, 0, 1, -1}, NppiRect{2, 0, 5, 5},
                               NppiRect{-5, 0, 5, 5}, NppiRect{most, most, most, most}}) {
    EXPECT_EQ(batch({empty, {0, 1, 1, 1}}), (Floats{untouched, untouched, untouched, 5, 16, 10}));
  }
}

RUN_ON_EACH_BACKEND(Tensors);

}  // namespace
