// A map as a stage of a fused kernel.
#pragma once

#include "core/recorder.hpp"
#include "skeletons/map/job.hpp"

namespace pixmill::fusion {

template <class Op, class Out, class... In>
struct MapStage {
  // The op's own table needs the kernel to itself, but bytes have few enough values for this one.
  static constexpr bool maps_bytes =
      sizeof...(In) == 1 && (std::same_as<In, Npp8u> && ...) && ElementTraits<Out>::channels == 1;
  static constexpr bool has_table = Tabulated<Op> && maps_bytes;

  Op op;

  // `Elements` are those of a pixel.
  template <int Pixels, int Elements, int Channels, int Computed, int IsUnscaled, class Block>
  PIXMILL_SHARED auto start(Block block) const {
    return [compute = prepare<Computed>(block, IsUnscaled != 0)](Place /*at*/, auto&... segments) {
      PIXMILL_UNROLLED
      for (int i = 0; i < Pixels * Elements; ++i) {
        if (i % Channels >= Computed) continue;
        put(nth<sizeof...(In)>(segments...), i,
            apply(compute, Channel{i % Channels}, i, std::index_sequence_for<In...>{},
                  segments...));
      }
    };
  }

 private:
  template <int Computed, class Block>
  PIXMILL_SHARED auto prepare([[maybe_unused]] Block block,
                              [[maybe_unused]] bool is_unscaled) const {
    Op loaded = op;
    if constexpr (requires { loaded.load(); }) loaded.load();
    if constexpr (requires { loaded.is_unscaled(); }) loaded.assume_unscaled(is_unscaled);
    if constexpr (has_table) {
      constexpr int values = 256;
      auto& table = block.template shared<Pixel<Out, Computed * values>>();
      PIXMILL_ROLLED
      for (int i = block.rank(); i < Computed * values; i += block.size())
        table[i] = apply_op(loaded, Channel{i / values}, static_cast<Npp8u>(i));
      block.sync();
      return [&table](Channel c, Npp8u value) { return table[c.index * values + value]; };
    } else {
      return loaded;
    }
  }

  template <class Compute, std::size_t... K, class... Segments>
  PIXMILL_SHARED static Out apply(const Compute& compute, Channel channel, [[maybe_unused]] int i,
                                  std::index_sequence<K...> /*inputs*/,
                                  [[maybe_unused]] const Segments&... segments) {
    return apply_op(compute, channel, take<In>(nth<K>(segments...), i)...);
  }

  template <class T, class From>
  PIXMILL_SHARED static T take(const From& segment, int i) {
    if constexpr (ElementTraits<T>::channels == 1) {
      return segment.template get<T>(i);
    } else {
      using Traits = ElementTraits<T>;
      return segment.template pixel<typename Traits::Scalar, Traits::channels>(i);
    }
  }

  template <class To>
  PIXMILL_SHARED static void put(To& segment, int i, Out value) {
    if constexpr (ElementTraits<Out>::channels == 1) {
      segment.set(i, value);
    } else {
      segment.set_pixel(i, value);
    }
  }
};

#ifndef __CUDACC__
template <class Op, class Out, class... In>
  requires fit_segments<typename ElementTraits<Out>::Scalar,
                        typename ElementTraits<In>::Scalar...> &&
           (!Tabulated<Op> || MapStage<Op, Out, In...>::has_table)
void describe(const MapOver<Op, Out, In...>& job, Recorder& recorder) {
  const NppiSize size = recorder.roi;
  if (size.width == 0) return recorder.decline("it works on signals");
  const auto elements = static_cast<int>(job.width / size.width);
  const auto plane = [&]<class T>(View<T> view) {
    using Traits = ElementTraits<std::remove_const_t<T>>;
    return Plane(view.template as<const typename Traits::Scalar>(), size,
                 elements * Traits::channels);
  };
  bool is_unscaled = false;
  if constexpr (requires { job.op.is_unscaled(); }) is_unscaled = job.op.is_unscaled();
  recorder.add_stage(MapStage<Op, Out, In...>{job.op}, size,
                     3 * elements * ElementTraits<Out>::channels,
                     {elements, job.layout.channels, job.layout.computed, is_unscaled});
  std::apply([&](auto... source) { (recorder.read(plane(source)), ...); }, job.sources);
  recorder.write(plane(job.destination),
                 job.layout.keeps_alpha() ? Writes::all_but_alpha : Writes::all);
}
#endif

}  // namespace pixmill::fusion
