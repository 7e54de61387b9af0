#include "fusion/recording.hpp"

#include <cstring>
#include <ranges>

namespace pixmill::fusion {
namespace {

// Positions within a tile, and the count of tiles, then fit an int.
constexpr int longest_side = 1 << 24;
constexpr int longest_window = 15;
constexpr int widest_access = 16;

Index address(const void* pointer) { return static_cast<Index>(address_of(pointer)); }

bool is_same(Span a, Span b) { return a.begin == b.begin && a.end == b.end; }
bool holds(Span outer, Span inner) { return outer.begin <= inner.begin && inner.end <= outer.end; }

}  // namespace

bool Recording::Extent::meets(const Extent& other) const {
  const auto all_frames = [](const Extent& of) {
    const Index last = of.frame_stride * (of.frames - 1);
    return std::pair(of.low + lesser<Index>(last, 0), of.high + greater<Index>(last, 0));
  };
  const auto [first, end] = all_frames(*this);
  const auto [other_first, other_end] = all_frames(other);
  if (end <= other_first || other_end <= first) return false;
  if (frame_stride == 0 || frame_stride != other.frame_stride) return true;
  // Such as two planes of one batch.
  const Index period = std::abs(frame_stride);
  const Index phase = ((other.low - low) % period + period) % period;
  return phase < high - low || phase + (other.high - other.low) > period;
}

const char* Recording::add(const char* function, const JobKind& kind, const void* job,
                           std::span<const frames::AnyOperand> operands) {
  roi = {};
  declined_ = nullptr;
  arrays_.clear();
  for (const auto& [operand, operand_kind] : operands) {
    operand_.resize(greater(operand_.size(), divide_up(operand_kind->bytes, sizeof operand_[0])));
    operand_kind->copy_and_list(operand, operand_.data(), *this);
  }
  const auto first = static_cast<int>(chain_.stages.size());
  kind.describe(job, *this);
  if (declined_ != nullptr) {
    chain_.stages.resize(first);
    details_.resize(first);
    return declined_;
  }
  for (const auto& [array, pointer] : arrays_) {
    if (array.use == frames::Use::read) {
      for (Stage& added : std::span(chain_.stages).subspan(first))
        added.tables.push_back(region_of(pointer, array.element_bytes, 0));
    } else if (array.use == frames::Use::written) {
      stage().results.push_back(region_of(pointer, Index{array.element_bytes} * stage().channels,
                                          frames::pointer_stride(nullptr, pointer, 1)));
    }
  }
  jobs_.push_back({&kind, keep(job, kind.bytes)});
  chain_.calls.push_back(
      {function, frames::in_launch(), first, static_cast<int>(chain_.stages.size())});
  return nullptr;
}

bool Recording::add(const PipelineCall& call) {
  return call.kind.describe != nullptr &&
         add(call.function, call.kind, call.job, call.operands) == nullptr;
}

void Recording::discard(const Workspace& workspace) {
  for (const void* part : workspace.parts()) discard(part);
}

void Recording::discard(const void* first, std::size_t bytes) {
  for (std::size_t region = 0; region < extents_.size(); ++region) {
    if (address_of(extents_[region].view.data) - address_of(first) >= bytes) continue;
    Output* last = nullptr;
    for (Stage& writer : chain_.stages) {
      for (Output& output : writer.outputs)
        last = std::cmp_equal(output.region, region) ? &output : last;
    }
    if (last != nullptr) last->is_discarded = true;
  }
}

void Recording::clear() {
  chain_.is_general = false;
  chain_.calls.clear();
  chain_.stages.clear();
  chain_.regions.clear();
  chain_.overlaps.clear();
  extents_.clear();
  details_.clear();
  jobs_.clear();
  bytes_.clear();
}

const Chain& Recording::chain(int target) {
  chain_.target = target;
  for (int later = 0; std::cmp_less(later, extents_.size()); ++later) {
    for (int earlier = 0; earlier < later; ++earlier) {
      if (extents_[later].meets(extents_[earlier])) chain_.overlaps.emplace_back(later, earlier);
    }
  }
  return chain_;
}

const Chain& Recording::general_chain(int target, int most_alignment) {
  const auto is_image = [](const Region& region) { return region.form.width > 0; };
  auto images = chain_.regions | std::views::filter(is_image);
  for (const Region& image : images) most_alignment = lesser(most_alignment, image.alignment);
  const int common = *std::ranges::find_if(
      general_alignments, [=](int alignment) { return alignment <= most_alignment; });
  for (Region& image : images) image.alignment = greater(common, image.form.element_bytes);
  chain_.is_general = true;
  return chain(target);
}

void Recording::run_alone(int call, cudaStream_t stream) const {
  const frames::Covering frames(chain_.calls[call].frames);
  jobs_[call].kind->run_on_gpu(&bytes_[jobs_[call].at], stream);
}

void Recording::add_stage(const std::type_info& type, const void* data, int bytes, int alignment,
                          NppiSize size, int work, std::initializer_list<int> constants) {
  if (greater(size.width, size.height) > longest_side) decline("its ROI has a side past 2^24");
  if (lesser(size.width, size.height) <= 0) decline("it writes no pixel");
  Stage& added = chain_.stages.emplace_back();
  added.type = &type;
  added.bytes = bytes;
  added.alignment = alignment;
  added.call = static_cast<int>(chain_.calls.size());
  added.width = size.width;
  added.height = size.height;
  added.work = work;
  for (const int constant : constants) added.constants.push_back(constant);
  details_.push_back({keep(data, bytes), {}, {}});
}

void Recording::read(const Plane& plane) {
  stage().inputs.push_back({region_of(plane), Access::own_pixel});
}

void Recording::read_window(const Plane& plane, Aperture aperture, Border border,
                            const std::type_info& entry, Rows rows) {
  const auto [size, corner] = aperture;
  const Reach reach{-corner.x, size.width - 1 + corner.x, -corner.y, size.height - 1 + corner.y};
  const Span columns{0, plane.form.width};
  const Span lines{0, plane.form.height};
  if (greater(size.width, size.height) > longest_window) return decline("its mask is too large");
  if (std::min({reach.left, reach.right, reach.above, reach.below}) < 0)
    return decline("its anchor lies outside its mask");
  if (!holds(border.columns, columns) || !holds(border.rows, lines))
    return decline("its ROI reaches past its source");

  Input input{region_of(plane), Access::window, 1, reach, Edge::memory, rows, &entry};
  const Span wide{-reach.left, columns.end + reach.right};
  const Span tall{-reach.above, lines.end + reach.below};
  const bool ends_at_roi = is_same(border.columns, columns) && is_same(border.rows, lines);
  if (ends_at_roi && border.type == NPP_BORDER_REPLICATE) {
    input.edge = Edge::replicate;
  } else if (ends_at_roi && border.type == NPP_BORDER_CONSTANT) {
    input.edge = Edge::zero;
  } else if (holds(border.columns, wide) && holds(border.rows, tall)) {
    cover(input.region, wide, tall);
    // Where rows are tight, a pixel beside one is another's.
    const Index spaced = Index{columns.end + greater(reach.left, reach.right)};
    input.folds_into_roi = std::abs(Index{plane.view.step}) < spaced * plane.form.pixel_bytes();
  } else {
    cover(input.region, border.columns, border.rows);
    input.folds_into_roi = true;
  }
  details_.back().border = border;
  stage().inputs.push_back(input);
}

void Recording::read_anywhere(const Plane& plane, int taps) {
  if (plane.form.width > longest_side) decline("its source is wider than 2^24");
  stage().inputs.push_back({region_of(plane), Access::anywhere, taps});
}

void Recording::read_kept(const Plane& plane) {
  stage().inputs.push_back({region_of(plane), Access::kept});
}

void Recording::write(const Plane& plane, Writes writes) {
  const int region = region_of(plane);
  if (writes == Writes::all_but_alpha) stage().inputs.push_back({region, Access::alpha});
  stage().outputs.push_back({region, writes == Writes::scratch});
}

void Recording::measure(const Tally& tally) {
  Stage& measuring = stage();
  measuring.channels = tally.channels;
  measuring.state_bytes = tally.state_bytes;
  if (!tally.scratch) return;
  measuring.scratch_bytes = static_cast<Index>(tally.scratch_bytes);
  measuring.scratch = region_of(tally.scratch.first, measuring.scratch_bytes, tally.scratch.stride);
  details_.back().scratch = tally.scratch;
}

void Recording::add(const Array& array) {
  const void* pointer = nullptr;
  std::memcpy(&pointer, array.pointer_at, sizeof pointer);
  if (!array.is_image && pointer != nullptr) arrays_.emplace_back(array, pointer);
}

void** Recording::own_pointers(void* pointers_at, int count) {
  void* const* given = nullptr;
  std::memcpy(&given, pointers_at, sizeof given);
  std::copy_n(given, count, pointers_.begin());
  return pointers_.data();
}

void Recording::set_extent(NppiSize size, std::size_t signal_length) {
  if (signal_length == 0) roi = size;
}

int Recording::region_of(const Plane& plane) {
  const auto& [view, form] = plane;
  const Index frame_stride = Index{view.frame_stride} * frame_stride_unit;
  const int frames = frame_stride == 0 ? 1 : frames::in_launch();
  for (int region = 0; std::cmp_less(region, extents_.size()); ++region) {
    const Extent& known = extents_[region];
    if (known.view.data == view.data && known.view.step == view.step && known.frames == frames &&
        known.frame_stride == frame_stride && chain_.form(region) == form)
      return region;
  }
  const Index bits = address(view.data) | view.step | widest_access;
  const auto alignment = static_cast<int>(bits & -bits);
  if (alignment < form.element_bytes) decline("its elements are not aligned to their size");
  chain_.regions.push_back({form, alignment});
  extents_.push_back({view, address(view.data), address(view.data), frame_stride, frames});
  const int region = static_cast<int>(extents_.size()) - 1;
  cover(region, {0, form.width / form.across}, {0, form.height / form.down});
  return region;
}

int Recording::region_of(const void* first, Index bytes, Index frame_stride) {
  chain_.regions.push_back({});
  extents_.push_back(
      {{}, address(first), address(first) + bytes, frame_stride, frames::in_launch()});
  return static_cast<int>(extents_.size()) - 1;
}

void Recording::cover(int region, Span columns, Span rows) {
  Extent& extent = extents_[region];
  const Index pixel = chain_.form(region).pixel_bytes();
  for (const Index y : {Index{rows.begin}, Index{rows.end} - 1}) {
    const Index row = address(extent.view.data) + y * extent.view.step;
    extent.low = lesser(extent.low, row + columns.begin * pixel);
    extent.high = greater(extent.high, row + columns.end * pixel);
  }
}

std::size_t Recording::keep(const void* object, std::size_t bytes) {
  const std::size_t at = bytes_.size();
  bytes_.resize(at + divide_up(bytes, sizeof bytes_[0]));
  std::memcpy(&bytes_[at], object, bytes);
  return at;
}

void record_in_runs(const MakeCalls& make, Workspace& workspace, Recording& recording,
                    const std::function<void(Recording&)>& use_run,
                    const std::function<void(const PipelineCall&)>& use_alone) {
  const auto end_run = [&](const void* still_read) {
    for (const void* part : workspace.parts()) {
      if (part != still_read) recording.discard(part);
    }
    if (!recording.is_empty()) use_run(recording);
    recording.clear();
  };
  make(workspace, [&](const PipelineCall& call) {
    if (recording.add(call)) return;
    end_run(recording.last_result());
    use_alone(call);
  });
  end_run(nullptr);
}

}  // namespace pixmill::fusion
