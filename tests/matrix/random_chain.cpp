#include "matrix/random_chain.hpp"

#include <algorithm>
#include <stdexcept>

#include "harness/draft.hpp"
#include "harness/frames.hpp"

namespace harness {
namespace {

using Functions = std::vector<const Function*>;

// Around the widths of lanes and tiles. The last two are large enough for the widest segments.
constexpr NppiSize sizes[] = {{37, 11},   {1, 1},       {64, 34},    {2, 40},   {130, 36},
                              {3, 2},     {256, 8},     {18, 70},    {531, 23}, {120, 120},
                              {1100, 42}, {241, 9},     {480, 6},    {122, 18}, {85, 1},
                              {6, 4},     {1088, 1000}, {1051, 1002}};
constexpr Placement placements[] = {Placement::aligned,       Placement::aligned,
                                    Placement::tight,         Placement::tight,
                                    Placement::one_pixel_off, Placement::ragged};

enum class Kind { pointwise, window, sampler, measure, none };

Kind kind_of(const Function& function) {
  const std::string_view skeleton = function.skeleton;
  const std::string_view op = function.op;
  const auto is_among = [](std::string_view word, const std::set<std::string_view>& words) {
    return words.contains(word);
  };
  if (!has_frames(function) || std::ranges::any_of(function.parameters, &Parameter::is_signal))
    return Kind::none;
  if (is_among(skeleton, {"resize", "sample"}) || (skeleton == "steps" && op.ends_with("Border")))
    return Kind::sampler;
  if (is_among(skeleton, {"map", "pixels", "steps", "gather"})) return Kind::pointwise;
  if (is_among(skeleton,
               {"stencil", "line", "window", "neighbourhood", "min_max", "median", "demosaic"}))
    return Kind::window;
  return skeleton == "reduce" ? Kind::measure : Kind::none;
}

// By spec file, so that a family with many variants is not picked more often.
const std::map<std::string, Functions>& families_of(Kind kind) {
  static const auto all = [] {
    std::map<Kind, std::map<std::string, Functions>> sorted;
    for (int each = 0; each <= static_cast<int>(Kind::none); ++each) sorted[Kind{each}];
    for (const Function& function : catalogue())
      sorted[kind_of(function)][function.spec].push_back(&function);
    return sorted;
  }();
  return all.at(kind);
}

bool is_read(const Parameter& p) { return p.role == Role::source || p.role == Role::in_place; }

class Drawing {
 public:
  Drawing(int number, std::uint64_t seed) : random_("chain", seed << 32 | number) {
    size_ = sizes[number % std::size(sizes)];
    has_margins_ = chance(0.4);
    chain.placement = random_.pick(placements);
    if (chance(0.25)) open_with_sampler();
    for (int left = random_.integer(2, 6); left > 0; --left)
      add(chance(0.5) ? Kind::pointwise : Kind::window);
    while (chance(0.3)) add(Kind::measure);
    for (const PlaneOf& plane : planes_) {
      if (plane.image->is_written() && plane != planes_.back() && chance(0.8))
        chain.discarded.push_back(plane);
    }
  }

  Chain chain;

 private:
  bool chance(double share) { return random_.real(0, 1) < share; }

  Array& array(PlaneOf of) { return chain.calls[of.call].arguments[of.image->name][of.plane]; }

  template <class Suits>
  const Function* pick(Kind kind, Suits suits) {
    std::vector<Functions> families;
    for (const auto& [spec, members] : families_of(kind)) {
      Functions suited;
      std::ranges::copy_if(members, std::back_inserter(suited), suits);
      if (!suited.empty()) families.push_back(suited);
    }
    return families.empty() ? nullptr : random_.pick(random_.pick(families));
  }

  static auto having(const Parameter* like, bool (*is_used)(const Parameter&)) {
    return [=](const Function* function) {
      return like == nullptr || std::ranges::any_of(function->parameters, [&](const Parameter& p) {
               return is_used(p) && p.depth == like->depth && p.channels == like->channels;
             });
    };
  }

