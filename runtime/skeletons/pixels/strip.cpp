#include "skeletons/pixels/strip.hpp"

#include <algorithm>
#include <cstring>
#include <span>

#include "cpu/channel_arrays.hpp"
#include "cpu/parallel.hpp"
#include "cpu/runs.hpp"

namespace pixmill::cpu {
namespace {

using Side = Conversion::Side;

// One row at a time reads and writes memory in its own order, but chroma may be made of two.
constexpr int most_rows = 2;
int rows_for(const Conversion& job) { return job.to.format.across() > 1 ? most_rows : 1; }

// One channel of one side: where the strip lies in its plane, and the array for its samples.
struct Track {
  Samples samples;
  View<std::byte> plane;
  int sample_bytes;
  int bytes_in_four;  // of the plane, for four pixels
  bool has_ten_bits;
  bool is_plain;    // Its row is already an array.
  bool is_cut_off;  // It is the second chroma sample of a packed pair, which half a pair lacks.
  std::byte* array;
  std::byte* pixels[most_rows];

  Track() = default;
  Track(const Side& side, int channel, std::byte* array)
      : samples(side.format.samples[channel]),
        plane(side.planes[samples.plane]),
        sample_bytes(side.sample_bytes),
        bytes_in_four(side.format.stored(4 / samples.across * samples.stride) *
                      (side.format.has_ten_bits ? 1 : sample_bytes)),
        has_ten_bits(side.format.has_ten_bits),
        is_plain(samples.stride == 1 && samples.across == 1),
        is_cut_off(side.format.has_packed_pairs() && samples.first >= 2),
        array(array),
        pixels{} {}

  Index bytes_in(int count) const { return Index{count / 4} * bytes_in_four; }
  std::byte* values(int y) const { return array + y * strip_width * sample_bytes; }
  std::byte* first_sample(int y) const { return pixels[y] + samples.first * sample_bytes; }

  // It arrives while this strip is converted.
  void prefetch_next(int y, int width) const {
    prefetch_bytes(pixels[y] + bytes_in(width), bytes_in(width));
  }

  void read(NppiSize size) const {
    const int count = is_cut_off ? size.width - size.width % 2 : size.width;
    for (int y = 0; y < size.height; ++y) {
      if (samples.first == 0) prefetch_next(y, size.width);  // once for all the plane's channels
      has_ten_bits ? spread_ten_bits(pixels[y], samples, values(y), count)
                   : spread(first_sample(y), samples, values(y), count, sample_bytes);
    }
  }

  void write(const std::byte* from, NppiSize size) const {
    const int count = is_cut_off ? size.width / 2 : divide_up(size.width, samples.across);
    for (int y = 0; y < size.height; y += samples.down) {
      if (samples.first == 0) prefetch_next(y, size.width);
      const std::byte* row = from + y * strip_width * sample_bytes;
      has_ten_bits ? interleave_ten_bits(row, pixels[y], samples, count)
                   : interleave(row, first_sample(y), samples.stride, count, sample_bytes);
    }
  }
};

using Tracks = std::span<Track>;

// Whether they lie in one plane of whole pixels, with 3 or 4 elements.
bool are_packed(Tracks tracks, const Format& format) {
  return format.across() == 1 && std::ranges::all_of(tracks, [](const Track& track) {
           return track.samples.plane == 0 && track.samples.stride >= 3;
         });
}

class Strip {
 public:
  explicit Strip(const Conversion& job)
      : job_(job),
        rows_(rows_for(job)),
        full_width_(job.from.sample_bytes + job.to.sample_bytes <= 2 ? strip_width
                                                                     : strip_width / 2),
        completes_pairs_(completes_pairs(job.from.format, job.to.format)) {
    // No power of two, or the arrays would share sets of the cache.
    const Index pitch = ((rows_ - 1) * strip_width + full_width_ + vector_bytes) *
                        greater(job.from.sample_bytes, job.to.sample_bytes);
    memory_.resize(pitch * (job.from.channels + job.to.channels + 1));
    spare_ = memory_.data();
    Track* next = storage_;
    const auto add = [&](const Side& side, int first, int count, bool has_own_array) {
      for (int c = first; c < first + count; ++c, ++next)
        *next = {side, c, has_own_array ? spare_ + (next - storage_ + 1) * pitch : spare_};
      return Tracks(next - count, count);
    };
    from_ = add(job.from, 0, job.from.channels, true);
    to_ = add(job.to, 0, job.to.channels, true);
    const int alpha = job.to.channels;
    from_alpha_ = add(job.from, alpha, job.writes_alpha && job.from.format.channels > alpha, false);
    to_alpha_ = add(job.to, alpha, job.writes_alpha, false);
    all_ = {storage_, next};
    unpacks_ = are_packed(from_, job.from.format);
    packs_ = are_packed(to_, job.to.format) && to_[0].samples.stride == job.to.channels;
    needs_arrays_ =
        job.writes_early || job.writes_alpha || !std::ranges::all_of(all_, &Track::is_plain);
  }

  void convert_rows(int top) {
    size_.height = lesser(rows_, job_.size.height - top);
    chroma_size_.height = lesser(rows_, job_.chroma_size.height - top);
    for (Track& track : all_) {
      for (int y = 0; y < size_.height; ++y)
        track.pixels[y] = track.plane.row((top + y) >> (track.samples.down - 1));
    }
    for (int left = convert_without_arrays(); left < job_.size.width; left += size_.width) {
      const int rest = job_.size.width - left;
      const bool takes_row = !needs_arrays_ && rest >= vector_bytes;
      size_.width = takes_row ? rest - rest % vector_bytes : lesser(full_width_, rest);
      chroma_size_.width = lesser(size_.width, job_.chroma_size.width - left);
      convert_strip();
      move_right(size_.width);
    }
  }

