// Pixels: each pixel of the destination from the same pixel of the source, in any two formats.
//
// The op is `Pixel<Out, M> operator()(Pixel<In, N>) const`, built from the call's other arguments.
// In is the source's element or float, and the op sees subsampled chroma repeated over its block.
// An op that writes subsampled chroma names a `chroma` rule. A fourth channel that the op does not
// compute is kept (AC4), else copied from a source that has one, else filled.
// An op's member `tables`, if it has one, is read at scattered places. The op then takes it as a
// second argument, so that the GPU can give it a copy in fast memory.
#pragma once

#include "core/formats.hpp"
#include "core/operands.hpp"
#include "skeletons/pixels/odd_sizes.hpp"

namespace pixmill {

// How a block of pixels comes by its one Cb and Cr. The last two need blocks two pixels wide.
// A level is a result before it is rounded, which the op offers by level() and rounds by sample().
enum class Chroma { first_pixel, mean_of_results, mean_of_sources, mean_of_upper_levels };

// The value of a filled fourth channel.
struct Alpha {
  Npp32u value = ~0U;
  bool replaces_kept = false;

  // Only integers and halves, by their bits, are ever filled.
  template <class T>
  PIXMILL_SHARED T as() const {
    if constexpr (std::is_integral_v<T>) {
      return static_cast<T>(value);
    } else if constexpr (std::is_same_v<T, Npp16f>) {
      return {static_cast<short>(value)};
    } else {
      return {};
    }
  }
};

inline constexpr Alpha zero_alpha{0};

template <class Out, int M, class In, int N>
struct PixelSignature {
  using Input = In;
  using Output = Out;
  static constexpr int inputs = N;
  static constexpr int outputs = M;
};

template <class Op, class Out, int M, class In, int N>
PixelSignature<Out, M, In, N> pixel_signature(Pixel<Out, M> (Op::*)(Pixel<In, N>) const);

template <class Op, class Out, int M, class In, int N, class Tables>
PixelSignature<Out, M, In, N> pixel_signature(Pixel<Out, M> (Op::*)(Pixel<In, N>, Tables) const);

template <class Op>
concept HasTables = requires(Op op) { op.tables; };

// nvcc 12.4 mistakes an alias of a bare decltype for an earlier one.
template <class Op>
struct FoundSignature {
  using Type = decltype(pixel_signature(&Op::operator()));
};

template <class Op>
using SignatureOf = typename FoundSignature<Op>::Type;

template <class T>
struct PlaneViews {
  View<T> plane[most_planes];
};

// A taller image needs the grid's z for its rows.
inline constexpr int most_rows_in_frame = 65534;

// One image's worth of work.
template <class Op, class From, class To>
struct Frame {
  PlaneViews<const From> from{};
  PlaneViews<To> to{};
  NppiSize size{};
  NppiSize chroma_size{};
  Alpha alpha{};
  Op op;

  // Makes one image of a launch's frames, if they lie end to end and no chroma is subsampled.
  [[gnu::noinline]] bool stack_frames(const Format& source, const Format& destination) {
    frames::Stack stack(size.height);
    for (int p = 0; p < source.planes; ++p)
      stack.consider(from.plane[p], source.elements(p, size.width) * sizeof(From));
    for (int p = 0; p < destination.planes; ++p)
      stack.consider(to.plane[p], destination.elements(p, size.width) * sizeof(To));
    if (source.across() > 1 || destination.across() > 1 || !stack.holds()) return false;
    for (int p = 0; p < source.planes; ++p) stack.apply(from.plane[p]);
    for (int p = 0; p < destination.planes; ++p) stack.apply(to.plane[p]);
    chroma_size = size = {size.width * stack.rows_in_row(), stack.height()};
    return true;
  }
};

// Channel c of the block of `to` whose first pixel is (x, y). The callables give a pixel of the
// source and channel c of the op's result for it.
template <class Op, class Source, class Result>
PIXMILL_SHARED auto subsample(const Op& op, Samples from, Samples to, int c, int x, int y,
                              Source source, Result result) {
  using Signature = SignatureOf<Op>;
  const int count = to.across * to.down;
  if constexpr (Op::chroma == Chroma::first_pixel) {
    // Between 4:1:1 and 4:2:0, the two samples of a 4 x 2 block both survive.
    const int right = from.down == 2 && to.across == 4 ? y % 2 * 2 : 0;
    const int below = from.across == 4 && to.down == 2 ? x / 2 % 2 : 0;
    return result(x + right, y + below);
  } else if constexpr (Op::chroma == Chroma::mean_of_results) {
    unsigned sum = 0;
    for (int j = 0; j < to.down; ++j) {
      for (int i = 0; i < to.across; ++i) sum += result(x + i, y + j);
    }
    return static_cast<typename Signature::Output>(sum >> count / 2);  // The count is 2 or 4.
  } else if constexpr (Op::chroma == Chroma::mean_of_upper_levels) {
    return op.sample((op.level(source(x, y), c) + op.level(source(x + 1, y), c)) * 0.5F);
  } else {
    auto mean = source(x, y);
    for (int k = 0; k < Signature::inputs; ++k) {
      mean[k] += source(x + 1, y)[k];
      if (to.down == 2) mean[k] += source(x, y + 1)[k] + source(x + 1, y + 1)[k];
      mean[k] *= count == 2 ? 0.5F : 0.25F;
    }
    return op(mean)[c];
  }
}

// The planes of one side of a call, whichever parameters they came in.
class PlaneList {
 public:
  template <class T>
  void add(const Image<T>& image) {
    planes_[count_++] = {image.name, image.data,      image.step_name,
                         image.step, image.row_use(), alignof(T)};
  }