  void add(Kind kind) {
    const Parameter* latest = planes_.empty() ? nullptr : planes_.back().image;
    if (const Function* function = pick(kind, having(latest, is_read))) append(draw(*function));
  }

  // The sampler decides the sizes on both sides of it.
  void open_with_sampler() {
    const Function* sampler = pick(Kind::sampler, having(nullptr, is_read));
    if (sampler == nullptr) return;
    const Case call = draw(*sampler);
    const Parameter* source = find_parameter(*sampler, Role::source);
    const auto writes = [](const Parameter& p) { return p.is_image() && p.is_written(); };
    size_ = call[source->name].size;
    for (int left = random_.integer(0, 2); left > 0; --left) {
      if (const Function* before = pick(Kind::pointwise, having(source, writes)))
        append(draw(*before));
    }
    append(call);
    size_ = call[find_parameter(*sampler, Role::destination)->name].size;
  }

  // Mostly with whole images and small masks, as chains have.
  Case draw(const Function& function) {
    const Parameter* source = find_parameter(function, Role::source);
    const auto another = [&] {
      return draw_case(function, {.index = random_.integer(0, case_count(function) - 1),
                                  .seed = random_.bits() >> 32,
                                  .roi = size_});
    };
    Case call = another();
    for (int tries = 0; tries < 8 && kind_of(function) == Kind::window && source != nullptr;
         ++tries) {
      const NppiSize held = call[source->name].size;
      if (std::max(held.width - size_.width, held.height - size_.height) <= 2 * margin) break;
      call = another();
    }
    if (source != nullptr && chance(0.8)) use_whole_images(call, *source);
    return call;
  }

  void use_whole_images(Case& call, const Parameter& source) {
    const auto set = [&](const char* name, const Numbers& numbers) {
      if (call.has(name)) call[name] = Array(call.parameter(name).depth, numbers);
    };
    if (call.has("oSrcOffset") && call.has("oSrcSize")) {
      const NppiSize roi = call.roi();
      call[source.name] = noise(call[source.name], roi);
      set("oSrcOffset", {0, 0});
      set("oSrcSize", {1.0 * roi.width, 1.0 * roi.height});
      if (chance(0.7) || call["eBorderType"][0] == double{NPP_BORDER_NONE})
        set("eBorderType", {NPP_BORDER_REPLICATE});
    } else if (call.has("oSrcRectROI") && call.has("oDstRectROI")) {
      for (const auto& [image, rect] : {std::pair("pSrc", "oSrcRectROI"), {"pDst", "oDstRectROI"}})
        set(rect, {0, 0, 1.0 * call[image].size.width, 1.0 * call[image].size.height});
    }
  }

  Array noise(const Array& like, NppiSize size) {
    Array array(like.depth, size, like.channels);
    for (std::size_t i = 0; i < array.count(); ++i)
      array.set(i, is_float(like.depth) ? random_.real(-9, 9)
                                        : random_.real(lowest(like.depth), highest(like.depth)));
    return array;
  }

  // Whether it holds every pixel that the call may touch in its own.
  bool can_stand_for(PlaneOf earlier, PlaneOf own) {
    const Array& a = array(earlier);
    const Array& b = array(own);
    return a.depth == b.depth && a.channels == b.channels && a.origin.x >= b.origin.x &&
           a.origin.y >= b.origin.y && a.size.width - a.origin.x >= b.size.width - b.origin.x &&
           a.size.height - a.origin.y >= b.size.height - b.origin.y;
  }

  void append(Case call) {
    const auto number = static_cast<int>(chain.calls.size());
    const Function& function = *chain.calls.emplace_back(std::move(call)).function;
    std::vector<PlaneOf> used;
    std::vector<PlaneOf> written;
    for (const Parameter& image : function.parameters) {
      const auto count =
          image.is_image() ? std::ssize(chain.calls.back().arguments[image.name]) : 0;
      for (int plane = 0; plane < count; ++plane) {
        const PlaneOf memory = find_memory({number, &image, plane}, used);
        used.push_back(memory);
        if (image.is_written()) written.push_back(memory);
      }
    }
    for (const auto& some : {used, written}) {
      for (const PlaneOf& plane : some) std::erase(planes_, plane), planes_.push_back(plane);
    }
  }

