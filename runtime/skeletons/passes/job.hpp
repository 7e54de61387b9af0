// Passes: a call that goes over its data several times, each pass seeing all that the last wrote.
//
// The op's constructor checks everything. Its `run(passes)` then calls these, on either back end:
//
//   pixels(pass)      pass(x, y) within pass.size. If it has read(x, y), then pass(x, y, that)
//   each(pass)        pass(i) below pass.count()
//   components(graph) joins touching pixels into the trees of a forest; see forest.hpp
//   scan(pass)        pass(i, the sum of value(j) for j < i); see Scan
//   tally(pass)       merges of(x, y) over the pixels of each key(x, y), and flushes the parts
//   totals(pass)      pass(group, the merged part(group, lane) of its lanes), in a fixed order
//   copy(to, from, n) between the host and the stream, for which it waits
//
// The first four also take a Batch. A pass may say is_idle() once an earlier one has left it no
// work.
#pragma once

#include "core/op_job.hpp"
#include "core/portable.hpp"

namespace pixmill {

template <class Op>
struct Passes : OpJob<Op> {
  using OpJob<Op>::OpJob;

  template <class... Sizes>
  static std::size_t scratch_bytes(const Sizes&... sizes) {
    return Op::scratch_bytes(sizes...);
  }
};

namespace passes {

// A pass for each frame. Frames lie in the stream's memory, so the host knows only the largest.
template <class Pass, class Frames>
struct Batch {
  Frames frames;

  int frame_count() const { return frames.frame_count(); }
  Pass largest() const { return {frames.largest()}; }
  PIXMILL_SHARED Pass frame(int i) const { return {frames.frame(i)}; }
};

template <class Pass, class Frames>
Batch<Pass, Frames> over(const Frames& frames) {
  return {frames};
}

template <class Pass>
struct Single {
  Pass pass;

  static int frame_count() { return 1; }
  Pass largest() const { return pass; }
  PIXMILL_SHARED const Pass& frame(int) const { return pass; }
};

template <class Pass>
auto as_batch(const Pass& pass) {
  if constexpr (requires { pass.frame(0); }) {
    return pass;
  } else {
    return Single<Pass>{pass};
  }
}

template <class Pass>
PIXMILL_SHARED bool is_idle(const Pass& pass) {
  if constexpr (requires { pass.is_idle(); }) {
    return pass.is_idle();
  } else {
    return false;
  }
}

template <class Pass>
concept ReadsFirst = requires(const Pass& pass) { pass.read(0, 0); };

// The items go in chunks, and the pass keeps a total for each chunk while it runs.
template <class Pass>
concept Scan = requires(const Pass& pass, int chunk, Index i, Npp32u sum) {
  pass.chunk_count() * pass.chunk_size() >= pass.count();
  sum = pass.value(i);
  pass.keep_total(chunk, sum);
  sum = pass.total(chunk);
  pass(i, sum);
  pass.finish(sum);
};

// The key of a pixel that no tally takes.
inline constexpr Npp32u no_key = ~0U;
// Tallies wait in this many slots before they are flushed.
inline constexpr int tally_slots = 256;
inline constexpr int lanes_in_total = 256;

// Cuts scratch into aligned arrays. Without any scratch it only measures them.
class ScratchArrays {
 public:
  PIXMILL_SHARED explicit ScratchArrays(void* scratch = nullptr)
      : first_(round_up(address_of(scratch), alignment)), next_(first_) {}

  template <class T>
  PIXMILL_SHARED T* take(Index count) {
    T* array = reinterpret_cast<T*>(next_);
    next_ += round_up(count * sizeof(T), alignment);
    return array;
  }

  Index bytes() const { return static_cast<Index>(next_ - first_ + alignment - 1); }

 private:
  static constexpr std::uintptr_t alignment = 16;

  std::uintptr_t first_, next_;
};

// Of a struct whose constructor takes its arrays.
template <class Arrays, class... Sizes>
Index scratch_bytes_of(Sizes... sizes) {
  ScratchArrays scratch;
  [[maybe_unused]] const Arrays arrays(scratch, sizes...);
  return scratch.bytes();
}

}  // namespace passes
}  // namespace pixmill
