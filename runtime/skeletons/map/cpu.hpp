// An op has one loop, over a run of one channel. The code that finds the runs is shared by all.
#pragma once

#include <array>
#include <span>
#include <vector>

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

// `op` is the job's own, or the one that reads its table.
template <class Given, class Out, class... In, class Op>
void map_rows(const MapOver<Given, Out, In...>& job, const Op& op) {
  const auto images = std::apply(
      [&](auto... source) { return std::array{MapImage(source)..., MapImage(job.destination)}; },
      job.sources);
  const bool are_alike =
      std::is_invocable_v<Op, In...> ? !job.layout.keeps_alpha() : job.layout.channels == 1;
  const Parting parting = are_alike          ? Parting::none
                          : Tabulated<Given> ? Parting::strides
                                             : Parting::arrays;
  map_rows({images, job.width, job.height, job.tail, job.layout, parting, &op,
            MapLoop<Tabulated<Given>, Op, Out, In...>::apply});
}

}  // namespace cpu

template <class Op, class... Types>
void run_on_cpu(const MapOver<Op, Types...>& job) {
  if constexpr (Tabulated<Op>) {
    std::vector<std::byte> table(job.op.table_bytes());
    job.op.with_table(table.data(), Alone{}, [&](const auto& op) { cpu::map_rows(job, op); });
  } else {
    cpu::map_rows(job, job.loaded_op());
  }
}

}  // namespace pixmill
