#include "skeletons/resize/area_sums.hpp"

namespace pixmill::cpu {

AreaSums::AreaSums(const ResizeAxis& axis, int channels) : channels_(channels) {
  for (int x = 0; x < axis.count; ++x) {
    const Footprint columns(axis, x);
    footprints_.push_back({columns.begin, columns.end});
    covered_ = {lesser(covered_.begin, columns.begin), greater(covered_.end, columns.end)};
    for (int i = columns.begin; i < columns.end; ++i) shares_.push_back(columns.share_of(i));
    widths.insert(widths.end(), channels, axis.scale - columns.overhang());
  }
  covered_.end = greater(covered_.end, covered_.begin);
  // The last pixel's four lanes need elements to spare.
  row_.resize((covered_.end - covered_.begin) * channels_ + 2);
  sums.resize(widths.size() + 2);
  lasts.resize(sums.size());
  running_.resize(footprints_.size() * (channels == 1 ? 1 : 4));
}

template <int Lanes>
void AreaSums::add_pixels(float share, Ahead ahead) {
  const float* shares = shares_.data();
  const float* const row = row_.data() - covered_.begin * channels_;
  float* __restrict running = running_.data();
  for (const Span columns : footprints_) {
    float sum[Lanes];
    for (int c = 0; c < Lanes; ++c) sum[c] = running[c];
    for (Index i = columns.begin; i < columns.end; ++i) {
      const float weight = *shares++ * share;
#pragma omp simd
      for (int c = 0; c < Lanes; ++c) sum[c] = std::fma(weight, row[i * channels_ + c], sum[c]);
    }
    for (int c = 0; c < Lanes; ++c) *running++ = sum[c];
    ahead.step();
  }
}

void AreaSums::add_row(float share, Ahead ahead) {
  vectorised(1, [=, this](int /*begin*/, int /*end*/) {
    channels_ == 1 ? add_pixels<1>(share, ahead) : add_pixels<4>(share, ahead);
  });
}

void AreaSums::finish() {
  const auto move = [&]<int Lanes>(std::integral_constant<int, Lanes>) {
    for (Index x = 0; x < std::ssize(footprints_); ++x) {
      std::memcpy(&sums[x * channels_], &running_[x * Lanes], sizeof(float) * Lanes);
      if (const auto [begin, end] = footprints_[x]; begin < end) {
        std::memcpy(&lasts[x * channels_], &row_[(end - 1 - covered_.begin) * channels_],
                    sizeof(float) * Lanes);
      }
    }
  };
  channels_ == 1 ? move(std::integral_constant<int, 1>{}) : move(std::integral_constant<int, 4>{});
  std::ranges::fill(running_, 0);
}

}  // namespace pixmill::cpu
