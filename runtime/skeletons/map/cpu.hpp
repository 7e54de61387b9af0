// An op has one loop, over a run of one channel. The code that finds the runs is shared by all.
#pragma once

#include <array>
#include <numeric>
#include <span>
#include <vector>

#include "core/rounding.hpp"
#include "cpu/thread_count.hpp"
#include "cpu/vectors.hpp"
#include "skeletons/map/job.hpp"

namespace pixmill {
namespace cpu {

struct MapImage {
  View<const std::byte> view;
  int element_bytes;

  template <class T>
  explicit MapImage(View<T> typed)
      : view(typed.template as<const std::byte>()), element_bytes(sizeof(T)) {}
};

// The same run of each source, and then of the destination.
struct MapRuns {
  void* const* firsts;
  Channel channel;
  Index count;
  Index stride = 1;
};

// How an op is given the channels of a row.
enum class Parting {
  none,     // It treats them all alike.
  arrays,   // Each is copied to or from an array, so that its loop vectorises.
  strides,  // Each stays where it lies, since a loop that looks up a table gains nothing by that.
};

// A job without its types.
struct MapWork {
  std::span<const MapImage> images;  // in the order of the runs
  Index width;
  int height, tail;
  Layout layout;
  Parting parting;
  const void* op;
  void (*apply)(const void* op, const MapRuns&);
};

void map_rows(const MapWork& work);

template <bool IsStrided, class Op, class Out, class... In>
class MapLoop {
 public:
  static void apply(const void* op, const MapRuns& runs) {
    const auto loop = [op, &runs](int /*begin*/, int /*end*/) {
      over(*static_cast<const Op*>(op), runs, std::index_sequence_for<In...>{});
    };
    widest_range<decltype(loop)>()(&loop, 0, 1);
  }

 private:
  // By value: a store through `out` could otherwise alias the op and stop vectorising.
  template <std::size_t... I>
  static void over(Op op, MapRuns runs, std::index_sequence<I...> /*sources*/) {
    auto* out = static_cast<Out*>(runs.firsts[sizeof...(In)]);
    [[maybe_unused]] const std::tuple in{static_cast<const In*>(runs.firsts[I])...};
    const Index stride = IsStrided ? runs.stride : 1;
    for (Index x = 0; x < runs.count * stride; x += stride)
      out[x] = apply_op(op, runs.channel, std::get<I>(in)[x]...);
  }
};

// `op` is the job's own or, if it `LooksUp`, one that reads a table.
template <bool LooksUp, class Given, class Out, class... In, class Op>
void map_rows(const MapOver<Given, Out, In...>& job, const Op& op) {
  const auto images = std::apply(
      [&](auto... source) { return std::array{MapImage(source)..., MapImage(job.destination)}; },
      job.sources);
  const bool are_alike =
      std::is_invocable_v<Op, In...> ? !job.layout.keeps_alpha() : job.layout.channels == 1;
  const Parting parting = are_alike ? Parting::none : LooksUp ? Parting::strides : Parting::arrays;
  map_rows({images, job.width, job.height, job.tail, job.layout, parting, &op,
            MapLoop<LooksUp, Op, Out, In...>::apply});
}

// An op's result for each value of each channel.
template <class In, class Out>
struct EveryResult {
  static constexpr Index values = Index{1} << 8 * sizeof(In);
  const Out* table;

  Out operator()(Channel c, In value) const { return table[c.index * values + value - lowest<In>]; }
};

// Returns false, having done nothing, unless the image is large enough to repay the table.
template <class Given, class Out, class In, class Op>
bool map_through_every_value(const MapOver<Given, Out, In>& job, const Op& op) {
  constexpr Index values = EveryResult<In, Out>::values;
  if (job.width * job.height < 2 * thread_count() * values * job.layout.channels) return false;
  std::vector<In> every_value(values);
  std::iota(every_value.begin(), every_value.end(), lowest<In>);
  std::vector<Out> table(values * job.layout.computed);
  for (int c = 0; c < job.layout.computed; ++c) {
    void* const firsts[]{every_value.data(), &table[c * values]};
    MapLoop<Tabulated<Given>, Op, Out, In>::apply(&op, {firsts, {c}, values});
  }
  map_rows<true>(job, EveryResult<In, Out>{table.data()});
  return true;
}

template <class Given, class Out, class... In, class Op>
void map(const MapOver<Given, Out, In...>& job, const Op& op) {
  if constexpr (IsCostly<Given> && ((std::integral<In> && sizeof(In) <= 2) && ...)) {
    if (map_through_every_value(job, op)) return;
  }
  map_rows<Tabulated<Given>>(job, op);
}

}  // namespace cpu

template <class Op, class... Types>
void run_on_cpu(const MapOver<Op, Types...>& job) {
  if constexpr (Tabulated<Op>) {
    std::vector<std::byte> table(job.op.table_bytes());
    job.op.with_table(table.data(), Alone{}, [&](const auto& op) { cpu::map(job, op); });
  } else {
    cpu::map(job, job.loaded_op());
  }
}

}  // namespace pixmill
