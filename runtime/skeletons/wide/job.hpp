// Wide: resampling with a filter of any width, across and then down.
//
// Each pass adds up its weighted values in order, in float, and multiplies by the reciprocal of its
// weights' sum. The op offers count() pictures, whose results all have one size.
#pragma once

#include "core/op_job.hpp"
#include "skeletons/wide/filter.hpp"

namespace pixmill {

template <class Picture, int Channels>
concept WidePicture = requires(const Picture& picture, int at, Pixel<float, Channels> pixel) {
  // Of a column and of a row of the result. Neither end of the taps ever moves back.
  { picture.across(at) } -> std::same_as<WideTaps>;
  { picture.down(at) } -> std::same_as<WideTaps>;
  pixel = picture.fetch(at, at);
  picture.between_passes(pixel[0]);
  picture.store(at, at, pixel);
};

template <class Op>
concept WideOp = WidePicture<typename Op::Picture, Op::channels> &&
                 requires(const Op& op, void (*use)(const typename Op::Picture&)) {
                   op.size;
                   op.filter;
                   Op::keeps_flat;
                   op.count();
                   op.row_scale();  // source rows for each of the result's; a guess will do
                   op.with_picture(0, use);  // It may pass over a picture.
                 };

template <class Op>
using PassSumOf = PassSum<Op::channels, Op::keeps_flat>;

// An op may have calls with so few taps that each pixel fetches its own. Its picture then fills
// `narrow_rows` of a column at once.
template <class Op>
concept MayBeNarrow = requires(const Op& op, const typename Op::Picture& picture) {
  op.is_narrow;
  picture.fill_narrow(0, Op::narrow_rows);
};

template <class Op>
struct Wide : OpJob<Op> {
  static_assert(WideOp<Op>);
  using OpJob<Op>::OpJob;
};

}  // namespace pixmill
