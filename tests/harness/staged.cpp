#include "harness/staged.hpp"

#include <algorithm>
#include <stdexcept>

namespace harness {
namespace {

constexpr std::byte guard{0xA5};
constexpr std::byte dirty{0xEE};
constexpr std::size_t pitch = 512;

std::size_t round_up(std::size_t bytes) { return (bytes + pitch - 1) / pitch * pitch; }

template <class T>
void append(std::vector<std::byte>& bytes, const T& value) {
  const auto* first = reinterpret_cast<const std::byte*>(&value);
  std::copy_n(first, sizeof value, std::back_inserter(bytes));
}

bool shares_one_step(const Function& function, std::string_view image) {
  return std::any_of(function.parameters.begin(), function.parameters.end(),
                     [&](const Parameter& p) { return p.step_of == image && p.by_value; });
}

// Whether a list's elements hold its numbers, not pointers to them.
bool stands_in_list(const Parameter& parameter) {
  return *parameter.within != '\0' &&
         (parameter.role == Role::value || parameter.role == Role::result);
}

}  // namespace

Staged::Staged(Case call, Backend backend, Placement placement)
    : call_(std::move(call)),
      backend_(backend),
      placement_(placement),
      random_(call_.label, 0),
      slots_(call_.function->parameters.size()),
      symbol_(backend.symbol(*call_.function, std::string(call_.function->name) + "_Ctx")),
      context_(backend.context()) {
  const auto parameters = call_.function->parameters;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    if (parameters[i].role == Role::scratch) {
      stage_scratch(parameters[i], slots_[i]);
    } else if (parameters[i].role != Role::step && parameters[i].role != Role::list) {
      stage_arrays(parameters[i], slots_[i]);
    }
  }
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    if (parameters[i].role == Role::step) stage_steps(parameters[i], slots_[i]);
    if (parameters[i].role == Role::list) stage_list(parameters[i], slots_[i]);
    if (*parameters[i].within != '\0') continue;
    if (!slots_[i].host.empty()) append(slots_[i].passed, slots_[i].host.data());
    arguments_.push_back(slots_[i].passed.data());
  }
}

std::size_t Staged::position(std::string_view name) const {
  return &call_.parameter(name) - call_.function->parameters.data();
}

Staged::Block Staged::place(const Array& array, const Parameter& parameter) {
  const Memory& memory = parameter.role == Role::output ? host_memory() : *backend_.memory;
  const std::size_t element = size_of(array.depth);
  const std::size_t row = array.row_bytes();
  const std::size_t to_origin = array.origin.x * array.pixel_bytes();
  const bool is_random = placement_ == Placement::shifted || placement_ == Placement::ragged;
  const std::vector<Block>& siblings = slots_[position(parameter.name)].blocks;

  std::size_t step = round_up(row);
  if (placement_ == Placement::ragged) step = row + random_.integer(0, 9) * element;
  if (placement_ == Placement::tight) step = row;
  if (placement_ == Placement::vast && array.size.height > 3) {
    step = round_up((std::size_t{9} << 29) / (array.size.height - 1));
  }
  if (parameter.is_signal || parameter.role == Role::scratch) step = row;
  if (!siblings.empty() && shares_one_step(*call_.function, parameter.name))
    step = siblings[0].step;

  // NPP reads past the edges of some images, which the roomy placements allow for.
  const bool is_roomy = placement_ == Placement::aligned || placement_ == Placement::one_pixel_off;
  const std::size_t room = is_roomy ? pitch + 2 * step : pitch;
  std::size_t first_row = room + round_up(to_origin) - to_origin;
  if (placement_ == Placement::one_pixel_off && parameter.is_image())
    first_row += array.pixel_bytes();
  if (is_random) first_row += random_.integer(0, 19) * element;
  std::size_t bytes = first_row + (array.size.height - 1) * step + row;
  if (placement_ == Placement::tight && parameter.role == Role::source) {
    bytes -= std::exchange(first_row, 0);
  } else {
    bytes += room;
  }

  std::byte* start = memory.allocate(bytes);
  std::byte* rows = start + first_row;
  Block block{{start, {&memory}},
              bytes,
              first_row,
              static_cast<int>(step),
              rows + array.origin.y * step + to_origin};
  if (placement_ != Placement::vast) memory.fill(start, guard, bytes);
  memory.copy(array.bytes.data(), row, rows, step, row, array.stored_rows());
  for (int done = array.stored_rows(); done < array.size.height; done *= 2) {
    memory.copy(rows, step, rows + done * step, step, row,
                std::min(done, array.size.height - done));
  }
  return block;
}