  template <class T>
  void add(const Planes<T>& planes) {
    // No format has more planes, but GCC cannot tell, and would warn.
    for (int p = 0; p < planes.layout.channels && count_ < most_planes; ++p) add(planes.plane(p));
  }

  template <class T>
  PlaneViews<T> views(const Format& format, const FittedRoi& roi) const {
    check(format, roi, sizeof(T));
    PlaneViews<T> result{};
    for (int p = 0; p < format.planes; ++p) {
      result.plane[p] = {static_cast<T*>(const_cast<void*>(planes_[p].data)), planes_[p].step,
                         frame_stride(p, format, roi, sizeof(T))};
    }
    return result;
  }

 private:
  struct Plane {
    const char* name;
    const void* data;
    const char* step_name;
    int step;
    RowUse rows;
    std::size_t alignment;  // of the parameter's type, which may be narrower than a sample
  };

  void check(const Format& format, const FittedRoi& roi, int element_bytes) const;
  int frame_stride(int plane, const Format& format, const FittedRoi& roi, int element_bytes) const;

  Plane planes_[most_planes]{};
  int count_ = 0;
};

// What a call's operands say to the skeleton rather than to the op.
struct PixelOperands {
  PlaneList from;
  PlaneList to;
  OddSizes odd_sizes;
  Alpha alpha;

  template <template <class> class Kind, class T>
    requires requires(PlaneList list, Kind<T> image) { list.add(image); }
  void take(const Kind<T>& image) {
    (std::is_const_v<T> ? from : to).add(image);
  }
  void take(const Value<OddSizes>& rule) { odd_sizes = rule.value; }
  void take(const Value<Alpha>& given) { alpha = given.value; }
  void take(const Value<Npp8u>& given) { alpha = {given.value}; }
  void take(const Value<Npp16u>& given) { alpha = {given.value}; }
};

// Hands `sorted` the operands that it takes, and builds the op from those that remain.
template <class Op, class... Kept>
struct OpBuilder {
  static Op build(PixelOperands& /*sorted*/, const Kept&... kept) { return Op(kept...); }

  template <class Next, class... Rest>
  static Op build(PixelOperands& sorted, const Kept&... kept, const Next& next,
                  const Rest&... rest) {
    if constexpr (requires { sorted.take(next); }) {
      sorted.take(next);
      return build(sorted, kept..., rest...);
    } else {
      return OpBuilder<Op, Kept..., Next>::build(sorted, kept..., next, rest...);
    }
  }
};

// Apart from Pixels, so that one body of code serves all of an op's formats.
template <class Op, class From, class To>
struct CheckedFrame {
  Frame<Op, From, To> frame;
  FittedRoi roi;

  template <class... Operands>
  [[gnu::noinline]] CheckedFrame(PixelOperands&& sorted, const Format& from, const Format& to,
                                 const Roi& given, const Operands&... operands)
      : frame{.op = OpBuilder<Op>::build(sorted, operands...)},
        roi(given, sorted.odd_sizes, from, to) {
    frame.from = sorted.from.views<const From>(from, roi);
    frame.to = sorted.to.views<To>(to, roi);
    frame.size = roi.size();
    frame.chroma_size = roi.chroma_size();
    frame.alpha = sorted.alpha;
    if constexpr (requires { frame.op.alpha; }) frame.alpha = frame.op.alpha;
  }

  void warn() const { roi.warn(); }
  bool takes_frames() const { return frame.size.height <= most_rows_in_frame; }
};

template <class Op>
concept PixelsOp = requires { pixel_signature(&Op::operator()); };

template <class Op, class From, class To>
struct Pixels : CheckedFrame<Op, typename From::Element, typename To::Element> {
  static_assert(PixelsOp<Op>);
  template <class... Operands>
  explicit Pixels(const Operands&... operands)
      : Pixels::CheckedFrame({}, From::format, To::format, operands...) {}
};

}  // namespace pixmill