  // The latest plane that suits, or now and then an older one, or else its own.
  PlaneOf find_memory(PlaneOf own, const std::vector<PlaneOf>& used) {
    const bool is_written = own.image->is_written();
    const bool reuses = own.image->pointers == 0 && chance(is_read(*own.image) ? 0.95 : 0.15);
    for (auto earlier = planes_.rbegin(); reuses && earlier != planes_.rend(); ++earlier) {
      const bool is_used = std::ranges::count(used, *earlier) > 0;
      if ((is_written && !earlier->image->is_written()) || is_used || chance(0.1)) continue;
      if (!can_stand_for(*earlier, own)) continue;
      chain.wires.push_back({own, *earlier});
      return *earlier;
    }
    if (is_written && has_margins_ && own.image->pointers == 0) {
      Array& image = array(own);
      const NppiPoint origin = image.origin;
      image = noise(image, {image.size.width + 2 * margin, image.size.height + 2 * margin});
      image.origin = {origin.x + margin, origin.y + margin};
    }
    return own;
  }

  // Around a result, for a filter without a border to read.
  static constexpr int margin = 4;

  Random random_;
  NppiSize size_{};
  bool has_margins_;
  std::vector<PlaneOf> planes_;  // that have memory of their own; the one used last is last
};

template <class... Arguments>
void on_scope(const char* name, Arguments... arguments) {
  if (reinterpret_cast<NppStatus (*)(Arguments...)>(own_symbol(name))(arguments...) != NPP_SUCCESS)
    throw std::runtime_error(reinterpret_cast<const char* (*)()>(own_symbol("pixmillLastError"))());
}

}  // namespace

std::string Chain::label() const {
  std::string text = "placement " + std::to_string(static_cast<int>(placement)) + "\n";
  for (const Case& call : calls)
    text += std::string(call.function->name) + ": " + call.label + "\n";
  for (const auto& [own, earlier] : wires) {
    text += std::string(own.image->name) + " of call " + std::to_string(own.call) + " is " +
            earlier.image->name + " of call " + std::to_string(earlier.call) + "\n";
  }
  return text;
}

Chain draw_chain(int number, std::uint64_t seed) { return Drawing(number, seed).chain; }

StagedChain::StagedChain(const Chain& chain, Backend backend)
    : chain_(chain), stream_(backend.memory->stream()) {
  for (const Case& call : chain.calls) calls_.emplace_back(call, backend, chain.placement);
  for (const auto& [own, earlier] : chain.wires) {
    pointer(own) = pointer(earlier);
    for (const Parameter& step : chain.calls[own.call].function->parameters) {
      if (std::string_view(step.step_of) != own.image->name) continue;
      calls_[own.call].first<int>(step.name) =
          calls_[earlier.call].step(earlier.image->name, earlier.plane);
    }
  }
}

std::byte*& StagedChain::pointer(PlaneOf plane) {
  return (&calls_[plane.call].first<std::byte*>(plane.image->name))[plane.plane];
}

std::vector<NppStatus> StagedChain::call_each() {
  std::vector<NppStatus> statuses;
  statuses.reserve(calls_.size());
  for (Staged& call : calls_) statuses.push_back(call.call());
  return statuses;
}

std::vector<NppStatus> StagedChain::call_in_scope() {
  on_scope("pixmillFuseBegin", stream_);
  std::vector<NppStatus> statuses = call_each();
  for (const PlaneOf& plane : chain_.discarded)
    on_scope("pixmillFuseDiscard", stream_, pointer(plane));
  on_scope("pixmillFuseEnd", stream_);
  return statuses;
}

std::vector<Case> StagedChain::collect() const {
  std::vector<Case> after;
  after.reserve(calls_.size());
  for (const Staged& call : calls_) after.push_back(call.collect());
  for (const auto& [call, image, plane] : chain_.discarded)
    after[call].arguments[image->name][plane] = chain_.calls[call].arguments.at(image->name)[plane];
  return after;
}

}  // namespace harness