void Staged::stage_arrays(const Parameter& parameter, Slot& slot) {
  const std::vector<Array>& arrays = call_.arguments.at(parameter.name);
  if (stands_in_list(parameter)) return;
  if (arrays.empty()) return append(slot.passed, static_cast<void*>(nullptr));
  if (parameter.role == Role::value || parameter.role == Role::roi) {
    (parameter.by_value ? slot.passed : slot.host) = arrays.front().bytes;
    return;
  }
  std::vector<std::byte>& pointers = parameter.pointers == 0 ? slot.passed : slot.host;
  for (const Array& array : arrays) {
    if (parameter.role == Role::host_table) {
      append(pointers, array.bytes.data());
    } else {
      append(pointers, slot.blocks.emplace_back(place(array, parameter)).origin);
    }
  }
}

void Staged::stage_steps(const Parameter& parameter, Slot& slot) {
  if (slots_[position(parameter.step_of)].blocks.empty()) append(slot.passed, 0);
  for (const Block& block : slots_[position(parameter.step_of)].blocks) {
    append(parameter.by_value ? slot.passed : slot.host, block.step);
  }
}

// An element for each frame of a batch: the pointer to each of the list's members, and an image's
// step. Planar images have a list for each plane, and their arrays go frame by frame. Every
// plane's size is given in the image's pixels, as NPP needs.
void Staged::stage_list(const Parameter& list, Slot& slot) {
  const std::size_t planes = std::max(1, list.pointers);
  std::vector<Array>& lists = call_.arguments[list.name] = {};
  for (std::size_t plane = 0; plane < planes; ++plane) {
    std::vector<std::byte> bytes;
    for (std::size_t frame = 0; frame < call_["nBatchSize"][0]; ++frame) {
      for (const Parameter& member : call_.function->parameters) {
        if (member.within != std::string_view(list.name)) continue;
        if (stands_in_list(member)) {
          const Array& numbers = call_.arguments.at(member.name).at(frame);
          slots_[position(member.name)].offsets.push_back(bytes.size());
          bytes.insert(bytes.end(), numbers.bytes.begin(), numbers.bytes.end());
          continue;
        }
        const Block& block = slots_[position(member.name)].blocks.at(frame * planes + plane);
        for (int use = 0; use < (member.role == Role::in_place && !list.lists_sizes ? 2 : 1);
             ++use) {
          append(bytes, block.origin);
          // Scratch is one row, so its step is its size.
          if (member.is_image() || member.role == Role::scratch) append(bytes, block.step);
          if (list.lists_sizes) append(bytes, call_.arguments[member.name][frame * planes].size);
          bytes.resize((bytes.size() + sizeof(void*) - 1) / sizeof(void*) * sizeof(void*));
        }
      }
    }
    lists.emplace_back(Depth::k64u, NppiSize{static_cast<int>(bytes.size() / sizeof(void*)), 1})
        .bytes = bytes;
  }
  stage_arrays(list, slot);
}

// Exactly as much as the query asks for, and dirty. Any other scratch the family has drawn.
void Staged::stage_scratch(const Parameter& parameter, Slot& slot) {
  const bool is_first = &parameter == find_parameter(*call_.function, Role::scratch);
  if (call_.function->size_query.symbol == nullptr || !is_first)
    return stage_arrays(parameter, slot);
  const auto bytes = std::max(1, static_cast<int>(scratch_size(call_, backend_)));
  const auto frames =
      static_cast<std::size_t>(*parameter.within != '\0' ? call_["nBatchSize"][0] : 1);
  // NPP can ask for hundreds of megabytes, which would take seconds to send and to read back.
  if (backend_.is_npp && bytes > 1 << 16) {
    const std::size_t roomy = std::size_t{1} * bytes + std::min(bytes, 1 << 24);
    for (std::size_t frame = 0; frame < frames; ++frame) {
      std::byte* start = backend_.memory->allocate(roomy);
      backend_.memory->fill(start, dirty, bytes);
      slot.blocks.push_back({{start, {backend_.memory}}, roomy, 0, bytes, start});
    }
    return append(slot.passed, slot.blocks.front().origin);
  }
  Array dirt(Depth::k8u, {bytes, 1});
  dirt.bytes.assign(bytes, dirty);
  call_.arguments[parameter.name].assign(frames, dirt);
  stage_arrays(parameter, slot);
}

// Trades the results in a list for what was staged there, so that the rest of it can be compared.
void Staged::take_results(const Parameter& list, Case& after) const {
  for (const Parameter& member : call_.function->parameters) {
    if (member.within != std::string_view(list.name) || member.role != Role::result) continue;
    auto offset = slots_[position(member.name)].offsets.begin();
    for (Array& result : after.arguments[member.name]) {
      std::swap_ranges(result.bytes.begin(), result.bytes.end(),
                       &after[list.name].bytes[*offset++]);
    }
  }
}

NppStatus Staged::call() { return call_.function->adapter(symbol_, arguments_.data(), &context_); }

