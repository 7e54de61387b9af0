#include "harness/frames.hpp"

#include <algorithm>

namespace harness {
namespace {

bool is_stacked(const Case& call, const Parameter& parameter, std::string_view shared) {
  return (parameter.is_image() || parameter.is_written()) && parameter.name != shared &&
         call.has(parameter.name);
}

}  // namespace

bool has_frames(const Function& function) {
  return find_parameter(function, Role::list) == nullptr &&
         std::ranges::any_of(function.parameters, &Parameter::is_image);
}

Case stacked(std::span<const Case> frames, std::string_view shared) {
  Case all = frames.front();
  for (const Parameter& parameter : all.function->parameters) {
    if (!is_stacked(all, parameter, shared)) continue;
    for (std::size_t plane = 0; Array& array : all.arguments[parameter.name]) {
      const bool is_whole = array.stored_rows() == array.size.height;
      (parameter.is_image() || array.size.height > 1 ? array.size.height : array.size.width) *=
          static_cast<int>(frames.size());
      for (const Case& frame : frames.subspan(is_whole ? 1 : frames.size())) {
        const auto& more = frame.arguments.at(parameter.name)[plane].bytes;
        array.bytes.insert(array.bytes.end(), more.begin(), more.end());
      }
      ++plane;
    }
  }
  return all;
}

StagedFrames::StagedFrames(std::span<const Case> frames, Backend backend, Placement placement,
                           std::string_view shared)
    : staged_(stacked(frames, shared), backend, placement),
      count_(static_cast<int>(frames.size())),
      scratch_(nullptr, {backend.memory}) {
  const Case& first = frames.front();
  for (const Parameter& parameter : first.function->parameters) {
    if (!is_stacked(first, parameter, shared)) continue;
    for (int plane = 0; const Array& array : first.arguments.at(parameter.name)) {
      const bool has_rows = parameter.is_image() || array.size.height > 1;
      const std::ptrdiff_t bytes =
          has_rows ? std::ptrdiff_t{staged_.step(parameter.name, plane)} * array.size.height
                   : std::ssize(array.bytes);
      strides_.push_back({parameter.name, bytes});
      pointers_.push_back(&staged_.first<std::byte*>(parameter.name) + plane++);
    }
  }
  const Parameter* scratch = find_parameter(*first.function, Role::scratch);
  if (scratch == nullptr || first.function->size_query.symbol == nullptr || backend.is_npp) return;
  const std::size_t bytes = (scratch_size(first, backend) + 7) / 8 * 8;
  scratch_.reset(backend.memory->allocate(bytes * count_));
  backend.memory->fill(scratch_.get(), std::byte{0xEE}, bytes * count_);
  strides_.push_back({scratch->name, static_cast<std::ptrdiff_t>(bytes)});
  pointers_.push_back(&staged_.first<std::byte*>(scratch->name));
  *pointers_.back() = scratch_.get();
}

NppStatus StagedFrames::call_batch(int count) {
  static const auto request =
      reinterpret_cast<NppStatus (*)(int, const PixmillStride*, int)>(own_symbol("pixmillBatch"));
  request(count, strides_.data(), static_cast<int>(strides_.size()));
  return staged_.call();
}

NppStatus StagedFrames::call_each() {
  const auto move_on = [this](int frames) {
    for (std::size_t i = 0; i < strides_.size(); ++i) *pointers_[i] += frames * strides_[i].nBytes;
  };
  NppStatus status = NPP_SUCCESS;
  for (int frame = 0; frame < count_; ++frame) {
    status = std::min(status, staged_.call());
    move_on(1);
  }
  move_on(-count_);
  return status;
}

}  // namespace harness
