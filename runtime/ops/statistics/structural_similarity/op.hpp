// SSIM as its authors defined it. Both images are stored as floats from 0 to 255, the similarity
// job scores each channel, and the channels' scores are averaged.
#pragma once

#include "ops/statistics/similarity/job.hpp"
#include "skeletons/each/job.hpp"

namespace pixmill {

// At full size, with the covariance's sign, and over the windows that lie inside the image.
struct WholeSsim : Ssim {
  static constexpr int margin = SsimWindow::reach;
  static constexpr bool is_stored_by_caller = true;

  PIXMILL_SHARED static int first_factor(NppiSize /*size*/) { return 1; }

  PIXMILL_SHARED static Pixel<float, 1> score(const SsimWindow& window, int /*level*/) {
    constexpr float stabiliser = SsimWindow::contrast_stabiliser;
    return {window.luminance() * divide(2 * window.covariance() + stabiliser,
                                        window.variance(0) + window.variance(1) + stabiliser)};
  }
};

template <class T>
struct StoreAsFloats {
  View<const T> images[2];
  NppiSize size;
  int channels;
  float gain;
  ScaledPair::Stored* planes[4];

  PIXMILL_SHARED Index count() const { return Index{size.width} * size.height; }

  PIXMILL_SHARED void operator()(Index i) const {
    const auto y = static_cast<int>(i / size.width);
    const Index first = (i - Index{y} * size.width) * channels;
    for (int c = 0; c < channels; ++c) {
      const auto level = [&](int k) { return gain * widen<float>(images[k].row(y)[first + c]); };
      planes[c][i] = {{level(0), level(1)}};
    }
  }
};

struct AverageChannels {
  const float* scores;
  int channels;
  float* mean;

  PIXMILL_SHARED static int count() { return 1; }

  PIXMILL_SHARED void operator()(int /*item*/) const {
    double sum = 0;
    for (int c = 0; c < channels; ++c) sum += scores[c];
    *mean = static_cast<float>(sum / channels);
  }
};

template <class T, int Channels>
class StructuralSimilarity {
 public:
  StructuralSimilarity(const Roi& roi, const Image<const T>& a, const Image<const T>& b,
                       Value<float> range, Pointer<float> result, Pointer<Npp8u> scratch)
      : scores_{{roi,
                 as_bytes(a),
                 as_bytes(b),
                 {"", channel_scores(scratch)},
                 {"", scratch.data + head_bytes}},
                Channels},
        store_{{a.view(roi.size.width), b.view(roi.size.width)},
               roi.size,
               Channels,
               255 / range.value,
               {}},
        average_{channel_scores(scratch), Channels, result.data} {
    if (is_too_small(roi.size)) {
      fail(NPP_SIZE_ERROR, "%s = %dx%d, but a window needs sides of at least %d", roi.name,
           roi.size.width, roi.size.height, SsimWindow::side);
    }
    if (!(range.value > 0 && std::isnormal(store_.gain))) {
      fail(NPP_BAD_ARGUMENT_ERROR, "%s = %g is not positive and finite", range.name, range.value);
    }
    for (int c = 0; c < Channels; ++c) {
      const auto pyramid = scores_.pyramid(0, c);
      store_.planes[c] = pyramid.scale(pyramid.level(0)).floats;
    }
  }

  static std::size_t scratch_bytes(NppiSize size) {
    using Levels = Pyramid<WholeSsim>;
    const Index planes = is_too_small(size) ? 0 : Channels * Levels::bytes_for(Levels::top(size));
    return head_bytes + planes + ImagePair<Npp8u>::slack;
  }

  template <class Run>
  void steps(Run run) const {
    run(Each<StoreAsFloats<T>>(store_));
    run(scores_);
    run(Each<AverageChannels>(average_));
  }

 private:
  // Scratch begins with the channels' scores, at any alignment.
  static constexpr int head_bytes = (Channels + 1) * sizeof(float);

  static float* channel_scores(Pointer<Npp8u> scratch) {
    return reinterpret_cast<float*>(scratch.data + (-address_of(scratch.data) % sizeof(float)));
  }

  // The similarity job checks its images as bytes, but does not read them.
  static Image<const Npp8u> as_bytes(const Image<const T>& image) {
    return image.template as<const Npp8u>({Channels * int{sizeof(T)}, Channels});
  }

  static bool is_too_small(NppiSize size) {
    return lesser(size.width, size.height) < SsimWindow::side;
  }

  SimilarityBy<WholeSsim> scores_;
  StoreAsFloats<T> store_;
  AverageChannels average_;
};

}  // namespace pixmill