 private:
  void move_right(int count) {
    for (Track& track : all_) {
      for (int y = 0; y < size_.height; ++y) track.pixels[y] += track.bytes_in(count);
    }
  }

  // Gives the number of pixels that it has done.
  int convert_without_arrays() {
    if (job_.convert_row == nullptr || chroma_size_.height < 1) return 0;
    const int count = lesser(job_.size.width, job_.chroma_size.width) / vector_bytes * vector_bytes;
    job_.convert_row(job_.op, {{from_[0].pixels[0], from_[1].pixels[0]}, to_[0].pixels[0]}, count);
    move_right(count);
    return count;
  }

  void convert_strip() {
    read_all();
    if (completes_pairs_ && size_.width % 2 == 1) complete_last_pair();
    for (std::size_t c = 0; c < to_.size(); ++c)
      arrays_.out[c] = job_.writes_early ? to_[c].array : array_for(to_[c]);
    for (int y = 0; y < size_.height; ++y)
      job_.compute(job_.op, arrays_, y * strip_width, size_.width);
    packs_ ? pack_all() : write_each();
    if (job_.writes_alpha) write_alpha();
  }

  // How much of the strip has samples of this kind.
  NppiSize extent(const Track& track) const {
    return track.samples.across > 1 ? chroma_size_ : size_;
  }

  // The op's loops run in whole vectors, so an image's row serves only if it ends with one.
  std::byte* array_for(const Track& track) const {
    if (!track.is_plain || rows_ > 1 || size_.width % vector_bytes != 0) return track.array;
    if (needs_arrays_) track.prefetch_next(0, size_.width);
    return track.pixels[0];
  }

  void read_all() {
    for (std::size_t c = 0; c < from_.size(); ++c) {
      arrays_.in[c] = array_for(from_[c]);
      if (!unpacks_ && arrays_.in[c] == from_[c].array) from_[c].read(extent(from_[c]));
    }
    for (int y = 0; unpacks_ && y < size_.height; ++y) {
      const Track& lead = from_[0];
      lead.prefetch_next(y, size_.width);
      unpack(lead.pixels[y], lead.samples.stride, by_element(from_, y), size_.width,
             lead.sample_bytes);
    }
  }

  // The array for each element of a packed pixel.
  Channels by_element(Tracks tracks, int y) const {
    Channels values{spare_, spare_, spare_, spare_};
    for (const Track& track : tracks) values[track.samples.first] = track.values(y);
    return values;
  }

  void complete_last_pair() {
    for (const Track& track : from_) {
      const Index bytes = track.sample_bytes;
      for (int y = 0; y < size_.height; ++y) {
        std::byte* const last = track.values(y) + (size_.width - 1) * bytes;
        if (track.is_cut_off)
          std::memcpy(last, track.first_sample(y) + 2 * (size_.width - 3) * bytes, bytes);
        std::memcpy(last + bytes, last, bytes);
      }
    }
  }

  void pack_all() {
    const Track& lead = to_[0];
    for (int y = 0; y < size_.height; ++y) {
      lead.prefetch_next(y, size_.width);
      pack(by_element(to_, y), lead.pixels[y], lead.samples.stride, size_.width, lead.sample_bytes);
    }
  }

  void write_each() {
    for (int c = 0; c < job_.to.channels; ++c) {
      const Track& track = to_[c];
      if (track.samples.across == 1) {
        if (arrays_.out[c] == track.array) track.write(track.array, size_);
      } else if (job_.subsample != nullptr) {
        const ChromaBlocks blocks{c, job_.from.format.samples[c], track.samples, chroma_size_};
        job_.subsample(job_.op, arrays_, blocks, spare_);
        track.write(spare_, chroma_size_);
      }
    }
  }

  void write_alpha() {
    const int count = (rows_ - 1) * strip_width + size_.width;
    if (from_alpha_.empty()) {
      fill(spare_, job_.alpha, count, job_.to.sample_bytes);
      return to_alpha_[0].write(spare_, size_);
    }
    from_alpha_[0].read(size_);
    if (job_.convert_alpha == nullptr) return to_alpha_[0].write(spare_, size_);
    // The first channel has been written, so its array is free.
    job_.convert_alpha(spare_, to_[0].array, count);
    to_alpha_[0].write(to_[0].array, size_);
  }

  const Conversion& job_;
  int rows_, full_width_;
  bool completes_pairs_, unpacks_, packs_, needs_arrays_;
  Run<std::byte> memory_;
  std::byte* spare_;
  Track storage_[most_inputs + most_outputs + 2];
  Tracks from_, to_, from_alpha_, to_alpha_, all_;
  NppiSize size_{}, chroma_size_{};
  StripArrays arrays_{};
};

void shuffle_rows(const Conversion& job, int begin, int end) {
  for (int y = begin; y < end; ++y)
    (*job.shuffle)(job.from.planes[0].row(y), job.to.planes[0].row(y), job.size.width);
}

}  // namespace

void convert(const Conversion& conversion) {
  const int rows = rows_for(conversion);
  const Index cost = Index{conversion.size.width} * rows *
                     (conversion.from.format.channels + conversion.to.format.channels);
  const auto convert_range = [&](int begin, int end) {
    if (conversion.shuffle != nullptr) return shuffle_rows(conversion, begin, end);
    Strip strip(conversion);
    for (int i = begin; i < end; ++i) strip.convert_rows(i * rows);
  };
  for_plain_ranges(divide_up(conversion.size.height, rows), cost, convert_range,
                   Ranges::several_each);
}

}  // namespace pixmill::cpu
