// The lists of the colour batches.
#pragma once

#include "ops/colour/colour_batch/job.hpp"
#include "ops/colour/colour_twist.hpp"
#include "ops/colour/luma_chroma.hpp"

namespace pixmill {

enum class FrameSizes { shared, own };
inline constexpr FrameSizes one_roi = FrameSizes::shared;
inline constexpr FrameSizes own_rois = FrameSizes::own;

// A list of descriptors for each of the source's planes, and one for the destination.
template <int Planes>
struct DecodeList {
  ImageList from[Planes];
  ImageList to;
  int count;
  Decode op;
  FrameSizes sizes;
  OddSizes odd_sizes;

  template <class Sources>
  DecodeList(Sources sources, const Pointer<NppiImageDescriptor>& destinations, Value<int> count,
             Value<Decoding> matrix, Value<FrameSizes> sizes, Value<OddSizes> rule = {"", any_size})
      : to(destinations.data),
        count(batch_size(count)),
        op(matrix),
        sizes(sizes.value),
        odd_sizes(rule.value) {
    if constexpr (Planes == 1) {
      from[0] = ImageList(sources.data);
    } else {
      for (int p = 0; p < Planes; ++p) from[p] = ImageList(sources[p]);
    }
  }

  PIXMILL_SHARED Frame<Decode, Npp8u, Npp8u> frame(int i, NppiSize size) const {
    if (sizes == FrameSizes::own) {
      size = {lesser(size.width, to.size(i).width), lesser(size.height, to.size(i).height)};
    }
    Frame<Decode, Npp8u, Npp8u> result{.size = size, .chroma_size = size, .op = op};
    for (int p = 0; p < Planes; ++p) {
      result.from.plane[p] = from[p].template view<const Npp8u>(i);
    }
    result.to.plane[0] = to.view<Npp8u>(i);
    return result;
  }
};

template <class T, int N>
struct ClampedTwist {
  TwistMatrix<N> matrix;
  float low, high;

  PIXMILL_SHARED Pixel<T, N> operator()(Pixel<float, N> pixel) const {
    Pixel<T, N> result;
    for (int c = 0; c < N; ++c) {
      const float value = matrix.row[c](pixel);
      // Only floats can be NaN, which clamped() keeps at twice the cost.
      result[c] = truncate<T>(std::is_integral_v<T> ? smaller(larger(value, low), high)
                                                    : clamped(value, low, high));
    }
    return result;
  }
};

// Each element names two images and a matrix: 3 x 4, or 4 x 5 for four channels.
template <class T, int N>
struct TwistList {
  static constexpr OddSizes odd_sizes = any_size;
  const NppiColorTwistBatchCXR* elements;
  ImageList from, to;
  int count;
  float low, high;
  TwistRounding rounding;

  TwistList(Value<float> low, Value<float> high, const Pointer<NppiColorTwistBatchCXR>& list,
            Value<int> count)
      : elements(list.data),
        from(ImageList::sources(elements)),
        to(ImageList::destinations(elements)),
        count(batch_size(count)),
        // NaN is no limit. The back ends' own minima and maxima treat it differently.
        low(std::fmax(low.value, -INFINITY)),
        high(std::fmin(high.value, INFINITY)) {}

  PIXMILL_SHARED Frame<ClampedTwist<T, N>, T, T> frame(int i, NppiSize size) const {
    constexpr int columns = N == 4 ? 5 : 4;
    const NppiColorTwistBatchCXR& element = elements[i];
    const TwistMatrix<N> matrix(element.pTwist, columns, element.pTwist + columns - 1, columns);
    return {.from = {{from.view<const T>(i)}},
            .to = {{to.view<T>(i)}},
            .size = size,
            .chroma_size = size,
            .op = {rounding.lifted<T>(matrix), low, high}};
  }
};

}  // namespace pixmill
