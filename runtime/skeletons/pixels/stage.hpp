// A conversion of pixels as a stage of a fused kernel. Each plane has a segment of its own.
#pragma once

#include "core/recorder.hpp"
#include "skeletons/pixels/job.hpp"

namespace pixmill::fusion {

template <class Op, class From, class To>
struct PixelsStage {
  Op op;
  Alpha alpha;

  template <int Pixels, class Block>
  PIXMILL_SHARED auto start([[maybe_unused]] Block block) const {
    if constexpr (HasTables<Op>) {
      auto& tables = block.template shared<decltype(Op::tables)>();
      for (int i = block.rank(); i < static_cast<int>(sizeof tables / 4); i += block.size())
        reinterpret_cast<Npp32u*>(&tables)[i] = reinterpret_cast<const Npp32u*>(&op.tables)[i];
      block.sync();
      return running<Pixels>([this, &tables](Source pixel) { return op(pixel, tables); });
    } else {
      return running<Pixels>([this](Source pixel) { return op(pixel); });
    }
  }

 private:
  using Signature = SignatureOf<Op>;
  using In = typename From::Element;
  using Out = typename To::Element;
  using Source = Pixel<typename Signature::Input, Signature::inputs>;
  using Result = Pixel<typename Signature::Output, Signature::outputs>;

  template <int Pixels>
  struct Row {
    Source source[Pixels];
    Result result[Pixels];
  };

  template <int Pixels, class Convert>
  PIXMILL_SHARED auto running(Convert convert) const {
    return [this, convert, above = Row<Pixels>{}](Place at, auto&... planes) mutable {
      Row<Pixels> row;
      PIXMILL_UNROLLED
      for (int x = 0; x < Pixels; ++x) {
        each_constant<Signature::inputs>([&](auto c) {
          row.source[x][c] = widen_as_int<typename Signature::Input>(sample<c>(x, planes...));
        });
        row.result[x] = convert(row.source[x]);
      }
      each_constant<To::format.channels>(
          [&](auto c) { this->template put<c>(at, above, row, planes...); });
      above = row;
    };
  }

  template <int C, class... Planes>
  PIXMILL_SHARED static In sample(int x, const Planes&... planes) {
    constexpr Samples from = From::format.samples[C];
    return nth<from.plane>(planes...).template get<In>(from.element_at(x));
  }

  // Chroma that two rows share is stored with the second.
  template <int C, int Pixels, class... Planes>
  PIXMILL_SHARED void put(Place at, const Row<Pixels>& above, const Row<Pixels>& row,
                          Planes&... planes) const {
    constexpr Samples from = From::format.samples[C];
    constexpr Samples to = To::format.samples[C];
    auto& plane = nth<From::format.planes + to.plane>(planes...);
    if (to.down == 2 && at.y % 2 == 0) return;
    const auto of = [&](int y) -> auto& { return y + 1 < to.down ? above : row; };
    PIXMILL_UNROLLED
    for (int x = 0; x < Pixels; x += to.across) {
      Out value;
      if constexpr (to.across > 1) {
        value = subsample(
            op, from, to, C, x, 0, [&](int i, int j) { return of(j).source[i]; },
            [&](int i, int j) { return of(j).result[i][C]; });
      } else if constexpr (C < Signature::outputs) {
        value = row.result[x][C];
      } else if constexpr (From::format.channels < 4 || To::format.keeps_alpha) {
        value = alpha.as<Out>();
      } else {
        value = sample<C>(x, planes...);
      }
      plane.set(to.element_at(x), value);
    }
  }
};

#ifndef __CUDACC__
// Packed pairs are a plane of two channels.
template <class T>
Plane plane_of(const Format& format, int index, View<T> view, NppiSize size) {
  const Samples lead = format.lead(index);
  return {view, size, lead.stride, lead.across, lead.down};
}

template <class Stored>
inline constexpr bool is_fusable_format =
    fit_segments<typename Stored::Element> && !Stored::format.has_ten_bits &&
    Stored::format.across() <= 2;

template <class Op, class From, class To>
  requires is_fusable_format<From> && is_fusable_format<To>
void describe(const Pixels<Op, From, To>& job, Recorder& recorder) {
  constexpr const Format& from = From::format;
  constexpr const Format& to = To::format;
  const auto& frame = job.frame;
  const NppiSize size = frame.size;
  if (size.width != frame.chroma_size.width || size.height != frame.chroma_size.height ||
      size.width % greater(from.across(), to.across()) != 0 ||
      size.height % greater(from.down(), to.down()) != 0) {
    return recorder.decline("its ROI cuts a block of chroma");
  }
  using Signature = SignatureOf<Op>;
  recorder.add_stage(PixelsStage<Op, From, To>{frame.op, frame.alpha}, size,
                     2 * Signature::inputs + 4 * Signature::outputs, {});
  for (int p = 0; p < from.planes; ++p) recorder.read(plane_of(from, p, frame.from.plane[p], size));
  const bool keeps_alpha = to.keeps_alpha && Signature::outputs < 4 &&
                           (from.channels >= 4 || !frame.alpha.replaces_kept);
  for (int p = 0; p < to.planes; ++p) {
    recorder.write(plane_of(to, p, frame.to.plane[p], size),
                   keeps_alpha ? Writes::all_but_alpha : Writes::all);
  }
  if (from.has_packed_pairs() || to.across() > 1) recorder.need_pairs();
}
#endif

}  // namespace pixmill::fusion
