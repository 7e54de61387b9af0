#include "skeletons/reduce/sweep.hpp"

namespace pixmill::reduction {
namespace {

// About one part for each multiprocessor of a large GPU. It cannot follow the device, because it
// decides the order of the sums.
constexpr int wave = 128;
constexpr int most_parts = 2 * wave;
// Up to here, one part is done sooner than a second kernel could merge several.
constexpr int chunks_for_one_part = 2 * lanes;

// Scratch may be no larger than NPP's, which has some for each row of an image, or for each block
// of a signal. Where it is short, there are fewer parts.
constexpr Index bytes_per_row = 12;
constexpr Index block_length = 256;
constexpr Index most_blocks = 1056;

int parts_for(Index chunks, Index room) {
  if (chunks <= chunks_for_one_part) return 1;
  // Parts beyond whole waves would leave most multiprocessors waiting for a few.
  const Index usable = room > wave ? room / wave * wave : room;
  return static_cast<int>(
      clamped<Index>(divide_up<Index>(chunks, lanes), 1, clamped<Index>(usable, 1, most_parts)));
}

}  // namespace

Request::Request() = default;

void Request::take(const Roi& roi) {
  extent_name = roi.name;
  width = roi.size.width;
  height = roi.size.height;
}

void Request::take(const Length& length) {
  extent_name = length.name;
  width = static_cast<Index>(length.count);
  is_signal = true;
}

void Request::take(const Value<int>& number) {
  if (is_signal) {
    results.scaling = Scaling(number);
  } else if (number.value >= 1 && number.value <= layout.channels) {
    channel_of_interest = number.value;
  } else {
    fail(NPP_COI_ERROR, "%s = %d is not from 1 to %d", number.name, number.value, layout.channels);
  }
}

void Request::take(const Value<NppsZCType>& type) {
  const int code = type.value;
  if (code < nppZCR || code > nppZCC) {
    fail(NPP_ZC_MODE_NOT_SUPPORTED_ERROR, "%s = %d is no NppsZCType", type.name, code);
  }
  crossing = type.value;
}

void Request::take_image(const Image<const Npp8u>& image, int bytes, std::size_t alignment) {
  if (!is_signal)
    require_step(image.step_name, image.step, width * image.layout.channels * bytes, alignment,
                 image.row_use());
  require_aligned(image.name, image.data, alignment);
  if (image_count == 0) {
    layout = image.layout;
    element_bytes = bytes;
  }
  images[image_count++] = {
      image.data, image.step,
      frames::view_stride(image.name, image.data, width * image.layout.channels * bytes)};
}

void Request::take_result(const char* name, void* pointer, int bytes, bool is_whole,
                          bool is_complex) {
  if (results.count == 0) {
    results.bytes = bytes;
    results.are_whole = is_whole;
    results.are_complex = is_complex;
  }
  results.strides[results.count] = frames::pointer_stride(name, pointer, 1);
  results.pointers[results.count++] = pointer;
}

std::size_t scratch_bytes(NppiSize roi, int state_bytes) {
  const Index for_row = lesser<Index>(bytes_per_row, state_bytes * 3 / 2);
  // One more state leaves room to align the others.
  const Index enough = Index{most_parts * slots + (state_bytes > 2 ? 1 : 0)} * state_bytes;
  return clamped<Index>(for_row * roi.height, 1, enough);
}

std::size_t scratch_bytes(std::size_t length, int state_bytes, int most_for_block) {
  const Index blocks = lesser(divide_up(static_cast<Index>(length), block_length), most_blocks);
  return blocks * clamped<Index>(state_bytes / 2, 1, most_for_block);
}

Sweep::Sweep(const Request& request, const Sizes& sizes) {
  // An op on real numbers sees a complex signal as two channels.
  const int numbers = request.element_bytes / sizes.element_bytes[0];
  const int stored = request.layout.channels * numbers;
  const bool is_flat = request.is_pooled || (numbers == 2 && !request.results.are_complex);
  const int chosen = request.channel_of_interest;
  pixel = is_flat ? 1 : stored;
  chunk = pixel == 3 ? sizes.chunk_elements / slots * 3 : sizes.chunk_elements;
  channels = is_flat || chosen != 0 ? 1 : request.layout.computed * numbers;
  used_slots = chosen != 0 ? 1U << (chosen - 1) : channels == 3 ? 0b0111 : 0b1111;
  count = request.width * request.height * (is_flat ? request.layout.channels : 1);

  const Index elements = request.width * stored;
  width =
      static_cast<int>(request.is_signal ? clamped<Index>(elements, 1, lanes * chunk) : elements);
  height = request.is_signal
               ? static_cast<int>(greater<Index>(1, divide_up<Index>(elements, width)))
               : request.height;
  last_width = request.is_signal ? static_cast<int>(elements - Index{height - 1} * width) : width;
  for (int i = 0; i < sizes.sources; ++i) {
    sources[i] = request.images[i];
    if (request.is_signal) sources[i].step = width * sizes.element_bytes[i];
  }
  if (request.image_count > sizes.sources) mask = request.images[sizes.sources];

  const auto bytes = static_cast<Index>(
      request.is_signal ? scratch_bytes(static_cast<std::size_t>(request.width), sizes.state_bytes,
                                        sizes.scratch_for_block)
                        : scratch_bytes(NppiSize{width, height}, sizes.state_bytes));
  columns = divide_up(width, chunk);
  full_rows = last_width == width ? height : height - 1;
  bool is_aligned = mask.rows_aligned_to(lesser(pixel == 3 ? chunk / 3 : chunk, 16));
  for (const auto& source : sources) is_aligned &= source.rows_aligned_to(pixel == 3 ? 8 : 16);
  plain_columns = is_aligned ? width / chunk : 0;
  parts = parts_for(Index{columns} * height,
                    (bytes - (sizes.state_alignment - 1)) / (channels * sizes.state_bytes));
  // Many frames fill the GPU by themselves, and fewer parts then have less to merge.
  limit_parts(sizes.is_order_free ? divide_up(most_parts, frames::in_launch()) : most_parts);
  if (parts > 1) {
    partials = {request.scratch + -address_of(request.scratch) % sizes.state_alignment,
                frames::pointer_stride(nullptr, request.scratch, 0)};
  }
  // A batch refuses results that overlap, so it must know how long they are.
  for (int i = 0; i < request.results.count; ++i)
    frames::pointer_stride(nullptr, request.results.pointers[i], channels / numbers);
}

void Sweep::limit_parts(int most) {
  parts = lesser(parts, most);
  across = lesser(columns, parts * lanes);
  down = parts * lanes / across;
}

}  // namespace pixmill::reduction