void Staged::hand_to(Backend other) {
  backend_ = other;
  symbol_ = other.symbol(*call_.function, std::string(call_.function->name) + "_Ctx");
  context_ = other.context();
}

NppStatus Staged::call_legacy() {
  const auto set_stream = reinterpret_cast<NppStatus (*)(cudaStream_t)>(own_symbol("nppSetStream"));
  set_stream(context_.hStream);
  const NppStatus status =
      call_.function->adapter(own_symbol(call_.function->name), arguments_.data(), nullptr);
  set_stream(nullptr);
  return status;
}

void Staged::narrow_to(NppiRect part) {
  for (const Parameter& parameter : call_.function->parameters) {
    if (parameter.role == Role::roi) argument<NppiSize>(parameter.name) = {part.width, part.height};
    if (parameter.name == std::string_view("oSrcOffset")) {
      const auto [x, y] = call_.pair<NppiPoint>(parameter.name);
      argument<NppiPoint>(parameter.name) = {x + part.x, y + part.y};
    }
    if (!parameter.is_image()) continue;
    std::byte** pointer = &first<std::byte*>(parameter.name);
    for (const Block& block : slots_[position(parameter.name)].blocks) {
      *pointer++ = block.origin + std::ptrdiff_t{part.y} * block.step +
                   part.x * call_[parameter.name].pixel_bytes();
    }
  }
}

void Staged::read_back(const Block& block, Array& array, const char* name) const {
  const Memory& memory = *block.start.get_deleter().memory;
  const std::size_t row = array.row_bytes();
  std::vector<std::byte> all(placement_ == Placement::vast ? 0 : block.bytes);
  memory.copy(block.start.get() + block.first_row, block.step, array.bytes.data(), row, row,
              array.size.height);
  if (!all.empty())
    memory.copy(block.start.get(), all.size(), all.data(), all.size(), all.size(), 1);
  memory.wait();
  if (all.empty() || backend_.is_npp) return;
  for (std::size_t y = 0; y < static_cast<std::size_t>(array.size.height); ++y) {
    std::fill_n(&all[block.first_row + y * block.step], row, guard);
  }
  if (all[0] != guard || std::memcmp(all.data(), all.data() + 1, all.size() - 1) != 0) {
    throw std::runtime_error(std::string("wrote outside ") + name + " in " + call_.label);
  }
}

Case Staged::collect() const {
  Case after = call_;
  for (const Parameter& parameter : call_.function->parameters) {
    const std::vector<Block>& blocks = slots_[position(parameter.name)].blocks;
    for (std::size_t i = 0; i < blocks.size() && after.has(parameter.name); ++i) {
      Array& array = after.arguments[parameter.name][i];
      read_back(blocks[i], array, parameter.name);
      if (parameter.role == Role::list) take_results(parameter, after);
      if (!parameter.is_written() && parameter.role != Role::scratch &&
          array.bytes != call_.arguments.at(parameter.name)[i].bytes) {
        throw std::runtime_error(std::string("wrote to ") + parameter.name + " in " + call_.label);
      }
    }
  }
  return after;
}

std::size_t scratch_size(const Case& call, Backend backend) {
  const SizeQuery& query = call.function->size_query;
  std::size_t bytes = 0;  // A narrower answer fills its low end.
  std::vector<const void*> places;
  for (const QueryArgument& argument : query.arguments) {
    const char* name = argument.role == Role::roi ? find_parameter(*call.function, Role::roi)->name
                                                  : argument.name;
    places.push_back(argument.role == Role::output ? &bytes
                     : call.has(name) ? static_cast<const void*>(call[name].bytes.data())
                                      : &argument.number);
  }
  std::vector<void*> arguments(places.size());
  for (std::size_t i = 0; i < places.size(); ++i) {
    arguments[i] = query.arguments[i].by_value ? const_cast<void*>(places[i]) : &places[i];
  }
  const NppStreamContext context = backend.context();
  const NppStatus status =
      query.adapter(backend.symbol(*call.function, query.symbol), arguments.data(),
                    query.takes_context ? &context : nullptr);
  // NPP sets no bound where it refuses the size.
  if (backend.is_npp && status == NPP_SIZE_ERROR) return SIZE_MAX;
  if (status != NPP_SUCCESS || (bytes == 0 && !backend.is_npp)) {
    throw std::runtime_error(std::string(query.symbol) + " gave no size");
  }
  return bytes;
}

Case run(const Case& call, Backend backend, Placement placement) {
  Staged staged(call, backend, placement);
  if (const NppStatus status = staged.call(); status < NPP_SUCCESS) {
    const char* cause = reinterpret_cast<const char* (*)()>(own_symbol("pixmillLastError"))();
    throw std::runtime_error(call.label + " gave status " + std::to_string(status) + ": " +
                             (backend.is_npp ? "from NPP" : cause));
  }
  return staged.collect();
}

}  // namespace harness
