#include "cpu/shuffle.hpp"

#include "cpu/prefetch.hpp"

namespace pixmill::cpu {

PixelShuffle::PixelShuffle(int from_bytes, int to_bytes, const Bytes& sources, const Bytes& filling)
    : from_bytes_(from_bytes),
      to_bytes_(to_bytes),
      group_(byte_lanes / greater(from_bytes, to_bytes)) {
  for (int pixel = 0, lane = 0; pixel < group_; ++pixel) {
    for (int i = 0; i < to_bytes; ++i, ++lane) {
      const bool is_filled = sources[i] == filled;
      sources_[lane] = is_filled ? 0 : pixel * from_bytes + sources[i];
      kept_[lane] = is_filled ? 0 : 255;
      filling_[lane] = is_filled ? filling[i] : 0;
    }
  }
}

// It reads a vector from the group after the last, and writes one from the last.
void PixelShuffle::move_groups(const Npp8u* from, Npp8u* to, Index groups) const {
  const auto move = [=, this](int /*begin*/, int /*end*/) {
    const ByteLanes sources = load_lanes(sources_.data());
    const ByteLanes kept = load_lanes(kept_.data()), filling = load_lanes(filling_.data());
    const Index from_step = Index{group_} * from_bytes_, to_step = Index{group_} * to_bytes_;
    // In place, a store spoils the start of the next group, so that is loaded first.
    ByteLanes next = load_lanes(from);
    for (Index i = 0; i < groups; ++i) {
      const ByteLanes moved = (picked(next, sources) & kept) | filling;
      next = load_lanes(from + (i + 1) * from_step);
      store_lanes(to + i * to_step, moved);
      prefetch_beyond(from + i * from_step);
      prefetch_beyond(to + i * to_step);
    }
  };
  widest_range<decltype(move)>()(&move, 0, 1);
}

void PixelShuffle::operator()(const void* from, void* to, Index count) const {
  // The end goes through copies, so that no vector passes the end of a row.
  const int spare = divide_up(byte_lanes, lesser(from_bytes_, to_bytes_));
  const Index groups = greater<Index>(count - spare, 0) / group_;
  const Index done = groups * group_;
  constexpr int room = (byte_lanes + 3) * byte_lanes;
  Npp8u last_sources[room], last_results[room];
  const auto* in = static_cast<const Npp8u*>(from);
  auto* out = static_cast<Npp8u*>(to);
  __builtin_prefetch(in + (count + done) * from_bytes_);  // Most often the next row's end.
  std::memcpy(last_sources, in + done * from_bytes_, (count - done) * from_bytes_);
  std::memset(last_sources + (count - done) * from_bytes_, 0, Index{2} * byte_lanes);
  if (groups > 0) move_groups(in, out, groups);
  move_groups(last_sources, last_results, divide_up<Index>(count - done, group_));
  std::memcpy(out + done * to_bytes_, last_results, (count - done) * to_bytes_);
}

void reverse_pixels(const void* from, void* to, Index count, int pixel_bytes) {
  const auto reverse = [=](int /*begin*/, int /*end*/) {
    const Index bytes = count * pixel_bytes;
    const auto* end = static_cast<const Npp8u*>(from) + bytes;
    auto* out = static_cast<Npp8u*>(to);
    const int step = byte_lanes / pixel_bytes * pixel_bytes;
    ByteLanes sources{};
    for (int i = 0; i < step; ++i)
      sources[i] = byte_lanes - (i / pixel_bytes + 1) * pixel_bytes + i % pixel_bytes;
    Index done = 0;
    for (; step > 0 && bytes - done >= byte_lanes; done += step) {
      store_lanes(out + done, picked(load_lanes(end - done - byte_lanes), sources));
      __builtin_prefetch(end + done);  // Most often the next row.
      prefetch_beyond(out + done);
    }
    for (; done < bytes; done += pixel_bytes)
      std::memcpy(out + done, end - done - pixel_bytes, pixel_bytes);
  };
  widest_range<decltype(reverse)>()(&reverse, 0, 1);
}

}  // namespace pixmill::cpu
